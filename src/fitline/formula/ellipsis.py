"""Fill in the terms that `+ \\cdots +` and `1, \\dots, n` leave out."""

from fitline.formula.errors import RefutedError
from fitline.formula.tree import Node


def create_counter(dots: Node) -> Node:
    """Each ellipsis has its own counter, since those of a matrix are nested."""
    return Node("name", f"#{dots.span[0]}")


def infer_general_term(before: Node, after: Node, dots: Node) -> tuple[Node, Node, Node]:
    """The general term, written with the counter, and the counter's first and last value."""
    endpoints: dict[tuple[str, str], tuple[Node, Node]] = {}

    def merge_terms(first: Node, last: Node) -> Node:
        if first.key == last.key:
            return first
        is_same_shape = (first.kind, first.text, len(first.children)) == (
            last.kind,
            last.text,
            len(last.children),
        )
        if is_same_shape and first.children:
            return first.with_children(
                *map(merge_terms, first.children, last.children, strict=False)
            )
        if last.kind == "power" and first.key == last.children[0].key:  # x + … + x^d
            return last.with_children(first, merge_terms(Node("number", "1"), last.children[1]))
        endpoints[first.key, last.key] = first, last
        return create_counter(dots)

    term = merge_terms(before, after)
    if len(endpoints) != 1 or not next(iter(endpoints))[0].isdigit():
        message = "the terms beside these dots differ in more than a counter: write every term out"
        raise RefutedError(message, *dots.span)
    return term, *next(iter(endpoints.values()))
