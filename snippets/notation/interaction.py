"""A numerical predictor, a dummy variable and their product."""

import numpy as np

SYMBOLS = {"d": "dummy_at", "d_i": "dummy"}


def samples(rng):
    for size in (8, 11, 15):
        x, dummy = rng.normal(2, 2, size), np.arange(size) % 2
        yield {"x": x, "dummy": dummy, "y": rng.normal(1 + x + x * dummy)}


def dummy_at(dummy):
    return dummy


def inputs(x, dummy):
    return np.column_stack([x, dummy, x * dummy])


def y_hat_of(x, y, dummy, dummy_at):
    def make_columns(x, dummy):
        return np.stack(np.broadcast_arrays(1, x, dummy, x * dummy), axis=-1)

    estimates = np.linalg.lstsq(make_columns(x, dummy), y)[0]
    return lambda at: make_columns(at, dummy_at) @ estimates


def y_hat_at(y_hat_of, x_at):
    return y_hat_of(x_at)
