"""What the real-data notebook says in words, which the checker cannot read."""

import pytest

from fitline.execution.runner import SnippetRunner


@pytest.fixture(scope="module")
def get_printed_rows(root):
    """A function that returns the output rows with first_word and column_count numbers."""
    snippets = SnippetRunner(root)
    cells = [name for name in snippets.list_names() if name.startswith("real_data:")]
    rows = [line.split() for name in cells for line in snippets.run(name).output.splitlines()]
    return lambda first_word, column_count: [
        [float(cell) for cell in row[1:]]
        for row in rows
        if row[:1] == [first_word] and len(row) == column_count + 1
    ]


def test_poverty_has_the_higher_r2_only_with_dc_and_without_logarithms(get_printed_rows):
    comparisons = zip(get_printed_rows("poverty", 3), get_printed_rows("hs_grad", 3), strict=True)
    assert [poverty[2] > school[2] for poverty, school in comparisons] == [
        True,
        False,
        False,
        False,
    ]


def test_dc_is_influential_in_the_first_fit_but_not_the_last(get_printed_rows):
    (first,), (last,) = get_printed_rows("DC", 1)
    assert first > 0.9 > 0.2 > last
    with_dc, without_dc = (row[0] for row in get_printed_rows("hs_grad", 3)[2:])
    assert with_dc == pytest.approx(without_dc, rel=0.02)


def test_noise_raises_r2_and_lowers_the_adjusted_r2(get_printed_rows):
    [alone], [urban], [noise] = (
        get_printed_rows(name, 4) for name in ("hs_grad", "urban", "noise")
    )
    assert noise[1] > urban[1]
    assert noise[2] < urban[2]
    assert 0 < noise[3] / alone[3] < 1 / 3


def test_linearity_fails_for_the_logarithm(get_printed_rows):
    assert get_printed_rows("p-value", 1) == [[0.00045]]
