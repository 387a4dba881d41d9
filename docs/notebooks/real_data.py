# ---
# minutes: 40
# ---

# %% tags=["remove-cell"]
import figures.notebook_style  # noqa: F401

# %% [markdown]
# # A whole analysis on real data
#
# !!! goals "After this lesson you can"
#     - Take a question from raw rows to a report in plain words.
#     - Spot an influential point, and deal with it honestly.
#     - Read a slope and a prediction after taking logarithms.
#     - Compare models that have different numbers of predictors.
#
# In [the case study](../beyond/case-study.md) we had two summaries and no data. Here we have the
# rows, and a question of the same shape: **which better predicts the murder rate of a US state, its
# poverty or its education?** Our first answer will not survive. Watch for the plot that gives it
# away. This lesson goes **beyond the stage**.
#
# To run this notebook yourself, you need Jupyter and three packages:
# `pip install numpy matplotlib statsmodels`.
# { .web-only }
#
# [Download the notebook](real_data.ipynb){.md-button}
# { .web-only }
#
# ## Explore
#
# The `statecrime` data come with statsmodels, and are in the public domain. They are for
# 2009{cite=statecrime.year}, from the Statistical Abstract of the United States. Before any fitting,
# find out what a row is and what each column means.
#
# | Column | Meaning |
# |---|---|
# | `murder` | Murders in the year, per 100,000{cite=statecrime.per} people |
# | `poverty` | Percentage of people below the poverty line |
# | `hs_grad` | Percentage who finished high school |
# | `urban` | Percentage who live in large urban areas, at the 2010{cite=statecrime.census} census |
# %%
import matplotlib.pyplot as plt
import numpy as np
import statsmodels.api as sm
from statsmodels.formula.api import ols

crime = sm.datasets.statecrime.load_pandas().data
columns = ["murder", "poverty", "hs_grad", "urban"]
short_names = {"District of Columbia": "DC"}
states = crime[columns].rename(short_names)

n = len(states)
missing = states.isna().sum().sum()
print(f"{n} rows, {missing} missing values")
print(states.agg(["min", "median", "max"]))

# %% [markdown]
# There are $n = 51$ rows: one for each state, and one for the District of Columbia (DC). Two
# troubles of the case study are gone already. The response is a rate, so a state does not score high
# just by being large. And no place appears twice.
#
# The largest murder rate is about five times the median. Plot the data to see why.

# %%
labels = {
    "poverty": "In poverty (%)",
    "hs_grad": "Finished school (%)",
}

_, pair = plt.subplots(ncols=2, sharey=True)
for axes, name in zip(pair, labels, strict=True):
    axes.plot(states[name], states.murder, "C0.")
    position = states.loc["DC", [name, "murder"]]
    axes.annotate("DC ", position, ha="right")
    axes.set_xlabel(labels[name])
pair[0].set_ylabel("Murder rate")
plt.show()

# %% [markdown]
# ![Two scatter plots. The murder rate rises with poverty and falls with schooling. DC lies far above every state in both.](cell)
# Both predictors show a trend, and one point stands far from the rest.
#
# ## Choose a predictor, and fit {#choose-an-input-and-fit}
#
# Fit a line to each. As in R, `murder ~ poverty` means "murder, predicted from poverty, with an
# intercept". The response and the rows are the same, so the RSE is a fair comparison.
# statsmodels calls the square of the RSE `scale`.


# %%
def compare_predictors(response, rows):
    print("predictor  slope    RSE     R²")
    for name in labels:
        formula = f"{response} ~ {name}"
        fit = ols(formula, rows).fit()
        slope = fit.params[name]
        rse = np.sqrt(fit.scale)
        cells = f"{rse:6.3f} {fit.rsquared:6.3f}"
        print(f"{name} {slope:8.3f} {cells}")


compare_predictors("murder", states)

# %% [markdown]
# Poverty has the smaller RSE. So take it, for now, and look at its line.

# %%
first = ols("murder ~ poverty", states).fit()
print(first.params.round(3).to_string())

# %% tags=["remove-cell"]
first_slope, first_r2 = first.params["poverty"], first.rsquared
raw_rse = np.sqrt(ols("murder ~ hs_grad", states).fit().scale)

# %% [markdown]
# States with one percentage point more poverty have, on average, 0.635{is=first_slope} more murders
# per 100,000{cite=statecrime.per} people. The line explains 29%{is=first_r2} of the variance. It is
# tempting to stop here.
#
# ## Diagnose
#
# No summary can tell you whether [the assumptions](../beyond/assumptions.md) hold. Two plots help.
# Residuals against fitted values should form a level band of even width. Sorted residuals against
# normal quantiles, a Q–Q plot, should follow a straight line.


# %%
def plot_diagnostics(fit):
    fitted, e = fit.fittedvalues, fit.resid
    _, pair = plt.subplots(ncols=2, sharey=True)
    left, right = pair
    left.axhline(0, color="C4")
    left.plot(fitted, e, "C3.")
    left.annotate(" DC", (fitted["DC"], e["DC"]))
    left.set_xlabel("Fitted value")
    left.set_ylabel("Residual")

    normal = sm.ProbPlot(e).theoretical_quantiles
    ideal = np.sqrt(fit.scale) * normal
    right.plot(normal, ideal, "C4")
    right.plot(normal, np.sort(e), "C3.")
    right.set_xlabel("Normal quantile")
    plt.show()


plot_diagnostics(first)

# %% [markdown]
# ![A residual plot and a Q–Q plot. In both, DC lies far above all the other points.](cell)
# One residual dwarfs the rest. The others are skewed too: they reach further up than down.
#
# DC is an outlier. Does it also move the line? Cook's distance measures how far the fitted values
# shift when one row is left out.


# %%
def print_most_influential(fit):
    influence = fit.get_influence()
    distances, _ = influence.cooks_distance
    cook = states.assign(cook=distances).cook
    top = cook.nlargest(3).round(2)
    print(top.to_string(header=False))


print_most_influential(first)

# %% [markdown]
# DC has far more influence than any state. So put the plain question: would our choice be the same
# without it?

# %%
without_dc = states.drop("DC")
compare_predictors("murder", without_dc)

# %% [markdown]
# It would not. The poverty slope shrinks by about a quarter, and **education now wins easily**. Our
# first answer hung on a single row.
#
# !!! question "What to do about DC" {#real-data-outlier review="#diagnose"}
#     DC's rate is not a typing error. But DC is a single city, while every other row is a whole
#     state. What should you do?
#
#     - [ ] Delete it without comment, because the fit improves.
#       > Dropping the worst point nearly always improves a fit. That is no reason to do it, and hiding
#       > it misleads your reader.
#     - [ ] Keep it without comment, because real data must never be left out.
#       > Then your reader would not know that the conclusion rests on one unusual row.
#     - [ ] Replace its rate with the mean, so that it does no harm.
#       > That invents a data point, and makes the fit look more certain than it is.
#     - [x] Fit with it and without it, and report what changes.
#
#     ??? answer
#         Report both. There is a real case for leaving DC out, since it is a different kind of place.
#         But we thought of that after seeing its residual, so the reader should see the effect. Better
#         still is a model whose conclusion does not depend on the choice.
#
# ## Transform
#
# A rate cannot be negative, and these rates are skewed to the right. It is natural to compare them
# by ratio: one state has *twice* the rate of another. A logarithm turns equal ratios into equal
# steps, which pulls in a long right tail. Every rate here is above zero, so each has a logarithm.
#
# Take the natural logarithm, and run the contest again.

# %%
states["log_murder"] = np.log(states.murder)

print("With DC")
compare_predictors("log_murder", states)
print("\nWithout DC")
compare_predictors("log_murder", states.drop("DC"))

# %% [markdown]
# Now education wins with or without DC, and its slope hardly moves. Its lead is modest, but it no
# longer depends on that row. So keep every row, and take education as the predictor. A new model needs
# a new diagnosis.

# %%
model = ols("log_murder ~ hs_grad", states).fit()
print_most_influential(model)
plot_diagnostics(model)

# %% [markdown]
# ![The same two plots after taking logarithms. The residuals are more even, but they form an arch. The Q–Q plot is nearly straight, apart from DC, which is still well above the rest.](cell)
# Healthier. Apart from DC, the residuals now look normal, and no row steers the fit.
#
# It is not perfect. DC is still an outlier. It has little pull on the slope, because its schooling
# is near the mean, but it does inflate the RSE. Neighbouring states are alike, so the errors may not
# be independent, which neither plot would show. And the residuals form an arch: low at both ends, and
# high in the middle. To see whether that could be chance, add a squared term and
# [test it](../beyond/output.md#a-formal-test).

# %%
states["squared"] = states.hs_grad**2
formula = "log_murder ~ hs_grad + squared"
curve = ols(formula, states).fit()
curve_p_value = curve.pvalues["squared"]
print(f"p-value {curve_p_value:.5f}")

# %% [markdown]
# A p-value of 0.00045{is=curve_p_value} is strong evidence of a curve: **linearity fails**. We keep
# the line, as a summary of the average trend that is easy to read. But its predictions are too low in
# the middle and too high at the ends, its intervals are only rough, and the report must say so.
# [Curves](../multiple/curves.md) shows how to do better.
#
# !!! question "A smaller RSE" {#real-data-compare-scales review="#transform"}
#     With all the rows, education's RSE was 3.274{is=raw_rse} before taking logarithms. It is
#     0.481{is=rse} afterwards. What does the fall show?
#
#     - [ ] The predictions are now about seven times as accurate.
#       > The first RSE is a murder rate, and the second is a logarithm. Their ratio means nothing.
#     - [x] Nothing, because the two responses are on different scales.
#     - [ ] Nothing, but the rise in $R^2$ proves that the new model is better.
#       > $R^2$ has no units, so it can be compared. But it is now a proportion of a different variance, that of
#       > the logarithms, so a rise proves nothing.
#
#     ??? answer
#         Nothing. The RSE compares models of the *same* response. Across responses, compare $R^2$, but
#         remember that it depends on the spread of each. We prefer the logarithm for other reasons: its
#         residuals are nearer to normal, no row steers it, and it cannot predict a negative rate.
#
# ## Read the slope
#
# From here on, $x$ is the percentage who finished school, and $y$ is the logarithm of the rate. The
# library does nothing that you cannot do yourself, so check it against the stage's formula.

# %%
x = states.hs_grad.to_numpy()
y = states.log_murder.to_numpy()
dx, dy = x - x.mean(), y - y.mean()

b0, b1 = model.params
intervals = model.conf_int()
slope_low, slope_high = intervals.loc["hs_grad"]
rse = np.sqrt(model.scale)
by_hand = np.sum(dx * dy) / np.sum(dx**2)

print(f"intercept {b0:.3f}, slope {b1:.4f}")
print(f"slope by hand {by_hand:.4f}")
print(f"interval from {slope_low:.4f}")
print(f"           to {slope_high:.4f}")

# %% [markdown]
# The slope is $\hat\beta_1 \approx -0.129$. Adding to a logarithm multiplies the thing itself. So
# each extra percentage point of schooling goes with a rate that is multiplied by
#
# $$\exp(\hat\beta_1) \approx \exp(-0.129) \approx 0.88$$
#
# That is a rate 12%{is="1 - \exp(\hat\beta_1)"} lower. Convert the ends of the slope's
# 95%{is=level} confidence interval in the same way, and you get from
# 8%{is="1 - \exp(\text{slope high})"} to 16%{is="1 - \exp(\text{slope low})"} lower.
#
# !!! question "Three points apart" {#real-data-three-points kind=numeric is="\exp(3 \hat\beta_1)" review="#read-the-slope"}
#     One state is three percentage points above another in schooling. With
#     $\hat\beta_1 \approx -0.129$, its predicted murder rate is the other's multiplied by what? Give
#     two decimal places.
#
#     - [x] 0.68
#     - [ ] −0.39{is="3 \hat\beta_1"}
#       > That is the change in the logarithm. Undo the logarithm to get a ratio.
#     - [ ] 0.64{is="1 - 3 (1 - \exp(\hat\beta_1))"}
#       > You added three percentage falls. They multiply, because each acts on what the last one left.
#     - [ ] 0.88{is="\exp(\hat\beta_1)"}
#       > That is the factor for one percentage point. Apply it three times.
#
#     ??? answer
#         Three steps add three slopes to the logarithm. So the rate is multiplied by
#
#         $$\exp(3 \hat\beta_1) \approx \exp(-0.387) \approx 0.68$$
#
#         The predicted rate is about a third lower.
#
# ## Predict
#
# What would we expect of a state where $x_0 = 85$? That lies well inside the data, so it is a fair
# thing to ask. Predict the logarithm, with both kinds of interval. Then convert all the numbers back.

# %%
level = 0.95


def predict_rate(schooling):
    new = {"hs_grad": schooling}
    logs = model.get_prediction(new)
    table = logs.summary_frame(alpha=1 - level)
    return np.exp(table)


x0 = 85
row = predict_rate([x0]).iloc[0]
typical = row["mean"]
lower = row.mean_ci_lower
upper = row.mean_ci_upper
low, high = row.obs_ci_lower, row.obs_ci_upper

print(f"typical rate {typical:.1f}")
print(f"confidence {lower:.1f} to {upper:.1f}")
print(f"prediction {low:.1f} to {high:.1f}")

# %% tags=["remove-cell"]
curve_rate = np.exp(curve.params @ [1, x0, x0**2])

# %% [markdown]
# The confidence interval is for the *typical* rate among such states. The prediction interval is for
# *one* such state, so it is far wider. It is skewed, as the data are, and it cannot go below zero.
#
# "Typical" here means the median. The column called `mean` held the mean of the logarithms, which is
# also their median if the errors are symmetric. Converting back turns that into the median of the
# rates. The *mean* rate is somewhat higher, because of the long right tail.
#
# We have every state, not a sample of them. So the intervals are not about states that we left out.
# They allow for everything else that moves a rate, which the model treats as chance.

# %%
grid = np.linspace(x.min(), x.max(), 50)
band = predict_rate(grid)
edges = band.obs_ci_lower, band.obs_ci_upper
position = states.loc["DC", ["hs_grad", "murder"]]

shade = {"color": "C4", "alpha": 0.2, "lw": 0}
plt.fill_between(grid, *edges, **shade)
plt.plot(grid, band["mean"], "C1")
plt.plot(x, states.murder, "C0.")
plt.annotate(" DC", position)
plt.xlabel(labels["hs_grad"])
plt.ylabel("Murder rate")
plt.show()

# %% [markdown]
# ![Murder rate against schooling, with a falling curve inside a band that narrows to the right. Nearly all the states are inside the band, and DC is far above it.](cell)
# The model and its prediction band, on the original scale. A straight line for the logarithm is a
# curve for the rate.
#
# ## Report
#
# A report says what the data are, what was found, how sure it is, and what it does not show. It needs
# no symbols.
#
# > We compared murder rates in 2009{cite=statecrime.year} across the US states and DC. Rates were
# > lower where more people had finished high school. On average, each extra percentage point went with a rate
# > about 12%{is="1 - \exp(\hat\beta_1)"} lower (95%{is=level} interval:
# > 8%{is="1 - \exp(\text{slope high})"} to 16%{is="1 - \exp(\text{slope low})"}).
# >
# > The trend is not straight, even for the logarithm of the rate (p-value 0.00045{is=curve_p_value}).
# > Rates are nearly level among the states with the least schooling, and fall steeply among those with
# > the most. So that figure is only an average, and the intervals are rough.
# >
# > The link is too loose to predict one state well. Where 85%{is="x_0 / 100"} finished school, a typical rate
# > is 5.1{is=typical} per 100,000{cite=statecrime.per} people, but anything from 1.9{is=low} to
# > 13.6{is=high} would be no surprise. A curve puts the typical rate higher, at 6.4{is=curve_rate}.
# > DC's rate was far above what either model predicts.
# >
# > We also tried poverty, and the rates without logarithms. On that scale, the better predictor
# > depended on whether DC was included. On the logarithmic scale it did not. We chose the model after
# > seeing the data, so the intervals may be too narrow.
# >
# > These are comparisons between states in one year. They do not show that schooling prevents murder,
# > and they say nothing about any individual.
#
# ## More than one predictor {#more-than-one-input}
#
# Why choose at all? Least squares can fit $p$ predictors at once, with a slope for each. But a new predictor
# can never raise the RSS, since the fit is free to give it a slope of zero. So $R^2$ never falls,
# even when the predictor is rubbish. **Adjusted** $R^2$ carries a penalty for each predictor:
#
# $$R^2_{\mathrm{adj}} = 1 - (1 - R^2)\,\frac{n - 1}{n - p - 1}$$
#
# Add the predictors one at a time. The last is pure noise, which we make up.

# %%
rng = np.random.default_rng(0)
states["noise"] = rng.normal(size=n)
names = ["hs_grad", "poverty", "urban", "noise"]

print("added    p      R²    adj.  hs_grad")
for count, name in enumerate(names, start=1):
    terms = " + ".join(names[:count])
    formula = f"log_murder ~ {terms}"
    fit = ols(formula, states).fit()
    plain, adj = fit.rsquared, fit.rsquared_adj
    slope = fit.params["hs_grad"]
    cells = f"{plain:7.4f} {adj:7.4f}"
    start = f"{name:8} {count}"
    print(f"{start} {cells} {slope:8.3f}")

# %% tags=["remove-cell"]
overlap = states.hs_grad.corr(states.poverty)

# %% [markdown]
# Poverty adds a little, and the urban share adds more. Noise nudges $R^2$ up, and adjusted $R^2$
# goes down. The penalty is small, though, and a lucky column of noise can beat it. The surest test is
# the error on new data, which [cross-validation](../multiple/curves.md#cross-validation) estimates.
#
# Now read the last column, the slope for schooling. It shrinks to less than a third of its size. With
# several predictors, a slope compares states that differ in that predictor *and are alike in the others*.
# Schooling and poverty overlap a great deal: their correlation is −0.74{is=overlap}. On its own,
# schooling was standing in for other things too. This is why the report claims no cause.
# [Multiple regression](../multiple/matrices.md) takes up the story.
#
# !!! question "Paying for predictors" {#real-data-adjusted kind=numeric given=five_predictors is=r2_adj review="#more-than-one-input"}
#     A smaller study fits $p = 5$ predictors to $n = 21$ rows, and gets $R^2 = 0.4$. Find its adjusted
#     $R^2$, to two decimal places.
#
#     - [x] 0.20
#     - [ ] 0.25{is="1 - (1 - R^2)(n - 1) / (n - p)"}
#       > The intercept uses a degree of freedom too. Divide by $n - p - 1$.
#     - [ ] 0.37{is="1 - (1 - R^2)(n - 1) / (n - 2)"}
#       > That divisor is for a single predictor. This model has $p = 5$.
#     - [ ] 0.80{is="(1 - R^2)(n - 1) / (n - p - 1)"}
#       > That is the adjusted proportion left *unexplained*. Subtract it from one.
#
#     ??? answer
#         $$R^2_{\mathrm{adj}} = 1 - (1 - 0.4) \times \frac{20}{15} = 0.2$$
#
#         With so many predictors and so few rows, the penalty takes half of $R^2$.
#
# !!! remember
#     - Explore, choose, fit, diagnose, and go round again if you must. Predict and report last.
#     - If one row changes your conclusion, say so.
#     - With a logged response, each step in the predictor multiplies the prediction by $\exp(\hat\beta_1)$.
#     - The RSE compares models of one response. $R^2$ can compare across responses, but depends on their spread.
#     - Adding a predictor never lowers $R^2$, and it can change every other slope.
