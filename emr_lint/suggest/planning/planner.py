"""Makes a method's plan: searches, takes the steps on a draft, and checks what they really come to."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from emr_lint.java.declarations import Method
from emr_lint.java.syntax import has_modifier
from emr_lint.refactor.draft import Draft, Span, Step
from emr_lint.refactor.edits import moved
from emr_lint.refactor.refusals import Refusal
from emr_lint.refactor.selection import host_of
from emr_lint.suggest.free_names import FreeNames, free_names, with_one_verb
from emr_lint.suggest.naming import Namer
from emr_lint.suggest.options import Options, options_for_a_plan, statements_in
from emr_lint.suggest.planning import costs
from emr_lint.suggest.planning.appraisal import Appraisal, Appraiser
from emr_lint.suggest.planning.covering import Chosen
from emr_lint.suggest.planning.limits import Limits, Loads
from emr_lint.suggest.planning.search import Search

MAX_STATEMENTS = 5_000
_MOST_ATTEMPTS = 6
_MOST_PARTIAL_STEPS = 3
# More of them would shred a method.
_MOST_SHORT_CONDITIONS = _MOST_RESTS = 3


class Wish(NamedTuple):
    """A step to take: a span of the original, and what to call it.

    With `may_reuse`, an existing method can serve. With `lifts`, the code leaves its anonymous class.
    """

    span: Span
    name: str
    may_reuse: bool = True
    names: FreeNames | None = None
    lifts: bool = False


class Outcome(NamedTuple):
    """`draft` has the `steps` taken. With `obstacle`, something is still flagged, and it says why."""

    draft: Draft
    steps: Sequence[tuple[Wish, Step]] = ()
    obstacle: str | None = None


def take_steps(
    draft: Draft, wishes: Sequence[Wish], *, shares: bool = True
) -> Outcome | tuple[Wish, Refusal]:
    """From the bottom up and the inside out, which leaves the new methods in the order of their calls."""
    taken: dict[Wish, Step] = {}
    for wish in sorted(wishes, key=lambda wish: (-wish.span[0], wish.span[1])):
        if not any(_is_within(draft, wish.span, copy) for step in taken.values() for copy in step.repeats):
            done = draft.extracted(
                wish.span, wish.name, shares=shares, may_reuse=wish.may_reuse, lifts=wish.lifts
            )
            if isinstance(done, Refusal):
                return wish, done
            draft, taken[wish] = done
    return Outcome(draft, [(wish, taken[wish]) for wish in wishes if wish in taken])


def _is_within(draft: Draft, span: Span, copy: Span) -> bool:
    """Then it has become a call already. A copy's span may lack the comment above it."""
    above = draft.document.original.unit.code[span[0] : copy[0]]
    return copy[0] < span[1] <= copy[1] and not above.strip(b"\0 \t\n")


class Planner:
    """Make one for a process: the models load on first use."""

    def __init__(self) -> None:
        self.appraiser, self.namer = Appraiser(), Namer()

    def plan(self, draft: Draft, method: Method, limits: Limits, *, shares: bool = True) -> Outcome:
        """`method` is one of the draft's document. If it cannot be finished, no step is taken."""
        is_too_complex = limits.excesses(draft.document.file, method)[1]
        attempt = _Attempt(self, draft, method, shares, with_short=is_too_complex)
        outcome = attempt.finished(limits._replace(is_strict=True))
        if not outcome and limits.most_cognitive is not None:
            outcome = attempt.finished(limits)
        return outcome or Outcome(draft, obstacle=attempt.obstacle())

    def some_steps(
        self,
        draft: Draft,
        method: Method,
        limits: Limits,
        most: int = _MOST_PARTIAL_STEPS,
        *,
        shares: bool = True,
    ) -> Outcome:
        """Those that are worth taking, though they may not be enough."""
        attempt = _Attempt(self, draft, method, shares)
        search = attempt.search_under(limits)
        for _ in range(_MOST_ATTEMPTS):
            if search and (outcome := attempt.taken(search, search.best_steps(most))):
                return outcome
        return Outcome(draft)


class _Attempt:
    """One method's options, which are graded and named once however often they are searched."""

    def __init__(
        self, planner: Planner, draft: Draft, method: Method, shares: bool, *, with_short: bool = False
    ) -> None:
        self._planner, self._draft, self._method, self._shares = planner, draft, method, shares
        self._is_too_long = statements_in(draft.document.flow(method).with_classes()) > MAX_STATEMENTS
        self._with_short = with_short
        self._wishes: dict[int, Wish] = {}

    @cached_property
    def _options(self) -> Options:
        return options_for_a_plan(
            self._draft.document, self._method, with_short=self._with_short, with_rests=True
        )

    @cached_property
    def _appraisal(self) -> Appraisal:
        return self._planner.appraiser.appraise(self._options)

    def search_under(self, limits: Limits) -> Search | None:
        if self._is_too_long or not len(self._options):
            return None
        search = Search(self._options, self._appraisal, Loads(self._options, limits), self._name_cost)
        if self._draft.document.flow(self._method).blocks_in_classes:
            self._leave_inner_methods(search, limits)
        return search

    def _leave_inner_methods(self, search: Search, limits: Limits) -> None:
        """A flagged method of an anonymous class gets a plan of its own, on the lines of the original.

        A private one may be a step of such a plan, and a second run must not cut it again.
        """
        file, (start, end) = self._draft.document.file, self._method.body.byte_range
        starts, ends = self._options.starts, self._options.ends
        for inner in file.methods:
            first, last = inner.node.byte_range
            if start < first < end and limits.is_flagged(file, inner):
                search.forbid((starts <= first) & (last <= ends))
            if start < first < end and has_modifier(inner.node, "private"):
                search.forbid((first < starts) & (ends < last))

    def finished(self, limits: Limits) -> Outcome | None:
        search = self.search_under(limits)
        for _ in range(_MOST_ATTEMPTS):
            if not search or (chosen := search.whole_plan()) is None:
                break
            if (
                self._options.is_short_condition[chosen].sum() > _MOST_SHORT_CONDITIONS
                or self._options.is_rest[chosen].sum() > _MOST_RESTS
            ):
                break
            if not chosen:
                search.tighten(None, limits.passing_shares(self._draft.document.file, self._method), [])
            elif (outcome := self.taken(search, chosen)) and self._is_enough(search, limits, chosen, outcome):
                return outcome
        return None

    def _name_cost(self, index: int) -> float:
        return costs.of_name(
            free_names(self._planner.namer, self._options.graded(index), with_others=False).best.confidence
        )

    def _names(self, chosen: Chosen) -> dict[int, FreeNames]:
        names: dict[int, FreeNames] = {}
        for index in chosen:
            taken = [each.best.text for each in names.values()]
            names[index] = free_names(self._planner.namer, self._options.graded(index), taken)
        for family in self._appraisal.families:
            if len(arms := [index for index in family if index in names]) > 1:
                taken = [each.best.text for index, each in names.items() if index not in arms]
                names.update(zip(arms, with_one_verb([names[index] for index in arms], taken), strict=True))
        return names

    def taken(self, search: Search, chosen: Chosen) -> Outcome | None:
        """None if a step is refused among the others, which the search then avoids."""
        self._wishes = {}
        for index, names in self._names(chosen).items():
            site = self._options.graded(index).site
            span = self._draft.originally(site.selection.span)
            self._wishes[index] = Wish(span, names.best.text, names=names, lifts=bool(site.inner_classes))
        # The steps in the host come first, and of those the largest.
        holder_of, spans = search.holder_of, np.subtract(*self._options.lines[::-1])
        order = sorted(chosen, key=lambda index: (holder_of(index, chosen) is not None, -spans[index]))
        outcome = take_steps(self._draft, [self._wishes[index] for index in order], shares=self._shares)
        if isinstance(outcome, Outcome):
            return outcome
        search.forbid(next(index for index, wish in self._wishes.items() if wish == outcome[0]))
        return None

    def _is_enough(self, search: Search, limits: Limits, chosen: Chosen, outcome: Outcome) -> bool:
        """Tells the search of each piece that is flagged after all."""
        file, steps = outcome.draft.document.file, dict(outcome.steps)
        new = {each.name: each for each in file.methods}
        pieces: dict[int | None, Method | None] = {None: method_in(outcome.draft, self._draft, self._method)}
        pieces |= {
            index: new.get(wish.name)
            for index, wish in self._wishes.items()
            if wish in steps and not steps[wish].is_existing
        }
        flagged = {index: each for index, each in pieces.items() if each and limits.is_flagged(file, each)}
        for index, piece in flagged.items():
            search.tighten(index, limits.passing_shares(file, piece), chosen)
        return not flagged

    def obstacle(self) -> str:
        if self._is_too_long:
            return f"it has more than the limit of {MAX_STATEMENTS:,} statements for a plan"
        return _obstacle(self._options.refusals())


def method_in(later: Draft, earlier: Draft, method: Method) -> Method | None:
    """A method of an earlier draft, as it is in a later one."""
    span = method.body.start_byte, method.body.start_byte + 1
    for _, changes in later.history[len(earlier.history) :]:
        span = moved(span, changes)
    found = host_of(later.document.unit, span[0], span[0] + 1)
    return found if found and found.name == method.name else None


def _obstacle(refusals: Iterable[Refusal]) -> str:
    by_code: dict[str, Refusal] = {}
    counts: Counter[str] = Counter()
    for each in refusals:
        by_code.setdefault(each.code, each)
        counts[each.code] += 1
    if not counts:
        return (
            "its parts share so many variables and jumps that cutting it further would make it harder to read"
        )
    return f"where it would have to be cut, {by_code[counts.most_common(1)[0][0]].reason}"
