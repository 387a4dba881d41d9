"""Call the course's JavaScript modules in Node.js, which is far cheaper than a browser."""

import json
import subprocess
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from fitline.web.bundles import run_esbuild

ROOT = Path(__file__).parents[2]
REQUEST_LOOP = """
Object.assign(globalThis, modules);
require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const [source, parameters] = JSON.parse(line);
  console.log(JSON.stringify((0, eval)(source)(...parameters)));
});
"""


@contextmanager
def import_modules(names, directory, scripts=ROOT / "docs/assets/scripts/explore"):
    """Yield `call(function_source, *arguments)`. The modules' exports are globals there."""
    entry = directory / "entry.js"
    entry.write_text("".join(f"export * from {json.dumps(f'{scripts / n}.js')};" for n in names))
    options = ["--global-name=modules", f"--footer:js={REQUEST_LOOP}"]
    run_esbuild(ROOT, {"bundle": entry}, directory, *options)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(["node", directory / "bundle.js"], encoding="utf-8", **pipes) as process:

        def call(source, *arguments):
            print(json.dumps([source, arguments]), file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        yield call


def call_practice_modules(names, source, argument):
    """One call, with the exports of these modules of scripts/practice/."""
    scripts = ROOT / "src/fitline/web/scripts/practice"
    with TemporaryDirectory() as directory, import_modules(names, Path(directory), scripts) as call:
        return call(source, argument)
