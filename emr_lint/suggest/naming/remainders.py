"""Names for the later cases of a long row of tests. A name after any one of them would hide the others."""

from collections.abc import Iterator

from emr_lint.java.syntax import code_in
from emr_lint.suggest.ladders import have_like_tests
from emr_lint.suggest.naming.lexicon import plural
from emr_lint.suggest.naming.ranking import Proposal
from emr_lint.suggest.naming.reading import Reading
from emr_lint.suggest.naming.setting import heading_of
from emr_lint.suggest.naming.truth import Truth

_FEWEST_TESTS = 3


def for_remainder(reading: Reading) -> Iterator[Proposal]:
    """Nothing, for any other piece."""
    if not _is_remainder(reading):
        return
    first = reading.piece.first
    tested = heading_of(reading.nouns, first, first.child_by_field_name("consequence")).subject
    verb = Truth(reading).verb_like_the_hosts()
    noun = plural(tested[-2:]) or ("cases",)
    yield from (Proposal((verb, word, *noun), 0.4) for word in ("other", "remaining", "last"))


def _is_remainder(reading: Reading) -> bool:
    first, data = reading.piece.first, reading.nouns.data
    if first.type != "if_statement" or not first.parent:
        return False
    if first.parent.child_by_field_name("alternative") == first:
        return True
    siblings = code_in(first.parent)
    at = siblings.index(first)
    row = siblings[at - 1 : at + _FEWEST_TESTS] if at and siblings[-1] == reading.piece.last else []
    return len(row) > _FEWEST_TESTS and all(have_like_tests(data, first, each) for each in row)
