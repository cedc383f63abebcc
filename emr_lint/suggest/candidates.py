"""The runs of statements that are considered for extraction."""

from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike, NDArray

from emr_lint.base.arrays import ranges_from
from emr_lint.semantics.flow.model import Block, Flow

Indices = NDArray[np.intp]

# Runs grow with the square of a block's length. Past about this many, long ones must lie between seams.
_MOST_RUNS = 3000
_SEAMS_IN_A_BLOCK = 32


class Candidates:
    """Every statement, block after block, and each run as the indices of its `first` and `last`.

    `above` and `below` are a run's neighbours, or -1 at the edge of its block.
    `block_of` is by statement; `opens` and `closes` are the first and last statement of each block.
    """

    def __init__(self, flow: Flow, most: int = _MOST_RUNS) -> None:
        self.flow = flow
        self.statements = [statement for block in flow.blocks for statement in block.statements]
        lengths = np.array([len(block.statements) for block in flow.blocks], np.intp)
        self.closes = np.cumsum(lengths) - 1
        self.opens = self.closes - lengths + 1
        self.block_of = np.repeat(np.arange(len(lengths)), lengths)
        self.start_lines = np.array([statement.start_line for statement in self.statements], np.intp)
        self.end_lines = np.array([statement.end_line for statement in self.statements], np.intp)
        self.host_size = sum(
            each.size for block in flow.blocks if not block.depth for each in block.statements
        )
        self.first, self.last = self._runs(most)
        block = self.block_of[self.first]
        self.above = np.where(self.first > self.opens[block], self.first - 1, -1)
        self.below = np.where(self.last < self.closes[block], self.last + 1, -1)

    def __len__(self) -> int:
        return len(self.first)

    @property
    def lines(self) -> tuple[Indices, Indices]:
        """Each run's first and last line."""
        return self.start_lines[self.first], self.end_lines[self.last]

    @cached_property
    def has_heading(self) -> NDArray[np.bool_]:
        """For each statement, whether a comment stands straight above it."""
        return np.array([each.comment_line < each.start_line for each in self.statements])

    @cached_property
    def opens_paragraph(self) -> NDArray[np.bool_]:
        """For each statement, whether a comment or a gap parts it from the one before it in its block."""
        opens = self.has_heading | (self.start_lines > np.roll(self.end_lines, 1) + 1)
        opens[self.opens] = False
        return opens

    @cached_property
    def run_with(self) -> dict[tuple[int, int], int]:
        """Each run, by its first and last statement."""
        return {
            ends: run for run, ends in enumerate(zip(self.first.tolist(), self.last.tolist(), strict=True))
        }

    def sums(self, by_statement: ArrayLike) -> Indices:
        """Adds up each run's statements' numbers, or rows of numbers."""
        values = np.asarray(by_statement, np.intp)
        totals: Indices = values.cumsum(axis=0)
        return totals[self.last] - totals[self.first] + values[self.first]

    def place(self, run: int) -> tuple[Block, int, int]:
        """A run's block, and its first and last statement counted within that block."""
        block = self.block_of[self.first[run]]
        offset = self.opens[block]
        return self.flow.blocks[block], int(self.first[run] - offset), int(self.last[run] - offset)

    def _runs(self, most: int) -> tuple[Indices, Indices]:
        each = np.arange(len(self.statements))
        if len(each) > most:
            # In a method this long, only its larger statements begin a short run.
            each = np.sort(
                np.argsort([-statement.size for statement in self.statements], kind="stable")[:most]
            )
        remaining = self.closes[self.block_of[each]] - each + 1
        lengths = self.closes - self.opens + 1
        reach = longest = int(lengths.max(initial=0))
        while reach > 2 and np.minimum(remaining, reach).sum() > most:
            reach = reach * 2 // 3
        owners, last = ranges_from(each, np.minimum(remaining, reach))
        first = each[owners]
        if reach == longest:
            return first, last
        long = np.argsort(-lengths, kind="stable")[: min((lengths > reach).sum(), most // 4)].tolist()
        seams = max(3, min(_SEAMS_IN_A_BLOCK, int((2 * most / len(long)) ** 0.5)))
        runs = [
            run for block in long for run in self._between_seams(block, seams) if run[1] - run[0] >= reach
        ]
        long_first, long_last = np.transpose(runs)
        return np.append(first, long_first), np.append(last, long_last)

    def _between_seams(self, block: int, most: int) -> list[tuple[int, int]]:
        """Seams are comments, then blank lines, then evenly spread places."""
        statements, offset = self.flow.blocks[block].statements, int(self.opens[block])
        strength = {
            index: (
                after.comment_line < after.start_line,
                after.start_line > before.end_line + 1,
                index & -index,
            )
            for index, (before, after) in enumerate(pairwise(statements), 1)
        }
        seams = [0, *sorted(sorted(strength, key=strength.__getitem__)[-most:]), len(statements)]
        return [(offset + start, offset + end - 1) for start in seams for end in seams if start < end]
