from answers.five_point_model import model
from r_summary import format_residual_block

print(format_residual_block(model))
