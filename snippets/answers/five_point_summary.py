from r_summary import format_summary

x = [1, 2, 3, 4, 5]
y = [2, 4, 5, 4, 5]

print(format_summary(y, {"x": x}))
