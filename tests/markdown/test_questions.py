from textwrap import dedent

import lxml.html
import pytest

QUESTION = dedent(r"""
    !!! question "A typical miss" {#miss kind=numeric given=five_points is=rse review="page.md"}
        A line leaves $\mathrm{RSS} = 2.4$. Find the RSE.

        - [x] 0.894 marks
        - [ ] 0.693{is="\sqrt{\mathrm{RSS} / n}"}
          > You divided by $n$.

        ??? answer
            $$\sqrt{2.4 / 3} \approx 0.894$$
""").lstrip()
WRITTEN = dedent("""
    !!! question {#why kind=written}
        Why?

        - [x] One point.
        - [x] Another.

        ??? answer
            Because.
""")


def test_options_inherit_the_quantity_of_their_question(parse_page, check_page):
    key, mistake = (claim for claim in parse_page(QUESTION).claims if claim.kind == "numeral")
    assert (key.option, key.question, key.annotations) == ("key", "rse", {})
    assert (mistake.option, mistake.annotations) == (
        "distractor",
        {"is": r"\sqrt{\mathrm{RSS} / n}"},
    )
    assert check_page(QUESTION) == []


def test_a_numeric_question_hides_its_options_in_the_answer(render_page):
    section = lxml.html.fromstring(render_page(QUESTION))
    assert dict(section.attrib) == {
        "class": "question",
        "id": "miss",
        "data-kind": "numeric",
        "data-marks": "1",
    }
    key, mistake = section.xpath("details[@class='answer']/ul[@class='options']/li")
    assert (key.get("data-correct"), key.get("data-value")) == ("", "0.894")
    assert float(key.get("data-exact")) == pytest.approx(0.8**0.5)
    assert mistake.get("data-correct") is None
    assert mistake.xpath("string(div[@class='reply'])").startswith("You divided")
    assert section.xpath("p[@class='review']/a/@href") == ["page.md"]


def test_a_choice_shows_its_options(render_page):
    section = lxml.html.fromstring(render_page(QUESTION.replace("kind=numeric", "marks=2")))
    assert len(section.xpath("ul[@class='options']/li")) == 2
    assert section.get("data-marks") == "2"


def test_each_point_of_a_mark_scheme_is_worth_one(render_page):
    assert 'id="why" data-kind="written" data-marks="2"' in render_page(WRITTEN)


def test_a_question_with_no_options_is_an_ordinary_admonition(check_page, render_page):
    page = '??? question "Why?"\n    Because.'
    assert check_page(page) == []
    assert render_page(page).startswith('<details class="question">')


def test_an_option_with_other_words_is_still_compared_with_its_question(check_page):
    page = QUESTION.replace("kind=numeric ", "").replace("0.894 marks", "The RSE here is %s")
    assert check_page(page % "0.894") == []
    assert check_page(page % "2.4{is=rss}")[0].startswith("4: ")


@pytest.mark.parametrize(
    ("right", "wrong", "expected"),
    [
        ("[x] 0.894", "[x] −0.894", "4: rse ≈ −0.894 is wrong"),
        ("[x] 0.894", "[x] 2.4{is=rss}", "4: rse ≈ 2.4 is wrong"),
        ("[x] 0.894", "[x] {{ rss:.1f }}", "4: rse ≈ 2.4 is wrong"),
        ("[x] 0.894 marks", "[x] Small", "4: each option of a numeric question is one numeral"),
        ("[ ] 0.693", "[x] 0.693", "1: this question has 2 keys"),
        ("      > You divided by $n$.\n", "", "5: this wrong option needs its reply"),
        ("#miss ", "", "1: this question needs an id"),
        ("kind=numeric", "kind=numerik", "did you mean numeric?"),
        ("kind=numeric", "marks=few", "1: marks must be a whole number"),
        ("??? answer", "??? note", "1: this question has no worked answer"),
        ("    ??? answer", "    Stray.\n\n    ??? answer", "1: a question is its stem"),
    ],
)
def test_a_malformed_question_is_an_error(check_page, right, wrong, expected):
    assert any(expected in diagnostic for diagnostic in check_page(QUESTION.replace(right, wrong)))


def test_a_mark_scheme_must_add_up(check_page):
    assert "worth 2, not 4" in check_page(WRITTEN.replace("kind", "marks=4 kind"))[0]


def test_an_id_is_unique_in_the_course_even_when_one_page_is_checked(course, check_page, write):
    write("docs/earlier.md", WRITTEN)
    (diagnostic,) = check_page(WRITTEN)
    assert "#why is already the id of a question in docs/earlier.md:1" in diagnostic
    assert len(course.check().diagnostics) == 1


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("      > You", "        > You"),
        ("    - [", "    1. ["),
        ("\n      > You", "\n\n        > You"),
    ],
)
def test_options_and_replies_may_be_laid_out_as_any_list(check_page, render_page, old, new):
    assert check_page(QUESTION.replace(old, new)) == []
    assert '<div class="reply"><p>You divided' in render_page(QUESTION.replace(old, new))
