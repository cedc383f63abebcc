"""The `return` or `throw` that the host comes to straight after a run, so that the new method can end so too.

The host then returns whatever the call gives, and needs no sign of which way the lines took.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from emr_lint.java.syntax import WORD, ancestors, as_text
from emr_lint.refactor.legality.site import Site
from emr_lint.semantics.bindings import MAYBE_UNREACHABLE
from emr_lint.semantics.flow.model import Block, Jump, Statement
from emr_lint.semantics.flow.runs import Run

# One line that declares and assigns nothing, and has no class or lambda in it.
_REPEATABLE = re.compile(rb"(?:return\s|throw\s+new\s)(?:(?!\+\+|--|->|::|instanceof)[^={\n])+;")
_MOST_CALLS = 2
_WITHOUT_HANDLERS = ("if", "else", "block", "case", "loop")

Place = tuple[Block, Statement]


def closing_of(site: Site, run: Run, breaks: Sequence[Jump]) -> Statement | None:
    """`breaks` are the run's jumps that do not return. They and its end must all lead to that statement."""
    if run.writes & run.block.live_on_exception or not all(_is_unguarded_break(run, each) for each in breaks):
        return None
    if run.finishes and run.tail is not run.block.statements[-1]:
        return None
    here = run.block, run.tail
    starts = [_left_by(site, here, destination) for destination in {each.destination for each in breaks}]
    ways = [list(_onward(site, start)) if start else [] for start in [*starts, *[here] * run.finishes]]
    if not all(ways) or len({way[-1] for way in ways}) != 1 or not _can_repeat(site, run, ways[0][-1]):
        return None
    # The compiler rejects a statement that only the run led to.
    reached = site.flow.graph.reached_without(run.head.steps[0], MAYBE_UNREACHABLE)
    return ways[0][-1] if all(reached[each.steps[0]] for way in ways for each in way) else None


def _is_unguarded_break(run: Run, jump: Jump) -> bool:
    """In its place, the statement must not come under a `catch`, a `finally` or a lock of the run."""
    around = takewhile(
        lambda each: each.start_byte >= run.head.start, ancestors(jump.node, run.block.function)
    )
    return jump.node.type == "break_statement" and not any(
        each.type.startswith(("try_", "synchronized_")) for each in around
    )


def _holder(site: Site, block: Block) -> Place | None:
    if block.kind not in _WITHOUT_HANDLERS or not (statement := block.parent):
        return None
    blocks = site.flow.with_classes().blocks
    return next((each, statement) for each in blocks if statement in each.statements)


def _left_by(site: Site, place: Place | None, destination: int) -> Place | None:
    """The loop, switch or labelled statement that a `break` at that place leaves."""
    while place and (place := _holder(site, place[0])):
        if not place[1].jumps & destination:
            return place
    return None


def _onward(site: Site, place: Place | None) -> Iterator[Statement]:
    """What runs once the statement at that place is over: any `break`s, and then one other statement."""
    while place:
        block, statement = place
        if following := block.statements[block.statements.index(statement) + 1 :]:
            yield following[0]
            if following[0].node.type != "break_statement":
                return
            place = _left_by(site, place, following[0].jumps)
        else:
            place = _holder(site, block) if _ends_its_holder(block) else None


def _ends_its_holder(block: Block) -> bool:
    """A loop goes round again, and a group of cases falls into the next."""
    arm = block.statements[-1].node.parent
    is_group = arm is not None and arm.type == "switch_block_statement_group"
    return block.kind != "loop" and not (arm and is_group and arm.next_named_sibling)


def _can_repeat(site: Site, run: Run, statement: Statement) -> bool:
    """It is short, and each of its names means in the run what it means where it stands."""
    flow = site.flow
    code = flow.code_of(statement.node)
    if (
        not _REPEATABLE.fullmatch(code)
        or code.count(b"(") > _MOST_CALLS
        or statement.start_line < statement.end_line
    ):
        return False
    if any(each.kind not in ("local", "parameter") for each in flow.variables_in(statement.reads)):
        return False
    free = {
        as_text(name[0])
        for name in WORD.finditer(code)
        if statement.start + name.start() not in flow.bindings.reads
        and not code.startswith(b"(", name.end())
        and not code.endswith(b".", 0, name.start())
    }
    return free.isdisjoint(each.name for each in flow.variables)
