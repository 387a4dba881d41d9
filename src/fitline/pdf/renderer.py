"""Walks a chapter's HTML, and passes each element to the rule that converts it to Typst.

An element with no rule is a transparent container, so its text is always printed.
"""

import re
from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from fitline.cache import compute_digest
from fitline.markup import Element
from fitline.pdf import pagination
from fitline.pdf.model import Layout
from fitline.pdf.outline import BookOutline, Chapter, is_question
from fitline.pdf.syntax import EMPTY_CONTENT, format_call, join_content, quote_string
from fitline.pdf.tree import HEADING_TAGS, get_classes
from fitline.typesetting import Formula, TypesetFormula

type Rule = Callable[[TypstRenderer, Element], str]
type InlineNodes = list[str | Element]

WHITESPACE = re.compile(r"[ \t\n\r\f]+")
LONG_WORD = re.compile(r"\S{41,}")
# A longer paragraph would leave a gap if it moved to the next page with what it introduces.
MAX_LEAD_IN_LENGTH = 330
CONTAINER_TAGS = re.compile(
    "p|div|section|article|aside|header|footer|main|nav|address|center|form|fieldset|legend"
    "|li|dt|dd|summary|figcaption|caption|thead|tbody|tfoot|tr|td|th"
)
# The rules for these do not render their children as HTML.
OPAQUE_TAGS = ("svg", "math", "code")
# The rules for these place the element's label themselves, so that it stays on their page.
SELF_LABELLED_TAGS = (*HEADING_TAGS, "section", "figure")


@dataclass
class RenderContext:
    """What the chapters of one PDF share."""

    outline: BookOutline
    layout: Layout
    is_article: bool  # one page in the book layout, which has no title page and no contents
    printed_uris: Container[str]
    # Keyed by `tag.class` or `tag`.
    block_rules: Mapping[str, Rule]
    inline_rules: Mapping[str, Rule]
    files: dict[str, bytes] = field(default_factory=dict)

    def add_image(self, svg: bytes) -> str:
        """Add `svg` to the files, and return its quoted file name."""
        name = f"{compute_digest(svg)}.svg"
        self.files[name] = svg
        return quote_string(name)


@dataclass
class TypstRenderer:
    context: RenderContext
    chapter: Chapter
    formulas: Mapping[Formula, TypesetFormula]
    # The outline levels of the chapter's title, and of the last heading rendered.
    title_level: int
    last_heading_level: int
    answers: list[str] = field(default_factory=list)
    printed_notes: set[str] = field(default_factory=set)  # footnote ids and abbreviations
    footnoted_elements: set[Element] = field(default_factory=set)  # each ends with a note's mark
    labelled_ids: set[str] = field(default_factory=set)

    @cached_property
    def break_constraints(self) -> dict[Element, pagination.BreakConstraints]:
        is_paginated = self.context.layout == "book"
        return pagination.plan_page_breaks(self.chapter.body) if is_paginated else {}

    def format_label(self, element_id: str = "") -> str:
        return quote_string(f"{self.chapter.page.uri}#{element_id}")

    def claim_label(self, element: Element) -> str | None:
        """The label for the id of `element`, unless it has no id or its label is already placed."""
        element_id = element.get("id")
        if not element_id or element_id in self.labelled_ids:
            return None
        self.labelled_ids.add(element_id)
        return self.format_label(element_id)

    def render_anchor(self, element: Element) -> str:
        label = self.claim_label(element)
        return format_call("anchor", label) if label else ""

    def render_blocks(self, parent: Element, skip: Container[Element] = ()) -> str:
        """The content of a container. Text between its blocks makes paragraphs."""
        pieces = [self.render_anchor(parent)]
        nodes: InlineNodes = [parent.text or ""]
        for child in parent:
            if child in skip:
                pass
            elif rule := self._find_block_rule(child):
                pieces += self._render_paragraph(nodes, child), self._render_block(rule, child)
                nodes = []
            else:
                nodes.append(child)
            nodes.append(child.tail or "")
        return join_content([*pieces, self._render_paragraph(nodes, parent.getnext())])

    def render_inline(self, parent: Element) -> str:
        """The content of `parent` as part of a line. Any block in it loses its layout."""
        return join_content([self.render_anchor(parent), self._render_nodes(_list_nodes(parent))])

    def render_line(self, parent: Element) -> str:
        """As render_inline, without leading and trailing whitespace."""
        nodes = _strip_nodes(_list_nodes(parent))
        return join_content([self.render_anchor(parent), self._render_nodes(nodes)])

    def render_title(self, heading: Element) -> tuple[str, list[str]]:
        """A heading's content, which the contents repeat, and the labels that it must not hold."""
        labels = list(filter(None, map(self.claim_label, heading.iter())))
        # PDF/UA rejects a heading in which Typst finds no text.
        padding = "" if (heading.text or "").strip() else quote_string("\u200b")
        return join_content([self.render_line(heading), padding]), labels

    def render_compactly(self, parent: Element) -> str:
        """One line if `parent` holds no more than a paragraph, and otherwise blocks."""
        nodes = _strip_nodes(_list_nodes(parent))
        if len(nodes) == 1 and isinstance(nodes[0], Element) and nodes[0].tag == "p":
            return join_content([self.render_anchor(parent), self.render_compactly(nodes[0])])
        has_blocks = any(map(self._find_block_rule, parent))
        return self.render_blocks(parent) if has_blocks else self.render_line(parent)

    def _find_block_rule(self, element: Element) -> Rule | None:
        if rule := _find_rule(self.context.block_rules, element):
            return rule
        # Typst discards a block that is inside a paragraph, so its inline ancestors are unwrapped.
        if CONTAINER_TAGS.fullmatch(element.tag) or (
            element.tag not in OPAQUE_TAGS and any(map(self._find_block_rule, element))
        ):
            return TypstRenderer.render_blocks
        return None

    def _render_block(self, rule: Rule, element: Element) -> str:
        anchor = "" if element.tag in SELF_LABELLED_TAGS else self.render_anchor(element)
        source = join_content([anchor, rule(self, element)])
        constraints = self.break_constraints.get(element)
        if constraints and constraints.keep_whole:
            is_sticky = constraints.keep_with_next and not _has_footnote(source)
            is_text = element.tag in pagination.TEXT_TAGS
            source = format_call("keep-whole", source, sticky=is_sticky, is_text=is_text)
        if constraints and constraints.flush_before:
            source = join_content(["place.flush()", source])
        return source

    def _render_paragraph(self, nodes: InlineNodes, next_element: Element | None) -> str:
        nodes = _strip_nodes(nodes)
        source = self._render_nodes(nodes)
        if source == EMPTY_CONTENT or all(map(_is_anchor, nodes)):
            return source
        if len(nodes) == 1 and source.startswith("picture("):
            return format_call("picture-block", source)
        length = sum(len(n) if isinstance(n, str) else pagination.estimate_length(n) for n in nodes)
        introduces_next = (isinstance(nodes[-1], str) and nodes[-1].endswith(":")) or (
            next_element is not None and self._needs_introduction(next_element)
        )
        is_lead_in = introduces_next and length < MAX_LEAD_IN_LENGTH and not _has_footnote(source)
        return format_call("lead-in" if is_lead_in else "par", source)

    def _needs_introduction(self, element: Element) -> bool:
        # In an exam, the text before a question gives its data.
        is_exam_question = self.context.layout == "exam" and is_question(element)
        return is_exam_question or pagination.needs_introduction(element)

    def _render_nodes(self, nodes: InlineNodes) -> str:
        pieces = []
        for node in nodes:
            if isinstance(node, str):
                pieces.append(node and quote_string(insert_breaks(WHITESPACE.sub(" ", node))))
            elif rule := _find_rule(self.context.inline_rules, node):
                pieces += self.render_anchor(node), rule(self, node)
            else:
                separator = '" "' if self._find_block_rule(node) else ""
                pieces += separator, self.render_inline(node), separator
        return join_content(pieces)


def insert_breaks(text: str, long_word: re.Pattern[str] = LONG_WORD) -> str:
    """Let a word that is longer than a line break anywhere, so that it stays out of the margin."""
    return long_word.sub(lambda match: "\u200b".join(match[0]), text)


def _has_footnote(source: str) -> bool:
    # When Typst moves a sticky block to the next page, it leaves the block's footnotes behind.
    return "footnote(" in source or "web-link(" in source


def _is_anchor(node: str | Element) -> bool:
    if isinstance(node, str):
        return not node.strip()
    is_empty = not len(node) and not node.text and node.get("data-tex") is None
    return is_empty and node.tag in ("a", "span")


def _find_rule(rules: Mapping[str, Rule], element: Element) -> Rule | None:
    tag = element.tag
    for name in get_classes(element):
        if rule := rules.get(f"{tag}.{name}"):
            return rule
    return rules.get(tag)


def _list_nodes(parent: Element) -> InlineNodes:
    return [parent.text or "", *(node for child in parent for node in (child, child.tail or ""))]


def _strip_nodes(nodes: InlineNodes) -> InlineNodes:
    nodes = list(nodes)
    for index, strip in [(0, str.lstrip), (-1, str.rstrip)]:
        while nodes and isinstance(text := nodes[index], str):
            if text.strip():
                nodes[index] = strip(text)
                break
            del nodes[index]
    return nodes
