"""Finds the methods or constructors that a call can see, and the one that it means."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tree_sitter import Node

from emr_lint.java.syntax import child_of_kind, code_in, part
from emr_lint.semantics.index.classes import (
    CONSTRUCTOR,
    FINAL,
    INTERFACE,
    PRIVATE,
    PROTECTED,
    PUBLIC,
    STATIC,
    MethodInfo,
    top_level_of,
)
from emr_lint.semantics.typer.inference import with_type_arguments
from emr_lint.semantics.typer.overloads import Choice, Overloads, choose
from emr_lint.semantics.typer.shapes import arguments_of, is_diamond
from emr_lint.semantics.types import (
    OBJECT,
    STRING,
    UNKNOWN,
    ArrayType,
    ClassType,
    Primitive,
    Special,
    Type,
    Wildcard,
    erased,
)

if TYPE_CHECKING:
    from emr_lint.semantics.typer.expressions import Typer


class Calls:
    """`inferred` has each call's method, with its inferred types and a parameter for each argument."""

    def __init__(self, typer: "Typer") -> None:
        self.inferred: dict[int, MethodInfo] = {}
        self._typer = typer
        self._unit = typer.unit
        self._hierarchy = typer.hierarchy
        self._choices: dict[int, Choice] = {}

    def choice(self, call: Node) -> Choice:
        if call.id not in self._choices:
            self._choices[call.id] = choose(self._typer, self.candidates(call), arguments_of(call))
        return self._choices[call.id]

    def candidates(self, call: Node) -> Overloads:
        if call.type == "method_invocation":
            name, qualifier = self._unit.text(part(call, "name")), call.child_by_field_name("object")
            if qualifier is None:
                return self.methods_named(name, call)
            found = self.methods_in(self._typer.receiver(qualifier, call)[0], name, call)
        elif call.type == "object_creation_expression":
            found = self.constructors_of(self.created_type(call), call, infers_arguments=is_diamond(call))
        else:
            is_super = call.type != "enum_constant" and part(call, "constructor").type == "super"
            found = self.constructors_of(self._typer.self_type(call, is_super=is_super), call)
        if written := child_of_kind(call, "type_arguments"):
            types = list(map(self._unit.type_of, code_in(written)))
            methods = [
                with_type_arguments(each, types)
                for each in found.methods
                if len(each.type_parameters) in (0, len(types))
            ]
            return found._replace(methods=methods)
        return found

    def created_type(self, creation: Node) -> Type:
        if creation.children[0].type == "new":
            return self._unit.type_of(part(creation, "type"))
        # In `outer.new Inner()`, the name is that of a member of the outer object's class.
        written, arguments = part(creation, "type"), list[Node]()
        if written.type == "generic_type":
            written, arguments = code_in(written)[0], code_in(code_in(written)[-1])
        type = self._unit.member_class(self._typer.type_of(creation.children[0]), self._unit.text(written))
        if type is None or is_diamond(creation):
            return UNKNOWN
        return type._replace(arguments=tuple(map(self._unit.type_of, arguments)))

    def methods_named(self, name: str, call: Node) -> Overloads:
        """For a call without a qualifier: those of the innermost class that has any."""
        may_be_hidden = False
        for owner in self._unit.classes_around(call.start_byte):
            found = self.methods_in(self._hierarchy.own_type(owner), name, call)
            if found.methods:
                return Overloads() if may_be_hidden else found
            may_be_hidden = may_be_hidden or found.may_lack
        imported = [self.methods_in(holder, name, call) for holder in self._unit.static_holders(name)]
        methods = list(
            dict.fromkeys(each for found in imported for each in found.methods if each.flags & STATIC)
        )
        is_named = name in self._unit.imports.static_members
        return Overloads(
            methods, any(found.may_lack for found in imported) or (may_be_hidden and not is_named)
        )

    def methods_in(self, holder: Type, name: str, place: Node) -> Overloads:
        if isinstance(holder, Special | Primitive):
            return self._of_object(name)
        methods = self._accessible(self._hierarchy.methods(holder, name), place)
        if name == "getClass":
            own = ClassType("java.lang.Class", (Wildcard(erased(holder)),))
            methods = [each if each.parameters else each._replace(result=own) for each in methods]
        elif name == "clone" and isinstance(holder, ArrayType):
            methods = [
                each._replace(result=holder, thrown=()) for each in self._hierarchy.methods(OBJECT, name)
            ]
        unread = self._hierarchy.ancestry(holder).unread
        if unread and all((info := self._hierarchy.find(each)) and info.lists_all(name) for each in unread):
            return Overloads(methods, may_lack=False)
        if unread:
            # A class that cannot be read may override with a narrower result.
            methods = [
                each if self._is_final(each, unread) else each._replace(result=UNKNOWN) for each in methods
            ]
        return Overloads(methods, bool(unread))

    def _of_object(self, name: str) -> Overloads:
        """Whatever the receiver is, no override can change these."""
        is_fixed = name in ("toString", "hashCode", "equals")
        return Overloads(self._hierarchy.methods(OBJECT, name) if is_fixed else ())

    def _is_final(self, method: MethodInfo, unread: frozenset[str]) -> bool:
        is_plain = isinstance(method.result, Primitive | Special) or method.result == STRING
        return (
            is_plain
            or bool(method.flags & FINAL)
            or unread <= self._hierarchy.ancestry(ClassType(method.owner.name)).unread
            or self._is_overridden_below(method, unread)
        )

    def _is_overridden_below(self, method: MethodInfo, unread: frozenset[str]) -> bool:
        """A class's own method comes before those of interfaces, and an unread superclass is above it."""
        return (
            not method.owner.flags & INTERFACE
            and method.owner.name != OBJECT.name
            and method.owner.is_complete
            and "" not in unread
        )

    def constructors_of(self, type: Type, place: Node, *, infers_arguments: bool = False) -> Overloads:
        """Each has the new object's type as its result."""
        info = self._hierarchy.find(type.name) if isinstance(type, ClassType) else None
        if not info or not isinstance(type, ClassType):
            return Overloads()
        variables = info.type_parameters if infers_arguments else ()
        type = type._replace(arguments=variables) if infers_arguments else type
        declared = self._hierarchy.methods(OBJECT if info.flags & INTERFACE else type, CONSTRUCTOR)
        # An anonymous subclass can use a protected one.
        visible = [each for each in declared if each.flags & PROTECTED and child_of_kind(place, "class_body")]
        methods = [
            each._replace(type_parameters=(*variables, *each.type_parameters), result=type)
            for each in dict.fromkeys([*self._accessible(declared, place), *visible])
        ]
        return Overloads(methods, may_lack=not info.is_complete)

    def _accessible(self, methods: Sequence[MethodInfo], place: Node) -> list[MethodInfo]:
        return [each for each in methods if each.flags & PUBLIC or self._may_use(each, place)]

    def _may_use(self, method: MethodInfo, place: Node) -> bool:
        owner, around = method.owner, list(self._unit.classes_around(place.start_byte))
        if method.flags & PRIVATE:
            return any(each.name == top_level_of(owner.name) for each in around)
        if owner.package == self._unit.package:
            return True
        return bool(method.flags & PROTECTED) and any(
            self._hierarchy.is_subclass(ClassType(each.name), ClassType(owner.name)) is not False
            for each in around
        )
