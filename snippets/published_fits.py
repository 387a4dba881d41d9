"""The two published fentanyl summaries, with what they determine about the missing rows."""

import tomllib
from pathlib import Path
from types import SimpleNamespace

from notation import recovered
from scipy.special import stdtrit

FACTS = tomllib.loads(Path(__file__).with_name("facts.toml").read_text(encoding="utf-8"))


def recover_fit(name):
    fields = {field: float(value) for field, value in FACTS[name].items() if field != "source"}
    fit = SimpleNamespace(**fields)
    fit.sxx = recovered.sxx(fit.rse, fit.se_b1)
    fit.sx = (fit.sxx / (fit.n - 1)) ** 0.5
    fit.x_bar = recovered.x_bar(fit.se_b0, fit.se_b1, fit.rse, fit.n)
    fit.t_star = stdtrit(fit.df_residual, 0.975)
    return fit


FITS = {"Income": recover_fit("income_fit"), "Education": recover_fit("education_fit")}
