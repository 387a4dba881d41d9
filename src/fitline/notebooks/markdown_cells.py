"""Turn a notebook's page HTML into Markdown that any notebook viewer can show."""

import re
from collections.abc import Iterator
from string import ascii_uppercase
from urllib.parse import urlsplit

from bs4 import BeautifulSoup, Tag
from markdownify import MarkdownConverter


def split_into_cells(html: str) -> Iterator[tuple[str, str | None]]:
    """The Markdown of each text cell, with the name of the code cell that follows it."""
    page = BeautifulSoup(html, "html.parser")
    _simplify_markup(page)
    converter = _CellConverter(heading_style="atx", bullets="-")
    cell_html = ""
    for node in page.contents:
        if isinstance(node, Tag) and node.name == "div" and node.has_attr("data-snippet"):
            yield converter.convert(cell_html).strip(), str(node["data-snippet"])
            cell_html = ""
        else:
            cell_html += node.decode() if isinstance(node, Tag) else "\n"
    yield converter.convert(cell_html).strip(), None


def _simplify_markup(page: BeautifulSoup) -> None:
    """Remove what works only on the site, and convert the rest to plain HTML elements."""
    for node in page.select("img, p.review, a.footnote-backref, a[href$='.ipynb'], input"):
        node.decompose()
    for link in page.select("a"):
        if not urlsplit(str(link.get("href", ""))).netloc:
            link.unwrap()
    for title in page.select(".admonition-title, .question-title"):
        title.name = "strong"
        title.wrap(page.new_tag("p"))
        if title.find_parent("section"):
            title.insert(0, "Question: ")
    for admonition in page.select(".admonition"):
        admonition.name = "blockquote"
    for question in page.select("section.question:not([data-kind=written])"):
        _move_replies(page, question)
    for mark_scheme in page.select("section[data-kind=written] ul.options"):
        mark_scheme.insert_before("One mark for each of these:")


def _move_replies(page: BeautifulSoup, question: Tag) -> None:
    """Letter the options of a choice, and move all feedback into the collapsed answer."""
    options, answer = question.select("ul.options")[0], question.select("details.answer")[0]
    is_choice = question["data-kind"] == "choice"
    feedback_list = page.new_tag("ul")
    for letter, item in zip(ascii_uppercase, options.select(":scope > li"), strict=False):
        option = item.select(".option")[0]
        for paragraph in item.select("p"):
            paragraph.unwrap()
        feedback = page.new_tag("li")
        feedback.extend([letter] if is_choice else option.contents[:])
        feedback.append(" is right. " if item.has_attr("data-correct") else " is wrong. ")
        for reply in item.select(".reply"):
            feedback.extend(reply.contents[:])
        feedback_list.append(feedback)
        option.insert(0, f"{letter}. ")
    if not is_choice:
        options.decompose()
    answer.append(feedback_list)


class _CellConverter(MarkdownConverter):
    def escape(self, text: str, parent_tags: set[str]) -> str:
        # A notebook would read a dollar as maths, and an angle bracket as HTML.
        return re.sub(r"([\\`*_$])", r"\\\1", text).replace("<", "&lt;")

    def convert_span(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        if not el.has_attr("data-tex"):
            return text
        tex = " ".join(str(el["data-tex"]).split())
        return f"\n\n$${tex}$$\n\n" if "display" in el["class"] else f"${tex}$"

    def convert_details(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"\n\n<details>\n{text.strip()}\n\n</details>\n\n"

    def convert_summary(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"<summary>{text.strip()}</summary>\n\n"
