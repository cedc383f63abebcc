"""Workflow commands, which GitHub Actions turns into annotations."""

from collections.abc import Iterator

from emr_lint.base.findings import Report
from emr_lint.reports import wording
from emr_lint.reports.text import printable

_COMMANDS = {"error": "error", "warning": "warning", "note": "notice"}


def render(report: Report) -> Iterator[str]:
    for finding in report.shown:
        yield _command(
            _COMMANDS[wording.level(finding)],
            wording.sentences(finding),
            file=finding.path,
            line=finding.line,
            title=f"emr-lint: {finding.title}",
        )
    for entry in report.not_analysed:
        place = {"file": entry.path, "line": entry.start_line or 1}
        yield _command("warning", [wording.not_analysed(entry)], **place, title="emr-lint: not analysed")
    for path, message in report.notices:
        yield _command("notice", [message], file=path, title="emr-lint")
    yield f"{wording.summary(report)}\n"


def _command(name: str, sentences: list[str], **properties: object) -> str:
    pairs = ",".join(f"{key}={_property(str(value))}" for key, value in properties.items())
    return f"::{name} {pairs}::{'%0A'.join(map(_data, sentences))}\n"


def _data(text: str) -> str:
    return printable(text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A"))


def _property(text: str) -> str:
    return _data(text).replace(":", "%3A").replace(",", "%2C")
