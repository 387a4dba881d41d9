"""Leave-one-out cross-validation."""

import numpy as np

SYMBOLS = {r"\hat y_{(i)}": "held_out_predictions", r"\mathrm{CV}": "cv"}


def held_out_predictions(inputs, y):
    # By refitting, so that the shortcut on the page is tested against another route.
    def predict_row(index):
        columns = np.column_stack([np.ones(len(y)), inputs - inputs[index]])
        return np.linalg.lstsq(np.delete(columns, index, axis=0), np.delete(y, index))[0][0]

    return np.array([predict_row(index) for index in range(len(y))])


def cv(y, held_out_predictions):
    return np.mean((y - held_out_predictions) ** 2)
