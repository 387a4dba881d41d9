"""Printing from the browser."""

from io import BytesIO

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

EXAMS = ["stage/test.html", "practice/mock-a.html", "practice/mock-b.html"]
SOLUTION_TEXTS = ":is(.reply, .answer > p, .answer .option):not(:has(.maths))"


def print_to_texts(page):
    return [each.extract_text() for each in PdfReader(BytesIO(page.pdf(format="A4"))).pages]


def remove_spaces(text):
    return "".join(text.split())


def test_printing_changes_no_progress(visit):
    page = visit("stage/rse.html")
    page.pdf()
    assert page.evaluate("localStorage['fitline.progress']") is None
    expect(page.locator(".answer[open]")).to_have_count(0)
    question = page.locator("#rse-of-four-points")
    question.get_by_role("textbox").fill("RSE = sqrt(2.1)")
    question.get_by_role("textbox").press("Enter")
    expect(question.locator(".practice-badge")).to_have_text("Done")


@pytest.mark.parametrize("path", EXAMS)
def test_a_printed_paper_reveals_no_answer(path, visit):
    page = visit(path, scheme="dark")
    printed = remove_spaces("".join(print_to_texts(page)))
    solutions = map(remove_spaces, page.locator(SOLUTION_TEXTS).all_text_contents())
    long_solutions = [solution for solution in solutions if len(solution) >= 40]
    assert len(long_solutions) > 5
    assert [solution for solution in long_solutions if solution[:40] in printed] == []
    assert remove_spaces(page.locator(".question-title").last.inner_text()) in printed
    assert "✓" not in printed


def test_a_lesson_prints_from_dark_mode_as_from_light_with_no_control_or_stranded_heading(visit):
    light, dark = (visit("stage/rse.html", scheme=scheme) for scheme in ["light", "dark"])
    headings = dark.locator("article :is(h2, h3)").all_text_contents()
    titles = tuple(remove_spaces(heading).removesuffix("#") for heading in headings)
    assert [text for text in print_to_texts(dark) if remove_spaces(text).endswith(titles)] == []
    screenshots = []
    for page in [light, dark]:
        page.emulate_media(media="print")
        expect(page.locator(":is(button, .headerlink, .md-icon):visible")).to_have_count(0)
        elements = [page.locator("#rse-or-rmse"), page.locator("figure").first]
        screenshots.append([element.screenshot() for element in elements])
    assert screenshots[0] == screenshots[1]
