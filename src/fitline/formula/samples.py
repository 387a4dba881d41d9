"""The data sets on which general claims are tested, before any supposition applies."""

import math
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from typing import Protocol

import numpy as np

from fitline.formula.environment import Environment
from fitline.formula.rules import call_rule
from fitline.formula.scope import Notation, Scope, Value

# Values by variable name. The optional key "only_for" names a symbol that a claim must mention.
type Data = dict[str, Value]
type Range = tuple[float, float]
type Sampler = Callable[[np.random.Generator], Iterable[Data]]

MATRIX_TAG = "p"  # a claim about a matrix is about any number of predictors
_ROUND_VALUES = np.array([0, 1, -1, 2, -2, 3, -3, 4, 5, 0.5, -0.5, 0.1, 0.9])


class DataGenerator(Protocol):
    """Knows what a data set of the notation holds. See `fitline.notation.samples`."""

    def generate_typical(self) -> Sequence[Data]: ...
    def generate_extreme(self) -> Sequence[Data]: ...
    def generate_counts(self) -> Sequence[Data]: ...
    def generate_round(self) -> Sequence[Data]: ...
    def generate_by_shape(self, counts: Collection[int]) -> Iterable[Data]: ...
    def mutate_data(self, data: Data, name: str, rng: np.random.Generator) -> Data: ...
    def iter_simplifications(self, data: Data) -> Iterator[Data]: ...
    def is_valid(self, data: Data) -> bool: ...


class SampleKind(Enum):
    TYPICAL = auto()  # every well-formed expression has a value
    EDGE = auto()  # may be degenerate, but is of moderate scale, so a tie is a real tie
    EXTREME = auto()  # may be degenerate or badly scaled


@dataclass(frozen=True, eq=False)
class Sample:
    base: Environment  # the data alone
    environment: Environment  # with the values that suppositions assign
    kind: SampleKind
    tag: str = ""  # the key of a symbol that a claim must mention
    variable_names: frozenset[str] = frozenset()  # the values that a search may change

    @property
    def data(self) -> Data:
        return dict(self.base.scope.given)

    def with_data(self, changes: Data, kind: SampleKind) -> Sample:
        base = self.base.with_values(changes)
        return replace(self, base=base, environment=base, kind=kind)


@dataclass(frozen=True, eq=False)
class SampleSource:
    """Combines generated data, a notation's own `samples`, and draws of its free variables."""

    notation: Notation
    generator: DataGenerator
    free_ranges: Mapping[str, Range]
    samplers: Sequence[Sampler] = ()

    @cached_property
    def typical_samples(self) -> list[Sample]:
        special_tags = ("bounds", "suppositions")
        own_data = [data for data in self._own_data if data.get("only_for") not in special_tags]
        generated = self.generator.generate_typical()
        return self._create_samples(generated, own_data, SampleKind.TYPICAL, draw_typical_value)

    @cached_property
    def extreme_samples(self) -> list[Sample]:
        generated, counts = self.generator.generate_extreme(), self.generator.generate_counts()
        return self._create_samples(generated, counts, SampleKind.EXTREME, _draw_extreme_value)

    @cached_property
    def round_samples(self) -> list[Sample]:
        generated, own_data = self.generator.generate_round(), self._select_own_data("bounds")
        return self._create_samples(generated, own_data, SampleKind.EDGE, _draw_round_value)

    def create_samples_by_shape(self, counts: Collection[int]) -> list[Sample]:
        generated = self.generator.generate_by_shape(counts)
        own_data = self._select_own_data("suppositions")
        return self._create_samples(generated, own_data, SampleKind.EDGE, draw_typical_value)

    def mutate_sample(self, sample: Sample, name: str, rng: np.random.Generator) -> Sample | None:
        """`sample` with the variable `name` moved at random, or None if that is invalid."""
        data = sample.data
        if name not in self.free_ranges:
            changes = self.generator.mutate_data(data, name, rng)
        elif rng.random() < 0.2:
            changes = {name: _draw_extreme_value(self.free_ranges[name], rng)}
        else:
            step = rng.normal() * 10 ** rng.uniform(-2.5, 0.5)
            changes = {name: data[name] + step * (abs(data[name]) or 1)}
        mutated = sample.with_data(changes, SampleKind.EXTREME)
        return mutated if self.is_valid(mutated, changes) else None

    def iter_simplifications(self, sample: Sample) -> Iterator[Sample]:
        is_generated = sample.variable_names > self.free_ranges.keys()
        for changes in self.generator.iter_simplifications(sample.data) if is_generated else ():
            simplified = sample.with_data(changes, SampleKind.EXTREME)
            if self.is_valid(simplified, changes):
                yield simplified

    def is_valid(self, sample: Sample, changed_names: Collection[str]) -> bool:
        data = sample.data
        ranges = {name: self.free_ranges[name] for name in self.free_ranges.keys() & changed_names}
        if not all(low < data[name] < high for name, (low, high) in ranges.items()):
            return False
        return len(ranges) == len(changed_names) or self.generator.is_valid(data)

    @cached_property
    def _own_data(self) -> list[Data]:
        rng = np.random.default_rng(7)
        data_sets = (dict(data) for sampler in self.samplers for data in sampler(rng))
        return list(call_rule("samples", list, [data_sets]))

    def _select_own_data(self, purpose: str) -> list[Data]:
        selected = (data for data in self._own_data if data.get("only_for") == purpose)
        return [data | {"only_for": ""} for data in selected]

    def _create_samples(
        self,
        generated: Iterable[Data],
        fixed_data: Iterable[Data],
        kind: SampleKind,
        draw_value: Callable[[Range, np.random.Generator], float],
    ) -> list[Sample]:
        """No search changes `fixed_data`: a notation's own may obey unknown constraints."""
        rng = np.random.default_rng(7)
        samples = []
        for is_generated, data_sets in [(True, generated), (False, fixed_data)]:
            for data in data_sets:
                free = {name: draw_value(bounds, rng) for name, bounds in self.free_ranges.items()}
                values = data | free
                tag = str(values.pop("only_for", ""))
                environment = Environment(Scope(self.notation, values))
                variable_names = frozenset(values if is_generated else free)
                samples.append(Sample(environment, environment, kind, tag, variable_names))
        return samples


def draw_typical_value(bounds: Range, rng: np.random.Generator) -> float:
    """A value within `bounds`, and of moderate size where a bound is infinite."""
    low, high = bounds
    if math.isinf(low):
        low, high = (-3, 3) if math.isinf(high) else (high - 3, high - 0.2)
    elif math.isinf(high):
        low, high = low + 0.2, low + 3
    return float(f"{rng.uniform(low, high):.4g}")


def _draw_extreme_value(bounds: Range, rng: np.random.Generator) -> float:
    low, high = bounds
    if math.isfinite(high - low):
        return low + (high - low) * float(np.clip(rng.beta(0.3, 0.3), 1e-6, 1 - 1e-6))
    magnitude = 10 ** rng.uniform(-3, 6)
    if math.isinf(low) and math.isinf(high):
        return magnitude * float(rng.choice([-1, 1]))
    return high - magnitude if math.isinf(low) else low + magnitude


def _draw_round_value(bounds: Range, rng: np.random.Generator) -> float:
    values = _ROUND_VALUES[(bounds[0] < _ROUND_VALUES) & (bounds[1] > _ROUND_VALUES)]
    return float(rng.choice(values)) if len(values) else draw_typical_value(bounds, rng)
