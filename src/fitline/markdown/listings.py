"""Code and output on a page: snippets, fences, and the code spans that quote them."""

import re
from dataclasses import replace

from fitline.claims import Claim
from fitline.diagnostics import SourceLocation
from fitline.execution import ExecutionResult, SnippetError
from fitline.markdown.inline import has_only_text_of, list_nodes, restore_tokens, scan_inline
from fitline.markdown.lexer import PYTHON_LANGUAGES
from fitline.markdown.literals import NOTE_MARKER, CodeSource, check_comments, find_typed_numerals
from fitline.markdown.prose import read_prose
from fitline.markdown.state import ClaimContext, ExtractionState
from fitline.markdown.tokens import ASCII_PUNCTUATION, Fence
from fitline.markup import Element, create_element, escape_text, wrap_element
from fitline.numerals import find_numerals, find_phrases, find_unicode_numerals, is_within

_SHOWN_CODE = ".//text()[ancestor::pre][not(ancestor::*[contains(@class, 'linenos')])]"


def is_listing(element: Element) -> bool:
    classes = {"highlight", "highlighttable", "codehilite", "mermaid"}
    is_wrapper = not classes.isdisjoint(element.get("class", "").split())
    if element.tag == "pre" or not is_wrapper:
        return bool(element.tag == "pre")
    return has_only_text_of(element, element.xpath(".//pre | .//span[@class='filename']"))


def get_code_source(state: ExtractionState, name: str) -> CodeSource:
    snippets = state.services.snippets
    code, line = snippets.get_source(name)
    path = snippets.get_path(name)
    assert path is not None
    return CodeSource(path.relative_to(snippets.root, walk_up=True).as_posix(), line, code)


def list_code_sources(
    state: ExtractionState, own: CodeSource, result: ExecutionResult
) -> list[CodeSource]:
    """The code that may have written what a result shows: its whole file, and its imports."""
    root = state.services.snippets.root
    paths = [path for path in result.dependencies.file_paths if path.endswith(".py")]
    sources = [CodeSource(p, 1, (root / p).read_text("utf-8-sig", "replace")) for p in paths]
    return sources if own.path in paths else [own, *sources]


def check_output(state: ExtractionState, shown: str, plain: str, sources: list[CodeSource]) -> None:
    diagnostics, computed_count = find_typed_numerals(shown, plain, sources, state.phrases)
    state.diagnostics += diagnostics
    state.counts["generated"] += computed_count


def format_code(state: ExtractionState, source: CodeSource) -> str:
    """Check code that the page shows, and return its listing, not yet highlighted."""
    state.diagnostics += check_comments(source, state.phrases)
    state.listings.append(source.code)
    code = escape_text(source.code)
    return f'<div class="highlight" data-language="python"><pre><code>{code}</code></pre></div>'


def format_output(state: ExtractionState, source: CodeSource, result: ExecutionResult) -> str:
    if not result.output.strip():
        return ""
    check_output(state, result.output, result.output, list_code_sources(state, source, result))
    state.listings.append(result.output)
    return f'<pre class="output">{escape_text(result.output.rstrip("\n"))}</pre>'


def read_listing(state: ExtractionState, element: Element, context: ClaimContext) -> None:
    """Read a fence or indented code, which the site's own extensions have highlighted."""
    for title in element.xpath(".//span[@class='filename']"):
        read_prose(state, scan_inline(state, list_nodes(title)), context)
    code = restore_tokens(state, "".join(element.xpath(_SHOWN_CODE)))
    fences, words = state.fragment.fences, code.split()
    fence = next((fence for fence in fences if fence.code.split() == words), None)
    if fence is None:
        location = state.fragment.cursor.locate_markup(code.strip().partition("\n")[0])
        fence = Fence("", code, replace(location, line=max(location.line - 1, 0)))
    else:
        fences.remove(fence)
    if fence.language == "expected output":
        element.drop_tree()  # shown with its code
    elif fence.language in PYTHON_LANGUAGES:
        _read_python_fence(state, element, fence)
    else:
        _read_text_fence(state, fence, context)
    if fence.expected_output:
        is_python = fence.language in PYTHON_LANGUAGES
        fences.insert(0, replace(fence.expected_output, language="expected output" * is_python))


def _locate_line(fence: Fence, index: int) -> SourceLocation:
    return SourceLocation(fence.location.path, fence.location.line + 1 + index)


def _read_text_fence(state: ExtractionState, fence: Fence, context: ClaimContext) -> None:
    for index, line in enumerate(fence.code.splitlines()):
        location, line = _locate_line(fence, index), NOTE_MARKER.sub("", line)
        if not fence.annotation:
            state.quotations.append((line.strip(), location, "fence"))
            continue
        for numeral in find_numerals(line):
            state.add_claim(Claim("numeral", numeral.text, location, {"label": ""}, context.given))


def _read_python_fence(state: ExtractionState, element: Element, fence: Fence) -> None:
    location = _locate_line(fence, 0)
    source = CodeSource(location.path, location.line, fence.code)
    element.set("data-language", "python")
    wrapper = create_element('<div class="snippet" data-shows="snippet"></div>')
    wrap_element(element, wrapper)
    try:
        result = state.services.snippets.run_code(fence.code, location)
    except SnippetError as error:
        state.diagnostics.append(error.diagnostic)
        return
    if re.search(r"^if __name__\b", fence.code, re.M):
        message = "pytest would skip the __main__ block: unindent its code"
        state.report_error(fence.location, "pytest-mismatch", message)
    if result.svg:
        message = "this draws a figure: move it to a file in snippets/figures/"
        state.report_error(fence.location, "invalid-figure", message)
    if fence.expected_output:
        _compare_output(state, fence.expected_output, result.output)
    elif result.output:
        comment = "<!--pytest-codeblocks:expected-output-->"
        message = f"this prints: follow it with {comment} and a fence that holds the output"
        state.report_error(fence.location, "wrong-output", message)
    format_code(state, source)
    if output := format_output(state, source, result):
        wrapper.append(create_element(output))


def _compare_output(state: ExtractionState, expected: Fence, output: str) -> None:
    lines, printed = expected.code.splitlines(), output.splitlines()
    for index, (line, actual) in enumerate(zip(lines, printed, strict=False)):
        if line.translate(ASCII_PUNCTUATION) != actual.translate(ASCII_PUNCTUATION):
            message = f"the code prints {actual!r} here, not {line!r}"
            state.report_error(_locate_line(expected, index), "wrong-output", message)
    if len(lines) > len(printed):
        message = "the code does not print this line: remove it"
        state.report_error(_locate_line(expected, len(printed)), "wrong-output", message)
    elif len(lines) < len(printed):
        message = f"the code also prints {printed[len(lines)]!r}: add that line"
        state.report_error(expected.location, "wrong-output", message)


def check_quotations(state: ExtractionState) -> None:
    """A numeral in a code span or a plain fence must quote code or output that the page shows."""
    listings = " ".join(" ".join(state.listings).split())
    for text, location, kind in state.quotations:
        numerals = list(find_numerals(text))
        phrases = find_phrases(text, state.phrases) if numerals else []
        typed = [numeral.text for numeral in numerals if not is_within(numeral, phrases)]
        state.counts["cited"] += len(numerals) - len(typed)
        typed += [text[offset] for offset in find_unicode_numerals(text)]
        if not typed:
            continue
        words = re.escape(" ".join(text.split()))
        if re.search(rf"(?:(?<![\w.-])|(?![\d.])){words}(?:(?<![\d.])|(?!\w|\.\d))", listings):
            state.counts["generated"] += len(typed)
        else:
            remedy = "{label}" if kind == "fence" else "{cite=…} or {label}"
            message = f"{typed[0]} in this {kind} is not checked: quote code or output shown on"
            state.report_error(
                location, "unchecked-numeral", f"{message} the page, or add {remedy}"
            )
