"""Names for the whole arm of a `switch` or a ladder. Its reader tells it from the others by its label."""

import re

from emr_lint.java.words import Words, words_of
from emr_lint.suggest.naming.lexicon import VERBS, is_telling, singular
from emr_lint.suggest.naming.ranking import Proposal
from emr_lint.suggest.naming.reading import Reading
from emr_lint.suggest.naming.truth import Truth
from emr_lint.suggest.naming.verbs import ASKING

_LABEL = r'(?:(?:\w+\.)*([A-Z]\w*)|"([A-Za-z][\w-]*)")'
_VALUE = r"[a-z][\w.]*(?:\(\))?"
_COMPARISONS = (
    rf"{_LABEL}\.equals\w*\({_VALUE}\)",
    rf"{_VALUE}\.equals\w*\({_LABEL}\)",
    f"{_VALUE} == {_LABEL}",
)
_TESTS = re.compile(rf"case\s+{_LABEL}|\(\s*(?:{'|'.join(_COMPARISONS)})\s*\)")
_MOST_WORDS = 5
# Letters in a label that is no noun alone, such as `OR`.
_SHORT = 3
_CONFIDENCE = 0.45


def with_whole_label(reading: Reading, proposals: list[Proposal]) -> list[Proposal]:
    """The best name must have all of the label: `handleSetMode`, not `handleMode`."""
    label = _label_of(reading)
    stems = {*map(singular, label)}
    if not label or (proposals and stems <= {*map(singular, proposals[0].words)}):
        return proposals
    # A label such as `REMOVE_USER` has a verb already.
    verb = "handle" if label[0] in VERBS and label[1:] else Truth(reading).verb_like_the_hosts()
    if verb in ASKING and is_telling(reading.host_noun) and stems.isdisjoint(reading.host_noun):
        # `getRejected` would not say what it gets.
        return [Proposal((verb, *reading.host_noun, "for", *label), _CONFIDENCE), *proposals]
    ending = ("case",) if len("".join(label)) <= _SHORT else ()
    return [Proposal((verb, *label, *ending), _CONFIDENCE), *proposals]


def _label_of(reading: Reading) -> Words:
    """Less a first word that the host's name has, and a last word that names what is tested."""
    if not reading.fills_block or reading.is_expression or "Boolean." in reading.heading.test:
        return ()
    found = _TESTS.fullmatch(reading.heading.test)
    words = words_of(next(filter(None, found.groups()))) if found else ()
    words = words[1:] if words[1:] and words[0] in words_of(reading.piece.method.name) else words
    words = words[:-1] if words[1:] and words[-1] in "".join(reading.heading.subject) else words
    return words if len(words) <= _MOST_WORDS and len("".join(words)) > 1 else ()
