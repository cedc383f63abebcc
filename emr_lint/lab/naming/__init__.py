"""Trains the namer on the training projects' methods and extractions, and on model-labelled names."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from emr_lint.base.errors import EmrLintError
from emr_lint.base.inference import save_model
from emr_lint.java.words import words_of
from emr_lint.lab.dataset import Dataset
from emr_lint.lab.naming.examples import NameExample, example_of, extracted_runs, readings_of
from emr_lint.lab.naming.helpers import named_methods
from emr_lint.lab.naming.judge import UNTRAINED, fit_judge, graded_names
from emr_lint.lab.naming.network import Weights, fit, new_network, serialised
from emr_lint.lab.neural import Schedule
from emr_lint.lab.plans.labels import labelled_plans
from emr_lint.lab.ranges import training_rows
from emr_lint.suggest.naming.clues import Clues
from emr_lint.suggest.naming.features import FEATURES, Vocabulary
from emr_lint.suggest.naming.lexicon import VERBS, singular
from emr_lint.suggest.naming.ranking import KIND, READER, Judge, NameRanker
from emr_lint.suggest.naming.reading import Reading

_METHODS_OF_A_PROJECT = 5000
_PROJECTS_OF_A_WORD = 3
_ON_METHODS = Schedule(epochs=4, batch=256, rate=0.004, decay=0.1)
_ON_EXTRACTIONS = Schedule(epochs=3, batch=128, rate=0.0015, decay=0.3)


def train(dataset: Dataset, out_folder: Path) -> str:
    """Writes the model, and says what it learned from."""
    rows = training_rows(dataset).drop_duplicates(["project", "commit", "new_method"])
    mined = [(Clues(Reading(piece)), row.new_method) for row, piece in extracted_runs(dataset, rows)]
    if not mined:
        raise EmrLintError(
            "the training projects have no extractions. Mine more projects, or longer histories."
        )
    reviewed = [
        (Clues(reading), name)
        for plan in labelled_plans(dataset, "train")
        for reading, name in readings_of(plan)
    ]
    existing = [
        (Clues(reading), name, project.name)
        for project in dataset.projects
        if project.split == "train"
        for reading, name in named_methods(
            dataset.repository(project.name), project.head, _METHODS_OF_A_PROJECT
        )
    ]
    vocabulary = vocabulary_of((name, project) for _, name, project in existing)
    weights = fitted(
        [example_of(clues, name, vocabulary) for clues, name in mined + reviewed],
        [example_of(clues, name, vocabulary) for clues, name, _ in existing],
        vocabulary,
    )
    # The judge weighs what the network writes, so that has to run first.
    save(weights, vocabulary, out_folder)
    save(weights, vocabulary, out_folder, fit_judge(graded_names(dataset, "train", NameRanker(out_folder))))
    return (
        f"Trained the namer on {len(mined):,} extractions, {len(reviewed):,} steps of plans"
        f" and {len(existing):,} other methods."
    )


def vocabulary_of(names: Iterable[tuple[str, str]]) -> Vocabulary:
    """The verbs, and the words that several projects use. Each name comes with its project."""
    uses = {(singular(word), project) for name, project in {*names} for word in words_of(name)}
    projects = Counter(stem for stem, _ in sorted(uses))
    usual = [stem for stem, count in projects.most_common() if count >= _PROJECTS_OF_A_WORD]
    return Vocabulary(list(dict.fromkeys([*sorted(VERBS), *usual])))


def fitted(
    extractions: Sequence[NameExample], existing: Sequence[NameExample], vocabulary: Vocabulary
) -> Weights:
    """Learns from the names of existing methods, if it has any, then adapts to those of extractions."""
    network = fit(new_network(len(vocabulary.stems)), existing or extractions, _ON_METHODS, dropout=0.12)
    return serialised(fit(network, extractions, _ON_EXTRACTIONS, dropout=0.35))


def save(weights: Weights, vocabulary: Vocabulary, folder: Path, judge: Judge = UNTRAINED) -> None:
    save_model(folder / READER, KIND, weights.reader, FEATURES)
    save_model(folder, KIND, weights.writer, FEATURES, vocabulary=" ".join(vocabulary.places), judge=judge)
