"""`lab train`."""

from collections.abc import Sequence
from pathlib import Path

import click

from emr_lint.cli import options
from emr_lint.cli.lab import options as lab_options
from emr_lint.lab import naming, plans, ranges, study
from emr_lint.lab.commits.train import ENCODER, Distilling, train_commits
from emr_lint.lab.dataset import Dataset
from emr_lint.lab.naturalness import train_conventions
from emr_lint.lab.score.train import train as train_score
from emr_lint.reports.text import printable

# What each model learns from, by the name of its parameter.
_NEEDS = {
    "score": ["dataset"],
    "ranges": ["dataset"],
    "steps": ["dataset"],
    "naming": ["dataset"],
    "conventions": ["dataset"],
    "study": ["dataset"],
    "readability": ["ratings", "snippets", "sources"],
    "commits": ["messages"],
}
_DEFAULT_MODELS = ("score", "ranges", "naming")
_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command()
@click.argument("dataset", type=_FOLDER, required=False)
@click.option(
    "--only",
    "models",
    type=click.Choice(list(_NEEDS)),
    multiple=True,
    default=_DEFAULT_MODELS,
    help=f"Train this model. Can be repeated. [default: {', '.join(_DEFAULT_MODELS)}]",
)
@click.option(
    "--output",
    "-o",
    type=click.Path(file_okay=False, path_type=Path),
    default="models",
    help="Write each model to a folder of its name in here. [default: models]",
)
@lab_options.repos
@options.jobs
@lab_options.sample(default=study.DEFAULT_SAMPLE)
@lab_options.cache
@click.option("--ratings", type=_FILE, help="For readability: the CSV file of people's ratings.")
@click.option(
    "--snippets", type=_FOLDER, help="For readability: the folder that the ratings' paths start from."
)
@click.option("--sources", type=_FOLDER, multiple=True, help="For readability: Java code to calibrate on.")
@click.option("--messages", type=_FILE, multiple=True, help="For commits: JSON Lines of labelled messages.")
@click.option(
    "--unlabelled",
    type=_FILE,
    help="For commits: also distil a network on these NUL-separated messages. Needs the `torch` extra.",
)
@click.option(
    "--teacher-messages", type=_FILE, multiple=True, help="With --unlabelled: more labelled messages."
)
@click.option(
    "--encoder",
    default=ENCODER,
    help=f"With --unlabelled: a folder, or a model to download. [default: {ENCODER}]",
)
def train(
    dataset: Path,
    models: Sequence[str],
    output: Path,
    repos: Path | None,
    jobs: int | None,
    sample: int,
    cache: Path | None,
    ratings: Path,
    snippets: Path,
    sources: Sequence[Path],
    messages: Sequence[Path],
    unlabelled: Path | None,
    teacher_messages: Sequence[Path],
    encoder: str,
) -> None:
    """Train models on the training projects of DATASET, a folder written by `lab mine`.

    `study` trains the study's five classifiers; --sample and --cache are for it alone. `readability` and
    `commits` learn from other data, and need no DATASET.
    """
    _require_inputs(click.get_current_context(), models)
    if teacher_messages and not unlabelled:
        raise click.UsageError("--teacher-messages is of use only with --unlabelled.")
    for model in dict.fromkeys(models):
        folder = output / model
        match model:
            case "score":
                summary = train_score(Dataset(dataset, repos), folder, jobs)
            case "ranges":
                summary = ranges.train(Dataset(dataset, repos), folder)
            case "steps":
                summary = plans.train(Dataset(dataset, repos), folder)
            case "naming":
                summary = naming.train(Dataset(dataset, repos), folder)
            case "conventions":
                summary = train_conventions(Dataset(dataset, repos), folder)
            case "study":
                summary = study.train(Dataset(dataset, repos), folder, sample=sample, cache=cache, jobs=jobs)
            case "readability":
                from emr_lint.lab.readability.train import train_readability

                summary = train_readability(ratings, snippets, sources, folder)
            case _:
                distilling = Distilling(unlabelled, teacher_messages, encoder) if unlabelled else None
                summary = train_commits(messages, folder, distilling)
        click.echo(f"{summary}\nWrote {printable(str(folder))}.")


def _require_inputs(context: click.Context, models: Sequence[str]) -> None:
    """Before any training, which takes minutes."""
    for model in models:
        for parameter in context.command.params:
            if parameter.name in _NEEDS[model] and not context.params[parameter.name]:
                raise click.MissingParameter(f"The {model} model learns from it.", context, parameter)
