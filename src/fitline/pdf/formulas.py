"""Rules for inline and display formulas. A formula of any width is printed within the margins."""

import re
from functools import lru_cache

from lxml import etree

from fitline.markup import Element
from fitline.pdf import maths, maths_rows
from fitline.pdf.renderer import Rule, TypstRenderer
from fitline.pdf.syntax import format_call, join_content, quote_string
from fitline.pdf.tree import get_classes, get_text
from fitline.typesetting import Formula

# These are counts of characters.
MAX_UNBREAKABLE_LENGTH = 18
MAX_TERM_LENGTH = 40
# In ems: a little less than a line of the book.
MAX_UNMEASURED_WIDTH = 34
TALL_CONSTRUCT = re.compile(r'<mfrac|<mtable|<munderover|displaystyle="true"')
INTERNAL_LINK = re.compile(r' href="#([\w:.-]+)"')


def get_formula(span: Element) -> Formula:
    return span.get("data-tex", ""), "display" in get_classes(span)


def render_inline_formula(renderer: TypstRenderer, span: Element) -> str:
    if span.get("data-tex") is None:
        return renderer.render_inline(span)
    return _format_inline(*_get_mathml_and_text(renderer, span))


def render_display_formula(renderer: TypstRenderer, span: Element) -> str:
    if span.get("data-tex") is None:
        return renderer.render_blocks(span)
    mathml, text = _get_mathml_and_text(renderer, span)
    return join_content(_format_display(root, text) for root in maths_rows.split_display(mathml))


def render_mathml(_: TypstRenderer, element: Element) -> str:
    for annotation in list(element.iter("annotation", "annotation-xml")):
        annotation.clear()
    mathml = etree.tostring(element, encoding="unicode", with_tail=False)
    return _format_inline(mathml, " ".join(get_text(element).split()))


def _get_mathml_and_text(renderer: TypstRenderer, span: Element) -> tuple[str, str]:
    def add_label(match: re.Match[str]) -> str:
        is_printed = match[1] in renderer.chapter.references
        label = f"{renderer.chapter.page.uri}#{match[1]}".encode().hex()
        return f' {maths.LINK_LABEL}="{label}"' if is_printed else ""

    formula = renderer.formulas[get_formula(span)]
    return INTERNAL_LINK.sub(add_label, formula.mathml), formula.text


def _quote_alt(text: str) -> str:
    return quote_string(text or "blank")


@lru_cache(maxsize=512)
def _format_inline(mathml: str, text: str) -> str:
    root = maths.parse_mathml(mathml)
    # A line may break at an operator, but a short formula is easier to read whole.
    is_unbreakable = " " in text and len(text) <= MAX_UNBREAKABLE_LENGTH
    function = "unbreakable-maths" if is_unbreakable else "inline-maths"
    source = format_call(function, f"${maths.convert_formula(root)}$", _quote_alt(text))
    if TALL_CONSTRUCT.search(mathml):
        source = format_call("tall-maths", source)
    if maths_rows.measure_longest_term(root) > MAX_TERM_LENGTH:
        return format_call("fitted-maths", source)
    return source


def _format_display(root: Element, text: str) -> str:
    number = maths_rows.extract_number(root)
    if row_numbers := maths_rows.list_row_numbers(root):
        function = f"row-number => ${maths_rows.convert_numbered_rows(root)}$"
        numbers = map(quote_string, row_numbers)
        return format_call("numbered-rows", function, _quote_alt(text), numbers)
    source, max_width = f"${maths.convert_formula(root)}$", maths_rows.compute_max_width(root)
    if number is None and max_width < MAX_UNMEASURED_WIDTH:
        return format_call("narrow-maths", source, _quote_alt(text), f"{max_width:.1f}em")
    # Only a long formula can be too wide, so a short one needs no alternative layout.
    is_long = len(text) > MAX_TERM_LENGTH
    stacked = maths_rows.stack_relations(root) if is_long else None
    return format_call(
        "display-maths",
        source,
        _quote_alt(text),
        number=quote_string(number),
        stacked=stacked and f"${stacked}$",
        can_wrap=is_long and maths_rows.measure_longest_term(root) <= MAX_TERM_LENGTH,
    )


BLOCK_RULES: dict[str, Rule] = {"span.display": render_display_formula}
INLINE_RULES: dict[str, Rule] = {"span.maths": render_inline_formula, "math": render_mathml}
