"""Record the inputs that the user's code reads in this process."""

import os
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import cache, wraps
from importlib.machinery import PathFinder, SourceFileLoader
from pathlib import Path
from types import BuiltinFunctionType, CodeType, FrameType, MethodType
from typing import Any

from fitline.execution.dependencies import (
    ALL_VARIABLES,
    FIXED_ENVIRONMENT,
    UNCACHEABLE,
    DependencyCollector,
    Input,
    InputKind,
    PathKind,
    compute_variable_fingerprint,
    read_input,
)
from fitline.execution.frames import find_initiating_frame, is_library_path
from fitline.execution.patching import replace_attribute

# Audit events after which data can arrive without passing through Python's file functions.
_UNTRACKABLE_EVENTS = frozenset(
    {
        "_posixsubprocess.fork_exec",
        "ctypes.dlopen",
        "ctypes.dlsym",
        "os.fork",
        "os.forkpty",
        "os.posix_spawn",
        "os.system",
        "socket.__new__",
        "socket.getaddrinfo",
        "socket.gethostbyname",
        "socket.gethostname",
        "sqlite3.connect",
        "subprocess.Popen",
    }
)
_PATH_EVENTS: dict[str, PathKind] = {
    "open": "content",
    "os.listdir": "listing",
    "os.scandir": "listing",
    "shutil.copyfile": "content",
}
# Packages whose compiled modules open data files only through Python. Any other's might not.
_TRACKABLE_PACKAGES = frozenset(
    {"IPython", "PIL", "contourpy", "kiwisolver", "markupsafe", "matplotlib", "numpy", "pandas"}
    | {"fontTools", "lxml", "scipy", "sklearn", "statsmodels", "sympy", "yaml"}
)
# The functions of os.path that use nothing from stat but the type of the file.
_TYPE_TESTS = frozenset({"exists", "lexists", "isfile", "isdir", "islink", "realpath"})
_CLOCK_METHODS = frozenset({"now", "today", "utcnow", "getpid"})
_MONITORING_TOOL_ID = 4  # one that Python reserves for no debugger or profiler

call_observers: list[Callable[[FrameType, object], None]] = []
_active_trackers: list[DependencyTracker] = []


class DependencyTracker(DependencyCollector):
    def __init__(self, root: Path) -> None:
        super().__init__()
        self._root = root
        self._initial_environment = dict(os.environ)
        self._recorded: set[tuple[InputKind, str]] = set()

    def record_path(self, kind: PathKind, path: Path) -> None:
        name = str(path).removeprefix(f"{self._root}/")
        if (kind, name) not in self._recorded:
            self._recorded.add((kind, name))
            is_stream = path.exists() and not (path.is_file() or path.is_dir())
            if kind == "content" and is_stream:
                self.add(UNCACHEABLE)
            else:
                self._inputs.add(read_input(kind, name, self._root))

    def record_variable(self, name: str, frame: FrameType | None = None) -> None:
        is_new = name not in FIXED_ENVIRONMENT and ("variable", name) not in self._recorded
        if is_new and (not frame or find_initiating_frame(frame)):
            self._recorded.add(("variable", name))
            fingerprint = compute_variable_fingerprint(name, self._initial_environment)
            self._inputs.add(Input("variable", name, fingerprint))


@contextmanager
def track_dependencies(root: Path) -> Iterator[DependencyTracker]:
    """Make snippets/ importable, and record what the user's code reads in this block.

    The user's modules are unloaded afterwards, so that the next block imports them again.
    """
    tracker = DependencyTracker(root)
    search_path, module_names = sys.path[:], set(sys.modules)
    with ExitStack() as patches:
        if not _active_trackers:
            _install_hooks(patches)
        # Last, or whether a snippet shadows a library would depend on what is already imported.
        sys.path.append(str(root / "snippets"))
        _active_trackers.append(tracker)
        try:
            yield tracker
        finally:
            _active_trackers.remove(tracker)
            new_names = sys.modules.keys() - module_names
            for name in [name for name in new_names if _is_user_module(sys.modules[name])]:
                del sys.modules[name]
            sys.path[:] = search_path


def mark_uncacheable() -> None:
    for tracker in _active_trackers:
        tracker.add(UNCACHEABLE)


def _is_user_module(module: object) -> bool:
    attributes = getattr(module, "__dict__", {})
    paths = [attributes["__file__"]] if attributes.get("__file__") else attributes.get("__path__")
    return any(not is_library_path(path) for path in paths or [])


def _install_hooks(patches: ExitStack) -> None:
    def observe(owner: object, name: str, observer: Callable[..., None]) -> None:
        function = getattr(owner, name)

        @wraps(function)
        def call_observed(*arguments: Any, **options: Any) -> Any:
            observer(sys._getframe(1), *arguments, **options)
            return function(*arguments, **options)

        patches.enter_context(replace_attribute(owner, name, call_observed))

    _add_audit_hook()
    for name in ["stat", "lstat", "access", "readlink"]:  # these raise no audit event
        observe(os, name, _observe_stat)
    observe(type(os.environ), "__getitem__", _observe_variable)
    observe(type(os.environ), "__iter__", _observe_variable)
    patches.enter_context(replace_attribute(SourceFileLoader, "get_code", _get_module_code))
    sys.meta_path.insert(sys.meta_path.index(PathFinder), _ImportObserver)
    patches.callback(sys.meta_path.remove, _ImportObserver)


@cache
def _add_audit_hook() -> None:
    """Once, because an audit hook cannot be removed."""
    sys.addaudithook(_observe_audit_event)
    sys.monitoring.use_tool_id(_MONITORING_TOOL_ID, "fitline")
    sys.monitoring.register_callback(_MONITORING_TOOL_ID, sys.monitoring.events.CALL, _observe_call)


def _observe_audit_event(event: str, arguments: tuple[Any, ...]) -> None:
    if not _active_trackers:
        return
    if event in _PATH_EVENTS:
        frame, kind = sys._getframe(1), _PATH_EVENTS[event]
        if frame.f_code.co_name == "_fill_cache":
            return  # the import system: _ImportObserver records only the names that it looks up
        if not isinstance(arguments[0], int):
            _record_path(frame, kind, arguments[0] or ".")
        elif kind == "listing" and find_initiating_frame(frame):
            mark_uncacheable()
    elif event in _UNTRACKABLE_EVENTS:
        if find_initiating_frame(sys._getframe(1)):
            mark_uncacheable()
    elif event == "import" and arguments[1]:  # only a compiled module has a file name here
        _observe_compiled_module(sys._getframe(1), arguments[0])
    elif event == "exec" and not is_library_path(getattr(arguments[0], "co_filename", "<")):
        _monitor_calls(arguments[0])


def _monitor_calls(code: CodeType) -> None:
    sys.monitoring.set_local_events(_MONITORING_TOOL_ID, code, sys.monitoring.events.CALL)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            _monitor_calls(constant)


def _observe_call(code: CodeType, offset: int, function: object, _: object) -> object:
    """Called once for each call site in the user's code. The clock raises no audit event."""
    if isinstance(function, BuiltinFunctionType | MethodType) and (
        getattr(function, "__name__", "") in _CLOCK_METHODS
        or (function.__self__ is time and function != time.sleep)
    ):
        mark_uncacheable()
        return None  # a later block must see this call too
    for observer in call_observers:
        observer(sys._getframe(1), function)
    return sys.monitoring.DISABLE


def _observe_compiled_module(frame: FrameType | None, name: str) -> None:
    packages = {name.partition(".")[0]}
    if packages <= sys.stdlib_module_names:
        return
    while frame and is_library_path(frame.f_code.co_filename):
        packages.add(str(frame.f_globals.get("__name__")).partition(".")[0])
        frame = frame.f_back
    if packages.isdisjoint({"fitline", *_TRACKABLE_PACKAGES}):
        mark_uncacheable()


def _observe_stat(frame: FrameType, path: Any, *_: object, **__: object) -> None:
    if isinstance(path, str | bytes | os.PathLike):
        _record_path(frame, "type" if frame.f_code.co_name in _TYPE_TESTS else "status", path)


def _observe_variable(frame: FrameType, _: object, name: str | bytes = ALL_VARIABLES) -> None:
    if isinstance(name, str | bytes):
        for tracker in _active_trackers:
            tracker.record_variable(os.fsdecode(name), frame)


def _record_path(frame: FrameType, kind: PathKind, path: Any) -> None:
    name = os.fsdecode(path)
    if name != os.devnull and not is_library_path(name) and find_initiating_frame(frame):
        for tracker in _active_trackers:
            tracker.record_path(kind, Path(name).absolute())


_get_library_code = SourceFileLoader.get_code


def _get_module_code(loader: SourceFileLoader, name: str) -> CodeType | None:
    if is_library_path(loader.path):
        return _get_library_code(loader, name)
    # Bytecode is validated to the second, so it can outlive a quick edit.
    for tracker in _active_trackers:
        tracker.record_path("content", Path(loader.path).absolute())
    return compile(loader.get_data(loader.path), loader.path, "exec", dont_inherit=True)


class _ImportObserver:
    """Records each file whose creation or removal would change what an import finds."""

    @staticmethod
    def find_spec(name: str, path: Sequence[str] | None, target: object = None) -> None:
        directories = [os.fspath(entry) for entry in (sys.path if path is None else path)]
        if all(map(is_library_path, directories)) or not find_initiating_frame(sys._getframe(1)):
            return
        stem = name.rpartition(".")[2]
        for directory in directories:
            if not is_library_path(directory):
                absolute = Path(directory).absolute()
                # A finder caches its directory's listing, or that there is no such directory.
                sys.path_importer_cache.pop(directory, None)
                for tracker in _active_trackers:
                    tracker.record_path("content" if absolute.is_file() else "type", absolute)
                    for candidate in [stem, f"{stem}.py", f"{stem}/__init__.py"]:
                        tracker.record_path("type", absolute / candidate)
            if (spec := PathFinder.find_spec(name, [directory])) and spec.loader:
                return
