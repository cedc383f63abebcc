"""Draws random selections from a method, anywhere or where a rare shape is likely."""

import re
from collections.abc import Iterator, Sequence
from random import Random

from emr_lint.java.declarations import Method
from emr_lint.java.parser import walk
from emr_lint.refactor.document import Document
from emr_lint.refactor.selection import (
    Selection,
    at_span,
    host_of,
    is_expression,
    of_run,
    of_rung,
    operands_of,
)
from emr_lint.semantics.flow.runs import run_of

# A method with such text may have the shape, in a selection that holds the end of that text.
SIGNS = {
    "yield": rb"\byield\s",
    "break or continue": rb"\)\s*\{?\s*(?:break|continue)\b",
    "constant": rb"\bfinal (?:String|int|long|char|byte|short|boolean|double) (\w+) = [-~\d\"'tfA-Z]",
    "multi-catch": rb"catch\s*\([\w.\s]+\|[^)]*?(\w+)\s*\)",
    "whole lambda body": rb"->\s*\{?\s*\S",
    "field initializer": rb"->\s*\{?\s*\S|\w\(",
    "interface": rb"[;(]",
    "lifted": rb"\bnew [\w.<>, ?]+\([^()]*\)\s*\{[^{}]*\{\s*\S",
    "closing": rb"return\b[^;{}]*;(?=[^{}]*\}[\s}]*(?:return|throw) [^;\n]+;)",
    "closing at a break": rb"return [^;{}]+;[^{}]*\}[\s}]*break;",
    "rest of a ladder": rb"\belse\s+i(?=f\b)",
    "cast at the call": rb"\([A-Z][\w.<?, >]*\) ?[a-z]\w*(?=[;,)])",
    "declared where needed": rb"\n\s*(?:final )?(?!return|throw|break|continue|yield)[\w.<>\[\]]+ (\w+);",
    "returns in branches": rb"\n\s*\w+ = [^;]+;(?=\s*(?:break;|\}\s*(?:else|catch)\b))",
    "suppression left out": rb"[;(]",
}


def anywhere(document: Document, method: Method, random: Random, count: int) -> Iterator[Selection]:
    flow = document.flow(method)
    # Rare shapes lie in rare blocks.
    weights = [
        1 + 5 * (block.in_lambda or block.kind == "catch" or bool(block.statements[-1].jumps))
        for block in flow.blocks
    ]
    for block in random.choices(flow.blocks, weights, k=count) if flow.blocks else ():
        first, last = sorted(random.randrange(len(block.statements)) for _ in range(2))
        yield of_run(flow, run_of(block, first, last))
    nodes = [node for node in walk(method.body) if is_expression(node)]
    for node in random.sample(nodes, min(len(nodes), count // 3)):
        operands = operands_of(node)
        start = operands[random.randrange(len(operands) - 1)].start_byte if operands else node.start_byte
        host = host_of(document.unit, start, node.end_byte)
        if host and host.body == method.body and (selection := at_span(flow, start, node.end_byte)):
            yield selection


def places_of(shape: str, document: Document, method: Method) -> list[int]:
    """Where a sign declares a variable, the places are those that name it."""
    code, (start, end) = document.unit.code, method.node.byte_range
    if (
        (shape == "field initializer" and method.kind != "field")
        or (shape == "interface" and method.owner.kind != "interface")
        or (
            shape == "suppression left out"
            and b'"unchecked"' not in document.data[start : method.body.start_byte]
        )
    ):
        return []
    places = []
    for sign in re.compile(SIGNS[shape]).finditer(document.data, start, end):
        uses = re.compile(rb"\b%s\b" % sign[1]).finditer(code, sign.end(), end) if sign.groups() else [sign]
        places += [each.end() - 1 for each in uses]
    return places


def around(
    document: Document, method: Method, places: Sequence[int], random: Random, count: int, *, lifts: bool
) -> Iterator[Selection]:
    flow = document.flow(method)
    blocks = flow.blocks_in_classes if lifts else flow.blocks
    for place in random.choices(places, k=count):
        if place in flow.rungs:
            rest = flow.rungs[place].rest
            if (host := host_of(document.unit, rest.start, rest.end)) and host.body == method.body:
                yield from filter(None, [of_rung(flow, rest.node)])
            continue
        holders = [
            (block, index)
            for block in blocks
            for index, each in enumerate(block.statements)
            if each.start <= place < each.end
        ]
        node, nodes = method.body.descendant_for_byte_range(place, place + 1), []
        while node and node.start_byte >= method.body.start_byte and not lifts:
            nodes += [node] * is_expression(node)
            node = node.parent
        if holders and (not nodes or random.random() < 0.7):
            block, index = random.choice(holders[-2:])
            last = len(block.statements) - 1
            run = run_of(block, random.randint(0, index), random.choice([last, random.randint(index, last)]))
            yield of_run(flow, run)
        elif nodes:
            span = random.choice(nodes).byte_range
            host = host_of(document.unit, *span)
            if host and host.body == method.body and (selection := at_span(flow, *span)):
                yield selection
