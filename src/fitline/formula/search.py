"""Search for a counterexample to a relation, and simplify one that has been found."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import islice

import numpy as np

from fitline.formula.sample_space import SampleSpace
from fitline.formula.samples import Sample, SampleSource
from fitline.formula.state import StepBudget
from fitline.formula.tree import Relation
from fitline.formula.trials import Outcome, Trial, run_trial

SEARCH_STEP_LIMIT = 100_000
_STEPS_PER_START = 40
_MAX_START_SIZE = 200  # elements in a variable; a larger sample moves too slowly


def iter_search_trials(
    relation: Relation, space: SampleSpace, known_trials: Sequence[Trial], budget: StepBudget
) -> Iterator[Trial]:
    """Hill-climb towards a violation of `relation`, from the closest of `known_trials`."""
    starts = [trial for trial in known_trials if _list_search_variables(trial)]
    # The relative gap to a bound of zero is constant, so the absolute gap is climbed as well.
    rankings = {
        score: sorted(starts, key=score, reverse=True)
        for score in (get_relative_gap, _get_absolute_gap)
    }
    climbs = [(get_relative_gap, 0), (_get_absolute_gap, 0), (get_relative_gap, 4)]
    for index, (score, rank) in enumerate(climbs if starts else ()):
        start = rankings[score][min(rank, len(starts) - 1)]
        seeds = range(index * _STEPS_PER_START, (index + 1) * _STEPS_PER_START)
        yield from _run_hill_climb(relation, space, start, score, seeds, budget)


def search_free_variables(relation: Relation, source: SampleSource, start: Sample) -> Trial | None:
    """A failing trial that differs from the example `start` only in its free variables."""
    budget = StepBudget(limit=SEARCH_STEP_LIMIT)
    space = SampleSpace(source, start.environment.scope.notation)
    trials = iter_search_trials(relation, space, [run_trial(relation, start, budget)], budget)
    return next((trial for trial in trials if trial.outcome is Outcome.FAILS), None)


def _run_hill_climb(
    relation: Relation,
    space: SampleSpace,
    best: Trial,
    score: Callable[[Trial], float],
    seeds: range,
    budget: StepBudget,
) -> Iterator[Trial]:
    names, best_score = tuple(_list_search_variables(best)), score(best)
    for seed in seeds:
        if budget.steps >= budget.limit:
            return
        sample = _create_neighbour(space, best.sample, names, seed)
        if sample and (trial := run_trial(relation, sample, budget)).comparison:
            yield trial
            if (trial_score := score(trial)) >= best_score:
                best, best_score = trial, trial_score


@lru_cache(maxsize=1024)
def _create_neighbour(
    space: SampleSpace, sample: Sample, names: tuple[str, ...], seed: int
) -> Sample | None:
    """`sample` with one of `names` moved. Cached, since similar relations take the same steps."""
    rng = np.random.default_rng(seed)
    mutated = space.source.mutate_sample(sample, names[rng.integers(len(names))], rng)
    return mutated and space.adjust_sample(mutated)


def _list_search_variables(trial: Trial) -> list[str]:
    if not trial.comparison:
        return []
    sample = trial.sample
    names = [name for name in trial.comparison.get_dependencies() if name in sample.variable_names]
    sizes = [np.size(sample.base.scope.given[name]) for name in names]
    return names if max(sizes, default=0) <= _MAX_START_SIZE else []


def get_relative_gap(trial: Trial) -> float:
    """From −1 to 1: positive if the relation is violated, and near zero if it nearly is."""
    assert trial.comparison
    scale = abs(trial.comparison.left) + abs(trial.comparison.right)
    return float((trial.comparison.gaps / (scale + (scale == 0))).max(initial=-1))


def _get_absolute_gap(trial: Trial) -> float:
    assert trial.comparison
    return float(trial.comparison.gaps.max(initial=-np.inf))


def simplify_counterexample(
    relation: Relation, space: SampleSpace, trial: Trial, budget: StepBudget
) -> Trial:
    """A failing trial in small round numbers if there is one, or else a shortened `trial`."""

    def find_failure(samples: Iterator[Sample]) -> Trial | None:
        trials = (run_trial(relation, sample, budget) for sample in samples)
        return next((item for item in trials if item.outcome is Outcome.FAILS), None)

    tags = space.select_tags(relation)
    if round_trial := find_failure(space.iter_adjusted(space.source.round_samples, tags)):
        return round_trial
    for _ in range(30):
        candidates = islice(space.source.iter_simplifications(trial.sample), 60)
        adjusted = ((item, space.adjust_sample(item)) for item in candidates)
        # A sample that the solver had to move is no longer round.
        simpler = find_failure(new for old, new in adjusted if new and new.base is old.base)
        if not simpler:
            break
        trial = simpler
    return trial
