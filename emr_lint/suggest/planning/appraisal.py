"""Says how likely a strict reviewer is to accept each option as a step, before any is graded or named."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from emr_lint.base.inference import Model, shipped
from emr_lint.suggest.options import Options
from emr_lint.suggest.planning.features import StepFeatures
from emr_lint.suggest.ranking.dataflow import Columns

KIND = "steps"
# The model gives the odds that a step is acceptable, and that it is in the best plan.
_WEIGHTS = (0.75, 0.25)


class Appraisal(NamedTuple):
    """`doubts` are negated logarithms of chances. `families` and `columns` are those of `StepFeatures`."""

    doubts: NDArray[np.float64]
    families: list[list[int]]
    columns: Columns


class Appraiser:
    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder or shipped(KIND)
        self._model: Model | None = None

    def appraise(self, options: Options) -> Appraisal:
        if not options.run_count:
            # A field's value, where all that can move is an expression.
            return Appraisal(np.ones(len(options)), [], {})
        features = StepFeatures(options)
        self._model = self._model or Model(self._folder, KIND, features.names)
        odds = self._model.run(features.table)[0].astype(np.float64)
        return Appraisal(np.logaddexp(0, -odds) @ _WEIGHTS, features.families, features.columns)
