"""Decide an equation between symbols: it holds, follows from earlier ones, or has a typo."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain

from fitline.formula.bold import to_plain
from fitline.formula.errors import StepLimitError
from fitline.formula.tree import Node
from fitline.lint.conventions import LINE_FUNCTION, LINE_POINT, OBJECTIVES, get_scalar_meanings
from fitline.lint.parsing import Link
from fitline.lint.premises import PremiseSolver
from fitline.lint.readings import COEFFICIENTS, MOMENTS, Choices
from fitline.lint.search import Attempt, Equation, Overrides, ReadingSearch, has_derivative
from fitline.lint.symbols import (
    Definition,
    get_plain_key,
    get_root_letter,
    is_definable,
    is_moment,
    is_plain_symbol,
    split_indices,
)
from fitline.lint.typos import Correction, create_negation, iter_corrections

_MAX_TYPO_READING_COUNT = 14
_MAX_PREMISE_READING_COUNT = 3


@dataclass(frozen=True)
class Typo:
    side_index: int
    correction: Correction


class EquationTest:
    """The tests of one equation, in the order that they run."""

    def __init__(self, equation: Equation, search: ReadingSearch, solver: PremiseSolver) -> None:
        self.equation, self.search, self.solver = equation, search, solver
        self.failures: list[Attempt] = []  # the distinct readings under which it is false
        self._success: Attempt | None = None
        self.error_message = ""
        self.has_reached_limit = False
        # A derivative is zero at the fit, and there it would equal any multiple of itself.
        self._needs_nonzero = has_derivative(equation) and all(side.key != "0" for side in equation)

    def test_identity(self) -> bool:
        self.search.renew_budget()
        with self._catch_step_limit():
            return self._search_readings()
        return False

    def _search_readings(self) -> bool:
        seen = set()
        for attempt in self.search.iter_attempts(self.equation):
            if attempt.holds and _uses_own_definition(self.equation, attempt):
                continue
            if self._is_conclusive(attempt):
                self.search.prefer_reading(attempt)
                self._success = attempt
                return True
            if attempt.error:
                self.error_message = self.error_message or attempt.error.message
            if not attempt.holds and (not attempt.error or attempt.error.code == "undefined-value"):
                key = (
                    id(self.search.get_samples(attempt.choices)),
                    *(side.key for side in attempt.sides),
                )
                if key not in seen:
                    seen.add(key)
                    self.failures.append(attempt)
        return False

    def find_hidden_typo(self) -> Typo | None:
        """After `test_identity`, a wrong sign on a term that happens to vanish at the fit."""
        options = self._success.reading.get_chosen_options() if self._success else {}
        if not self._success or options.get(COEFFICIENTS) in (None, "arbitrary"):
            return None
        if MOMENTS in options or any(
            is_definable(side) or side.key == "0" for side in self.equation
        ):
            return None
        choices = {**self._success.choices, COEFFICIENTS: "arbitrary"}
        with self._catch_step_limit():
            attempt = self.search.test_equation(self.equation, choices)
            for typo in () if attempt.holds or attempt.error else self._list_typos():
                if typo.correction.code == "wrong-sign":
                    attempt = self.search.test_equation(self._apply_typo(typo), choices)
                    if attempt.holds and not attempt.is_zero:
                        return typo
        return None

    def test_consequence(self, premises: Sequence[Equation]) -> bool:
        """Whether it follows from one of `premises`, or from all of them."""
        self.search.renew_budget()
        letter = get_root_letter(self.equation[0])
        # Any symbol but a coefficient can be solved for only if a premise mentions it.
        if is_plain_symbol(self.equation[0]) and letter != "β":
            premises = [item for item in premises if letter in to_plain(item[0].key + item[1].key)]
        groups = [[premise] for premise in reversed(premises)]
        if len(premises) > 1:
            groups.append(list(premises))
        with self._catch_step_limit():
            return any(
                self._is_conclusive(self.search.test_equation(self.equation, choices, overrides))
                for group in groups
                for choices, overrides in self._iter_premise_points(group)
            )
        return False

    def find_typo(self, premises: Sequence[Equation], link: Link) -> Typo | None:
        """One edit that makes it an identity, or a consequence of `premises`."""
        may_define = link.may_define
        self.search.renew_budget()
        if any(_is_piecewise(node) for side in self.equation for node in side.walk()):
            return None  # the text may restrict the sign of its argument
        if sum(map(_has_prediction_error, self.equation)) == 1:
            return None  # its value depends on whether y is a training point or a new one
        typos = [
            typo
            for typo in self._list_typos()
            if not (may_define and self._may_be_convention(typo.correction))
        ]
        if link.previous and not link.get_zero_member() and self.equation[1].kind == "sum":
            typos.append(Typo(1, create_negation(self.equation[1])))
        with self._catch_step_limit():
            return self._select_typo(typos, premises, may_define) if typos else None
        return None

    @contextmanager
    def _catch_step_limit(self) -> Iterator[None]:
        """A test that reaches its limit finds nothing, and the next test still runs."""
        try:
            yield
        except StepLimitError:
            self.has_reached_limit = True

    def _select_typo(
        self, typos: list[Typo], premises: Sequence[Equation], may_define: bool
    ) -> Typo | None:
        readings: list[tuple[Choices, Overrides]] = [(item.choices, ()) for item in self.failures]
        points = chain(
            readings[:_MAX_PREMISE_READING_COUNT],
            self._iter_premise_points(premises) if premises else (),
            readings[_MAX_PREMISE_READING_COUNT:_MAX_TYPO_READING_COUNT],
        )
        for choices, overrides in points:
            for typo in typos:
                edited = self._apply_typo(typo)
                if overrides and any(_have_same_sides(edited, item) for item in premises):
                    continue  # x + y = 3 and x − y = 3 are a system, or two cases
                if overrides and typo.correction.code == "wrong-coefficient":
                    continue  # a constant is often absorbed on purpose
                attempt = self.search.test_equation(edited, choices, overrides)
                if not self._is_conclusive(attempt) or _uses_constraint(attempt):
                    continue
                if self._uses_unconfirmed_meaning(attempt):
                    continue
                if not (may_define and self._is_other_definition(typo, attempt)):
                    return typo
        return None

    def _list_typos(self) -> list[Typo]:
        """Right side first. An edit that makes the two sides identical proves nothing."""
        return [
            Typo(index, correction)
            for index in (1, 0)
            for correction in iter_corrections(self.equation[index])
            if correction.side.key != self.equation[1 - index].key
        ]

    def _apply_typo(self, typo: Typo) -> Equation:
        left, right = self.equation
        return (left, typo.correction.side) if typo.side_index else (typo.correction.side, right)

    def _is_conclusive(self, attempt: Attempt) -> bool:
        return attempt.holds and not (attempt.is_zero and self._needs_nonzero)

    def _iter_premise_points(
        self, premises: Sequence[Equation]
    ) -> Iterator[tuple[Choices, Overrides]]:
        readings = [item for item in self.failures if item.choices.get(COEFFICIENTS) != "fitted"]
        for attempt in readings[:_MAX_PREMISE_READING_COUNT]:
            for overrides in self.solver.iter_solutions(premises, attempt.choices, attempt.sides):
                yield attempt.choices, overrides

    def _may_be_convention(self, correction: Correction) -> bool:
        """A definition may have any scale, σ may be a variance, and a model may have any signs."""
        symbol, body = self.equation
        if split_indices(symbol)[0].key in ("y", "Y") and "accent" not in body.key:
            return True
        if correction.code == "wrong-coefficient":
            return not is_moment(symbol)
        return correction.code == "missing-square" and correction.target.kind != "sum"

    def _is_other_definition(self, typo: Typo, attempt: Attempt) -> bool:
        """Whether the equation may redefine its symbol, though the edit gives the old meaning."""
        symbol, edited = self.equation[0], self._apply_typo(typo)
        has_line_letters = attempt.reading.get_chosen_options().get("*line", "none") != "none"
        if has_line_letters and get_root_letter(symbol) in ("y", "Y"):
            return True  # the slope of ŷ = a − bx is −b
        if _uses_own_definition(edited, attempt):
            return True
        if is_moment(symbol) or get_root_letter(symbol) in ("β", "θ", "b"):
            return False
        # A loss, a residual or a root may be defined with either sign.
        negated = Node("minus", "", (self.equation[typo.side_index],))
        return self.search.test_equation((negated, typo.correction.side), attempt.choices).holds

    def _uses_unconfirmed_meaning(self, attempt: Attempt) -> bool:
        """Whether it reads y or f(x) as the line, or L as a loss, with no earlier evidence."""
        meanings = (LINE_POINT, LINE_FUNCTION, *OBJECTIVES * has_derivative(self.equation))
        return any(
            option in meanings
            and option not in get_scalar_meanings(name)
            and self.search.preferences.get(name) != option
            for name, option in attempt.reading.get_chosen_options().items()
        )


def _is_piecewise(node: Node) -> bool:
    """Bars around a capital are a determinant or the size of a set."""
    is_function = node.kind == "function" and node.text in ("abs", "sign")
    return is_function and not get_root_letter(node).isupper()


def _has_prediction_error(side: Node) -> bool:
    """Whether a moment has both y and ŷ, with no index to say which observation is meant."""
    for moment in filter(is_moment, side.walk()):
        for total in (node for node in moment.walk() if node.kind == "sum"):
            terms = (term.children[0] if term.kind == "minus" else term for term in total.children)
            if {get_plain_key(term).lower() for term in terms} >= {"y", "accenthat<y>"}:
                return True
    return False


def _have_same_sides(first: Equation, second: Equation) -> bool:
    return {side.key for side in first} == {side.key for side in second}


def _uses_constraint(attempt: Attempt) -> bool:
    """Whether it relies on an equation such as β₁ = β₂, which may have been a hypothesis."""
    for name, option in attempt.reading.get_chosen_options().items():
        if isinstance(option, Definition):
            body = option.body.children[0] if option.body.kind == "minus" else option.body
            is_alias = body is option.body and get_root_letter(body) not in name  # as r = ε̂ is
            if is_plain_symbol(body) and not (is_alias and body.kind == "accent"):
                return True
    return False


def _uses_own_definition(equation: Equation, attempt: Attempt) -> bool:
    """Whether one side is a symbol that `attempt` reads as defined by the other side."""
    bodies = {body.key for symbol, body in (equation, equation[::-1]) if is_definable(symbol)}
    bodies |= {f"root2<{key}>" for key in bodies}
    options = attempt.reading.get_chosen_options().values()
    return any(isinstance(option, Definition) and option.body_key in bodies for option in options)
