"""Markdown tables of critical values of t and F."""

from math import inf

from scipy.special import chdtri, fdtri, ndtri, stdtrit

RESIDUAL_DFS = [*range(1, 31), 40, 60, 120, inf]
T_LEVELS = [0.1, 0.05, 0.02, 0.01]
NUMERATOR_DFS = [1, 2, 3, 4, 5]


def compute_critical_t(df, alpha):
    """The two-sided critical value."""
    return ndtri(1 - alpha / 2) if df == inf else stdtrit(df, 1 - alpha / 2)


def compute_critical_f(numerator_df, df, alpha):
    if df == inf:
        return chdtri(numerator_df, alpha) / numerator_df
    return fdtri(numerator_df, df, 1 - alpha)


def format_table(headers, format_cells):
    """One row for each of RESIDUAL_DFS, whose cells are format_cells(df)."""
    rows = [["df", *headers], ["--:"] * (len(headers) + 1)]
    rows += [[f"**{'∞' if df == inf else df}**", *format_cells(df)] for df in RESIDUAL_DFS]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def format_t_table():
    return format_table(
        [f"{alpha:.2f}" for alpha in T_LEVELS],
        lambda df: [f"{compute_critical_t(df, alpha):.3f}" for alpha in T_LEVELS],
    )


def format_f_table(alpha):
    def format_cells(df):
        values = [compute_critical_f(numerator_df, df, alpha) for numerator_df in NUMERATOR_DFS]
        return [f"{value:.2f}" if value < 100 else f"{value:.4g}" for value in values]

    return format_table(list(map(str, NUMERATOR_DFS)), format_cells)
