"""The state that the claims of one page share: contexts, counts and preceding chains."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from fitline.claims import Claim, Given
from fitline.diagnostics import SourceLocation
from fitline.formula.context import EvaluationContext
from fitline.formula.errors import FormulaError
from fitline.formula.tree import Node, RelationChain
from fitline.verification.context_resolver import ContextResolver
from fitline.verification.premises import AppliedPremise, apply_definition, apply_supposition

MAX_PREMISE_COUNT = 100


class PageVerificationState:
    def __init__(self, resolver: ContextResolver, claims: Sequence[Claim]) -> None:
        self.resolver = resolver
        self.counts: Counter[str] = Counter()
        self.subexpression_keys: set[str] = set()
        self.unlinked_expressions: list[tuple[Claim, Node]] = []
        self.referenced_premises = {
            premise.location for claim in claims for premise in claim.premises[:MAX_PREMISE_COUNT]
        }
        self._contexts: dict[object, EvaluationContext] = {}
        self._last_chain: RelationChain | None = None
        self._last_display_chain: RelationChain | None = None
        self._preceding_chains: dict[SourceLocation, RelationChain | None] = {}

    def get_context(self, given: Given, premises: Sequence[Claim]) -> EvaluationContext:
        if not premises:
            return self.resolver.get_context(given)
        if len(premises) > MAX_PREMISE_COUNT:
            message = (
                f"more than {MAX_PREMISE_COUNT} suppositions and definitions apply here: "
                "start a new section"
            )
            raise FormulaError(message, code="too-many-premises")
        key = given, tuple((premise.text, "define" in premise.annotations) for premise in premises)
        if key not in self._contexts:
            self._contexts[key] = outer = self.get_context(given, premises[:-1])
            with suppress(FormulaError):  # reported once, at the premise itself
                self._contexts[key] = apply_premise(premises[-1], outer).context
        return self._contexts[key]

    def get_preceding_chain(self, claim: Claim) -> RelationChain | None:
        """What `claim` continues if it starts with a relation. A display continues a display."""
        latest = (claim.is_display and self._last_display_chain) or self._last_chain
        return self._preceding_chains.setdefault(claim.location, latest)

    def set_last_chain(self, claim: Claim, chain: RelationChain) -> None:
        self._last_chain = chain
        if claim.is_display:
            self._last_display_chain = chain


def apply_premise(premise: Claim, context: EvaluationContext) -> AppliedPremise:
    apply = apply_definition if "define" in premise.annotations else apply_supposition
    return apply(premise.text, context)
