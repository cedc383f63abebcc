"""The binder: says which declaration each name in a method means.

Where a pattern variable is in scope depends on what can finish, so the walk in `flow` drives it.
`flow.bind` gives the result.
"""

import re
from typing import Literal, NamedTuple

from tree_sitter import Node

from emr_lint.java.syntax import GAP, NAME, as_bytes

# The first variable is no real one. It counts as written wherever the compiler may know that no path leads.
MAYBE_UNREACHABLE = 1

# A `field` is one of a class inside the method, and a `type` is a local class.
VariableKind = Literal["parameter", "local", "pattern", "caught", "field", "type", "pseudo"]

# Before `(` a name is a method's. In code that assigns nothing, before `=` it is an annotation's element.
_USE = re.compile(rb"(?:(this\.|\.|::)" + GAP + b")?(" + NAME + b")(?:" + GAP + rb"(\(|=(?!=)))?")


class Variable(NamedTuple):
    """`written` is its type as the source has it, or None where the compiler infers it."""

    name: str
    kind: VariableKind
    declaration: Node
    identifier: Node
    written: str | None = None
    is_final: bool = False


class Bindings(NamedTuple):
    """`reads` and `writes` give an index into `variables` for the offset of each name that uses one."""

    variables: list[Variable]
    reads: dict[int, int]
    writes: dict[int, int]

    def at(self, offset: int) -> Variable | None:
        index = self.reads.get(offset) or self.writes.get(offset)
        return self.variables[index] if index else None


class Scope:
    """Knows the names in scope at the place that a walk has reached. A set of variables is an int."""

    def __init__(self, code: bytes, method: Node) -> None:
        self.code = code
        self.variables = [Variable("", "pseudo", method, method)]
        self.bindings = Bindings(self.variables, {}, {})
        self.symbols: dict[bytes, int] = {}
        self.local_types = 0
        self._variables: dict[bytes, int] = {}
        self._types: dict[bytes, int] = {}
        self._shadowed: list[tuple[dict[bytes, int], bytes, int]] = []

    @property
    def declared(self) -> int:
        return (1 << len(self.variables)) - 1

    def add(self, variable: Variable) -> int:
        """Gives a variable its bit, without bringing it into scope."""
        bit = 1 << len(self.variables)
        self.variables.append(variable)
        if variable.kind == "type":
            self.local_types |= bit
        return bit

    def variable(self, bit: int) -> Variable:
        return self.variables[bit.bit_length() - 1]

    def reveal(self, bit: int) -> None:
        variable = self.variable(bit)
        names = self._types if variable.kind == "type" else self._variables
        name = as_bytes(variable.name)
        self._shadowed.append((names, name, names.get(name, 0)))
        # Since Java 22, `_` declares nothing that can be used.
        names[name] = bit if name != b"_" else 0

    def enter(self) -> int:
        return len(self._shadowed)

    def leave(self, entered: int) -> list[int]:
        """Ends the scopes that began since `enter` gave this value, and lists their variables."""
        left: list[int] = []
        while len(self._shadowed) > entered:
            names, name, shadowed = self._shadowed.pop()
            left += filter(None, [names[name]])
            names[name] = shadowed
        return left

    def find(self, name: Node) -> int:
        """The bit of the variable that an identifier means, or 0."""
        return self._variables.get(self.code[name.start_byte : name.end_byte], 0)

    def uses(self, start: int, end: int) -> tuple[int, int]:
        """The variables and the other symbols that some code names. It must declare and assign nothing.

        Such code is most of a method, and one pattern reads it many times faster than a walk of its tree.
        """
        variables, types, symbols = self._variables, self._types, self.symbols
        local = other = 0
        for use in _USE.finditer(self.code, start, end):
            qualifier, name, call = use.groups()
            if types and not qualifier:
                local |= types.get(name, 0)
            if call:
                name += call.rstrip(b"=")
            elif not qualifier:
                if bit := variables.get(name):
                    local |= bit
                    self.bindings.reads[use.start()] = bit.bit_length() - 1
                    continue
            elif qualifier != b"this.":
                continue
            other |= symbols.get(name) or symbols.setdefault(name, 1 << len(symbols))
        return local, other
