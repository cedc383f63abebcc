"""Which variables go into the new method, which come out, and where each must be declared."""

from collections.abc import Iterable
from functools import reduce
from operator import and_
from typing import NamedTuple

from tree_sitter import Node

from emr_lint.java.syntax import ancestors, modifiers, names_in
from emr_lint.refactor.legality.constant_uses import needs_constant
from emr_lint.refactor.legality.exits import Exits
from emr_lint.refactor.legality.last_writes import is_written_last
from emr_lint.refactor.legality.site import Site
from emr_lint.refactor.legality.starting_values import is_empty_container, is_fixed, is_untouched, value_of
from emr_lint.semantics.bindings import Variable
from emr_lint.semantics.flow.model import indices
from emr_lint.semantics.flow.runs import Run


class Crossing(NamedTuple):
    """Sets of variables.

    `initialised` are declared in the new method with the value that the host gave them, and `blank` without
    one. `removed` lose their declaration in the host. `left_behind` are declared in the lines and needed by
    the host as well, but not for a value that the lines work out. `needed_on_leaving` are the outputs that
    matter after a jump, and `assigned_at` has, by a jump's step, what has a value there.
    """

    inputs: int = 0
    outputs: int = 0
    initialised: int = 0
    blank: int = 0
    removed: int = 0
    left_behind: int = 0
    needed_on_leaving: int = 0
    assigned_at: dict[int, int] = {}  # noqa: RUF012


def crossing_of_expression(site: Site) -> Crossing:
    flow, selection = site.flow, site.selection
    inputs = 0
    for index, offsets in flow.uses.items():
        is_declared_inside = selection.holds(flow.variables[index].identifier.start_byte)
        inside = [offset for offset in offsets if selection.holds(offset)]
        if is_declared_inside and len(inside) < len(offsets):
            site.refuse("pattern-scope", 1 << index)
        elif inside and not is_declared_inside:
            inputs |= 1 << index
            if any(offset in flow.bindings.writes for offset in inside):
                site.refuse("assigns-variable", 1 << index)
    named = (
        names_in(flow.code[selection.start : selection.end].decode(errors="replace"))
        if flow.local_types
        else ()
    )
    for index, local in site.each(flow.local_types):
        if local.name in named and not selection.holds(local.identifier.start_byte):
            site.refuse("local-class", 1 << index)
    if blamed := inputs & flow.doubtful:
        site.refuse("unassigned", blamed)
    return _with_constants(site, Crossing(inputs))


def crossing_of_run(site: Site, run: Run, exits: Exits) -> Crossing:
    flow, changed = site.flow, run.writes | run.declares
    jumps = (*exits.skips, *exits.leaves)
    first_step = run.head.steps[0]
    assigned = flow.graph.effect(first_step, run.tail.steps[1])[1] if jumps else []
    outputs = changed & run.tail.live_after if run.finishes and not exits.closing else 0
    unset, on_leaving, assigned_at = outputs & ~run.assigns, 0, {}
    for jump in jumps:
        needed = (
            run.writes & ~run.declares & flow.live[jump.step]
            if exits.ending != "passes" or exits.keyword == "yield"
            else 0
        )
        assigned_at[jump.step] = assigned[jump.step - first_step] & ~run.declares
        outputs, unset = outputs | needed, unset | needed & ~assigned_at[jump.step]
        on_leaving |= needed if jump in exits.leaves else 0
    repeated = exits.closing.reads if exits.closing else 0
    unset |= repeated & ~(run.assigns & _assigned_everywhere(assigned_at[each.step] for each in exits.skips))
    # The host repeats the jump after the call, and so keeps what that names.
    kept = _read_by(site, exits.leaves[-1].node) if exits.statement and exits.leaves else repeated
    unused = _named_only_by_jumps(site, exits, kept)
    inputs = (run.exposed | unset) & ~run.declares & ~unused
    if any(outputs & ~run.declares & ~known for known in assigned_at.values()):
        # The value that it came in with is a plainer filler than a made-up one.
        inputs |= (
            outputs & ~run.declares & run.head.assigned_before & ~_assigned_everywhere(assigned_at.values())
        )
    left_behind = run.declares & run.tail.mentioned_after & ~outputs
    blank = (run.reads | run.writes) & ~run.declares & ~inputs & ~unused
    crossing = Crossing(inputs, outputs, 0, blank, 0, left_behind, on_leaving, assigned_at)
    _check(site, run, exits, crossing, unset)
    crossing = _with_constants(
        site, crossing._replace(inputs=inputs & ~flow.local_types, blank=blank & ~flow.local_types)
    )
    crossing = _with_fresh_starts(site, run, _with_declarations_moved(site, run, exits, crossing, kept))
    return crossing._replace(removed=crossing.removed & ~kept)


def _read_by(site: Site, node: Node) -> int:
    reads = site.flow.bindings.reads.items()
    return sum({1 << index for offset, index in reads if node.start_byte <= offset < node.end_byte})


def _named_only_by_jumps(site: Site, exits: Exits, variables: int) -> int:
    """The jumps lose their values where the host repeats them."""
    return sum(
        1 << index
        for index in indices(variables if exits.statement else 0)
        if len(site.uses_inside(index)) == len(exits.leaves)
    )


def _assigned_everywhere(assigned: Iterable[int]) -> int:
    return reduce(and_, assigned, -1)


def _check(site: Site, run: Run, exits: Exits, crossing: Crossing, unset: int) -> None:
    flow = site.flow
    crosses = crossing.inputs | crossing.outputs | crossing.left_behind | crossing.blank
    if any(statement.assigns_final_field for statement in run.statements):
        site.refuse("final-field")
    if blamed := crosses & flow.local_types:
        site.refuse("local-class", blamed)
    watched = indices(run.writes & run.block.live_on_exception)
    if blamed := sum(1 << index for index in watched if not is_written_last(site, index)):
        site.refuse("lost-write", blamed)
    # A `return` hands over its value before the finally clauses that it passes have run.
    if exits.skips or (exits.leaves and (exits.ending, exits.keyword) != ("passes", "return")):
        for clause in flow.finally_clauses:
            for offset, index in (
                flow.bindings.writes.items() if site.selection.holds(clause.start_byte) else ()
            ):
                if clause.start_byte <= offset < clause.end_byte and not run.declares >> index & 1:
                    site.refuse("lost-write", 1 << index)
    unsure = crossing.inputs | unset | flow.doubtful & (crosses | run.tail.live_after)
    if blamed := unsure & ~run.head.assigned_before:
        site.refuse("unassigned", blamed)
    if run.block.kind == "case":
        for index, variable in site.each(run.declares & (crossing.outputs | crossing.left_behind)):
            if variable.kind == "pattern":
                site.refuse("pattern-scope", 1 << index)


def _with_constants(site: Site, crossing: Crossing) -> Crossing:
    """A constant stops being one when it is passed or returned. Where that matters, it is declared twice."""
    flow = site.flow
    for index, variable in site.each(
        flow.constants & (crossing.inputs | crossing.outputs | crossing.left_behind)
    ):
        bit, is_input = 1 << index, crossing.inputs >> index & 1
        value = value_of(variable)
        can_be_copied = (
            flow.sure_constants & bit
            and value
            and not any(value.start_byte <= at < value.end_byte for at in flow.bindings.reads)
        )
        is_only_inside = is_input and len(site.uses_inside(index)) == len(flow.uses_of(index))
        matters = any(
            needs_constant(site, name) for name in (site.uses_inside if is_input else site.uses_after)(index)
        )
        if not can_be_copied:
            if matters or crossing.left_behind & bit:
                site.refuse("constant", bit)
        elif is_input and (matters or is_only_inside):
            removed = crossing.removed | (bit if is_only_inside and _can_be_removed(site, variable) else 0)
            crossing = crossing._replace(
                inputs=crossing.inputs & ~bit, initialised=crossing.initialised | bit, removed=removed
            )
        elif not is_input and (matters or crossing.outputs != bit):
            crossing = crossing._replace(
                outputs=crossing.outputs & ~bit, left_behind=crossing.left_behind | bit
            )
    return crossing


def _with_declarations_moved(site: Site, run: Run, exits: Exits, crossing: Crossing, kept: int) -> Crossing:
    """Takes in the declarations above that are only there for these lines."""
    siblings = (
        {statement.node for statement in run.block.statements[: run.first]}
        if run.block.kind != "case"
        else set()
    )
    for index, variable in site.each((crossing.inputs | crossing.blank) & ~kept):
        bit, uses, value = 1 << index, site.flow.uses_of(index), value_of(variable)
        if variable.declaration.type != "local_variable_declaration" or site.flow.constants & bit or not uses:
            continue
        is_container = bool(value and is_empty_container(site, value))
        if (
            uses[0] < site.selection.start
            or (value and not (is_container or is_fixed(site, value)))
            or not _can_be_removed(site, variable)
        ):
            continue
        is_used_after, is_output = uses[-1] >= site.selection.end, crossing.outputs & bit
        if variable.declaration not in siblings:
            is_fresh = not crossing.inputs & bit or _runs_once_after(site, variable)
            moves = not is_used_after and not is_output and is_fresh
        elif is_used_after and not is_output:
            moves = (
                is_container
                and not crossing.outputs
                and not exits.leaves
                and not exits.skips
                and run.finishes
            )
            moves = moves and not run.writes & bit and _is_only_container(site, crossing, bit)
            crossing = crossing._replace(outputs=bit) if moves else crossing
        else:
            moves = not (is_output and exits.leaves and crossing.needed_on_leaving & bit)
        if moves:
            initialised = crossing.initialised | crossing.inputs & bit
            crossing = crossing._replace(
                inputs=crossing.inputs & ~bit, initialised=initialised, removed=crossing.removed | bit
            )
    return crossing


def _with_fresh_starts(site: Site, run: Run, crossing: Crossing) -> Crossing:
    """A variable that the lines work on, and that can only hold its `null` or `0`, is not passed."""
    fresh = sum(
        1 << index
        for index, variable in site.each(crossing.inputs & run.writes)
        if variable.declaration.type == "local_variable_declaration"
        and (value := value_of(variable))
        and is_fixed(site, value)
        and is_untouched(site, index)
    )
    spare = sum(
        1 << index
        for index, variable in site.each(fresh & ~crossing.outputs)
        if len(site.uses_inside(index)) == len(site.flow.uses_of(index)) and _can_be_removed(site, variable)
    )
    return crossing._replace(
        inputs=crossing.inputs & ~fresh,
        initialised=crossing.initialised | fresh,
        removed=crossing.removed | spare,
    )


def _runs_once_after(site: Site, variable: Variable) -> bool:
    """Whether only branches and blocks lie between a declaration and the selection, and no loop or lambda."""
    between = ancestors(site.selection.last, variable.declaration.parent or site.host.node)
    return all(node.type in ("block", "constructor_body", "if_statement") for node in between)


def _is_only_container(site: Site, crossing: Crossing, bit: int) -> bool:
    """Of two that are filled side by side, returning one would read oddly."""
    others = site.each(crossing.inputs & ~bit)
    return not any(
        (value := value_of(variable))
        and is_empty_container(site, value)
        and site.flow.uses_of(index)[0] >= site.selection.start
        and site.flow.uses_of(index)[-1] >= site.selection.end
        for index, variable in others
    )


def _can_be_removed(site: Site, variable: Variable) -> bool:
    """Its declaration stands alone on its lines, with no comment or annotation to lose."""
    node, source = variable.declaration, site.document.file.source
    lines = source.line_bytes(node.start_point[0] + 1, node.end_point[0] + 1)
    # The comments in a value go where it does.
    value = value_of(variable) if len(node.children_by_field_name("declarator")) == 1 else None
    rest = lines.replace(site.document.file.text(value), b"") if value else lines
    is_alone = lines.strip() == site.document.file.text(node) and b"//" not in rest and b"/*" not in rest
    is_in_block = ancestors(node, site.host.node)[0].type in ("block", "constructor_body")
    return is_alone and is_in_block and not any(modifier.is_named for modifier in modifiers(node))
