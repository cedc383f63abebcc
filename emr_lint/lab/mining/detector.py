"""Finds the Extract Method refactorings between two versions of a file.

A method is extracted from a host when it is new, the host now reaches it, and it has code that the host lost.
"""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import NamedTuple

from emr_lint.lab.mining.calls import Route, routes
from emr_lint.lab.mining.evidence import ChangedHost, SourceClaim
from emr_lint.lab.mining.matching import Form
from emr_lint.lab.mining.pairing import MethodChanges
from emr_lint.lab.mining.ranges import align
from emr_lint.lab.mining.statements import Body
from emr_lint.lab.mining.verdicts import accepted
from emr_lint.lab.mining.versions import MethodVersion


class Detection(NamedTuple):
    """The lines are the host's, before the commit. docs/mining.md explains `whole`, `match` and `share`."""

    host: MethodVersion
    new: MethodVersion
    first_line: int
    last_line: int
    whole: bool
    match: float
    share: float


def detect(changes: MethodChanges) -> list[Detection]:
    added, former_names = _new_methods(changes)
    body = cache(Body)
    claims = []
    for before, after in changes.changed if added else ():
        new = {name: each for name, each in added.items() if former_names.get(name) not in before.tokens}
        if any(_mentions(after, name) for name in new.keys() & after.tokens):
            host = ChangedHost(body(before), body(after), new.keys())
            claims += _best_claims(host, routes(body(after), new, body)) if host.lost else []
    return list(map(_placed, accepted(claims, renamed=former_names.keys())))


def _new_methods(changes: MethodChanges) -> tuple[dict[bytes, list[MethodVersion]], dict[bytes, bytes]]:
    """By name, with any former name: a renamed method is new to a host that never used the old one."""
    added: dict[bytes, list[MethodVersion]] = {}
    for new in changes.added:
        added.setdefault(new.name, []).append(new)
    former_names = {}
    for before, after in changes.changed:
        if (name := after.name) != before.name and name not in added:
            added[name], former_names[name] = [after], before.name
    return added, former_names


def _mentions(version: MethodVersion, name: bytes) -> bool:
    if name != version.name:
        return True
    return version.tokens.count(name) > 1 or (
        version.method.kind == "constructor" and b"this" in version.tokens
    )


def _best_claims(host: ChangedHost, calls: Iterable[list[Route]]) -> list[SourceClaim]:
    """Each call goes to whichever overload explains the host's loss best."""
    best: dict[MethodVersion, SourceClaim] = {}
    for overloads in calls:
        if claim := max(map(host.claim, overloads), key=_merit, default=None):
            best[claim.new] = max(best.get(claim.new, claim), claim, key=_merit)
    return list(best.values())


def _merit(claim: SourceClaim) -> float:
    return claim.strength - len(claim.forms) / 100


def _placed(claim: SourceClaim) -> Detection:
    host = claim.host
    statements = host.body.statements
    run = align(statements, claim.matches)
    inside = range(run.first, run.last + 1)
    old_scores = {i: claim.matches[i, j].score for i, j in run.pairs}
    new_scores = {j: claim.matches[i, j].score for i, j in run.pairs}
    old_forms = {i: host.form(i) for i in inside}
    return Detection(
        host.version,
        claim.new,
        statements[run.first].node.start_point[0] + 1,
        max(statements[i].node.end_point[0] for i in inside) + 1,
        whole=not any(claim.matches[pair].partial for pair in run.pairs),
        match=min(_coverage(old_forms, old_scores), _coverage(dict(enumerate(claim.forms)), new_scores)),
        share=sum(len(statements[i].tokens) for i in inside) / sum(len(each.tokens) for each in statements),
    )


def _coverage(forms: Mapping[int, Form], scores: Mapping[int, float]) -> float:
    counted = [scores.get(index, 0) for index, form in forms.items() if not form.is_trivial]
    return sum(counted) / len(counted) if counted else 1
