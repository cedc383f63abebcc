"""Gathers what a new method has of the code that a host lost."""

from collections import Counter
from collections.abc import Mapping, Set
from typing import NamedTuple

from emr_lint.lab.mining.calls import Route
from emr_lint.lab.mining.matching import (
    Form,
    Match,
    are_kindred,
    form_of,
    former_names,
    lost_statements,
    match,
)
from emr_lint.lab.mining.statements import Body, FlatStatement, Tokens
from emr_lint.lab.mining.versions import MethodVersion

_MOST_STATEMENT_PAIRS = 250_000
_RESPELT = 0.8


class SourceClaim(NamedTuple):
    """A new method's statements, and their `matches` by (index in the host, index in the new method).

    `moved` scores those of its statements that hold something the host no longer has. `depth` counts the new
    methods through which the host calls it.
    """

    host: "ChangedHost"
    new: MethodVersion
    depth: int
    forms: list[Form]
    matches: dict[tuple[int, int], Match]
    moved: dict[int, float]

    @property
    def strength(self) -> float:
        return sum(self.moved.values())

    @property
    def words(self) -> set[bytes]:
        return {word for form in self.forms for word in form.words}

    @property
    def carried(self) -> set[bytes]:
        """The words that the host lost and the new method has."""
        return self.host.lost_words & self.words

    @property
    def sources(self) -> dict[int, float]:
        """The host's statements that seem to have moved, each with its best score."""
        ascending = sorted((found.score, i) for (i, j), found in self.matches.items() if j in self.moved)
        return {i: score for score, i in ascending}


class ChangedHost:
    """A changed method, and what it lost."""

    def __init__(self, old: Body, new: Body, new_methods: Set[bytes]) -> None:
        self.version, self.body = old.version, old
        self.is_renamed = old.version.name != new.version.name
        self.only_delegates = len(new.statements) == 1
        self._variables = old.variables | new.variables
        kept = Counter(new.version.tokens)
        # `helper(a)` has not kept `a.helper()`.
        for name in new_methods & kept.keys():
            kept[name] -= sum(not call.on_object for call in new.calls(name))
        self._lost_tokens = set(Counter(old.version.tokens) - kept)
        self.lost = {index: self.form(index) for index in lost_statements(old, new)}
        self.lost_words = {word for form in self.lost.values() for word in form.words} & self._lost_tokens

    def form(self, index: int) -> Form:
        return form_of(self.body.statements[index], self._variables, {})

    def claim(self, route: Route) -> SourceClaim:
        body, arguments = route.body, route.arguments
        claim = SourceClaim(self, body.version, route.depth, [], {}, {})
        if len(self.lost) * len(body.statements) > _MOST_STATEMENT_PAIRS:
            return claim
        variables = self._variables | body.variables
        for j, statement in enumerate(body.statements):
            plain = form_of(statement, variables, {})
            claim.forms.append(plain)
            has_parameter = not arguments.keys().isdisjoint(statement.tokens)
            for form in [form_of(statement, variables, arguments), plain] if has_parameter else [plain]:
                for i, lost in self.lost.items():
                    found = match(lost, form)
                    if found and found.score > claim.matches.get((i, j), Match(0)).score:
                        claim.matches[i, j] = found
                        if not plain.is_trivial and self._lost_tokens.intersection(lost.whole, plain.whole):
                            claim.moved[j] = max(found.score, claim.moved.get(j, 0))
        if len(body.statements) == 1 and not claim.moved:
            self._claim_respelt(claim, body.statements[0], variables, arguments)
        if self.only_delegates and not route.depth and len(body.statements) == len(self.body.statements) == 1:
            self._claim_renamed(claim, form_of(body.statements[0], variables, arguments))
        if not claim.matches:
            self._place_by_words(claim)
        return claim

    def _claim_renamed(self, claim: SourceClaim, form: Form) -> None:
        """An accessor whose field was renamed, and whose old name stays to call the new one."""
        old, new = self.lost[0].whole, form.whole
        if not claim.matches and len(old) == len(new):
            others = {(a, b) for a, b in zip(old, new, strict=True) if a != b}
            if len(others) == 1 and are_kindred(*others.pop()):
                claim.forms[0] = self.lost[0]
                claim.matches[0, 0] = Match(_RESPELT)
                claim.moved[0] = _RESPELT

    def _place_by_words(self, claim: SourceClaim) -> None:
        """No statement survived, so the two that share most of the lost words stand for what moved."""
        shared = {
            (i, j): len(lost.words & form.words & self.lost_words) / len(lost.words | form.words)
            for i, lost in self.lost.items()
            for j, form in enumerate(claim.forms)
            if lost.words & form.words & self.lost_words
        }
        if shared:
            best = max(shared, key=shared.__getitem__)
            claim.matches[best] = Match(shared[best], partial=True)

    def _claim_respelt(
        self,
        claim: SourceClaim,
        statement: FlatStatement,
        variables: set[bytes],
        arguments: Mapping[bytes, Tokens],
    ) -> None:
        """A one-liner has too few words to survive a rename in what it calls, so try the old names."""
        old_names = former_names(claim.forms[0].words.difference(self.version.tokens), self.lost_words)
        if not old_names:
            return
        whole, core = (
            tuple(old_names.get(t, t) for t in part) for part in (statement.tokens, statement.core)
        )
        respelt = form_of(statement._replace(tokens=whole, core=core), variables, arguments)
        for i, lost in self.lost.items():
            if found := match(lost, respelt):
                claim.forms[0] = respelt
                claim.matches[i, 0] = found._replace(score=found.score * _RESPELT)
                claim.moved[0] = max(found.score * _RESPELT, claim.strength)
