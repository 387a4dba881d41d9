"""MathML as one line of text that denotes the same formula, for copying, titles and search."""

import re
from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element, fromstring

SUBSCRIPTS = dict(zip("0123456789+−=()ijkn", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ᵢⱼₖₙ", strict=True))
SUPERSCRIPTS = dict(zip("0123456789+−()in′″∗⊤", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁱⁿ′″*ᵀ", strict=True))
# The combining mark for one letter, and the name for anything wider.
ACCENTS = {
    "^": ("\u0302", "hat"),
    "¯": ("\u0304", "bar"),
    "―": ("\u0304", "bar"),
    "~": ("\u0303", "tilde"),
    "˙": ("\u0307", "dot"),
    "¨": ("\u0308", "ddot"),
    "→": ("\u20d7", "vec"),
}
RELATIONS = set("=≈≠<>≤≥≪≫≡∝∈∉⊂⊆∼⇒⟹⇔⟺→∣")
SPACED_OPERATORS = RELATIONS | set("+−±∓×⋅")
OPENING, CLOSING = set("([{⟨"), set(")]}⟩")
# A fraction or a root needs no brackets beside one of these.
SEPARATORS = SPACED_OPERATORS | set(",;:")
LARGE_OPERATORS = set("∑∏∫∬∮⋃⋂")
FUNCTION_APPLICATION = "\u2061"
GROUP_TAGS = {"mrow", "mstyle", "mpadded", "menclose"}
BLANK_TAGS = {"mspace", "mphantom"}
SCRIPT_TAGS = {"msub", "msup", "msubsup", "munder", "mover", "munderover"}
# A space that is dropped unless it separates two symbols.
SOFT_SPACE = "\0"


def convert_to_text(mathml: str) -> str:
    root = fromstring(mathml)
    for node in root.iter():
        node.tag = node.tag.rpartition("}")[2]
    between_symbols = rf"(?<=[\w)\]∞\u0300-\u036f]){SOFT_SPACE}+(?=[\w√])"
    text = re.sub(between_symbols, " ", _convert_row(root)).replace(SOFT_SPACE, "")
    text = re.sub(r"(?<=[(\[]) | (?=[)\],;])", "", " ".join(text.split()))
    return re.sub(r"(^|[(\[]|[=≈≠,;<>≤≥×⋅] )([−±]) ", r"\1\2", text)  # a unary sign


def _flatten_groups(nodes: Iterable[Element]) -> Iterator[Element]:
    for node in nodes:
        if node.tag in GROUP_TAGS:
            yield from _flatten_groups(node)
        else:
            yield node


def _list_visible(nodes: Iterable[Element]) -> list[Element]:
    flattened = _flatten_groups(nodes)
    return [n for n in flattened if n.tag not in BLANK_TAGS and (len(n) or (n.text or "").strip())]


def _get_operator(node: Element) -> str | None:
    return node.text if node.tag == "mo" else None


def _convert_row(nodes: Iterable[Element]) -> str:
    nodes = list(_flatten_groups(nodes))
    visible = _list_visible(nodes)
    texts = {node: _convert_node(node) for node in nodes}
    operators = [",", *map(_get_operator, visible), ","]
    for node, before, after in zip(visible, operators, operators[2:], strict=False):
        is_open_left = before in SEPARATORS or before in OPENING
        is_open_right = after in SEPARATORS or after in CLOSING or after == "."
        if _is_fraction(node) and not (is_open_left and is_open_right):
            texts[node] = f"({texts[node]})"
        elif node.tag == "msqrt" and not is_open_right and after != "/":
            texts[node] = f"√{_add_brackets(node)}"
        elif node.tag == "mtable" and not _is_alignment(node) and before not in {*OPENING, "|"}:
            texts[node] = f"[{texts[node]}]"
    return "".join(texts.values())


def _convert_node(node: Element) -> str:
    text = node.text or ""
    match node.tag, list(node):
        case "mo", _ if text in SPACED_OPERATORS:
            return f" {text} "
        case "mo", _ if text in LARGE_OPERATORS or text in (",", ";"):
            return f"{text} "
        case "mo", _ if text == FUNCTION_APPLICATION:
            return SOFT_SPACE
        case "mi" | "mo", _ if len(text) > 1 and text.isalpha():
            return SOFT_SPACE + text + SOFT_SPACE
        case "mspace" | "mphantom", _:
            return " "
        case "mfrac", [top, bottom]:
            if _is_fraction(node):
                return f"{_convert_operand([top])}/{_convert_operand([bottom])}"
            return f"{_convert_row([top])} choose {_convert_row([bottom])}"
        case "msqrt", children:
            return "√" + _convert_operand(children, allow_power=False)
        case "mroot", [base, index]:
            radicand = _convert_operand([base], allow_power=False)
            return f"{radicand}^(1/{_convert_operand([index])}){SOFT_SPACE}"
        case "mover", [base, accent] if _get_operator(accent) in ACCENTS:
            return _convert_accent(base, *ACCENTS[accent.text or ""])
        case "munder" | "mover", [base, *_] if _is_brace(node):
            return _convert_row([base])
        case tag, [base, *scripts] if tag in SCRIPT_TAGS:
            return _convert_scripts(tag, base, scripts)
        case "mtable", _:
            return _convert_table(node)
    return text + _convert_row(node)


def _convert_accent(base: Element, mark: str, name: str) -> str:
    visible, text = _list_visible([base]), _convert_row([base])
    if len(visible) == 1 and visible[0].tag == "msub":
        visible = _list_visible([visible[0][0]])
    if len(visible) == 1 and len(visible[0].text or "") == 1:
        return text[0] + mark + text[1:]
    return SOFT_SPACE + name + _add_brackets([base])


def _is_fraction(node: Element) -> bool:
    return node.tag == "mfrac" and node.get("linethickness") != "0"


def _is_brace(node: Element) -> bool:
    r"""Whether `node` is an \underbrace or an \overbrace, with or without its caption."""
    if node.tag not in ("munder", "mover"):
        return False
    return node[1].text in ("⏟", "⏞") or any(map(_is_brace, _list_visible([node[0]])[:1]))


def _is_bracketed(text: str) -> bool:
    depth = 0
    for index, character in enumerate(text, 1):
        depth += (character in OPENING) - (character in CLOSING)
        if depth == 0:
            return index == len(text) > 1
    return False


def _add_brackets(nodes: Iterable[Element]) -> str:
    text = _convert_row(nodes).strip(" " + SOFT_SPACE)
    return text if _is_bracketed(text) else f"({text})"


def _convert_operand(nodes: list[Element], *, allow_power: bool = True) -> str:
    """`nodes`, in brackets unless they are one symbol."""
    visible = _list_visible(nodes)
    text = _convert_row(nodes).strip(" " + SOFT_SPACE)
    tags = {"mi", "mn", "mo", "mtext", "msub", "mover"}
    if allow_power:
        tags |= {"msup", "msubsup", "msqrt"}
    is_symbol = len(visible) == 1 and visible[0].tag in tags and not re.search(r"\s", text)
    return text if is_symbol or not visible else _add_brackets(nodes)


def _convert_scripts(tag: str, base: Element, scripts: list[Element]) -> str:
    lower = "" if tag in ("msup", "mover") else _convert_script(scripts[0], SUBSCRIPTS, "_")
    upper = "" if tag in ("msub", "munder") else _convert_script(scripts[-1], SUPERSCRIPTS, "^")
    text = _convert_operand([base], allow_power=False)
    if text in SPACED_OPERATORS:
        return f" {text}{lower}{upper} "
    if text in LARGE_OPERATORS:
        return f"{text}{lower}{upper} "
    # Letters are written as people type them: Sxx, and R²adj.
    if re.fullmatch(r"_[a-z]+", lower) and len(lower) > 2:
        lower = lower[1:]
        if upper[:1] != "^":
            lower, upper = upper, lower
    is_inline = (lower + upper)[-1:].isascii() or upper[:1] == "^" or lower[:1] == "_"
    is_word = len(text) > 1 and text.isalpha()
    return SOFT_SPACE * is_word + text + lower + upper + SOFT_SPACE * is_inline


def _convert_script(script: Element, characters: dict[str, str], marker: str) -> str:
    compact = re.sub(rf"[ {SOFT_SPACE}]", "", _convert_row([script]))
    if set(compact) <= characters.keys():
        return "".join(characters[character] for character in compact)
    if marker == "_" and compact.isalnum():
        return marker + compact
    return marker + _convert_operand([script], allow_power=False)


def _is_alignment(table: Element) -> bool:
    """Whether `table` holds equations, as opposed to the entries of a matrix or of cases."""
    return table.get("displaystyle") == "true"


def _convert_table(table: Element) -> str:
    text = ""
    for row in table:
        cells = [_convert_row(cell) for cell in row]
        number = f" {cells.pop(0)}" if row.tag == "mlabeledtr" else ""
        if not _is_alignment(table):
            text += "; " + ", ".join(cell.rstrip(", \xa0") for cell in cells)
            continue
        # Each pair of columns is an equation, and one that starts with an operator continues.
        for index in range(0, len(cells), 2):
            if equation := " ".join(cells[index : index + 2]).strip():
                is_separated = equation[0] in SPACED_OPERATORS or text.endswith((",", "."))
                text += (" " if is_separated or not text else "; ") + equation
        text += number
    return text.removeprefix("; ")
