"""Names for code with several results. A name for one of them would hide the others."""

from collections import Counter
from collections.abc import Iterator

from emr_lint.java.words import Words, words_of
from emr_lint.suggest.naming.lexicon import (
    LINKS,
    QUESTIONS,
    before_link,
    is_filler,
    is_plural,
    listed,
    plural,
    singular,
    trimmed,
)
from emr_lint.suggest.naming.ranking import Proposal
from emr_lint.suggest.naming.reading import Reading
from emr_lint.suggest.naming.truth import Truth

_MOST_WORDS = 7
_NO_TOPICS = listed("id ids name names variables")
_OF_A_SUMMARY, _OF_A_GUESS = 0.25, 0.15


def for_several_results(reading: Reading) -> list[Proposal]:
    verbs = Truth(reading).among("resolve", "compute", "prepare", "process")[:2]
    nouns = [_noun_of(name, reading) for name in reading.piece.results]
    subjects = [
        (_all_of(nouns), 0.4 if reading.is_pure else _OF_A_SUMMARY),
        *((each, _OF_A_SUMMARY) for each in _shared_by(nouns)),
        (_heading(reading), _OF_A_SUMMARY),
        ((*_source(reading), "details"), _OF_A_GUESS),
    ]
    return [Proposal((verb, *words), chance) for words, chance in subjects if words for verb in verbs]


def _noun_of(name: str, reading: Reading) -> Words:
    """As the variable is called, unless only its type says what it is."""
    words, noun = words_of(name), reading.nouns.of_variable(name)
    if len(words) < 2 or not {*noun} <= {*words}:
        return noun
    return words[1:] if words[0] in QUESTIONS else words


def _all_of(nouns: list[Words]) -> Words:
    """`minRate` and `maxRate` are `minAndMaxRate`. Two long nouns lose words from the front."""
    if not all(nouns):
        return ()
    for most in (_MOST_WORDS, 3, 2) if len(nouns) == 2 else (_MOST_WORDS,):
        *others, last = parts = [each if len(each) <= most else trimmed(each[-most:]) for each in nouns]
        shared = _shared_ending(parts)
        words = (*(word for each in others for word in each[: len(each) - shared]), "and", *last)
        # Nothing marks where the first of three ends, so such a list has to be short.
        if all(parts) and len({*parts}) == len(parts) and len(words) <= _MOST_WORDS - 2 * len(others[1:]):
            return words
    return ()


def _shared_ending(nouns: list[Words]) -> int:
    """In words. Each noun keeps one of its own."""
    counts = range(min(map(len, nouns)) - 1, 0, -1)
    return next((count for count in counts if len({each[-count:] for each in nouns}) == 1), 0)


def _shared_by(nouns: list[Words]) -> Iterator[Words]:
    """What most of them are, as in `portions`, or else what most are about, as in `graceDetails`."""
    for ends in (True, False):
        phrases = Counter(
            (*noun[-count:-1], singular(noun[-1])) if ends else noun[:count]
            for noun in nouns
            for count in range(min(len(noun), 3), 0, -1)
        )
        for words, uses in sorted(phrases.items(), key=lambda pair: (-pair[1], -len(pair[0]))):
            if uses * 2 > len(nouns) and _is_a_topic(words):
                yield plural(words) if ends or is_plural(words[-1]) else (*words, "details")
                break


def _heading(reading: Reading) -> Words:
    """Of a comment such as `// loan properties`."""
    words = before_link(reading.comment.rest) if reading.comment else ()
    return words if len(words) <= 3 and _is_a_topic(words) else ()


def _source(reading: Reading) -> Words:
    """The object that they are read from, or else what the host is about."""
    objects = (
        reading.nouns.of_variable(name)
        for kind, name in reading.inputs
        if kind[:1].isupper() and kind != "String" and reading.mentions[name] * 2 > len(reading.piece.results)
    )
    topics = (each[-2:] for each in (*objects, before_link(reading.host_noun)) if each)
    *modifiers, last = next(filter(_is_a_topic, topics), reading.subject[-2:])
    return (*modifiers, singular(last))


def _is_a_topic(words: Words) -> bool:
    is_empty = all(is_filler(word) or word in _NO_TOPICS for word in words)
    return not is_empty and LINKS.isdisjoint((words[0], words[-1]))
