"""The nav as parts and numbered chapters, without what belongs only in a browser."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import count

from lxml import etree

from fitline.markup import Element, parse_fragment
from fitline.pdf.model import Book, BookPage, BookSection
from fitline.pdf.tree import get_classes
from fitline.typesetting import number_equations

HOME_URIS = ("index.md", "README.md")
SHORT_LABEL = re.compile(r"[A-Z]\d+\b")
OMITTED_TAGS = {"script", "style", "noscript", "template"}
OMITTED_CLASSES = {"web-only", "headerlink", "footnote-backref", "anchor-link"}
DISPLAY_NONE = re.compile(r"display:\s*none")


@dataclass(eq=False)
class Chapter:
    page: BookPage
    # The home page precedes the first chapter, and has no number.
    number: int | None

    @property
    def short_label(self) -> str | None:
        """The code that starts the nav label, such as A2."""
        match = SHORT_LABEL.match(self.page.nav_label)
        return match and match[0]

    @property
    def prefix(self) -> str:
        return f"{self.number}." if self.number else ""

    @cached_property
    def body(self) -> Element:
        body = parse_fragment(self.page.html)
        etree.strip_tags(body, etree.Comment, etree.ProcessingInstruction)
        number_equations(body, self.prefix)  # the check has reported any invalid label
        _remove_omitted_elements(body)
        _normalize_ids(body)
        # The book's number replaces the one that pymdownx.blocks.caption gives a picture.
        for figure in filter(_needs_number, list(body.iter("figure"))):
            for prefix in figure.xpath("figcaption//*[@class='caption-prefix']"):
                prefix.drop_tree()
        return body

    @cached_property
    def questions(self) -> list[Element]:
        return [element for element in self.body.iter("section") if is_question(element)]

    @cached_property
    def element_numbers(self) -> dict[Element, str]:
        """The number of each section, figure and question."""
        figures = [figure for figure in self.body.iter("figure") if _needs_number(figure)]
        sections = self.body.findall("h2") if self.number else []
        return {
            element: f"{self.prefix}{number}"
            for elements in (self.questions, figures, sections)
            for number, element in enumerate(elements, 1)
        }

    @cached_property
    def references(self) -> dict[str, str | None]:
        """The printed reference, such as §3.2, for each id, and for the chapter under ""."""
        section = f"Chapter\u00a0{self.number}" if self.number else None
        references = {"": section}
        for element in self.body.iter():
            number, reference = self.element_numbers.get(element), section
            if number and element.tag == "h2":
                reference = section = f"§{number}"
            elif number:
                reference = f"{'Figure' if element.tag == 'figure' else 'Question'}\u00a0{number}"
            elif number := element.get("data-equation"):
                reference = f"equation\u00a0{number}"
            if element_id := element.get("id"):
                references[element_id] = reference
        return references


@dataclass
class Part:
    # A top-level page of the nav makes a part with no title.
    title: str | None
    chapters: list[Chapter]


class BookOutline:
    def __init__(self, book: Book) -> None:
        self.book = book
        self.parts: list[Part] = []
        numbers = count(1)
        for entry in book.nav:
            chapters = [
                Chapter(page, None if page.uri in HOME_URIS else next(numbers))
                for page in _iter_pages(entry)
                if page.front_matter.get("pdf", True)
            ]
            if chapters:
                title = entry.title if isinstance(entry, BookSection) else None
                self.parts.append(Part(title, chapters))
        self.chapters = {
            chapter.page.uri: chapter for part in self.parts for chapter in part.chapters
        }
        # Every page, printed or not, by each path that a link can use for it.
        self.page_uris = {
            path: page.uri
            for entry in book.nav
            for page in _iter_pages(entry)
            for path in (page.url.rstrip("/") or ".", page.uri)
        }


def is_question(element: Element) -> bool:
    return element.get("data-kind") is not None and "question" in get_classes(element)


def _iter_pages(entry: BookSection | BookPage) -> Iterator[BookPage]:
    if isinstance(entry, BookPage):
        yield entry
    else:
        for child in entry.children:
            yield from _iter_pages(child)


def _needs_number(figure: Element) -> bool:
    is_picture = next(figure.iter("img", "svg"), None) is not None
    # A question's own picture is identified by the question's number.
    is_in_question = any(map(is_question, figure.iterancestors("section")))
    is_referable = not is_in_question or figure.find("figcaption") is not None
    return is_picture and is_referable and next(figure.iterancestors("figure"), None) is None


def _is_omitted(element: Element) -> bool:
    classes = get_classes(element)
    if element.tag in OMITTED_TAGS:
        return next(element.iterancestors("svg"), None) is None
    if "print-only" in classes:
        return False
    return (
        not OMITTED_CLASSES.isdisjoint(classes)
        or element.get("hidden") is not None
        or element.get("src", "").endswith(("#only-dark", "#gh-dark-mode-only"))
        or DISPLAY_NONE.search(element.get("style", "")) is not None
    )


def _remove_omitted_elements(body: Element) -> None:
    for element in list(filter(_is_omitted, body.iterdescendants())):
        # The attribute can mark only a heading's own line, so it stands for the whole section.
        if re.fullmatch("h[2-6]", element.tag) and "web-only" in get_classes(element):
            for sibling in list(element.itersiblings()):
                if re.fullmatch("h[1-6]", sibling.tag) and sibling.tag <= element.tag:
                    break
                sibling.drop_tree()
        if element.getparent() is not None:
            element.drop_tree()


def _normalize_ids(body: Element) -> None:
    """Make ids unique, as Typst requires, and give one to each element that needs a label."""
    seen = {""}
    for index, element in enumerate(body.iter()):
        element_id = element.get("id", "")
        if element_id not in seen:
            seen.add(element_id)
        elif element_id or element.tag in ("h2", "section", "figure", "details"):
            element.set("id", f"element {index}")
