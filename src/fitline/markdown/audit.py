"""Find what a reader would take for maths, but that no claim accounts for."""

import re
from collections.abc import Iterator
from unicodedata import normalize

from fitline.markdown.inline import QUANTITIES, InlineText, Span
from fitline.markdown.state import ExtractionState
from fitline.numerals import HIDDEN, find_minus_sign, find_phrases, find_unicode_numerals

_OPERATOR = re.compile(r"\s*+(?:[−+×÷/=≈≠<>≤≥±^·]|(?<=\s)[-x*](?=\s))[\s(]*")
_PERCENT = re.compile(r"\s?%")
_PERCENT_WORD = re.compile(r"\s*(?:%|per\s?cent\b)")
_OPERAND_END, _OPERAND_START = r"[\w\0)\]%\u0300-\u036f]", r"[-−+(\[£€$√.]*[\w\0]"
_SYMBOL = r"(?:\0|\d|\b[^\W\d]\b|[A-Z]{3}|[²₀₁ᵢ])"
_RELATION = re.compile(
    rf"(?<={_OPERAND_END})\s?(?P<sign>[=≈≠≤≥≡∝]|[<>!]=)(?=\s?{_OPERAND_START})"
    # Menus are written File > Save, so these two need a symbol or number on each side.
    rf"|{_SYMBOL}\s?(?P<order>[<>])(?=\s?[-−£€$]?{_SYMBOL})"
)
# Markdown that the site's extensions did not convert, and the usual cause.
_UNCONVERTED = {
    r"\\[A-Za-z]{2,}": "this would show as raw TeX: put the formula between $ signs",
    r"(?m)^ *(?:!!!|\?\?\?\+?|===)(?= +[\w\"])": (
        'this would show as typed: write it as !!! note "Title", and list admonition, '
        "pymdownx.details and pymdownx.tabbed under markdown_extensions in mkdocs.yml"
    ),
    r"(?<=\n) *[-*+] (?=\S)": "this list would show as typed: put a blank line before it",
    r"\]\[[^\]\[\0]+\]|\[\^[^\]\s]+\]": "this reference has no definition on the page",
    r"\{ ?[#.][A-Za-z][\w-]* ?\}": (
        "this would show as typed: list attr_list under markdown_extensions in mkdocs.yml, and put "
        "the braces straight after a link, or on a line of their own under a paragraph"
    ),
}
_UNCONVERTED_PATTERNS = {re.compile(pattern): message for pattern, message in _UNCONVERTED.items()}


def audit_text(state: ExtractionState, text: InlineText, is_printed: bool) -> None:
    cursor = state.fragment.cursor
    end_offset = cursor.offset
    cursor.offset = text.offset
    for shown, code, message in _find_unaccounted_text(state, text, is_printed):
        state.report_error(cursor.locate_prose(shown), code, message)
    cursor.offset = end_offset
    _audit_quantities(state, text)


def _find_unaccounted_text(
    state: ExtractionState, text: InlineText, is_printed: bool
) -> Iterator[tuple[str, str, str]]:
    plain = text.plain
    for offset in find_unicode_numerals(plain):
        message = f"{plain[offset]} cannot be checked: write the number as maths"
        # It may have been typed in a <sup> or <sub> element.
        is_typed = plain[offset] in state.fragment.cursor.source_map.text
        yield (
            plain[offset] if is_typed else normalize("NFKC", plain[offset]),
            "unchecked-numeral",
            message,
        )
    for pattern, message in _UNCONVERTED_PATTERNS.items():
        if match := pattern.search(plain):
            yield match[0].strip(), "unconverted-markdown", message
    edges = {span.start: span for span in text.spans if span.kind in QUANTITIES}
    ends = {span.end for span in edges.values()}
    phrases = None
    for match in () if is_printed else _RELATION.finditer(plain):
        start, end = match.span(match.lastgroup or 0)
        phrases = find_phrases(plain, state.phrases) if phrases is None else phrases
        # Between two quantities it is arithmetic, which has its own message.
        is_arithmetic = {start, start - 1} & ends and {end, end + 1} & edges.keys()
        if not (is_arithmetic or any(first <= start < last for first, last in phrases)):
            message = "a relation in plain text is not executed: write it all as $…$"
            yield plain[start:end], "plain-text-relation", message


def _audit_quantities(state: ExtractionState, text: InlineText) -> None:
    """Correct numerals can still make a false statement, through the signs between them."""
    previous: Span | None = None
    was_joined = False
    for span in text.spans:
        if span.kind == "mathml":
            state.report_error(
                span.location, "unchecked-maths", "MathML is not checked: write it as TeX"
            )
        if span.kind not in QUANTITIES:
            continue
        is_token = span.kind != "numeral" and not span.is_display
        if is_token and find_minus_sign(text.plain, span.start) is not None:
            message = "the minus sign before this is not checked: put it in the maths"
            state.report_error(span.location, "unchecked-sign", message)
        if is_token and re.search(
            r"(?<![\w)\0.])\.\Z", text.plain[max(span.start - 2, 0) : span.start]
        ):
            message = "the decimal point before this is not checked: put it in the number"
            state.report_error(span.location, "unchecked-sign", message)
        if span.kind == "value" and _PERCENT_WORD.match(text.plain, span.end):
            message = "a per cent sign or word after a value is not checked: use a format such as"
            name = span.text.partition(":")[0]
            state.report_error(
                span.location, "unchecked-percent", f"{message} {{{{ {name}:.0% }}}}"
            )
        elif (_PERCENT_WORD if is_token else _PERCENT).match(text.plain, span.end):
            message = "the % after this is not checked: put it straight after the digits"
            state.report_error(span.location, "unchecked-percent", message)
        if previous and not (previous.is_display or span.is_display):
            between = text.plain[previous.end : span.start].replace(HIDDEN, "")
            is_joined = bool(_OPERATOR.fullmatch(between) or (not between and span.text[:1] == "−"))
            are_labels = "label" in previous.annotations and "label" in span.annotations
            if is_joined and not (was_joined or are_labels):
                message = "arithmetic in running text is not executed: write it all as $…$"
                state.report_error(previous.location, "plain-text-relation", message)
            was_joined = is_joined
        previous = span
