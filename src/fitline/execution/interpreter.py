"""Run one job in this process, which is a fork of the worker and exits afterwards."""

import os
import pickle
import sys
import traceback
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from types import ModuleType
from typing import Any

from fitline.cache import write_atomically
from fitline.diagnostics import Diagnostic, SourceLocation
from fitline.execution.figures import capture_figure
from fitline.execution.frames import is_library_path
from fitline.execution.jobs import Batch, Job, JobOutcome
from fitline.execution.limits import MAX_MEMORY_BYTES, LimitExceeded, apply_limits
from fitline.execution.output import CapturedOutput, strip_escape_sequences
from fitline.execution.percent import CodeCell
from fitline.execution.randomness import EntropyMonitor
from fitline.execution.results import ExecutionResult
from fitline.execution.tracking import call_observers, track_dependencies
from fitline.execution.values import serialize_values
lazy from fitline.execution.shell import NotebookSession


class _ScriptSession:
    def __init__(self, path: Path, output: CapturedOutput) -> None:
        self._path, self._output = str(path), output
        sys.modules["__main__"] = module = ModuleType("__main__")
        module.__file__, sys.argv = self._path, [self._path]
        self.namespace = vars(module)

    def run_cell(self, cell: CodeCell) -> list[tuple[str, str]]:
        exec(compile("\n" * (cell.line - 1) + cell.source, self._path, "exec"), self.namespace)
        return [("text/plain", self._output.read_new_text())]


def run_job(batch: Batch, job: Job, outcome_path: Path) -> None:
    """Leave an outcome at `outcome_path`, even if this process is killed."""
    root = batch.root
    output = CapturedOutput(outcome_path.with_suffix(".output"))
    if job.is_notebook:
        # An empty directory, as a downloaded notebook has. Warnings are not shown.
        (directory := outcome_path.with_suffix("")).mkdir()
        os.chdir(directory)
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    session = (NotebookSession if job.is_notebook else _ScriptSession)(root / job.path, output)
    time_limit = batch.get_time_limit(job)
    crash_message = f"this crashed, or was stopped at the time limit of {time_limit:g} s"
    entropy = EntropyMonitor(job.entropy_seed, job.path)
    call_observers.append(entropy.observe_call)

    def write_outcome(outcome: JobOutcome) -> None:
        write_atomically(outcome_path, pickle.dumps(outcome))

    results, location = [], job.location
    try:
        with track_dependencies(root) as tracker:
            # Read by Python and by Matplotlib as they start, which is before tracking does.
            tracker.record_variable("PYTHONPATH")
            tracker.record_path("content", root / "matplotlibrc")
            apply_limits(time_limit)
            for cell in job.cells:
                location = SourceLocation(job.path, cell.line)
                write_outcome(JobOutcome(diagnostic=Diagnostic(location, crash_message, "crash")))
                outputs = session.run_cell(cell)
                results.append(_capture_result(job, outputs, session.namespace))
    except BaseException as error:
        outcome = JobOutcome(diagnostic=_describe_exception(error, root, location))
    else:
        # One value for all cells, because they are only ever run together.
        dependencies = tracker.dependencies
        outcome = JobOutcome(tuple(replace(x, dependencies=dependencies) for x in results))
    if call_site := entropy.find_first_use():
        outcome = replace(outcome, entropy_location=_locate_call([call_site], root, job.location))
    write_outcome(outcome)


def _capture_result(
    job: Job, outputs: list[tuple[str, str]], namespace: Mapping[str, Any]
) -> ExecutionResult:
    text = "".join(data for mime_type, data in outputs if mime_type == "text/plain")
    svg, labels = capture_figure(Path(job.path).stem)
    numbers, oversized_names = serialize_values(namespace)
    rich_outputs = tuple(outputs) if job.is_notebook else ()
    return ExecutionResult(
        strip_escape_sequences(text), svg, labels, numbers, oversized_names, rich_outputs
    )


def _describe_exception(error: BaseException, root: Path, start: SourceLocation) -> Diagnostic:
    frames = traceback.walk_tb(error.__traceback__)
    call_sites = [(frame.f_code.co_filename, line) for frame, line in frames]
    if isinstance(error, LimitExceeded):
        message, code = str(error), error.code
    elif isinstance(error, MemoryError):
        message = f"this needs more than the memory limit of {MAX_MEMORY_BYTES / 2**30:g} GiB"
        code = "memory-limit"
    else:
        if isinstance(error, SyntaxError):
            call_sites.append((error.filename or "<unknown>", error.lineno or 1))
        detail = error.msg if isinstance(error, SyntaxError) else error
        message = f"{type(error).__name__}: {str(detail).strip()}".removesuffix(": ")
        code = "snippet-exception"
    location = _locate_call(call_sites, root, start)
    if location.path != start.path:
        message += f" (while running {start.path})"
    return Diagnostic(location, message, code)


def _locate_call(
    call_sites: list[tuple[str, int]], root: Path, default: SourceLocation
) -> SourceLocation:
    """The innermost of `call_sites` that is in the user's code."""
    for filename, line in reversed(call_sites):
        path = root / filename
        if path == root / default.path or (not is_library_path(filename) and path.is_file()):
            return SourceLocation(str(path).removeprefix(f"{root}/"), line or 1)
    return default
