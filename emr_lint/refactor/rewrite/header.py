"""The new method's annotations and signature, and the record for its result."""

import re

from emr_lint.java.syntax import annotations_of, as_text, has_modifier, names_in
from emr_lint.refactor.legality.signature import PRIMITIVES, Slot
from emr_lint.refactor.rewrite.unchecked import may_be_unchecked
from emr_lint.refactor.rewrite.writer import WARNINGS_ABOUT_TYPES, Writer, capitalised

_ONLY_FALLTHROUGH = re.compile(r'@SuppressWarnings\([\s{]*"fallthrough"[\s}]*\)')
_ONLY_UNCHECKED = re.compile(r'@SuppressWarnings\([\s{]*(?:"(?:unchecked|rawtypes)"[\s,]*)+[\s}]*\)')
# They speak of the code in a method, so they hold for the part of it that moves.
_CARRIED = frozenset(
    [
        "Deprecated",
        "GuardedBy",
        "RequiresApi",
        "SuppressFBWarnings",
        "SuppressForbidden",
        "SuppressLint",
        "SuppressWarnings",
        "TargetApi",
    ]
)


def parameter_names(writer: Writer) -> list[str]:
    """Where parameters are final, one that the lines assign comes in under another name."""
    run = writer.selection.run
    writes = run.writes & ~run.declares if run and writer.habits.has_final_parameters else 0
    return [
        writer.free_variable(f"initial{capitalised(slot.name)}") if writes >> slot.number & 1 else slot.name
        for slot in writer.signature.parameters
    ]


def _parameter(writer: Writer, slot: Slot, name: str) -> str:
    # Before Java 8, an inner class can use only what is declared final.
    is_needed = slot.variable.is_final and (slot.variable.kind == "parameter" or _is_captured(writer, slot))
    final = "final " * (writer.habits.has_final_parameters or is_needed)
    type = writer.nullable(slot.type) if writer.null_marks.on_parameter(slot) else slot.type
    mark, _, rest = type.partition(" ")
    is_modifier = mark.startswith("@") and not writer.habits.marks_types_as_nullable
    return f"{mark} {final}{rest} {name}" if is_modifier else f"{final}{type} {name}"


def _is_captured(writer: Writer, slot: Slot) -> bool:
    owner = writer.site.owner
    return any(
        next(writer.site.unit.classes_around(each.start_byte)) is not owner
        for each in writer.site.uses_inside(slot.number)
    )


def _before_name(writer: Writer, *, marks_null: bool) -> str:
    signature = writer.signature
    generic = [f"<{', '.join(signature.type_parameters.values())}>"] if signature.type_parameters else []
    type = writer.nullable(writer.return_type) if marks_null else writer.return_type
    return " ".join([*signature.modifiers, *generic, type])


def signature_text(writer: Writer) -> str:
    """On one line, for reports."""
    signature = writer.signature
    parameters = ", ".join(f"{slot.type} {slot.name}" for slot in signature.parameters)
    throws = f" throws {', '.join(signature.throws)}" if signature.throws else ""
    return f"{_before_name(writer, marks_null=False)} {writer.name}({parameters}){throws}"


def header_lines(writer: Writer, names: list[str]) -> list[str]:
    style, signature, indent = writer.style, writer.signature, writer.style.method_indent
    is_nullable = writer.null_marks.on_result()
    on_own_line = is_nullable and writer.habits.has_nullable_on_own_line
    marks = [*_annotations(writer), *[writer.habits.nullable] * on_own_line]
    lines = [line for mark in marks for line in (indent + mark).split("\n")]
    before = indent + _before_name(writer, marks_null=is_nullable and not on_own_line)
    opening, hanging = f"{before} {writer.name}{style.before_parameters}", indent + style.continuation
    brace, *own_line = f"{style.before_brace}{{".split("\n")
    parameters = [
        _parameter(writer, slot, name) for slot, name in zip(signature.parameters, names, strict=True)
    ]
    if not style.fits(opening + ("(" if parameters else "()" + brace)):
        lines, opening = [*lines, before], hanging + writer.name
    lines += style.listed(indent, opening, parameters, "" if signature.throws else brace, is_header=True)
    if signature.throws:
        first, *others = [*(f"{each}," for each in signature.throws[:-1]), signature.throws[-1] + brace]
        clause = [f"throws {first}", *others]
        is_short = style.fits(" ".join([lines[-1], *clause]))
        lines = style.filled(lines if is_short else [*lines, hanging + clause.pop(0)], clause, hanging)
    return lines + own_line


def record_lines(writer: Writer) -> list[str]:
    style, indent = writer.style, writer.style.method_indent
    components = [f"{type} {name}" for type, name in writer.components]
    opening = f"{indent}private record {writer.record_name}{writer.record_arguments}"
    brace, *own_line = f"{style.before_brace}{{".split("\n")
    suppressed = dict.fromkeys(re.findall(WARNINGS_ABOUT_TYPES, " ".join(_annotations(writer))))
    listed = ", ".join(suppressed) if len(suppressed) == 1 else f"{{{', '.join(suppressed)}}}"
    marks = [f"{indent}@SuppressWarnings({listed})"] * bool(suppressed)
    return [
        *marks,
        *style.listed(indent, opening, components, brace, is_header=True),
        *own_line,
        indent + "}",
    ]


def _annotations(writer: Writer) -> list[str]:
    site = writer.site
    carried = {
        name: site.text(node)
        for name, node in annotations_of(site.data, site.host.node).items()
        if name in _CARRIED
    }
    if "SuppressWarnings" in carried:
        is_needed = not _ONLY_UNCHECKED.fullmatch(carried["SuppressWarnings"]) or may_be_unchecked(
            site, writer.signature
        )
        if _ONLY_FALLTHROUGH.fullmatch(carried["SuppressWarnings"]):
            is_needed = writer.flow.code.find(b"switch", *writer.selection.span) >= 0
        carried["SuppressWarnings"] = _without_our_own(carried["SuppressWarnings"]) if is_needed else ""
    # One on a declaration covers a selection that it holds, and its variable's type in the signature.
    holders = [each for each in site.around[:-1] if each.type == "local_variable_declaration"]
    slots = (*writer.signature.parameters, *writer.result.outputs)
    for holder in holders + [each.variable.declaration for each in slots if each.type not in PRIMITIVES]:
        own = annotations_of(site.data, holder).get("SuppressWarnings")
        if own and (holder in holders or re.search(WARNINGS_ABOUT_TYPES, site.text(own))):
            carried["SuppressWarnings"] = _joined(carried.get("SuppressWarnings", ""), site.text(own))
    if "GuardedBy" not in carried and b"GuardedBy" in site.data:
        carried["GuardedBy"] = _lock_held(writer)
    return list(filter(None, carried.values()))


def _without_our_own(annotation: str) -> str:
    return "" if re.fullmatch(r'@SuppressWarnings\(\s*"emr-lint[^"]*"\s*\)', annotation) else annotation


def _joined(one: str, other: str) -> str:
    values = list(dict.fromkeys(re.findall(r'"[^"]*"', one + other)))
    return f"@SuppressWarnings({{{', '.join(values)}}})" if one else other


def _lock_held(writer: Writer) -> str:
    """The annotation of a guarded member that the lines use, if the host and not they take its lock."""
    site, selection, code = writer.site, writer.selection, writer.site.code
    if site.lambdas or site.inner_classes:
        return ""
    for name in sorted(names_in(code)):
        declared = site.owner.field_nodes.get(name)
        for member in [declared.declaration] if declared else site.owner.method_nodes.get(name, []):
            if mark := annotations_of(site.data, member).get("GuardedBy"):
                lock = re.escape("".join(re.findall(r'"(?:this\.)?([^"]*)"', site.text(mark))))
                taking = rf"synchronized\s*\(\s*(?:this\.)?{lock}\s*\)|\b{lock}\.(?!un)\w*[lL]ock\("
                above = as_text(writer.flow.code[site.host.body.start_byte : selection.start])
                is_own = has_modifier(site.host.node, "synchronized") and (
                    lock == "this" or lock.endswith("class")
                )
                if not re.search(taking, code) and (is_own or re.search(taking, above)):
                    return site.text(mark)
    return ""
