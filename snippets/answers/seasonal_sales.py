season_count = 4
n, p = 40, 1 + (season_count - 1)
