"""Finds the expressions that tree-sitter-java groups otherwise than javac does, with no error.

There are three kinds. `(char) c++` and `-c++` are read as `((char) c)++` and `(-c)++`, `(a.b) - 1` as a cast
of `-1`, and in `case A -> x -> y` the label as the lambda `A -> x`.
`benchmarks/javac/agreement.py` compares the two parsers' trees.
"""

import re

from tree_sitter import Node

# Two patterns that each begin with a literal are found many times sooner than one with a choice.
_INCREMENT, _DECREMENT = re.compile(rb"\+\+(?!\w)"), re.compile(rb"--(?![\w-])")
_SIGN_AFTER_BRACKET = re.compile(rb"\)(?:\s|/\*.*?\*/|//[^\n]*)*+[-+]", re.DOTALL)
_TWO_ARROWS = re.compile(rb"->(?:\s|//[^\n]*)*+(?:[\w$]++|\([\w$\s,]*+\))\s*+->")
_PREFIXED = ("cast_expression", "unary_expression", "update_expression")
_NAMES = ("type_identifier", "scoped_type_identifier")


def missing_parentheses(data: bytes, root: Node, start: int, end: int) -> list[tuple[int, int]]:
    """The spans that would have to stand in parentheses for the parser to read them rightly."""
    spans = []
    for sign in (*_INCREMENT.finditer(data, start, end), *_DECREMENT.finditer(data, start, end)):
        update = _holder(root, *sign.span())
        if update and update.type == "update_expression" and update.children[0].type in _PREFIXED:
            operand = update.children[0]
            while operand.type in _PREFIXED and operand.children[-1].is_named:
                operand = operand.children[-1]
            if operand != update.children[0]:
                spans.append((operand.start_byte, update.end_byte))
    for sign in _SIGN_AFTER_BRACKET.finditer(data, start, end):
        cast = _holder(root, sign.start(), sign.start() + 1)
        if cast and cast.type == "cast_expression" and cast.children_by_field_name("type")[0].type in _NAMES:
            spans.append((cast.start_byte, sign.start() + 1))
    for arrows in _TWO_ARROWS.finditer(data, start, end):
        label = function = _holder(root, arrows.start(), arrows.start() + 2)
        while function and label and label.type != "switch_label" and label.end_byte == function.end_byte:
            label = label.parent
        if function and label and label.type == "switch_label" and label.parent:
            # The arm ends with its semicolon.
            spans.append((function.children[-1].start_byte, label.parent.end_byte - 1))
    return spans


def _holder(root: Node, start: int, end: int) -> Node | None:
    """The node that has this sign as a child. A sign in a comment or a literal has none."""
    holder = root.named_descendant_for_byte_range(start, end)
    return holder if holder and holder.child_count else None
