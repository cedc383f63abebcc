"""Ranges as users write them: `A-B` for lines, and `A:C-B:D` with columns that count characters from 1."""

import re
from typing import NamedTuple

from emr_lint.java.declarations import Method
from emr_lint.java.source import Source
from emr_lint.java.syntax import as_bytes, as_text
from emr_lint.refactor.document import Document
from emr_lint.refactor.refusals import Refusal, refusal
from emr_lint.refactor.selection import Selection, at_lines, at_span, host_of, nearest_lines

_RANGE = re.compile(r"([0-9]{1,9})(?:-([0-9]{1,9}))?|([0-9]{1,9}):([0-9]{1,9})-([0-9]{1,9}):([0-9]{1,9})")


class Range(NamedTuple):
    """Both ends are included. Without columns, it is whole lines."""

    first_line: int
    last_line: int
    columns: tuple[int, int] | None = None

    def __str__(self) -> str:
        if self.columns:
            return f"{self.first_line}:{self.columns[0]}-{self.last_line}:{self.columns[1]}"
        return f"{self.first_line}-{self.last_line}"


def parse_range(text: str) -> Range | None:
    found = _RANGE.fullmatch(text)
    numbers = [int(each) for each in found.groups() if each] if found else [0]
    if 0 in numbers:
        return None
    if len(numbers) < 4:
        return Range(numbers[0], numbers[-1]) if numbers[0] <= numbers[-1] else None
    return Range(numbers[0], numbers[2], (numbers[1], numbers[3])) if numbers[:2] <= numbers[2:] else None


def select(document: Document, wanted: Range) -> tuple[Method, Selection] | Refusal:
    source = document.file.source
    if wanted.last_line > source.line_count:
        return refusal("not-statements")
    if wanted.columns:
        start = _offset(source, wanted.first_line, wanted.columns[0] - 1)
        return select_span(document, start, _offset(source, wanted.last_line, wanted.columns[1]))
    lines = [
        number for number, line in enumerate(source.lines(*wanted[:2]), wanted.first_line) if line.strip()
    ]
    first, last = (lines[0], lines[-1]) if lines else wanted[:2]
    hosts = [each for each in _hosts_of_lines(document, first, last) if each]
    for host in hosts:
        if selection := at_lines(document.flow(host), first, last):
            return host, selection
    code, reason = refusal("not-statements")
    near = next(filter(None, (nearest_lines(document.flow(host), first, last) for host in hosts)), None)
    return Refusal(code, f"{reason}; try --lines {near[0]}-{near[1]}" if near else reason)


def _hosts_of_lines(document: Document, first: int, last: int) -> list[Method | None]:
    """That which holds all of the lines comes first; the lines may also take in the edge of one."""
    source = document.file.source
    start, end = source.start_of(first), source.start_of(last + 1) - 1
    middle = (start + end) // 2
    places = [(start, end), (middle, middle), (source.start_of(first + 1) - 2,) * 2]
    return [host_of(document.unit, *place) for place in places]


def select_span(document: Document, start: int, end: int) -> tuple[Method, Selection] | Refusal:
    text = document.data[start:end]
    host = host_of(document.unit, end - len(text.lstrip()), start + len(text.rstrip()))
    selection = host and at_span(document.flow(host), start, end)
    return (host, selection) if host and selection else refusal("not-statements")


def range_of(source: Source, span: tuple[int, int], *, is_expression: bool) -> str:
    """The shortest way to write a selection's span so that `select` finds it again."""
    start, end = span
    whole = Range(source.line_of(start), source.line_of(end - 1))
    if not is_expression and source.line_bytes(*whole[:2]).strip() == source.data[start:end]:
        return str(whole)
    columns = _column(source, whole.first_line, start) + 1, _column(source, whole.last_line, end)
    return str(whole._replace(columns=columns))


def _offset(source: Source, line: int, characters: int) -> int:
    return source.start_of(line) + len(as_bytes(as_text(source.line_bytes(line, line))[:characters]))


def _column(source: Source, line: int, offset: int) -> int:
    return len(as_text(source.data[source.start_of(line) : offset]))
