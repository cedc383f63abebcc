"""All that could be extracted from a method."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from emr_lint.base import arrays
from emr_lint.java.declarations import Method
from emr_lint.refactor.document import Document
from emr_lint.refactor.legality import Graded, grade
from emr_lint.refactor.refusals import Refusal
from emr_lint.refactor.selection import Selection, of_expression, of_run, of_rung
from emr_lint.semantics.flow.model import Flow
from emr_lint.semantics.flow.runs import run_of
from emr_lint.suggest.candidates import Candidates, Indices
from emr_lint.suggest.expressions import expressions_in
from emr_lint.suggest.ladders import rests_in
from emr_lint.suggest.ranking.dataflow import Columns
from emr_lint.suggest.ranking.features import plain_columns

# Runs grow with the square of a block's length. A longer method gets some more, so that it can still be cut.
_RUNS_FOR_ANY, _RUNS_PER_STATEMENT = 700, 3


class Options:
    """The first `run_count` are the runs of `candidates`. Then come `expressions`, and `rests` of ladders.

    `with_short` adds conditions of two operands, which are worth a method only where little else is.
    """

    def __init__(
        self,
        document: Document,
        method: Method,
        candidates: Candidates,
        *,
        with_short: bool = False,
        with_rests: bool = False,
    ) -> None:
        self.document, self.method, self.candidates = document, method, candidates
        self.flow, self.run_count = candidates.flow, len(candidates)
        self.expressions = expressions_in(self.flow)
        usual = set(self.expressions)
        self.expressions += (
            [each for each in expressions_in(self.flow, 2) if each not in usual] if with_short else []
        )
        self.rests = rests_in(self.flow) if with_rests else []
        self._nodes = self.expressions + self.rests
        places = np.arange(-self.run_count, len(self._nodes))
        self.is_rest = places >= len(self.expressions)
        self.is_short_condition = (places >= len(usual)) & ~self.is_rest
        self.columns: Columns = plain_columns(candidates) if self.run_count else {}
        statements = np.array([(each.start, each.end) for each in candidates.statements], np.intp).reshape(
            -1, 2
        )
        spans = np.array([each.byte_range for each in self._nodes], np.intp).reshape(-1, 2)
        self.starts: Indices = np.append(statements[candidates.first, 0], spans[:, 0])
        self.ends: Indices = np.append(statements[candidates.last, 1], spans[:, 1])
        self._graded: dict[int, Graded] = {}

    def __len__(self) -> int:
        return len(self.starts)

    @cached_property
    def holders(self) -> Indices:
        """For each expression, the run that is its statement alone, or -1."""
        single = np.flatnonzero(self.candidates.first == self.candidates.last)
        starts, ends = (
            each[self.run_count : self.run_count + len(self.expressions), None]
            for each in (self.starts, self.ends)
        )
        places = np.where(
            (self.starts[single] <= starts) & (ends <= self.ends[single]), self.starts[single], -1
        )
        nearest = np.append(np.full((len(starts), 1), -1), places, axis=1).argmax(axis=1)
        holders: Indices = np.append(-1, single)[nearest]
        return holders

    def of_runs(self, values: NDArray[np.generic] | None, for_others: float = 0) -> NDArray[np.float64]:
        """A value for each option, from one for each run."""
        return np.append(() if values is None else values, np.full(len(self._nodes), for_others)).astype(
            np.float64
        )

    def column(self, name: str, for_others: float = 0) -> NDArray[np.float64]:
        return self.of_runs(self.columns.get(name), for_others)

    @cached_property
    def lines(self) -> tuple[Indices, Indices]:
        starts, ends = self.candidates.lines
        rows = np.array([(each.start_point[0], each.end_point[0]) for each in self._nodes], np.intp).reshape(
            -1, 2
        )
        return np.append(starts, rows[:, 0] + 1), np.append(ends, rows[:, 1] + 1)

    def apart_from(self, others: list[int]) -> NDArray[np.bool_]:
        """Whether each overlaps none of those."""
        return arrays.apart_from(self.starts, self.ends, others)

    def without_overlaps(self, indices: list[int]) -> list[int]:
        """Of two that overlap, the earlier in the list stays."""
        kept: dict[int, tuple[int, int]] = {}
        for index, start, end in zip(
            indices, self.starts[indices].tolist(), self.ends[indices].tolist(), strict=True
        ):
            if all(end <= other[0] or other[1] <= start for other in kept.values()):
                kept[index] = start, end
        return list(kept)

    def selection(self, index: int, *, takes_comment: bool = True) -> Selection:
        if index >= self.run_count:
            node = self._nodes[index - self.run_count]
            return of_rung(self.flow, node) or of_expression(node)
        return of_run(self.flow, run_of(*self.candidates.place(index)), takes_comment=takes_comment)

    def refusals(self) -> list[Refusal]:
        """Of those that have been graded."""
        return [each.refusal for each in self._graded.values() if each.refusal]

    def graded(self, index: int) -> Graded:
        if index not in self._graded:
            self._graded[index] = grade(self.document, self.method, self.selection(index))
        return self._graded[index]


def statements_in(flow: Flow) -> int:
    return sum(len(block.statements) for block in flow.blocks)


def options_for_a_plan(
    document: Document, method: Method, *, with_short: bool = False, with_rests: bool = False
) -> Options:
    """They reach into the method's anonymous classes."""
    flow = document.flow(method).with_classes()
    candidates = Candidates(flow, max(_RUNS_FOR_ANY, _RUNS_PER_STATEMENT * statements_in(flow)))
    return Options(document, method, candidates, with_short=with_short, with_rests=with_rests)
