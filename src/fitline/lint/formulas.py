"""Extract the formulas of a text, with their macros expanded and their source locations."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import accumulate
from textwrap import shorten

from fitline.diagnostics import SourceLocation
from fitline.formula.errors import FormulaError, format_span
from fitline.formula.macros import (
    MAX_EXPANDED_TOKENS,
    Macro,
    expand_macros,
    parse_macro_definitions,
)
from fitline.formula.tree import Node
from fitline.markdown.lexer import tokenize_page
from fitline.markdown.source_map import PageSource, SourceMap

MAX_EXPANSION_PER_TEXT = 2_000_000  # characters that macros add
_MAX_QUOTE_LENGTH = 120
_SENTENCE_END = re.compile(r"[.?!]\s|\n#")
# In MyST and bookdown, these fences hold prose.
_PROSE_FENCE = re.compile(
    r"(?ms)^(`{3,})(\{(?:prf:\w+|note|tip|hint|warning|important|admonition|dropdown|exercise"
    r"|solution|theorem|lemma|corollary|proposition|definition|example|proof|remark)\b.*?)"
    r"(^\1[ \t]*$|\Z)"
)
# Pandoc reads these outside maths too.
_MACRO_LINE = re.compile(r"(?m)^[ \t]*\\(?:(?:re)?newcommand|def|DeclareMathOperator)\b.*")
# A book usually defines these in another file, and with these meanings.
_COMMON_MACROS = parse_macro_definitions(
    {
        **{
            name: rf"\operatorname{{{name}}}"
            for name in ("Var", "var", "Cov", "cov", "argmin", "argmax")
        },
        "E": r"\mathrm{E}",
        "norm": [r"\left\|#1\right\|", 1],
    }
)


@dataclass(frozen=True, eq=False)
class Formula:
    tex: str  # macros are expanded, and the line count is unchanged
    source_tex: str
    location: SourceLocation
    is_display: bool
    preceding_prose: str  # since the previous formula
    sentence: str  # the prose of the sentence around it

    def locate_span(self, start: int, end: int) -> SourceLocation:
        """Offsets are into `tex`. After a macro, the location is that of the line's first macro."""
        line_index = self.tex.count("\n", 0, start)
        offset = start - self.tex.rfind("\n", 0, start) - 1
        line, source_line = (tex.split("\n")[line_index] for tex in (self.tex, self.source_tex))
        width = min(end - start, len(line) - offset)
        if line[: offset + width] != source_line[: offset + width]:
            pairs = enumerate(zip(line[:offset], source_line, strict=False))
            offset, width = next((index for index, (a, b) in pairs if a != b), offset), 0
        column = offset + (1 if line_index else self.location.column)
        return SourceLocation(self.location.path, self.location.line + line_index, column, width)


def quote_node(node: Node) -> str:
    """The TeX of `node` for a message. A span may start or end within a font command's braces."""
    start, end, tex = node.span
    depths = [0, *accumulate((char == "{") - (char == "}") for char in tex[start:end])]
    for _ in range(-min(depths)):
        if opener := re.search(r"(?:\\[a-zA-Z]+)?\{\s*\Z", tex[:start]):
            start = opener.start()
    text = format_span((start, end, tex)) + "}" * (depths[-1] - min(depths))
    return shorten(text, _MAX_QUOTE_LENGTH, placeholder=" …")


def iter_formulas(text: str, path: str, macros: Mapping[str, Macro]) -> Iterator[Formula]:
    text = _PROSE_FENCE.sub(
        lambda match: " " * len(match[1]) + match[2] + " " * len(match[3]), text
    )
    macros = {**_COMMON_MACROS, **macros}
    for line in _MACRO_LINE.findall(text):
        with suppress(FormulaError):
            macros = expand_macros(line, macros)[1]
    page = tokenize_page(SourceMap(PageSource(path, text), text), dialect="foreign")
    previous_end = expansion_size = 0
    for token in page.tokens:
        prose = page.prose[previous_end : token.offset]
        previous_end, tex = token.offset + len(token.source), token.text
        # If macros stay unexpanded, the parser skips the members that use them.
        if expansion_size < MAX_EXPANSION_PER_TEXT:
            try:
                tex, macros = expand_macros(tex, macros)
                expansion_size += max(0, len(tex) - len(token.text))
            except FormulaError:
                expansion_size += MAX_EXPANDED_TOKENS  # a recursive macro costs this much
        before = _SENTENCE_END.split(page.prose[max(0, token.offset - 200) : token.offset])[-1]
        after = _SENTENCE_END.split(page.prose[previous_end : previous_end + 200])[0]
        yield Formula(tex, token.text, token.location, token.is_display, prose, f"{before} {after}")
