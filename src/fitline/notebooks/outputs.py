"""The HTML of a cell's outputs, cached so that a warm build imports nothing of Jupyter."""

from pathlib import Path

from fitline.cache import CacheStore, compute_code_digest, compute_digest
from fitline.execution import ExecutionResult
lazy from fitline.notebooks.jupyter import convert_outputs_to_html


def render_cell_outputs(result: ExecutionResult, cache_directory: Path) -> str:
    """Maths is left as span.maths[data-tex]. Raises SnippetError if an output cannot be shown."""
    if not result.rich_outputs:
        return ""
    return CacheStore(cache_directory / "outputs").get_or_compute(
        compute_digest(compute_code_digest("notebooks"), repr(result.rich_outputs)),
        lambda: convert_outputs_to_html(result.rich_outputs, result.location),
    )
