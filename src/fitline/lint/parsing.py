"""Parse formulas into links. A member that the parser rejects does not hide its neighbours."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from fitline.diagnostics import SourceLocation
from fitline.formula import lexicon
from fitline.formula.errors import MAX_LENGTH, FormulaError
from fitline.formula.parser import parse
from fitline.formula.tree import Node, RelationChain
from fitline.lint.formulas import Formula
from fitline.lint.symbols import is_definable
from fitline.lint.vocabulary import TextVocabulary

_PLACEHOLDER = "ǂ"  # a letter, so it parses as a symbol
_MAX_RECOVERY_COUNT = 30
_MAX_EARLIER_MEMBER_COUNT = 30  # so that the cost of a chain is linear in its length
_COUNTED_OPERATORS = frozenset("=≈≠<>≤≥∼∝")
_RELATION = "|".join(
    re.escape(spelling) + ("(?![a-zA-Z])" if spelling[0] == "\\" else "")
    for spelling in sorted(lexicon.RELATIONS, key=len, reverse=True)
)
_LAYOUT = (
    rf"\\(?:begin|end)\{{(?:{'|'.join(sorted(lexicon.ENVIRONMENTS))})\*?\}}(?:\{{[lcr| \d]+\}})?"
)
_STRUCTURE = re.compile(
    rf"(?P<relation>{_RELATION})"
    rf"|(?P<separator>{_LAYOUT}|\\boxed\{{|\\\\|&|\\(?:q?quad|implies|iff|(?:Longr|R)ightarrow)(?![a-z]))"
    r"|(?P<open>\{|\\begin(?![a-z]))|(?P<close>\}|\\end(?![a-z]))|\\[a-zA-Z]+|\\."
)
_TRAILING_EQUALS = re.compile(r"=\s*\Z")  # the next formula continues the chain
# Each replacement is padded to the length of its match, so that offsets stay valid.
_REPLACEMENTS = [
    (re.compile(r"`[^`]*`"), _PLACEHOLDER),  # inline code, whose value is unknown
    (re.compile(r"\\tag\*?\{(?:[^{}]|\{[^{}]*\})*\}|\(\\#eq:[^()]*\)"), ""),
    (
        re.compile(r"\\(?:text|mbox)\w*\s*\{(?=[^{}]*(?:[$=<>]|(?<![a-zA-Z\d])\d))[^{}]*\}"),
        r"\quad",
    ),
    (re.compile(r"(?<!\\)\|\|"), r"\|"),
    (re.compile(r"(?<!\\)\\(?=[_*^])"), ""),  # escaped for Markdown
    (re.compile(r"(?<=[\w)}])(?<!\\right)\.(?=\s*\}\{)"), ""),  # a full stop in a numerator
    (re.compile(r"\\dot(?=\s*\{?\()"), "·"),  # before a bracket, it is a typo for \cdot
    (re.compile(r"\s*,\s*(?:\*|:|\\cdot|\\bullet)\s*(?=\})"), ""),  # X_{i,*} is row i
    (re.compile(r"&amp;"), "&"),
    (re.compile(r"(?:\A|(?<=quad)|(?<=\\\\))\s*\\text\w*\{\s*\(\w{1,3}\)\s*\}"), ""),  # a label
    (_TRAILING_EQUALS, ""),
    (re.compile(r"\xa0|&&(?=\s*=)"), ""),
    (re.compile(r"\\partial(?=\s*_)"), r"\nabla"),
    # An update states nothing, and ⊥ may mean independence. Like →, they end a chain.
    (re.compile(r"\\(?:leftarrow|gets|perp)(?![a-z])"), r"\to"),
]
# Pairs that add no meaning: the default limits of a sum, the brace of a system, and parentheses
# around a whole formula.
_ENCLOSURES = [
    re.compile(r"_\{\s*(?P<open>1\s*\\leq?)\s+[a-z]\s*(?P<close>\\leq?\s+[nN])\s*\}"),
    re.compile(
        r"(?s)(?:\A|\\Rightarrow|\\implies|\\iff)\s*(?P<open>\\left\s*\\(?:\{|lbrace))"
        r"(?=\s*\\begin\{(?:array|aligned)\}).*?(?P<close>\\right\s*\.)"
    ),
    re.compile(r"(?s)\A\s*(?P<open>\\left\s*\()[^()]*=.*(?P<close>\\right\s*\))\s*\Z"),
]


@dataclass(frozen=True, eq=False)
class Member:
    node: Node
    formula: Formula
    parse_error: str = ""

    @property
    def location(self) -> SourceLocation:
        return self.formula.locate_span(*self.node.span[:2])


@dataclass(frozen=True, eq=False)
class Link:
    """One relation of a chain."""

    left: Member
    operator: str
    right: Member
    previous: Link | None = None  # the link that ends at `left`
    is_hypothesis: bool = False  # it follows a colon, as in H₀: β = 0

    @property
    def may_define(self) -> bool:
        """Whether it starts a chain with a symbol, to which it may be giving a new meaning."""
        return is_definable(self.left.node) and not self.previous

    def get_zero_member(self) -> Member | None:
        """An earlier member that is 0, after which each step may drop a constant factor."""
        return next((item for item in self.iter_earlier_members() if item.node.key == "0"), None)

    def get_chain_head(self) -> Member | None:
        """The first member that is stated to equal `left`, if there is one."""
        return [None, *self.iter_earlier_members()][-1]

    def get_readable_left(self) -> Member | None:
        """The left side or, if the parser rejected it, the nearest member stated to equal it."""
        members = (self.left, *self.iter_earlier_members())
        return next((member for member in members if not member.parse_error), None)

    def iter_earlier_members(self) -> Iterator[Member]:
        """The members before `left` that are stated to equal it, nearest first."""
        link = self.previous
        for _ in range(_MAX_EARLIER_MEMBER_COUNT):
            if not link or link.operator != "=":
                return
            yield link.left
            link = link.previous


def iter_links(formulas: Iterable[Formula], vocabulary: TextVocabulary) -> Iterator[Link]:
    """A formula that starts with a relation continues the last display, or an adjacent formula."""
    last_member: Member | None = None
    last_link: Link | None = None
    trailing_operator = ""
    for formula in formulas:
        if not formula.is_display and not re.search(_RELATION, formula.tex):
            continue
        is_adjacent = not re.search(r"\w", formula.preceding_prose)
        if last_member and not (
            is_adjacent or (formula.is_display and last_member.formula.is_display)
        ):
            last_member = None
        missing = Node("name", _PLACEHOLDER, span=(0, 0, formula.tex))
        continued = last_member or Member(missing, formula, "the left side is missing")
        for members, operators in _parse_members(formula, vocabulary, continued):
            if trailing_operator and is_adjacent and members[0] is not continued:
                members, operators = [continued, *members], (trailing_operator, *operators)
            trailing_operator = ""
            link = last_link if last_link and last_link.right is members[0] else None
            for index, operator in enumerate(operators):
                if operator not in _COUNTED_OPERATORS or members[index].node.text == "shape":
                    link = None
                    continue
                is_hypothesis = ":" in operators[:index]
                link = Link(members[index], operator, members[index + 1], link, is_hypothesis)
                yield link
            if operators or len(list(members[0].node.walk())) > 2:  # and not a label, such as (3)
                last_member, last_link = members[-1], link
        trailing_operator = "=" if _TRAILING_EQUALS.search(formula.tex) else ""


def _parse_members(
    formula: Formula, vocabulary: TextVocabulary, continued: Member
) -> Iterator[tuple[list[Member], tuple[str, ...]]]:
    chains, errors = _parse_with_recovery(formula.tex, vocabulary)
    for chain in chains:
        members = []
        for node in chain.members:
            offsets = [item.span[0] for item in node.walk() if _PLACEHOLDER in item.text]
            error = errors.get(offsets[0], "it contains inline code") if offsets else ""
            members.append(continued if node.kind == "blank" else Member(node, formula, error))
        yield members, chain.operators


def _parse_with_recovery(
    tex: str, vocabulary: TextVocabulary
) -> tuple[list[RelationChain], dict[int, str]]:
    """The chains, and the parser's message for the placeholder at each offset."""
    if len(tex) > MAX_LENGTH:
        return _create_unparsed_chains(tex, f"it is longer than {MAX_LENGTH:,} characters")
    for pattern, replacement in _REPLACEMENTS:
        for match in pattern.finditer(tex):
            tex = _overwrite_span(tex, *match.span(), replacement)
    for pattern in _ENCLOSURES:
        for match in pattern.finditer(tex):
            for group in ("open", "close"):
                tex = _overwrite_span(tex, *match.span(group), "")
    original, message = tex, ""
    errors: dict[int, str] = {}
    for _ in range(_MAX_RECOVERY_COUNT):
        try:
            return parse(tex, vocabulary), errors
        except FormulaError as error:
            message = error.message.partition(": ")[0]
            start, end = _find_unclosed_cell(tex, error.start) or _find_member_span(
                tex, error.start
            )
        if start in errors or start == end:
            break
        errors[start] = message
        tex = _overwrite_span(tex, start, end, _PLACEHOLDER)
    return _create_unparsed_chains(original, next(iter(errors.values()), message))


def _create_unparsed_chains(tex: str, message: str) -> tuple[list[RelationChain], dict[int, str]]:
    """One unreadable link for each relation sign, so that each is counted as skipped."""
    chains, errors = [], {}
    for match in _find_separators(tex):
        if match.lastgroup == "relation":
            node = Node("name", _PLACEHOLDER, span=(*match.span(), tex))
            chains.append(RelationChain((node, node), (lexicon.RELATIONS[match[0]],)))
            errors[match.start()] = message
    return chains, errors


def _find_separators(tex: str) -> list[re.Match[str]]:
    """Relation signs and layout, outside the braces and environments that are closed."""
    separators: list[re.Match[str]] = []
    group_starts: list[int] = []
    for match in _STRUCTURE.finditer(tex):
        if match.lastgroup == "open":
            group_starts.append(len(separators))
        elif match.lastgroup == "close" and group_starts:
            del separators[group_starts.pop() :]
        elif match.lastgroup in ("relation", "separator"):
            separators.append(match)
    return separators


def _find_unclosed_cell(tex: str, offset: int) -> tuple[int, int] | None:
    """A bracket that is left open before `offset` makes the parser fail in a later row."""
    start = 0
    for match in _find_separators(tex):
        cell = re.sub(r"\\text\w*\{[^{}]*\}", "", tex[start : match.start()])
        if match.start() <= offset and cell.count("(") > cell.count(")"):
            return _find_member_span(tex, start)
        start = match.end()
    return None


def _find_member_span(tex: str, offset: int) -> tuple[int, int]:
    """The span between the separators around `offset`, or of the separator at `offset`."""
    start, end = 0, len(tex)
    for match in _find_separators(tex):
        if match.start() > offset:
            end = match.start()
            break
        if match.end() > offset:
            return match.span()
        start = match.end()
    return end - len(tex[start:end].lstrip()), end


def _overwrite_span(tex: str, start: int, end: int, replacement: str) -> str:
    return tex[:start] + replacement.ljust(end - start) + tex[end:]
