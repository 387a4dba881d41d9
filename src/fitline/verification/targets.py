"""The quantity that an `is=` or `wrong=` annotation links a claim to."""

import re
from collections.abc import Mapping
from dataclasses import replace

from fitline.claims import Claim
from fitline.formula.context import EvaluationContext
from fitline.formula.errors import FormulaError
from fitline.formula.numerals import get_literal
from fitline.formula.parser import parse_expression
from fitline.formula.resolution import require_known_symbols
from fitline.formula.tree import Node, RelationChain, has_symbols, is_numeral
from fitline.verification.context_resolver import ContextResolver
from fitline.verification.examples import create_variable_node

_VARIABLE = re.compile(r"([A-Za-z_]\w*)(?:\[(-?\d+(?:, *-?\d+)*)\])?")


def parse_target(
    text: str, claim: Claim, context: EvaluationContext, resolver: ContextResolver
) -> Node:
    """`text` is TeX, or a variable's name. For a table cell, the result selects its row."""
    notation = context.notation
    match = _VARIABLE.fullmatch(text.strip())
    if match and notation.has_name(match[1]) and (match[2] or match[1] not in notation.symbols):
        target = create_variable_node(match[1], *re.findall(r"-?\d+", match[2] or ""))
    else:
        resolver.reject_oversized_names(claim.given, [match[1]] if match else [])
        try:
            target = parse_expression(text, notation)
            require_known_symbols(target, notation)
        except FormulaError as error:
            if match and len(match[1]) > 2 and match[1].islower():
                raise resolver.create_unknown_variable_error(claim.given, match[1]) from None
            message = f"in the annotation {text}: {error.message}"
            raise FormulaError(message, code="invalid-target") from None
    if not has_symbols(target):
        message = f"{text} is no quantity: tie this to a symbol or variable"
        raise FormulaError(message, code="invalid-target")
    if not claim.row:
        return target
    return Node("pick", str(claim.row), (target, Node("number", str(claim.rows))), target.span)


def prepend_target(chain: RelationChain, target: Node) -> RelationChain:
    """`chain`, headed by what it is said to equal. A lone numeral may be rounded."""
    first = chain.members[0]
    is_rounded = is_numeral(first) and chain.operators[:1] != ("=",)
    has_rounded_operands = chain.operators[:1] == ("≈",) and not has_symbols(first)
    return chain.prepend_member(target, "≈" if is_rounded or has_rounded_operands else "=")


def make_zeros_significant(numeral: Node, is_key: bool) -> Node:
    """`numeral`, with each integer stated to the unit.

    A one-digit key is stated to a tenth, or 1 would be a right answer for 0.6.
    """
    if numeral.kind != "number":
        return numeral.map_children(lambda child: make_zeros_significant(child, is_key))
    literal = get_literal(numeral)
    if is_key and len(numeral.text) == 1:
        return replace(numeral, text=numeral.text + ".0")
    is_padded = literal.is_integer and literal.value and numeral.text.endswith("0")
    return replace(numeral, text=numeral.text + ".") if is_padded else numeral


def list_option_annotations(claim: Claim) -> list[Mapping[str, str]]:
    """Each set of annotations under which `claim` must pass.

    An option is held to its question's `is=`, whatever else it says about itself.
    """
    own, question = claim.annotations, claim.question
    if not claim.option or not question:
        return [own]
    for name in sorted(own.keys() & {"label", "unchecked", "suppose", "define"}):
        message = f"an option is compared with {question}, so it cannot have {{{name}}}"
        raise FormulaError(message, code="unchecked-option")
    inherited = {name: own[name] for name in own.keys() & {"at", "coincidence"}}
    if claim.option == "key":
        is_claim = own.keys() & {"cite", "wrong"} or own.get("is", question) != question
        inherited["is"] = question
    else:
        is_claim = "cite" in own or own.get("wrong", question) != question
        inherited |= {"wrong": question} | ({"is": own["is"]} if "is" in own else {})
    return [own, inherited] if is_claim else [inherited]
