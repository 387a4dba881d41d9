"""Render a cell's outputs with mkdocs-jupyter, which is slow to import."""

import json
import logging
import re
import tempfile
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

import lxml.html
from mkdocs_jupyter.nbconvert2 import nb2html

from fitline.diagnostics import Diagnostic, SourceLocation
from fitline.execution import SnippetError

_TEMPLATE = Path(__file__).with_name("outputs.html.j2")
_ACTIVE_TAGS = {"base", "embed", "form", "frame", "iframe", "link", "meta", "object", "script"}
_RESOURCE_ATTRIBUTES = {"background", "href", "poster", "src", "srcset", "xlink:href"}
_CSS_REQUEST = re.compile(r"""@import|image-set\(|url\((?!\s*["']?(?:data:|#))""", re.I)

logging.getLogger("mkdocs.mkdocs-jupyter").setLevel(logging.WARNING)  # or a line for each cell


def convert_outputs_to_html(outputs: Sequence[tuple[str, str]], location: SourceLocation) -> str:
    cell: dict[str, object] = {
        "cell_type": "code",
        "id": "cell",
        "metadata": {},
        "source": "",
        "execution_count": None,
        "outputs": [
            {"output_type": "display_data", "metadata": {}, "data": {mime_type: data}}
            for mime_type, data in _merge_adjacent_text(outputs)
        ],
    }
    notebook = {"nbformat": 4, "nbformat_minor": 5, "metadata": {}, "cells": [cell]}
    with tempfile.TemporaryDirectory() as directory:
        path = Path(directory, "cell.ipynb")
        path.write_text(json.dumps(notebook))
        page = nb2html(
            str(path),
            custom_template=str(_TEMPLATE),
            include_mathjax=False,
            html_exporter_options={"exclude_anchor_links": True},
        )
    tree: Any = lxml.html.fromstring(
        page[page.index("<cell-outputs>") : page.rindex("</cell-outputs>")]
    )
    for problem in _find_active_content(tree):
        message = f"this cell's output has {problem}: pages must work offline and without scripts"
        raise SnippetError(Diagnostic(location, message, "unsupported-output"))
    _convert_maths(tree)
    for table in tree.find_class("dataframe"):
        table.attrib.clear()  # Material styles only a table that has no class
    for style in tree.findall(".//style[@scoped]"):
        style.drop_tree()
    return "".join(lxml.html.tostring(child, encoding="unicode") for child in tree)


def _merge_adjacent_text(outputs: Sequence[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    for mime_type, group in groupby(outputs, key=lambda output: output[0]):
        if mime_type != "text/plain":
            yield from group
        elif (text := "".join(data for _, data in group)).strip():
            yield mime_type, text


def _find_active_content(tree: Any) -> Iterator[str]:
    """Describe whatever would run code or make a request. A link does neither."""
    for element in tree.iter("*"):
        if element.tag in _ACTIVE_TAGS:
            yield f"a <{element.tag}> element"
        css = element.get("style", "") + (element.text or "" if element.tag == "style" else "")
        if _CSS_REQUEST.search(css):
            yield "a style that loads a file"
        for name, value in element.items():
            if name.startswith("on") or re.sub(r"\s", "", value).lower().startswith("javascript:"):
                yield f"a script in its {name} attribute"
            is_link = element.tag == "a" and name == "href"
            if name in _RESOURCE_ATTRIBUTES and not (is_link or value.startswith(("data:", "#"))):
                yield f"a request for {value[:80]}"


def _convert_maths(tree: Any) -> None:
    for element in tree.find_class("arithmatex"):
        source = element.text_content().strip()
        tex = source if source.startswith(r"\begin") else source[2:-2].strip()
        # Math(…) is a lone inline formula that starts with \displaystyle.
        is_whole_output = any(
            output.text_content().strip() == source
            for output in element.xpath("ancestor::*[@data-latex]")
        )
        is_display = element.tag == "div" or is_whole_output
        element.clear(keep_tail=True)
        element.tag = "span"
        element.set("class", "maths display" if is_display else "maths")
        element.set("data-tex", tex.removeprefix(r"\displaystyle").strip() if is_display else tex)
    for output in tree.findall("*[@data-latex]"):
        del output.attrib["data-latex"]
