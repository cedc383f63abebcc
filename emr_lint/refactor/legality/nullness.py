"""What is sure not to be null, for results that use null as a sign."""

import re

from tree_sitter import Node

from emr_lint.java.syntax import ancestors, as_bytes, code_in, part
from emr_lint.refactor.legality.site import Site
from emr_lint.refactor.legality.starting_values import value_of
from emr_lint.refactor.selection import joined_by
from emr_lint.semantics.bindings import Variable
from emr_lint.semantics.index.classes import ENUM, FieldInfo
from emr_lint.semantics.typer.shapes import branches_of
from emr_lint.semantics.types import Primitive

_NEVER_NULL = frozenset(
    [
        "object_creation_expression",
        "array_creation_expression",
        "string_literal",
        "class_literal",
        "binary_expression",
        "this",
        "lambda_expression",
        "method_reference",
    ]
)
_MAKERS = re.compile(
    r"java\.util\.(?:Optional\w*|List|Set|Map|Collections|Arrays)\.(?:of\w*|empty\w*|singleton\w*|asList)"
    r"|java\.lang\.(?:Boolean|Byte|Character|Double|Float|Integer|Long|Short)\.(?:valueOf|toString)"
    r"|java\.lang\.String\.(?:format|join|substring|trim|replace\w*|to\w+Case|valueOf)"
    r"|java\.lang\.StringB(?:uilder|uffer)\.toString|java\.lang\.Enum\.valueOf"
)
_EXITS = ("return_statement", "throw_statement", "continue_statement", "break_statement", "yield_statement")


def is_never_null(site: Site, value: Node, place: Node) -> bool:
    """`place` is the statement in which the value is used."""
    return all(_is_never_null(site, each, place) for each in branches_of(value))


def _is_never_null(site: Site, value: Node, place: Node) -> bool:
    typer = site.typer
    if value.type in _NEVER_NULL or isinstance(typer.type_before_target(value), Primitive):
        return True
    if value.type == "method_invocation":
        method = typer.calls.choice(value).method
        return bool(method and _MAKERS.fullmatch(f"{method.owner.name}.{method.name}"))
    if value.type == "cast_expression":
        return is_never_null(site, part(value, "value"), place)
    if value.type == "identifier" and (variable := site.flow.bindings.at(value.start_byte)):
        return is_checked_at(site, variable, place)
    if value.type == "field_access":
        holder, is_class = typer.receiver(part(value, "object"))
        field = typer.hierarchy.field(holder, site.text(part(value, "field"))) if is_class else None
        return isinstance(field, FieldInfo) and bool(field.flags & ENUM)
    return False


def is_checked_at(site: Site, variable: Variable, place: Node, *, is_after: bool = False) -> bool:
    """Whether a variable cannot be null at a statement, or just after it."""
    writes = site.flow.writes_of(site.index_of(variable))
    value = value_of(variable)
    if not writes and (variable.kind in ("pattern", "caught") or (value and value.type in _NEVER_NULL)):
        return True
    inner = place
    for holder in ancestors(place, site.host.node):
        earlier = [
            each
            for each in code_in(holder)
            if each.end_byte <= inner.start_byte or (is_after and each == place)
        ]
        checks = [
            each
            for each in earlier
            if holder.type != "if_statement" and _rules_out_null(site, each, variable)
        ]
        if holder.type in ("if_statement", "while_statement") and inner != part(holder, "condition"):
            is_else = inner == holder.child_by_field_name("alternative")
            checks += [holder.children[0]] * _tests(
                site, part(holder, "condition"), variable, is_null=is_else
            )
        # A later write, or one that a loop brings round again, may undo the check.
        if checks and all(offset < checks[-1].start_byte for offset in writes):
            return True
        inner = holder
    return False


def _rules_out_null(site: Site, statement: Node, variable: Variable) -> bool:
    if statement.type == "expression_statement":
        check = rb"(?:\w+\.)?(?:requireNonNull|checkNotNull)\(\s*%b\s*[,)]" % re.escape(
            as_bytes(variable.name)
        )
        return bool(re.match(check, site.flow.code_of(statement)))
    if statement.type != "if_statement":
        return False
    branch = part(statement, "consequence")
    last = code_in(branch)[-1:] if branch.type == "block" else [branch]
    return (
        bool(last)
        and last[0].type in _EXITS
        and _tests(site, part(statement, "condition"), variable, is_null=True)
    )


def _tests(site: Site, condition: Node, variable: Variable, *, is_null: bool) -> bool:
    """Whether the condition is sure to be true for null or, without `is_null`, sure to be false for it."""
    name, sign = as_bytes(variable.name), b"==" if is_null else b"!="
    tests = (name + sign + b"null", b"null" + sign + name)
    operands = joined_by("||" if is_null else "&&", condition)
    return any(b"".join(site.flow.code_of(each).split()) in tests for each in operands)
