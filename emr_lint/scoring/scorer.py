"""Scores methods. Nothing heavy is imported until there is a method to score."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Sequence
from math import inf
from operator import gt
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from emr_lint.base.inference import MANIFEST, WEIGHTS, Model, shipped
from emr_lint.metrics.features import Features, measure
from emr_lint.scoring.calibration import Calibration
from emr_lint.scoring.reasons import read_usual, reasons

if TYPE_CHECKING:
    from tree_sitter import Node

    from emr_lint.java.declarations import JavaFile, Method
    from emr_lint.metrics.ck import CkMeasures
    from emr_lint.scoring.splicing import Splice

KIND = "score"
Row = Sequence[float]
Key = TypeVar("Key")
Value = TypeVar("Value")
_REMEMBERED = 32


class Scorer:
    """The model in `folder`, or the shipped one.

    A model of the study's recipe reads CK's class metrics, so it `needs_whole_file` in the tree.
    """

    def __init__(self, folder: Path | None = None) -> None:
        self._model = Model(folder or shipped(KIND), KIND)
        manifest = self._model.manifest
        self.needs_whole_file = manifest.get("features") != list(Features._fields)
        self._recent: dict[tuple[bytes, str, str], Features] = {}
        self._recent_scores: dict[Features, float] = {}
        self._measured: dict[Node, CkMeasures] = {}
        self._smallest_sizes: dict[float, int] = {}
        self.feature_names: Sequence[str] = Features._fields
        if self.needs_whole_file:
            from emr_lint.metrics.ck import STUDY_FEATURES

            self.feature_names = STUDY_FEATURES
            if manifest.get("features") != list(STUDY_FEATURES):
                raise self._model.unusable("it was trained on other features than this version computes")
        try:
            self._calibration = Calibration.read(manifest, self.feature_names)
            self._usual = read_usual(
                Model(shipped(KIND), KIND).manifest if self.needs_whole_file else manifest
            )
        except (AttributeError, KeyError, OverflowError, TypeError, ValueError) as error:
            raise self._model.unusable(f"the calibration in {MANIFEST} is damaged") from error

    def score(self, file: JavaFile, method: Method) -> float:
        """A model of the study's recipe has no row for a field, which then scores 0."""
        if self.needs_whole_file:
            return 0.0 if method.kind == "field" else self.scores(file, [method])[0]
        row = self.measure(file, method)
        return _remembered(self._recent_scores, row, lambda: self.scores_of([row])[0])

    def may_have_crossed(
        self, threshold: float, before: tuple[JavaFile, Method], now: tuple[JavaFile, Method]
    ) -> bool:
        """False where the counts and the bounds rule that out, which spares loading the model."""
        if self.needs_whole_file:
            return True
        was, has = self.measure(*before), self.measure(*now)
        return (
            (any(map(gt, has, was)) or has.constructor != was.constructor)
            and self._calibration.score(-inf, was._asdict()) < threshold
            and self._calibration.score(inf, has._asdict()) >= threshold
        )

    def scores(self, file: JavaFile, methods: Sequence[Method]) -> list[float]:
        return self.scores_of(self.features(file, methods))

    def features(self, file: JavaFile, methods: Sequence[Method]) -> Sequence[Row]:
        """A row for each method, in the order of `feature_names`."""
        if self.needs_whole_file:
            return list(map(self._ck_measures(file).study_row, methods))
        return [measure(file, method) for method in methods]

    def _ck_measures(self, file: JavaFile) -> CkMeasures:
        """Kept for the two sides of a change, whose methods are scored by turns."""
        from emr_lint.metrics.ck import measure_file

        if file.root not in self._measured:
            self._measured = dict(list(self._measured.items())[-1:]) | {file.root: measure_file(file)}
        return self._measured[file.root]

    def scores_of(self, rows: Sequence[Row]) -> list[float]:
        """One call of the model, and none for no rows."""
        return list(map(self._calibrated, self._raw(rows), rows))

    def count_below(self, threshold: float, rows: Sequence[Row]) -> int:
        """For rows of ever larger methods. Few are calibrated, as that costs more than the model does."""
        raw = self._raw(rows)
        return bisect_left(range(len(rows)), threshold, key=lambda at: self._calibrated(raw[at], rows[at]))

    def _raw(self, rows: Sequence[Row]) -> list[float]:
        if not rows:
            return []
        import numpy as np

        raw = self._model.run(np.array(rows, np.float32))[-1]
        if np.ndim(raw) != 2 or len(raw) != len(rows) or not np.isfinite(raw).all():
            raise self._model.unusable(f"{WEIGHTS} does not give a number for each method")
        return list(raw[:, -1].tolist())

    def _calibrated(self, raw: float, row: Row) -> float:
        return self._calibration.score(raw, dict(zip(self.feature_names, row, strict=True)))

    def scores_after(
        self, file: JavaFile, method: Method, variants: Sequence[Sequence[Splice]]
    ) -> list[float]:
        """The method's score under each set of disjoint replacements in its body."""
        from emr_lint.scoring.splicing import spliced_body, spliced_file

        spliced = spliced_file if self.needs_whole_file else spliced_body
        changed = (spliced(file, method, splices) for splices in variants)
        return self.scores_of([self.features(new_file, [new])[0] for new_file, new in changed])

    def reasons(self, file: JavaFile, method: Method) -> tuple[str, ...]:
        return reasons(self.measure(file, method), self._usual)

    def measure(self, file: JavaFile, method: Method) -> Features:
        """Remembered: a rule asks, then its finding, and then a plan for each version of the file."""
        key = file.text(method.body), method.name, method.kind
        return _remembered(self._recent, key, lambda: measure(file, method))

    def smallest_size(self, threshold: float) -> int:
        """No method whose body has a lower `lexical.size` can score `threshold` or more."""
        if threshold not in self._smallest_sizes:
            self._smallest_sizes[threshold] = self._calibration.smallest_size(threshold)
        return self._smallest_sizes[threshold]


def _remembered(recent: dict[Key, Value], key: Key, work_out: Callable[[], Value]) -> Value:
    if key not in recent:
        if len(recent) >= _REMEMBERED:
            del recent[next(iter(recent))]
        recent[key] = work_out()
    return recent[key]
