"""Classify the equivalent mutants, by rules that do not use the checker's result."""

import numpy as np

from fitline.formula.errors import FormulaError
from fitline.formula.parser import parse

MENTION = "a symbol or part of a formula, named in a sentence, became another one"
SAME_VALUES = "every side keeps its value on every data set"
WEAKER = "an inequality that still holds"
STILL_WRONG = "wrong on purpose, and still wrong"


def classify_survivor(claim, mutated, page_state):
    if claim.kind != "formula":
        return None
    context = page_state.get_context(claim.given, claim.premises)
    original_chains, mutated_chains = (
        parse(item.text, context.notation) for item in (claim, mutated)
    )
    if len(original_chains) != len(mutated_chains) or any(
        a.operators != b.operators for a, b in zip(original_chains, mutated_chains, strict=True)
    ):
        return STILL_WRONG if "wrong" in claim.annotations else None
    changed = [
        (before, after, chain)
        for chain, second in zip(original_chains, mutated_chains, strict=True)
        for before, after in zip(chain.members, second.members, strict=True)
        if before.key != after.key
    ]
    if (
        changed
        and "is" not in claim.annotations
        and not any(chain.operators for *_, chain in changed)
    ):
        return MENTION
    if all(_preserves_value(before, after, context) for before, after, _ in changed):
        return SAME_VALUES
    if "wrong" in claim.annotations:
        return STILL_WRONG
    if all(_is_only_bounded(before, chain) for before, _, chain in changed):
        return WEAKER
    return None


def _is_only_bounded(member, chain):
    adjacent_operators = [
        sign for left, sign, right in chain.get_adjacent_pairs() if member in (left, right)
    ]
    return adjacent_operators and set(adjacent_operators) <= set("<>≤≥")


def _preserves_value(before, after, context):
    """In general if it can be computed there, since a match in one example may be luck."""
    general = context.general_environments
    for environments in (general, [context.example] if context.example else []):
        try:
            pairs = [
                (environment.evaluate_all(before), environment.evaluate_all(after))
                for environment in environments
            ]
        except FormulaError:
            continue
        if pairs:
            return all(_are_close(first, second) for first, second in pairs)
    return False


def _are_close(first, second):
    """A value that is the same at every point may become that of the first point."""
    is_comparable = np.shape(first) == np.shape(second) or np.ndim(second) == 0
    return is_comparable and np.allclose(first, second, 1e-6, 1e-9)
