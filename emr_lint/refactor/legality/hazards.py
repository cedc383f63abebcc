"""Code that would compile when moved, and still must stay: its frame, signature or comments matter."""

import re
from functools import lru_cache

from emr_lint.java.syntax import annotations_of, as_bytes, as_text, names_in, parameters_of
from emr_lint.refactor.document import PRIVATE_IN_INTERFACES
from emr_lint.refactor.legality.signature import Signature, receiver_of
from emr_lint.refactor.legality.site import Site
from emr_lint.refactor.suppressions import splits_a_region
from emr_lint.semantics.index.classes import INTERFACE, STATIC
from emr_lint.semantics.types import ClassType, parts_of

# A method has 255 slots for parameters. `this` takes one; a long or a double takes two.
_PARAMETER_SLOTS = 254
_STACK_INSPECTION = re.compile(
    rb"StackWalker|getStackTrace\s*(?:\(\s*\)|[,)])"
    rb"|getCallerClass|getClassContext|getEnclosing(?:Method|Constructor)"
)
_PROBE = re.compile(
    rb"forName\s*\(|loadClass\s*\(|\.class\"|isPresent\s*\(\s*[\"A-Z]|[cC]lass\w*(?:Present|Available|Exists)"
)
_STATIC_FLAG = re.compile(rb"static\s+(?:\w+\s+){0,3}boolean\s+\w+\s*[=;,]")
_FLAG_NAME = re.compile(r"(?i).*(?:present|available|installed|on_?class_?path)$")
_MISSING_CLASS = re.compile(rb"catch\s*\([^)]*(?:NoClassDefFoundError|LinkageError)")


def check_lines(site: Site) -> None:
    flow, (start, end) = site.flow, site.selection.span
    if flow.misread:
        site.refuse("misread")
    if site.unit.is_damaged:
        site.refuse("syntax-error")
    if not all(
        _is_of_a_caught_exception(site, each) for each in _STACK_INSPECTION.finditer(flow.code, start, end)
    ):
        site.refuse("stack-inspection")
    if site.selection.run and flow.code.find(b"Cleanup", start, end) >= 0:
        for index, variable in site.each(site.selection.run.declares):
            if "Cleanup" in annotations_of(site.data, variable.declaration):
                site.refuse("cleanup", 1 << index)
    if site.owner.flags & INTERFACE and (
        site.owner.declared.kind == "annotation" or not _allows_private_methods(site)
    ):
        site.refuse("interface")
    if splits_a_region(site.document.regions, start, end):
        site.refuse("suppression-comment")


def _is_of_a_caught_exception(site: Site, inspection: re.Match[bytes]) -> bool:
    """Its trace was taken where it was thrown, and reading it in another method changes nothing."""
    code, dot = site.flow.code, inspection.start() - 1
    receiver = site.host.body.descendant_for_byte_range(dot - 1, dot) if code[dot] == ord(".") else None
    variable = receiver and site.flow.bindings.at(receiver.start_byte)
    return variable is not None and variable.kind == "caught"


def _allows_private_methods(site: Site) -> bool:
    has_one = any(
        node.type == "method_declaration"
        and re.search(rb"\bprivate\b", site.document.file.text(node.children[0]))
        for node in site.owner.member_nodes
    )
    return has_one or site.document.allows(PRIVATE_IN_INTERFACES)


def check_signature(site: Site, signature: Signature) -> None:
    flow, host = site.flow, site.host.node
    if flow.local_types:
        named = names_in(" ".join(signature.types))
        for index, local in site.each(flow.local_types):
            if local.name in named:
                site.refuse("local-class", 1 << index)
    if sum(1 + (slot.type in ("long", "double")) for slot in signature.parameters) > _PARAMETER_SLOTS:
        site.refuse("too-many-parameters")
    if not receiver_of(site, signature) and signature.needs_type_arguments:
        site.refuse("type-arguments")
    for slot in signature.parameters:
        if slot.variable.declaration.type == "spread_parameter" and "SafeVarargs" in annotations_of(
            site.data, host
        ):
            site.refuse("safe-varargs", 1 << slot.number)
    if is_behind_a_probe(site) and (optional := _new_classes(site, signature)):
        site.refuse("optional-class", cause=optional[0])


def is_behind_a_probe(site: Site) -> bool:
    """Whether the host tests for a class that may be missing when the program runs."""
    code, body = site.flow.code, site.host.body
    if _MISSING_CLASS.search(code, site.selection.end, body.end_byte):
        return True
    if not _has_static_flag(site.data):
        return False
    for name in (
        names_in(as_text(code[body.start_byte : site.selection.start])) & site.owner.field_nodes.keys()
    ):
        field = site.owner.field(name)
        if field and field.flags & STATIC and getattr(field.type, "name", "") == "boolean":
            setting = field.value.byte_range if field.value else site.owner.declared.node.byte_range
            if _FLAG_NAME.match(name) or _PROBE.search(site.data, *setting):
                return True
    return False


@lru_cache(maxsize=1)
def _has_static_flag(data: bytes) -> bool:
    """Every option of a method is graded on the same text."""
    return bool(_STATIC_FLAG.search(data))


def _new_classes(site: Site, signature: Signature) -> list[str]:
    """Reflection loads every class in a signature.

    These are in none of the class's so far, nor in the JDK.
    """
    slots = (*signature.parameters, *signature.result.outputs)
    types = [site.typer.variables.type_of(slot.variable) for slot in slots]
    headers = b" ".join(
        site.document.file.text(each)
        for nodes in site.owner.method_nodes.values()
        for node in nodes
        for each in parameters_of(node)
    )
    names = [
        each.name
        for type in types
        for each in parts_of(type)
        if isinstance(each, ClassType) and not site.unit.index.jdk.record(each.name)
    ]
    simple = [re.split(r"[.$]", name)[-1] for name in names]
    return [name for name in simple if as_bytes(name) not in re.findall(rb"[\w$]+", headers)]
