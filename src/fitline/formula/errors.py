"""The errors of parsing and evaluation, and the limits on a formula."""

import re

MAX_LENGTH = 4000
MAX_DEPTH = 30
MAX_DERIVATIVE_ORDER = 4
MAX_TERMS = 10_000
MAX_STEPS = 2_000_000
MAX_MATRIX_SIZE = 2000  # the side of the largest square matrix

Span = tuple[int, int, str]  # a start and an end, and the TeX that they are offsets into


class FormulaError(Exception):
    """The formula cannot be parsed or evaluated. The offsets are into `tex`, if that is set."""

    code = "invalid-formula"  # becomes Diagnostic.code

    def __init__(
        self, message: str, start: int = 0, end: int = 0, tex: str = "", *, code: str = ""
    ) -> None:
        super().__init__(message)
        self.message, self.start, self.end, self.tex = message, start, end, tex
        self.code = code or self.code


class RefutedError(FormulaError):
    """The formula was evaluated, and it is false."""

    code = "false-relation"


class ShapeError(RefutedError):
    """The dimensions of the operands do not conform."""

    code = "shape-mismatch"


class ConvergenceError(FormulaError):
    """An integral, limit, series or search did not converge to a finite value."""

    code = "no-convergence"


class OverflowLimitError(FormulaError):
    """A value exceeds the range of a float."""

    code = "overflow"


class NoValueError(FormulaError):
    """The scope lacks a variable that a symbol depends on."""

    code = "no-value"


class UnknownSymbolError(NoValueError):
    """The notation has no such symbol."""

    code = "unknown-symbol"


class StepLimitError(FormulaError):
    """The evaluation has exceeded its `StepBudget`."""

    code = "step-limit"


def format_span(span: Span) -> str:
    """The TeX of `span` on one line, for a message."""
    start, end, tex = span
    plain = re.sub(r"\\(?:mathrm|operatorname)\{(\w+)\}", r"\1", tex[start:end])
    if not re.search(r"\\begin\{(\w*matrix|cases|array)", plain):
        plain = re.sub(r"\\\\|&", " ", plain)  # alignment, and not the layout of a matrix
    return " ".join(re.sub(r"\\[,;!]|\\(left|right)\b", " ", plain).split())
