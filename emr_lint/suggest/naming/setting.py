"""Reads what stands around a piece: the comment above it, the branch that it is, and where its value goes."""

import re
from functools import lru_cache
from typing import NamedTuple

from tree_sitter import Node

from emr_lint.java.syntax import code_in, part
from emr_lint.java.words import Words, words_of
from emr_lint.suggest.naming.conditions import Wording, condition_of
from emr_lint.suggest.naming.lexicon import is_telling, noun_of, singular, split_name
from emr_lint.suggest.naming.nouns import Nouns, noun_of_type

_DECLARED = re.compile(rb"(?:private|protected) [^=;(){}]{0,200}?(\w+)\(")
_CASE = re.compile(r"(?:case\s+(?:\w+\.)*\"?|(?=default))(\w[\w-]*)")
_BODIES = ("block", "constructor_body", "switch_block_statement_group")
_AFTERTHOUGHTS = ("break_statement", "continue_statement", "return_statement")


class Heading(NamedTuple):
    """`kind` is `case`, `if`, `else`, `loop`, `catch` or `lambda`; `case` says which one, or of what.

    `subject` is what a switch or a condition tests. `is_kind` is as for a `Wording`.
    `test` is the arm's only label, or its condition in a ladder, as written.
    """

    kind: str = ""
    case: Words = ()
    subject: Words = ()
    is_kind: bool = False
    test: str = ""


def comment_above(nouns: Nouns, statement: Node) -> str:
    start = statement.start_byte
    node = statement.prev_named_sibling
    while node and node.is_extra:
        before = node.prev_named_sibling
        if before and before.type != "switch_label" and before.end_point[0] == node.start_point[0]:
            # It ends the line of the statement before.
            break
        start, node = node.start_byte, before
    return nouns.data[start : statement.start_byte].decode("utf-8", "replace").strip()


def heading_over(nouns: Nouns, first: Node, last: Node) -> tuple[Heading, bool]:
    """That of the block that holds the statements, and whether they are nearly all of the block."""
    body = first.parent if first.parent and first.parent.type in _BODIES else first
    others = [
        node
        for node in (code_in(body) if body != first else ())
        if not first.start_byte <= node.start_byte < last.end_byte and node.type != "switch_label"
    ]
    left = nouns.size(*(node for node in others if node.type not in _AFTERTHOUGHTS))
    holder = body if body.type == "switch_block_statement_group" else body.parent
    heading = heading_of(nouns, holder, body) if holder else Heading()
    return heading, left * 3 <= len(nouns.unindented(first.start_byte, last.end_byte)) or not left


def heading_of(nouns: Nouns, holder: Node, body: Node | None) -> Heading:
    """What `holder` says of its `body`."""
    kind = holder.type
    if kind in ("switch_block_statement_group", "switch_rule"):
        label = _CASE.match(nouns.text(holder.named_children[0]))
        switch = holder.parent.parent if holder.parent else None
        subject = nouns.of(switch.child_by_field_name("condition")) if switch else ()
        return Heading(
            "case",
            (noun_of(label[1]) or words_of(label[1].strip("0123456789"))) if label else (),
            subject,
            is_kind=True,
            test="" if _shares_its_body(holder) else nouns.text(holder.named_children[0]),
        )
    if kind == "if_statement":
        holds = body == holder.child_by_field_name("consequence")
        condition = condition_of(nouns, [part(holder, "condition")], holds=holds)
        cases = [claim.holds for claim in condition.essential]
        is_chained = not holds and holder.parent is not None and holder.parent.type == "if_statement"
        if is_chained or not (len(cases) == 1 or (condition.joint == "and" and holds)):
            cases = []
        best = max(cases, key=lambda wording: (wording.is_kind, bool(wording.case)), default=Wording())
        test = nouns.field(holder, "condition") if holds and _is_in_ladder(holder) else ""
        return Heading("if" if holds else "else", best.case, condition.subject, best.is_kind, test)
    if kind == "enhanced_for_statement":
        nouns.types.setdefault(name := nouns.field(holder, "name"), nouns.field(holder, "type"))
        each, over = nouns.of_variable(name), nouns.of(part(holder, "value"))
        if over and (not is_telling(each) or "Entry<" in nouns.types[name]):
            each = (*over[:-1], singular(over[-1]))
        return Heading("loop", each)
    if kind in ("for_statement", "while_statement", "do_statement"):
        return Heading("loop")
    if kind == "catch_clause":
        caught = nouns.text(code_in(holder)[0]).removeprefix("final ").split()[0]
        return Heading(
            "catch", noun_of_type(caught) if caught not in ("Exception", "Throwable") else ("failure",)
        )
    if kind == "lambda_expression":
        parameter = nouns.field(holder, "parameters")
        return Heading("lambda", nouns.of_variable(parameter) if parameter.isidentifier() else ())
    return Heading()


def _shares_its_body(arm: Node) -> bool:
    above = arm.prev_named_sibling
    while above and above.is_extra:
        above = above.prev_named_sibling
    return above is not None and code_in(above)[-1].type == "switch_label"


def _is_in_ladder(choice: Node) -> bool:
    below, above = choice.child_by_field_name("alternative"), choice.parent
    return any(each is not None and each.type == "if_statement" for each in (below, above))


def destination_of(nouns: Nouns, expression: Node) -> Words:
    """What the place that takes an expression's value calls it."""
    holder = expression.parent
    if holder and holder.type == "variable_declarator":
        return noun_of(nouns.field(holder, "name"))
    if holder and holder.type == "assignment_expression":
        return nouns.of(part(holder, "left"))
    if holder and holder.type == "argument_list" and holder.parent and len(code_in(holder)) == 1:
        verb, noun = split_name(nouns.field(holder.parent, "name"))
        return noun if verb in ("set", "add") else ()
    return ()


@lru_cache(maxsize=1)
def helpers_in(data: bytes) -> frozenset[str]:
    """The names of a file's private and protected methods, which show its habits."""
    return frozenset(name.decode() for name in _DECLARED.findall(data))
