"""The types of local variables, written or inferred."""

from typing import TYPE_CHECKING

from tree_sitter import Node

from emr_lint.java.declarations import Method
from emr_lint.java.syntax import (
    ancestors,
    child_of_kind,
    code_in,
    dimensions_of,
    name_and_type,
    parameters_of,
)
from emr_lint.semantics.bindings import Bindings, Variable
from emr_lint.semantics.flow import bind
from emr_lint.semantics.index.classes import PRIVATE
from emr_lint.semantics.index.source_classes import SourceClass
from emr_lint.semantics.typer.lattice import common_supertype, projected
from emr_lint.semantics.types import NULL, OBJECT, UNKNOWN, VOID, ArrayType, ClassType, Type, array_of

if TYPE_CHECKING:
    from emr_lint.semantics.typer.expressions import Typer


class Variables:
    """`bindings` are those of each outermost member that has been looked at, by its node's id."""

    def __init__(self, typer: "Typer") -> None:
        self.bindings: dict[int, Bindings] = {}
        self._typer = typer
        self._unit = typer.unit
        self._types: dict[int, Type] = {}
        self._latest: tuple[int, int, Bindings] | None = None

    def meant_by(self, name: Node) -> Variable | None:
        offset = name.start_byte
        if not self._latest or not self._latest[0] <= offset < self._latest[1]:
            self._latest = self._bindings_around(offset)
        variable = self._latest[2].at(offset) if self._latest else None
        return (
            None
            if variable is None or variable.kind == "field" or self._is_hidden(variable, offset)
            else variable
        )

    def is_assigned(self, variable: Variable) -> bool:
        """After its declaration."""
        around = self._bindings_around(variable.identifier.start_byte)
        bindings = around[2] if around else Bindings([], {}, {})
        return any(
            bindings.variables[index].identifier == variable.identifier for index in bindings.writes.values()
        )

    def _is_hidden(self, variable: Variable, offset: int) -> bool:
        """In a class inside the method, an inherited field comes before a captured variable."""
        for owner in self._unit.classes_around(offset):
            if owner.declared.node.start_byte <= variable.identifier.start_byte:
                break
            # Only the typer can tell which class `outer.new Inner() { ... }` extends.
            creation = owner.declared.node.parent if owner.supertypes == [UNKNOWN] else None
            type = self._typer.calls.created_type(creation) if creation else ClassType(owner.name)
            field = self._unit.hierarchy.field(type, variable.name)
            if field and not (creation and field.flags & PRIVATE):
                return True
        return False

    def _bindings_around(self, offset: int) -> tuple[int, int, Bindings] | None:
        for owner in reversed(list(self._unit.classes_around(offset))):
            member = self._unit.member_at(owner, offset)
            if member and (method := self._as_method(owner, member)):
                if member.id not in self.bindings:
                    self.bindings[member.id] = bind(self._unit, method)
                return *member.byte_range, self.bindings[member.id]
        return None

    def _as_method(self, owner: SourceClass, member: Node) -> Method | None:
        if member.type in ("field_declaration", "constant_declaration", "enum_constant"):
            return Method("", "field", owner.declared, member, member, 0, 0)
        return next((each for each in self._unit.file.methods if each.node == member), None)

    def type_of(self, variable: Variable) -> Type:
        key = variable.identifier.id
        if key not in self._types:
            type = self._declared(variable) if variable.written else self._inferred(variable)
            if type is UNKNOWN:
                # Inference for its lambda may still be under way.
                return type
            self._types[key] = type
        return self._types[key]

    def _declared(self, variable: Variable) -> Type:
        node = variable.declaration
        if node.type in ("formal_parameter", "spread_parameter"):
            return self._unit.parameter_type(node)
        if variable.kind == "pattern":
            return self._unit.type_of(code_in(node)[-2])
        written = node.child_by_field_name("type") or code_in(child_of_kind(node, "catch_type") or node)[0]
        return array_of(self._unit.type_of(written), dimensions_of(variable.identifier.parent or node))

    def _inferred(self, variable: Variable) -> Type:
        typer, node = self._typer, variable.declaration
        if node.type in ("identifier", "formal_parameter"):
            function = next(
                each for each in ancestors(node, self._unit.file.root) if each.type == "lambda_expression"
            )
            types, index = typer.parameters_of(function), parameters_of(function).index(node)
            return types[index] if index < len(types) else UNKNOWN
        if variable.kind == "caught":
            alternatives = code_in(child_of_kind(node, "catch_type") or node)
            return common_supertype(typer.hierarchy, list(map(self._unit.type_of, alternatives)))
        if variable.kind == "pattern":
            type = self._component(node)
        elif value := (variable.identifier.parent or node).child_by_field_name("value"):
            self._types[variable.identifier.id] = UNKNOWN
            type = typer.type_of(value)
            type = self._element(type) if node.type == "enhanced_for_statement" else type
        else:
            type = UNKNOWN
        return UNKNOWN if type in (NULL, VOID) else projected(typer.hierarchy, type)

    def _element(self, whole: Type) -> Type:
        if isinstance(whole, ArrayType):
            return whole.element
        iterable = self._typer.hierarchy.as_super(whole, "java.lang.Iterable")
        return UNKNOWN if iterable is None else iterable.arguments[0] if iterable.arguments else OBJECT

    def _component(self, pattern: Node) -> Type:
        """For `var` in the pattern of a record that is not generic, or whose type arguments are written."""
        body, record = ancestors(pattern, self._unit.file.root)[:2]
        type = self._unit.type_of(code_in(record)[0]) if record.type == "record_pattern" else UNKNOWN
        info = self._unit.find(type.name) if isinstance(type, ClassType) else None
        index = code_in(body).index(pattern)
        if not isinstance(info, SourceClass) or index >= len(info.components):
            return UNKNOWN
        name = info.unit.text(name_and_type(info.components[index])[0])
        field = self._typer.hierarchy.field(self._typer.hierarchy.captured(type), name)
        is_raw = isinstance(type, ClassType) and self._typer.hierarchy.is_raw(type)
        return field.type if field and not is_raw else UNKNOWN
