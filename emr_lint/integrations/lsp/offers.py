"""What can be done to a buffer. Plans, steps and their edits are those of `fix`."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from lsprotocol.types import CodeActionKind

from emr_lint.base.findings import Edit, Extraction, Finding
from emr_lint.engine.fix.fixer import Fixer
from emr_lint.engine.fix.records import Request
from emr_lint.engine.plans import Planned
from emr_lint.integrations.lsp.project import OpenProject
from emr_lint.java.declarations import JavaFile, Method
from emr_lint.java.source import Source
from emr_lint.java.syntax import as_text
from emr_lint.refactor.document import Document
from emr_lint.refactor.draft import Draft
from emr_lint.refactor.ranges import Range
from emr_lint.refactor.refusals import Refusal
from emr_lint.reports import wording
from emr_lint.semantics.index.lookup import Index
from emr_lint.suggest.planning.planner import Outcome, Planner, Wish, take_steps

_MOST_NAMES_IN_TITLE = 3


class EditRecipe(NamedTuple):
    """All that an edit is built from: one `step`, or else a `method`, by the offset of its body.

    That gets its whole plan, unless a rule is to be `suppressed` in it.
    """

    step: tuple[int, int, str, bool] | None = None
    method: int | None = None
    suppressed: str | None = None


class Offer(NamedTuple):
    """One without a `recipe` has the `obstacle` instead."""

    title: str
    kind: CodeActionKind
    recipe: EditRecipe | None = None
    obstacle: str = ""
    is_preferred: bool = False


class Offers:
    """For one version of a file, and one state of those around it."""

    def __init__(
        self, project: OpenProject, planner: Planner, path: str, file: JavaFile, index: Index
    ) -> None:
        self.file, self.index, self.path = file, index, path
        self._fixer = Fixer(project.config, project.scorer, Request(), planner=planner)
        self._plans: dict[Method, Planned] = {}

    @cached_property
    def _draft(self) -> Draft:
        return Draft(Document(self.file, self.path, self.index))

    def _planned(self, method: Method) -> Planned:
        if method not in self._plans:
            plan = self._fixer.plans.for_methods
            (self._plans[method],) = plan(self._draft.document, [method], is_partial_enough=True)
        return self._plans[method]

    def for_method(self, method: Method) -> Iterator[Offer]:
        """The whole plan, and then its first steps one by one."""
        planned, whole = self._planned(method), to_split(method)
        plan, wishes = planned.plan, [wish for wish, _ in planned.outcome.steps]
        if not wishes:
            yield Offer(whole.title, whole.kind, obstacle=wording.outlook(plan))
            return
        title = f"{'Split' if plan.done else 'Partly split'} {method.name}: extract {_listed(plan.steps)}"
        yield whole._replace(title=title, is_preferred=plan.done)
        singles = list(zip(wishes, plan.steps, strict=True))[: wording.MOST_STEPS_SAID]
        for wish, step in singles if len(wishes) > 1 else ():
            yield Offer(_step_title(step), CodeActionKind.RefactorExtract, _recipe(wish))

    def for_selection(self, selected: Range) -> Offer:
        """A selection that begins or ends in the middle of a statement stands for its whole lines."""
        title, wish = "Extract the selection", self._fixer.wish_for(self._draft, selected, None)
        if isinstance(wish, Refusal) and wish.code == "not-statements":
            title = f"Extract {wording.span(selected.first_line, selected.last_line)}"
            wish = self._fixer.wish_for(self._draft, selected._replace(columns=None), None)
        if isinstance(wish, Refusal):
            return Offer(f"{title} into a method", CodeActionKind.RefactorExtract, obstacle=in_words(wish))
        return Offer(f"{title} into {wish.name}()", CodeActionKind.RefactorExtract, _recipe(wish))

    def edits(self, recipe: EditRecipe) -> Sequence[Edit] | Refusal:
        if recipe.step:
            start, end, name, may_reuse = recipe.step
            taken = take_steps(self._draft, [Wish((start, end), name, may_reuse)])
            return taken.draft.edits() if isinstance(taken, Outcome) else taken[1]
        method = next(each for each in self.file.methods_and_fields if each.body.start_byte == recipe.method)
        if recipe.suppressed:
            return [_suppression(self.file.source, method.node.start_byte, recipe.suppressed)]
        planned = self._planned(method)
        return planned.outcome.draft.edits() or Refusal("nothing-safe", wording.outlook(planned.plan))


def to_split(method: Method) -> Offer:
    """Nothing is planned until it is chosen."""
    recipe = EditRecipe(method=method.body.start_byte)
    return Offer(f"Split {method.name}", CodeActionKind.QuickFix, recipe, is_preferred=True)


def to_suppress(finding: Finding, method: Method) -> Offer:
    recipe = EditRecipe(method=method.body.start_byte, suppressed=finding.rule)
    return Offer(f"Suppress {finding.rule} for {method.name}", CodeActionKind.QuickFix, recipe)


def in_words(refusal: Refusal) -> str:
    return wording.as_sentence(refusal.reason.replace("--lines", "lines"))


def _recipe(wish: Wish) -> EditRecipe:
    return EditRecipe((int(wish.span[0]), int(wish.span[1]), wish.name, wish.may_reuse))


def _listed(steps: Sequence[Extraction]) -> str:
    names = [f"{step.name}()" for step in steps]
    if len(names) > _MOST_NAMES_IN_TITLE:
        names[_MOST_NAMES_IN_TITLE - 1 :] = [f"{len(names) - _MOST_NAMES_IN_TITLE + 1} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def _step_title(step: Extraction) -> str:
    place = wording.span(step.start_line, step.end_line)
    what = f"the expression on {place}" if step.is_expression else place
    return f"Replace {what} with {step.name}()" if step.is_existing else f"Extract {what} into {step.name}()"


def _suppression(source: Source, start: int, rule: str) -> Edit:
    """The comment counts only on a line of its own, so a method that shares its first line gets a new one."""
    line = source.line_of(start)
    text, before = as_text(source.line_bytes(line, line)), as_text(source.data[source.start_of(line) : start])
    indent = before[: len(before) - len(before.lstrip())]
    comment = f"{indent}// emr-lint: ignore[{rule}]"
    return Edit(line, (text,), (*filter(None, [before.rstrip()]), comment, indent + text[len(before) :]))
