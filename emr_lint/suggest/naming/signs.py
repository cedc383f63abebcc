"""What speaks for or against a whole name. The model that weighs these learns from graded names."""

import math
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from operator import mul
from typing import NamedTuple

from emr_lint.java.words import words_of
from emr_lint.suggest.naming.clues import MOST_WORDS, place_flags
from emr_lint.suggest.naming.features import UNKNOWN, Encoded
from emr_lint.suggest.naming.lexicon import LINKS, ONLY_VERBS, VAGUE, is_plural, singular
from emr_lint.suggest.naming.nouns import holds_many
from emr_lint.suggest.naming.reading import Reading
from emr_lint.suggest.naming.verbs import ASKING, COVERS, MAKING, PLAIN, kind_of
from emr_lint.suggest.naming.writing import Written

_LONGEST_ABBREVIATION = 4
_RESULT, _COMMENT, _CASE = place_flags("result"), place_flags("comment"), place_flags("case")
_MAIN = place_flags("main action", "main target", "origin")
_LOOP, _PARAMETER = place_flags("loop"), place_flags("parameter")
_TESTED, _PROSE = place_flags("own case", "own subject"), place_flags("inner comment", "message")


class Signs(NamedTuple):
    """`agreement` is the F1 that a name can expect with the right one, by the writer's own chances."""

    surprise: float
    surprise_of_verb: float
    worst_surprise: float
    surprise_of_end: float
    surprise_of_best: float
    agreement: float
    two_words: bool
    four_words: bool
    five_words: bool
    invented_words: int
    words_from_outside: int
    own_words: int
    cryptic_words: int
    is_vague: bool
    ends_vaguely: bool
    has_second_verb: bool
    has_link: bool
    has_and: bool
    is_like_host: float
    of_result: float
    of_comment: float
    of_case: float
    of_main_action: float
    of_loop: float
    of_parameter: float
    of_test: float
    of_prose: float
    misses_result: float
    misses_comment: float
    misses_case: float
    breaks_phrases: int
    wrong_number: bool
    many_for_one: bool
    drops_called_noun: float
    finds_or_null: bool
    plain_when_lost: float
    plain_like_host: float
    verb_is_plain: bool
    verb_is_plain_for_case: bool
    verb_is_hosts: bool
    verb_is_called: bool
    verb_is_comments: bool
    verb_is_get: bool
    verb_asks: bool
    verb_makes: bool
    verb_makes_nothing: bool
    verb_acts_for_value: bool
    verb_share: float
    hidden_work: float
    object_share: float
    spread: float
    least_reach: float
    most_reach: float
    copies_a_call: bool
    copies_a_minor_call: float
    verb_among_calls: float
    repeats_verb: bool
    size: float
    changes: float
    is_query: bool
    leaves: bool
    constant: float = 1


def signs_of(names: Sequence[Written], reading: Reading, encoded: Encoded) -> list[Signs]:
    """`names` are all that were written for the piece."""
    best = min(map(Written.surprise, names))
    chances = [math.exp(best - each.surprise()) for each in names]
    stems = [{*map(singular, each.words)} for each in names]
    reader, total = _Reader(reading, encoded, best), sum(chances)
    return [
        reader.signs(name, sum(map(mul, chances, (_overlap(one, other) for other in stems))) / total)
        for name, one in zip(names, stems, strict=True)
    ]


def _overlap(one: set[str], other: set[str]) -> float:
    return 2 * len(one & other) / (len(one) + len(other))


class _Reader:
    """Works out once what is the same for all of a piece's names."""

    def __init__(self, reading: Reading, encoded: Encoded, best: float) -> None:
        self._reading, self._encoded, self._best = reading, encoded, best
        self._clues_in = {
            flags: {at for at, each in enumerate(encoded.clues.places) if each & flags}
            for flags in (_RESULT, _COMMENT, _CASE)
        }
        self._is_many = holds_many(reading.returns) or reading.is_mostly_a_loop
        self._of_verb = cache(self._work_of)
        self._reach = cache(self._reach_of)

    def _work_of(self, verb: str) -> tuple[float, float, set[str]]:
        """Its share of the effects and of the calls, and the nouns that it has in those."""
        calls = self._reading.calls
        share = self._reading.share(COVERS.get(verb) or frozenset({kind_of(verb)}))
        objects = {
            singular(each.noun[-1]) for each in self._reading.changes if each.verb == verb and each.noun
        }
        return share, sum(each.startswith(verb) for each in calls) / (len(calls) + 1), objects

    def _reach_of(self, clue: int) -> float:
        """The share of the code from its first mention to its last."""
        text, stem = self._reading.lower_case, self._encoded.stems[clue]
        return (text.rfind(stem) - text.find(stem)) / len(text)

    def signs(self, name: Written, agreement: float) -> Signs:
        reading, encoded, clues = self._reading, self._encoded, self._encoded.clues
        verb, *rest = name.words
        indices = [token // 2 for token in name.tokens]
        nouns = [at for at, word in zip(indices[1:], rest, strict=True) if word not in LINKS]
        known = [at for at in nouns if at < MOST_WORDS]
        places = [clues.places[at] for at in known]
        reaches = [self._reach(at) for at in known if clues.counts[at][0]] or [0]

        def taken_from(flags: int) -> float:
            return len([each for each in places if each & flags]) / len(nouns)

        def missed_of(flags: int) -> float:
            return len(self._clues_in[flags].difference(indices)) / (len(self._clues_in[flags]) or 1)

        is_arm, is_plain = reading.is_arm, verb in PLAIN
        share, among_calls, objects = self._of_verb(verb)
        like_host = _overlap({*name.words}, {*words_of(reading.piece.method.name)})
        copies_a_call = verb in reading.called_verbs and clues.follows(*indices[:2])
        return Signs(
            surprise=name.surprise(),
            surprise_of_verb=name.surprises[0],
            worst_surprise=max(name.surprises[1:-1]),
            surprise_of_end=name.surprises[-1],
            surprise_of_best=self._best,
            agreement=agreement,
            two_words=len(rest) == 1,
            four_words=len(rest) == 3,
            five_words=len(rest) > 3,
            invented_words=len(nouns) - len(known),
            words_from_outside=sum(not clues.counts[at][0] for at in known),
            own_words=sum(clues.counts[at][0] > clues.counts[at][1] for at in known),
            cryptic_words=sum(
                len(encoded.stems[at]) <= _LONGEST_ABBREVIATION and encoded.places[at] == UNKNOWN
                for at in known
            ),
            is_vague=VAGUE.issuperset(rest),
            ends_vaguely=rest[-1] in VAGUE,
            has_second_verb=not ONLY_VERBS.isdisjoint(rest),
            has_link=len(nouns) < len(rest),
            has_and="and" in rest,
            is_like_host=like_host,
            of_result=taken_from(_RESULT),
            of_comment=taken_from(_COMMENT),
            of_case=taken_from(_CASE) * reading.fills_block,
            of_main_action=taken_from(_MAIN),
            of_loop=taken_from(_LOOP),
            of_parameter=taken_from(_PARAMETER),
            of_test=taken_from(_TESTED),
            of_prose=taken_from(_PROSE),
            misses_result=missed_of(_RESULT),
            misses_comment=missed_of(_COMMENT),
            misses_case=missed_of(_CASE) * is_arm,
            breaks_phrases=sum(not clues.follows(*pair) for pair in pairwise(indices[1:])),
            wrong_number=self._is_many and not any(map(is_plural, rest)),
            many_for_one=reading.is_query and not holds_many(reading.returns) and is_plural(rest[-1]),
            drops_called_noun=share * (bool(objects) and objects.isdisjoint(map(singular, rest))),
            finds_or_null=verb == "find" and not holds_many(reading.returns) and reading.may_give_nothing,
            plain_like_host=is_plain * like_host,
            plain_when_lost=is_plain * self._best,
            verb_is_plain=is_plain,
            verb_is_plain_for_case=is_plain and is_arm,
            verb_is_hosts=verb == reading.host_verb,
            verb_is_called=verb in reading.called_verbs,
            verb_is_comments=bool(reading.comment and verb == reading.comment.verb),
            verb_is_get=verb == "get",
            verb_asks=verb in ASKING,
            verb_makes=verb in MAKING,
            verb_makes_nothing=verb in MAKING and not reading.has_value,
            verb_acts_for_value=reading.is_query and kind_of(verb) != verb,
            verb_share=share,
            hidden_work=math.log1p(reading.weight * (1 - share)),
            object_share=max((clues.shares[at] for at in known), default=0),
            spread=min(max((clues.counts[at][0] for at in known), default=0) / (reading.statements + 1), 1),
            least_reach=min(reaches),
            most_reach=max(reaches),
            copies_a_call=copies_a_call,
            copies_a_minor_call=copies_a_call * (1 - share),
            verb_among_calls=among_calls,
            repeats_verb=any(word[:4] == verb[:4] for word in rest),
            size=math.log1p(reading.statements),
            changes=math.log1p(len({each.verb for each in reading.changes})),
            is_query=reading.is_query,
            leaves=bool(reading.effects.returned) and not reading.is_expression,
        )
