"""How names are built from words: case, prefixes and plurals. Names are bytes here, as tokens are."""

import re
from collections.abc import Sequence
from functools import lru_cache

from emr_lint.java import words as java_words

Words = tuple[bytes, ...]

# What some projects put before every field or parameter.
PREFIXES = (b"", b"_", b"m_", b"p_", b"s_", b"m", b"p", b"s", b"f", b"a", b"my")
_PREFIX = re.compile(rb"[mps]?_(?=[a-zA-Z])|(?:[mpsfa]|my)(?=[A-Z][a-z])")


@lru_cache(maxsize=1 << 16)
def words_of(text: bytes) -> Words:
    """In lower case. Text that is not ASCII stays in one piece."""
    return tuple(map(str.encode, java_words.words_of(text.decode()))) if text.isascii() else (text.lower(),)


def split_prefix(name: bytes) -> tuple[int, bytes]:
    """The index in PREFIXES, and the rest in camel case: `mSize` and `m_size` both leave `size`."""
    if match := _PREFIX.match(name):
        rest = name[match.end() :]
        return PREFIXES.index(match[0]), rest[:1].lower() + rest[1:]
    return 0, name


def with_prefix(prefix: bytes, name: bytes) -> bytes:
    return prefix + (name[:1].upper() + name[1:] if prefix.isalpha() else name)


def camel_case(words: Sequence[bytes]) -> bytes:
    return words[0] + b"".join(map(bytes.capitalize, words[1:]))


def upper_case(words: Sequence[bytes]) -> bytes:
    return b"_".join(words).upper()


def plural(words: Words) -> Words:
    if not words:
        return ()
    last = words[-1]
    if last.endswith(b"y") and last[-2:-1] not in b"aeou":
        return (*words[:-1], last[:-1] + b"ies")
    return (*words[:-1], last + (b"es" if last.endswith((b"s", b"x", b"ch", b"sh")) else b"s"))


def singular(words: Words) -> Words:
    """What one element of a collection of this name is called; nothing if the name does not say."""
    last = words[-1] if words else b""
    if last in (b"list", b"set", b"array"):
        return words[:-1]
    if last.endswith(b"ies"):
        return (*words[:-1], last[:-3] + b"y")
    if last.endswith((b"sses", b"xes", b"ches", b"shes")):
        return (*words[:-1], last[:-2])
    return (*words[:-1], last[:-1]) if last.endswith(b"s") and len(last) > 1 else ()
