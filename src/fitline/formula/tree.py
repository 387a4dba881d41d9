"""A formula as a tree. Two spellings of one expression have the same `key`."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from fitline.formula.bold import is_bold
from fitline.formula.errors import Span


@dataclass(frozen=True, eq=False)
class Node:
    kind: str
    text: str = ""
    children: tuple[Node, ...] = ()
    span: Span = (0, 0, "")
    key: str = field(init=False)

    def __post_init__(self) -> None:
        if self.kind in ("name", "number"):
            key = self.text
        elif self.kind == "product" and all(subnode.kind == "name" for subnode in self.children):
            key = "".join(subnode.text for subnode in self.children)  # so R_{adj} is R_\text{adj}
        else:
            key = f"{self.kind}{self.text}<{','.join(subnode.key for subnode in self.children)}>"
        object.__setattr__(self, "key", key)

    def walk(self) -> Iterator[Node]:
        """This node and its descendants, in source order."""
        pending = [self]
        while pending:
            node = pending.pop()
            yield node
            pending += node.children[::-1]

    def with_children(self, *children: Node) -> Node:
        return Node(self.kind, self.text, children, self.span)

    def map_children(self, transform: Callable[[Node], Node]) -> Node:
        return self.with_children(*map(transform, self.children))

    def replace_node(self, old: Node, new: Node) -> Node:
        if self is old:
            return new
        return self.map_children(lambda child: child.replace_node(old, new))


BLANK = Node("blank")
SYMBOL_KINDS = ("name", "accent", "subscript")
_MATRIX_KINDS = frozenset({"transpose", "matrix", "norm", "dot", "element", "shaped"})


@dataclass(frozen=True)
class Relation:
    left: Node
    operator: str
    right: Node
    left_is_exact: bool = False  # its decimals have been shown exact, so they are not intervals
    exact_members: tuple[Node, ...] = ()  # other members that equal the left side exactly
    is_from_rounded_member: bool = False  # the right side was worked from a rounded member


@dataclass(frozen=True)
class RelationChain:
    """Members joined by relations, such as a = b ≈ c. One member alone states nothing."""

    members: tuple[Node, ...]
    operators: tuple[str, ...] = ()

    @property
    def key(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        return tuple(member.key for member in self.members), self.operators

    @property
    def span(self) -> Span:
        _, end, tex = self.members[-1].span
        return min(item.span[0] for item in self.members if item.span[2] == tex), end, tex

    def get_adjacent_pairs(self) -> list[tuple[Node, str, Node]]:
        return list(zip(self.members, self.operators, self.members[1:], strict=False))

    def slice_members(self, start: int, stop: int | None = None) -> RelationChain:
        members = self.members[start:stop]
        return RelationChain(members, self.operators[start : start + len(members) - 1])

    def prepend_member(self, member: Node, operator: str) -> RelationChain:
        return RelationChain((member, *self.members), (operator, *self.operators))


def get_items(node: Node) -> tuple[Node, ...]:
    return node.children if node.kind == "tuple" else (node,)


def get_indices(subscript: Node) -> tuple[Node, ...]:
    """The separate indices in a subscript: `ij`, `i1` and `i, j` each hold two."""
    if subscript.kind == "tuple":
        return subscript.children
    is_juxtaposed = subscript.kind == "product" and subscript.children[0].kind == "name"
    return subscript.children if is_juxtaposed else (subscript,)


def is_numeral(node: Node) -> bool:
    """Whether this is a literal number, or a list or matrix of them, with no arithmetic."""
    is_transposed_list = node.kind == "transpose" and node.children[0].kind == "tuple"
    if is_transposed_list or node.kind in ("minus", "tuple", "plusminus", "matrix", "row"):
        return all(is_numeral(subnode) for subnode in node.children)
    return node.kind == "number"


def has_symbols(node: Node) -> bool:
    return any(
        subnode.kind in ("name", "variable") and subnode.text not in ("π", "ℯ")
        for subnode in node.walk()
    )


def is_symbol(node: Node) -> bool:
    """Whether this is a name, with or without accents."""
    return node.kind == "name" or (node.kind == "accent" and is_symbol(node.children[0]))


def has_bold_symbol(node: Node) -> bool:
    return is_bold(node.key)


def is_matrix_operation(node: Node) -> bool:
    if node.kind == "function":
        return node.text in ("tr", "det", "rank", "diag", "shape")
    return node.kind in _MATRIX_KINDS or node.text == "∇"


def hoist_index(node: Node) -> Node | None:
    """R_j^2 as (R^2)_j, and SE(β_j) as (SE(β))_j: the form in which they are indexed symbols."""
    position = {"power": 0, "call": 1}.get(node.kind)
    if position is None or len(node.children) != 2 or node.children[position].kind != "subscript":
        return None
    children = list(node.children)
    children[position], subscript = children[position].children
    return Node("subscript", "", (node.with_children(*children), subscript), node.span)


def iter_numbers(node: Node) -> Iterator[Node]:
    """The numbers that are values, and not those in a subscript, exponent or limit."""
    if node.kind == "number":
        yield node
    elif node.kind in ("subscript", "element", "shaped", "power"):
        yield from iter_numbers(node.children[0])
        if node.kind == "power" and node.children[0].key in ("e", "ℯ"):
            yield from (item for item in iter_numbers(node.children[1]) if "." in item.text)
    elif node.kind in ("series", "limit", "pick"):
        yield from iter_numbers(node.children[0 if node.kind == "pick" else -1])
    else:
        for subnode in node.children:
            yield from iter_numbers(subnode)


def iter_subexpression_keys(node: Node) -> Iterator[str]:
    """The key of each subexpression, and of each run of up to 8 adjacent terms or factors."""
    for subnode in node.walk():
        yield subnode.key
        if subnode.kind in ("sum", "product"):
            for start in range(len(subnode.children)):
                for stop in range(start + 2, min(start + 8, len(subnode.children)) + 1):
                    yield subnode.with_children(*subnode.children[start:stop]).key
