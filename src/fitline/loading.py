"""Pages to Documents, through two caches. Only the second depends on snippets."""

import pickle
import re
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from importlib import import_module
from itertools import chain
from pathlib import Path
from typing import Any

from fitline.cache import CacheStore, compute_digest, compute_tooling_digest
from fitline.claims import Given
from fitline.diagnostics import Diagnostic, SourceLocation
from fitline.execution import Dependencies, ExecutionResult, SnippetRunner
from fitline.markdown.document import ConvertedPage, Document
from fitline.markdown.source_map import PageSource
from fitline.markdown.sources import (
    MAX_PAGE_BYTES,
    SourceError,
    decode_page,
    split_front_matter,
    validate_source,
)
from fitline.parallel import run_in_fork
from fitline.settings import PageInfo, Settings
from fitline.verification.result_cache import VerificationCache

# A check whose pages are all cached needs none of these.
lazy from fitline.formula.macros import parse_macro_definitions
lazy from fitline.lint import lint_text
lazy from fitline.markdown.conversion import MarkdownConverter
lazy from fitline.markdown.extraction import extract_document, extract_titles
lazy from fitline.markdown.state import ExtractionServices
lazy from fitline.markdown.unannotated import extract_unannotated_document
lazy from fitline.notebooks import render_cell_outputs
lazy from fitline.web.pyodide import collect_runnable_files, find_incompatibilities

DRILL_PREFIX = "drill_"
# The parts of a page that may name a snippet. One name too many costs only a run.
_SNIPPET_NAMES = re.compile(
    r"given\s*[=:]\s*(\"[^\"]*\"|[^\n}]*)|\{\{([^{}]*)\}\}|\(([\w/.:-]+)\.py\b"
)

type Conversion = tuple[ConvertedPage, Mapping[str, Any]]  # with the page's front matter


class PageLoader:
    def __init__(
        self, settings: Settings, verifier: VerificationCache, cache_directory: Path
    ) -> None:
        self.settings, self.verifier, self.cache_directory = settings, verifier, cache_directory
        self.snippets: SnippetRunner = verifier.snippets
        self._store = CacheStore(cache_directory / "pages")
        self._sources: dict[str, PageSource | Diagnostic] = {}
        self._conversions: dict[str, Conversion] = {}
        self._documents: dict[str, Document] = {}

    def forget_page(self, page: PageInfo) -> None:
        for entries in (self._sources, self._conversions, self._documents):
            entries.pop(page.path, None)

    def read_source(self, page: PageInfo, data: bytes | None = None) -> PageSource | Diagnostic:
        """`data` is the content of a page that is in no file."""
        if page.path not in self._sources:
            if data is None:
                with (self.settings.root / page.path).open("rb") as file:
                    data = file.read(-1 if page.is_lint_only else MAX_PAGE_BYTES + 1)
            try:
                self._sources[page.path] = source = decode_page(page, data)
                if not self.has_conversion(source):
                    validate_source(source)
            except SourceError as error:
                self._sources[page.path] = error.diagnostic
        return self._sources[page.path]

    def has_conversion(self, source: PageSource) -> bool:
        key = self._compute_conversion_key(source)
        return bool(key) and self._store.get(compute_digest("key", source.path)) == key

    def add_conversion(self, page: ConvertedPage, meta: Mapping[str, Any]) -> None:
        """Record a conversion, whether MkDocs made it or this loader did."""
        source = page.source
        self._conversions[source.path] = page, meta
        if (key := self._compute_conversion_key(source)) and not page.source_map.has_added_lines:
            self._put_entry("conversion", source.path, key, (page, dict(meta)))
            self._store.put(compute_digest("key", source.path), key)

    def load_documents(
        self,
        pages: Sequence[PageInfo],
        on_converted: Callable[[list[ConvertedPage]], None] = lambda pages: None,
    ) -> list[Document]:
        """`on_converted` can start other work on the uncached pages, before their snippets run."""
        pending: list[PageSource] = []
        for page in pages:
            if page.path in self._documents:
                continue
            source = self.read_source(page)
            if isinstance(source, Diagnostic):
                self._documents[page.path] = Document(page.path, diagnostics=[source])
            elif document := self._get_document(page.path, self._compute_document_key(source)):
                self._documents[page.path] = document
            else:
                pending.append(source)
        if pending:
            # Extraction will ask for these, so they run in one batch while pages are converted.
            with self.snippets.prepare_in_background(_guess_snippet_names(pending)):
                self._convert_while_importing(pending)
                conversions = [self._convert_page(source) for source in pending]
                on_converted([converted for converted, _ in conversions])
            self._extract_pages(conversions)
        return [self._documents[page.path] for page in pages]

    def load_text(self, source: PageSource, given: Given = ()) -> Document:
        """Markdown that is in no file, such as a drill."""
        return self._extract_document(
            partial(extract_document, self._convert_text(source), {}, given=given)
        )

    def load_excerpt(self, page: ConvertedPage, meta: Mapping[str, Any]) -> Document:
        if page.source.is_lint_only:
            macros = parse_macro_definitions(self.settings.options["macros"])
            return extract_unannotated_document(page, macros)
        return self._extract_document(
            partial(extract_document, page, {"given": meta.get("given", "")})
        )

    def load_titles(self, titles: Sequence[PageSource]) -> Document:
        key = self.compute_key(repr(titles), self.verifier.shared_input_digest)
        cached = self._get_document(titles[0].path, key)
        return cached or self._extract_document(partial(extract_titles, titles), key)

    def _extract_pages(self, conversions: list[Conversion]) -> None:
        """Those with no Python fence are extracted while the fences of the others run."""
        fences = {page.source.path: _list_python_fences(page) for page, _ in conversions}
        with self.snippets.prepare_in_background([], chain.from_iterable(fences.values())):
            for page, meta in conversions:
                if not fences[page.source.path]:
                    self._documents[page.source.path] = self._extract_page(page, meta)
        for page, meta in conversions:
            if fences[page.source.path]:
                self._documents[page.source.path] = self._extract_page(page, meta)

    def _extract_page(self, page: ConvertedPage, meta: Mapping[str, Any]) -> Document:
        key = self._compute_document_key(page.source)
        if not page.source.is_lint_only:
            return self._extract_document(partial(extract_document, page, meta), key)
        macros = parse_macro_definitions(self.settings.options["macros"])
        document = replace(extract_unannotated_document(page, macros), meta=dict(meta))
        if page.lexed.tokens:
            result = lint_text(page.source.text, page.source.path, macros)
            document = replace(document, diagnostics=result.diagnostics, counts=result.counts)
        self._put_document(document, key, Dependencies())
        return document

    def _extract_document(
        self, extract: Callable[[ExtractionServices], Document], key: str = ""
    ) -> Document:
        with self.snippets.collect_dependencies() as collector:
            document = extract(self._services)
            names = document.listed_snippets
            runnable = {name: collect_runnable_files(self.snippets, name) or {} for name in names}
            document = replace(
                document,
                runnable_files=runnable,
                diagnostics=[*document.diagnostics, *self._check_runnable_files(runnable)],
                verification_key=self.verifier.compute_page_key(document),
            )
        self.verifier.store_values()
        self._put_document(document, key, collector.dependencies)
        return document

    def _check_runnable_files(self, runnable: Mapping[str, dict[str, str]]) -> Iterable[Diagnostic]:
        for files in runnable.values():
            for file, code in files.items():
                path = self.snippets.get_path(Path(file).stem) or self.settings.root / file
                for line, column, message in find_incompatibilities(code):
                    location = SourceLocation(
                        path.relative_to(self.settings.root).as_posix(), line, column
                    )
                    yield Diagnostic(location, message, "not-runnable-in-browser")

    @cached_property
    def _converter(self) -> MarkdownConverter:
        return MarkdownConverter(self.settings.load_markdown_options())

    @cached_property
    def _services(self) -> ExtractionServices:
        return ExtractionServices(
            snippets=self.snippets,
            facts=self.verifier.facts,
            format_value=self.verifier.format_value,
            convert_markdown=self._convert_text,
            render_cell_outputs=self._render_cell_outputs,
            macros=self.settings.options["macros"],
            widgets=self.settings.options["widgets"],
        )

    def _render_cell_outputs(self, result: ExecutionResult) -> str:
        return render_cell_outputs(result, self.cache_directory)

    def _convert_text(self, source: PageSource) -> ConvertedPage:
        return self._converter.convert(source)

    def _convert_while_importing(self, sources: list[PageSource]) -> None:
        """After a small edit, most of a check is importing the converter and the extractor."""
        if "markdown" not in sys.modules and all(map(self._compute_conversion_key, sources)):
            with run_in_fork(lambda: list(map(self._convert_page, sources))):
                for name in ("markdown.extraction", "markdown.lexer", "web.pyodide"):
                    import_module(f"fitline.{name}")

    def _convert_page(self, source: PageSource) -> Conversion:
        if source.path not in self._conversions:
            key = self._compute_conversion_key(source)
            if cached := self._get_entry("conversion", source.path, key):
                self._conversions[source.path] = cached
            else:
                markdown, meta = split_front_matter(source)
                self.add_conversion(self._converter.convert(source, markdown), meta)
        return self._conversions[source.path]

    def compute_key(self, *parts: str) -> str:
        options = self.settings.options
        settings = self.settings.conversion_digest, repr((options["macros"], options["widgets"]))
        return compute_digest(compute_tooling_digest(), *settings, *parts) if settings[0] else ""

    def _compute_conversion_key(self, source: PageSource) -> str:
        """Empty if the conversion cannot be cached."""
        if "8<" in source.text:  # it includes other files
            return ""
        return self.compute_key(source.path, source.text, str(source.is_lint_only))

    def _compute_document_key(self, source: PageSource) -> str:
        if not self.has_conversion(source):
            return ""
        return compute_digest(
            self._compute_conversion_key(source), self.verifier.shared_input_digest
        )

    def _get_document(self, path: str, key: str) -> Document | None:
        entry: tuple[Document, Dependencies] | None = self._get_entry("document", path, key)
        if entry is None or not entry[1].is_current(self.settings.root):
            return None
        self.snippets.add_dependencies(entry[1])
        return entry[0]

    def _put_document(self, document: Document, key: str, dependencies: Dependencies) -> None:
        if key and not (document.diagnostics or self.verifier.blocking_diagnostics):
            self._put_entry("document", document.path, key, (document, dependencies))

    # One entry for each page, so that the cache does not grow with every edit.
    def _get_entry(self, stage: str, path: str, key: str) -> Any:
        stored = self._store.get_bytes(compute_digest(stage, path)) if key else None
        is_current = stored and stored.startswith(key.encode())
        return pickle.loads(stored[len(key) :]) if stored and is_current else None

    def _put_entry(self, stage: str, path: str, key: str, value: object) -> None:
        self._store.put_bytes(compute_digest(stage, path), key.encode() + pickle.dumps(value))


def _guess_snippet_names(sources: Iterable[PageSource]) -> set[str]:
    names = set()
    for source in (source for source in sources if not source.is_lint_only):
        text = " ".join(map(" ".join, _SNIPPET_NAMES.findall(source.text)))
        names.update(re.findall(r"[\w-]+", text))
    return names | {DRILL_PREFIX + name for name in names}


def _list_python_fences(page: ConvertedPage) -> list[tuple[str, SourceLocation]]:
    return [
        (fence.code, SourceLocation(fence.location.path, fence.location.line + 1))
        for fence in page.lexed.fences
        if fence.language == "python" and not page.source.is_lint_only
    ]
