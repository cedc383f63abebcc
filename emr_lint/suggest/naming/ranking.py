"""Writes the names that a piece could truly have, and puts them in order."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from emr_lint.base.inference import Model
from emr_lint.java.words import Words, words_of
from emr_lint.suggest.naming.clues import Clues
from emr_lint.suggest.naming.corrections import corrected
from emr_lint.suggest.naming.features import FEATURES, Encoded, Vocabulary
from emr_lint.suggest.naming.reading import Reading
from emr_lint.suggest.naming.signs import Signs, signs_of
from emr_lint.suggest.naming.spelling import as_in_the_code, in_number
from emr_lint.suggest.naming.truth import Truth
from emr_lint.suggest.naming.writing import Writer, Written

KIND = "naming"
# The folder, within the model's, of the half that reads a piece.
READER = "reader"
# The weight of each sign, and of the commoner verbs, in the odds that a name is good and that it misleads.
Judge = dict[str, tuple[float, float]]

_MOST_NAMES, _MOST_PLAIN_NAMES = 10, 4
# A name that misleads does more harm than one that is merely vague.
_HARM = 1.6


class Proposal(NamedTuple):
    """`confidence` is the chance that a reviewer accepts the name."""

    words: Words
    confidence: float


class NameRanker:
    def __init__(self, folder: Path) -> None:
        self._writer = model = Model(folder, KIND, FEATURES, optimises=True)
        self._reader = Model(folder / READER, KIND, FEATURES, optimises=True)
        self.vocabulary = Vocabulary(model.manifest["vocabulary"].split(" "))
        self._judge: Judge = model.manifest["judge"]
        self._weights = np.array([self._judge.get(sign, (0, 0)) for sign in Signs._fields])

    def best(self, reading: Reading) -> list[Proposal]:
        """Names that say what the code does or gives."""
        if not (found := self.with_signs(reading)):
            return []
        of_verbs = [self._judge.get(f"verb {words[0]}", (0, 0)) for words, _ in found]
        odds = np.array([signs for _, signs in found]) @ self._weights + of_verbs
        good, misleading = (np.tanh(odds / 2).T + 1) / 2
        order = np.argsort(_HARM * misleading - good, kind="stable").tolist()
        names = [as_in_the_code(corrected(words, reading), reading) for words, _ in found]
        return [Proposal(names[at], float(good[at])) for at in order]

    def with_signs(self, reading: Reading) -> list[tuple[Words, Signs]]:
        """The likeliest names, and then a few with plain verbs."""
        encoded, host = Encoded(Clues(reading), self.vocabulary), words_of(reading.piece.method.name)
        (read,), truth = self._reader.run(encoded.row[None]), Truth(reading)
        writer = Writer(encoded, lambda starts: self._writer.run(starts[None], read)[0][0])
        likely, plain = writer.names(truth.allows, truth.plain_verbs())
        likely = [each for each in likely if truth.allows_name(each.words)][:_MOST_NAMES]
        found = (
            each._replace(words=in_number(each.words, reading)) for each in likely + plain[:_MOST_PLAIN_NAMES]
        )
        names: list[Written] = []
        for each in found:
            if each.words != host and all(each.words != other.words for other in names):
                names.append(each)
        signs = signs_of(names, reading, encoded) if names else []
        return [(name.words, each) for name, each in zip(names, signs, strict=True)]
