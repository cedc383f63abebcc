"""Weighs each private name in a file against what the project's other files would call it."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np

from emr_lint.base.inference import Model, shipped
from emr_lint.rules.naturalness.conventions import FileReading, OtherFiles
from emr_lint.rules.naturalness.evidence import FEATURES, NameChoice, gather
from emr_lint.rules.naturalness.flaws import Flaws
from emr_lint.rules.naturalness.meaning import Dictionary, Meanings

MODEL_KIND = "conventions"

# Bounds the memory that the features of a huge file take.
_BATCH = 2000
# A name that fewer other files declare is rare.
_FILES_OF_A_KNOWN_NAME = 2
# Few of the names that an unknown token stands for are rare gibberish; most are abbreviations.
_GIBBERISH_SHARE = 1 / 32
# The chance that a suggestion needs to displace a name, and a rare word, which was probably chosen with care.
_LIKELY = 0.5
_NEARLY_CERTAIN = 0.9
# What it takes to list a name: the suggestion's chance, and the other files that declare it.
_CONVINCING = 0.7
_FILES_OF_A_HABIT = 5
_TIMES_AS_USUAL = 3
# These tell readers and other tools that a value is dropped on purpose.
_MARKERS = (b"ignore", b"unused", b"expected")


class Suggestion(NamedTuple):
    """`files` is the number of other files that declare the name."""

    name: bytes
    chance: float
    files: int


class Opinion(NamedTuple):
    """`suggestions` are the names that `declared[subject]` could take, best first; its own may be among them.

    `gap` is the bits by which the best of them beats its own name, and 0 where there is no objection.
    """

    subject: int
    name: bytes
    suggestions: list[Suggestion]
    gap: float

    @property
    def alternatives(self) -> list[Suggestion]:
        return [suggestion for suggestion in self.suggestions if suggestion.name != self.name]


class Advisor:
    def __init__(self, folder: Path | None = None) -> None:
        self._model = Model(folder or shipped(MODEL_KIND), MODEL_KIND, FEATURES)
        self.dictionary = Dictionary(self._model.manifest["words"].encode().split())

    def least_gap(self, false_positive_rate: float) -> float:
        """The gap that this share of the names in well-kept projects exceeds."""
        if false_positive_rate <= 0:
            return math.inf
        rates, gaps = np.array(self._model.manifest["gap_by_rate"]).T
        return float(np.interp(math.log(false_positive_rate), np.log(rates), gaps))

    def objections(
        self, reading: FileReading, flaws: Flaws, others: Callable[[], OtherFiles], false_positive_rate: float
    ) -> list[Opinion]:
        """To the names with a flaw, with only suggestions that mend it. Spelling needs no other file."""
        least = self.least_gap(false_positive_rate)
        found = [
            *_corrections(reading, flaws),
            *(self._clearer(reading, flaws, others()) if flaws.unclear else ()),
        ]
        return _without_conflicts([opinion for opinion in found if opinion.gap > least], reading)

    def _clearer(self, reading: FileReading, flaws: Flaws, others: OtherFiles) -> Iterator[Opinion]:
        """Where the project's own choice would mend an unclear name."""
        if others.is_empty:
            return
        for opinion in self.opinions(reading, others, list(flaws.unclear)):
            mending = [
                each for each in opinion.alternatives if flaws.is_mended_by(opinion.subject, each.name)
            ]
            if mending and mending[0] == opinion.suggestions[0] and _is_convincing(opinion, flaws, others):
                yield opinion._replace(suggestions=mending)

    def opinions(self, reading: FileReading, others: OtherFiles, indexes: Sequence[int]) -> Iterator[Opinion]:
        meanings = Meanings(reading.names, self.dictionary)
        for start in range(0, len(indexes), _BATCH):
            batch = indexes[start : start + _BATCH]
            choices, features = gather(reading, meanings, others, batch)
            odds = np.exp(self._model.run(features)[0][:, 0].astype(float)).tolist()
            present = {index: reading.names.declared[index].name for index in batch}
            names = [*{*present.values(), *(each.name for each in choices if isinstance(each.name, bytes))}]
            files = dict(zip(names, others.files_with(names).tolist(), strict=True))
            for index, group in groupby(zip(choices, odds, strict=True), lambda pair: pair[0].subject):
                yield self._opinion(index, present[index], dict(group), files, meanings)

    def _opinion(
        self,
        index: int,
        name: bytes,
        odds: dict[NameChoice, float],
        files: dict[bytes, int],
        meanings: Meanings,
    ) -> Opinion:
        total = sum(odds.values())
        possible = [
            Suggestion(choice.name, value / total, files[choice.name])
            for choice, value in odds.items()
            if isinstance(choice.name, bytes) and not choice.clashes
        ]
        # The code around a name may spell out another bad one, as in `this.zzq = name`.
        sound = [each for each in possible if each.files or self.dictionary.spells(each.name)]
        suggestions = sorted(sound, key=lambda each: -each.chance)
        if not suggestions or suggestions[0].name == name or name.startswith(_MARKERS):
            return Opinion(index, name, suggestions, 0.0)
        best = suggestions[0].chance
        unknown = meanings.unknown_for(index, name)
        own = sum(value for choice, value in odds.items() if choice.name in (name, unknown)) / total
        if files[name] >= _FILES_OF_A_KNOWN_NAME:
            may_object = best >= _LIKELY
        elif self.dictionary.may_hold_word(name):
            may_object = best >= _NEARLY_CERTAIN and not meanings.is_meaningful(index)
        elif meanings.is_abbreviation(index):
            may_object = best >= _LIKELY
        else:
            may_object, own = True, own * _GIBBERISH_SHARE
        return Opinion(index, name, suggestions, max(0.0, math.log2(best / own)) if may_object else 0.0)


def _corrections(reading: FileReading, flaws: Flaws) -> Iterator[Opinion]:
    """The file's own counts stand in for the model, and a misspelt word is gibberish."""
    for index, (name, odds) in flaws.corrections.items():
        suggestion = Suggestion(name, odds / (odds + 1), 0)
        gap = math.log2(odds / _GIBBERISH_SHARE)
        yield Opinion(index, reading.names.declared[index].name, [suggestion], gap)


def _is_convincing(opinion: Opinion, flaws: Flaws, others: OtherFiles) -> bool:
    best = opinion.suggestions[0]
    [files] = others.files_with([opinion.name])
    is_accepted = files >= _FILES_OF_A_KNOWN_NAME and best.files < _TIMES_AS_USUAL * files
    is_backed = best.files >= _FILES_OF_A_HABIT or not flaws.needs_habit(opinion.subject, best.name)
    return best.chance >= _CONVINCING and is_backed and not is_accepted


def _without_conflicts(objections: list[Opinion], reading: FileReading) -> list[Opinion]:
    """Two names of one host cannot take one new name, and one name for one type is not given two."""
    takers: dict[tuple[range, bytes], set[bytes]] = defaultdict(set)
    offers: dict[tuple[bytes, ...], set[bytes]] = defaultdict(set)
    rivals = []
    for opinion in objections:
        around, best = reading.surroundings[opinion.subject], opinion.suggestions[0].name
        old, new = takers[around.declared.host_span, best], offers[opinion.name, *around.type]
        old.add(opinion.name)
        new.add(best)
        rivals.append((old, new))
    return [each for each, (old, new) in zip(objections, rivals, strict=True) if len(old) == len(new) == 1]
