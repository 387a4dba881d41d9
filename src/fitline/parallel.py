"""Spread work over forked processes."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

# Each process holds its own copy of NumPy's working memory, so more would cost more than they save.
WORKER_COUNT = min(os.process_cpu_count() or 1, 8)

_task: dict[str, Any] = {}  # set only in the forked processes


def _process_item(index: int) -> Any:
    return _task["function"](_task["items"][index])


def map_in_parallel[Item, Result](
    function: Callable[[Item], Result], items: Sequence[Item]
) -> Iterator[Result]:
    """Like `map`, in forked processes. Only the results need to be picklable."""
    if len(items) < 2 or WORKER_COUNT < 2 or _task:
        return map(function, items)
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    task = {"function": function, "items": items}
    pool = ProcessPoolExecutor(WORKER_COUNT, get_context("fork"), _task.update, (task,))
    results = pool.map(_process_item, range(len(items)))  # they start now, not on first use

    def generate_results() -> Iterator[Result]:
        with pool:
            yield from results

    return generate_results()


@contextmanager
def run_in_fork(fill_cache: Callable[[], object]) -> Iterator[None]:
    """Run `fill_cache` while the block does. Whoever needs its result meets any error again."""
    if WORKER_COUNT < 2:
        yield
        return
    if (process_id := os.fork()) == 0:
        try:
            fill_cache()
        finally:
            os._exit(0)
    try:
        yield
    finally:
        os.waitpid(process_id, 0)
