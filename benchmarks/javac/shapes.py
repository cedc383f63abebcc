"""The kinds of extraction, so that checks can show that they have met each."""

from emr_lint.refactor.legality import Graded
from emr_lint.refactor.rewrite.casts import narrowed
from emr_lint.refactor.rewrite.direct_returns import direct_returns
from emr_lint.refactor.rewrite.unchecked import may_be_unchecked
from emr_lint.refactor.rewrite.writer import Writer
from emr_lint.semantics.index.classes import INTERFACE


def _constants(graded: Graded) -> int:
    crossing = graded.crossing
    return graded.site.flow.constants & (
        crossing.inputs | crossing.outputs | crossing.initialised | crossing.left_behind
    )


def _inferred(graded: Graded) -> list[str]:
    slots = (*graded.signature.parameters, *graded.signature.result.outputs)
    return [slot.variable.kind for slot in slots if not slot.variable.written]


def _leaves_out_suppression(graded: Graded) -> bool:
    host = graded.site.host
    header = graded.site.data[host.node.start_byte : host.body.start_byte]
    return b'"unchecked"' in header and not may_be_unchecked(graded.site, graded.signature)


def _returns_in_branches(graded: Graded) -> bool:
    run = graded.selection.run
    found = run and direct_returns(Writer(graded, "extracted"), run)
    return bool(found and found.changes[1:])


SHAPES = {
    "plain statements": lambda it: it.selection.run and not it.exits.leaves and it.exits.ending == "goes on",
    "expression": lambda it: not it.selection.run,
    "in a lambda": lambda it: it.site.lambdas,
    "whole lambda body": lambda it: it.site.is_whole_lambda_body,
    "field initializer": lambda it: it.site.host.kind == "field",
    "conditional return": lambda it: it.exits.ending == "may leave" and it.exits.keyword == "return",
    "null as a sign": lambda it: it.signature.result.form in ("or null", "unless"),
    "break or continue": lambda it: it.exits.leaves and it.exits.keyword in ("break", "continue"),
    "jump with a result": lambda it: (it.exits.leaves or it.exits.skips) and it.signature.result.outputs,
    "yield": lambda it: it.exits.keyword == "yield",
    "always throws": lambda it: it.exits.ending != "goes on" and not it.exits.leaves,
    "record": lambda it: it.signature.result.form == "record",
    "write in a try": lambda it: (run := it.selection.run) and run.writes & run.block.live_on_exception,
    "constant": _constants,
    "multi-catch": lambda it: "caught" in _inferred(it),
    "inferred type": lambda it: "local" in _inferred(it),
    "interface": lambda it: it.site.owner.flags & INTERFACE,
    "lifted": lambda it: it.site.inner_classes,
    "closing": lambda it: it.exits.closing,
    "closing at a break": lambda it: it.exits.closing and it.exits.skips,
    "rest of a ladder": lambda it: it.selection.start in it.site.flow.rungs,
    "cast at the call": lambda it: narrowed(it).changes,
    "declared where needed": lambda it: it.crossing.blank,
    "returns in branches": _returns_in_branches,
    "suppression left out": _leaves_out_suppression,
}


def shapes_of(graded: Graded) -> list[str]:
    return [name for name, holds in SHAPES.items() if holds(graded)]
