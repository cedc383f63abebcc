"""Rules out the names that a piece's effects do not bear out."""

from emr_lint.java.words import Words, words_of
from emr_lint.suggest.naming.lexicon import QUESTIONS, VERBS, listed, singular
from emr_lint.suggest.naming.nouns import holds_many
from emr_lint.suggest.naming.reading import Reading
from emr_lint.suggest.naming.verbs import ASKING, GIVING, MAKING, PLAIN, kind_of

# What the code must do, by the kind of the verb. To add may be to append, set or write.
_NEEDED = {
    "add": listed("add text set write"),
    "write": listed("write text log add"),
    **{kind: frozenset({kind}) for kind in ("remove", "save", "send", "close", "log")},
}
_CHECKING = listed("check log")
_KEEPING, _REMOVING = listed("add set save"), listed("remove")
_MOSTLY = 0.55
_MANY_ALIKE = 3
_TOOLS = listed("builder factory manager service")
_FETCHING = ("get", "extract", "find")


class Truth:
    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._kinds = {*map(kind_of, reading.called_verbs), *(each.kind for each in reading.effects.actions)}

    def allows(self, verb: str) -> bool:
        """False if the code lacks what the verb promises, or does what it denies."""
        reading, kind = self._reading, kind_of(verb)
        if verb in QUESTIONS or verb not in VERBS:
            return False
        if verb in ("get", "to", "compute") and reading.piece.role == "or null":
            return False
        if verb == "prepare":
            return self._kinds.isdisjoint(("save", "send"))
        if verb in ASKING:
            return reading.is_query and not reading.creations and not (verb in _FETCHING and self._makes())
        if kind in _CHECKING and not reading.is_query and reading.share(_CHECKING) < _MOSTLY:
            return verb in reading.called_verbs or verb == reading.host_verb or not reading.changes
        if kind in _KEEPING and reading.share(_REMOVING) > _MOSTLY:
            return False
        if kind in _NEEDED:
            return not _NEEDED[kind].isdisjoint(self._kinds)
        if verb in MAKING - {"copy"}:
            is_text = reading.returns == "String" and reading.is_query
            return is_text or "new" in reading.mentions or bool(reading.called_verbs & MAKING)
        return True

    def allows_name(self, name: Words) -> bool:
        """One setter among many does not name the piece, and `setOrder` does not fill an order."""
        if self._is_named_after_a_tool(name):
            return False
        changes = self._reading.changes
        alike = [each for each in changes if each.verb == name[0]]
        if alike == changes and len(nouns := {each.noun[-1:] for each in alike}) == 1:
            # What sends only a reminder does not send an order.
            return {*map(singular, *nouns)} <= {*map(singular, name)}
        if len({each.noun for each in alike}) < _MANY_ALIKE:
            return True
        same = [each for each in alike if each.noun == name[1:]]
        if same:
            return len(same) * _MANY_ALIKE > len(alike)
        return name[0] != "set" or all(each.target != name[1:] for each in alike)

    def plain_verbs(self) -> list[str]:
        """They claim so little that they are true of nearly any code."""
        if self.allows("resolve"):
            return ["resolve", "compute" if self.allows("compute") else "find"]
        return self.among(*PLAIN, *["prepare"] * bool(self._reading.piece.results))

    def verb_like_the_hosts(self) -> str:
        """The host's own if the code bears it out, or else a plain one. A case is handled, not run."""
        verb = self._reading.host_verb
        return verb if self.allows(verb) and verb not in ("run", "execute") else self.plain_verbs()[0]

    def among(self, *verbs: str) -> list[str]:
        return list(filter(self.allows, verbs))

    def _is_named_after_a_tool(self, name: Words) -> bool:
        """What a builder makes is no builder."""
        reading = self._reading
        promises_one = name[0] in GIVING and name[-1] in _TOOLS and reading.has_value
        return promises_one and name[-1] not in words_of(" ".join((reading.returns, *reading.piece.results)))

    def _makes(self) -> bool:
        """Whether the piece makes a new object, other than a collection for what it finds."""
        reading = self._reading
        is_new = any(origin.verb in MAKING for origin in reading.origins)
        sets_up_elements = any(action.kind == "set" for action in reading.effects.fillings)
        return (is_new or bool(reading.creations)) and (sets_up_elements or not holds_many(reading.returns))
