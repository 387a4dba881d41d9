"""Time commands in turn, and weigh the memory that they take."""

import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from statistics import median

import psutil


@dataclass
class Result:
    seconds: float  # the median
    fastest: float
    slowest: float
    megabytes: float

    def __str__(self):
        return f"{self.seconds:.2f} s ({self.fastest:.2f}–{self.slowest:.2f})"

    @property
    def memory(self):
        return f"{self.megabytes:.0f} MB"


def create_command_trial(*arguments, cwd, before=lambda: None):
    """A trial: a function that does something once, and returns the seconds that it took."""

    def trial():
        before()
        start = time.perf_counter()
        done = subprocess.run(arguments, cwd=cwd, capture_output=True, text=True)
        if done.returncode:
            sys.exit(f"{' '.join(map(str, arguments))} failed:\n{done.stdout}{done.stderr}")
        return time.perf_counter() - start

    return trial


def time_alternately(*trials, rounds):
    """The trials take turns, so that a busy moment hits them alike.

    A first round warms them up and weighs them. It is not timed, since weighing takes time too.
    """
    weights = [measure_peak_memory(trial)[1] for trial in trials]
    times = zip(*([trial() for trial in trials] for _ in range(rounds)), strict=True)
    return [Result(median(t), min(t), max(t), w) for t, w in zip(times, weights, strict=True)]


def time_once(trial):
    """For a trial so long that neither noise nor the weighing matters."""
    seconds, megabytes = measure_peak_memory(trial, interval=0.1)
    return Result(seconds, seconds, seconds, megabytes)


def measure_peak_memory(trial, interval=0.02):
    """Its result, and the peak memory of all the processes that it starts, taken together."""
    others, peak = set(psutil.Process().children(recursive=True)), 0

    def sample():
        nonlocal peak
        peak = max(
            peak, sum_memory_megabytes(set(psutil.Process().children(recursive=True)) - others)
        )

    with _repeat_in_background(sample, interval):
        return trial(), peak


def sum_memory_megabytes(processes):
    """Their proportional set size, which counts a page that several share just once."""
    total = 0
    for process in processes:
        with suppress(psutil.Error):  # it has just ended
            total += process.memory_full_info().pss
    return total / 1e6


@contextmanager
def _repeat_in_background(action, interval):
    stop = threading.Event()

    def repeat():
        while not stop.wait(interval):
            action()

    (thread := threading.Thread(target=repeat)).start()
    try:
        yield
    finally:
        stop.set()
        thread.join()
