"""The small edits that undo a common typo.

They are made on the tree, since a derivation is too long to parse again for each candidate. Most
digits and all accents are left alone: n − 1 for n − 2, or β for β̂, is usually a convention.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from fitline.formula.tree import Node
from fitline.lint.formulas import quote_node
from fitline.lint.symbols import find_free_indices


@dataclass(frozen=True)
class Correction:
    code: str
    advice: str
    target: Node  # within the original side
    side: Node  # after the edit


def create_negation(side: Node) -> Correction:
    """Every term of a sum has the wrong sign, as when a leading minus is lost from a bracket."""
    advice = f"the sign of each term of {quote_node(side)} is changed"
    return Correction("wrong-sign", advice, side, Node("minus", "", (side,)))


def iter_corrections(side: Node) -> Iterator[Correction]:
    for term in _iter_signed_terms(side):
        flipped = term.children[0] if term.kind == "minus" else Node("minus", "", (term,))
        text = quote_node(term)
        advice = f"the sign of {text} is changed"
        yield Correction("wrong-sign", advice, term, side.replace_node(term, flipped))
    for symbol, index in _iter_unindexed_data(side):
        indexed = Node("subscript", "", (symbol, Node("name", index)))
        advice = f"{symbol.text} is given its index {index}"
        yield Correction("missing-index", advice, symbol, side.replace_node(symbol, indexed))
    for base in _iter_unsquared_factors(side):
        squared = Node("power", "", (base, Node("number", "2")))
        advice = f"{quote_node(base)} is squared"
        yield Correction("missing-square", advice, base, side.replace_node(base, squared))
    for bracket in _iter_uninverted_products(side):
        operand = bracket.children[0] if bracket.kind == "transpose" else bracket
        inverse = Node("power", "", (operand, Node("minus", "", (Node("number", "1"),))))
        advice = f"{quote_node(operand)} is inverted"
        yield Correction("missing-inverse", advice, bracket, side.replace_node(bracket, inverse))
    for term, coefficient, changed in _iter_rescaled_terms(side):
        advice = f"the coefficient of {quote_node(term)} is {coefficient}"
        yield Correction("wrong-coefficient", advice, term, side.replace_node(term, changed))


def _iter_uninverted_products(side: Node) -> Iterator[Node]:
    """Factors such as (XᵀX), with no exponent or with a transpose in its place."""
    for product in (node for node in _walk_values(side) if node.kind == "product"):
        for factor in product.children:
            operand = factor.children[0] if factor.kind == "transpose" else factor
            if operand.kind in ("product", "sum") and "transpose" in operand.key:
                yield factor


def _iter_rescaled_terms(side: Node) -> Iterator[tuple[Node, str, Node]]:
    """The cross term of an expansion, with the coefficient 2. A lone term is never rescaled."""
    for total in (node for node in _walk_values(side) if node.kind == "sum" and node.children[2:]):
        for signed in total.children:
            term = signed.children[0] if signed.kind == "minus" else signed
            factors = term.children if term.kind == "product" else (term,)
            if term.kind in ("product", "call") and factors[0].key != "2":
                others = factors[factors[0].kind == "number" :]
                yield term, "2", Node("product", "", (Node("number", "2"), *others))


def _iter_signed_terms(side: Node) -> Iterator[Node]:
    """Explicit signs first, then the positions from which a leading minus may have been lost."""
    explicit, implicit = [], [side]
    counts = [node for node in side.walk() if _is_predictor_count(node)]
    for node in _walk_values(side):
        if node.kind == "minus":
            explicit.append(node)
        elif node.kind == "sum":
            explicit += [term for term in node.children[1:] if term.kind != "minus"]
            implicit.append(node.children[0])
        elif node.kind in ("series", "row") or node.text == "exp":
            implicit += node.children if node.kind == "row" else node.children[-1:]
        elif node.kind == "power" and node.children[0].key == "e":
            implicit.append(node.children[1])
    yield from (node for node in explicit if all(node not in count.children for count in counts))
    yield from (
        node for node in implicit if node.kind not in ("minus", "sum", "dots") and node.key != "0"
    )


def _is_predictor_count(node: Node) -> bool:
    """p − 1 and p + 1 both occur, since p may or may not count the intercept."""
    keys = [child.key for child in node.children] if node.kind == "sum" else []
    return len(keys) == 2 and keys[0] in ("p", "k", "K") and keys[1] in ("1", "minus<1>")


def _walk_values(node: Node) -> Iterator[Node]:
    """The nodes outside subscripts and the limits of sums."""
    yield node
    if node.kind != "subscript":
        for child in node.children[-1:] if node.kind == "series" else node.children:
            yield from _walk_values(child)


def _iter_unindexed_data(side: Node) -> Iterator[tuple[Node, str]]:
    for series in (node for node in side.walk() if node.kind == "series"):
        body = series.children[2]
        for index in find_free_indices(body)[:1]:
            accented = {node.children[0] for node in body.walk() if node.kind == "accent"}
            for node in _walk_values(body):
                if node.key in ("x", "y", "X", "Y") and node not in accented:
                    yield node, index


def _iter_unsquared_factors(side: Node) -> Iterator[Node]:
    """Brackets, means and σ. A lone variable may be an indicator, which equals its square."""
    for node in _walk_values(side):
        if node.kind in ("product", "quotient", "series"):
            for child in node.children[-1:] if node.kind == "series" else node.children:
                is_bracket = child.kind == "sum" and quote_node(child).endswith((")", "]", ")}"))
                if is_bracket or child.key == "σ" or child.text == "bar":
                    yield child
