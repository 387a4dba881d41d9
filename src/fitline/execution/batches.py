"""Run jobs in a worker process, and reject those whose results depend on unseeded randomness."""

import os
import pickle
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from fitline.diagnostics import Diagnostic
from fitline.execution.dependencies import FIXED_ENVIRONMENT, Dependencies
from fitline.execution.jobs import Batch, Job, JobOutcome

# Reading entropy proves nothing: RandomState(1) reads some and discards it. A changed result does.
_ALTERNATIVE_ENTROPY_SEEDS = (1, 2, 3, 4)


@contextmanager
def execute_jobs(batch: Batch) -> Iterator[dict[Job, JobOutcome]]:
    """Run the jobs while the block does. The dictionary is filled when the block ends."""
    with _execute_batch(batch) as outcomes:
        yield outcomes
    _reject_unseeded_results(batch, outcomes)


def _reject_unseeded_results(batch: Batch, outcomes: dict[Job, JobOutcome]) -> None:
    repeats = [
        job._replace(entropy_seed=seed)
        for job in batch.jobs
        if outcomes[job].entropy_location and not outcomes[job].diagnostic
        for seed in _ALTERNATIVE_ENTROPY_SEEDS
    ]
    if not repeats:
        return
    with _execute_batch(replace(batch, jobs=repeats)) as repeated_outcomes:
        pass
    for repeat, outcome in repeated_outcomes.items():
        job = repeat._replace(entropy_seed=0)
        location = outcomes[job].entropy_location
        if location and _get_visible_results(outcome) != _get_visible_results(outcomes[job]):
            message = (
                "this draws unseeded random numbers, so the result differs on each run: "
                "pass a seed, as in np.random.default_rng(1)"
            )
            outcomes[job] = JobOutcome(diagnostic=Diagnostic(location, message, "unseeded-random"))


def _get_visible_results(outcome: JobOutcome) -> list[object]:
    return [replace(result, dependencies=Dependencies()) for result in outcome.results]


@contextmanager
def _execute_batch(batch: Batch) -> Iterator[dict[Job, JobOutcome]]:
    outcomes: dict[Job, JobOutcome] = {}
    with tempfile.TemporaryDirectory() as directory:
        Path(directory, "batch.pickle").write_bytes(pickle.dumps(batch))
        with subprocess.Popen(
            [sys.executable, "-P", "-m", "fitline.execution.worker", directory],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            cwd=batch.root,
            env=os.environ | FIXED_ENVIRONMENT,
        ):
            yield outcomes
        for index, job in enumerate(batch.jobs):
            outcomes[job] = _read_outcome(Path(directory, f"{index}.pickle"), job)


def _read_outcome(path: Path, job: Job) -> JobOutcome:
    if not path.exists():
        message = "the process that runs this could not start"
        return JobOutcome(diagnostic=Diagnostic(job.location, message, "crash"))
    outcome: JobOutcome = pickle.loads(path.read_bytes())
    return outcome
