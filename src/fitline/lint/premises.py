"""Solve earlier equations numerically, to test whether a later one follows from them."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

import numpy as np

from fitline.formula.errors import FormulaError, StepLimitError
from fitline.formula.scope import Value
from fitline.formula.tree import Node
from fitline.lint.readings import Choices, Reading
from fitline.lint.samples import Sample, get_variable_name, is_free_variable, subtract_values
from fitline.lint.search import Equation, Overrides, ReadingSearch

_SOLVABLE_NAMES = ("parameters", "estimates", "sigma")
_DATA_NAMES = ("inputs", "y")
_MAX_UNKNOWN_COUNT = 32  # scalars
_MAX_VARIABLE_COUNT = 3  # that are solved for in turn
_MAX_ITERATION_COUNT = 14
_DIFFERENCE_STEP = 1e-6


class PremiseSolver:
    def __init__(self, search: ReadingSearch) -> None:
        self.search = search
        self._solutions: dict[tuple[object, ...], dict[str, Value] | None] = {}

    def iter_solutions(
        self, premises: Sequence[Equation], choices: Choices, conclusion: Sequence[Node]
    ) -> Iterator[Overrides]:
        """Points that satisfy all `premises`. The interpreted `conclusion` selects the unknowns."""
        try:
            reading = Reading(choices)
            sides = self.search.interpret_nodes(
                [side for pair in premises for side in pair], reading
            )
        except StepLimitError:
            raise
        except FormulaError:
            return
        samples = self.search.get_samples(choices)
        conclusion_names = _list_variables(conclusion)
        shared = [name for name in _list_variables(sides) if name in conclusion_names]
        unknowns = [name for name in shared if is_free_variable(name) or name in _SOLVABLE_NAMES]
        # Only an equation such as x̄ = 0 constrains the data.
        is_constraint = any(side.kind == "number" for side in sides)
        data_names = [
            name for name in _list_variables(sides) if name in _DATA_NAMES and is_constraint
        ]
        groups = [[name] for name in (unknowns or data_names)[:_MAX_VARIABLE_COUNT]]
        if len(premises) > 1:
            groups = [unknowns] if unknowns else []
        for names in groups:
            solutions = []
            for sample in samples:
                key = (id(sample), *names, *(side.key for side in sides))
                if key not in self._solutions:
                    self._solutions[key] = self._solve_equations(sides, names, sample)
                if not (solution := self._solutions[key]):
                    break
                solutions.append(solution)
            else:
                yield solutions

    def _solve_equations(
        self, sides: Sequence[Node], names: list[str], sample: Sample
    ) -> dict[str, Value] | None:
        """Gauss-Newton iteration from the sample's own values, which finds a nearby solution."""
        starts = [np.asarray(sample.get_value(name), float) for name in names]
        boundaries = np.cumsum([start.size for start in starts])
        if boundaries[-1] > _MAX_UNKNOWN_COUNT:
            return None

        def unpack_point(point: np.ndarray) -> dict[str, Value]:
            parts = zip(names, starts, np.split(point, boundaries[:-1]), strict=True)
            return {name: part.reshape(start.shape)[()] for name, start, part in parts}

        def compute_residuals(point: np.ndarray) -> np.ndarray:
            values = [
                sample.evaluate_node(side, self.search.budget, unpack_point(point)).value
                for side in sides
            ]
            return np.concatenate(
                list(map(subtract_values, values[::2], values[1::2], strict=True))
            )

        point = np.concatenate([start.ravel() for start in starts])
        with suppress(FormulaError):
            residuals, jacobian = compute_residuals(point), None
            for _ in range(_MAX_ITERATION_COUNT):
                if np.abs(residuals).max() < 1e-11:
                    # A factor that vanishes would make any multiple of it a consequence.
                    is_trivial = np.abs(point).min() < 1e-6 and all(
                        side.kind not in ("name", "subscript") for side in sides
                    )
                    return None if is_trivial else unpack_point(point)
                if jacobian is None:
                    steps = _DIFFERENCE_STEP * np.eye(len(point))
                    jacobian = (
                        np.array([compute_residuals(point + step) - residuals for step in steps]).T
                        / _DIFFERENCE_STEP
                    )
                change = np.linalg.lstsq(jacobian, residuals, rcond=1e-5)[0]
                if np.abs(change).max() < 1e-13 or np.abs(point).max() > 1e4:
                    break
                point, previous = point - change, np.abs(residuals).max()
                residuals = compute_residuals(point)
                if np.abs(residuals).max() > 1e-3 * previous:  # the equations are not linear
                    jacobian = None
        self.search.budget.check_step_limit(0, sides[0])
        return None


def _list_variables(nodes: Sequence[Node]) -> list[str]:
    names = (get_variable_name(item) for node in nodes for item in node.walk())
    aliases = {
        "x": "inputs",
        "e": "estimates",
        "y_hat": "estimates",
        "rss": "estimates",
        "epsilon": "parameters",
    }
    return list(dict.fromkeys(aliases.get(name, name) for name in names if name))
