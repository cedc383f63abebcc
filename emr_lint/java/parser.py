"""The one place that calls tree-sitter's parser."""

from collections.abc import Iterable, Iterator, Sequence

import tree_sitter_java
from tree_sitter import Language, Node, Parser, Range, Tree

from emr_lint.java.differences import differences
from emr_lint.java.misreadings import missing_parentheses

JAVA = Language(tree_sitter_java.language())


def parse(data: bytes, skip: Sequence[tuple[int, int]] = ()) -> Tree:
    """The tree of `data` without the byte spans in `skip`, which must be in order. Offsets are kept.

    A tree with spans left out is only for counting: its operators may be grouped wrongly.
    """
    parser = Parser(JAVA, included_ranges=_ranges_between(data, skip)) if skip else Parser(JAVA)
    tree = parser.parse(data)
    if tree.root_node.has_error:
        from emr_lint.java.repair import repair

        repaired = repair(data)
        if repaired != data:
            data, tree = repaired, parser.parse(repaired)
    return tree if skip else _regrouped(data, tree)


def reparse(data: bytes, old_data: bytes, old_tree: Tree) -> Tree:
    """What `parse` gives, and sooner if `data` has much in common with `old_data`."""
    root = old_tree.root_node
    # A tree that was repaired or regrouped is that of another text.
    if root.has_error or root.has_changes or root.text != old_data[root.start_byte : root.end_byte]:
        return parse(data)
    edited, found = old_tree.copy(), list(differences(old_data, data))
    old_points = _points(old_data, (offset for each in found for offset in each[:2]))
    edits, growth = [], 0
    for start, end, length in found:
        first, text = next(old_points), data[start + growth : start + growth + length]
        rows = text.count(b"\n")
        last = first[0] + rows, length - text.rfind(b"\n") - 1 if rows else first[1] + length
        edits.append((start, end, start + length, first, next(old_points), last))
        growth += length - (end - start)
    # From the end, so that each is in the old text's positions.
    for edit in reversed(edits):
        edited.edit(*edit)
    tree = Parser(JAVA).parse(data, edited)
    # Recovery from an error depends on the way to it.
    if tree.root_node.has_error:
        return parse(data)
    # The old text had no misreading, so only the statements around a change can have one.
    ends = [offset for each in edited.changed_ranges(tree) for offset in (each.start_byte, each.end_byte)]
    ends += (found[0].old_start, found[-1].old_end + growth) if found else (0,)
    around = data.rfind(b";", 0, min(ends)) + 1, data.find(b";", max(ends)) + 1 or len(data)
    return _regrouped(data, tree) if missing_parentheses(data, tree.root_node, *around) else tree


def _regrouped(data: bytes, tree: Tree) -> Tree:
    """Parses again with parentheses where they help, and then shrinks those to nothing."""
    added: list[tuple[int, bytes]] = []
    while missing := {*missing_parentheses(data, tree.root_node, 0, len(data))}:
        more = [(offset, sign) for span in missing for offset, sign in zip(span, (b"(", b")"), strict=True)]
        if {*more} <= {*added}:
            break
        added = sorted([*added, *more], key=lambda pair: (pair[0], pair[1] == b"("))
        starts = [0, *(offset for offset, _ in added)]
        pieces = [data[start:end] + sign for start, (end, sign) in zip(starts, added, strict=False)]
        tree = Parser(JAVA).parse(b"".join(pieces) + data[starts[-1] :])
        for offset, (row, column) in zip(starts[1:], _points(data, starts[1:]), strict=True):
            tree.edit(offset, offset + 1, offset, (row, column), (row, column + 1), (row, column))
    return tree


def walk(root: Node) -> Iterator[Node]:
    """Every named node in source order, without recursion: else-if chains nest thousands deep."""
    stack = [root]
    while stack:
        node = stack.pop()
        yield node
        if node.named_child_count:
            stack += reversed(node.named_children)


def _points(data: bytes, offsets: Iterable[int]) -> Iterator[tuple[int, int]]:
    """The row and column of each offset. They must be in order."""
    row = line_start = counted_to = 0
    for offset in offsets:
        row += data.count(b"\n", counted_to, offset)
        line_start = data.rfind(b"\n", counted_to, offset) + 1 or line_start
        counted_to = offset
        yield row, offset - line_start


def _ranges_between(data: bytes, spans: Sequence[tuple[int, int]]) -> list[Range]:
    edges = [0, *(offset for span in spans for offset in span), len(data)]
    points = list(_points(data, edges))
    return [
        Range(points[index], points[index + 1], edges[index], edges[index + 1])
        for index in range(0, len(edges), 2)
        if edges[index] < edges[index + 1] or edges[index + 1] == len(data)
    ]
