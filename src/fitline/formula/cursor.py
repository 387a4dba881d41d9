"""A position in one statement's tokens, with the lookahead that the parser needs."""

from collections.abc import Iterator

from fitline.formula.errors import MAX_DEPTH, FormulaError
from fitline.formula.lexicon import CLOSERS, OPENERS
from fitline.formula.tokenizer import Token
from fitline.formula.tree import Node


class TokenCursor:
    def __init__(self, tokens: list[Token], tex: str) -> None:
        self.tokens = [*tokens, Token("end", "", tokens[-1].start, tokens[-1].end)]
        self.tex = tex
        self.index = 0
        self._paired_bars: dict[Token, bool] = {}

    def peek(self, offset: int = 0) -> Token:
        return self.tokens[min(self.index + offset, len(self.tokens) - 1)]

    def peek_kind(self, offset: int = 0) -> str:
        return self.peek(offset).kind

    def matches(self, *kinds: str) -> bool:
        """Whether the next tokens have these kinds, in this order."""
        return all(self.peek_kind(offset) == kind for offset, kind in enumerate(kinds))

    def accept(self, *kinds: str) -> Token | None:
        token = self.peek()
        if token.kind not in kinds:
            return None
        self.index += 1
        return token

    def expect(self, *kinds: str) -> Token:
        if token := self.accept(*kinds):
            return token
        if self.peek_kind() in ("end", "}") and kinds[0] not in ("}", "{"):
            raise self.create_error("a bracket is opened and never closed")
        raise self.create_error("the checker cannot read the formula from here on")

    def iter_group_positions(self, start: int) -> Iterator[int]:
        """Token positions from `start` to the end of its bracket, skipping inner brackets."""
        depth = 0
        for position in range(start, len(self.tokens)):
            kind = self.tokens[position].kind
            depth += (kind in OPENERS) - (kind in CLOSERS)
            if depth < 0:
                return
            if depth == 0:
                yield position

    def count_in_group(self, start: int, *kinds: str) -> int:
        return sum(self.tokens[index].kind in kinds for index in self.iter_group_positions(start))

    def is_paired_bar(self) -> bool:
        """Whether the bars of this kind, from the next token to the end of its bracket, pair up."""
        bar = self.peek()
        if bar not in self._paired_bars:  # one scan answers for all of them
            tokens = (self.tokens[index] for index in self.iter_group_positions(self.index))
            bars = [token for token in tokens if token.kind == bar.kind]
            self._paired_bars |= {token: rank % 2 == 1 for rank, token in enumerate(bars[::-1])}
        return self._paired_bars[bar]

    def check_depth(self, depth: int) -> None:
        if depth > MAX_DEPTH:
            raise self.create_error(f"this is nested more than {MAX_DEPTH} deep")

    def create_error(self, message: str) -> FormulaError:
        return FormulaError(message, self.peek().start, self.peek().end)

    def create_node(self, kind: str, start: int, *children: Node, text: str = "") -> Node:
        """A node that spans from the token at `start` to the last token consumed."""
        end = max([self.peek(-1).end, *(child.span[1] for child in children)])
        return Node(kind, text, children, (self.tokens[start].start, end, self.tex))
