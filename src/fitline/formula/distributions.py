"""The two sides of `A ∼ D`: the parameters of the distribution of A, and the stated ones.

A is a function of standard normal draws z. Its distribution follows exactly from its form: affine
for N, a quadratic form for χ², and a ratio of two quadratic forms for F and the square of t.
"""

from typing import TYPE_CHECKING

import numpy as np

from fitline.formula.errors import FormulaError, NoValueError, RefutedError, ShapeError, format_span
from fitline.formula.moments import Resampler
from fitline.formula.scope import Value
from fitline.formula.shapes import flatten_sides, format_shape, is_matrix
from fitline.formula.state import snap_to_zero
from fitline.formula.tree import Node

if TYPE_CHECKING:
    from fitline.formula.evaluator import Evaluator

_FORM_TOLERANCE = 1e-7  # the relative misfit that still counts as having the form
_EIGENVALUE_TOLERANCE = 1e-6
_MAX_FORM_SIZE = 16  # draws; fitting a form costs the sixth power of this


def _read_subject(evaluator: Evaluator, node: Node) -> tuple[Resampler, Node, Value]:
    subject, resampler = node.children[0], Resampler(evaluator, node)
    if subject.kind == "conditional":
        subject, *conditions = subject.children
        resampler.check_conditions(conditions)
    value = evaluator.evaluate(subject)
    if is_matrix(value) and 1 not in value.shape:
        message = f"only a scalar or vector has a distribution, and this is {format_shape(value)}"
        raise ShapeError(message, *subject.span)
    evaluator.state.budget.charge_matrix((np.size(value),) * 2, resampler.size, subject)
    evaluator.state.raise_tolerance(1e-9)
    return resampler, subject, value


def evaluate_normal(evaluator: Evaluator, node: Node) -> Value:
    """The actual or the stated parameters of `A ∼ N(mean, variance)`, side by side."""
    resampler, subject, value = _read_subject(evaluator, node)
    if node.text == "actual":
        mean, covariance = _fit_affine_function(resampler, subject)
        # Each element of a column of data is described by itself.
        return np.column_stack([mean, covariance if is_matrix(value) else np.diag(covariance)])
    parameters, size = node.children[1:], np.size(value)
    mean, variance = map(evaluator.evaluate, parameters)
    for parameter in parameters:
        if not resampler.is_fixed(parameter):
            message = f"{format_span(parameter.span)} is random, so it is not a parameter"
            raise RefutedError(message, *parameter.span)
    if is_matrix(value):
        mean = flatten_sides(value, mean, subject, parameters[0])[1]
        variance = flatten_sides(np.eye(size), variance, node, parameters[1])[1]
    elif np.ndim(mean) > np.ndim(value) or np.ndim(variance) > np.ndim(value):
        raise ShapeError("the parameters of a scalar must be scalars", *node.span)
    else:
        mean, variance = np.broadcast_to(mean, size), np.broadcast_to(variance, size)
    return np.column_stack([mean, np.reshape(variance, (size, -1))])


def evaluate_distribution(evaluator: Evaluator, node: Node) -> Value:
    """The degrees of freedom of a subject that is said to be χ², t or F."""
    resampler, subject, value = _read_subject(evaluator, node)
    if np.ndim(value):
        raise ShapeError(f"{format_span(subject.span)} must be a scalar here", *subject.span)
    if resampler.size > _MAX_FORM_SIZE:
        message = f"this distribution is checked on at most {_MAX_FORM_SIZE} random errors"
        raise NoValueError(message, *subject.span)
    point_count = resampler.size * (resampler.size + 1) + 20
    evaluator.state.budget.charge_matrix((point_count, point_count), 10 * point_count, subject)
    points = np.random.default_rng(0).normal(size=(point_count, resampler.size))
    values = np.array([resampler.get_sample(point).evaluate(subject) for point in points])
    if not np.isfinite(values).all():
        return np.float64(np.nan)
    if node.text == "χ":
        return _count_degrees(_fit_quadratic_form(points, values, subject), subject)
    return _count_ratio_degrees(points, values, node.text, subject)


def _create_form_error(subject: Node, form: str) -> FormulaError:
    message = f"{format_span(subject.span)} is not {form}, so its distribution cannot be executed"
    return FormulaError(message, *subject.span, code="not-executable")


def _fit_affine_function(resampler: Resampler, subject: Node) -> tuple[Value, Value]:
    """The mean and covariance of `subject`, which must be affine in the draws."""
    state = resampler.evaluator.state
    state.budget.check_step_limit(resampler.size**2, subject)

    def evaluate_at(draws: np.ndarray) -> np.ndarray:
        return np.ravel(state.add_noise(resampler.get_sample(draws).evaluate(subject)))

    mean = evaluate_at(np.zeros(resampler.size))
    weights = np.array([evaluate_at(axis) - mean for axis in np.eye(resampler.size)])
    scale = np.abs(mean) + np.abs(weights).sum(axis=0)
    for draws in (resampler.probe, -50 * np.cos(7 * resampler.probe)):
        misfit = np.abs(evaluate_at(draws) - mean - draws @ weights)
        if not (misfit <= _FORM_TOLERANCE * scale).all():
            raise _create_form_error(subject, "linear in the errors")
    return snap_to_zero(mean, 1e-12 * scale), weights.T @ weights


def _compute_monomials(points: np.ndarray) -> np.ndarray:
    rows, columns = np.triu_indices(points.shape[1])
    monomials: np.ndarray = points[:, rows] * points[:, columns]
    return monomials


def _to_symmetric_matrix(coefficients: np.ndarray, size: int) -> np.ndarray:
    matrix = np.zeros((size, size))
    matrix[np.triu_indices(size)] = coefficients / 2
    return matrix + matrix.T


def _fit_quadratic_form(points: np.ndarray, values: np.ndarray, subject: Node) -> np.ndarray:
    """The symmetric A for which each value is zᵀAz."""
    monomials = _compute_monomials(points)
    coefficients = np.linalg.lstsq(monomials, values)[0]
    if np.abs(monomials @ coefficients - values).max() > _FORM_TOLERANCE * np.abs(values).max():
        raise _create_form_error(subject, "a quadratic form in the errors")
    return _to_symmetric_matrix(coefficients, points.shape[1])


def _count_degrees(form: np.ndarray, subject: Node) -> Value:
    """zᵀAz is χ² exactly if A is a projection, and its rank is then the degrees of freedom."""
    eigenvalues = np.linalg.eigvalsh(form)
    is_one = np.abs(eigenvalues - 1) <= _EIGENVALUE_TOLERANCE
    if not is_one.any() or (np.abs(eigenvalues[~is_one]) > _EIGENVALUE_TOLERANCE).any():
        raise _create_mismatch_error(subject)
    return np.float64(is_one.sum())


def _create_mismatch_error(subject: Node) -> RefutedError:
    message = f"{format_span(subject.span)} does not have this distribution: check its scale"
    return RefutedError(message, *subject.span)


def _count_ratio_degrees(
    points: np.ndarray, values: np.ndarray, family: str, subject: Node
) -> Value:
    """F is a ratio of independent χ² variables, each divided by its degrees of freedom."""
    ratios = (values**2 if family == "t" else values)[:, None]
    scale = np.median(np.abs(ratios)) or 1.0
    # Each point gives one linear equation, zᵀAz − ratio · zᵀBz = 0, in the entries of A and B.
    monomials = _compute_monomials(points)
    system = np.hstack([monomials, -ratios / scale * monomials]) / (1 + np.abs(ratios / scale))
    _, singular_values, vectors = np.linalg.svd(system, full_matrices=False)
    if np.sum(singular_values <= _FORM_TOLERANCE * singular_values[0]) != 1:
        raise _create_form_error(subject, "a ratio of quadratic forms in the errors")
    numerator, denominator = (
        _to_symmetric_matrix(half, points.shape[1]) for half in np.split(vectors[-1], 2)
    )
    # Dividing zᵀBz by its degrees of freedom makes the trace of B equal 1.
    numerator, denominator = np.array([scale * numerator, denominator]) / np.trace(denominator)
    projections = [form / np.linalg.norm(form, 2) for form in (numerator, denominator)]
    degrees = np.array([_count_degrees(projection, subject) for projection in projections])
    is_independent = np.abs(projections[0] @ projections[1]).max() <= _EIGENVALUE_TOLERANCE
    if not is_independent or not abs(np.trace(numerator) - 1) <= _EIGENVALUE_TOLERANCE:
        raise _create_mismatch_error(subject)
    if family == "F":
        return degrees
    signs = np.sign(values * (points @ np.linalg.eigh(numerator)[1][:, -1]))
    if degrees[0] != 1 or np.ptp(signs):  # as for |t|
        raise _create_mismatch_error(subject)
    return degrees[1]


OPERATORS = {"distribution": evaluate_distribution, "normal": evaluate_normal}
