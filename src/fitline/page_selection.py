"""The pages that the arguments of `fitline check` name."""

import os
from collections.abc import Sequence
from pathlib import Path

from fitline.pipeline import Project
from fitline.settings import ConfigError, PageInfo
from fitline.suggestions import find_nearest_name

MARKDOWN_SUFFIXES = (".md", ".markdown", ".mdown", ".mkdn", ".mkd")  # as in MkDocs


def select_pages(project: Project, arguments: Sequence[Path]) -> list[PageInfo]:
    """The pages that these files and directories name. They need not be published."""
    published = {page.path: page for page in project.pages}
    selected: dict[str, PageInfo] = {}
    for argument in arguments:
        found = {}
        for file in sorted(argument.rglob("[!.]*")) if argument.is_dir() else [argument]:
            path = Path(os.path.relpath(file.resolve(), project.root)).as_posix()
            if path in published:
                found[path] = published[path]
            elif file.suffix in MARKDOWN_SUFFIXES and file.is_file():
                uri = Path(
                    os.path.relpath(file.resolve(), project.settings.docs_directory)
                ).as_posix()
                found[path] = PageInfo(uri, path, uri)
        if not found:
            cause = "holds no .md page or notebook" if argument.exists() else "does not exist"
            name = Path(os.path.relpath(argument, project.root)).as_posix()
            nearest = find_nearest_name(name, published)
            raise ConfigError(f"{name} {cause}" + (f": did you mean {nearest}?" if nearest else ""))
        selected |= found
    return list(selected.values())
