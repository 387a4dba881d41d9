from answers.five_point_model import model
from r_summary import format_fit_block

print(format_fit_block(model))
