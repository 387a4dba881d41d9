"""Walk a converted page, collect its claims, and finish its HTML. What is shown is what is read."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from html import escape
from typing import Any

from fitline.claims import Claim, Given
from fitline.diagnostics import SourceLocation
from fitline.markdown.admonitions import is_admonition, read_admonition, read_tabs
from fitline.markdown.directives import read_directive
from fitline.markdown.document import ConvertedPage, Document
from fitline.markdown.figures import read_figure
from fitline.markdown.front_matter import read_front_matter, read_title
from fitline.markdown.inline import (
    InlineNodes,
    list_nodes,
    list_shown_attributes,
    scan_inline,
    split_blocks,
)
from fitline.markdown.listings import check_quotations, is_listing, read_listing
from fitline.markdown.prose import get_plain_text, read_prose
from fitline.markdown.source_map import PageSource, SourceCursor
from fitline.markdown.state import ClaimContext, ExtractionServices, ExtractionState, Fragment
from fitline.markdown.tables import read_table
from fitline.markdown.tokens import PLACEHOLDER
from fitline.markup import Element, parse_fragment, serialize_children

MAX_DEPTH = 60  # elements within elements
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")


def extract_document(
    page: ConvertedPage, meta: Mapping[str, Any], services: ExtractionServices, given: Given = ()
) -> Document:
    state = ExtractionState(services, Fragment(page), _read_fragment)
    context = ClaimContext(given)
    if page.source.path.endswith(".py") and page.source.column_offset:
        notebook = page.source.path.rpartition("/")[2].removesuffix(".py")
        context = state.apply_given(context, notebook, SourceLocation(page.source.path, 1))
    meta, context = read_front_matter(state, page.source, meta, context)
    html = _read_fragment(state, page, context)
    for label in _list_toc_labels(page.toc):
        line = SourceCursor(page.source_map, "").locate_markup(label).line
        read_title(state, replace(page.source, text=label, fixed_line=line), context)
    check_quotations(state)
    ids = Counter(re.findall(r'<\w[^<>]*? id="([^"]*)"', html))
    if "\\label" in html or "\\eqref" in html:
        ids = _check_equation_labels(state, html, page.source.path)
    for name in (name for name, count in ids.items() if count > 1):
        offset = max(page.source_map.text.rfind(f"#{name}"), 0)
        location = page.source_map.locate(offset, offset + len(name) + 1)
        state.report_error(location, "duplicate-id", f"the id #{name} is used twice on this page")
    titles = [text for tag, _, text in state.headings if tag == "h1"]
    return Document(
        path=page.source.path,
        html=html,
        title=meta.get("title") or next(iter(titles), ""),
        meta=meta,
        toc=_rename_toc_entries(page.toc, {name: text for _, name, text in state.headings}),
        claims=state.claims,
        figures=state.figures,
        formulas=state.formulas,
        questions=state.questions,
        drills=state.drills,
        listed_snippets=state.listed_snippets,
        links=state.links,
        ids=frozenset([*ids, *re.findall(r'<a [^<>]*?name="([^"]*)"', html)]),
        diagnostics=state.diagnostics,
        counts=+state.counts,
    )


def _check_equation_labels(state: ExtractionState, html: str, path: str) -> Counter[str]:
    """Return the page's ids with those of its equations. The site and the PDF number them later."""
    from fitline.typesetting import number_equations

    root = parse_fragment(html)
    for span, message in number_equations(root):
        location = SourceLocation(path, int(span.get("data-line", 1)))
        state.report_error(location, "invalid-equation-label", message)
    return Counter(map(str, root.xpath(".//@id")))


def extract_titles(titles: Sequence[PageSource], services: ExtractionServices) -> Document:
    """Titles of the nav, as one document whose `meta` maps each to the text that is shown."""
    state = ExtractionState(
        services, Fragment(services.convert_markdown(titles[0])), _read_fragment
    )
    shown = {title.text: read_title(state, title, ClaimContext()) for title in titles}
    check_quotations(state)
    return Document(
        path=titles[0].path,
        meta=shown,
        claims=state.claims,
        formulas=state.formulas,
        diagnostics=state.diagnostics,
        counts=+state.counts,
    )


def _list_toc_labels(toc: list[dict[str, Any]]) -> Iterator[str]:
    for entry in toc:
        yield from filter(None, [entry.get("data-toc-label")])
        yield from _list_toc_labels(entry["children"])


def _rename_toc_entries(toc: list[dict[str, Any]], texts: dict[str, str]) -> list[dict[str, Any]]:
    """A heading's values and macros were not known when the table of contents was made."""
    return [
        entry
        | {
            "name": escape(texts.get(entry["id"], ""), False)
            if "\ufdd2" in entry["name"]
            else entry["name"],
            "children": _rename_toc_entries(entry["children"], texts),
        }
        for entry in toc
    ]


def _read_fragment(state: ExtractionState, page: ConvertedPage, context: ClaimContext) -> str:
    outer, state.fragment = state.fragment, Fragment(page)
    fragment, root = state.fragment, parse_fragment(page.html)
    state.diagnostics += page.lexed.diagnostics
    if root.xpath("*/" * MAX_DEPTH + "*"):
        message = f"elements are nested more than the limit of {MAX_DEPTH} deep"
        state.report_error(fragment.cursor.locate_markup(""), "limit-exceeded", message)
        state.fragment = outer
        return ""
    read_blocks(state, split_blocks(root), context)
    for element in root.xpath(".//a[@data-target] | .//img[@data-target]"):
        element.set("href" if element.tag == "a" else "src", element.get("data-target"))
        element.set("data-target", "")

    def replace_placeholder(match: re.Match[str]) -> str:
        # A token that was never read is in a comment, a script or a hidden attribute.
        return fragment.html.setdefault(
            int(match[1]), escape(fragment.tokens[int(match[1])].source)
        )

    html = PLACEHOLDER.sub(replace_placeholder, serialize_children(root))
    for index, token in enumerate(fragment.tokens):
        if token.kind == "formula" and not (index in fragment.html or index in page.code_tokens):
            message = "Markdown dropped this formula: has its row more cells than the header?"
            state.report_error(token.location, "unconverted-markdown", message)
    state.fragment = outer
    return html


def read_blocks(
    state: ExtractionState, blocks: Iterable[Element | InlineNodes], context: ClaimContext
) -> None:
    """Read sibling blocks. A heading's `given` and a definition last until their section ends."""
    sections = [(0, context)]  # each open heading's level, and the context under it
    suppositions: list[Claim] = []
    for block in list(blocks):
        claim_count, current = len(state.claims), sections[-1][1]
        if isinstance(block, Element) and "annotate" in block.get("class", "").split():
            current = replace(current, has_note_markers=True)
        if isinstance(block, Element) and block.tag in _HEADINGS:
            level = int(block.tag[1])
            sections = [section for section in sections if section[0] < level]
            sections.append((level, _read_heading(state, block, sections[-1][1])))
            suppositions = []
        elif not isinstance(block, Element) or block.tag == "p":
            suppositions = _read_paragraph(state, block, current, suppositions)
        else:
            suppositions = []
            if not _read_container(state, block, current):
                continue
        level, current = sections[-1]
        sections[-1] = level, current.add_premises(state.list_claims_since(claim_count, "define"))


def _read_attributes(state: ExtractionState, element: Element, context: ClaimContext) -> None:
    for name in list_shown_attributes(element):
        read_prose(state, scan_inline(state, [element.get(name)]), context)
        element.set(name, get_plain_text(state, element.get(name)))


def _read_container(state: ExtractionState, element: Element, context: ClaimContext) -> bool:
    """Return whether the definitions within the element hold after it."""
    _read_attributes(state, element, context)
    classes = element.get("class", "").split()
    if is_admonition(element):
        read_admonition(state, element, context, read_blocks)
        return False
    if "tabbed-set" in classes:
        read_tabs(state, element, context, read_blocks)
        return False
    if is_listing(element):
        read_listing(state, element, context)
    elif element.tag == "table":
        read_table(state, element, context, read_blocks)
    else:
        state.counts["structural"] += len(element.findall("li")) if element.tag == "ol" else 0
        read_blocks(state, split_blocks(element), context)
    return "footnote" not in classes


def _read_heading(state: ExtractionState, heading: Element, context: ClaimContext) -> ClaimContext:
    text = scan_inline(state, list_nodes(heading), "heading")
    context = state.apply_given(context, text.annotations.get("given"), text.location)
    read_prose(state, text, context)
    _read_attributes(state, heading, context)
    state.headings.append((heading.tag, heading.get("id", ""), get_plain_text(state, heading)))
    return context


def _read_paragraph(
    state: ExtractionState,
    block: Element | InlineNodes,
    context: ClaimContext,
    suppositions: list[Claim],
) -> list[Claim]:
    """Return what is supposed at its end: that reaches the displays straight after it."""
    paragraph = block if isinstance(block, Element) else None
    text = scan_inline(state, list_nodes(block) if isinstance(block, Element) else block)
    first = text.spans[0] if text.spans and not text.plain[: text.spans[0].start].strip() else None
    if first and first.kind == "directive" and len(text.plain.strip()) == 1:
        read_directive(state, first, context)
        if paragraph is not None and paragraph.attrib:
            paragraph.tag = "div"
        elif paragraph is not None:
            paragraph.drop_tag()
        return []
    if first and first.kind == "figure" and paragraph is not None:
        read_figure(state, paragraph, text, context)
        return []
    if not (first and first.is_display):
        suppositions = []
    claims = read_prose(state, text, context.add_premises(suppositions)).claims
    if paragraph is not None:
        _read_attributes(state, paragraph, context)
    has_inline_maths = any(span.kind == "formula" and not span.is_display for span in text.spans)
    if has_inline_maths or re.search(r"\w", text.plain):
        suppositions = []
    return suppositions + [claim for claim in claims if "suppose" in claim.annotations]
