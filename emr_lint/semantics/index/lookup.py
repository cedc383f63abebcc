"""The index: finds a class by name, and reads only what is asked for. Nothing is kept between runs."""

import gc
import re
from collections.abc import Sequence
from functools import cache, cached_property
from pathlib import Path

from emr_lint.base.errors import UnreadableError
from emr_lint.base.sequences import shared_length
from emr_lint.java.declarations import JavaFile, read_java
from emr_lint.java.outline import without_bodies
from emr_lint.java.source import Source, decode
from emr_lint.java.syntax import as_bytes, as_text
from emr_lint.project.snapshot import Snapshot
from emr_lint.semantics.index.classes import ClassInfo, package_of, top_level_of
from emr_lint.semantics.index.classpath import Classpath
from emr_lint.semantics.index.compiled import CompiledClass
from emr_lint.semantics.index.jdk import JdkTable
from emr_lint.semantics.index.outlines import OUTLINES
from emr_lint.semantics.unit import UNRESOLVED, Unit

# Of declarations, so that memory does not grow with the project. Their trees take ten times as much.
# There is more room for as much as had to be read a second time.
_BYTES_KEPT, _MOST_BYTES_KEPT = 1_500_000, 7_000_000
# A file that is not in the folder of its package is found only if so few have its name.
_MOST_MISPLACED = 3
_DEFAULT_METHOD = re.compile(rb"default\s[^;=(){}:]*?([\w$]+)\s*\(")
_SUPERCLASS = re.compile(rb"extends(?=\s+([\w$.\x80-\xff]+))")

_jdk = cache(JdkTable)


class Index:
    """It looks in the sources, the JDK, the class path and then the outlines. Sources need a snapshot.

    `may_search` allows the questions that read every source, which a commit cannot wait for.
    """

    def __init__(
        self, snapshot: Snapshot | None = None, classpath: Sequence[Path] = (), *, may_search: bool = True
    ) -> None:
        self.snapshot = snapshot
        self.may_search = may_search
        self._classpath = Classpath(classpath)
        self._units: dict[str, Unit | None] = {}
        self._bytes_kept, self._room, self._latest_path = 0, _BYTES_KEPT, ""
        self._let_go: set[str] = set()
        self._outlines: dict[str, Unit] = {}
        self._compiled: dict[str, ClassInfo | None] = {}

    @property
    def jdk(self) -> JdkTable:
        return _jdk()

    def unit(self, file: JavaFile, path: str = "") -> Unit:
        """For the file that is being worked on, which may differ from the snapshot's."""
        if self._bytes_kept > self._room and path != self._latest_path:
            self._let_go = set(self._units)
            # All at once, so that no class meets two readings of another. They are cycles that hold trees.
            self._units, self._bytes_kept = {}, 0
            gc.collect()
        self._latest_path = path
        return Unit(file, path, self)

    def find(self, name: str, near: str) -> ClassInfo | None:
        """Of several sources for one class, as modules may have, it takes the nearest to the path `near`."""
        if name.startswith(UNRESOLVED):
            return None
        top = top_level_of(name)
        for path in self._paths_for(top, near):
            if (unit := self._neighbour(path)) and top in unit.classes:
                return unit.declared(name)
            if unit is None or unit.is_damaged:
                return None
        return self._find_compiled(name) or self._find_outlined(name)

    def _paths_for(self, top: str, near: str) -> list[str]:
        named = self.snapshot.files_named(top.rpartition(".")[2] + ".java") if self.snapshot else []
        ending = f"/{top.replace('.', '/')}.java"
        paths = [path for path in named if f"/{path}".endswith(ending)]
        if not paths and len(named) <= _MOST_MISPLACED and not top.startswith("java."):
            paths = [path for path in named if self._is_misplaced(path)]
        return sorted(paths, key=lambda path: -shared_length(path.split("/"), near.split("/")))

    def _is_misplaced(self, path: str) -> bool:
        unit = self._neighbour(path)
        return unit is not None and not f"/{path}".rpartition("/")[0].endswith(unit.package.replace(".", "/"))

    def _neighbour(self, path: str) -> Unit | None:
        if path not in self._units:
            assert self.snapshot
            try:
                declarations = Source(without_bodies(self.snapshot.source(path).data))
                self._units[path] = Unit(read_java(declarations), path, self)
                self._bytes_kept += len(declarations.data)
                if path in self._let_go:
                    self._room = min(self._room + len(declarations.data), _MOST_BYTES_KEPT)
            except UnreadableError:
                self._units[path] = None
        return self._units[path]

    def _find_compiled(self, name: str) -> ClassInfo | None:
        if name not in self._compiled:
            record = self.jdk.record(name) or self._classpath.record(name)
            self._compiled[name] = CompiledClass(record, self._find_compiled) if record else None
        return self._compiled[name]

    def _find_outlined(self, name: str) -> ClassInfo | None:
        package = package_of(name)
        if package in OUTLINES and package not in self._outlines:
            source = decode(f"package {package}; {OUTLINES[package]}".encode())
            self._outlines[package] = Unit(read_java(source), "", self, is_outline=True)
        return self._outlines[package].declared(name) if package in OUTLINES else None

    def may_be_default_method(self, name: str) -> bool:
        """Whether an interface of the JDK or of the project has a default method of that name."""
        return name in self.jdk.default_methods or name in self._default_methods

    @cached_property
    def _default_methods(self) -> set[str]:
        texts = self.snapshot.containing(b"default ") if self.snapshot else ()
        return {as_text(name) for text in texts for name in _DEFAULT_METHOD.findall(text)}

    def may_be_extended(self, simple_name: str) -> bool:
        """Whether any source has a subclass of a class of that name, or cannot be searched for one."""
        if self.snapshot and not self.snapshot.is_searchable:
            return True
        return as_bytes(simple_name) in self._extended

    @cached_property
    def _extended(self) -> set[bytes]:
        texts = self.snapshot.containing(b"extends") if self.snapshot else ()
        return {name for text in texts for each in _SUPERCLASS.findall(text) for name in each.split(b".")}
