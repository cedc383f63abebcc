"""The one way from a file's text to plans. Reports, `fix` and the editor all take it."""

import zlib
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from emr_lint.base.findings import Extraction, Finding, Plan, by_score
from emr_lint.engine.garbage import Garbage
from emr_lint.engine.patches import with_patches
from emr_lint.java.declarations import JavaFile, Method, read_java
from emr_lint.java.syntax import as_bytes
from emr_lint.project.catalog import COGNITIVE_COMPLEXITY, EXTRACT_METHOD
from emr_lint.project.config import FILE_NAMES, Config
from emr_lint.project.revisions import STAGED
from emr_lint.project.snapshot import Snapshot
from emr_lint.refactor.document import Document
from emr_lint.refactor.draft import Draft
from emr_lint.scoring.scorer import Scorer
from emr_lint.semantics.index.lookup import Index
from emr_lint.suggest import descriptions
from emr_lint.suggest.planning.limits import Limits
from emr_lint.suggest.planning.planner import Outcome, Planner, method_in
from emr_lint.suggest.suggester import Suggester

PLANNED_RULES = (EXTRACT_METHOD, COGNITIVE_COMPLEXITY)
# Each step costs time and memory by the size of its file, so a file's plans together cost the square.
MAX_PLANS = 100
_TOO_MANY = f"one run splits at most {MAX_PLANS} methods of a file, so run `fix` on the file again"


class Planned(NamedTuple):
    """A method of the original, and the drafts before and after its plan."""

    method: Method
    before: Draft
    outcome: Outcome
    plan: Plan


# May change an outcome before the next method is planned on it.
Revise = Callable[[Draft, Outcome], Outcome]


class Plans:
    """Without `scores_steps` the steps have no `score_after`, which only JSON shows."""

    def __init__(
        self,
        config: Config,
        snapshot: Snapshot,
        scorer: Scorer,
        planner: Planner | None = None,
        *,
        scores_steps: bool = True,
    ) -> None:
        self.planner = planner or Planner()
        self.suggester = Suggester(scorer, self.planner)
        self._config = config
        self._snapshot = snapshot
        self._scorer, self._scores_steps = scorer, scores_steps
        self._indexes: dict[tuple[Path, ...], Index] = {}
        self._garbage = Garbage()
        # A commit cannot wait for a search of every source. It shows no edit, and `fix` does search.
        self._may_search = not (
            snapshot.revision == STAGED and config.output_format == "terminal" and not config.report
        )

    def document(self, path: str, file: JavaFile) -> Document:
        self._garbage.before_a_file(len(file.source.data))
        classpath = self._config.for_source(path).classpath
        if classpath not in self._indexes:
            self._indexes[classpath] = Index(self._snapshot, classpath, may_search=self._may_search)
        return Document(read_java(file.source) if file.skipped else file, path, self._indexes[classpath])

    def limits(self, path: str) -> Limits:
        settings = self._config.settings_for(path)
        cognitive = settings.rules.get(COGNITIVE_COMPLEXITY)
        threshold = settings.threshold if EXTRACT_METHOD in settings.rules else None
        return Limits(self._scorer, threshold, None if cognitive is None else int(cognitive["max"]))

    def added_to(self, findings: Sequence[Finding], path: str, file: JavaFile) -> list[Finding]:
        """`findings` are all those of one file that are to have plans."""
        ordered = sorted(findings, key=Finding.rank)
        places = list(
            dict.fromkeys((each.start_line, each.method) for each in ordered if each.rule in PLANNED_RULES)
        )
        if not places:
            return ordered
        document = self.document(path, file)
        at: dict[tuple[int, str], list[Method]] = {}
        for method in document.file.methods_and_fields:
            at.setdefault((method.start_line, method.name), []).append(method)
        # Overloads on one line have one place and so one plan, which goes to the worst of them.
        methods = [max(at[place], key=partial(self._scorer.score, document.file)) for place in places]
        planned = self.for_methods(document, methods, is_partial_enough=True)
        patched = with_patches([(each.before, each.outcome.draft, each.plan) for each in planned])
        plans = {
            (each.method.start_line, each.method.name): plan
            for each, plan in zip(planned, patched, strict=True)
        }
        return [
            each._replace(plan=plans.pop((each.start_line, each.method), None))
            if each.rule in PLANNED_RULES
            else each
            for each in ordered
        ]

    def worst_first(self, document: Document, method: Method) -> list[Method]:
        """This method and the file's flagged ones, in the order in which a scan plans them."""
        file, limits = document.file, self.limits(document.path)
        flagged = [
            each for each in file.methods_and_fields if each == method or limits.is_flagged(file, each)
        ]
        return sorted(
            flagged, key=lambda each: by_score(self._scorer.score(file, each), document.path, each.name_line)
        )

    def for_methods(
        self,
        document: Document,
        methods: Sequence[Method],
        *,
        is_partial_enough: bool,
        shares: bool = True,
        revise: Revise = lambda draft, outcome: outcome,
    ) -> list[Planned]:
        """Each plan builds on those before it, so no two take the same name or the same lines.

        With `is_partial_enough`, a method that cannot be finished gets the steps that are worth taking. Those
        come last, so that they change no plan that does finish. One that is not flagged gets its best step.
        """
        draft = first = Draft(document)
        planned: list[Planned] = []
        limits, unfinished = self.limits(document.path), []
        for method in methods:
            now = method_in(draft, first, method)
            if _is_full(planned):
                outcome = Outcome(draft, obstacle=_TOO_MANY)
            elif now and limits.is_flagged(draft.document.file, now):
                outcome = self.planner.plan(draft, now, limits, shares=shares)
            elif now and not limits.is_flagged(document.file, method):
                outcome = self.suggester.one_step(draft, now, shares=shares)
            else:
                # It held a copy of what an earlier plan extracted.
                outcome = Outcome(draft)
            if outcome.obstacle:
                unfinished.append((method, outcome.obstacle))
            else:
                planned.append(self.described(method, draft, revise(draft, outcome)))
                draft = self._after(planned)
        for method, obstacle in unfinished:
            now = None if _is_full(planned) else method_in(draft, first, method)
            outcome = Outcome(draft, obstacle=obstacle)
            # Another plan has changed it: that of a method within it, or one whose lines it had a copy of.
            if now and draft.document.file.text(now.body) != document.file.text(method.body):
                outcome = self.planner.plan(draft, now, limits, shares=shares)
            if now and outcome.obstacle and is_partial_enough:
                outcome = self.planner.some_steps(draft, now, limits, shares=shares)._replace(
                    obstacle=obstacle
                )
            planned.append(self.described(method, draft, revise(draft, outcome)))
            draft = self._after(planned)
        return planned

    def _after(self, planned: Sequence[Planned]) -> Draft:
        """The latest draft. The one before it is let go, or each plan would hold a tree of the file."""
        before, after = planned[-1].before, planned[-1].outcome.draft
        if after.document is not before.document:
            before.document.release()
        self._garbage.within_a_file(len(after.document.data) * (1 + len(planned[-1].plan.steps)))
        return after

    def described(self, method: Method, before: Draft, outcome: Outcome) -> Planned:
        original, file = before.document.original, outcome.draft.document.file
        limits, host = self.limits(original.path), method_in(outcome.draft, Draft(original), method)
        names = {step.name for _, step in outcome.steps if not step.is_existing}
        pieces = [*filter(None, [host]), *(each for each in file.methods if each.name in names)]
        is_done = not any(limits.is_flagged(file, each) for each in pieces)
        steps = [descriptions.of_step(original.source, step, wish.names) for wish, step in outcome.steps]
        if self._scores_steps:
            scores = self._scores_after(original, method, outcome, host and self._scorer.score(file, host))
            steps = [step._replace(score_after=score) for step, score in zip(steps, scores, strict=True)]
        arguments = (method.name, *self._options(), "--expect", digest_of(steps))
        obstacle = None if is_done else outcome.obstacle or "some of its steps were left out"
        return Planned(method, before, outcome, Plan(tuple(steps), is_done, obstacle, arguments=arguments))

    def _scores_after(
        self, original: Document, method: Method, outcome: Outcome, last: float | None
    ) -> list[float | None]:
        """The host's, as each step is added. Only the last is that of the real result."""
        steps = [step for _, step in outcome.steps]
        outer = [
            each
            for each in steps
            if not any(
                other.span[0] <= each.span[0] and each.span[1] <= other.span[1]
                for other in steps
                if other is not each
            )
        ]
        calls = [
            (
                *each.span,
                b"call()"
                + b";" * (original.unit.code[each.span[0] : each.span[1]].rstrip(b"\0 \t")[-1:] in b";}"),
            )
            for each in outer
        ]
        variants = [calls[:count] for count in range(1, len(outer))] if method.kind != "field" else []
        earlier: list[float | None] = [*self._scorer.scores_after(original.file, method, variants)]
        return earlier + [last] * (len(steps) - len(earlier))

    def _options(self) -> list[str]:
        """The flags that this run was given, as far as they shape a plan."""
        config, options = self._config, []
        if "threshold" in config.flags:
            options += ["--threshold", f"{config.flags['threshold']:g}"]
        if limit := config.flags.get("rules", {}).get(COGNITIVE_COMPLEXITY):
            options += ["--max-cognitive", str(limit["max"])]
        if config.file and (
            config.file.name not in FILE_NAMES or not Path.cwd().is_relative_to(config.folder)
        ):
            options += ["--config", str(config.file)]
        return options + (["--model", str(config.model)] if config.model else [])


def _is_full(planned: Sequence[Planned]) -> bool:
    return sum(bool(each.plan.steps) for each in planned) >= MAX_PLANS


def digest_of(steps: Sequence[Extraction]) -> str:
    """The same for the same new methods, wherever in the file they come from."""
    return f"{zlib.crc32(as_bytes(''.join(step.code for step in steps))):08x}"
