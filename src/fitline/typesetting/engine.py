"""Runs MathJax in Node, once for each distinct formula."""

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import batched
from pathlib import Path
from typing import Any
lazy import subprocess
lazy from concurrent.futures import ThreadPoolExecutor

from fitline.cache import CacheStore, compute_digest
from fitline.parallel import WORKER_COUNT
lazy from fitline.typesetting.plain import convert_to_text

DIRECTORY = Path(__file__).parent
SCRIPTS = [DIRECTORY / "driver.cjs", DIRECTORY.parent / "vendor/mathjax/mathjax.js"]
# Node is slow until it has compiled the hot code, so each process gets many formulas.
BATCH_SIZE = 1000
# A batch ends before the optimising compiler, or a large heap, could repay its cost.
NODE_FLAGS = ["--no-opt", "--max-semi-space-size=2"]

Formula = tuple[str, bool]  # TeX, and whether it is a display


@dataclass(frozen=True)
class TypesetFormula:
    html: str  # with hidden MathML for screen readers
    mathml: str
    text: str


class TypesetError(Exception):
    def __init__(self, problems: dict[Formula, str]) -> None:
        super().__init__("\n".join(f"{text}, in {tex}" for (tex, _), text in problems.items()))
        self.problems = problems


def typeset_formulas(formulas: Sequence[Formula], cache_directory: Path) -> list[TypesetFormula]:
    """Typeset each formula, or raise a TypesetError that names all the invalid ones."""
    store = CacheStore(cache_directory / "maths")
    results = {
        formula: store.get(_compute_key(repr(formula))) for formula in dict.fromkeys(formulas)
    }
    missing = [formula for formula, result in results.items() if result is None]
    results |= _typeset_and_store(missing, store)
    if problems := {key: result["error"] for key, result in results.items() if "error" in result}:
        raise TypesetError(problems)
    return [TypesetFormula(**results[formula]) for formula in formulas]


def cache_formulas(formulas: Iterable[Formula], cache_directory: Path) -> None:
    """Typeset the uncached `formulas` together, for a caller that then loads a few at a time."""
    store = CacheStore(cache_directory / "maths")
    unique = dict.fromkeys(formulas)
    missing = [each for each in unique if store.get_bytes(_compute_key(repr(each))) is None]
    _typeset_and_store(missing, store)


def _typeset_and_store(formulas: list[Formula], store: CacheStore) -> dict[Formula, dict[str, str]]:
    batches = [list(batch) for batch in batched(formulas, BATCH_SIZE, strict=False)]
    results = {}
    for batch, response in zip(batches, _run_batches(batches), strict=True):
        store.put(_compute_key("stylesheet"), response["css"])
        for formula, result in zip(batch, response["formulas"], strict=True):
            results[formula] = _postprocess_result(result)
            store.put(_compute_key(repr(formula)), results[formula])
    return results


def load_stylesheet(cache_directory: Path) -> str:
    """The CSS for every construct and character that MathJax can typeset."""
    store, key = CacheStore(cache_directory / "maths"), _compute_key("stylesheet")
    if (css := store.get(key)) is None:
        store.put(key, css := _run_mathjax([])["css"])
    return f"{css}\n{(DIRECTORY / 'layout.css').read_text('utf-8')}"


@cache
def _compute_engine_digest() -> str:
    paths = [*SCRIPTS, Path(__file__), DIRECTORY / "plain.py"]
    return compute_digest(*(path.read_bytes() for path in paths))


def _compute_key(name: str) -> str:
    return compute_digest(_compute_engine_digest(), name)


def _run_batches(batches: list[list[Formula]]) -> list[Any]:
    if not batches:
        return []
    with ThreadPoolExecutor(WORKER_COUNT) as pool:
        return list(pool.map(_run_mathjax, batches))


def _run_mathjax(formulas: list[Formula]) -> Any:
    command, request = ["node", *NODE_FLAGS, *map(str, SCRIPTS)], json.dumps(formulas).encode()
    try:
        process = subprocess.run(command, input=request, stdout=subprocess.PIPE, check=True)
    except FileNotFoundError as error:
        error.strerror = "not installed. Fitline needs Node.js 26 or later to typeset formulas."
        raise
    return json.loads(process.stdout)


def _postprocess_result(result: dict[str, str]) -> dict[str, str]:
    if "error" in result:
        return result
    mathml = re.sub(r"\n\s*", "", result["mathml"])
    # Only attributes match: they precede their tag's closing bracket, which text escapes.
    assistive = re.sub(r' (?:xmlns|data-[\w-]+)="[^"]*"(?=[^<>]*>)', "", mathml)
    html = (
        re.sub(r' (?:texclass|overflow)="\w+"', "", result["html"])
        .replace("<mjx-math", '<mjx-math aria-hidden="true"', 1)
        .replace("<a href=", '<a tabindex="-1" href=')  # it is hidden from screen readers
        .replace(
            "</mjx-container>",
            f"<mjx-assistive-mml>{assistive}</mjx-assistive-mml></mjx-container>",
        )
    )
    return {"html": html, "mathml": mathml, "text": convert_to_text(mathml)}
