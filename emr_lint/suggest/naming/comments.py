"""Reads a comment such as "now remove the stale entries from the cache" as a verb and its object."""

import re
from typing import NamedTuple

from emr_lint.java.words import Words, words_of
from emr_lint.suggest.naming.lexicon import ARTICLES, LINKS, listed, verb_of

_CLAUSE = re.compile(r"[A-Za-z][\w' /-]*")
_NOT_PROSE = re.compile(r"[;{}]\s*$|\w\(|TODO|FIXME|XXX|NOTE|noinspection|NOSONAR|NON-NLS|http", re.MULTILINE)
_TWO_WORD_VERB = re.compile(r"\b(set|clean|look|shut|roll) (up|down|back)\b", re.IGNORECASE)
_IDIOMS = {"make sure": "ensure", "figure out": "determine", "deal with": "handle", "look for": "find"}
_IDIOM = re.compile("|".join(_IDIOMS), re.IGNORECASE)
_PARAGRAPH_BREAK = re.compile(rb"\n[ \t]*+(?:\n|//)")
_LONGEST_COMMENT = 400
# What a comment may say before it comes to its verb.
_PREAMBLE = ARTICLES | listed(
    "now first then next finally also just so and ok let lets need must have to step second else try always"
)
_TAKING_FOR = listed("check poll prepare register scan search test wait")
_CLAUSE_STARTS = listed("if whether that when is are we it there")


class Sentence(NamedTuple):
    """`rest` follows the verb, if there is one."""

    verb: str
    rest: Words


def sentence_of(comment: str) -> Sentence | None:
    comment = comment[:_LONGEST_COMMENT]
    if _NOT_PROSE.search(comment):
        return None
    for clause in _CLAUSE.findall(comment):
        clause = _TWO_WORD_VERB.sub(lambda found: (found[1] + found[2]).lower(), clause)
        words = words_of(_IDIOM.sub(lambda found: _IDIOMS[found[0].lower()], clause))
        is_noun = False
        while words and (words[0] in _PREAMBLE or words[0].isdigit()):
            is_noun, words = words[0] in ("a", "an", "the"), words[1:]
        if words:
            return _parsed(words, "" if is_noun else verb_of(words[0]))
    return None


def first_paragraph_is_most(code: bytes) -> bool:
    """Whether a comment above the code speaks for it, and not merely for its first few statements."""
    depth = position = 0
    for gap in _PARAGRAPH_BREAK.finditer(code, 0, len(code) * 2 // 3):
        depth += code.count(b"{", position, gap.start()) - code.count(b"}", position, gap.start())
        position = gap.start()
        if depth == 0 and (gap[0].endswith(b"/") or position < len(code) // 4):
            return False
    return True


def _parsed(words: Words, verb: str) -> Sentence | None:
    if words[1:2] in (("for",), ("of",)) and verb not in _TAKING_FOR:
        # As in "request for a file", the first word is a noun.
        return None
    rest = tuple(word for word in words[bool(verb) :] if word not in ARTICLES)
    if words[1:2] in (("is",), ("are",)) or (
        not verb and (words[0] in LINKS or _CLAUSE_STARTS.intersection(words))
    ):
        # A remark about the state of things, not a heading.
        return None
    while rest and rest[0] in LINKS:
        rest = rest[1:]
    return Sentence(verb, rest)
