"""The book's index, which is made from the glossary's terms, and its bibliography."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import unquote

from fitline.markup import Element
from fitline.pdf.links import resolve_path
from fitline.pdf.outline import BookOutline, Chapter
from fitline.pdf.renderer import insert_breaks
from fitline.pdf.syntax import format_dictionary, quote_string
from fitline.pdf.tree import get_text

# A common term is on most pages, so its entry lists only the sections that use it most.
MAX_SECTIONS_PER_TERM = 6
USE_WEIGHTS = {"h2": 10, "h3": 10, "strong": 5, "dt": 5}
# A work is sorted by its first author's surname.
INITIALS = re.compile(r"^(?:(?:\w\.[ -]?)+|The )")
INDEXED_TEXT = (
    ".//text()[not(ancestor::h1 or ancestor::a or ancestor::code or ancestor::pre or ancestor::svg"
    " or ancestor::math or ancestor::section or ancestor::details or ancestor::*[@data-drill]"
    " or ancestor::*[@class='footnote'])]"
)


@dataclass(eq=False)
class IndexEntry:
    term: str
    aliases: list[str]
    main_labels: list[str]  # where the glossary says that the term is taught
    labels: list[str] = field(default_factory=list)


def build_index(outline: BookOutline) -> list[str]:
    """The index entries, in order. This adds an anchor to the chapters at each indexed use."""
    glossary = outline.chapters.get(outline.book.glossary_uri or "")
    if glossary is None:
        return []
    entries = list(_read_glossary(outline, glossary))
    by_spelling = {
        spelling.casefold(): entry
        for entry in entries
        for spelling in _split_term(entry.term)
        if len(spelling) > 1
    }
    if by_spelling:
        _add_uses([each for each in outline.chapters.values() if each is not glossary], by_spelling)
    rows: list[tuple[str, list[str], list[str], str | None]]
    rows = [(entry.term, entry.main_labels, entry.labels, None) for entry in entries]
    rows += [
        (alias, [], [], _split_term(entry.term)[0]) for entry in entries for alias in entry.aliases
    ]
    return [
        format_dictionary(
            term=quote_string(term),
            initial=quote_string(term[0].upper()),
            main_names=map(quote_string, main_labels),
            names=map(quote_string, labels),
            see=quote_string(see),
        )
        for term, main_labels, labels, see in sorted(rows, key=lambda row: row[0].casefold())
    ]


def build_bibliography(cited_sources: Mapping[str, str]) -> list[str]:
    """One entry for each work. A source is written as "work: what is taken from it"."""
    uses: dict[str, dict[str, None]] = defaultdict(dict)
    for source in cited_sources.values():
        work, _, use = insert_breaks(source.strip().removesuffix(".")).partition(": ")
        uses[work] |= dict.fromkeys(filter(None, [use]))
    return [
        format_dictionary(work=quote_string(work), uses=map(quote_string, uses[work]))
        for work in sorted(filter(None, uses), key=lambda work: INITIALS.sub("", work).casefold())
    ]


def _split_term(term: str) -> list[str]:
    """The spellings of a term, such as both names in "Analysis of variance (ANOVA)"."""
    return [spelling.strip() for spelling in re.split(r"[(),]", term) if spelling.strip()]


def _read_glossary(outline: BookOutline, glossary: Chapter) -> Iterator[IndexEntry]:
    for index, name in enumerate(glossary.body.iter("dt")):
        term = " ".join(get_text(name).split())
        if not (spellings := _split_term(term)):
            continue
        name.set("id", name.get("id") or f"term {index}")
        main_labels = []
        definition = next(name.itersiblings("dd"), name)
        for href in (link.get("href", "") for link in definition.iter("a")):
            uri = outline.page_uris.get(resolve_path(glossary.page.uri, href), "")
            element_id, chapter = unquote(href.partition("#")[2]), outline.chapters.get(uri)
            if chapter and chapter is not glossary and element_id in chapter.references:
                main_labels.append(f"{uri}#{element_id}")
        aliases = [alias for alias in spellings[1:] if alias.isascii() and len(alias) > 1]
        yield IndexEntry(term, aliases, main_labels, [f"{glossary.page.uri}#{name.get('id')}"])


def _add_uses(chapters: list[Chapter], entries: Mapping[str, IndexEntry]) -> None:
    longest_first = sorted(entries, key=len, reverse=True)
    alternatives = "|".join(re.escape(each).replace(r"\ ", r"\s") for each in longest_first)
    pattern = re.compile(rf"(?<![\w-])({alternatives})s?(?![\w-])", re.IGNORECASE)
    # For each entry, the weight of each section, and the first use in it.
    weights: dict[IndexEntry, Counter[Element]] = defaultdict(Counter)
    first_uses: dict[tuple[IndexEntry, Element], tuple[Chapter, Any, int]] = {}
    for chapter in chapters:
        section = chapter.body
        texts: Any = chapter.body.xpath(INDEXED_TEXT)
        for text in texts:
            tag = None if text.is_tail else text.getparent().tag
            if tag == "h2":
                section = text.getparent()
            for match in pattern.finditer(text):
                if entry := entries.get(" ".join(match[1].split()).casefold()):
                    weights[entry][section] += USE_WEIGHTS.get(tag or "", 1)
                    first_uses.setdefault((entry, section), (chapter, text, match.start()))
    selected = [
        (entry, *first_uses[entry, section])
        for entry, counts in weights.items()
        for section, _ in counts.most_common(MAX_SECTIONS_PER_TERM)
    ]
    # Later offsets go first, so that an inserted anchor does not move the others.
    for index, (entry, chapter, text, offset) in enumerate(sorted(selected, key=lambda s: -s[3])):
        _insert_anchor(text, offset, element_id := f"index {index}")
        entry.labels.append(f"{chapter.page.uri}#{element_id}")


def _insert_anchor(text: Any, offset: int, element_id: str) -> None:
    """Insert an empty element at `offset` in `text`, which is a text node from XPath."""
    element = text.getparent()
    anchor = element.makeelement("span", id=element_id)
    if text.is_tail:
        head, anchor.tail = element.tail[:offset], element.tail[offset:]
        element.tail = head
        parent = element.getparent()
        parent.insert(parent.index(element) + 1, anchor)
    else:
        element.text, anchor.tail = element.text[:offset], element.text[offset:]
        element.insert(0, anchor)
