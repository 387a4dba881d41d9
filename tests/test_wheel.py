"""The wheel, installed in a new environment outside the checkout."""

import os
import subprocess
import sys
import venv


def run_command(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, timeout=900, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def test_the_installed_wheel_builds_the_site_and_the_book_in_an_empty_directory(root, tmp_path):
    environment, empty = tmp_path / "environment", tmp_path / "empty"
    pip = [sys.executable, "-m", "pip"]
    run_command(*pip, "wheel", "--no-deps", "--no-build-isolation", "--wheel-dir", tmp_path, root)
    (wheel,) = tmp_path.glob("*.whl")
    venv.create(environment, symlinks=True)
    install = ["install", "--no-compile", "--only-binary=:all:"]
    install += ["--constraint", root / "constraints.txt", wheel]
    run_command(*pip, "--python", environment, *install)

    (package,) = environment.glob("lib/*/site-packages/fitline")
    installed = set((package / "course").rglob("*"))
    empty.mkdir()
    # No browser, npm or TeX is on this PATH.
    (environment / "bin/node").symlink_to(
        run_command("node", "--print", "process.execPath").strip()
    )
    variables = {"PATH": str(environment / "bin"), "HOME": str(tmp_path / "home")}
    variables |= {name: os.environ[name] for name in ["TMPDIR", "LANG"] if name in os.environ}
    for command in ["build", "pdf"]:
        run_command(environment / "bin/fitline", command, cwd=empty, env=variables)

    assert sorted(path.name for path in empty.iterdir()) == ["fitline.pdf", "site"]
    book = (empty / "fitline.pdf").read_bytes()
    assert book.startswith(b"%PDF")
    assert book == (empty / "site/downloads/fitline.pdf").read_bytes()
    assert "<mjx-container" in (empty / "site/stage/rse.html").read_text(encoding="utf-8")
    for name in ["scripts/explore/widgets.js", "scripts/licences.txt", "vendor/pyodide/numpy.whl"]:
        assert (empty / "site/assets" / name).stat().st_size > 0
    assert set((package / "course").rglob("*")) == installed
