"""Writes after which nothing in a run can throw, so that no catch or finally clause outside can miss them."""

from tree_sitter import Node

from emr_lint.java.syntax import code_in, part
from emr_lint.refactor.legality.site import Site
from emr_lint.semantics.typer.shapes import is_statement

_BLOCKS = ("block", "constructor_body", "switch_block_statement_group")
_LEFT_AT_ONCE = ("if_statement", "catch_clause", "synchronized_statement", "labeled_statement")
_LITERALS = ("true", "false", "null_literal", "decimal_integer_literal", "string_literal")


def is_written_last(site: Site, index: int) -> bool:
    names = [each for each in site.uses_inside(index) if each.start_byte in site.flow.bindings.writes]
    return all(
        (write := name.parent)
        and (statement := write.parent)
        and statement.type == "expression_statement"
        and _ends_the_run(site, statement)
        for name in names
    )


def _ends_the_run(site: Site, node: Node) -> bool:
    end = site.selection.last
    while (holder := node.parent) and site.selection.holds(node.start_byte):
        if node == end:
            return True
        if holder.type in _BLOCKS:
            later = [each for each in code_in(holder) if node.end_byte <= each.start_byte < end.end_byte]
            first = next((each for each in later if not _is_inert(site, each)), None)
            if first is None and holder == end.parent:
                return True
            if first or holder.type == "switch_block_statement_group":
                holder = _switch_left(site, first, holder)
        elif holder.type == "switch_rule":
            holder = holder.parent and holder.parent.parent
            holder = holder if holder and is_statement(holder) else None
        elif holder.type not in _LEFT_AT_ONCE and not _is_plain_try(holder):
            return False
        if holder is None:
            return False
        node = holder
    return False


def _is_plain_try(node: Node) -> bool:
    return node.type == "try_statement" and code_in(node)[-1].type != "finally_clause"


def _is_inert(site: Site, statement: Node) -> bool:
    """Such as `done = true;`."""
    assignment = code_in(statement)[0] if statement.type == "expression_statement" else statement
    return (
        assignment.type == "assignment_expression"
        and part(assignment, "left").type == "identifier"
        and part(assignment, "operator").type == "="
        and part(assignment, "right").type in _LITERALS
        and assignment.start_byte in site.flow.bindings.writes
    )


def _switch_left(site: Site, following: Node | None, block: Node) -> Node | None:
    """The switch statement, if a case ends with a plain `break` here, or is the last."""
    group = block.parent if block.type == "block" else block
    if not group or group.type != "switch_block_statement_group" or not group.parent:
        return None
    is_break = following and following.type == "break_statement" and not code_in(following)
    is_last = not following and code_in(group.parent)[-1] == group
    switch = group.parent.parent
    return switch if (is_break or is_last) and switch and site.selection.holds(switch.start_byte) else None
