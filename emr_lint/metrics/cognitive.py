"""Cognitive complexity as Sonar's rule S3776 counts it for Java. docs/rules.md has the table.

The score's `cognitive` feature is a cheaper count, which stored models depend on: see `complexity.py`.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from emr_lint.java.node_kinds import LOOPS, TYPE_BODIES
from emr_lint.java.syntax import code_in, parameters_of, part, without_parentheses

if TYPE_CHECKING:
    from tree_sitter import Node

    from emr_lint.java.declarations import JavaFile, Method

_STRUCTURES = frozenset({*LOOPS, "ternary_expression", "switch_expression", "catch_clause"})
_DEEPENING = _STRUCTURES | TYPE_BODIES | {"lambda_expression"}
_BLOCKS = ("block", "constructor_body", "switch_block_statement_group")
_STATEMENT_HOLDERS = (*_BLOCKS, "labeled_statement", "if_statement")
_JUMPS = frozenset({"break_statement", "continue_statement"})


class Increment(NamedTuple):
    """`nesting` is the part of `points` that nesting adds, which only what `takes_nesting` can have."""

    start_byte: int
    points: int
    nesting: int
    takes_nesting: bool


class CognitiveCount(NamedTuple):
    """Both in source order. What lies in one of the `deepening` spans is nested one level more.

    A loop, `switch`, `catch` or `?:` is itself such a span, which holds all but its own increment.
    """

    increments: list[Increment]
    deepening: list[tuple[int, int]]


def total(file: JavaFile, method: Method, *, strictly: bool = False) -> int:
    return sum(increment.points for increment in count(file, method, strictly=strictly).increments)


def is_limited(file: JavaFile, method: Method) -> bool:
    """Whether S3776 looks at a method. Those of anonymous and local classes count towards their host."""
    if method.kind not in ("method", "constructor") or method.owner.kind == "anonymous":
        return False
    around = method.owner.node.parent
    is_local = around is not None and around.type in _BLOCKS
    return not is_local and not _is_equals_or_hash_code(file, method)


def _is_equals_or_hash_code(file: JavaFile, method: Method) -> bool:
    if method.kind != "method" or method.name not in ("equals", "hashCode"):
        return False
    types = [each.child_by_field_name("type") for each in parameters_of(method.node)]
    wanted = [[]] if method.name == "hashCode" else [[b"Object"], [b"java.lang.Object"]]
    return [each and file.text(each) for each in types] in wanted


def count(file: JavaFile, method: Method, *, strictly: bool = False) -> CognitiveCount:
    """`strictly` adds what PMD does: a point for a call to itself, and a level for each `else if`."""
    found = CognitiveCount([], [])
    continued: set[Node] = set()
    pending = [(method.body, 0)]
    for node, level in pending:
        kind = node.type
        if kind == "if_statement":
            pending += _count_chain(node, level, found, strictly)
            continue
        if kind == "switch_expression" and not _is_statement(node):
            kind = "value"
        if kind in _STRUCTURES:
            found.increments.append(Increment(node.start_byte, 1 + level, level, True))
        elif kind in _JUMPS and code_in(node):
            found.increments.append(_flat(node))
        elif kind == "binary_expression" and node not in continued:
            found.increments.extend(_operator_runs(node, continued))
        elif strictly and kind == "method_invocation" and _calls(file, node, method):
            found.increments.append(_flat(node))
        if kind in _DEEPENING:
            found.deepening.append(node.byte_range)
            level += 1
        pending += [(child, level) for child in node.named_children if child.named_child_count]
    return CognitiveCount(sorted(found.increments), sorted(found.deepening))


def _count_chain(first: Node, level: int, found: CognitiveCount, strictly: bool) -> list[tuple[Node, int]]:
    """Counts an `if` with its `else if`s and `else`, and gives the conditions and branches to visit."""
    found.increments.append(Increment(first.start_byte, 1 + level, level, True))
    conditions, branches = [], []
    link: Node | None = first
    while link is not None and link.type == "if_statement":
        conditions.append(part(link, "condition"))
        branches.append(part(link, "consequence"))
        found.increments.extend(_flat(child) for child in link.children if child.type == "else")
        link = link.child_by_field_name("alternative")
    branches += [link] if link else []
    found.deepening.extend(branch.byte_range for branch in branches)
    if strictly:
        found.deepening.extend((branch.start_byte, first.end_byte) for branch in branches[2:])
    return [(node, level) for node in conditions] + [
        (node, level + (max(at, 1) if strictly else 1)) for at, node in enumerate(branches)
    ]


def _calls(file: JavaFile, call: Node, method: Method) -> bool:
    """As far as the name and the number of arguments tell."""
    name, receiver = part(call, "name"), call.child_by_field_name("object")
    if method.kind != "method" or file.text(name) != file.text(part(method.node, "name")):
        return False
    arguments, parameters = code_in(part(call, "arguments")), parameters_of(method.node)
    return len(arguments) == len(parameters) and not (receiver and receiver.type == "super")


def _operator_runs(top: Node, continued: set[Node]) -> list[Increment]:
    """One for each run of `&&` or of `||`, read through parentheses but not through `!`."""
    operators = []
    operands = [top]
    for node in operands:
        if node.type == "binary_expression" and (sign := part(node, "operator")).type in ("&&", "||"):
            continued.add(node)
            operators.append(sign)
            operands += [without_parentheses(part(node, side)) for side in ("left", "right")]
    operators.sort(key=lambda sign: sign.start_byte)
    return [_flat(sign) for at, sign in enumerate(operators) if not at or sign.type != operators[at - 1].type]


def _is_statement(switch: Node) -> bool:
    """The grammar has one node for both forms. Sonar and PMD pass over a `switch` that gives a value."""
    around = switch.parent
    assert around is not None
    if around.type == "expression_statement":
        return (around.parent or around).type != "switch_rule"
    return around.type in _STATEMENT_HOLDERS or (around.type in LOOPS and part(around, "body") == switch)


def _flat(node: Node) -> Increment:
    return Increment(node.start_byte, 1, 0, False)
