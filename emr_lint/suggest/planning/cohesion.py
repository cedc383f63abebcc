"""How many separate jobs each run of statements does.

A statement that feeds a later one in the run, or works on the same thing as the next, is part of that one's
job. Each of the others ends a job.
"""

import re
from itertools import pairwise, starmap
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from emr_lint.semantics.flow.model import Flow, Statement, indices
from emr_lint.suggest.candidates import Candidates, Indices

_LOG, _GUARD, _JUMP = b"<log>", b"<guard>", b"<jump>"
_IS_LOG = re.compile(
    rb"(?:this\.)?\w*(?i:log|logger)(?:\(\))?\s*\.|System\.(?:out|err)\.|\w+\.printStackTrace|assert\b"
)
BARE_JUMP = re.compile(rb"(?:break|continue|return)\s*;")
# `order.add(…)`, `order[i] = …` and `order.total += …` work on `order`; `addLine(…)` is one of several
# `add…`.
_SUBJECT = re.compile(rb"(?:this\.)?(?:([\w$]+)(?:\(\))?\s*[.\[]|([a-z]+)\w*\()")
_LONGEST_GUARD = 3
_BULKY_LINES = 6
_RUNS_AT_ONCE = 512


class Cohesion(NamedTuple):
    """For each run: its `jobs`, its long loops and branches, and whether its end is about its result.

    `cuts` counts its ends at which the work on one object goes on outside.
    """

    jobs: Indices
    bulky: Indices
    ends_in_result: NDArray[np.bool_]
    cuts: Indices


class _Work(NamedTuple):
    """`subject` is empty for several. `changes` has the variables that are set, or whose objects are told."""

    subject: bytes
    changes: int


def cohesion_of(candidates: Candidates) -> Cohesion:
    flow, statements = candidates.flow, candidates.statements
    works: dict[Statement, _Work] = {}
    for statement in reversed(statements):
        works[statement] = _work_of(flow, statement, works)
    joins, results, goes_on = [], [], []
    for block, offset in zip(flow.blocks, candidates.opens.tolist(), strict=True):
        of_block = [works[each] for each in block.statements]
        joins += [offset + at for at in _joins(block.statements, of_block)]
        goes_on += [False, *starmap(_goes_on, pairwise(zip(block.statements, of_block, strict=True)))]
        results += [offset + at for at in _results(block.statements, of_block)]
    is_bulky = [
        bool(each.blocks)
        and each.end_line - each.start_line >= _BULKY_LINES
        and works[each].subject != _GUARD
        for each in statements
    ]
    return Cohesion(
        _open_ends(candidates, np.array(joins)),
        candidates.sums(is_bulky),
        np.array(results)[candidates.last] >= candidates.first,
        np.array([*goes_on, False], np.intp)[[candidates.first, candidates.below]].sum(axis=0),
    )


def _work_of(flow: Flow, statement: Statement, works: dict[Statement, _Work]) -> _Work:
    code, kind, changes = flow.code, statement.node.type, statement.writes | statement.declares
    if _IS_LOG.match(code, statement.start):
        return _Work(_LOG, changes)
    if BARE_JUMP.match(code, statement.start):
        return _Work(_JUMP, 0)
    subjects = set()
    if kind == "expression_statement" and (found := _SUBJECT.match(code, statement.start)):
        subjects.add(found[1] or found[2] + b"(")
        name = (found[1] or b"").decode()
        changes |= sum(1 << at for at in indices(statement.reads) if flow.variables[at].name == name)
    inner = [each for block in statement.blocks for each in block.statements]
    for each in inner:
        changes |= works[each].changes
        if each.node.type != "local_variable_declaration":
            subjects.add(works[each].subject)
    is_short = len(statement.blocks) == 1 and len(inner) <= _LONGEST_GUARD
    if kind == "throw_statement" or (kind == "if_statement" and is_short and inner[-1].assigns < 0):
        return _Work(_GUARD, changes)
    # What checks and logs on the way to one thing still does that one thing.
    subjects = subjects - {_LOG, _JUMP, _GUARD} or subjects - {_LOG, _JUMP} or subjects
    return _Work(subjects.pop() if len(subjects) == 1 else b"", changes)


def _goes_on(one: tuple[Statement, _Work], other: tuple[Statement, _Work]) -> bool:
    """Whether the second of two neighbours changes an object that the first has made or changed."""
    (before, earlier), (statement, work) = one, other
    told = work.changes & ~statement.writes & ~statement.declares
    is_apart = (
        statement.comment_line < statement.start_line
        or statement.end_line - statement.start_line >= _BULKY_LINES
    )
    is_same = (
        work.subject not in (b"", _LOG, _GUARD, _JUMP)
        and work.subject == earlier.subject
        and not before.blocks
    )
    return not is_apart and (is_same or bool(told & earlier.changes))


def _joins(statements: list[Statement], works: list[_Work]) -> list[int]:
    """For each statement, the nearest whose job it is part of: itself if it has none, or the block's end."""
    end = len(statements)
    joins, reader, below = [end] * end, dict[int, int](), end
    subjects = [work.subject for work in works]
    for at in reversed(range(end)):
        statement, changes = statements[at], works[at].changes
        follows_up = subjects[at] == _GUARD and at > 0 and statement.reads & statements[at - 1].declares
        if subjects[at] in (_LOG, _JUMP) or (
            follows_up and statements[at - 1].declares & statement.live_after
        ):
            joins[at] = at
            continue
        joins[at] = min((reader.get(each, end) for each in indices(changes)), default=end)
        if below < end and joins[at] == below and statement.declares:
            subjects[at] = subjects[below]
        if below < end and subjects[at] and subjects[at] == subjects[below]:
            joins[at] = below
        reader.update(dict.fromkeys(indices(statement.reads), at))
        below = at
    return joins


def _results(statements: list[Statement], works: list[_Work]) -> list[int]:
    """For each statement, where a variable that it works on and that later code needs was last set, or -1."""
    found, set_at = list[int](), dict[int, int]()
    for at, (statement, work) in enumerate(zip(statements, works, strict=True)):
        set_at.update(dict.fromkeys(indices(statement.writes | statement.declares), at))
        needed = indices(work.changes & statement.live_after)
        is_aside = at > 0 and work.subject in (_LOG, _GUARD)
        found.append(found[-1] if is_aside else max((set_at.get(each, -1) for each in needed), default=-1))
    return found


def _open_ends(candidates: Candidates, joins: Indices) -> Indices:
    """How many of each run's statements join none within it."""
    places, counts = np.arange(len(joins)), []
    for at in range(0, len(candidates), _RUNS_AT_ONCE):
        first, last = (each[at : at + _RUNS_AT_ONCE, None] for each in (candidates.first, candidates.last))
        counts.append(((first <= places) & (places <= last) & (joins > last)).sum(axis=1))
    return np.concatenate(counts)
