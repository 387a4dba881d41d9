"""One look for every figure. The site swaps each of these colours for its dark counterpart."""

import matplotlib.pyplot as plt

INK = "#24292f"  # text and axes
PAPER = "#ffffff"
DATA = "#1f4e8c"
LINE = "#d9730d"
RESIDUAL = "#b0266b"
MEAN = "#6e7781"  # the mean, the true line and other references
EXTRA = "#0f8a7a"  # test data, a second model
FAINT = "#d5dae0"  # grids and contours

plt.rcParams.update(
    {
        "font.size": 10,
        "axes.titlesize": 10,
        "mathtext.fontset": "dejavusans",
        "text.color": INK,
        "axes.labelcolor": INK,
        "axes.edgecolor": MEAN,
        "xtick.color": MEAN,
        "ytick.color": MEAN,
        "xtick.labelcolor": INK,
        "ytick.labelcolor": INK,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.facecolor": "none",
        "figure.facecolor": "none",
        "grid.color": FAINT,
        "legend.frameon": False,
        "lines.linewidth": 1.8,
        "lines.markersize": 5,
    }
)


def panels(rows=1, columns=1, height=2.9, **options):
    """Start a figure narrow enough that its text stays legible on a phone."""
    return plt.subplots(rows, columns, figsize=(4.4, height), layout="constrained", **options)
