"""Spells a written name as the code does. The network favours short names, and guesses at plurals."""

from itertools import pairwise

from emr_lint.java.words import Words, words_of
from emr_lint.suggest.naming.lexicon import (
    LINKS,
    VERBS,
    before_link,
    is_filler,
    singular,
    spelt_out,
)
from emr_lint.suggest.naming.nouns import holds_many, noun_of_type
from emr_lint.suggest.naming.reading import Reading
from emr_lint.suggest.naming.verbs import ASKING, GIVING

_LONGEST_RESULT = 6


def as_in_the_code(name: Words, reading: Reading) -> Words:
    verb, *rest = name
    modifiers = (_before(word, following, reading.lower_case) for word, following in pairwise(rest))
    nouns = (*modifiers, *rest[-1:])
    return (verb, *(_whole_result(nouns, reading) or nouns)) if verb in GIVING else (verb, *nouns)


def in_number(name: Words, reading: Reading) -> Words:
    """What gives one `Coupon` is `findCoupon`, even if it searches `coupons`."""
    returns, one = reading.returns, singular(name[-1])
    is_one = not holds_many(returns) and noun_of_type(returns)[-1:] == (one,)
    return (*name[:-1], one) if is_one and name[0] in ASKING and before_link(name) == name else name


def _before(word: str, following: str, code: str) -> str:
    """A `savingsAccount` is no `savingAccount`."""
    forms = () if following in LINKS else (word, singular(word), f"{word}s")
    return next((each for each in forms if each + singular(following) in code), word)


def _whole_result(nouns: Words, reading: Reading) -> Words:
    """If `nouns` are only some of its words: `investAmount` is not `reInvestAmount`."""
    if len(reading.piece.results) != 1:
        return ()
    result, stems = words_of(reading.piece.results[0]), {*map(singular, nouns)}
    if not stems <= {*map(singular, result)}:
        return ()
    telling = [at for at, word in enumerate(result) if singular(word) in stems or not is_filler(word)]
    *modifiers, last = result[telling[0] : telling[-1] + 1]
    # A `logList` holds logs.
    if result[-1] != last and singular(last) == singular(nouns[-1]):
        last = nouns[-1]
    whole = (*modifiers, last)
    is_noun = (whole[0] in nouns or whole[0] not in VERBS) and last not in LINKS
    return (
        tuple(each if each in nouns else spelt_out(each) for each in whole)
        if is_noun and len(whole) <= _LONGEST_RESULT
        else ()
    )
