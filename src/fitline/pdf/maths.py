"""MathML as native Typst maths, so that the site and the book share one TeX parser.

The conversion is total: an element or attribute with no rule loses its effect, never its content.
"""

import re
from collections.abc import Callable, Iterable
from itertools import pairwise

from lxml import etree
lazy from PIL import ImageColor

from fitline.markup import Element
from fitline.pdf.syntax import format_argument, quote_string
from fitline.pdf.tree import get_text

TEX_CLASS = "data-mjx-texclass"
LINK_LABEL = "data-label"  # the Typst label that a node links to, in hexadecimal
EMPTY = '""'
APPLY_FUNCTION = "\u2061"
INVISIBLE = {APPLY_FUNCTION, "\u2062", "\u2063", "\u2064", ""}
RELATIONS = set("=≈≠<>≤≥∼≡⇒⟹⇔⟺")
ARROWS = set("←→↔⇐⇒⇔↦↪↩⇌")
PRIMES = ["′", "″", "‴"]
SCRIPT_TAGS = {"msub", "msup", "msubsup", "munder", "mover", "munderover"}
CLASSES = {
    "ORD": "normal",
    "BIN": "binary",
    "REL": "relation",
    "OPEN": "opening",
    "CLOSE": "closing",
    "PUNCT": "punctuation",
}
ALPHABETS = {
    "double-struck": "bb",
    "script": "cal",
    "fraktur": "frak",
    "sans-serif": "sans",
    "monospace": "mono",
}
OVER_ACCENTS = {
    "^": "hat",
    "¯": "macron",
    "~": "tilde",
    "→": "arrow",
    "←": "arrow.l",
    "↔": "arrow.l.r",
    "˙": "dot",
    "¨": "dot.double",
    "\u20db": "dot.triple",
    "˚": "circle",
    "ˇ": "caron",
    "˘": "breve",
    "´": "acute",
    "`": "grave",
    "―": "overline",
    "⏞": "overbrace",
}
UNDER_ACCENTS = {"―": "underline", "⏟": "underbrace"}
STRIKES = {
    "updiagonalstrike": "cancel({})",
    "downdiagonalstrike": "cancel({}, inverted: #true)",
    "horizontalstrike": "cancel({}, angle: #90deg)",
    "verticalstrike": "cancel({}, angle: #0deg)",
}
SIDES = ["top", "bottom", "left", "right"]
# Each unit as a multiple of one of Typst's.
UNITS = {unit: (1.0, unit) for unit in ["em", "pt", "mm", "cm", "in"]}
UNITS |= {"ex": (0.43, "em"), "mu": (1 / 18, "em"), "px": (0.75, "pt"), "pc": (12, "pt")}
NAMED_SPACES = ["veryverythin", "verythin", "thin", "medium", "thick", "verythick"]


def parse_mathml(mathml: str) -> Element:
    root = etree.fromstring(mathml, etree.XMLParser(recover=True, huge_tree=True))
    for node in root.iter():
        node.tag = node.tag.rpartition("}")[2]
    for node in root.iter():
        for name, next_node in pairwise(node):
            if next_node.text == APPLY_FUNCTION:
                _get_nucleus(name).set(TEX_CLASS, "OP")
    return root


def convert_formula(root: Element) -> str:
    """The source that goes between Typst's dollar signs."""
    table = get_alignment(root)
    source = convert_row(root) if table is None else r" \ ".join(convert_aligned_rows(table))
    # A space beside a dollar sign would make a display, and a backslash would escape it.
    return f"{EMPTY}{source}{EMPTY}" if source != source.strip() or not source else source


def get_alignment(root: Element) -> Element | None:
    is_table = len(root) == 1 and root[0].tag == "mtable" and len(root[0]) > 0
    return root[0] if is_table and root[0].get("displaystyle") == "true" else None


def _get_nucleus(node: Element) -> Element:
    while node.tag in SCRIPT_TAGS and len(node):
        node = node[0]
    return node


def _convert_node(node: Element) -> str:
    converter, child_count = CONVERTERS.get(node.tag, (_convert_content, None))
    source = converter(node) if child_count in (None, len(node)) else _convert_content(node)
    if not source:
        return ""
    if color := _convert_color(node.get("mathcolor")):
        source = f"#text(fill: {color}, ${source}{EMPTY}$.body);"
    if node.tag != "mspace" and (color := _convert_color(node.get("mathbackground"))):
        source = f"#boxed-maths(${source}{EMPTY}$, fill: {color}, stroke: none);"
    if re.search(r"\bborder:", style := node.get("style", "")):
        source = _add_border(source, [side for side in SIDES if f"{side}: none" not in style])
    if label := node.get(LINK_LABEL):
        name = quote_string(bytes.fromhex(label).decode())
        source = f"#cross-link({name}, ${source}{EMPTY}$.body, none);"
    return source


def _add_border(source: str, sides: list[str]) -> str:
    stroke = "".join(f"{side}: 0.5pt, " for side in sides)
    return f"#boxed-maths(${source}{EMPTY}$, stroke: ({stroke}rest: none));"


def _convert_color(name: str | None) -> str | None:
    try:
        return f"rgb{format_argument(ImageColor.getrgb(name))}" if name else None
    except ValueError:
        return None  # a browser ignores an invalid colour too


def _convert_content(node: Element) -> str:
    text = (node.text or "").strip()
    return (quote_string(text) if text else "") + convert_row(node)


def convert_row(nodes: Iterable[Element]) -> str:
    source = ""
    for piece in filter(None, map(_convert_node, nodes)):
        # Typst prints a space typed beside a string or a bar, so one goes only where it must.
        source += " " + piece if source[-1:].isalnum() and piece[0].isalnum() else piece
    return source


def _convert_argument(node: Element) -> str:
    return _convert_node(node) or EMPTY


def _convert_token(node: Element) -> str:
    text = get_text(node)
    if text in INVISIBLE:
        return ""
    is_operator_name = node.get(TEX_CLASS) == "OP"
    if is_operator_name and len(text) > 1:
        return f"op({quote_string(text)})"
    if len(text) > 1 or node.tag in ("mtext", "ms"):
        source = quote_string(text)
    else:
        source = text if text.isascii() and text.isalnum() else f"\\u{{{ord(text):x}}}"
    if variant := node.get("mathvariant"):
        alphabet = next((name for key, name in ALPHABETS.items() if key in variant), None)
        if "italic" in variant:
            source = f"italic({source})"
        elif alphabet in (None, "sans"):
            source = f"upright({source})"
        source = f"{alphabet}({source})" if alphabet else source
        source = f"bold({source})" if "bold" in variant else source
    return f"op({source})" if is_operator_name else source


def _convert_operator(node: Element) -> str:
    source, text = _convert_token(node), node.text or ""
    if text in PRIMES:
        return f"primes(#{PRIMES.index(text) + 1})"
    if source and len(text) == 1 and (size := node.get("minsize")):
        # The font's sizes are slightly smaller than TeX's, and Typst would select the next one.
        source = f"stretch({source}, size: #(0.95 * {_convert_length(size)}))"
    default_class = "ORD" if text in ("|", "‖") else ""
    if len(text) > 1 and not RELATIONS.isdisjoint(text):
        default_class = "REL"
    name = CLASSES.get(node.get(TEX_CLASS, default_class))
    return f'class("{name}", {source})' if source and name else source


def _convert_group(node: Element) -> str:
    tex_class = node.get(TEX_CLASS, "")
    if tex_class == "INNER" and len(node) > 1 and node[0].get(TEX_CLASS) == "OPEN":
        opening, *inside, closing = node
        if opening.tag == closing.tag == "mo":
            parts = _convert_token(opening), convert_row(inside), _convert_token(closing)
            return f"lr({' '.join(parts).strip() or EMPTY})"
    source = _convert_content(node)
    if source and tex_class == "OP":
        return f"op({source})"
    # Braces matter only round an operator, whose spacing they remove.
    is_operator = len(node) == 1 and node[0].tag == "mo"
    if source and tex_class in CLASSES and (tex_class != "ORD" or is_operator):
        return f'class("{CLASSES[tex_class]}", {source})'
    return source


def _convert_style(node: Element) -> str:
    source = _convert_content(node)
    size = {"1": "script", "2": "sscript"}.get(node.get("scriptlevel", ""))
    size = size or {"true": "display", "false": "inline"}.get(node.get("displaystyle", ""))
    return f"{size}({source})" if size and source else source


def _convert_fraction(node: Element) -> str:
    numerator, denominator = map(_convert_argument, node)
    if re.fullmatch(r"[0.]+[a-z]*", node.get("linethickness", "")):
        return f"vec(delim: #none, {numerator}, {denominator})"
    return f"frac({numerator}, {denominator})"


def _attach_scripts(base: str, node: Element) -> str:
    corners = "t" if node.tag in ("msup", "mover") else "bt"
    scripts = zip(corners, map(_convert_argument, node[1:]), strict=False)
    return f"attach({base}, {', '.join(f'{corner}: {script}' for corner, script in scripts)})"


def _convert_scripts(node: Element) -> str:
    base = _convert_argument(node[0])
    return _attach_scripts(f"scripts({base})" if node[0].tag == "mo" else base, node)


def _convert_multiscripts(node: Element) -> str:
    base, *scripts = list(node) or [node.makeelement("none")]
    corners: dict[str, list[Element]] = {"br": [], "tr": [], "bl": [], "tl": []}
    side, index = "r", 0
    for script in scripts:
        if script.tag == "mprescripts":
            side, index = "l", 0
        else:
            corners["bt"[index % 2] + side].append(script)
            index += 1
    arguments = (f"{corner}: {convert_row(each) or EMPTY}" for corner, each in corners.items())
    return f"attach({_convert_argument(base)}, {', '.join(arguments)})"


def _convert_limits(node: Element) -> str:
    base, mark = node[0], node[1]
    source = _convert_argument(base)
    accents = {"mover": OVER_ACCENTS, "munder": UNDER_ACCENTS}.get(node.tag, {})
    if mark.tag == "mo" and mark.text in accents:
        return f"{accents[mark.text]}({source})"
    if base.tag == "mo" and base.text in ARROWS:
        source = f"stretch({_convert_token(base)})"
    is_movable = base.get("movablelimits", "true" if base.text in ("∑", "∏") else "") == "true"
    return _attach_scripts(f"limits({source}, inline: #{format_argument(not is_movable)})", node)


def _convert_length(length: str) -> str:
    number, factor, unit = 0.0, 1.0, "em"
    if match := re.fullmatch(r"\s*([-+]?(?:\d+\.?\d*|\.\d+))\s*([a-z]*)\s*", length):
        number, (factor, unit) = float(match[1]), UNITS.get(match[2], (1, "em"))
    elif (name := length.removeprefix("negative").removesuffix("mathspace")) in NAMED_SPACES:
        number = (NAMED_SPACES.index(name) + 1) / (-18 if length.startswith("negative") else 18)
    return f"({number * factor:.3f}{unit})"


def _convert_space(node: Element) -> str:
    width = _convert_length(node.get("width", "0"))
    if color := _convert_color(node.get("mathbackground")):
        height = _convert_length(node.get("height", "0"))
        return f"#box(width: {width}, height: {height}, fill: {color});"
    return r" \ " if node.get("linebreak") == "newline" else f"#h{width};"


def _convert_enclosure(node: Element) -> str:
    source, notations = _convert_content(node) or EMPTY, node.get("notation", "").split()
    for notation in notations:
        source = STRIKES.get(notation, "{}").format(source)
    if sides := [side for side in SIDES if side in notations]:
        return _add_border(source, sides)
    is_struck = not STRIKES.keys().isdisjoint(notations)
    return source if is_struck else _add_border(source, SIDES)


def get_cells(row: Element) -> list[Element]:
    return row[1:] if row.tag == "mlabeledtr" else list(row)


def _convert_cells(row: Element) -> list[str]:
    cells = [_convert_node(cell) for cell in get_cells(row)] or [""]
    if row.tag == "mlabeledtr" and len(row):
        cells[-1] += f" wide {_convert_node(row[0])}"
    return cells


def convert_aligned_rows(table: Element) -> list[str]:
    # As in TeX, a sign that follows an & is binary, and a gap separates the pairs of columns.
    for cell in (cell for row in table for cell in get_cells(row)[1::2]):
        first = next((node for node in cell.iter() if node.text), None)
        if first is not None and first.text in ("+", "−"):
            first.set(TEX_CLASS, "BIN")
    return [
        "&".join(
            f"wide {cell}" if column and column % 2 == 0 else cell
            for column, cell in enumerate(_convert_cells(row))
        )
        or EMPTY
        for row in table
    ]


def _list_table_lines(table: Element, attribute: str, gap_count: int) -> str:
    styles = table.get(attribute, "none").split() or ["none"]
    styles += styles[-1:] * gap_count  # the last value repeats
    return format_argument([gap + 1 for gap in range(gap_count) if styles[gap] != "none"])


def _convert_table(node: Element) -> str:
    if not len(node):
        return ""
    alignments = node.get("columnalign", "").split() or ["center"]
    if node.get("displaystyle") == "true" and alignments[:2] == ["right", "left"]:
        return f"display(vec(delim: #none, gap: #0.6em, {', '.join(convert_aligned_rows(node))}))"
    rows = [_convert_cells(row) for row in node]
    row_lines = _list_table_lines(node, "rowlines", len(rows) - 1)
    column_lines = _list_table_lines(node, "columnlines", max(map(len, rows)) - 1)
    alignment = alignments[0] if set(alignments) in ({"left"}, {"right"}) else "center"
    entries = "".join(", ".join(f"{cell}{EMPTY}" for cell in row) + ";" for row in rows)
    source = (
        f"mat(delim: #none, align: #{alignment}, row-gap: #0.35em, column-gap: #1em,"
        f" augment: #(hline: {row_lines}, vline: {column_lines}), {entries})"
    )
    return source if node.get("frame", "none") == "none" else _add_border(source, SIDES)


# Each converter, and the number of children that it requires.
CONVERTERS: dict[str, tuple[Callable[[Element], str], int | None]] = {
    **dict.fromkeys(["mi", "mn", "mtext", "ms"], (_convert_token, None)),
    **dict.fromkeys(["msub", "msup"], (_convert_scripts, 2)),
    **dict.fromkeys(["munder", "mover"], (_convert_limits, 2)),
    "msubsup": (_convert_scripts, 3),
    "munderover": (_convert_limits, 3),
    "mmultiscripts": (_convert_multiscripts, None),
    "mo": (_convert_operator, None),
    "mrow": (_convert_group, None),
    "mstyle": (_convert_style, None),
    "mfrac": (_convert_fraction, 2),
    "msqrt": (lambda node: f"sqrt({_convert_content(node) or EMPTY})", None),
    "mroot": (lambda node: f"root({_convert_argument(node[1])}, {_convert_argument(node[0])})", 2),
    "mspace": (_convert_space, None),
    "mphantom": (lambda node: f"#hide(${_convert_content(node)}{EMPTY}$.body);", None),
    "menclose": (_convert_enclosure, None),
    "mtable": (_convert_table, None),
}
