"""What stands in the host in place of the selection."""

import re
from collections.abc import Sequence

from emr_lint.java.syntax import as_text, child_of_kind, code_in, parameters_of, part, starts_line
from emr_lint.refactor.edits import TextChange
from emr_lint.refactor.habits import indent_at
from emr_lint.refactor.legality.signature import Slot, receiver_of
from emr_lint.refactor.legality.starting_values import value_of
from emr_lint.refactor.rewrite.labels import spare_labels
from emr_lint.refactor.rewrite.overloaded import is_only_taker, must_stay_a_value
from emr_lint.refactor.rewrite.writer import WARNINGS_ABOUT_TYPES, Writer
from emr_lint.semantics.flow.model import RETURN, indices
from emr_lint.semantics.flow.runs import Run

_ABOUT_THE_TYPE = re.compile(f"Null|{WARNINGS_ABOUT_TYPES}")


def call_changes(writer: Writer, arguments: Sequence[str]) -> list[TextChange]:
    """The first of them puts in the call."""
    selection, run = writer.selection, writer.selection.run
    removals = [*_removed_declarations(writer), *spare_labels(writer)]
    is_whole_body, stays_a_value = writer.site.is_whole_lambda_body, must_stay_a_value(writer)
    if is_whole_body and not stays_a_value and (short := _short_lambda(writer, arguments)):
        return [short, *removals]
    if run is None and stays_a_value:
        call = _in_place(writer, *selection.span, arguments)
        enclosed = call.text.replace(_callee(writer), f"({_callee(writer)}", 1) + ")"
        return [call._replace(text=enclosed) if is_whole_body else call, *removals]
    if run is None:
        return [_in_place(writer, *_without_needless_parentheses(writer), arguments), *removals]
    if run.head.start in writer.flow.rungs:
        assert run.block.parent
        outer = indent_at(writer.data, run.block.parent.start)
        lines = _statements(writer, run, outer + writer.style.step, arguments)
        return [_in_braces(writer, run, outer, lines), *removals]
    indent = indent_at(writer.data, run.head.start)
    if not run.block.braced and not starts_line(writer.data, run.head.start):
        indent += writer.style.step
    lines = _statements(writer, run, indent, arguments)
    if not run.block.braced and (len(lines) > 1 and sum(line.endswith((";", "{")) for line in lines) > 1):
        outer = indent_at(writer.data, (run.head.node.parent or run.head.node).start_byte)
        return [_in_braces(writer, run, outer, lines), *removals]
    start = selection.start
    if starts_line(writer.data, start):
        return [
            TextChange(writer.data.rfind(b"\n", 0, start) + 1, selection.end, "\n".join(lines)),
            *removals,
        ]
    return [TextChange(start, selection.end, "\n".join(lines).lstrip()), *removals]


def _callee(writer: Writer) -> str:
    signature = writer.signature
    if not signature.needs_type_arguments:
        return writer.name
    return f"{receiver_of(writer.site, signature)}.<{', '.join(signature.type_parameters)}>{writer.name}"


def _in_place(writer: Writer, start: int, end: int, arguments: Sequence[str]) -> TextChange:
    """A call in the middle of a line, wrapped if the line gets too long."""
    data = writer.data
    line_start, line_end = data.rfind(b"\n", 0, start) + 1, data.find(b"\n", end)
    before, after = as_text(data[line_start:start]), as_text(data[end:line_end])
    indent = indent_at(data, start)
    # A value that stood on a line of its own comes up if it now fits.
    above = data[data.rfind(b"\n", 0, line_start - 1) + 1 : line_start].rstrip()
    call = f"{_callee(writer)}({', '.join(arguments)})"
    if (
        not before.strip()
        and above.endswith((b"=", b"->"))
        and b"//" not in above
        and writer.style.fits(f"{as_text(above)} {call}{after}")
    ):
        return TextChange(len(data[:start].rstrip()), end, f" {call}")
    # As in `return(a + b)`, a keyword may touch what the call replaces.
    lines = writer.style.listed(
        indent, before + " " * before[-1:].isalpha() + _callee(writer), arguments, after
    )
    text = "\n".join(lines)
    return TextChange(start, end, text[len(before) : len(text) - len(after)])


def _without_needless_parentheses(writer: Writer) -> tuple[int, int]:
    """Those of `!(a && b)` would enclose nothing but the call."""
    holder, *further = writer.site.around
    is_grouping = (
        holder.type == "parenthesized_expression"
        and further
        and further[0].type.endswith(("_expression", "_invocation", "_access"))
    )
    is_bare = holder.byte_range == (writer.selection.start - 1, writer.selection.end + 1)
    return (
        holder.byte_range
        if is_grouping and is_bare and further[0].type != "switch_expression"
        else writer.selection.span
    )


def _short_lambda(writer: Writer, arguments: Sequence[str]) -> TextChange | None:
    """`x -> name(x, y)`, or `this::name`, where no overload could tell that from the lambda as it was."""
    site, function = writer.site, writer.site.lambdas[0]
    body, method = part(function, "body"), site.typer.function_of(function)
    is_simple = (
        writer.result.form == "plain"
        and not writer.result.outputs
        and writer.exits.ending in ("goes on", "passes")
    )
    outside = (
        writer.data[body.start_byte : writer.selection.start]
        + writer.data[writer.selection.end : body.end_byte]
    )
    if (
        not is_simple
        or outside.strip(b"{} \t\n")
        or (writer.exits.ending != "passes" and not is_only_taker(writer, function) and body.type == "block")
    ):
        return None
    names = [
        site.text(each if each.type == "identifier" else part(each, "name"))
        for each in parameters_of(function)
        if each.type != "spread_parameter"
    ]
    receiver = receiver_of(site, writer.signature)
    are_exact = method and [site.speller.spell(each) for each in method.parameters] == [
        slot.type for slot in writer.signature.parameters
    ]
    if (
        names == list(arguments)
        and are_exact
        and receiver
        and not writer.signature.type_parameters
        and is_only_taker(writer, function)
    ):
        return TextChange(*function.byte_range, f"{receiver}::{writer.name}")
    return _in_place(writer, *body.byte_range, arguments)


def _statements(writer: Writer, run: Run, indent: str, arguments: Sequence[str]) -> list[str]:
    exits, result, style = writer.exits, writer.result, writer.style
    lines = [
        indent + _left_behind(writer, writer.signature.locals[index])
        for index in indices(writer.crossing.left_behind)
    ]

    def call(before: str, after: str = ";") -> list[str]:
        return _assignment(writer, indent, before, arguments, after)

    def leaving_if(head: list[str], statement: str) -> list[str]:
        return [
            *head[:-1],
            *(head[-1] + style.opening_brace(indent)).split("\n"),
            indent + style.step + statement,
            indent + "}",
        ]

    keyword = f"if{style.after_keyword}({style.padding}"
    closing = f"{style.padding})"
    if result.form == "flag":
        head = call(keyword + ("" if writer.exits.is_flag_for_leaving else "!"), closing + " {")
        return lines + leaving_if([*head[:-1], head[-1].removesuffix(" {")], exits.statement)
    if result.form == "or null":
        name = writer.free_variable("result", "earlyResult", f"{writer.subject}Result")
        lines += call(f"{_final(writer)}{result.type} {name} = ")
        return lines + leaving_if([f"{indent}{keyword}{name} != null{closing}"], f"{exits.keyword} {name};")
    if result.form == "record":
        name = writer.free_variable(writer.record_name[:1].lower() + writer.record_name[1:], "result")
        lines += call(f"{_final(writer)}{writer.return_type} {name} = ")
        reads = [f"{name}.{component}()" for _, component in writer.components]
        stores = [
            (slot, f"{indent}{_target(writer, run, slot)} = {read};")
            for slot, read in zip(result.outputs[::-1], reads[::-1], strict=False)
        ][::-1]
        is_early = [
            exits.ending != "may leave" or writer.crossing.needed_on_leaving >> slot.number & 1
            for slot, _ in stores
        ]
        lines += [line for (_, line), early in zip(stores, is_early, strict=True) if early]
        leaving = (
            f"{exits.keyword} {reads[exits.ending == 'may leave']};" if result.value_type else exits.statement
        )
        if exits.ending == "may leave":
            lines += leaving_if([f"{indent}{keyword}{reads[0]}{closing}"], leaving)
        elif leaving:
            lines.append(indent + leaving)
        return lines + [line for (_, line), early in zip(stores, is_early, strict=True) if not early]
    if result.outputs:
        lines += call(f"{_target(writer, run, result.outputs[0])} = ")
    else:
        lines += call(f"{exits.keyword} " if exits.ending in ("passes", "throws") else "")
    if result.form == "unless":
        return lines + leaving_if(
            [f"{indent}{keyword}{result.outputs[0].name} == null{closing}"], exits.statement
        )
    is_implied = exits.statement == "return;" and run.tail.leads_to & RETURN
    return lines + [indent + exits.statement] * (
        exits.ending == "leaves" and bool(exits.statement) and not is_implied
    )


def _assignment(writer: Writer, indent: str, before: str, arguments: Sequence[str], after: str) -> list[str]:
    """Breaks after the `=` where nothing else fits, or where that reads better than a break in the call."""
    style, callee = writer.style, _callee(writer)
    lines = style.listed(indent, indent + before + callee, arguments, after)
    if before.endswith("= ") and (len(lines) > 1 or not style.fits(lines[0])):
        hanging = indent + style.continuation
        broken = style.listed(hanging, hanging + callee, arguments, after)
        if not style.fits(lines[0]) or (
            len(broken) == 1 and (lines[0].endswith("(") or style.habits.wrapping[0] == "hanging")
        ):
            return [indent + before.rstrip(), *broken]
    return lines


def _final(writer: Writer) -> str:
    locals = [
        each.is_final
        for each in writer.flow.variables
        if each.declaration.type == "local_variable_declaration"
    ]
    return "final " * (writer.habits.has_final_parameters and any(locals))


def _target(writer: Writer, run: Run, slot: Slot) -> str:
    """The left side of the assignment that takes an output."""
    variable = slot.variable
    if not (run.declares | writer.crossing.removed) >> slot.number & 1:
        return slot.name
    is_assigned_again = any(
        each.start_byte in writer.flow.bindings.writes for each in writer.site.uses_after(slot.number)
    )
    final = "final " if variable.is_final else "" if is_assigned_again else _final(writer)
    written = variable.declaration.child_by_field_name("type")
    keeps_var = (
        variable.kind == "local"
        and written
        and writer.flow.code_of(written) == b"var"
        and not writer.signature.type_parameters
    )
    listed = child_of_kind(variable.declaration, "modifiers")
    marks = [
        writer.site.text(each) + " "
        for each in (code_in(listed) if listed else ())
        if _ABOUT_THE_TYPE.search(writer.site.text(each))
    ]
    return f"{''.join(marks)}{final}{'var' if keeps_var else slot.type} {slot.name}"


def _left_behind(writer: Writer, slot: Slot) -> str:
    value = value_of(slot.variable) if writer.flow.sure_constants >> slot.number & 1 else None
    return (
        f"{writer.declaration(slot)} = {writer.site.text(value)};"
        if value
        else f"{writer.declaration(slot)};"
    )


def _in_braces(writer: Writer, run: Run, outer: str, lines: list[str]) -> TextChange:
    """A branch without braces gets them, when its one statement becomes several."""
    before = run.head.node.prev_sibling
    assert before
    comments = writer.data[before.end_byte : writer.selection.start].strip()
    start, brace = (
        (writer.selection.start, "{")
        if before.is_extra or comments
        else (before.end_byte, writer.style.opening_brace(outer))
    )
    return TextChange(start, writer.selection.end, "\n".join([brace, *lines, outer + "}"]))


def _removed_declarations(writer: Writer) -> list[TextChange]:
    source = writer.flow.file.source
    changes = [TextChange(*span, "") for span in writer.moved_comments.values()]
    removed = writer.flow.variables_in(writer.crossing.removed)
    for declaration in dict.fromkeys(each.declaration for each in removed):
        declarators = declaration.children_by_field_name("declarator")
        gone = {each.identifier.parent for each in removed}
        if kept := [writer.site.text(each) for each in declarators if each not in gone]:
            changes.append(TextChange(declarators[0].start_byte, declarators[-1].end_byte, ", ".join(kept)))
        else:
            changes.append(
                TextChange(
                    source.start_of(declaration.start_point[0] + 1),
                    source.start_of(declaration.end_point[0] + 2),
                    "",
                )
            )
    return _without_double_gaps(writer, sorted(changes))


def _without_double_gaps(writer: Writer, changes: list[TextChange]) -> list[TextChange]:
    """Where whole paragraphs go, so does the blank line after them."""
    joined: list[TextChange] = []
    for change in changes:
        if joined and joined[-1].end == change.start and not joined[-1].text and not change.text:
            change = change._replace(start=joined.pop().start)
        joined.append(change)
    data = writer.data
    return [
        each._replace(end=each.end + 1)
        if not each.text
        and data[each.end : each.end + 1] == b"\n"
        and data[: each.start].endswith((b"\n\n", b"{\n"))
        else each
        for each in joined
    ]
