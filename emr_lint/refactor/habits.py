"""How a file is written, so that new code can look the same."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Literal

from tree_sitter import Node

from emr_lint.base.errors import UnreadableError
from emr_lint.java.syntax import as_text, has_modifier, parameters_of, starts_line
from emr_lint.semantics.unit import Unit

# How a list of parameters that does not fit is wrapped:
#   filled    as many to a line as fit, the further lines indented
#   aligned   the further lines start under the first parameter
#   hanging   nothing after the parenthesis; all on the next line, or else one to a line
Wrapping = Literal["filled", "aligned", "hanging"]

NARROWEST_LIMIT = 80
_LIMITS = (NARROWEST_LIMIT, 100, 120, 140, 160)
# A short file says little about its limit by staying under one.
_LINES_TO_TELL_BY = 200
_MOST_OTHER_FILES = 6
_INDENT = re.compile(rb"[ \t]*")
_CONTINUED = re.compile(rb"[;{}]\n+([ \t]*)[^\s\0][^\n]*[^\s;{}:>\0]\n([ \t]+)[^\s{]")
_NULLABLE = re.compile(rb"@(?:[\w.]+\.)?Nullable\b(\s*)")
_OF_TYPE_USES = re.compile(rb"org\.jspecify|checkerframework\.checker\.nullness\.qual")


def indent_at(data: bytes, offset: int) -> str:
    """The indentation of the line that holds an offset."""
    indent = _INDENT.match(data, data.rfind(b"\n", 0, offset) + 1)
    return as_text(indent[0]) if indent else ""


class Habits:
    """Each is worked out when it is first needed."""

    def __init__(self, unit: Unit, configured_limit: Callable[[], int | None]) -> None:
        self._unit = unit
        self._configured_limit = configured_limit

    @cached_property
    def line_limit(self) -> int:
        """That of `.editorconfig`, or else the narrowest usual one that nearly all lines keep to."""
        if limit := self._configured_limit():
            return limit
        widths = _widths(self._unit.data)
        snapshot = self._unit.index.snapshot
        for path in (
            snapshot.files_beside(self._unit.path)[:_MOST_OTHER_FILES]
            if snapshot and len(widths) < _LINES_TO_TELL_BY
            else ()
        ):
            with suppress(UnreadableError):
                widths += _widths(snapshot.source(path).data)  # type: ignore[union-attr]
        limits = _LIMITS if len(widths) >= _LINES_TO_TELL_BY else _LIMITS[1:]
        limit = _kept_by(widths, 99, limits)
        # Lines that are wrapped for a limit crowd just under it. If none do, a few were only left long.
        if sum(limit - 10 < each <= limit for each in widths) > sum(each > limit for each in widths):
            return limit
        return min(limit, _kept_by(widths, 95, _LIMITS[1:]))

    @cached_property
    def continuation(self) -> str | None:
        """What a statement's further lines add to its indentation."""
        added = Counter(
            more.removeprefix(first)
            for first, more in _CONTINUED.findall(self._unit.code)
            if more.startswith(first)
        )
        usual = [
            each for each, _ in added.most_common() if each in (b"\t", b"\t\t", b"  ", b" " * 4, b" " * 8)
        ]
        return as_text(usual[0]) if usual else None

    @cached_property
    def wrapping(self) -> tuple[Wrapping, bool]:
        """The way, and whether a wrapped list has one parameter to a line."""
        ways = Counter(
            self._wrapping_of(each)
            for each in self._parameter_lists
            if each[0].parent and _is_wrapped(each[0].parent)
        )
        kinds = Counter(kind for kind, _ in ways.elements())
        way = kinds.most_common(1)[0][0] if kinds else "filled"
        return way, ways[way, True] > ways[way, False] or way == "hanging"

    def _wrapping_of(self, parameters: list[Node]) -> tuple[Wrapping, bool]:
        data = self._unit.data
        starting = [each for each in parameters if starts_line(data, each.start_byte)]
        is_one_each = len(parameters) > 2 and len(starting) >= len(parameters) - 1
        if parameters[0] in starting:
            return "hanging", is_one_each
        is_aligned = starting and starting[0].start_point[1] == parameters[0].start_point[1]
        return "aligned" if is_aligned else "filled", is_one_each

    @cached_property
    def _parameter_lists(self) -> list[list[Node]]:
        return list(filter(None, (parameters_of(method.node) for method in self._unit.file.methods)))

    @cached_property
    def has_braces_on_own_lines(self) -> bool:
        return len(re.findall(rb"\n[ \t]*\{[ \t]*\n", self._unit.code)) > self._unit.code.count(b") {\n")

    @cached_property
    def returns_early(self) -> bool:
        """Some teams allow a method only one `return`."""
        code = self._unit.code
        return any(code.count(b"return ", *each.body.byte_range) > 1 for each in self._unit.file.methods)

    @cached_property
    def has_final_parameters(self) -> bool:
        if b"final " not in self._unit.data:
            return False
        marks = [has_modifier(each, "final") for parameters in self._parameter_lists for each in parameters]
        return bool(marks) and sum(marks) >= 0.9 * len(marks)

    @cached_property
    def nullable(self) -> str:
        """The annotation for what may be null, if the file has one."""
        found = _NULLABLE.search(self._unit.code) if b"Nullable" in self._unit.data else None
        return as_text(found[0]).strip() if found else ""

    @cached_property
    def marks_types_as_nullable(self) -> bool:
        """Such an annotation stands next to the class's own name, or to an array's brackets."""
        return bool(_OF_TYPE_USES.search(self._unit.code))

    @cached_property
    def has_nullable_on_own_line(self) -> bool:
        ends = [
            b"\n" in each[1]
            for each in _NULLABLE.finditer(self._unit.code)
            if starts_line(self._unit.data, each.start())
        ]
        return any(ends) and not self.marks_types_as_nullable


def _kept_by(widths: list[int], percent: int, limits: Sequence[int]) -> int:
    usual = sorted(widths)[len(widths) * percent // 100] if widths else 0
    return next((limit for limit in limits if usual <= limit), limits[-1])


def _widths(data: bytes) -> list[int]:
    return [len(line) for line in data.expandtabs(4).split(b"\n") if not line.startswith(b"import ")]


def _is_wrapped(parameters: Node) -> bool:
    return parameters.start_point[0] != parameters.end_point[0]
