"""The resources that one snippet or notebook may use."""

import math
import resource
import signal
import sys
from typing import NoReturn

MAX_MEMORY_BYTES = 2 * 2**30
MAX_FILE_BYTES = 256 * 2**20  # stops a child process that prints without end
MAX_OUTPUT_BYTES = 1_000_000
MAX_DISPLAY_BYTES = 5_000_000  # of one figure, or of one cell's rich outputs
MAX_ARRAY_SIZE = 100_000
MAX_VALUE_COUNT = 2_000_000
# The time limit is on CPU time, which other processes do not use up. This stops blocked code.
WALL_TIMEOUT_FACTOR = 8


class LimitExceeded(BaseException):
    """Not an Exception, so that a snippet's own handlers do not catch it."""

    def __init__(self, message: str, code: str) -> None:
        super().__init__(message)
        self.code = code


def apply_limits(time_limit: float) -> None:
    def raise_timeout(*_: object) -> NoReturn:
        signal.signal(signal.SIGALRM, signal.SIG_DFL)  # for code that catches everything
        signal.alarm(WALL_TIMEOUT_FACTOR)
        message = f"this was still running at the time limit of {time_limit:g} s"
        raise LimitExceeded(message, "time-limit")

    signal.signal(signal.SIGPROF, raise_timeout)
    signal.signal(signal.SIGALRM, raise_timeout)
    signal.setitimer(signal.ITIMER_PROF, time_limit)
    signal.setitimer(signal.ITIMER_REAL, time_limit * WALL_TIMEOUT_FACTOR)
    # For compiled code that never returns to the interpreter.
    _lower_limit(resource.RLIMIT_CPU, math.ceil(time_limit) + 1)
    _lower_limit(resource.RLIMIT_FSIZE, MAX_FILE_BYTES)
    if sys.platform == "linux":  # macOS has no enforceable memory limit
        _lower_limit(resource.RLIMIT_AS, MAX_MEMORY_BYTES)


def _lower_limit(kind: int, limit: int) -> None:
    _, hard_limit = resource.getrlimit(kind)
    if hard_limit == resource.RLIM_INFINITY or limit < hard_limit:
        resource.setrlimit(kind, (limit, limit))
