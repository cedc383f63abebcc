"""The sentences and paths that several formats share."""

import os
import shlex
import sys
from pathlib import Path

from emr_lint.base.findings import Extraction, Finding, NotAnalysed, Plan, Report

MOST_STEPS_SAID = 5


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def span(first: int, last: int) -> str:
    return f"line {first}" if first == last else f"lines {first}-{last}"


def offer(extraction: Extraction) -> str:
    """The start of a sentence that the new method's signature completes."""
    place = span(extraction.start_line, extraction.end_line)
    subject = f"The expression on {place}" if extraction.is_expression else place.capitalize()
    return f"{subject} can {'call the existing' if extraction.is_existing else 'become'}"


def remarks(extraction: Extraction, *, with_doubt: bool = True) -> list[str]:
    sentences = []
    if extraction.repeats:
        places = " and ".join(span(*repeat) for repeat in extraction.repeats)
        sentences.append(f"The same code also stands at {places}, and will call it too.")
    if not extraction.safe:
        sentences.append(f"Do this one by hand: {(extraction.refusal or '').rstrip('.')}.")
    elif with_doubt and not extraction.is_name_sure:
        sentences.append("The name is a guess.")
    return sentences


def outlook(plan: Plan) -> str:
    """What a reader must know of a plan beyond its steps. Most have nothing."""
    if plan.obstacle:
        opening = "These steps are not enough" if plan.steps else "It has to be split by hand"
        return f"{opening}: {plan.obstacle}."
    return (
        ""
        if plan.steps
        else "The fix for another method in this file, which has the same code, clears it too."
    )


def fix_command(finding: Finding, path: str, program: str = "emr-lint") -> str | None:
    """It makes the plan that is shown or refuses, wherever the method has moved to in the meantime."""
    if not finding.plan or not finding.plan.steps:
        return None
    method, *options = finding.plan.arguments
    return f"{program} fix {shlex.join([as_argument(path, method), *options])}"


def own_program() -> str:
    """How to call this installation from the user's shell.

    A hook's own folder is on the PATH only for the hook.
    """
    from shutil import which

    script = which("emr-lint", path=os.path.dirname(sys.executable))
    found = None if "PRE_COMMIT" in os.environ else which("emr-lint")
    if found and (script is None or os.path.samefile(found, script)):
        return "emr-lint"
    return shlex.quote(script) if script else f"{shlex.quote(sys.executable)} -m emr_lint"


def as_argument(path: str, place: int | str) -> str:
    """FILE:LINE or FILE:METHOD, spelt so that it is not taken for an option."""
    return f"{'./' if path.startswith('-') else ''}{path}:{place}"


def sentences(finding: Finding) -> list[str]:
    """All that a finding says, as plain text."""
    said = [finding.message, *map(as_sentence, finding.reasons)]
    for extraction in finding.extractions[:MOST_STEPS_SAID]:
        said += [f"{offer(extraction)} {extraction.signature}.", *remarks(extraction)]
    said += filter(None, [further_steps(finding), finding.plan and outlook(finding.plan)])
    if command := fix_command(finding, finding.path):
        said.append(f"To do it, run: {command}")
    return said


def further_steps(finding: Finding) -> str:
    unsaid = len(finding.extractions) - MOST_STEPS_SAID
    return f"The plan has {count(unsaid, 'more step')}." if unsaid > 0 else ""


def as_sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:].rstrip('.')}."


def not_analysed(entry: NotAnalysed) -> str:
    what = "This file"
    if entry.start_line and entry.end_line:
        lines = span(entry.start_line, entry.end_line)
        what = f"Method {entry.method} ({lines})" if entry.method else f"The code at {lines}"
    return f"{what} was not analysed: {entry.reason}."


def summary(report: Report) -> str:
    methods = count(report.methods, "changed method" if report.compared else "method")
    parts = [f"Checked {methods} in {count(report.files, 'file')}: {_tally(report)}."]
    if report.skipped:
        parts.append(
            f"Skipped {', '.join(count(n, f'{cause} file') for cause, n in report.skipped.items())}."
        )
    if report.not_analysed:
        parts.append(f"Not analysed: {count(len(report.not_analysed), 'place')}.")
    return " ".join(parts)


def _tally(report: Report) -> str:
    if not report.findings:
        return "no findings"
    tally = count(len(report.findings), "finding")
    if report.compared:
        statuses = [finding.status for finding in report.findings]
        tally += f" ({', '.join(f'{statuses.count(name)} {name}' for name in dict.fromkeys(statuses))})"
    hidden = len(report.findings) - len(report.shown)
    return f"{tally}, {hidden:,} not shown" if hidden else tally


def from_here(root: Path, path: str) -> str:
    """A path that opens from the working directory."""
    here, file = Path.cwd(), root / path
    is_near = here.is_relative_to(root) or root.is_relative_to(here)
    return Path(os.path.relpath(file, here) if is_near else file).as_posix()


def for_programs(root: Path, path: str) -> str:
    """From the project's root, for a run inside the project."""
    return path if Path.cwd().is_relative_to(root) else from_here(root, path)


def fingerprint(identity: str) -> str:
    from hashlib import sha256

    return sha256(identity.encode("utf-8", "surrogateescape")).hexdigest()[:32]


def level(finding: Finding) -> str:
    """`error`, `warning` or `note`: whether it fails the run, and else whether the change is to blame."""
    return "error" if finding.fails else "note" if finding.status == "existing" else "warning"
