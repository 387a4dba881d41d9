"""Letters that stand for any number, for the rules of calculus and of sums."""

from math import inf

SYMBOLS = {"a": "a", "b": "b", "c": "c", "k": "k"}

FREE = dict.fromkeys("abck", (-inf, inf))

SOLUTIONS = {"mean": r"c = \bar y"}
