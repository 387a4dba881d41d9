"""A student's main tasks in Firefox, from disk and from a sub-path of a server."""

import json
from base64 import b64decode
from io import BytesIO
from pathlib import Path

import pytest
from pypdf import PdfReader
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By

VERSION_1 = Path(__file__).parent / "fixtures/progress-v1.json"
PROGRESS, LESSON, EXAM = "practice/progress.html", "stage/rse.html", "stage/test.html"
ESSAY = "#test-why-regression textarea"


@pytest.fixture(params=["disk", "sub-path"])
def base_url(request, built_site, site_url):
    return f"{built_site.as_uri()}/" if request.param == "disk" else site_url


@pytest.fixture
def firefox(get_firefox):
    driver = get_firefox()
    driver.set_viewport(360, 740)
    yield driver
    errors, driver.script_errors[:] = list(driver.script_errors), []
    assert errors == []


def open_without_progress(firefox, url):
    firefox.get(url)
    if firefox.execute_script("const {length} = localStorage; localStorage.clear(); return length"):
        firefox.refresh()


def answer_correctly(firefox):
    firefox.wait_for_element("#rse-of-four-points input").send_keys("RSE = √2.1", Keys.ENTER)
    firefox.wait_for_element("#rse-of-four-points .practice-badge", "Done")


def read_download(firefox, pattern):
    def find_file():
        paths = firefox.download_directory.glob(pattern)
        return next((path for path in paths if path.stat().st_size), None)

    path = firefox.wait_until(find_file)
    content = json.loads(path.read_bytes())
    path.unlink()
    return content


def is_in_viewport(firefox, selector):
    script = "return document.querySelector(arguments[0])?.getBoundingClientRect().top ?? -1"
    return -1 < firefox.execute_script(script, selector) < 740


def test_a_question_and_half_a_drill_survive_a_reload(firefox, base_url):
    open_without_progress(firefox, base_url + LESSON)
    answer_correctly(firefox)
    firefox.refresh()
    firefox.wait_for_element("#rse-of-four-points .practice-badge", "Done")

    open_without_progress(firefox, base_url + "practice/drills.html")
    firefox.click_element("[data-drill=rse] .primary[type=button]", "Fresh numbers")
    firefox.wait_for_element("#drill-rse-2 input").send_keys("7 -")
    firefox.refresh()
    assert firefox.wait_for_element("#drill-rse-2 input").get_property("value") == "7 -"
    assert firefox.execute_script("return document.documentElement.scrollWidth") <= 360


def test_an_exam_in_two_tabs_loses_nothing_and_a_resit_keeps_the_score(firefox, base_url):
    open_without_progress(firefox, base_url + EXAM)
    first_tab = firefox.current_window_handle
    firefox.switch_to.new_window("tab")
    firefox.get(base_url + EXAM)
    firefox.wait_for_element(ESSAY).send_keys("An essay")
    firefox.close()
    firefox.switch_to.window(first_tab)
    firefox.wait_for_element("#test-rse input").send_keys("3")
    firefox.refresh()
    assert firefox.wait_for_element(ESSAY).get_property("value") == "An essay"
    for label in ["Hand in", "Hand in anyway", "Sit it again", "Start again"]:
        firefox.click_element(".exam-summary button", label)
    firefox.click_element(".exam-sittings summary", "2 out of")
    firefox.wait_for_element(".exam-sittings .saved-text", "An essay")
    assert firefox.wait_for_element(ESSAY).get_property("value") == ""


def test_version_one_is_imported_and_exported_whole(firefox, base_url):
    open_without_progress(firefox, base_url + PROGRESS)
    firefox.find_element(By.CSS_SELECTOR, "[type=file]").send_keys(str(VERSION_1))
    firefox.wait_for_element(".progress-summary", "2 of")
    firefox.click_element(".progress-transfer button", "Export")
    exported, original = (
        read_download(firefox, "progress-*.json"),
        json.loads(VERSION_1.read_bytes()),
    )
    for table in original.keys() - {"version"}:
        assert exported[table] == original[table]


def test_a_page_from_the_back_forward_cache_shows_later_work(firefox, site_url):
    open_without_progress(firefox, site_url + PROGRESS)
    firefox.execute_script("window.isSameDocument = true")
    firefox.click_element(".md-footer__link--next")
    firefox.wait_until(lambda: PROGRESS not in firefox.current_url)
    firefox.get(site_url + LESSON)
    answer_correctly(firefox)
    firefox.execute_script("history.go(-2)")
    firefox.wait_for_element(".progress-summary", "1 of")
    assert firefox.execute_script("return window.isSameDocument")


def test_a_search_result_opens_its_section_and_back_restores_the_position(firefox, base_url):
    firefox.get(base_url + LESSON)
    firefox.execute_script("document.getElementById('why-that-divisor').scrollIntoView()")
    firefox.wait_for_element(".search-button").click()
    firefox.wait_for_element("dialog input").send_keys("overfiting")
    firefox.wait_for_element("dialog a[href$='flexibility.html#overfitting']").click()
    firefox.wait_until(lambda: is_in_viewport(firefox, "#overfitting"))
    firefox.back()
    firefox.wait_until(lambda: is_in_viewport(firefox, "#why-that-divisor"))


def test_a_copied_formula_pastes_as_the_same_formula(firefox, built_site):
    open_without_progress(firefox, (built_site / LESSON).as_uri())
    formula = firefox.wait_for_element(".maths.display[data-tex*='n - p - 1']")
    firefox.execute_script("getSelection().selectAllChildren(arguments[0])", formula)
    ActionChains(firefox).key_down(Keys.CONTROL).send_keys("c").key_up(Keys.CONTROL).perform()
    field = firefox.wait_for_element("#rse-of-four-points input")
    field.send_keys(Keys.CONTROL, "v")
    assert field.get_property("value").rstrip(".") == "RSE = √(RSS/(n − p − 1))"


def test_the_notebook_downloads_from_disk(firefox, built_site):
    firefox.get((built_site / "notebooks/stage_in_numpy.html").as_uri())
    firefox.click_element("a", "Download the notebook")
    assert read_download(firefox, "stage_in_numpy.ipynb")["nbformat"] == 4


def test_a_printed_paper_reveals_no_answer(firefox, site_url):
    open_without_progress(firefox, site_url + EXAM)
    replies = firefox.execute_script(
        "return [...document.querySelectorAll('.reply:not(:has(.maths))')].map(e => e.textContent)"
    )
    pages = PdfReader(BytesIO(b64decode(firefox.print_page()))).pages
    printed = "".join("".join(page.extract_text().split()) for page in pages)
    assert len(replies) > 5
    assert "Stagetest" in printed
    assert [reply for reply in replies if "".join(reply.split())[:25] in printed] == []


def test_blocked_storage_is_reported_first_and_questions_are_still_marked(get_firefox, site_url):
    firefox = get_firefox(storage=False)
    firefox.get(site_url + LESSON)
    firefox.wait_for_element(".progress-notice", "cannot be saved")
    answer_correctly(firefox)
    firefox.click_element(".progress-notice button", "Export")
    assert read_download(firefox, "progress-*.json")["results"] == {"rse-of-four-points": "done"}
    assert firefox.script_errors == []
