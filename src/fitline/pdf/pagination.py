"""Decides where a page may not break, from estimates of the blocks' heights in lines of text."""

from collections import defaultdict
from dataclasses import dataclass

from fitline.markup import Element
from fitline.pdf.tree import HEADING_TAGS, get_classes, get_text

CHARACTERS_PER_LINE = 78
CODE_LINE_HEIGHT = 0.8
TAG_HEIGHTS = {"p": 0.8, "li": 0.6, "tr": 1, "img": 14, "section": 2}
# Keeping a taller block on one page could leave half a page blank.
MAX_UNBREAKABLE_HEIGHT = 21
# A figure that floats leaves at most this much of its page for the blocks that follow it.
MAX_FIGURE_HEIGHT = 28
# The tags and classes of blocks that make little sense without the paragraph before them.
INTRODUCED_BLOCKS = {"display", "table", "ul", "ol", "snippet", "listing", "highlight", "drill"}
BOX_CLASSES = {"admonition", "drill-instance"}
TEXT_TAGS = ("p", "ul", "ol", "dl")


@dataclass
class BreakConstraints:
    """Constraints on one top-level block."""

    keep_whole: bool = False
    keep_with_next: bool = False
    # Floating figures are placed before this block.
    flush_before: bool = False


def estimate_length(element: Element) -> int:
    """The approximate number of characters that `element` prints."""
    tex_length = sum(len(span.get("data-tex", "")) // 3 for span in element.iter("span"))
    return len(get_text(element)) + tex_length


def estimate_height(element: Element) -> float:
    if "answer" in get_classes(element) or "reply" in get_classes(element):
        return 0  # it is printed at the back
    if element.tag == "pre":
        return CODE_LINE_HEIGHT * (get_text(element).strip().count("\n") + 2)
    tex: str = element.get("data-tex", "")
    if tex and "display" in get_classes(element):
        return 2 * (tex.count("\\\\") + 1)
    length = len(element.text or "") + len(tex) / 3 + sum(len(c.tail or "") for c in element)
    own_height: float = length / CHARACTERS_PER_LINE + TAG_HEIGHTS.get(element.tag, 0)
    return own_height + sum(map(estimate_height, element))


def needs_introduction(element: Element) -> bool:
    return not INTRODUCED_BLOCKS.isdisjoint(_get_edge_names(element, 0))


def plan_page_breaks(body: Element) -> dict[Element, BreakConstraints]:
    constraints: dict[Element, BreakConstraints] = defaultdict(BreakConstraints)
    blocks = [block for block in body if "footnote" not in get_classes(block)]
    pieces = [each for b in blocks for each in (b if "drill" in get_classes(b) else [b])]
    _keep_final_boxes_with_text(pieces, constraints)
    for index, block in enumerate(blocks):
        if block.tag == "figure":
            _protect_from_float(blocks[index + 1 :], constraints)
    return dict(constraints)


def _get_edge_names(element: Element, index: int) -> list[str]:
    """The tag and classes of `element`, or of the child that starts (0) or ends (-1) a <p>."""
    if element.tag == "p" and len(element):
        outer_text = element[-1].tail if index else element.text
        if not (outer_text or "").strip():
            element = element[index]
    return [element.tag, *get_classes(element)]


def _is_box(block: Element) -> bool:
    return block.tag in ("section", "details") or not BOX_CLASSES.isdisjoint(get_classes(block))


def _is_attached(block: Element, next_block: Element) -> bool:
    """Whether `next_block` completes `block`: as its content, or as a formula's explanation."""
    if block.tag in HEADING_TAGS:
        return True
    if "display" in _get_edge_names(block, -1):
        return next_block.tag in TEXT_TAGS
    return block.tag == "p" and (needs_introduction(next_block) or get_text(block).endswith(":"))


def _keep_final_boxes_with_text(
    blocks: list[Element], constraints: dict[Element, BreakConstraints]
) -> None:
    """A chapter's last page must not hold only a box or two."""
    if blocks and _is_box(blocks[-1]) and estimate_height(blocks[-1]) <= MAX_UNBREAKABLE_HEIGHT:
        constraints[blocks[-1]].keep_whole = True
    total_height = 0.0
    for block, next_block in zip(blocks[-2::-1], reversed(blocks), strict=False):
        total_height += estimate_height(next_block)
        is_needed = _is_box(next_block) or next_block.tag in HEADING_TAGS
        is_needed = is_needed or (block.tag == "p" and _is_attached(block, next_block))
        if not is_needed or total_height > MAX_UNBREAKABLE_HEIGHT:
            break
        # One box needs the block before it. Several boxes do not justify a large gap.
        height = estimate_height(block) + (0 if next_block is blocks[-1] else total_height)
        if height > MAX_UNBREAKABLE_HEIGHT:
            break
        if block.tag not in HEADING_TAGS:
            constraints[block].keep_whole = constraints[block].keep_with_next = True


def _protect_from_float(
    blocks: list[Element], constraints: dict[Element, BreakConstraints]
) -> None:
    """A figure that floats past `blocks` must not split a listing, or a formula from its text."""
    total_height, group_start = 0.0, 0
    for index, block in enumerate(blocks):
        if block.tag == "figure":
            return  # its own constraints cover the rest
        is_continuation = index > 0 and _is_attached(blocks[index - 1], block)
        if not is_continuation:
            group_start = index
        height = estimate_height(block)
        is_too_tall = height > MAX_UNBREAKABLE_HEIGHT
        if is_too_tall or (total_height > MAX_FIGURE_HEIGHT and not is_continuation):
            constraints[blocks[group_start]].flush_before = True
            return
        total_height += height
        is_attached = index + 1 < len(blocks) and _is_attached(block, blocks[index + 1])
        is_fragile = block.find(".//pre") is not None or bool(block.find_class("display"))
        if block.tag not in HEADING_TAGS and (is_fragile or is_attached or is_continuation):
            constraints[block].keep_whole = True
            constraints[block].keep_with_next |= is_attached
