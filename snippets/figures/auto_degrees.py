from answers.auto_degree_errors import cv_errors, degrees, training_errors
from figures.style import DATA, EXTRA, panels

figure, axes = panels(height=2.6)
axes.plot(degrees, cv_errors, "s--", color=EXTRA, label="leave-one-out")
axes.plot(degrees, training_errors, "o-", color=DATA, label="training")
axes.set(xlabel="degree of the polynomial", ylabel="MSE", xticks=degrees)
axes.legend()
