"""Works out what one file would hold after its fixes, and checks that. Writes nothing."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from emr_lint.base.errors import EmrLintError, UnreadableError
from emr_lint.base.findings import Plan
from emr_lint.base.parallel import map_in_processes
from emr_lint.engine.fix.expected import as_shown
from emr_lint.engine.fix.records import FileFix, Job, MethodFix, Request
from emr_lint.engine.fix.saving import encoded
from emr_lint.engine.plans import Planned, Plans, digest_of
from emr_lint.java.declarations import Method
from emr_lint.project import targets
from emr_lint.project.config import Config
from emr_lint.project.snapshot import Snapshot
from emr_lint.refactor.document import Document
from emr_lint.refactor.draft import Draft
from emr_lint.refactor.ranges import Range, select
from emr_lint.refactor.refusals import Refusal, refusal
from emr_lint.scoring.scorer import Scorer
from emr_lint.suggest.free_names import free_names
from emr_lint.suggest.planning.planner import Outcome, Planner, Wish, take_steps

# Planning a file's findings takes far longer than checking it.
_FILES_PER_PROCESS = 3
# Lets a person change the steps for a method: it gets the draft before them, and gives those to take.
Review = Callable[["Fixer", Draft, list[Wish]], list[Wish]]


def fix_files(
    config: Config, jobs: Sequence[Job], request: Request, review: Review | None = None
) -> Iterator[FileFix]:
    make_fixer = partial(Fixer, config, Scorer(config.model), request, review)
    return map_in_processes(make_fixer, jobs, 1 if review else config.jobs, _FILES_PER_PROCESS, _lines_to_fix)


def _lines_to_fix(job: Job) -> int:
    return sum(each.end_line - each.start_line for each in job.found)


class Fixer:
    def __init__(
        self,
        config: Config,
        scorer: Scorer,
        request: Request,
        review: Review | None = None,
        planner: Planner | None = None,
    ) -> None:
        self.plans = Plans(config, Snapshot(config), scorer, planner, scores_steps=request.scores_steps)
        self.request = request
        self._config = config
        self._review = review

    def __call__(self, job: Job) -> FileFix:
        try:
            raw, file = targets.read(job.path, self._config)
        except UnreadableError as error:
            if job.named:
                raise EmrLintError(f"{job.path} was not analysed: {error}.") from error
            gone = Refusal(error.code, error.reason)
            return FileFix(
                job.path, b"", b"", "utf-8", [MethodFix(*each[:3], Plan(), False, gone) for each in job.found]
            )
        document = self.plans.document(self._config.relative(job.path), file)
        named = [each for wanted in job.named for each in self._named(document, job, wanted)]
        if self.request.is_one_step:
            draft, fixes = self._one_step(document, named[0])
        else:
            methods = list(dict.fromkeys(named or self._found(document, job)))
            draft, fixes = self._whole_plans(document, methods, job)
        return self.result(job, raw, draft, fixes)

    def result(self, job: Job, raw: bytes, draft: Draft, fixes: list[MethodFix]) -> FileFix:
        encoding = self._config.settings_for(draft.document.path).encoding
        after, codec = encoded(raw, encoding, draft)
        result = FileFix(job.path, raw, raw, codec, fixes, draft.line_origins())
        return result.refused(after) if isinstance(after, Refusal) else result._replace(after=after)

    def _named(self, document: Document, job: Job, wanted: int | str) -> list[Method]:
        """Of several with the name, those that are flagged."""
        methods = targets.methods_at(document.file, targets.Place(job.path, wanted))
        flagged = [
            each for each in methods if self.plans.limits(document.path).is_flagged(document.file, each)
        ]
        if self.request.lines and len(methods) > 1:
            flagged = [
                each for each in methods if each.start_line <= self.request.lines.first_line <= each.end_line
            ]
        if (
            len(methods) > 1
            and not self.request.expect
            and (not flagged or (self.request.is_one_step and len(flagged) > 1))
        ):
            lines = ", ".join(str(each.name_line) for each in methods)
            raise EmrLintError(
                f"{job.path} has several methods `{wanted}`, on lines {lines}. Give FILE:LINE."
            )
        return flagged or methods

    def _found(self, document: Document, job: Job) -> Iterator[Method]:
        """The check may have read the index, where lines can differ from the working tree's."""
        file, limits = document.file, self.plans.limits(document.path)
        for class_name, name, line, _ in job.found:
            same = [
                each
                for each in file.methods_and_fields
                if (each.name, each.class_name(document.path)) == (name, class_name)
            ]
            nearest = sorted(same, key=lambda each: abs(each.start_line - line))
            yield from next(([each] for each in nearest if limits.is_flagged(file, each)), [])

    def _whole_plans(
        self, document: Document, methods: list[Method], job: Job
    ) -> tuple[Draft, list[MethodFix]]:
        are_named, lengths = (
            bool(job.named),
            {(each.method, each.end_line - each.start_line) for each in job.found},
        )
        # Some steps may get a commit through. A method that is not as it was staged may have had them.
        is_blocking = job.is_staged and all(
            (each.name, each.end_line - each.start_line) in lengths for each in methods
        )
        if not self.request.expect:
            planned = self.plans.for_methods(
                document,
                methods,
                is_partial_enough=are_named or is_blocking,
                shares=self.request.shares,
                revise=self._revised,
            )
        elif shown := self._as_shown(document, methods, self.request.expect):
            planned = [
                self.plans.described(shown.method, shown.before, self._revised(shown.before, shown.outcome))
            ]
        else:
            return Draft(document), [_fix_of(document, methods[0], Plan(), True, refusal("not-as-shown"))]
        fixes = [
            _fix_of(
                document, each.method, each.plan, are_named, self._why_nothing(each) if are_named else None
            )
            for each in planned
        ]
        return planned[-1].outcome.draft if planned else Draft(document), fixes

    def _as_shown(self, document: Document, methods: list[Method], digest: str) -> Planned | None:
        shown = (as_shown(self.plans, document, each, digest, shares=self.request.shares) for each in methods)
        return next(filter(None, shown), None)

    def _why_nothing(self, planned: Planned) -> Refusal | None:
        original = planned.before.document.original
        was_cleared = planned.plan.done and self.plans.limits(original.path).is_flagged(
            original.file, planned.method
        )
        if planned.plan.steps or was_cleared or self._review:
            return None
        return (
            Refusal("nothing-safe", planned.outcome.obstacle)
            if planned.outcome.obstacle
            else refusal("nothing-safe")
        )

    def _revised(self, draft: Draft, outcome: Outcome) -> Outcome:
        planned = [wish for wish, _ in outcome.steps]
        wishes = planned[: self.request.most_steps]
        wishes = self._review(self, draft, wishes) if self._review and wishes else wishes
        if wishes == planned:
            return outcome
        # A step that was safe alone, or among the others, can be refused among fewer.
        while not isinstance(taken := take_steps(draft, wishes, shares=self.request.shares), Outcome):
            wishes.remove(taken[0])
        return taken._replace(obstacle=outcome.obstacle)

    def wish_for(self, draft: Draft, lines: Range, name: str | None) -> Wish | Refusal:
        """`lines` are those of the original."""
        selected = select(draft.document.original, lines)
        graded = selected if isinstance(selected, Refusal) else draft.graded(selected[1].span)
        if isinstance(graded, Refusal):
            return graded
        span = draft.originally(graded.selection.span)
        if name is not None:
            return Wish(span, name, may_reuse=False)
        names = free_names(self.plans.planner.namer, graded)
        return Wish(span, names.best.text, names=names)

    def _one_step(self, document: Document, method: Method) -> tuple[Draft, list[MethodFix]]:
        draft, (lines, name, *_) = Draft(document), self.request
        wish: Wish | Refusal
        if lines:
            _require_within(method, lines, document.file.source.line_count)
            wish = self.wish_for(draft, lines, name)
        else:
            (planned,) = self.plans.for_methods(document, [method], is_partial_enough=True, shares=False)
            steps = planned.outcome.steps
            wish = Wish(steps[0][0].span, name or "", may_reuse=False) if steps else refusal("nothing-safe")
        taken = (
            (wish, wish)
            if isinstance(wish, Refusal)
            else take_steps(draft, [wish], shares=self.request.shares)
        )
        if not isinstance(taken, Outcome):
            return draft, [_fix_of(document, method, Plan(), True, taken[1])]
        plan = self.plans.described(method, draft, taken).plan
        if self.request.expect not in (None, digest_of(plan.steps)):
            return draft, [_fix_of(document, method, Plan(), True, refusal("not-as-shown"))]
        return taken.draft, [_fix_of(document, method, plan, True)]


def _fix_of(
    document: Document, method: Method, plan: Plan, is_named: bool, refused: Refusal | None = None
) -> MethodFix:
    return MethodFix(method.class_name(document.path), method.name, method.name_line, plan, is_named, refused)


def _require_within(method: Method, lines: Range, line_count: int) -> None:
    if (
        lines.last_line < method.start_line
        or lines.first_line > method.end_line
        or lines.last_line > line_count
    ):
        raise EmrLintError(
            f"--lines {lines} is not within {method.name}, which has lines "
            f"{method.start_line}-{method.end_line}. Give lines of its body."
        )
