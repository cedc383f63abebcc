"""Tells our own reports from other files, so that a path in the configuration replaces only those."""

import re
from pathlib import Path

from emr_lint.base.errors import EmrLintError

_ENOUGH = 4096
_STARTS = (
    rb"\Z",
    rb'\{\s*"version": \d+,\s*"summary": \{\s*"files": \d+,\s*"methods"',
    rb'\{\s*"(?:runs|version|\$schema)".{0,400}"driver": \{\s*"name": "emr-lint"',
    rb'\[(?:\]\n\Z|\n  \{\n    "description": )',
    rb'<\?xml [^>]*>\n<checkstyle version="8.0"'
    rb'(?: />|>\n</checkstyle>|>\s*<file [^\n]*\n[^\n]*source="emr-lint\.)',
    rb"## emr-lint\n\nChecked \d",
    rb"(?i:<!doctype html>).*<title>emr-lint\b",
)
_LAST_LINE = rb"(?:^|\n)Checked [\d,]+ (?:changed )?methods? in [\d,]+ files?: [^\n]*\n\Z"


def require_replaceable(file: Path) -> None:
    if not file.is_file():
        return
    with file.open("rb") as stream:
        start = stream.read(_ENOUGH)
        stream.seek(max(0, file.stat().st_size - _ENOUGH))
        end = stream.read()
    if not any(re.match(pattern, start, re.DOTALL) for pattern in _STARTS) and not re.search(_LAST_LINE, end):
        raise EmrLintError(
            f"the configuration sends a report to {file}, which is not a report of emr-lint. "
            "Name another file there, or delete this one first."
        )
