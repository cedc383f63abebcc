"""Decides which claims are extractions. The limits were set on the development projects of docs/mining.md."""

from collections import Counter
from collections.abc import Sequence, Set
from typing import NamedTuple

from emr_lint.lab.mining.evidence import ChangedHost, SourceClaim
from emr_lint.lab.mining.matching import is_telling

# Developers add code as they extract, so a part of the new method is enough: less of it if it is verbatim.
_LEAST_SIMILAR_SHARE = 0.4
_LEAST_EXACT_SHARE = 0.25
_LEAST_SHARE_OF_LOST_WORDS = 0.4
_LEAST_SHARE_OF_NEW_WORDS = 0.25
_SOME = 0.15
_MOST = 0.5
_CLOSE_COPY = 0.8
_NEARLY_ALL = 0.85
_SHORT_HELPER = 2
_SHARED_HELPER = 5
_MANY_HOSTS = 3
_SHORT_HOST = 15


class _Support(NamedTuple):
    """`statements` counts the new method's, without trivial ones; `exact` those that the host had verbatim.

    Words that the host lost and the new method has are `carried`. `of_lost` and `of_new` are their shares of
    each side's words, and `whole_loss` says that they hold all that one statement of the host lost.
    """

    statements: int
    similar_share: float
    exact: int
    carried: int
    of_lost: float
    of_new: float
    whole_loss: bool

    @classmethod
    def of(cls, claim: SourceClaim) -> "_Support":
        words, lost_words = claim.words, claim.host.lost_words
        statements = sum(not form.is_trivial for form in claim.forms)
        carried = len(claim.carried)
        losses = (form.words & lost_words for form in claim.host.lost.values())
        return cls(
            statements,
            claim.strength / (statements or 1),
            sum(score == 1 and bool(claim.forms[j].words) for j, score in claim.moved.items()),
            carried,
            carried / len(lost_words) if lost_words else 1,
            carried / len(words) if words else 1,
            any(loss and loss <= words for loss in losses),
        )


def accepted(claims: Sequence[SourceClaim], renamed: Set[bytes]) -> list[SourceClaim]:
    """A file's claims are judged together: a helper that others share needs less evidence from each.

    `renamed` names the methods that are new only to their hosts.
    """
    supported = [(claim, _Support.of(claim)) for claim in claims if claim.matches]
    plausible = [
        (claim, support)
        for claim, support in supported
        if _is_same_host(claim, support) and not _is_replacement(support)
    ]
    sources = Counter(claim.new for claim, support in plausible if _holds_lost_statements(claim, support))
    callers = Counter(claim.new for claim, support in plausible if support.carried)
    direct = [
        (claim, support)
        for claim, support in plausible
        if not claim.depth
        and (
            _holds_lost_statements(claim, support)
            or (claim.new.name not in renamed and _holds_lost_words(claim, support, callers[claim.new]))
        )
    ]
    # Overloads that call each other are one extraction.
    taken = {(claim.host, claim.new.name) for claim, _ in direct}
    nested = [
        (claim, support)
        for claim, support in plausible
        if claim.depth
        and (claim.host, claim.new.name) not in taken
        and _is_nested_extraction(claim, support, sources[claim.new])
    ]
    rivals: dict[ChangedHost, list[SourceClaim]] = {}
    for claim, _ in direct + nested:
        rivals.setdefault(claim.host, []).append(claim)
    return [
        claim for claim, support in direct + nested if not _is_lookalike(claim, support, rivals[claim.host])
    ]


def _is_same_host(claim: SourceClaim, support: _Support) -> bool:
    """Any new caller of a short method that was only renamed looks like that method, renamed and split."""
    host = claim.host
    if not host.is_renamed:
        return True
    if support.of_lost < _NEARLY_ALL:
        return len(host.body.statements) > _SHORT_HOST
    # If the host kept nothing, the new method is the one that was renamed.
    words = {word for form in host.lost.values() for word in form.words}
    return len(host.lost) < len(host.body.statements) or len(host.lost_words) < _NEARLY_ALL * len(words)


def _is_replacement(support: _Support) -> bool:
    """New logic in the place of one call, with which it shares a single word."""
    is_mostly_new = support.of_new < _LEAST_SHARE_OF_NEW_WORDS and support.similar_share < _CLOSE_COPY
    return support.carried == 1 and is_mostly_new


def _is_lookalike(claim: SourceClaim, support: _Support, rivals: Sequence[SourceClaim]) -> bool:
    """A new method that is modelled on an extracted one resembles the lost code too, but has less of it."""
    if support.similar_share >= _CLOSE_COPY:
        return False
    carried, sources = claim.carried, claim.sources.items()
    fuller = (rival.sources for rival in rivals if carried < rival.carried)
    return any(all(score <= theirs.get(i, 0) for i, score in sources) for theirs in fuller)


def _holds_lost_statements(claim: SourceClaim, support: _Support) -> bool:
    if support.statements == 0:
        # Code as plain as `return true` has moved only if it was all that the host had.
        return len(claim.matches) == len(claim.forms) == len(claim.host.body.statements)
    if not support.of_lost and not support.of_new:
        return False
    if support.similar_share >= _LEAST_SIMILAR_SHARE:
        return True
    is_much_of_loss = support.carried >= 2 and support.of_lost >= _LEAST_SHARE_OF_LOST_WORDS
    return support.of_new >= _LEAST_SHARE_OF_NEW_WORDS and (
        support.exact >= _LEAST_EXACT_SHARE * support.statements or (support.exact > 0 and is_much_of_loss)
    )


def _holds_lost_words(claim: SourceClaim, support: _Support, callers: int) -> bool:
    """A short helper is often rewritten to serve its callers, and then only its words are left."""
    is_getter = all(form.size < 2 for form in claim.forms)
    if is_getter or not any(map(is_telling, claim.carried)) or claim.host.is_renamed:
        return False
    return (
        (support.statements <= _SHORT_HELPER and support.whole_loss)
        or (support.statements == 1 and support.of_new >= _MOST and support.of_lost >= _SOME)
        or (claim.host.only_delegates and support.of_new >= _LEAST_SHARE_OF_NEW_WORDS)
        or (
            callers >= _MANY_HOSTS
            and support.statements <= _SHARED_HELPER
            and (support.of_new >= _MOST or (support.whole_loss and support.exact > 0))
        )
    )


def _is_nested_extraction(claim: SourceClaim, support: _Support, sources: int) -> bool:
    """A host reaches many new methods through others, so chance matches are more likely."""
    is_verbatim = support.exact > 0 and support.similar_share >= _MOST
    return _holds_lost_statements(claim, support) and (is_verbatim or sources >= _MANY_HOSTS)
