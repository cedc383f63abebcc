"""The report for people. It is styled with escape codes, which `click.echo` drops off a terminal."""

from collections.abc import Iterable, Iterator, Sequence

from click import style

from emr_lint.base.findings import Finding, Report
from emr_lint.project.catalog import EXTRACT_METHOD, IN_FULL_IN_A_TERMINAL
from emr_lint.reports import wording
from emr_lint.reports.text import for_a_log, printable

_COLOURS = {"error": "red", "warning": "yellow", "note": "cyan"}
_MOST_NOTICES = 10
_EXCERPT_LINES = 8
_EXCERPT_WIDTH = 104


def render(report: Report) -> Iterator[str]:
    in_full = IN_FULL_IN_A_TERMINAL if report.max_findings is None else report.max_findings
    worst, listed = report.shown[:in_full], report.shown[in_full:]
    program = wording.own_program() if listed or any(finding.extractions for finding in worst) else ""
    for finding in worst:
        path = wording.from_here(report.root, finding.path)
        yield _text([*_complaint(finding, path, report.compared), *_advice(finding, path, program), ""])
    for finding in listed:
        yield _text(_complaint(finding, wording.from_here(report.root, finding.path), report.compared))
    if listed:
        others = f"run `{printable(program)} explain FILE:LINE`, or add `--max-findings {len(report.shown)}`"
        yield _text(["", f"Only the worst {in_full} are shown in full. For the others, {others}."])
    yield _text(_closing(report))


def _text(lines: Iterable[str]) -> str:
    return for_a_log("\n".join([*lines, ""]))


def _closing(report: Report) -> list[str]:
    lines = []
    for entry in report.not_analysed:
        place = _place(wording.from_here(report.root, entry.path), entry.start_line)
        lines.append(f"{place} {printable(wording.not_analysed(entry))}")
    for path, message in report.notices[:_MOST_NOTICES]:
        lines.append(f"{_place(wording.from_here(report.root, path), None)} {printable(message)}")
    if len(report.notices) > _MOST_NOTICES:
        lines.append(
            f"--format json lists {wording.count(len(report.notices) - _MOST_NOTICES, 'more notice')}."
        )
    if report.compared and any(finding.fails for finding in report.findings):
        lines.append("To keep a method as it is, put `// emr-lint: ignore` above it.")
    return [*lines, wording.summary(report)]


def excerpt(code: Sequence[str], first_line: int, most: int | None = _EXCERPT_LINES) -> Iterator[str]:
    """Numbered lines without their common indentation; of more than `most`, only the start and the end."""
    # A whole file may be one line.
    cut = 10 * _EXCERPT_WIDTH if most else None
    numbered = [(number, line[:cut].expandtabs(4).rstrip()) for number, line in enumerate(code, first_line)]
    if most and len(numbered) > most:
        numbered = [*numbered[: most - 3], (0, ""), *numbered[-2:]]
    margin = min((len(line) - len(line.lstrip()) for _, line in numbered if line), default=0)
    width = len(str(first_line + len(code) - 1)) + 4
    for number, line in numbered:
        text = printable(line[margin:])
        if most and len(text) > _EXCERPT_WIDTH:
            text = text[: _EXCERPT_WIDTH - 3] + "..."
        yield style(f"{number or '...':>{width}} |", dim=True) + f" {text}".rstrip()


def _complaint(finding: Finding, path: str, compared: bool) -> Iterator[str]:
    level = wording.level(finding)
    label = style(f"{'advice' if finding.is_advice else level}:", fg=_COLOURS[level], bold=True)
    facts = [finding.rule, finding.status] if compared else [finding.rule]
    if finding.rule == EXTRACT_METHOD:
        facts.append(f"score {finding.score:.3f}")
    yield f"{_place(path, finding.line)} {label} {printable(finding.message)} " + style(
        f"[{', '.join(facts)}]", dim=True
    )
    yield from (f"  - {printable(wording.as_sentence(reason))}" for reason in finding.reasons)


def _advice(finding: Finding, path: str, program: str) -> Iterator[str]:
    if not finding.extractions:
        yield from excerpt(
            finding.code_of(finding.line, min(finding.line + 2, finding.end_line)), finding.line
        )
    for extraction in sorted(
        finding.extractions[: wording.MOST_STEPS_SAID], key=lambda each: each.start_line
    ):
        doubt = "" if extraction.is_name_sure else style(" (the name is a guess)", dim=True)
        yield f"  {wording.offer(extraction)} {style(printable(extraction.signature), fg='green')}{doubt}"
        if extraction is finding.extractions[0]:
            yield from excerpt(
                finding.code_of(extraction.start_line, extraction.end_line), extraction.start_line
            )
        yield from (f"    {printable(remark)}" for remark in wording.remarks(extraction, with_doubt=False))
    closing = [wording.further_steps(finding), finding.plan and wording.outlook(finding.plan)]
    yield from (f"  {printable(sentence)}" for sentence in closing if sentence)
    if command := wording.fix_command(finding, path, program):
        yield f"  To do it, run: {style(printable(command), bold=True)}"


def _place(path: str, line: int | None) -> str:
    return style(for_a_log(printable(f"{path}:{line}:" if line else f"{path}:")), bold=True)
