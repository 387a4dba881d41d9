"""Rules for an example that gives summary statistics and no data.

They are merged first, so each is used only if the usual rule lacks its inputs.
"""

from fitline.notation.types import Scalar


def b1(r: Scalar, sx: Scalar, sy: Scalar) -> Scalar:
    return r * sy / sx


def b0(y_bar: Scalar, b1: Scalar, x_bar: Scalar) -> Scalar:
    return y_bar - b1 * x_bar


def r2(r: Scalar) -> Scalar:
    return r**2
