"""What the check accepts, the build must be able to typeset."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from fitline.cache import CacheStore, compute_digest, compute_tooling_digest
from fitline.diagnostics import Diagnostic, SourceLocation
from fitline.typesetting.engine import Formula, TypesetError, typeset_formulas


def find_invalid_tex(
    groups: Sequence[Mapping[Formula, SourceLocation]], cache_directory: Path
) -> list[Diagnostic]:
    """A group, such as a page's formulas, has one cache entry: one for each formula costs more."""
    store, tooling = CacheStore(cache_directory / "typeset"), compute_tooling_digest()
    keyed = {compute_digest(tooling, repr(list(group))): group for group in groups if group}
    pending = {key: group for key, group in keyed.items() if not store.get(key)}
    errors = {}
    if pending:
        formulas = dict.fromkeys(formula for group in pending.values() for formula in group)
        try:
            typeset_formulas(list(formulas), cache_directory)
        except TypesetError as error:
            errors = error.problems
    for key, group in pending.items():
        store.put(key, errors.keys().isdisjoint(group))
    return [
        Diagnostic(location, f"MathJax cannot typeset this: {errors[formula]}", "invalid-tex")
        for group in groups
        for formula, location in group.items()
        if formula in errors
    ]
