n, p, q = 30, 5, 2
rss, reduced_rss = 120, 150
