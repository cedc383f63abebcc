"""`names`."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from emr_lint.base.errors import EmrLintError
from emr_lint.cli import EXIT_POLICY, options
from emr_lint.cli.output import emit, notify
from emr_lint.engine.names import RULE, survey, with_source_root
from emr_lint.project.catalog import RULES
from emr_lint.project.config import Config, load_config
from emr_lint.project.files import java_files, project_sources
from emr_lint.reports.names import as_json, as_lines, notes
from emr_lint.rules.naturalness.formatting import as_editorconfig, sure_habits
from emr_lint.rules.naturalness.remarks import TOP


@click.command()
@click.argument("paths", nargs=-1, metavar="[PATH]...", type=click.Path(path_type=Path, readable=False))
@options.terminal_or_json
@click.option(
    "--false-positive-rate",
    "rate",
    type=click.FloatRange(0, 1),
    metavar="SHARE",
    callback=options.reject_nan,
    help="The share of names that may be listed in well-kept code. "
    f"[default: {RULES[RULE].options['false-positive-rate']}]",
)
@click.option(
    "--top",
    type=click.IntRange(1),
    default=TOP,
    show_default=True,
    metavar="K",
    help="Suggest up to K names.",
)
@click.option("--include-tests", is_flag=True, default=None, help="Check the names in tests too.")
@click.option(
    "--editorconfig", is_flag=True, help="Print the formatting that the files agree on, as an .editorconfig."
)
@options.output
@click.option("--force", is_flag=True, help="Let --editorconfig replace the file that --output names.")
@options.strict
@options.config
@options.jobs
def names(
    paths: Sequence[Path],
    format_name: str,
    rate: float | None,
    top: int,
    editorconfig: bool,
    output: Path | None,
    force: bool,
    config_file: Path | None,
    **flags: Any,
) -> int:
    """List misspelt, meaningless and cryptic names that the project itself has a better name for.

    The conventions come from the files around each one, whatever PATH is.
    """
    is_precious = output is not None and (editorconfig or output.name == ".editorconfig")
    if output and is_precious and os.path.lexists(output) and not force:
        raise EmrLintError(
            f"{output} exists. Leave out --output and merge by hand, or replace it with --force."
        )
    config = load_config(config_file, flags, paths)
    files = java_files(paths)
    if editorconfig:
        emit(_editorconfig(config, files), output)
        return 0
    config = with_source_root(config, files[0]) if files else config
    found = survey(config, files, rate, top)
    is_json = format_name == "json"
    emit(as_json(config.root, found) if is_json else "".join(as_lines(config.root, found)), output)
    for line in notes(config.root, found):
        notify(line)
    return EXIT_POLICY if found.not_analysed and config.strict else 0


def _editorconfig(config: Config, files: Sequence[str]) -> str:
    wanted = set(map(config.relative, files))
    habits = sure_habits(source for path, source in project_sources(config) if path in wanted)
    if not habits:
        raise EmrLintError(
            "no formatting is shared by three files or more. Name a folder with more Java files."
        )
    return as_editorconfig(habits)
