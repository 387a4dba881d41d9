"""The prerequisites and pins that `make` installs from."""

import os
import subprocess

import pytest
from packaging.requirements import Requirement


@pytest.mark.parametrize(
    ("python_output", "node_output", "expected"),
    [
        ("Python 3.15.0", "v26.0.0", ""),
        ("Python 3.16.2", "v100.1.0", ""),
        ("Python 3.9.18", "v26.0.0", "Python 3.15 or later, but python3 is 3.9.18."),
        ("", "v26.0.0", "Python 3.15 or later, but python3 is not installed."),
        ("Python 3.15.1", "v24.19.0", "Node.js 26 or later, but node is 24.19.0."),
        ("Python 3.15.1", "", "Node.js 26 or later, but node is not installed."),
    ],
)
def test_an_old_or_missing_runtime_gets_one_line(
    root, tmp_path, python_output, node_output, expected
):
    for command, output in [("python3", python_output), ("node", node_output)]:
        (tmp_path / command).write_text(f"#!/bin/sh\necho {output}\n")
        (tmp_path / command).chmod(0o755)
    result = subprocess.run(
        ["tools/check-versions.sh", "python3"],
        cwd=root,
        env={"PATH": f"{tmp_path}:{os.defpath}"},
        capture_output=True,
        text=True,
    )
    assert result.stderr == (expected and f"Fitline needs {expected}\n")
    assert result.returncode == bool(expected)


def test_no_constraint_pins_one_release(root):
    lines = (root / "constraints.txt").read_text().splitlines()
    specifiers = [str(Requirement(line).specifier) for line in lines if not line.startswith("#")]
    assert specifiers
    assert [each for each in specifiers if not (each.startswith(">=") or each.endswith("*"))] == []
