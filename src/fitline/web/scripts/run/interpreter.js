/** Prepare a Pyodide interpreter to run a reader's script. */

import runScriptSource from "./run_script.py";
import wideIntegersSource from "./wide_integers.py";

/** @typedef {{name: string, files: Record<string, string>}} Job `files` holds the script `name` and its imports. */

/**
 * The function returned runs a job, and gives the text that Python would exit with, if any.
 * @param {import("pyodide").PyodideAPI} pyodide
 * @param {ArrayBuffer} numpyWheel
 * @returns {(job: Job, directory?: string) => string}
 */
export function prepareInterpreter(pyodide, numpyWheel) {
  const sitePackages = pyodide.runPython("import site; site.getsitepackages()[0]");
  pyodide.unpackArchive(numpyWheel, "wheel", { extractDir: sitePackages });
  pyodide.FS.mkdir(`${sitePackages}/fitline_run`);
  pyodide.FS.writeFile(`${sitePackages}/fitline_run/run_script.py`, runScriptSource);
  pyodide.FS.writeFile(`${sitePackages}/fitline_run/wide_integers.py`, wideIntegersSource);
  pyodide.setStdin({ error: true });
  pyodide.pyimport("fitline_run.wide_integers").install_hooks();
  const runScript = pyodide.pyimport("fitline_run.run_script").run_script;
  return (job, directory = "/snippets") => runScript(JSON.stringify(job), directory);
}
