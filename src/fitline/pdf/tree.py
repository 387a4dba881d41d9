"""Reads the classes, text and attributes of an HTML or MathML element."""

from collections.abc import Container

from lxml import etree

from fitline.markup import Element

HEADING_TAGS = ("h1", "h2", "h3", "h4", "h5", "h6")


def get_classes(element: Element) -> list[str]:
    return str(element.get("class", "")).split()


def get_text(element: Element) -> str:
    return etree.tostring(element, method="text", encoding="unicode", with_tail=False)


def get_integer(element: Element, attribute: str, default: int) -> int:
    value = element.get(attribute, "").strip().removesuffix("px")
    return int(value) if value.isdecimal() and len(value) < 10 else default


def contains_only(parent: Element, tags: Container[str]) -> bool:
    """Whether all the content of `parent` is in children that have one of `tags`."""
    has_text = any((text or "").strip() for text in [parent.text, *(c.tail for c in parent)])
    return not has_text and all(child.tag in tags for child in parent)
