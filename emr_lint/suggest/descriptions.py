"""Turns steps and options into the records that reports are made from."""

from emr_lint.base.findings import Extraction
from emr_lint.java.source import Source
from emr_lint.refactor.draft import Span, Step
from emr_lint.refactor.legality import Graded
from emr_lint.refactor.ranges import range_of
from emr_lint.suggest.free_names import FreeNames


def of_step(source: Source, step: Step, names: FreeNames | None) -> Extraction:
    is_own_choice = names is not None and not step.is_existing
    return Extraction(
        *_lines(source, step.span),
        name=step.name,
        signature=step.signature,
        safe=True,
        repeats=tuple(_lines(source, span) for span in sorted(step.repeats)),
        range=range_of(source, step.span, is_expression=step.is_expression),
        code=step.code,
        names=names.others if names and is_own_choice else (),
        is_name_sure=not (names and is_own_choice) or names.best.is_sure,
        is_expression=step.is_expression,
        is_existing=step.is_existing,
        is_lifted=step.is_lifted,
    )


def of_refused(graded: Graded, span: Span, names: FreeNames) -> Extraction:
    """With no types, some of which may be unknown."""
    assert graded.refusal
    document, name = graded.site.document, names.best.text
    signature = f"{name}({', '.join(slot.name for slot in graded.signature.parameters)})"
    is_expression = not graded.selection.run
    text = range_of(document.source, span, is_expression=is_expression)
    lines = _lines(document.file.source, span)
    return Extraction(
        *lines, name, signature, False, graded.refusal.reason, range=text, is_expression=is_expression
    )


def _lines(source: Source, span: Span) -> tuple[int, int]:
    return source.line_of(span[0]), source.line_of(span[1] - 1)
