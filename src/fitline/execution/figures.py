"""Render the open Matplotlib figure as a compact SVG, and list its text."""

import io
import re
import sys
from typing import Any

from fitline.execution.limits import MAX_DISPLAY_BYTES, LimitExceeded
lazy from fitline.execution.measurements import memoize_measurements

_NO_DEFAULT_LAYOUT = {"figure.autolayout": False, "figure.constrained_layout.use": False}
_NO_METADATA = dict.fromkeys(["Date", "Creator", "Format", "Type"])


def capture_figure(id_salt: str) -> tuple[str | None, list[str]]:
    """The SVG and labels of the open figure, which is then closed."""
    plt = sys.modules.get("matplotlib.pyplot")
    if plt is None or not plt.get_fignums():
        return None, []
    if len(plt.get_fignums()) > 1:
        message = "this draws several figures: draw one, with a panel for each plot"
        raise LimitExceeded(message, "multiple-figures")
    figure, file = plt.gcf(), io.StringIO()
    with plt.rc_context({"svg.hashsalt": id_salt, **_NO_DEFAULT_LAYOUT}), memoize_measurements():
        _apply_layout(figure)
        figure.savefig(file, format="svg", metadata=_NO_METADATA)
    labels = _list_labels(figure)
    plt.close(figure)
    if len(svg := _minify_svg(file.getvalue())) > MAX_DISPLAY_BYTES:
        message = (
            f"this figure's SVG is over the limit of {MAX_DISPLAY_BYTES:,} bytes: "
            "draw fewer points, or pass rasterized=True"
        )
        raise LimitExceeded(message, "figure-limit")
    return svg, labels


def _apply_layout(figure: Any) -> None:
    """Left to `savefig`, this would cost an extra drawing of the whole figure."""
    if figure.axes and (engine := figure.get_layout_engine()):
        figure.set_dpi(72)  # that of an SVG, which the layout's measurements must match
        engine.execute(figure)
        figure.set_layout_engine(None)


def _list_labels(figure: Any) -> list[str]:
    from matplotlib.axis import Axis
    from matplotlib.text import Text
    from matplotlib.ticker import LogFormatter, ScalarFormatter

    artists, generated = figure.findobj(), set()
    for axis in (artist for artist in artists if isinstance(artist, Axis)):
        generated.add(axis.offsetText)
        for ticker, ticks in [(axis.major, axis.majorTicks), (axis.minor, axis.minorTicks)]:
            is_numeric = isinstance(ticker.formatter, ScalarFormatter | LogFormatter)
            for tick in ticks:
                # A label that equals the tick's position is correct, whoever wrote it.
                text = tick.label1.get_text().replace("−", "-").replace(",", "")
                if is_numeric or text == f"{tick.get_loc() or 0:g}":
                    generated.update([tick.label1, tick.label2])
    texts = (x for x in artists if isinstance(x, Text) and x.get_visible() and x not in generated)
    return list(dict.fromkeys(text.get_text() for text in texts if text.get_text()))


def _minify_svg(svg: str) -> str:
    def round_coordinates(attribute: re.Match[str]) -> str:
        # A hundredth of a point is finer than any screen or printer.
        rounded = long_decimal.sub(lambda number: f"{round(float(number[0]), 2):g}", attribute[0])
        return path_command.sub(r"\1", rounded)

    long_decimal, path_command = re.compile(r"\d+\.\d{3,}"), re.compile(r"\s*([MLQCz])\s*")
    svg = re.sub(r"<!--.*?-->", "", svg[svg.index("<svg") :], flags=re.S)
    svg = re.sub(r' (?:[dxy]="[^"]*"|transform="translate\([^)]*\))', round_coordinates, svg)
    svg = re.sub(r'<g id="[\w.]+_\d+"', "<g", svg)
    return re.sub(r">\s+<", "><", svg).replace("<g/>", "").strip()
