"""The rules of a notation, and which of them derives each variable from the given ones."""

import inspect
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from fitline.formula.errors import FormulaError, NoValueError


@dataclass(frozen=True)
class Rule:
    compute: Callable[..., Any]
    parameters: tuple[str, ...]


@dataclass(frozen=True)
class Derivation:
    rule: Rule
    dependencies: frozenset[str]  # transitive, with the derived variable itself


class RuleSet(Mapping[str, tuple[Rule, ...]]):
    """For each variable, its rules in order of priority."""

    def __init__(self, rules: Mapping[str, tuple[Rule, ...]] | None = None) -> None:
        self._rules = rules or {}
        self._planners: dict[frozenset[str], Planner] = {}

    def __getitem__(self, name: str) -> tuple[Rule, ...]:
        return self._rules[name]

    def __contains__(self, name: object) -> bool:
        return name in self._rules

    def __iter__(self) -> Iterator[str]:
        return iter(self._rules)

    def __len__(self) -> int:
        return len(self._rules)

    def with_functions(self, functions: Mapping[str, Callable[..., Any]]) -> RuleSet:
        rules = dict(self._rules)
        for name, compute in functions.items():
            parameters = inspect.signature(compute).parameters.values()
            required = tuple(item.name for item in parameters if item.default is item.empty)
            rules[name] = (Rule(compute, required), *rules.get(name, ()))
        return RuleSet(rules)

    def get_planner(self, given_names: frozenset[str]) -> Planner:
        if given_names not in self._planners:
            self._planners[given_names] = Planner(self, given_names)
        return self._planners[given_names]


class Planner:
    """Selects rules by the names that are given, so all samples with those names share it."""

    def __init__(self, rules: RuleSet, given_names: frozenset[str]) -> None:
        self.rules, self.given_names = rules, given_names
        self._derivations: dict[str, Derivation] = {}
        self._error_messages: dict[str, str] = {}

    def get_derivation(self, name: str, pending: tuple[str, ...] = ()) -> Derivation:
        """By the first rule whose parameters all have values. `pending` breaks cycles."""
        if derivation := self._derivations.get(name):
            return derivation
        if not pending and name in self._error_messages:
            raise NoValueError(self._error_messages[name])
        message = f"nothing sets {name}"
        for rule in () if name in pending else self.rules.get(name, ()):
            try:
                inputs = [self.get_dependencies(item, (*pending, name)) for item in rule.parameters]
            except NoValueError as error:
                is_direct = ", which " not in error.message
                message = f"{error.message}, which {name} needs" if is_direct else error.message
                continue
            self._derivations[name] = Derivation(rule, frozenset([name]).union(*inputs))
            return self._derivations[name]
        if not pending:
            self._error_messages[name] = message
        raise NoValueError(message)

    def get_dependencies(self, name: str, pending: tuple[str, ...] = ()) -> frozenset[str]:
        if name in self.given_names:
            return frozenset([name])
        return self.get_derivation(name, pending).dependencies


def call_rule(name: str, compute: Callable[..., Any], arguments: list[Any]) -> Any:
    try:
        return compute(*arguments)
    except ZeroDivisionError, OverflowError:
        return float("nan")
    except FormulaError:
        raise
    except Exception as error:  # the notation is the contributor's code
        problem = f"{type(error).__name__}: {error}"
        raise FormulaError(f"the notation's rule for {name} raised {problem}") from None
