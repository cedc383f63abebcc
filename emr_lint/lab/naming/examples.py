"""Code with the name that it was given, as the namer sees it."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from emr_lint.java.words import words_of
from emr_lint.lab.dataset import Dataset
from emr_lint.lab.plans.examples import labelled_options
from emr_lint.lab.plans.labels import LabelledPlan
from emr_lint.suggest.naming.clues import Clues
from emr_lint.suggest.naming.features import END_TOKEN, STARTS, Encoded, Vocabulary
from emr_lint.suggest.naming.reading import Reading
from emr_lint.suggest.options import options_for_a_plan
from emr_lint.suggest.pieces import Piece, piece_at, piece_of


class NameExample(NamedTuple):
    """`tokens` has what follows each of the name's `starts`, or -1 past its end."""

    row: NDArray[np.int32]
    starts: NDArray[np.int32]
    tokens: NDArray[np.int32]
    offered: NDArray[np.bool_]


def example_of(clues: Clues, name: str, vocabulary: Vocabulary) -> NameExample:
    encoded = Encoded(clues, vocabulary)
    tokens = [*map(encoded.token, words_of(name)), END_TOKEN][:STARTS]
    starts = encoded.table([tuple(tokens[:count]) for count in range(len(tokens))])
    padded = np.array(tokens + [-1] * (STARTS - len(tokens)), np.int32)
    return NameExample(encoded.row, starts, padded, encoded.offered())


def extracted_runs(dataset: Dataset, rows: pd.DataFrame) -> Iterator[tuple[Any, Piece]]:
    """Each row whose lines are a run of whole statements, with that run."""
    for row, file, method in dataset.read(rows[rows["whole"]]):
        if piece := piece_at(file, method, row.first_line, row.last_line):
            yield row, piece


def readings_of(plan: LabelledPlan) -> Iterator[tuple[Reading, str]]:
    """Its steps with their names, but for conditions and exceptions, which are named by rule."""
    options = options_for_a_plan(plan.document, plan.method)
    for index, step in labelled_options(plan, options):
        piece = piece_of(options.graded(index))
        if piece.returns.lower() != "boolean" and piece.role != "exception":
            yield Reading(piece), step.name
