"""A library knows nothing of the project's own exceptions, unless it is handed one to throw."""

from tree_sitter import Node

from emr_lint.java.syntax import child_of_kind, part, without_parentheses
from emr_lint.semantics.typer.exceptions import covers, holders_of
from emr_lint.semantics.typer.expressions import Typer
from emr_lint.semantics.typer.shapes import CALLS, FUNCTIONS, arguments_of
from emr_lint.semantics.types import NULL, UNKNOWN, ArrayType, ClassType, Primitive, Type, Wildcard, parts_of
from emr_lint.semantics.unit import is_unresolved

_MOST_LINKS = 20


def may_throw(typer: Typer, call: Node, exception: Type) -> bool:
    """For a call that cannot be resolved."""
    info = typer.unit.find(exception.name) if isinstance(exception, ClassType) else None
    if not info or not info.is_of_project or call.type not in CALLS or child_of_kind(call, "class_body"):
        return True
    # The project may be the JDK itself.
    if typer.unit.index.jdk.record(info.name):
        return True
    text, simple_name = typer.unit.text(call), info.name.rpartition(".")[2].rpartition("$")[2]
    has_function = any(without_parentheses(each).type in FUNCTIONS for each in arguments_of(call))
    if has_function or simple_name in text or "Throw" in text:
        return True
    libraries, holders = _Libraries(typer, info.name), holders_of(typer, call)
    if holders == [UNKNOWN] and (qualifier := call.child_by_field_name("object")):
        return not libraries.give(qualifier)
    return not holders or not all(libraries.declare(call, each, exception) for each in holders)


class _Libraries:
    """A class whose name starts like the project's own may be a generated one, or one of another module."""

    def __init__(self, typer: Typer, of_project: str) -> None:
        self._typer, self._own_start = typer, of_project.split(".")[:2]

    def declare(self, call: Node, holder: Type, exception: Type) -> bool:
        """Whether the method is a library's, in a class that has no such exception as a type argument."""
        typer, ancestry = self._typer, self._typer.hierarchy.ancestry(holder)
        arguments = [
            part for type in ancestry.types.values() for each in type.arguments for part in parts_of(each)
        ]
        return (
            isinstance(holder, ClassType)
            and bool(ancestry.unread)
            and all(self._is_foreign(ClassType(name)) for name in ancestry.unread)
            and not typer.calls.candidates(call).methods
            and not any(each is UNKNOWN or covers(typer, [exception], each) for each in arguments)
        )

    def give(self, value: Node) -> bool:
        """Whether a chain starts in a library and gets nothing of the project, so cannot lead back."""
        typer = self._typer
        for _ in range(_MOST_LINKS):
            value = without_parentheses(value)
            type = typer.receiver(value)[0]
            if type is not UNKNOWN:
                return self._is_foreign(type)
            if value.type not in ("method_invocation", "field_access") or child_of_kind(
                value, "type_arguments"
            ):
                return False
            if not value.child_by_field_name("object") or not all(
                each.type not in FUNCTIONS and self._is_foreign(typer.type_of(each))
                for each in arguments_of(value)
            ):
                return False
            value = part(value, "object")
        return False

    def _is_foreign(self, type: Type) -> bool:
        return all(
            self._is_foreign_class(each)
            if isinstance(each, ClassType)
            else each is NULL or isinstance(each, Primitive | ArrayType | Wildcard)
            for each in parts_of(type)
        )

    def _is_foreign_class(self, type: ClassType) -> bool:
        if info := self._typer.unit.find(type.name):
            return not info.is_of_project
        return bool(type.name) and not is_unresolved(type) and type.name.split(".")[:2] != self._own_start
