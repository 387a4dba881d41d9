"""Rules for code and its output. The colours come from the spans that Pygments or ANSI gave."""

import re
from collections.abc import Iterator
from itertools import groupby

from fitline.markup import Element, find_by_class
from fitline.pdf.renderer import Rule, TypstRenderer, insert_breaks
from fitline.pdf.syntax import format_call, join_content, quote_string
from fitline.pdf.tree import get_classes, get_text

# The name of a function in template/listings.typ, or "" for plain text, and the text.
type Token = tuple[str, str]

MAX_UNBREAKABLE_LINES = 24
LONG_WORD = re.compile(r"\S{76,}")
# Material links this to an item of the list that follows. The "!" only hides the comment sign.
ANNOTATION_MARKER = re.compile(r"(\(\d+\))!")
TOKEN_STYLES = {
    "code-keyword": re.compile(r"k[cdnprt]?|ow|ansi-bold|ansi-blue.*-fg"),
    "code-string": re.compile(r"s[12abcdehirsx]?|dl|gi|ansi-(green|cyan).*-fg"),
    "code-number": re.compile(r"m[bfhio]?|il|gd|ansi-(red|yellow|magenta).*-fg"),
    "code-comment": re.compile(r"c[1hmps]?|linenos"),
}


def render_highlighted(renderer: TypstRenderer, element: Element) -> str:
    """A div.highlight, which may have a title, and line numbers in a table or in spans."""
    numbers = [pre for cell in find_by_class(element, "td", "linenos") for pre in cell.iter("pre")]
    code = [pre for pre in element.iter("pre") if pre not in numbers]
    titles = find_by_class(element, "span", "filename")
    covered = "".join(get_text(part) for part in [*titles, *numbers, *code])
    if len(code) != 1 or "".join(covered.split()) != "".join(get_text(element).split()):
        return renderer.render_blocks(element)
    lines = _split_lines(code[0])
    if numbers:
        labels = get_text(numbers[0]).split("\n")
        for line, label in zip(lines, labels, strict=False):
            line.insert(0, ("code-comment", f"{label}  "))
    return _format_listing("listing", lines, renderer.render_line(titles[0]) if titles else None)


def render_preformatted(_: TypstRenderer, element: Element) -> str:
    function = "program-output" if "output" in get_classes(element) else "listing"
    title = (
        quote_string("Diagram, as Mermaid source") if "mermaid" in get_classes(element) else None
    )
    return _format_listing(function, _split_lines(element), title)


def _iter_tokens(element: Element, style: str = "") -> Iterator[Token]:
    for name in get_classes(element):
        style = next((key for key, names in TOKEN_STYLES.items() if names.fullmatch(name)), style)
    if number := element.get("data-linenos"):
        yield style, number
    yield style, "\n" if element.tag == "br" else element.text or ""
    for child in element:
        yield from _iter_tokens(child, style)
        yield style, child.tail or ""
    if "linenos" in get_classes(element) and element.text:
        yield style, " "


def _split_lines(element: Element) -> list[list[Token]]:
    lines: list[list[Token]] = [[]]
    column = 0
    for style, tokens in groupby(filter(lambda t: t[1], _iter_tokens(element)), lambda t: t[0]):
        for index, text in enumerate("".join(text for _, text in tokens).split("\n")):
            if index:
                lines.append([])
                column = 0
            if text := (" " * column + text).expandtabs(4)[column:]:
                lines[-1].append((style, text))
                column += len(text)
    filled = [index for index, line in enumerate(lines) if line]
    return lines[filled[0] : filled[-1] + 1] if filled else []


def _format_listing(function: str, lines: list[list[Token]], title: str | None) -> str:
    def format_token(style: str, text: str) -> str:
        if style == "code-comment":
            text = ANNOTATION_MARKER.sub(r"\1", text)
        source = quote_string(insert_breaks(text, LONG_WORD))
        return format_call(style, source) if style else source

    return format_call(
        function,
        [join_content(format_token(*token) for token in line) for line in lines],
        title=title,
        columns=max((sum(len(text) for _, text in line) for line in lines), default=0),
        breakable=len(lines) > MAX_UNBREAKABLE_LINES,
    )


RULES: dict[str, Rule] = {
    **dict.fromkeys(["div.highlight", "div.codehilite"], render_highlighted),
    **dict.fromkeys(["pre", "div.mermaid"], render_preformatted),
}
