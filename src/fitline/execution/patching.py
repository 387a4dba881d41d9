"""Replace an attribute for the duration of a block."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def replace_attribute(owner: object, name: str, value: object) -> Iterator[None]:
    original = getattr(owner, name)
    setattr(owner, name, value)
    try:
        yield
    finally:
        setattr(owner, name, original)
