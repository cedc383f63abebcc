"""The state of a walk over one method, and its visit to a list of statements.

Visits are generators that yield the visits they need done first, so that nesting never uses Python's stack.
"""

import re
from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Generator, Sequence
from operator import or_
from typing import Any, Literal, NamedTuple, TypeAlias

from tree_sitter import Node

from emr_lint.java.declarations import Method
from emr_lint.java.lexical import mask
from emr_lint.java.syntax import code_in, spelling, starts_line
from emr_lint.semantics.bindings import Scope, Variable
from emr_lint.semantics.constants import is_constant
from emr_lint.semantics.flow.graph import Graph
from emr_lint.semantics.flow.model import RETURN, Block, BlockKind, Handler, Jump, Rung, Statement
from emr_lint.semantics.unit import Unit

Visit: TypeAlias = Generator["Visit | None", Any, Any]
# A `value` is a switch expression, which only `yield` can leave.
TargetKind = Literal["loop", "switch", "value", "label"]

# Code without these only reads variables: it assigns none, declares none and holds no statements.
_NOT_PLAIN = re.compile(rb"=(?<![=!<>]=)(?!=)|<<=|>>=|\+\+|--|->|\{|instanceof")
_UNLABELLED_TARGETS = {
    "break_statement": ("loop", "switch"),
    "continue_statement": ("loop",),
    "yield_statement": ("value",),
}


class Target(NamedTuple):
    """A statement that jumps can leave. `leads_to` is where that is as good as jumping.

    `exit` and `next_round` are the destinations of a `break` from it, and of a `continue`.
    """

    kind: TargetKind
    label: str
    exit: int
    next_round: int
    leads_to: int
    first_pending: int


class Placed(NamedTuple):
    """A block's steps in the graph: the one before each statement, and the one after the last.

    In a finally clause, execution goes on at one of the steps in `resumes`.
    """

    block: Block
    steps: list[int]
    resumes: tuple[int, ...]


def complete(visit: Visit) -> None:
    stack = [visit]
    answer = None
    while stack:
        try:
            needed = stack[-1].send(answer)
        except StopIteration as done:
            stack.pop()
            answer = done.value
        else:
            answer = None
            if needed is not None:
                stack.append(needed)


class Walk(ABC):
    def __init__(self, unit: Unit, method: Method) -> None:
        file, start = unit.file, method.node.start_byte
        self.unit = unit
        self.source = file.source
        self.data = file.source.data
        self.code = bytes(start) + mask(file.text(method.node))
        self.graph = Graph()
        self.scope = Scope(self.code, method.node)
        self.constants = self.sure_constants = 0
        self.may_assign_final_fields = method.kind != "method"
        self.placed: list[Placed] = []
        self.rungs: dict[int, Rung] = {}
        self.jumps: list[Jump] = []
        self.finally_clauses: list[Node] = []
        self.misread = False

        self.targets: list[Target] = []
        # Jumps on their way: the destination, and the steps that they come from.
        self.pending: list[tuple[int, list[int]]] = []
        self.handlers: tuple[Handler, ...] = ()
        self.resumes: tuple[int, ...] = ()
        self.in_lambda = False
        self.function = method.body
        # Variables declared outside the inner class that the walk is in, if it is in one.
        self.captured = 0
        self.placed_in_classes: list[Placed] = []
        self.current = Statement(method.node, start, method.node.end_byte, 0, 0, 0)

        self._depth = 0
        self._not_plain = [match.start() for match in _NOT_PLAIN.finditer(self.code, start)]
        self._not_plain.append(len(self.code))

    @abstractmethod
    def statement(self, node: Node, leads_to: int) -> Visit | None: ...

    def is_plain(self, start: int, end: int) -> bool:
        return self._not_plain[bisect_left(self._not_plain, start)] >= end

    def read(self, start: int, end: int) -> None:
        """Visits plain code."""
        variables, symbols = self.scope.uses(start, end)
        self.current.symbols |= symbols
        if variables:
            self.current.reads |= variables
            self.graph.step(reads=variables)

    def is_constant(self, expression: Node) -> bool | None:
        return is_constant(self.unit, expression, self._constancy_of_local)

    def _constancy_of_local(self, name: Node) -> tuple[bool, bool | None]:
        bit = self.scope.find(name)
        return bool(bit), True if bit & self.sure_constants else None if bit & self.constants else False

    def read_node(self, node: Node) -> None:
        self.read(node.start_byte, node.end_byte)

    def write(self, variables: int) -> None:
        self.current.writes |= variables
        self.graph.step(writes=variables)

    def declare(self, variable: Variable, *, assigned: bool = True) -> int:
        bit = self.scope.add(variable)
        self.scope.reveal(bit)
        if assigned:
            self.write(bit)
        return bit

    def body(self, node: Node, kind: BlockKind, leads_to: int) -> Visit:
        """Visits a block, or the one statement that stands for one."""
        braced = node.type in ("block", "constructor_body")
        entered = self.scope.enter()
        yield self.statements(node.named_children if braced else [node], kind, leads_to, braced=braced)
        self.scope.leave(entered)

    def statements(self, nodes: Sequence[Node], kind: BlockKind, leads_to: int, *, braced: bool) -> Visit:
        parent = self.current
        block = Block(
            kind,
            parent if self._depth else None,
            self._depth,
            braced,
            self.in_lambda,
            self.function,
            self.handlers,
        )
        statements = block.statements = self._listed(nodes)
        if not statements:
            return
        steps = [self.graph.step()]
        (self.placed_in_classes if self.captured else self.placed).append(Placed(block, steps, self.resumes))
        if kind != "method" or not self.captured:
            parent.blocks.append(block)
        outside = self._unused_destination() - 1
        self._depth += 1
        for statement, following in zip(statements, [*statements[1:], None], strict=True):
            self.current = statement
            statement.leads_to = self._destinations(following.node) if following else leads_to
            declared = self.scope.declared
            if visit := self.statement(statement.node, statement.leads_to):
                yield visit
            statement.declares = self.scope.declared ^ declared
            statement.jumps &= outside
            _add_to(parent, statement)
            steps.append(self.graph.step())
        self._depth -= 1
        self.current = parent

    def rung(self, node: Node, leads_to: int) -> Visit:
        """Visits an `else if` as part of the current statement, and notes what it does by itself."""
        ladder, first, declared = self.current, self.graph.step(), self.scope.declared
        above = ladder.reads, ladder.writes, ladder.jumps
        ladder.reads = ladder.writes = ladder.jumps = 0
        size, line = ladder.size, node.start_point[0] + 1
        yield self.statement(node, leads_to)
        rest = Statement(
            node, *node.byte_range, line, node.end_point[0] + 1, line, size=ladder.size - size + 1
        )
        rest.reads, rest.writes, rest.jumps = ladder.reads, ladder.writes, ladder.jumps
        rest.declares, rest.leads_to = self.scope.declared ^ declared, leads_to
        rest.steps = first, self.graph.step()
        self.rungs[node.start_byte] = Rung(rest, ladder)
        ladder.reads, ladder.writes, ladder.jumps = map(or_, above, (rest.reads, rest.writes, rest.jumps))

    def _listed(self, nodes: Sequence[Node]) -> list[Statement]:
        statements = []
        comment_line = last_line = 0
        for node in nodes:
            first, last = node.start_point[0] + 1, node.end_point[0] + 1
            if not comment_line or first > last_line + 1:
                comment_line = first
            if node.is_extra:
                # A comment at the end of a line belongs to that line's code.
                if not starts_line(self.data, node.start_byte):
                    comment_line = 0
            elif node.is_named:
                statements.append(
                    Statement(node, node.start_byte, node.end_byte, first, last, comment_line, size=1)
                )
                comment_line = 0
            last_line = last
        return statements

    def open_target(self, kind: TargetKind, leads_to: int, label: str = "") -> Target:
        exit = self._unused_destination()
        self.targets.append(Target(kind, label, exit, exit << 1, leads_to | exit, len(self.pending)))
        return self.targets[-1]

    def _unused_destination(self) -> int:
        """Those of the open targets are all lower."""
        return (self.targets[-1].next_round if self.targets else RETURN) << 1

    def arrive(self, destination: int) -> bool:
        """Joins the jumps to the innermost target with the path that the walk is on. Were there any?"""
        first = self.targets[-1].first_pending
        jumps = self.pending[first:]
        arriving = [step for to, sources in jumps if to == destination for step in sources]
        self.pending[first:] = [jump for jump in jumps if jump[0] != destination]
        self.graph.open = self.graph.open + arriving
        return bool(arriving)

    def close_target(self) -> bool:
        was_left = self.arrive(self.targets[-1].exit)
        self.targets.pop()
        return was_left

    def leave_for(self, destination: int) -> None:
        self.pending.append((destination, self.graph.open))
        self.graph.open = []

    def destination(self, jump: Node) -> int:
        """Where a break, continue or yield goes; 0 when there is no such place."""
        kind = jump.type
        names = code_in(jump) if kind != "yield_statement" else []
        label = spelling(self.data, names[0]) if names else None
        loop = 0
        for target in reversed(self.targets):
            if target.kind == "loop":
                loop = target.next_round
            if target.label == label if label else target.kind in _UNLABELLED_TARGETS[kind]:
                return loop if kind == "continue_statement" else target.exit
        return 0

    def _destinations(self, node: Node) -> int:
        """The jumps that are as good as running this statement."""
        kind = node.type
        if kind == "return_statement":
            return 0 if code_in(node) else RETURN
        if kind not in ("break_statement", "continue_statement"):
            return 0
        destination = self.destination(node)
        if destination and kind == "break_statement":
            return next(target.leads_to for target in self.targets if target.exit == destination)
        return destination


def _add_to(parent: Statement, child: Statement) -> None:
    parent.size += child.size
    parent.branches += child.branches
    parent.loops += child.loops
    if child.nesting >= parent.nesting:
        parent.nesting = child.nesting + 1
    parent.symbols |= child.symbols
    parent.reads |= child.reads
    parent.writes |= child.writes
    parent.jumps |= child.jumps
    parent.assigns_final_field |= child.assigns_final_field
