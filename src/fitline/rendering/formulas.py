"""Fill the empty formula elements of checked HTML with typeset maths."""

import re
from collections.abc import Iterable
from html import escape, unescape
from pathlib import Path
from typing import Any

from fitline.markdown.tokens import TEXT_FORMULA
from fitline.markup import Element
from fitline.typesetting import Formula, TypesetError, TypesetFormula, typeset_formulas

# Typeset HTML is bulky, so it goes into the page's text, and never into a tree.
_SPAN = re.compile(
    r"""<span class="(?P<classes>maths[^"]*)" data-tex=(?P<quote>["'])(?P<tex>.*?)(?P=quote)"""
    r"(?P<attributes>[^>]*)></span>",
    re.S,
)
_TOUCHING = re.compile(rf"(?P<before>[(“‘]*){_SPAN.pattern}(?P<after>[^\s<]*)", re.S)
# A control takes its name from its text, and MathML alone gives it none.
_FORMULAS_IN_CONTROLS = "(.//a | .//summary | .//label | .//div[@class='option'])//span[@data-tex]"


def mark_formulas_in_controls(root: Element) -> None:
    for span in root.xpath(_FORMULAS_IN_CONTROLS):
        span.set("data-named", "")


class FormulaRenderer:
    def __init__(self, cache_directory: Path) -> None:
        self.cache_directory = cache_directory
        self.typeset: dict[Formula, TypesetFormula | None] = {}  # None if MathJax rejects it

    def typeset_texts(self, texts: Iterable[str]) -> None:
        """Typeset the formulas of these pages in one batch, since Node.js is slow to start."""
        found: list[Formula] = []
        for text in texts:
            found += map(_get_formula, _SPAN.finditer(text))
            found += [(unescape(tex), False) for tex in TEXT_FORMULA.findall(text)]
        missing = [formula for formula in dict.fromkeys(found) if formula not in self.typeset]
        try:
            results = typeset_formulas(missing, self.cache_directory)
        except TypesetError as error:
            self.typeset |= dict.fromkeys(error.problems)
            missing = [formula for formula in missing if formula not in error.problems]
            results = typeset_formulas(missing, self.cache_directory)
        self.typeset |= zip(missing, results, strict=True)

    def render_html(self, html: str, *, keeps_punctuation: bool = True) -> str:
        """`keeps_punctuation` moves what touches an inline formula into its box, on its line."""

        def render_match(match: re.Match[str]) -> str:
            formula, before, after = _get_formula(match), match["before"], match["after"]
            result, is_display = self.typeset[formula], formula[1]
            if result is None:
                # As arithmatex leaves it, for the MathJax of a site that has macros of its own.
                tex = rf"\[{formula[0]}\]" if is_display else rf"\({formula[0]}\)"
                return f'{before}<span class="arithmatex">{escape(tex, False)}</span>{after}'
            drawn = result.html
            if " data-named" in match["attributes"]:
                drawn = drawn.replace("<math", f'<math aria-label="{escape(result.text)}"', 1)
            attributes = re.sub(r' data-(?:line|named)(?:="\d*")?', "", match["attributes"])
            attributes += f' data-tex="{escape(formula[0])}" data-text="{escape(result.text)}"'
            # A display may scroll. The page's script clears this if it fits.
            attributes += ' tabindex="0"' * is_display
            opening = f'<span class="{match["classes"]}"{attributes}>'
            if is_display or not keeps_punctuation:
                return f"{before}{opening}{drawn}</span>{after}"
            return f"{opening}{before}{drawn}{after}</span>"

        return _TOUCHING.sub(render_match, self.resolve_in_html(html))

    def replace_rejected(self, html: str) -> str:
        """Show as code the TeX of a lint-only page that only the site's own MathJax can set."""
        self.typeset_texts([html])
        return _SPAN.sub(
            lambda span: (
                span[0]
                if self.typeset[_get_formula(span)]
                else f"<code>{escape(_get_formula(span)[0])}</code>"
            ),
            html,
        )

    def render_searchable(self, html: str) -> str:
        """The same HTML with each formula as text."""
        return _SPAN.sub(
            lambda match: escape(self._get_text(_get_formula(match))), self.resolve_in_html(html)
        )

    def resolve_in_html(self, html: str) -> str:
        return TEXT_FORMULA.sub(lambda m: escape(self._get_text((unescape(m[1]), False))), html)

    def resolve_text(self, text: str) -> str:
        return TEXT_FORMULA.sub(lambda match: self._get_text((match[1], False)), text)

    def resolve_toc(self, toc: Iterable[dict[str, Any]]) -> list[Any]:
        entries = []
        for entry in toc:
            name = self.resolve_in_html(entry["name"])
            children = self.resolve_toc(entry["children"])
            entries.append(entry | {"name": name, "html": name, "children": children})
        return entries

    def _get_text(self, formula: Formula) -> str:
        if formula not in self.typeset:
            self.typeset_texts([f"\ufdd2{escape(formula[0])}\ufdd3"])
        result = self.typeset.get(formula)
        return result.text if result else formula[0]


def _get_formula(span: re.Match[str]) -> Formula:
    return unescape(span["tex"]), "display" in span["classes"].split()
