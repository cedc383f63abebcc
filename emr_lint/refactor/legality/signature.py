"""The new method's modifiers, type parameters, parameters and result."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from tree_sitter import Node

from emr_lint.java.syntax import child_of_kind, code_in, has_modifier, names_in
from emr_lint.refactor.document import RECORDS
from emr_lint.refactor.legality import nullness
from emr_lint.refactor.legality.crossing import Crossing
from emr_lint.refactor.legality.exits import Exits
from emr_lint.refactor.legality.interfaces import interface_for
from emr_lint.refactor.legality.site import Site
from emr_lint.refactor.legality.starting_values import value_of
from emr_lint.refactor.legality.values import expression_type, returned_type, spelt
from emr_lint.semantics.bindings import Variable
from emr_lint.semantics.index.classes import INTERFACE
from emr_lint.semantics.types import Primitive, boxed

PRIMITIVES = frozenset(["boolean", "byte", "char", "short", "int", "long", "float", "double"])

# What the result is:
#   plain     nothing, the one output, or the value that the host passes on
#   flag      whether the host goes on or leaves
#   or null   the value that the host leaves with, or null to go on
#   unless    the one output, or null to leave
#   record    the outputs, and whether and with what the host leaves
Form = Literal["plain", "flag", "or null", "unless", "record"]


class Slot(NamedTuple):
    """A variable as the new method or its call declares it. `type` is empty if it cannot be written."""

    number: int
    variable: Variable
    type: str

    @property
    def name(self) -> str:
        return self.variable.name


class Result(NamedTuple):
    """`type` is empty for a record, which takes its name from the method's.

    `value_type` is that of a jump's value.
    """

    form: Form
    type: str
    outputs: list[Slot]
    value_type: str = ""


class Signature(NamedTuple):
    """`type_parameters` has their declarations by name.

    `locals` are the other variables that need declaring.
    """

    modifiers: list[str]
    type_parameters: dict[str, str]
    result: Result
    parameters: list[Slot]
    locals: dict[int, Slot]
    throws: list[str]

    @property
    def types(self) -> list[str]:
        slots = (*self.parameters, *self.result.outputs, *self.locals.values())
        return [self.result.type, self.result.value_type, *self.throws, *(slot.type for slot in slots)]

    @property
    def needs_type_arguments(self) -> bool:
        """Whether a call's arguments might leave the compiler free to infer other types than the host's."""
        exact = [slot.type for slot in self.parameters if "?" not in slot.type]
        return not names_in(" ".join(exact)).issuperset(self.type_parameters)


def receiver_of(site: Site, signature: Signature) -> str:
    """What names the new method's class or object at the call. Nothing may, if the class is anonymous."""
    name = site.owner.simple_name
    if "static" in signature.modifiers:
        return name
    return name and f"{name}.this" if site.inner_classes else "this"


def signature_of(site: Site, exits: Exits, crossing: Crossing) -> Signature:
    """Without `throws`, type parameters and `static`, which are added if it is otherwise safe."""
    written = crossing.outputs | (site.selection.run.writes if site.selection.run else 0)
    parameters = [
        _parameter(site, index, variable, bool(written >> index & 1))
        for index, variable in site.each(crossing.inputs)
    ]
    slots = {slot.number: slot for slot in parameters}
    outputs = [
        slots.get(index) or _slot(site, index, variable) for index, variable in site.each(crossing.outputs)
    ]
    slots |= {slot.number: slot for slot in outputs}
    declared = site.each(crossing.blank | crossing.left_behind | crossing.initialised)
    locals = {index: slots.get(index) or _slot(site, index, variable) for index, variable in declared}
    modifiers = ["private", *["strictfp"] * has_modifier(site.host.node, "strictfp")]
    return Signature(modifiers, {}, _result(site, exits, crossing, outputs), parameters, locals, [])


def _slot(site: Site, index: int, variable: Variable) -> Slot:
    type = variable.written or spelt(site, site.typer.variables.type_of(variable))
    if not type:
        site.refuse("unknown-type", 1 << index)
    return Slot(index, variable, type or "")


def _parameter(site: Site, index: int, variable: Variable, is_written: bool) -> Slot:
    slot = _slot(site, index, variable)
    return slot if is_written or site.refusal else _as_interface(site, slot, site.uses_inside)


def _as_interface(site: Site, slot: Slot, uses_of: Callable[[int], list[Node]]) -> Slot:
    if not any(word in slot.type.partition("<")[0] for word in ("List", "Map", "Set")):
        return slot
    interface = interface_for(site, site.typer.variables.type_of(slot.variable), uses_of(slot.number))
    return slot._replace(type=(interface and site.speller.spell(interface)) or slot.type)


def _result(site: Site, exits: Exits, crossing: Crossing, outputs: list[Slot]) -> Result:
    run = site.selection.run
    has_values = run is None or exits.ending in ("passes", "throws") or bool(exits.values)
    value_type = ""
    if has_values:
        value_type = (
            returned_type(site, exits.keyword, exits.values)
            if run
            else expression_type(site, site.selection.first)
        ) or ""
        if not value_type:
            site.refuse("unknown-result")
    if exits.ending != "may leave" and len(outputs) + has_values <= 1:
        if outputs:
            return _returning(site, crossing, outputs[0])
        return Result("plain", value_type or ("" if has_values else "void"), [])
    if exits.ending == "may leave" and not outputs:
        if not has_values:
            return Result("flag", "boolean", [])
        if value_type in PRIMITIVES:
            # Returning a value that needs widening, such as an int for a long, would not box.
            if all(site.typer.type_before_target(each) == Primitive(value_type) for each in exits.values):
                return Result("or null", site.speller.spell(boxed(Primitive(value_type))) or "", [])
        elif all(nullness.is_never_null(site, each, each) for each in exits.values):
            return Result("or null", value_type, [])
    if (
        exits.ending == "may leave"
        and len(outputs) == 1
        and not has_values
        and _can_signal(site, exits, crossing, outputs[0])
    ):
        return Result("unless", outputs[0].type, outputs)
    if not site.document.allows(RECORDS) or site.owner.flags & INTERFACE:
        site.refuse(
            "many-outputs"
            if not exits.leaves or exits.ending == "leaves"
            else "partial-return"
            if exits.keyword == "return"
            else "jump-with-result",
            crossing.outputs,
        )
    return Result("record", "", outputs, value_type)


def _returning(site: Site, crossing: Crossing, slot: Slot) -> Result:
    run, value = site.selection.run, value_of(slot.variable)
    assert run
    is_declared_here = (run.declares | crossing.removed) >> slot.number & 1
    if (
        is_declared_here
        and slot.variable.written
        and value
        and value.type == "object_creation_expression"
        and not site.refusal
    ):
        slot = _as_interface(site, slot, site.uses_after)
    return Result("plain", slot.type, [slot])


def _can_signal(site: Site, exits: Exits, crossing: Crossing, slot: Slot) -> bool:
    """Whether null is free to mean that the host leaves."""
    run = site.selection.run
    assert run
    is_own = (
        (run.declares | crossing.removed) >> slot.number & 1
        and slot.type not in PRIMITIVES
        and not exits.skips
    )
    return (
        bool(is_own)
        and not crossing.needed_on_leaving
        and nullness.is_checked_at(site, slot.variable, run.tail.node, is_after=True)
    )


def type_parameters(site: Site, types: list[str]) -> dict[str, str]:
    """Those of the host that the new method names, and those that their bounds do."""
    listed = site.host.node.child_by_field_name("type_parameters")
    if listed is None:
        return {}
    flow = site.flow
    declared = {
        flow.spell(child_of_kind(node, "type_identifier") or node): flow.spell(node)
        for node in code_in(listed)
    }
    used = names_in(" ".join([site.code, *types])) & declared.keys()
    while more := names_in(" ".join(declared[name] for name in used)) & declared.keys() - used:
        used |= more
    return {name: text for name, text in declared.items() if name in used}
