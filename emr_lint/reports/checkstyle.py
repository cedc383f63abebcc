"""Checkstyle's XML, which Jenkins, reviewdog and many other tools read."""

from collections.abc import Iterator
from xml.etree import ElementTree

from emr_lint.base.findings import Finding, NotAnalysed, Report
from emr_lint.reports import wording
from emr_lint.reports.text import printable

_SEVERITIES = {"error": "error", "warning": "warning", "note": "info"}


def render(report: Report) -> Iterator[str]:
    by_file: dict[str, list[Finding | NotAnalysed]] = {}
    entries: list[Finding | NotAnalysed] = [*report.shown, *report.not_analysed]
    for entry in entries:
        by_file.setdefault(entry.path, []).append(entry)
    yield '<?xml version="1.0" encoding="UTF-8"?>\n<checkstyle version="8.0">\n'
    for path, entries in by_file.items():
        file = ElementTree.Element("file", name=printable(wording.for_programs(report.root, path)))
        file.extend(map(_error, entries))
        ElementTree.indent(file, level=1)
        yield f"  {ElementTree.tostring(file, 'unicode')}\n"
    yield "</checkstyle>\n"


def _error(entry: Finding | NotAnalysed) -> ElementTree.Element:
    if isinstance(entry, Finding):
        line, severity, rule = entry.line, _SEVERITIES[wording.level(entry)], entry.rule
        message = " ".join(wording.sentences(entry))
    else:
        line, severity, rule = entry.start_line or 1, "info", "not-analysed"
        message = wording.not_analysed(entry)
    place = {"line": str(line), "column": "1"}
    return ElementTree.Element(
        "error", place, severity=severity, message=printable(message), source=f"emr-lint.{rule}"
    )
