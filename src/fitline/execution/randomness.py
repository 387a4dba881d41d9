"""Replace the system's entropy with a seeded stream, and locate the first call that uses it."""

import os
import random
import sys
from types import FrameType
from typing import Any

import numpy as np

from fitline.execution.frames import find_initiating_frame, is_library_path

type CallSite = tuple[str, int]  # a file name and a line


class EntropyMonitor:
    """Patches this process permanently, so it belongs in one that runs a single job."""

    def __init__(self, entropy_seed: int, job_path: str) -> None:
        self._first_use: CallSite | None = None
        self._last_call: CallSite | None = None
        self._stream = random.Random(entropy_seed)
        self._identifier_stream = random.Random(int.from_bytes(job_path.encode()))
        random.seed(entropy_seed)
        np.random.seed(entropy_seed)
        seed_generator = random.Random.seed

        def seed(generator: random.Random, a: Any = None, version: int = 2) -> None:
            entropy = self._generate_bytes(sys._getframe(1), 32) if a is None else a
            seed_generator(generator, entropy, version)

        def urandom(size: int) -> bytes:
            return self._generate_bytes(sys._getframe(1), size)

        os.urandom = vars(random)["_urandom"] = urandom
        random.Random.seed = seed  # type: ignore[assignment]
        random.seed = vars(random)["_inst"].seed
        # The global generators that are not yet seeded: seed function, state getter, state.
        self._unseeded = [
            (random.seed, random.getstate, random.getstate()),
            (np.random.seed, _get_numpy_state, _get_numpy_state()),
        ]

    def observe_call(self, frame: FrameType, function: object) -> None:
        """Called before each call site of the user's code first runs."""
        self.find_first_use()
        self._last_call = frame.f_code.co_filename, frame.f_lineno
        self._unseeded = [entry for entry in self._unseeded if entry[0] is not function]

    def find_first_use(self) -> CallSite | None:
        if not self._first_use and any(get() != state for _, get, state in self._unseeded):
            self._first_use = self._last_call
        return self._first_use

    def _generate_bytes(self, caller: FrameType, size: int) -> bytes:
        user_frame = find_initiating_frame(caller)
        # Libraries generate identifiers, such as the HTML id of a pandas table.
        is_identifier = caller.f_globals.get("__name__") == "uuid" and is_library_path(
            (caller.f_back or caller).f_code.co_filename
        )
        if not user_frame or is_identifier:
            return self._identifier_stream.randbytes(size)
        self._first_use = self._first_use or (user_frame.f_code.co_filename, user_frame.f_lineno)
        return self._stream.randbytes(size)


def _get_numpy_state() -> object:
    state: Any = np.random.get_state(legacy=False)["state"]
    return [np.asarray(part).tobytes() for part in state.values()]
