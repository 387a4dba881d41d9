from credit_interaction import dummy, x, y
from linear_fit import fit_model

model = fit_model(y, {"income": x, "student": dummy, "interaction": x * dummy})
interaction_p_value = model.p_values[-1]
student_count = dummy.sum()
