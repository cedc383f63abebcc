"""The arms of each `if` and `switch`. A reader expects those of like size to be treated alike."""

import re

from emr_lint.semantics.flow.model import Block, Statement
from emr_lint.suggest.candidates import Candidates

CAST_OF_NAME = re.compile(rb"[\w<>?,.\[\] ]+=\s*\([A-Z][\w<>?,.\[\] ]*\)\s*[a-z]\w*;")
_ARMS = ("if", "else", "case")
_FEWEST_LINES = 6


def families_of(candidates: Candidates) -> list[list[int]]:
    """For each statement with several arms of some length, the runs that are those arms."""
    opens = dict(zip(candidates.flow.blocks, candidates.opens.tolist(), strict=True))
    families: dict[Statement | None, list[int]] = {}
    for block in candidates.flow.blocks:
        if block.kind in _ARMS:
            inner = _inside_braces(block)
            statements = _without_jump(inner.statements)
            # The cast that a test of the type leads to stays with that test.
            is_cast = CAST_OF_NAME.match(candidates.flow.code, statements[0].start) is not None
            run = candidates.run_with.get((opens[inner] + is_cast, opens[inner] + len(statements) - 1))
            if run is not None and statements[-1].end_line - statements[0].start_line + 1 >= _FEWEST_LINES:
                families.setdefault(block.parent, []).append(run)
    return [each for each in families.values() if len(each) > 1]


def _inside_braces(block: Block) -> Block:
    first, *others = _without_jump(block.statements)
    return first.blocks[0] if first.node.type == "block" and first.blocks and not others else block


def _without_jump(statements: list[Statement]) -> list[Statement]:
    last = statements[-1].node
    is_bare = (
        last.type in ("break_statement", "continue_statement", "return_statement")
        and not last.named_child_count
    )
    return statements[:-1] if is_bare and len(statements) > 1 else statements
