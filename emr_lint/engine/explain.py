"""Gathers what can be said about a method, flagged or not."""

from typing import NamedTuple

from emr_lint.base.errors import EmrLintError, UnreadableError
from emr_lint.base.findings import Extraction, Plan
from emr_lint.engine.plans import Planned, Plans
from emr_lint.java.declarations import JavaFile, Method
from emr_lint.project import targets
from emr_lint.project.config import Config
from emr_lint.project.snapshot import Snapshot
from emr_lint.rules.readability.model import ReadabilityModel
from emr_lint.scoring.scorer import Scorer
from emr_lint.suggest.planning.planner import method_in


class Version(NamedTuple):
    """A method as it stands, or as it would."""

    method: Method
    code: list[str]
    score: float
    readability: float


class Preview(NamedTuple):
    """What `fix` would make of the method."""

    plan: Plan
    host: Version
    new_methods: list[Version]


class Explanation(NamedTuple):
    """`path` is from the project's root. `extractions` are alternatives, the likeliest first."""

    path: str
    now: Version
    threshold: float
    reasons: tuple[str, ...]
    extractions: tuple[Extraction, ...]
    preview: Preview | None


class Explainer:
    def __init__(self, config: Config) -> None:
        self._config = config
        self._scorer = Scorer(config.model)
        self._plans = Plans(config, Snapshot(config), self._scorer)
        self._readability = ReadabilityModel()

    def explain(self, place: targets.Place) -> list[Explanation]:
        """One for each method that the place means."""
        located = targets.locate(place.path, self._config)
        try:
            _, file = targets.read(located, self._config)
        except UnreadableError as error:
            raise EmrLintError(f"{located} was not analysed: {error}.") from error
        document = self._plans.document(self._config.relative(located), file)
        return [
            Explanation(
                path=document.path,
                now=self._version(file, method),
                threshold=self._config.settings_for(document.path).threshold,
                reasons=self._scorer.reasons(file, method),
                extractions=self._plans.suggester.best(file, method, document),
                preview=self._preview(*self._plans.for_methods(document, [method], is_partial_enough=True)),
            )
            for method in targets.methods_at(file, place)
        ]

    def _preview(self, planned: Planned) -> Preview | None:
        after = planned.outcome.draft.document.file
        host = method_in(planned.outcome.draft, planned.before, planned.method)
        by_name = {each.name: each for each in after.methods}
        new = [self._version(after, by_name[step.name]) for step in planned.plan.steps]
        return Preview(planned.plan, self._version(after, host), new) if host and new else None

    def _version(self, file: JavaFile, method: Method) -> Version:
        (score,) = self._scorer.scores(file, [method])
        (readability,) = self._readability.readability([file.text(method.node)])
        return Version(method, file.source.lines(method.start_line, method.end_line), score, readability)
