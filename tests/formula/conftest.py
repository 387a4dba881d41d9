from inspect import getmembers, isfunction
from pathlib import Path

import numpy as np
import pytest

from fitline.claims import Claim
from fitline.diagnostics import SourceLocation
from fitline.execution.runner import SnippetRunner
from fitline.formula.environment import Environment
from fitline.formula.scope import Notation, Scope
from fitline.notation import matrices, regression
from fitline.verification.context_resolver import ContextResolver
from fitline.verification.page_verifier import verify_page_claims

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def resolver():
    return ContextResolver(ROOT, SnippetRunner(ROOT))


@pytest.fixture(scope="session")
def check_formula(resolver):
    """The messages for one formula, in the course's own notation."""

    def get_messages(tex, given="", annotations=None, suppose=(), define=()):
        premises = [("suppose", item) for item in suppose] + [("define", item) for item in define]
        claim = Claim(
            "formula",
            tex,
            SourceLocation("page.md", 1),
            annotations or {},
            (tuple(given.split()),),
            tuple(
                Claim("formula", text, SourceLocation("page.md", 1), {k: ""})
                for k, text in premises
            ),
        )
        return [
            diagnostic.message for diagnostic in verify_page_claims([claim], resolver).diagnostics
        ]

    return get_messages


@pytest.fixture(scope="session")
def notation():
    """The packaged regression and matrix notations."""
    merged = Notation()
    for module in (regression, matrices):
        rules = dict(getmembers(module, isfunction))
        merged = merged.with_symbols(module.SYMBOLS).with_rules(rules)
    return merged


@pytest.fixture(scope="session")
def create_environment():
    def create_random_environment(notation, predictor_count):
        rng = np.random.default_rng(predictor_count)
        inputs = rng.normal(1, 2, (4 + predictor_count, predictor_count))
        values = {"x": inputs[:, 0]} if predictor_count == 1 else {"inputs": inputs}
        values |= {"y": rng.normal(3, 2, len(inputs)), "sigma": 1.3, "x0": 2.1, "epsilon0": 0.4}
        values |= {"beta0": 0.7, "beta1": -1.2, "later_betas": rng.normal(size=predictor_count - 1)}
        return Environment(Scope(notation, values))

    return create_random_environment
