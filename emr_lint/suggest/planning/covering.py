"""Chooses cheap ranges that do not overlap, and together take enough out of a method."""

from bisect import bisect_right

import numpy as np
from numpy.typing import NDArray

from emr_lint.base.arrays import apart_from
from emr_lint.suggest.planning.costs import Costs
from emr_lint.suggest.planning.limits import Amounts

Chosen = list[int]

_PRICES = np.geomspace(4, 4000, 14)


class Level:
    """Chooses among ranges that are sorted by their ends."""

    def __init__(
        self, starts: NDArray[np.intp], ends: NDArray[np.intp], prices: Costs, gains: Amounts
    ) -> None:
        self._starts, self._ends, self._prices, self._gains = starts, ends, prices, gains

    def price(self, chosen: Chosen) -> float:
        return float(self._prices[chosen].sum())

    def covering(self, need: Amounts) -> Chosen | None:
        """Cheap ranges that do not overlap, and together take out what is needed."""
        is_short = need > 0
        shares = self._gains[:, is_short] / need[is_short]
        alone = np.where((shares >= 1).all(axis=1), self._prices, np.inf)
        found = [[int(alone.argmin())]] if np.isfinite(alone).any() else []
        # Gain is paid for at a rising price, until enough of it is on offer.
        worth = np.minimum(shares, 1).mean(axis=1)
        for price in _PRICES:
            chosen = self._richest(price * worth - self._prices)
            if (shares[chosen].sum(axis=0) >= 1).all():
                found.append(self._improved(chosen, shares))
                if len(found) > 1:
                    break
        return min(found, key=self.price, default=None)

    def _richest(self, values: Costs) -> Chosen:
        """Weighted interval scheduling."""
        useful = np.flatnonzero(values > 0)
        starts, ends, worth = (
            self._starts[useful].tolist(),
            self._ends[useful].tolist(),
            values[useful].tolist(),
        )
        best, before = [0.0], []
        for start, value in zip(starts, worth, strict=True):
            before.append(bisect_right(ends, start))
            best.append(max(best[-1], best[before[-1]] + value))
        chosen, count = [], len(starts)
        while count:
            if best[count] > best[count - 1]:
                chosen.append(int(useful[count - 1]))
                count = before[count - 1]
            else:
                count -= 1
        return chosen

    def _improved(self, chosen: Chosen, shares: Amounts) -> Chosen:
        """Drops each range or swaps it for the cheapest that will do, the costliest first."""
        for index in sorted(chosen, key=lambda each: -self._prices[each]):
            others = [each for each in chosen if each != index]
            lacking = 1 - shares[others].sum(axis=0)
            is_free = apart_from(self._starts, self._ends, others)
            prices = np.where(is_free & (shares >= lacking - 1e-9).all(axis=1), self._prices, np.inf)
            chosen = others if (lacking <= 0).all() else [*others, int(prices.argmin())]
        return chosen
