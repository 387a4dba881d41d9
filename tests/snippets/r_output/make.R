# Writes the summaries in this directory (made with R 4.2.2). From here, in a UTF-8 locale:
#   Rscript make.R ../../../.venv/lib/python3*/site-packages/statsmodels/datasets
read <- function(name) read.csv(file.path(commandArgs(TRUE), name, paste0(name, ".csv")))
keep <- function(name, model) capture.output(summary(model), file = paste0(name, ".txt"))

keep("five_points", with(list(x = 1:5, y = c(2, 4, 5, 4, 5)), lm(y ~ x)))
keep("statecrime", with(read("statecrime"), lm(murder ~ poverty)))
keep("engel", with(read("engel"), lm(foodexp ~ income)))
keep("longley", with(read("longley"), lm(TOTEMP ~ GNPDEFL + GNP + UNEMP + ARMED + POP + YEAR)))
