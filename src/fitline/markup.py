"""Parse and serialize HTML fragments. Every stage uses this one tree type."""

import re
from html import escape

from lxml import html as lxml_html
from lxml.html import HtmlElement as Element

__all__ = [
    "Element",
    "create_element",
    "escape_text",
    "find_by_class",
    "parse_fragment",
    "serialize_children",
    "wrap_element",
]

# Colour codes, and the characters that a tree cannot hold.
_CONTROL = re.compile(r"\x1b\[[\d;]*m|[\0-\x08\x0b\x0c\x0e-\x1f]")


def parse_fragment(html: str) -> Element:
    """An element whose children are the fragment."""
    root: Element = lxml_html.document_fromstring(f"<body>{html}</body>").find("body")
    return root


def create_element(html: str) -> Element:
    return parse_fragment(html)[0]


def serialize_children(parent: Element) -> str:
    children = (lxml_html.tostring(child, encoding="unicode") for child in parent)
    return escape(parent.text or "", quote=False) + "".join(children)


def escape_text(text: str) -> str:
    """Escape a program's output, which may hold control characters."""
    return escape(_CONTROL.sub("", text), quote=False)


def find_by_class(parent: Element, tag: str, name: str) -> list[Element]:
    return [node for node in parent.iter(tag) if name in node.get("class", "").split()]


def wrap_element(element: Element, wrapper: Element) -> None:
    wrapper.tail, element.tail = element.tail, None
    element.addprevious(wrapper)
    wrapper.append(element)
