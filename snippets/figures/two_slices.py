import numpy as np
from figures.style import DATA, EXTRA, LINE, MEAN, panels


def compute_height(a, b):
    return a**2 + a * b + b**2 - 3 * a


best_a, best_b = 2, -1
steps = np.linspace(-2, 2)
minimum = compute_height(best_a, best_b)

figure, (placeholders, (left, right)) = panels(
    2, 2, height=4.4, height_ratios=[1.5, 1], sharey="row"
)
figure.get_layout_engine().set(hspace=0.12)
bowl = figure.add_subplot(placeholders[0].get_gridspec()[0, :], projection="3d")
for placeholder in placeholders:
    placeholder.remove()

# A polar grid along the contours gives the surface a boundary of constant height.
radius, angle = np.meshgrid(np.linspace(0, steps.max(), 21), np.linspace(0, 2 * np.pi, 97))
step_b = 2 * radius * np.sin(angle) / np.sqrt(3)
grid = best_a + radius * np.cos(angle) - step_b / 2, best_b + step_b
bowl.plot_wireframe(*grid, compute_height(*grid), rstride=8, cstride=5, color=MEAN, linewidth=0.4)
bowl.plot(best_a + steps, best_b + 0 * steps, compute_height(best_a + steps, best_b), color=DATA)
bowl.plot(best_a + 0 * steps, best_b + steps, compute_height(best_a, best_b + steps), color=EXTRA)
bowl.plot(best_a, best_b, minimum, "o", color=LINE, zorder=5)
bowl.set(xlabel="$a$", ylabel="$b$", zlabel="height")
bowl.set(xticks=[0, 2, 4], yticks=[-3, -1, 1], zticks=[-3, -1, 1])
bowl.view_init(elev=24, azim=-110)
bowl.set_box_aspect((1.5, 1.5, 1), zoom=1.1)
for axis in (bowl.xaxis, bowl.yaxis, bowl.zaxis):
    axis.pane.set_visible(False)

left.plot(best_a + steps, compute_height(best_a + steps, best_b), color=DATA)
left.set(xlabel="$a$", ylabel="height", title="Move $a$, hold $b$")
right.plot(best_b + steps, compute_height(best_a, best_b + steps), color=EXTRA)
right.set(xlabel="$b$", title="Move $b$, hold $a$", ylim=(minimum - 0.6, None))
for axes, best in [(left, best_a), (right, best_b)]:
    axes.plot([best - 1.2, best + 1.2], [minimum, minimum], "--", color=LINE)
    axes.plot(best, minimum, "o", color=LINE)
