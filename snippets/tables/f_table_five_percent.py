from tables.critical_values import format_f_table

significance = 0.05
print(format_f_table(significance))
