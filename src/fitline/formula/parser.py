"""Tokens to syntax trees, by recursive descent.

Maths is not context-free: `f(x)` is a call where `n(n - 1)` is a product, and `RSS` is one symbol
where `xy` is two. So the parser consults a vocabulary.
"""

from collections.abc import Callable
from functools import lru_cache

from fitline.formula import constructs, lexicon
from fitline.formula.cursor import TokenCursor
from fitline.formula.disambiguation import disambiguate_chain
from fitline.formula.errors import FormulaError
from fitline.formula.lexicon import BRACKETS, OPERAND_KINDS
from fitline.formula.names import is_function, is_sigma_letter, parse_call, parse_named
from fitline.formula.numerals import parse_numeral
from fitline.formula.scripts import parse_postfix, parse_scripts
from fitline.formula.statements import split_statements
from fitline.formula.tokenizer import Token, tokenize
from fitline.formula.tree import BLANK, Node, RelationChain, has_bold_symbol
from fitline.formula.vocabulary import DEFINITION_VOCABULARY, Vocabulary

_SIGNS = {"-": "minus", "±": "plusminus"}


def parse(tex: str, vocabulary: Vocabulary | None = None) -> list[RelationChain]:
    """Every statement in a formula. A sign on its own, such as `\\sum`, states nothing.

    If the formula starts with a relation, the first member of its first chain is blank.
    """
    return list(_parse_statements(tex, vocabulary or DEFINITION_VOCABULARY))


def parse_expression(tex: str, vocabulary: Vocabulary | None = None) -> Node:
    chains = parse(tex, vocabulary)
    if len(chains) != 1 or chains[0].operators:
        raise FormulaError(f"{tex} should be one expression, with no relation", 0, len(tex))
    return chains[0].members[0]


@lru_cache(maxsize=8192)
def _parse_statements(tex: str, vocabulary: Vocabulary) -> tuple[RelationChain, ...]:
    tokens = tokenize(tex)
    if len(tokens) < 2 and all(token.kind in lexicon.LONE_SIGNS for token in tokens):
        return ()
    chains: list[RelationChain] = []
    for statement in split_statements(
        tokens, lambda word: word in lexicon.BUILT_IN_NAMES or vocabulary.has_word(word)
    ):
        chains += Parser(statement, tex, vocabulary).parse_chains(is_first=not chains)
    if vocabulary is DEFINITION_VOCABULARY:
        return tuple(chains)
    return tuple(disambiguate_chain(chain, vocabulary) for chain in chains)


class Parser(TokenCursor):
    def __init__(self, tokens: list[Token], tex: str, vocabulary: Vocabulary) -> None:
        super().__init__(tokens, tex)
        self.vocabulary = vocabulary
        self.depth = 0
        self.open_bar = ""  # the | or ‖ that is open in the current bracket

    def parse_chains(self, is_first: bool) -> list[RelationChain]:
        """Commas separate statements (`a = 1, b = 2`), or the items of a list (`i = 1, …, n`)."""
        is_continuation = is_first and self.matches("relation")
        blank = Node("blank", span=(self.peek().start, self.peek().start, self.tex))
        chains = [self.parse_chain(blank if is_continuation else None)]
        while self.accept(","):
            last, chain = chains[-1], self.parse_chain()
            if last.operators and chain.operators:
                chains.append(chain)
                continue
            tail, head = last.members[-1], chain.members[0]
            items = tail.children if tail.kind == "tuple" and not tail.text else (tail,)
            item_list = Node("tuple", "", (*items, head), (tail.span[0], *head.span[1:]))
            members = (*last.members[:-1], item_list, *chain.members[1:])
            chains[-1] = RelationChain(members, last.operators + chain.operators)
        self.expect("end")
        return chains

    def parse_chain(self, first: Node | None = None) -> RelationChain:
        start = self.index
        members, operators = [first or self.parse_sum()], []
        if self.accept("given", "|"):  # y | x ∼ N(…)
            conditions = self.parse_list(self.parse_condition)
            members = [self.create_node("conditional", start, members[0], *conditions)]
        while relation := self.accept("relation"):
            operators.append(relation.text)
            members.append(self.parse_sum())
        return RelationChain(tuple(members), tuple(operators))

    def parse_condition(self) -> Node:
        start, left = self.index, self.parse_sum()
        is_distribution_next = any(token.text == "∼" for token in self.tokens[self.index + 1 :])
        if is_distribution_next and self.peek().text == "=" and self.accept("relation"):
            return self.create_node("clause", start, left, self.parse_sum(), text="=")
        return left

    def parse_clause(self) -> Node:
        """An expression, or a relation such as the `i = 1` under a sum."""
        start, left = self.index, self.parse_sum()
        if relation := self.accept("relation"):
            return self.create_node("clause", start, left, self.parse_sum(), text=relation.text)
        return left

    def parse_list(self, parse_item: Callable[[], Node]) -> list[Node]:
        outer_bar, self.open_bar = self.open_bar, ""
        items = [parse_item()]
        while self.accept(",", "given", "|"):
            items.append(parse_item())
        self.open_bar = outer_bar
        return items

    def parse_argument(self, parse_item: Callable[[], Node] | None = None) -> Node:
        start = self.index
        self.expect("{")
        items = self.parse_list(parse_item or self.parse_sum)
        self.expect("}")
        return items[0] if len(items) == 1 else self.create_node("tuple", start, *items)

    def parse_sum(self) -> Node:
        start = self.index
        terms = [self.parse_signed(self.parse_term)]
        while self.peek_kind() in ("+", *_SIGNS):
            terms.append(self.parse_signed(self.parse_term))
        result = terms[0] if len(terms) == 1 else self.create_node("sum", start, *terms)
        if not self.open_bar and (self.matches("|", "_") or self.matches("⟩", "_")):
            self.index += 2
            return self.create_node("at", start, result, self.parse_argument(self.parse_clause))
        return result

    def parse_signed(self, parse_operand: Callable[[], Node]) -> Node:
        start = self.index
        sign = self.accept("+", *_SIGNS)
        if sign and self.accept("-"):  # as in 3 + -2
            operand = self.create_node("minus", start + 1, parse_operand())
        else:
            operand = parse_operand()
        if sign and sign.kind != "+":
            return self.create_node(_SIGNS[sign.kind], start, operand)
        return operand

    def parse_term(self) -> Node:
        """Adjacent factors bind tighter than a slash: 1/2σ² is 1/(2σ²)."""
        start, factors = self.index, self.parse_factors()
        nesting = 0
        while self.peek_kind() in ("*", "/"):
            operator, left = self.peek(), self.create_product(start, factors)
            self.index += 1
            right_start = self.index
            if operator.kind == "/":
                right = self.parse_signed(self.parse_implicit_product)
                factors = [self.create_node("quotient", start, left, right)]
            elif self.matches("-"):
                factors.append(self.parse_signed(self.parse_implicit_product))
                continue
            else:
                following = self.parse_factors()
                right = self.create_product(right_start, following)
                if not (operator.text == "·" and has_bold_symbol(right) and has_bold_symbol(left)):
                    factors += following
                    continue
                factors = [self.create_node("dot", start, left, right)]
            nesting += 1
            self.check_depth(self.depth + nesting)
        return self.create_product(start, factors)

    def create_product(self, start: int, factors: list[Node]) -> Node:
        return factors[0] if len(factors) == 1 else self.create_node("product", start, *factors)

    def parse_implicit_product(self) -> Node:
        return self.create_product(self.index, self.parse_factors())

    def parse_factors(self, until: tuple[str, ...] = ()) -> list[Node]:
        factors = [self.parse_factor()]
        while self.starts_operand() and self.peek_kind() not in until:
            is_number_next = self.matches("number") or self.matches(
                "frac", "{", "number", "}", "{", "number", "}"
            )
            if factors[-1].kind == self.peek_kind(-1) == "number" and is_number_next:
                message = r"two numbers stand side by side: put \times or + between them"
                raise self.create_error(message)
            factors.append(self.parse_factor())
        return factors

    def starts_operand(self) -> bool:
        kind = self.peek_kind()
        if kind not in ("|", "‖"):
            return kind in OPERAND_KINDS
        if self.open_bar == kind or self.peek_kind(1) == "_":
            return False
        return self.is_paired_bar()

    def parse_factor(self) -> Node:
        self.depth += 1
        self.check_depth(self.depth)
        start, factor = self.index, parse_postfix(self, self.index, self.parse_atom())
        if self.peek_kind() in BRACKETS and is_function(self, factor):
            factor = parse_postfix(self, start, parse_call(self, start, factor))
        self.depth -= 1
        return factor

    def parse_atom(self) -> Node:
        start, token = self.index, self.peek()
        if token.kind not in OPERAND_KINDS and token.kind not in ("|", "‖"):
            raise self.create_error("a number or symbol is missing here")
        if derivative := constructs.parse_derivative(self):
            return derivative
        if token.kind in ("letter", "word"):
            return parse_named(self)
        if token.text == "Σ" and is_sigma_letter(self):
            self.index += 1
            return self.create_node("name", start, text="Σ")
        if token.kind in constructs.PREFIX_PARSERS:
            return constructs.PREFIX_PARSERS[token.kind](self)
        self.index += 1
        match token.kind:
            case "number":
                if not parse_numeral(token.text):
                    raise FormulaError("this number is too long or large", token.start, token.end)
                return self.create_node("number", start, text=token.text)
            case "…":
                return self.create_node("dots", start)
            case "frac" | "binom":
                kind = "quotient" if token.kind == "frac" else "binomial"
                return self.create_node(kind, start, self.parse_argument(), self.parse_argument())
            case "sqrt":
                radicand = self.parse_argument()
                return self.create_node("root", start, radicand, text=token.text or "2")
            case "brace":
                body = self.parse_argument()
                if self.peek_kind(1) == "{" and self.peek(2).text == "=":  # _{= 0}
                    del self.tokens[self.index + 2]
                labels = [label for label in parse_scripts(self).values() if label is not BLANK]
                return self.create_node("brace", start, body, *labels)
            case "Σ" | "Π":
                limits = parse_scripts(self)
                lower, upper = limits.get("_", BLANK), limits.get("^", BLANK)
                body = self.parse_operand()
                return self.create_node("series", start, lower, upper, body, text=token.kind)
            case "|" | "⟨":
                operand = self.parse_between_bars("|", "⟩")
                return self.create_node("function", start, operand, text="abs")
            case "hat" | "bar" | "tilde":
                return self.apply_accent(start, token.kind, self.parse_argument())
            case "∂":
                raise FormulaError("write a derivative as a fraction", token.start, token.end)
        items = self.parse_list(self.parse_sum)
        brackets = token.kind + self.expect(*BRACKETS[token.kind]).kind
        if len(items) > 1:
            return self.create_node("tuple", start, *items, text=brackets)
        if brackets in ("(]", "[)"):
            raise FormulaError("these brackets do not match", token.start, token.end)
        return self.create_node(items[0].kind, start, *items[0].children, text=items[0].text)

    def parse_between_bars(self, *closers: str) -> Node:
        outer_bar, self.open_bar = self.open_bar, closers[0]
        is_placeholder = self.matches("*", closers[0]) and self.accept("*")  # ‖·‖
        operand = BLANK if is_placeholder else self.parse_sum()
        self.expect(*closers)
        self.open_bar = outer_bar
        return operand

    def parse_operand(self) -> Node:
        """What a sum or derivative applies to: everything up to the next plus or minus."""
        has_operand = self.starts_operand() or self.matches("-")
        return self.parse_signed(self.parse_term) if has_operand else BLANK

    def apply_accent(self, start: int, accent: str, base: Node) -> Node:
        """A hat over β₁ is a hat over β. A bar over x² is the mean of x²."""
        if accent == "bar":
            base = _remove_row_index(base)
        elif base.kind in ("subscript", "power", "call", "transpose") or base.text == "bracketed":
            inner = self.apply_accent(start, accent, base.children[0])
            return self.create_node(base.kind, start, inner, *base.children[1:], text=base.text)
        return self.create_node("accent", start, base, text=accent)


def _remove_row_index(node: Node) -> Node:
    """The mean of x_i is the mean of the column x."""
    if node.kind == "subscript" and node.children[1].key == "i":
        return node.children[0]
    return node if node.kind == "series" else node.map_children(_remove_row_index)
