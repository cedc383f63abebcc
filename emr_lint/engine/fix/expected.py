"""Finds the plan that a report showed, from the digest in the command that it printed."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations, islice, product

from emr_lint.engine.plans import Planned, Plans, digest_of
from emr_lint.java.declarations import Method
from emr_lint.refactor.document import Document
from emr_lint.suggest.planning.planner import Outcome, Wish, take_steps

# Few enough that a digest of 32 bits is not met by chance.
_MOST_RENAMINGS = 2000


def as_shown(
    plans: Plans, document: Document, method: Method, digest: str, *, shares: bool
) -> Planned | None:
    """The report may have made it after those for other methods of the file, or before some that are done."""
    plan = partial(plans.for_methods, document, is_partial_enough=True, shares=shares)
    (alone,) = plan([method])
    if digest_of(alone.plan.steps) == digest:
        return alone

    def rivals() -> Iterator[Planned]:
        yield alone
        yield next(each for each in plan(plans.worst_first(document, method)) if each.method == method)

    for rival in rivals():
        wishes = _named_for(rival, digest)
        if wishes and isinstance(taken := take_steps(alone.before, wishes, shares=shares), Outcome):
            planned = plans.described(method, alone.before, taken._replace(obstacle=rival.outcome.obstacle))
            if digest_of(planned.plan.steps) == digest:
                return planned
    return None


def _named_for(planned: Planned, digest: str) -> list[Wish]:
    """Its steps, under those of their names that give the digest, if any do.

    A name follows the file's other methods, so another plan can push it down the list of candidates.
    """
    wishes, steps = [wish for wish, _ in planned.outcome.steps], planned.plan.steps
    pieces = [re.split(r"([\w$]+)(?=\()", step.code) for step in steps]
    for new in islice(_renamings(wishes), _MOST_RENAMINGS):
        codes = ("".join(map(new.get, parts, parts)) for parts in pieces)
        if digest_of([step._replace(code=code) for step, code in zip(steps, codes, strict=True)]) == digest:
            return [wish._replace(name=new.get(wish.name, wish.name)) for wish in wishes]
    return wishes


def _renamings(wishes: Sequence[Wish]) -> Iterator[dict[str, str]]:
    """The smallest first."""
    others = {wish.name: wish.names.others for wish in wishes if wish.names and wish.names.others}
    for count in range(len(others) + 1):
        for olds in combinations(others, count):
            for news in product(*(others[old] for old in olds)):
                yield dict(zip(olds, news, strict=True))
