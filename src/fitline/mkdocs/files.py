"""Adjust which files are pages: add the notebooks, and keep drafts out of the nav."""

from functools import partial
from pathlib import PurePosixPath
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files

from fitline.config import is_lint_only, is_published


class NotebookFile(File):
    """A notebook is a page, whose Markdown the pipeline supplies."""

    markdown = ""

    def is_documentation_page(self) -> bool:
        return True

    @property  # type: ignore[misc]
    def content_string(self) -> str:
        return self.markdown


def register_notebooks(files: Files, config: MkDocsConfig) -> None:
    for file in list(files):
        uri = PurePosixPath(file.src_uri)
        is_notebook = uri.suffix == ".py" and str(uri.parent) == "notebooks"
        if is_notebook and file.src_dir and not is_lint_only(config, file):
            files.remove(file)
            arguments = file.src_uri, file.src_dir, config.site_dir, config.use_directory_urls
            files.append(NotebookFile(*arguments, inclusion=file.inclusion))


def remove_unpublished_entries(
    nav: Any, files: Files, config: MkDocsConfig, *, includes_drafts: bool
) -> Any:
    """MkDocs would publish a draft's title in the nav, with a link that leads nowhere."""
    prune = partial(
        remove_unpublished_entries, files=files, config=config, includes_drafts=includes_drafts
    )
    match nav:
        case list():
            return [entry for entry in map(prune, nav) if entry] or None
        case dict():
            return {title: entry for title, value in nav.items() if (entry := prune(value))} or None
        case str() if (file := files.get_file_from_path(nav)) and not is_lint_only(config, file):
            return nav if is_published(file, includes_drafts=includes_drafts) else None
    return nav
