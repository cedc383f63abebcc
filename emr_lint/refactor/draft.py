"""A file on its way through extractions. Every edit that emr-lint shows or makes is a step taken here."""

from collections.abc import Sequence
from typing import NamedTuple

from emr_lint.base.findings import Edit
from emr_lint.refactor.clashes import clash
from emr_lint.refactor.document import Document
from emr_lint.refactor.duplicates import call_of_existing, copies_of
from emr_lint.refactor.edits import TextChange, changed_lines, edits_between, moved, undoing
from emr_lint.refactor.legality import Graded, grade
from emr_lint.refactor.refusals import Refusal, refusal
from emr_lint.refactor.rewrite import rewrite
from emr_lint.refactor.selection import at_span, host_of

Span = tuple[int, int]


class Step(NamedTuple):
    """What a step did. The spans are those of the original."""

    span: Span
    name: str
    signature: str
    code: str
    repeats: list[Span]
    is_existing: bool = False
    is_lifted: bool = False
    is_expression: bool = False


class Draft(NamedTuple):
    """`history` has, round by round from the original, the `changed_lines` and the changes themselves."""

    document: Document
    history: tuple[tuple[Sequence[tuple[slice, int]], Sequence[TextChange]], ...] = ()

    def now(self, span: Span) -> Span:
        for _, changes in self.history:
            span = moved(span, changes)
        return span

    def originally(self, span: Span) -> Span:
        for _, changes in reversed(self.history):
            span = moved(span, undoing(changes))
        return span

    def line_origins(self, since: "Draft | None" = None) -> list[int]:
        """For each line, its number in an earlier draft, by default the original. A changed line has 0."""
        earlier = since.document if since else self.document.original
        origins = list(range(1, earlier.source.line_count + 1))
        for replaced, _ in self.history[len(since.history) if since else 0 :]:
            for lines, count in replaced:
                origins[lines] = [0] * count
        return origins

    def edits(self, since: "Draft | None" = None) -> list[Edit]:
        earlier = since.document if since else self.document.original
        return edits_between(earlier.source, self.document.source, self.line_origins(since))

    def graded(self, span: Span, *, lifts: bool = False) -> Graded | Refusal:
        """For a span of the original. With `lifts`, the host is the method around its anonymous class."""
        start, end = self.now(span)
        host = host_of(self.document.unit, start, end)
        if host and lifts:
            host = host_of(self.document.unit, host.owner.node.start_byte - 1, host.owner.node.start_byte)
        flow = host and self.document.flow(host)
        selection = flow and at_span(flow.with_classes() if lifts else flow, start, end)
        if not host or not selection:
            return refusal("not-statements")
        graded = grade(self.document, host, selection)
        return graded.refusal or graded

    def extracted(
        self, span: Span, name: str, *, shares: bool = True, may_reuse: bool = True, lifts: bool = False
    ) -> "tuple[Draft, Step] | Refusal":
        """With `shares`, copies call the method too, and with `may_reuse` an existing one can serve."""
        graded = self.graded(span, lifts=lifts)
        if isinstance(graded, Refusal):
            return graded
        copies = list(map(self.originally, copies_of(graded))) if shares and not lifts else []
        if shares and may_reuse and (existing := call_of_existing(graded)):
            method, changes = existing
            header = b" ".join(graded.site.data[method.node.start_byte : method.body.start_byte].split())
            draft = self._after(changes, more_methods=0)
            step = Step(
                span,
                method.name,
                header.decode(errors="replace"),
                self.document.unit.text(method.node),
                [],
                True,
            )
        elif cause := clash(graded, name):
            return refusal("name-clash", [name], cause)
        else:
            rewritten = rewrite(graded, name, as_written=bool(copies))
            draft = self._after(rewritten.changes, more_methods=1)
            step = Step(span, name, rewritten.signature, rewritten.code, [], is_lifted=lifts)
        if draft is None:
            return refusal("unverified")
        for copy in copies:
            if shared := draft._calling(copy, step.name):
                draft = shared
                step.repeats.append(copy)
        return draft, step._replace(is_expression=not graded.selection.run)

    def _calling(self, copy: Span, name: str) -> "Draft | None":
        graded = self.graded(copy)
        existing = None if isinstance(graded, Refusal) else call_of_existing(graded, only=name)
        return self._after(existing[1], more_methods=0) if existing else None

    def _after(self, changes: Sequence[TextChange], more_methods: int) -> "Draft | None":
        """None unless the result parses as planned. A copy may hold classes, whose methods go with it."""
        old, new = self.document.file, (document := self.document.with_changes(changes)).file
        gained = len(new.methods) - len(old.methods)
        if len(new.gaps) > len(old.gaps) or (gained != 1 if more_methods else gained > 0):
            return None
        return Draft(document, (*self.history, (changed_lines(old.source, changes), changes)))
