"""Statements that are better left just outside a step."""

import re

import numpy as np
from numpy.typing import NDArray

from emr_lint.semantics.flow.model import Statement
from emr_lint.suggest.options import Options
from emr_lint.suggest.planning.arms import CAST_OF_NAME
from emr_lint.suggest.planning.cuts import matches

_ELEMENT = (
    rb"[\w<>?,.\[\] ]+=\s*(?:\([\w<>?,.\[\] ]+\)\s*)?[a-z]\w*(?:\[[a-z]\w*\]|\.(?:get\w*|item)\([a-z]\w?\));"
)
_NARROWING = re.compile(CAST_OF_NAME.pattern + b"|" + _ELEMENT)
_FLAG = re.compile(rb"[a-z]\w* = (?:true|false);")
_DOUBT_OF_AN_EDGE = 0.8


def with_better_edges(options: Options, doubts: NDArray[np.float64]) -> NDArray[np.float64]:
    """A step is better begun after a cast or the taking of one element, and with no flag set at either end.

    It then gets the very thing that it works on, a cast stays with its test, and no constant is returned.
    """
    candidates, doubts = options.candidates, doubts.copy()
    first, last, statements = candidates.first, candidates.last, candidates.statements
    is_flag = matches(options, _FLAG)

    def others_in(run: np.integer) -> list[Statement]:
        return statements[first[run] + 1 : last[run] + 1]

    begun_later = [
        run
        for run in np.flatnonzero(matches(options, _NARROWING)[first])
        # Or it would get the same thing twice.
        if not any(each.reads & statements[first[run]].reads for each in others_in(run))
    ]
    begun_later += [
        run
        for run in np.flatnonzero(is_flag[first])
        if not any((each.reads | each.writes) & statements[first[run]].writes for each in others_in(run))
    ]
    shorter = [(run, first[run] + 1, last[run]) for run in begun_later]
    shorter += [(run, first[run], last[run] - 1) for run in np.flatnonzero(is_flag[last])]
    for run, start, end in shorter:
        if (each := candidates.run_with.get((start, end))) is not None:
            doubts[each] = min(doubts[each], doubts[run])
            doubts[run] += _DOUBT_OF_AN_EDGE
    return doubts
