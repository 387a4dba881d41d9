"""Verify pages against the current snippets, and cache the results that have no diagnostics.

NumPy and the verifier are imported only on a cache miss.
"""

import pickle
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from fitline.cache import CacheStore, compute_digest, compute_tooling_digest
from fitline.claims import Claim, Given, PageClaims, ValueFormatError
from fitline.diagnostics import CheckResult, Diagnostic, SourceLocation
from fitline.execution import Dependencies, SnippetError, SnippetRunner
from fitline.verification.facts import load_facts
from fitline.verification.isolation import isolate_notation_imports
lazy from fitline.verification.context_resolver import ContextResolver
lazy from fitline.verification.formatting import format_variable
lazy from fitline.verification.page_verifier import (
    evaluate_claim_target,
    verify_figures,
    verify_page_claims,
)

GENERATED_EXAMPLE = "this example"  # the name of the values that come with generated text
_EMPTY_LOCATION = SourceLocation("", 0)

# The general claims that are known to hold, by the names of the notations that apply.
type VerifiedKeys = dict[tuple[str, ...], set[str]]


@dataclass
class PageResult(CheckResult):
    # What the notations' rules had read. A forked process returns it with the result.
    rule_dependencies: Dependencies = field(default_factory=Dependencies)
    verified_keys: VerifiedKeys = field(default_factory=dict)


class VerificationCache:
    """Valid for one state of snippets/. After an edit there, create another."""

    def __init__(self, snippets: SnippetRunner, cache_directory: Path) -> None:
        self.snippets = snippets
        self._generation = snippets.refresh()
        self.facts, self._fact_diagnostics = load_facts(snippets.root)
        self._store = CacheStore(cache_directory / "verification")
        self._digests: dict[str, str] = {}
        # Cumulative, because a rule's value is memoised and reused by later pages.
        self._rule_dependencies = Dependencies()
        self._unstored_values: dict[str, Any] = {}

    @cached_property
    def blocking_diagnostics(self) -> list[Diagnostic]:
        """The errors that stop every claim from being verified."""
        try:
            if "default" in self.snippets.list_notations():
                self.snippets.run("default")
        except SnippetError as error:
            return [*self._fact_diagnostics, error.diagnostic]
        return self._fact_diagnostics

    @cached_property
    def shared_input_digest(self) -> str:
        """Changes with the tooling, the notations or the facts."""
        self.snippets.prepare(notations := self.snippets.list_notations())
        notation_digests = map(self._get_name_digest, notations)
        return compute_digest(compute_tooling_digest(), repr(self.facts), *notation_digests)

    @cached_property
    def resolver(self) -> ContextResolver:
        return ContextResolver(self.snippets.root, self.snippets, self._stored_keys)

    @cached_property
    def _stored_keys(self) -> VerifiedKeys:
        """A general claim depends on no example, so an edit to a page or snippet keeps these."""
        keys, dependencies = self._load_entry(self.shared_input_digest) or ({}, Dependencies())
        self._rule_dependencies |= dependencies
        return dict(keys)

    def is_current(self) -> bool:
        """False once a snippet is saved, after which no result from here may be cached."""
        return self.snippets.refresh() == self._generation

    def register_example(self, values: Mapping[str, Any]) -> str:
        """Make `values` an example, and return its name."""
        lists = {name: v.tolist() if hasattr(v, "tolist") else v for name, v in values.items()}
        self._digests[GENERATED_EXAMPLE] = compute_digest(repr(lists))
        self.resolver.add_example(GENERATED_EXAMPLE, values)
        return GENERATED_EXAMPLE

    def preload_verifier(self) -> None:
        """Load what every forked verifier needs, so that it is loaded once."""
        verify_page_claims((), self.resolver)

    def compute_page_key(self, page: PageClaims) -> str:
        figure_givens = [(*figure.given, (figure.name,)) for figure in page.figures]
        claims = [_strip_locations(claim) for claim in page.claims]
        givens = [*figure_givens, *(claim.given for claim in page.claims)]
        return self._compute_key(givens, (claims, figure_givens))

    def get_result(self, page: PageClaims) -> CheckResult | None:
        entry = self._load_entry(page.verification_key)
        return entry and CheckResult([], Counter(entry[0]))

    def verify_page(self, page: PageClaims) -> CheckResult:
        try:
            with self._run_rules():
                result = verify_page_claims(page.claims, self.resolver)
                result.diagnostics += verify_figures(page.figures, self.resolver)
        except SnippetError as error:
            result = CheckResult([error.diagnostic])
        verified_keys = self.resolver.get_verified_keys()
        return PageResult(result.diagnostics, result.counts, self._rule_dependencies, verified_keys)

    def store_results(self, results: Sequence[tuple[PageClaims, CheckResult]]) -> None:
        """Cache results of `verify_page`. A clean one has no locations, so it survives edits."""
        tracked = [(page, result) for page, result in results if isinstance(result, PageResult)]
        if not tracked:
            return
        for _, result in tracked:
            self._rule_dependencies |= result.rule_dependencies
            for names, keys in result.verified_keys.items():
                self._stored_keys.setdefault(names, set()).update(keys)
        self.snippets.add_dependencies(self._rule_dependencies)
        if not self.is_current():
            return
        self._store_entry(self.shared_input_digest, self._stored_keys, self._rule_dependencies)
        for page, result in tracked:
            if not result.diagnostics:
                self._store_entry(page.verification_key, result.counts, result.rule_dependencies)

    def store_values(self) -> None:
        """Cache the values computed so far. In a batch, since `is_current` reads every input."""
        values, self._unstored_values = self._unstored_values, {}
        if values and self.is_current():
            for key, value in values.items():
                self._store_entry(key, value, self._rule_dependencies)

    def format_value(self, given: Given, name: str, spec: str) -> str:
        """The text of {{ name:spec }}."""
        if self.blocking_diagnostics:
            return "?"
        try:
            return self._get_or_compute(
                given, (name, spec), lambda: format_variable(self.resolver, given, name, spec)
            )
        except SnippetError as error:
            raise ValueFormatError(f"{name} cannot be computed: {error.diagnostic}") from None

    def get_exact_value(self, claim: Claim) -> float | None:
        """The unrounded value that a numeral is tied to."""
        if self.blocking_diagnostics:
            return None
        try:
            return self._get_or_compute(
                claim.given,
                _strip_locations(claim),
                lambda: evaluate_claim_target(claim, self.resolver),
            )
        except SnippetError:  # the check reports it
            return None

    @contextmanager
    def _run_rules(self) -> Iterator[None]:
        """Notations run in this process: isolate them, and record what they read."""
        with isolate_notation_imports(self.snippets.root, self.snippets.time_limit) as tracker:
            try:
                yield
            finally:
                self._rule_dependencies |= tracker.dependencies
                self.snippets.add_dependencies(self._rule_dependencies)

    def _get_or_compute[T](self, given: Given, query: object, compute: Callable[[], T]) -> T:
        key = self._compute_key([given], query)
        if entry := self._load_entry(key):
            cached_value: T = entry[0]
            return cached_value
        with self._run_rules():
            value = compute()
        # Generated text is cached whole by its caller.
        if (GENERATED_EXAMPLE,) not in given:
            self._unstored_values[key] = value
        return value

    def _load_entry(self, key: str) -> tuple[Any, Dependencies] | None:
        if not (data := self._store.get_bytes(key)):
            return None
        value, dependencies = pickle.loads(data)
        if not dependencies.is_current(self.snippets.root):
            return None
        self.snippets.add_dependencies(dependencies)
        return value, dependencies

    def _store_entry(self, key: str, value: object, dependencies: Dependencies) -> None:
        if dependencies.is_cacheable:
            self._store.put_bytes(key, pickle.dumps((value, dependencies)))

    def _compute_key(self, givens: list[Given], query: object) -> str:
        names = sorted({name for given in set(givens) for level in given for name in level})
        return compute_digest(
            self.shared_input_digest, repr((givens, query)), *map(self._get_name_digest, names)
        )

    def _get_name_digest(self, name: str) -> str:
        """An example counts by its values alone, and a notation by its code and inputs."""
        if name == GENERATED_EXAMPLE and name in self._digests:
            return self._digests[name]
        if not self.snippets.get_path(name):
            return name
        try:
            # Also on a repeated call, so that whoever is collecting dependencies gets these.
            execution = self.snippets.run(name)
        except SnippetError:
            return name
        if name not in self._digests:
            is_notation = name in self.snippets.list_notations()
            content = execution.dependencies.digest if is_notation else execution.numbers
            self._digests[name] = compute_digest(name, content)
        return self._digests[name]


def _strip_locations(claim: Claim) -> object:
    premises = [(premise.text, premise.annotations, premise.given) for premise in claim.premises]
    return replace(claim, location=_EMPTY_LOCATION, premises=()), premises
