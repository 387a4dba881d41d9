"""Verify, refute or skip each relation of a text, in reading order."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress

from fitline.formula.errors import StepLimitError
from fitline.formula.macros import Macro
from fitline.lint.arithmetic import check_arithmetic, is_arithmetic
from fitline.lint.assumptions import Assumptions, Premise, is_value
from fitline.lint.equations import EquationTest, Typo
from fitline.lint.examples import ExampleValues
from fitline.lint.extrema import extend_objective
from fitline.lint.formulas import Formula, iter_formulas, quote_node
from fitline.lint.parsing import Link, Member, iter_links
from fitline.lint.premises import PremiseSolver
from fitline.lint.results import VERIFIED, LintResult, RelationResult, create_skip
from fitline.lint.search import MAX_STEPS_PER_TEST, ReadingSearch
from fitline.lint.symbols import get_plain_key, is_definable, is_plain_symbol
from fitline.lint.vocabulary import TextVocabulary, infer_vocabulary

_LOOKAHEAD_DISTANCE = 8  # in relations: how far after its use a symbol may be defined
_RETRIED_CODES = ("undecided", "definition", "not-evaluated")
# Prose that presents a relation as false, or as an equation to solve.
_DISCLAIMER_WORDS = re.compile(
    r"(?i)\b(?:wrong(?:ly)?|incorrect(?:ly)?|mistake\w*|false|fallacy|erroneous\w*|typo"
    r"|not (?:true|correct|hold)|absurd|contradiction|(?-i:Solve))\b"
)
_AFTER_MISTAKE = create_skip("after-mistake", "it continues from a mistake that is reported")


def lint_text(text: str, path: str, macros: Mapping[str, Macro] = frozendict()) -> LintResult:
    """Lint Markdown with LF line endings. `path` is used only in diagnostics."""
    formulas = list(iter_formulas(text, path, macros))
    return lint_formulas(formulas, infer_vocabulary(formula.tex for formula in formulas))


def lint_formulas(formulas: Iterable[Formula], vocabulary: TextVocabulary) -> LintResult:
    linter, result = _Linter(), LintResult()
    for link in iter_links(formulas, vocabulary):
        linter.add_link(link)
    for link, relation_result in linter.results.items():
        if relation_result.outcome == "refuted" and _DISCLAIMER_WORDS.search(
            link.right.formula.sentence
        ):
            relation_result = create_skip(
                "disclaimed", "it is false, but its sentence seems to say so"
            )
        result.record_relation(relation_result, link.right.location)
    return result


class _Linter:
    def __init__(self) -> None:
        self.search = ReadingSearch()
        self.solver = PremiseSolver(self.search)
        self.assumptions = Assumptions(self.search)
        self.examples = ExampleValues()
        self.links: list[Link] = []
        self.results: dict[Link, RelationResult] = {}

    def add_link(self, link: Link) -> None:
        for member in (link.left, link.right):
            self.search.table.record_row_counts(member.node)
        left = link.get_readable_left()
        if not left or link.right.parse_error:
            reason = link.right.parse_error or link.left.parse_error
            self.results[link] = create_skip("not-parsed", reason)
        elif link.is_hypothesis:
            self.results[link] = create_skip("assumption", "it is a hypothesis or a condition")
        else:
            self.results[link] = self._decide_link(link, left)
            self._record_link(link, left)
        self.links.append(link)

    def _decide_link(self, link: Link, left: Member) -> RelationResult:
        equation = left.node, link.right.node
        if link.operator in "∼∝":
            return create_skip("distribution", "of distributions, only the normal is tested")
        if all(map(is_arithmetic, equation)):
            return check_arithmetic(left, link.operator, link.right)
        if link.operator not in "=≈":
            return create_skip("inequality", "an inequality between symbols is not tested")
        if self.assumptions.has_equation(equation):
            return create_skip("assumption", "it repeats a definition or an assumption")
        terms = link.right.node.children if link.right.node.kind == "sum" else ()
        if is_plain_symbol(left.node) and len(terms) == 2 and terms[0].key == left.node.key:
            return create_skip("definition", "it updates a variable")
        if self.examples.test_equation(equation):
            return VERIFIED
        test = EquationTest(equation, self.search, self.solver)
        try:
            return self._run_tests(test, link, left) or self._explain_skip(test, link)
        except StepLimitError as error:
            return create_skip("step-limit", error.message)

    def _run_tests(self, test: EquationTest, link: Link, left: Member) -> RelationResult | None:
        position = len(self.links)
        is_after_mistake = link.previous and self.results[link.previous].outcome == "refuted"
        if test.test_identity():
            if link.operator == "=" and not is_after_mistake and (typo := test.find_hidden_typo()):
                return _report_typo(typo, (left, link.right), "is false except at the fit")
            return VERIFIED
        if left.node.kind in ("normal", "distribution"):
            return create_skip("distribution", "it is not a distribution of the standard model")
        if test.test_consequence(self.assumptions.list_premises(position, is_refuted=False)):
            return VERIFIED
        if is_after_mistake:
            return _AFTER_MISTAKE
        if test.test_consequence(self.assumptions.list_premises(position, is_refuted=True)):
            return _AFTER_MISTAKE
        premises = self.assumptions.list_refuting_premises(link, position)
        if link.operator == "=" and (typo := test.find_typo(premises, link)):
            return _report_typo(typo, (left, link.right))
        if link.operator == "=" and (zero := link.get_zero_member()):
            return self._compare_with_zero(link, zero)
        return None

    def _compare_with_zero(self, link: Link, zero: Member) -> RelationResult | None:
        """In 0 = f′ = g′, the members need only vanish together, so each is compared with 0."""
        test = EquationTest((zero.node, link.right.node), self.search, self.solver)
        if test.test_identity():
            left_test = EquationTest((zero.node, link.left.node), self.search, self.solver)
            return VERIFIED if left_test.test_identity() else None
        typo = test.find_typo([], link)
        return _report_typo(typo, (zero, link.right)) if typo else None

    def _explain_skip(self, test: EquationTest, link: Link) -> RelationResult:
        if is_definable(test.equation[0]) and is_value(test.equation[1]):
            return create_skip("assumption", "it gives a symbol a value")
        has_new_symbol = any(map(self.assumptions.is_new_symbol, test.equation))
        if link.operator == "=" and (has_new_symbol or link.may_define):
            return create_skip(
                "definition", "it is not an identity, so it is taken as a definition"
            )
        if test.has_reached_limit:
            return create_skip("step-limit", f"testing it takes over {MAX_STEPS_PER_TEST:,} steps")
        if not test.failures:
            return create_skip("not-evaluated", test.error_message or "it repeats a definition")
        reason = "it is not an identity: it may be an assumption, an example or a larger mistake"
        return create_skip("undecided", reason)

    def _record_link(self, link: Link, left: Member) -> None:
        relation_result = self.results[link]
        if link.operator in "=≈":
            self.examples.record_link(link)
        if link.operator != "=" or relation_result.code == "distribution":
            return
        if relation_result is VERIFIED:
            self.assumptions.add_verified_function(link)
            return
        is_refuted = relation_result.outcome == "refuted" or relation_result is _AFTER_MISTAKE
        premise = Premise((left.node, link.right.node), link, len(self.links), is_refuted)
        known_keys = {
            key
            for key, definitions in self.search.table.definitions.items()
            if "extreme" not in definitions[0].body_key  # the formula of an arg min may follow it
        }
        defined_keys = self.assumptions.add_premise(premise)
        if not _is_where_clause(link):
            defined_keys -= known_keys  # a redefinition applies only to the text after it
        for earlier in self.links[-_LOOKAHEAD_DISTANCE:] if defined_keys else ():
            self._retry_link(earlier, defined_keys, link)

    def _retry_link(self, link: Link, defined_keys: set[str], definition: Link) -> None:
        """A symbol is often defined just after its first use, in a clause that starts "where"."""
        left = link.get_readable_left()
        if not left or link.operator != "=" or self.results[link].code not in _RETRIED_CODES:
            return
        equation = left.node, link.right.node
        is_optimum = extend_objective(link.right.node).kind == "extreme"  # its formula may follow
        operands = equation[1:] if link.may_define and not is_optimum else equation
        if defined_keys.isdisjoint(
            get_plain_key(node) for side in operands for node in side.walk()
        ):
            return
        test = EquationTest(equation, self.search, self.solver)
        with suppress(StepLimitError):
            if test.test_identity():
                self.results[link] = VERIFIED
            elif _is_where_clause(definition) and (typo := test.find_typo([], link)):
                self.results[link] = _report_typo(typo, (left, link.right))


def _is_where_clause(link: Link) -> bool:
    return "where" in link.right.formula.preceding_prose[-40:].lower()


def _report_typo(
    typo: Typo, members: tuple[Member, Member], problem: str = "is false"
) -> RelationResult:
    correction = typo.correction
    left, right = (quote_node(item.node) for item in members)
    message = f"{left} = {right} {problem}, but holds if {correction.advice}"
    location = members[typo.side_index].formula.locate_span(*correction.target.span[:2])
    return RelationResult("refuted", correction.code, message, location)
