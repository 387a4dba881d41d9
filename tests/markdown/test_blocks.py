import pytest

EVERYWHERE = """
    ---
    title: Title 1
    description: About $a$ and 2
    ---
    # Heading 3 $b$

    Words 4 [link 5 $c$](x.md "title 6") and a note.[^n]

    - item 7 $d$
        - nested 8

    > quoted 9

    Term 10
    :   meaning 11

    !!! note "Call-out 12 $e$"
        body 13

    ??? derivation "Fold 14"
        $$f$$

    === "Tab 15 $g$"
        inside 16

    | head 17 | $h$ |
    |---|---|
    | cell 18 | $|k|$ |

    [^n]: Footnote 19 $m$.
"""


def test_every_numeral_and_formula_is_claimed_at_its_own_location(parse_page, course):
    page = parse_page(EVERYWHERE)
    assert page.diagnostics == []
    texts = {
        kind: [c.text for c in page.claims if c.kind == kind] for kind in ("numeral", "formula")
    }
    assert texts["numeral"] == [str(number) for number in range(1, 20)]
    assert texts["formula"] == [*"abcdefgh", "|k|", "m"]
    lines = (course.root / page.path).read_text().split("\n")
    for claim in page.claims[3:]:  # those of the front matter have only a line
        location = claim.location
        assert lines[location.line - 1][location.column - 1 :][: location.width] == claim.text


def test_given_lasts_until_a_heading_of_the_same_or_a_higher_level(parse_page, write):
    write("snippets/notation/exam.py", "")
    page = parse_page("""
        ---
        given: exam
        ---
        ## One {given=five_points}
        $a$
        ### Deeper
        $b${given=book}
        !!! note {given=general}
            $c$
        ## Two
        $d$
    """)
    exam, five = ("exam",), ("five_points",)
    expected = [(exam, five), (exam, five, ("book",)), (exam, five, ("general",)), (exam,)]
    assert [claim.given for claim in page.claims] == expected


def map_premises(page):
    return {claim.text: "".join(p.text for p in claim.premises) for claim in page.claims}


def test_a_supposition_lasts_for_its_paragraph_and_the_displays_after_it(parse_page):
    page = parse_page("$a$ $s${suppose} $b$\n\n$$c$$\n\n$$d$$.\n\nThen $e$.\n\n$$f$$")
    assert map_premises(page) == {"a": "", "s": "", "b": "s", "c": "s", "d": "s", "e": "", "f": ""}


def test_a_definition_lasts_until_its_section_or_admonition_ends(parse_page):
    page = parse_page("""
        ## One
        - $d${define}
        - $a$

        !!! note
            $k${define}

            $b$

        ### Deeper
        $c$
        ## Two
        $e$
    """)
    assert map_premises(page) == {"d": "", "a": "d", "k": "d", "b": "dk", "c": "d", "e": ""}


def test_structural_numbers_are_counted_apart_from_labels(course, write):
    write("docs/a.md", "---\nminutes: 15\n---\n1. Step 1{label}\n2. Chapter 3\n")
    assert course.check().counts == {"structural": 3, "labels": 1, "cited": 1}


def test_a_wrapped_line_that_starts_with_a_number_is_not_a_list(parse_page):
    assert [claim.text for claim in parse_page("The total is\n15. That is all.").claims] == ["15"]


@pytest.mark.parametrize(
    ("markdown", "line", "cause"),
    [
        ("---\nminuets: 5\n---", 2, "did you mean minutes?"),
        ("---\nexam: true\nminutes: soon\n---", 3, "a whole number"),
        ("---\nexam: true\ntitle: a: b\n---", 3, "not valid YAML"),
        ("---\ngiven: nothing\n---", 2, "no example or notation called nothing"),
        ("---\nminutes: 5\n# Title", 1, "ends with another ---"),
        ("Words.\n\n!!! note A title: here\n    Body.", 3, '!!! note "Title"'),
        ("Some words:\n- a\n- b", 2, "a blank line before it"),
        ("---\na: " + "[" * 3000 + "]" * 3000 + "\n---", 2, "nest"),
        ("<div>" * 300 + "2.2", 1, "limit of 60 deep"),
        ("<!--\n```python\nwrong\n```\n-->", 2, "even inside a comment"),
        ("Words.\n```\ncode", 2, "never closed"),
        ("<!-- open", 1, "never closed"),
        ("{{ snipet five_points }}", 1, "did you mean snippet?"),
        ("{{ snippet five_pints }}", 1, "did you mean five_points?"),
        ("{{ app own-date }}", 1, "did you mean own-data?"),
        ("{{ output five_points }}", 1, "prints nothing"),
        ("# A {is=b1}", 1, "not valid on this heading"),
        ("# A {#a}\n## B {#a}", 2, "used twice"),
        ("A note.[^a]", 1, "no definition"),
        (">" * 100 + " deep", 1, "limit of 20 deep"),
    ],
)
def test_a_malformed_block_is_one_error_at_its_line(parse_page, markdown, line, cause):
    (diagnostic,) = parse_page(markdown + "\n").diagnostics
    assert cause in diagnostic.message
    assert diagnostic.location.line == line


def test_values_are_printed_from_the_example(render_page, check_page):
    page = "# A {given=five_points}\n{{ rse:.3f }}; {{ n }}; {{ n:d }}; {{ r2:.0% }}; {{ e:.1f }}"
    assert "0.894; 5; 5; 60%; −0.8, 0.6, 1.0, −0.6, −0.2" in render_page(page)
    assert check_page(page) == []


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ("{{ rse }}", "outside an example"),
        ("{{ rsee }}{given=five_points}", "did you mean rse?"),
        ("{{ rse:d }}{given=five_points}", "cannot be printed as d"),
    ],
)
def test_a_value_that_cannot_be_printed_is_an_error(check_page, value, cause):
    (diagnostic,) = check_page(f"It is {value}.")
    assert cause in diagnostic


def test_indented_code_is_shown_as_typed(check_page, render_page):
    page = "Words.\n\n    echo $a$ {given=b} {{ c }}"
    assert check_page(page) == []
    assert "echo $a$ {given=b} {{ c }}" in render_page(page)


def test_a_display_in_a_block_quote_loses_its_markers(check_page):
    assert check_page("> $$\n> n\n> = n\n> $$") == []


@pytest.mark.parametrize(
    "markdown",
    [
        "Text (1) here.\n{ .annotate }\n\n1. A note.",
        "!!! note annotate\n    Text (1) here.\n\n1. A note.",
        "```yaml\nkey: value # (1)!\n```\n\n1. A note.",
        "A table.\n/// table-caption\nIts caption.\n///",
    ],
)
def test_numbers_that_material_writes_or_reads_claim_nothing(check_page, markdown):
    assert check_page(markdown) == []


@pytest.mark.parametrize(
    ("markdown", "line"),
    [
        ('Words.\n\n## Slope {data-toc-label="Slope 7.7"}', 3),
        ("---\nminutes: 5\ntags: [week 1, R² = 7.7]\n---\n", 3),
        ("Text (7.7) here.\n{ .annotate }", 1),
        ("It is .{{ n }}{given=five_points}", 1),
    ],
)
def test_a_number_that_is_shown_elsewhere_is_checked(check_page, markdown, line):
    assert {each.partition(":")[0] for each in check_page(markdown)} == {str(line)}
