"""The running example's fit, for the snippets that each print one block of its summary."""

from linear_fit import fit_model

x = [1, 2, 3, 4, 5]
y = [2, 4, 5, 4, 5]
model = fit_model(y, {"x": x})
