"""What regression texts mean by a symbol. A spelling may have several meanings, as rule names."""

from functools import cache, lru_cache

from fitline.formula.parser import parse_expression
from fitline.verification.notations import load_packaged_notation

# Spellings are separated by spaces. These meanings follow that of the packaged notation.
_SCALARS = {
    "n": "N",
    "sxx": r"SS_{xx} SS_x S_x s_{xx} \text{Sxx} SXX \text{SSxx} SSX SST_x l_{xx} L_{xx}",
    "syy": r"SS_{yy} SS_y S_y s_{yy} \text{Syy} SYY \text{SSyy} SSY l_{yy} L_{yy}",
    "sxy": r"SS_{xy} SP_{xy} s_{xy} \text{Sxy} SXY \text{SSxy} SSXY l_{xy} L_{xy}",
    "x_variance": "s_{xx} S_{xx}",
    "y_variance": "s_{yy} S_{yy} MST",
    "covariance": r"\hat\sigma_{y,x} S_{xy} s_{yx} s_{x,y} \sigma_{xy} \hat\sigma_{xy}",
    "x_population_variance": r"s_{xx} S_{xx} \sigma_{xx}",
    "y_population_variance": r"s_{yy} S_{yy} \sigma_{yy}",
    "population_covariance": r"\hat\sigma_{y,x} s_{xy} S_{xy} s_{x,y} \sigma_{xy} \hat\sigma_{xy}",
    "x_population_sd": r"\sigma_x s_x S_x \hat\sigma_x SD_x \sigma",
    "y_population_sd": r"\sigma_y s_y S_y \hat\sigma_y SD_y",
    "sx": r"\sigma_x S_x \hat\sigma_x SD_x",
    "sy": r"\sigma_y S_y \hat\sigma_y SD_y",
    "x_bar": r"\mu_x \mu",
    "y_bar": r"\mu_y \mu",
    "r": r"\rho \hat\rho \rho_{xy} r_{x,y} \rho_{x,y} r_{yx} \text{Cor}(y,x)",
    "multiple_correlation": "R",
    "rss": r"SSR ESS SS_e SS_{err} SS_{error} SS_{residual} SS_{resid} \text{SSRes} SS_r",
    "ess": r"SSE RSS MSS SSM \text{SSReg} SS_r SS_{regression} SS_{model} SS_{exp}",
    "tss": r"SS_t SS_{total} \text{SSTot}",
    "residual_variance": "MSE MS_e MS_{res}",
    "mean_squared_residual": "MSE",
    "regression_mean_square": "MSR MS_r MS_{reg}",
    "mean_absolute_residual": "MAE",
    "rse": r"s S s_e \hat\sigma RMSE SER \hat\sigma_\epsilon \hat\sigma_u",
    "sigma": r"\sigma_\epsilon \sigma_e \sigma_u",
    "se_b0": r"s_{b_0} s_{\hat\beta_0} SE_{b_0} SE(\beta_0)",
    "se_b1": r"s_{b_1} s_{\hat\beta_1} SE_{b_1} SE(\beta_1)",
    "x0": "x_h x^* x_* x_{new} x_{n+1}",
    "y0": "y^* y_{new} y_{n+1}",
    "y0_hat": r"\hat{y}_h \hat{y}^* \hat{y}_{new} \hat{y}_{n+1}",
    "epsilon0": r"\epsilon^* \epsilon_{new} \epsilon_{n+1}",
    "prediction_error": r"\hat\epsilon_{n+1} e_{n+1} e_0 e^* e_{new}",
    "likelihood": "L",
    "log_likelihood": r"\ell l LL",
}
# The interpreter resolves these itself: they are columns, coefficients, counts or moments.
_STRUCTURAL_RULES = frozenset(
    {"row_numbers", "x_at", "y", "y_hat_at", "e", "h", "epsilon", "p", "b0", "b1", "beta0", "beta1"}
)

# These letters often name the objective function, but may be anything else.
OBJECTIVE_LETTERS = frozenset("QSJCLERfg")
OBJECTIVES = ("rss", "mean_squared_residual", "half_rss", "half_mean_squared_residual")
LINE_POINT = "line point"  # the y of y = a + bx, which is a fitted value
LINE_FUNCTION = "line function"  # the f of f(x) = a + bx
LINE_FUNCTION_LETTERS = frozenset("fhm")
DENSITY = "density"  # the p of p(y | x), under normal errors
DENSITY_LETTERS = frozenset("pPf")

# "error" is the true error, or the residual where the parameters stand for their estimates.
COLUMNS = {
    "x": ("x",), "X": ("x",), "y": ("y",), "Y": ("y",),
    "accenthat<y>": ("y_hat",), "accenthat<Y>": ("y_hat",), "accenthat<μ>": ("y_hat",),
    "ε": ("error",), "u": ("error",), "U": ("error",), "e": ("e", "error"),
    "accenthat<ε>": ("e",), "accenthat<u>": ("e",), "accenthat<e>": ("e",),
}  # fmt: skip
INDEXED_COLUMNS = {**COLUMNS, "r": ("e",), "h": ("h",), "μ": ("true_line",)}
MATRICES = {
    **INDEXED_COLUMNS,
    "X": ("design_matrix",), "x": ("x", "new_design_row"), "h": (),
    "H": ("hat_matrix",), "P": ("hat_matrix",), "M": ("residual_maker",), "J": ("ones_matrix",),
    "I": ("identity_matrix",), "1": ("ones_vector",), "ι": ("ones_vector",),
}  # fmt: skip
MATRIX_ELEMENTS = {**dict.fromkeys("hHP", ("hat_matrix",)), "δ": ("identity_matrix",)}
# The position in the coefficient vector of each letter, in each way of writing a line.
LINE_LETTERS = {
    "none": {},
    "a + bx": {"a": 0, "b": 1},
    "ax + b": {"a": 1, "m": 1, "w": 1, "k": 1, "b": 0, "c": 0},
}
COUNT_LETTERS = frozenset("pkKd")  # of predictors, or of coefficients
INDEX_LETTERS = frozenset([*"ijlt", "i′", "j′"])


@lru_cache(maxsize=4096)
def get_scalar_meanings(key: str) -> tuple[str, ...]:
    """The rule names for a symbol's key. X and Y, and subscripts, may be in either case."""
    table = _build_scalar_table()
    stem, comma, subscript = key.partition(",")
    variants = key, stem + comma + subscript.lower(), key.replace("X", "x").replace("Y", "y")
    return tuple(dict.fromkeys(name for variant in variants for name in table.get(variant, ())))


@cache
def _build_scalar_table() -> dict[str, list[str]]:
    table = {
        key: [entry.definition]
        for key, entry in load_packaged_notation().notation.symbols.items()
        if isinstance(entry.definition, str)
        and entry.definition not in _STRUCTURAL_RULES
        and not entry.definition.endswith("_of")
        and not key.startswith(("call<Var", "call<Cov"))
    }
    for name, spellings in _SCALARS.items():
        for tex in spellings.split():
            table.setdefault(parse_expression(tex).key, []).append(name)
    return table
