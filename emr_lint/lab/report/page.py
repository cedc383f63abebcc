"""Gathers the sections, and fills the template."""

import functools
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from emr_lint import __version__
from emr_lint.lab import sampling, study
from emr_lint.lab.commits.section import section as commit_intent
from emr_lint.lab.dataset import Dataset
from emr_lint.lab.evaluation.run import evaluate
from emr_lint.lab.report import comparison, models, overview, violins
from emr_lint.lab.report.blocks import Section
from emr_lint.lab.results import Results, TooLittleDataError
from emr_lint.lab.score.table import feature_table
from emr_lint.lab.study.table import with_features
from emr_lint.reports.html.templates import template

_TIMELINES = 4


def sections_of(
    dataset: Dataset,
    trained: Results | None,
    evaluation: Results | None,
    sample: int | None,
    cache: Path | None,
    jobs: int | None,
) -> list[Section]:
    """Runs the study and the evaluation unless their results are given."""
    study_rows = study.training_rows(dataset, sample, cache, jobs)
    methods = dataset.methods()
    changed = sampling.sample_sparing_positives(methods, sample)
    busiest = changed.groupby("project").weight.sum().nlargest(_TIMELINES).index
    intent = commit_intent(dataset, sorted(busiest))
    results = functools.cache(lambda: trained or study.run_study(study_rows, jobs)[1])

    def compare() -> list[Section]:
        rows = sampling.sample_sparing_positives(comparison.judged_rows(methods, study_rows), sample)
        measured = feature_table(dataset, with_features(dataset, rows, cache, jobs), jobs)
        return [comparison.section(measured, study_rows, results)]

    return [
        *_if_possible(comparison.TITLE, compare),
        overview.section(dataset),
        violins.section(study_rows, with_features(dataset, changed, cache, jobs)),
        *_if_possible(models.STUDY_TITLE, lambda: [models.study_section(results())]),
        *_if_possible(
            "Evaluation",
            lambda: models.evaluation_sections(evaluation or evaluate(dataset, (), sample, cache, jobs)),
        ),
        *([intent] if intent else []),
    ]


def render(sections: Sequence[Section]) -> str:
    return template(__package__, "page.html").render(sections=sections, version=__version__)


def _if_possible(title: str, make: Callable[[], Iterable[Section]]) -> list[Section]:
    try:
        return list(make())
    except TooLittleDataError as error:
        return [Section(title, f"Not run: {error}", [])]
