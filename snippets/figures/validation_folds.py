from figures.style import EXTRA, FAINT, INK, LINE, panels

FOLD_COUNT = 5

figure, axes = panels(height=2.2)
for row in range(FOLD_COUNT):
    folds = range(FOLD_COUNT)
    colours = [EXTRA if fold == row else FAINT for fold in folds]
    bars = axes.barh(row, 0.93, left=folds, height=0.8, color=colours)
test = axes.bar(FOLD_COUNT + 0.9, FOLD_COUNT - 0.2, 0.93, bottom=-0.4, color=LINE)
axes.set_yticks(range(FOLD_COUNT), [f"fit {row + 1}" for row in range(FOLD_COUNT)], color=INK)
axes.set(xticks=[], ylim=(FOLD_COUNT - 0.5, -0.5))
axes.spines[:].set_visible(False)
axes.tick_params(length=0)
handles, labels = [bars[0], bars[-1], test], ["training", "validation", "test"]
figure.legend(handles, labels, loc="outside lower center", ncols=3)
