"""Drills: Markdown that a snippet writes, checked and rendered like any page's.

`{{ drill rse }}` names the snippet `drill_rse`, which prints a JSON list of
`{"markdown": …, "values": …}`.
"""

import json
import pickle
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from fitline.cache import CacheStore
from fitline.diagnostics import CheckResult, Diagnostic, SourceLocation
from fitline.execution import Dependencies, SnippetError
from fitline.loading import DRILL_PREFIX, PageLoader
from fitline.markdown.document import Document
from fitline.markdown.source_map import PageSource
from fitline.parallel import map_in_parallel

type Drill = tuple[str, dict[str, Any]]  # its Markdown, and the values of its example


@dataclass
class DrillSet:
    """Every drill of one kind."""

    result: CheckResult
    html: list[str] = field(default_factory=list)
    formulas: dict[tuple[str, bool], SourceLocation] = field(default_factory=dict)
    dependencies: Dependencies = field(default_factory=Dependencies)


def find_drill_set(
    loader: PageLoader, kind: str, location: SourceLocation, get_html: Callable[[Document], str]
) -> DrillSet | DrillSetBuilder:
    """The set if it is cached or cannot be made, or else its builder. `location` asks for it."""
    snippets, name = loader.snippets, DRILL_PREFIX + kind
    if (path := snippets.get_path(name)) is None:
        names = [name for name in snippets.list_names() if name.startswith(DRILL_PREFIX)]
        known = ", ".join(name.removeprefix(DRILL_PREFIX) for name in names) or "none"
        message = f"there is no snippet {name} to write this drill (the kinds are: {known})"
        return DrillSet(CheckResult([Diagnostic(location, message, "unknown-snippet")]))
    try:
        output = snippets.run(name).output
    except SnippetError as error:
        return DrillSet(CheckResult([error.diagnostic]))
    root, store = loader.settings.root, CacheStore(loader.cache_directory / "drills")
    key = loader.compute_key(loader.verifier.shared_input_digest, output)
    if key and (stored := store.get_bytes(key)):
        drill_set: DrillSet = pickle.loads(stored)
        if drill_set.dependencies.is_current(root):
            return drill_set
    relative_path = path.relative_to(root).as_posix()
    return DrillSetBuilder(loader, name, relative_path, output, get_html, store, key)


@dataclass(frozen=True)
class DrillSetBuilder:
    loader: PageLoader
    name: str
    path: str
    output: str  # of the generator
    get_html: Callable[[Document], str]
    store: CacheStore
    key: str  # empty if the result cannot be cached

    def build_set(self) -> DrillSet:
        drill_set, drills = DrillSet(CheckResult()), _parse_drills(self.output)
        if not drills:
            message = "this must print only a JSON list of drills, each with markdown and values"
            diagnostic = Diagnostic(SourceLocation(self.path, 1), message, "invalid-drill")
            return DrillSet(CheckResult([diagnostic]))
        for single in map_in_parallel(self._check_drill, list(enumerate(drills, 1))):
            # A mistake in a generator shows in most of its drills, and one of them says enough.
            diagnostics = [] if drill_set.result.diagnostics else single.result.diagnostics
            drill_set.result.add(CheckResult(diagnostics, single.result.counts))
            drill_set.html += single.html
            drill_set.formulas |= single.formulas
            drill_set.dependencies |= single.dependencies
        if self.key and not drill_set.result.diagnostics:
            self.store.put_bytes(self.key, pickle.dumps(drill_set))
        return drill_set

    def _check_drill(self, item: tuple[int, Drill]) -> DrillSet:
        number, (markdown, values) = item
        verifier = self.loader.verifier
        with self.loader.snippets.collect_dependencies() as collector:
            given = ((verifier.register_example(values),),)
            document = self.loader.load_text(PageSource(self.path, markdown), given)
            result = CheckResult(list(document.diagnostics), document.counts.copy())
            result.add(verifier.verify_page(document))
            html = self.get_html(document)
        result.diagnostics = [
            self._relocate_diagnostic(d, number, markdown) for d in result.diagnostics
        ]
        formulas = dict.fromkeys(document.formulas, SourceLocation(self.path, 1))
        return DrillSet(result, [html], formulas, collector.dependencies)

    def _relocate_diagnostic(
        self, diagnostic: Diagnostic, number: int, markdown: str
    ) -> Diagnostic:
        """Move a diagnostic from the generated text to the line of the generator most like it."""
        from difflib import get_close_matches

        if diagnostic.location.path != self.path:
            return diagnostic
        lines = markdown.split("\n")
        text = lines[min(diagnostic.location.line, len(lines)) - 1].strip()
        code = [line.strip() for line in self.loader.snippets.get_source(self.name)[0].split("\n")]
        nearest = get_close_matches(text, code, n=1, cutoff=0.5)
        location = SourceLocation(self.path, code.index(nearest[0]) + 1 if nearest else 1)
        message = f"in drill {number}, at `{text}`: {diagnostic.message}"
        return replace(diagnostic, location=location, message=message)


def _parse_drills(output: str) -> list[Drill]:
    import numpy as np  # slow to import, and cached drills do not need it

    try:
        return [
            (
                str(drill["markdown"]),
                {name: np.array(value, float)[()] for name, value in drill["values"].items()},
            )
            for drill in json.loads(output)
        ]
    except AttributeError, KeyError, TypeError, ValueError:
        return []
