"""Walks a method once, and works out from its graph what each statement needs and leaves behind."""

import re

from emr_lint.java.declarations import JavaFile, Method
from emr_lint.java.syntax import GAP, part
from emr_lint.semantics.bindings import MAYBE_UNREACHABLE, Bindings
from emr_lint.semantics.flow.model import RETURN, Flow
from emr_lint.semantics.flow.statements import StatementWalk
from emr_lint.semantics.flow.walk import Placed, Walk, complete
from emr_lint.semantics.index.lookup import Index
from emr_lint.semantics.unit import Unit

_KEYWORDS = frozenset(
    b"new this super null true false class extends instanceof final var "
    b"boolean byte char short int long float double void".split()
)
_CONSTRUCTOR_CALL = re.compile(rb"(?:this|super)" + GAP + rb"\(")
_UNICODE_ESCAPE = re.compile(rb"\\\\|\\u+([0-9a-fA-F]{4})")
_STRUCTURAL = "\n\r\"'\\*/"
_TEMPLATE = re.compile(rb'\.\s*+"')


def bind(unit: Unit, method: Method) -> Bindings:
    """What each name in a method means, in the lambdas and classes inside it too."""
    return _walked(unit, method).scope.bindings


def _walked(unit: Unit, method: Method) -> Walk:
    walk = StatementWalk(unit, method)
    is_compact = method.node.type == "compact_constructor_declaration"
    if parameters := (method.owner.node if is_compact else method.node).child_by_field_name("parameters"):
        walk.parameters(parameters)
    components = walk.scope.declared & ~MAYBE_UNREACHABLE if is_compact else 0
    if method.kind != "field":
        complete(walk.body(method.body, "method", RETURN if returns_nothing(method) else 0))
    elif visit := walk.expression(method.body):
        complete(visit)
    # A compact constructor ends by storing its parameters in the fields.
    walk.graph.step(reads=components)
    return walk


def analyse(file: JavaFile, method: Method, unit: Unit | None = None) -> Flow:
    """Without the file's `unit`, nothing is known of other sources."""
    unit = unit or Index().unit(file)
    walk = _walked(unit, method)
    doubtful, assigned = walk.graph.effect(0, len(walk.graph.reads) - 1)
    live, mentioned = walk.graph.liveness(), walk.graph.mentions()
    for placed in walk.placed + walk.placed_in_classes:
        _summarise(walk, placed, assigned, live, mentioned)
    variables, symbols = walk.scope.variables, walk.scope.symbols
    uses: dict[int, list[int]] = {}
    for offset, index in sorted((walk.scope.bindings.reads | walk.scope.bindings.writes).items()):
        uses.setdefault(index, []).append(offset)
    kinds = dict.fromkeys(("call", "field", "type", "keyword"), 0)
    for symbol, bit in symbols.items():
        kinds[_kind_of(symbol)] |= bit
    return Flow(
        file=file,
        method=method,
        unit=unit,
        code=walk.code,
        blocks=[placed.block for placed in walk.placed],
        blocks_in_classes=[placed.block for placed in walk.placed_in_classes],
        rungs=walk.rungs,
        variables=variables,
        bindings=walk.scope.bindings,
        uses=uses,
        graph=walk.graph,
        live=live,
        symbols=list(symbols),
        calls=kinds["call"],
        fields=kinds["field"],
        types=kinds["type"],
        constants=walk.constants,
        sure_constants=walk.sure_constants,
        local_types=walk.scope.local_types,
        doubtful=doubtful,
        jumps=walk.jumps,
        finally_clauses=walk.finally_clauses,
        prologue_end=_prologue_end(walk) if method.kind == "constructor" else 0,
        misread=walk.misread or _hides_code(walk, method),
    )


def returns_nothing(method: Method) -> bool:
    return method.kind != "method" or part(method.node, "type").type == "void_type"


def _summarise(
    walk: Walk, placed: Placed, assigned: list[int], live: list[int], mentioned: list[int]
) -> None:
    block, steps, resumes = placed
    # In the graph a finally clause leads nowhere, and neither do the handlers inside it.
    resumed = 0
    for step in resumes:
        resumed |= live[step]
    for handler in block.handlers:
        block.live_on_exception |= live[handler.entry] | resumed
    for statement, first, last in zip(block.statements, steps, steps[1:], strict=False):
        statement.exposed, written = walk.graph.effect(first, last)
        statement.assigns = written[-1]
        statement.assigned_before = assigned[first]
        statement.live_after = live[last] | resumed | block.live_on_exception
        statement.mentioned_after = mentioned[last]
        statement.steps = first, last


def _kind_of(symbol: bytes) -> str:
    """Only its spelling tells a type from a field, so nothing that must be right may depend on this."""
    if symbol.endswith(b"("):
        return "call"
    if symbol in _KEYWORDS:
        return "keyword"
    return "type" if symbol[:1].isupper() and (len(symbol) == 1 or not symbol.isupper()) else "field"


def _prologue_end(walk: Walk) -> int:
    for statement in walk.placed[0].block.statements if walk.placed else ():
        is_call = statement.node.type == "explicit_constructor_invocation"
        if is_call or _CONSTRUCTOR_CALL.match(walk.code, statement.start):
            return statement.end
    return 0


def _hides_code(walk: Walk, method: Method) -> bool:
    """Unicode escapes can spell names and end comments, and string templates hold expressions."""
    span = method.node.start_byte, method.node.end_byte
    return any(
        escape[1] and (walk.code[escape.start()] or chr(int(escape[1], 16)) in _STRUCTURAL)
        for escape in _UNICODE_ESCAPE.finditer(walk.data, *span)
    ) or any(walk.code[dot.start()] for dot in _TEMPLATE.finditer(walk.data, *span))
