prediction_bias, prediction_variance, sigma = -2, 3, 4
expected_mse = prediction_bias**2 + prediction_variance + sigma**2
