"""Parse, evaluate and verify TeX formulas, independently of regression and Markdown."""

lazy from fitline.formula.errors import FormulaError
lazy from fitline.formula.parser import parse

__all__ = ["FormulaError", "parse"]
