"""Replace a page's formulas, values and annotations with placeholders, before Markdown sees them.

Markdown would lose their columns, split `$|r|$` at a table's bars, and reject an annotation on
an admonition's first line. Numerals stay in the text: they are read from the converted HTML.
"""

import re
from dataclasses import dataclass, replace

from fitline.diagnostics import Diagnostic
from fitline.markdown import annotations
from fitline.markdown.annotations import ANNOTATION, KEYS
from fitline.markdown.source_map import SourceMap
from fitline.markdown.tokens import CLASS_PREFIX, Fence, Token, TokenKind, format_placeholder

EXPECTED_OUTPUT = "<!--pytest-codeblocks:expected-output-->"
PYTHON_LANGUAGES = ("python", "py", "python3", "py3", "pycon", "ipython", "ipython3", "numpy")

_IN_PARAGRAPH = r"(?!\n[ \t>]*\n)"
# Other renderers allow a blank line in a display. A heading, a fence or a sentence still ends it.
_IN_FOREIGN_DISPLAY = r"(?!\n[ \t>]*\n\s*+(?:#|```|[A-Za-z]+,? [a-z]{2,} [a-z]{2,}))"
_INLINE_CODE = r"`(?:r|\{\w+\}) [^`\n]*`"  # in R Markdown and Quarto; it may contain a $
_LINE_PREFIX = r"[ \t>]*+"
_FENCE = (
    rf"^(?P<indent>{_LINE_PREFIX})(?P<marker>`{{3,}}+(?![^\n`]*`)|~{{3,}}+)(?P<info>[^\n]*)"
    rf"(?P<fence>.*?(?:\n{_LINE_PREFIX}(?P=marker)[`~]*[ \t]*$|(?P<unterminated>\Z)))"
)
_VERBATIM = (
    rf"(?<!`)(?P<ticks>`++)(?:{_IN_PARAGRAPH}.)+?(?<!`)(?P=ticks)(?!`)"
    r"|<(?P<tag>script|style|pre|code|textarea)\b.*?(?:</(?P=tag)>|\Z)"
    r"""|</?[A-Za-z][\w-]*(?:\s+[\w:-]+(?:=(?:"[^"]*"|'[^']*'|[^\s<>]+))?)*+\s*/?>"""
    r"|\]\([^\s()$]*|\[\^[^\]\s]+\]|https?://[^\s<>()\[\]{}$|]+"
    rf"|^{_LINE_PREFIX}(?:\d+\. (?!\[[ xX]\])|\[[^\]\n$]+\]: +\S+$)"
)
_BRACKETS = (
    rf"\\\[(?P<bracketed>(?:\\[^\]\[]|(?<=\\\\)\[|{_IN_PARAGRAPH}[^\\])++)\\\]"
    rf"|\\\((?P<parenthesized>(?:\\[^)(]|{_IN_PARAGRAPH}[^\\])++)\\\)"
)


def _build_display_pattern(guard: str, escape: str = r"\\.") -> str:
    return rf"\$\$(?P<display>(?:{escape}|{guard}[^\\$]|\$(?!\$))++)\$\$"


def _build_environment_pattern(guard: str, extra_names: str = "") -> str:
    names = f"equation|align|alignat|gather|multline{extra_names}"
    return (
        rf"(?P<environment>\\begin\{{(?P<name>(?:{names})\*?)\}}"
        rf"(?:{guard}(?!\\(?:begin|end)\{{(?P=name)\}}).)*+\\end\{{(?P=name)\}})"
    )


def _build_inline_pattern(escape: str = r"\\.") -> str:
    # A dollar sign before a digit, or between a space and a word, closes nothing.
    return (
        rf"\$(?P<inline>(?P<padded>\s)?(?:{escape}|{_IN_PARAGRAPH}[^\\$])++)"
        r"(?(padded)\$|(?:(?<!\s)\$|\$(?![\w\\])))(?![0-9])"
    )


_ENVIRONMENT = _build_environment_pattern(_IN_PARAGRAPH)
# On a page that was not written for Fitline, $HOME/$USER and "$ 5" are not maths.
_STRICT_INLINE = rf"(?<!\w)\$(?P<inline>(?!\s)(?:\\.|{_IN_PARAGRAPH}[^\\$])++)(?<!\s)\$(?!\w)"
_NOT_MATHS = rf"{_FENCE}|(?P<comment><!--.*?(?:-->|\Z))|(?P<verbatim>{_VERBATIM})"
_COMMON = f"{_NOT_MATHS}|{_build_display_pattern(_IN_PARAGRAPH)}"
_FOREIGN_ESCAPE = rf"{_INLINE_CODE}|\\."
_PATTERNS = {
    "checked": (
        r"^(?P<margin>[ \t]*)\{\{\s*(?P<directive>counts|[a-z]+ +[\w./:-]+)\s*\}\}[ \t]*$"
        rf"|{_COMMON}|{_BRACKETS}|{_ENVIRONMENT}|{_build_inline_pattern()}"
        r"|^(?P<option> +)(?=(?:[-*+]|\d+\.) \[[ xX]\])|^(?P<reply> +)(?=>)"
        r"|(?P<reference>\\eqref\{[^{}\n]*\})"
        r"|\{\{ *(?P<value>[^{}\s](?:[^{}\n]|\{[^{}\n]*\})*?) *\}\}"
        rf"|(?P<annotation>{ANNOTATION})|\\(?P<literal>\$)|(?P<escape>\\[\\`{{])"
        rf"|(?P<unclosed>\$\$?|\\[\[(]|\{{\{{|\{{\s*(?:{'|'.join(sorted(KEYS))})\s*=)"
    ),
    "arithmatex": rf"{_COMMON}|{_BRACKETS}|{_ENVIRONMENT}|{_STRICT_INLINE}|(?P<escape>\\.)",
    "unannotated": rf"{_COMMON}|{_STRICT_INLINE}|(?P<escape>\\.)",
    "foreign": (
        f"{_NOT_MATHS}|{_build_display_pattern(_IN_FOREIGN_DISPLAY, _FOREIGN_ESCAPE)}|{_BRACKETS}"
        f"|{_build_environment_pattern(_IN_FOREIGN_DISPLAY, '|aligned|eqnarray')}"
        rf"|{_build_inline_pattern(_FOREIGN_ESCAPE)}|(?P<escape>\\.)"
    ),
}
_DISPLAY_GROUPS = ("display", "bracketed", "environment")
_LINE_END = re.compile(r"(?m)[ \t]*$")
_TITLE_LINE = re.compile(r"[ \t>]*(?:(?:[-*+]|\d+\.) +)?(?:!!!|\?\?\?|===|///)")
_ANNOTATED_TITLE = re.compile(
    r"(?m)(!!!|\?\?\?\+?|===[+!]*)((?: *[\w-]++)*+)(?: +[\"“]([^\n]*)[\"”])?\ufdd0(\d+)\ufdd1 *$"
)


@dataclass(frozen=True)
class LexedPage:
    markdown: str  # with placeholders
    tokens: tuple[Token, ...]
    fences: tuple[Fence, ...]
    prose: str  # the input, with maths, code and markup blanked
    diagnostics: tuple[Diagnostic, ...]


def replace_pasted_spaces(text: str) -> str:
    """Pasted text has non-breaking spaces where Markdown's syntax needs ordinary ones."""
    syntax = r"(?m)^[\s\xa0]*(?:!!!|\?\?\?|===).*|^(?:[^\w\n]|\d+\.)+|\xa0(?=[{|])|(?<=\|)\xa0"
    return re.sub(syntax, lambda m: m[0].replace("\xa0", " "), text) if "\xa0" in text else text


def tokenize_page(source_map: SourceMap, dialect: str = "checked") -> LexedPage:
    """`dialect` is checked; arithmatex or unannotated, to typeset a lint-only page; or foreign."""
    return _Lexer(source_map, dialect).tokenize()


class _Lexer:
    def __init__(self, source_map: SourceMap, dialect: str) -> None:
        self.source_map, self.text, self.dialect = source_map, source_map.text, dialect
        self.tokens: list[Token] = []
        self.fences: list[Fence] = []
        self.diagnostics: list[Diagnostic] = []
        self.output: list[str] = []
        self.fence_end = 0
        self.option: re.Match[str] | None = None  # the indentation of the latest one

    def tokenize(self) -> LexedPage:
        prose, offset = [], 0
        # The lookahead lets the search skip ordinary words.
        pattern = rf"(?:^|(?=[`$\\{{<\[\]h]))(?:{_PATTERNS[self.dialect]})"
        for match in re.finditer(pattern, self.text, re.S | re.M):
            self.output.append(self.text[offset : match.start()])
            prose += [self.output[-1], " " * len(match[0])]
            self.output.append(self._replace_match(match))
            offset = match.end()
        markdown = "".join(self.output) + self.text[offset:]
        return LexedPage(
            _ANNOTATED_TITLE.sub(self._move_title_annotation, markdown),
            tuple(self.tokens),
            tuple(self.fences),
            "".join(prose) + self.text[offset:],
            tuple(self.diagnostics) if self.dialect == "checked" else (),
        )

    def _report_error(self, start: int, end: int, code: str, message: str) -> None:
        self.diagnostics.append(Diagnostic(self.source_map.locate(start, end), message, code))

    def _add_token(
        self, kind: TokenKind, match: re.Match[str], start: int, text: str, is_display: bool = False
    ) -> str:
        location = self.source_map.locate(start, start + len(text))
        self.tokens.append(Token(kind, text, match[0], match.start(), location, is_display))
        return format_placeholder(len(self.tokens) - 1)

    def _replace_match(self, match: re.Match[str]) -> str:
        match group := match.lastgroup or "":
            case "verbatim" | "escape":
                return match[0]
            case "fence":
                return self._replace_fence(match)
            case "comment":
                self._check_comment(match)
                return match[0]
            case "directive":
                placeholder = self._add_token(group, match, match.start(group), match[group])
                return f"\n{match['margin']}{placeholder}\n"
            case "value" | "literal":
                return self._add_token(group, match, match.start(group), match[group])
            case "annotation":
                return self._replace_annotation(match)
            case "unclosed":
                self._report_error(
                    *match.span(), "unclosed-delimiter", self._explain_unclosed(match)
                )
                return self._add_token("literal", match, match.start(), "")
            case "option":
                self.option = match
                return match[0]
            case "reply":
                return self._align_reply(match)
        if self.dialect in ("arithmatex", "unannotated") and not self._is_maths_in_markdown(match):
            return match[0]
        return self._replace_formula(match, group, group in _DISPLAY_GROUPS)

    def _align_reply(self, match: re.Match[str]) -> str:
        """Directly under its option, Markdown takes a deeply indented > for text."""
        if self.option and self.text.find("\n\n", self.option.end(), match.start()) < 0:
            return f"{self.option[0]}  "
        self.option = None
        return match[0]

    def _is_maths_in_markdown(self, match: re.Match[str]) -> bool:
        """Whether a site without Fitline would also take it for maths."""
        before = self.text[self.text.rfind("\n", 0, match.start()) + 1 : match.start()]
        if match.lastgroup == "bracketed":
            return not before.strip(" \t>")
        is_table_row = before.lstrip(" \t>").startswith("|") or (
            " | " in match[0] and "|" in before
        )
        return not (is_table_row and re.search(r"(?<!\\)\|", match[0]))

    def _replace_formula(self, match: re.Match[str], group: str, is_display: bool) -> str:
        start, tex = match.start(group), match[group]
        if group == "fence":
            tex = tex.rpartition("\n")[0]
        elif len(tex) > 2 and tex[0] == tex[-1] == "`":  # GitHub's $`…`$
            start, tex = start + 1, tex[1:-1]
        if "\n" in tex and (depth := self._get_line_prefix(match).count(">")):
            marker = rf"(?<=\n)(?:[ \t]*>){{1,{depth}}}"
            tex = re.sub(marker, lambda prefix: " " * len(prefix[0]), tex)
        if self.dialect == "checked" and re.search(r"\{\{ +\w+(?::\S+)? +\}\}", tex):
            message = "{{ … }} works outside maths only: type the number here, and it is checked"
            self._report_error(*match.span(), "value-in-maths", message)
            return self._add_token("literal", match, start, "")
        start += len(tex) - len(tex.lstrip())
        return self._add_token("formula", match, start, tex.strip(), is_display)

    def _get_line_prefix(self, match: re.Match[str]) -> str:
        line_start = self.text.rfind("\n", 0, match.start()) + 1
        line = self.text[line_start : match.end()]
        return line.removesuffix(line.lstrip(" \t>"))

    def _replace_annotation(self, match: re.Match[str]) -> str:
        items, start = annotations.split_items(match[0]), match.start()
        previous = self.text[start - 1 : start]
        is_on_title = _LINE_END.match(self.text, match.end()) and _TITLE_LINE.match(
            self.text, self.text.rfind("\n", 0, start) + 1
        )
        is_on_quantity = previous.isdigit() or previous in ("$", "%")
        if not (is_on_title or is_on_quantity or any(map(annotations.is_fitline_item, items))):
            return match[0]
        attributes = [] if is_on_title else list(filter(annotations.is_html_attribute, items))
        if attributes == items:
            return match[0]
        own_items = " ".join(item for item in items if item not in attributes)
        placeholder = self._add_token("annotation", match, start, f"{{{own_items}}}")
        # The space before an annotation goes with it, unless it is the line's indentation.
        stripped = self.output[-1].rstrip(" ")
        if not stripped.endswith("\n"):
            source = self.output[-1][len(stripped) :] + match[0]
            self.output[-1], self.tokens[-1] = stripped, replace(self.tokens[-1], source=source)
        if not attributes:
            return placeholder
        attribute_list = f"{{{' '.join(attributes)}}}"
        is_inline = previous in (")", "]")
        return attribute_list + placeholder if is_inline else f"{placeholder} {attribute_list}"

    def _move_title_annotation(self, match: re.Match[str]) -> str:
        marker, classes, title, index = match.groups()
        if self.tokens[int(index)].kind != "annotation":
            return match[0]
        if marker.startswith("="):
            return f'{marker} "{title or ""}{format_placeholder(int(index))}"'
        quoted_title = "" if title is None else f' "{title}"'
        return f"{marker}{classes} {CLASS_PREFIX}{index}{quoted_title}"

    def _replace_fence(self, match: re.Match[str]) -> str:
        indent, info = match["indent"], match["info"].strip()
        opening = match.start("marker"), match.end("info")
        if match["unterminated"] is not None:
            message = f"this fence is never closed: end it with {match['marker']}"
            self._report_error(*opening, "unclosed-delimiter", message)
            return match[0]
        language = re.split(r"[^\w+-]", re.sub(r"^\{ *\.", "", info))[0].lower()
        is_maths = language == "math" or info == "{math}"
        if is_maths and self.dialect in ("checked", "foreign"):
            return indent + self._replace_formula(match, "fence", is_display=True)
        label = re.search(r" *\{ *label *\}", info) if self.dialect == "checked" else None
        lines = match["fence"].split("\n")[1:-1]
        code = "".join(line[len(indent) :] + "\n" for line in lines).replace("\u00a0", " ")
        fence = Fence(language, code, self.source_map.locate(*opening), "{label}" if label else "")
        is_included = self.source_map.is_added(*match.span())
        if info == "python" and is_included and not self.source_map.is_added(*opening):
            message = "pytest does not expand --8<--: open this fence with ```py"
            self._report_error(*opening, "pytest-mismatch", message)
        if "".join(self.text[self.fence_end : match.start()].split()) == EXPECTED_OUTPUT:
            self._attach_expected_output(fence, match)
        else:
            self.fences.append(fence)
        self.fence_end = match.end()
        return match[0].replace(label[0], "", 1) if label else match[0]

    def _attach_expected_output(self, fence: Fence, match: re.Match[str]) -> None:
        if not match["marker"].startswith("`"):
            message = "pytest does not read this output: fence it with ```"
            self._report_error(*match.span("marker"), "pytest-mismatch", message)
        if self.fences:
            self.fences[-1] = replace(self.fences[-1], expected_output=fence)

    def _check_comment(self, match: re.Match[str]) -> None:
        start = match.start()
        if not match[0].endswith("-->"):
            message = "this comment is never closed: end it with -->"
            self._report_error(start, start + 4, "unclosed-delimiter", message)
        elif fence := re.search(r"(?m)^[ \t]*(```python)[ \t]*$", match[0]):
            message = "pytest runs a ```python fence even inside a comment: open it with ```py"
            self._report_error(
                start + fence.start(1), start + fence.end(1), "pytest-mismatch", message
            )
        elif re.match(r"<!--[-\s]*pytest[-.]", match[0]):
            is_after_code = self.fences and self.fences[-1].language in PYTHON_LANGUAGES
            is_adjacent = is_after_code and not self.text[self.fence_end : start].strip()
            if match[0].replace(" ", "") != EXPECTED_OUTPUT or not is_adjacent:
                message = f"only {EXPECTED_OUTPUT} is supported, between Python code and its output"
                self._report_error(*match.span(), "pytest-mismatch", message)

    def _explain_unclosed(self, match: re.Match[str]) -> str:
        opener = match[0]
        if opener == "{{":
            return "this {{ is never closed: write a value as {{ rse:.3f }}"
        if opener.startswith("{"):
            return 'this annotation cannot be parsed: write it as {key="value"}, on one line'
        if opener == "$" and self.text[match.end() : match.end() + 2].strip()[:1].isdigit():
            return r"this $ opens maths that is never closed: for money, write \$"
        closer = {r"\[": r"\]", r"\(": r"\)"}.get(opener, opener)
        return f"this {opener} is never closed: end the maths with {closer}, before any blank line"
