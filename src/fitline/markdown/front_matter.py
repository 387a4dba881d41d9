"""The front matter keys that Fitline reads, and those whose text a reader sees."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from fitline.diagnostics import SourceLocation
from fitline.markdown.source_map import PageSource
from fitline.markdown.state import ClaimContext, ExtractionState
from fitline.markdown.tokens import format_text_formula
from fitline.markup import find_by_class, parse_fragment

_TYPES: dict[str, tuple[type, str]] = {
    "given": (str, "the names of an example or notations"),
    "minutes": (int, "a whole number"),
    "exam": (bool, "true or false"),
    "pdf": (bool, "true or false"),
}
SHOWN_KEYS = ("title", "subtitle", "description")


def read_front_matter(
    state: ExtractionState, source: PageSource, meta: Mapping[str, Any], context: ClaimContext
) -> tuple[dict[str, Any], ClaimContext]:
    """Return the valid keys that Fitline uses, and the context of the whole page."""

    def locate_key(key: str) -> SourceLocation:
        match = re.search(rf"(?m)^{re.escape(key)}\s*:", source.text)
        line = source.text.count("\n", 0, match.start() if match else 0) + 1
        return SourceLocation(source.path, line)

    valid: dict[str, Any] = {}
    for key, value in meta.items():
        if key == "given" and isinstance(value, list):
            value = " ".join(map(str, value))
        if key in _TYPES and type(value) is not _TYPES[key][0]:
            message = f"{key} must be {_TYPES[key][1]}, not {value!r}"
            state.report_error(locate_key(key), "invalid-front-matter", message)
        elif key in _TYPES:
            valid[key] = value
        elif key not in SHOWN_KEYS and (intended := _find_intended_key(str(key))):
            message = f"there is no front matter key called {key}: did you mean {intended}?"
            state.report_error(locate_key(key), "invalid-front-matter", message)
    context = state.apply_given(context, valid.get("given") or None, locate_key("given"))
    state.counts["structural"] += "minutes" in valid
    for key in SHOWN_KEYS:
        if meta.get(key) is not None:
            text = replace(source, text=str(meta[key]), fixed_line=locate_key(key).line)
            valid[key] = read_title(state, text, context)
    for tag in meta["tags"] if isinstance(meta.get("tags"), list) else ():
        # A tag cannot be annotated, so a whole number in it is taken for part of a name.
        if re.search(r"[=<>≈$%]|\d[.,]\d", str(tag)):
            read_title(
                state, replace(source, text=str(tag), fixed_line=locate_key("tags").line), context
            )
    return valid, context


def _find_intended_key(key: str) -> str | None:
    from difflib import get_close_matches

    return next(iter(get_close_matches(key, _TYPES, cutoff=0.75)), None)


def read_title(state: ExtractionState, source: PageSource, context: ClaimContext) -> str:
    # The span keeps a title such as "1. Start" from being taken for a block.
    page = state.services.convert_markdown(replace(source, text=f"<span></span>{source.text}"))
    root = parse_fragment(state.read_fragment(state, page, context))
    for span in find_by_class(root, "span", "maths"):
        span.text = format_text_formula(span.get("data-tex"))
    return " ".join(root.text_content().split())
