"""Saved progress: what it shows, and what happens when storage misbehaves."""

import json
from pathlib import Path
from unittest.mock import ANY
from urllib.parse import urljoin

from playwright.sync_api import expect

KEY = "fitline.progress"
VERSION_1 = (Path(__file__).parent / "fixtures/progress-v1.json").read_text()
PROGRESS, LESSON, EXAM = "practice/progress.html", "stage/rse.html", "stage/test.html"
ESSAY = "#test-why-regression textarea"


def go_to(page, path):
    page.goto(urljoin(page.url, f"../{path}"))


def write_storage(page, text, reload=True):
    page.evaluate("([key, text]) => localStorage.setItem(key, text)", [KEY, text])
    if reload:
        page.reload()


def read_storage(page, key=KEY):
    return page.evaluate("key => localStorage.getItem(key)", key)


def answer_correctly(page, name="degrees-left", key="25"):
    question = page.locator(f"#{name}")
    question.get_by_role("textbox").fill(key)
    question.get_by_role("textbox").press("Enter")
    expect(question.get_by_role("status")).to_contain_text("Right.")
    expect(question.locator(".practice-badge")).to_have_text("Done")


def test_the_first_version_opens_whole(visit, axe, size):
    on_phone = size == "phone"
    page = visit(PROGRESS, size=size, disk=on_phone, scheme="dark" if on_phone else "light")
    write_storage(page, VERSION_1)
    expect(page.locator(".progress-summary")).to_contain_text("2 of")
    expect(page.locator(".progress-summary")).to_contain_text("and 1 drill")
    expect(page.locator("summary", has_text="Stage test")).to_contain_text("scored 4 out of 25")
    retry = page.locator(".progress-retry a")
    expect(retry).to_have_text(["Which is larger?", "The case for a line", "The RSE, drill 7"])
    page.locator("summary", has_text="Stage test").click()
    page.get_by_role("button", name="Reset my progress").click()
    assert axe(page, "article") == []
    retry.last.click()
    expect(page.locator("#drill-rse-7")).to_be_in_viewport()

    go_to(page, "stage/test.html")
    expect(page.locator(".exam-summary")).to_contain_text("4 out of")
    expect(page.locator("#test-why-regression textarea")).to_have_value("The output is a number.")
    go_to(page, LESSON)
    answer_correctly(page)
    expected = json.loads(VERSION_1) | {"version": 2, "sittings": {}, "resultTimes": ANY}
    expected["results"]["degrees-left"] = "done"
    assert json.loads(read_storage(page)) == expected


def test_a_reset_asks_first(visit, size):
    page = visit(PROGRESS, size=size)
    write_storage(page, VERSION_1)
    page.get_by_role("button", name="Reset my progress").click()
    page.get_by_role("button", name="Keep it").click()
    assert read_storage(page) == VERSION_1
    page.get_by_role("button", name="Reset my progress").click()
    page.get_by_role("button", name="Forget it all").click()
    expect(page.locator(".progress-retry")).to_contain_text("Nothing at the moment")
    assert read_storage(page) is None


def test_two_tabs_keep_each_others_work(visit):
    first = visit(LESSON)
    second, overview = first.context.new_page(), first.context.new_page()
    second.goto(first.url)
    overview.goto(urljoin(first.url, f"../{PROGRESS}"))
    answer_correctly(first)
    expect(second.locator("#degrees-left .practice-badge")).to_have_text("Done")
    answer_correctly(second, "rse-of-four-points", "1.449")
    expect(overview.locator(".progress-summary")).to_contain_text("2 of")


def test_damage_loses_nothing_that_can_be_read(visit):
    partly_valid = (
        '{"version": 1, "results": {"rse-or-rmse": "done", "other": 7}, "drafts": [null]}'
    )
    page = visit(EXAM)
    for index, text in enumerate(
        [VERSION_1[:60], "null", "[]", '{"version": "one"}', partly_valid]
    ):
        write_storage(page, text, reload=index == 0)
        page.locator("#test-rse").get_by_role("textbox").fill(str(index))
        assert json.loads(read_storage(page))["drafts"]["test-rse"]["text"] == str(index)
        assert read_storage(page, f"{KEY}.damaged") == text
    assert json.loads(read_storage(page))["results"] == {"rse-or-rmse": "done"}
    write_storage(page, partly_valid, reload=False)
    go_to(page, PROGRESS)
    expect(page.locator(".progress-notice")).to_contain_text("damaged")
    expect(page.locator(".progress-summary")).to_contain_text("1 of")


def test_a_newer_version_is_never_touched(visit, axe):
    newer = '{"version": 99, "results": [["degrees-left", 0.5]]}'
    page = visit(LESSON)
    write_storage(page, newer, reload=False)  # as if from another tab
    answer_correctly(page)
    go_to(page, PROGRESS)
    expect(page.locator(".progress-notice")).to_contain_text("newer version")
    expect(page.get_by_role("button", name="Reset my progress")).to_be_disabled()
    assert axe(page, "article") == []
    assert read_storage(page) == newer


FILL_STORAGE = """() => {
    for (let size = 2 ** 23; size >= 1; size /= 2) {
        try { localStorage.setItem(`filler${size}`, "x".repeat(size)) } catch {}
    }
}"""


def test_blocked_storage_is_reported_before_the_exam_and_work_can_still_be_exported(visit, axe):
    page = visit(EXAM, storage=False, size="phone")
    notice = page.locator(".progress-notice:has(+ .question)")
    expect(notice).to_contain_text("cannot be saved")
    page.locator(ESSAY).fill("My essay")
    expect(page.get_by_text("Not saved")).to_be_visible()
    assert axe(page, ".progress-notice, .unsaved") == []
    with page.expect_download() as download:
        notice.get_by_role("button", name="Export").click()
    assert "My essay" in download.value.path().read_text()
    page.on("dialog", lambda dialog: dialog.accept())
    with page.expect_event("dialog"):
        go_to(page, LESSON)
    answer_correctly(page)


def test_work_done_while_storage_was_full_is_saved_with_another_tabs_once_there_is_room(visit):
    page = visit(EXAM)
    page.evaluate(FILL_STORAGE)
    page.reload()
    expect(page.locator(".progress-notice")).to_contain_text("cannot be saved")
    page.locator(ESSAY).fill("My essay")
    other = page.context.new_page()
    other.goto(urljoin(page.url, f"../{LESSON}"))
    other.evaluate("localStorage.clear()")
    answer_correctly(other)
    expect(page.locator(ESSAY)).to_have_value("My essay")
    page.locator("#test-rse").get_by_role("textbox").fill("3")
    expect(page.locator(".progress-notice")).to_be_empty()
    saved = json.loads(read_storage(page))
    assert saved["drafts"]["test-why-regression"]["text"] == "My essay"
    assert saved["results"] == {"degrees-left": "done"}


def test_a_written_answer_in_a_lesson_survives_a_reload(visit):
    page = visit("stage/scoring.html")
    textbox = page.locator("#high-score-claim").get_by_role("textbox")
    textbox.fill("Plot the residuals.")
    page.reload()
    expect(textbox).to_have_value("Plot the residuals.")


def test_a_tab_that_missed_every_storage_event_overwrites_nothing(visit):
    stale = visit(EXAM, init="addEventListener('storage', e => e.stopImmediatePropagation(), true)")
    other = stale.context.new_page()
    other.goto(stale.url)
    other.locator(ESSAY).fill("An essay")
    other.locator("#test-rse").get_by_role("textbox").fill("3")
    stale.wait_for_function(f"localStorage['{KEY}']?.includes('test-rse')")
    stale.locator(ESSAY).press("End")
    stale.keyboard.type("!")
    expect(stale.locator(ESSAY)).to_have_value("An essay!")

    stale.get_by_role("button", name="Hand in").click()
    stale.get_by_role("button", name="Hand in anyway").click()
    stale.locator("#test-why-regression").get_by_role("checkbox").first.check()
    expect(stale.locator(".exam-heading")).to_contain_text("3 out of")
    other.wait_for_function(f"localStorage['{KEY}'].includes('\"marks\":3')")
    other.locator(ESSAY).focus()
    expect(other.locator(".exam-heading")).to_contain_text("3 out of")
    expect(other.locator(ESSAY)).to_have_value("An essay!")


def test_a_page_from_the_back_forward_cache_shows_later_work(visit):
    page = visit(PROGRESS, bfcache=True)
    page.evaluate("window.isSameDocument = true")
    go_to(page, LESSON)
    answer_correctly(page)
    page.go_back(wait_until="commit")
    expect(page.locator(".progress-summary")).to_contain_text("1 of")
    assert page.evaluate("isSameDocument")


def import_file(page, content):
    file = {"name": "mine.json", "mimeType": "application/json", "buffer": content}
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Import a file").click()
    chooser.value.set_files(file)
    return page.locator(".progress-transfer").get_by_role("status")


def test_progress_moves_to_another_device_and_merges(visit):
    phone, laptop = visit(EXAM, size="phone"), visit(EXAM, disk=True)
    markup = "<img src=x onerror=alert(1)> on the bus"
    phone.locator(ESSAY).fill(markup)
    laptop.locator(ESSAY).fill("At home")
    go_to(phone, LESSON)
    answer_correctly(phone)
    go_to(phone, PROGRESS)
    with phone.expect_download() as download:
        phone.get_by_role("button", name="Export to a file").click()

    go_to(laptop, PROGRESS)
    with_bom = b"\xef\xbb\xbf" + download.value.path().read_bytes()
    expect(import_file(laptop, with_bom)).to_contain_text("Merged 1 result and 1 answer")
    expect(laptop.locator(".progress-summary")).to_contain_text("1 of")
    go_to(laptop, EXAM)
    expect(laptop.locator(ESSAY)).to_have_value("At home")
    expect(laptop.locator(".alternatives .saved-text")).to_have_text(markup)


def test_a_bad_file_is_refused_with_its_cause_and_changes_nothing(visit):
    page = visit(PROGRESS)
    expect(import_file(page, VERSION_1.encode())).to_contain_text("Merged 7 results")
    expect(page.locator("summary", has_text="Stage test")).to_contain_text("scored 4 out of 25")
    before = read_storage(page)
    invalid = {"version": 2, "exams": {"x": {"marks": 1, "outOf": 2, "time": 1e300}}, "drafts": 7}
    for content, cause in [
        (b"", "not a progress file"),
        (b'{"version": 99}', "newer version"),
        (b'{"name": "other", "version": 1}', "not a progress file"),
        (b" " * 5_000_001, "over 5 MB"),
        (VERSION_1.encode()[:200], "cut short"),
        (json.dumps(invalid).encode(), "damaged entries were left out"),
    ]:
        expect(import_file(page, content)).to_contain_text(cause)
        assert read_storage(page) == before
