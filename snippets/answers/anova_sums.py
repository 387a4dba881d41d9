n, p = 18, 1
tss, rss = 200, 80
ess = tss - rss
