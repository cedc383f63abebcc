"""Runs every rule under the same selection, suppression, blame and policy."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache, partial

from emr_lint.base.findings import Finding
from emr_lint.java.declarations import Method
from emr_lint.java.lexical import mask, size
from emr_lint.project.config import Config, Settings
from emr_lint.project.config.settings import FAILING
from emr_lint.project.files import project_sources
from emr_lint.rules.blame import Blame
from emr_lint.rules.protocol import Concern, Rule, Verdict, start_rule
from emr_lint.rules.subject import Subject
from emr_lint.scoring.scorer import Scorer

# Every way to suppress a finding has this word.
MARK = b"emr-lint"


class RuleRunner:
    def __init__(self, config: Config, scorer: Scorer, blame: Blame) -> None:
        self._config = config
        self._scorer = scorer
        self._blame = blame
        self._rule: Callable[[str], Rule] = cache(
            partial(start_rule, scorer=scorer, project=partial(project_sources, config))
        )
        # Findings share the strings, or each method of a one-line file would hold a copy of it all.
        self._lines = lru_cache(1)(lambda source, first, last: tuple(source.lines(first, last)))
        self._has_marks = lru_cache(1)(lambda source: MARK in source.data)

    def smallest_size(self, settings: Settings) -> int:
        """No rule that is on looks at a body with a lower `lexical.size`."""
        return min((self._rule(name).smallest_size(settings) for name in settings.rules), default=0)

    def findings(self, subject: Subject, methods: Sequence[Method]) -> list[Finding]:
        found = []
        for name in subject.settings.rules if methods else ():
            smallest = self._rule(name).smallest_size(subject.settings)
            candidates = _large_enough(subject, methods, smallest)
            if judged := [each for method in candidates for each in self._judged(name, subject, method)]:
                peers = (
                    _large_enough(subject, subject.file.methods_and_fields, smallest)
                    if subject.parents
                    else candidates
                )
                places = _lasting_places(subject, peers)
                found += [self._finding(name, subject, places[each[0].body.id], *each) for each in judged]
        return found

    def _judged(
        self, name: str, subject: Subject, method: Method
    ) -> Iterator[tuple[Method, Concern, Verdict]]:
        rule, settings = self._rule(name), subject.settings
        hides_existing = settings.only_news and "existing" not in FAILING[settings.fail_on]
        if hides_existing and self._blame.is_plainly_blameless(rule, subject, method):
            return
        concerns = rule.review(subject.version(method))
        if not concerns or (self._has_marks(subject.file.source) and _is_suppressed(subject, method, name)):
            return
        seen: Counter[str] = Counter()
        for concern in concerns:
            verdict = self._blame.verdict(rule, concern, subject, method)
            # Two loops may each declare the same odd name, and each needs its own fingerprint.
            seen[concern.key] += 1
            key = concern.key and f"{concern.key}#{seen[concern.key]}"
            if verdict.status != "existing" or verdict.is_advice or not hides_existing:
                yield method, concern._replace(key=key), verdict

    def _finding(
        self, rule: str, subject: Subject, place: str, method: Method, concern: Concern, verdict: Verdict
    ) -> Finding:
        path, file, parents, settings = subject
        return Finding(
            path=path,
            class_name=method.class_name(path),
            method=method.name,
            start_line=method.start_line,
            end_line=method.end_line,
            score=self._scorer.score(file, method),
            rule=rule,
            status=verdict.status,
            line=parents[0].changed_line(method, concern.line) if parents else concern.line,
            identity=f"{path}#{place}#{rule}#{concern.key}",
            message=verdict.message or concern.message,
            reasons=concern.reasons,
            code=self._lines(file.source, method.start_line, method.end_line),
            fails=verdict.status in FAILING[settings.fail_on] and not self._config.for_source(path).warn_only,
            newline=file.source.newline,
            is_advice=verdict.is_advice,
        )


def _is_suppressed(subject: Subject, method: Method, rule: str) -> bool:
    from emr_lint.rules.suppression import is_suppressed

    return is_suppressed(subject.file, method, rule)


def _large_enough(subject: Subject, methods: Sequence[Method], smallest: int) -> Sequence[Method]:
    """The others cannot be flagged, so the usual commit never loads a model."""
    if not smallest:
        return methods
    texts = ((method, subject.file.text(method.body)) for method in methods)
    return [method for method, text in texts if size(text) >= smallest and size(mask(text)) >= smallest]


def _lasting_places(subject: Subject, methods: Sequence[Method]) -> dict[int, str]:
    """Overloads go by their order, since parameters get edited; the numbers of anonymous classes shift."""
    seen: Counter[str] = Counter()
    places = {}
    for method in methods:
        name = re.sub(r"\$\d+", "$", subject.version(method).title)
        places[method.body.id] = f"{name}#{seen[name]}"
        seen[name] += 1
    return places
