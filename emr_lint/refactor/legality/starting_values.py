"""Initial values that are the same wherever and however often they are worked out."""

from tree_sitter import Node

from emr_lint.java.node_kinds import LOOPS
from emr_lint.java.syntax import ancestors, code_in, part
from emr_lint.refactor.legality.site import Site
from emr_lint.semantics.bindings import Variable
from emr_lint.semantics.index.classes import FINAL
from emr_lint.semantics.types import ClassType

# Making an empty one of these has no effect, so it can be made later.
_CONTAINERS = frozenset(
    f"java.{name}"
    for name in [
        "lang.StringBuilder",
        "lang.StringBuffer",
        "util.ArrayDeque",
        "util.ArrayList",
        "util.HashMap",
        "util.HashSet",
        "util.LinkedHashMap",
        "util.LinkedHashSet",
        "util.LinkedList",
        "util.TreeMap",
        "util.TreeSet",
    ]
)


def value_of(variable: Variable) -> Node | None:
    """What its declaration initialises it with."""
    declarator = variable.identifier.parent
    return (
        declarator.child_by_field_name("value")
        if declarator and declarator.type == "variable_declarator"
        else None
    )


def is_fixed(site: Site, value: Node) -> bool:
    """A literal, or a constant of the JDK such as `BigDecimal.ZERO`."""
    if value.type == "unary_expression":
        value = code_in(value)[0]
    if value.start_point[0] != value.end_point[0]:
        return False
    if value.type != "field_access":
        return value.type.endswith(("_literal", "true", "false"))
    (holder, is_class), name = site.typer.receiver(part(value, "object")), site.text(part(value, "field"))
    # `System.out` is final and still changes. A nested class may be one that only an inner class can name.
    if not (is_class and name.isupper() and isinstance(holder, ClassType) and "$" not in holder.name):
        return False
    field = site.typer.hierarchy.field(holder, name) if holder.name.startswith("java.") else None
    return bool(field and field.flags & FINAL)


def is_empty_container(site: Site, value: Node) -> bool:
    if value.type != "object_creation_expression" or not site.flow.code_of(value).endswith(b"()"):
        return False
    type = site.typer.calls.created_type(value)
    return isinstance(type, ClassType) and type.name in _CONTAINERS


def is_untouched(site: Site, index: int) -> bool:
    """Whether a variable still has its initial value each time that the selection starts."""
    declaration = site.flow.variables[index].declaration
    around = ancestors(site.selection.last, site.host.node)
    # A loop can bring back a write that stands later.
    ends = [
        node.end_byte for node in around if node.type in LOOPS and node.start_byte > declaration.start_byte
    ]
    end, writes = max([site.selection.start, *ends]), site.flow.bindings.writes
    is_in_header = ancestors(declaration, site.host.node)[0].type == "for_statement"
    other_arms = [
        part(node, "consequence")
        for node in around
        if not ends and node.type == "if_statement" and part(node, "consequence").end_byte <= end
    ]
    earlier = (use for use in site.flow.uses_of(index) if use < end and use in writes)
    return not is_in_header and all(
        any(arm.start_byte <= use < arm.end_byte for arm in other_arms) for use in earlier
    )
