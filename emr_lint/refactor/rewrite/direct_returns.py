"""Makes `return value;` of the last statements, where they only store a value in the result."""

from typing import NamedTuple

from tree_sitter import Node

from emr_lint.java.syntax import as_bytes, code_in, modifiers, part
from emr_lint.refactor.edits import TextChange
from emr_lint.refactor.habits import indent_at
from emr_lint.refactor.legality.signature import Slot
from emr_lint.refactor.legality.starting_values import is_fixed, value_of
from emr_lint.refactor.rewrite.writer import Writer
from emr_lint.refactor.selection import whole_lines_of
from emr_lint.refactor.style import reindented
from emr_lint.semantics.flow.runs import Run, run_of


class DirectReturns(NamedTuple):
    """With `spare_the_variable`, nothing names the result any longer."""

    changes: list[TextChange]
    spare_the_variable: bool


def direct_returns(writer: Writer, run: Run) -> DirectReturns | None:
    result, exits = writer.result, writer.exits
    if result.form != "plain" or not result.outputs or exits.skips:
        return None
    if not exits.leaves:
        return _returns(writer, run, *result.outputs)
    # The `break` that ends a case stays in the host.
    if exits.statement != "break;" or [each.node for each in exits.leaves] != [run.tail.node]:
        return None
    removal = _removal_of(run.tail.node) if run.last > run.first else None
    found = removal and _returns(writer, run_of(run.block, run.first, run.last - 1), *result.outputs)
    return found._replace(changes=[*found.changes, removal]) if found and removal else None


def _returns(writer: Writer, run: Run, slot: Slot) -> DirectReturns | None:
    if run.tail.node.type in ("local_variable_declaration", "expression_statement"):
        return _at_the_end(writer, run, slot)
    return _in_each_branch(writer, run, slot) if writer.site.document.habits.returns_early else None


def value_stored(writer: Writer, expression: Node, slot: Slot) -> Node | None:
    """The right side, if the expression is `variable = ...`."""
    if expression.type != "assignment_expression" or part(expression, "operator").type != "=":
        return None
    is_named = writer.flow.code_of(part(expression, "left")) == as_bytes(slot.name)
    return part(expression, "right") if is_named else None


def _at_the_end(writer: Writer, run: Run, slot: Slot) -> DirectReturns | None:
    node, outputs, uses = run.tail.node, writer.crossing.outputs, writer.site.uses_inside(slot.number)
    # Without its last assignment, a variable that nothing reads would be left unused.
    if any((each.declares | each.writes) & outputs & ~run.reads for each in run.statements[:-1]):
        return None
    if node.type == "expression_statement":
        value = value_stored(writer, code_in(node)[0], slot)
    else:
        is_result = node == slot.variable.declaration and _is_plain(writer, node) and not uses
        value = value_of(slot.variable) if is_result else None
    change = _as_return(writer, node, value)
    return DirectReturns([change], len(uses) == 1) if change else None


def _in_each_branch(writer: Writer, run: Run, slot: Slot) -> DirectReturns | None:
    """Only where the variable then goes altogether."""
    ends, changes = _ends_of(writer, run.tail.node)
    has_a_start = (writer.crossing.inputs | writer.crossing.initialised) >> slot.number & 1
    if has_a_start or not ends or len(ends) != len(writer.site.uses_inside(slot.number)):
        return None
    for statement in run.statements:
        if statement.node == slot.variable.declaration:
            start, lines = value_of(slot.variable), whole_lines_of(writer.flow, statement)
            is_inert = not start or is_fixed(writer.site, start)
            if not lines or not is_inert or not _is_plain(writer, statement.node):
                return None
            changes.append(TextChange(*lines, ""))
    returns = [_as_return(writer, each, value_stored(writer, code_in(each)[0], slot)) for each in ends]
    return DirectReturns([*changes, *filter(None, returns)], True) if all(returns) else None


def _ends_of(writer: Writer, statement: Node) -> tuple[list[Node], list[TextChange]]:
    """The simple statements of which one is the last to run, and the removal of each `break` after them.

    There are none if it can finish in another way.
    """
    ends, removals = [], []
    waiting: list[Node | None] = [statement]
    while waiting:
        match (node := waiting.pop()) and node.type:
            case "expression_statement" if node:
                ends.append(node)
            case "throw_statement":
                pass
            case "block" if node:
                waiting.append(_last_in(node))
            case "if_statement" if node:
                waiting += [part(node, "consequence"), node.child_by_field_name("alternative")]
            case "try_statement" | "try_with_resources_statement" if node:
                clauses = [each for each in code_in(node) if each.type == "catch_clause"]
                waiting += [part(each, "body") for each in (node, *clauses)]
            case "switch_expression" if node:
                lasts, breaks = _ends_of_cases(writer, node)
                waiting += lasts
                removals += breaks
            case _:
                return [], []
    return ends, removals


def _ends_of_cases(writer: Writer, switch: Node) -> tuple[list[Node | None], list[TextChange]]:
    """The last statement of each case, or the one before its `break`. None stands for any other end."""
    groups, removals = code_in(part(switch, "body")), list[TextChange]()
    labels = [each for group in groups for each in code_in(group) if each.type == "switch_label"]
    if all(writer.flow.code_of(each) != b"default" for each in labels) or groups[0].type == "switch_rule":
        return [None], []
    lasts: list[Node | None] = []
    for group in groups:
        last = _last_in(group)
        if group != groups[-1] and code_in(group)[-1].type == "switch_label":
            continue
        last = _last_in(last) if last and last.type == "block" else last
        if last and last.type == "break_statement":
            removals += filter(None, [_removal_of(last)])
            last = last.prev_sibling
        elif group != groups[-1] and last and last.type != "throw_statement":
            # It falls through.
            last = None
        lasts.append(last)
    return (lasts, removals) if writer.flow.code_of(switch).count(b"break") == len(removals) else ([None], [])


def _removal_of(jump: Node) -> TextChange | None:
    """None after a comment or an empty statement."""
    before = jump.prev_sibling
    is_plain = before and before.is_named and not before.is_extra
    return TextChange(before.end_byte, jump.end_byte, "") if before and is_plain else None


def _last_in(holder: Node) -> Node | None:
    """An empty statement counts, since it could not be reached after a `return`."""
    return next((each for each in reversed(holder.children) if each.type != "}" and not each.is_extra), None)


def _is_plain(writer: Writer, declaration: Node) -> bool:
    is_annotated = any(
        modifier.is_named and "Nullable" not in writer.site.text(modifier)
        for modifier in modifiers(declaration)
    )
    return not is_annotated and len(declaration.children_by_field_name("declarator")) == 1


def _as_return(writer: Writer, node: Node, value: Node | None) -> TextChange | None:
    if value is None or value.type == "array_initializer":
        return None
    dropped = writer.flow.code[node.start_byte : value.start_byte]
    if b"\0" in dropped:
        return None
    if b"\n" not in dropped:
        return TextChange(node.start_byte, value.start_byte, "return ")
    # The value starts a line of its own, and comes up with all its lines.
    text, own = writer.data[value.start_byte : value.end_byte], indent_at(writer.data, value.start_byte)
    indent = indent_at(writer.data, node.start_byte)
    first, *further = reindented(text, own, indent)
    deeper = indent.removeprefix(indent_at(writer.data, writer.selection.first.start_byte))
    fits = writer.style.fits(f"{writer.style.body_indent}{deeper}return {first};") and b'"""' not in text
    return (
        TextChange(node.start_byte, value.end_byte, "\n".join([f"return {first}", *further]))
        if fits
        else None
    )
