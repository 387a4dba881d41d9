"""The real course in print: it holds all that the site shows, and its pages are well laid out."""

import re
import unicodedata
from dataclasses import replace
from functools import cache
from itertools import accumulate

import numpy as np
import pytest
from lxml import html

from fitline.pdf import DRILL_INSTANCE_COUNT, compiler, format_file_name, write_pdf
from fitline.pdf.outline import BookOutline
from fitline.rendering.book import build_book

# Controls, and what the book words in its own way.
UNPRINTED_CLASSES = ["tool", "app", "drill", "minutes", "headerlink", "web-only", "runner"]
UNPRINTED_CLASSES += ["footnote-ref", "footnote-backref", "equation-reference"]
MARKUP = r"\\[a-zA-Z]+|\$|\*\*|\]\(|\{\{|\{(?:is|given|cite|label)\b|^#+ |!!!|\?\?\?|[_^]\{|`"
DEFECTIVE_SOURCE = """
#import "layouts.typ": *
#show: apply-style.with("Defective")
#set page(margin: get-book-margins("a4"))
Some words.
#section(level: 1)[Stranded]
#pagebreak()
#align(right, move(dx: 5mm)[In the margin])
"""


def normalize_text(text):
    """Only letters, digits and signs, which line breaks and hyphens leave as they are."""
    return "".join(c for c in unicodedata.normalize("NFKD", text) if c.isalnum() or c in "=+−≈.%")


def hash_characters(text):
    return [pow(ord(character), 5, 1_000_000_007) for character in text]


class PageText:
    """The text of some pages of a PDF."""

    def __init__(self, pdf, page_indices):
        self.text = normalize_text("".join(pdf.pages[index] for index in page_indices))
        self.prefix_hashes = np.cumsum([0, *hash_characters(self.text)])

    def has_words(self, words):
        """Whole, or in two pieces with a page break between them."""
        word_ends = accumulate(len(normalize_text(word)) for word in words.split())
        words = normalize_text(words)
        splits = range(1, len(words)) if len(words) > 20 else [*word_ends][:-1]
        return words in self.text or any(
            words[split:] in self.text.partition(words[:split])[2] for split in splits if split
        )

    def has_symbols(self, symbols):
        """Adjacent, in any order: a PDF may list an upper limit before a lower one."""
        hashes, prefixes = hash_characters(normalize_text(symbols)), self.prefix_hashes
        return not hashes or sum(hashes) in prefixes[len(hashes) :] - prefixes[: -len(hashes)]


@pytest.fixture(scope="module")
def book(real_project):
    return build_book(real_project)


@pytest.fixture(scope="module")
def chapters(book):
    return BookOutline(book).chapters


@pytest.fixture(scope="module")
def load_pdf(book, built_site, read_pdf, tmp_path_factory):
    """The book or a handout. The site has them on A4, and other sizes are written here."""

    @cache
    def load(handout_name=None, paper="a4"):
        path = built_site / "downloads" / format_file_name(book.file_stem, handout_name)
        if paper != "a4":
            [handout] = (each for each in book.handouts if each.name == handout_name)
            path = tmp_path_factory.mktemp(paper) / path.name
            write_pdf(book, path, handout=handout, paper=paper)
        return read_pdf(path)

    return load


def list_opening_pages(pdf):
    """The first page of each part and chapter, and of the contents and the back matter."""
    return sorted(
        {page for level, title, page in pdf.bookmarks if level == 0 or re.match(r"\d+ ", title)}
    )


def list_chapter_pages(pdf, chapter):
    """A chapter's own pages, and those of its answers."""
    prefixes = (f"{chapter.number} ", f"Chapter {chapter.number}:")
    pages = []
    for index, (level, title, page) in enumerate(pdf.bookmarks):
        if title.startswith(prefixes) if chapter.number else title == chapter.page.title:
            ends = (page for other, _, page in pdf.bookmarks[index + 1 :] if other <= level)
            pages += range(page, next(ends, len(pdf) - 1) + 1)
    return pages


def remove_unprinted_elements(article):
    for heading in article.xpath(".//h2[contains(@class, 'web-only')]"):
        while heading.getnext() is not None and heading.getnext().tag != "h2":
            heading.getnext().drop_tree()
    nodes = article.xpath(".//summary[.='Answer'] | .//script | .//style | .//noscript | .//nav")
    for node in [
        *nodes,
        *(node for name in UNPRINTED_CLASSES for node in article.find_class(name)),
    ]:
        node.clear(keep_tail=True)
    # The book numbers an equation within its chapter.
    for number in article.xpath(".//mlabeledtr/*[1] | .//math//*[@href]"):
        number.clear()


def find_missing_text(article, page_text):
    """The words and formulas of a page of the site that `page_text` lacks."""
    remove_unprinted_elements(article)
    missing = []
    for formula in article.xpath(".//math"):
        # A line, and so a page, may end at any operator of the outermost row.
        whole = formula.text_content()
        parts = formula.xpath(".//mlabeledtr") or (formula if len(whole) > 12 else [])
        has_parts = len(parts) and all(page_text.has_symbols(p.text_content()) for p in parts)
        if not (page_text.has_symbols(whole) or has_parts):
            missing.append(whole)
    texts = article.xpath(".//text()[not(ancestor::mjx-container or ancestor::math)]")
    return missing + [text for text in texts if not page_text.has_words(text)]


def load_article(site, chapter):
    return html.fromstring((site / chapter.page.url).read_text("utf-8")).find(".//article")


def test_everything_on_the_site_is_in_the_book(built_site, load_pdf, chapters, real_project):
    pdf = load_pdf()
    alt_texts = {alt for tag, alt in pdf.tags if tag == "/Figure"}
    markup = set()
    for uri, page in real_project.settings.pages.items():
        if not real_project.load_document(page).meta.get("pdf", True):
            assert uri not in chapters
            continue
        article = load_article(built_site, chapters[uri])
        page_text = PageText(pdf, list_chapter_pages(pdf, chapters[uri]))
        assert len(article.text_content()) > 100
        assert set(article.xpath(".//figure//img/@alt")) - {""} <= alt_texts, uri
        assert find_missing_text(article, page_text) == [], uri
        markup |= set(re.findall(MARKUP, article.text_content()))
    assert set(re.findall(MARKUP, pdf.text)) <= markup


def test_the_comparison_detects_a_changed_word_or_formula(load_pdf, chapters):
    chapter = chapters["stage/model.md"]
    page_text = PageText(load_pdf(), list_chapter_pages(load_pdf(), chapter))
    title = chapter.page.title
    page = f"<div><p>{title}</p><p>{title} 987</p><math><mi>x</mi><mn>98765</mn></math></div>"
    assert find_missing_text(html.fromstring(page), page_text) == ["x98765", f"{title} 987"]


def test_each_question_and_drill_has_its_answer(load_pdf, chapters):
    pdf, bodies = load_pdf(), [html.fromstring(each.page.html) for each in chapters.values()]
    drills = [drill for body in bodies for drill in body.find_class("drill")]
    assert {len(drill.find_class("drill-instance")) for drill in drills} == {DRILL_INSTANCE_COUNT}
    question_count = sum(len(body.xpath(".//section[@data-kind]")) for body in bodies)
    assert pdf.text.count("Answer on page") == pdf.text.count("Question on page") == question_count
    page_text = PageText(pdf, range(len(pdf)))
    instances = [instance for drill in drills for instance in drill]
    assert [text for each in instances for text in find_missing_text(each, page_text)] == []


@pytest.mark.parametrize(("handout_name", "paper"), [(None, "a4"), ("stage", "letter")])
def test_no_page_has_a_layout_defect(load_pdf, handout_name, paper):
    pdf = load_pdf(handout_name, paper)
    assert pdf.find_margin_overflows() == []

    openings = list_opening_pages(pdf)
    inner_pages = [page for page in range(1, len(pdf) - 1) if page + 1 not in openings]
    assert len(inner_pages) > len(pdf) / 2
    assert [page + 1 for page in inner_pages if pdf.measure_gap(page) >= 0.5] == []
    body_pages = [page for page in inner_pages if page >= openings[1]]
    assert [page + 1 for page in body_pages if pdf.ends_with_title(page)] == []


def test_layout_defects_are_detected(read_pdf, create_book, tmp_path):
    path = tmp_path / "defective.pdf"
    files = {"main.typ": DEFECTIVE_SOURCE.encode()}
    path.write_bytes(compiler.compile_pdf(files, create_book(), path.name))
    pdf = read_pdf(path)
    assert pdf.find_margin_overflows() == [2]
    assert [pdf.ends_with_title(page) for page in (0, 1)] == [True, False]
    assert pdf.measure_gap(0) > 0.5


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_the_formula_sheet_is_one_page(load_pdf, paper, size):
    sheet = load_pdf("formulas", paper)
    assert len(sheet) == 1
    assert tuple(map(round, sheet.document[0].get_size())) == size
    assert sheet.find_margin_overflows(size[0] / 72 * 25.4 - 28) == []


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_essentials_is_the_first_chapter_and_at_most_six_pages(load_pdf, chapters, paper):
    assert chapters["essentials.md"].number == 1
    assert len(load_pdf("essentials", paper)) <= 6


def test_each_handout_of_one_page_holds_that_page(built_site, load_pdf, book, chapters):
    handouts = [handout for handout in book.handouts if handout.scope == "page"]
    assert len(handouts) >= 3
    for handout in handouts:
        pdf, article = load_pdf(handout.name), load_article(built_site, chapters[handout.page_uri])
        assert find_missing_text(article, PageText(pdf, range(len(pdf)))) == [], handout.name


def test_the_stage_handout_is_the_stage_alone(load_pdf, chapters):
    numbers = [title.split()[0] for level, title, _ in load_pdf("stage").bookmarks if level == 0]
    expected = [str(each.number) for uri, each in chapters.items() if uri.startswith("stage/")]
    assert numbers == ["Contents", *expected, "Answers"]


def test_the_book_is_small_and_tagged_and_embeds_its_fonts(load_pdf):
    pdf = load_pdf()
    assert pdf.path.stat().st_size < 25_000 * len(pdf)
    assert pdf.reader.trailer["/Root"]["/MarkInfo"]["/Marked"].value
    assert all(alt for tag, alt in pdf.tags if tag in ("/Figure", "/Formula"))
    assert {"/H1", "/P", "/Table", "/Formula", "/Figure"} <= {tag for tag, _ in pdf.tags}
    for page in pdf.reader.pages:
        for font in page["/Resources"]["/Font"].values():
            descriptor = font["/DescendantFonts"][0]["/FontDescriptor"]
            assert {"/FontFile2", "/FontFile3"} & set(descriptor)


def test_the_same_sources_give_the_same_bytes(book, load_pdf, tmp_path):
    [handout] = (each for each in book.handouts if each.name == "essentials")
    write_pdf(replace(book, cache_directory=tmp_path), tmp_path / "again.pdf", handout=handout)
    assert (tmp_path / "again.pdf").read_bytes() == load_pdf("essentials").path.read_bytes()
