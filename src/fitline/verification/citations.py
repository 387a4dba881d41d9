"""Match a cited numeral to its one entry in facts.toml."""

import re
from collections.abc import Mapping

from fitline.claims import Claim
from fitline.formula.errors import FormulaError, format_span
from fitline.formula.numerals import parse_numeral
from fitline.formula.parser import parse
from fitline.formula.resolution import require_known_symbols
from fitline.formula.scope import Notation
from fitline.formula.tree import BLANK, is_numeral, iter_numbers
from fitline.suggestions import format_unknown_name_error

type Table = Mapping[str, object]

_NUMERAL = re.compile(r"[-−]?(?<![\w.])(?:\d+(?:,\d{3})*(?:\.\d+)*|\.\d+)(?:[eE][-+]?\d+)?%?")


def verify_citation(claim: Claim, facts: Mapping[str, Table], notation: Notation) -> None:
    reference = claim.annotations["cite"]
    table, _, key = reference.partition(".")
    if key not in facts.get(table, {}):
        names = [f"{name}.{field}" for name, fields in facts.items() for field in fields]
        raise FormulaError(format_unknown_name_error("fact", reference, names), code="unknown-fact")
    fact, cited_text = str(facts[table][key]), claim.text.strip()
    if claim.kind == "formula" and cited_text != fact:
        cited_text = _extract_cited_number(claim.text, facts[table], key, notation)
    numerals = _NUMERAL.findall(cited_text)
    if cited_text != fact and parse_numeral(fact) and len(numerals) == 1:
        cited_text = numerals[0]  # as in the code span `rse = 3.26`
    cited, expected = parse_numeral(cited_text), parse_numeral(fact)
    if cited_text != fact and not (cited and expected and cited.value == expected.value):
        message = f"{cited_text} is not what {reference} says: write {fact}"
        raise FormulaError(message, code="citation-mismatch")


def _extract_cited_number(tex: str, table: Table, key: str, notation: Notation) -> str:
    """The number in `3.26` or `RSE = 3.26`, where the symbol must be that field's."""
    chains = parse(tex, notation)
    *symbols, number = chains[0].members if len(chains) == 1 else (BLANK,)
    if not is_numeral(number) or len(symbols) > 1 or len(list(iter_numbers(number))) != 1:
        raise FormulaError(
            "a cited formula is one number, or symbol = number", code="invalid-citation"
        )
    for symbol in symbols:
        require_known_symbols(symbol, notation)
        definition = notation.get_definition(symbol)
        is_another = definition != key and (definition in table or key in notation.rules)
        if is_another or chains[0].operators[0] not in "=≈":
            message = f"{format_span(chains[0].span)} is not what {key} says"
            raise FormulaError(message, *symbol.span, code="citation-mismatch")
    return "-" * (number.kind == "minus") + next(iter_numbers(number)).text
