"""Labelled plans as the planner sees them: every option of the method, and which of them are steps."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from emr_lint.lab.plans.labels import LabelledPlan, LabelledStep
from emr_lint.refactor.selection import at_lines
from emr_lint.suggest.options import Options, options_for_a_plan
from emr_lint.suggest.planning.features import StepFeatures


class StepExample(NamedTuple):
    """`labels` say of each option whether it is acceptable, and whether it is in the plan."""

    names: list[str]
    table: NDArray[np.float16]
    labels: NDArray[np.bool_]


def example_of(plan: LabelledPlan) -> StepExample | None:
    options = options_for_a_plan(plan.document, plan.method, with_short=True)
    if not options.run_count:
        return None
    features, labels = StepFeatures(options), np.zeros((len(options), 2), np.bool_)
    for index, step in labelled_options(plan, options):
        labels[index] |= (True, step.is_planned)
    return StepExample(features.names, features.table.astype(np.float16), labels)


def labelled_options(plan: LabelledPlan, options: Options) -> Iterator[tuple[int, LabelledStep]]:
    """Each step that is among the options, with its index there."""
    starts, ends = options.lines
    for step in plan.steps:
        alike = np.flatnonzero((starts == step.first_line) & (ends == step.last_line)).tolist()
        # Runs come first, and expressions by falling length. Of a simple statement, only the value can move.
        runs = [each for each in alike if each < options.run_count]
        values = alike[len(runs) :]
        if runs and not (values and (step.is_expression or options.columns["size"][runs[0]] == 1)):
            yield runs[0], step
        elif values:
            yield values[0], step
        elif found := at_lines(plan.document.flow(plan.method), step.first_line, step.last_line):
            is_same = (options.starts == found.first.start_byte) & (options.ends == found.last.end_byte)
            yield from ((each, step) for each in np.flatnonzero(is_same)[:1].tolist())
