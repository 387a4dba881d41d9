"""Annotations: the braces after a formula, numeral, heading or admonition."""

import re

from fitline.markdown.tokens import ASCII_PUNCTUATION
from fitline.suggestions import format_unknown_name_error

_QUOTED = r"[\"“”][^\"“”\n]*[\"“”]|['\u2018][^'\u2019\n]*['\u2019](?=[\s}]|$)"
_BARE = r"(?:[^\s\"“”{}]|\{[^\s{}]*\})++"
_ITEM = rf"(?>[#.][\w-]+|[A-Za-z][\w-]*(?:\s*=\s*(?:{_QUOTED}|{_BARE}))?)"
ANNOTATION = rf"\{{:?\s*{_ITEM}(?:\s+{_ITEM})*+\s*\}}"

_CLAIM_KEYS = {"given", "is", "cite", "label", "wrong"}
# `#` is an id, and `.` a class.
KEYS_BY_TARGET = {
    "formula": _CLAIM_KEYS | {"suppose", "define", "at", "coincidence", "unchecked"},
    "numeral": _CLAIM_KEYS,
    "value": {"given"},
    "code span": {"cite", "label"},
    "fence": {"label"},
    "heading": {"given"},
    "admonition": {"given", "#", "."},
    "tab": {"given"},
    "figure": {"given", "widget"},
    "table header": {"is", "given"},
    "question": {"given", "is", "kind", "marks", "review", "accept", "#", "."},
}
KEYS = {key for keys in KEYS_BY_TARGET.values() for key in keys if key.isalpha()}
_FLAGS = {"label", "suppose", "define", "coincidence"}
_HTML_ATTRIBUTE = re.compile(r"[#.]|(?:width|height|align|loading|style|target|data-[\w-]+)=")


def split_items(braces: str) -> list[str]:
    return re.findall(_ITEM, braces[1:-1].translate(ASCII_PUNCTUATION))


def is_html_attribute(item: str) -> bool:
    """Whether the item is for the attr_list extension."""
    return bool(_HTML_ATTRIBUTE.match(item))


def is_fitline_item(item: str) -> bool:
    """Whether the item has one of our keys, or a misspelling that attr_list would swallow."""
    key = item.partition("=")[0].strip()
    if key in KEYS or is_html_attribute(item) or len(key) < 4:
        return key in KEYS
    from difflib import get_close_matches

    return bool(get_close_matches(key, KEYS, cutoff=0.8))


def parse_annotation(braces: str, target: str) -> tuple[dict[str, str], list[str]]:
    """The keys and values that `target` accepts, and an error message for each other item."""
    annotations: dict[str, str] = {}
    errors = []
    for item in split_items(braces):
        key, _, value = (item[0], "", item[1:]) if item[0] in "#." else item.partition("=")
        key, value = key.strip(), value.strip()
        value = value[1:-1].strip() if value[:1] in ("'", '"') else value
        if key not in KEYS_BY_TARGET[target]:
            targets = " or ".join(name for name, keys in KEYS_BY_TARGET.items() if key in keys)
            misplaced = f"{{{item}}} is not valid on this {target}: it goes on a {targets}"
            errors.append(
                misplaced if targets else format_unknown_name_error("annotation", key, KEYS)
            )
        elif key == "." and key in annotations:
            annotations[key] += f" {value}"
        elif key in annotations:
            errors.append(f"{key} is given twice: keep one")
        elif key in _FLAGS and value:
            errors.append(f"{{{key}}} takes no value")
        elif key not in _FLAGS and key != "wrong" and not value:
            errors.append(f'{{{key}}} needs a value, as in {{{key}="…"}}')
        else:
            annotations[key] = value
    return annotations, errors
