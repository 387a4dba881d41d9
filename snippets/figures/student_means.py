import numpy as np
from credit_student import b0, b1, x, y
from figures.style import DATA, LINE, panels

jitter = np.random.default_rng(0).uniform(-0.12, 0.12, len(x))

figure, axes = panels(height=2.7)
axes.plot(x + jitter, y, "o", color=DATA, markersize=2.5, alpha=0.45)
axes.plot([0, 1], [b0, b0 + b1], "D-", color=LINE, markersize=7)
axes.set_xticks([0, 1], [f"{code}: {name}" for code, name in enumerate(["non-student", "student"])])
axes.set(ylabel="balance (dollars)", xlim=(-0.35, 1.35))
