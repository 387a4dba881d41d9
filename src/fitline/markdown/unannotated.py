"""A lint-only page: its formulas are typeset, and every other byte stays as Markdown wrote it."""

import re
from collections.abc import Mapping
from contextlib import suppress
from html import escape

from fitline.formula.errors import FormulaError
from fitline.formula.macros import Macro, expand_macros
from fitline.markdown.document import ConvertedPage, Document
from fitline.markdown.tokens import PLACEHOLDER

_TAG_OR_PLACEHOLDER = re.compile(rf"<[^<>]*>|{PLACEHOLDER.pattern}")


def extract_unannotated_document(page: ConvertedPage, macros: Mapping[str, Macro]) -> Document:
    tokens, formulas, expanded = page.lexed.tokens, {}, []
    for token in tokens:
        tex = token.text
        with suppress(FormulaError):  # MathJax will refuse it too, and it is left as typed
            tex, macros = expand_macros(tex, macros)
        expanded.append(tex.strip())

    def replace_match(match: re.Match[str]) -> str:
        if match[1] is None:  # only text can go in an attribute
            return PLACEHOLDER.sub(lambda inner: escape(tokens[int(inner[1])].source), match[0])
        token, tex = tokens[int(match[1])], expanded[int(match[1])]
        if not tex:  # it only defined macros
            return ""
        formulas[tex, token.is_display] = token.location
        classes = "maths display" if token.is_display else "maths"
        line = token.location.line
        return f'<span class="{classes}" data-tex="{escape(tex)}" data-line="{line}"></span>'

    html = _TAG_OR_PLACEHOLDER.sub(replace_match, page.html)
    return Document(
        path=page.source.path,
        html=html,
        title=page.toc[0]["name"] if page.toc and page.toc[0]["level"] == 1 else "",
        toc=page.toc,
        is_lint_only=True,
        formulas=formulas,
        ids=frozenset(re.findall(r'<\w[^<>]*? (?:id|name)="([^"]*)"', html)),
    )
