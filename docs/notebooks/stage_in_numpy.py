# ---
# minutes: 25
# ---

# %% tags=["remove-cell"]
import figures.notebook_style  # noqa: F401

# %% [markdown]
# # The stage in NumPy
#
# !!! goals "After this lesson you can"
#     - Turn each formula of the stage into a line of NumPy.
#     - Test a fit against facts that must be true of it.
#     - Simulate overfitting, and the way that a slope varies between samples.
#
# If you can code a formula, you understand it. This notebook rebuilds the stage from nothing, one
# formula at a time. Before you read each output, try to predict it.
#
# To run it yourself, you need Jupyter and two packages: `pip install numpy matplotlib`.
# { .web-only }
#
# [Download the notebook](stage_in_numpy.ipynb){.md-button}
# { .web-only }
#
# ## The data
#
# Here are the five points again: hours of revision, and marks in a quiz. A NumPy array holds a
# whole column, and arithmetic on it acts on every entry at once. So `x - x.mean()` is all of the
# deviations $x_i - \bar x$, and `np.sum` plays the part of the sigma.
# %%
import matplotlib.pyplot as plt
import numpy as np

x = np.array([1, 2, 3, 4, 5])
y = np.array([2, 4, 5, 4, 5])
n = len(y)

dx = x - x.mean()
dy = y - y.mean()
print("dx:", dx)
print("dy:", dy)

# %% [markdown]
# ## Fit the line
#
# [Least squares](../stage/deriving.md) gives the slope first. The intercept then puts the line
# through the means.
#
# $$
# \begin{aligned}
# \hat\beta_1 &= \frac{\sum_{i=1}^n (x_i - \bar x)(y_i - \bar y)}{\sum_{i=1}^n (x_i - \bar x)^2} \\[6pt]
# \hat\beta_0 &= \bar y - \hat\beta_1 \bar x
# \end{aligned}
# $$

# %%
sxy = np.sum(dx * dy)
sxx = np.sum(dx**2)

b1 = sxy / sxx
b0 = y.mean() - b1 * x.mean()
print(f"intercept {b0:.1f}, slope {b1:.1f}")

# %% [markdown]
# The line is $\hat y = 2.2 + 0.6x$, as it was by hand.
#
# !!! question "A misplaced bracket" {#numpy-misplaced-bracket review="#fit-the-line"}
#     A friend moves the square outside the sum: they add up `dx`, and square the total. What do
#     they get for $S_{xx}$?
#
#     - [ ] The usual value, because the order does not matter.
#       > It does matter. Squaring first leaves no negative terms, so that nothing can cancel.
#     - [ ] A value that is too large.
#       > That would be so if every deviation were positive. But some are negative.
#     - [x] Zero, whatever the data.
#
#     ??? answer
#         Deviations from a mean always cancel: $\sum_i (x_i - \bar x) = 0$. The square of zero is
#         zero, so the slope divides by zero. A computer may leave a tiny rounding error instead, and
#         then print an enormous slope with no warning.
#
# ## Look at the residuals
#
# Each residual is the observed value minus the fitted one: $e_i = y_i - \hat y_i$. In the plot,
# `C0`, `C1` and so on are Matplotlib's names for its colours.

# %%
y_hat = b0 + b1 * x
e = y - y_hat
print("fitted:   ", y_hat.round(2))
print("residuals:", e.round(2))

plt.vlines(x, y, y_hat, "C3", label="residuals")
plt.plot(x, y_hat, "C1", label="fitted line")
plt.plot(x, y, "C0o", label="data")
plt.xlabel("Hours of revision")
plt.ylabel("Marks")
plt.legend(loc="lower right")
plt.show()

# %% [markdown]
# ![Five points about a rising line, each joined to it by a vertical residual.](cell)
# A point above the line has a positive residual. A point below it has a negative one.
#
# With an intercept, $\sum_i e_i = 0$ and $\sum_i x_i e_i = 0$ for any data. That
# makes them a good test of your code. A computer rounds as it goes, so ask whether each sum is
# *close* to zero, not whether it is equal.

# %%
print(np.isclose(np.sum(e), 0))
print(np.isclose(np.sum(x * e), 0))

# %% [markdown]
# ## Try to beat it
#
# Is this really the best line? Write the RSS as a function of any intercept and slope. Then try a
# great many lines at random.


# %%
def compute_rss(intercept, slope):
    e = y - (intercept + slope * x)
    return np.sum(e**2)


rng = np.random.default_rng(1)
guesses = rng.uniform(-5, 5, size=(20_000, 2))
best_guess = min(compute_rss(a, b) for a, b in guesses)

print(f"best guess:    {best_guess:.4f}")
minimum = compute_rss(b0, b1)
print(f"least squares: {minimum:.4f}")

# %% [markdown]
# The guesses come close, and none wins. Calculus found the bottom of the bowl with no search.
#
# ## Measure the fit {#score-the-line}
#
# Both measures start from the RSS. [R²](../stage/scoring.md) compares it with the TSS, and has no
# units. [The RSE](../stage/rse.md) estimates the errors' standard deviation, in the response's units.
#
# $$
# \begin{aligned}
# R^2 &= 1 - \frac{\mathrm{RSS}}{\mathrm{TSS}} \\[6pt]
# \mathrm{RSE} &= \sqrt{\frac{\mathrm{RSS}}{n - 2}}
# \end{aligned}
# $$

# %%
rss = np.sum(e**2)
tss = np.sum(dy**2)

r2 = 1 - rss / tss
rse = np.sqrt(rss / (n - 2))
r = np.corrcoef(x, y)[0, 1]

print(f"RSS {rss:.1f}, TSS {tss:.1f}")
print(f"R² {r2:.3f}, r² {r**2:.3f}")
print(f"RSE {rse:.3f}")

# %% [markdown]
# The line explains 60%{is=r2} of the variance, and the RSE is 0.894{is=rse} marks. NumPy's
# own correlation confirms that $R^2 = r^2$.
#
# !!! question "A tempting short cut" {#numpy-std-short-cut kind=numeric is=rmse review="../stage/rse.md#rse-and-rmse"}
#     `np.std` squares the deviations from the mean, divides their sum by $n$, and takes the root.
#     Here $\mathrm{RSS} = 2.4$ and $n = 5$. What does `np.std(e)` return, to three decimal places?
#
#     - [x] 0.693
#     - [ ] 0.894{is=rse}
#       > That is the RSE, which divides by $n - 2$. NumPy does not know that a line was fitted.
#     - [ ] 0.775{is="\sqrt{\mathrm{RSS} / (n - 1)}"}
#       > You took one from $n$, as for a sample standard deviation. By default, NumPy does not.
#     - [ ] 0.480{is="\mathrm{RSS} / n"}
#       > That is the variance. Take its square root.
#
#     ??? answer
#         With an intercept the residuals have mean zero, so their squared deviations sum to the RSS.
#
#         $$\mathrm{RMSE} = \sqrt{\frac{2.4}{5}} \approx 0.693$$
#
#         This is smaller than the RSE, so `np.std(e)` flatters the fit.
#
# ## Add flexibility
#
# `np.polyfit` fits a polynomial of any degree by least squares. Each degree adds one parameter.
# Follow the RSS as the degree rises, and ask each curve to predict one step beyond the data.

# %%
x_next = 6
grid = np.linspace(1, x_next, 100)

print("degree   RSS  prediction")
for degree in range(1, n):
    curve = np.polyfit(x, y, degree)
    fitted = np.polyval(curve, x)
    curve_rss = np.sum((y - fitted) ** 2)
    prediction = np.polyval(curve, x_next)
    start = f"{degree:6} {curve_rss:5.2f}"
    print(f"{start} {prediction:11.1f}")

line = b0 + b1 * grid
polynomial = np.polyval(curve, grid)
name = f"degree {degree}"
plt.plot(grid, line, "C1", label="line")
plt.plot(grid, polynomial, "C2--", label=name)
plt.plot(x, y, "C0o", label="data")
plt.xlabel("Hours of revision")
plt.ylabel("Marks")
plt.legend()
plt.show()

# %% [markdown]
# ![A dashed curve passes through all five points, then shoots upwards. The line rises gently.](cell)
# The most flexible curve meets every point. Just past the last one, it takes off.
#
# The RSS falls at every step, and reaches zero when there are as many parameters as points. But the
# predictions swing about. The last curve promises 17{is=prediction} marks for one more hour, to
# students who have never scored more than 5{is="y[2]"}. It has
# [fitted the noise](../stage/flexibility.md#overfitting). Any prediction outside the data is
# risky, and a flexible curve makes it far more so.
#
# !!! question "Choosing a degree" {#numpy-choosing-a-degree review="../stage/flexibility.md#overfitting"}
#     You want the degree that will predict best for new students. How should you find it?
#
#     - [ ] Take the degree with the smallest RSS in the table.
#       > That RSS is measured on the points used for fitting. It can never rise with the degree, so it
#       > always favours the most flexible curve.
#     - [x] Compare the curves on held-out validation points.
#     - [ ] Take the degree with the largest $R^2$.
#       > The TSS is the same for every curve, so the largest $R^2$ is just the smallest RSS again.
#     - [ ] Always take the line, because it has the fewest parameters.
#       > A line varies least from sample to sample. But if the truth is curved, the line is biased.
#
#     ??? answer
#         Use validation data, or cross-validation. Training error rewards a curve for following the
#         noise. Keep any test set for one final assessment of the curve that you choose.
#
# ## Draw many samples
#
# In real life you get one sample, and never see the true line. In a simulation you choose the true
# line, and can have as many samples as you like. Keep the same $x_i$, draw fresh errors each time,
# and fit each sample. The theory says that the slopes centre on the true one, with variance
#
# $$\mathrm{Var}(\hat\beta_1) = \frac{\sigma^2}{S_{xx}}$$

# %%
beta0, beta1, sigma = 2, 0.5, 1.2

estimated = []
for _ in range(10_000):
    errors = rng.normal(0, sigma, n)
    sample = beta0 + beta1 * x + errors
    centred = sample - sample.mean()
    estimated.append(np.sum(dx * centred) / sxx)

negative = np.mean(np.array(estimated) < 0)
print(f"mean slope  {np.mean(estimated):.3f}")
print(f"  in theory {beta1:.3f}")
print(f"variance    {np.var(estimated):.3f}")
print(f"  in theory {sigma**2 / sxx:.3f}")
print(f"negative slopes {negative:.0%}")

plt.hist(estimated, 40, color="C0", alpha=0.4)
plt.axvline(beta1, c="C4", label="true slope")
plt.xlabel("Estimated slope")
plt.ylabel("Samples")
plt.legend()
plt.show()

# %% [markdown]
# ![A bell-shaped histogram of slopes, centred on the true slope. Its left tail passes zero.](cell)
# The estimator is unbiased, but any one estimate can be far out.
#
# Simulation and theory agree closely. Notice the left tail: in {{ negative:.0%}} of the samples
# the fitted line slopes *down*, although the true one slopes up. Five points are not many.
#
# !!! question "Spread the predictor" {#numpy-spread-the-inputs kind=numeric is="\sigma^2 / (4 S_{xx})" review="../stage/flexibility.md#how-much-the-slope-varies"}
#     Here $\sigma = 1.2$ and $S_{xx} = 10$. You double every value in `x`, and run the notebook again.
#     What variance does the theory now give for the slope?
#
#     - [x] 0.036
#     - [ ] 0.072{is="\sigma^2 / (2 S_{xx})"}
#       > Each deviation doubles, and then it is *squared*.
#     - [ ] 0.144{is="\sigma^2 / S_{xx}"}
#       > That is the old variance. The errors are the same, but $x$ is more spread out.
#     - [ ] 0.576{is="4 \sigma^2 / S_{xx}"}
#       > $S_{xx}$ is in the denominator. A wider spread makes the slope steadier.
#
#     ??? answer
#         Doubling each deviation multiplies $S_{xx}$ by four. So the variance falls to
#
#         $$\frac{\sigma^2}{4 S_{xx}} = \frac{1.2^2}{4 \times 10} = 0.036$$
#
# ## Your turn
#
# Change the data in the first cell, and run everything again. Predict what will happen first.
#
# 1. Add the same amount to every value of `y`. Which of the intercept, slope, $R^2$ and RSE change?
# 2. Double every value of `y`. Which change now?
# 3. Make all the values of `x` equal. What goes wrong, and why?
#
# ??? answer "What you should find"
#     1. Only the intercept. The line moves up with the points, so the residuals stay as they were.
#     2. The intercept, slope and RSE all double. $R^2$ has no units, so it stays the same.
#     3. $S_{xx}$ is zero, so the slope is `nan`: not a number. Points in one vertical stack say
#        nothing about a slope.
#
# !!! remember
#     - An array is a whole column, and `np.sum` is the sigma.
#     - Test a fit: with an intercept, its residuals must sum to zero, up to rounding.
#     - `np.std` divides by $n$. The RSE of a line divides by $n - 2$.
#     - A simulation lets you check a formula against a truth that you chose.
