"""`emr-lint fix`"""

import re
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO

import click

from emr_lint.base.errors import EmrLintError
from emr_lint.base.progress import track
from emr_lint.cli import EXIT_POLICY, options
from emr_lint.cli.fix_questions import ask_about
from emr_lint.cli.output import emit, notify
from emr_lint.engine.check import selection
from emr_lint.engine.fix import plan_files
from emr_lint.engine.fix.fixer import fix_files
from emr_lint.engine.fix.jobs import found_jobs, named_jobs
from emr_lint.engine.fix.records import FileFix, Job, Request
from emr_lint.engine.fix.saving import obstacle_to_saving, saved
from emr_lint.java.syntax import as_bytes
from emr_lint.project import targets
from emr_lint.project.config import Config, load_config
from emr_lint.refactor.clashes import is_method_name
from emr_lint.refactor.ranges import Range, parse_range
from emr_lint.reports import fixes as words
from emr_lint.reports import wording
from emr_lint.reports.patch import patch_lines
from emr_lint.reports.text import for_a_log, printable

# A patch must keep form feeds, and the bytes of an encoding other than UTF-8.
_BETWEEN_KEPT = re.compile(r"[^\f\udc80-\udcff]+")
_COLOURS = {"+": "green", "-": "red", "@": "cyan"}


def _range(ctx: click.Context, option: click.Parameter, value: str | None) -> Range | None:
    lines = parse_range(value) if value is not None else None
    if value is not None and lines is None:
        raise click.BadParameter(
            "expected a first and a last line, as in 88-104, or with columns, as in 88:13-89:40."
        )
    return lines


def _name(ctx: click.Context, option: click.Parameter, value: str | None) -> str | None:
    if value is not None and not is_method_name(value):
        raise EmrLintError(f"`{value}` is not a Java method name. Give one such as applyDiscounts.")
    return value


@click.command()
@click.argument("arguments", nargs=-1, metavar="[FILE:LINE|FILE:METHOD|PATH]...")
@click.option("--staged", is_flag=True, help="Fix what `check --staged` would fail, in the working tree.")
@click.option("--since", metavar="REV", help="Fix what `check --diff REV` would fail.")
@click.option(
    "--steps", type=click.IntRange(min=1), metavar="N", help="Take only the first N steps of each plan."
)
@click.option(
    "--lines", metavar="A-B|A:C-B:D", callback=_range, help="Extract just these lines, or this expression."
)
@click.option("--name", metavar="NAME", callback=_name, help="Take one step, and give its method this name.")
@click.option("--interactive", is_flag=True, help="Ask about each step.")
@click.option(
    "--diff", is_flag=True, help="Print the patch, or with --format json the plan, and change nothing."
)
@click.option(
    "--plan", type=click.File("rb"), metavar="FILE", help="Apply a plan, with names changed or steps removed."
)
@click.option("--keep-duplicates", is_flag=True, help="Leave other copies of the extracted code alone.")
@click.option("--expect", metavar="DIGEST", help="Refuse unless the change is the one that a report showed.")
@click.option("--include-tests", is_flag=True, default=None, help="Fix test code too.")
@options.terminal_or_json
@options.together(options.threshold, options.max_cognitive, options.model, options.config, options.jobs)
def fix(
    arguments: Sequence[str],
    staged: bool,
    since: str | None,
    steps: int | None,
    lines: Range | None,
    name: str | None,
    interactive: bool,
    diff: bool,
    plan: BinaryIO | None,
    keep_duplicates: bool,
    expect: str | None,
    format_name: str,
    config_file: Path | None,
    **flags: Any,
) -> int:
    """Split methods until none is flagged: those named, all in some files and folders, or those of a change.

    What cannot be shown to be safe is refused. The exit code is 1 after a refusal, or if findings remain.
    """
    places = [targets.split(each) for each in arguments if targets.is_place(each)]
    paths = [Path(each) for each in arguments if not targets.is_place(each)]
    request = Request(lines, name, steps, expect, shares=not keep_duplicates)
    _check_usage(places, paths, request, [staged, since is not None], plan is not None, interactive)
    stored = plan_files.read_plan(plan.read(plan_files.MAX_BYTES + 1), plan.name) if plan else []
    named = [each.path for each in places] + [each.path for each in stored]
    config = load_config(config_file, flags, [*filter(Path.exists, named), *paths])
    files: Iterable[FileFix]
    if plan:
        files = _all_or_none(list(plan_files.replayed(config, stored)), is_preview=diff)
    else:
        jobs = named_jobs(config, places) if places else _jobs(config, paths, staged, since)
        request = request._replace(scores_steps=format_name == "json")
        files = fix_files(config, jobs, request, ask_about if interactive else None)
        files = files if interactive or (diff and sys.stdout.isatty()) else track(files, len(jobs), "Fixing")
    return _finish(config, files, request, is_preview=diff, is_json=format_name == "json")


def _check_usage(
    places: list[targets.Place],
    paths: list[Path],
    request: Request,
    changes: list[bool],
    has_plan: bool,
    is_interactive: bool,
) -> None:
    if has_plan and (places or paths or any(changes) or is_interactive or request != Request()):
        raise click.UsageError("--plan says all that is to be done; give it no targets and no other steps.")
    if not (has_plan or places or paths or any(changes)):
        raise click.UsageError(
            "give FILE:LINE, FILE:METHOD, files or folders, --staged or --since. `fix .` fixes everything."
        )
    if all(changes):
        raise click.UsageError("--staged and --since exclude each other; give one of them.")
    if places and (paths or any(changes)):
        raise click.UsageError("give either methods, or files, folders and changes.")
    if (request.is_one_step or request.expect) and len(places) != 1:
        raise click.UsageError("--lines, --name and --expect need one FILE:LINE or FILE:METHOD.")
    if request.is_one_step and is_interactive:
        raise click.UsageError("--interactive asks for ranges and names; leave out --lines and --name.")


def _jobs(config: Config, paths: list[Path], staged: bool, since: str | None) -> list[Job]:
    if since == "":
        raise click.UsageError("--since got an empty revision; give a branch or a commit.")
    if staged:
        chosen = selection.staged(config, paths)
    else:
        chosen = selection.since(config, since, paths) if since else selection.scan(config, paths)
    jobs, report = found_jobs(config, chosen, partial(track, label="Checking"))
    for entry in report.not_analysed:
        notify(f"{wording.from_here(config.root, entry.path)}: {wording.not_analysed(entry)}")
    if report.skipped and not report.files:
        notify(wording.summary(report))
    return jobs


def _all_or_none(files: list[FileFix], *, is_preview: bool) -> list[FileFix]:
    """A plan with one bad step changes nothing."""
    if not is_preview:
        files = [file.refused(obstacle) if (obstacle := obstacle_to_saving(file)) else file for file in files]
    refused = [
        file._replace(after=file.before, fixes=[each for each in file.fixes if each.refusal])
        for file in files
    ]
    return refused if any(file.fixes for file in refused) else files


def _finish(
    config: Config, files: Iterable[FileFix], request: Request, *, is_preview: bool, is_json: bool
) -> int:
    done: list[tuple[str, FileFix]] = []
    for file in files:
        file, path = file if is_preview else saved(file), config.relative(file.path.resolve())
        if is_preview and not is_json:
            _print_patch(file, path)
        elif not is_json:
            said = chain.from_iterable(words.steps_taken(_shown(config, file), each) for each in file.fixes)
            emit(for_a_log("".join(printable(line) + "\n" for line in said)))
        # Only the plan needs the file's bytes any longer.
        done.append((path, file if is_json else file._replace(before=b"", after=b"", origins=())))
    if is_json:
        emit(words.plan_document(done, config.root, keeps_duplicates=not request.shares))
    fixes = [each for _, file in done for each in file.fixes]
    was_cut = request.is_one_step or request.most_steps is not None
    for _, file in done:
        for left in filter(
            None, (words.what_is_left(_shown(config, file), each, was_cut=was_cut) for each in file.fixes)
        ):
            notify(left)
    is_named = bool(fixes) and fixes[0].is_named
    if not request.is_one_step and not (is_named and (is_preview or all(each.refusal for each in fixes))):
        changed = sum(any(each.plan.steps for each in file.fixes) for _, file in done)
        summary = words.summary(fixes, changed, is_preview=is_preview)
        notify(summary) if is_preview or is_json else emit(summary + "\n")
    return EXIT_POLICY if any(each.has_failed for each in fixes) else 0


def _shown(config: Config, file: FileFix) -> str:
    return (
        wording.from_here(config.root, config.relative(file.path))
        if file.path.is_absolute()
        else str(file.path)
    )


def _print_patch(file: FileFix, path: str) -> None:
    """Text for a person to read, or else the file's own bytes. No tool can patch UTF-16."""
    if file.after == file.before:
        return
    if sys.stdout.isatty() or file.codec.startswith("utf-16"):
        emit(
            click.style(printable(text), fg=_COLOURS.get(text[0])) + end
            for text, end in patch_lines(file, path, file.codec)
        )
        return
    lines = patch_lines(file, path, "utf-8")
    patch = "".join(_BETWEEN_KEPT.sub(lambda part: printable(part[0]), text) + end for text, end in lines)
    with suppress(BrokenPipeError):
        click.echo(as_bytes(patch), nl=False)
