"""The widgets, driven by mouse on a desktop, by touch on a phone, and by keyboard."""

import json

import numpy as np
import pytest
from least_squares import fit_line
from numpy.polynomial import Polynomial
from playwright.sync_api import expect
from scipy.stats import norm

PAGES = {
    "beat-the-line": "stage/model.html",
    "drag-points": "stage/scoring.html",
    "polynomial-degree": "stage/flexibility.html",
    "draw-samples": "stage/flexibility.html",
    "likelihood": "beyond/likelihood.html",
    "regression-plane": "multiple/matrices.html",
}
X, Y = np.array([1, 2, 3, 4, 5]), np.array([2, 4, 5, 4, 5])


class Widget:
    def __init__(self, page, name, has_touch):
        self.page, self.has_touch = page, has_touch
        self.figure = page.locator(f'[data-widget="{name}"]')
        self.status = self.figure.get_by_role("status")

    def get_text(self, part):
        return self.figure.locator(f'[data-part="{part}"]').inner_text()

    def get_number(self, part):
        return float(self.get_text(part).replace("−", "-").replace(",", ""))

    def get_slider(self, name):
        return self.figure.get_by_role("slider", name=name, exact=True)

    def press_button(self, name):
        button = self.figure.get_by_role("button", name=name)
        button.tap() if self.has_touch else button.click()

    def drag(self, target, right, down):
        target = self.get_slider(target) if isinstance(target, str) else target
        target.evaluate("handle => handle.scrollIntoView({block: 'center'})")
        box, scroll_y = target.bounding_box(), self.page.evaluate("scrollY")
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        if self.has_touch:
            session = self.page.context.new_cdp_session(self.page)
            for kind, fraction in [("Start", 0), ("Move", 0.5), ("Move", 1), ("End", None)]:
                points = (
                    []
                    if fraction is None
                    else [{"x": x + fraction * right, "y": y + fraction * down}]
                )
                session.send(
                    "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points}
                )
                # A finger that lifts at speed starts a fling, and the next tap would only stop it.
                self.page.wait_for_timeout(100)
        else:
            self.page.mouse.move(x, y)
            self.page.mouse.down()
            self.page.mouse.move(x + right, y + down, steps=2)
            self.page.mouse.up()
        assert self.page.evaluate("scrollY") == scroll_y

    def compute_residuals(self):
        return Y - self.get_number("intercept-value") - self.get_number("slope-value") * X


@pytest.fixture
def open_widget(visit, size, axe):
    """Open a widget. Afterwards, it must be accessible in both schemes between the two sizes."""
    opened = []

    def open_widget(name):
        page = visit(PAGES[name], size=size, scheme="dark" if size == "phone" else "light")
        widget = Widget(page, name, has_touch=size == "phone")
        expect(widget.status).not_to_be_empty()
        opened.append((widget, widget.figure.bounding_box()["height"]))
        return widget

    yield open_widget
    for widget, height in opened:
        assert widget.figure.bounding_box()["height"] == height
        assert axe(widget.page, "[data-widget]") == []


def test_beat_the_line(open_widget):
    widget = open_widget("beat-the-line")
    assert (widget.get_text("rss"), widget.get_text("least")) == ("6.00", "?")
    marker = widget.get_slider("Intercept and slope")
    start = marker.get_attribute("style")

    widget.drag("Left end of the line", 0, 20)
    assert widget.get_number("slope-value") > 0
    assert widget.get_number("rss") == pytest.approx(
        np.sum(widget.compute_residuals() ** 2), abs=0.006
    )
    assert widget.get_number("record") <= widget.get_number("rss") < 6
    assert marker.get_attribute("style") != start

    slope = widget.get_number("slope-value")
    marker.press("ArrowUp")
    assert widget.get_number("slope-value") > slope
    widget.press_button("Show the best line")
    expect(widget.status).to_contain_text("ŷ = 2.20 + 0.60x")
    assert widget.get_text("rss") == widget.get_text("least") == "2.40"
    widget.get_slider("Slope").press("ArrowRight")
    assert widget.get_number("rss") > 2.4

    widget.press_button("Reset")
    assert [widget.get_text(part) for part in ["rss", "record", "least"]] == ["6.00", "6.00", "?"]


def test_drag_points(open_widget):
    widget = open_widget("drag-points")
    points = widget.figure.get_by_role("slider")

    def get_statistics():
        return [widget.get_number(part) for part in ["rss", "tss", "r2", "rse"]]

    def compute_expected():
        texts = points.evaluate_all("all => all.map(point => point.ariaValueText)")
        line = fit_line(*np.array([[float(p.split()[1]) for p in t.split(",")] for t in texts]).T)
        return pytest.approx([line.rss, line.tss, line.r2, line.rse], abs=0.006)

    assert get_statistics() == [2.4, 6, 0.6, 0.89]
    widget.drag("Point 5", 10, 70)
    widget.get_slider("Point 1").press("Shift+ArrowUp")
    assert get_statistics() == compute_expected()
    assert widget.get_number("r2") < 0.3

    plot = widget.figure.locator(".panel-data .plot")
    (plot.tap if widget.has_touch else plot.click)(position={"x": 70, "y": 40})
    widget.press_button("Add point")
    expect(points).to_have_count(7)
    assert get_statistics() == compute_expected()
    for _ in range(5):
        widget.page.keyboard.press("Delete")
    expect(widget.status).to_contain_text("Nothing is left to estimate the RSE")
    widget.press_button("Remove")
    expect(widget.status).to_contain_text("at least two points")

    for preset, message in [("Outlier", "ruins R²"), ("Far-out x", "leverage"), ("Curve", "U")]:
        widget.press_button(preset)
        expect(widget.status).to_contain_text(message)
        assert get_statistics() == compute_expected()
    widget.press_button("Reset")
    assert widget.get_text("line") == "2.20 + 0.60x"


def test_polynomial_degree(open_widget):
    from polynomial_errors import compute_rmse, x, x_test, y, y_test

    widget = open_widget("polynomial-degree")
    for degree in range(1, len(x)):
        curve = Polynomial.fit(x, y, degree)
        assert widget.get_text("training") == f"{compute_rmse(curve, x, y):.2f}"
        assert widget.get_text("test") == f"{compute_rmse(curve, x_test, y_test):.2f}"
        widget.get_slider("Degree").press("ArrowRight")
    expect(widget.status).to_contain_text("As many parameters as points")

    before = widget.get_number("test")
    widget.drag("Training point 5", 0, -50)
    assert widget.get_number("training") == 0
    assert widget.get_number("test") != before
    widget.press_button("Reset")
    assert widget.get_text("training") == f"{compute_rmse(Polynomial.fit(x, y, 1), x, y):.2f}"


def test_draw_samples(open_widget):
    widget = open_widget("draw-samples")
    initial = widget.get_text("observed")
    widget.press_button("Draw one")
    for _ in range(5):
        widget.press_button("Draw 100")
    assert widget.get_number("count") == 511
    assert (widget.get_number("sxx"), widget.get_number("formula")) == (10, 0.1)

    for name, key in [("Points, n", "End"), ("Noise, σ", "Home"), ("Spread of x", "End")]:
        previous_variance = widget.get_number("formula")
        assert widget.get_number("observed") == pytest.approx(previous_variance, rel=0.2)
        widget.get_slider(name).press(key)
        assert widget.get_number("formula") < previous_variance
    widget.press_button("Reset")
    assert (widget.get_number("count"), widget.get_text("observed")) == (10, initial)


def test_likelihood(open_widget):
    widget = open_widget("likelihood")
    initial = widget.get_number("logarithm")
    widget.drag("Right end of the line", 0, -25)
    widget.drag("Sigma", 20, 0)
    widget.get_slider("Intercept").press("ArrowLeft")
    expected = norm.logpdf(widget.compute_residuals(), scale=widget.get_number("sigma-value")).sum()
    assert widget.get_number("logarithm") == pytest.approx(expected, abs=0.006)
    assert widget.get_number("logarithm") != initial

    widget.press_button("Show the peak")
    expect(widget.status).to_contain_text("ŷ = 2.20 + 0.60x is the peak")
    assert (widget.get_number("logarithm"), widget.get_number("sigma-value")) == (-5.26, 0.69)
    widget.get_slider("Noise, σ").press("End")
    expect(widget.status).to_contain_text("best line for every σ")
    widget.press_button("Reset")
    assert widget.get_number("logarithm") == initial


def test_regression_plane(open_widget):
    widget = open_widget("regression-plane")
    values = json.loads(widget.figure.locator(".widget").get_attribute("data-values"))
    y, design = np.array(values["y"]), np.c_[np.ones(len(values["y"])), values["x1"], values["x2"]]
    coefficients, [least_rss], *_ = np.linalg.lstsq(design, y)
    tss = widget.get_number("rss")
    assert tss == pytest.approx(len(y) * y.var(), rel=1e-3)

    plane = widget.figure.locator(".plot .plane")
    outline = plane.get_attribute("d")
    widget.drag(widget.figure.locator(".plot"), 60, 0)
    assert widget.get_text("azimuth-value") != "−35°"
    widget.get_slider("Raise view").press("ArrowRight")
    assert widget.get_text("elevation-value") == "25°"
    assert plane.get_attribute("d") != outline
    assert widget.get_number("rss") == tss

    widget.get_slider("Slope of x₁").press("End")
    assert widget.get_number("rss") != tss
    widget.press_button("Show the best plane")
    slopes = [widget.get_number(f"{name}-value") for name in ["b1", "b2"]]
    assert slopes == pytest.approx(coefficients[1:], rel=0.01, abs=0.006)
    assert widget.get_number("rss") == pytest.approx(least_rss, rel=1e-3, abs=0.006)
    widget.press_button("Reset")
    assert plane.get_attribute("d") == outline


SNAPSHOT = """figures => figures.map(figure => [
    figure.querySelector(".readouts").textContent,
    [...figure.querySelectorAll("input")].map(input => input.value),
    [...figure.querySelectorAll(".plot path")].map(path => path.getAttribute("d")),
])"""


@pytest.mark.parametrize(
    ("path", "bfcache"),
    [*((path, False) for path in sorted(set(PAGES.values()))), (PAGES["likelihood"], True)],
)
def test_back_restores_sliders_and_figures_together(visit, path, bfcache):
    page = visit(path, bfcache=bfcache)
    widgets = page.locator(".widget")
    expect(widgets.last.get_by_role("status")).not_to_be_empty()
    initial = widgets.evaluate_all(SNAPSHOT)
    for widget in widgets.all():
        widget.get_by_role("slider").last.press("ArrowLeft")
    changed = widgets.evaluate_all(SNAPSHOT)
    assert all(before != after for before, after in zip(initial, changed, strict=True))

    page.locator(".md-footer__link--next").click()
    page.wait_for_url(lambda url: not url.endswith(path))
    page.evaluate("setTimeout(() => history.back())")
    page.wait_for_function("path => location.href.endsWith(path)", arg=path)
    page.wait_for_function("document.querySelector('.widget .axis')")
    assert widgets.evaluate_all(SNAPSHOT) == changed


def test_back_restores_a_widget_in_firefox(get_firefox, site_url):
    firefox = get_firefox()
    firefox.get(site_url + PAGES["beat-the-line"])
    firefox.wait_for_element('[data-part="rss"]', "6.00")
    firefox.click_element('[data-part="reveal"]')
    firefox.click_element(".md-footer__link--next")
    firefox.back()
    firefox.wait_for_element('[data-part="rss"]', "2.40")
    firefox.refresh()
    firefox.wait_for_element('[data-part="rss"]', "2.40")
    assert firefox.wait_for_element('[data-part="slope"]').get_property("value") == "0.6"
    assert firefox.script_errors == []


@pytest.mark.parametrize("path", sorted(set(PAGES.values())))
def test_nothing_moves_when_the_script_arrives(visit, path):
    page = visit(path, size="phone")
    heights = "all => all.map(figure => figure.offsetHeight)"
    expect(page.locator(".widget .status").first).not_to_be_empty()
    mounted_heights = page.locator("[data-widget]").evaluate_all(heights)
    page.route("**/widgets.js", lambda route: route.fulfill(body=""))
    page.reload()
    expect(page.locator(".widget .status").first).to_be_empty()
    assert page.locator("[data-widget]").evaluate_all(heights) == mounted_heights


def test_the_static_figure_is_shown_without_scripts_and_in_print(visit):
    scriptless = visit(PAGES["beat-the-line"], java_script_enabled=False)
    printed = visit(PAGES["beat-the-line"], disk=True)
    expect(printed.locator('[data-part="rss"]')).to_have_text("6.00")
    expect(printed.locator("[data-widget] img.only-light")).to_be_hidden()
    printed.emulate_media(media="print")
    for page in scriptless, printed:
        expect(page.locator("[data-widget] img.only-light")).to_be_visible()
        expect(page.locator(".widget")).to_be_hidden()
