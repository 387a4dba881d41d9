"""Capture standard output by file descriptor, so that it includes that of child processes."""

import io
import os
import re
import sys
from pathlib import Path
from typing import Any

from fitline.execution.limits import MAX_OUTPUT_BYTES, LimitExceeded

_ESCAPE_SEQUENCE = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]")


class CapturedOutput(io.FileIO):
    """Unbuffered, so that the output of Python and of its children stays in order."""

    def __init__(self, path: Path) -> None:
        self._descriptor = os.open(path, os.O_RDWR | os.O_CREAT | os.O_APPEND)
        self._read_offset = 0
        super().__init__(os.dup2(self._descriptor, 1), "w", closefd=False)
        sys.stdout = io.TextIOWrapper(self, "utf-8", write_through=True)

    def write(self, data: Any) -> int:
        byte_count = super().write(memoryview(data)[: MAX_OUTPUT_BYTES + 1])
        self._check_size()
        return byte_count

    def read_new_text(self) -> str:
        self._check_size()
        data = os.pread(self._descriptor, MAX_OUTPUT_BYTES, self._read_offset)
        self._read_offset += len(data)
        try:
            return data.decode()
        except UnicodeDecodeError as error:
            message = f"this printed the byte {data[error.start]:#x}, which is not valid UTF-8"
            raise LimitExceeded(message, "output-encoding") from None

    def _check_size(self) -> None:
        if os.fstat(self._descriptor).st_size > MAX_OUTPUT_BYTES:
            message = f"this printed more than the limit of {MAX_OUTPUT_BYTES:,} bytes"
            raise LimitExceeded(message, "output-limit")


def strip_escape_sequences(text: str) -> str:
    return _ESCAPE_SEQUENCE.sub("", text)
