"""What a method must stay under, and an estimate of how near each part of one comes to that."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from emr_lint.java import lexical
from emr_lint.java.declarations import JavaFile, Method
from emr_lint.metrics import cognitive
from emr_lint.metrics.features import Features
from emr_lint.scoring.scorer import Scorer
from emr_lint.suggest.options import Options

Amounts = NDArray[np.float64]

_IS_SIGN = bytes(byte in b";({" for byte in range(256))
# Half a method has more than half of its different tokens, calls and classes.
_GROWTH = np.array(
    [{"variety": 0.85, "callees": 0.7, "created_types": 0.8}.get(name, 1.0) for name in Features._fields]
)
# What is cut from a flagged piece must be enough to show in its score.
_SURE_CUT = 0.96
_SHARES = np.geomspace(0.004, 1.6, 96)


class Limits(NamedTuple):
    """None for a rule that is off. With `is_strict`, cognitive complexity is counted as PMD does too."""

    scorer: Scorer
    threshold: float | None
    most_cognitive: int | None = None
    is_strict: bool = False

    def excesses(self, file: JavaFile, method: Method) -> tuple[bool, bool]:
        """Whether it is flagged for its score, and whether for its cognitive complexity."""
        is_limited = self.most_cognitive is not None and cognitive.is_limited(file, method)
        return (
            self.threshold is not None
            # Most new methods are too short to need a score.
            and lexical.size(file.text(method.body)) >= self.scorer.smallest_size(self.threshold)
            and self.scorer.score(file, method) >= self.threshold,
            is_limited
            and cognitive.total(file, method, strictly=self.is_strict) > (self.most_cognitive or 0),
        )

    def passing_shares(self, file: JavaFile, method: Method) -> tuple[float, float]:
        """How much of its size, and of its cognitive complexity, would pass. 1 where all of it does."""
        is_too_large, is_too_complex = self.excesses(file, method)
        size = max(self.scorer.measure(file, method).size, 1)
        return (
            min(_largest_sizes(file, method, self)[0] / size, _SURE_CUT) if is_too_large else 1.0,
            (self.most_cognitive or 0) / cognitive.total(file, method, strictly=self.is_strict)
            if is_too_complex
            else 1.0,
        )

    def is_flagged(self, file: JavaFile, method: Method) -> bool:
        return any(self.excesses(file, method))


class Loads:
    """Arrays have a row for each option, and two columns: `lexical.size`, and cognitive complexity.

    `taken` is what an option takes out of the host, and `own` what it has as a method, where it nests less.
    `of_host` and `room` are the host's own, and `room_of_new` is that of a new method.
    """

    def __init__(self, options: Options, limits: Limits) -> None:
        file, method, starts, ends = options.document.file, options.method, options.starts, options.ends
        first, last = method.body.byte_range
        signs = (
            np.flatnonzero(np.frombuffer(options.flow.code[first:last].translate(_IS_SIGN), np.bool_)) + first
        )
        size = np.searchsorted(signs, ends) - np.searchsorted(signs, starts)
        increments, deepening = (
            ([], [])
            if limits.most_cognitive is None
            else cognitive.count(file, method, strictly=limits.is_strict)
        )
        table = np.array(increments, np.intp).reshape(-1, 4)
        totals = np.vstack([np.zeros(2), np.cumsum(table[:, [1, 3]], axis=0)])
        points, self.nesters = (
            totals[np.searchsorted(table[:, 0], ends)] - totals[np.searchsorted(table[:, 0], starts)]
        ).T
        spans = np.array(deepening, np.intp).reshape(-1, 2)
        is_around = (spans[:, 0] <= starts[:, None]) & (ends[:, None] <= spans[:, 1])
        # A loop, a switch or a conditional is such a span itself, and is not nested in that one.
        is_itself = (spans[:, 0] == starts[:, None]) & (spans[:, 1] == ends[:, None])
        self.depths = is_around.sum(axis=1) - (
            is_itself.any(axis=1) & np.isin(starts, _starts_of_structures(options))
        )
        # PMD nests each `else if`, and the first of a rest becomes a plain `if`.
        self.depths += options.is_rest * limits.is_strict
        self.taken: Amounts = np.stack([size, points], axis=1)
        self.own: Amounts = np.stack(
            [size + 1, points - self.depths * self.nesters + options.is_rest], axis=1
        )
        self.of_host: Amounts = np.array([len(signs), totals[-1, 0]])
        most = np.inf if limits.most_cognitive is None else limits.most_cognitive
        sizes = _largest_sizes(file, method, limits)
        self.room: Amounts = np.array([sizes[0], most if cognitive.is_limited(file, method) else np.inf])
        self.room_of_new: Amounts = np.array([sizes[1], most if method.owner.kind != "anonymous" else np.inf])

    def taken_from(self, holder: int | None) -> Amounts:
        """What each option takes out of another, once that is a method."""
        if holder is None:
            return self.taken
        return self.taken - np.outer(self.depths[holder] * self.nesters, (0, 1))


def _starts_of_structures(options: Options) -> list[int]:
    nodes = [*(each.node for each in options.candidates.statements), *options.expressions]
    return [
        node.start_byte
        for node in nodes
        if node.type.startswith(("for_", "enhanced_", "while_", "do_", "switch_", "ternary_"))
    ]


def _largest_sizes(file: JavaFile, method: Method, limits: Limits) -> tuple[float, float]:
    """How large code like this method's can be and pass: in its place, and as a new method."""
    scorer, threshold = limits.scorer, limits.threshold
    if threshold is None:
        return np.inf, np.inf
    features = scorer.measure(file, method)
    if scorer.needs_whole_file:
        # Such a model reads the whole class, so only trying tells.
        return 0.8 * features.size, 0.6 * features.size
    rows, sizes = np.array(features) * _SHARES[:, None] ** _GROWTH, {}
    for constructor in {features.constructor, 0}:
        rows[:, Features._fields.index("constructor")] = constructor
        passing = _SHARES[: scorer.count_below(threshold, rows.tolist())]
        sizes[constructor] = max(scorer.smallest_size(threshold) - 1, features.size * passing.max(initial=0))
    return float(sizes[features.constructor]), float(sizes[0])
