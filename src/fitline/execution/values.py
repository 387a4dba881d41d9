"""Extract the numbers and numeric arrays from a snippet's variables."""

import json
import math
from collections.abc import Mapping
from numbers import Real
from typing import Any

import numpy as np

from fitline.execution.limits import MAX_ARRAY_SIZE, MAX_VALUE_COUNT, LimitExceeded


def serialize_values(namespace: Mapping[str, Any]) -> tuple[str, list[str]]:
    """The real numbers and numeric arrays as JSON, and the names of the oversized arrays."""
    values, oversized_names, value_count = {}, [], 0
    for name, value in namespace.items():
        is_array = isinstance(value, list | tuple | range) or hasattr(type(value), "__array__")
        if name.startswith("_") or not (is_array or isinstance(value, Real)):
            continue
        if _is_oversized(value):
            oversized_names.append(name)
            continue
        try:
            array = np.asarray(value)
            is_exact = array.dtype == object and all(isinstance(x, Real) for x in array.flat)
            if array.dtype.kind in "iuf" or is_exact:
                values[name] = array.astype(float).tolist()
                value_count += array.size
        except ValueError, TypeError, OverflowError:
            continue  # not an array of floats: a ragged list, for example
        if value_count > MAX_VALUE_COUNT:
            message = (
                f"with {name}, the variables hold more than the limit of {MAX_VALUE_COUNT:,} "
                "numbers: start the names of those that no page uses with _"
            )
            raise LimitExceeded(message, "value-limit")
    return json.dumps(values), oversized_names


def _is_oversized(value: Any) -> bool:
    """Decided without building the array, which for range(10**8) would take gigabytes."""
    pending, element_count = [value], 0
    for _ in range(2 * MAX_ARRAY_SIZE):  # a list may contain itself
        if not pending or element_count > MAX_ARRAY_SIZE:
            break
        item = pending.pop()
        if isinstance(item, range):
            element_count += len(item[: MAX_ARRAY_SIZE + 1])
        elif not isinstance(item, list | tuple):
            shape = getattr(item, "shape", ())
            element_count += math.prod(shape) if isinstance(shape, tuple) else 1
        elif len(pending) + len(item) > MAX_ARRAY_SIZE:
            return True
        else:
            pending += item
    return bool(pending) or element_count > MAX_ARRAY_SIZE
