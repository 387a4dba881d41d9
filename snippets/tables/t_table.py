from tables.critical_values import format_t_table

print(format_t_table())
