import numpy as np
from auto_cross_validation import cross_validate, y, z

degrees = np.arange(1, 11)
cv_errors = [cross_validate(degree) for degree in degrees]
training_errors = [np.polyfit(z, y, degree, full=True)[1][0] / len(y) for degree in degrees]
best_degree = degrees[np.argmin(cv_errors)]
