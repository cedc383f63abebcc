"""The extractions that developers would most likely make, whether or not a method is flagged."""

import numpy as np

from emr_lint.java.declarations import Method
from emr_lint.refactor.document import Document
from emr_lint.suggest.candidates import Candidates
from emr_lint.suggest.options import Options
from emr_lint.suggest.planning.appraisal import Appraiser
from emr_lint.suggest.ranking import Chances, Ranker, covering
from emr_lint.suggest.ranking.features import ranked_features
from emr_lint.suggest.usefulness import WEIGHT_OF_A_NON_SPLIT, split_weight

_MOST_ROUNDS = 40
_WEIGHT_OF_DOUBT = 0.3
# The ranker weighs runs. An expression takes this much of the chance of its statement.
_SHARE_OF_A_WHOLE_VALUE, _SHARE_OF_A_PART = 0.5, 0.15
_LONE_EXITS = ("return_statement", "yield_statement", "throw_statement")


def all_options(document: Document, method: Method) -> Options:
    return Options(document, method, Candidates(document.flow(method)))


def weights_of(options: Options, ranker: Ranker, appraiser: Appraiser) -> Chances:
    """The chance that a developer would choose each, less for those that split nothing or cut badly."""
    starts, ends = options.lines
    chances, weights = np.zeros(0, np.float32), np.where(starts == ends, WEIGHT_OF_A_NON_SPLIT, 1.0)
    if options.run_count:
        features = ranked_features(options.candidates, options.columns)
        chances, weights[: options.run_count] = ranker.chances(features), split_weight(features.columns)
    weights *= np.exp(-_WEIGHT_OF_DOUBT * appraiser.appraise(options).doubts)
    return (np.append(chances, _chances_of_expressions(options, chances)) * weights).astype(np.float32)


def _chances_of_expressions(options: Options, of_runs: Chances) -> Chances:
    chances = []
    for node, statement in zip(options.expressions, options.holders.tolist(), strict=True):
        if statement < 0:
            chances.append(_SHARE_OF_A_PART * float(of_runs.mean()) if len(of_runs) else 1.0)
        elif node.parent and node.parent.type in _LONE_EXITS:
            # Of a lone `return`, only the value can be meant.
            chances.append(of_runs[statement])
        else:
            is_whole = node.end_byte + 1 >= options.ends[statement]
            chances.append(of_runs[statement] * (_SHARE_OF_A_WHOLE_VALUE if is_whole else _SHARE_OF_A_PART))
    return np.array(chances, np.float32)


def likeliest(options: Options, weights: Chances, count: int) -> list[int]:
    """Safe ones that cover the most chance together. Refused ones are given only if none is safe."""
    starts, ends = options.lines
    host_lines = options.method.end_line - options.method.start_line + 1
    left = np.arange(len(options))
    first_choice = chosen = covering(starts, ends, weights, host_lines, count) if len(left) else []
    for _ in range(_MOST_ROUNDS):
        refused = [index for index in chosen if not options.graded(index).safe]
        left = np.setdiff1d(left, refused)
        if not refused or not len(left):
            break
        chosen = left[covering(starts[left], ends[left], weights[left], host_lines, count)].tolist()
    safe = [index for index in chosen if options.graded(index).safe]
    return safe or [index for index in first_choice if _can_be_mended(options, index)]


def _can_be_mended(options: Options, index: int) -> bool:
    """By a setting or a declared type. Any other refusal stands whatever the user does."""
    refusal = options.graded(index).refusal
    return refusal is not None and refusal.code in (
        "unknown-type",
        "unknown-result",
        "unknown-exceptions",
        "lambda-capture",
        "interface",
        "many-outputs",
    )
