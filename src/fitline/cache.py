"""Caches on disk, keyed on content. An entry is complete or absent, whoever else is writing."""

import hashlib
import json
import os
import stat
import sys
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

# Timestamps are coarse, so a file that changed this recently could change again undetected.
_TIMESTAMP_RESOLUTION_SECONDS = 3
_SOURCE_SUFFIXES = (".py", ".j2", ".cjs", "library.js")
_digests_by_file_version: dict[tuple[int, ...], str] = {}


def compute_digest(*parts: str | bytes) -> str:
    hasher = hashlib.sha256()
    for part in parts:
        data = part.encode(errors="surrogatepass") if isinstance(part, str) else part
        hasher.update(b"%d:" % len(data))
        hasher.update(data)
    return hasher.hexdigest()[:32]


def compute_file_digest(path: Path | str) -> str:
    """`compute_digest` of a file's content, or "" if it is not a readable regular file."""
    try:
        status = os.stat(path)  # noqa: PTH116 (making a Path costs more than the call)
        version = status.st_dev, status.st_ino, status.st_size, status.st_ctime_ns
        if version in _digests_by_file_version:
            return _digests_by_file_version[version]
        if not stat.S_ISREG(status.st_mode):
            return ""
        is_stable = time.time() - status.st_ctime > _TIMESTAMP_RESOLUTION_SECONDS
        hasher = hashlib.sha256(b"%d:" % status.st_size)
        with open(path, "rb") as file:  # noqa: PTH123
            while chunk := file.read(2**16):
                hasher.update(chunk)
    except OSError:
        return ""
    digest = hasher.hexdigest()[:32]
    if is_stable:
        _digests_by_file_version[version] = digest
    return digest


def list_package_directories() -> list[str]:
    return [path for path in sys.path if path.endswith(("/site-packages", "/dist-packages"))]


@cache
def compute_library_digest() -> str:
    """Changes with the version of Python, or of any installed package."""
    directories = filter(os.path.isdir, list_package_directories())
    names = (name for directory in directories for name in os.listdir(directory))  # noqa: PTH208
    return compute_digest(sys.version, *sorted(x for x in names if x.endswith(".dist-info")))


def compute_tooling_digest() -> str:
    """Changes with any of Fitline's code, or with any library."""
    return compute_code_digest("")


@cache
def compute_code_digest(subpackage: str) -> str:
    """Changes with the modules and templates of `fitline.<subpackage>`, or with any library."""
    paths = []
    for parent, directories, names in os.walk(Path(__file__).parent / subpackage):
        directories[:] = set(directories) - {"__pycache__", "course", "vendor"}
        paths += [f"{parent}/{name}" for name in names if name.endswith(_SOURCE_SUFFIXES)]
    return compute_digest(compute_library_digest(), *map(compute_file_digest, sorted(paths)))


def write_atomically(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    # With the process id, because os.urandom is deterministic in a process that runs a snippet.
    temporary_path = path.with_name(f".{os.getpid()}-{os.urandom(8).hex()}.tmp")
    try:
        temporary_path.write_bytes(data)
        temporary_path.replace(path)
    finally:
        temporary_path.unlink(missing_ok=True)


class CacheStore:
    """JSON values, or bytes, by key. A truncated or corrupt entry reads as missing."""

    def __init__(self, directory: Path) -> None:
        self.directory = directory

    def get(self, key: str) -> Any:
        return json.loads(self.get_bytes(key) or "null")

    def put(self, key: str, value: Any) -> None:
        self.put_bytes(key, json.dumps(value).encode())

    def get_or_compute[Value](self, key: str, compute: Callable[[], Value]) -> Value:
        value: Value | None = self.get(key)
        if value is None:
            self.put(key, value := compute())
        return value

    def get_bytes(self, key: str) -> bytes | None:
        try:
            # A build reads thousands of entries, and making a Path costs more than reading one.
            with open(f"{self.directory}/{key}", "rb", buffering=0) as file:  # noqa: PTH123
                checksum, _, data = file.readall().partition(b"\n")
        except FileNotFoundError:
            return None
        return data if checksum == compute_digest(data).encode() else None

    def put_bytes(self, key: str, data: bytes) -> None:
        write_atomically(self.directory / key, compute_digest(data).encode() + b"\n" + data)
