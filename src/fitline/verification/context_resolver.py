"""Turn the names in a `given` into a context: notations, snippets' values and cited facts."""

import re
from collections.abc import Iterable, Mapping, Set
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from fitline.claims import Given
from fitline.diagnostics import SourceLocation
from fitline.execution import SnippetError, SnippetRunner
from fitline.formula.context import EvaluationContext
from fitline.formula.errors import FormulaError, NoValueError
from fitline.formula.numerals import NumericLiteral, parse_numeral
from fitline.formula.parser import parse_expression
from fitline.formula.scope import Value
from fitline.suggestions import format_unknown_name_error
from fitline.verification.examples import (
    ConflictingValueError,
    confirm_value,
    create_example,
    create_variable_node,
)
from fitline.verification.facts import FACTS_PATH, load_facts
from fitline.verification.notations import MergedNotation, load_packaged_notation

type Names = tuple[str, ...]


class ContextError(FormulaError):
    """A `given` names nothing, or its values contradict one another."""

    def __init__(self, message: str, code: str, location: SourceLocation | None = None) -> None:
        super().__init__(message, code=code)
        self.location = location  # set if the cause lies outside the page


class ContextResolver:
    def __init__(
        self,
        root: Path,
        snippets: SnippetRunner,
        known_keys: Mapping[Names, Set[str]] | None = None,
    ) -> None:
        """`known_keys` is an earlier `get_verified_keys()`, for the same notations."""
        self._root, self._snippets, self._known_keys = root, snippets, known_keys or {}
        self._registered_examples: dict[str, Mapping[str, Value]] = {}
        self._notations: dict[Names, MergedNotation] = {}
        self._contexts: dict[tuple[Names, Names], EvaluationContext] = {}

    @cached_property
    def facts(self) -> dict[str, dict[str, Any]]:
        facts, diagnostics = load_facts(self._root)
        for diagnostic in diagnostics:
            raise ContextError(diagnostic.message, diagnostic.code, diagnostic.location)
        return facts

    @cached_property
    def _notation_names(self) -> frozenset[str]:
        return frozenset(self._snippets.list_notations())

    def add_example(self, name: str, values: Mapping[str, Value]) -> None:
        arrays = {key: np.array(value, float)[()] for key, value in values.items()}
        self._registered_examples[name] = arrays
        self._contexts = {key: item for key, item in self._contexts.items() if name not in key[1]}

    def get_verified_keys(self) -> dict[Names, set[str]]:
        """The general claims that are known to hold, for each combination of notations."""
        return {names: set(merged.verified_keys) for names, merged in self._notations.items()}

    def get_notation(self, given: Given) -> MergedNotation:
        return self._load_notations(self._partition_given(given)[0])

    def get_context(self, given: Given) -> EvaluationContext:
        key = notations, examples = self._partition_given(given)
        if key not in self._contexts:
            merged = self._load_notations(notations)
            self._contexts[key] = (
                self._create_example_context(merged, examples)
                if examples
                else merged.create_context()
            )
        return self._contexts[key]

    def get_value(self, given: Given, name: str) -> Value:
        """A variable of the example, to print on the page. Raises FormulaError."""
        context = self.get_context(given)
        if not context.example:
            raise ContextError(
                f"{name} has no value outside an example: add {{given=…}}", "no-value"
            )
        self.reject_oversized_names(given, [name])
        if not context.notation.has_name(name):
            raise self.create_unknown_variable_error(given, name)
        return context.example.create_evaluator().get_variable(name, create_variable_node(name))

    def reject_oversized_names(self, given: Given, names: Iterable[str]) -> None:
        """Raise if the example's snippet sets one of `names` to an array too large to keep."""
        for example in filter(self._snippets.get_path, self._partition_given(given)[1]):
            for name in sorted(
                set(names).intersection(self._snippets.run(example).oversized_names)
            ):
                message = f"{name} has too many elements to be a variable of {example}"
                raise NoValueError(message, code="oversized-variable")

    def create_unknown_variable_error(self, given: Given, name: str) -> FormulaError:
        context = self.get_context(given)
        description = f"variable of {context.example_name}" if context.example else "variable"
        names = [*context.notation.variables, *context.notation.rules]
        message = format_unknown_name_error(description, name, names)
        return FormulaError(message, code="unknown-variable")

    def verify_figure(self, given: Given, figure: str) -> None:
        """A figure must agree with its example on every variable that has a symbol."""
        context = self.get_context(given)
        if not context.example:
            return
        symbol_names = {entry.definition for entry in context.notation.list_entries()}
        try:
            for name, value in self._snippets.run(figure).values.items():
                if name in symbol_names:
                    confirm_value(context.example, name, value)
        except ConflictingValueError as conflict:
            message = (
                f"{figure} has {conflict.name} = {conflict.stated}, "
                f"but {context.example_name} has {conflict.derived}. "
                "If the figure shows other data, give it a {given=…} of its own"
            )
            raise ContextError(message, "figure-mismatch") from None

    def find_notation_defining(self, given: Given, symbol: str) -> str | None:
        """Another notation, which would make `symbol` known."""
        unused_names = self._notation_names - set(self._partition_given(given)[0])
        for name in sorted(unused_names):
            with suppress(FormulaError, SnippetError):
                notation = self.get_notation((*given, (name,))).notation
                node = parse_expression(symbol, notation)
                if notation.get_definition(node) or notation.get_family(node):
                    return name
        return None

    def _partition_given(self, given: Given) -> tuple[Names, Names]:
        """The course's notations that apply, and the innermost example."""
        known = self._notation_names
        notations = ["default"] if "default" in known else []
        examples: list[str] = []
        for names in given:
            notations += [name for name in names if name in known]
            inner = [name for name in names if name not in known and name != "default"]
            examples = [name for name in inner if name != "general"] if inner else examples
        return tuple(dict.fromkeys(notations)), tuple(examples)

    def _load_notations(self, names: Names) -> MergedNotation:
        if names not in self._notations:
            merged = self._merge_notation_file(names) if names else load_packaged_notation()
            merged.verified_keys.update(self._known_keys.get(names, ()))
            self._notations[names] = merged
        return self._notations[names]

    def _merge_notation_file(self, names: Names) -> MergedNotation:
        outer = self._load_notations(names[:-1])
        self._snippets.run(names[-1])  # a file that fails or hangs must do so in a worker
        path = self._snippets.get_path(names[-1])
        assert path
        try:
            return outer.merge_file(path)
        except FormulaError as error:
            location = self._locate_pattern(path, rf"\b{error.tex}\b")
            raise ContextError(error.message, "invalid-notation", location) from None

    def _load_values(self, name: str) -> tuple[Mapping[str, Value], dict[str, NumericLiteral]]:
        """The values of an example, and those of them that are known only as printed."""
        if name in self._registered_examples:
            return self._registered_examples[name], {}
        if self._snippets.get_path(name):
            return self._snippets.run(name).values, {}
        if name not in self.facts:
            names = [*self._snippets.list_names(), *self.facts, "general"]
            message = format_unknown_name_error("example or notation", name, names)
            raise ContextError(message, "unknown-example")
        fields = self.facts[name].items()
        parsed = {key: parse_numeral(value) for key, value in fields if isinstance(value, str)}
        literals = {key: literal for key, literal in parsed.items() if literal}
        exact = {key: float(value) for key, value in fields if isinstance(value, int | float)}
        return exact | {key: literal.value for key, literal in literals.items()}, literals

    def _create_example_context(self, merged: MergedNotation, names: Names) -> EvaluationContext:
        example_name = " and ".join(names)
        values: dict[str, Value] = {}
        literals: dict[str, NumericLiteral] = {}
        for name in names:
            new_values, new_literals = self._load_values(name)
            for key in sorted(values.keys() & new_values.keys()):
                old, new = values[key], new_values[key]
                if np.shape(old) != np.shape(new) or not np.allclose(old, new, 1e-9, 0):
                    message = f"{example_name} give different values for {key}"
                    raise ContextError(message, "conflicting-value")
            values |= new_values
            literals |= new_literals
        try:
            example = create_example(merged, values, literals)
        except ConflictingValueError as conflict:
            message = (
                f"{example_name} sets {conflict.name} = {conflict.stated}, but its other values "
                f"make it {conflict.derived}. If it is a different quantity, give it another name"
            )
            location = self._locate_variable(conflict.name, names)
            raise ContextError(message, "conflicting-value", location) from None
        free_names = frozenset(merged.free_ranges.keys() - values.keys())
        return EvaluationContext(
            example.scope.notation, lambda: merged.sample_space, example, example_name, free_names
        )

    def _locate_variable(self, name: str, examples: Names) -> SourceLocation | None:
        """The line that sets the variable `name`, in a snippet or in a table of facts."""
        for example in examples:
            if example not in self._registered_examples and name in self._load_values(example)[0]:
                path = self._snippets.get_path(example) or self._root / FACTS_PATH
                table = "" if path.suffix == ".py" else rf"^\[{re.escape(example)}\][\s\S]*?"
                return self._locate_pattern(path, rf"{table}\b{name}\b[\w, ]*=")
        return None

    def _locate_pattern(self, path: Path, pattern: str) -> SourceLocation:
        text = path.read_text("utf-8-sig", "replace")
        match = re.search(pattern, text, re.MULTILINE)
        line = text.count("\n", 0, match.end() if match else 0) + 1
        return SourceLocation(path.relative_to(self._root).as_posix(), line)
