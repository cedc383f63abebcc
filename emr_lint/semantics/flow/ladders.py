"""The rest of a ladder, from one `else if` on, as a run of one statement."""

from dataclasses import replace

from emr_lint.semantics.flow.model import Flow
from emr_lint.semantics.flow.runs import Run, run_of


def rest_of_ladder(flow: Flow, start: int) -> Run | None:
    """`start` is that of the `if`. Summing up all of a ladder's rests would cost the square of its length."""
    if start not in flow.rungs:
        return None
    rest, ladder = flow.rungs[start]
    arms = [each for each in ladder.blocks if each.kind in ("if", "else")]
    if not arms:
        return None
    first, last = rest.steps
    exposed, written = flow.graph.effect(first, last)
    rest = replace(
        rest,
        blocks=[each for each in ladder.blocks if each.statements[0].start >= start],
        exposed=exposed,
        assigns=written[-1],
        assigned_before=flow.graph.effect(0, first)[1][-1],
        live_after=ladder.live_after,
        mentioned_after=ladder.mentioned_after,
        assigns_final_field=ladder.assigns_final_field,
    )
    return run_of(replace(arms[0], kind="else", braced=False, statements=[rest]), 0, 0)
