"""The ways out of a run of statements, and how a call can stand for them."""

import re
from typing import Literal, NamedTuple

from tree_sitter import Node

from emr_lint.java.lexical import tokens
from emr_lint.java.syntax import code_in, without_parentheses
from emr_lint.refactor.legality.closing import closing_of
from emr_lint.refactor.legality.site import Site
from emr_lint.semantics.bindings import MAYBE_UNREACHABLE
from emr_lint.semantics.flow.analysis import returns_nothing
from emr_lint.semantics.flow.model import RETURN, Jump, Statement
from emr_lint.semantics.flow.runs import Run
from emr_lint.semantics.index.classes import FINAL, STATIC
from emr_lint.semantics.typer.exceptions import rethrown_clause
from emr_lint.semantics.typer.targets import result_of
from emr_lint.semantics.types import VOID

# What the host does after the call:
#   goes on   nothing special
#   leaves    always `statement`
#   passes    returns or yields the result
#   throws    throws the result
#   may leave `statement`, or `keyword` with a value, if the result says so
Ending = Literal["goes on", "leaves", "passes", "throws", "may leave"]

_LONE_JUMPS = ("break_statement", "continue_statement", "return_statement", "yield_statement")
_LITERALS = ("_literal", "true", "false")
_CONSTANT = re.compile(rb"(?:[A-Z]\w*\.)*[A-Z][A-Z\d_]+")
_RUNS_ON_LEAVING = re.compile(rb"\b(?:finally|synchronized|try[\s\0]*\()")
_EMPTY_VALUES = frozenset(
    f"{name}()".encode()
    for name in [
        "Optional.empty",
        "Collections.emptyList",
        "Collections.emptyMap",
        "Collections.emptySet",
        "List.of",
        "Map.of",
        "Set.of",
    ]
)


class Exits(NamedTuple):
    """`skips` only skip the rest of the run, and `leaves` all go to one place outside it.

    `statement` is what all of those are, if they are alike and mean the same after the call.
    `closing` is the host's own `return` or `throw`, which the new method repeats at its end and its `skips`.
    """

    ending: Ending = "goes on"
    skips: tuple[Jump, ...] = ()
    leaves: tuple[Jump, ...] = ()
    keyword: str = "return"
    statement: str = ""
    closing: Statement | None = None

    @property
    def is_flag_for_leaving(self) -> bool:
        """A flag is true to go on, as after guards, unless the host then returns true or stops a loop."""
        return self.statement in ("return true;", "yield true;") or self.keyword == "break"

    @property
    def values(self) -> list[Node]:
        """What the leaving jumps return or yield, unless the host's `statement` has it."""
        nodes = [jump.node for jump in self.leaves]
        nodes += [self.closing.node] if self.closing and self.closing.jumps else []
        return [] if self.statement else [value for node in nodes for value in code_in(node)]


def exits_of(site: Site, run: Run) -> Exits:
    head, tail = run.head, run.tail
    jumps = [
        jump
        for jump in (site.flow.jumps if run.jumps else ())
        if jump.destination & run.jumps
        and jump.function == run.block.function
        and head.start <= jump.node.start_byte < tail.end
    ]
    if head is tail and head.node.type in _LONE_JUMPS:
        site.refuse("lone-jump")
    # With a statement after it, the run is known to finish, or that one would not compile.
    if run.finishes and run.assigns & MAYBE_UNREACHABLE and tail is run.block.statements[-1]:
        site.refuse("may-never-finish")
    if not jumps:
        return Exits() if run.finishes else _always_throwing(site, run)
    if run.jumps & ~RETURN and _has_endless_finally(site):
        site.refuse("never-finishes")
    # A closing `break` is kept where it is the only kind of jump, as readers expect one at the end of a case.
    is_closed = tail.node.type == "break_statement" and run.jumps.bit_count() == 1
    skips = tuple(
        jump for jump in jumps if jump.destination & tail.leads_to and not _has_value(jump) and not is_closed
    )
    leaves = tuple(jump for jump in jumps if jump not in skips)
    if not leaves:
        return Exits(skips=skips)
    if with_closing := _with_closing(site, run, skips, leaves):
        return with_closing
    if len({jump.destination for jump in leaves}) > 1:
        site.refuse("escaping-jump")
    keyword = leaves[0].node.children[0].type
    if run.finishes or skips:
        return Exits("may leave", skips, leaves, keyword, _common_statement(site, run, leaves))
    # A method that always gave the same value would say nothing with it.
    statement = _common_statement(site, run, leaves)
    return Exits("leaves" if statement else "passes", (), leaves, keyword, statement)


def _has_endless_finally(site: Site) -> bool:
    """A `break` that it stops leaves no loop, but one after the call would."""
    ends = (each.statements[-1] for each in site.flow.with_classes().blocks if each.kind == "finally")
    return any(each.assigns < 0 and site.selection.holds(each.start) for each in ends)


def _with_closing(site: Site, run: Run, skips: tuple[Jump, ...], leaves: tuple[Jump, ...]) -> Exits | None:
    """For a run that returns a value on some paths, and on the others goes straight on to the host's end."""
    returns = tuple(jump for jump in leaves if jump.destination == RETURN and _has_value(jump))
    others = tuple(jump for jump in (*skips, *leaves) if jump not in returns)
    if not returns or not (others or run.finishes) or not (closing := closing_of(site, run, others)):
        return None
    does_work = closing.reads or b"(" in site.flow.code_of(closing.node)
    is_flag_enough = (
        returns == leaves and not run.writes & run.tail.live_after and _common_statement(site, run, leaves)
    )
    return None if does_work and is_flag_enough else Exits("passes", others, returns, closing=closing)


def _has_value(jump: Jump) -> bool:
    return jump.node.type in ("return_statement", "yield_statement") and bool(code_in(jump.node))


def _common_statement(site: Site, run: Run, leaves: tuple[Jump, ...]) -> str:
    last = leaves[-1].node
    words = [site.text(each) for each in (last.children[0], *code_in(last))]
    if not _has_value(leaves[-1]):
        return " ".join(words) + ";"
    are_alike = len({tuple(tokens(site.document.file.text(jump.node))) for jump in leaves}) == 1
    is_fixed = (
        are_alike and "\n" not in words[1] and _is_fixed(site, run, without_parentheses(code_in(last)[0]))
    )
    return " ".join(words) + ";" if is_fixed else ""


def _is_fixed(site: Site, run: Run, value: Node) -> bool:
    """Whether the host gets the same value by working it out after the call."""
    operand = code_in(value)[0] if value.type == "unary_expression" else value
    if index := site.flow.bindings.reads.get(operand.start_byte) if operand.type == "identifier" else None:
        return not (run.writes | run.declares) >> index & 1
    return _is_literal(site, value) or _is_named_constant(site, run, value)


def _is_named_constant(site: Site, run: Run, value: Node) -> bool:
    """Only its spelling tells, so nothing may run between the jump and the end of the call."""
    code = site.flow.code
    return bool(
        _CONSTANT.fullmatch(site.flow.code_of(value))
        and all(each.name != site.text(value).partition(".")[0] for each in site.flow.variables)
        and not _RUNS_ON_LEAVING.search(code, run.head.start, run.tail.end)
    )


def _is_literal(site: Site, value: Node) -> bool:
    if value.type == "unary_expression":
        value = code_in(value)[0]
    return (
        value.type.endswith(_LITERALS)
        or value.type == "this"
        or site.document.file.text(value) in _EMPTY_VALUES
    )


def _always_throwing(site: Site, run: Run) -> Exits:
    """The compiler takes every call to finish, so the host needs a `throw` or a `return` of its own."""
    last = run.tail.node
    if last.type == "throw_statement" and not rethrown_clause(
        site.typer, without_parentheses(code_in(last)[0])
    ):
        return Exits("throws", keyword="throw")
    if site.switch_value:
        return Exits("passes", keyword="yield")
    if site.lambdas:
        is_void = result_of(site.typer, site.function) is VOID
    else:
        is_void = returns_nothing(site.method)
        # A constructor must assign its final fields before it returns, and an initializer cannot return.
        if site.method.kind != "method" and (site.method.kind != "constructor" or _has_final_fields(site)):
            site.refuse("never-finishes")
    return (
        Exits("leaves", statement="" if run.tail.leads_to & RETURN else "return;")
        if is_void
        else Exits("passes")
    )


def _has_final_fields(site: Site) -> bool:
    fields = filter(None, map(site.owner.field, site.owner.field_nodes))
    return any(field.flags & (FINAL | STATIC) == FINAL and not field.value for field in fields)
