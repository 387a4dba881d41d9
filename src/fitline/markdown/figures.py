"""Figures: an image whose target is a snippet, with its alt text, caption and labels."""

import re
from collections.abc import Iterable
from dataclasses import replace

from fitline.claims import Claim, Figure
from fitline.diagnostics import SourceLocation
from fitline.execution import ExecutionResult
from fitline.markdown.inline import InlineText, scan_inline
from fitline.markdown.listings import check_output, get_code_source, list_code_sources
from fitline.markdown.literals import CodeSource, list_literals
from fitline.markdown.prose import get_plain_text, read_prose
from fitline.markdown.state import ClaimContext, ExtractionState
from fitline.markup import Element, create_element
from fitline.numerals import HIDDEN
from fitline.suggestions import format_unknown_name_error

_LABEL_MATHS = re.compile(r"(?<!\\)\$((?:\\.|[^\\$])+)\$")


def read_figure(
    state: ExtractionState, paragraph: Element, text: InlineText, context: ClaimContext
) -> None:
    """Rebuild a paragraph that starts with a snippet's image as a figure with a caption."""
    span, cursor = text.spans[0], state.fragment.cursor
    image, location = span.element, span.location
    assert image is not None
    context = state.apply_given(context, span.annotations.get("given"), location)
    end_offset, cursor.offset = cursor.offset, text.offset
    read_prose(state, scan_inline(state, [image.get("alt", "")]), context)
    cursor.offset = max(cursor.offset, end_offset)
    read_prose(state, replace(text, spans=text.spans[1:]), context)
    alt, widget = get_plain_text(state, image.get("alt", "")), span.annotations.get("widget")
    if not alt:
        message = "this figure has no alt text: say what it shows, inside the [ ]"
        state.report_error(location, "invalid-figure", message)
    if image.get("title"):
        message = "a figure takes no title: put the words after it, as its caption"
        state.report_error(location, "invalid-figure", message)

    classes = ["figure", *image.get("class", "").split(), *paragraph.get("class", "").split()]
    # A caption block, or the author's own <figure>, has already wrapped the paragraph.
    is_wrapped = paragraph.getparent().tag == "figure" and len(text.plain.strip()) == 1
    figure = paragraph.getparent() if is_wrapped else create_element("<figure></figure>")
    classes += figure.get("class", "").split()
    figure.set("class", " ".join(classes))
    if anchor := image.get("id") or paragraph.get("id"):
        figure.set("id", anchor)
    if not is_wrapped:
        figure.tail, paragraph.tail = paragraph.tail, None
        paragraph.addprevious(figure)
    image.drop_tree()
    name = span.text.rpartition("/")[2].removesuffix(".py")
    result = state.run_snippet(name, location)
    if result and result.svg is None:
        state.report_error(location, "invalid-figure", f"{name} draws no figure")
    elif result:
        _check_labels(state, name, result, context, location)
        given = context.given if state.is_verifiable(context.given) else ()
        state.figures.append(Figure(name, alt, widget, given, location))
        figure.set("data-figure", name)
        if widget and validate_widget(state, widget, name, location):
            figure.set("data-widget", widget)
        figure.insert(0, create_element("<img>"))
        figure[0].attrib.update({"alt": alt, "data-snippet": name})
    paragraph.tag, paragraph.text = "figcaption", (paragraph.text or "").lstrip()
    paragraph.attrib.clear()
    figure.append(paragraph)
    if len(text.plain.strip()) == 1:
        paragraph.drop_tree()


def validate_widget(
    state: ExtractionState, widget: str, snippet: str | None, location: SourceLocation
) -> bool:
    """Whether mkdocs.yml declares the widget, and `snippet` has the values that it starts from."""
    widgets = state.services.widgets
    if widget not in widgets:
        message = format_unknown_name_error("widget in mkdocs.yml", widget, widgets)
        state.report_error(location, "unknown-widget", message)
        return False
    snippet = snippet or widgets[widget]["snippet"]
    result = state.run_snippet(snippet, location) if snippet else None
    if snippet and result is None:
        return False
    values = result.values if result else {}
    if missing := [name for name in widgets[widget]["inputs"] if name not in values]:
        message = f"{widget} starts from {snippet}: define or import {', '.join(missing)} in it"
        state.report_error(location, "missing-widget-input", message)
    return not missing


def _check_labels(
    state: ExtractionState,
    name: str,
    result: ExecutionResult,
    context: ClaimContext,
    location: SourceLocation,
) -> None:
    sources = list_code_sources(state, get_code_source(state, name), result)
    shown = "\n".join(result.labels)
    plain = "\n".join(_LABEL_MATHS.sub(lambda m: HIDDEN * len(m[0]), t) for t in result.labels)
    check_output(state, shown, plain, sources)
    for label in result.labels:
        for tex in _LABEL_MATHS.findall(label):
            origin = _locate_label(f"${tex}$", sources) or replace(location, width=0)
            state.add_claim(Claim("formula", tex.strip(), origin, given=(*context.given, (name,))))


def _locate_label(maths: str, sources: Iterable[CodeSource]) -> SourceLocation | None:
    """The line of code that most likely wrote this part of a label."""
    candidates = [
        (len(part), literal.location)
        for source in sources
        for literal in list_literals(source)
        for part in re.findall(r"\$[^$]*\$?|[^$]+\$", literal.text)
        if part in maths
    ]
    return max(candidates, key=lambda pair: pair[0])[1] if candidates else None
