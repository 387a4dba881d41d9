r"""Numbers the displays that have a \label, and resolves \eqref and \ref, within one page.

This rewrites each formula's TeX to use \tag and \href, so it must run before typesetting.
"""

import re
from collections.abc import Iterator
from itertools import count

lazy from fitline.markup import Element, find_by_class

COMMENT = re.compile(r"(\\.)|%[^\n]*", re.DOTALL)
LABEL = re.compile(r"\\label\s*\{([^{}]*)\}")
REFERENCE = re.compile(r"\\(eq)?ref\s*\{([^{}]*)\}")
TAG = re.compile(r"\\tag\s*\*?\s*\{((?:[^{}]|\{[^{}]*\})*)\}")
TEX_MARKUP = re.compile(r"[$\\{]")
NO_NUMBER = re.compile(r"\\(?:notag|nonumber)\b")
# An environment's start or end, a row separator with its spacing, another escape, or a brace.
STRUCTURE = re.compile(r"\\(?:begin|end)\s*\{[^{}]*\}|\\\\\*?(?:\[[^\]]*\])?|\\.|[{}]", re.DOTALL)
OUTER_ENVIRONMENT = re.compile(r"\\begin\s*\{(\w+)(\*?)\}(.*)\\end\s*\{\1\2\}", re.DOTALL)
ROW_ENVIRONMENTS = {"align", "alignat", "eqnarray", "flalign", "gather"}
SINGLE_ENVIRONMENTS = {"equation", "multline"}
# TeX gives each of these one number. With labels on several rows, it becomes its counterpart.
COUNTERPARTS = {"aligned": "align", "alignedat": "alignat", "gathered": "gather", "split": "align"}


def number_equations(tree: Element, prefix: str = "") -> list[tuple[Element, str]]:
    """Number the equations in `tree` as `prefix` + 1, 2, …, and return the invalid formulas.

    A labelled display gets the id eq:LABEL, and the attribute data-equation holds the number. A
    formula that is only a reference becomes an <a class="equation-reference">.
    """
    spans = find_by_class(tree, "span", "maths")
    next_numbers = (f"{prefix}{number}" for number in count(1))
    numbers: dict[str, str] = {}  # by id
    errors = []
    for span in spans:
        if "\\label" in span.get("data-tex", ""):
            errors += [(span, error) for error in _number_display(span, numbers, next_numbers)]
    for span in spans:
        if "ref" in span.get("data-tex", ""):
            errors += [(span, error) for error in _resolve_references(span, numbers)]
    return errors


def _format_id(label: str) -> str:
    return "eq:" + re.sub(r"[^\w:.-]+", "-", label.strip().removeprefix("eq:"))


def _get_tex(span: Element) -> str:
    return COMMENT.sub(r"\1", span.get("data-tex", "")).strip()


def _number_display(
    span: Element, numbers: dict[str, str], next_numbers: Iterator[str]
) -> Iterator[str]:
    tex = _get_tex(span)
    if not (match := LABEL.search(tex)):
        return
    if "display" not in span.get("class", "").split():
        yield f"{match[0]} is in an inline formula. Only a display, $$…$$, can have a number."
        return
    start, rows, end = _split_numbered_rows(tex)
    pieces = [start]
    for row, separator in rows:
        if labels := LABEL.findall(row):
            row = NO_NUMBER.sub("", LABEL.sub("", row))
            tag = TAG.search(row)
            number = tag[1] if tag else next(next_numbers)
            row += "" if tag else f"\\tag{{{number}}}"
            for label in labels:
                if (element_id := _format_id(label)) in numbers:
                    yield f"\\label{{{label}}} is already used on this page."
                else:
                    numbers[element_id] = number
                    _add_anchor(span, element_id, number)
        pieces += row, separator
    span.set("data-tex", "".join([*pieces, end]))


def _split_numbered_rows(tex: str) -> tuple[str, list[tuple[str, str]], str]:
    """The text before the rows, each row that can have a number with its separator, and the end."""
    match = OUTER_ENVIRONMENT.fullmatch(tex)
    if match and (rows := _split_rows(match[3])):
        name, star, body = match.groups()
        if name in COUNTERPARTS and sum(bool(LABEL.search(row)) for row, _ in rows) > 1:
            name = COUNTERPARTS[name]
        start, end = f"\\begin{{{name}{star}}}", f"\\end{{{name}{star}}}"
        if name in ROW_ENVIRONMENTS:
            return start, rows, end
        if name in SINGLE_ENVIRONMENTS:
            return start, [(body, "")], end
    return "", [(tex, "")], ""


def _split_rows(body: str) -> list[tuple[str, str]]:
    """The rows of an environment's body, or none if `body` closes that environment."""
    rows, depth, row_start = [], 0, 0
    for token in STRUCTURE.finditer(body):
        depth += token[0].startswith(("\\begin", "{")) - token[0].startswith(("\\end", "}"))
        if depth < 0:
            return []
        if depth == 0 and token[0].startswith("\\\\"):
            rows.append((body[row_start : token.start()], token[0]))
            row_start = token.end()
    return [*rows, (body[row_start:], "")]


def _add_anchor(span: Element, element_id: str, number: str) -> None:
    anchor = span
    if span.get("id"):
        anchor = span.makeelement("span")
        span.addprevious(anchor)
    anchor.set("id", element_id)
    if not TEX_MARKUP.search(number):
        anchor.set("data-equation", number)


def _resolve_references(span: Element, numbers: dict[str, str]) -> list[str]:
    tex = _get_tex(span)
    references = list(REFERENCE.finditer(tex))
    if unknown := [match for match in references if _format_id(match[2]) not in numbers]:
        return [f"{match[0]} refers to no \\label on this page." for match in unknown]
    # Links cannot be nested.
    is_in_link = next(span.iterancestors("a"), None) is not None

    def format_number(match: re.Match[str]) -> str:
        number = numbers[_format_id(match[2])]
        return f"({number})" if match[1] else number

    def format_tex(match: re.Match[str]) -> str:
        text = f"\\textrm{{{format_number(match)}}}"
        return f"{{{text}}}" if is_in_link else f"{{\\href{{#{_format_id(match[2])}}}{{{text}}}}}"

    if (match := REFERENCE.fullmatch(tex)) and not TEX_MARKUP.search(format_number(match)):
        span.attrib.clear()
        span.set("class", "equation-reference")
        span.text = format_number(match)
        if not is_in_link:
            span.tag = "a"
            span.set("href", f"#{_format_id(match[2])}")
    elif references:
        span.set("data-tex", REFERENCE.sub(format_tex, tex))
    return []
