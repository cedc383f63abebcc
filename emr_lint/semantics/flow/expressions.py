"""Visits expressions and declarations, in the order in which Java evaluates them."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from tree_sitter import Node

from emr_lint.java.declarations import METHOD_KINDS, TYPE_KINDS
from emr_lint.java.parser import walk
from emr_lint.java.syntax import (
    code_in,
    dimensions_of,
    has_modifier,
    is_receiver,
    members,
    name_and_type,
    part,
    spelling,
    without_parentheses,
)
from emr_lint.semantics.bindings import Variable, VariableKind
from emr_lint.semantics.constants import CONSTANT_TYPES
from emr_lint.semantics.flow.model import RETURN
from emr_lint.semantics.flow.walk import Visit, Walk
from emr_lint.semantics.index.classes import FINAL

# `val` is Lombok's.
_INFERRED = ("var", "val", "lombok.val", "lombok.var")


class Branching(NamedTuple):
    """One result of a condition: the steps that lead to it, and the pattern variables that it brings."""

    steps: list[int]
    bindings: Sequence[int] = ()


class ExpressionWalk(Walk):
    @abstractmethod
    def switch(self, node: Node, leads_to: int, *, is_value: bool = False) -> Visit: ...

    def expression(self, node: Node) -> Visit | None:
        start, end = node.start_byte, node.end_byte
        if self.is_plain(start, end):
            self.read(start, end)
            return None
        match node.type:
            case "assignment_expression":
                is_compound = part(node, "operator").type != "="
                return self._assignment(part(node, "left"), part(node, "right"), is_compound=is_compound)
            case "update_expression":
                return self._assignment(code_in(node)[0], None, is_compound=True)
            case "lambda_expression":
                return self._lambda(node)
            case "class_body":
                return self.class_body(node)
            case "switch_expression":
                return self.switch(node, 0, is_value=True)
            case "ternary_expression":
                return self._choice(node)
            case "instanceof_expression":
                return self._either_way(node)
            case "binary_expression" if part(node, "operator").type in ("&&", "||"):
                return self._either_way(node)
            case "annotation":
                self.read(start, end)
                return None
        return self._operands(node)

    def _operands(self, node: Node) -> Visit:
        done = node.start_byte
        for child in node.named_children:
            if not self.is_plain(child.start_byte, child.end_byte):
                # Only its parenthesis tells a method's name from a variable's.
                self.read(done, child.start_byte + (child.type == "argument_list"))
                yield self.expression(child)
                done = child.end_byte
        self.read(done, node.end_byte)

    def _assignment(self, left: Node, right: Node | None, *, is_compound: bool) -> Visit:
        left = without_parentheses(left)
        variable = self.scope.find(left) if left.type == "identifier" else 0
        # An inner class cannot assign a captured variable, so the name is that of an inherited field.
        variable &= ~self.captured
        if is_compound or not variable:
            yield self.expression(left)
        if right is not None:
            yield self.expression(right)
        if variable:
            self.write(variable)
            self.scope.bindings.writes[left.start_byte] = variable.bit_length() - 1
        elif not is_compound and not self.captured and self._is_final_field(left):
            self.current.assigns_final_field = True

    def _is_final_field(self, node: Node) -> bool:
        if not self.may_assign_final_fields:
            return False
        if node.type == "field_access" and without_parentheses(part(node, "object")).type == "this":
            node = part(node, "field")
        field = next(self.unit.classes_around(node.start_byte)).field(spelling(self.data, node))
        return field is not None and bool(field.flags & FINAL)

    def condition(self, node: Node) -> Visit:
        """Answers with the outcomes when true and when false."""
        if not self.is_plain(node.start_byte, node.end_byte):
            node = without_parentheses(node)
            operator = node.child_by_field_name("operator")
            kind = operator.type if operator else node.type
            if kind == "!":
                when_true, when_false = yield self.condition(part(node, "operand"))
                return when_false, when_true
            if kind in ("&&", "||"):
                return (yield self._short_circuit(node, is_and=kind == "&&"))
            if kind == "instanceof_expression":
                yield self.expression(part(node, "left"))
                bindings = self.pattern(node.child_by_field_name("pattern") or node)
                return Branching(self.graph.open, bindings), Branching(self.graph.open)
        if visit := self.expression(node):
            yield visit
        return Branching(self.graph.open), Branching(self.graph.open)

    def _short_circuit(self, node: Node, *, is_and: bool) -> Visit:
        order = 1 if is_and else -1
        undecided, decided = (yield self.condition(part(node, "left")))[::order]
        entered = self.follow(undecided)
        both, only_first = (yield self.condition(part(node, "right")))[::order]
        self.scope.leave(entered)
        whole = Branching(both.steps, [*undecided.bindings, *both.bindings])
        return (whole, Branching(list({*decided.steps, *only_first.steps})))[::order]

    def follow(self, outcome: Branching) -> int:
        """Goes on from an outcome, with its variables in scope until the value returned is left."""
        entered = self.scope.enter()
        self.graph.open = outcome.steps
        for variable in outcome.bindings:
            self.scope.reveal(variable)
        return entered

    def _either_way(self, node: Node) -> Visit:
        when_true, when_false = yield self.condition(node)
        self.graph.open = list({*when_true.steps, *when_false.steps})

    def _choice(self, node: Node) -> Visit:
        outcomes = yield self.condition(part(node, "condition"))
        ends = set()
        for outcome, branch in zip(outcomes, ("consequence", "alternative"), strict=True):
            entered = self.follow(outcome)
            yield self.expression(part(node, branch))
            self.scope.leave(entered)
            ends.update(self.graph.open)
        self.graph.open = list(ends)

    def pattern(self, node: Node) -> list[int]:
        """Assigns the variables of a pattern or an `instanceof`, which are not in scope yet."""
        bindings = []
        for piece in [node] if node.type == "instanceof_expression" else walk(node):
            if piece.type == "record_pattern":
                self.read_node(code_in(piece)[0])
            elif piece.type in ("instanceof_expression", "type_pattern", "record_pattern_component"):
                *before, name = code_in(piece)
                if name.type != "identifier":
                    self.read_node(name)
                    continue
                self.read_node(before[-1])
                bindings.append(self.scope.add(self.variable("pattern", piece, name, before[-1])))
                self.write(bindings[-1])
        return bindings

    def local_variables(self, node: Node) -> Visit:
        """Visits a declaration, or a resource that declares a variable."""
        written = part(node, "type")
        self.read(node.start_byte, written.end_byte)
        for declarator in node.children_by_field_name("declarator") or [node]:
            value = declarator.child_by_field_name("value")
            variable = self.variable(
                "local", node, part(declarator, "name"), written, dimensions_of(declarator)
            )
            bit = self.declare(variable, assigned=False)
            if value is None:
                continue
            if variable.is_final and (variable.written or "int") in CONSTANT_TYPES:
                constancy = self.is_constant(value)
                self.constants |= 0 if constancy is False else bit
                self.sure_constants |= bit if constancy else 0
            if visit := self.expression(value):
                yield visit
            self.write(bit)

    def variable(
        self, kind: VariableKind, declaration: Node, name: Node, type: Node | None = None, dimensions: int = 0
    ) -> Variable:
        text = spelling(self.data, type) if type else "var"
        is_final = has_modifier(declaration, "final") or text in ("val", "lombok.val")
        written = None if text in _INFERRED else text + "[]" * dimensions
        return Variable(spelling(self.data, name), kind, declaration, name, written, is_final)

    def parameters(self, node: Node, kind: VariableKind = "parameter") -> None:
        for child in [node] if node.type == "identifier" else code_in(node):
            if child.type == "identifier":
                self.declare(self.variable(kind, child, child))
            elif not is_receiver(self.data, child):
                name, written, dimensions = name_and_type(child)
                self.read(child.start_byte, name.start_byte)
                self.declare(self.variable(kind, child, name, written, dimensions))

    @contextmanager
    def _deferred(self, function: Node) -> Iterator[None]:
        """For code that runs later: it reads the variables that it captures now, and then leads nowhere."""
        before = self.graph.open, self.handlers, self.resumes, self.in_lambda, self.current.jumps
        self.handlers = self.resumes = ()
        self.in_lambda = True
        outer, self.function = self.function, function
        entered = self.scope.enter()
        yield
        self.scope.leave(entered)
        self.function = outer
        self.graph.open, self.handlers, self.resumes, self.in_lambda, self.current.jumps = before

    def _lambda(self, node: Node) -> Visit:
        body = part(node, "body")
        with self._deferred(body):
            self.parameters(part(node, "parameters"), "local")
            yield self.body(body, "lambda", RETURN) if body.type == "block" else self.expression(body)

    def inner_type(self, node: Node) -> Visit:
        body = part(node, "body")
        components = node.child_by_field_name("parameters")
        self.read(node.start_byte, components.start_byte if components else body.start_byte)
        with self._deferred(body):
            if components:
                self.parameters(components, "field")
                self.read(components.end_byte, body.start_byte)
            yield self.class_body(body)

    def class_body(self, node: Node) -> Visit:
        outer, self.captured = self.captured, self.scope.declared
        declared = members(node)
        with self._deferred(node):
            for field in declared:
                for declarator in field.children_by_field_name("declarator"):
                    name, written = part(declarator, "name"), part(field, "type")
                    self.declare(self.variable("field", field, name, written, dimensions_of(declarator)))
            for member in declared:
                with self._deferred(member):
                    yield self._member(member)
        self.captured = outer

    def _member(self, node: Node) -> Visit:
        if node.type in TYPE_KINDS:
            yield self.inner_type(node)
        elif node.type in METHOD_KINDS and (body := node.child_by_field_name("body")):
            signature = node.child_by_field_name("parameters") or part(node, "name")
            self.read(node.start_byte, part(node, "name").start_byte)
            if signature.type == "formal_parameters":
                self.parameters(signature, "local")
            self.read(signature.end_byte, body.start_byte)
            yield self.body(body, "method", RETURN)
        elif node.type in ("block", "static_initializer"):
            yield self.body(node if node.type == "block" else code_in(node)[-1], "method", 0)
        elif declarators := node.children_by_field_name("declarator"):
            self.read(node.start_byte, declarators[0].start_byte)
            for value in filter(None, (each.child_by_field_name("value") for each in declarators)):
                yield self.expression(value)
        elif node.type not in METHOD_KINDS:
            yield self.expression(node)
