"""Resolve the symbols whose meaning depends on the rest of their chain.

X is a column of numbers in ΣX² and the design matrix in XᵀX. Bold type marks a vector or mere
emphasis. A lone e is a residual or Euler's number.
"""

from dataclasses import replace

from fitline.formula.bold import is_bold, to_bold, to_plain
from fitline.formula.lowering import lower_relation
from fitline.formula.tree import (
    Node,
    RelationChain,
    get_indices,
    hoist_index,
    is_matrix_operation,
    is_symbol,
)
from fitline.formula.vocabulary import Vocabulary

EULER = "ℯ"
_ROW_INDEX = Node("name", "i")


def disambiguate_chain(chain: RelationChain, vocabulary: Vocabulary) -> RelationChain:
    nodes = [node for member in chain.members for node in member.walk()]
    members = chain.members
    if any(node.key == "e" for node in nodes) and any(map(_implies_euler, nodes)):
        members = tuple(map(_mark_euler, members))
    if integral := next((node for node in nodes if node.kind == "integral"), None):
        members = tuple(_expand_bounds(member, integral.children[0]) for member in members)
        nodes = [node for member in members for node in member.walk()]
    if any(_get_indexed_form(node, vocabulary) for node in nodes):
        members = tuple(_hoist_indices(member, vocabulary) for member in members)
    resolver = _MatrixResolver(nodes, vocabulary)
    if resolver.is_matrix_chain or any(map(resolver.needs_resolution, nodes)):
        members = tuple(map(resolver.resolve, members))
    return lower_relation(replace(chain, members=members), resolver.is_matrix_chain)


def _get_indexed_form(node: Node, vocabulary: Vocabulary) -> Node | None:
    hoisted = hoist_index(node)
    is_indexed = hoisted and vocabulary.get_family(hoisted) and not vocabulary.get_definition(node)
    return hoisted if is_indexed else None


def _hoist_indices(node: Node, vocabulary: Vocabulary) -> Node:
    return _get_indexed_form(node, vocabulary) or node.map_children(
        lambda child: _hoist_indices(child, vocabulary)
    )


def _expand_bounds(node: Node, variable: Node) -> Node:
    """In a chain with an integral, [F]_a^b is F at b minus F at a."""
    if node.kind != "power" or node.children[0].kind != "element":
        return node.map_children(lambda child: _expand_bounds(child, variable))
    (antiderivative, lower), upper = node.children[0].children, node.children[1]
    start, end = (
        Node("limit", side, (variable, bound, antiderivative), node.span)
        for side, bound in (("+", lower), ("-", upper))
    )
    return Node("sum", "", (end, Node("minus", "", (start,), node.span)), node.span)


def _implies_euler(node: Node) -> bool:
    return (
        node.kind in ("limit", "integral")
        or (node.kind == "series" and node.children[1].key == "∞")
        or node.key in ("functionlog<e>", "functionexp<1>")
    )


def _mark_euler(node: Node) -> Node:
    if node.key == "e":
        return replace(node, text=EULER)
    return node if node.kind in ("subscript", "transpose") else node.map_children(_mark_euler)


def _make_bold(symbol: Node) -> Node:
    if symbol.kind == "name":
        return replace(symbol, text=to_bold(symbol.text)) if len(symbol.text) == 1 else symbol
    if symbol.kind not in ("accent", "subscript"):
        return symbol
    return symbol.with_children(_make_bold(symbol.children[0]), *symbol.children[1:])


def _remove_bold(node: Node) -> Node:
    if node.kind != "name":
        return node.map_children(_remove_bold)
    text = to_plain(node.text)
    return replace(node, kind="number" if text.isdigit() else "name", text=text)


def _split_index_pair(subscript: Node) -> Node:
    """In a matrix, `12` and `1p` are each a row and a column."""
    if subscript.kind == "number" and len(subscript.text) == 2 and subscript.text.isdigit():
        digits = tuple(replace(subscript, text=digit) for digit in subscript.text)
        return Node("tuple", "", digits, subscript.span)
    if subscript.kind == "product" and len(subscript.children) == 2:
        return Node("tuple", "", subscript.children, subscript.span)
    return subscript


class _MatrixResolver:
    def __init__(self, nodes: list[Node], vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        # Once x_i is transposed anywhere in the chain, it is the vector of row i throughout.
        self.row_vector_keys = {
            node.children[0].children[0].key
            for node in nodes
            if node.kind == "transpose" and node.children[0].kind == "subscript"
        }
        # J in J(β) or ∂J/∂β is the function that the page defines, and not the matrix of ones.
        self.function_heads = {
            node.children[0]
            for node in nodes
            if node.kind == "call"
            or (node.kind == "derivative" and self.is_function_name(node.children[0]))
        }
        self.is_matrix_chain = any(
            is_matrix_operation(node) or (is_bold(node.key) and self.is_known(node))
            for node in nodes
        ) or self.has_only_matrix_reading(nodes)

    def is_known(self, node: Node) -> bool:
        return bool(self.vocabulary.get_definition(node) or self.vocabulary.get_family(node))

    def is_function_name(self, node: Node) -> bool:
        has_function = any(self.vocabulary.has_function(node, count) for count in (1, 2, 3))
        return node.kind == "name" and has_function

    def has_only_matrix_reading(self, nodes: list[Node]) -> bool:
        """Whether a letter such as H or β has no scalar meaning, and nothing suggests scalars."""
        if any(
            node.kind == "series"
            or node.key == "x"
            or (node.kind == "subscript" and self.is_known(node))
            for node in nodes
        ):
            return False
        return any(
            (node.text.isupper() or not node.key.isascii())
            and self.is_known(_make_bold(node))
            and not self.is_known(node)
            for node in nodes
            if is_symbol(node) and node not in self.function_heads
        )

    def needs_resolution(self, node: Node) -> bool:
        if node.kind == "subscript":
            return not self.is_known(node)
        return node.kind == "name" and is_bold(node.text)

    def is_column(self, symbol: Node) -> bool:
        """Whether the notation's own meaning of this symbol is a column of data."""
        element = Node("subscript", "", (symbol, _ROW_INDEX))
        is_redefined = isinstance(self.vocabulary.get_definition(symbol), Node)
        return bool(self.vocabulary.get_family(element)) and not is_redefined

    def resolve(self, node: Node, parent_kinds: frozenset[str] = frozenset()) -> Node:
        if node in self.function_heads:
            return node
        if is_symbol(node):
            return self.resolve_symbol(node, is_in_series="series" in parent_kinds)
        if node.kind == "subscript" and is_symbol(node.children[0]):
            return self.resolve_subscript(node, is_in_matrix="matrix" in parent_kinds)
        if node.kind == "subscript" and self.is_known(node):
            return node
        if node.kind == "shaped":
            return node.with_children(self.resolve(node.children[0]), *node.children[1:])
        parent_kinds |= {node.kind}
        children = [self.resolve(child, parent_kinds) for child in node.children]
        if node.kind == "power" and node.children[0].key == "e":
            children[0] = node.children[0]
        elif node.kind == "power" and not self.is_known(node) and self.is_known(_remove_bold(node)):
            return _remove_bold(node)
        elif node.kind == "element":
            children[1] = _split_index_pair(_remove_bold(node.children[1]))
        elif node.kind == "power" and (children[0].kind, children[1].key) == (
            "element",
            "minus<1>",
        ):
            matrix, indices = children[0].children
            if node.children[0].kind == "subscript" and len(get_indices(indices)) == 2:
                inverse = node.with_children(matrix, children[1])  # A⁻¹ with indices
                return Node("element", "", (inverse, indices), node.span)
        return node.with_children(*children)

    def resolve_symbol(self, symbol: Node, is_in_series: bool) -> Node:
        if is_bold(symbol.key):
            plain = _remove_bold(symbol)
            is_emphasis = not self.is_known(symbol) and self.is_known(plain)
            return plain if is_emphasis else symbol
        bold = _make_bold(symbol)
        if not self.is_matrix_chain or not self.is_known(bold):
            return symbol
        is_vector = not self.is_known(symbol) or (self.is_column(symbol) and not is_in_series)
        return bold if is_vector else symbol

    def resolve_subscript(self, node: Node, is_in_matrix: bool) -> Node:
        base, subscript = node.children[0], _remove_bold(node.children[1])
        node, index_pair = node.with_children(base, subscript), _split_index_pair(subscript)
        if is_in_matrix and self.vocabulary.get_family(node.with_children(base, index_pair)):
            return node.with_children(base, index_pair)
        bold, plain = _make_bold(node), _remove_bold(node)
        if base.key in self.row_vector_keys and self.is_known(bold):
            return bold
        is_labelled_vector = self.is_matrix_chain and self.vocabulary.get_definition(bold)
        if is_labelled_vector and not self.vocabulary.get_definition(node):  # β̂_OLS, and not β̂_j
            return bold
        if self.is_known(node):
            return node
        is_matrix = self.is_known(bold.children[0]) and to_plain(base.text).isupper()
        if is_matrix and len(get_indices(index_pair)) == 2 and not self.is_known(bold):
            return Node("element", "", (bold.children[0], index_pair), node.span)
        if self.is_known(plain):
            return plain
        if self.is_matrix_chain and self.is_known(bold):
            return bold
        if is_bold(base.key) and self.is_known(base):
            return Node("element", "", (base, subscript), node.span)
        return node
