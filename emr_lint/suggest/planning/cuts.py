"""What tells whether a run's ends cut an idea in half, or whether it joins several."""

import re

import numpy as np
from numpy.typing import NDArray

from emr_lint.semantics.flow.model import Statement
from emr_lint.suggest.candidates import Candidates
from emr_lint.suggest.options import Options
from emr_lint.suggest.planning.arms import CAST_OF_NAME
from emr_lint.suggest.planning.cohesion import BARE_JUMP, cohesion_of
from emr_lint.suggest.ranking.dataflow import Columns

_BARE_TEST = re.compile(rb"if\s*\(\s*!?\w+\s*(?:!=\s*null\s*)?\)")
_ADDING_NAME = re.compile(rb"\w+\.add\([a-z]\w*\);")
_TAKING = re.compile(rb"\.(?:lock|lockInterruptibly|tryLock)\(")
_LETTING_GO = re.compile(rb"\.unlock\(")
_RETURN_OF_NAME = re.compile(rb"return\s+[a-z]\w*\s*;")


def cut_columns(options: Options) -> Columns:
    candidates = options.candidates
    statements, first, last = candidates.statements, candidates.first, candidates.last
    above, below, block = candidates.above, candidates.below, candidates.block_of[first]
    has_heading, opens_paragraph = candidates.has_heading, candidates.opens_paragraph
    is_cast, is_jump = matches(options, CAST_OF_NAME), matches(options, BARE_JUMP)
    is_return_of_name = matches(options, _RETURN_OF_NAME)
    is_after_cast = (above == candidates.opens[block]) & is_cast[above]
    is_before_jump = (below >= 0) & is_jump[below]
    lengths = candidates.end_lines - candidates.start_lines + 1
    inner = np.array([_longest_block(each) for each in statements])
    parents = np.array([_lines(each.parent) if each.parent else 0 for each in options.flow.blocks])
    cohesion = cohesion_of(candidates)
    return {
        **cohesion._asdict(),
        "headings_inside": candidates.sums(has_heading) - has_heading[first],
        "headings_in_block": np.add.reduceat(has_heading, candidates.opens)[block],
        "paragraphs_in_block": np.add.reduceat(opens_paragraph, candidates.opens)[block],
        "starts_paragraph": opens_paragraph[first] | (above < 0),
        "ends_paragraph": opens_paragraph[below] | (below < 0) | is_before_jump,
        "fills_block": ((above < 0) | is_after_cast) & ((below < 0) | is_before_jump),
        "is_after_cast": is_after_cast,
        "starts_with_cast": is_cast[first],
        "is_before_jump": is_before_jump,
        "ends_with_jump": is_jump[last],
        "is_before_return_of_name": (below >= 0) & is_return_of_name[below],
        "ends_with_return_of_name": is_return_of_name[last],
        "starts_with_bare_test": matches(options, _BARE_TEST)[first],
        "ends_by_adding_a_name": matches(options, _ADDING_NAME)[last],
        "splits_a_lock": candidates.sums(_counts(options, _TAKING) - _counts(options, _LETTING_GO)) != 0,
        "may_leave": _may_leave(candidates),
        "lines_of_code": candidates.sums(lengths),
        "lines_in_longest_blocks": candidates.sums(inner),
        "compound_statements": candidates.sums(inner > 0),
        "lines_of_parent": parents[block],
        "lines_of_host": np.full(len(first), options.method.end_line - options.method.start_line),
    }


def _lines(statement: Statement) -> int:
    return statement.end_line - statement.start_line + 1


def _longest_block(statement: Statement) -> int:
    spans = (each.statements[-1].end_line - each.statements[0].start_line + 1 for each in statement.blocks)
    return max(spans, default=0)


def _may_leave(candidates: Candidates) -> NDArray[np.bool_]:
    """Runs that jump out on some paths and go on along others."""
    statements, blocks = candidates.statements, candidates.flow.blocks
    ends_lead_to = [block.statements[-1].leads_to for block in blocks for _ in block.statements]
    anywhere = candidates.sums([each.jumps != 0 for each in statements]) > 0
    strays = [each.jumps & ~end != 0 for each, end in zip(statements, ends_lead_to, strict=True)]
    finishes = np.array([each.assigns >= 0 for each in statements])[candidates.last]
    is_before_jump = np.array([each.leads_to != 0 for each in statements])[candidates.last]
    leaves: NDArray[np.bool_] = finishes & np.where(
        candidates.below < 0, candidates.sums(strays) > 0, anywhere & ~is_before_jump
    )
    return leaves


def matches(options: Options, pattern: re.Pattern[bytes]) -> NDArray[np.bool_]:
    return np.array(
        [bool(pattern.match(options.flow.code, each.start)) for each in options.candidates.statements]
    )


def _counts(options: Options, pattern: re.Pattern[bytes]) -> NDArray[np.intp]:
    """How often it is found in each statement."""
    code, statements = options.flow.code, options.candidates.statements
    places = [found.start() for found in pattern.finditer(code, options.method.body.start_byte)]
    counts: NDArray[np.intp] = np.diff(
        np.searchsorted(places, [(each.start, each.end) for each in statements])
    )[:, 0]
    return counts
