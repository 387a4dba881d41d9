"""Admonitions, folds and tabs: a title that may carry an annotation, and a body."""

import re

from fitline.markdown.inline import has_only_text_of, list_nodes, scan_inline, split_blocks
from fitline.markdown.prose import read_prose
from fitline.markdown.questions import BlockReader, find_option_box, read_question
from fitline.markdown.state import ClaimContext, ExtractionState
from fitline.markdown.tokens import CLASS_PREFIX, get_class_annotation
from fitline.markup import Element


def is_admonition(element: Element) -> bool:
    return element.tag == "details" or "admonition" in element.get("class", "").split()


def read_admonition(
    state: ExtractionState, element: Element, context: ClaimContext, read_blocks: BlockReader
) -> None:
    classes = element.get("class", "")
    index = get_class_annotation(classes)
    title = next(iter(element.xpath("summary | p[@class='admonition-title']")), None)
    # With neither an annotation nor options, it is Material's ordinary question box.
    is_question = "question" in classes.split() and (
        index is not None or any(map(find_option_box, element.xpath("ul/li | ol/li")))
    )
    target = "question" if is_question else "admonition"
    if index is not None:
        state.fragment.cursor.move_to_line(state.fragment.tokens[index].offset)
    text = scan_inline(state, [] if title is None else list_nodes(title), target)
    location, annotations = text.location, text.annotations
    if index is not None:
        location = state.fragment.tokens[index].location
        annotations = state.read_annotation(index, target)
        classes = re.sub(rf" ?{CLASS_PREFIX}\d+", "", classes)
    if classes or "." in annotations:
        element.set("class", f"{classes} {annotations.get('.', '')}".strip())
    if "#" in annotations:
        element.set("id", annotations["#"])
    context = state.apply_given(context, annotations.get("given"), location)
    read_prose(state, text, context)
    body = [block for block in split_blocks(element) if block is not title]
    if is_question:
        read_question(state, element, title, annotations, location, context, read_blocks)
    else:
        read_blocks(state, body, context)


def read_tabs(
    state: ExtractionState, element: Element, context: ClaimContext, read_blocks: BlockReader
) -> None:
    labels = element.xpath("label | div[contains(@class, 'tabbed-labels')]/label")
    bodies = element.xpath("div[contains(@class, 'tabbed-content')]")
    if element.find_class("tabbed-labels"):
        bodies = [block for content in bodies for block in content.findall("div")]
    if len(labels) != len(bodies) or not has_only_text_of(element, labels + bodies):
        read_blocks(state, split_blocks(element), context)
        return
    for label, body in zip(labels, bodies, strict=True):
        text = scan_inline(state, list_nodes(label), "tab")
        inner = state.apply_given(context, text.annotations.get("given"), text.location)
        read_prose(state, text, inner)
        read_blocks(state, split_blocks(body), inner)
