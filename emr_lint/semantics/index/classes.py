"""What is known of a class and its members, whether it was read from a source or from a class file."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, NamedTuple

from emr_lint.semantics.types import Type, TypeVariable

if TYPE_CHECKING:
    from tree_sitter import Node

# Flags, with the values that class files give them.
PUBLIC, PRIVATE, PROTECTED, STATIC, FINAL = 0x1, 0x2, 0x4, 0x8, 0x10
VARARGS, INTERFACE, ABSTRACT, SYNTHETIC, ENUM = 0x80, 0x200, 0x400, 0x1000, 0x4000
# Of a compiled field that has a constant value.
CONSTANT = 0x10000

CONSTRUCTOR = "<init>"


class FieldInfo(NamedTuple):
    """`value` is the initializer, for a field that was read from a source."""

    owner: "ClassInfo"
    flags: int
    type: Type
    value: "Node | None" = None


class MethodInfo(NamedTuple):
    owner: "ClassInfo"
    name: str
    flags: int
    type_parameters: tuple[TypeVariable, ...]
    parameters: tuple[Type, ...]
    result: Type
    thrown: tuple[Type, ...] = ()


class ClassInfo(ABC):
    """Members are its own, not those that it inherits, and each is read when it is first asked for.

    `outer` names the class whose type parameters are in scope in this one.
    """

    name: str
    flags: int
    outer: str | None

    @property
    def package(self) -> str:
        return package_of(self.name)

    @property
    def is_complete(self) -> bool:
        """False if a code generator may add members that are not listed."""
        return True

    @property
    def is_of_project(self) -> bool:
        return False

    def lists_all(self, name: str) -> bool:
        """Whether a call by that name that fits a listed method can mean no other."""
        return self.is_complete

    @property
    @abstractmethod
    def type_parameters(self) -> tuple[TypeVariable, ...]: ...

    @property
    @abstractmethod
    def supertypes(self) -> Sequence[Type]:
        """The superclass comes first. That of an interface is Object."""

    @property
    @abstractmethod
    def method_names(self) -> Collection[str]: ...

    @abstractmethod
    def methods(self, name: str) -> Sequence[MethodInfo]: ...

    @abstractmethod
    def field(self, name: str) -> FieldInfo | None: ...

    @abstractmethod
    def member_class(self, name: str) -> int | None:
        """The flags of the member class of that simple name, if there is one."""


def package_of(name: str) -> str:
    return name.rpartition(".")[0]


def top_level_of(name: str) -> str:
    package, dot, simple = name.rpartition(".")
    return package + dot + simple[:1] + simple[1:].partition("$")[0]
