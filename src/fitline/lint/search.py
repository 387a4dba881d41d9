"""Search the readings of an equation for one under which it holds."""

from collections import deque
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from fitline.formula.errors import FormulaError, StepLimitError
from fitline.formula.scope import Value
from fitline.formula.state import StepBudget
from fitline.formula.tree import Node
from fitline.lint.conventions import COUNT_LETTERS
from fitline.lint.extrema import extend_objective, interpret_extrema
from fitline.lint.interpreter import Interpreter
from fitline.lint.readings import COEFFICIENTS, DESIGN, LAYOUT, Choices, Context, Reading
from fitline.lint.samples import SAMPLE_COUNT, Sample, are_equal
from fitline.lint.symbols import (
    SymbolTable,
    get_plain_key,
    get_root_letter,
    has_matrix_notation,
    split_indices,
)

type Equation = tuple[Node, Node]
type Overrides = Sequence[Mapping[str, Value]]  # for each sample

MAX_STEPS_PER_TEST = 40_000
MAX_STEPS_PER_TEXT = 3_000_000
_MAX_READING_COUNT = 48
_MAX_DEVIATION_COUNT = 3  # choices that differ from the preferred ones
_MATRIX_LETTERS = frozenset("XHPMIAB")


@dataclass
class Attempt:
    """The outcome of testing an equation under one reading."""

    reading: Reading
    sides: tuple[Node, ...] = ()  # interpreted
    error: FormulaError | None = None
    holds: bool = False
    is_zero: bool = False  # both sides are

    @property
    def choices(self) -> Choices:
        return {**self.reading.choices, **self.reading.get_chosen_options()}


@dataclass
class ReadingSearch:
    """The state that the relations of one text share."""

    table: SymbolTable = field(default_factory=SymbolTable)
    budget: StepBudget = field(default_factory=StepBudget)
    total_steps: int = 0
    preferences: dict[str, Hashable] = field(default_factory=dict)  # from earlier relations
    _samples: dict[Hashable, list[Sample]] = field(default_factory=dict)

    def renew_budget(self) -> None:
        """Start one test of one relation. Raises StepLimitError beyond the limit for a text."""
        self.total_steps += self.budget.steps
        self.budget = StepBudget(limit=MAX_STEPS_PER_TEST)
        if self.total_steps > MAX_STEPS_PER_TEXT:
            raise StepLimitError(f"the file has used its limit of {MAX_STEPS_PER_TEXT:,} steps")

    def iter_attempts(self, equation: Equation) -> Iterator[Attempt]:
        """Test readings in order of how many choices differ from the preferred ones."""
        layouts, designs = self._list_layouts(equation), _list_designs(equation)
        queue: deque[Choices] = deque([{}])
        seen: set[frozenset[tuple[str, Hashable]]] = set()
        for _ in range(_MAX_READING_COUNT):
            if not queue:
                return
            deviations = queue.popleft()
            layout = deviations.get(LAYOUT, layouts[0])
            design = "multiple" if layout == "matrix" else designs[0]
            choices = {**self.preferences, LAYOUT: layout, DESIGN: design, **deviations}
            attempt = self.test_equation(equation, choices)
            yield attempt
            if len(deviations) == _MAX_DEVIATION_COUNT:
                continue
            other_designs = ["simple", "two predictors"] if layout == "matrix" else designs[1:]
            alternatives: dict[str, Sequence[Hashable]] = {
                LAYOUT: layouts[1:],
                **{
                    name: options[1:]
                    for name, options in sorted(
                        attempt.reading.options.items(), key=lambda item: item[0] != COEFFICIENTS
                    )
                },
                DESIGN: other_designs,
            }
            for ambiguity, options in alternatives.items():
                for option in () if ambiguity in deviations else options:
                    candidate = {**deviations, ambiguity: option}
                    if (key := frozenset(candidate.items())) not in seen:
                        seen.add(key)
                        queue.append(candidate)

    def test_equation(
        self, equation: Equation, choices: Choices, overrides: Overrides = ()
    ) -> Attempt:
        attempt = Attempt(Reading(choices))
        try:
            attempt.sides = self._interpret_equation(equation, attempt.reading)
            for sample in self.get_samples(attempt.choices):
                values = overrides[sample.index] if overrides else None
                left, right = (
                    sample.evaluate_node(side, self.budget, values) for side in attempt.sides
                )
                attempt.holds = are_equal(left, right, has_derivative(equation))
                if not attempt.holds:
                    break
                attempt.is_zero = left.is_zero
        except StepLimitError:
            raise
        except FormulaError as error:
            # The last sample has negative values, which are outside the domain of some functions.
            attempt.holds &= error.code == "undefined-value"
            attempt.error = None if attempt.holds else error
        return attempt

    def interpret_nodes(self, nodes: Sequence[Node], reading: Reading) -> tuple[Node, ...]:
        interpreter = Interpreter(self.table, reading, self.budget)
        return tuple(interpreter.interpret_node(node, _create_context(reading)) for node in nodes)

    def _interpret_equation(self, equation: Equation, reading: Reading) -> tuple[Node, ...]:
        left, right = map(extend_objective, equation)
        if "extreme" not in (left.kind, right.kind):
            return self.interpret_nodes(equation, reading)
        interpreter = Interpreter(self.table, reading, self.budget)
        return interpret_extrema(interpreter, left, right, _create_context(reading))

    def get_samples(self, choices: Choices) -> list[Sample]:
        design, is_arbitrary = str(choices[DESIGN]), choices.get(COEFFICIENTS) == "arbitrary"
        if (design, is_arbitrary) not in self._samples:
            self._samples[design, is_arbitrary] = [
                Sample(design, index, is_arbitrary) for index in range(SAMPLE_COUNT)
            ]
        return self._samples[design, is_arbitrary]

    def prefer_reading(self, attempt: Attempt) -> None:
        """An author usually keeps a convention, so the next search starts from this one."""
        chosen = attempt.reading.get_chosen_options()
        self.preferences |= {
            name: option
            for name, option in chosen.items()
            if not name.startswith(("*terms", "*extrema"))
        }

    def add_definition(self, symbol: Node, body: Node) -> set[str]:
        keys = self.table.add_definition(symbol, body)
        for key in keys:
            for suffix in ("", "_", "__", "()"):
                self.preferences.pop(key + suffix, None)
        return keys

    def _list_layouts(self, equation: Equation) -> list[str]:
        if any(map(has_matrix_notation, equation)):
            return ["matrix", "scalar"]
        nodes = [node for side in equation for node in side.walk()]
        stems = {
            id(node.children[0])
            for node in nodes
            if node.kind in ("subscript", "accent") and node.text != "hat"
        }
        bare_keys = {get_plain_key(node) for node in nodes if id(node) not in stems}
        is_defined_as_matrix = any(
            definition.is_matrix
            for key in bare_keys
            for definition in self.table.definitions.get(key, ())[:1]
        )
        if any(key.isupper() and f"{key} shape" in self.preferences for key in bare_keys):
            return ["matrix"]
        if is_defined_as_matrix or not bare_keys.isdisjoint("HI"):
            return ["matrix", "scalar"]
        factors = {item.key for node in nodes if node.kind == "product" for item in node.children}
        return ["scalar", "matrix"] if factors & _MATRIX_LETTERS else ["scalar"]


def _create_context(reading: Reading) -> Context:
    return Context(is_matrix=reading.choices[LAYOUT] == "matrix")


def has_derivative(equation: Equation) -> bool:
    return any("derivative" in side.key for side in equation)


def _list_designs(equation: Equation) -> list[str]:
    nodes = [node for side in equation for node in side.walk()]
    if any(node.key in COUNT_LETTERS for node in nodes):
        return ["multiple", "simple"]
    for stem, indices in map(split_indices, nodes):
        letter = get_root_letter(stem)
        if (letter in "xX" and len(indices) == 2) or (
            letter in "βθb" and [index.key for index in indices] == ["2"]
        ):
            return ["two predictors", "simple"]
    return ["simple"]
