from contextlib import nullcontext

import matplotlib.pyplot as plt
import pytest

from fitline.execution import figures
from fitline.execution.limits import LimitExceeded


def draw_shared_axes():
    _, (left, right) = plt.subplots(1, 2, sharey=True, layout="constrained", width_ratios=[1, 3])
    left.plot([1e6, 1e6 + 1], [1, 2], label=r"$\hat\beta_1$")
    left.legend()
    right.set(xscale="log", title="Title", xlim=(1, 100))
    right.twinx().set_ylabel(r"$\hat\beta_1$", size=20)


def draw_image_with_colorbar():
    figure, axes = plt.subplots(layout="tight", figsize=(4, 2))
    figure.colorbar(axes.imshow([[0, 1], [2, 3]]))
    axes.set_xticks([0, 1], ["a", "b"])
    axes.secondary_yaxis("right", (lambda y: 2 * y, lambda y: y / 2))


def draw_polar_axes():
    plt.subplots(layout="constrained", subplot_kw={"projection": "polar"})[1].plot([0, 1])


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


@pytest.mark.parametrize("draw", [draw_shared_axes, draw_image_with_colorbar, draw_polar_axes])
def test_memoized_measurements_do_not_change_the_figure(draw, monkeypatch):
    draw()
    memoized = figures.capture_figure("salt")
    monkeypatch.setattr(figures, "memoize_measurements", nullcontext)
    draw()
    assert memoized == figures.capture_figure("salt")


def test_a_figure_over_the_size_limit_is_refused(monkeypatch):
    monkeypatch.setattr(figures, "MAX_DISPLAY_BYTES", 10)
    plt.figure()
    with pytest.raises(LimitExceeded) as caught:
        figures.capture_figure("salt")
    assert caught.value.code == "figure-limit"
