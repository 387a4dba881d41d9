"""Load the packaged notation, and merge the files in snippets/notation/ on top of it."""

import inspect
import runpy
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib import import_module
from pathlib import Path
from typing import Any

from fitline.formula.context import EvaluationContext
from fitline.formula.errors import FormulaError
from fitline.formula.parser import parse, parse_expression
from fitline.formula.resolution import require_known_symbols
from fitline.formula.sample_space import SampleSpace
from fitline.formula.samples import Range, Sampler, SampleSource
from fitline.formula.scope import Notation
from fitline.notation import NOTATION_MODULES, samples


@dataclass(frozen=True)
class MergedNotation:
    """Several notations, each of which overrides the earlier ones."""

    notation: Notation = field(default_factory=Notation)
    free_ranges: Mapping[str, Range] = field(default_factory=dict)
    solutions: Mapping[str, str] = field(default_factory=dict)
    declared: Mapping[Any, str] = field(default_factory=dict)  # the TeX, by the chain's key
    samplers: tuple[Sampler, ...] = ()
    implied_tags: frozenset[str] = frozenset()
    verified_keys: set[str] = field(default_factory=set, init=False)  # see SampleSpace

    @cached_property
    def sample_space(self) -> SampleSpace:
        source = SampleSource(self.notation, samples, self.free_ranges, self.samplers)
        return SampleSpace(
            source, self.notation, implied_tags=self.implied_tags, verified_keys=self.verified_keys
        )

    def create_context(self) -> EvaluationContext:
        """The context of general claims in this notation."""
        return EvaluationContext(self.notation, lambda: self.sample_space)

    def merge_file(self, path: Path) -> MergedNotation:
        return self.merge_namespace(runpy.run_path(str(path), run_name=path.stem))

    def merge_namespace(self, namespace: Mapping[str, Any]) -> MergedNotation:
        """Merge a module's globals. A FormulaError has the invalid table's name as its `tex`."""
        rules: dict[str, Callable[..., Any]] = {
            name: value
            for name, value in namespace.items()
            if inspect.isfunction(value)
            and value.__module__ == namespace.get("__name__")
            and not name.startswith("_")
        }
        samplers = (*self.samplers, rules.pop("samples")) if "samples" in rules else self.samplers
        with _read_table(namespace, "SYMBOLS") as symbols:
            if any(not tex.isprintable() for tex in symbols):
                raise FormulaError(r'write each symbol as a raw string, such as r"\beta"')
            notation = self.notation.with_symbols(symbols).with_rules(rules)
        with _read_table(namespace, "FREE") as ranges:
            free_ranges = {name: (low + 0.0, high + 0.0) for name, (low, high) in ranges.items()}
            if not all(low < high for low, high in free_ranges.values()):
                raise FormulaError("write each range as (low, high), with low below high")
        with _read_table(namespace, "SOLUTIONS") as named_solutions:
            solutions = {**self.solutions, **named_solutions}
        with _read_table(namespace, "DECLARED") as statements:
            declared = {chain.key: tex for tex in statements for chain in parse(tex, notation)}
        with _read_table(namespace, "IMPLIED") as implied:
            nodes = [parse_expression(tex, notation) for tex in implied]
            for node in nodes:
                require_known_symbols(node, notation)
        return MergedNotation(
            notation.with_variables(free_ranges),
            {**self.free_ranges, **free_ranges},
            solutions,
            {**self.declared, **declared},
            samplers,
            self.implied_tags | {node.key for node in nodes},
        )


@cache
def load_packaged_notation() -> MergedNotation:
    """The notation that applies with no project. It is shared, and memoises its results."""
    merged = MergedNotation()
    for module_name in NOTATION_MODULES:
        merged = merged.merge_namespace(vars(import_module(module_name)))
    return merged


@contextmanager
def _read_table(namespace: Mapping[str, Any], name: str) -> Iterator[Any]:
    try:
        yield namespace.get(name, {})
    except (FormulaError, TypeError, ValueError, AttributeError) as error:
        raise FormulaError(f"{name} cannot be read: {error}", tex=name) from None
