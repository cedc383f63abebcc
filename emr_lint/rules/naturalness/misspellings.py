"""Finds a word in a private name that the rest of its file spells differently."""

import re
from collections import Counter, defaultdict
from functools import cached_property
from typing import NamedTuple

from emr_lint.base.sequences import shared_length
from emr_lint.java.lexical import COMMENT, LITERAL
from emr_lint.rules.naturalness.meaning import Dictionary
from emr_lint.rules.naturalness.scopes import FileNames
from emr_lint.rules.naturalness.spelling import words_of

# Shorter words are one letter from too many others: `thick` and `tick`.
_SHORTEST = 5
_LONGEST = 30
_COMMENT = re.compile(rb"(%b)|%b" % (COMMENT, LITERAL), re.DOTALL)
_PROSE = re.compile(rb"(?<!@param )\b[a-z]+\b")
# What British and American spelling disagree on, and the American way.
_VARIANTS = {
    rb"([iy])s(?=[aei])": rb"\1z",
    rb"our": b"or",
    rb"ence": b"ense",
    rb"tre(?=s?$)": b"ter",
    rb"ll(?=ed|ing|at)": b"l",
}


class Correction(NamedTuple):
    """`name` has its words put right. `odds` are the right word's uses for each name with the wrong one."""

    name: bytes
    odds: float


class Misspellings:
    def __init__(self, data: bytes, names: FileNames, dictionary: Dictionary) -> None:
        self._data = data
        self._names = names
        self._dictionary = dictionary

    def correction_of(self, index: int) -> Correction | None:
        name = self._names.declared[index].name
        odds = []
        for word in filter(self._is_strange, words_of(name)):
            if right := self._word_meant_by(word):
                name = _replaced(name, word, right)
                odds.append(self._in_code[right] / len(self._private_names[word]))
        return Correction(name, min(odds)) if odds and not self._names.clashes(index, name) else None

    def _is_strange(self, word: bytes) -> bool:
        """`callees` is a word's plural, `rindex` a word behind a prefix, and `timedout` two words."""
        lists = self._dictionary.lists
        if lists(word) or not _SHORTEST <= len(word) <= _LONGEST or not word.isalpha():
            return False
        is_compound = any(lists(word[:cut]) and lists(word[cut:]) for cut in range(_SHORTEST, len(word)))
        return not (is_compound or lists(word.removesuffix(b"s")) or lists(word[1:]))

    def _word_meant_by(self, word: bytes) -> bytes | None:
        close = [each for each in self._by_initial.get(word[0], ()) if _is_slip(word, each)]
        return (
            max(close, key=self._in_code.__getitem__) if close and not self._is_used_elsewhere(word) else None
        )

    def _is_used_elsewhere(self, word: bytes) -> bool:
        """Then it is a term of the trade, such as `dividend`, or past mending in one place."""
        in_private_names = sum(1 + len(self._names.uses[index]) for index in self._private_names[word])
        return self._in_code[word] > in_private_names or word in self._in_comments

    @cached_property
    def _in_comments(self) -> set[bytes]:
        comments = b" ".join(_COMMENT.findall(self._data))
        return set(_PROSE.findall(comments.lower()))

    @cached_property
    def _in_code(self) -> Counter[bytes]:
        counts: Counter[bytes] = Counter()
        for text, times in Counter(self._names.tokens.texts).items():
            for word in words_of(text):
                counts[word] += times
        return counts

    @cached_property
    def _private_names(self) -> dict[bytes, list[int]]:
        """The declarations that have each word."""
        indexes = defaultdict(list)
        for index in self._names.private:
            for word in words_of(self._names.declared[index].name):
                indexes[word].append(index)
        return indexes

    @cached_property
    def _by_initial(self) -> dict[int, list[bytes]]:
        words = defaultdict(list)
        for word in filter(self._dictionary.lists, self._in_code):
            if len(word) >= _SHORTEST:
                words[word[0]].append(word)
        return words


def _is_slip(word: bytes, other: bytes) -> bool:
    """By a letter more, less or changed, or two swapped. Another ending makes another word."""
    if abs(len(word) - len(other)) > 1:
        return False
    same = shared_length(word, other)
    rest, others = word[same:], other[same:]
    is_swap = rest[:2] == others[1::-1] and rest[2:] == others[2:]
    is_change = len(word) > _SHORTEST and rest[1:] == others[1:]
    is_close = is_swap or is_change or rest[1:] == others or others[1:] == rest
    return is_close and max(len(rest), len(others)) > 1 and _american(word) != _american(other)


def _american(word: bytes) -> bytes:
    for british, american in _VARIANTS.items():
        word = re.sub(british, american, word)
    return word


def _replaced(name: bytes, word: bytes, right: bytes) -> bytes:
    """The new word takes the case of the old."""

    def cased(old: re.Match[bytes]) -> bytes:
        return right.upper() if old[0].isupper() else old[0][:1] + right[1:]

    return re.sub(word, cased, name, flags=re.IGNORECASE)
