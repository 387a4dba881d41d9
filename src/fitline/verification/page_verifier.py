"""Verify the claims of one page, and locate each diagnostic in the source."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from fitline.claims import Claim, Figure
from fitline.diagnostics import CheckResult, Diagnostic, SourceLocation
from fitline.execution import SnippetError
from fitline.formula.errors import (
    FormulaError,
    NoValueError,
    RefutedError,
    UnknownSymbolError,
    format_span,
)
from fitline.formula.general import CounterexampleError
from fitline.verification.advice import explain_counterexample
from fitline.verification.claim_verifier import ClaimVerifier
from fitline.verification.context_resolver import ContextError, ContextResolver
from fitline.verification.page_state import PageVerificationState
from fitline.verification.targets import list_option_annotations

# Searching for a fix costs about as much as verifying a whole page.
MAX_EXPLAINED_COUNT = 20


def verify_page_claims(claims: Sequence[Claim], resolver: ContextResolver) -> CheckResult:
    page_state = PageVerificationState(resolver, claims)
    diagnostics = verify_claims(claims, page_state, MAX_EXPLAINED_COUNT)
    return CheckResult(diagnostics, +page_state.counts)


def verify_claims(
    claims: Sequence[Claim], page_state: PageVerificationState, explained_count: int = 0
) -> list[Diagnostic]:
    """A fix is sought only for the first `explained_count` refuted claims."""
    diagnostics: list[Diagnostic] = []
    missing_value_messages: set[str] = set()
    has_unread_claims = False
    with np.errstate(all="ignore"):
        for claim in claims:
            try:
                page_state.counts.update(_verify_claim(claim, page_state))
            except SnippetError as error:
                has_unread_claims = True
                diagnostics.append(error.diagnostic)
            except FormulaError as error:
                has_unread_claims |= isinstance(error, ContextError)
                page_state.counts["refuted"] += isinstance(error, RefutedError)
                if isinstance(error, NoValueError):
                    if error.message in missing_value_messages:
                        continue  # one cause, however often the symbol is used
                    missing_value_messages.add(error.message)
                is_explained = page_state.counts["refuted"] <= explained_count
                message = _format_error(claim, error, page_state.resolver, is_explained)
                diagnostics.append(Diagnostic(_locate_error(claim, error), message, error.code))
    # An unread claim may be the relation that an expression repeats.
    for claim, node in () if has_unread_claims else page_state.unlinked_expressions:
        if node.key not in page_state.subexpression_keys:
            message = (
                f"{format_span(node.span)} is tied to nothing: make it part of a relation on "
                'this page, or say what it equals with {is="…"}'
            )
            location = _locate_error(claim, FormulaError(message, *node.span))
            diagnostics.append(Diagnostic(location, message, "untied-expression"))
    return list(dict.fromkeys(diagnostics))


def verify_figures(figures: Sequence[Figure], resolver: ContextResolver) -> list[Diagnostic]:
    diagnostics = []
    for figure in (figure for figure in figures if figure.given):
        try:
            with np.errstate(all="ignore"):
                resolver.verify_figure(figure.given, figure.name)
        except ContextError as error:
            diagnostics.append(
                Diagnostic(error.location or figure.location, error.message, error.code)
            )
    return diagnostics


def evaluate_claim_target(claim: Claim, resolver: ContextResolver) -> float | None:
    """The unrounded value that `claim` is tied to, if that is one number."""
    try:
        annotations = list_option_annotations(claim)[-1]
        if "is" not in annotations:
            return None
        verifier = ClaimVerifier(claim, annotations, PageVerificationState(resolver, ()))
        environment = verifier.context.example or verifier.context.general_environments[0]
        value = environment.evaluate_all(verifier.parse_target(annotations["is"]))
    except FormulaError, SnippetError:
        return None
    return None if np.ndim(value) else float(value)


def _verify_claim(claim: Claim, page_state: PageVerificationState) -> Counter[str]:
    """The claim is counted once, even if it is verified under two sets of annotations."""
    for annotations in list_option_annotations(claim):
        verifier = ClaimVerifier(claim, annotations, page_state)
        try:
            verifier.verify_claim()
        except NoValueError as error:
            words = re.findall(r"\w+", error.message)
            page_state.resolver.reject_oversized_names(claim.given, words)
            raise
    return verifier.counts


def _format_error(
    claim: Claim, error: FormulaError, resolver: ContextResolver, is_explained: bool
) -> str:
    if isinstance(error, CounterexampleError) and is_explained:
        return explain_counterexample(error, resolver.get_notation(claim.given).solutions)
    if isinstance(error, UnknownSymbolError):
        symbol = error.tex[error.start : error.end]
        if name := resolver.find_notation_defining(claim.given, symbol):
            return f"{symbol} belongs to the notation {name}: add {name} to this page's given"
    return error.message


def _locate_error(claim: Claim, error: FormulaError) -> SourceLocation:
    if isinstance(error, ContextError) and error.location:
        return error.location
    start, end = error.start, error.end
    if error.tex not in ("", claim.text) or end <= start or start >= len(claim.text):
        start, end = len(claim.text) - len(claim.text.lstrip()), len(claim.text)
    before = claim.text[:start].split("\n")
    column = len(before[-1]) + (claim.location.column if len(before) == 1 else 1)
    width = len(claim.text[start:end].split("\n")[0])
    return SourceLocation(claim.location.path, claim.location.line + len(before) - 1, column, width)
