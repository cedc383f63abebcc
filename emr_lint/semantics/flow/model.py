"""What the analysis knows about a method.

Sets are ints. In a set of variables, bit `i` stands for `Flow.variables[i]`; in a set of symbols, for
`Flow.symbols[i]`; in a set of jumps, for one destination, of which `RETURN` is the first.
"""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from tree_sitter import Node

from emr_lint.java.declarations import JavaFile, Method
from emr_lint.java.syntax import spelling
from emr_lint.semantics.bindings import Bindings, Variable
from emr_lint.semantics.flow.graph import Graph
from emr_lint.semantics.unit import Unit

RETURN = 1

BlockKind = Literal[
    "method", "block", "if", "else", "loop", "case", "try", "catch", "finally", "synchronized", "lambda"
]


@dataclass(slots=True, eq=False)
class Handler:
    """A catch or finally clause of the try statement at offset `statement`."""

    node: Node
    statement: int
    entry: int = 0


class Jump(NamedTuple):
    """A `return`, `break`, `continue` or `yield`. `function` is the body of its lambda or method."""

    node: Node
    destination: int
    step: int
    function: Node


@dataclass(slots=True, eq=False)
class Statement:
    """One statement of a block, with everything nested in it."""

    node: Node
    start: int
    end: int
    start_line: int
    end_line: int
    # Where the comments directly above begin; `start_line` when there are none.
    comment_line: int
    blocks: list["Block"] = field(default_factory=list)

    # Statements (this one too), decisions and loops in it, and how deep its blocks go.
    size: int = 0
    branches: int = 0
    loops: int = 0
    nesting: int = 0
    symbols: int = 0

    reads: int = 0
    writes: int = 0
    declares: int = 0
    # May be read before this statement writes them.
    exposed: int = 0
    # Written on every path that finishes normally. When none does, that is all of them: -1.
    assigns: int = 0
    assigned_before: int = 0
    live_after: int = 0
    mentioned_after: int = 0
    # The steps of the graph just before it and just after it.
    steps: tuple[int, int] = (0, 0)

    # The destinations outside that it may jump to, and those that finishing normally leads straight to.
    jumps: int = 0
    leads_to: int = 0
    assigns_final_field: bool = False


@dataclass(slots=True, eq=False)
class Block:
    """A list of statements, never empty. `handlers` are those that guard it, innermost first."""

    kind: BlockKind
    parent: Statement | None
    depth: int
    braced: bool
    in_lambda: bool
    function: Node
    handlers: tuple[Handler, ...]
    statements: list[Statement] = field(default_factory=list)
    # Variables that may be read after an exception leaves the block.
    live_on_exception: int = 0


class Rung(NamedTuple):
    """An `else if` with all that follows it, which is in no block. `ladders.py` completes it."""

    rest: Statement
    ladder: Statement


class Flow(NamedTuple):
    """`code` is the source up to the method's end, with NUL for all but the method's own code."""

    file: JavaFile
    method: Method
    unit: Unit
    code: bytes
    blocks: list[Block]
    # Those of the classes that the method declares.
    blocks_in_classes: list[Block]
    # By the offset of the `if`.
    rungs: dict[int, Rung]
    variables: list[Variable]
    bindings: Bindings
    uses: dict[int, list[int]]
    graph: Graph
    # For each step, the variables whose values may be read once it is over.
    live: list[int]
    # Names that are not local. Those of methods and constructors end in `(`.
    symbols: list[bytes]
    calls: int
    fields: int
    types: int
    # Variables that may be compile-time constants, those that surely are, and local classes.
    constants: int
    sure_constants: int
    local_types: int
    # Variables that the compiler can only find assigned by knowing that some condition is constant.
    doubtful: int
    jumps: list[Jump]
    finally_clauses: list[Node]
    # The end of a constructor's this(...) or super(...) call, or 0.
    prologue_end: int
    # The parser's view of the method may differ from the compiler's.
    misread: bool

    def with_classes(self) -> "Flow":
        return self._replace(blocks=self.blocks + self.blocks_in_classes, blocks_in_classes=[])

    def variables_in(self, bits: int) -> list[Variable]:
        """In the order of their declarations."""
        return [self.variables[index] for index in indices(bits)]

    def uses_of(self, index: int) -> list[int]:
        """Where a variable is named, but for its declaration."""
        return self.uses.get(index, [])

    def writes_of(self, index: int) -> list[int]:
        """Those of its uses that assign it."""
        return [offset for offset in self.uses_of(index) if offset in self.bindings.writes]

    def code_of(self, node: Node) -> bytes:
        return self.code[node.start_byte : node.end_byte]

    def spell(self, node: Node) -> str:
        return spelling(self.file.source.data, node)

    def symbols_in(self, bits: int) -> list[bytes]:
        return [self.symbols[index] for index in indices(bits)]


def indices(bits: int) -> list[int]:
    found = []
    while bits:
        lowest = bits & -bits
        found.append(lowest.bit_length() - 1)
        bits ^= lowest
    return found
