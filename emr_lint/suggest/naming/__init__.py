"""Names a new method after what its code does. docs/names-and-ranges.md tells how."""

from collections.abc import Hashable, Iterator
from itertools import count
from pathlib import Path
from typing import NamedTuple

from emr_lint.base.inference import shipped
from emr_lint.java.declarations import JavaFile
from emr_lint.java.words import Words, camel_case, words_of
from emr_lint.suggest.naming.cases import with_whole_label
from emr_lint.suggest.naming.failures import for_exception
from emr_lint.suggest.naming.lexicon import LINKS, VERBS, noun_of, singular, verb_of
from emr_lint.suggest.naming.questions import for_condition, for_guards, for_statements
from emr_lint.suggest.naming.ranking import KIND, NameRanker, Proposal
from emr_lint.suggest.naming.reading import Reading
from emr_lint.suggest.naming.remainders import for_remainder
from emr_lint.suggest.naming.results import for_several_results
from emr_lint.suggest.naming.truth import Truth
from emr_lint.suggest.naming.verbs import PLAIN
from emr_lint.suggest.pieces import Piece

_SURE = 0.5
# A name that tells siblings apart is worth a little less than the one it is made from.
_WORTH_OF_A_VARIANT = 0.75
_BEFORE_VARIANTS = 3
_OF_THE_ONE_CALL = 0.45


class Name(NamedTuple):
    """`confidence` is the chance that a reviewer accepts it. Users are told of one that is not `is_sure`."""

    text: str
    confidence: float
    is_sure: bool


class Namer:
    def __init__(self, folder: Path | None = None) -> None:
        self._ranker = NameRanker(folder or shipped(KIND))
        self._file: JavaFile | None = None
        self._read: dict[Hashable, tuple[Reading, list[Proposal]]] = {}

    def names_for(self, piece: Piece) -> Iterator[Name]:
        """Different names without end, the best first. Each has two words or more, so none is a keyword."""
        seen = {piece.method.name}
        ceiling = 1.0
        for words, confidence in self._proposals(piece):
            if (text := camel_case(words)) not in seen:
                seen.add(text)
                ceiling = min(ceiling, confidence)
                yield Name(text, ceiling, ceiling >= _SURE)

    def _reading_of(self, piece: Piece) -> tuple[Reading, list[Proposal]]:
        """Kept for the latest file: a plan asks when it weighs a piece, and again when it takes it."""
        if piece.file is not self._file:
            self._file, self._read = piece.file, {}
        key = piece.method.body, piece[2:]
        if key not in self._read:
            reading = Reading(piece)
            self._read[key] = reading, self._by_role(reading)
        return self._read[key]

    def _proposals(self, piece: Piece) -> Iterator[Proposal]:
        reading, by_role = self._reading_of(piece)
        proposals = [each for each in by_role if _is_well_formed(each.words)] or [
            Proposal((Truth(reading).among("compute", "process")[0], *reading.subject), 0.1)
        ]
        best = proposals[0]
        yield from proposals[:_BEFORE_VARIANTS]
        variants = list(filter(_is_well_formed, _variants(best.words, reading)))
        yield from (Proposal(words, best.confidence * _WORTH_OF_A_VARIANT) for words in variants[:1])
        yield from proposals[_BEFORE_VARIANTS:]
        yield from (Proposal(words, 0.1) for words in variants[1:])
        if best.words[0] in PLAIN:
            yield from (Proposal((verb, *best.words[1:], "step"), 0.05) for verb in ("run", "perform"))
        # No class has all of these, and no library takes one for an accessor.
        yield from (Proposal(("do", *best.words, "step", str(number)), 0.0) for number in count(1))

    def _commands(self, reading: Reading) -> list[Proposal]:
        """Developers avoid the name of the one call that a method leads up to, but it is a true one."""
        proposals = self._ranker.best(reading)
        if len(reading.changes) == 1 and not reading.has_value:
            (action,) = reading.changes
            if action.kind in ("save", "send") and action.noun and not action.in_loop:
                is_better = bool(proposals) and proposals[0].confidence > _OF_THE_ONE_CALL
                proposals.insert(is_better, Proposal((action.verb, *action.noun), _OF_THE_ONE_CALL))
        return with_whole_label(reading, proposals)

    def _by_role(self, reading: Reading) -> list[Proposal]:
        role, commands = reading.piece.role, self._commands
        if role == "statements" and (remainder := list(for_remainder(reading))):
            return remainder
        if role == "exception":
            proposals = for_exception(reading)
        elif role in ("goes on", "leaves"):
            proposals = for_guards(reading, commands)
        elif reading.is_value_incidental:
            return commands(reading.as_command())
        elif len(reading.piece.results) > 1:
            return for_several_results(reading)
        elif reading.returns.lower() != "boolean":
            return commands(reading)
        elif reading.is_expression:
            proposals = for_condition(reading, commands)
        else:
            proposals = for_statements(reading, commands)
        return sorted(proposals, key=lambda proposal: -proposal.confidence)


def _is_well_formed(name: Words) -> bool:
    """It starts with two words, joins its verb only to another, and does not stutter."""
    if len(name) < 2 or not name[0].isalpha() or not name[1].isalpha() or name[0] == name[1]:
        return False
    is_joined_well = name[1] != "and" or not VERBS.isdisjoint(name[2:3])
    is_only_its_doer = name[1:] == (name[0].removesuffix("e") + "er",)
    return is_joined_well and not is_only_its_doer and not any(map(_is_an_echo, name[1:], name[2:]))


def _is_an_echo(word: str, following: str) -> bool:
    """As in `envEnvironment` and `matchingMatches`."""
    short, long = sorted((verb_of(each) or each for each in (word, following)), key=len)
    is_part = long.startswith(short) or long.endswith(short)
    return short == long or (is_part and len(short) > 2 and short not in LINKS)


def _variants(name: Words, reading: Reading) -> Iterator[Words]:
    """The same name with what sets this piece apart from others like it."""
    heading, stems = reading.heading, set(map(singular, name))
    qualifiers = [
        ("on" if heading.kind == "catch" else "for", heading.case),
        ("for", reading.own_heading.case),
        *(("from", loop.over) for loop in reading.effects.loops[:1]),
        *(("with", noun_of(parameter)) for _, parameter in reading.piece.parameters[:3]),
        ("for", heading.subject),
        *(("and", (action.verb, *action.noun)) for action in reading.changes[-3:] if action.verb),
        *(("using", noun_of(variable)) for variable in list(reading.effects.origins)[:3]),
        ("in", words_of(reading.piece.method.name)),
    ]
    return ((*name, link, *words) for link, words in qualifiers if not stems.issuperset(map(singular, words)))
