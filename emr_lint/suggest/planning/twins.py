"""Runs that do much the same as each other, such as one block for each of three queries."""

from functools import cache, reduce
from operator import or_

import numpy as np

from emr_lint.suggest.options import Options

_FEWEST_SYMBOLS = 3
_LEAST_LIKENESS = 0.45
_MOST_RATIO = 1.7
_MOST_COMPARED = 60


class Twins:
    def __init__(self, options: Options) -> None:
        self._options, candidates = options, options.candidates
        kinds = np.array([each.node.kind_id for each in candidates.statements], np.intp)
        depths = np.array([each.depth for each in options.flow.blocks], np.intp)[candidates.block_of]
        self._shapes = np.stack(
            [kinds[candidates.first], kinds[candidates.last], depths[candidates.first]], 1
        )
        self._symbols = cache(self._symbols_of)

    def of(self, index: int) -> list[int]:
        """They start and end with the same kinds of statement, as deep, and use mostly the same names.

        None overlaps the option or another of them.
        """
        options, count = self._options, self._options.run_count
        if index >= count or (own := self._symbols(index)).bit_count() < _FEWEST_SYMBOLS:
            return []
        sizes = options.columns["size"]
        ratios = np.abs(np.log(sizes / sizes[index]))
        is_like = (self._shapes == self._shapes[index]).all(axis=1) & (ratios <= np.log(_MOST_RATIO))
        alike = np.flatnonzero(is_like & options.apart_from([index])[:count])
        nearest = alike[np.argsort(ratios[alike], kind="stable")[:_MOST_COMPARED]].tolist()
        likeness = {
            each: (own & self._symbols(each)).bit_count() / (own | self._symbols(each)).bit_count()
            for each in nearest
        }
        twins = [each for each in nearest if likeness[each] >= _LEAST_LIKENESS]
        return options.without_overlaps(sorted(twins, key=lambda each: -likeness[each]))

    def _symbols_of(self, run: int) -> int:
        candidates = self._options.candidates
        statements = candidates.statements[candidates.first[run] : candidates.last[run] + 1]
        return reduce(or_, (each.symbols for each in statements))
