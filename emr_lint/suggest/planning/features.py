"""The input of the model that says which options a reviewer accepts as steps: a row for each option."""

import re

import numpy as np
from numpy.typing import NDArray
from tree_sitter import Node

from emr_lint.java.lexical import size
from emr_lint.suggest.options import Options
from emr_lint.suggest.planning.arms import families_of
from emr_lint.suggest.planning.cuts import cut_columns
from emr_lint.suggest.ranking.features import run_features
from emr_lint.suggest.ranking.statements import Table

_KINDS = ("binary_", "unary_", "ternary_", "switch_", "method_invocation", "object_creation")
_HOLDERS = (
    *("return_statement", "variable_declarator", "assignment_expression", "argument_list"),
    *("method_invocation", "lambda_expression", "if_statement", "binary_expression", "ternary_expression"),
)
_COUNTED = tuple(map(re.compile, (rb"&&|\|\|", rb"->", rb"\n\s*\.", rb"\?[^>]", rb"null", rb";", rb"\bnew ")))
_OF_EXPRESSIONS = (
    *("is_expression", "lines", "size", "share_of_statement", "ends_statement", "host_size"),
    *_KINDS,
    *(f"in_{kind}" for kind in _HOLDERS),
    *(each.pattern.decode() for each in _COUNTED),
)


class StepFeatures:
    """An expression has those of its statement, and its own. `families` are those of `families_of`."""

    def __init__(self, options: Options) -> None:
        """There must be at least one run."""
        shared = run_features(options.candidates, options.columns)
        self.families = families_of(options.candidates)
        arms = np.zeros(options.run_count)
        for family in self.families:
            arms[family] = len(family)
        self.columns = cut_columns(options) | {"like_arms": arms}
        own = np.log1p(np.array(list(self.columns.values()), np.float32)).T
        of_runs = np.concatenate([shared.table, own], axis=1)
        self.names = [*shared.names, *self.columns, *(f"expression.{each}" for each in _OF_EXPRESSIONS)]
        self.table: Table = np.zeros((len(options), len(self.names)), np.float32)
        width, count = of_runs.shape[1], options.run_count
        self.table[:count, :width] = of_runs
        if options.expressions:
            rows = self.table[count : count + len(options.expressions)]
            rows[:, :width] = of_runs[options.holders] * (options.holders >= 0)[:, None]
            rows[:, width:] = np.log1p(_of_expressions(options))


def _of_expressions(options: Options) -> NDArray[np.float32]:
    rows, host_size = [], size(options.flow.code_of(options.method.body))
    for node, holder in zip(options.expressions, options.holders.tolist(), strict=True):
        code, around = options.flow.code_of(node), _holder_of(node)
        start, end = (options.starts[holder], options.ends[holder]) if holder >= 0 else node.byte_range
        rows.append(
            [
                *(1, node.end_point[0] - node.start_point[0], size(code), len(code) / (end - start)),
                *(node.end_byte + 1 >= end, host_size),
                *map(node.type.startswith, _KINDS),
                *map(around.__eq__, _HOLDERS),
                *(len(pattern.findall(code)) for pattern in _COUNTED),
            ]
        )
    return np.array(rows, np.float32)


def _holder_of(node: Node) -> str:
    holder = node.parent
    while holder and holder.type == "parenthesized_expression":
        holder = holder.parent
    return holder.type if holder else ""
