"""Time an update of each figure while it is dragged, the fitting of a large file, and search.

An update runs from the pointer event to the end of the frame that shows it: script, style, layout
and paint on the main thread. A fit runs from the choice of file to the end of that frame.
"""

import math

import numpy as np
from playwright.sync_api import expect

UPDATE_TARGET, KEYSTROKE_TARGET, LOAD_TARGET = 16, 100, 1000  # milliseconds
MOVES, ROW_COUNTS, REPEATS = 120, (10, 10_000, 100_000), 5
QUERY = "why is the residul standard error divided by n - 2 when a line has two coefficients"

# The page, the widget, the buttons that put it in its heaviest state, and what is dragged.
DRAGS = [
    ("stage/model", "beat-the-line", ["Show the best line"], "Right end of the line"),
    ("stage/scoring", "drag-points", ["Add point"] * 25, "Point 1"),
    ("stage/flexibility", "polynomial-degree", [], "Training point 5"),
    ("stage/flexibility", "draw-samples", ["Draw 100"] * 10, "Points, n"),
    ("beyond/likelihood", "likelihood", [], "Intercept and slope"),
    ("multiple/matrices", "regression-plane", [], "Height"),
]

TIMER_SCRIPT = """
window.times = [];
window.stopAfterFrame = (start) => requestAnimationFrame(() => {
    const channel = new MessageChannel();
    channel.port1.onmessage = () => times.push(performance.now() - start);
    channel.port2.postMessage(null);
});
"""
TIME_MOVES = "addEventListener('pointermove', () => stopAfterFrame(performance.now()), true)"
TIME_KEYSTROKES = "addEventListener('input', () => stopAfterFrame(performance.now()), true)"
TIME_FITS = """() => {
    let start;
    addEventListener("change", () => { start = performance.now(); }, true);
    new MutationObserver(() => stopAfterFrame(start))
        .observe(document.querySelector("[data-part=working]"), { childList: true });
}"""


def time_drag(page, widget, buttons, dragged):
    figure = page.locator(f'[data-widget="{widget}"]')
    for name in buttons:
        figure.get_by_role("button", name=name).click()
    handle = figure.get_by_role("slider", name=dragged, exact=True)
    handle.hover()
    box = handle.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    readouts, seen = figure.locator(".readouts"), set()
    page.mouse.down()
    page.evaluate(TIME_MOVES)
    for move in range(MOVES):
        page.mouse.move(x + 90 * math.sin(move / 5), y + 40 * math.cos(move / 5))
        seen.add(readouts.text_content())
    page.mouse.up()
    assert len(seen) > 5, f"dragging did not change {widget}"
    return page.evaluate("times")


def time_fits(page, row_count):
    table = np.random.default_rng(0).normal(100, 20, (row_count, 4)).round(2)
    text = "\n".join(["x,b,c,y", *(",".join(map(str, row)) for row in table)])
    file = {"name": "large.csv", "mimeType": "text/csv", "buffer": text.encode()}
    page.evaluate(TIME_FITS)
    for done in range(REPEATS):
        page.locator("[data-part=file]").set_input_files(file)
        page.wait_for_function(f"times.length > {done}")
    expect(page.locator("[data-part=summary]")).to_contain_text(f"{row_count:,} points")
    return page.evaluate("times")


def time_first_search(page, url):
    """From the click that opens search, and so loads its index, to the first result."""
    page.goto(url)
    start = page.evaluate("performance.now()")
    page.get_by_role("button", name="Search", exact=True).click()
    page.get_by_role("textbox", name="Search").fill("slope")
    page.wait_for_function("document.querySelector('dialog a')")
    return page.evaluate("performance.now()") - start


def time_keystrokes(page):
    search_box = page.get_by_role("textbox", name="Search")
    search_box.clear()
    page.evaluate(TIME_KEYSTROKES)
    search_box.press_sequentially(QUERY, delay=100)
    return page.evaluate("times")


def list_timing_rows(browser, site):
    yield ["What", "Median", "95th percentile", "Target"]
    page = browser.new_page(viewport={"width": 1280, "height": 900}, reduced_motion="reduce")
    page.add_init_script(TIMER_SCRIPT)
    for path, widget, buttons, dragged in DRAGS:
        page.goto((site / f"{path}.html").as_uri())
        yield _format_row(widget, time_drag(page, widget, buttons, dragged), UPDATE_TARGET)
    for row_count in ROW_COUNTS:
        page.goto((site / "practice/own-data.html").as_uri())
        page.get_by_role("button", name="Clear").click()
        yield _format_row(f"Fit {row_count:,} rows", time_fits(page, row_count), LOAD_TARGET)
    times = [time_first_search(page, (site / "index.html").as_uri()) for _ in range(REPEATS)]
    yield _format_row("First search", times, LOAD_TARGET)
    yield _format_row("Keystroke in search", time_keystrokes(page), KEYSTROKE_TARGET)


def _format_row(name, times, target):
    median, slow = np.percentile(times, [50, 95])
    outcome = "met" if slow < target else "MISSED"
    return [name, f"{median:.1f} ms", f"{slow:.1f} ms", f"{target} ms: {outcome}"]
