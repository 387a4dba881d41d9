"""The samples that satisfy a passage's suppositions, built on demand and shared between claims."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence, Set
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice

import numpy as np

from fitline.cache import compute_digest
from fitline.formula.constraints import Constraint, enforce_constraints
from fitline.formula.environment import Environment
from fitline.formula.errors import FormulaError, NoValueError
from fitline.formula.indices import find_free_indices
from fitline.formula.numerals import get_literal
from fitline.formula.samples import MATRIX_TAG, Sample, SampleSource
from fitline.formula.scope import Notation
from fitline.formula.shapes import has_matrix_syntax
from fitline.formula.tree import Node, Relation, iter_numbers

_MIN_TYPICAL_COUNT = 5
_SHAPE_SAMPLE_COUNT = 16  # for each tag


@dataclass(frozen=True, eq=False)
class SampleSpace:
    source: SampleSource
    notation: Notation
    constraints: tuple[Constraint, ...] = ()
    distinct_indices: bool = False
    implied_tags: frozenset[str] = frozenset()  # as if every claim mentioned these symbols
    # The steps that derive this space from the one with no premises. They identify it.
    derivation: tuple[Hashable, ...] = ()
    # The `compute_result_key` of each verified relation. Every derived space shares this set.
    verified_keys: set[str] = field(default_factory=set)
    _subspaces: dict[Hashable, SampleSpace] = field(default_factory=dict, init=False)
    _adjusted: dict[Sample, Sample | None] = field(default_factory=dict, init=False)

    @cached_property
    def primary_samples(self) -> list[Sample]:
        """The typical samples, and others in their place if the suppositions leave few."""
        samples = list(self.iter_adjusted(self.source.typical_samples))
        if len(samples) >= _MIN_TYPICAL_COUNT:
            return samples
        filters = [item for item in self.constraints if item.method != "solve"]
        numbers = (
            get_literal(number).value
            for item in filters
            for side in (item.relation.left, item.relation.right)
            for number in iter_numbers(side)
        )
        candidates = [
            sample
            for sample in self.source.create_samples_by_shape({round(n) for n in numbers})
            if enforce_constraints(self._bind_notation(sample), filters, self.source)
        ]
        for tag in dict.fromkeys(sample.tag for sample in candidates):
            tagged = [sample for sample in candidates if sample.tag == tag]
            indices = np.linspace(0, len(tagged) - 1, _SHAPE_SAMPLE_COUNT).round().astype(int)
            samples += self.iter_adjusted(tagged[index] for index in np.unique(indices))
        return samples

    def compute_result_key(self, relation: Relation) -> str:
        """Identifies the claim that `relation` holds on this space, in any process."""
        return compute_digest(repr((self.derivation, compute_relation_key(relation))))

    def select_tags(self, relation: Relation) -> set[str]:
        """The tags of the samples that `relation` must hold on."""
        conditions = [item.relation for item in self.constraints if item.method != "assign"]
        sides = [side for item in (relation, *conditions) for side in (item.left, item.right)]
        tags = {"", *self.implied_tags, *collect_keys(sides, self.notation)}
        if any(has_matrix_syntax(side, self.notation) for side in sides):
            tags.add(MATRIX_TAG)
        available_tags = {sample.tag for sample in self.primary_samples}
        return tags if tags & available_tags else available_tags

    def iter_adjusted(
        self, samples: Iterable[Sample], tags: Set[str] | None = None
    ) -> Iterator[Sample]:
        """Those of the source's `samples` that have one of `tags` and fit the suppositions."""
        for sample in samples:
            if tags is None or sample.tag in tags:
                if sample not in self._adjusted:
                    self._adjusted[sample] = self.adjust_sample(self._bind_notation(sample))
                if adjusted := self._adjusted[sample]:
                    yield adjusted

    def adjust_sample(self, sample: Sample) -> Sample | None:
        return enforce_constraints(sample, self.constraints, self.source)

    def with_distinct_indices(self) -> SampleSpace:
        return self._get_subspace("distinct", lambda space: replace(space, distinct_indices=True))

    def with_definition(self, tex: str, symbol: Node, body: Node) -> SampleSpace:
        return self._get_subspace(
            ("define", compute_relation_key(Relation(symbol, "=", body))),
            lambda space: replace(
                space, notation=self.notation.with_entries([(tex, symbol, body)])
            ),
        )

    def with_assignment(self, relation: Relation) -> SampleSpace:
        """The space in which the left side of `relation` is set to its right side."""
        constraints = (*self.constraints, Constraint(relation, self.notation, "assign"))
        step = "assign", compute_relation_key(relation)
        return self._get_subspace(step, lambda space: replace(space, constraints=constraints))

    def with_assumption(self, relation: Relation) -> SampleSpace:
        """The space in which `relation` holds. Raises NoValueError if no sample can evaluate it."""
        step = "suppose", compute_relation_key(relation)
        return self._get_subspace(step, lambda space: self._constrain_space(space, relation))

    def _get_subspace(
        self, step: Hashable, build: Callable[[SampleSpace], SampleSpace]
    ) -> SampleSpace:
        """`build` is given a copy of this space that has `step` added to its derivation."""
        if step not in self._subspaces:
            self._subspaces[step] = build(replace(self, derivation=(*self.derivation, step)))
        return self._subspaces[step]

    def _bind_notation(self, sample: Sample) -> Sample:
        base = sample.base.with_notation(self.notation)
        base = replace(base, distinct_indices=self.distinct_indices)
        return replace(sample, base=base, environment=base)

    def _constrain_space(self, copy: SampleSpace, relation: Relation) -> SampleSpace:
        # A later value for the same symbol replaces the earlier one.
        kept = tuple(
            item
            for item in self.constraints
            if item.method == "assign"
            or not (item.relation.operator == relation.operator == "=")
            or item.relation.left.key != relation.left.key
        )
        outer = self if kept == self.constraints else replace(copy, constraints=kept)
        constraint = Constraint(relation, self.notation, "solve")
        violating = _find_violating_samples(constraint, outer.primary_samples)
        if violating is None:
            return outer.with_assignment(relation)
        constraints = (*kept, constraint)
        solutions = (enforce_constraints(item, constraints, self.source) for item in violating)
        if relation.operator == "≠" or not any(islice(solutions, 4)):
            constraints = (*kept, replace(constraint, method="filter"))
        space = replace(copy, constraints=constraints)
        if not space.primary_samples and is_assignable(relation, self.notation):
            return outer.with_assignment(relation)
        return space


def _find_violating_samples(
    constraint: Constraint, samples: Sequence[Sample]
) -> list[Sample] | None:
    """The samples that violate `constraint`, or None if it simply assigns an input."""
    relation, violating, errors = constraint.relation, [], []
    for sample in samples:
        try:
            if _is_input_assignment(relation, sample.environment):
                return None
            if not constraint.is_satisfied(sample.environment):
                violating.append(sample)
        except FormulaError as error:
            errors.append(error)
    if errors and len(errors) == len(samples):
        raise errors[0]
    return violating


def _is_input_assignment(relation: Relation, environment: Environment) -> bool:
    """Whether the left side is a given value, has no value, or is a column read at one point."""
    scope, symbol = environment.scope, relation.left
    family = scope.notation.get_family(symbol)
    name = family.definition if family else scope.notation.get_definition(symbol)
    if relation.operator not in "=≈" or not isinstance(name, str):
        return False
    value = environment.evaluate_all(relation.right)
    if name in scope.given:
        return True
    try:
        current_value = scope[name]
    except NoValueError:
        return not scope.notation.rules.get(name)
    has_elements = any(entry.definition == name for entry in scope.notation.families.values())
    is_column = np.ndim(current_value) == 1 and not find_free_indices(symbol, scope, set())
    return is_column and not has_elements and np.ndim(value) == 0


def is_assignable(relation: Relation, notation: Notation) -> bool:
    """Whether `relation` gives a value to one symbol of `notation`, or to its square."""
    symbol = relation.left.children[0] if relation.left.kind == "power" else relation.left
    is_symbol = any(map(notation.get_definition, (relation.left, symbol)))
    return relation.operator in "=≈" and (is_symbol or bool(notation.get_family(symbol)))


def collect_keys(nodes: Iterable[Node], notation: Notation) -> set[str]:
    """The keys of all subexpressions of `nodes`, and of the definitions that they use."""
    return {node.key for node in iter_expanded_nodes(nodes, notation)}


def iter_expanded_nodes(nodes: Iterable[Node], notation: Notation) -> Iterator[Node]:
    """Every subexpression of `nodes`, and of the formulas that define their symbols."""
    pending, seen = list(nodes), set()
    while pending:
        for node in pending.pop().walk():
            yield node
            entries = [notation.symbols.get(node.key), notation.get_family(node)]
            for entry in (*entries, *notation.functions.get(node.key, ())):
                if entry and isinstance(entry.definition, Node) and entry.definition not in seen:
                    seen.add(entry.definition)
                    pending.append(entry.definition)


def compute_relation_key(relation: Relation) -> Hashable:
    """Equal for two relations only if they are evaluated and compared in the same way."""
    members = [relation.left, relation.right, *relation.exact_members]
    nodes = (node for member in members for node in member.walk())
    structure = tuple((node.kind, node.text, len(node.children)) for node in nodes)
    return structure, relation.operator, relation.left_is_exact
