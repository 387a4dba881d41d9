"""The inputs of a result, each with a fingerprint that changes when the input does."""

import os
import stat
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from fitline.cache import compute_digest, compute_file_digest

# Set in every process that runs a snippet, so these are inputs of none.
FIXED_ENVIRONMENT = {
    "COLUMNS": "80",
    "LINES": "24",
    "MATPLOTLIBRC": os.devnull,  # a contributor's own style must not reach the figures
    "MPLBACKEND": "svg",
    "OPENBLAS_NUM_THREADS": "1",
    "PYTHONHASHSEED": "0",
    "PYTHONOPTIMIZE": "",
    "PYTHONUTF8": "1",
    "PYTHONWARNINGS": "",
    "TZ": "UTC",
}
ALL_VARIABLES = "="  # no environment variable can have this name

type PathKind = Literal["content", "type", "status", "listing", "modules"]
type InputKind = PathKind | Literal["variable"]


class Input(NamedTuple):
    kind: InputKind
    # An environment variable, or a path: relative if it is under the project's root.
    name: str
    fingerprint: str

    def is_current(self, root: Path) -> bool:
        return read_input(self.kind, self.name, root) == self


@dataclass(frozen=True)
class Dependencies:
    inputs: frozenset[Input] = frozenset()
    # False if some input has no fingerprint, such as the output of a subprocess.
    is_cacheable: bool = True

    def __or__(self, other: Dependencies) -> Dependencies:
        return Dependencies(self.inputs | other.inputs, self.is_cacheable and other.is_cacheable)

    def is_current(self, root: Path) -> bool:
        """Whether a result computed from these inputs may be reused."""
        return self.is_cacheable and not self.has_changed(root)

    def has_changed(self, root: Path) -> bool:
        return not all(item.is_current(root) for item in self.inputs)

    @property
    def digest(self) -> str:
        return compute_digest(repr((sorted(self.inputs), self.is_cacheable)))

    @property
    def file_paths(self) -> list[str]:
        """The existing files whose content was read."""
        return sorted({name for kind, name, found in self.inputs if kind == "content" and found})


class DependencyCollector:
    """A growing union of dependencies."""

    def __init__(self) -> None:
        self._inputs: set[Input] = set()
        self._is_cacheable = True

    def add(self, dependencies: Dependencies) -> None:
        self._inputs |= dependencies.inputs
        self._is_cacheable &= dependencies.is_cacheable

    @property
    def dependencies(self) -> Dependencies:
        return Dependencies(frozenset(self._inputs), self._is_cacheable)


UNCACHEABLE = Dependencies(is_cacheable=False)


def read_input(kind: InputKind, name: str, root: Path) -> Input:
    """The input as it is now. The fingerprint of a missing path is empty."""
    if kind == "variable":
        return Input(kind, name, compute_variable_fingerprint(name, os.environ))
    try:
        return Input(kind, name, _PATH_FINGERPRINTS[kind](os.path.join(root, name)))  # noqa: PTH118
    except OSError, ValueError:
        return Input(kind, name, "")


def compute_variable_fingerprint(name: str, environment: Mapping[str, str]) -> str:
    """A digest, because the value may be a secret and the cache may be uploaded."""
    names = environment.keys() - FIXED_ENVIRONMENT.keys() if name == ALL_VARIABLES else [name]
    return compute_digest(repr([(key, environment.get(key)) for key in sorted(names)]))


def list_files(directory: Path | str) -> list[str]:
    """The sorted paths of all files under `directory`, except hidden files and bytecode."""
    paths: list[str] = []
    for parent, directories, names in os.walk(directory, followlinks=True):
        directories[:] = [name for name in directories if name[0] != "." and name != "__pycache__"]
        paths += [f"{parent}/{name}" for name in names if name[0] != "."]
    return sorted(paths)


def _fingerprint_type(path: str) -> str:
    mode = os.lstat(path).st_mode
    if not stat.S_ISLNK(mode):
        return str(stat.S_IFMT(mode))
    link = Path(path)
    return f"{link.is_file()} {link.is_dir()} {link.readlink()}"


def _fingerprint_status(path: str) -> str:
    status = Path(path).stat() if Path(path).exists() else Path(path).lstat()
    return f"{_fingerprint_type(path)} {status.st_mode} {status.st_size} {status.st_mtime_ns}"


def _fingerprint_listing(path: str) -> str:
    # With each entry's status, because calls of DirEntry.stat cannot be intercepted.
    return compute_digest(
        *(f"{x.name} {_fingerprint_status(str(x))}" for x in Path(path).iterdir())
    )


def _fingerprint_modules(path: str) -> str:
    return compute_digest(*(x.removeprefix(path) for x in list_files(path) if x.endswith(".py")))


_PATH_FINGERPRINTS: dict[PathKind, Callable[[str], str]] = {
    "content": compute_file_digest,
    "type": _fingerprint_type,
    "status": _fingerprint_status,
    "listing": _fingerprint_listing,
    "modules": _fingerprint_modules,
}
