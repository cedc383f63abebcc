"""Chooses cheap ranges that do not overlap, and together take enough out of a method."""

import numpy as np
from numpy.typing import NDArray

from emr_lint.base.arrays import apart_from
from emr_lint.suggest.planning.costs import Costs
from emr_lint.suggest.planning.limits import Amounts

Chosen = list[int]

_PRICES = np.geomspace(4, 4000, 14)
_ROUNDING = 1e-9


class Level:
    """Chooses among ranges that are sorted by their ends."""

    def __init__(
        self, starts: NDArray[np.intp], ends: NDArray[np.intp], prices: Costs, gains: Amounts
    ) -> None:
        self._starts, self._ends, self._prices, self._gains = starts, ends, prices, gains

    def price(self, chosen: Chosen) -> float:
        return float(self._prices[chosen].sum())

    def is_enough(self, chosen: Chosen, need: Amounts) -> bool:
        return bool((self._gains[chosen].sum(axis=0) >= need)[need > 0].all())

    def covering(self, need: Amounts) -> Chosen | None:
        """Cheap ranges that do not overlap, and together take out what is needed."""
        # A row for each kind of need: numpy is slow along a short last axis.
        shares = self._gains.T[need > 0] / need[need > 0, None]
        alone = np.where(shares.min(axis=0) >= 1, self._prices, np.inf)
        found = [[int(alone.argmin())]] if alone.min(initial=np.inf) < np.inf else []
        # Gain is paid for at a rising price, until enough of it is on offer.
        values = _PRICES[:, None] * (np.minimum(shares, 1).sum(axis=0) / len(shares)) - self._prices
        on_offer = (np.maximum(shares, 0) @ (values > 0).T).min(axis=0)
        for at in np.flatnonzero(on_offer >= 1 - _ROUNDING).tolist():
            chosen = self._richest(values[at])
            if shares[:, chosen].sum(axis=1).min() >= 1:
                # No single range is cheaper than the one that has been found.
                found.append(self._improved(chosen, shares) if chosen[1:] else chosen)
                if len(found) > 1:
                    break
        return min(found, key=self.price, default=None)

    def _richest(self, values: Costs) -> Chosen:
        """Weighted interval scheduling."""
        useful = np.flatnonzero(values > 0)
        before = self._ends[useful].searchsorted(self._starts[useful], "right").tolist()
        best, most = [0.0], 0.0
        for earlier, value in zip(before, values[useful].tolist(), strict=True):
            value += best[earlier]
            best.append(most := value if value > most else most)
        chosen, count = [], len(useful)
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
            lacking = 1 - shares[:, others].sum(axis=1, keepdims=True)
            if lacking.max() <= 0:
                chosen = others
                continue
            will_do = (shares >= lacking - _ROUNDING).all(axis=0) & apart_from(
                self._starts, self._ends, others
            )
            chosen = [*others, int(np.where(will_do, self._prices, np.inf).argmin())]
        return chosen
