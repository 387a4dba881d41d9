import numpy as np
from figures.style import DATA, LINE, panels
from home_regression import homes, y
from linear_fit import fit_model

bedrooms = homes.bdrms.to_numpy()
extra_bedrooms = fit_model(bedrooms, homes[["sqrft"]]).residuals
columns = {"bedrooms": bedrooms, "extra bedrooms\nfor the area": extra_bedrooms}

figure, both = panels(1, 2, height=2.8, sharey=True)
for axes, (label, column) in zip(both, columns.items(), strict=True):
    slope = np.polyfit(column, y, 1)[0]
    axes.plot(column, y, "o", color=DATA, markersize=3, alpha=0.6)
    axes.axline((column.mean(), y.mean()), slope=slope, color=LINE)
    axes.set(title=f"slope {slope:.1f}", xlabel=label, xlim=column.mean() + np.array([-2, 3.8]))
both[0].set_ylabel("price (thousands)")
