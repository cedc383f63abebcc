"""What a reviewer would hold against each extraction. The unit is that of a log of odds."""

from itertools import takewhile
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from emr_lint.java.syntax import part
from emr_lint.refactor.document import RECORDS
from emr_lint.refactor.legality import Graded
from emr_lint.refactor.legality.signature import Slot
from emr_lint.refactor.legality.starting_values import is_untouched, value_of
from emr_lint.suggest.ladders import have_like_tests
from emr_lint.suggest.options import Options
from emr_lint.suggest.planning.appraisal import Appraisal
from emr_lint.suggest.planning.edges import with_better_edges

Costs = NDArray[np.float64]

_ANY_METHOD = 0.5
_UNLIKELINESS = 5.0
# Beyond this doubt one poor cut is much like another, and the signature matters more.
_GRAVE_DOUBT = 2.5
_UNSURE_NAME = 2.2
# Until an option is named, it is taken to have a name that is good one time in three.
OF_USUAL_NAME = 2.4
_FORMS = {"plain": 0.0, "unless": 3.0, "flag": 5.0, "or null": 5.5, "record": 9.0}
_MOST_PARAMETERS, _FIFTH_PARAMETER = 10, 19.0
_BOXES = frozenset(["Boolean", "Character", "Double", "Float", "Integer", "Long"])
_CATCH_ALL = frozenset(["Exception", "Throwable"])
_FEWEST_STATEMENTS, _FEWEST_LINES, _AMPLE_LINES = 3, 3, 7
_SLIGHT = 3.0
_HALF_AN_IDEA = 12.0
# A ladder is one idea, so it is cut only where its arms cannot do enough, and best where its tests change.
_PART_OF_A_LADDER, _SEAM = 40.0, 4.0


class Priors(NamedTuple):
    """`of_place` is final, and `of_signature` a low guess until an option is graded."""

    of_place: Costs
    of_signature: Costs


def priors(options: Options, appraisal: Appraisal) -> Priors:
    starts, ends = options.lines
    lines, is_run = ends - starts + 1, np.arange(len(options)) < options.run_count
    size, inputs, outputs = map(options.column, ("size", "inputs", "outputs"))
    splits_a_lock, is_before_return, leaves = (
        options.of_runs(appraisal.columns.get(name)) > 0
        for name in ("splits_a_lock", "is_before_return_of_name", "may_leave")
    )
    is_slight = is_run & ((size < _FEWEST_STATEMENTS) & (lines < 8) | (lines < _FEWEST_LINES))
    doubts = with_better_edges(options, appraisal.doubts)
    costs = (
        _ANY_METHOD
        + _UNLIKELINESS * np.minimum(doubts, _GRAVE_DOUBT)
        + np.maximum(doubts - _GRAVE_DOUBT, 0)
        + _SLIGHT * (is_slight | options.is_short_condition)
        # Whoever takes a lock lets go of it, and a result is not stored only to be returned.
        + _HALF_AN_IDEA * (splits_a_lock | is_before_return & (outputs > 0))
    )
    is_seam = [not have_like_tests(options.document.data, each, each.parent) for each in options.rests]
    costs[options.is_rest] = _PART_OF_A_LADDER - _SEAM * np.array(is_seam)
    # A simple statement has nothing to say that its value does not, and two say little more.
    costs[is_slight & (options.column("branches") == 0) | is_run & (size == 1)] = np.inf
    guess = _of_parameters(np.maximum(inputs - 1, 0))
    if (outputs > 1).any():
        guess += np.where(outputs > 1, _FORMS["record"] if options.document.allows(RECORDS) else np.inf, 0)
    return Priors(
        costs, guess + _FORMS["unless"] * (leaves & (outputs <= 1)) + 3.0 * (leaves & (outputs == 1))
    )


def of_handlers(options: Options) -> Costs:
    """For part of a `catch` or `finally` clause, unless all of that has become a method."""
    candidates = options.candidates
    kinds = np.array([each.kind in ("catch", "finally") for each in options.flow.blocks], np.bool_)
    is_part = kinds[candidates.block_of[candidates.first]] & (
        (candidates.above >= 0) | (candidates.below >= 0)
    )
    is_alone = candidates.first == candidates.last
    return options.of_runs(np.where(is_part, np.where(is_alone, _HALF_AN_IDEA, np.inf), 0))


def _of_parameters(count: Costs) -> Costs:
    costs = 0.35 * np.maximum(count - 2, 0) + _FIFTH_PARAMETER * (count >= 5) + 1.8 * np.maximum(count - 5, 0)
    return np.where(count > _MOST_PARAMETERS, np.inf, costs)


def of_signature(graded: Graded) -> float:
    if not graded.safe:
        return np.inf
    signature, crossing, exits = graded.signature, graded.crossing, graded.exits
    result, selection = signature.result, graded.selection
    lines = selection.last.end_point[0] - selection.first.start_point[0] + 1
    extras = [
        (4.0, crossing.inputs & crossing.outputs),
        (5.0, crossing.left_behind),
        (6.0, any(_is_still_null(graded, slot) for slot in signature.parameters)),
        (6.0, _gives_a_by_product(graded)),
        (4.0, any(_has_a_double(graded, slot) for slot in signature.parameters)),
        (3.0, crossing.initialised & ~crossing.removed & graded.site.flow.constants),
        (1.5, crossing.initialised & ~crossing.removed & crossing.outputs),
        (1.5, signature.needs_type_arguments),
        (11.0, result.form == "record" and exits.leaves),
        (1.5 * (len(result.outputs) - 2), result.form == "record" and len(result.outputs) > 2),
        (3.0, exits.ending in ("passes", "leaves") and not exits.leaves),
        (0.7, exits.skips and result.outputs),
        (0.3, signature.throws),
        (_repetition(graded), exits.closing),
        (
            3.0 + len(signature.throws) + 3.0 * (not _CATCH_ALL.isdisjoint(signature.throws)),
            graded.site.may_throw_less,
        ),
        (7.0, result.form == "or null" and result.type in _BOXES),
        (0.8 * (len(signature.parameters) - 2), len(signature.parameters) > 2 and lines < _AMPLE_LINES),
    ]
    parameters = float(_of_parameters(np.array([len(signature.parameters)], np.float64))[0])
    return parameters + _FORMS[result.form] + sum(cost for cost, holds in extras if holds)


def _repetition(graded: Graded) -> float:
    """Of the host's last statement, at each way out. A constant or a variable costs nothing."""
    exits, run = graded.exits, graded.selection.run
    calls = graded.site.flow.code_of(exits.closing.node).count(b"(") if exits.closing else 0
    return 2.0 * calls * (len(exits.skips) + bool(run and run.finishes))


def _is_still_null(graded: Graded, slot: Slot) -> bool:
    value = value_of(slot.variable)
    return value is not None and value.type == "null_literal" and is_untouched(graded.site, slot.number)


def _gives_a_by_product(graded: Graded) -> bool:
    """Whether the lines declare their result, and then go on at length with something else."""
    run, outputs = graded.selection.run, graded.crossing.outputs
    if not run or outputs.bit_count() != 1 or not outputs & run.declares:
        return False
    after = list(
        takewhile(lambda each: not (each.declares | each.writes) & outputs, reversed(run.statements))
    )
    about_it = sum(each.size for each in after if each.reads & outputs)
    return sum(each.size for each in after) - about_it >= max(_FEWEST_STATEMENTS, about_it) + 1


def _has_a_double(graded: Graded, slot: Slot) -> bool:
    """Whether it is only another parameter, after a cast or a pattern."""
    variable = slot.variable
    holder = variable.identifier.parent if variable.kind == "pattern" else value_of(variable)
    if holder is None or holder.type not in ("instanceof_expression", "cast_expression"):
        return False
    source = part(holder, "value" if holder.type == "cast_expression" else "left")
    index = graded.site.flow.bindings.reads.get(source.start_byte, 0) if source.type == "identifier" else 0
    return bool(index and graded.crossing.inputs >> index & 1)


def of_name(confidence: float) -> float:
    return -_UNSURE_NAME * float(np.log(max(confidence, 0.05)))
