"""What can be selected for extraction, and which of it some lines or offsets mean."""

import re
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from tree_sitter import Node

from emr_lint.java.declarations import Method
from emr_lint.java.syntax import code_in, part, without_parentheses
from emr_lint.semantics.flow.ladders import rest_of_ladder
from emr_lint.semantics.flow.model import Flow, Statement
from emr_lint.semantics.flow.runs import Run, run_of
from emr_lint.semantics.index.source_classes import SourceClass
from emr_lint.semantics.typer.shapes import is_statement
from emr_lint.semantics.unit import Unit

# Names and literals are left out: a method for one would say nothing.
EXPRESSIONS = frozenset(
    {
        *("method_invocation", "object_creation_expression", "array_creation_expression", "array_access"),
        *(
            "binary_expression",
            "unary_expression",
            "ternary_expression",
            "instanceof_expression",
            "cast_expression",
        ),
        *("switch_expression", "lambda_expression", "parenthesized_expression", "field_access"),
    }
)
# Such a comment makes sense only among the host's others.
_ONE_OF_A_SERIES = re.compile(rb"(?i)\s*/[/*]+\s*(?:\d\d?[.)] |step \d|else\b|otherwise\b)")
_CODE = re.compile(rb"[^\0\s]")


class Selection(NamedTuple):
    """Statements, if it has a `run`; else one expression, or neighbouring operands of `&&` or `||`.

    From `start` to `end` is the text that moves, which may have comments at its edges.
    """

    start: int
    end: int
    first: Node
    last: Node
    run: Run | None = None

    @property
    def span(self) -> tuple[int, int]:
        return self.start, self.end

    @property
    def nodes(self) -> list[Node]:
        if self.run:
            return [statement.node for statement in self.run.statements]
        if self.first == self.last:
            return [self.first]
        return [each for each in operands_of(self.last.parent or self.last) if each.start_byte >= self.start]

    def holds(self, offset: int) -> bool:
        return self.start <= offset < self.end


def of_expression(node: Node) -> Selection:
    return Selection(node.start_byte, node.end_byte, node, node)


def of_run(flow: Flow, run: Run, *, takes_comment: bool = True) -> Selection:
    """A comment at the end of the last line moves too, and as a rule one straight above the first."""
    source, head, tail = flow.file.source, run.head, run.tail
    stays = not takes_comment or _ONE_OF_A_SERIES.match(source.data, source.start_of(head.comment_line))
    for first in (head.comment_line, head.start_line)[bool(stays) :]:
        if fills_lines(flow, run, first, tail.end_line):
            return _trimmed(flow, run, source.start_of(first), source.start_of(tail.end_line + 1))
    return Selection(head.start, tail.end, head.node, tail.node, run)


def of_rung(flow: Flow, node: Node) -> Selection | None:
    """The rest of a ladder, from the `if` of an `else if`."""
    run = rest_of_ladder(flow, node.start_byte) if node.type == "if_statement" else None
    return run and Selection(*node.byte_range, node, node, run)


def _trimmed(flow: Flow, run: Run, start: int, end: int) -> Selection:
    text = flow.file.source.data[start:end]
    return Selection(end - len(text.lstrip()), start + len(text.rstrip()), run.head.node, run.tail.node, run)


def fills_lines(flow: Flow, run: Run, first: int, last: int) -> bool:
    """Whether those lines hold nothing but the run and whole comments."""
    start, end = flow.file.source.start_of(first), flow.file.source.start_of(last + 1)
    # A `;` before the run may end another statement, or be the empty body of a loop.
    around = flow.code[start : run.head.start] + flow.code[run.tail.end : end].replace(b";", b"")
    # The line ends within a comment are masked with it.
    at_line_ends = flow.code[start - 1 : start] == flow.code[end - 1 : end] == b"\n"
    return at_line_ends and not around.strip(b"\0 \t\f\n")


def whole_lines_of(flow: Flow, statement: Statement) -> tuple[int, int] | None:
    """None when the statement shares a line with a comment or with other code."""
    source = flow.file.source
    start, end = source.start_of(statement.start_line), source.start_of(statement.end_line + 1)
    is_alone = source.data[start:end].strip() == source.data[statement.start : statement.end]
    return (start, end) if is_alone and not re.search(rb"//|/\*", source.data[start:end]) else None


def host_of(unit: Unit, start: int, end: int) -> Method | None:
    """The innermost method, initializer or field's value that holds a span."""
    for owner in unit.classes_around(start):
        member = unit.member_at(owner, start)
        for host in _hosts_in(unit, owner, member) if member else ():
            if host.body.start_byte <= start and end <= host.body.end_byte:
                return host
    return None


def _hosts_in(unit: Unit, owner: SourceClass, member: Node) -> Iterator[Method]:
    yield from (method for method in unit.file.methods if method.node == member)
    for declarator in member.children_by_field_name("declarator") or [member] if not member.has_error else ():
        value = declarator.child_by_field_name("arguments" if member.type == "enum_constant" else "value")
        if value:
            lines = member.start_point[0] + 1, member.end_point[0] + 1
            yield Method(unit.text(part(declarator, "name")), "field", owner.declared, member, value, *lines)


def at_lines(flow: Flow, first: int, last: int, *, statements_only: bool = False) -> Selection | None:
    """The statements that fill those lines, or else the largest expression that spans them."""
    source = flow.file.source
    start, end = source.start_of(first), source.start_of(last + 1)
    run = _run_within(flow, start, end)
    if run and fills_lines(flow, run, first, last):
        return (None if statements_only else _value_of_exit(run)) or _trimmed(flow, run, start, end)
    pending = [] if statements_only else [flow.method.body]
    for node in pending:
        if (node.start_point[0] + 1, node.end_point[0] + 1) == (first, last) and is_expression(node):
            return _of_node(flow, node)
        pending += [each for each in node.named_children if each.start_byte < end and start < each.end_byte]
    return None


def at_span(flow: Flow, start: int, end: int) -> Selection | None:
    """White space at the edges does not count."""
    text = flow.file.source.data[start:end]
    start, end = end - len(text.lstrip()), start + len(text.rstrip())
    if (run := _run_within(flow, start, end)) and not _CODE.search(flow.code, start, run.head.start):
        has_whole_comments = not _cuts_comment(flow, start) and not _cuts_comment(flow, end)
        if has_whole_comments and not _CODE.search(flow.code[run.tail.end : end].replace(b";", b"")):
            return _value_of_exit(run) or Selection(start, end, run.head.node, run.tail.node, run)
    node = flow.file.root.named_descendant_for_byte_range(start, end) if start < end else None
    if node is None:
        return None
    if node.byte_range == (start, end):
        return _of_node(flow, node) if is_expression(node) or node.type == "block" else of_rung(flow, node)
    operands = [each for each in operands_of(node) if start <= each.start_byte and each.end_byte <= end]
    if len(operands) > 1 and (operands[0].start_byte, operands[-1].end_byte) == (start, end):
        return Selection(start, end, operands[0], operands[-1])
    return None


def _of_node(flow: Flow, node: Node) -> Selection | None:
    """Of a lambda or a block, it is the body that moves. A call that is a statement moves as one."""
    node = without_parentheses(part(node, "body") if node.type == "lambda_expression" else node)
    for block in flow.blocks:
        statements = block.statements
        if node.type == "block" and statements[0].node.parent == node:
            run = run_of(block, 0, len(statements) - 1)
            return _value_of_exit(run) or of_run(flow, run)
        for index, statement in enumerate(statements):
            if statement.start == node.start_byte and statement.node == node.parent:
                return of_run(flow, run_of(block, index, index), takes_comment=False)
    return of_expression(node) if node.type in EXPRESSIONS else None


def _cuts_comment(flow: Flow, offset: int) -> bool:
    node = flow.file.root.descendant_for_byte_range(offset, offset)
    if node is None or not node.is_extra or node.start_byte == offset:
        return False
    # White space at the end of a line comment is part of it.
    return bool(flow.file.source.data[offset : node.end_byte].strip())


def _run_within(flow: Flow, start: int, end: int) -> Run | None:
    for block in flow.blocks:
        inside = [
            index for index, each in enumerate(block.statements) if start <= each.start and each.end <= end
        ]
        # Blocks come before those nested in them, so the first with a whole statement there settles it.
        if inside:
            return run_of(block, inside[0], inside[-1])
    return None


def _value_of_exit(run: Run) -> Selection | None:
    """Of one `return`, `yield` or `throw`, it is the value that can move."""
    node = run.head.node
    is_exit = run.head is run.tail and node.type in ("return_statement", "yield_statement", "throw_statement")
    values = code_in(node) if is_exit else []
    return of_expression(values[0]) if values and values[0].type in EXPRESSIONS else None


def is_expression(node: Node) -> bool:
    return node.type in EXPRESSIONS and not (node.type == "switch_expression" and is_statement(node))


def operands_of(node: Node) -> list[Node]:
    """Of a chain such as `a && b && c`, in which any neighbours may be grouped. Of anything else, none."""
    operator = node.child_by_field_name("operator")
    if operator is None or operator.type not in ("&&", "||"):
        return []
    operands = []
    while node.type == "binary_expression" and part(node, "operator").type == operator.type:
        operands.append(part(node, "right"))
        node = part(node, "left")
    return [node, *reversed(operands)]


def joined_by(operator: str, condition: Node) -> list[Node]:
    """What `&&` or `||` joins in a condition, or else the condition itself. None is in parentheses."""
    condition = without_parentheses(condition)
    operands = operands_of(condition)
    is_joined = operands and part(condition, "operator").type == operator
    return list(map(without_parentheses, operands)) if is_joined else [condition]


def nearest_lines(flow: Flow, first: int, last: int) -> tuple[int, int] | None:
    """The lines of the smallest run that takes in those lines, or else of the one that differs least."""
    spans: list[tuple[int, int]] = []
    for block in flow.blocks:
        if touched := [
            each for each in block.statements if first <= each.end_line and each.start_line <= last
        ]:
            head, tail = touched[0], touched[-1]
            starts, ends = (first, head.comment_line, head.start_line), (last, tail.end_line)
            spans += product(starts, ends)
    spans.sort(
        key=lambda span: (span[0] > first or span[1] < last, abs(span[0] - first) + abs(span[1] - last))
    )
    return next((span for span in spans if at_lines(flow, *span, statements_only=True)), None)
