"""The MkDocs plugin. It only connects MkDocs' events to the pipeline."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal

from jinja2 import Environment
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import Abort
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.utils import CountHandler
lazy from mkdocs.livereload import LiveReloadServer

from fitline.config import create_settings, is_own_extension
from fitline.mkdocs.conversion import PageConversion
from fitline.mkdocs.files import register_notebooks, remove_unpublished_entries
from fitline.mkdocs.options import PluginOptions
from fitline.mkdocs.publishing import Publisher
from fitline.mkdocs.site import CheckFailedError, SiteBuilder
from fitline.mkdocs.sources import list_source_files
from fitline.mkdocs.templates import optimize_theme
from fitline.pdf import PdfError
from fitline.pipeline import Project
from fitline.reporting import format_diagnostics
from fitline.settings import ConfigError
from fitline.web.bundles import BundleError
lazy from fitline.mkdocs.downloads import write_downloads

FIRST, LAST = 1000, -1000  # event priorities


class FitlinePlugin(BasePlugin[PluginOptions]):  # type: ignore[no-untyped-call]
    mode: Literal["build", "check", "preview"] = "build"
    cache_directory: Path | None = None
    project: Project
    builder: SiteBuilder
    _publisher: Publisher | None = None
    _server: LiveReloadServer | None = None
    _is_served_by_mkdocs = False

    @property
    def glossary_terms(self) -> Any:
        return self.builder.renderer.terms

    def on_startup(self, *, command: str, dirty: bool) -> None:
        if command == "serve":
            self.mode, self._is_served_by_mkdocs = "preview", True

    def on_serve(self, server: LiveReloadServer, /, *, config: MkDocsConfig, **_: Any) -> None:
        self._server = server
        self._watch_sources(config)

    def _watch_sources(self, config: MkDocsConfig) -> None:
        if self._server:
            watched = [config.docs_dir, *config.watch]
            for path in list_source_files(self.project, config):
                if not any(map(path.is_relative_to, watched)):
                    self._server.watch(str(path))

    def on_config(self, config: MkDocsConfig) -> None:
        self.root = Path(config.config_file_path).parent
        self._cache = self.cache_directory or self.root / ".cache"
        self.config.downloads &= not self._is_served_by_mkdocs
        optimize_theme(config.theme, self._cache)
        self.conversion = PageConversion()
        extensions = [each for each in config.markdown_extensions if not is_own_extension(each)]
        config.markdown_extensions = [*extensions, self.conversion.extension]  # type: ignore[list-item]
        if (self.root / "snippets").is_dir():
            config.watch.append(str(self.root / "snippets"))

    @event_priority(FIRST)
    def on_pre_build(self, *, config: MkDocsConfig) -> None:
        """MkDocs is about to empty site_dir, so it is given a directory of its own."""
        if self.mode != "build":
            return
        sources = [config.docs_dir, config.theme.custom_dir, self.root / "snippets"]
        with self._abort_on_error():
            directories = [Path(source) for source in sources if source]
            self._publisher = Publisher(Path(config.site_dir), directories, self._cache)
        config.site_dir = str(self._publisher.staging_directory)
        self._warnings = CountHandler()
        self._warnings.setLevel(logging.WARNING)
        logging.getLogger("mkdocs").addHandler(self._warnings)

    @event_priority(LAST)
    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        register_notebooks(files, config)
        is_preview = self.mode == "preview"
        config.nav = remove_unpublished_entries(
            config.nav, files, config, includes_drafts=is_preview
        )

    @event_priority(LAST)
    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        self.nav, self.files = nav, files
        settings = create_settings(config, files, nav, includes_drafts=self.mode == "preview")
        self.project = self.conversion.project = Project(settings, self._cache)

    @event_priority(LAST)
    def on_pre_page(self, page: Page, /, **_: Any) -> None:
        self.conversion.read_source(page)

    @event_priority(LAST)
    def on_page_markdown(self, markdown: str, /, **_: Any) -> str:
        return self.conversion.select_markdown(markdown)

    @event_priority(LAST)
    def on_page_content(self, html: str, /, *, page: Page, **_: Any) -> None:
        self.conversion.finish_page(page, html)

    @event_priority(LAST)
    def on_env(self, env: Environment, /, *, config: MkDocsConfig, files: Files) -> None:
        self.env = env
        is_preview = self.mode == "preview"
        self.builder = builder = SiteBuilder(
            self.project, is_preview=is_preview, has_downloads=self.config.downloads
        )
        found = (files.src_uris[page.uri].page for page in self.project.pages)
        self.conversion.record_pages(pages := [page for page in found if page])
        if self.mode == "check":
            return
        self.conversion.render_excerpt = lambda page: builder.render_excerpt(
            page, config._current_page
        )
        with self._abort_on_error():
            builder.build_pages(pages)
            builder.update_nav_titles(self.nav)
            sources: dict[str, Any] = {
                uri: {"content": text} for uri, text in builder.collect_generated_files().items()
            } | {uri: {"abs_src_path": str(p)} for uri, p in builder.collect_copied_files().items()}
        for uri, source in sources.items():
            if uri in files.src_uris:
                files.remove(files.src_uris[uri])
            files.append(File.generated(config, uri, inclusion=InclusionLevel.INCLUDED, **source))

    @event_priority(-50)  # after the search plugin has read the searchable form
    def on_page_context(self, context: Any, /, *, page: Page, **_: Any) -> None:
        page.content = self.builder.get_content(page)

    def on_post_page(self, output: str, /, *, page: Page, **_: Any) -> str:
        return self.builder.add_asset_tags(page, output)

    @event_priority(LAST)
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        if self._publisher is None:
            self._watch_sources(config)
            return
        # MkDocs aborts a strict build that has warnings, but only after this event.
        if not (config.strict and self._warnings.get_counts()):
            with self._abort_on_error():
                if self.config.downloads:
                    write_downloads(self.project, Path(config.site_dir))
                self._publisher.commit()
        config.site_dir = str(self._publisher.site_directory)
        self.on_shutdown()

    def on_shutdown(self) -> None:
        if self._publisher:
            logging.getLogger("mkdocs").removeHandler(self._warnings)
            self._publisher.close()
            self._publisher = None

    @contextmanager
    def _abort_on_error(self) -> Iterator[None]:
        try:
            yield
        except PdfError as error:
            raise Abort(format_diagnostics(error.diagnostics, self.root)) from error
        except (BundleError, CheckFailedError, ConfigError) as error:
            raise Abort(str(error)) from error
