"""The process that runs a batch. It imports the libraries once, then forks for each job."""

import os
import pickle
import signal
import sys
import traceback
import warnings
from pathlib import Path

from fitline.execution.interpreter import run_job
from fitline.execution.jobs import Batch
from fitline.execution.preloading import schedule_jobs
from fitline.parallel import WORKER_COUNT


def run_batch(directory: Path) -> None:
    """Read the batch from `directory`, and write each outcome there, named by its job's index."""
    batch: Batch = pickle.loads((directory / "batch.pickle").read_bytes())
    warnings.filterwarnings("ignore", "FigureCanvas.* is non-interactive")
    running_count = 0
    for index in schedule_jobs(batch):
        if running_count == WORKER_COUNT:
            os.wait()
            running_count -= 1
        if os.fork() == 0:
            try:
                run_job(batch, batch.jobs[index], directory / f"{index}.pickle")
            except Exception:
                traceback.print_exc()
            finally:
                os._exit(0)
        running_count += 1
    for _ in range(running_count):
        os.wait()


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends it without a traceback
    run_batch(Path(sys.argv[1]))
    os._exit(0)  # unloading the libraries takes longer than most snippets
