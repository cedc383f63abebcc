"""Learns from model-labelled grades which of the written names are good, and which mislead."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from emr_lint.java.words import camel_case
from emr_lint.lab.dataset import Dataset
from emr_lint.lab.naming.examples import readings_of
from emr_lint.lab.plans.labels import GRADES, graded_steps
from emr_lint.suggest.naming.ranking import Judge, NameRanker
from emr_lint.suggest.naming.signs import Signs

# Without grades, the likeliest name is the best.
UNTRAINED: Judge = {"surprise": (-1.0, 0.0), "constant": (3.0, -2.0)}
_STRENGTH = 0.1
_USES_OF_A_VERB = 40


class GradedName(NamedTuple):
    verb: str
    signs: Signs
    grade: str


def graded_names(dataset: Dataset, split: str, ranker: NameRanker) -> Iterator[list[GradedName]]:
    """For each graded step, those of the ranker's names that have a grade."""
    for plan, grades in graded_steps(dataset, split):
        for reading, _ in readings_of(plan):
            yield [
                GradedName(words[0], signs, grade)
                for words, signs in ranker.with_signs(reading)
                if (grade := grades.get(camel_case(words)))
            ]


def fit_judge(steps: Iterable[list[GradedName]]) -> Judge:
    from sklearn.linear_model import LogisticRegression

    if not (names := [name for step in steps for name in step]):
        return UNTRAINED
    verbs = sorted(
        verb for verb, uses in Counter(each.verb for each in names).items() if uses >= _USES_OF_A_VERB
    )
    table = np.array([[*map(each.verb.__eq__, verbs), *each.signs[:-1]] for each in names], np.float64)
    grades, (good, _, misleading) = np.array([each.grade for each in names]), GRADES
    weights = []
    for grade in (good, misleading):
        fitted = LogisticRegression(C=_STRENGTH, solver="newton-cholesky").fit(table, grades == grade)
        weights.append([*fitted.coef_[0], *fitted.intercept_])
    keys = [*(f"verb {verb}" for verb in verbs), *Signs._fields]
    return dict(zip(keys, map(tuple, np.round(weights, 3).T.tolist()), strict=True))
