"""Flatten running text into spans: its numerals, formulas, values and code, with annotations."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from fitline.diagnostics import SourceLocation
from fitline.markdown.state import ExtractionState
from fitline.markdown.tokens import PLACEHOLDER
from fitline.markup import Element
from fitline.numerals import HIDDEN, find_numerals

type InlineNodes = Sequence[str | Element]

QUANTITIES = ("numeral", "formula", "value")
_BLOCK_TAGS = re.compile(
    r"h[1-6r]|p|pre|div|[uod]l|li|d[td]|table|t(?:head|body|foot|[rdh])|caption|blockquote|details"
    r"|summary|figure|figcaption|section|article|aside|header|footer|nav|form|fieldset|center"
)
# Scripts are not shown. The rest are written by extensions, and number or name what they link to.
_UNREAD_TAGS = {"script", "style"}
_UNREAD_CLASSES = {"headerlink", "footnote-ref", "footnote-backref", "toc", "keys", "twemoji"}
_UNREAD_CLASSES |= {"emojione", "gemoji", "magiclink", "caption-prefix"}
_SHOWN_ATTRIBUTES = ("alt", "title", "aria-label", "placeholder", "value")
_SCRIPT_DIGITS = {
    "sup": str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"),
    "sub": str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"),
}
_TOKEN_OR_URL = re.compile(rf"{PLACEHOLDER.pattern}|(?:https?://|mailto:)[^\s<>()\ufdd0]+")
# What may precede a lone number without changing it. A dash or a < may not.
_LEAD_IN = re.compile(r"(?:about|around|roughly|approximately|[\s\0\[(+£€$≈~])*", re.I)


@dataclass
class Span:
    kind: str  # a quantity, a token's kind, "code span", "figure", "link" or "attribute"
    start: int  # in `InlineText.plain`
    end: int
    text: str = ""
    token_index: int = -1
    element: Element | None = None
    location: SourceLocation = field(init=False)
    annotations: dict[str, str] = field(default_factory=dict)
    is_display: bool = False
    content: InlineText | None = None  # of an attribute


@dataclass
class InlineText:
    plain: str  # with HIDDEN for each span that is not a numeral
    spans: list[Span]
    location: SourceLocation  # of its first span or word
    offset: int  # of the source cursor before it
    # Those at its end, which belong to the heading or cell as a whole.
    annotations: dict[str, str] = field(default_factory=dict)

    def find_sole_quantity(self, max_unit_words: int = 0) -> Span | None:
        """The one numeral, formula or value that the text is, apart from punctuation and units."""
        found = [span for span in self.spans if span.kind in QUANTITIES]
        if len(found) != 1 or not _LEAD_IN.fullmatch(self.plain[: found[0].start]):
            return None
        unit_words = re.findall(r"[^\W_]+", self.plain[found[0].end :])
        return found[0] if len(unit_words) <= max_unit_words else None


def list_nodes(parent: Element) -> list[str | Element]:
    nodes: list[str | Element] = [parent.text or ""]
    for child in parent:
        nodes += [child, child.tail or ""]
    return nodes


def is_unread(element: Element) -> bool:
    if not isinstance(element.tag, str) or element.tag in _UNREAD_TAGS:
        return True
    return not _UNREAD_CLASSES.isdisjoint(element.get("class", "").split())


def split_blocks(parent: Element) -> Iterator[Element | InlineNodes]:
    """Each child block, and each run of text and inline elements between them."""
    run: list[str | Element] = []
    for node in list_nodes(parent):
        if isinstance(node, str):
            run += [node] if run or node.strip() else []
        elif is_unread(node):
            continue
        elif _BLOCK_TAGS.fullmatch(node.tag):
            yield from [run, node] if run else [node]
            run = []
        else:
            run.append(node)
    if run:
        yield run


def has_only_text_of(element: Element, parts: Iterable[Element]) -> bool:
    """False for HTML that imitates what an extension writes, but shows other text as well."""
    expected_length = sum(len("".join(part.text_content().split())) for part in parts)
    return len("".join(element.text_content().split())) == expected_length


def list_shown_attributes(element: Element) -> list[str]:
    has_hidden_value = element.tag == "li" or element.get("type") in ("checkbox", "radio", "hidden")
    names = _SHOWN_ATTRIBUTES[:-1] if has_hidden_value else _SHOWN_ATTRIBUTES
    return [name for name in names if element.get(name)]


def scan_inline(state: ExtractionState, nodes: InlineNodes, owner: str | None = None) -> InlineText:
    """`owner` names the block, such as a heading, that takes an annotation at the text's end."""
    scanner, offset = _Scanner(state), state.fragment.cursor.offset
    for node in nodes:
        scanner.add_node(node)
    plain = "".join(scanner.parts)
    numerals = [Span("numeral", start, end, text) for start, end, text in find_numerals(plain)]
    spans = sorted(scanner.spans + numerals, key=lambda span: (span.start, span.end))
    first_word = re.search(r"[^\W\d]+", plain[: spans[0].start] if spans else plain)
    location = state.fragment.cursor.locate_prose(first_word[0]) if first_word else None
    for span in spans:
        _locate_span(state, span)
    location = location or (spans[0].location if spans else state.fragment.cursor.locate_markup(""))
    text = InlineText(plain, spans, location, offset)
    _attach_annotations(state, text, owner)
    return text


def restore_tokens(state: ExtractionState, text: str) -> str:
    """Undo the lexer, in text that turned out to be code."""

    def restore_token(match: re.Match[str]) -> str:
        return state.fragment.tokens[int(match[1])].source

    for match in PLACEHOLDER.finditer(text):
        source = restore_token(match)
        state.consume_token(
            int(match[1]), source.replace("&", "&amp;").replace("<", "&lt;"), source
        )
    return PLACEHOLDER.sub(restore_token, text)


class _Scanner:
    def __init__(self, state: ExtractionState) -> None:
        self.state = state
        self.parts: list[str] = []
        self.length = 0
        self.spans: list[Span] = []

    def _append_text(self, text: str) -> None:
        self.parts.append(text)
        self.length += len(text)

    def _add_span(self, kind: str, shown: str, text: str, element: Element | None = None) -> Span:
        self.spans.append(Span(kind, self.length, self.length + len(shown), text, element=element))
        self._append_text(shown)
        return self.spans[-1]

    def add_node(self, node: str | Element, script: str | None = None) -> None:
        if isinstance(node, str):
            self._add_text(node, script)
        elif is_unread(node):
            return
        elif node.tag in ("code", "pre", "samp", "textarea"):
            self._add_span("code span", HIDDEN, restore_tokens(self.state, node.text_content()))
        else:
            self._add_element(node, node.tag if node.tag in _SCRIPT_DIGITS else script)

    def _add_element(self, element: Element, script: str | None) -> None:
        target = element.get("data-target")
        if element.tag == "img" and target and target.endswith(".py"):
            self._add_span("figure", HIDDEN, target, element)
            return
        if element.tag == "math":
            self._add_span("mathml", HIDDEN, "<math")
            return
        separator = (
            "\n" if element.tag in ("br", "text") or _BLOCK_TAGS.fullmatch(element.tag) else ""
        )
        for child in list_nodes(element):
            self.add_node(child, script)
        self._append_text(separator)
        if target is not None:
            self._add_span("link", "", target)
        for name in list_shown_attributes(element):
            self._add_span("attribute", "", name, element)

    def _add_text(self, text: str, script: str | None) -> None:
        offset = 0
        digits = _SCRIPT_DIGITS.get(script or "", {})
        for match in _TOKEN_OR_URL.finditer(text):
            self._append_text(text[offset : match.start()].translate(digits))
            offset = match.end()
            if match[1] is None:
                self._append_text(HIDDEN)
                continue
            token = self.state.fragment.tokens[int(match[1])]
            shown = {"literal": token.text or HIDDEN, "annotation": ""}.get(token.kind, HIDDEN)
            span = self._add_span(token.kind, shown, token.text)
            span.token_index, span.is_display = int(match[1]), token.is_display
        self._append_text(text[offset:].translate(digits))


def _locate_span(state: ExtractionState, span: Span) -> None:
    cursor = state.fragment.cursor
    if span.token_index >= 0:
        token = state.fragment.tokens[span.token_index]
        span.location, cursor.offset = token.location, token.offset + len(token.source)
    elif span.kind == "numeral":
        span.location = cursor.locate_prose(span.text.strip("-−%"))
    elif span.kind == "attribute" and span.element is not None:
        span.content = scan_inline(state, [span.element.get(span.text)])
        span.location = span.content.location
    else:
        span.location = cursor.locate_markup(span.text.partition("\n")[0])


def _attach_annotations(state: ExtractionState, text: InlineText, owner: str | None) -> None:
    previous: Span | None = None
    for span in text.spans:
        if span.kind in (*QUANTITIES, "code span", "figure"):
            previous = span
        if span.kind != "annotation":
            continue
        gap = text.plain[previous.end : span.start] if previous else "?"
        is_adjacent = not gap and state.fragment.tokens[span.token_index].source[0] == "{"
        may_be_apart = previous and (previous.is_display or previous.kind == "figure")
        if owner and not is_adjacent and not text.plain[span.end :].strip():
            text.annotations = state.read_annotation(span.token_index, owner)
        elif previous and (is_adjacent or (may_be_apart and not gap.strip())):
            previous.annotations = state.read_annotation(span.token_index, previous.kind)
        else:
            state.consume_token(span.token_index)
            message = (
                "this annotation follows nothing: put it straight after its formula or numeral"
            )
            state.report_error(span.location, "stray-annotation", message)
        previous = None
