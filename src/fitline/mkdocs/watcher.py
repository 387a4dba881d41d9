"""Report changes to a preview's sources, in bursts."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from queue import Empty, Queue

from watchdog import events
from watchdog.observers import Observer
from watchdog.observers.api import ObservedWatch

from fitline.mkdocs.preview import Preview

DEBOUNCE_SECONDS = 0.015  # one save is a burst of events
# Editors' swap and backup files, and Python's byte code.
_IGNORED = re.compile(r"(^|/)(\.|#|__pycache__)|~$")


class SourceWatcher(events.FileSystemEventHandler):
    def __init__(self, preview: Preview) -> None:
        self.preview = preview
        self._queue: Queue[Path] = Queue()
        self._observer = Observer()
        self._watches: dict[tuple[Path, bool], ObservedWatch] = {}
        self._observer.start()

    def update_watches(self) -> None:
        """The sources are known only from a build, and a directory may have been replaced."""
        trees = {path for path in self.preview.source_directories if path.is_dir()}
        parents = {
            path.parent for path in self.preview.source_files | self.preview.source_directories
        }
        outside = {path for path in parents if trees.isdisjoint([path, *path.parents])}
        required = {(path, True) for path in trees} | {(p, False) for p in outside if p.is_dir()}
        for key in required - self._watches.keys():
            self._watches[key] = self._observer.schedule(self, str(key[0]), recursive=key[1])

    def stop(self) -> None:
        self._observer.stop()

    def on_any_event(self, event: events.FileSystemEvent) -> None:
        if event.event_type in ("opened", "closed", "closed_no_write"):
            return
        if event.is_directory and event.event_type == "modified":
            return
        for path in map(Path, filter(None, map(str, [event.src_path, event.dest_path]))):
            if self._is_source(path):
                self._queue.put(path)

    def _is_source(self, path: Path) -> bool:
        if path in self.preview.source_directories:
            return True
        for directory in self.preview.source_directories:
            if path.is_relative_to(directory):
                return not _IGNORED.search(path.relative_to(directory).as_posix())
        return path in self.preview.source_files

    def __iter__(self) -> Iterator[set[Path]]:
        while True:
            burst = {self._queue.get()}
            with suppress(Empty):
                while True:
                    burst.add(self._queue.get(timeout=DEBOUNCE_SECONDS))
            for directory in burst & self.preview.source_directories:
                if watch := self._watches.pop((directory, True), None):
                    self._observer.unschedule(watch)
            self.update_watches()
            yield burst
