"""The drills page, as a student meets it."""

from playwright.sync_api import expect


def submit_key(question):
    key = question.locator("[data-correct]").get_attribute("data-value")
    question.get_by_role("textbox").fill(key)
    question.get_by_role("button", name="Check").click()
    expect(question.get_by_role("status")).to_contain_text("Right.")


def test_a_drill_is_worked_then_swapped_for_fresh_numbers(visit, axe, size):
    on_phone = size == "phone"
    page = visit(
        "practice/drills.html", size=size, disk=on_phone, scheme="dark" if on_phone else "light"
    )
    drill = page.locator("[data-drill=line]")
    bar, data = drill.locator(".drill-bar"), drill.get_by_role("table").first
    first = data.inner_text()
    slope, intercept = drill.locator(".question").all()
    submit_key(slope)
    expect(bar.get_by_text("Done")).to_be_hidden()
    submit_key(intercept)
    expect(bar.get_by_text("Done")).to_be_visible()

    drill.get_by_role("button", name="Fresh numbers").click()
    expect(bar).to_contain_text("Drill 2 of 30")
    expect(bar).to_be_in_viewport()
    assert data.inner_text() != first
    slope.get_by_role("textbox").fill("999")
    slope.get_by_role("textbox").press("Enter")
    expect(bar.get_by_text("To retry")).to_be_visible()
    slope.locator("summary").click()
    expect(slope.locator(".maths.display mjx-container").first).to_be_visible()
    assert axe(page, "article") == []

    page.reload()
    expect(bar).to_contain_text("Drill 2 of 30")
    drill.get_by_role("button", name="Previous").click()
    drill.get_by_role("button", name="Previous").click()
    expect(bar).to_contain_text("Drill 30 of 30")


def test_half_a_drill_survives_a_reload_and_a_link_does_not_pin_its_number(visit):
    page = visit("practice/drills.html#drill-line-4")
    drill = page.locator("[data-drill=line]")
    header, parts = drill.locator(".drill-bar"), drill.locator(".question")
    expect(header).to_contain_text("Drill 4 of")
    drill.get_by_role("button", name="Fresh numbers").click()
    expect(header).to_contain_text("Drill 5 of")
    submit_key(parts.first)
    parts.last.get_by_role("textbox").fill("7 -")
    page.reload()
    expect(header).to_contain_text("Drill 5 of")
    expect(parts.first.get_by_role("status")).to_contain_text("Right.")
    expect(parts.last.get_by_role("textbox")).to_have_value("7 -")
    submit_key(parts.last)
    expect(header.get_by_text("Done")).to_be_visible()
    page.reload()
    expect(header).to_contain_text("Drill 5 of")
    expect(parts.first.get_by_role("textbox")).to_be_empty()


def test_drills_load_only_on_request_and_a_lost_connection_keeps_the_one_on_show(visit):
    page = visit("practice/drills.html")
    loaded = (
        "performance.getEntriesByType('resource').filter(r => r.name.includes('/drills/')).length"
    )
    assert page.evaluate(loaded) == 0
    drill = page.locator("[data-drill=rse]")
    page.context.set_offline(True)
    drill.get_by_role("button", name="Fresh numbers").click()
    expect(drill.get_by_role("alert")).to_contain_text("did not load")
    submit_key(drill.locator("#drill-rse-1"))
    page.problems.clear()
    page.context.set_offline(False)
    drill.get_by_role("button", name="Fresh numbers").click()
    expect(drill.locator("#drill-rse-2")).to_be_visible()
    expect(drill.get_by_role("alert")).to_be_empty()


def test_without_javascript_each_kind_shows_one_whole_drill(visit):
    drills = visit("practice/drills.html", java_script_enabled=False).locator(".drill")
    assert drills.count() >= 5
    for drill in drills.all():
        expect(drill.locator(".stem").first).to_be_visible()
        drill.locator("summary").first.click()
        expect(drill.locator(".answer .maths.display").first).to_be_visible()
