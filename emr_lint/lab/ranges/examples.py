"""Mined extractions as the ranker sees them: every run of the host, and which of them was taken."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from emr_lint.lab.dataset import Dataset
from emr_lint.semantics.flow import analyse
from emr_lint.suggest.candidates import Candidates, Indices
from emr_lint.suggest.ranking.features import ranked_features
from emr_lint.suggest.usefulness import split_weight

_MOST_RIVALS = 96


class RangeExample(NamedTuple):
    """`label` is the row's index. Each run stands for `stands_for` runs, if only some were kept."""

    label: Any
    names: list[str]
    table: NDArray[np.float16]
    starts: Indices
    ends: Indices
    is_taken: NDArray[np.bool_]
    stands_for: NDArray[np.float32]
    worth: NDArray[np.float32]
    host_lines: int

    def thinned(self) -> "RangeExample":
        """For training: the runs nearest to the taken one, which teach most, and a sample of the others."""
        if len(self.table) <= _MOST_RIVALS:
            return self
        taken = self.is_taken.argmax()
        distance = abs(self.starts - self.starts[taken]) + abs(self.ends - self.ends[taken])
        near, far = np.split(np.argsort(distance, kind="stable"), [_MOST_RIVALS // 4])
        sample = np.random.default_rng(len(far)).choice(far, _MOST_RIVALS - len(near), replace=False)
        kept = np.concatenate([near, sample])
        stands_for = np.ones(len(kept), np.float32)
        stands_for[len(near) :] = len(far) / len(sample)
        return self._replace(
            table=self.table[kept],
            starts=self.starts[kept],
            ends=self.ends[kept],
            is_taken=self.is_taken[kept],
            stands_for=stands_for,
            worth=self.worth[kept],
        )


def read_hosts(dataset: Dataset, rows: pd.DataFrame) -> Iterator[tuple[Any, Candidates]]:
    for row, file, method in dataset.read(rows):
        if len(candidates := Candidates(analyse(file, method))):
            yield row, candidates


def example_of(row: Any, candidates: Candidates) -> RangeExample:
    features = ranked_features(candidates)
    starts, ends = candidates.lines
    return RangeExample(
        label=row.Index,
        names=features.names,
        table=features.table.astype(np.float16),
        starts=starts,
        ends=ends,
        is_taken=(starts == row.first_line) & (ends == row.last_line),
        stands_for=np.ones(len(starts), np.float32),
        worth=split_weight(features.columns),
        host_lines=row.end_line - row.start_line + 1,
    )
