"""Says what is wrong with a name, and whether another name mends it. The file alone tells both.

A name that is merely not the project's favourite has no flaw. No name that mends a flaw has one itself, so
no two suggestions can undo each other.
"""

from collections import Counter
from enum import Enum

from emr_lint.java.syntax import annotations_of
from emr_lint.rules.naturalness.conventions import FileReading
from emr_lint.rules.naturalness.declared import FIELDS, Declared, Kind
from emr_lint.rules.naturalness.hints import Hint
from emr_lint.rules.naturalness.meaning import SHORTEST_WORD, Dictionary, Meanings, abbreviates
from emr_lint.rules.naturalness.misspellings import Misspellings
from emr_lint.rules.naturalness.spelling import split_prefix, words_of

# Short names that Java programmers know by sight.
_IDIOMS = frozenset(
    b"e ex i j k n x y z br ch db id in io ip is it os ps rs sb to tx ui tmp temp var".split()
)
_IDIOMS_BY_TYPE = {b"Throwable": b"t", b"Object": b"o", b"Graphics": b"g", b"char": b"c", b"byte": b"b"}
_FROM_TYPE = (Hint.TYPE, Hint.END_OF_TYPE, Hint.TYPE_INITIALS)
_NULLNESS = frozenset({"Nullable", "NonNull", "Nonnull", "NotNull"})
# A short name hurts only when it is used again and again, as far as a screen from its declaration.
_USES_TO_REMEMBER = 3
_LINES_AT_A_GLANCE = 20


class Flaw(Enum):
    CRYPTIC = "cryptic"
    MEANINGLESS = "meaningless"
    MISSPELT = "misspelt"


class Flaws:
    """`found` has the flaw of each private declaration that has one, by its index.

    `corrections` mend the misspelt ones. The others are `unclear`, and need a name from the project.
    """

    def __init__(self, reading: FileReading, dictionary: Dictionary) -> None:
        self._reading = reading
        self._dictionary = dictionary
        self._meanings = Meanings(reading.names, dictionary)
        self._has_lombok = b"lombok." in reading.source.data
        names = reading.names
        used = [index for index in names.private if names.uses[index]]
        misspellings = Misspellings(reading.source.data, names, dictionary)
        self.corrections = {
            index: correction
            for index in used
            if (correction := misspellings.correction_of(index))
            and not self._may_be_bound_by_name(names.declared[index])
        }
        flaws = {index: flaw for index in used if (flaw := self._flaw_of(index))}
        # In `max(Alert a, Alert b)` neither is the `alert`.
        terse = (index for index, each in enumerate(names.declared) if len(each.name) < SHORTEST_WORD)
        peers = Counter(map(self._peer_key, {*flaws, *terse}))
        self.unclear = {
            index: flaw
            for index, flaw in flaws.items()
            if (flaw is not Flaw.CRYPTIC or peers[self._peer_key(index)] == 1)
            and index not in self.corrections
            and not self._may_be_bound_by_name(names.declared[index])
        }
        self.found = self.unclear | dict.fromkeys(self.corrections, Flaw.MISSPELT)

    def is_mended_by(self, index: int, name: bytes) -> bool:
        kind = self._reading.names.declared[index].kind
        if kind == Kind.CONSTANT and not name.isupper():
            return False
        is_idiom = name in _IDIOMS and (len(name) > 1 or kind == Kind.CAUGHT)
        return self._is_spelt_out(index, name) or (is_idiom and self.unclear[index] is Flaw.MEANINGLESS)

    def needs_habit(self, index: int, name: bytes) -> bool:
        """Whether a new name tells no more than the declaration does, so that only habit speaks for it."""
        reasons = self._reasons_for(index, name)
        return not reasons or not reasons.isdisjoint(_FROM_TYPE)

    def _flaw_of(self, index: int) -> Flaw | None:
        declared, hints = self._reading.names.declared[index], self._reading.hints[index]
        name = declared.name
        if declared.kind in (Kind.METHOD, Kind.COUNTER) or self._dictionary.may_hold_word(name):
            return None
        # Several parts, as in `txId` and `k1`, were put together on purpose.
        if len(words_of(name)) > 1 or name in hints or self._is_plain(index):
            return None
        is_short = len(name) < SHORTEST_WORD or self._meanings.is_abbreviation(index)
        if not is_short and not any(abbreviates(name, hint) for hint in hints):
            return Flaw.MEANINGLESS
        is_cryptic = self._reaches_far(index) and any(self._is_spelt_out(index, hint) for hint in hints)
        return Flaw.CRYPTIC if is_cryptic else None

    def _reaches_far(self, index: int) -> bool:
        names, line_of = self._reading.names, self._reading.source.line_of
        declared, uses = names.declared[index], names.uses[index]
        lines = line_of(names.tokens.starts[uses[-1]]) - line_of(names.tokens.starts[declared.at])
        return declared.kind in FIELDS or (len(uses) >= _USES_TO_REMEMBER and lines >= _LINES_AT_A_GLANCE)

    def _is_plain(self, index: int) -> bool:
        """Whether a short name is an idiom, or a whole word of its type: `InkAnnotation ink`."""
        around = self._reading.surroundings[index]
        name, written = around.declared.name.lower(), b"".join(around.type)
        is_word = len(name) >= SHORTEST_WORD and name in words_of(written)
        is_exception = written.endswith((b"Exception", b"Error", b"Throwable")) and name.endswith(
            (b"e", b"ex", b"exc")
        )
        return is_word or is_exception or name in _IDIOMS or name == _IDIOMS_BY_TYPE.get(written)

    def _is_spelt_out(self, index: int, name: bytes) -> bool:
        """Whether the code around a declaration gives this name, and it tells more than the present one."""
        declared = self._reading.names.declared[index]
        # The hints take `Network... all` for one network.
        if self._reading.names.text_at(declared.at - 1) == b"...":
            return False
        # Nobody stumbles over `Promise p`.
        is_obvious = len(words_of(name)) == 1 and name.startswith(declared.name)
        is_fuller = len(name) >= len(declared.name) + SHORTEST_WORD and self._dictionary.spells(name)
        return is_fuller and not is_obvious and bool(self._reasons_for(index, name) - {Hint.TYPE_INITIALS})

    def _reasons_for(self, index: int, name: bytes) -> set[Hint]:
        hints = self._reading.hints[index]
        return hints.get(name) or hints.get(split_prefix(name)[1], set())

    def _peer_key(self, index: int) -> tuple[range, bytes]:
        around = self._reading.surroundings[index]
        return around.declared.host_span, b"".join(around.type)

    def _may_be_bound_by_name(self, declared: Declared) -> bool:
        """Frameworks read the names of what is annotated, and Lombok makes public names from a field's."""
        if declared.kind < Kind.PARAMETER:
            return False
        names = self._reading.names
        root, offset = self._reading.file.root, names.tokens.starts[declared.type.start]
        node = root.named_descendant_for_byte_range(offset, names.tokens.starts[declared.at] + 1) or root
        is_annotated = annotations_of(self._reading.source.data, node).keys() - _NULLNESS
        return bool(is_annotated) or (declared.kind == Kind.FIELD and self._has_lombok)
