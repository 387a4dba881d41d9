"""What Fitline needs from mkdocs.yml, as plain data."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

DOWNLOAD_DIRECTORY = "downloads"


class ConfigError(Exception):
    """The project cannot be built as it is configured."""


@dataclass(frozen=True)
class PageInfo:
    uri: str  # within the docs directory
    path: str  # from the project root, for diagnostics
    url: str
    is_lint_only: bool = False
    is_missing_from_nav: bool = False

    @property
    def is_notebook(self) -> bool:
        return self.path.endswith(".py") and not self.is_lint_only


@dataclass(frozen=True)
class NavItem:
    title: str | None
    uri: str | None = None  # None for a section or an external link
    children: tuple[NavItem, ...] = ()


@dataclass(frozen=True)
class Settings:
    config_path: Path
    docs_directory: Path
    hook_paths: tuple[Path, ...]
    site_name: str
    site_description: str
    site_url: str
    nav: tuple[NavItem, ...]
    pages: Mapping[str, PageInfo]  # those that are published, by URI, in the order of the nav
    urls: Mapping[str, str]  # of every published file, by URI
    options: Mapping[str, Any]  # of the plugin
    ignored_validations: frozenset[str]  # keys of `validation.links` that are set to ignore
    are_absolute_links_in_docs: bool
    # The arguments of markdown.Markdown. Loading them may import a lot, which few checks need.
    load_markdown_options: Callable[[], dict[str, Any]]
    # Empty if a conversion may depend on more than the page's text, and so cannot be cached.
    conversion_digest: str
    has_dynamic_pages: bool  # whether a plugin or hook can add or alter pages

    @property
    def root(self) -> Path:
        return self.config_path.parent

    @property
    def zip_uri(self) -> str:
        return f"{DOWNLOAD_DIRECTORY}/{self.options['download_name']}-site.zip"

    def list_download_uris(self) -> list[str]:
        suffixes = ["", *(f"-{name}" for name in self.options["handouts"])]
        stem = f"{DOWNLOAD_DIRECTORY}/{self.options['download_name']}"
        return [self.zip_uri, *(f"{stem}{suffix}.pdf" for suffix in suffixes)]
