"""What the parser needs to know about a notation."""

from typing import Protocol

from fitline.formula.bold import is_bold
from fitline.formula.tree import Node


class Vocabulary(Protocol):
    """An implementation is immutable and hashable, since parse results are cached by it."""

    def __hash__(self) -> int: ...
    def has_word(self, word: str) -> bool: ...
    def has_letters(self, letters: str) -> bool: ...
    def has_function(self, head: Node, argument_count: int) -> bool: ...
    def has_vector_function(self, head: Node, argument_count: int) -> bool: ...
    def get_definition(self, node: Node) -> str | Node | None: ...
    def get_family(self, node: Node) -> object | None: ...


class _DefinitionVocabulary:
    """For reading a symbol that is being defined: a symbol followed by brackets is a function."""

    def has_word(self, word: str) -> bool:
        return True

    def has_letters(self, letters: str) -> bool:
        return letters.isupper()

    def has_function(self, head: Node, argument_count: int) -> bool:
        return not is_bold(head.key)

    def has_vector_function(self, head: Node, argument_count: int) -> bool:
        return False

    def get_definition(self, node: Node) -> None:
        return None

    def get_family(self, node: Node) -> None:
        return None


DEFINITION_VOCABULARY: Vocabulary = _DefinitionVocabulary()
