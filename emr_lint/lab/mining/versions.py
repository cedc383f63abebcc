"""A file and its methods as one commit has them. Only the methods that a commit touched are parsed."""

import re
from collections.abc import Hashable
from contextlib import suppress
from functools import cached_property
from itertools import pairwise
from zlib import crc32

from tree_sitter import Node

from emr_lint.base.errors import UnreadableError
from emr_lint.java.declarations import JavaFile, Method, read_java
from emr_lint.java.lexical import COMMENT, mask, tokens
from emr_lint.java.outline import MethodSpan, outline
from emr_lint.java.source import Source
from emr_lint.java.syntax import code_in, dimensions_of

_PLAIN_LINE = 3
_IMPORTS = re.compile(rb"(?:(?>(?:\s++|" + COMMENT + rb")*)(?:package|import)\s[\w$.*\s]++;)++")


class FileVersion:
    def __init__(self, data: bytes = b"") -> None:
        self._data = data
        self._outline, self._is_complete, _ = outline(data)
        self._texts = [data[member.start : member.end] for member in self._outline]

    def read(self, unless_in: "FileVersion | None" = None) -> JavaFile:
        """Leaves out methods that the other version has too, and all of a file past the parser's limits."""
        same = set(unless_in._texts) if unless_in else set()
        skip = [member for member, text in zip(self._outline, self._texts, strict=True) if text in same]
        if not self._is_complete or len(skip) < len(self._outline):
            with suppress(UnreadableError):
                return read_java(Source(self._data), self._joined(skip))
        return read_java(Source(b""))

    def _joined(self, skip: list[MethodSpan]) -> list[MethodSpan]:
        """The imports and the fields between skipped methods go too: each gap costs the parser time."""
        imports = _IMPORTS.match(self._data)
        spans = [MethodSpan(0, imports.end(), 0)] if imports else []
        for member in skip:
            if (
                spans
                and b"{" not in (between := self._data[spans[-1].end : member.start])
                and b"}" not in between
            ):
                spans[-1] = spans[-1]._replace(end=member.end)
            else:
                spans.append(member)
        return spans

    def lines(self) -> set[bytes]:
        """Without comments and imports, and so without the licence that all of a project's files share."""
        code = mask(self._data).replace(b"\0", b"").partition(b"{")[2]
        return {line for line in map(bytes.strip, code.split(b"\n")) if len(line) > _PLAIN_LINE}


class MethodVersion:
    def __init__(self, file: JavaFile, method: Method) -> None:
        self.file, self.method = file, method
        self.name, self.code = method.name.encode(), file.text(method.node)
        # The outermost type is the file's, and is renamed with it.
        self.owner = "".join(method.owner.name.replace("$", ".$").partition(".")[2:])

    @cached_property
    def tokens(self) -> list[bytes]:
        return tokens(self.code)

    @cached_property
    def content(self) -> int:
        return crc32(b" ".join(self.tokens))

    @cached_property
    def token_pairs(self) -> frozenset[Hashable]:
        return frozenset(pairwise(self.tokens))

    @cached_property
    def parameters(self) -> list[Node]:
        declared = self.method.node.child_by_field_name("parameters")
        return [each for each in code_in(declared) if each.type != "receiver_parameter"] if declared else []

    @cached_property
    def signature(self) -> str:
        """Without modifiers and the parameters' names, which come and go while the method stays the same."""
        types = ",".join(map(self._type_of, self.parameters))
        return f"{self.owner}.{self.method.name}({types})".removeprefix(".")

    def _type_of(self, parameter: Node) -> str:
        written = next(each for each in code_in(parameter) if each.type != "modifiers")
        suffix = "..." if parameter.type == "spread_parameter" else "[]" * dimensions_of(parameter)
        return b"".join(tokens(self.file.text(written))).decode(errors="replace") + suffix


def methods_of(file: JavaFile) -> list[MethodVersion]:
    """A class inside a method is a part of that method."""
    found, end = [], 0
    for method in file.methods:
        if method.node.start_byte >= end:
            found.append(MethodVersion(file, method))
            end = method.node.end_byte
    return found
