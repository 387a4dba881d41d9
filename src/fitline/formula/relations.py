"""Decompose a chain into the relations that must hold."""

from collections.abc import Iterator

from fitline.formula.errors import FormulaError
from fitline.formula.tree import (
    Node,
    Relation,
    RelationChain,
    has_symbols,
    is_numeral,
    iter_numbers,
)

_MIRRORED = {"<": ">", ">": "<", "≤": "≥", "≥": "≤"}


def iter_relations(chain: RelationChain, with_anchors: bool = True) -> Iterator[Relation]:
    """After an ≈, each member is held to the exact value, so that errors cannot add up."""
    exact = [chain.members[0]]  # the members known to equal the first
    for left, operator, right in chain.get_adjacent_pairs():
        if len(bounds := expand_membership(Relation(left, operator, right))) > 1:
            yield from bounds
            continue
        if operator not in "=≈≠<>≤≥":
            message = (
                "this cannot be executed: add it to a notation's DECLARED statements, "
                'or annotate it with {unchecked="reason"}'
            )
            raise FormulaError(message, *chain.span, code="not-executable")
        if operator == "=" and any("…" in number.text for number in iter_numbers(right)):
            operator = "≈"
        anchor, is_exact = exact[0], left in exact
        if operator == "≈" and is_exact and _is_more_exact(right, anchor):
            yield Relation(right, operator, left, left_is_exact=True)
            exact = [right]
            continue
        if operator == "≈" and with_anchors:
            yield Relation(
                anchor, "≈", right, True, tuple(exact), is_from_rounded_member=not is_exact
            )
            continue
        if with_anchors and not is_exact:
            yield Relation(anchor, operator.replace("=", "≈"), right, True, tuple(exact), True)
        elif with_anchors and operator == "=" and left is not anchor and is_numeral(right):
            # Its message is the simpler one, if both relations are false.
            yield _orient_relation(anchor, "=", right)
        yield _orient_relation(left, operator, right)
        if operator not in "=≈":
            exact = [right]
        elif is_exact and operator == "=":
            exact.append(right)


def expand_membership(relation: Relation) -> list[Relation]:
    """Two inequalities for membership of an interval. Any other relation is returned as it is."""
    value, interval = relation.left, relation.right
    is_pair = interval.kind == "tuple" and len(interval.children) == 2
    if relation.operator != "∈" or not is_pair or interval.text[:1] not in ("[", "("):
        return [relation]
    return [
        Relation(value, "≥" if interval.text[0] == "[" else ">", interval.children[0]),
        Relation(value, "≤" if interval.text[1] == "]" else "<", interval.children[1]),
    ]


def _orient_relation(left: Node, operator: str, right: Node) -> Relation:
    """With any lone numeral on the right."""
    if is_numeral(left) and not is_numeral(right):
        return Relation(right, _MIRRORED.get(operator, operator), left)
    return Relation(left, operator, right)


def _is_more_exact(member: Node, anchor: Node) -> bool:
    """Whether this member, and not the anchor, is the exact side of an ≈."""
    return (is_numeral(anchor) and not is_numeral(member)) or (
        has_symbols(member) and not has_symbols(anchor)
    )
