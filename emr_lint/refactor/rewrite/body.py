"""Makes a body of the selection: declares what was declared outside, and turns its exits into returns."""

from tree_sitter import Node

from emr_lint.java.syntax import as_bytes, as_text, code_in, part, starts_line
from emr_lint.refactor.edits import TextChange, changed
from emr_lint.refactor.habits import indent_at
from emr_lint.refactor.legality.signature import PRIMITIVES, Slot
from emr_lint.refactor.legality.starting_values import value_of
from emr_lint.refactor.rewrite.direct_returns import direct_returns, value_stored
from emr_lint.refactor.rewrite.writer import Writer, default_of
from emr_lint.refactor.selection import whole_lines_of
from emr_lint.refactor.style import reindented
from emr_lint.semantics.flow.model import Jump, Statement, indices
from emr_lint.semantics.flow.runs import Run
from emr_lint.semantics.typer.shapes import CALLS
from emr_lint.semantics.types import Primitive

_NARROW_TYPES = {"Byte": "byte", "Character": "char", "Short": "short"}
_NARROW_TYPES |= {each: each for each in _NARROW_TYPES.values()}
_PASSED_THROUGH = (
    "if_statement",
    "try_statement",
    "try_with_resources_statement",
    "synchronized_statement",
    "block",
)


def body_lines(writer: Writer, of_casts: list[TextChange]) -> list[str]:
    selection, indent = writer.selection, writer.style.body_indent
    opening = [
        line
        for index in indices(writer.crossing.initialised)
        for line in _declared(writer, index, _initialised(writer, writer.signature.locals[index]))
    ]
    if selection.run is None:
        return opening + _expression_lines(writer)
    run = selection.run
    returned = direct_returns(writer, run)
    if returned and any(start <= each.start < end for start, end, _ in returned.changes for each in of_casts):
        returned = None
    changes = [*(returned.changes if returned else _exit_changes(writer, run)), *of_casts]
    # After a `return`, an empty statement would be unreachable.
    strays = range(run.tail.end, selection.end) if returned else ()
    changes += [TextChange(at, at + 1, "") for at in strays if writer.flow.code[at] == ord(";")]
    for statement in run.statements:
        if _is_spare(writer, run, statement):
            changes += _removal(writer, statement)
    for index in indices(writer.crossing.blank):
        slot = writer.signature.locals[index]
        users = [each for each in run.statements if (each.reads | each.writes) >> index & 1]
        is_result = writer.crossing.outputs >> index & 1
        *comment, declaration = _declared(writer, index, f"{writer.declaration(slot)};")
        opening += comment
        if returned and is_result and returned.spare_the_variable:
            continue
        first_write = None if comment else _first_write(writer, users, slot)
        if first_write and not any(change.start <= first_write.start < change.end for change in changes):
            changes.append(first_write)
        elif not comment and (line := _line_for_declaration(writer, run, slot, users[0])):
            margin = indent_at(writer.data, users[0].start)
            changes.append(TextChange(line, line, f"{margin}{declaration.lstrip()}\n"))
        else:
            opening.append(declaration)
    old_indent = indent_at(writer.data, run.head.start)
    margin = (
        indent_at(writer.data, selection.start) if starts_line(writer.data, selection.start) else old_indent
    )
    start = selection.start - len(margin) if starts_line(writer.data, selection.start) else selection.start
    changes = [
        each._replace(start=max(each.start, start), end=min(each.end, selection.end)) for each in changes
    ]
    text = as_bytes(margin * (start == selection.start and bool(margin))) + changed(
        writer.data, changes, start, selection.end
    )
    moved = reindented(text.rstrip().lstrip(b"\n"), old_indent, indent) if text.strip() else []
    if closing := writer.exits.closing:
        return opening + moved + [indent + writer.site.text(closing.node)] * run.finishes
    value = _result_at(writer, None) if run.finishes and not returned else ""
    return opening + moved + (_wrapped_return(writer, indent, value) if value else [])


def _expression_lines(writer: Writer) -> list[str]:
    selection, style = writer.selection, writer.style
    keyword = "" if writer.result.type == "void" else "return "
    old = indent_at(writer.data, selection.start)
    text = as_bytes(old + keyword) + writer.data[selection.start : selection.end] + b";"
    code = writer.flow.code[selection.start : selection.end]
    further = [line for line in text.split(b"\n")[1:] if line.strip()]
    if not further or b'"""' in text:
        return reindented(text, old, style.body_indent)
    # Further lines are one continuation in, unless the outermost of them close a bracket of the first.
    margin = min(
        (line[: len(line) - len(line.lstrip())] for line in further), key=lambda each: len(each.expandtabs(4))
    )
    closes = any(line.startswith(margin) and line[len(margin) : len(margin) + 1] in b"})" for line in further)
    new = style.body_indent + ("" if closes and b"\n" in code else style.continuation)
    first, _, rest = text.partition(b"\n")
    return [style.body_indent + as_text(first).lstrip(), *reindented(rest, as_text(margin), new)]


def _declared(writer: Writer, index: int, declaration: str) -> list[str]:
    """If it leaves the host, it brings its comment."""
    indent, (start, end) = writer.style.body_indent, writer.moved_comments.get(index, (0, 0))
    comment = writer.data[start:end].rstrip()
    return [
        *(reindented(comment, indent_at(writer.data, end), indent) if comment else ()),
        indent + declaration,
    ]


def _initialised(writer: Writer, slot: Slot) -> str:
    value = value_of(slot.variable)
    assert value
    variable = slot.variable
    type = variable.written or writer.site.text(part(variable.declaration, "type"))
    return (
        f"{'final ' * (variable.is_final and type != 'val')}{type} {slot.name} = {writer.site.text(value)};"
    )


def _result_at(writer: Writer, jump: Jump | None, value: str = "") -> str:
    """What is returned at a jump, or at the end. `value` is the jump's own."""
    result, leaves = writer.result, jump in writer.exits.leaves
    if result.form == "flag":
        return "true" if leaves == writer.exits.is_flag_for_leaving else "false"
    if result.form in ("or null", "unless") and leaves == (result.form == "unless"):
        return "null"
    has_value = (
        writer.crossing.inputs
        | writer.crossing.initialised
        | (writer.crossing.assigned_at[jump.step] if jump else -1)
    )
    if not jump and writer.selection.run:
        has_value = writer.crossing.inputs | writer.crossing.initialised | writer.selection.run.assigns
    outputs = [
        slot.name if has_value >> slot.number & 1 else default_of(slot.type) for slot in result.outputs
    ]
    if result.form != "record":
        return outputs[0] if outputs else value
    own = ["true" if leaves else "false"] * (writer.exits.ending == "may leave")
    own += [value or default_of(result.value_type)] * bool(result.value_type)
    diamond = writer.record_arguments and "<>"
    return f"new {writer.record_name}{diamond}({', '.join(own + outputs)})"


def _wrapped_return(writer: Writer, indent: str, value: str) -> list[str]:
    opening, bracket, arguments = value.partition("(")
    if writer.result.form != "record" or not bracket:
        return [f"{indent}return {value};"]
    return writer.style.listed(indent, f"{indent}return {opening}", arguments[:-1].split(", "), ";")


def _exit_changes(writer: Writer, run: Run) -> list[TextChange]:
    exits, changes = writer.exits, []
    if exits.ending == "throws":
        keyword = run.tail.node.children[0]
        return [TextChange(*keyword.byte_range, "return")]
    for jump in (*exits.skips, *exits.leaves):
        node = jump.node
        if exits.closing and jump in exits.skips:
            changes.append(TextChange(*node.byte_range, writer.site.text(exits.closing.node)))
        elif jump in exits.leaves and exits.values:
            # The value stays where it is, with any comments and lambdas in it.
            value = code_in(node)[0]
            before, _, after = _result_at(writer, jump, _as_argument(writer, value)).partition("\0")
            changes.append(TextChange(*node.children[0].byte_range, "return"))
            changes += [
                TextChange(value.start_byte, value.start_byte, before),
                TextChange(value.end_byte, value.end_byte, after),
            ]
        elif (
            (value_text := _result_at(writer, jump))
            or not (last := _last_statement(run.tail, node))
            or not (removal := _removal(writer, last))
        ):
            indent = indent_at(writer.data, node.start_byte)
            lines = _wrapped_return(writer, indent, value_text) if value_text else ["return;"]
            changes.append(TextChange(*node.byte_range, "\n".join(lines).lstrip()))
        else:
            changes += removal
    return changes


def _as_argument(writer: Writer, value: Node) -> str:
    """With NUL for the value. A `return` narrows a constant such as `1`, and a constructor does not."""
    wanted = writer.result.value_type
    narrow = _NARROW_TYPES.get(wanted.rpartition(".")[2])
    if not narrow or writer.result.form != "record":
        return "\0"
    type = writer.site.typer.type_before_target(value)
    # A cast would fail on a null that is meant for a box.
    may_be_null = narrow != wanted and not isinstance(type, Primitive)
    if may_be_null or type == Primitive(narrow):
        return "\0"
    return f"({narrow}) (\0)" if value.type.endswith("_expression") else f"({narrow}) \0"


def _last_statement(tail: Statement, jump: Node) -> Statement | None:
    """The jump, if it is the run's end, or ends a branch there and is not all of that."""
    while tail.node != jump and tail.node.type in _PASSED_THROUGH:
        holds_it = (
            each
            for each in tail.blocks
            if each.statements[0].start <= jump.start_byte < each.statements[-1].end
        )
        block = next(holds_it, None)
        if not block or block.kind == "finally" or block.statements[0].node == jump:
            return None
        tail = block.statements[-1]
    return tail if tail.node == jump else None


def _first_write(writer: Writer, users: list[Statement], slot: Slot) -> TextChange | None:
    """Makes an assignment the variable's declaration, unless it could then become a constant."""
    node = users[0].node
    if node.type == "expression_statement":
        expressions = code_in(node)
    elif node.type == "for_statement" and len(users) == 1 and not writer.crossing.outputs >> slot.number & 1:
        expressions = node.children_by_field_name("init")
    else:
        return None
    value = value_stored(writer, expressions[0], slot) if len(expressions) == 1 else None
    may_be_constant = slot.variable.is_final and slot.type.rpartition(".")[2] in (*PRIMITIVES, "String")
    if not value or (may_be_constant and value.type not in (*CALLS, "array_access")):
        return None
    start, end = expressions[0].byte_range
    is_named_once = sum(start <= offset < end for offset in writer.flow.uses_of(slot.number)) == 1
    head = writer.data[writer.data.rfind(b"\n", 0, start) + 1 : writer.data.find(b"\n", start)]
    type = writer.declaration(slot).removesuffix(slot.name)
    fits = writer.style.fits(f"{writer.style.body_indent}{type}{as_text(head).strip()}")
    is_free = is_named_once and fits and not _is_needed_above(writer, slot, start)
    return TextChange(start, start, type) if is_free else None


def _is_needed_above(writer: Writer, slot: Slot, offset: int) -> bool:
    """Whether a jump there would return the variable."""
    return bool(writer.crossing.outputs >> slot.number & 1) and any(
        writer.crossing.assigned_at[each.step] >> slot.number & 1 and each.node.start_byte < offset
        for each in (*writer.exits.skips, *writer.exits.leaves)
    )


def _line_for_declaration(writer: Writer, run: Run, slot: Slot, first_user: Statement) -> int | None:
    """The start of the line above which it is first needed, unless that opens the method anyway."""
    start = writer.flow.file.source.start_of(first_user.comment_line)
    before = run.statements[: run.statements.index(first_user)]
    # A line end within a comment is masked.
    is_between = before and before[-1].end < start and writer.flow.code[start - 1] == ord("\n")
    is_free = is_between and starts_line(writer.data, first_user.start)
    return start if is_free and not _is_needed_above(writer, slot, start) else None


def _is_spare(writer: Writer, run: Run, statement: Statement) -> bool:
    """A declaration that only the host needs."""
    if (
        statement.node.type != "local_variable_declaration"
        or statement.declares & ~writer.crossing.left_behind
    ):
        return False
    is_inert = not statement.writes or not statement.declares & ~writer.flow.sure_constants
    return is_inert and not any(writer.site.uses_inside(index) for index in indices(statement.declares))


def _removal(writer: Writer, statement: Statement) -> list[TextChange]:
    lines = whole_lines_of(writer.flow, statement)
    return [TextChange(*lines, "")] if lines else []
