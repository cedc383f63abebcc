"""Says how much a name means, which decides the unknown token that stands for it."""

from collections import Counter
from collections.abc import Iterable
from enum import IntEnum

from emr_lint.java.lexical import RESERVED
from emr_lint.rules.naturalness.scopes import FileNames
from emr_lint.rules.naturalness.spelling import words_of

SHORTEST_WORD = 3
_SHORTEST_NEW_WORD = 5
_MOST_STRANGE_TRIGRAMS = 0.25
_PLACEHOLDERS = frozenset(b"bar baz blah foo stuff temp the thing tmp var xxx xyz yyy zzz".split())


class Unknown(IntEnum):
    """A descriptive name is made of words, one of them from the code around it; a wordy one has none such."""

    DESCRIPTIVE = 0
    WORDY = 1
    CRYPTIC = 2


class Dictionary:
    """The words that many projects use, and those that are spelt like them."""

    def __init__(self, words: Iterable[bytes]) -> None:
        self._words = frozenset(words)
        self._trigrams = {trigram for word in self._words for trigram in _trigrams(word)}

    def __contains__(self, word: bytes) -> bool:
        if word in self._words or not word.isascii():
            return True
        return len(word) >= _SHORTEST_NEW_WORD and self._trigrams.issuperset(_trigrams(word))

    def lists(self, word: bytes) -> bool:
        return word in self._words

    def may_hold_word(self, name: bytes) -> bool:
        """Gives the benefit of the doubt to what can be pronounced, such as `fare` and `subtotal`."""
        return any(word in self or self._is_pronounceable(word) for word in _real_words(name))

    def spells(self, name: bytes) -> bool:
        """Whether a name is made of words alone."""
        words = _real_words(name)
        return bool(words) and all(word in self for word in words)

    def _is_pronounceable(self, word: bytes) -> bool:
        trigrams = _trigrams(word)
        strange = sum(trigram not in self._trigrams for trigram in trigrams)
        return len(word) > SHORTEST_WORD and strange <= _MOST_STRANGE_TRIGRAMS * len(trigrams)


class Meanings:
    def __init__(self, names: FileNames, dictionary: Dictionary) -> None:
        self._names = names
        self._dictionary = dictionary
        self._words_by_host: dict[range, Counter[bytes]] = {}

    def share_nearby(self, index: int, name: bytes) -> float:
        """The share of a name's words that stand near a declaration."""
        words = words_of(name)
        return sum(self._is_nearby(index, word) for word in words) / max(len(words), 1)

    def unknown_for(self, index: int, name: bytes) -> Unknown:
        words = _real_words(name)
        distant = [word for word in words if not self._is_nearby(index, word)]
        if not words or any(word not in self._dictionary for word in distant):
            return Unknown.CRYPTIC
        return Unknown.DESCRIPTIVE if len(distant) < len(words) else Unknown.WORDY

    def is_meaningful(self, index: int) -> bool:
        """Whether a declaration's name says more than its type: in several words, or in one from nearby."""
        declared = self._names.declared[index]
        words = [word for word in _real_words(declared.name) if word in self._dictionary]
        if len(words) < 2 and self.unknown_for(index, declared.name) == Unknown.CRYPTIC:
            return False
        written_type = self._names.tokens.texts[declared.type.start : declared.type.stop]
        added = set(words).difference(*map(words_of, written_type))
        return any(len(words) > 1 or not word.isascii() or self._is_nearby(index, word) for word in added)

    def is_abbreviation(self, index: int) -> bool:
        """Whether a declaration's name is short for something in its type or its value."""
        declared = self._names.declared[index]
        texts = (self._names.text_at(at) for at in (*declared.type, *declared.value))
        return any(abbreviates(declared.name, text) for text in texts if text != declared.name)

    def _is_nearby(self, index: int, word: bytes) -> bool:
        """Whether the host has the word, singular or plural, anywhere but in the declared name itself."""
        declared = self._names.declared[index]
        stem = _stem(word)
        found = self._words_in(declared.host_span).get(stem, 0)
        if not found:
            return False
        own = [*map(_stem, words_of(declared.name))].count(stem)
        return found > own * (1 + len(self._names.uses[index]))

    def _words_in(self, span: range) -> Counter[bytes]:
        if span not in self._words_by_host:
            counts = self._words_by_host[span] = Counter()
            for text, times in Counter(self._names.tokens.texts[span.start : span.stop]).items():
                if text not in RESERVED:
                    for word in words_of(text):
                        counts[_stem(word)] += times
        return self._words_by_host[span]


def _real_words(name: bytes) -> list[bytes]:
    words = (word for word in words_of(name) if len(word) >= SHORTEST_WORD)
    return [word for word in words if not word.isdigit() and word not in _PLACEHOLDERS]


def abbreviates(name: bytes, text: bytes) -> bool:
    """`sb2` abbreviates `StringBuilder`: its letters stand there in the same order."""
    remaining = iter(text.lower())
    return all(letter in remaining for letter in name.lower() if chr(letter).isalpha())


def _trigrams(word: bytes) -> list[bytes]:
    return [word[start : start + 3] for start in range(len(word) - 2)]


def _stem(word: bytes) -> bytes:
    return word.removesuffix(b"s")
