"""The places at which a long `else if` ladder may be cut in two."""

import re

from tree_sitter import Node

from emr_lint.java.lexical import mask
from emr_lint.java.syntax import part
from emr_lint.semantics.flow.model import Flow, Statement

_FEWEST_ABOVE, _FEWEST_BELOW = 2, 2
_MOST_OFFERED = 200
# What differs between tests of one kind: types, constants, numbers and masked literals.
_CASE = re.compile(rb"\b[A-Z\d]\w*|[\s\0]")


def rests_in(flow: Flow) -> list[Node]:
    """Each is the `if` of an `else if`, with enough tests above it and from it on."""
    ladders: dict[Statement, list[Node]] = {}
    for _, (rest, ladder) in sorted(flow.rungs.items()):
        ladders.setdefault(ladder, []).append(rest.node)
    rests = [
        node
        for ladder, nodes in ladders.items()
        if any(each.kind == "if" for each in ladder.blocks)
        for node in nodes[_FEWEST_ABOVE - 1 : len(nodes) - _FEWEST_BELOW + 1]
    ]
    return rests[:_MOST_OFFERED]


def have_like_tests(data: bytes, one: Node, other: Node | None) -> bool:
    """Whether both are `if` statements that ask the same about different cases."""
    if other is None or not one.type == other.type == "if_statement":
        return False
    tests = (data[slice(*part(each, "condition").byte_range)] for each in (one, other))
    return len({_CASE.sub(b"", mask(each)) for each in tests}) == 1
