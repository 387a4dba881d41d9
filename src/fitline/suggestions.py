"""Messages for a name that does not exist."""

from collections.abc import Iterable


def find_nearest_name(word: str, known: Iterable[str]) -> str | None:
    from difflib import get_close_matches

    return next(iter(get_close_matches(word, list(known), n=1)), None)


def format_unknown_name_error(what: str, word: str, known: Iterable[str]) -> str:
    """Say that there is no such thing, and suggest the nearest."""
    names = sorted(known)
    if match := find_nearest_name(word, names):
        return f"there is no {what} called {word}: did you mean {match}?"
    choices = f": use {', '.join(names)}" if 0 < len(names) <= 12 else ""
    return f"there is no {what} called {word}{choices}"
