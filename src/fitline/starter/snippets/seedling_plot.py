import matplotlib.pyplot as plt
from seedling import b0, b1, x, y

figure, axes = plt.subplots(figsize=(3.4, 2.4), layout="constrained", facecolor="none")
axes.plot(x, y, "o")
axes.plot(x, b0 + b1 * x)
axes.set(xlabel="Age (weeks)", ylabel="Height (cm)", facecolor="none")
