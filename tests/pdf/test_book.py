"""What makes the PDF a book: numbering, references, back matter, page breaks and handouts."""

import re

import pytest

from fitline.pdf import BookSection, Handout, PdfError


def format_question(kind, stem, options, working):
    items = "".join(
        f"<li {'' if reply else 'data-correct'}><div class='option'>{option}</div>"
        f"<div class='reply'>{reply}</div></li>"
        for option, reply in options.items()
    )
    listed = f"<ul class='options'>{items}</ul>"
    marks = len(options) if kind == "written" else 1
    return (
        f"<section class='question' id='{kind}' data-kind='{kind}' data-marks='{marks}'>"
        f"<p class='question-title'>Title</p><div class='stem'><p>{stem}</p></div>"
        f"{listed if kind == 'choice' else ''}<details class='answer'><summary>Answer</summary>"
        f"<p>{working}</p>{'' if kind == 'choice' else listed}</details></section>"
    )


QUESTIONS = (
    format_question(
        "choice", "Which is vertical?", {"The intercept": "A height.", "A residual": ""}, "Upwards."
    )
    + format_question("numeric", "Find it.", {"0.894": "", "0.693": "You divided."}, "A root.")
    + format_question("written", "Why?", {"It is simple.": "", "It is clear.": ""}, "A model.")
)
FIGURE = '<figure><img alt="A line." data-snippet="a"><figcaption>Caption.</figcaption></figure>'


def test_answers_are_at_the_back_and_linked_both_ways(render_pdf, create_page):
    fold = '<details class="answer"><summary>What you find</summary><p>Nothing.</p></details>'
    pdf = render_pdf(create_page(html=QUESTIONS + fold))
    question_page, answer_page = pdf.find_page("Which is vertical?"), pdf.find_page("Upwards.")
    assert answer_page > question_page
    assert "(a) The intercept (b) A residual" in pdf.pages[question_page]
    assert "Answer to 3 decimal places." in pdf.pages[question_page]
    assert f"Answer on page {answer_page + 1}" in pdf.pages[question_page]
    assert f"What you find: see page {answer_page + 1}" in pdf.pages[question_page]
    assert f"Question on page {question_page + 1}" in pdf.pages[answer_page]
    assert answer_page in pdf.list_link_targets(question_page)
    assert question_page in pdf.list_link_targets(answer_page)
    for text in ["A height", "0.894", "0.693", "You divided", "It is simple", "model", "Nothing"]:
        assert text not in pdf.pages[question_page]
        assert text in pdf.pages[answer_page]


def test_links_name_their_target_and_omitted_targets_leave_plain_text(render_pdf, create_page):
    first = """
        See [the slope](more/other.md#the-slope), [by URL](../more/other/#the-slope),
        [its formula](more/other.md#eq:b), [the tool](tool.md), [a hint](more/other.md#hint),
        and [the zip](downloads/a.zip).
    """
    other = r"""
        ## First

        Drag it.
        { .web-only #hint }

        Imagine it.
        { .print-only }

        ## Sliders { .web-only }

        Slide it.

        ## The slope

        $$b = 1 \label{b}$$
    """
    pdf = render_pdf(
        first,
        create_page("Click here.", "tool.md", front_matter={"pdf": False}),
        BookSection("More", (create_page(other, "more/other.md"),)),
        site_url="https://example.org/course",
    )
    page = pdf.find_page("the slope (§2.2), by URL (§2.2), its formula (equation 2.1), the tool, a")
    assert pdf.list_link_targets(page) >= {pdf.find_page("Imagine it.")}
    assert "https://example.org/course/downloads/a.zip" in pdf.pages[page]
    assert "https://example.org/course" in pdf.pages[0]
    assert not re.search("Click|Drag|Slide", pdf.text)


def test_contents_bookmarks_and_running_headers(render_pdf):
    pdf = render_pdf("## Long\n\n" + "Some words to fill a page.\n\n" * 45 + "## Last\n\nThe end.")
    assert pdf.bookmarks[1:] == [(0, "1 A page", 2), (1, "1.1 Long", 2), (1, "1.2 Last", 3)]
    assert "1.2 Last 4" in pdf.pages[1].replace(" .", "")
    assert "1 A page 1.2 Last" in pdf.pages[3]


def test_the_index_and_the_bibliography(render_pdf, create_page):
    filler = "Filler.\n\n" * 35
    lesson = f"Two slopes, and `rss`.\n\n{filler}## Sums\n\nThe RSS.\n\n{filler}## More\n\nA slope."
    glossary = """
        Slope
        :   A rate.

        Residual sum of squares (RSS)
        :   See [sums](page.md#sums).
    """
    pdf = render_pdf(
        lesson,
        create_page(glossary, "terms.md"),
        glossary_uri="terms.md",
        cited_sources={
            "a": "A. B. Zed, A book: a slope",
            "b": "Y. Abe, A paper.",
            "c": "A. B. Zed, A book: a mean",
        },
    )
    first, sums, last, terms = (
        pdf.find_page(text) + 1 for text in ["Two slopes", "The RSS", "A slope", "A rate"]
    )
    assert first < sums < last < terms
    assert "Y. Abe, A paper. A. B. Zed, A book: a slope; a mean." in pdf.pages[-2]
    assert (
        f"R Residual sum of squares (RSS), {sums}, {terms} RSS, see Residual sum of squares"
        f" S Slope, {first}, {last}, {terms}"
    ) in pdf.pages[-1]


@pytest.mark.parametrize(("lines_before", "moves"), [(4, False), (18, True)])
def test_a_figure_floats_only_if_it_would_leave_a_gap(render_pdf, create_page, lines_before, moves):
    before = '<p><a href="page.md">Before.</a></p>' * lines_before
    pdf = render_pdf(create_page(html=before + FIGURE + "<p>After.</p>" * 30))
    assert pdf.find_page("Figure 1.1 Caption.") == 2 + moves
    assert pdf.measure_gap(2) < 0.1
    assert moves or "(Chapter 1) Figure 1.1 Caption. After." in pdf.pages[2]
    assert ("/Figure", "A line.") in pdf.tags


def test_a_figure_interrupts_neither_a_listing_nor_a_formula_and_its_text(render_pdf, create_page):
    def format_listing(line_count):
        return f"<pre>Start\n{'code\n' * line_count}Finish</pre>"

    formula = '<p>Start</p><p><span class="maths display" data-tex="x"></span></p>'
    passages = [format_listing(12), format_listing(40), f"{formula}<p>{'word ' * 60} Finish</p>"]
    pages = [
        create_page(
            uri=f"{index}-{count}.md",
            html="<p>Text.</p>" * 19 + FIGURE + "<p>Text.</p>" * count + passage + "<p>End.</p>",
        )
        for index, passage in enumerate(passages)
        for count in range(0, 12)
    ]
    spans = re.findall("Start.*?Finish", render_pdf(*pages).text)
    assert len(spans) == len(pages)
    assert [span for span in spans if "Caption" in span] == []


def test_a_short_listing_is_not_split_and_a_final_box_is_not_alone(render_pdf, create_page):
    listing = f"<pre>Start\n{'code\n' * 20}Finish</pre>"
    box = '<div class="admonition remember"><p>Recall.</p><p>This.</p></div>'
    endings = [(listing, count) for count in range(16, 30, 3)] + [(box, n) for n in range(24, 34)]
    pdf = render_pdf(
        *(
            create_page(uri=f"{index}.md", html="<p>Text.</p>" * count + ending)
            for index, (ending, count) in enumerate(endings)
        )
    )
    assert all(("Start" in page) == ("Finish" in page) for page in pdf.pages)
    last_pages = [page for page in pdf.pages if "Recall." in page]
    assert any("CHAPTER" not in page.replace(" ", "") for page in last_pages)
    assert all("Text. Recall." in page for page in last_pages)


def test_a_heading_stays_above_a_paragraph_that_has_a_footnote(render_pdf, create_page):
    section = f"## Title\n\nStart[^a] {'word ' * 25}\n\n[^a]: {'note ' * 25}"
    counts = range(18, 30)
    pdf = render_pdf(*(create_page("Text.\n\n" * n + section, f"{n}.md") for n in counts))
    indices = [index for index, text in enumerate(pdf.pages) if "Start" in text]
    assert len(indices) == len(counts)
    for index in indices:
        characters = pdf.document[index].get_textpage()
        text = characters.get_text_range()
        start = text.index("Start")
        title_bottom = characters.get_charbox(text.rindex("Title", 0, start))[1]
        assert 8 < title_bottom - characters.get_charbox(start)[3] < 16


def test_a_short_formula_and_a_question_with_a_figure_are_not_split(render_pdf, create_page):
    formula = '<span class="maths" data-tex="y = 2 + 3"></span>'
    lines = "".join(f"<p>{'i ' * count}{formula} and more.</p>" for count in range(55, 75))
    stem = '</p><figure><img alt="A line." data-snippet="a"></figure><p>Which one?'
    question = format_question("choice", stem, {"First": "No.", "Last": ""}, "")
    pdf = render_pdf(create_page(html=lines + question))
    texts = (page.get_textpage().get_text_range() for page in pdf.document)
    assert sum(text.count("= 2 + 3") for text in texts) == 20
    assert "Which one? (a) First (b) Last" in pdf.pages[pdf.find_page("Answer on page")]
    assert "Figure" not in pdf.text


def test_a_one_page_handout_has_no_front_matter_and_points_into_the_book(render_pdf, create_page):
    page = create_page(uri="short.md", html='<p>See <a href="page.md#why">why</a>.</p>' + QUESTIONS)
    handout = Handout(name="short", layout="book", page_uri="short.md")
    text, answers = render_pdf("## Why", page, handout=handout).pages
    assert "See why (book, §1.1)" in text
    assert "Upwards." in answers


def test_an_exam_leaves_room_to_write_and_then_gives_its_mark_scheme(render_pdf, create_page):
    handout = Handout(name="test", layout="exam", page_uri="page.md")
    pdf = render_pdf(create_page(html=QUESTIONS), handout=handout)
    assert "out of 4" in pdf.pages[0]
    assert pdf.find_page("Mark scheme") == pdf.find_page("It is simple") == len(pdf) - 1 > 0
    is_ruled = pdf.pixels[0].mean(axis=1) > 0.7
    assert (is_ruled[1:] & ~is_ruled[:-1]).sum() >= 10


@pytest.mark.parametrize(
    ("html", "page_uri", "expected"),
    [
        ("", "missing.md", ("pdf-unknown-handout-page", "mkdocs.yml", 1)),
        (
            r'<span class="maths" data-tex="\nosuch" data-line="5"></span>',
            "page.md",
            ("invalid-tex", "docs/page.md", 5),
        ),
    ],
    ids=["unknown page", "invalid TeX"],
)
def test_an_error_has_a_code_and_a_location(render_pdf, create_page, html, page_uri, expected):
    handout = Handout(name="sheet", layout="sheet", page_uri=page_uri)
    with pytest.raises(PdfError) as caught:
        render_pdf(create_page(html=html), handout=handout)
    [diagnostic] = caught.value.diagnostics
    assert (diagnostic.code, diagnostic.location.path, diagnostic.location.line) == expected


def test_a_sheet_that_is_too_long_runs_on(render_pdf, create_page):
    handout = Handout(name="sheet", layout="sheet", page_uri="page.md")
    assert (
        render_pdf(create_page(html="<p>A line.</p>" * 300), handout=handout).text.count("line")
        == 300
    )
