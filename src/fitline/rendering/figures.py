"""Give each figure a file for the light scheme, and another for the dark."""

import re
from collections.abc import Callable
from copy import copy

from fitline.cache import compute_digest
from fitline.markup import Element

# Each colour of the figure palette, and its counterpart on a dark page.
COLOURS = {
    "ink": ("#24292f", "#e3e6ea"),
    "paper": ("#ffffff", "#16191e"),
    "data": ("#1f4e8c", "#82b4f5"),
    "line": ("#d9730d", "#f5a04c"),
    "residual": ("#b0266b", "#f283b9"),
    "mean": ("#6e7781", "#9aa4af"),
    "extra": ("#0f8a7a", "#4fcfbb"),
    "faint": ("#d5dae0", "#3b424c"),
}
DARK_COLOURS = dict(COLOURS.values()) | {"#000000": COLOURS["ink"][1]}
# Figures are drawn small, for a phone, and shown this much larger where there is room.
PIXELS_PER_POINT = 1.7


def convert_to_dark(svg: str) -> str:
    swapped = re.sub(r"#[0-9a-f]{6}\b", lambda colour: DARK_COLOURS.get(colour[0], colour[0]), svg)
    return swapped.replace("<svg ", f'<svg fill="{COLOURS["ink"][1]}" ', 1)  # SVG's own is black


def add_figure_files(
    root: Element, get_svg: Callable[[str], str], get_url: Callable[[str], str]
) -> dict[str, str]:
    """Point the images at their files, and return those by path."""
    files = {}
    for image in root.findall(".//img[@data-snippet]"):
        name = image.attrib.pop("data-snippet")
        svg = get_svg(name)
        if not (size := re.search(r'viewBox="0 0 ([\d.]+) ([\d.]+)"', svg)):
            continue  # its snippet failed, and this is a preview
        for side, points in zip(("width", "height"), size.groups(), strict=True):
            image.set(side, str(round(float(points) * PIXELS_PER_POINT)))
        image.set("loading", "lazy")  # so the hidden image is never fetched
        dark_image = copy(image)
        image.addnext(dark_image)
        stem = re.sub(r"\W", "-", name) + "-" + compute_digest(svg)[:8]
        for scheme, node, content in [
            ("light", image, svg),
            ("dark", dark_image, convert_to_dark(svg)),
        ]:
            path = f"assets/figures/{stem}-{scheme}.svg"
            files[path] = content
            node.set("class", f"only-{scheme}")
            node.set("src", get_url(path))
    return files
