"""Check a project whose pages MkDocs has converted, and put the rendered pages back."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from html import escape
from pathlib import Path

from mkdocs.structure.nav import Navigation, Section
from mkdocs.structure.pages import Page
from mkdocs.structure.toc import AnchorLink, get_toc
from mkdocs.utils import get_relative_url

from fitline.diagnostics import Diagnostic
from fitline.markdown.document import ConvertedPage
from fitline.markdown.front_matter import SHOWN_KEYS
from fitline.markdown.tokens import PLACEHOLDER, TEXT_FORMULA
from fitline.pipeline import Project
from fitline.rendering import assets, overlay
from fitline.rendering.pages import PageRenderer, RenderedPage
from fitline.reporting import format_diagnostics, show_progress
from fitline.settings import PageInfo
from fitline.typesetting import fonts
from fitline.web.assets import format_data_script, inject_assets
lazy from fitline.notebooks import build_ipynb

# Not one of MkDocs' loggers, whose strict mode would stop `mkdocs serve` at the first error.
log = logging.getLogger(__name__)


class CheckFailedError(Exception):
    pass


class SiteBuilder:
    """A preview is rendered whatever its diagnostics, and shows them."""

    def __init__(self, project: Project, *, is_preview: bool, has_downloads: bool) -> None:
        self.project, self.is_preview = project, is_preview
        self.renderer = PageRenderer(project, has_downloads=has_downloads)
        self.diagnostics: list[Diagnostic] = []
        self.rendered: dict[str, RenderedPage] = {}  # by URI
        self._assets: dict[str, list[str]] = {}

    def build_pages(self, pages: Sequence[Page], *, is_whole_site: bool = True) -> None:
        project = self.project
        infos = [project.settings.pages[page.file.src_uri] for page in pages]
        found = project.check(None if is_whole_site else infos, show_progress).diagnostics
        paths = {info.path for info in infos}
        kept = (
            [] if is_whole_site else [d for d in self.diagnostics if d.location.path not in paths]
        )
        previous, self.diagnostics = self.diagnostics, sorted({*found, *kept})
        if self.diagnostics and not self.is_preview:
            raise CheckFailedError(format_diagnostics(self.diagnostics, project.root))
        if self.diagnostics and self.diagnostics != previous:
            log.error(format_diagnostics(self.diagnostics, project.root))
        rendered = self.renderer.render_pages(infos, self.diagnostics)
        for page, info, result in zip(pages, infos, rendered, strict=True):
            self.rendered[info.uri] = result
            self._assets[info.uri] = assets.select_page_assets(project, info, result.html)
            self._update_page(page, info, result)

    def _update_page(self, page: Page, info: PageInfo, rendered: RenderedPage) -> None:
        document, formulas = self.project.load_document(info), self.renderer.formulas
        has_formulas = PLACEHOLDER.search(page.content or "") or TEXT_FORMULA.search(
            page.content or ""
        )
        if info.is_lint_only and not has_formulas:
            del self.rendered[info.uri]
            return
        page.content = rendered.searchable_html
        toc = get_toc(formulas.resolve_toc(document.toc))
        if len(page.toc):  # MkDocs converted the page, and other plugins may have added entries
            titles = {entry.id: entry.title for entry in _walk_toc(toc)}
            for entry in _walk_toc(page.toc):
                entry.title = titles.get(entry.id, entry.title)
        else:
            page.toc = toc
        page.present_anchor_ids = set(document.ids)
        if info.is_lint_only:
            page._title_from_render = formulas.resolve_in_html(page._title_from_render or "")
            return
        page._title_from_render = escape(formulas.resolve_text(document.title), False)
        for key in document.meta.keys() & SHOWN_KEYS:
            page.meta[key] = escape(formulas.resolve_text(document.meta[key]))

    def update_nav_titles(self, nav: Navigation) -> None:
        shown_titles, pending = self.project.get_nav_titles(), list(nav.items)
        for item in pending:
            pending += item.children if isinstance(item, Section) else []
            if (shown := shown_titles.get(vars(item).get("title") or "")) is not None:
                item.title = escape(self.renderer.formulas.resolve_text(shown), False)

    def render_excerpt(self, converted: ConvertedPage, host: Page | None) -> str:
        """A page's start, as a blog's index shows it. The page itself has been checked."""
        assert host
        project = self.project
        info = next(page for page in project.pages if page.path == converted.source.path)
        document = project.loader.load_excerpt(converted, project.load_document(info).meta)
        (rendered,) = self.renderer.render_documents([replace(info, url=host.url)], [document])
        self._assets[host.file.src_uri] += assets.select_page_assets(project, info, rendered.html)
        return rendered.html

    def get_content(self, page: Page) -> str:
        uri = page.file.src_uri
        html = self.rendered[uri].html if uri in self.rendered else page.content or ""
        if not self.diagnostics:
            return html
        path = self.project.settings.pages[uri].path
        own_first = sorted(self.diagnostics, key=lambda each: each.location.path != path)
        panel = overlay.format_panel(format_diagnostics(own_first, self.project.root))
        return html + panel

    def add_asset_tags(self, page: Page, output: str) -> str:
        urls = [get_relative_url(path, page.url) for path in self._assets[page.file.src_uri]]
        return inject_assets(output, urls) if urls else output

    def collect_generated_files(self) -> dict[str, str]:
        """The text of each file that the pages need beside them, by path in the site."""
        project = self.project
        files = {path: text for page in self.rendered.values() for path, text in page.files.items()}
        if self.is_preview:
            files[fonts.PATH] = fonts.build_full_css(project.cache_directory)
        elif any(fonts.PATH in paths for paths in self._assets.values()):
            files[fonts.PATH] = assets.build_maths_css(self.renderer.formulas)
        for page in project.pages:
            document = project.load_document(page)
            if page.is_notebook and not document.diagnostics:
                html = self.renderer.formulas.resolve_in_html(project.get_html(document))
                notebook = build_ipynb(html, project.snippets, project.cache_directory)
                uri = page.uri.removesuffix(".py") + ".ipynb"
                # A browser ignores `download` on a file: link, so a site on disk needs a script.
                files |= {uri: notebook, f"{uri}.js": format_data_script(notebook)}
        return files

    def collect_copied_files(self) -> dict[str, Path]:
        selected = {path for paths in self._assets.values() for path in paths}
        return assets.collect_files(self.project, selected, is_preview=self.is_preview)


def _walk_toc(entries: Iterable[AnchorLink]) -> Iterator[AnchorLink]:
    for entry in entries:
        yield entry
        yield from _walk_toc(entry.children)
