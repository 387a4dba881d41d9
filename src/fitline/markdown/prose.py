"""Turn the spans of running text into claims, and decide what each token shows."""

import re
from dataclasses import dataclass, field, replace
from html import escape
from typing import Literal

from fitline.claims import Claim, ValueFormatError
from fitline.markdown.audit import audit_text
from fitline.markdown.inline import InlineText, Span, is_unread, list_nodes
from fitline.markdown.state import ClaimContext, ExtractionState
from fitline.markdown.tokens import ASCII_PUNCTUATION, PLACEHOLDER, format_text_formula
from fitline.markup import Element
from fitline.numerals import find_phrases

DIRECTIVES = ("snippet", "code", "output", "table", "app", "drill", "counts")
_BINDING_KEYS = {"is", "cite", "label", "wrong"}
_APPROXIMATION = re.compile(
    r"(?:\b(?:about|around|roughly|nearly|almost|approximately)|[≈~])\s*[£€$]?\Z", re.I
)
_MACRO_DEFINITION = re.compile(r"\\(?:(?:re)?newcommand|def|DeclareMathOperator)\b")


@dataclass(frozen=True)
class Binding:
    """What one span is as a table's cell, or as a question's option."""

    span: Span
    quantity: str | None = None  # of its column
    row: int | Literal["sum", "mean"] | None = None
    row_count: int = 0
    option: Literal["key", "distractor"] | None = None


@dataclass
class ProseResult:
    claims: list[Claim] = field(default_factory=list)
    values: list[str] = field(default_factory=list)  # as printed


def read_prose(
    state: ExtractionState, text: InlineText, context: ClaimContext, binding: Binding | None = None
) -> ProseResult:
    """Add the text's claims to the page."""
    audit_text(state, text, context.is_printed)
    reader = _ProseReader(state, text, context, binding)
    for span in text.spans:
        reader.read_span(span)
    return reader.result


def get_plain_text(state: ExtractionState, node: Element | str) -> str:
    """The text of a node that has been read, with each formula in its TEXT_FORMULA form."""

    def collect_text(child: Element | str) -> str:
        if isinstance(child, str):
            return child
        return "" if is_unread(child) else "".join(map(collect_text, list_nodes(child)))

    text = PLACEHOLDER.sub(lambda m: state.fragment.text.get(int(m[1]), ""), collect_text(node))
    return " ".join(text.split())


def format_formula(state: ExtractionState, tex: str, span: Span) -> str:
    """The empty element that the formula is typeset into."""
    shown = "\n".join(line.strip() for line in tex.split("\n"))
    state.formulas.setdefault((shown, span.is_display), span.location)
    classes = "maths display" if span.is_display else "maths"
    reason = span.annotations.get("unchecked")
    extra = f' data-unchecked="{escape(reason)}"' if reason else ""
    line = span.location.line
    return f'<span class="{classes}" data-tex="{escape(shown)}" data-line="{line}"{extra}></span>'


class _ProseReader:
    def __init__(
        self,
        state: ExtractionState,
        text: InlineText,
        context: ClaimContext,
        binding: Binding | None,
    ) -> None:
        self.state, self.text, self.context, self.binding = state, text, context, binding
        self.result = ProseResult()
        has_numerals = any(span.kind == "numeral" for span in text.spans)
        self.phrases = find_phrases(text.plain, state.phrases) if has_numerals else []

    def read_span(self, span: Span) -> None:
        state = self.state
        match span.kind:
            case "formula":
                self._read_formula(span)
            case "numeral":
                self._read_numeral(span)
            case "value" | "directive":
                self._read_value(span)
            case "code span":
                self._read_code(span)
            case "literal":
                shown = span.text or state.fragment.tokens[span.token_index].source
                state.consume_token(span.token_index, escape(shown), shown)
            case "link":
                state.links.append((span.text, span.location))
            case "attribute" if span.content and span.element is not None:
                read_prose(state, span.content, self.context)
                span.element.set(span.text, get_plain_text(state, span.element.get(span.text)))
            case "figure":
                message = "a figure starts its own paragraph: put a blank line before it"
                state.report_error(span.location, "invalid-figure", message)

    def _add_claim(self, kind: Literal["formula", "numeral"], text: str, span: Span) -> None:
        context = self.state.apply_given(self.context, span.annotations.get("given"), span.location)
        own = {key: value for key, value in span.annotations.items() if key != "given"}
        before = self.text.plain[max(span.start - 20, 0) : span.start]
        claim = Claim(
            kind,
            text,
            span.location,
            own,
            context.given,
            context.premises,
            context.question,
            is_display=span.is_display,
            is_approximate=span.kind == "value" or bool(_APPROXIMATION.search(before)),
        )
        if (binding := self.binding) and binding.span is span:
            claim = replace(claim, option=binding.option)
            if binding.quantity and not own.keys() & {*_BINDING_KEYS, "unchecked"}:
                annotations = {"is": binding.quantity} | own
                claim = replace(
                    claim, annotations=annotations, row=binding.row, rows=binding.row_count
                )
        self.state.add_claim(claim)
        self.result.claims.append(claim)
        if own.keys() & {"suppose", "define"}:
            self.context = self.context.add_premises([claim])

    def _is_bound(self, span: Span) -> bool:
        return self.binding is not None and self.binding.span is span

    def _read_formula(self, span: Span) -> None:
        tex = self._expand_macros(span.text.translate(ASCII_PUNCTUATION), span)
        if not tex.strip():
            self.state.consume_token(span.token_index)
            return
        self._add_claim("formula", tex, span)
        html = format_formula(self.state, tex.strip(), span)
        self.state.consume_token(span.token_index, html, format_text_formula(tex))

    def _expand_macros(self, tex: str, span: Span) -> str:
        state = self.state
        if not (state.macros or state.services.macros or _MACRO_DEFINITION.search(tex)):
            return tex
        from fitline.formula.errors import FormulaError
        from fitline.formula.macros import expand_macros, parse_macro_definitions

        try:
            macros = state.macros or parse_macro_definitions(state.services.macros)
            tex, state.macros = expand_macros(tex, macros)
        except FormulaError as error:
            state.report_error(span.location, "invalid-macro", error.message)
            return ""
        return tex

    def _read_numeral(self, span: Span) -> None:
        text = span.text
        if "cite" in span.annotations and "%" not in self.text.plain[span.start : span.end]:
            text = text.rstrip("%")  # in "3 per cent", the fact is the 3
        if span.annotations.keys() & _BINDING_KEYS or self._is_bound(span):
            self._add_claim("numeral", text, span)
        elif self.context.has_note_markers and self._is_note_marker(span):
            self.state.counts["structural"] += 1
        elif any(start <= span.start < end for start, end in self.phrases):
            self.state.counts["cited"] += 1
        elif not self.context.is_printed:
            self._add_claim("numeral", text, span)

    def _is_note_marker(self, span: Span) -> bool:
        return (
            self.text.plain[span.start - 1 : span.end + 1] == f"({span.text})"
            and span.text.isdigit()
        )

    def _read_value(self, span: Span) -> None:
        state = self.state
        name, _, format_spec = span.text.translate(ASCII_PUNCTUATION).partition(":")
        context = state.apply_given(self.context, span.annotations.get("given"), span.location)
        text = "?"
        try:
            if span.kind == "directive" or (name.partition(" ")[0] in DIRECTIVES and " " in name):
                raise ValueFormatError("a directive goes on a line of its own, with no annotation")
            if state.is_verifiable(context.given):
                text = state.services.format_value(context.given, name.strip(), format_spec.strip())
        except ValueFormatError as error:
            state.report_error(span.location, "invalid-value", str(error))
        else:
            state.counts["generated"] += 1
            if self._is_bound(span):
                self._add_claim("numeral", text, span)
        self.result.values.append(text)
        state.consume_token(span.token_index, escape(text), text)

    def _read_code(self, span: Span) -> None:
        code = span.text.replace("\n", " ")
        if not span.annotations:
            self.state.quotations.append((code, span.location, "code span"))
        else:
            self._add_claim("numeral", code, span)
