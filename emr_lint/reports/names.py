"""What `names` prints."""

from collections.abc import Iterator
from pathlib import Path

import click

from emr_lint.engine.names import Survey
from emr_lint.reports import wording
from emr_lint.reports.json import dump
from emr_lint.reports.text import printable


def as_json(root: Path, found: Survey) -> str:
    return dump(
        [remark._asdict() | {"path": wording.for_programs(root, remark.path)} for remark in found.remarks]
    )


def as_lines(root: Path, found: Survey) -> Iterator[str]:
    for remark in found.remarks:
        place = printable(f"{wording.from_here(root, remark.path)}:{remark.line}:")
        yield f"{click.style(place, bold=True)} {printable(remark.message)}\n"


def notes(root: Path, found: Survey) -> Iterator[str]:
    for entry in found.not_analysed:
        yield f"{wording.from_here(root, entry.path)}: {wording.not_analysed(entry)}"
    if found.teachers < 2:
        yield f"Only spelling was checked: conventions come from other files, and {root} has too few."
        return
    unusual = wording.count(len(found.remarks), "unusual name")
    skipped = f" Skipped {found.skipped:,} test, generated or excluded." if found.skipped else ""
    yield f"Checked {wording.count(found.files, 'file')} against {found.teachers:,}: {unusual}.{skipped}"
