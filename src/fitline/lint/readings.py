"""A reading is one choice for each ambiguity of a relation, such as the meaning of a symbol."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field

from fitline.formula.tree import Node

type Choices = Mapping[str, Hashable]  # the option chosen for each ambiguity

# Ambiguities that concern a whole relation. The others are named after a symbol.
COEFFICIENTS, LAYOUT, DESIGN, MOMENTS = "*coefficients", "*layout", "*design", "*moments"


@dataclass
class Reading:
    choices: Choices  # where it has no entry, the first option applies
    # Filled in as the relation is interpreted: each ambiguity met, with the chosen option first.
    options: dict[str, tuple[Hashable, ...]] = field(default_factory=dict)
    # For each coefficient or error term, the symbol that stands for it.
    spellings: dict[str, str] = field(default_factory=dict)

    def choose_option[Option: Hashable](self, ambiguity: str, options: Sequence[Option]) -> Option:
        if len(options) == 1:
            return options[0]
        preferred = self.choices.get(ambiguity)
        chosen = next((option for option in options if option == preferred), options[0])
        self.options.setdefault(ambiguity, (chosen, *(item for item in options if item != chosen)))
        return chosen

    def get_chosen_options(self) -> dict[str, Hashable]:
        return {ambiguity: options[0] for ambiguity, options in self.options.items()}


@dataclass(frozen=True)
class Context:
    """Where in a formula a node is interpreted."""

    is_matrix: bool
    bindings: Mapping[str, Node] = field(default_factory=dict)  # indices and parameters, by key
    row: Node = field(default=Node("number", "2"))  # the row that a bare ŷ or e refers to
    data_row: Node = field(default=Node("number", "2"))  # and that a bare x or y refers to
    has_implicit_index: bool = False  # as in Σ uv, where unknown symbols are columns
    in_moment: bool = False
    is_single_row: bool = False  # a bare x in a matrix formula is one row of the design matrix
    expanding: frozenset[str] = frozenset()  # the keys whose definitions are being substituted
    depth: int = 0  # of sums, which makes their indices distinct
