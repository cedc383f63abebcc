"""Changes to a text: by offsets while they are planned, and as whole lines for files and reports."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from emr_lint.base.findings import Edit
from emr_lint.base.sequences import shared_length
from emr_lint.java.source import Source
from emr_lint.java.syntax import as_bytes, as_text

_LINE_END = re.compile(r"(\r\n|\r|\n)")


class TextChange(NamedTuple):
    start: int
    end: int
    text: str


def changed(data: bytes, changes: Iterable[TextChange], start: int = 0, end: int | None = None) -> bytes:
    """The data from `start` to `end`. The changes must lie in between, and not overlap."""
    pieces = []
    for change in sorted(changes, key=lambda change: change[:2]):
        pieces += [data[start : change.start], as_bytes(change.text)]
        start = change.end
    return b"".join([*pieces, data[start:end]])


def moved(span: tuple[int, int], changes: Sequence[TextChange]) -> tuple[int, int]:
    """Where a span lies after some changes. It takes in the whole of any that it reaches into."""
    start, end = span
    for change in changes:
        if change.start < span[1] and span[0] < change.end:
            start, end = min(start, change.start), max(end, change.end)
    growth = [(each, len(as_bytes(each.text)) - (each.end - each.start)) for each in changes]
    return (
        start + sum(size for each, size in growth if each.end <= start),
        end + sum(size for each, size in growth if each.start < end),
    )


def undoing(changes: Sequence[TextChange]) -> list[TextChange]:
    """For moving spans back: the texts have the right lengths, and no more."""
    reverse, shift = [], 0
    for start, end, text in sorted(changes, key=lambda change: change[:2]):
        length = len(as_bytes(text))
        reverse.append(TextChange(start + shift, start + shift + length, " " * (end - start)))
        shift += length - (end - start)
    return reverse


def changed_lines(source: Source, changes: Sequence[TextChange]) -> list[tuple[slice, int]]:
    """From the bottom up: the lines that go, counted from 0, and how many new ones take their place."""
    groups: list[list[TextChange]] = []
    for change in sorted(changes, key=lambda change: change[:2]):
        if not groups or source.line_of(change.start) > source.line_of(groups[-1][-1].end):
            groups.append([])
        groups[-1].append(change)
    replaced = []
    for group in reversed(groups):
        first, last = source.line_of(group[0].start), source.line_of(group[-1].end)
        start, old = source.start_of(first), source.line_bytes(first, last)
        before, after = old.split(b"\n"), changed(source.data, group, start, start + len(old)).split(b"\n")
        head = shared_length(before, after)
        tail = shared_length(before[head:][::-1], after[head:][::-1])
        replaced.append((slice(first - 1 + head, last - tail), len(after) - head - tail))
    return replaced


class Replacement(NamedTuple):
    """Some lines of a text, counted from 0, and those of a later text that stand in their place."""

    old: slice
    new: slice


def replacements(origins: Sequence[int], old_count: int) -> Iterator[Replacement]:
    """`origins` has, for each line of the later text, its number among the `old_count` earlier ones, or 0."""
    kept_old = kept_new = 0
    for number, origin in enumerate([*origins, old_count + 1], 1):
        if origin:
            if origin > kept_old + 1 or number > kept_new + 1:
                yield Replacement(slice(kept_old, origin - 1), slice(kept_new, number - 1))
            kept_old, kept_new = origin, number


def edits_between(before: Source, after: Source, origins: list[int]) -> list[Edit]:
    """`origins` has, for each line of `after`, its number in `before` or 0."""
    return [
        Edit(old.start + 1, _lines(before, old), _lines(after, new))
        for old, new in replacements(origins, before.line_count)
    ]


def _lines(source: Source, lines: slice) -> tuple[str, ...]:
    first, last = lines.start + 1, lines.stop
    return tuple(as_text(source.line_bytes(first, last)).split("\n")) if first <= last else ()


def edited(text: str, edits: Iterable[Edit]) -> str:
    """New lines end like the last line that they replace, or else like the one before them."""
    pieces = [*_LINE_END.split(text), ""]
    for edit in sorted(edits, key=lambda edit: (edit.line, len(edit.old)))[::-1]:
        start, end = 2 * (edit.line - 1), 2 * (edit.line - 1 + len(edit.old))
        last_end = pieces[max(end - 1, 1)]
        # Only the file's last line has no end.
        between = last_end or pieces[max(end - 3, 1)] or "\n"
        if start >= len(pieces):
            pieces[-1] = between
        elif not edit.old:
            last_end = between
        pieces[start:end] = [between.join(edit.new), last_end] if edit.new else []
    return "".join(pieces)
