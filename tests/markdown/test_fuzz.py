"""Random text through the lexer and the extractor. FITLINE_FUZZ_EXAMPLES sets a longer run."""

import os

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from fitline.markdown.lexer import tokenize_page
from fitline.markdown.source_map import PageSource, SourceMap
from fitline.markup import parse_fragment
from fitline.numerals import find_numerals

PARTS = ["$", "$$", r"\(", r"\)", "`", "```", "{", "}", "{{", "}}", "[", "]", "(", ")", "](", "!["]
PARTS += ["[^", "]:", "*", "_", "\\", "<", ">", "<!--", "-->", "|", "|-|", "#", "-", ":", '"', "&"]
PARTS += ["\n", "\n\n", "\n    ", " ", "a", ";", ".", "7", "7", "7", "{label}", "[a](b)", "\ufdd0"]
PARTS += ["!!! note", '=== "', "- [x] ", "- [ ] ", "!!! question {#q}\n    ", "??? answer", "---\n"]
PARTS += ["<div>", "</div>", "<div markdown>", "<p>", "<b ", "title=", "<pre>", "<table>", "<td>"]
PARTS += ["$x$", "{is=n}", "{ .a }", "{{ n }}", "{{ counts }}", "![a](b.py)", "> ", "1. ", "&#55;"]
PARTS += ["\t", "\u00a0", "~~~", "```math\n", "<details>", "<summary>", "<svg>", "</body>", "<sup>"]
TEXTS = st.lists(st.sampled_from(PARTS), max_size=16).map("".join)
EXAMPLE_COUNT = int(os.environ.get("FITLINE_FUZZ_EXAMPLES", 0))
fuzz = settings(
    derandomize=not EXAMPLE_COUNT,
    max_examples=EXAMPLE_COUNT or 400,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)


@fuzz
@given(
    TEXTS | st.text(max_size=30),
    st.sampled_from(["checked", "arithmatex", "unannotated", "foreign"]),
)
def test_each_token_is_located_at_its_text(text, dialect):
    lexed = tokenize_page(SourceMap(PageSource("page.md", text), text), dialect)
    assert len(lexed.prose) == len(text)
    for token in lexed.tokens:
        if token.kind in ("formula", "value"):
            line = text.split("\n")[token.location.line - 1]
            assert line[token.location.column - 1 :].startswith(token.text.partition("\n")[0])


@pytest.fixture
def loader(course):
    return course.open().loader


@fuzz
@given(TEXTS)
def test_any_text_is_an_error_or_shows_only_the_numerals_that_it_claims(loader, text):
    document = loader.load_text(PageSource("page.md", text))
    root = parse_fragment(document.html)
    unread = ".//pre | .//code | .//sup | .//comment() | .//*[starts-with(@class, 'footnote-')]"
    for element in root.xpath(unread):
        element.clear(keep_tail=True)
        element.text = "a" if isinstance(element.tag, str) else ""
    shown = "".join(root.itertext())
    shown_count = sum(numeral.text.count("7") for numeral in find_numerals(shown))
    claimed_count = sum(claim.text.count("7") for claim in document.claims)
    assert document.diagnostics or shown_count <= claimed_count
    assert document.diagnostics or "\ufdd0" not in document.html
