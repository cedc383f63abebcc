"""Whether lines in an anonymous class can move out of it, into a method of the host's class.

That is the only way to shorten a host that is long because of such a class.
"""

import re

from emr_lint.java.syntax import annotations_of
from emr_lint.refactor.legality.site import Site
from emr_lint.semantics.index.classes import PROTECTED, ClassInfo
from emr_lint.semantics.types import ClassType

# A name, with any dot before it and any bracket after it.
_NAME = re.compile(r"(\.|::)?[\s\0]*(?<![\w$])([\w$]+)[\s\0]*(\()?")


def check_lifting(site: Site, others: list[str]) -> None:
    """`others` is what the new method spells besides the lines, such as the types in its signature."""
    method, hierarchy = site.method.node, site.typer.hierarchy
    ancestries = [hierarchy.ancestry(ClassType(each.name)) for each in site.inner_classes]
    outermost = site.inner_classes[-1].declared.node
    is_plain = (
        method.type == "method_declaration"
        and method != site.host.node
        and len(site.inner_classes) == 1
        and not site.inner_classes[0].simple_name
        and not method.child_by_field_name("type_parameters")
        and annotations_of(site.data, method).keys() <= {"Override"}
        and all(each.start_byte > outermost.start_byte for each in site.lambdas)
    )
    if not is_plain or any(each.unread for each in ancestries):
        site.refuse("anonymous-class")
        return
    classes = [info for each in ancestries for info in map(site.unit.find, each.types) if info]
    code = " ".join([site.code, *others])
    for dot, name, bracket in set(_NAME.findall(code)):
        if _needs_class(site, classes, name, is_qualified=bool(dot), is_called=bool(bracket) or dot == "::"):
            site.refuse("anonymous-class")


def _needs_class(
    site: Site, classes: list[ClassInfo], name: str, *, is_qualified: bool, is_called: bool
) -> bool:
    if name in ("this", "super"):
        return not is_qualified or name == "super"
    members = [each.flags for info in classes if is_called for each in info.methods(name)]
    members += [field.flags for info in classes if (field := info.field(name))]
    nested = site.unit.member_class(ClassType(site.inner_classes[0].name), name)
    members += [info.flags for info in [nested and site.unit.find(nested.name)] if info]
    # After a dot, only the right to use a protected member is the class's own.
    return any(flags & PROTECTED for flags in members) if is_qualified else bool(members)
