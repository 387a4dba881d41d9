"""Rules for headings, lists, admonitions, tabs and cards."""

from fitline.markup import Element, find_by_class
from fitline.pdf.links import format_site_url
from fitline.pdf.pagination import estimate_height
from fitline.pdf.renderer import Rule, TypstRenderer
from fitline.pdf.syntax import format_call, join_content, quote_string
from fitline.pdf.tree import HEADING_TAGS, contains_only, get_classes, get_integer, get_text

# A box of up to this many lines is kept on one page.
MAX_UNBREAKABLE_BOX_HEIGHT = 11
LAYOUT_CLASSES = ("admonition", "inline", "end", "print-only")
FOOTNOTE_IN_NEXT_BLOCK = "following-sibling::*[1]//a[@class='footnote-ref' or contains(@href,'//')]"
ANSWER_KINDS = ("answer", "solution")


def render_heading(renderer: TypstRenderer, heading: Element) -> str:
    rank = max(2, int(heading.tag[1]))
    # A tagged PDF may not skip a level.
    level = min(renderer.title_level + rank - 1, renderer.last_heading_level + 1)
    renderer.last_heading_level = level
    is_numbered = renderer.context.layout == "book"
    number = renderer.chapter.element_numbers.get(heading) if is_numbered else None
    title, labels = renderer.render_title(heading)
    source = format_call(
        "section", title, rank=rank, level=level, number=quote_string(number), names=labels
    )
    return join_content([source, "footnote-room" if heading.xpath(FOOTNOTE_IN_NEXT_BLOCK) else ""])


def render_list(renderer: TypstRenderer, element: Element) -> str:
    if not contains_only(element, ["li"]):
        return renderer.render_blocks(element)
    items = [renderer.render_blocks(item) for item in element]
    if element.tag == "ol":
        start = get_integer(element, "start", 1)
        return format_call("enum", *items, tight=False, start=start)
    if all("task-list-item" in get_classes(item) for item in element):
        return format_call("list", *items, tight=False, marker="[]", body_indent="0pt")
    return format_call("list", *items, tight=False)


def render_definitions(renderer: TypstRenderer, element: Element) -> str:
    if not contains_only(element, ["dt", "dd"]):
        return renderer.render_blocks(element)
    entries: list[tuple[list[str], list[str]]] = []
    for child in element:
        if not entries or (child.tag == "dt" and entries[-1][1]):
            entries.append(([], []))
        terms, definitions = entries[-1]
        if child.tag == "dt":
            terms.append(renderer.render_line(child))
        else:
            definitions.append(renderer.render_blocks(child))
    return join_content(
        format_call("definition", terms, join_content(definitions))
        for terms, definitions in entries
    )


def render_admonition(renderer: TypstRenderer, element: Element) -> str:
    titles = [c for c in element if c.tag == "summary" or "admonition-title" in get_classes(c)][:1]
    kind = next((name for name in get_classes(element) if name not in LAYOUT_CLASSES), "note")
    title = renderer.render_line(titles[0]) if titles else None
    if kind in ANSWER_KINDS and element.tag == "details":
        # The reader should not see a folded answer while reading its exercise.
        label = renderer.format_label(f"fold {len(renderer.answers)}")
        body = renderer.render_blocks(element, skip=titles)
        title_text = quote_string(get_text(titles[0]) if titles else None)
        renderer.answers.append(format_call("fold-answer", label, title, body))
        return format_call("fold-reference", label, title_text)
    return format_call(
        "admonition",
        quote_string(kind),
        title,
        renderer.render_blocks(element, skip=titles),
        breakable=estimate_height(element) > MAX_UNBREAKABLE_BOX_HEIGHT,
    )


def render_tabs(renderer: TypstRenderer, element: Element) -> str:
    """Both of pymdownx.tabbed's styles: labels and panels in two lists, or alternating."""
    labels = element.findall("div[@class='tabbed-labels']/label") or element.findall("label")
    contents = [child for child in element if "tabbed-content" in get_classes(child)]
    blocks = [child for each in contents for child in each if "tabbed-block" in get_classes(child)]
    panels = blocks or contents
    if not labels or len(labels) != len(panels):
        return renderer.render_blocks(element)
    return join_content(
        format_call("tab", renderer.render_line(label), renderer.render_blocks(panel))
        for label, panel in zip(labels, panels, strict=True)
    )


def render_cards(renderer: TypstRenderer, element: Element) -> str:
    is_list = contains_only(element, ["ul", "ol"])
    if not (is_list and all(contains_only(child, ["li"]) for child in element)):
        return renderer.render_blocks(element)
    cards = (renderer.render_blocks(item) for child in element for item in child)
    return join_content(format_call("card", card) for card in cards)


def render_app(renderer: TypstRenderer, _: Element) -> str:
    url = format_site_url(renderer.context.outline.book, renderer.chapter.page.url)
    return format_call("app-notice", quote_string(url))


def render_uncited_footnotes(renderer: TypstRenderer, element: Element) -> str:
    """A cited note is at the foot of the page that cites it."""
    notes = element.findall("ol/li")
    hrefs = {a.get("href") for a in find_by_class(renderer.chapter.body, "a", "footnote-ref")}
    if not notes or not hrefs:
        return renderer.render_blocks(element)
    uncited = [note for note in notes if f"#{note.get('id')}" not in hrefs]
    return join_content(map(renderer.render_blocks, uncited))


RULES: dict[str, Rule] = {
    **dict.fromkeys(HEADING_TAGS, render_heading),
    **dict.fromkeys(["div.admonition", "details"], render_admonition),
    **dict.fromkeys(["ul", "ol"], render_list),
    "dl": render_definitions,
    "blockquote": lambda renderer, quote: format_call("quotation", renderer.render_blocks(quote)),
    "hr": lambda *_: "divider-line",
    "div.tabbed-set": render_tabs,
    "div.cards": render_cards,
    "div.app": render_app,
    "div.footnote": render_uncited_footnotes,
}
