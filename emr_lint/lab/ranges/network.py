"""The ranker's network: dense layers that score a run, trained by a softmax over each host's runs."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from emr_lint.base.errors import EmrLintError
from emr_lint.lab.export import from_function
from emr_lint.lab.neural import Floats, Groups, Schedule, fit_groups, standardise, taking_raw_values, through
from emr_lint.lab.ranges.examples import RangeExample

_HIDDEN = (96, 48)
_SCHEDULE = Schedule(epochs=7, batch=64, rate=0.002, decay=0.3)
_DROPOUT = 0.2


def fit(examples: Sequence[RangeExample], rows: pd.DataFrame) -> bytes:
    """The ONNX graph. It learns from those examples in which one of the runs was taken."""
    examples = [example for example in examples if example.is_taken.any()]
    if not examples:
        raise EmrLintError("there are no extractions to learn from. Mine more projects, or longer histories.")
    table = np.concatenate([example.table for example in examples], dtype=np.float32)
    scale = standardise(table)
    groups = Groups(
        table,
        sizes=np.array([len(example.table) for example in examples]),
        taken=np.concatenate([example.is_taken for example in examples]),
        offsets=np.log(np.concatenate([example.stands_for for example in examples])),
        weights=_weights(rows.loc[[example.label for example in examples]]),
    )
    layers = taking_raw_values(fit_groups(groups, _HIDDEN, _SCHEDULE, _DROPOUT), *scale)
    return from_function(through, layers, (None, table.shape[1]))


def _weights(rows: pd.DataFrame) -> Floats:
    """One decision that a commit carries out in fifty hosts is not fifty decisions.

    Sampling is half undone, or a few large projects would outweigh the rest. Doubtful matches count less.
    """
    in_commit = rows.groupby(["project", "commit"])["commit"].transform("size")
    weights = ((rows["weight"] / in_commit) ** 0.5 * (0.5 + rows["match"])).to_numpy(np.float32)
    return np.asarray(weights / weights.mean())
