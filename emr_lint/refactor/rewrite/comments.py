"""The comments that go along with the declarations that leave the host."""

from collections.abc import Iterator

from emr_lint.refactor.legality import Graded
from emr_lint.refactor.suppressions import splits_a_region
from emr_lint.semantics.flow.model import Statement, indices


def moved_comments(graded: Graded) -> dict[int, tuple[int, int]]:
    """By the first variable below it, the lines of each comment that would head nothing in the host."""
    site, removed, found = graded.site, graded.crossing.removed, {}
    source = site.flow.file.source
    for block in site.flow.with_classes().blocks if removed else ():
        for first, *others in _paragraphs(block.statements):
            span = source.start_of(first.comment_line), source.start_of(first.start_line)
            is_left_empty = all(
                each.node.type == "local_variable_declaration" and not each.declares & ~removed
                for each in (first, *others)
            )
            if span[0] < span[1] and is_left_empty and not splits_a_region(site.document.regions, *span):
                found[indices(first.declares)[0]] = span
    return found


def _paragraphs(statements: list[Statement]) -> Iterator[list[Statement]]:
    paragraph = statements[:1]
    for statement in statements[1:]:
        if statement.start_line > paragraph[-1].end_line + 1:
            yield paragraph
            paragraph = []
        paragraph.append(statement)
    yield paragraph
