"""Apply a {suppose} or {define} formula to a context."""

from dataclasses import dataclass, field

from fitline.formula.context import EvaluationContext
from fitline.formula.parser import parse
from fitline.formula.tree import RelationChain


@dataclass
class AppliedPremise:
    context: EvaluationContext
    # The statements that it supposes or defines.
    assumed_chains: list[RelationChain] = field(default_factory=list)
    # What it asserts besides, each with the context in which that must be verified.
    claims: list[tuple[RelationChain, EvaluationContext]] = field(default_factory=list)


def apply_supposition(tex: str, context: EvaluationContext) -> AppliedPremise:
    chains = parse(tex, context.notation)
    for chain in chains:
        context = context.with_assumption(chain)
    return AppliedPremise(context, chains)


def apply_definition(tex: str, context: EvaluationContext) -> AppliedPremise:
    """A statement whose left side can already be computed defines nothing: it is a claim."""
    # A first pass finds the names, so that the second reads a new f(x) as a function.
    heads = [chain.members[0] for chain in parse(tex) if chain.operators]
    vocabulary = context.notation.with_entries(("", head, head) for head in heads)
    applied = AppliedPremise(context)
    for chain in parse(tex, vocabulary):
        if applied.context.is_definition(chain):
            applied.context = applied.context.with_definition(chain)
            applied.assumed_chains.append(chain)
            chain = chain.slice_members(1)
        applied.claims.append((chain, applied.context))
    return applied
