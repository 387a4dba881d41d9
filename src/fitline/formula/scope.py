"""A notation maps symbols to variables, and a scope maps variables to values."""

import re
from collections.abc import Callable, Iterable, Mapping, Set
from dataclasses import dataclass, field, replace
from typing import Any

from fitline.formula.bold import is_bold, to_plain
from fitline.formula.errors import FormulaError, NoValueError
from fitline.formula.parser import parse_expression
from fitline.formula.rules import RuleSet, call_rule
from fitline.formula.tree import Node, get_indices, hoist_index

# A number, an array, a table keyed by index, or a function. Notations may return any of them.
Value = Any
INDEX_LETTERS = frozenset([*"ijkmn", "i′", "j′", "k′"])


@dataclass(frozen=True)
class NotationEntry:
    """One row of a notation: a symbol as written, and a name in code or a defining formula."""

    tex: str
    pattern: Node
    definition: str | Node

    @property
    def parameters(self) -> tuple[Node, ...]:
        if self.pattern.kind == "call":
            return self.pattern.children[1:]
        return get_indices(self.pattern.children[1]) if is_family(self.pattern) else ()

    @property
    def takes_vector(self) -> bool:
        """Whether this is a function, computed by a rule, whose first argument is a vector."""
        is_rule = self.pattern.kind == "call" and isinstance(self.definition, str)
        return is_rule and is_bold(self.parameters[0].key)


def is_family(pattern: Node) -> bool:
    """Whether this names many values, like x_i or t_{q,d}, and not one, like S_{xx} or x_0."""
    if pattern.kind != "subscript":
        return False
    indices = get_indices(pattern.children[1])
    if pattern.children[1].kind == "tuple":
        return all(index.kind == "name" and len(index.text) == 1 for index in indices)
    return all(index.key in INDEX_LETTERS for index in indices)


@dataclass(frozen=True, eq=False)
class Notation:
    symbols: Mapping[str, NotationEntry] = field(default_factory=dict)
    families: Mapping[tuple[str, int], NotationEntry] = field(default_factory=dict)
    functions: Mapping[str, tuple[NotationEntry, ...]] = field(default_factory=dict)
    rules: RuleSet = field(default_factory=RuleSet)
    variables: frozenset[str] = frozenset()
    words: frozenset[str] = frozenset()
    # Each evaluation looks up the same few nodes again.
    _definition_cache: dict[Node, str | Node | None] = field(default_factory=dict, init=False)
    _family_cache: dict[Node, NotationEntry | None] = field(default_factory=dict, init=False)

    def with_symbols(self, table: Mapping[str, str | None]) -> Notation:
        rows = []
        for tex, name in table.items():
            try:
                rows.append((tex, parse_expression(tex), name))
            except FormulaError as error:
                raise FormulaError(f"the symbol {tex} cannot be read: {error.message}") from None
        return self.with_entries(rows)

    def with_entries(self, rows: Iterable[tuple[str, Node, str | Node | None]]) -> Notation:
        symbols, families, words = dict(self.symbols), dict(self.families), set(self.words)
        functions = dict(self.functions)
        for tex, pattern, definition in rows:
            words |= _collect_words(pattern) if definition else set()
            hoisted = hoist_index(pattern)
            is_function = pattern.kind == "call" and len(pattern.children[0].key) == 1
            if hoisted and is_family(hoisted) and not is_function:
                pattern = hoisted
            entry = NotationEntry(tex, pattern, definition or "")
            head = pattern.children[0].key if pattern.children else ""
            table: dict[Any, NotationEntry] = families if is_family(pattern) else symbols
            key = (head, len(entry.parameters)) if is_family(pattern) else pattern.key
            if definition is None:
                table.pop(key, None)
                continue
            table[key] = entry
            if pattern.kind == "call":
                functions[head] = (entry, *functions.get(head, ()))
        return Notation(symbols, families, functions, self.rules, self.variables, frozenset(words))

    def with_rules(self, functions: Mapping[str, Callable[..., Value]]) -> Notation:
        return replace(self, rules=self.rules.with_functions(functions))

    def with_variables(self, names: Iterable[str]) -> Notation:
        return replace(self, variables=self.variables | frozenset(names))

    def has_name(self, name: str) -> bool:
        return name in self.variables or name in self.rules

    def has_letters(self, letters: str) -> bool:
        return letters in self.words

    def has_word(self, word: str) -> bool:
        return word in self.words or self.has_name(_to_identifier(word))

    def has_function(self, head: Node, argument_count: int) -> bool:
        return any(
            len(entry.parameters) == argument_count and not entry.takes_vector
            for entry in self.functions.get(head.key, ())
        )

    def has_vector_function(self, head: Node, argument_count: int) -> bool:
        return any(
            len(entry.parameters) == argument_count and entry.takes_vector
            for entry in self.functions.get(head.key, ())
        )

    def get_definition(self, node: Node) -> str | Node | None:
        """The definition in the entry of `node`, or else the variable whose name it spells."""
        if entry := self.symbols.get(node.key):
            return entry.definition
        if node.kind not in ("name", "accent", "subscript"):
            return None
        if node not in self._definition_cache:
            name = self._get_identifier(node)
            is_word = node.kind != "name" or len(node.text) > 1
            is_known = name in self.variables or (is_word and name in self.rules)
            self._definition_cache[node] = name if is_known else None
        return self._definition_cache[node]

    def _get_identifier(self, node: Node) -> str:
        if node.kind == "name":
            text = to_plain(node.text)
            return text if text in self.variables else _to_identifier(text)
        if node.kind == "accent":
            return f"{self._get_identifier(node.children[0])}_{node.text}"
        if node.kind == "subscript":
            base = self.get_definition(node.children[0])
            stem = base if isinstance(base, str) else self._get_identifier(node.children[0])
            return f"{stem}_{_to_identifier(node.children[1].key)}"
        return ""

    def get_family(self, node: Node) -> NotationEntry | None:
        """The indexed entry that `node` is an element of, unless `node` is a symbol itself."""
        if node.kind != "subscript":
            return None
        if node not in self._family_cache:
            is_symbol = self.get_definition(node)
            self._family_cache[node] = None if is_symbol else self._find_family(node)
        return self._family_cache[node]

    def _find_family(self, node: Node) -> NotationEntry | None:
        base, subscript = node.children
        entry = self.families.get((base.key, len(get_indices(subscript))))
        if entry is None and self._get_identifier(base) in self.variables:
            return NotationEntry(base.key, node, self._get_identifier(base))
        return entry

    def list_entries(self) -> list[NotationEntry]:
        return [*self.symbols.values(), *self.families.values()]


def _to_identifier(word: str) -> str:
    return re.sub(r"[\s-]+", "_", word.lower()) if len(word) > 1 else word


def _collect_words(pattern: Node) -> set[str]:
    while pattern.children and pattern.kind != "product":
        pattern = pattern.children[0]
    return {pattern.key} if len(pattern.key) > 1 else set()


class Scope:
    """The given variables, and those that the notation's rules derive from them."""

    def __init__(
        self,
        notation: Notation,
        given: Mapping[str, Value],
        postprocess: Callable[[Value], Value] | None = None,
    ) -> None:
        self.notation, self.given = notation, given
        self._postprocess = postprocess  # applied to each derived value
        self._planner = notation.rules.get_planner(frozenset(given))
        self._values = dict(given)
        self._parent: Scope | None = None
        self._changed_names: Set[str] = frozenset()  # relative to `_parent`

    def __getitem__(self, name: str) -> Value:
        if name not in self._values:
            self._values[name] = self._derive_value(name)
        return self._values[name]

    def has_value(self, name: str) -> bool:
        try:
            self.get_dependencies(name)
        except NoValueError:
            return False
        return True

    def get_dependencies(self, name: str) -> frozenset[str]:
        """The transitive dependencies of `name`, and `name` itself."""
        return self._planner.get_dependencies(name)

    def _derive_value(self, name: str) -> Value:
        """Compute in the oldest ancestor that has the same value, so that siblings share it."""
        derivation, owner = self._planner.get_derivation(name), self
        while owner._parent and derivation.dependencies.isdisjoint(owner._changed_names):
            owner = owner._parent
            if name in owner._values:
                return owner._values[name]
        arguments = [owner[parameter] for parameter in derivation.rule.parameters]
        value = call_rule(name, derivation.rule.compute, arguments)
        owner._values[name] = self._postprocess(value) if self._postprocess else value
        return owner._values[name]

    def with_values(self, values: Mapping[str, Value]) -> Scope:
        scope = Scope(self.notation, {**self.given, **values}, self._postprocess)
        scope._parent, scope._changed_names = self, frozenset(values)
        return scope

    def with_notation(self, notation: Notation) -> Scope:
        scope = Scope(notation, self.given)
        scope._parent = self if notation.rules is self.notation.rules else None
        return scope
