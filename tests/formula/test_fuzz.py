"""Any input gives a value or a FormulaError with a valid span.

The default run is short and seeded. FITLINE_FUZZ_SECONDS=600 runs new seeds for that long.
"""

import os
import time
from collections import Counter
from itertools import count
from pathlib import Path

import numpy as np
from hypothesis import HealthCheck, given, seed, settings
from hypothesis import strategies as st

from fitline.formula import lexicon
from fitline.formula.errors import FormulaError
from fitline.formula.macros import expand_macros
from fitline.formula.parser import parse
from fitline.formula.resolution import is_name, require_known_symbols
from fitline.formula.state import EvaluationState, StepBudget

CORPUS = [
    line.split(": ", 1)[1]
    for path in sorted(Path(__file__).with_name("corpus").glob("*.txt"))
    for line in path.read_text("utf-8").splitlines()
    if not line.startswith("#")
]
ATOMS = r"""
x y n p i j k e r t u X H I L T 0 1 2 -1 0.5 170 10^{300} \infty \pi \sigma \beta \hat\beta \epsilon
x_i y_i e_j x_{ij} h_{ij} \beta_j \hat\beta_1 x_0 t_{q,d} \mathrm{RSS} R^2 \bar{x} \dots \mathbf{X}
\mathbf{y} \mathbf{v} \mathbf{1} \mathbf{0} \mathbf{x}_i \mathbf{I}_p \boldsymbol\beta \frac00
""".split()  # noqa: SIM905
# Each @ is an operand.
TEMPLATES = r"""
@+@; @-@; -@; @\,@; @\cdot@; @/@; @\pm@; (@); (@,@); (@,\dots,@); @+\cdots+@; \frac{@}{@}; {@}^{@};
(@)^{@}; (@)_{@}; (@)_{@,@}; {@}_{@}; (@)'; (@)^\top; (@)^{-1}; (@)!; \sqrt{@}; |@|; \|@\|; \|@\|_1;
\bar{@}; \hat{@}; \mathbf{@}; \log(@); \exp(@); \Gamma(@); \Phi^{-1}(@); \det(@); \mathrm{tr}(@);
\mathrm{rank}(@); \mathrm{diag}(@); \binom{@}{@}; \langle@,@\rangle; \sum@; \sum_i@; \prod_{i<j}@;
\sum_{k=@}^{@}@; \sum_{@}@; \int_{@}^{@}@\,du; \int_0^1@\,d@; \lim_{u\to@}@; \lim_{@\to0}@; \max(@);
\min_{@}@; \arg\max_{@}@; \frac{\partial@}{\partial@}; \nabla@; \nabla_{@}^2@; (@|_{@=@}); E[@];
E[@\mid@]; \mathrm{Var}(@); \mathrm{Cov}(@,@); \mathrm{RSS}(@); L(@,@); \hat{y}(@); \hat{y}'(@);
\underbrace{@}_{@}; \begin{pmatrix}@&@\\@&@\end{pmatrix}; \begin{bmatrix}@\\\vdots\\@\end{bmatrix};
\begin{cases}@&@<@\\@&\text{otherwise}\end{cases}; t_{@,@}; I_{@}; x_{@}; [@]_{@}^{@};
{@}_{@\times@}; {@}^{(i)}; \ell(@,@\mid y); \Sigma@; @\mp@; \cancelto{@}{@}; \sum_{k=0}^\infty@
""".replace("\n", " ").split(";")
RELATIONS = ["@=@", "@=@", r"@\sim N(@,@)", r"@\in\mathbb{R}^{@\times@}", r"@\mid@=@"]
RELATIONS += [r"@\sim@\chi^2_{@}", r"@\sim t(@)", r"@\sim F_{@,@}", r"@\perp@"]
LEXEMES = [
    *ATOMS,
    *lexicon.SIGNS,
    *lexicon.RELATIONS,
    *lexicon.WITH_ARGUMENTS,
    *sorted(lexicon.BOLD | lexicon.TEXT | lexicon.INVISIBLE | lexicon.FONT_SWITCHES),
    *(rf"\{end}{{{name}}}" for end in ("begin", "end") for name in ("cases", "pmatrix", "array")),
    *r"{ } { } d \lim \min \left \right \overset \tag \def \newcommand \a #1 % \ ² ᵀ 😀 ٣".split(),  # noqa: SIM905
    "\n",
]


def fill_template(templates, operands):
    def draw_operands(template):
        first, *fragments = template.split("@")
        return st.tuples(*[operands] * len(fragments)).map(
            lambda texts: first + "".join(map(" {} {}".format, texts, fragments, strict=True))
        )

    return st.one_of(*map(draw_operands, templates))


@st.composite
def mutate_formula(draw):
    tex = draw(st.sampled_from(CORPUS))
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(tex)))
        end = start + draw(st.integers(0, 8))
        tex = f"{tex[:start]} {draw(st.sampled_from(['', *LEXEMES]))} {tex[end:]}"
    return tex


EXPRESSIONS = st.recursive(
    st.sampled_from(ATOMS), lambda operands: fill_template(TEMPLATES, operands), max_leaves=8
)
FORMULAS = st.one_of(
    fill_template(RELATIONS, EXPRESSIONS),
    mutate_formula(),
    st.lists(st.sampled_from(LEXEMES) | st.text(max_size=2), max_size=12).map(" ".join),
)


def evaluate_formula(tex, environment):
    notation = environment.scope.notation
    state = EvaluationState(StepBudget(limit=20_000))
    for chain in parse(expand_macros(tex, {})[0], notation):
        for left, _, right in chain.get_adjacent_pairs():
            first, second = environment.evaluate_sides(left, right, state)
            assert first.shape == second.shape and first.dtype == second.dtype == float
        for member in chain.members:
            is_name(member, notation)
            require_known_symbols(member, notation)


def test_arbitrary_input_never_crashes(notation, create_environment):
    environments = [create_environment(notation, predictor_count) for predictor_count in (1, 2)]
    outcomes = Counter()

    def check_formula(tex, environment):
        try:
            with np.errstate(all="ignore"):
                evaluate_formula(tex, environment)
            outcomes["value"] += 1
        except FormulaError as error:
            assert error.message and error.start >= 0
            outcomes[error.code] += 1

    seconds = float(os.environ.get("FITLINE_FUZZ_SECONDS", 0))
    deadline = time.monotonic() + seconds
    configure = settings(
        max_examples=400, database=None, deadline=None, suppress_health_check=list(HealthCheck)
    )
    for run_seed in count(int(time.time()) * 1000 if seconds else 0):

        @seed(run_seed)
        @configure
        @given(FORMULAS, st.sampled_from(environments))
        def run_examples(tex, environment):
            check_formula(tex, environment)

        run_examples()
        if time.monotonic() >= deadline:
            break
    print(f"{outcomes.total()} executions: {dict(outcomes)}")
    assert {"value", "invalid-formula", "shape-mismatch"} <= outcomes.keys()
