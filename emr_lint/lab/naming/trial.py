"""The namer's part in `lab evaluate`. It learns from the given rows alone, without other methods."""

from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

from emr_lint.lab.dataset import Dataset
from emr_lint.lab.naming import fitted, save, vocabulary_of
from emr_lint.lab.naming.examples import example_of, extracted_runs
from emr_lint.lab.naming.measure import rule_based_name
from emr_lint.suggest.naming import Namer
from emr_lint.suggest.naming.clues import Clues
from emr_lint.suggest.naming.reading import Reading


class Trial:
    def __init__(self, dataset: Dataset, rows: pd.DataFrame, cache: Path | None, jobs: int | None) -> None:
        """Reading a row takes a few milliseconds, so nothing is cached or spread over processes."""
        self._dataset = dataset
        self.rows = rows[rows.index.isin([row.Index for row, _ in extracted_runs(dataset, rows)])]

    def predict(
        self, train: pd.DataFrame, validation: pd.DataFrame, test: pd.DataFrame
    ) -> dict[str, pd.Series]:
        vocabulary = vocabulary_of(zip(train["new_method"], train["project"], strict=True))
        examples = [
            example_of(Clues(Reading(piece)), row.new_method, vocabulary)
            for row, piece in extracted_runs(self._dataset, train)
        ]
        with TemporaryDirectory() as folder:
            save(fitted(examples, [], vocabulary), vocabulary, Path(folder))
            namer = Namer(Path(folder))
        commonest = train["new_method"].mode()[0]
        answers = {
            row.Index: {
                "namer": [next(namer.names_for(piece)).text],
                "rules": [rule_based_name(Reading(piece))],
                "most frequent name": [commonest],
            }
            for row, piece in extracted_runs(self._dataset, test)
        }
        return dict(pd.DataFrame.from_dict(answers, orient="index").loc[test.index].items())
