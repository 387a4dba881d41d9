"""Fetch the browser's libraries into src/fitline/vendor/, and put the course in the wheel."""

import hashlib
import runpy
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

ROOT = Path(__file__).parent
PACKAGE = ROOT / "src/fitline"
VENDOR = PACKAGE / "vendor"
MODULES = ROOT / "node_modules"
MATHJAX = PACKAGE / "typesetting/library.js"

COURSE = ["docs", "hooks", "overrides", "snippets", "mkdocs.yml", "package-lock.json"]
# The directory in vendor/, the npm package, and the files that are used.
COPIED = [
    ("fonts", "@mathjax/mathjax-tex-font", ["chtml/woff2/*"]),
    ("mathml-font", "@fontsource/stix-two-math", ["files/*.woff2"]),
    ("emoji-font", "@expo-google-fonts/noto-emoji", ["400Regular/*.ttf", "LICENSE_FONT"]),
    ("pyodide", "pyodide", ["pyodide.mjs", "pyodide.asm.*", "pyodide-lock.json", "*.zip"]),
]
TOOLS = ROOT / "tools"
PYODIDE_PLATFORM = "--platform pyemscripten_2026_0_wasm32 --python-version 3.14"

# The package cannot be imported while it is being built.
bundles = runpy.run_path(str(PACKAGE / "web/bundles.py"))


class BuildHook(BuildHookInterface):
    def initialize(self, version, build_data):
        if subprocess.run([TOOLS / "check-versions.sh", sys.executable], cwd=ROOT).returncode:
            raise SystemExit(1)
        copy_vendor_files()
        bundle_scripts()
        if version != "editable":
            build_data["force_include"] |= {name: f"fitline/course/{name}" for name in COURSE}


def bundle_scripts():
    """A build bundles the course's scripts again only if they have changed since."""
    directories = [PACKAGE / "web/scripts", ROOT / bundles["COURSE_SCRIPTS"]]
    current = {bundles["build_bundles"](path, ROOT, VENDOR).name for path in directories}
    for old in VENDOR.glob("bundles/*.json"):
        if old.stem not in current:
            old.unlink()
            shutil.rmtree(old.with_suffix(""))


def copy_vendor_files():
    inputs = [Path(__file__), ROOT / "package-lock.json", MATHJAX, *sorted(TOOLS.iterdir())]
    stamp = hashlib.sha256(b"".join(path.read_bytes() for path in inputs)).hexdigest()
    if (VENDOR / stamp).exists() and MODULES.exists():
        return
    subprocess.run(["npm", "ci", "--omit=dev", "--loglevel=error"], cwd=ROOT, check=True)
    shutil.rmtree(VENDOR, ignore_errors=True)
    for name, package, patterns in COPIED:
        (VENDOR / name).mkdir(parents=True)
        for pattern in patterns:
            for path in (MODULES / package).glob(pattern):
                shutil.copyfile(path, VENDOR / name / path.name)
        (VENDOR / name / "licence.txt").write_text(
            bundles["format_licence_notice"](MODULES / package), "utf-8"
        )
    bundles["run_esbuild"](
        ROOT,
        {"mathjax": MATHJAX},
        VENDOR / "mathjax",
        "--global-name=library",
        "--alias:#default-font=@mathjax/mathjax-tex-font/js",
    )
    with TemporaryDirectory() as directory:
        download = ["download", "--quiet", "--no-deps", "--only-binary=:all:", "--dest", directory]
        download += ["--require-hashes", "--requirement", TOOLS / "pyodide-requirements.txt"]
        subprocess.run(
            [sys.executable, "-m", "pip", *download, *PYODIDE_PLATFORM.split()], check=True
        )
        shutil.copyfile(next(Path(directory).glob("*.whl")), VENDOR / "pyodide/numpy.whl")
    api = subprocess.check_output(["node", TOOLS / "list-pyodide-api.mjs"])
    (VENDOR / "pyodide-api.json").write_bytes(api)
    (VENDOR / stamp).touch()
