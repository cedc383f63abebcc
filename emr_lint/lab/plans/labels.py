"""Reads the model-labelled plans and grades of names. data/README.md has the formats."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import pandas as pd

from emr_lint.base.errors import EmrLintError
from emr_lint.java.declarations import Method
from emr_lint.lab.dataset import Dataset
from emr_lint.refactor.document import Document

PLANS, NAMES = "plans.csv", "names.csv"
GRADES = ("good", "weak", "misleading")
_OF_A_METHOD = {"project": str, "blob": str, "path": str, "method": str, "start_line": int, "end_line": int}
_OWN_COLUMNS = {PLANS: ("plan", "others"), NAMES: ("step", *GRADES)}
_STEP = re.compile(r"(=?)(\d+)-(\d+) ?(\w*)")


class LabelledStep(NamedTuple):
    """One that is not `is_planned` is acceptable too."""

    first_line: int
    last_line: int
    name: str
    is_expression: bool
    is_planned: bool


class LabelledPlan(NamedTuple):
    document: Document
    method: Method
    steps: list[LabelledStep]


def labelled_rows(dataset: Dataset, file_name: str, split: str) -> pd.DataFrame:
    """Those of one split's projects, as `Dataset.read` takes them. A data set need not have the file."""
    if not (path := dataset.folder / file_name).exists():
        return pd.DataFrame(columns=["project"])
    names = [project.name for project in dataset.projects if project.split == split]
    columns = _OF_A_METHOD | dict.fromkeys(_OWN_COLUMNS[file_name], str)
    try:
        rows = pd.read_csv(path, usecols=list(columns), dtype=columns, keep_default_na=False)
    except (OSError, ValueError) as error:
        raise EmrLintError(f"{path} cannot be read: {error}") from error
    return rows[rows["project"].isin(names)].assign(time=0)


def labelled_plans(dataset: Dataset, split: str) -> Iterator[LabelledPlan]:
    for row, file, method in dataset.read(labelled_rows(dataset, PLANS, split), whole_files=True):
        steps = _steps_in(row.plan, is_planned=True) + _steps_in(row.others, is_planned=False)
        yield LabelledPlan(Document(file), method, steps)


def graded_steps(dataset: Dataset, split: str) -> Iterator[tuple[LabelledPlan, dict[str, str]]]:
    """Each as a plan of one step, with the grade of each name."""
    document = None
    for row, file, method in dataset.read(labelled_rows(dataset, NAMES, split), whole_files=True):
        document = document if document and document.file is file else Document(file)
        grades = {name: grade for grade in GRADES for name in getattr(row, grade).split()}
        yield LabelledPlan(document, method, _steps_in(row.step, is_planned=True)), grades


def _steps_in(text: str, *, is_planned: bool) -> list[LabelledStep]:
    return [
        LabelledStep(int(first), int(last), name, bool(sign), is_planned)
        for sign, first, last, name in _STEP.findall(text)
    ]
