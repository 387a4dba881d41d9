"""The one module that knows every stage of a check."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from fitline.diagnostics import CheckResult, Diagnostic, SourceLocation
from fitline.drills import DrillSet, find_drill_set
from fitline.execution import SnippetRunner
from fitline.links import LinkResolver
from fitline.loading import PageLoader
from fitline.markdown.document import ConvertedPage, Document
from fitline.navigation import find_missing_option_files, find_nav_errors, list_nav_titles
from fitline.parallel import map_in_parallel
from fitline.settings import PageInfo, Settings
from fitline.typesetting import cache_formulas
from fitline.typesetting.validation import find_invalid_tex
from fitline.verification.result_cache import VerificationCache


class Project:
    """A site's pages and snippets as they stand. After an edit to a snippet, make another."""

    def __init__(self, settings: Settings, cache_directory: Path | None = None) -> None:
        self.settings, self.root = settings, settings.root
        self.cache_directory = cache_directory or self.root / ".cache"
        self.pages = list(settings.pages.values())
        notebook_paths = [page.path for page in self.pages if page.is_notebook]
        self.snippets = SnippetRunner(self.root, self.cache_directory, notebook_paths)
        self.verifier = VerificationCache(self.snippets, self.cache_directory)
        self.loader = PageLoader(settings, self.verifier, self.cache_directory)
        self.links = LinkResolver(settings)
        self._drill_sets: dict[str, DrillSet] = {}
        self._counts: Counter[str] | None = None

    def load_document(self, page: PageInfo) -> Document:
        return self.loader.load_documents([page])[0]

    def load_nav_titles(self) -> list[Document]:
        """One document, or none if no title could claim anything."""
        titles = list_nav_titles(self.settings)
        return [self.loader.load_titles(titles)] if titles else []

    def get_nav_titles(self) -> dict[str, str]:
        """The text that is shown for each title that is not plain words."""
        return {key: text for each in self.load_nav_titles() for key, text in each.meta.items()}

    def get_counts(self) -> Counter[str]:
        """Of the whole site, as of its last check."""
        return self.check().counts if self._counts is None else self._counts

    def load_drill_set(self, kind: str, location: SourceLocation) -> DrillSet:
        if kind not in self._drill_sets:
            found = find_drill_set(self.loader, kind, location, self.get_html)
            self._drill_sets[kind] = found if isinstance(found, DrillSet) else found.build_set()
        return self._drill_sets[kind]

    def get_html(self, document: Document) -> str:
        """Its HTML, with the unrounded values that tell a rounded key from an exact one."""

        def format_exact_value(match: re.Match[str]) -> str:
            value = self.verifier.get_exact_value(document.claims[int(match[1])])
            return "" if value is None else f' data-exact="{value!r}"'

        if not document.questions:
            return document.html
        html = re.sub(r' data-claim="(\d+)"', format_exact_value, document.html)
        self.verifier.store_values()
        return html

    def check(
        self,
        pages: Sequence[PageInfo] | None = None,
        report_progress: Callable[[str], None] = lambda step: None,
    ) -> CheckResult:
        """Check these pages, or else the whole site. `report_progress` ends with ""."""
        selected = self.pages if pages is None else pages
        report_progress("Running snippets")
        documents = self.loader.load_documents(selected, self._prewarm_typesetting)
        titles = self.load_nav_titles() if pages is None else []
        checked = [document for document in documents + titles if not document.is_lint_only]
        result = CheckResult()
        for document in documents + titles:
            result.add(CheckResult(list(document.diagnostics), document.counts))
        if checked and self.verifier.blocking_diagnostics:
            result.diagnostics += self.verifier.blocking_diagnostics
        else:
            self._verify_documents(checked, result, report_progress)
        for page, document in zip(selected, documents, strict=True):
            result.diagnostics += self.links.find_broken_links(page, document, self._get_ids)
        result.diagnostics += self.snippets.name_conflicts
        result.diagnostics += self._find_duplicate_questions(documents)
        if pages is None:
            result.diagnostics += find_nav_errors(self.settings)
            result.diagnostics += find_missing_option_files(self.settings, documents)
        if not selected:
            message = f"there is no page to check in {self.settings.docs_directory}"
            location = SourceLocation(self.settings.config_path.name, 1)
            result.diagnostics.append(Diagnostic(location, message, "no-pages"))
        report_progress("")
        self._counts = result.counts if pages is None else None
        result.diagnostics = sorted(set(result.diagnostics))
        return result

    def _get_ids(self, page: PageInfo) -> frozenset[str]:
        return self.load_document(page).ids

    def _verify_documents(
        self, documents: list[Document], result: CheckResult, report_progress: Callable[[str], None]
    ) -> None:
        """Add to `result`. All that is not cached, drills and pages alike, shares one pool."""
        verifier, pending, builders = self.verifier, [], {}
        drills = {kind: at for document in documents for kind, at in document.drills.items()}
        for kind in drills.keys() - self._drill_sets.keys():
            found = find_drill_set(self.loader, kind, drills[kind], self.get_html)
            if isinstance(found, DrillSet):
                self._drill_sets[kind] = found
            else:
                builders[kind] = found.build_set
        for document in (each for each in documents if each.claims or each.figures):
            if cached := verifier.get_result(document):
                result.add(cached)
            else:
                pending.append(document)
        pending.sort(key=lambda document: -len(document.claims))
        tasks: list[Callable[[], Any]] = [
            *builders.values(),
            *(partial(verifier.verify_page, each) for each in pending),
        ]
        if builders or len(tasks) > 1:
            verifier.preload_verifier()  # so that the forks inherit it
        outcomes: Iterator[Any] = map_in_parallel(lambda task: task(), tasks)
        for kind in builders:
            report_progress(f"Checking the {kind} drills")
            self._drill_sets[kind] = next(outcomes)
        drill_sets = [self._drill_sets[kind] for kind in drills]
        # This process would otherwise only wait for the pages.
        invalid_tex = find_invalid_tex(
            [each.formulas for each in documents] + [each.formulas for each in drill_sets],
            self.cache_directory,
        )
        verified = []
        for pair in zip(pending, outcomes, strict=True):
            verified.append(pair)
            report_progress(f"Checked {len(verified)} of {len(pending)} pages")
            result.add(pair[1])
        verifier.store_results(verified)
        for drill_set in drill_sets:
            result.add(drill_set.result)
            self.snippets.add_dependencies(drill_set.dependencies)
        reported = {(each.location.path, each.location.line) for each in result.diagnostics}
        result.diagnostics += [
            each for each in invalid_tex if (each.location.path, each.location.line) not in reported
        ]

    def _prewarm_typesetting(self, pages: list[ConvertedPage]) -> None:
        """Runs while snippets do. MathJax's cache is keyed on content, so a guess is safe."""
        if len(pages) < 2:
            return
        formulas = {
            ("\n".join(map(str.strip, token.text.split("\n"))), token.is_display)
            for page in pages
            for token in page.lexed.tokens
            if token.kind == "formula"
        }
        cache_formulas(formulas, self.cache_directory)

    def _find_duplicate_questions(self, documents: list[Document]) -> Iterator[Diagnostic]:
        asked = [item for document in documents for item in document.questions.items()]
        if not asked:
            return
        # Only a page that holds one of these ids need be read in full.
        pattern = re.compile("|".join(rf"#{re.escape(name)}(?![\w-])" for name, _ in asked))
        paths = {document.path for document in documents}
        others = [
            page
            for page in self.pages
            if page.path not in paths
            and pattern.search(getattr(self.loader.read_source(page), "text", ""))
        ]
        first = {
            k: v for other in self.loader.load_documents(others) for k, v in other.questions.items()
        }
        for name, location in asked:
            other = first.setdefault(name, location)
            if other.path != location.path:
                message = f"#{name} is already the id of a question in {other.path}:{other.line}"
                yield Diagnostic(location, f"{message}: give the newer one another", "duplicate-id")
