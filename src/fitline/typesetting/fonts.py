"""One small stylesheet for a site's maths: the rules that it uses, with the glyphs embedded.

With the fonts inside it, maths is readable at the first paint, and the layout does not shift.
"""

import re
from base64 import b64encode
from collections.abc import Iterable
from html import unescape
from io import BytesIO
from pathlib import Path

from fitline.cache import CacheStore, compute_digest
from fitline.typesetting.engine import load_stylesheet

FONT_DIRECTORY = Path(__file__).parents[1] / "vendor/fonts"
PATH = "assets/styles/maths.css"
# MathJax's tags, classes and font families all match this.
NAME = re.compile(r"\b(?:mjx|TEX)-\w+(?:-\w+)?")
CSS_RULE = re.compile(r"([^{}]+)\{([^{}]*)\}")
MEDIA_BLOCK = re.compile(r"@media[^{]*\{(?:[^{}]*\{[^{}]*\})*\s*\}")


def build_subset_css(formulas_html: Iterable[str], cache_directory: Path) -> str:
    """The stylesheet for these typeset formulas."""
    # Only tags and their text matter here, and few of them differ.
    tags = {tag for html in formulas_html for tag in html.partition("<mjx-assistive")[0].split("<")}
    markup = "<".join({re.sub(r' style="[^"M]*"', "", tag) for tag in tags})
    names = set(NAME.findall(markup))
    text = unescape("".join(tag.partition(">")[2] for tag in tags))
    # A browser takes a line's metrics from the first font that has a space.
    characters = "".join(sorted({" ", *text}))
    full_css = load_stylesheet(cache_directory)
    store = CacheStore(cache_directory / "fonts")
    key = compute_digest(Path(__file__).read_bytes(), full_css, characters, *sorted(names))
    if (css := store.get(key)) is None:
        store.put(key, css := _subset_css(full_css, names, characters, store))
    return str(css)


def build_full_css(cache_directory: Path) -> str:
    """The stylesheet for any formula, which a preview never needs to rebuild."""
    return load_stylesheet(cache_directory).replace('url("/', 'url("../vendor/fonts/')


def _subset_css(css: str, names: set[str], characters: str, store: CacheStore) -> str:
    css = MEDIA_BLOCK.sub("", re.sub(r"/\*.*?\*/", "", css, flags=re.DOTALL))
    rules, font_faces = [], []
    for selectors, body in CSS_RULE.findall(" ".join(css.split())):
        body = re.sub(r"([:;]) ", r"\1", body.strip())
        if "@font-face" in selectors:
            font_faces.append(body)
        elif used := [s.strip() for s in selectors.split(",") if names >= set(NAME.findall(s))]:
            rules.append(f"{','.join(used)}{{{body}}}")
    families = set(re.findall(r"MJX-[\w-]+", "".join(rules)))
    for font_face in font_faces:
        family, file_name = re.findall(r'family:([\w-]+).*url\("/(.*?)"', font_face)[0]
        if family in families:
            font = _subset_font(FONT_DIRECTORY / file_name, characters, store)
            rules.append(
                f"@font-face{{font-family:{family};src:url(data:font/woff2;base64,{font})}}"
            )
    return "\n".join(rules)


def _subset_font(path: Path, characters: str, store: CacheStore) -> str:
    """The font at `path` with only `characters`, in Base64."""
    from fontTools import subset
    from fontTools.ttLib import TTFont

    key = compute_digest(Path(__file__).read_bytes(), path.read_bytes(), characters)
    if (encoded := store.get(key)) is None:
        font = TTFont(path, recalcBBoxes=False, recalcTimestamp=False)
        options = subset.Options(layout_features=[], hinting=False, name_IDs=["*"])
        options.drop_tables += ["FFTM", "MATH", "ltag"]
        subsetter = subset.Subsetter(options)
        subsetter.populate(text=characters)
        subsetter.subset(font)
        font.save(buffer := BytesIO())
        store.put(key, encoded := b64encode(buffer.getvalue()).decode())
    return str(encoded)
