"""Lines such as {{ snippet NAME }}, which place something on the page."""

import re
from dataclasses import replace
from html import escape

from fitline.claims import Claim
from fitline.diagnostics import SourceLocation
from fitline.execution import ExecutionResult, SnippetError
from fitline.markdown.figures import validate_widget
from fitline.markdown.inline import Span
from fitline.markdown.listings import (
    check_output,
    format_code,
    format_output,
    get_code_source,
    list_code_sources,
)
from fitline.markdown.prose import DIRECTIVES
from fitline.markdown.source_map import PageSource
from fitline.markdown.state import ClaimContext, ExtractionState
from fitline.markup import find_by_class, parse_fragment, serialize_children
from fitline.suggestions import format_unknown_name_error

BUILT_IN_APPS = ("progress",)


def read_directive(state: ExtractionState, span: Span, context: ClaimContext) -> None:
    verb, _, name = span.text.partition(" ")
    name, location, html = name.strip(), span.location, ""
    if verb not in DIRECTIVES:
        message = format_unknown_name_error("directive", verb, DIRECTIVES)
        state.report_error(location, "invalid-directive", message)
    elif context.is_printed:
        message = "what a snippet prints cannot hold a directive: put it in the page"
        state.report_error(location, "invalid-directive", message)
    elif verb == "counts":
        html = '<div class="counts"></div>'
    elif verb == "app":
        if name in BUILT_IN_APPS or validate_widget(state, name, None, location):
            html = f'<div class="app" data-app="{escape(name)}"></div>'
    elif verb == "drill":
        state.drills[name] = location
        html = f'<div class="drill" data-drill="{escape(name)}"></div>'
    elif result := state.run_snippet(name, location):
        if verb in ("output", "table") and not result.output.strip():
            state.report_error(location, "invalid-directive", f"{name} prints nothing")
        if verb == "table":
            html = _read_printed_markdown(state, name, result, location, context)
        else:
            html = _format_snippet(state, verb, name, result, location, context)
    state.consume_token(span.token_index, html)


def _format_snippet(
    state: ExtractionState,
    verb: str,
    name: str,
    result: ExecutionResult,
    location: SourceLocation,
    context: ClaimContext,
) -> str:
    source = get_code_source(state, name)
    code = "" if verb == "output" else format_code(state, source)
    output = "" if verb == "code" else format_output(state, source, result)
    if verb != "code" and any(
        mime != "text/plain" or "\x1b" in data for mime, data in result.rich_outputs
    ):
        output = _read_rich_outputs(state, name, result, location, context)
    # A notebook's cell, named NOTEBOOK:CELL, cannot run without the cells before it.
    if code and ":" not in name:
        state.listed_snippets.append(name)
    attributes = f'class="snippet" data-snippet="{escape(name)}" data-shows="{verb}"'
    return f"<div {attributes}>{code}{output}</div>"


def _read_rich_outputs(
    state: ExtractionState,
    name: str,
    result: ExecutionResult,
    location: SourceLocation,
    context: ClaimContext,
) -> str:
    """A cell's maths is executed, and its numerals must have been computed."""
    try:
        root = parse_fragment(state.services.render_cell_outputs(result))
    except SnippetError as error:
        state.diagnostics.append(error.diagnostic)
        return ""
    for span in find_by_class(root, "span", "maths"):
        tex = span.get("data-tex")
        span.set("data-line", str(location.line))
        state.formulas.setdefault((tex, "display" in span.classes), location)
        state.add_claim(Claim("formula", tex, replace(location, width=0), given=context.given))
    shown = "\n".join(root.xpath(".//text()[not(ancestor::style or ancestor::pre)]"))
    check_output(
        state, shown, shown, list_code_sources(state, get_code_source(state, name), result)
    )
    state.listings.append(shown)
    return serialize_children(root)


def _read_printed_markdown(
    state: ExtractionState,
    name: str,
    result: ExecutionResult,
    location: SourceLocation,
    context: ClaimContext,
) -> str:
    """Its maths is about the example around it, or else about the snippet's own values."""
    source = PageSource(location.path, result.output, fixed_line=location.line)
    page = state.services.convert_markdown(source)
    unannotated = list(page.lexed.prose)
    for token in page.lexed.tokens:
        if token.kind == "annotation":
            before = re.split(r"[\s|]", page.lexed.prose[max(token.offset - 40, 0) : token.offset])
            unannotated[token.offset - len(before[-1]) : token.offset] = " " * len(before[-1])
    sources = list_code_sources(state, get_code_source(state, name), result)
    check_output(state, page.source_map.text, "".join(unannotated), sources)
    if not state.is_in_example(context.given):
        context = state.apply_given(context, name, location)
    return state.read_fragment(state, page, replace(context, is_printed=True))
