"""Single extractions for a method: the likeliest alternatives, and the best one."""

import numpy as np

from emr_lint.base.findings import Extraction
from emr_lint.java.declarations import JavaFile, Method, read_java
from emr_lint.refactor.document import Document
from emr_lint.refactor.draft import Draft
from emr_lint.refactor.refusals import Refusal
from emr_lint.scoring.scorer import Scorer
from emr_lint.suggest import descriptions
from emr_lint.suggest.alternatives import all_options, likeliest, weights_of
from emr_lint.suggest.free_names import free_names
from emr_lint.suggest.planning.limits import Limits
from emr_lint.suggest.planning.planner import Outcome, Planner, Wish, method_in, take_steps
from emr_lint.suggest.ranking import Ranker

_MOST_GRADED = 200


class Suggester:
    def __init__(self, scorer: Scorer, planner: Planner | None = None) -> None:
        self._scorer = scorer
        self._planner = planner or Planner()
        self._ranker = Ranker()

    def best(
        self, file: JavaFile, method: Method, document: Document | None = None, count: int = 5
    ) -> tuple[Extraction, ...]:
        """What developers would most likely split off. Without the `document`, no other source is known."""
        if file.skipped and not document:
            # A step is verified on the whole file.
            file = read_java(file.source)
            method = next(each for each in file.methods if each.node.byte_range == method.node.byte_range)
        draft = Draft(document or Document(file))
        options = all_options(draft.document, method)
        extractions = []
        for index in likeliest(options, weights_of(options, self._ranker, self._planner.appraiser), count):
            graded, span = options.graded(index), options.selection(index, takes_comment=False).span
            names = free_names(self._planner.namer, graded)
            done = draft.extracted(span, names.best.text)
            if not isinstance(done, Refusal):
                host = method_in(done[0], draft, method)
                score = host and self._scorer.score(done[0].document.file, host)
                extractions.append(
                    descriptions.of_step(draft.document.source, done[1], names)._replace(score_after=score)
                )
            elif graded.refusal:
                extractions.append(descriptions.of_refused(graded, span, names))
        return tuple(extractions)

    def one_step(self, draft: Draft, method: Method, *, shares: bool = True) -> Outcome:
        """The best that is worth taking, or else the likeliest safe part of the body."""
        outcome = self._planner.some_steps(draft, method, Limits(self._scorer, None), 1, shares=shares)
        if outcome.steps:
            return outcome
        options = all_options(draft.document, method)
        order = np.argsort(-weights_of(options, self._ranker, self._planner.appraiser), kind="stable")
        # Moving the whole body improves nothing, and could be repeated for ever.
        is_part = (options.column("is_whole_body") == 0) & (
            options.ends - options.starts < 0.9 * _length(method)
        )
        for index in order[is_part[order]][:_MOST_GRADED].tolist():
            if (graded := options.graded(index)).safe:
                names = free_names(self._planner.namer, graded)
                wish = Wish(draft.originally(graded.selection.span), names.best.text, names=names)
                if isinstance(taken := take_steps(draft, [wish], shares=shares), Outcome):
                    return taken
        return outcome


def _length(method: Method) -> int:
    code = [each for each in method.body.named_children if not each.is_extra]
    return code[-1].end_byte - code[0].start_byte - len("return ") if code else 0
