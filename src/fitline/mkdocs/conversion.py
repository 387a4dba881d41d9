"""Let MkDocs convert each page with the site's extensions, and hand the result to the pipeline."""

import copy
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from mkdocs.structure.pages import Page

from fitline.diagnostics import Diagnostic, SourceLocation
from fitline.markdown.conversion import ConversionExtension
from fitline.markdown.document import ConvertedPage
from fitline.markdown.lexer import LexedPage
from fitline.markdown.source_map import PageSource, SourceMap
from fitline.mkdocs.files import NotebookFile
from fitline.pipeline import Project


class PageConversion:
    """Follows MkDocs through the events of one page at a time."""

    project: Project
    render_excerpt: Callable[[ConvertedPage], str] | None = None  # once the pages are built

    def __init__(self) -> None:
        self.extension = ConversionExtension(self._take_source, self._keep_page)
        self._source: PageSource | None = None
        self._cached_markdown: str | None = None
        self._converted: dict[str, ConvertedPage] = {}  # by path

    def read_source(self, page: Page) -> None:
        file = page.file
        is_on_disk = (
            file.abs_src_path and Path(file.abs_src_path).is_file() and not file.generated_by
        )
        info = self.project.settings.pages[file.src_uri]
        source = self.project.loader.read_source(info, None if is_on_disk else file.content_bytes)
        if isinstance(file, NotebookFile):
            file.markdown = "" if isinstance(source, Diagnostic) else source.text
            vars(page).pop("render", None)  # mkdocs-jupyter's plugin replaces it
        elif isinstance(source, Diagnostic):
            page.file = copy.copy(file)  # the original must still name its path, for a preview
            page.file.content_string = ""  # MkDocs' own reading would end in a traceback
        self._source = None if isinstance(source, Diagnostic) else source
        self._cached_markdown = None
        self._converted.pop(info.path, None)

    def select_markdown(self, markdown: str) -> str:
        """What MkDocs should convert: nothing, if the result is cached."""
        source = self._source
        if source and not source.is_lint_only and self.project.loader.has_conversion(source):
            self._source, self._cached_markdown = None, markdown
            return ""
        return markdown

    def finish_page(self, page: Page, html: str) -> None:
        if self._cached_markdown is not None:
            page.markdown = self._cached_markdown
        if source := self._source:  # it is blank, or another plugin has rendered it
            source_map, diagnostics = SourceMap(source, source.text), []
            if html and not source.is_lint_only:
                message = (
                    "another plugin renders this page, so it cannot be checked: list it under "
                    "lint_only or, if it is a notebook, save it as notebooks/NAME.py with Jupytext"
                )
                location = SourceLocation(source.path, 1)
                diagnostics.append(Diagnostic(location, message, "unchecked-page"))
            lexed = LexedPage("", (), (), source.text, tuple(diagnostics))
            self._converted[source.path] = ConvertedPage(
                source, source_map, lexed, "", [], frozenset()
            )
        self._source = None

    def record_pages(self, pages: Iterable[Page]) -> None:
        """Call this once other plugins have altered the pages, so that their text is checked."""
        for page in pages:
            path = self.project.settings.pages[page.file.src_uri].path
            if converted := self._converted.pop(path, None):
                html = "" if converted.lexed.diagnostics and not converted.html else page.content
                self.project.loader.add_conversion(replace(converted, html=html or ""), page.meta)

    def _take_source(self, md: Any) -> PageSource | None:
        if self.render_excerpt and "excerpt" in md.treeprocessors:  # Material's blog plugin
            page = self.project.settings.pages.get(md.treeprocessors["relpath"].file.src_uri)
            excerpt = self.project.loader.read_source(page) if page else None
            return replace(excerpt, is_excerpt=True) if isinstance(excerpt, PageSource) else None
        # Once only: an extension may convert parts of the page with a Markdown of its own.
        source, self._source = self._source, None
        return source

    def _keep_page(self, page: ConvertedPage, md: Any) -> str:
        if page.source.is_excerpt and self.render_excerpt:
            return self.render_excerpt(page)
        self._converted[page.source.path] = page
        return page.html
