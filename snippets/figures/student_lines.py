import numpy as np
from credit_interaction import X, dummy, x, y
from figures.style import DATA, EXTRA, panels

GROUPS = [("non-students", DATA, "o", "-"), ("students", EXTRA, "^", "--")]
ends = np.array([x.min(), x.max()])

figure, both = panels(1, 2, height=3, sharey=True)
for axes, title, column_count in zip(both, ["Additive", "With interaction"], [3, 4], strict=True):
    estimates = np.linalg.lstsq(X[:, :column_count], y)[0]
    for code, (label, colour, marker, linestyle) in enumerate(GROUPS):
        rows = np.array([[1, end, code, end * code] for end in ends])[:, :column_count]
        in_group = dummy == code
        axes.plot(x[in_group], y[in_group], marker, color=colour, ms=2 + code, alpha=0.2 + code / 4)
        axes.plot(ends, rows @ estimates, linestyle, color=colour, linewidth=2.2, label=label)
    axes.set(title=title, xlabel="income (thousands)")
both[0].set_ylabel("balance (dollars)")
figure.legend(*both[0].get_legend_handles_labels(), loc="outside lower center", ncols=2)
