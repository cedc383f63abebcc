"""Where new members and imports go."""

from collections.abc import Iterable
from itertools import pairwise

from tree_sitter import Node

from emr_lint.base.sequences import shared_length
from emr_lint.java.lexical import mask
from emr_lint.java.syntax import child_of_kind
from emr_lint.refactor.document import Document
from emr_lint.refactor.edits import TextChange
from emr_lint.refactor.legality.site import Site
from emr_lint.semantics.imports import imported_name

_CONSTRUCTORS = ("constructor_declaration", "compact_constructor_declaration")
_STATE = (
    "field_declaration",
    "constant_declaration",
    "enum_constant",
    "static_initializer",
    "block",
    *_CONSTRUCTORS,
)


def member_before(site: Site) -> Node:
    """The host, or the last of its overloads. Nothing comes between fields, initializers and constructors."""
    members, host = site.owner.member_nodes, site.host.node
    later = members[members.index(host) :]
    if host.type == "method_declaration":
        overloads = site.owner.method_nodes[site.host.name]
        return next((each for each, after in pairwise(later) if after not in overloads), later[-1])
    constructors = [each for each in later if each.type in _CONSTRUCTORS]
    later = later[later.index(constructors[-1]) :] if constructors else later
    return next((each for each, after in pairwise(later) if after.type not in _STATE), later[-1])


def insertion(document: Document, after: Node, lines: list[str]) -> TextChange:
    """Below a member, and below any comment at the end of its line."""
    data, end = document.data, after.end_byte
    text = "\n\n" + "\n".join(lines)
    if after.type == "enum_constant":
        # The constants must be closed with a semicolon before a method can follow.
        holder = after.parent and child_of_kind(after.parent, "enum_body_declarations")
        comma = after.next_sibling if after.next_sibling and after.next_sibling.type == "," else after
        end, text = (holder.children[0].end_byte, text) if holder else (comma.end_byte, ";" + text)
        if not holder:
            return TextChange(end, end, text)
    line_end = data.find(b"\n", end)
    is_line_over = line_end >= 0 and mask(data[end : line_end + 1]).lstrip(b"\0; \t\f") == b"\n"
    return TextChange(line_end, line_end, text) if is_line_over else TextChange(end, end, text)


def import_changes(document: Document, names: Iterable[str]) -> list[TextChange]:
    """Each goes among the imports that are most like it, in their order."""
    file = document.file
    nodes = [each for each in file.root.named_children if each.type == "import_declaration"]
    plain = [(imported_name(file, each), each) for each in nodes if not child_of_kind(each, "static")]
    if not plain:
        text = "".join(f"import {name};\n" for name in sorted(names))
        last = nodes[-1] if nodes else child_of_kind(file.root, "package_declaration")
        first = next(
            each
            for each in file.root.named_children
            if not each.is_extra or (file.text(each).startswith(b"/**") and each.start_byte)
        )
        start = _line_after(document, last) if last else first.start_byte
        return [TextChange(start, start, "\n" + text if last else text + "\n")] if text else []
    changes = []
    for name in sorted(names):
        likeness = [_likeness(name, other) for other, _ in plain]
        alike = [pair for pair, each in zip(plain, likeness, strict=True) if each == max(likeness)]
        below = next((node for other, node in alike if other > name), None)
        start = (
            file.source.start_of(below.start_point[0] + 1) if below else _line_after(document, alike[-1][1])
        )
        changes.append(TextChange(start, start, f"import {name};\n"))
    return changes


def _likeness(name: str, other: str) -> tuple[int, bool]:
    """The parts that they share, and then whether both are of the JDK or neither is."""
    shared = shared_length(name.split(".")[:-1], other.split("."))
    return shared, name.startswith("java") == other.startswith("java")


def _line_after(document: Document, node: Node) -> int:
    line_end = document.data.find(b"\n", node.end_byte)
    # A comment that goes on below masks the line's end too.
    is_alone = mask(document.data[node.end_byte : line_end + 1]).strip(b"\0 \t;") == b"\n"
    return line_end + 1 if is_alone else node.end_byte
