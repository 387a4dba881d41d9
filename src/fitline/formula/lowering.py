"""Rewrite ∼, ⊥ and ∈ ℝⁿ as equations, which the verifier can test."""

from fitline.formula.bold import to_plain
from fitline.formula.tree import Node, RelationChain, get_items

_PARAMETER_COUNTS = {"N": 2, "χ": 1, "t": 1, "F": 2}
_FAMILY_ALIASES = {"Normal": "N", "MVN": "N", "T": "t"}


def lower_relation(chain: RelationChain, is_matrix_chain: bool) -> RelationChain:
    """Any chain that has no such equation is returned unchanged."""
    sides = None
    if chain.operators == ("∼",):
        sides = _lower_distribution(*chain.members)
    elif chain.operators == ("∈",) and is_matrix_chain:
        sides = _lower_shape(*chain.members)
    elif chain.operators == ("⊥",) and is_matrix_chain:
        left, right = chain.members
        transposed = Node("transpose", "", (left,), left.span)
        product = Node("product", "", (transposed, right), chain.span)
        sides = product, Node("number", "0", span=right.span)
    return RelationChain(sides, ("=",)) if sides else chain


def _lower_distribution(subject: Node, distribution: Node) -> tuple[Node, Node] | None:
    """The parameters of the distribution of `subject` equal the stated ones."""
    factors = list(distribution.children if distribution.kind == "product" else [distribution])
    family, parameters = _split_family(factors.pop())
    if family not in _PARAMETER_COUNTS and factors:  # the parameters are in brackets
        family, parameters = _split_family(factors.pop())[0], get_items(distribution.children[-1])
    if len(parameters) != _PARAMETER_COUNTS.get(family) or (factors and family != "χ"):
        return None
    if family == "N":
        stated = Node("normal", "stated", (subject, *parameters), distribution.span)
        return Node("normal", "actual", (subject,), subject.span), stated
    if family == "F":
        stated = Node("tuple", "()", parameters, distribution.span)
    else:
        stated = Node("brace", "", parameters, distribution.span)
    if factors:  # A ∼ σ²χ²
        scale = Node("product", "", tuple(factors), distribution.span)
        subject = Node("quotient", "", (subject, scale), subject.span)
    return Node("distribution", family, (subject,), subject.span), stated


def _split_family(node: Node) -> tuple[str, tuple[Node, ...]]:
    """The family's letter and the parameters in its subscript, as in χ²_d or F_{a,b}."""
    is_squared = node.kind == "power" and node.children[1].key == "2"
    symbol = node.children[0] if is_squared else node
    head = symbol.children[0] if symbol.kind == "subscript" else symbol
    name = to_plain(head.key)
    parameters = get_items(symbol.children[1]) if symbol.kind == "subscript" else ()
    return (_FAMILY_ALIASES.get(name, name) if is_squared == (name == "χ") else ""), parameters


def _lower_shape(subject: Node, space: Node) -> tuple[Node, Node] | None:
    """`A ∈ ℝ^{m × n}` says that the shape of A equals (m, n)."""
    if space.kind != "power" or to_plain(space.children[0].key) != "R":
        return None
    exponent = space.children[1]
    if exponent.kind == "product" and len(exponent.children) == 2:
        dimensions = exponent.children
    else:
        dimensions = (exponent, Node("number", "1", span=exponent.span))
    shape = Node("function", "shape", (subject,), subject.span)
    return shape, Node("tuple", "()", dimensions, space.span)
