"""The place that code is extracted from, and what stands around it."""

from functools import cached_property
from itertools import takewhile

from tree_sitter import Node

from emr_lint.java.declarations import Method
from emr_lint.java.syntax import ancestors, as_text, code_in, has_modifier, part
from emr_lint.refactor.document import Document
from emr_lint.refactor.refusals import Refusal, refusal
from emr_lint.refactor.selection import Selection, host_of
from emr_lint.semantics.bindings import Variable
from emr_lint.semantics.flow.model import Statement, indices
from emr_lint.semantics.index.classes import INTERFACE
from emr_lint.semantics.index.source_classes import SourceClass
from emr_lint.semantics.spelling import Speller
from emr_lint.semantics.typer.shapes import is_statement
from emr_lint.semantics.types import Capture


class Site:
    """`refusal` is the first reason that was found against the extraction."""

    def __init__(self, document: Document, host: Method, selection: Selection) -> None:
        self.document, self.host, self.selection = document, host, selection
        self.unit, self.typer, self.data = document.unit, document.typer, document.data
        self.flow = document.flow(host)
        self.speller = Speller(self.unit, host.node.start_byte)
        self.refusal: Refusal | None = None
        # The captured wildcards in the types that have been written so far.
        self.captures: set[Capture] = set()
        # The `throws` clause allows for a call that cannot be resolved.
        self.may_throw_less = False
        # The host's statement that the new method repeats.
        self.closing: Statement | None = None

    @property
    def nodes(self) -> list[Node]:
        """What the new method holds."""
        return self.selection.nodes + ([self.closing.node] if self.closing else [])

    @property
    def spans(self) -> list[tuple[int, int]]:
        return [self.selection.span] + ([self.closing.node.byte_range] if self.closing else [])

    @property
    def code(self) -> str:
        """That of `spans`, without comments and literals."""
        return as_text(b" ".join(self.flow.code[start:end] for start, end in self.spans))

    def refuse(self, code: str, variables: int = 0, cause: str = "") -> None:
        self.refusal = self.refusal or refusal(
            code, [each.name for each in self.flow.variables_in(variables)], cause
        )

    @cached_property
    def owner(self) -> SourceClass:
        return next(self.unit.classes_around(self.host.node.start_byte))

    @cached_property
    def around(self) -> list[Node]:
        """The nodes that hold the selection, innermost first, up to the host."""
        return ancestors(self.selection.last, self.host.node)

    @cached_property
    def lambdas(self) -> list[Node]:
        return [node for node in self.around if node.type == "lambda_expression"]

    @cached_property
    def inner_classes(self) -> list[SourceClass]:
        """Those between the selection and the host, which it would be lifted out of."""
        if not self.flow.blocks_in_classes:
            return []
        return list(
            takewhile(lambda each: each is not self.owner, self.unit.classes_around(self.selection.start))
        )

    @cached_property
    def method(self) -> Method:
        """The one that the selection stands in: the host, unless it is lifted."""
        return (host_of(self.unit, *self.selection.span) if self.inner_classes else None) or self.host

    @property
    def function(self) -> Node:
        """What a `return` here would leave."""
        return self.lambdas[0] if self.lambdas else self.method.node

    @cached_property
    def switch_value(self) -> Node | None:
        """The switch expression that a `yield` here would leave."""
        inside = self.around[: self.around.index(self.function)] if self.around else []
        return next(
            (node for node in inside if node.type == "switch_expression" and not is_statement(node)), None
        )

    @cached_property
    def is_static(self) -> bool:
        node = self.host.node
        is_constant = self.host.kind == "field" and (
            node.type == "enum_constant" or self.owner.flags & INTERFACE
        )
        is_utility = self.owner.lombok is not None and self.owner.lombok.is_utility
        return (
            bool(is_constant)
            or is_utility
            or node.type == "static_initializer"
            or has_modifier(node, "static")
        )

    @cached_property
    def is_whole_lambda_body(self) -> bool:
        run = self.selection.run
        if run is None:
            return bool(self.lambdas) and part(self.lambdas[0], "body").byte_range == self.selection.span
        return run.block.kind == "lambda" and len(run.statements) == len(code_in(run.block.function))

    @cached_property
    def statement(self) -> Statement | None:
        """The first of the selection, or the innermost that holds it."""
        if self.selection.run:
            return self.selection.run.head
        start = self.selection.start
        holders = (
            each
            for block in reversed(self.flow.blocks)
            for each in block.statements
            if each.start <= start < each.end
        )
        return next(holders, None)

    def uses_inside(self, index: int) -> list[Node]:
        uses = self.flow.uses_of(index)
        return self._names([offset for start, end in self.spans for offset in uses if start <= offset < end])

    def uses_after(self, index: int) -> list[Node]:
        return self._names([offset for offset in self.flow.uses_of(index) if offset >= self.selection.end])

    def _names(self, offsets: list[int]) -> list[Node]:
        return [
            name
            for offset in offsets
            if (name := self.host.body.descendant_for_byte_range(offset, offset + 1))
        ]

    def index_of(self, variable: Variable) -> int:
        return next(
            index for index, each in enumerate(self.flow.variables) if each.identifier == variable.identifier
        )

    def each(self, variables: int) -> list[tuple[int, Variable]]:
        return [(index, self.flow.variables[index]) for index in indices(variables)]

    def text(self, node: Node) -> str:
        return self.unit.text(node)
