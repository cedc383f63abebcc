"""A class as its source declares it, with the members that the compiler and Lombok add."""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from tree_sitter import Node

from emr_lint.java.declarations import TYPE_KINDS, JavaType
from emr_lint.java.syntax import (
    annotations_of,
    child_of_kind,
    code_in,
    dimensions_of,
    is_receiver,
    members,
    modifiers,
    name_and_type,
    parameters_of,
    part,
)
from emr_lint.semantics.index.classes import (
    ABSTRACT,
    CONSTRUCTOR,
    ENUM,
    FINAL,
    INTERFACE,
    PRIVATE,
    PROTECTED,
    PUBLIC,
    STATIC,
    VARARGS,
    ClassInfo,
    FieldInfo,
    MethodInfo,
)
from emr_lint.semantics.types import (
    OBJECT,
    STRING,
    UNKNOWN,
    VOID,
    ArrayType,
    ClassType,
    Type,
    TypeVariable,
    array_of,
)

if TYPE_CHECKING:
    from emr_lint.semantics.index.lombok import Lombok
    from emr_lint.semantics.unit import Unit

_FLAGS = {"public": PUBLIC, "private": PRIVATE, "protected": PROTECTED, "static": STATIC, "final": FINAL}
_FLAGS["abstract"] = ABSTRACT
_FLAGS_OF_KIND = {
    "interface": INTERFACE | STATIC,
    "annotation": INTERFACE | STATIC,
    "enum": ENUM | STATIC,
    "record": FINAL | STATIC,
}
_MEMBER_LISTS = ("class_body", "interface_body", "enum_body_declarations", "annotation_type_body", "program")
# A compact source file's fields parse as local variables.
_FIELD_KINDS = ("field_declaration", "constant_declaration", "local_variable_declaration")
_METHOD_KINDS = ("method_declaration", "annotation_type_element_declaration")


class DeclaredField(NamedTuple):
    """For an enum constant and a record component, the `declaration` is also the `declarator`."""

    declaration: Node
    declarator: Node


def flags_of(declaration: Node) -> int:
    return sum({_FLAGS.get(modifier.type, 0) for modifier in modifiers(declaration)})


class SourceClass(ClassInfo):
    """`parent` is the class that it stands in. `block` holds it, if it is a local class."""

    def __init__(self, unit: "Unit", declared: JavaType, parent: "SourceClass | None") -> None:
        self.unit, self.declared, self.parent = unit, declared, parent
        self.simple_name = "" if declared.kind == "anonymous" else declared.name.rpartition(".")[2]
        holder = declared.node.parent if parent and self.simple_name else None
        self.block = holder if holder and holder.type not in _MEMBER_LISTS else None
        self.is_member = bool(holder and not self.block)
        self.flags = flags_of(declared.node) | _FLAGS_OF_KIND.get(declared.kind, 0)
        if parent is None:
            self.name = f"{unit.package}.{self.simple_name}".removeprefix(".")
        else:
            self.name = (
                f"{parent.name}${'' if self.is_member else declared.node.start_byte}{self.simple_name}"
            )
            self.flags |= PUBLIC | STATIC if self.is_member and parent.flags & INTERFACE else 0
        self.outer = parent.name if parent and self.is_member and not self.flags & STATIC else None
        self._methods: dict[str, list[MethodInfo]] = {}
        self._fields: dict[str, FieldInfo | None] = {}

    @cached_property
    def annotations(self) -> dict[str, Node]:
        return annotations_of(self.unit.data, self.declared.node)

    @cached_property
    def lombok(self) -> "Lombok | None":
        if not self.unit.uses_lombok:
            return None
        from emr_lint.semantics.index.lombok import Lombok

        return Lombok(self)

    @cached_property
    def is_complete(self) -> bool:
        if self.unit.is_outline:
            return bool(self.flags & INTERFACE)
        # A member whose name has a Unicode escape is not found under its plain spelling.
        has_escapes = b"\\u" in self.unit.data and "\\" in "".join([*self.method_nodes, *self.field_nodes])
        return not (self.unit.is_damaged or has_escapes) and (self.lombok is None or self.lombok.is_complete)

    @property
    def is_of_project(self) -> bool:
        return not self.unit.is_outline

    def lists_all(self, name: str) -> bool:
        return self.is_complete or (self.unit.is_outline and name in self.method_nodes)

    @property
    def type_parameters(self) -> tuple[TypeVariable, ...]:
        return self.unit.type_parameters(self.declared.node)

    @cached_property
    def supertypes(self) -> Sequence[Type]:
        # Resolving their names may look for member classes that this one inherits.
        self.supertypes = ()
        node, kind = self.declared.node, self.declared.kind
        if kind == "anonymous":
            creation = node.parent or node
            if creation.type == "enum_constant":
                return [ClassType(self.parent.name if self.parent else "")]
            # After `outer.new`, the name is that of a member of another class.
            return [
                self.unit.type_of(part(creation, "type")) if creation.children[0].type == "new" else UNKNOWN
            ]
        superclass: Type = OBJECT
        if extends := node.child_by_field_name("superclass"):
            superclass = self.unit.type_of(code_in(extends)[0])
        elif kind == "enum":
            superclass = ClassType("java.lang.Enum", (ClassType(self.name),))
        elif kind in ("record", "annotation"):
            superclass = ClassType(
                "java.lang.Record" if kind == "record" else "java.lang.annotation.Annotation"
            )
        clause = node.child_by_field_name("interfaces") or child_of_kind(node, "extends_interfaces")
        return [superclass, *map(self.unit.type_of, code_in(code_in(clause)[0]) if clause else ())]

    @cached_property
    def member_nodes(self) -> list[Node]:
        return members(self.declared.body)

    @cached_property
    def method_nodes(self) -> dict[str, list[Node]]:
        found: dict[str, list[Node]] = {}
        for member in self.member_nodes:
            if member.type in _METHOD_KINDS:
                found.setdefault(self.unit.text(part(member, "name")), []).append(member)
            elif member.type == "constructor_declaration":
                found.setdefault(CONSTRUCTOR, []).append(member)
        return found

    @cached_property
    def field_nodes(self) -> dict[str, DeclaredField]:
        text = self.unit.text
        found = {text(name_and_type(each)[0]): DeclaredField(each, each) for each in self.components}
        for member in self.member_nodes:
            if member.type in _FIELD_KINDS or member.type == "enum_constant":
                for declarator in member.children_by_field_name("declarator") or [member]:
                    found[text(part(declarator, "name"))] = DeclaredField(member, declarator)
        return found

    @property
    def components(self) -> list[Node]:
        return parameters_of(self.declared.node) if self.declared.kind == "record" else []

    @cached_property
    def method_names(self) -> Collection[str]:
        implicit = ("values", "valueOf") if self.flags & ENUM else ()
        components = list(self.field_nodes)[: len(self.components)]
        return {
            *self.method_nodes,
            *implicit,
            *components,
            *(self.lombok.method_names if self.lombok else ()),
        }

    def methods(self, name: str) -> Sequence[MethodInfo]:
        if name not in self._methods:
            written = [
                self.method_of(node) for node in self.method_nodes.get(name, ()) if not _is_broken(node)
            ]
            signatures = {method.parameters for method in written}
            implicit = [each for each in self._implicit_methods(name) if each.parameters not in signatures]
            self._methods[name] = (
                written + implicit + (self.lombok.methods(name, written) if self.lombok else [])
            )
        return self._methods[name]

    def method_of(self, node: Node) -> MethodInfo:
        unit, flags = self.unit, flags_of(node)
        parameters = [each for each in parameters_of(node) if not is_receiver(unit.data, each)]
        if self.flags & INTERFACE:
            flags |= (0 if flags & PRIVATE else PUBLIC) | (
                0 if node.child_by_field_name("body") else ABSTRACT
            )
        if parameters and parameters[-1].type == "spread_parameter":
            flags |= VARARGS
        written, throws = node.child_by_field_name("type"), child_of_kind(node, "throws")
        return MethodInfo(
            self,
            unit.text(part(node, "name")) if written else CONSTRUCTOR,
            flags | (STATIC if written and self.lombok and self.lombok.is_utility else 0),
            unit.type_parameters(node),
            tuple(map(unit.parameter_type, parameters)),
            array_of(unit.type_of(written), dimensions_of(node)) if written else VOID,
            tuple(map(unit.type_of, code_in(throws))) if throws else (),
        )

    def _implicit_methods(self, name: str) -> Iterator[MethodInfo]:
        components, own = self.components, ClassType(self.name)
        if name == CONSTRUCTOR:
            is_varargs = components and components[-1].type == "spread_parameter"
            if self.declared.kind == "record" or CONSTRUCTOR not in self.method_nodes:
                types = tuple(map(self.unit.parameter_type, components))
                yield MethodInfo(self, name, PUBLIC | (VARARGS if is_varargs else 0), (), types, VOID)
        elif self.flags & ENUM and name == "values":
            yield MethodInfo(self, name, PUBLIC | STATIC, (), (), ArrayType(own))
        elif self.flags & ENUM and name == "valueOf":
            yield MethodInfo(self, name, PUBLIC | STATIC, (), (STRING,), own)
        elif components and (field := self.field(name)) and not field.flags & STATIC:
            yield MethodInfo(self, name, PUBLIC, (), (), field.type)

    def field(self, name: str) -> FieldInfo | None:
        if name not in self._fields:
            if declared := self.field_nodes.get(name):
                self._fields[name] = self._field(*declared)
            else:
                self._fields[name] = self.lombok.field(name) if self.lombok else None
        return self._fields[name]

    def _field(self, declaration: Node, declarator: Node) -> FieldInfo:
        if declaration.type == "enum_constant":
            return FieldInfo(self, PUBLIC | STATIC | FINAL | ENUM, ClassType(self.name))
        if declaration == declarator:
            return FieldInfo(self, PRIVATE | FINAL, self.unit.parameter_type(declaration))
        flags = PUBLIC | STATIC | FINAL if self.flags & INTERFACE else flags_of(declaration)
        type = array_of(self.unit.type_of(part(declaration, "type")), dimensions_of(declarator))
        flags |= self.lombok.field_flags if self.lombok else 0
        return FieldInfo(self, flags, type, declarator.child_by_field_name("value"))

    @cached_property
    def _member_classes(self) -> set[str]:
        return {self.unit.text(part(each, "name")) for each in self.member_nodes if each.type in TYPE_KINDS}

    def member_class(self, name: str) -> int | None:
        is_generated = self.lombok and self.lombok.builder and name == f"{self.simple_name}Builder"
        member = (
            self.unit.find(f"{self.name}${name}") if name in self._member_classes or is_generated else None
        )
        return member.flags if member else None


def _is_broken(method: Node) -> bool:
    return method.has_error and any(child.has_error for child in method.children if child.type != "block")
