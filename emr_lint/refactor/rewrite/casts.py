"""A parameter that the lines only ever cast gets the type of that cast, and the call does the casting.

The cast must not be able to fail, or must be the first thing that the lines do.
"""

from itertools import pairwise
from typing import NamedTuple

from tree_sitter import Node

from emr_lint.java.syntax import ancestors, code_in, has_name, modifiers, part
from emr_lint.refactor.edits import TextChange
from emr_lint.refactor.legality import Graded
from emr_lint.refactor.legality.hazards import is_behind_a_probe
from emr_lint.refactor.legality.signature import Slot, type_parameters
from emr_lint.refactor.legality.site import Site
from emr_lint.refactor.rewrite.null_marks import NullMarks
from emr_lint.refactor.selection import joined_by, whole_lines_of
from emr_lint.semantics.flow.model import indices
from emr_lint.semantics.types import ANY, ClassType

_STORES = ("variable_declarator", "assignment_expression")
_WITH_OWN_PARENTHESES = (
    "if_statement",
    "while_statement",
    "do_statement",
    "synchronized_statement",
    "switch_expression",
)


class Narrowed(NamedTuple):
    """`changes` take the casts out of the lines."""

    graded: Graded
    arguments: list[str]
    changes: list[TextChange]


def as_it_is(graded: Graded) -> Narrowed:
    return Narrowed(graded, [slot.name for slot in graded.signature.parameters], [])


def narrowed(graded: Graded) -> Narrowed:
    site, signature = graded.site, graded.signature
    found = {slot.number: each for slot in signature.parameters if (each := _narrower(graded, slot))}
    if not found or site.inner_classes or site.flow.local_types or is_behind_a_probe(site):
        return as_it_is(graded)
    arguments = [
        f"({found[slot.number][0].type}) {slot.name}" if slot.number in found else slot.name
        for slot in signature.parameters
    ]
    signature = signature._replace(
        parameters=[found[slot.number][0] if slot.number in found else slot for slot in signature.parameters]
    )
    signature = signature._replace(type_parameters=type_parameters(site, signature.types))
    if signature.needs_type_arguments:
        return as_it_is(graded)
    changes = [change for _, own in found.values() for change in own]
    return Narrowed(graded._replace(signature=signature), arguments, changes)


def _narrower(graded: Graded, slot: Slot) -> tuple[Slot, list[TextChange]] | None:
    site, run = graded.site, graded.selection.run
    casts = _casts_of(site, slot) if run else []
    if not run or not casts:
        return None
    written = site.text(part(casts[0], "type"))
    is_sure = _is_tested_for(site, slot, casts[0])
    casts = [_with_parentheses(site, each) for each in casts]
    if not any(each.parent and each.parent.type in _STORES for each in casts):
        changes = [_without_cast(site, each, slot.name) for each in casts]
        return (slot._replace(type=written), changes) if is_sure else None
    statement = next(each for each in run.statements if each.start <= casts[0].start_byte < each.end)
    # A checker of nulls knows what a local variable may hold, and would need a mark on a parameter.
    is_first = statement is run.head and not NullMarks(graded).on_parameter(slot)
    if len(casts) > 1 or statement.declares.bit_count() != 1 or not (is_sure or is_first):
        return None
    (number,) = indices(statement.declares)
    variable, lines = site.flow.variables[number], whole_lines_of(site.flow, statement)
    is_plain = (
        variable.declaration == statement.node
        and variable.identifier.parent == casts[0].parent
        and variable.written in (written, None)
        and not any(each.is_named for each in modifiers(statement.node))
    )
    is_own = (
        not statement.declares & (graded.crossing.outputs | graded.crossing.left_behind)
        and not site.flow.writes_of(number)
        and not has_name(site.flow.code[run.head.start : statement.start], variable.name)
    )
    if lines and is_plain and is_own and len(run.statements) > 1:
        return Slot(number, variable, written), [TextChange(*lines, "")]
    return None


def _casts_of(site: Site, slot: Slot) -> list[Node]:
    """Nothing, unless every use is a cast to one class, which is checked in full and is not raw."""
    casts = []
    for name in site.uses_inside(slot.number):
        cast = name.parent
        if not cast or cast.type != "cast_expression" or not site.selection.holds(cast.start_byte):
            return []
        casts.append(cast)
    texts = {site.text(each).rpartition(")")[0] for each in casts}
    if len(texts) != 1 or any(sign in site.text(each) for each in casts for sign in "@&/\n"):
        return []
    type = site.unit.type_of(part(casts[0], "type"))
    if not isinstance(type, ClassType) or type.outer or site.typer.hierarchy.is_raw(type):
        return []
    return casts if {*type.arguments} <= {ANY} else []


def _is_tested_for(site: Site, slot: Slot, cast: Node) -> bool:
    """Whether the lines stand in the branch of `if (name instanceof Type)`."""
    wanted = site.text(part(cast, "type")).partition("<")[0]
    tests = [
        test
        for inner, holder in zip([site.selection.last, *site.around], site.around, strict=False)
        if holder.type == "if_statement" and inner == part(holder, "consequence")
        for test in joined_by("&&", part(holder, "condition"))
    ]
    return not site.flow.writes_of(slot.number) and any(
        test.type == "instanceof_expression"
        and part(test, "left").type == "identifier"
        and site.flow.bindings.reads.get(test.start_byte) == slot.number
        and site.text(code_in(test)[1]).partition("<")[0] == wanted
        for test in tests
    )


def _with_parentheses(site: Site, cast: Node) -> Node:
    for holder, outer in pairwise(ancestors(cast, site.host.node)):
        if holder.type != "parenthesized_expression" or outer.type in _WITH_OWN_PARENTHESES:
            break
        cast = holder
    return cast


def _without_cast(site: Site, cast: Node, name: str) -> TextChange:
    start, end = cast.byte_range
    # As in `return(Type) name`, a keyword may touch it.
    before, after = (" " * site.data[at : at + 1].isalpha() for at in (start - 1, end))
    return TextChange(start, end, before + name + after)
