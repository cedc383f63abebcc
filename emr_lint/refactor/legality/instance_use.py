"""Whether the new method must be static, so that no serializable lambda comes to capture `this`."""

from tree_sitter import Node

from emr_lint.java.syntax import child_of_kind, names_in
from emr_lint.refactor.document import RECORDS
from emr_lint.refactor.legality.site import Site
from emr_lint.semantics.index.classes import STATIC, FieldInfo
from emr_lint.semantics.types import ClassType

_SERIALIZABLE = ClassType("java.io.Serializable")


def must_be_static(site: Site) -> bool:
    if site.is_static:
        return True
    if site.selection.start < site.flow.prologue_end:
        # Before its `this(...)` or `super(...)` call, a constructor has no object.
        if site.selection.run or not _may_have_static_methods(site):
            site.refuse("constructor-call")
        return True
    exposed = [
        each
        for each in site.lambdas
        if site.typer.hierarchy.is_subclass(site.typer.type_of(each), _SERIALIZABLE) is not False
    ]
    if not exposed or _uses_instance(site, exposed[:1]):
        return False
    if _uses_instance(site, site.nodes) is None or not _may_have_static_methods(site):
        site.refuse("lambda-capture")
    return True


def check_static_types(site: Site, texts: list[str]) -> None:
    """A method that is static though its host is not cannot name the class's type parameters."""
    named = names_in(" ".join([*texts, site.code]))
    classes = site.unit.classes_around(site.selection.start)
    if any(variable.name in named for owner in classes for variable in owner.type_parameters):
        site.refuse("lambda-capture" if site.lambdas else "constructor-call")


def _may_have_static_methods(site: Site) -> bool:
    """An inner class also sees what is around it, which a static method would not."""
    owner = site.owner
    return (
        owner.parent is None
        or bool(owner.flags & STATIC)
        or (owner.is_member and site.document.allows(RECORDS))
    )


def _uses_instance(site: Site, nodes: list[Node]) -> bool | None:
    typer = site.typer
    is_unsure = False
    pending = list(nodes)
    for node in pending:
        kind = node.type
        if kind in ("this", "super") and node.parent and node.parent.type != "wildcard":
            return True
        if kind == "method_invocation" and not node.child_by_field_name("object"):
            methods = typer.calls.choice(node).methods
            if methods and not any(each.flags & STATIC for each in methods):
                return True
            is_imported = (
                site.text(node.child_by_field_name("name") or node) in site.unit.imports.static_members
            )
            is_unsure |= not all(each.flags & STATIC for each in methods) or not (methods or is_imported)
        elif kind == "object_creation_expression":
            info = site.unit.find(getattr(typer.calls.created_type(node), "name", ""))
            is_unsure |= bool(
                child_of_kind(node, "class_body") or (info and "$" in info.name and not info.flags & STATIC)
            )
        elif kind == "identifier" and _is_free_name(site, node):
            field = site.unit.field_named(site.text(node), node.start_byte)
            if isinstance(field, FieldInfo) and not field.flags & STATIC:
                return True
            is_unsure |= not isinstance(field, FieldInfo) and site.text(node)[:1].islower()
        pending += node.named_children if kind != "class_body" else ()
    return None if is_unsure else False


def _is_free_name(site: Site, name: Node) -> bool:
    """Not a local, nor a member after a dot, nor the name of a method or of something that is declared."""
    holder, before = name.parent, name.prev_sibling
    if holder is None or site.flow.bindings.at(name.start_byte) or (before and before.type in (".", "::")):
        return False
    is_declared = any(variable.identifier == name for variable in site.flow.variables)
    return not is_declared and holder.child_by_field_name("name") != name
