from r_summary import format_summary
from statsmodels.datasets import engel

households = engel.load_pandas().data
x = households["income"].to_numpy()
y = households["foodexp"].to_numpy()

print(format_summary(y, {"income": x}, "foodexp"))
