"""Searches for the cheapest set of extractions that brings a method, and each new one, under the limits.

Ranges nest like a tree. At each level it takes ranges that do not overlap, and then goes into those that are
still too large. An option's cost is a guess until it is chosen; then it is graded, and the level is searched
again. Names cost the most to find, so they are asked for last, once a level is known to finish.
"""

from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from emr_lint.suggest.options import Options
from emr_lint.suggest.planning import costs
from emr_lint.suggest.planning.appraisal import Appraisal
from emr_lint.suggest.planning.costs import Costs
from emr_lint.suggest.planning.covering import Chosen, Level
from emr_lint.suggest.planning.limits import Amounts, Loads
from emr_lint.suggest.planning.twins import Twins

# A piece should have room for the next small edit, if that costs little.
_ROOMY = np.array([0.82, 0.87])
_WORTH_OF_ROOM = 1.5
_FAIR_SHARE = 0.5
_RELOCATING = 25.0
_LARGEST_SHARE = 0.8
_LARGEST_SHARE_OF_A_BLOCK = 0.97
_CALL = np.array([2.0, 0.0])
_FURTHER_STEP, _CHAINING = 5.0, 10.0
_COSTLIEST = 75.0
_COSTLIEST_FURTHER_STEP = 20.0
_LIKE_SHARE = 0.25
_COSTLIEST_ARM = 9.0
_COSTLIEST_PLACE_OF_A_LIKE = 19.0
_UNEVEN = 3.0
# Once a method is under the limits, only steps that a reviewer would take too are added.
_SHORT_ENOUGH = 0.55
_WORTHWHILE_SHARE = 0.1
_COSTLIEST_EXTRA = 4.0
_MOST_DOUBT_OF_AN_EXTRA = 0.6
# Where every name is poor, each new try would plan all the levels below it again.
_MOST_NAMED = 40
_MOSTLY = 0.8
# How much of a poor name's cost is expected of nearly the same lines too.
_LIKE_NAME = 0.7
_MOST_ROUNDS = 80
_MOST_DEPTH = 8


class Search:
    """`name_cost` is asked once at most for each option."""

    def __init__(
        self, options: Options, appraisal: Appraisal, loads: Loads, name_cost: Callable[[int], float]
    ) -> None:
        self._options, self._loads, self._name_cost = options, loads, name_cost
        self._families = appraisal.families
        self._of_place, self._of_signature = costs.priors(options, appraisal)
        self._of_handlers = costs.of_handlers(options)
        self._likes = cache(self._likes_of)
        self._twins = Twins(options)
        self._is_expected = appraisal.doubts <= _MOST_DOUBT_OF_AN_EXTRA
        self._is_graded = np.zeros(len(options), np.bool_)
        self._is_named = np.zeros(len(options), np.bool_)
        self._of_name = np.full(len(options), costs.OF_USUAL_NAME)
        self._flags = np.zeros(len(options))
        self._room_of_host, self._rooms = loads.room, np.tile(loads.room_of_new, (len(options), 1))
        candidates = options.candidates
        self._blocks = options.of_runs(candidates.block_of[candidates.first], -1)
        self._is_one_idea = (
            options.of_runs(
                (candidates.first == candidates.last) | (candidates.above < 0) & (candidates.below < 0), 1
            )
            > 0
        )

    def forbid(self, which: int | Chosen | NDArray[np.bool_]) -> None:
        self._of_place[which] = np.inf

    def tighten(self, holder: int | None, shares: tuple[float, float], chosen: Chosen) -> None:
        """For a piece that turned out to be flagged, of which only `shares` would pass."""
        inside = [each for each in chosen if self.holder_of(each, chosen) == holder]
        left = self._load(holder) - self._gains(holder)[inside].sum(axis=0)
        room = np.where(np.less(shares, 1), np.minimum(self._room(holder), np.floor(left * shares)), np.inf)
        if holder is None:
            self._room_of_host = np.minimum(self._room_of_host, room)
            return
        is_alike = self._has_nearly_the_lines_of(holder)
        self._rooms[is_alike] = np.minimum(self._rooms[is_alike], room)

    def _has_nearly_the_lines_of(self, index: int) -> NDArray[np.bool_]:
        """What is learnt about one of these options holds for the others too."""
        starts, ends = self._options.starts, self._options.ends
        shared = np.minimum(ends, ends[index]) - np.maximum(starts, starts[index])
        return np.asarray(shared >= _MOSTLY * np.maximum(ends - starts, ends[index] - starts[index]))

    def holder_of(self, index: int, chosen: Chosen) -> int | None:
        starts, ends = self._options.starts, self._options.ends
        around = [
            each
            for each in chosen
            if each != index and starts[each] <= starts[index] and ends[index] <= ends[each]
        ]
        return min(around, key=lambda each: ends[each] - starts[each], default=None)

    def whole_plan(self, holder: int | None = None, depth: int = 0) -> Chosen | None:
        """None if no acceptable extractions are enough."""
        need = self._load(holder) - self._room(holder)
        if (need <= 0).all():
            return []
        for _ in range(_MOST_ROUNDS if depth < _MOST_DEPTH else 0):
            if (level := self._settled(holder, need)) is None:
                return None
            needed, level = level, self._with_likes(level, holder, need)
            inner = {each: self.whole_plan(each, depth + 1) for each in level}
            if stuck := [each for each, plan in inner.items() if plan is None]:
                self.forbid(stuck)
            elif self._is_named.sum() >= _MOST_NAMED or not self._name(
                [each for each in needed if each in level]
            ):
                steps = [step for each in level for step in (each, *(inner[each] or ()))]
                return steps + self._natural_steps(level, holder)
        return None

    def _likes_of(self, index: int) -> Chosen:
        """The other arms of its statement that are not much shorter, and its twins."""
        sizes = self._loads.taken[:, 0]
        arms = [each for family in self._families if index in family for each in family]
        arms = [each for each in arms if each != index and sizes[each] >= _LIKE_SHARE * sizes[index]]
        return self._options.without_overlaps(arms + self._twins.of(index))

    def _with_likes(self, level: Chosen, holder: int | None, need: Amounts) -> Chosen:
        """Where one is extracted, so are its like. Other steps may then not be needed."""
        options, gains, is_inside = self._options, self._gains(holder), self._is_inside(holder)
        taken = [each for each in level if self._likes(each)]
        likes = [
            like for each in taken for like in self._likes(each) if is_inside[like] and self._is_plain(like)
        ]
        arms = options.without_overlaps(taken + likes)
        self._grade(arms)
        is_apart = options.apart_from(arms)
        apart = [each for each in level if is_apart[each]]
        if not arms or (gains[arms + apart].sum(axis=0) < need).any():
            return level
        roomy = self._load(holder) - self._room(holder) * _ROOMY
        for index in sorted(
            apart, key=lambda each: -self._of_place[each] - self._of_signature[each] - self._of_name[each]
        ):
            if (gains[arms + apart].sum(axis=0) - gains[index] >= roomy).all():
                apart.remove(index)
        return sorted(arms + apart, key=options.starts.__getitem__)

    def _is_plain(self, index: int) -> bool:
        if self._of_place[index] > _COSTLIEST_PLACE_OF_A_LIKE:
            return False
        return costs.of_signature(self._options.graded(index)) <= _COSTLIEST_ARM

    def _natural_steps(self, level: Chosen, holder: int | None) -> Chosen:
        """More that a reviewer would expect beside these, while the method is still fairly long."""
        gains, is_open = self._gains(holder), self._options.apart_from(level)
        size = min(self._load(holder)[0], self._room(holder)[0])
        is_open &= self._is_expected & (gains[:, 0] >= _WORTHWHILE_SHARE * size)
        left, added = self._load(holder) - gains[level].sum(axis=0), list[int]()
        while (left > self._room(holder) * _SHORT_ENOUGH).any():
            prices = np.where(is_open, self._prices(holder, goes_deeper=False), np.inf)
            if prices[best := int(prices.argmin())] > _COSTLIEST_EXTRA:
                break
            if self._likes(best):
                is_open[best] = False
            elif not self._learn(best):
                added.append(best)
                left = left - gains[best]
                is_open &= self._options.apart_from([best])
        return added

    def best_steps(self, most: int) -> Chosen:
        """Extractions that are each worth making, whatever the limits."""
        chosen: Chosen = []
        is_open = np.ones(len(self._options), np.bool_)
        for _ in range(_MOST_ROUNDS):
            prices = np.where(is_open, self._prices(None, goes_deeper=False), np.inf)
            best = int(prices.argmin())
            if len(chosen) == most or prices[best] > (_COSTLIEST_FURTHER_STEP if chosen else _COSTLIEST):
                break
            if not self._learn(best):
                chosen.append(best)
                is_open &= self._options.apart_from([best])
        return chosen

    def _load(self, holder: int | None) -> Amounts:
        return self._loads.of_host if holder is None else self._loads.own[holder]

    def _room(self, holder: int | None) -> Amounts:
        return self._room_of_host if holder is None else self._rooms[holder]

    def _gains(self, holder: int | None) -> Amounts:
        """What each option takes out, less its call.

        The `if` that tests a flag is nested like the lines were.
        """
        depths = self._loads.depths - (0 if holder is None else self._loads.depths[holder])
        gains: Amounts = (
            self._loads.taken_from(holder)
            - _CALL
            - self._flags[:, None] * np.stack([np.full(len(depths), 3), 1 + depths], axis=1)
        )
        return gains

    def _is_inside(self, holder: int | None) -> NDArray[np.bool_]:
        starts, ends = self._options.starts, self._options.ends
        start, end = (
            self._options.method.body.byte_range if holder is None else (starts[holder], ends[holder])
        )
        return (start <= starts) & (ends <= end) & (ends - starts < end - start)

    def _prices(self, holder: int | None, *, goes_deeper: bool = True) -> Costs:
        loads = self._loads
        share = loads.taken[:, 0] / max(self._load(holder)[0], 1)
        prices = own = self._of_place + self._of_signature + self._of_name
        # Moving nearly all of a method helps only where that takes it out of a loop or a branch.
        is_deeper = self._blocks != (0 if holder is None else self._blocks[holder])
        largest = np.where(
            is_deeper & self._is_one_idea & goes_deeper, _LARGEST_SHARE_OF_A_BLOCK, _LARGEST_SHARE
        )
        prices = prices + _RELOCATING * np.maximum(share - _FAIR_SHARE, 0)
        prices = prices + np.where(is_deeper, self._of_handlers, 0)
        fullness = np.maximum(*(loads.own / np.maximum(self._rooms, 1)).T)
        if goes_deeper:
            # One that is too large needs extractions of its own, and may be no more than a second part.
            further = _FURTHER_STEP * np.ceil((fullness - 1) / 0.8) + _CHAINING * ~self._is_one_idea
            prices = prices + np.where(fullness > 1, further, 0.5 * _WORTH_OF_ROOM * (fullness > _ROOMY[0]))
        is_acceptable = (own <= _COSTLIEST) & (goes_deeper | (fullness <= _ROOMY[0]))
        return np.where(self._is_inside(holder) & is_acceptable & (share <= largest), prices, np.inf)

    def _settled(self, holder: int | None, need: Amounts) -> Chosen | None:
        for _ in range(_MOST_ROUNDS):
            level = self._cheapest(holder, need)
            if level is None or not self._grade(level):
                return level
        # The guesses have been wrong too often, so only what has been graded counts.
        return self._cheapest(holder, need, among=self._is_graded)

    def _learn(self, index: int) -> bool:
        """Takes one step towards the option's real cost. False if that is known."""
        return self._grade([index]) or self._name([index])

    def _grade(self, chosen: Chosen) -> bool:
        """True if any was new."""
        new = [each for each in chosen if not self._is_graded[each]]
        for index in new:
            graded = self._options.graded(index)
            self._is_graded[index], self._flags[index] = True, graded.exits.ending == "may leave"
            # One that its like cannot follow would leave the method lopsided.
            stays = [self._of_place[each] > _COSTLIEST_PLACE_OF_A_LIKE for each in self._likes(index)]
            self._of_signature[index] = costs.of_signature(graded) + _UNEVEN * any(stays)
        return bool(new)

    def _name(self, chosen: Chosen) -> bool:
        """For options that are graded and safe. True if a new name is poorer than was guessed."""
        new = [each for each in chosen if not self._is_named[each]]
        guesses = self._of_name[new]
        for index in new:
            self._is_named[index], self._of_name[index] = True, self._name_cost(index)
            is_open = self._has_nearly_the_lines_of(index) & ~self._is_named
            self._of_name[is_open] += _LIKE_NAME * np.maximum(
                self._of_name[index] - self._of_name[is_open], 0
            )
        return bool((self._of_name[new] > guesses).any())

    def _cheapest(
        self, holder: int | None, need: Amounts, among: NDArray[np.bool_] | None = None
    ) -> Chosen | None:
        prices, gains = self._prices(holder), self._gains(holder)
        prices = prices if among is None else np.where(among, prices, np.inf)
        usable = np.flatnonzero(np.isfinite(prices) & (gains.T[need > 0] > 0).any(axis=0))
        usable = usable[np.argsort(self._options.ends[usable], kind="stable")]
        level = Level(self._options.starts[usable], self._options.ends[usable], prices[usable], gains[usable])
        tight = level.covering(need)
        if tight is None:
            return None
        for_room = self._load(holder) - self._room(holder) * _ROOMY
        roomy = tight if level.is_enough(tight, for_room) else level.covering(for_room)
        is_worth_it = roomy is not None and level.price(roomy) <= level.price(tight) + _WORTH_OF_ROOM
        return sorted(
            usable[roomy if roomy and is_worth_it else tight].tolist(), key=self._options.starts.__getitem__
        )
