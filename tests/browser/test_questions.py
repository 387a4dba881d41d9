"""Marked questions and the mock exam, as a student meets them."""

import pytest
from playwright.sync_api import expect

# Between them, the two cover both sizes and both schemes.
VISIT_OPTIONS = [{"size": "phone", "scheme": "dark"}, {"size": "desktop", "scheme": "light"}]
on_each_device = pytest.mark.parametrize("options", VISIT_OPTIONS, ids=lambda each: each["size"])


def submit_answer(question, text):
    question.get_by_role("textbox").fill(text)
    question.get_by_role("textbox").press("Enter")
    return question.get_by_role("status")


@on_each_device
def test_a_choice_and_a_number(visit, axe, options):
    page = visit("stage/rse.html", **options)
    choice, numeric = page.locator("#rse-or-rmse"), page.locator("#rse-of-four-points")
    check, reply = choice.get_by_role("button", name="Check"), choice.get_by_role("status")
    check.click()
    expect(reply).to_contain_text("Choose an option")
    choice.get_by_text("They are equal").click()
    expect(choice.get_by_text("their divisors always differ")).to_be_hidden()
    check.click()
    expect(reply).to_contain_text("their divisors always differ")
    choice.get_by_role("radio", name="The RSE, always").check()
    expect(reply).to_be_empty()
    check.click()
    expect(reply).to_contain_text("Right.")
    expect(choice.locator(".practice-badge")).to_have_text("To retry")

    expect(numeric.get_by_label("Your answer, to 3 decimal places")).to_be_visible()
    expect(submit_answer(numeric, "1.45")).to_contain_text("rounded too coarsely")
    expect(submit_answer(page.locator("#degrees-left"), "26")).to_contain_text(
        "intercept uses one up"
    )
    expect(submit_answer(numeric, "1,449")).to_contain_text("Which do you mean?")
    assert axe(page, ".question, .exam-summary") == []
    numeric.get_by_role("button", name="1.449").click()
    expect(numeric.get_by_role("status")).to_contain_text("Right.")
    expect(numeric.locator(".practice-badge")).to_have_text("Done")


def test_retry_becomes_done_only_at_a_first_attempt_with_the_answer_closed(visit):
    page = visit("stage/rse.html")
    question = page.locator("#rse-of-four-points")
    question.locator("summary").click()
    expect(question.get_by_text("That estimates the variance")).to_be_visible()
    submit_answer(question, "1.449")
    expect(question.locator(".practice-badge")).to_have_text("To retry")
    page.reload()
    submit_answer(question, "1.449")
    submit_answer(question, "1.025")
    expect(question.locator(".practice-badge")).to_have_text("Done")


@on_each_device
def test_a_written_answer_is_marked_against_its_scheme(visit, axe, options):
    page = visit("stage/scoring.html", **options)
    question = page.locator("#high-score-claim")
    points, marks = question.get_by_role("checkbox"), int(question.get_attribute("data-marks"))
    expect(points).to_have_count(0)
    question.get_by_role("textbox").fill("Plot the residuals.")
    question.get_by_role("button", name="Mark my answer").click()
    points.first.check()
    expect(question.get_by_role("status")).to_contain_text(f"1 of {marks} marks")
    expect(question.locator(".practice-badge")).to_have_text("To retry")
    assert axe(page, ".question, .exam-summary") == []
    for point in points.all():
        point.check()
    expect(question.locator(".practice-badge")).to_have_text("Done")


def test_without_javascript_nothing_is_given_away_until_the_answer_is_opened(visit):
    page = visit("stage/test.html", java_script_enabled=False)
    expect(page.locator(".reply:visible, .question input")).to_have_count(0)
    expect(page.locator("#test-perfect-fit .option:visible")).to_have_count(4)
    for name in ["test-perfect-fit", "test-rse"]:
        page.locator(f"#{name} summary").click()
        expect(page.locator(f"#{name} .reply:visible")).to_have_count(3)


@on_each_device
def test_the_mock_exam(visit, axe, options):
    page = visit("stage/test.html", **options)
    summary, written = page.locator(".exam-summary"), page.locator("#test-why-regression")
    total = sum(int(q.get_attribute("data-marks")) for q in page.locator(".question").all())
    essay = "Use it when <b>y</b> is a number & the trend is straight."
    written.get_by_role("textbox").fill(essay)
    expect(submit_answer(page.locator("#test-rse"), "3")).to_be_empty()
    submit_answer(page.locator("#test-correlation"), "0.6")
    page.get_by_role("radio", name="promises nothing").check()
    page.locator("#test-fresh-rse").get_by_role("textbox").fill("1,581")
    expect(page.locator(".answer:visible, .review:visible, .reply:visible")).to_have_count(0)

    page.reload()
    expect(written.get_by_role("textbox")).to_have_value(essay)
    expect(summary).to_contain_text("You have answered 5 of")
    summary.get_by_role("button", name="Hand in").click()
    expect(summary).to_contain_text(": the number is not clear")
    assert axe(page, ".question, .exam-summary") == []
    page.locator("#test-fresh-rse").get_by_role("button", name="1.581").click()
    summary.get_by_role("button", name="Hand in").click()
    expect(summary).not_to_contain_text("not clear")
    summary.get_by_role("button", name="Hand in anyway").click()

    expect(summary).to_contain_text(f"5 out of {total}")
    expect(summary).to_be_in_viewport()
    expect(page.locator("#test-correlation").get_by_role("status")).to_contain_text("the sign")
    expect(page.locator("#test-rse").get_by_role("textbox")).not_to_be_editable()
    written.get_by_role("checkbox").first.check()
    expect(summary).to_contain_text(f"6 out of {total}")
    assert axe(page, ".question, .exam-summary") == []

    rows = summary.get_by_role("listitem")
    expect(rows.filter(has=page.locator("[href='#test-rse']")).locator(".review")).to_have_count(0)
    rows.filter(has=page.locator("[href='#test-correlation']")).locator(".review a").click()
    page.wait_for_url("**/stage/scoring.html#*")
    page.go_back()
    expect(summary).to_contain_text(f"6 out of {total}")
    summary.get_by_role("button", name="Sit it again").click()
    summary.get_by_role("button", name="Keep this paper").click()
    expect(written.get_by_role("textbox")).to_have_value(essay)
    summary.get_by_role("button", name="Sit it again").dblclick()
    summary.get_by_role("button", name="Start again").click()
    page.reload()
    summary.get_by_text(f"6 out of {total} on").click()
    expect(summary.get_by_text(essay)).to_be_visible()
    expect(summary).to_contain_text("You have answered 0 of")
    expect(page.locator(".answer:visible, .feedback:visible")).to_have_count(0)
    expect(written.get_by_role("textbox")).to_be_editable()


def test_a_double_click_hands_in_once_and_follows_no_link(visit):
    page = visit("stage/test.html", size="phone")
    url, summary = page.url, page.locator(".exam-summary")
    summary.get_by_role("button", name="Hand in").dblclick()
    summary.get_by_role("button", name="Hand in anyway").dblclick()
    expect(summary).to_contain_text("0 out of")
    assert page.url == url


# Enters every option of every question, and lists those that get the wrong result or reply.
TRY_EVERY_OPTION = """(root) => {
    const failures = [];
    let attemptCount = 0;
    for (const question of root.querySelectorAll(".question:not([data-kind=written])")) {
        const feedback = question.querySelector(".feedback");
        for (const option of question.querySelectorAll(".options > li")) {
            const { value, exact } = option.dataset;
            const reply = option.querySelector(".reply")?.textContent ?? "";
            const outcome = option.hasAttribute("data-correct") ? "right" : "wrong";
            for (const typed of value ? [value, exact] : [null]) {
                if (value) question.querySelector("input").value = typed;
                else option.querySelector("input").checked = true;
                question.querySelector("form").requestSubmit();
                attemptCount += 1;
                if (feedback.dataset.outcome !== outcome || !feedback.textContent.includes(reply)) {
                    failures.push(`${question.id} ${typed}: ${feedback.textContent}`);
                }
            }
        }
    }
    return { attemptCount, failures };
}"""


def test_every_key_in_the_course_is_right_and_every_known_mistake_gets_its_reply(visit, built_site):
    page, attempt_count = visit("index.html", disk=True), 0
    for path in built_site.rglob("*.html"):
        if 'class="question"' in path.read_text("utf-8"):
            page.goto(path.as_uri())
            if page.locator(".exam").count():
                page.get_by_role("button", name="Hand in").click()
                page.get_by_role("button", name="Hand in anyway").click()
            result = page.locator("article").evaluate(TRY_EVERY_OPTION)
            assert result["failures"] == []
            attempt_count += result["attemptCount"]
    assert attempt_count > 200


def test_the_same_holds_in_every_drill(visit, built_site):
    page, results = visit("index.html", disk=True), []
    paths = [path for path in built_site.rglob("*.html") if b"data-drill=" in path.read_bytes()]
    try_every_drill = """async () => {
            const results = [];
            for (const drill of document.querySelectorAll(".drill")) {
                for (let index = 0; index < drill.dataset.count; index++) {
                    const body = drill.querySelector(".drill-body");
                    await new Promise((changed) => {
                        new MutationObserver(changed).observe(body, { childList: true });
                        drill.querySelector(":scope > .practice-buttons .primary").click();
                    });
                    results.push({ id: drill.querySelector(".question").id, ...(TRY)(drill) });
                }
            }
            return results;
        }""".replace("TRY", TRY_EVERY_OPTION)
    for path in paths:
        page.goto(path.as_uri())
        results += page.evaluate(try_every_drill)
    drill_count = len(list(built_site.glob("assets/drills/*.js")))
    assert len({result["id"] for result in results if result["attemptCount"]}) == drill_count >= 300
    assert [failure for result in results for failure in result["failures"]] == []
