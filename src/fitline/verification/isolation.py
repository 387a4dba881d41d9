"""Unlike other snippets, a notation also runs in the checker's own process. Isolate it there."""

import io
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from types import FrameType

from fitline.diagnostics import Diagnostic, SourceLocation
from fitline.execution import SnippetError, track_dependencies
from fitline.execution.dependencies import DependencyCollector


class _TimeoutInterrupt(BaseException):
    """Not an Exception, which would be reported for one claim and recur at the next."""


@contextmanager
def isolate_notation_imports(root: Path, seconds: float) -> Iterator[DependencyCollector]:
    """Record what rules read, discard what they print, and stop one after `seconds` of CPU time.

    The modules that they import are unloaded afterwards, so that an edit takes effect.
    """
    with (
        track_dependencies(root) as tracker,
        redirect_stdout(io.StringIO()),
        _enforce_time_limit(root, seconds),
    ):
        yield tracker


@contextmanager
def _enforce_time_limit(root: Path, seconds: float) -> Iterator[None]:
    """Raise SnippetError if one call into snippets/ is still running at two ticks in a row."""
    if threading.current_thread() is not threading.main_thread():
        yield  # Python delivers signals to the main thread only
        return
    previous_frames: list[FrameType] = []

    def handle_timer(_: int, frame: FrameType | None) -> None:
        active_frames = []
        while frame:
            if Path(frame.f_code.co_filename).is_relative_to(root / "snippets"):
                active_frames.append(frame)
            frame = frame.f_back
        for stalled_frame in (frame for frame in active_frames if frame in previous_frames):
            path = Path(stalled_frame.f_code.co_filename).relative_to(root).as_posix()
            message = f"this was still running at the time limit of {seconds:g} s"
            location = SourceLocation(path, stalled_frame.f_lineno or 1)
            raise _TimeoutInterrupt(Diagnostic(location, message, "time-limit"))
        previous_frames[:] = active_frames

    handler = signal.signal(signal.SIGPROF, handle_timer)
    signal.setitimer(signal.ITIMER_PROF, seconds / 2, seconds / 2)
    try:
        yield
    except _TimeoutInterrupt as interrupt:
        raise SnippetError(interrupt.args[0]) from None
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, handler)
