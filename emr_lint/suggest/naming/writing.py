"""Writes a piece's likeliest names word by word, keeping the few best starts at each step."""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from emr_lint.java.words import Words
from emr_lint.suggest.naming.features import END_TOKEN, STARTS, TOKENS, UNKNOWN_TOKEN, Encoded, Start
from emr_lint.suggest.naming.lexicon import ARTICLES, LINKS

Scores = NDArray[np.float32]

_NEVER = 1e4
_MOST_WORDS_TRIED = 32
_PLAIN_STARTS = 2
# In logarithms of a chance. Starts that are this far behind the best whole name are given up.
_HOPELESS = 2.5


class Written(NamedTuple):
    """`surprises` are the negated logarithms of each word's chance, and of the end's once it has ended."""

    tokens: Start = ()
    words: Words = ()
    surprises: tuple[float, ...] = ()

    def surprise(self) -> float:
        return sum(self.surprises)


class Writer:
    """Its names have a verb and at least one more word, and come with the likeliest first."""

    def __init__(self, encoded: Encoded, scores_of: Callable[[NDArray[np.int32]], Scores]) -> None:
        self._encoded, self._scores_of = encoded, scores_of
        self._barred = np.repeat(~encoded.offered(), 2) * np.float32(_NEVER)

    def names(
        self, may_open: Callable[[str], bool], plain_verbs: Iterable[str]
    ) -> tuple[list[Written], list[Written]]:
        """The likeliest, and the likeliest with those verbs. The two searches share each run of the model."""
        of_verbs = self._surprises([Written()])
        verbs = (each for each in self._longer([Written()], of_verbs, _NEVER / 2) if may_open(each.words[0]))
        tokens = {verb: self._encoded.token(verb) for verb in plain_verbs}
        plain = [Written((token,), (verb,), (float(of_verbs[0, token]),)) for verb, token in tokens.items()]
        likely = list(islice(verbs, STARTS - len(plain)))
        likely_names, plain_names = list[Written](), list[Written]()
        while likely or plain:
            of_likely, of_plain = np.split(self._surprises(likely + plain), [len(likely)])
            plain = list(islice(self._continued(plain, of_plain, plain_names), _PLAIN_STARTS))
            likely = list(islice(self._continued(likely, of_likely, likely_names), STARTS - len(plain)))
        return sorted(likely_names, key=Written.surprise), sorted(plain_names, key=Written.surprise)

    def _continued(self, starts: list[Written], surprises: Scores, names: list[Written]) -> Iterable[Written]:
        """Adds to `names` the starts that can end here, and gives the longer ones that have a hope."""
        names += [
            each._replace(surprises=(*each.surprises, ending))
            for each, ending in zip(starts, surprises[:, END_TOKEN].tolist(), strict=True)
            if each.words[1:] and each.words[-1] not in LINKS and each.words[-1] not in ARTICLES
        ]
        limit = min(map(Written.surprise, names), default=_NEVER / 2) + _HOPELESS
        return self._longer(starts, surprises, limit) if starts and len(starts[0].words) < STARTS - 1 else ()

    def _surprises(self, starts: list[Written]) -> Scores:
        """Of each token, after each start."""
        table = self._encoded.table([each.tokens for each in starts])
        scores = self._scores_of(table)[: len(starts)] - self._barred
        scores -= scores.max(axis=1, keepdims=True)
        surprises: Scores = np.log(np.exp(scores).sum(axis=1, keepdims=True)) - scores
        return surprises

    def _longer(self, starts: list[Written], surprises: Scores, limit: float) -> Iterable[Written]:
        """With one more word, the likeliest first."""
        totals = surprises + np.array([[each.surprise()] for each in starts], np.float32)
        totals[:, END_TOKEN : UNKNOWN_TOKEN + 2] = _NEVER
        best = np.argpartition(flat := totals.ravel(), _MOST_WORDS_TRIED)[:_MOST_WORDS_TRIED]
        for total, index in sorted(zip(flat[best].tolist(), best.tolist(), strict=True)):
            if total > limit:
                return
            at, token = divmod(index, TOKENS)
            start, word = starts[at], self._encoded.word(token)
            is_new = all(token // 2 != each // 2 for each in start.tokens)
            if is_new and (word.isalpha() or (word and start.words[1:])):
                surprise = float(surprises[at, token])
                yield Written((*start.tokens, token), (*start.words, word), (*start.surprises, surprise))
