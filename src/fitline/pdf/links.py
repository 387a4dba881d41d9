"""Rules for links. Paper cannot follow one, so its target is printed as well."""

import posixpath
from urllib.parse import quote, unquote, urljoin, urlsplit

from fitline.markup import Element
from fitline.pdf.model import Book
from fitline.pdf.renderer import Rule, TypstRenderer
from fitline.pdf.syntax import EMPTY_CONTENT, format_call, join_content, quote_string
from fitline.pdf.tree import HEADING_TAGS, get_classes, get_text

EXTERNAL_PREFIXES = ("http:", "https:", "mailto:", "ftp:", "tel:", "//")


def format_site_url(book: Book, path: str) -> str | None:
    """The absolute URL of `path`, which is relative to the site's root, if the site has one."""
    return book.site_url and urljoin(book.site_url.rstrip("/") + "/", quote(unquote(path)))


def resolve_path(base_path: str, href: str) -> str:
    """The path within the site that `href` names, on the page at `base_path`."""
    path = unquote(href.partition("#")[0].partition("?")[0])
    resolved = posixpath.normpath(posixpath.join(posixpath.dirname(base_path), path))
    return resolved.lstrip("/") or "." if path else base_path


def render_link(renderer: TypstRenderer, link: Element) -> str:
    href, body = link.get("href", "").strip(), renderer.render_inline(link)
    has_content = bool(get_text(link).strip()) or len(link) > 0
    if not href or not has_content or body == EMPTY_CONTENT:
        return body
    if href.lower().startswith(EXTERNAL_PREFIXES):
        is_bare = not len(link) and get_text(link) in (href, href.removeprefix("mailto:"))
        if not is_bare:
            renderer.footnoted_elements.add(link)
        return format_call("link" if is_bare else "web-link", quote_string(href), body)
    if ":" in href.partition("#")[0].partition("/")[0]:
        return body  # a scheme that means nothing outside a browser

    outline, page = renderer.context.outline, renderer.chapter.page
    paths = resolve_path(page.uri, href), resolve_path(page.url, href)
    if uri := next(filter(None, map(outline.page_uris.get, paths)), None):
        return _render_page_link(renderer, link, uri, body)
    if url := format_site_url(outline.book, paths[0]):
        renderer.footnoted_elements.add(link)
        return format_call("web-link", quote_string(url), body)
    return format_call("cross-link", None, body, quote_string("on the site"))


def _render_page_link(renderer: TypstRenderer, link: Element, uri: str, body: str) -> str:
    context = renderer.context
    chapter = context.outline.chapters.get(uri)
    element_id = unquote(urlsplit(link.get("href", "")).fragment)
    if chapter is None or element_id not in chapter.references:
        return body  # the target is not in the book
    reference = chapter.references[element_id]
    if uri not in context.printed_uris:
        return format_call(
            "cross-link", None, body, quote_string(reference and f"book, {reference}")
        )
    if context.layout != "book" or "equation-reference" in get_classes(link):
        reference = None
    label = quote_string(f"{uri}#{element_id}")
    return format_call("cross-link", label, body, quote_string(reference))


def render_footnote_reference(renderer: TypstRenderer, superscript: Element) -> str:
    reference = superscript.find("a[@class='footnote-ref']")
    note_id = "" if reference is None else reference.get("href", "").removeprefix("#")
    notes = (item for item in renderer.chapter.body.iter("li") if item.get("id") == note_id)
    if not note_id or (note := next(notes, None)) is None:
        return format_call("super", renderer.render_inline(superscript))
    # Two marks side by side would read as one number.
    separator = 'super(",")' if _follows_footnote_mark(renderer, superscript) else ""
    renderer.footnoted_elements.add(superscript)
    return join_content([separator, _render_footnote(renderer, superscript, note)])


def _follows_footnote_mark(renderer: TypstRenderer, element: Element) -> bool:
    previous = element.getprevious()
    while previous is not None and not previous.tail:
        if previous in renderer.footnoted_elements:
            return True
        previous = previous[-1] if len(previous) else None
    return False


def _render_footnote(renderer: TypstRenderer, superscript: Element, note: Element) -> str:
    note_id = note.get("id")
    label = renderer.format_label(f"note {note_id}")
    if note_id in renderer.printed_notes:
        return format_call("repeated-footnote", label)
    renderer.printed_notes.add(note_id)
    body = renderer.render_compactly(note)
    if next(superscript.iterancestors(*HEADING_TAGS), None) is None:
        return format_call("labelled-footnote", label, body)
    # The contents repeat a heading, and would repeat its label. A later citation is a new note.
    renderer.printed_notes.remove(note_id)
    return format_call("footnote", body)


def render_abbreviation(renderer: TypstRenderer, element: Element) -> str:
    """The first use in a chapter has its expansion in a footnote."""
    body, title = renderer.render_inline(element), element.get("title")
    is_in_link = next(element.iterancestors("a"), None) is not None
    if not title or title in renderer.printed_notes or is_in_link:
        return body
    renderer.printed_notes.add(title)
    renderer.footnoted_elements.add(element)
    return join_content([body, format_call("footnote", quote_string(title))])


RULES: dict[str, Rule] = {
    "a": render_link,
    "a.md-button": lambda renderer, link: format_call("button", render_link(renderer, link)),
    "sup": render_footnote_reference,
    "abbr": render_abbreviation,
}
