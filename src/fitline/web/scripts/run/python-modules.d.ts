/** The bundler imports a Python file as its source text. */
declare module "*.py" {
  const source: string;
  export default source;
}
