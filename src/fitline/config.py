"""The one reader of mkdocs.yml, through MkDocs' own loader."""

import io
import logging
import os
import pickle
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from mkdocs.config import base, load_config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import MkDocsException
from mkdocs.structure.files import File, Files
from mkdocs.structure.nav import Link, Navigation, Section
from mkdocs.structure.pages import Page

from fitline.cache import compute_digest
from fitline.settings import ConfigError, NavItem, PageInfo, Settings

_PAGE_EVENTS = (
    "config",
    "pre_build",
    "files",
    "nav",
    "pre_page",
    "page_read_source",
    "page_markdown",
    "page_content",
    "env",
)
# These handle some of those events, but leave the pages alone.
_INERT_PLUGINS = {"fitline", "search", "offline", "material/search", "material/offline"}
_PURE_PACKAGES = {"builtins", "functools", "markdown", "pymdownx", "material", "fitline"}
_FILE_READING_EXTENSIONS = {"pymdownx.b64", "material.extensions.preview"}


def load_mkdocs_config(config_path: Path, **overrides: Any) -> MkDocsConfig:
    logging.basicConfig(format="%(message)s")  # or strict mode would count warnings unseen
    # MkDocs would hand back the last build's plugins, which a preview may still be using.
    MkDocsConfig.plugins.plugin_cache.clear()  # type: ignore[attr-defined]
    try:
        config = load_config(str(config_path), **overrides)
    except MkDocsException as error:
        raise ConfigError(f"{config_path.name}: {error.message}") from error
    except (base.ValidationError, RecursionError, TypeError, ValueError) as error:
        raise ConfigError(f"{config_path.name} is not a valid configuration: {error}") from error
    if "fitline" not in config.plugins:
        raise ConfigError(f"{config_path.name} must list fitline under `plugins`")
    return config


def is_lint_only(config: MkDocsConfig, file: File) -> bool:
    # Nobody can annotate a page that an installed plugin writes, such as a blog's archive.
    if file.generated_by and file.generated_by not in config["hooks"]:
        return True
    patterns = config.plugins["fitline"].config["lint_only"]
    return bool(patterns and patterns.match_file(file.src_uri))


def is_published(file: File, *, includes_drafts: bool) -> bool:
    return file.inclusion.name not in (("EXCLUDED",) if includes_drafts else ("EXCLUDED", "DRAFT"))


def get_source_path(config: MkDocsConfig, file: File) -> str:
    root = Path(config.config_file_path).parent
    return Path(os.path.relpath(Path(config.docs_dir, file.src_uri), root)).as_posix()


def create_settings(
    config: MkDocsConfig, files: Files, nav: Navigation, *, includes_drafts: bool = False
) -> Settings:
    published = [file for file in files if is_published(file, includes_drafts=includes_drafts)]
    order = {page.file.src_uri: index for index, page in enumerate(nav.pages)}
    pages = [file for file in published if file.is_documentation_page()]
    pages.sort(key=lambda file: order.get(file.src_uri, len(order)))
    reports_omissions = config.nav and config.validation.nav.omitted_files > logging.DEBUG
    origins = config.plugins._event_origins
    handlers = (method for name in _PAGE_EVENTS for method in config.plugins.events[name])
    has_dynamic_pages = any(origins.get(method) not in _INERT_PLUGINS for method in handlers)
    extensions = [e for e in config.markdown_extensions if not is_own_extension(e)]
    markdown_options = {"extensions": extensions, "extension_configs": config.mdx_configs}
    pickled = None if has_dynamic_pages else _pickle_if_pure(markdown_options)
    links = config.validation.links
    return Settings(
        config_path=Path(config.config_file_path),
        docs_directory=Path(config.docs_dir),
        hook_paths=tuple(Path(hook.__file__) for hook in config["hooks"].values()),
        site_name=config.site_name,
        site_description=config.site_description or "",
        site_url=config.site_url or "",
        nav=tuple(_convert_nav(nav.items)),
        pages={
            file.src_uri: PageInfo(
                file.src_uri,
                get_source_path(config, file),
                file.url,
                is_lint_only(config, file),
                bool(reports_omissions)
                and file.src_uri not in order
                and file.inclusion.name == "INCLUDED",
            )
            for file in pages
        },
        urls={file.src_uri: file.url for file in published},
        options=_copy_options(config.plugins["fitline"].config),
        ignored_validations=frozenset(name for name in links if links[name] == logging.DEBUG),
        are_absolute_links_in_docs=links.absolute_links < 0,
        load_markdown_options=partial(pickle.loads, pickled) if pickled else markdown_options.copy,
        conversion_digest=compute_digest(pickled) if pickled else "",
        has_dynamic_pages=has_dynamic_pages,
    )


def is_own_extension(extension: object) -> bool:
    name = extension if isinstance(extension, str) else type(extension).__module__
    return name.partition(".")[0] == "fitline"


def _copy_options(options: Any) -> dict[str, Any]:
    copied = {name: value for name, value in options.items() if name != "lint_only"}
    for name in ("widgets", "handouts"):
        copied[name] = {key: dict(value) for key, value in copied[name].items()}
    return copied


def _convert_nav(items: Iterable[object]) -> Iterator[NavItem]:
    for item in items:
        match item:
            case Section():
                yield NavItem(item.title, None, tuple(_convert_nav(item.children)))
            case Page():
                yield NavItem(vars(item).get("title"), item.file.src_uri)
            case Link():
                # MkDocs makes a link of an entry whose file does not exist.
                is_external = ":" in item.url or item.url.startswith("/")
                yield NavItem(item.title, None if is_external else item.url)


class _PurePickler(pickle.Pickler):
    """Refuses a function or class of a package that could run code or read files."""

    def reducer_override(self, value: Any) -> Any:
        if value.__module__.partition(".")[0] not in _PURE_PACKAGES:
            raise pickle.PicklingError(value)
        return NotImplemented


def _pickle_if_pure(markdown_options: dict[str, Any]) -> bytes | None:
    from markdown import extensions

    built_in = {path.stem for path in Path(extensions.__file__).parent.glob("*.py")}
    for name in markdown_options["extensions"]:
        is_known = isinstance(name, str) and name.partition(".")[0] in built_in | _PURE_PACKAGES
        if not is_known or name in _FILE_READING_EXTENSIONS:
            return None
    configs = markdown_options["extension_configs"]
    modules = {
        f"markdown.extensions.{name}" if name in built_in else name: configs.get(name, {})
        for name in markdown_options["extensions"]
    }
    try:
        _PurePickler(buffer := io.BytesIO()).dump(
            {"extensions": list(modules), "extension_configs": modules}
        )
    except pickle.PicklingError, AttributeError:
        return None
    return buffer.getvalue()
