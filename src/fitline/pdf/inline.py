"""Rules for text styles, inline code, and form controls."""

from fitline.markup import Element
from fitline.pdf.renderer import WHITESPACE, Rule, TypstRenderer, insert_breaks
from fitline.pdf.syntax import format_call, quote_string
from fitline.pdf.tree import get_text

MAX_UNBREAKABLE_CODE_LENGTH = 14
STYLE_FUNCTIONS = {
    "emph": ["em", "i", "cite", "dfn", "var"],
    "strong": ["strong", "b"],
    "sub": ["sub"],
    "underline": ["ins", "u"],
    "strike": ["del", "s", "strike"],
    "marked-text": ["mark"],
    "keyboard-key": ["kbd"],
    "small-text": ["small"],
    "quote": ["q"],
}


def create_style_rule(function: str) -> Rule:
    return lambda renderer, element: format_call(function, renderer.render_inline(element))


def render_code(_: TypstRenderer, element: Element) -> str:
    code = WHITESPACE.sub(" ", get_text(element))
    source = format_call("raw", quote_string(insert_breaks(code)))
    return format_call("box", source) if len(code) <= MAX_UNBREAKABLE_CODE_LENGTH else source


def render_input(_: TypstRenderer, element: Element) -> str:
    kind = element.get("type")
    if kind == "checkbox":
        return quote_string("☐" if element.get("checked") is None else "☑")
    return "" if kind in ("radio", "hidden", "password") else quote_string(element.get("value", ""))


RULES: dict[str, Rule] = {
    **{tag: create_style_rule(name) for name, tags in STYLE_FUNCTIONS.items() for tag in tags},
    **dict.fromkeys(["code", "samp", "tt"], render_code),
    "br": lambda *_: "linebreak()",
    "input": render_input,
}
