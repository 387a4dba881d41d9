"""Run the reader's code in Pyodide as `python SCRIPT` would run it on a desktop."""

import json
import sys
import traceback
from importlib.machinery import FileFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from . import wide_integers


class HookedLoader(SourceFileLoader):
    def source_to_code(self, data: Any, path: Any, *_: Any, **__: Any) -> CodeType:  # type: ignore[override]
        return wide_integers.compile_with_hooks(data, path)


def run_script(job_json: str, directory: str) -> str:
    """The text that Python would exit with, or "" on success. The interpreter is not restored."""
    job = json.loads(job_json)
    for name, source in job["files"].items():
        Path(directory, name).parent.mkdir(parents=True, exist_ok=True)
        Path(directory, name).write_text(source)
    for package_directory, _, _ in Path(directory).walk():
        finder = FileFinder(str(package_directory), (HookedLoader, [".py"]))
        sys.path_importer_cache[finder.path] = finder
    path = f"{directory}/{job['name']}"
    sys.path.insert(0, directory)
    sys.argv = [job["name"]]
    module = sys.modules["__main__"] = ModuleType("__main__")
    module.__file__ = path
    try:
        exec(wide_integers.compile_with_hooks(job["files"][job["name"]], path), vars(module))
    except SystemExit as exit_request:
        code = exit_request.code
        if isinstance(code, int | None):
            return f"Exit status {code}\n" if code else ""
        return f"{code}\n"
    except BaseException as error:
        if isinstance(error, ModuleNotFoundError):
            error.__notes__ = ["Only NumPy and Python's own modules can be imported here."]
        return _format_traceback(error, directory)
    finally:
        sys.stdout.flush()
        sys.stderr.flush()
    return ""


def _format_traceback(error: BaseException, directory: str) -> str:
    """Only the frames of the reader's code, which is in `directory`, are listed."""
    report = traceback.TracebackException.from_exception(error)
    pending = [report]
    while pending:
        current = pending.pop()
        pending += filter(
            None, [current.__cause__, current.__context__, *(current.exceptions or [])]
        )
        callers = ["", *(frame.filename for frame in current.stack)]
        current.stack[:] = [
            frame
            for frame, caller in zip(current.stack, callers, strict=False)
            if frame.filename.startswith(directory) and caller != wide_integers.__file__
        ]
    return "".join(report.format()).replace(f"{directory}/", "")
