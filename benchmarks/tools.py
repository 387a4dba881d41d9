"""Where each tool is. A peer is installed, as peers/ pins it, into a directory of its own."""

import hashlib
import shutil
import subprocess
import sys
from pathlib import Path

PINS = Path(__file__).with_name("peers")
INSTALLED = Path(__file__).parents[1] / ".peers"
FITLINE = Path(sys.executable).with_name("fitline")
MKDOCS = FITLINE.with_name("mkdocs")  # with our plugin


def install_material():
    return _ensure_installed("material", _install_with_pip) / "bin/mkdocs"


def install_zensical():
    return _ensure_installed("zensical", _install_with_pip) / "bin/zensical"


def copy_mathjax(major_version, destination):
    modules = _ensure_installed("mathjax", _install_with_npm) / "node_modules"
    shutil.copytree(modules / {3: "mathjax3/es5", 4: "mathjax"}[major_version], destination)
    shutil.copytree(modules / "@mathjax", destination / "fonts")


def _ensure_installed(name, install):
    pins = PINS / f"{name}.txt"
    directory = INSTALLED / f"{name}-{hashlib.sha256(pins.read_bytes()).hexdigest()[:8]}"
    if not (directory / "done").exists():
        print(f"Installing {name}", file=sys.stderr)
        install(pins, directory)
        (directory / "done").touch()
    return directory


def _install_with_pip(pins, directory):
    subprocess.run([sys.executable, "-m", "venv", directory], check=True)
    subprocess.run([directory / "bin/pip", "install", "--quiet", "--requirement", pins], check=True)


def _install_with_npm(pins, directory):
    options = ["--prefix", str(directory), "--ignore-scripts", "--loglevel=error"]
    packages = pins.read_text().split()
    subprocess.run(["npm", "install", *options, *packages], check=True)
