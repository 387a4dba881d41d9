"""Test one relation on one sample, without mistaking round-off for a counterexample."""

from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from fitline.formula.comparison import Comparison
from fitline.formula.errors import FormulaError, NoValueError, ShapeError
from fitline.formula.samples import MATRIX_TAG, Sample, SampleKind
from fitline.formula.state import StepBudget
from fitline.formula.tree import Relation


class Outcome(Enum):
    HOLDS = auto()
    FAILS = auto()
    INCONCLUSIVE = auto()  # undefined, out of range, ill-conditioned or too costly on this sample
    NO_VALUE = auto()  # the sample lacks a variable


@dataclass(frozen=True)
class Trial:
    sample: Sample
    outcome: Outcome
    comparison: Comparison | None = None
    failures: np.ndarray | None = None
    error: FormulaError | None = None


def run_trial(relation: Relation, sample: Sample, budget: StepBudget) -> Trial:
    """On a typical sample, any error but a missing value is raised."""
    try:
        comparison = Comparison(relation, sample.environment, budget)
        if sample.kind is SampleKind.TYPICAL:
            failures: np.ndarray | None = comparison.find_failures()
        else:
            failures = comparison.find_certain_failures(sample.kind is SampleKind.EDGE)
    except NoValueError as error:
        return Trial(sample, Outcome.NO_VALUE, error=error)
    except FormulaError as error:
        if sample.kind is SampleKind.TYPICAL:
            if isinstance(error, ShapeError) and sample.tag == MATRIX_TAG:
                error.message += (
                    ", with several predictors. For one predictor, put $p = 1${suppose} before this"
                )
            raise
        return Trial(sample, Outcome.INCONCLUSIVE, error=error)
    if failures is None:
        return Trial(sample, Outcome.INCONCLUSIVE)
    return Trial(sample, Outcome.FAILS if failures.any() else Outcome.HOLDS, comparison, failures)
