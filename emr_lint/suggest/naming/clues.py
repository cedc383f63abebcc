"""The words that a piece's name could be made of, with where each stands and which follow each other."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache

from emr_lint.java.lexical import RESERVED
from emr_lint.java.words import Words, words_of
from emr_lint.suggest.naming.lexicon import ARTICLES, VERBS, singular, split_name, verb_of
from emr_lint.suggest.naming.reading import Reading
from emr_lint.suggest.naming.verbs import COVERS, kind_of

MOST_WORDS = 60
# Where a phrase can stand, and which sort of text that is. The first places get their words in first.
_SORT_OF_PLACE = {
    "result": "value",
    "result type": "value",
    "host": "host",
    "comment": "comment",
    "case": "heading",
    "subject": "heading",
    "own case": "heading",
    "own subject": "heading",
    "loop": "heading",
    "main action": "action",
    "origin": "action",
    "main target": "variable",
    "parameter": "variable",
    "inner comment": "comment",
    "action": "action",
    "target": "variable",
    "message": "message",
    "owner": "type",
    "variable": "variable",
    "call": "call",
    "constant": "constant",
    "type": "type",
    "parameter type": "type",
    "far comment": "message",
}
_SORTS = tuple(dict.fromkeys(_SORT_OF_PLACE.values()))
_WITH_VERBS = ("host", "comment", "action", "call", "message")
# These only add to what is known of a word from elsewhere.
_ECHOES = ("first line", "last line", "next line", "tests", "content", "neighbours", "helpers")
PLACES = (*_SORT_OF_PLACE, *_ECHOES)
_PLACE_BITS = {place: 1 << bit for bit, place in enumerate(PLACES)}
_SORT_BITS = {sort: 1 << bit for bit, sort in enumerate(_SORTS)}
SORT_COUNT = len(_SORTS)
# A link between two words has a bit for each sort of text in which they are neighbours, and these.
LATER, EARLIER = 1 << SORT_COUNT, 2 << SORT_COUNT
FOLLOWS = LATER - 1
_LONGEST_PHRASE = 9
_MOST_MENTIONS = 70
MOST_CUES = 72
_SHARED_KINDS = ("add", "set", "remove", "write", "text", "log", "check", "save", "send", "close", "init")
_UNWANTED = ARTICLES - {"all", "each"} | {word.decode() for word in RESERVED} - VERBS - {
    *("class", "default", "new", "for", "if", "case", "static", "interface", "package", "enum", "null"),
    *("int", "long", "float", "double", "boolean", "byte", "char", "short", "private", "public", "switch"),
}
_KEYWORDS = frozenset(word.decode() for word in RESERVED)
_IDENTIFIER = re.compile(r"[A-Za-z_]\w+")


class Clues:
    """Each of `stems` is a word in the singular. `forms` has how the code spells it for one, and for many.

    `places`, `edges` and `facts` are flags for each stem, and `links` flags for pairs of their indices.
    `counts` say how often a stem is in the piece and around it, and `shares` in how much of what it does.
    `cues` describe the piece as a whole.
    """

    def __init__(self, reading: Reading) -> None:
        self.stems: dict[str, int] = {}
        self.forms: dict[tuple[str, bool], str] = {}
        self.places, self.edges = [0] * MOST_WORDS, [0] * MOST_WORDS
        self.links: dict[tuple[int, int], int] = defaultdict(int)
        for place, words in _phrases(reading):
            if words:
                self._add(place, words)
        for place, stems in zip(_ECHOES, _echoes(reading), strict=True):
            for stem in stems & self.stems.keys():
                self.places[self.stems[stem]] |= _PLACE_BITS[place]
        self.counts: list[tuple[int, int]] = []
        self.shares: list[float] = []
        self.facts = self._facts(reading)
        self.cues = list(dict.fromkeys(_cues(reading)))[:MOST_CUES]

    def follows(self, one: int, other: int) -> bool:
        return bool(self.links.get((one, other), 0) & FOLLOWS)

    def _add(self, place: str, words: Words) -> None:
        sort, stems, found = _SORT_OF_PLACE[place], self.stems, []
        for stem, word in _stemmed(words):
            if stem not in stems and len(stems) == MOST_WORDS:
                return
            found.append(at := stems.setdefault(stem, len(stems)))
            self.forms[stem, stem != word] = word
            self.places[at] |= _PLACE_BITS[place]
        if not found:
            return
        bit, links = _SORT_BITS[sort], self.links
        has_verb = sort in _WITH_VERBS and words[0] in VERBS
        self.edges[found[0]] |= bit << 2 * SORT_COUNT if has_verb else bit
        if has_verb and found[1:]:
            self.edges[found[1]] |= bit
        self.edges[found[-1]] |= bit << SORT_COUNT
        for at in range(1, len(found)):
            links[found[at - 1], found[at]] |= bit
            links[found[at], found[at - 1]] |= EARLIER
            for earlier in found[max(at - 3, 0) : at - 1]:
                links[earlier, found[at]] |= LATER

    def _facts(self, reading: Reading) -> list[int]:
        counts, spread, shares = Counter[str](), Counter[str](), defaultdict[str, float](float)
        for name, count in reading.mentions.items():
            for stem in _stems_of(name):
                counts[stem] += count
                spread[stem] += 1
        for action in reading.effects.actions:
            for stem in {action.verb, *map(singular, action.noun + action.target + action.content)}:
                shares[stem] += action.weight / reading.weight
        rest, facts = reading.rest_of_host.lower(), []
        for stem in self.stems:
            count, outside, share = counts[stem], rest.count(stem), shares.get(stem, 0.0)
            self.counts.append((count, outside))
            self.shares.append(share)
            facts.append(
                _levels(count.bit_length(), 5)
                | _levels(outside.bit_length(), 5) << 5
                | _levels(spread[stem].bit_length(), 4) << 10
                | _levels(int(share * 4 + 0.99), 4) << 14
                | (outside < count) << 18
                | (outside > count) << 19
                | (count * 2 >= reading.statements) << 20
                | ((stem, False) in self.forms) << 21
                | ((stem, True) in self.forms) << 22
                | (stem in VERBS) << 23
                | _levels(len(stem) - 2, 3) << 24
                | stem.endswith("ed") << 27
                | stem.endswith("ing") << 28
            )
        return facts


def place_flags(*places: str) -> int:
    return sum(map(_PLACE_BITS.__getitem__, places))


def _levels(count: int, most: int) -> int:
    return (1 << max(min(count, most), 0)) - 1


@lru_cache(maxsize=1 << 14)
def _stemmed(words: Words) -> tuple[tuple[str, str], ...]:
    kept = (word for word in words[:_LONGEST_PHRASE] if len(word) > 1 and word not in _UNWANTED)
    return tuple((singular(word), word) for word in kept)


@lru_cache(maxsize=1 << 14)
def _stems_of(name: str) -> frozenset[str]:
    return frozenset(map(singular, words_of(name)))


def _stems_of_all(names: Iterable[str]) -> frozenset[str]:
    return frozenset().union(*map(_stems_of, names))


_stems_of_helpers = lru_cache(maxsize=1)(_stems_of_all)


def _prose(words: Words) -> Words:
    """`Loading the schema` is to load it."""
    return (verb_of(words[0]) or words[0], *words[1:]) if words else ()


def _phrases(reading: Reading) -> Iterator[tuple[str, Words]]:
    piece, effects = reading.piece, reading.effects
    yield from (("result", words) for words in (*map(words_of, piece.results), reading.destination))
    returned = [reading.nouns.text(each) for each in effects.returned[-2:] if each.type == "identifier"]
    yield from (("result", words_of(name)) for name in returned)
    yield from (("result type", words_of(name)) for name in _IDENTIFIER.findall(reading.returns)[:3])
    yield "host", words_of(piece.method.name)
    if reading.comment:
        yield "comment", (reading.comment.verb, *reading.comment.rest)[not reading.comment.verb :]
    yield from (("case", reading.heading.case), ("subject", reading.heading.subject))
    yield from (("own case", reading.own_heading.case), ("own subject", reading.own_heading.subject))
    yield from (("loop", words) for loop in effects.loops[:2] for words in (loop.each, loop.over))
    actions = sorted(effects.actions, key=lambda action: action.weight)[:-7:-1]
    for action in actions[:1]:
        yield "main action", (action.verb, *(action.noun or action.content))[not action.verb :]
        yield "main target", action.target
    for origin in reading.origins[:3]:
        yield "origin", (origin.verb, *origin.noun)[origin.verb not in VERBS :]
    yield from (("parameter", words_of(name)) for _, name in piece.parameters[:6])
    yield from (("inner comment", _prose(words)) for words in reading.inner_comments[:2])
    for action in actions:
        yield "action", (action.verb, *(action.noun or action.content))[not action.verb :]
        yield "target", action.target
    yield from (("message", _prose(words)) for words in reading.messages[:3])
    yield "owner", reading.owner
    calls = set(reading.calls)
    for name, _ in reading.mentions.most_common(_MOST_MENTIONS):
        if name not in _KEYWORDS:
            is_type = name[0].isupper()
            place = "constant" if name.isupper() else "type" if is_type else "variable"
            yield "call" if name in calls else place, words_of(name)
    yield from (("parameter type", words_of(kind)) for kind, _ in piece.parameters[:4])
    yield from (("far comment", _prose(words)) for words in reading.far_words)
    yield from (("message", _prose(words)) for words in reading.messages[3:])


def _echoes(reading: Reading) -> list[frozenset[str]]:
    nouns, effects = reading.nouns, reading.effects
    following = reading.nodes[-1].next_named_sibling
    texts = [
        nouns.text(reading.nodes[0])[:160].partition("{")[0],
        " ".join(reading.calls[-1:]) + nouns.text(reading.nodes[-1])[:160].partition("{")[0],
        nouns.text(following)[:160].partition("{")[0] if following and reading.is_in_host else "",
        " ".join(nouns.text(test)[:160] for test in effects.tests[:2]),
    ]
    return [
        *(_stems_of_all(_IDENTIFIER.findall(text)) for text in texts),
        _stems_of_all({word for each in effects.actions + effects.fillings for word in each.content}),
        _stems_of_all({*reading.neighbours}),
        _stems_of_helpers(reading.helpers),
    ]


def _cues(reading: Reading) -> Iterator[str]:
    """The most telling first."""
    piece, effects = reading.piece, reading.effects
    yield f"returns {reading.returns.partition('<')[0]}"
    yield f"results {len(piece.results)} {reading.has_value} {reading.is_pure}"
    yield f"reworks {any(name in piece.results for _, name in piece.parameters)} {piece.role}"
    yield f"parameters {min(len(piece.parameters), 4)}"
    yield f"size {reading.statements.bit_length()}"
    yield f"leaves {min(reading.statements_left.bit_length(), 5)}"
    yield f"host {reading.host_verb}"
    yield f"host {reading.host_verb} {reading.has_value}"
    yield f"host words {len(words_of(piece.method.name))}"
    yield f"under {reading.heading.kind} {reading.fills_block} {reading.heading.is_kind}"
    yield f"is {reading.own_heading.kind} {len(reading.series)}"
    yield f"opens {'expression' if reading.is_expression else reading.nodes[0].type}"
    yield f"ends {'expression' if reading.is_expression else reading.nodes[-1].type}"
    yield f"loops {min(len(effects.loops), 2)} {reading.is_mostly_a_loop}"
    yield f"tests {len(effects.tests).bit_length()}"
    yield f"throws {min(len(effects.thrown), 3)}"
    yield f"changes {len(reading.changes).bit_length()}"
    yield f"owner {reading.owner[-1:]}"
    yield f"comment {reading.comment.verb if reading.comment else None}"
    yield from (f"last {action.kind} {action.verb}" for action in effects.actions[-1:])
    yield from (f"origin {origin.verb}" for origin in reading.origins[:4])
    for kind in dict.fromkeys(action.kind for action in effects.actions):
        level = int(reading.share(frozenset({kind})) * 2.9) if kind in _SHARED_KINDS else ""
        yield f"does {kind} {level}"
    yield from (f"fills {action.kind}" for action in effects.fillings)
    yield from (f"covers {verb}" for verb in ("populate", "cleanup") if reading.share(COVERS[verb]) > 0.65)
    yield from (f"verb {kind_of(split_name(name)[0])}" for name in reading.calls[:16])
    yield from (f"neighbour {split_name(name)[0]}" for name in reading.neighbours[:3])
    yield from (f"mentions {name}" for name, _ in reading.mentions.most_common(40))
