"""Memoize what Matplotlib computes many times over while it saves one figure."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from matplotlib.axis import Axis, XAxis, YAxis
from matplotlib.font_manager import FontManager
from matplotlib.mathtext import MathTextParser
from matplotlib.textpath import TextToPath

from fitline.execution.patching import replace_attribute


@contextmanager
def memoize_measurements() -> Iterator[None]:
    """Valid while neither rcParams nor the content of the figure changes."""

    # Font properties are mutable, and Matplotlib itself compares them by hash.
    def get_font_key(_: object, prop: object, *arguments: object, **options: object) -> Hashable:
        return hash(prop), arguments, *options.items()

    def get_text_key(_: object, text: str, prop: object, ismath: object) -> Hashable:
        return text, hash(prop), ismath

    def get_mathtext_key(
        parser: Any, text: str, dpi: float = 72, prop: object = None, **options: object
    ) -> Hashable:
        return parser._output_type, text, dpi, hash(prop), *options.items()

    update_ticks: Any = vars(Axis)["_update_ticks"]
    latest_ticks: dict[Axis, tuple[object, object]] = {}  # ticks are updated in place

    def update_ticks_if_changed(axis: Any) -> object:
        locator_axis = axis.major.locator.axis  # another one, if the axis is shared
        if not type(axis) is type(locator_axis) in (XAxis, YAxis):
            return update_ticks(axis)
        key = *axis.get_view_interval(), locator_axis.axes.bbox.bounds, axis.axes.bbox.bounds
        if axis not in latest_ticks or latest_ticks[axis][0] != key:
            latest_ticks[axis] = key, update_ticks(axis)
        return latest_ticks[axis][1]

    with ExitStack() as patches:

        def memoize(owner: type, name: str, get_key: Callable[..., Hashable]) -> None:
            method, results = getattr(owner, name), {}

            def call_memoized(*arguments: Any, **options: Any) -> Any:
                if (key := get_key(*arguments, **options)) not in results:
                    results[key] = method(*arguments, **options)
                return results[key]

            patches.enter_context(replace_attribute(owner, name, call_memoized))

        memoize(FontManager, "findfont", get_font_key)
        memoize(FontManager, "_find_fonts_by_props", get_font_key)
        memoize(TextToPath, "get_text_width_height_descent", get_text_key)
        memoize(MathTextParser, "parse", get_mathtext_key)
        patches.enter_context(replace_attribute(Axis, "_update_ticks", update_ticks_if_changed))
        yield
