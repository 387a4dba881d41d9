"""Print numbers, vectors and tables by R's rules."""

import sys
from decimal import Decimal

CONSOLE_WIDTH = 80
SMALLEST_P = sys.float_info.epsilon


def format_numbers(values, digits):
    """R's format(): one format for all the values, with enough decimal places for every one."""
    rounded = [Decimal(f"{value:.{digits - 1}e}").normalize() for value in values]
    decimals = max(0, *(-number.as_tuple().exponent for number in rounded))
    figures = max(len(number.as_tuple().digits) for number in rounded)
    fixed = [f"{value:z.{decimals}f}" for value in values]
    scientific = [f"{value:z.{figures - 1}e}" for value in values]
    cells = min(fixed, scientific, key=get_max_width)
    return [cell.rjust(get_max_width(cells)) for cell in cells]


def format_p_values(values, digits):
    """R's format.pval(): small and large values are formatted apart; tiny ones get a bound."""
    small = [value for value in values if SMALLEST_P <= value < 1e-4]
    large = [value for value in values if value >= 1e-4]
    formatted = {}
    for group in filter(None, [small, large]):
        formatted.update(zip(group, format_numbers(group, digits), strict=True))
    bound = format_numbers([SMALLEST_P], digits - 2)[0]
    separator = "" if digits == 3 and get_max_width(formatted.values()) <= 6 else " "
    return [formatted.get(value, f"<{separator}{bound}") for value in values]


def format_vector(names, cells):
    """The lines of a named vector, folded to fit the console."""
    width = get_max_width([*names, *cells])
    count = CONSOLE_WIDTH // (width + 1)
    return [
        "".join(f"{cell:>{width}} " for cell in row[start : start + count])
        for start in range(0, len(names), count)
        for row in (names, cells)
    ]


def format_table(row_names, columns):
    """The lines of a table. Columns that overflow the console start a new block below."""
    margin = [name.ljust(get_max_width(row_names)) for name in ["", *row_names]]
    lines, block = [], margin
    for heading, cells in columns.items():
        width = get_max_width([heading, *cells]) + 1
        if block is not margin and len(block[0]) + width >= CONSOLE_WIDTH:
            lines, block = lines + block, margin
        column = [heading, *cells]
        block = [line + cell.rjust(width) for line, cell in zip(block, column, strict=True)]
    return lines + block


def get_max_width(cells):
    return max(map(len, cells), default=0)
