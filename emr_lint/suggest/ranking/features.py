"""The ranker's input: a row of numbers for every run."""

from typing import NamedTuple, get_args

import numpy as np

from emr_lint.semantics.flow.model import BlockKind
from emr_lint.suggest.candidates import Candidates
from emr_lint.suggest.ranking import statements
from emr_lint.suggest.ranking.dataflow import Columns, dataflow_columns
from emr_lint.suggest.ranking.repetition import repetition_columns
from emr_lint.suggest.ranking.statements import Table

_BLOCK_KINDS = get_args(BlockKind)
_ONE_HOT = np.eye(len(_BLOCK_KINDS), dtype=np.float32)
_VIEWS = ("above", "first", "last", "below", "mean")
_SHARED_NAMES = (
    *(f"{view}.{name}" for view in _VIEWS for name in statements.NAMES),
    *(f"in_{kind}" for kind in _BLOCK_KINDS),
)


class RunFeatures(NamedTuple):
    """`columns` holds the plain values of those features that describe a run as a whole."""

    table: Table
    columns: Columns

    @property
    def names(self) -> list[str]:
        return [*self.columns, *_SHARED_NAMES]


def plain_columns(candidates: Candidates) -> Columns:
    """There must be at least one run."""
    return _shape_columns(candidates) | _host_columns(candidates) | dataflow_columns(candidates)


def ranked_features(candidates: Candidates, plain: Columns | None = None) -> RunFeatures:
    """Developers often extract to reuse, so the ranker also looks at the rest of the class.

    `plain` are the `plain_columns`, for a caller that has them already.
    """
    return run_features(candidates, (plain or plain_columns(candidates)) | repetition_columns(candidates))


def run_features(candidates: Candidates, columns: Columns) -> RunFeatures:
    first, last = candidates.first, candidates.last
    table = statements.statement_table(candidates)
    totals = np.zeros((len(table) + 1, table.shape[1]), np.float32)
    np.cumsum(table, axis=0, out=totals[1:])
    padded = np.concatenate([table, totals[:1]])
    kinds = _ONE_HOT[[_BLOCK_KINDS.index(block.kind) for block in candidates.flow.blocks]]
    parts = [
        np.log1p(np.array(list(columns.values()), np.float32)).T,
        padded[np.stack([candidates.above, first, last, candidates.below], axis=1)].reshape(len(first), -1),
        (totals[last + 1] - totals[first]) / (last - first + 1).astype(np.float32)[:, None],
        kinds[candidates.block_of[first]],
    ]
    return RunFeatures(np.concatenate(parts, axis=1), columns)


def _shape_columns(candidates: Candidates) -> Columns:
    flow, first, last = candidates.flow, candidates.first, candidates.last
    method, block = flow.method, candidates.block_of[first]
    counts = np.array([(s.size, s.branches, s.loops) for s in candidates.statements])
    size, branches, loops = candidates.sums(counts).T
    opens_paragraph = candidates.opens_paragraph
    block_size = np.add.reduceat(counts[:, 0], candidates.opens)[block]
    start_line, end_line = candidates.lines
    host_size, host_lines = candidates.host_size, method.end_line - method.start_line + 1
    depth, is_braced, in_lambda, siblings = np.array(
        [(b.depth, b.braced, b.in_lambda, len(b.parent.blocks) if b.parent else 0) for b in flow.blocks]
    )[block].T
    return {
        "statements": last - first + 1,
        "size": size,
        "branches": branches,
        "loops": loops,
        "lines": end_line - start_line + 1,
        "is_single": first == last,
        "is_one_line": start_line == end_line,
        "has_heading": candidates.has_heading[first],
        "paragraphs_inside": candidates.sums(opens_paragraph) - opens_paragraph[first],
        "size_share": size / host_size,
        "size_left": host_size - size,
        "block_share": size / block_size,
        "block_size": block_size,
        "statements_above": first - candidates.opens[block],
        "statements_below": candidates.closes[block] - last,
        "is_whole_block": size == block_size,
        "is_whole_body": size == host_size,
        "share_above": (start_line - method.start_line) / host_lines,
        "share_below": (method.end_line - end_line) / host_lines,
        "depth": depth,
        "is_braced": is_braced,
        "in_lambda": in_lambda,
        "sibling_blocks": siblings,
    }


def _host_columns(candidates: Candidates) -> Columns:
    """The same for every run, they tell what kind of extraction to expect: of the whole body, for one."""
    flow, method = candidates.flow, candidates.flow.method
    data, start = flow.file.source.data, method.node.start_byte
    header = data[start : method.body.start_byte]
    values = {
        "host_size": candidates.host_size,
        "host_statements": len(flow.blocks[0].statements),
        "host_variables": len(flow.variables),
        "host_parameters": sum(variable.kind == "parameter" for variable in flow.variables),
        "host_is_method": method.kind == "method",
        "host_is_void": b"void " in header,
        "host_is_public": b"public " in header,
        "host_is_private": b"private " in header,
        "host_is_static": b"static " in header,
        "host_overrides": b"@Override" in header,
        "host_has_javadoc": data[max(start - 20, 0) : start].rstrip().endswith(b"*/"),
    }
    return dict(zip(values, np.tile(list(values.values()), (len(candidates), 1)).T, strict=True))
