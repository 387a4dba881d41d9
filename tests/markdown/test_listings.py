import pytest
from pytest_codeblocks import extract_from_file

PRINTS = (
    "```python\nprint(sum([1, 2]))\n```\n<!--pytest-codeblocks:expected-output-->\n```\n%s```\n"
)


def test_a_snippet_is_shown_with_what_it_prints(render_page, write):
    write("snippets/total.py", 'total = 1 + 2\nprint(f"total <{total}>")\n')
    shown = render_page("{{ snippet total }}")
    assert shown.startswith('<div class="snippet" data-snippet="total"')
    assert "<code>total = 1 + 2" in shown
    assert '<pre class="output">total &lt;3&gt;</pre>' in shown
    assert "output" not in render_page("{{ code total }}")
    assert "highlight" not in render_page("{{ output total }}")


def test_typed_numerals_that_a_reader_sees_are_errors_at_their_own_lines(check_page, write):
    write("snippets/helper.py", 'UNIT = "per 100 people"\nUNSEEN = "42 of them"\n')
    code = '''
        """Fit 5 points."""
        from helper import UNIT
        slope = 0.6  # about 0.7, as in Chapter 3
        print(f"slope {slope:.2f} {UNIT}; R² of b1 is {{:.1f}}".format(slope), "%5.1f" % slope)
        print("intercept 2.2", f"{10:.0f}", 11, f"{slope - slope:.1f}".rstrip("0"))
    '''
    write("snippets/typed.py", code)
    found = [" ".join(diagnostic.split()[:2]) for diagnostic in check_page("{{ snippet typed }}")]
    typed = ["1: 5", "3: 0.7", "5: 2.2", "5: 10", "5: 11"]
    assert found == ["snippets/helper.py:1: 100", *(f"snippets/typed.py:{at}" for at in typed)]


def test_a_fence_runs_and_its_output_is_compared(check_page):
    assert check_page(PRINTS % "3\n") == []
    assert check_page(PRINTS % "4\n") == ["6: the code prints '3' here, not '4' [wrong-output]"]
    assert check_page(PRINTS % "3\n3\n") == [
        "7: the code does not print this line: remove it [wrong-output]"
    ]
    assert check_page(PRINTS % "") == ["5: the code also prints '3': add that line [wrong-output]"]
    assert check_page(PRINTS.partition("<!--")[0])[0].startswith("1: this prints: follow it with")


def test_a_fence_that_raises_points_into_the_page(check_page):
    page = "!!! note\n    ```python\n    a = 1\n    b = a / 0\n    ```"
    assert check_page(page)[0].startswith("4: ZeroDivisionError: division by zero")


@pytest.mark.parametrize(
    "markdown",
    [
        "```py\npass\n```",
        '```python title="a"\npass\n```',
        "``` {.python}\npass\n```",
        "~~~python\npass\n~~~",
        "> ```python\n> pass\n> ```",
    ],
)
def test_every_spelling_of_a_python_fence_is_run(check_page, markdown):
    assert check_page(markdown) == []
    assert check_page(markdown.replace("pass", "1 / 0"))[0].startswith("2: ZeroDivisionError")


@pytest.mark.parametrize(
    "code",
    [
        'print("slope", -0.7)',
        'print("RSS {}".format(2.5))',
        'print("RSS %.3f" % 2.5)',
        'print("RSS {rss:.0%}".format(rss=round(0.6, 1)))',
        "print([2.2, 0.6])",
    ],
)
def test_a_constant_may_not_be_printed_as_if_computed(check_page, write, code):
    write("snippets/constant.py", f"x = 1\n{code}\n")
    diagnostic = check_page("{{ output constant }}")[0]
    assert diagnostic.startswith("snippets/constant.py:2: ")
    assert diagnostic.endswith("[typed-constant]")


@pytest.mark.parametrize(
    "markdown",
    [
        '```python\nif __name__ == "__main__":\n    pass\n```',
        "<!--pytest.mark.skip-->\n```python\npass\n```",
        "<!--pytest-codeblocks:skipfile-->\n```python\npass\n```",
    ],
)
def test_a_fence_that_pytest_would_skip_is_an_error(check_page, markdown):
    (diagnostic,) = check_page(markdown)
    assert "pytest" in diagnostic


def test_pytest_collects_every_python_fence_of_the_course(real_project):
    fence_count = 0
    for page in real_project.pages:
        if not page.is_notebook:
            blocks = extract_from_file(real_project.root / page.path)
            collected = sum(block.syntax == "python" for block in blocks)
            assert (
                real_project.load_document(page).html.count('<div class="snippet" data-shows')
                == collected
            )
            fence_count += collected
    assert fence_count


def test_numerals_in_code_quote_what_the_page_shows_or_carry_an_annotation(check_page, write):
    write("snippets/slope.py", 'b1 = 0.65\nprint(f"slope {-b1}")\n')
    shown = "\n\n{{ snippet slope }}"
    for quoted in ["`b1 = 0.65`", "`-0.65`", "`b1`", "`7`{label}", "```text\nslope -0.65\n```"]:
        assert check_page(quoted + shown) == []
    for invented in ["`b1 = 0.6`", "`65`", "`½`", "```text\nslope 0.65\n```"]:
        (diagnostic,) = check_page(invented + shown)
        assert "is not checked" in diagnostic
    assert check_page("```text {label}\nport 8000\n```") == []


def test_a_math_fence_is_a_display(check_page):
    assert check_page("```math\n\\hat\\beta_1 = S_{xy} / S_{xx}\n```") == []
    assert check_page("```math\n\\hat\\beta_1 = S_{xx} / S_{xy}\n```")[0].startswith("2: ")
