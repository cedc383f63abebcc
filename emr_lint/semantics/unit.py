"""One source file's classes, and what the name of a type means at each place in it (JLS 6.5.5)."""

from collections.abc import Callable, Iterator
from functools import cached_property, partial
from typing import TYPE_CHECKING

from tree_sitter import Node

from emr_lint.java.declarations import JavaFile
from emr_lint.java.lexical import mask
from emr_lint.java.syntax import as_text, child_of_kind, code_in, dimensions_of, name_and_type, part
from emr_lint.semantics.hierarchy import MAX_SUPERTYPES, Hierarchy, generic_outer
from emr_lint.semantics.imports import Imports, read_imports
from emr_lint.semantics.index.classes import (
    PRIVATE,
    PROTECTED,
    PUBLIC,
    STATIC,
    ClassInfo,
    FieldInfo,
    package_of,
)
from emr_lint.semantics.index.source_classes import SourceClass
from emr_lint.semantics.types import (
    ANY,
    OBJECT,
    UNKNOWN,
    VOID,
    ClassType,
    Primitive,
    Special,
    Type,
    TypeVariable,
    Wildcard,
    array_of,
)

if TYPE_CHECKING:
    from emr_lint.semantics.index.lookup import Index

# A class whose package cannot be told is named by this sign, the places that it may come from, and its name.
UNRESOLVED = "?"
_PRIMITIVES = ("integral_type", "floating_point_type", "boolean_type")


class Unit:
    """With `is_outline` it is a library's, and its classes list only some of their methods."""

    def __init__(self, file: JavaFile, path: str, index: "Index", *, is_outline: bool = False) -> None:
        self.file, self.path, self.index, self.is_outline = file, path, index, is_outline
        self.data = file.source.data
        self.is_damaged = any(gap.method is None for gap in file.gaps)
        self.hierarchy = Hierarchy(self.find)
        self._found: dict[str, ClassInfo | None] = {}
        self._variables: dict[int, tuple[TypeVariable, ...]] = {}
        self._imported: dict[str, ClassType | None] = {}
        self._members: dict[tuple[Type, str], ClassType | None] = {}

    @cached_property
    def imports(self) -> Imports:
        return read_imports(self.file)

    @cached_property
    def code(self) -> bytes:
        """The text with NUL in place of comments and literals."""
        return mask(self.data)

    @property
    def package(self) -> str:
        return self.imports.package

    @cached_property
    def uses_lombok(self) -> bool:
        return b"lombok." in self.data

    @cached_property
    def classes(self) -> dict[str, SourceClass]:
        """In source order."""
        by_body: dict[int, SourceClass] = {}
        for declared in self.file.types:
            parent = by_body[declared.parent.body.id] if declared.parent else None
            by_body[declared.body.id] = SourceClass(self, declared, parent)
        return {each.name: each for each in by_body.values()}

    def text(self, node: Node) -> str:
        return as_text(self.data[node.start_byte : node.end_byte])

    def find(self, name: str) -> ClassInfo | None:
        """By binary name. The file's own classes hide those of any other version of it."""
        if name not in self._found:
            self._found[name] = self.declared(name) or self.index.find(name, self.path)
        return self._found[name]

    def declared(self, name: str) -> ClassInfo | None:
        if name not in self.classes and (built := self.classes.get(name.rpartition("$")[0])):
            builder = built.lombok and built.lombok.builder
            return builder if builder and builder.name == name else None
        return self.classes.get(name)

    def classes_around(self, offset: int) -> Iterator[SourceClass]:
        """Innermost first."""
        spans = self._spans
        return (each for start, end, each in spans if start <= offset < end)

    def field_named(self, name: str, offset: int) -> FieldInfo | Special | None:
        """The field that a simple name means, or UNKNOWN if a class that cannot be read may hide it."""
        may_be_hidden = False
        for owner in self.classes_around(offset):
            own = self.hierarchy.own_type(owner)
            if field := self.hierarchy.field(own, name):
                return UNKNOWN if may_be_hidden else field
            may_be_hidden = may_be_hidden or bool(self.hierarchy.ancestry(own).unread)
        fields = (self.hierarchy.field(holder, name) for holder in self.static_holders(name))
        return next((field for field in fields if field and field.flags & STATIC), None)

    def static_holders(self, name: str) -> list[Type]:
        """The classes that static imports may take a member of that name from."""
        holders = self.imports.static_members.get(name) or self.imports.static_on_demand
        return [self.canonical(holder) or UNKNOWN for holder in holders]

    @cached_property
    def _spans(self) -> list[tuple[int, int, SourceClass]]:
        return [(*each.declared.node.byte_range, each) for each in reversed(self.classes.values())]

    def member_at(self, owner: SourceClass, offset: int) -> Node | None:
        """The declaration in a class's body that holds an offset."""
        member = owner.declared.body.first_named_child_for_byte(offset)
        if member and member.type == "enum_body_declarations":
            member = member.first_named_child_for_byte(offset)
        return member if member and member.start_byte <= offset else None

    def type_parameters(self, declaration: Node) -> tuple[TypeVariable, ...]:
        if declaration.id not in self._variables:
            listed = declaration.child_by_field_name("type_parameters")
            self._variables[declaration.id] = tuple(
                TypeVariable(
                    self.text(child_of_kind(each, "type_identifier") or each), partial(self._bounds, each)
                )
                for each in (code_in(listed) if listed else ())
            )
        return self._variables[declaration.id]

    def _bounds(self, parameter: Node) -> list[Type]:
        bound = child_of_kind(parameter, "type_bound")
        return list(map(self.type_of, code_in(bound))) if bound else []

    def parameter_type(self, parameter: Node) -> Type:
        _, written, dimensions = name_and_type(parameter)
        return array_of(self.type_of(written), dimensions)

    def type_of(self, written: Node) -> Type:
        """The type that is written at a node. The arguments of a diamond are unknown."""
        kind = written.type
        if kind in _PRIMITIVES:
            return Primitive(self.text(written))
        if kind in ("type_identifier", "identifier"):
            name = self.text(written)
            return self.named(name, written.start_byte) or self.unresolved(name, written.start_byte)
        if kind == "array_type":
            return array_of(self.type_of(part(written, "element")), dimensions_of(written))
        parts = [child for child in code_in(written) if not child.type.endswith("annotation")]
        if kind == "generic_type":
            type, arguments = self.type_of(parts[0]), tuple(map(self.type_of, code_in(parts[-1])))
            if not isinstance(type, ClassType):
                return UNKNOWN
            info = None if arguments else self.find(type.name)
            return type._replace(
                arguments=arguments or (UNKNOWN,) * (len(info.type_parameters) if info else 1)
            )
        if kind == "scoped_type_identifier":
            return self._qualified(written, parts[0], self.text(parts[-1]))
        if kind == "wildcard":
            return Wildcard(self.type_of(parts[-1]), parts[0].type == "super") if parts else ANY
        if kind == "annotated_type":
            return self.type_of(parts[-1])
        return VOID if kind == "void_type" else UNKNOWN

    def _qualified(self, written: Node, qualifier: Node, name: str) -> Type:
        text = self.text(written)
        if "<" not in text and "@" not in text and "/" not in text:
            return self.dotted([each.strip() for each in text.split(".")], written.start_byte) or UNKNOWN
        outer = self.type_of(qualifier)
        return self.member_class(outer, name) or UNKNOWN

    def dotted(self, names: list[str], offset: int) -> Type | None:
        """For a qualified name, which may start with a package or with a class."""
        type = self.named(names[0], offset)
        if type is None and names[0][:1].isupper():
            type = self.unresolved(names[0], offset)
        if type is None:
            return self.canonical(".".join(names))
        return self._nested(ClassType(type.name) if isinstance(type, ClassType) else type, names[1:])

    def canonical(self, name: str) -> Type | None:
        """For a name that starts with its package.

        Where no class is found, capitals tell which part is one.
        """
        names = name.split(".")
        tops = [".".join(names[:end]) for end in range(2, len(names) + 1)]
        capitalised = [top for top in tops if top.rpartition(".")[2][:1].isupper()]
        # The usual import has one reading, whether or not its class can be read.
        is_plain = capitalised == tops[-1:] and not any(map(self.find, tops[:-1]))
        found = None if is_plain else next(filter(self.find, [*capitalised, *tops]), None)
        top = found or next(iter(capitalised), None)
        return self._nested(ClassType(top), names[top.count(".") + 1 :]) if top else None

    def _nested(self, type: Type, names: list[str]) -> Type | None:
        for name in names:
            member = self.member_class(type, name)
            if member is None and isinstance(type, ClassType) and self.hierarchy.ancestry(type).unread:
                member = ClassType(f"{type.name}${name}")
            if member is None:
                return None
            type = member
        return type

    def named(self, name: str, offset: int) -> Type | None:
        """For a simple name. None if no such type is in sight."""
        for owner in self.classes_around(offset):
            is_in_body = offset >= owner.declared.body.start_byte
            for local in self._local_classes.get(name, ()):
                if (
                    local.parent is owner
                    and local.block
                    and local.declared.node.start_byte <= offset < local.block.end_byte
                ):
                    return ClassType(local.name)
            member = self.member_at(owner, offset) if is_in_body else None
            for variable in (*(self.type_parameters(member) if member else ()), *owner.type_parameters):
                if variable.name == name:
                    return variable
            # A record's components can name its member classes.
            if (is_in_body or owner.components) and (found := self._in_class(owner, name, is_in_body)):
                return found
        if name not in self._imported:
            self._imported[name] = self._from_outside(name)
        return self._imported[name]

    def _in_class(self, owner: SourceClass, name: str, is_in_body: bool) -> ClassType | None:
        if not is_in_body and owner.member_class(name) is None:
            return None
        return self.member_class(self.hierarchy.own_type(owner), name)

    @cached_property
    def _local_classes(self) -> dict[str, list[SourceClass]]:
        found: dict[str, list[SourceClass]] = {}
        for each in reversed(self.classes.values()):
            if each.block:
                found.setdefault(each.simple_name, []).append(each)
        return found

    def member_class(self, type: Type, name: str) -> ClassType | None:
        """Declared or inherited. It does not use `ancestry`, as it serves to resolve supertypes."""
        if (type, name) in self._members:
            return self._members[type, name]
        found, pending, seen, is_settled = None, [type], {OBJECT.name}, True
        for each in pending:
            if isinstance(each, ClassType) and each.name not in seen and (info := self.find(each.name)):
                flags = info.member_class(name)
                if flags is not None and (each is type or self._is_inherited(flags, info)):
                    found = ClassType(
                        f"{info.name}${name}", (), None if flags & STATIC else generic_outer(each)
                    )
                    break
                seen.add(each.name)
                if flags is not None:
                    # One that is not inherited still hides those above it.
                    continue
                # A class has no supertypes only while they are being resolved.
                is_settled &= bool(info.supertypes)
                pending += self.hierarchy.direct_supertypes(each) if len(seen) < MAX_SUPERTYPES else ()
        if is_settled:
            self._members[type, name] = found
        return found

    def _is_inherited(self, flags: int, holder: ClassInfo) -> bool:
        return bool(flags & (PUBLIC | PROTECTED)) or (not flags & PRIVATE and holder.package == self.package)

    def _from_outside(self, name: str) -> ClassType | None:
        imports = self.imports
        own = f"{self.package}.{name}".removeprefix(".")
        candidates: list[Callable[[], Type | None]] = [
            lambda: ClassType(own) if own in self.classes else None,
            lambda: self.canonical(imports.types[name]) if name in imports.types else None,
            lambda: self._in_any(imports.static_members.get(name, []), name),
            lambda: ClassType(own) if self.find(own) else None,
            lambda: self._in_any([*imports.on_demand, *imports.static_on_demand, "java.lang"], name),
            lambda: self._from_static_import(name),
        ]
        return next((type for each in candidates if isinstance(type := each(), ClassType)), None)

    def _in_any(self, holders: list[str], name: str) -> ClassType | None:
        return next(self._in_each(holders, name), None)

    def _in_each(self, holders: list[str], name: str) -> Iterator[ClassType]:
        for holder in holders:
            info = self.find(f"{holder}.{name}")
            if info and (info.flags & PUBLIC or holder == self.package):
                yield ClassType(info.name)
            elif not holder.islower() and (
                member := self.member_class(self.canonical(holder) or UNKNOWN, name)
            ):
                # javac imports an inherited class only with `import static`.
                is_declared = member.name.replace("$", ".") == f"{holder}.{name}"
                is_static = holder in self.imports.static_on_demand
                if is_declared or is_static or holder not in self.imports.on_demand:
                    yield member

    def is_ambiguous(self, name: str) -> bool:
        """Whether two imports on demand offer a class of that name."""
        holders = [*self.imports.on_demand, *self.imports.static_on_demand, "java.lang"]
        return (
            len(holders) > 1 and name not in self.imports.types and len({*self._in_each(holders, name)}) > 1
        )

    def _from_static_import(self, name: str) -> Type | None:
        """A class that cannot be read may have a member class of an imported name."""
        holders = self.imports.static_members.get(name, [])
        is_class_name = name[:1].isupper() and not name.isupper()
        return self.canonical(f"{holders[0]}.{name}") if len(holders) == 1 and is_class_name else None

    def unresolved(self, name: str, offset: int) -> ClassType:
        """The same name means the same class wherever it can come from the same places."""
        places = {self.package, *self.imports.on_demand, *self.imports.static_on_demand}
        for owner in self.classes_around(offset):
            if offset >= owner.declared.body.start_byte:
                places |= self.hierarchy.ancestry(ClassType(owner.name)).unread
        unread = sorted(place for place in places if not self.index.jdk.has_package(place))
        return ClassType(f"{UNRESOLVED}{' '.join(unread)}.{name}")


def is_unresolved(type: ClassType) -> bool:
    return package_of(type.name).startswith(UNRESOLVED)
