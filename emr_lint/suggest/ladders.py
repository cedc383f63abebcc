"""The places at which a long `else if` ladder may be cut in two."""

import re

from tree_sitter import Node

from emr_lint.java.syntax import part
from emr_lint.semantics.flow.model import Flow, Statement

_FEWEST_ABOVE, _FEWEST_BELOW = 2, 2
_MOST_RESTS = 200
# What differs between tests of one kind: types, constants and numbers. Literals are masked already.
_CASE = re.compile(rb"\b[A-Z\d]\w*|[\s\0]")


def rests_in(flow: Flow) -> list[Node]:
    """Each is the `if` of an `else if`, with enough tests above it and from it on."""
    ladders: dict[Statement, list[Node]] = {}
    for _, (rest, ladder) in sorted(flow.rungs.items()):
        ladders.setdefault(ladder, []).append(rest.node)
    rests = [
        node
        for ladder, nodes in ladders.items()
        if ladder.blocks
        for node in nodes[_FEWEST_ABOVE - 1 : len(nodes) - _FEWEST_BELOW + 1]
    ]
    return rests[:_MOST_RESTS]


def is_seam(flow: Flow, rest: Node) -> bool:
    """Whether its test is of another kind than the one above."""
    assert rest.parent
    above, own = (_CASE.sub(b"", flow.code_of(part(each, "condition"))) for each in (rest.parent, rest))
    return above != own
