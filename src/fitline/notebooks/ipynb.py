"""A notebook to download. It is built from the rendered page, so no annotation can reach it."""

import json
from pathlib import Path

from fitline.cache import CacheStore, compute_code_digest, compute_digest
from fitline.execution import SnippetRunner
lazy from fitline.notebooks.markdown_cells import split_into_cells

METADATA = {
    "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
    "language_info": {"name": "python"},
}


def build_ipynb(page_html: str, runner: SnippetRunner, cache_directory: Path) -> str:
    """The text of the .ipynb, with its cells not yet run."""
    sections = CacheStore(cache_directory / "ipynb").get_or_compute(
        compute_digest(compute_code_digest("notebooks"), page_html),
        lambda: list(split_into_cells(page_html)),
    )
    cells: list[dict[str, object]] = []
    for markdown, snippet_name in sections:
        if markdown:
            cells.append({"cell_type": "markdown", "source": markdown})
        if snippet_name:
            source, _ = runner.get_source(snippet_name)
            cells.append(
                {"cell_type": "code", "source": source, "execution_count": None, "outputs": []}
            )
    cells = [{"id": f"cell-{index}", "metadata": {}, **cell} for index, cell in enumerate(cells)]
    notebook = {"nbformat": 4, "nbformat_minor": 5, "metadata": METADATA, "cells": cells}
    return json.dumps(notebook, ensure_ascii=False, indent=1) + "\n"
