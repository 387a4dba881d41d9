"""The comparison is fair only while every tool gets the same, stated, amount of work."""

import re

from benchmarks.courses import (
    edit_sentence,
    generate_lessons,
    write_fitline_course,
    write_peer_course,
)

FORMULA = re.compile(r"\$+[^$]+\$+")
FENCE = re.compile(r"```.*?```", re.S)


def test_both_formats_hold_the_same_formulas_and_no_two_are_alike(tmp_path):
    pages, seen = generate_lessons(), set()
    ours, peer = (
        write_fitline_course(tmp_path / "ours", pages),
        write_peer_course(tmp_path / "peer", pages),
    )
    for name in pages:
        mine, theirs = ((course / f"docs/{name}.md").read_text() for course in (ours, peer))
        assert FORMULA.findall(mine) == FORMULA.findall(theirs)
        assert mine.count("{{ snippet") == theirs.count('source="above"') == 5
        assert mine.count("![") == theirs.count('html="on"') == 1
        assert 800 < len(FORMULA.sub("", FENCE.sub("", theirs)).split()) < 1000
        seen.update(FORMULA.findall(mine))
    assert len(seen) == 12 * 60


def test_every_formula_is_executed_and_an_edit_keeps_the_page_right(course):
    write_fitline_course(course.root, generate_lessons(page_count=1))
    page = course.root / "docs/index.md"
    word = edit_sentence(page)
    result = course.check()
    assert not result.diagnostics
    assert result.counts["executed"] >= 60
    assert word in course.get_html("docs/index.md")
    page.write_text(page.read_text().replace("n - 2", "n - 1"))
    assert len(course.check().diagnostics) == 5
