"""Link the first use of each glossary term on a page, with its definition as a tooltip."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from fitline.markdown.tokens import format_text_formula
from fitline.markup import Element, create_element

# Running text only. In a question, a definition could give the answer away.
PROSE = (
    ".//text()[ancestor::p or ancestor::li][not(ancestor::a or ancestor::code or ancestor::section"
    " or ancestor::figure or ancestor::script"
    " or ancestor::*[@data-drill or @data-app or @data-snippet or @class='admonition-title'])]"
)


@dataclass(frozen=True)
class Term:
    anchor: str
    tooltip: str
    lessons: tuple[str, ...]  # where its definition links to, as addresses within the site


def add_term_ids(root: Element) -> None:
    for name in root.iter("dt"):
        words = re.findall(r"\w+", name.text_content().lower())
        name.set("id", name.get("id") or "term-" + "-".join(words))


def read_terms(root: Element, get_site_url: Callable[[str], str]) -> dict[str, Term]:
    """The terms of the glossary page, by their spellings."""
    add_term_ids(root)
    terms = {}
    for span in root.xpath(".//dd//span[@data-tex]"):
        span.text = format_text_formula(span.get("data-tex"))
    for name in root.xpath(".//dt[following-sibling::dd]"):
        text, definition = name.text_content(), next(name.itersiblings("dd"))
        sentences = re.split(r"(?<=[.?!]) ", " ".join(definition.text_content().split()))
        lessons = tuple(map(get_site_url, definition.xpath(".//a/@href")))
        term = Term(name.get("id"), sentences[0], lessons)
        # "Residual sum of squares (RSS)" is used under either name.
        for spelling in filter(None, map(str.strip, re.split(r"[(),]", text))):
            if len(spelling) > 1 or not spelling.isascii():
                terms[spelling.lower()] = term
    return terms


def link_terms(root: Element, terms: dict[str, Term], glossary_url: str) -> None:
    if not terms:
        return
    longest_first = "|".join(map(re.escape, sorted(terms, key=len, reverse=True)))
    pattern = re.compile(rf"(?<![\w-])({longest_first})s?(?![\w-])", re.IGNORECASE)
    seen = set()
    for text in root.xpath(PROSE):
        if _is_bold(text):
            # The page defines the term here, perhaps in a sense of its own.
            if use := pattern.fullmatch(text):
                seen.add(terms[use[1].lower()])
            continue
        uses = []
        for use in pattern.finditer(text):
            if (term := terms[use[1].lower()]) not in seen:
                seen.add(term)
                uses.append((use, term))
        holder, rest = text.getparent(), str(text)
        for use, term in reversed(uses):
            link = create_element('<a class="term"></a>')
            link.set("href", f"{glossary_url}#{term.anchor}")
            link.set("title", term.tooltip)
            link.text, link.tail, rest = use[0], rest[use.end() :], rest[: use.start()]
            if text.is_tail:
                holder.tail = rest
                parent = holder.getparent()
                parent.insert(parent.index(holder) + 1, link)
            else:
                holder.text = rest
                holder.insert(0, link)


def _is_bold(text: Any) -> bool:
    axis = "ancestor" if text.is_tail else "ancestor-or-self"
    return bool(text.getparent().xpath(f"{axis}::strong"))
