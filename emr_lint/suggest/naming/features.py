"""The namer's input: a row of integers for a piece, and a table of them for the starts of some names.

An integer is a place in a table of embeddings, an index, or else a set of flags.
"""

import zlib
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from emr_lint.suggest.naming.clues import (
    EARLIER,
    FOLLOWS,
    LATER,
    MOST_CUES,
    MOST_WORDS,
    PLACES,
    SORT_COUNT,
    Clues,
)
from emr_lint.suggest.naming.lexicon import plural, singular

# The first places of the vocabulary: padding, which also ends a name, and every word outside it.
END, UNKNOWN, FIRST_WORD_PLACE = 0, 1, 2
# Words with a place below this can be in a name without being in the code.
COMMON_WORDS = 640
CUE_PLACES = 8192
FLAG_BITS = 31
LINK_BITS = SORT_COUNT + 5
LONGEST_NAME = 5
STARTS = LONGEST_NAME + 1
USED, _AFTER_THE_ONE_BEFORE, _AFTER_THE_FIRST = (EARLIER << shift for shift in (1, 2, 3))


def _columns(widths: dict[str, int]) -> dict[str, slice]:
    ends = accumulate(widths.values())
    return {name: slice(end - width, end) for (name, width), end in zip(widths.items(), ends, strict=True)}


COLUMNS = _columns({"cues": MOST_CUES, **dict.fromkeys(["words", "places", "edges", "facts"], MOST_WORDS)})
# The words are a start's first, its last and the one before that. `links` say how each clue goes on from it.
START_COLUMNS = _columns({"words": 3, "clues": 3, "shape": 1, "links": MOST_WORDS})
PIECE_WIDTH, START_WIDTH = COLUMNS["facts"].stop, START_COLUMNS["links"].stop
# A model fits this code only if it was trained on the same of all these.
FEATURES = (*COLUMNS, *START_COLUMNS, *PLACES)

# A word of a name: twice the index of a clue, or of a common word after those, plus one for its plural.
Token = int
Start = tuple[Token, ...]
TOKENS = 2 * (MOST_WORDS + COMMON_WORDS)
END_TOKEN, UNKNOWN_TOKEN = (2 * (MOST_WORDS + place) for place in (END, UNKNOWN))


class Vocabulary:
    """Stems, the commonest first."""

    def __init__(self, stems: Sequence[str]) -> None:
        self.stems = ["", "", *stems]
        self.places = dict(zip(stems, range(FIRST_WORD_PLACE, len(self.stems)), strict=True))


class Encoded:
    """A piece's clues as numbers, and the way between its tokens and words."""

    def __init__(self, clues: Clues, vocabulary: Vocabulary) -> None:
        self.clues, self._vocabulary = clues, vocabulary
        self.stems = list(clues.stems)
        self.places = [vocabulary.places.get(stem, UNKNOWN) for stem in self.stems]
        self.row = np.zeros(PIECE_WIDTH, np.int32)
        values = (list(map(_cue_place, clues.cues)), self.places, clues.places, clues.edges, clues.facts)
        for column, numbers in zip(COLUMNS.values(), values, strict=True):
            self.row[column.start : column.start + len(numbers)] = numbers
        # The last row and column are for a word that is no clue.
        self._links = np.zeros((MOST_WORDS + 1, MOST_WORDS + 1), np.int32)
        if clues.links:
            self._links[tuple(zip(*clues.links, strict=True))] = list(clues.links.values())

    def table(self, starts: Sequence[Start]) -> NDArray[np.int32]:
        """The starts have up to `LONGEST_NAME` words each."""
        padded = np.zeros((STARTS, START_WIDTH), np.int32)
        table = padded[: len(starts)]
        heads, used = [], []
        for at, start in enumerate(starts):
            three = [token // 2 for token in (*start[:1], *start[-1:], *start[1:][-2:-1])]
            three += [MOST_WORDS + END] * (3 - len(three))
            shape = 1 << len(start) | sum(start[-1:]) % 2 << STARTS
            heads.append([*map(self._place, three), *(min(each, MOST_WORDS) for each in three), shape])
            used += [(at, token // 2) for token in start if token < 2 * MOST_WORDS]
        table[:, : START_COLUMNS["links"].start] = heads
        first, last, before = self._links[table[:, START_COLUMNS["clues"]].T, :MOST_WORDS]
        onward = FOLLOWS | LATER
        links = last | (before & onward > 0) * _AFTER_THE_ONE_BEFORE | (first & onward > 0) * _AFTER_THE_FIRST
        for place in used:
            links[place] |= USED
        table[:, START_COLUMNS["links"]] = links
        return padded

    def _place(self, index: int) -> int:
        return self.places[index] if index < MOST_WORDS else index - MOST_WORDS

    def stem(self, token: Token) -> str:
        index = token // 2
        return self.stems[index] if index < MOST_WORDS else self._vocabulary.stems[index - MOST_WORDS]

    def token(self, word: str) -> Token:
        stem = singular(word)
        if stem in self.clues.stems:
            return 2 * self.clues.stems[stem] + (stem != word)
        place = self._vocabulary.places.get(stem, COMMON_WORDS)
        return 2 * (MOST_WORDS + place) + (stem != word) if place < COMMON_WORDS else UNKNOWN_TOKEN

    def word(self, token: Token) -> str:
        """Empty for a form that neither the code nor English has."""
        stem, is_many = self.stem(token), bool(token % 2)
        if known := self.clues.forms.get((stem, is_many)):
            return known
        if is_many:
            return many if (many := plural((stem,))[0]) != stem else ""
        return stem if stem in self._vocabulary.places else ""

    def offered(self) -> NDArray[np.bool_]:
        """Of the clues and the common words, those that a name can have. A clue is not offered twice."""
        offered = np.zeros(MOST_WORDS + COMMON_WORDS, np.bool_)
        offered[: len(self.stems)] = True
        offered[MOST_WORDS : MOST_WORDS + len(self._vocabulary.stems)] = True
        offered[[MOST_WORDS + place for place in self.places if UNKNOWN < place < COMMON_WORDS]] = False
        return offered


@lru_cache(maxsize=1 << 14)
def _cue_place(cue: str) -> int:
    return 1 + zlib.crc32(cue.encode(errors="replace")) % (CUE_PLACES - 1)
