"""The context of a claim: a sample space, an optional example, and the premises."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from fitline.formula.bold import is_bold
from fitline.formula.comparison import Comparison
from fitline.formula.environment import Environment
from fitline.formula.errors import FormulaError, NoValueError, RefutedError, format_span
from fitline.formula.lexicon import MOMENTS
from fitline.formula.numerals import format_number
from fitline.formula.relations import expand_membership
from fitline.formula.resolution import require_known_symbols
from fitline.formula.sample_space import SampleSpace, collect_keys, is_assignable
from fitline.formula.scope import INDEX_LETTERS, Notation, NotationEntry
from fitline.formula.state import EvaluationState, StepBudget
from fitline.formula.tree import Node, Relation, RelationChain


@dataclass(frozen=True, eq=False)
class EvaluationContext:
    notation: Notation  # with the example's variables
    build_sample_space: Callable[[], SampleSpace]  # deferred: most examples never need it
    example: Environment | None = None
    example_name: str = ""
    free_names: frozenset[str] = frozenset()  # the variables that `example` leaves arbitrary

    @cached_property
    def sample_space(self) -> SampleSpace:
        return self.build_sample_space()

    @property
    def general_environments(self) -> list[Environment]:
        """A few typical data sets that meet the suppositions."""
        samples = self.sample_space.primary_samples
        return [sample.environment for sample in samples if sample.tag == samples[0].tag]

    def is_definition(self, chain: RelationChain) -> bool:
        """False if `chain` is a claim, because the notation already computes its left side."""
        if chain.operators[:1] != ("=",):
            message = "a definition has the form symbol = formula"
            raise FormulaError(message, *chain.span, code="invalid-definition")
        symbol, body = chain.members[:2]
        if not _is_definable(symbol):
            return False
        entry = self.notation.symbols.get(symbol.key)
        if symbol.kind == "call":
            entry = next(iter(self.notation.functions.get(symbol.children[0].key, ())), None)
        if (entry := entry or self.notation.get_family(symbol)) and isinstance(
            entry.definition, Node
        ):
            return True  # it replaces an earlier definition
        environments = [*self.general_environments[:1], *filter(None, [self.example])]
        if symbol.kind == "name" and len(symbol.text) == 1 and not is_bold(symbol.text):
            return not (
                environments and self._is_formula_for_statistic(symbol, body, environments[0])
            )
        is_listed = symbol.kind != "call" and symbol.key in self.notation.symbols
        return not (is_listed or any(has_value(symbol, item) for item in environments))

    def with_definition(self, chain: RelationChain) -> EvaluationContext:
        """The context in which the first member of `chain` stands for the second."""
        symbol, body = chain.members[:2]
        tex = format_span(symbol.span)
        parameters = {item.key for item in NotationEntry(tex, symbol, body).parameters}
        require_known_symbols(body, self.notation, parameters)
        if symbol.key in collect_keys([body], self.notation):
            message = f"{tex} cannot be defined in terms of itself"
            raise FormulaError(message, *body.span, code="invalid-definition")
        notation = self.notation.with_entries([(tex, symbol, body)])
        return replace(
            self,
            notation=notation,
            build_sample_space=lambda: self.sample_space.with_definition(tex, symbol, body),
            example=self.example and self.example.with_notation(notation),
        )

    def with_assumption(self, chain: RelationChain) -> EvaluationContext:
        """The context whose data sets all satisfy `chain`."""
        if is_distinct_index_constraint(chain):
            return replace(
                self,
                build_sample_space=lambda: self.sample_space.with_distinct_indices(),
                example=self.example and replace(self.example, distinct_indices=True),
            )
        if not chain.operators:
            message = "a supposition is a relation, such as p = 1"
            raise FormulaError(message, *chain.span, code="invalid-supposition")
        context = self
        for left, operator, right in chain.get_adjacent_pairs():
            for relation in expand_membership(Relation(left, operator, right)):
                context = context._with_assumed_relation(relation)
        return context

    def _with_assumed_relation(self, relation: Relation) -> EvaluationContext:
        if relation.operator not in "=≈≠<>≤≥":
            message = "this cannot be supposed: declare it in the notation"
            raise FormulaError(message, *relation.left.span, code="invalid-supposition")
        require_known_symbols(relation.right, self.notation)
        require_known_symbols(relation.left, self.notation)
        if example := self._assume_in_example(relation):

            def build_sample_space() -> SampleSpace:
                with suppress(NoValueError):  # it is about the example's own variables
                    return self.sample_space.with_assumption(relation)
                return self.sample_space

            fixed_names = Comparison(relation, example, StepBudget()).get_dependencies()
            free_names = self.free_names.difference(fixed_names)
            return replace(
                self, build_sample_space=build_sample_space, example=example, free_names=free_names
            )
        space = self.sample_space.with_assumption(relation)
        if not space.primary_samples:
            message = (
                "no data set was found that meets this supposition: "
                "correct it, or add some to a notation's samples"
            )
            raise FormulaError(message, *relation.right.span, code="unsatisfiable-supposition")
        return EvaluationContext(self.notation, lambda: space)

    def _assume_in_example(self, relation: Relation) -> Environment | None:
        """The example under `relation`, or None if the passage must be about other data."""
        example = self.example
        if not example:
            return None
        with suppress(NoValueError, RefutedError):
            if not Comparison(relation, example, StepBudget()).find_failures().any():
                return example
        if not is_assignable(relation, self.notation):
            return None
        if _is_derived_scalar(relation.left, example):
            value = format_number(float(example.evaluate_all(relation.left)))
            message = (
                f"{format_span(relation.left.span)} is {value} for {self.example_name}: "
                "to suppose another value, use another example or {given=general}"
            )
            raise FormulaError(message, *relation.right.span, code="conflicting-supposition")
        return example.with_assignment(relation.left, example.evaluate_all(relation.right))

    def _is_formula_for_statistic(self, letter: Node, body: Node, environment: Environment) -> bool:
        """A letter may be reused, as in t = x − x̄. But r = Sxy / Sxx is meant as the usual r."""
        name = self.notation.get_definition(letter)
        if name in environment.scope.given or not has_value(letter, environment):
            return False
        try:
            comparison = Comparison(Relation(letter, "=", body), environment, StepBudget())
        except FormulaError:
            return False
        free_names = self.sample_space.source.free_ranges.keys()
        return comparison.left.ndim == 0 and free_names.isdisjoint(comparison.get_dependencies())


def _is_definable(symbol: Node) -> bool:
    """Whether this is a symbol, a power of one, or a function of symbols."""
    if symbol.kind == "call":
        return all(map(_is_definable, symbol.children)) and symbol.children[0].key not in MOMENTS
    head = symbol.children[0] if symbol.kind == "power" else symbol
    return head.kind in ("name", "accent", "subscript")


def _is_derived_scalar(symbol: Node, environment: Environment) -> bool:
    name = environment.scope.notation.get_definition(symbol)
    if not isinstance(name, str) or name in environment.scope.given:
        return False
    try:
        return isinstance(environment.scope[name], int | float)
    except NoValueError:
        return False


def has_value(node: Node, environment: Environment) -> bool:
    """Whether `environment` holds every symbol of `node`."""
    try:
        environment.evaluate_sides(node, node, EvaluationState())
    except FormulaError as error:
        return not isinstance(error, NoValueError)
    return True


def is_distinct_index_constraint(chain: RelationChain) -> bool:
    keys = {member.key for member in chain.members}
    return chain.operators == ("≠",) and len(keys) == 2 and keys <= INDEX_LETTERS - {"n"}
