"""Mends a written name whose verb, with the words after it, says something else than the code does."""

import re
from functools import lru_cache

from emr_lint.java.words import Words
from emr_lint.suggest.naming.lexicon import is_plural, listed
from emr_lint.suggest.naming.reading import Reading
from emr_lint.suggest.naming.truth import Truth
from emr_lint.suggest.naming.verbs import PLAIN, kind_of

_PLACING = listed("add apply put set")
_LACKS = (("blank",), ("empty",), ("null",))
_SET_VALUE = re.compile(r"\bset[A-Z]\w*\(([^;]*)\);")
_NOTHING = re.compile(r'null|false|""|\w+\.(?:of|empty\w*)\(\)')


def corrected(name: Words, reading: Reading) -> Words:
    verb, rest = name[0], name[1:]
    if verb in PLAIN and _says_it_alone(rest, reading):
        return rest
    if verb in _PLACING and _only_empties(reading):
        return ("clear", *rest)
    if verb in _PLACING and _receives_all(rest, reading):
        return ("populate", *rest)
    if kind_of(verb) == "check" and rest in _LACKS and reading.effects.thrown:
        return (verb, "not", *rest)
    return name


def _says_it_alone(words: Words, reading: Reading) -> bool:
    """`handleSendReceipt` is `sendReceipt`, unless that is the label of a case."""
    is_phrase = len(words) > 1 and words[1] != "and" and words[0] in reading.called_verbs
    return is_phrase and not reading.is_arm and Truth(reading).allows(words[0])


@lru_cache(maxsize=1)
def _only_empties(reading: Reading) -> bool:
    values = [value for node in reading.nodes for value in _SET_VALUE.findall(reading.nouns.text(node))]
    return 0 < len(reading.changes) == len(values) and all(map(_NOTHING.fullmatch, values))


def _receives_all(noun: Words, reading: Reading) -> bool:
    """What adds lines to an order does not `addOrder`, though what adds to `orders` does `addOrders`."""
    receives = (
        each.target[-len(noun) :] == noun and noun[-1] not in each.noun + each.content
        for each in reading.changes
    )
    return bool(reading.changes) and not is_plural(noun[-1]) and all(receives)
