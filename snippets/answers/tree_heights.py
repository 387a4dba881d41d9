b0, b1 = 1.5, 0.4  # metres, and metres per year
months_per_year = 12

monthly_slope = b1 / months_per_year
