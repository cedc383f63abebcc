"""Scores how well each statement of a new method matches each statement that its host lost."""

import re
from collections import Counter
from collections.abc import Hashable, Mapping, Set
from itertools import pairwise
from typing import NamedTuple

from emr_lint.lab.mining.pairing import overlap
from emr_lint.lab.mining.statements import Body, FlatStatement, Tokens

_VARIABLE = b"_"
_COMMONPLACE = frozenset(
    b"_ ( ) . , = [ ] < > ! == != : if for while try catch finally do return throw new null true false 0 1 "
    b"break continue this".split()
)
_OPERATORS = b"+-*/%&|^~?@=<>:"
_SUBWORD = re.compile(rb"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_LEAST_OVERLAP = 0.6
_LEAST_CONTAINED = 0.75


class Form(NamedTuple):
    """A statement made ready for comparing. In `shape`, all variables look alike."""

    whole: Tokens
    core: Tokens
    shape: bytes
    grams: frozenset[Hashable]
    words: frozenset[bytes]
    size: int

    @property
    def is_trivial(self) -> bool:
        """Such as `return x`, `break` or `int i = 0`, which any two methods may share."""
        return self.size < 2 and not self.words


class Match(NamedTuple):
    """With `partial`, the new statement is only an expression of the old one."""

    score: float
    partial: bool = False


def form_of(statement: FlatStatement, variables: Set[bytes], arguments: Mapping[bytes, Tokens]) -> Form:
    """`arguments` stand in for the parameters that they were passed to."""
    whole, core = statement.tokens, statement.core
    if not arguments.keys().isdisjoint(whole):
        whole, core = inline(whole, arguments), inline(core, arguments)
    shape = [_VARIABLE if token in variables else token for token in core]
    # A field that is assigned says something, even where the value is as plain as 0.
    field = whole[:1] if whole[1:2] == (b"=",) and whole[0] not in variables else ()
    words = frozenset([*shape, *field]) - _COMMONPLACE
    grams = frozenset([*pairwise(shape), *words, *(variables & set(core))])
    return Form(whole, core, b" %s " % b" ".join(shape), grams, words, len(statement.core))


def inline(tokens: Tokens, arguments: Mapping[bytes, Tokens]) -> Tokens:
    inlined: list[bytes] = []
    for previous, token in pairwise((b"", *tokens)):
        inlined += (token,) if previous == b"." else arguments.get(token, (token,))
    return tuple(inlined)


def lost_statements(before: Body, after: Body) -> list[int]:
    """The statements of which the host now has fewer, outside its unchanged start and end."""
    old, new = ([statement.tokens for statement in body.statements] for body in (before, after))
    start, end, shorter = 0, 0, min(len(old), len(new))
    while start < shorter and old[start] == new[start]:
        start += 1
    while start + end < shorter and old[-1 - end] == new[-1 - end]:
        end += 1
    fewer = Counter(old) - Counter(new)
    return [index for index in range(start, len(old) - end) if old[index] in fewer]


def match(old: Form, new: Form) -> Match | None:
    if old.whole == new.whole:
        return Match(1)
    if old.is_trivial or new.is_trivial:
        return Match(1) if old.core and old.core == new.core else None
    if old.shape == new.shape:
        return Match(1) if old.size > 1 or old.words & new.words else None
    shared = len(old.grams & new.grams)
    if new.size > 1 and new.shape in old.shape:
        return Match(1, partial=True)
    if shared < 2:
        return None
    if (alike := overlap(old.grams, new.grams)) >= _LEAST_OVERLAP:
        return Match(alike)
    if (contained := shared / len(new.grams)) >= _LEAST_CONTAINED:
        return Match(contained, partial=True)
    return None


def is_telling(word: bytes) -> bool:
    """A name or a literal. Unrelated code shares operators, and unrelated constructors share `super`."""
    return word != b"super" and word[:1] not in _OPERATORS


def are_kindred(name: bytes, other: bytes) -> bool:
    return bool(_parts(name) & _parts(other))


def _parts(name: bytes) -> set[bytes]:
    return {part.lower() for part in _SUBWORD.findall(name)}


def former_names(names: Set[bytes], lost: Set[bytes]) -> dict[bytes, bytes]:
    """For each name, a lost one that shares most of its parts, as `getSize` does with `getTotalSize`."""
    parts = {name: _parts(name) for name in names | lost}
    found = {}
    for name in names:
        likeness, former = max(((overlap(parts[name], parts[old]), old) for old in lost), default=(0, b""))
        if likeness >= _LEAST_OVERLAP:
            found[name] = former
    return found
