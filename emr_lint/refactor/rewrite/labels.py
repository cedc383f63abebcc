"""A label goes when the only jumps to it become returns of the new method."""

from collections.abc import Iterator

from emr_lint.java.syntax import as_text, code_in, has_name, starts_line
from emr_lint.refactor.edits import TextChange
from emr_lint.refactor.rewrite.writer import Writer


def spare_labels(writer: Writer) -> Iterator[TextChange]:
    site, (start, end) = writer.site, writer.selection.span
    skipping = {site.text(label) for jump in writer.exits.skips for label in code_in(jump.node)}
    leaving = {site.text(label) for jump in writer.exits.leaves for label in code_in(jump.node)}
    for holder in site.around if skipping else ():
        if holder.type != "labeled_statement":
            continue
        label, statement = code_in(holder)[0], holder.children[-1]
        code, name = site.flow.code, site.text(label)
        others = code[statement.start_byte : start] + b" " + code[end : holder.end_byte]
        between = as_text(site.data[label.end_byte : statement.start_byte])
        is_spare = name in skipping - leaving and not has_name(others, name)
        if is_spare and between.strip() == ":" and statement.start_byte < start:
            has_own_line = between.rstrip(" \t").endswith("\n") and starts_line(site.data, label.start_byte)
            first, last = (
                site.data.rfind(b"\n", 0, each.start_byte) + 1 if has_own_line else each.start_byte
                for each in (label, statement)
            )
            yield TextChange(first, last, "")
