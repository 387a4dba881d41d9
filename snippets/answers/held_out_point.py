residual, leverage = 1.2, 0.4
held_out_error = residual / (1 - leverage)
