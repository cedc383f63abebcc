"""A version of a file, with all that is worked out about it and worth keeping."""

import re
from collections.abc import Sequence
from functools import cached_property

from emr_lint.java.declarations import JavaFile, Method, read_java
from emr_lint.java.lexical import mask_again
from emr_lint.java.source import Source
from emr_lint.project.editorconfig import line_limit
from emr_lint.project.java_version import java_version
from emr_lint.refactor.edits import TextChange, changed
from emr_lint.refactor.habits import Habits
from emr_lint.refactor.suppressions import Region, regions_of
from emr_lint.semantics.flow import analyse
from emr_lint.semantics.flow.model import Flow
from emr_lint.semantics.index.lookup import Index
from emr_lint.semantics.typer.expressions import Typer
from emr_lint.semantics.unit import Unit

PRIVATE_IN_INTERFACES, RECORDS = 9, 16
# Where no build file tells the language level, syntax that the file uses shows the least that it can be.
# Each begins with a word, which is found many times sooner than a boundary or a choice is.
_SIGNS_OF_LEVELS = (
    (RECORDS, rb"record(?<!\wrecord)\s+[A-Z]\w*\s*[(<]"),
    (RECORDS, rb"instanceof(?<!\winstanceof)\s+[\w.<>?]+\s+[a-z]\w*\s*[)&?;]"),
    (RECORDS, rb"sealed(?<!\wsealed)\s+(?:interface|class)"),
    (14, rb"case(?<!\wcase)\b[^:;(]{1,200}->"),
    (10, rb"var(?<!\wvar)\s+\w+\s*[=:]"),
)


class Document:
    """`original` is the version on which the edits began. How the project writes code is read from that."""

    def __init__(
        self, file: JavaFile, path: str = "", index: Index | None = None, original: "Document | None" = None
    ) -> None:
        self.file, self.source, self.path, self.data = file, file.source, path, file.source.data
        self.index = index or Index()
        self.original = original or self
        self._flows: dict[int, Flow] = {}

    @cached_property
    def file(self) -> JavaFile:
        return read_java(self.source, like=self.original.file)

    @cached_property
    def unit(self) -> Unit:
        return self.index.unit(self.file, self.path)

    @cached_property
    def typer(self) -> Typer:
        return Typer(self.unit)

    def release(self) -> None:
        """Frees the tree of a version that has been superseded. Whoever does need it gets a new one."""
        if self.original is not self:
            self._flows = {}
            for name in ("file", "unit", "typer"):
                vars(self).pop(name, None)

    def flow(self, method: Method) -> Flow:
        if method.body.id not in self._flows:
            flow = self._flows[method.body.id] = analyse(self.file, method, self.unit)
            if method.kind != "field":
                self.typer.variables.bindings.setdefault(method.node.id, flow.bindings)
        return self._flows[method.body.id]

    def with_changes(self, changes: Sequence[TextChange]) -> "Document":
        source = Source(changed(self.data, changes), self.source.newline)
        later = Document(read_java(source, like=self.file), self.path, self.index, self.original)
        start, end = min(each.start for each in changes), max(each.end for each in changes)
        later.unit.code = mask_again(source.data, self.unit.code, start, end)
        return later

    @cached_property
    def java_version(self) -> int | None:
        if self.original is not self:
            return self.original.java_version
        if self.index.snapshot and (version := java_version(self.index.snapshot, self.path)):
            return version
        return next((level for level, sign in _SIGNS_OF_LEVELS if re.search(sign, self.unit.code)), None)

    @cached_property
    def regions(self) -> list[Region]:
        return regions_of(self.data)

    def allows(self, level: int) -> bool:
        return (self.java_version or 0) >= level

    @cached_property
    def habits(self) -> Habits:
        if self.original is not self:
            return self.original.habits
        snapshot = self.index.snapshot
        return Habits(self.unit, lambda: line_limit(snapshot, self.path) if snapshot else None)
