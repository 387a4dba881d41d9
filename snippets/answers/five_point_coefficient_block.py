from answers.five_point_model import model
from r_summary import format_coefficient_block

print(format_coefficient_block(model))
