"""Verify one claim, by the rule that its annotations select."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from fitline.claims import Claim
from fitline.diagnostics import DECLARED_PREFIX
from fitline.formula.conditions import verify_condition
from fitline.formula.context import is_distinct_index_constraint
from fitline.formula.errors import FormulaError, RefutedError, format_span
from fitline.formula.general import CounterexampleError
from fitline.formula.numerals import parse_numeral
from fitline.formula.parser import parse
from fitline.formula.resolution import is_name, require_known_symbols
from fitline.formula.state import StepBudget
from fitline.formula.tree import (
    Node,
    RelationChain,
    has_symbols,
    is_numeral,
    iter_numbers,
    iter_subexpression_keys,
)
from fitline.formula.verifier import find_false_relation, verify_chain
from fitline.suggestions import format_unknown_name_error
from fitline.verification.citations import verify_citation
from fitline.verification.page_state import PageVerificationState, apply_premise
from fitline.verification.targets import make_zeros_significant, parse_target, prepend_target

_EXCLUDED_BY_UNCHECKED = ("is", "wrong", "at", "suppose", "define", "cite", "label", "coincidence")


class ClaimVerifier:
    """One claim, in its context. `counts` gains what has been verified."""

    def __init__(
        self, claim: Claim, annotations: Mapping[str, str], page_state: PageVerificationState
    ) -> None:
        self.claim, self.annotations, self.page_state = claim, annotations, page_state
        self.context = page_state.get_context(claim.given, claim.premises)
        self.merged_notation = page_state.resolver.get_notation(claim.given)
        self.budget = StepBudget()
        self.counts: Counter[str] = Counter()

    def verify_claim(self) -> None:
        if "unchecked" in self.annotations:
            self._accept_unchecked()
        elif "cite" in self.annotations:
            verify_citation(self.claim, self.page_state.resolver.facts, self.context.notation)
            self.counts["cited"] += 1
        elif "label" in self.annotations:
            self._verify_label()
        elif "suppose" in self.annotations or "define" in self.annotations:
            self._verify_premise()
        else:
            self._verify_statements()

    def _accept_unchecked(self) -> None:
        conflicts = [name for name in _EXCLUDED_BY_UNCHECKED if name in self.annotations]
        if self.claim.kind != "formula":
            message = "only a formula can be unchecked: give a numeral is=, cite= or {label}"
        elif not self.annotations["unchecked"].strip():
            message = 'say why this cannot be checked, as in {unchecked="a limit theorem"}'
        elif conflicts:
            message = f"an unchecked formula is not read, so {{{conflicts[0]}}} has no effect on it"
        else:
            self.counts["unchecked"] += 1
            self.page_state.set_last_chain(self.claim, RelationChain(()))
            return
        raise FormulaError(message, code="invalid-unchecked")

    def _verify_label(self) -> None:
        if self.claim.kind == "formula" and any(chain.operators for chain in self._parse_chains()):
            message = "a relation cannot be a label: it must be executed or declared"
            raise FormulaError(message, code="labelled-relation")
        self.counts["labels"] += 1

    def _verify_premise(self) -> None:
        if self.claim.kind != "formula":
            message = "only a formula can suppose or define something"
            raise FormulaError(message, code="invalid-supposition")
        premise = apply_premise(self.claim, self.context)
        for chain in premise.assumed_chains:
            self._record_subexpressions(chain)
            self.page_state.set_last_chain(self.claim, chain.slice_members(len(chain.operators)))
            self.counts["assumed"] += 1
            if self.claim.location not in self.page_state.referenced_premises:
                numbers = (number for member in chain.members for number in iter_numbers(member))
                self.counts["labels"] += sum(number.text != "0" for number in numbers)
        bodies = {chain.members[1] for chain in premise.assumed_chains}
        redefined_symbols = {chain.members[0] for chain, _ in premise.claims} - bodies
        for chain, self.context in premise.claims:
            self._record_subexpressions(chain)
            self.page_state.set_last_chain(self.claim, chain.slice_members(len(chain.operators)))
            try:
                verify_chain(chain, self.context, self.budget)
            except CounterexampleError as error:
                if error.relation.left in redefined_symbols:
                    symbol = format_span(error.relation.left.span)
                    error.add_context(
                        suffix=f". {symbol} already has a meaning, so this is a claim"
                    )
                raise
            self._verify_brace_labels(chain)
            self._count_executed(chain)

    def _verify_statements(self) -> None:
        chains = self._parse_chains()
        for chain in filter(is_distinct_index_constraint, chains):
            self.context = self.context.with_assumption(chain)
        chains = [chain for chain in chains if not is_distinct_index_constraint(chain)]
        for chain in chains:
            self._record_subexpressions(chain)
        if "wrong" in self.annotations:
            self._verify_wrong_claim(chains)
            return
        for chain in chains:
            self._verify_statement(chain, is_first=chain is chains[0])

    def _parse_chains(self) -> list[RelationChain]:
        text = self.claim.text
        if self.claim.kind == "formula":
            return parse(text, self.context.notation)
        if not parse_numeral(text):
            message = f"{text} is tied to nothing: annotate it with {{cite=…}} or {{label}}"
            raise FormulaError(message, code="untied-numeral")
        return [RelationChain((Node("number", text, span=(0, len(text), text)),))]

    def _verify_statement(self, chain: RelationChain, is_first: bool) -> None:
        if "is" not in self.annotations and chain.key in self.merged_notation.declared:
            if chain.operators:
                tex = self.merged_notation.declared[chain.key]
                self.counts.update(["declared", DECLARED_PREFIX + tex])
            return
        full_chain = self._complete_continuation(chain)
        is_arithmetic = not any(map(has_symbols, full_chain.members))
        target = self.annotations.get("is") if is_first or is_arithmetic else None
        if not target and not chain.operators:
            if self.claim.is_display:
                self.page_state.set_last_chain(self.claim, chain)
            self._verify_mention(chain.members[0])
            return
        if not target and is_arithmetic and self.context.example:
            target = self.claim.question
            if not target:
                message = (
                    f"this arithmetic is tied to nothing in {self.context.example_name}: "
                    'start it with a symbol, or name its quantity with {is="…"}'
                )
                raise FormulaError(message, *chain.span, code="untied-arithmetic")
        if target:
            full_chain = self._prepend_target(full_chain, target)
        if chain.operators:
            self._record_continuable(full_chain)
        if "at" in self.annotations and chain.operators:
            verify_condition(full_chain, self._parse_solution(), self.context, self.budget)
        else:
            self._verify_chain(full_chain)
        self._verify_brace_labels(chain)
        self._count_executed(chain)

    def _verify_chain(self, chain: RelationChain) -> None:
        coincidence = "coincidence" in self.annotations
        try:
            verify_chain(chain, self.context, self.budget, coincidence=coincidence)
        except RefutedError as error:
            if len(chain.members) == 2 and chain.members[1].text.endswith("."):
                error.message += '. If the zeros are padding, put "about" before the number'
            raise

    def _complete_continuation(self, chain: RelationChain) -> RelationChain:
        """If `chain` starts with a relation, put the end of the preceding formula before it."""
        if chain.members[0].kind != "blank" or not chain.operators:
            return chain
        preceding = self.page_state.get_preceding_chain(self.claim)
        if not preceding or not preceding.members:
            message = "this starts with a relation, but continues no checked formula"
            raise FormulaError(message, code="nothing-to-continue")
        members = preceding.members + chain.members[1:]
        return RelationChain(members, preceding.operators + chain.operators)

    def _record_continuable(self, chain: RelationChain) -> None:
        """Keep the last member of `chain`, and the exact value to which that is held."""
        start = len(chain.operators)
        while start and chain.operators[start - 1] in "=≈" and "at" not in self.annotations:
            start -= 1
        tail = chain.slice_members(start)
        if tail.operators:
            operator = "≈" if "≈" in tail.operators else "="
            tail = RelationChain((tail.members[0], tail.members[-1]), (operator,))
        self.page_state.set_last_chain(self.claim, tail)

    def _verify_mention(self, node: Node) -> None:
        require_known_symbols(node, self.context.notation)
        if is_numeral(node):
            message = (
                f"{format_span(node.span)} is tied to nothing: say what it is with {{is=…}}, "
                "cite it with {cite=…}, or mark it as a {label}"
            )
            raise FormulaError(message, *node.span, code="untied-numeral")
        if not is_name(node, self.context.notation):
            self.page_state.unlinked_expressions.append((self.claim, node))

    def _verify_brace_labels(self, chain: RelationChain) -> None:
        """The label under a brace is a relation too, unless it is just words."""
        for node in (node for member in chain.members for node in member.walk()):
            if node.kind == "brace" and len(node.children) == 2:
                body, label = node.children
                if label.kind != "name" or self.context.notation.get_definition(label):
                    relation = RelationChain((body, label), ("=",))
                    try:
                        verify_chain(relation, self.context, self.budget)
                    except RefutedError:
                        if "at" not in self.annotations:
                            raise
                        verify_condition(
                            relation, self._parse_solution(), self.context, self.budget
                        )
                    self.counts["executed"] += 1

    def _verify_wrong_claim(self, chains: list[RelationChain]) -> None:
        if len(chains) != 1:
            message = "{wrong} goes on one statement: give each its own formula"
            raise FormulaError(message, code="invalid-wrong")
        chain, claimed_target = chains[0], self.annotations["wrong"]
        if not claimed_target and not chain.operators:
            message = r'say what this pretends to equal, as in {wrong="\mathrm{RSS}"}'
            raise FormulaError(message, code="invalid-wrong")
        full_chain = self._complete_continuation(chain)
        if chain.operators:
            self.page_state.set_last_chain(self.claim, chain.slice_members(len(chain.operators)))
        if claimed_target:
            full_chain = self._prepend_target(full_chain, claimed_target)
        false_index = find_false_relation(full_chain, self.context, self.budget)
        tail = full_chain.slice_members(false_index + 1)
        if mistake := self.annotations.get("is"):
            self._verify_mistake(tail, self.parse_target(mistake), full_chain.operators[-1])
        elif self._needs_mistake(tail):
            subject = "option" if self.claim.option == "distractor" else "number"
            message = f'tie this wrong {subject} to the mistake that gives it, with {{is="…"}}'
            raise FormulaError(message, *tail.span, code="untied-mistake")
        self._count_executed(chain)

    def _verify_mistake(self, tail: RelationChain, mistake: Node, last_operator: str) -> None:
        if self.claim.option and mistake.key == tail.members[0].key and self._needs_mistake(tail):
            message = "is= repeats this option: state the mistake in terms of the right answer"
            raise FormulaError(message, *tail.span, code="untied-mistake")
        is_rounded = not tail.operators and last_operator == "≈"
        chain = tail.prepend_member(mistake, "≈") if is_rounded else prepend_target(tail, mistake)
        self._verify_chain(chain)

    def _needs_mistake(self, tail: RelationChain) -> bool:
        """Whether `tail`, which follows the false relation, could change without being noticed."""
        if "cite" in self.claim.annotations:
            return False
        is_option = self.claim.option == "distractor" and bool(self.claim.question)
        if not any(map(has_symbols, tail.members)):
            return is_option or bool(self.context.example)
        return is_option and not (tail.operators or is_name(tail.members[0], self.context.notation))

    def parse_target(self, text: str) -> Node:
        return parse_target(text, self.claim, self.context, self.page_state.resolver)

    def _prepend_target(self, chain: RelationChain, text: str) -> RelationChain:
        if is_numeral(chain.members[0]) and not self.claim.is_approximate:
            is_key = self.claim.option == "key" and not chain.operators
            members = (make_zeros_significant(chain.members[0], is_key), *chain.members[1:])
            chain = replace(chain, members=members)
        return prepend_target(chain, self.parse_target(text))

    def _parse_solution(self) -> list[RelationChain]:
        text, solutions = self.annotations["at"], self.merged_notation.solutions
        if text not in solutions and "=" not in text:
            message = format_unknown_name_error("solution", text, solutions)
            raise FormulaError(message, code="invalid-solution")
        try:
            return parse(solutions.get(text, text), self.context.notation)
        except FormulaError as error:
            message = f"in the solution {text}: {error.message}"
            raise FormulaError(message, code="invalid-solution") from None

    def _count_executed(self, chain: RelationChain) -> None:
        self.counts["executed"] += len(chain.operators)
        self.counts["typed"] += sum(1 for member in chain.members for _ in iter_numbers(member))

    def _record_subexpressions(self, chain: RelationChain) -> None:
        if chain.operators or "is" in self.annotations or "wrong" in self.annotations:
            for member in chain.members:
                self.page_state.subexpression_keys.update(iter_subexpression_keys(member))
