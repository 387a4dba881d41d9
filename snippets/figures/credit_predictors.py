from answers.credit_collinearity import credit
from figures.style import DATA, panels

figure, both = panels(1, 2, height=2.3)
for axes, name in zip(both, ["Age", "Rating"], strict=True):
    axes.plot(credit.Limit, credit[name], "o", color=DATA, markersize=2, alpha=0.5)
    axes.set(xlabel="limit (dollars)", ylabel=name.lower(), xticks=[0, 10_000])
