"""TeX to HTML, MathML and plain text, by MathJax. The site and the book share this one engine."""

from fitline.typesetting.engine import (
    Formula,
    TypesetError,
    TypesetFormula,
    cache_formulas,
    typeset_formulas,
)
from fitline.typesetting.equations import number_equations

__all__ = [
    "Formula",
    "TypesetError",
    "TypesetFormula",
    "cache_formulas",
    "number_equations",
    "typeset_formulas",
]
