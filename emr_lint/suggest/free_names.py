"""Chooses, among the namer's candidates, those that the class leaves free."""

from collections.abc import Collection, Sequence
from itertools import islice
from typing import NamedTuple

from emr_lint.java.words import Words, words_of
from emr_lint.refactor.clashes import clash, is_risky
from emr_lint.refactor.legality import Graded
from emr_lint.suggest.naming import Name, Namer
from emr_lint.suggest.naming.lexicon import spelt_out
from emr_lint.suggest.pieces import piece_of

_MOST_OTHERS = 4
_CANDIDATES_FOR_OTHERS = 10


class FreeNames(NamedTuple):
    best: Name
    others: tuple[str, ...]


def free_names(
    namer: Namer, graded: Graded, taken: Collection[str] = (), *, with_others: bool = True
) -> FreeNames:
    used = {_gist(name) for name in (*taken, graded.site.method.name)}

    def is_free(name: Name) -> bool:
        return (
            _gist(name.text) not in used and not is_risky(graded, name.text) and not clash(graded, name.text)
        )

    candidates = namer.names_for(piece_of(graded))
    best = next(filter(is_free, candidates))
    others = (
        islice(filter(is_free, islice(candidates, _CANDIDATES_FOR_OTHERS)), _MOST_OTHERS)
        if with_others
        else ()
    )
    return FreeNames(best, tuple(name.text for name in others))


def _gist(name: str) -> Words:
    """A reader cannot tell `writeParams` from `writeParameters`."""
    return tuple(map(spelt_out, words_of(name)))


def with_one_verb(arms: Sequence[FreeNames], taken: Collection[str]) -> Sequence[FreeNames]:
    """For the arms of one statement: names that start alike, if each has such a candidate."""
    lists = [(each.best.text, *each.others) for each in arms]
    options = []
    for verb in dict.fromkeys(words_of(name)[0] for name in lists[0]):
        names: list[str] = []
        for candidates in lists:
            free = (each for each in candidates if each not in taken and each not in names)
            names += islice((each for each in free if words_of(each)[0] == verb), 1)
        if len(names) == len(arms):
            options.append(names)
    if not options:
        return arms
    names = min(options, key=lambda names: sum(map(tuple.index, lists, names)))
    return [
        FreeNames(
            each.best._replace(text=name, is_sure=each.best.is_sure and name == each.best.text),
            tuple(other for other in candidates if other != name),
        )
        for each, name, candidates in zip(arms, names, lists, strict=True)
    ]
