"""The changes that extract a safe selection: a call in its place, the new method, and any imports."""

from collections.abc import Sequence
from typing import NamedTuple

from emr_lint.java.syntax import names_in
from emr_lint.refactor.edits import TextChange
from emr_lint.refactor.legality import Graded
from emr_lint.refactor.rewrite.body import body_lines
from emr_lint.refactor.rewrite.call import call_changes
from emr_lint.refactor.rewrite.casts import as_it_is, narrowed
from emr_lint.refactor.rewrite.header import header_lines, parameter_names, record_lines, signature_text
from emr_lint.refactor.rewrite.placement import import_changes, insertion, member_before
from emr_lint.refactor.rewrite.writer import Writer


class Rewritten(NamedTuple):
    """`changes` start with the call. `code` is the new method."""

    changes: list[TextChange]
    signature: str
    code: str


def rewrite(graded: Graded, name: str, *, as_written: bool = False) -> Rewritten:
    """With `as_written` the casts stay in the lines, which can then be compared with their copies."""
    graded, arguments, of_casts = as_it_is(graded) if as_written else narrowed(graded)
    writer, site = Writer(graded, name), graded.site
    parameters, style = graded.signature.parameters, writer.style
    names = parameter_names(writer)
    copies = [
        f"{style.body_indent}{slot.type} {slot.name} = {own};"
        for slot, own in zip(parameters, names, strict=True)
        if own != slot.name
    ]
    method = [
        *header_lines(writer, names),
        *copies,
        *body_lines(writer, of_casts),
        style.closing_indent + "}",
    ]
    record = ["", *record_lines(writer)] if writer.result.form == "record" else []
    after = member_before(site)
    lines = method + record
    for region in site.document.regions:
        # What was switched off around the lines stays so.
        if region.start < graded.selection.start < region.end < after.end_byte:
            lines = [style.method_indent + region.off, *lines, style.method_indent + region.on]
    changes = [
        *call_changes(writer, arguments),
        insertion(site.document, after, lines),
    ]
    return Rewritten(changes + _imports(graded, changes), signature_text(writer), "\n".join(method))


def rewrite_as_call(graded: Graded, name: str, arguments: Sequence[str]) -> list[TextChange]:
    """For a selection that an existing method can stand for."""
    changes = call_changes(Writer(graded, name), arguments)
    return changes + _imports(graded, changes)


def _imports(graded: Graded, changes: list[TextChange]) -> list[TextChange]:
    wanted = graded.site.speller.imports
    used = names_in(" ".join(change.text for change in changes)) if wanted else ()
    return (
        import_changes(graded.site.document, [name for simple, name in wanted.items() if simple in used])
        if wanted
        else []
    )
