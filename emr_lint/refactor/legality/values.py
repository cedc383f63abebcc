"""The type that a new method must return, to stand for an expression or for jumps with values."""

from tree_sitter import Node

from emr_lint.java.syntax import (
    ancestors,
    child_of_kind,
    code_in,
    dimensions_of,
    part,
    spelling,
    without_parentheses,
)
from emr_lint.refactor.legality.constant_uses import is_constant_here
from emr_lint.refactor.legality.site import Site
from emr_lint.semantics.index.classes import VARARGS
from emr_lint.semantics.typer.lattice import captures_in, is_surely_subtype, projected
from emr_lint.semantics.typer.overloads import of_arity
from emr_lint.semantics.typer.shapes import CHOICES, RUN_APART, arguments_of, branches_of, is_statement
from emr_lint.semantics.typer.targets import consumer_of, is_condition, result_of, target_of
from emr_lint.semantics.types import (
    BOOLEAN,
    NULL,
    UNKNOWN,
    VOID,
    Capture,
    ClassType,
    Primitive,
    Type,
    Wildcard,
    has_wildcards,
    is_known,
    unboxed,
)

_IN_PLACE = ("annotation", "marker_annotation", "switch_label")


def spelt(site: Site, type: Type) -> str | None:
    """A captured wildcard can be written as its bound only if nothing else has that very type."""
    captures = captures_in(type)
    is_shallow = all(
        each is type
        or each in getattr(type, "arguments", ())
        or Wildcard(each) in getattr(type, "arguments", ())
        for each in captures
    )
    if not is_shallow or len({*captures}) < len(captures) or not site.captures.isdisjoint(captures):
        return None
    site.captures.update(captures)
    return site.speller.spell(projected(site.typer.hierarchy, type))


def returned_type(site: Site, keyword: str, values: list[Node]) -> str | None:
    """For a run whose jumps hand on these values."""
    if keyword == "throw":
        return expression_type(site, code_in(site.selection.last)[0])
    if keyword == "yield":
        switch = site.switch_value
        assert switch
        return _written_target(site, switch) or _as_expected(
            site, switch, target_of(site.typer, switch) or site.typer.type_of(switch), values
        )
    if site.lambdas:
        return _as_expected(site, site.function, result_of(site.typer, site.function), values)
    return _written(site, part(site.method.node, "type"), site.method.node)


def _as_expected(site: Site, place: Node, type: Type, values: list[Node]) -> str | None:
    """For values of which a type is expected, where a wider one would not do. `place` passes them on.

    A wildcard in a result is captured at the call, and a generic method around it would infer the capture.
    """
    while isinstance(type, Capture) and type.lower:
        type = type.lower
    if not has_wildcards(type):
        return site.speller.spell(type)
    typer = site.typer
    given = {typer.type_of(each) for value in values for each in branches_of(value)} - {NULL}
    for narrower in [*(given if len(given) == 1 else ()), typer.hierarchy.without_wildcards(type)]:
        fits = getattr(narrower, "arguments", ()) and all(
            is_known(each)
            and not (isinstance(each, ClassType) and typer.hierarchy.is_raw(each))
            and is_surely_subtype(typer.hierarchy, each, narrower)
            for each in given
        )
        if fits and (text := site.speller.spell(narrower)):
            return text
    return None if _goes_to_inference(site, place) else site.speller.spell(type)


def _goes_to_inference(site: Site, node: Node) -> bool:
    while True:
        _, around = consumer_of(site.typer, node)
        if around[0].type == "argument_list":
            method = site.typer.calls.choice(around[1]).method
            return not method or bool(method.type_parameters)
        function = next((each for each in around if each.type in RUN_APART), None)
        is_result = around[0].type in ("lambda_expression", "return_statement")
        if not is_result or not function or function.type != "lambda_expression":
            return False
        node = function


def check_expression(site: Site) -> None:
    node, holder = site.selection.first, site.around[0]
    if site.selection.last != node:
        return
    outer = next(each for each in site.around if each.type != "parenthesized_expression")
    is_assigned = outer.type == "update_expression" or (
        outer.type == "assignment_expression" and without_parentheses(part(outer, "left")) == node
    )
    is_fixed = any(each.type in _IN_PLACE for each in site.around) and not any(
        each.type == "guard" for each in site.around
    )
    if is_assigned or is_fixed or (holder.type == "resource" and not holder.child_by_field_name("type")):
        site.refuse("not-a-value")
    elif is_constant_here(site, node) is not False:
        site.refuse("constant-expression")


def expression_type(site: Site, node: Node) -> str | None:
    typer = site.typer
    if is_condition(typer, node) or (site.selection.first != site.selection.last and not site.selection.run):
        return BOOLEAN.name
    if _is_discarded(site, node):
        return VOID.name
    consumer, around = consumer_of(typer, node)
    is_direct = without_parentheses(consumer) == node
    if is_direct and (written := _written_target(site, node)):
        return written
    # A conditional or a switch has the type that is expected of it.
    if without_parentheses(node).type in CHOICES and has_wildcards(target := target_of(typer, node) or VOID):
        return _as_expected(site, node, target, [node])
    if text := _own_type(site, node, around[0]):
        return text
    target = target_of(typer, node) or UNKNOWN
    if not is_known(target) or (
        around[0].type == "argument_list" and not _is_plain_parameter(site, around[1])
    ):
        return None
    # Among numbers, the type of each branch has a say in that of the whole.
    is_number = (
        isinstance(unboxed(target), Primitive)
        or target == ClassType("java.lang.Object")
        or target == ClassType("java.lang.Number")
    )
    in_conditional = any(each.type == "ternary_expression" for each in ancestors(node, consumer))
    return (
        None
        if in_conditional and is_number
        else _written_target(site, node) or _as_expected(site, node, target, [node])
    )


def _own_type(site: Site, node: Node, holder: Node) -> str | None:
    type = site.typer.type_of(node)
    if node.type == "object_creation_expression" and child_of_kind(node, "class_body"):
        # What an anonymous class adds can be used only straight after it, or through a `var`.
        is_used_as_such = holder.type in ("method_invocation", "field_access", "variable_declarator")
        type = UNKNOWN if is_used_as_such else site.typer.calls.created_type(node)
    if captures_in(type) and site.typer.depends_on_target(node):
        # It may have taken on the very capture that is expected of it, which no signature can promise.
        type = UNKNOWN if captures_in(target_of(site.typer, node) or VOID) else type
    return None if type in (NULL, VOID) else spelt(site, type)


def _is_plain_parameter(site: Site, call: Node) -> bool:
    """Whether the parameter's own type can take the argument's place without changing what is called."""
    choice = site.typer.calls.choice(call)
    rivals = of_arity(site.typer.calls.candidates(call).methods, len(arguments_of(call)))
    return bool(
        choice.method
        and not choice.method.type_parameters
        and len(rivals) == 1
        and not choice.method.flags & VARARGS
    )


def _is_discarded(site: Site, node: Node) -> bool:
    holder, *further = ancestors(node, site.unit.file.root)
    if holder.type == "lambda_expression":
        return result_of(site.typer, holder) is VOID or site.typer.type_of(node) is VOID
    if holder.type == "expression_statement":
        return further[0].type != "switch_rule" or is_statement(further[2])
    return holder.type == "for_statement"


def _written_target(site: Site, node: Node) -> str | None:
    """The type of the variable or the result that the value goes to, as the source has it."""
    consumer, (holder, *further) = consumer_of(site.typer, node)
    if holder.type == "variable_declarator":
        written = part(further[0], "type")
        return None if site.text(written) in ("var", "val") else _written(site, written, holder)
    if (
        holder.type == "return_statement"
        and site.method.kind == "method"
        and not any(each.type == "lambda_expression" for each in ancestors(holder, site.method.node))
    ):
        return _written(site, part(site.method.node, "type"), site.method.node)
    if (
        holder.type == "assignment_expression"
        and part(holder, "operator").type == "="
        and consumer == part(holder, "right")
    ):
        variable = (
            site.flow.bindings.at(holder.start_byte) if part(holder, "left").type == "identifier" else None
        )
        return variable and variable.written
    return None


def _written(site: Site, type: Node, declarator: Node) -> str:
    return spelling(site.data, type) + "[]" * dimensions_of(declarator)
