"""Whether some lines could draw the compiler's warnings about raw types and unchecked operations."""

from tree_sitter import Node

from emr_lint.java.parser import walk
from emr_lint.java.syntax import part
from emr_lint.refactor.legality.signature import Signature
from emr_lint.refactor.legality.site import Site
from emr_lint.semantics.index.classes import VARARGS, FieldInfo
from emr_lint.semantics.typer.shapes import CALLS
from emr_lint.semantics.types import ArrayType, ClassType, Primitive, Type, is_known, parts_of

_VALUES = ("method_invocation", "object_creation_expression", "array_creation_expression", "field_access")


def may_be_unchecked(site: Site, signature: Signature) -> bool:
    slots = (*signature.parameters, *signature.result.outputs, *signature.locals.values())
    if any(_may_be_raw(site, site.typer.variables.type_of(slot.variable)) for slot in slots):
        return True
    result = site.method.node.child_by_field_name("type") if signature.result.value_type else None
    nodes = [node for each in [*site.nodes, *filter(None, [result])] for node in walk(each)]
    return bool(site.lambdas) or any(_may_warn(site, node) for node in nodes)


def _may_warn(site: Site, node: Node) -> bool:
    typer, kind, holder = site.typer, node.type, node.parent
    if kind in ("method_reference", "class_body", "class_literal"):
        return True
    if kind == "cast_expression":
        type = site.unit.type_of(part(node, "type"))
        return not isinstance(type, Primitive | ClassType) or bool(getattr(type, "arguments", ()))
    if kind in ("type_identifier", "scoped_type_identifier"):
        is_part = holder is not None and holder.type in ("generic_type", "scoped_type_identifier")
        return not is_part and site.text(node) != "var" and _may_be_raw(site, site.unit.type_of(node))
    if kind == "identifier":
        field = site.unit.field_named(site.text(node), node.start_byte)
        return isinstance(field, FieldInfo) and _may_be_raw(site, field.type)
    if kind in CALLS:
        # An array of a generic type may be made for a varying number of arguments.
        method = typer.calls.choice(node).method
        last = method.parameters[-1] if method and method.flags & VARARGS else None
        is_generic = isinstance(last, ArrayType) and (
            not isinstance(last.element, Primitive | ClassType)
            or bool(getattr(last.element, "arguments", ()))
        )
        if method is None or is_generic:
            return True
    return kind in _VALUES and _may_be_raw(site, typer.type_of(node))


def _may_be_raw(site: Site, type: Type) -> bool:
    classes = [each for each in parts_of(type) if isinstance(each, ClassType)]
    hierarchy = site.typer.hierarchy
    return not is_known(type) or any(
        (not each.arguments and not site.unit.find(each.name)) or hierarchy.is_raw(each) for each in classes
    )
