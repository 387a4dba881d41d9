"""Invent lessons: words, true formulas, NumPy and a figure, in no tool's format."""

import random
from dataclasses import dataclass
from itertools import count, cycle, islice

import numpy as np

PARTS = 5  # of a page of ordinary length

SUBJECTS = ["The fitted line", "Each residual", "A *steeper* slope", "The mean of the output"]
SUBJECTS += ["An outlier", "The **spread** of the inputs", "A larger sample", "The intercept"]
VERBS = ["changes", "explains", "depends on", "says little about", "shrinks", "is set by", "hides"]
OBJECTS = ["the typical miss", "the scatter in the plot", "our best prediction", "the total error"]
OBJECTS += ["the share explained", "the [first example](index.md)", "what `numpy` prints"]
ENDINGS = ["in this sample", "when the units change", "as the table shows", "for any data at all"]
ENDINGS += ["once the points are centred", "more than you might expect", "on average"]

# General claims. Each use gets a number of its own for K.
INLINE = [
    r"\sum_i (e_i + K) = K n",
    r"\sum_i (K e_i)^2 = K^2 \mathrm{RSS}",
    r"\mathrm{RSS}(K, \hat\beta_1) \ge \mathrm{RSS}",
    r"\sum_i (x_i - K) e_i = 0",
    r"K R^2 = K r^2",
]
DISPLAYS = [
    r"\sum_{i=1}^n (y_i - K)^2 = \mathrm{TSS} + n (\bar y - K)^2",
    r"\hat\beta_1 = \frac{\sum_i (x_i - \bar x)(y_i - K)}{S_{xx}}",
    r"\frac{\partial}{\partial\beta_0} \sum_i (y_i - \beta_0 - K)^2 = -2 n (\bar y - \beta_0 - K)",
    r"S_{xy} = \sum_{i=1}^n (x_i + K)(y_i - \bar y)",
    r"\mathrm{Var}(K \hat\beta_1) = \frac{K^2 \sigma^2}{S_{xx}}",
]

CODE = """import numpy as np

x = np.array({x})
y = np.array({y})

dx = x - x.mean()
b1 = np.sum(dx * (y - y.mean())) / np.sum(dx**2)
b0 = y.mean() - b1 * x.mean()
rss = np.sum((y - b0 - b1 * x) ** 2)

print(f"intercept {{b0:.2f}}, slope {{b1:.3f}}, RSS {{rss:.1f}}")
"""
DRAWING = """import matplotlib.pyplot as plt
import numpy as np

x = np.array({x})
y = np.array({y})

figure, axes = plt.subplots(figsize=(4.4, 2.9), layout="constrained")
axes.plot(x, y, "o", label="data")
axes.plot(x, np.polyval(np.polyfit(x, y, 1), x), label="fitted line")
axes.set(xlabel="input", ylabel="output")
axes.legend()
"""


@dataclass
class Part:
    name: str
    theory: str  # Markdown that is true of any data
    example: str  # Markdown about the data in `code`
    code: str
    drawing: str | None


class LessonGenerator:
    """Never writes the same formula twice."""

    def __init__(self):
        self.random = random.Random(0)
        self.constants, self.names = count(3), count(1)
        self.inline, self.displays = cycle(INLINE), cycle(DISPLAYS)
        self.written = set()

    def generate_page(self, parts=PARTS):
        """Each part has twelve formulas and a block of code. One in five has a figure."""
        return [self.generate_part(has_figure=index % PARTS == 2) for index in range(parts)]

    def generate_part(self, has_figure):
        general = [f"${tex}$" for tex in islice(self.inline, 3)] + [f"$${next(self.displays)}$$"]
        general = [tex.replace("K", str(next(self.constants))) for tex in general]
        while True:
            x = sorted(self.random.sample(range(1, 900), 5))
            y = [2 * each + self.random.randrange(10, 900) for each in x]
            if self.written.isdisjoint(worked := _format_worked_example(np.array(x), np.array(y))):
                break
        self.written.update(worked)
        return Part(
            f"sample{next(self.names)}",
            self.generate_prose(general),
            self.generate_prose(worked),
            CODE.format(x=x, y=y),
            DRAWING.format(x=x, y=y) if has_figure else None,
        )

    def generate_prose(self, formulas):
        text = ""
        for formula in formulas:
            words = " ".join(map(self.random.choice, (SUBJECTS, VERBS, OBJECTS, ENDINGS)))
            is_display = formula.startswith("$$")
            text += (
                f"{words}, and so\n\n{formula}\n\n" if is_display else f"{words}, so {formula}.\n"
            )
        return text.strip()


def _format_worked_example(x, y):
    b1, b0 = np.polyfit(x, y, 1)
    e = y - b0 - b1 * x
    sxx, sxy = np.cov(x, y)[0] * (len(x) - 1)
    return [
        rf"$\bar x = {x.sum()} / 5 = {x.mean():.1f}$",
        rf"$\bar y = {y.mean():.1f}$",
        rf"$S_{{xx}} = {sxx:.1f}$",
        rf"$$\hat\beta_1 = \frac{{S_{{xy}}}}{{S_{{xx}}}} = \frac{{{sxy:.1f}}}{{{sxx:.1f}}}"
        rf" \approx {b1:.3f}$$",
        rf"$\hat\beta_0 \approx {b0:.2f}$",
        rf"$e_1 \approx {e[0]:.2f}$",
        rf"$R^2 \approx {np.corrcoef(x, y)[0, 1] ** 2:.4f}$",
        rf"$$\mathrm{{RSE}} = \sqrt{{\frac{{\mathrm{{RSS}}}}{{n - 2}}}}"
        rf" \approx {np.sqrt(e @ e / 3):.2f}$$",
    ]
