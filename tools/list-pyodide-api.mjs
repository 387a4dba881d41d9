// Print the Python version of Pyodide, and the names in each module of its standard library.
import { loadPyodide } from "pyodide";

const pyodide = await loadPyodide({ stdout() {}, stderr() {} });
console.log(
  pyodide.runPython(`
import contextlib, importlib, json, pkgutil, sys

modules = {}
for name in sorted(sys.stdlib_module_names - {"antigravity", "this"}):
    with contextlib.suppress(Exception):
        module = importlib.import_module(name)
        submodules = [info.name for info in pkgutil.iter_modules(getattr(module, "__path__", []))]
        modules[name] = sorted({*dir(module), *submodules})
json.dumps({"version": sys.version_info[:2], "modules": modules})
`),
);
