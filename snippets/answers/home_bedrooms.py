from home_regression import homes, y
from linear_fit import fit_model

inputs = homes[["bdrms", "sqrft"]].to_numpy()
alone = fit_model(y, homes[["bdrms"]])
alone_slope, alone_r2 = alone.estimates[1], alone.r2
