import json
import re

import pytest

from fitline.diagnostics import SourceLocation

GENERATOR = "snippets/drills/drill_rse.py"


@pytest.fixture(autouse=True)
def write_generator(course, write, root):
    deck = (root / "snippets/drills/deck.py").read_text().replace("COUNT = 30", "COUNT = 3")
    write("docs/index.md", "# Drills\n\n{{ drill rse }}\n")
    write("snippets/drills/deck.py", deck)
    write(GENERATOR, (root / GENERATOR).read_bytes())


def list_drills(course, kind):
    return course.open().load_drill_set(kind, SourceLocation("docs/index.md", 3)).html


def replace_text(course, old, new, path=GENERATOR):
    text = (course.root / path).read_text()
    assert old in text
    (course.root / path).write_text(text.replace(old, new))
    return text[: text.index(old)].count("\n") + 1


def test_a_wrong_formula_fails_at_its_line_of_the_generator_even_after_a_clean_check(course):
    clean = course.check()
    assert clean.diagnostics == []
    assert clean.counts["executed"] >= 9
    line = replace_text(course, "{@n - @p - 1}", "{@n - @p + 1}")
    locations = {
        (f.location.path, f.location.line)
        for f in course.check().diagnostics
        if "in drill" in f.message
    }
    assert (GENERATOR, line) in locations


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("rse = np.sqrt(rss / df)", "rse = np.sqrt(rss / df) * 1.1"),
        ("(np.sqrt(rss / n),", "(np.sqrt(rss / n) + 0.123,"),
        ("fitted to {n}{{is=n}} points leaves", "fitted to {n + 1}{{is=n}} points leaves"),
    ],
    ids=["key", "known mistake", "stem"],
)
def test_a_wrong_number_fails(course, old, new):
    replace_text(course, old, new)
    diagnostics = course.check().diagnostics
    assert {diagnostic.location.path for diagnostic in diagnostics} == {GENERATOR}
    assert all(diagnostic.message.startswith("in drill 1,") for diagnostic in diagnostics)


def test_a_clean_result_is_kept_until_the_notation_changes(course, write, monkeypatch):
    counts = course.check().counts
    with monkeypatch.context() as patch:
        patch.delattr("fitline.drills.DrillSetBuilder.build_set")
        assert course.check().counts == counts
    write("snippets/notation/default.py", "def df_residual(n, p):\n    return n - p\n")
    assert course.check().diagnostics != []


def test_an_unknown_kind_lists_the_known_ones(course):
    replace_text(course, "drill rse", "drill rsq", "docs/index.md")
    [diagnostic] = course.check().diagnostics
    assert str(diagnostic).startswith("docs/index.md:3:")
    assert "the kinds are: rse" in diagnostic.message
    assert list_drills(course, "rsq") == []


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("print('hello')", "JSON list"),
        ("print([])", "JSON list"),
        ("""print('[{"markdown": "", "values": {"n": "five"}}]')""", "JSON list"),
        ("1 / 0", "ZeroDivisionError"),
    ],
)
def test_a_broken_generator_is_an_error(course, code, message):
    (course.root / GENERATOR).write_text(code)
    [diagnostic] = course.check().diagnostics
    assert diagnostic.location.path == GENERATOR
    assert message in diagnostic.message
    assert list_drills(course, "rse") == []


def test_the_guides_example_passes(course, root):
    [code] = re.findall(r"```python\n(.*?)```", (root / "guide/drills.md").read_text(), re.S)
    (course.root / "snippets/drills/drill_df.py").write_text(code)
    replace_text(course, "drill rse", "drill df", "docs/index.md")
    assert course.check().diagnostics == []
    assert ['id="drill-df-2"' in html for html in list_drills(course, "df")[:2]] == [False, True]


@pytest.mark.parametrize("kind", ["line", "r2", "rse", "r", "summary"])
def test_each_kind_has_thirty_different_drills_with_known_mistakes(real_project, kind):
    drills = json.loads(real_project.snippets.run(f"drill_{kind}").output)
    texts = {re.sub(r"#drill-\S+", "", drill["markdown"]) for drill in drills}
    assert len(texts) >= 30
    for question in (part for text in texts for part in text.split("!!! question")[1:]):
        assert question.count("- [ ]") >= 2, question
