"""The types and methods that a file declares, and the parts of it that could not be read."""

import re
from bisect import bisect_right
from collections.abc import Container, Iterator, Sequence
from pathlib import PurePath
from typing import TYPE_CHECKING, NamedTuple

from tree_sitter import Node, Tree

from emr_lint.base.errors import UnreadableError
from emr_lint.java import limits
from emr_lint.java.gaps import Gap, gaps_in
from emr_lint.java.lexical import COMMENT, LITERAL
from emr_lint.java.node_kinds import nodes_by_kind
from emr_lint.java.parser import parse, reparse
from emr_lint.java.source import Source
from emr_lint.java.syntax import members

if TYPE_CHECKING:
    from emr_lint.java.outline import MethodSpan

TYPE_KINDS = {
    "class_declaration": "class",
    "interface_declaration": "interface",
    "enum_declaration": "enum",
    "record_declaration": "record",
    "annotation_type_declaration": "annotation",
}
METHOD_KINDS = {
    "method_declaration": "method",
    "constructor_declaration": "constructor",
    "compact_constructor_declaration": "constructor",
}
_MEMBER_LISTS = frozenset({"class_body", "enum_body_declarations"})
_FIELD_KINDS = frozenset({"field_declaration", "constant_declaration", "enum_constant"})
_TYPE_KEYWORDS = (b"class", b"interface", b"enum", b"record")
# It gives up at the next `new`, which has its own turn, so that a long list of them is read once.
_BRACE_AFTER_NEW = re.compile(
    rb"new(?:[^;{\"'/n]++|n(?!ew)|" + LITERAL + b"|" + COMMENT + rb"|/)*+\{", re.DOTALL
)


class JavaType(NamedTuple):
    """`kind` is one of TYPE_KINDS' values, `anonymous`, or `compact` for a compact source file.

    Names look like `Outer.Inner` and `Outer$1`. A compact source file's own type has an empty name.
    """

    name: str
    kind: str
    node: Node
    body: Node
    parent: "JavaType | None"


class Method(NamedTuple):
    """Anything that holds statements: `kind` is `method`, `constructor`, `initializer` or `field`.

    Its lines include its annotations and not its Javadoc. Initializers are `<clinit>` and `<init>`.
    A `field` is a field or an enum constant whose value holds a lambda or a `switch`. Its `node` is the whole
    declaration, which two fields may share, and its `body` the value or the constant's arguments.
    """

    name: str
    kind: str
    owner: JavaType
    node: Node
    body: Node
    start_line: int
    end_line: int

    @property
    def name_line(self) -> int:
        named = self.body.parent if self.kind == "field" else self.node
        return ((named and named.child_by_field_name("name")) or self.node).start_point[0] + 1

    def class_name(self, path: str) -> str:
        """The owner's name; a compact source file's class is named after the file."""
        name = self.owner.name
        return PurePath(path).stem + name if name[:1] in ("", "$") else name


class JavaFile(NamedTuple):
    """`methods` holds only those that parsed, in source order; `skipped` counts those left unread.

    Those of the kind `field` stand apart in `fields`, since no metric of the lab is defined for them.
    """

    source: Source
    root: Node
    types: list[JavaType]
    methods: list[Method]
    gaps: list[Gap]
    skipped: int
    fields: Sequence[Method]
    tree: Tree

    @property
    def methods_and_fields(self) -> list[Method]:
        """In source order."""
        if not self.fields:
            return self.methods
        return sorted([*self.methods, *self.fields], key=lambda method: method.node.start_byte)

    def text(self, node: Node) -> bytes:
        return self.source.data[node.start_byte : node.end_byte]

    def method_at(self, line: int) -> Method | None:
        """The innermost method that holds a line."""
        return next((m for m in reversed(self.methods) if m.start_line <= line <= m.end_line), None)


def read_java(source: Source, skip: Sequence["MethodSpan"] = (), *, like: JavaFile | None = None) -> JavaFile:
    """Parses a file. The outline's spans in `skip` are left out, unless the rest has a syntax error.

    `like` is another version of the file, which only saves time.
    """
    limits.enforce(source.data)
    if like and not like.skipped and not skip:
        tree = reparse(source.data, like.source.data, like.tree)
    else:
        tree = parse(source.data, [(member.start, member.end) for member in skip])
    root = tree.root_node
    if skip and root.has_error:
        return read_java(source)
    types, methods = _declarations(source, root, _without_types(like) if like else ())
    broken = [(method.name, method.node) for method in methods if method.node.has_error]
    gaps = gaps_in(source, root, broken) if root.has_error else []
    if broken:
        methods = [method for method in methods if not method.node.has_error]
    for method in methods if len(source.data) > limits.MAX_METHOD_BYTES else ():
        if method.node.end_byte - method.node.start_byte > limits.MAX_METHOD_BYTES:
            raise UnreadableError("too-large", f"{method.name} is longer than the limit of 1 MB for a method")
    fields = [field for owner in types for field in _fields_with_logic(source, owner)]
    skipped = sum(each.size > 0 for each in skip)
    return JavaFile(source, root, types, methods, gaps, skipped, fields, tree)


def _without_types(file: JavaFile) -> set[int]:
    """The ids of the bodies that hold no type. A later tree that reuses such a node gives it the same id."""
    starts = [*(each.node.start_byte for each in file.types), len(file.source.data)]
    return {
        each.body.id
        for each in file.methods
        if starts[bisect_right(starts, each.node.start_byte)] >= each.node.end_byte
    }


def _declarations(source: Source, root: Node, plain: Container[int]) -> tuple[list[JavaType], list[Method]]:
    data = source.data
    unit = JavaType("", "compact", root, root, None)
    types: list[JavaType] = []
    methods: list[Method] = []
    anonymous_count: dict[str, int] = {}
    stack = [(root, "", unit)]
    while stack:
        node, parent_kind, owner = stack.pop()
        kind = node.type
        parent = None if owner is unit else owner
        if kind in TYPE_KINDS and (body := node.child_by_field_name("body")):
            name = _name_of(source, node)
            owner = JavaType(
                f"{parent.name}.{name}" if parent else name, TYPE_KINDS[kind], node, body, parent
            )
            types.append(owner)
        elif kind == "class_body" and parent_kind not in TYPE_KINDS:
            number = anonymous_count[owner.name] = anonymous_count.get(owner.name, 0) + 1
            owner = JavaType(f"{owner.name}${number}", "anonymous", node, node, parent)
            types.append(owner)
        elif method := _method(source, node, parent_kind, owner):
            methods.append(method)
            if method.body.id in plain or not _may_hold_type(data, node):
                continue
        # Every declaration that matters has a brace, so code without one needs no visit.
        stack += [
            (child, kind, owner)
            for child in reversed(node.named_children)
            if child.child_count and data.find(b"{", child.start_byte, child.end_byte) >= 0
        ]
    if any(method.owner is unit for method in methods):
        types.insert(0, unit)
    return types, methods


def _may_hold_type(data: bytes, method: Node) -> bool:
    start, end = method.byte_range
    if data.find(b"{", start, end) == data.rfind(b"{", start, end):
        return False
    for keyword in _TYPE_KEYWORDS:
        offset = start
        while (offset := data.find(keyword, offset + 1, end)) >= 0:
            holder = method.named_descendant_for_byte_range(offset, offset + 1)
            if holder and holder.type in TYPE_KINDS:
                return True
    return bool(_BRACE_AFTER_NEW.search(data, start, end))


def _may_hold_logic(data: bytes, start: int, end: int) -> bool:
    return data.find(b"->", start, end) >= 0 or data.find(b"switch", start, end) >= 0


def _method(source: Source, node: Node, parent_kind: str, owner: JavaType) -> Method | None:
    body: Node | None
    if kind := METHOD_KINDS.get(node.type):
        name, body = _name_of(source, node), node.child_by_field_name("body")
    elif node.type == "static_initializer":
        kind, name, body = "initializer", "<clinit>", node.named_children[-1]
    elif node.type == "block" and parent_kind in _MEMBER_LISTS:
        kind, name, body = "initializer", "<init>", node
    else:
        return None
    if body is None:
        return None
    return Method(name, kind, owner, node, body, node.start_point[0] + 1, node.end_point[0] + 1)


def _fields_with_logic(source: Source, owner: JavaType) -> Iterator[Method]:
    for node in members(owner.body):
        if (
            node.type not in _FIELD_KINDS
            or node.has_error
            or not _may_hold_logic(source.data, *node.byte_range)
        ):
            continue
        for named in node.children_by_field_name("declarator") or [node]:
            value = named.child_by_field_name("arguments" if named == node else "value")
            if value and nodes_by_kind(value).keys() & {"lambda_expression", "switch_expression"}:
                lines = node.start_point[0] + 1, node.end_point[0] + 1
                yield Method(_name_of(source, named), "field", owner, node, value, *lines)


def _name_of(source: Source, declaration: Node) -> str:
    name = declaration.child_by_field_name("name")
    return source.text(name.start_byte, name.end_byte) if name else ""
