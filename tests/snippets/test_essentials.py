"""The Essentials page stays short enough to read in half an hour."""

import re
from pathlib import Path

import pytest

ESSENTIALS = Path(__file__).parents[2] / "docs" / "essentials.md"
WORD_LIMIT = 1800

FORMULA = re.compile(r"\$\$.+?\$\$|\$.+?\$", re.DOTALL)
MARKUP = re.compile(
    r"""
      \A---\n.*?\n---\n           # front matter
    | <!--.*?-->
    | !\[[^\]]*\]                 # alternative text
    | (?<=\])\([^)]*\)            # link target
    | \{[^{}]*\}                  # innermost braces of an annotation
    | \[[ x]\]                    # option marker
    | (?:!!!|\?\?\?)[ ]\w+ | ```\w*
    """,
    re.DOTALL | re.VERBOSE,
)
ANNOTATION_ARGUMENT = re.compile(r'\b(?:is|at|given|review|wrong)="[^"]*"')


def count_words(markdown):
    """Count visible words, including answers, replies and code. A formula counts as one word."""
    text = FORMULA.sub("formula", ANNOTATION_ARGUMENT.sub("", markdown))
    return sum(any(map(str.isalnum, token)) for token in MARKUP.sub("", text).split())


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        ("---\nminutes: 5\n---\n\n# Two words", 2),
        ("So $a + b = c$ and\n\n$$\nx = y\n$${given=exam}", 4),
        ('- [ ] 2.1{is="\\mathrm{RSS} / (n - 2)"}\n  > Take the root.', 4),
        ('!!! question "A title" {#name kind=numeric}\n    See [this page](a.md#b).', 5),
        ("![Not shown.](plot.py)\nA caption.\n\n| One | 2 |\n|---|--:|", 4),
    ],
)
def test_count_words_ignores_markup(markdown, expected):
    assert count_words(markdown) == expected


def test_essentials_is_within_the_word_limit():
    assert count_words(ESSENTIALS.read_text("utf-8")) <= WORD_LIMIT
