"""What the calls, throws and resources in some code can throw (JLS 11.2)."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tree_sitter import Node

from emr_lint.java.syntax import ancestors, child_of_kind, code_in, part, without_parentheses
from emr_lint.semantics.index.classes import CONSTRUCTOR
from emr_lint.semantics.index.quiet_libraries import is_quiet, is_unchecked
from emr_lint.semantics.typer.expressions import Typer
from emr_lint.semantics.typer.lattice import projected
from emr_lint.semantics.typer.shapes import CALLS, RUN_APART, arguments_of
from emr_lint.semantics.types import (
    ERROR,
    NULL,
    RUNTIME_EXCEPTION,
    UNKNOWN,
    ClassType,
    Type,
    erased,
)

TRIES = ("try_statement", "try_with_resources_statement")
_OF_THROWABLE = frozenset(["getCause", "getLocalizedMessage", "getMessage", "printStackTrace"])


class Thrown(NamedTuple):
    """An exception that may be checked, or UNKNOWN for any.

    `caught` has the types of the catches that it passed.
    """

    type: Type
    site: Node
    caught: tuple[Type, ...] = ()


def is_checked(typer: Typer, type: Type) -> bool | None:
    verdicts = [typer.hierarchy.is_subclass(type, root) for root in (RUNTIME_EXCEPTION, ERROR)]
    if type is NULL or any(verdicts):
        return False
    if None not in verdicts:
        return True
    return False if any(map(is_unchecked, typer.hierarchy.ancestry(type).unread)) else None


def covers(typer: Typer, handled: Sequence[Type], type: Type) -> bool:
    """Whether one of these is surely the type or a supertype of it."""
    return any(
        each == type or (isinstance(each, ClassType) and typer.hierarchy.is_subclass(type, each))
        for each in handled
    )


def caught_by(typer: Typer, clause: Node) -> list[Type]:
    listed = child_of_kind(code_in(clause)[0], "catch_type")
    return list(map(typer.unit.type_of, code_in(listed))) if listed else []


def thrown_in(typer: Typer, nodes: Sequence[Node]) -> Iterator[Thrown]:
    """What can leave these nodes. Lambdas and classes are passed over: their code runs elsewhere."""
    stack: list[tuple[Node, tuple[Type, ...]]] = [(node, ()) for node in reversed(nodes)]
    while stack:
        node, caught = stack.pop()
        kind = node.type
        if kind in RUN_APART:
            continue
        if kind in CALLS or kind in ("throw_statement", "resource"):
            for each in _thrown_at(typer, node):
                if each.type is UNKNOWN or (
                    is_checked(typer, each.type) is not False and not covers(typer, caught, each.type)
                ):
                    yield each._replace(caught=each.caught + caught)
        children, guarded = node.named_children, caught
        if kind in TRIES:
            clauses = [child for child in children if child.type == "catch_clause"]
            guarded += tuple(type for clause in clauses for type in caught_by(typer, clause))
        stack += [
            (child, caught if child.type in ("catch_clause", "finally_clause") else guarded)
            for child in reversed(children)
            if child.named_child_count
        ]


def _thrown_at(typer: Typer, node: Node) -> list[Thrown]:
    if node.type == "throw_statement":
        value = without_parentheses(code_in(node)[0])
        clause = rethrown_clause(typer, value)
        return (
            _rethrown(typer, clause)
            if clause
            else [Thrown(projected(typer.hierarchy, typer.type_of(value)), node)]
        )
    types = _closing(typer, node) if node.type == "resource" else thrown_by_call(typer, node)
    return [Thrown(projected(typer.hierarchy, type), node) for type in types]


def thrown_by_call(typer: Typer, call: Node) -> Sequence[Type]:
    choice = typer.calls.choice(call)
    if not choice.methods:
        return () if _is_known_to_be_quiet(typer, call) else (UNKNOWN,)
    declared = [type for method in choice.methods for type in method.thrown]
    if any(type in method.type_parameters for method in choice.methods for type in method.thrown):
        method = typer.method_of(call)
        return method.thrown if method else (UNKNOWN,)
    body = child_of_kind(call, "class_body")
    # An anonymous class throws what its initializers do.
    initializers = (
        [each for each in code_in(body) if each.type in ("block", "field_declaration")] if body else []
    )
    declared += [each.type for each in thrown_in(typer, initializers)]
    is_agreed = len({method.thrown for method in choice.methods}) == 1
    return declared if is_agreed or not arguments_of(call) else (UNKNOWN,)


def _is_known_to_be_quiet(typer: Typer, call: Node) -> bool:
    """For a call whose method cannot be read."""
    name = typer.unit.text(part(call, "name")) if call.type == "method_invocation" else CONSTRUCTOR
    qualifier = call.child_by_field_name("object")
    if qualifier and qualifier.type == "identifier" and name in _OF_THROWABLE and not arguments_of(call):
        variable = typer.variables.meant_by(qualifier)
        if variable and variable.kind == "caught":
            return True
    holders = holders_of(typer, call) if not child_of_kind(call, "class_body") else []
    return bool(holders) and all(
        isinstance(each, ClassType) and is_quiet(each.name, name) for each in holders
    )


def holders_of(typer: Typer, call: Node) -> list[Type]:
    """The types that a call's method is looked for in, as far as the call itself or an import names them."""
    if call.type != "method_invocation":
        return [typer.calls.created_type(call)] if call.type == "object_creation_expression" else []
    if qualifier := call.child_by_field_name("object"):
        return [typer.receiver(qualifier, call)[0]]
    name = typer.unit.text(part(call, "name"))
    return typer.unit.static_holders(name) if name in typer.unit.imports.static_members else []


def _closing(typer: Typer, resource: Node) -> Sequence[Type]:
    written = resource.child_by_field_name("type")
    if written is None or typer.unit.text(written) == "var":
        type = typer.type_of(part(resource, "value") if written else code_in(resource)[0])
    else:
        type = typer.unit.type_of(written)
    methods, may_lack = typer.calls.methods_in(type, "close", resource)
    closing = [method for method in methods if not method.parameters]
    # A class that cannot be read may narrow it.
    return closing[0].thrown if closing and not (may_lack and closing[0].thrown) else (UNKNOWN,)


def rethrown_clause(typer: Typer, value: Node) -> Node | None:
    """The catch clause whose parameter this is, if that is never assigned."""
    variable = typer.variables.meant_by(value) if value.type == "identifier" else None
    if variable is None or variable.kind != "caught" or typer.variables.is_assigned(variable):
        return None
    return ancestors(variable.declaration, typer.unit.file.root)[0]


def _rethrown(typer: Typer, clause: Node) -> list[Thrown]:
    """The compiler knows that only what the try block throws can have been caught (JLS 11.2.2)."""
    parts = code_in(ancestors(clause, typer.unit.file.root)[0])
    earlier = [
        type
        for each in parts[: parts.index(clause)]
        if each.type == "catch_clause"
        for type in caught_by(typer, each)
    ]
    own = [type for type in caught_by(typer, clause) if is_checked(typer, type) is not False]
    found = []
    for each in (
        thrown_in(typer, [each for each in parts if not each.type.endswith("_clause")]) if own else ()
    ):
        if covers(typer, earlier, each.type):
            continue
        if covers(typer, own, each.type) or (each.type is UNKNOWN and is_catch_all(own)):
            found.append(each._replace(caught=each.caught + tuple(earlier)))
        elif each.type is UNKNOWN or is_checked(typer, each.type) is None:
            found.append(each)
        else:
            found += [
                Thrown(type, clause)
                for type in own
                if covers(typer, [erased(each.type)], type) or is_checked(typer, type) is None
            ]
    return found


def is_catch_all(types: Sequence[Type]) -> bool:
    return any(getattr(each, "name", "") in ("java.lang.Exception", "java.lang.Throwable") for each in types)
