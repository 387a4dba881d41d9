"""Load the theme's templates faster than MkDocs does."""

import os
from pathlib import Path

from jinja2 import Environment, FileSystemLoader
from jinja2.bccache import Bucket, BytecodeCache
from mkdocs.theme import Theme

from fitline.cache import CacheStore


class _TemplateCache(BytecodeCache):
    """Unlike Jinja's own, it treats a damaged entry as a missing one."""

    def __init__(self, directory: Path) -> None:
        self._store = CacheStore(directory)

    def load_bytecode(self, bucket: Bucket) -> None:
        if data := self._store.get_bytes(bucket.key):
            bucket.bytecode_from_string(data)

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._store.put_bytes(bucket.key, bucket.bytecode_to_string())


class _ThemeLoader(FileSystemLoader):
    def list_templates(self) -> list[str]:
        """Skip hidden directories. MkDocs would list Material's 14,000 icons, then discard them."""
        names: set[str] = set()
        for root in self.searchpath:
            for directory, children, files in os.walk(root):
                if directory == root:
                    children[:] = [name for name in children if not name.startswith(".")]
                names.update(Path(directory, name).relative_to(root).as_posix() for name in files)
        return sorted(names)


def optimize_theme(theme: Theme, cache_directory: Path) -> None:
    create_environment = theme.get_env

    def get_env() -> Environment:
        environment = create_environment()
        environment.loader = _ThemeLoader(theme.dirs)
        environment.bytecode_cache = _TemplateCache(cache_directory / "templates")
        return environment

    theme.get_env = get_env  # type: ignore[method-assign]
