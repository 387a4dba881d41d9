"""Files as people save them."""

import pytest

from fitline.markdown.sources import MAX_PAGE_BYTES

CLEAN = r"""---
given: five_points
---
# The line

!!! note "By hand" {given="five_points"}
    The slope is 0.6{is="\hat\beta_1"}, as in Chapter 3.
    $$
    \hat\beta_0 = 4 - 0.6 \times 3
      = 2.3
    $$

    - The RSS is 2.5{is=rss}.

| Name | Value |
| --- | --- |
| RSE | 0.849{is=rse} |
"""
VARIANTS = {
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "BOM": "\ufeff" + CLEAN,
    "tabs": CLEAN.replace("    ", "\t").replace("- ", "-\t").replace("# ", "#\t"),
    "curly quotes": CLEAN.replace(' "', " “").replace('="', "=“").replace('"', "”"),
    "non-breaking spaces": CLEAN.replace(" ", "\u00a0").replace("\u00a0", " ", 1),
    "trailing spaces": CLEAN.replace("\n", " \n"),
}


@pytest.mark.parametrize("name", VARIANTS)
def test_a_page_gets_the_same_results_and_lines_however_it_was_saved(check_page, render_page, name):
    clean, shown = check_page(CLEAN.encode()), render_page(CLEAN.encode())
    assert [diagnostic.partition(":")[0] for diagnostic in clean] == ["10", "13", "17"]
    assert [
        " ".join(diagnostic.split()) for diagnostic in check_page(VARIANTS[name].encode())
    ] == clean
    assert "".join(render_page(VARIANTS[name].encode()).split()) == "".join(shown.split())


@pytest.mark.parametrize(("encoding", "line"), [("utf-16", 1), ("utf-16-le", 1), ("cp1252", 2)])
def test_another_encoding_is_named_as_the_cause(check_page, encoding, line):
    saved = ("Plain.\n" + "It costs £." * (encoding == "cp1252")).encode(encoding)
    assert check_page(saved) == [
        f"{line}: this file is not UTF-8 text: save it as UTF-8 [invalid-encoding]"
    ]


def test_a_page_past_the_limit_is_refused_unread(check_page):
    assert check_page(b"7 " * MAX_PAGE_BYTES) == [
        "1: this page is over the limit of 500,000 bytes: split it [limit-exceeded]"
    ]


def test_an_empty_page_is_clean(check_page, render_page):
    assert (check_page(""), render_page("").strip("<!->")) == ([], "")
