from itertools import pairwise

import numpy as np
import pytest

from emr_lint.engine.plans import Plans
from emr_lint.project.config import Config
from emr_lint.project.snapshot import Snapshot
from emr_lint.suggest.options import options_for_a_plan
from emr_lint.suggest.planning import costs
from emr_lint.suggest.planning.edges import with_better_edges
from emr_lint.suggest.planning.planner import MAX_STATEMENTS
from tests.fix.harness import in_class, marked
from tests.support.methods import parsed, repeated, tangled


@pytest.fixture
def plan_for(scorer, tmp_path):
    def plan(body, **flags):
        file, method = parsed(body)
        config = Config(tmp_path, tmp_path).with_flags(flags)
        plans = Plans(config, Snapshot(config, {}), scorer)
        (planned,) = plans.for_methods(plans.document("Sample.java", file), [method], is_partial_enough=True)
        return planned

    return plan


@pytest.mark.parametrize("paragraphs", [4, 8, 30])
def test_afterwards_no_method_is_flagged(plan_for, scorer, paragraphs):
    planned = plan_for(tangled(paragraphs) + "\nreturn a;")
    after, steps = planned.outcome.draft.document.file, planned.plan.steps
    scores = scorer.scores(after, after.methods)
    assert planned.plan.done and max(scores) < 0.95
    assert len({step.name for step in steps}) == len(steps) <= paragraphs
    assert steps[-1].score_after == scores[0]
    assert all(before.score_after >= later.score_after for before, later in pairwise(steps))


def test_new_methods_stand_in_the_order_of_their_calls(plan_for):
    planned = plan_for(tangled(12) + "\nreturn a;")
    in_order = [step.name for step in sorted(planned.plan.steps, key=lambda step: step.start_line)]
    assert [method.name for method in planned.outcome.draft.document.file.methods[1:]] == in_order


def test_a_comment_goes_with_the_code_below_it(plan_for):
    paragraph = "// Audit part #\nfor (Line line : part#) {\n  audit.add(line);\n  count(line, a);\n}\n"
    (step,) = plan_for(repeated(paragraph, 3) + "\nreturn a;").plan.steps
    assert step.code.split("\n")[1].strip().startswith("// Audit part")


def test_but_a_numbered_one_stays_among_the_others(plan_for):
    paragraph = "// #. Audit\nfor (Line line : part#) {\n  audit.add(line);\n  count(line, a);\n}\n"
    planned = plan_for(repeated(paragraph, 3) + "\nreturn a;")
    (step,), host = planned.plan.steps, planned.outcome.draft.document.data.partition(b"private")[0]
    assert "Audit\n" not in step.code and host.count(b". Audit\n") == 3


def test_a_step_says_where_its_lines_stand_again(plan_for):
    paragraph = "for (Line line : lines) {\n  audit.add(line);\n  count(line, a);\n  seen++;\n}\n"
    (step,) = plan_for(f"{paragraph}\nif (b > 0) return 1;\n\n{paragraph}\nreturn a;").plan.steps
    assert sorted([step[:2], *step.repeats]) == [(3, 7), (11, 15)]


def test_a_catch_is_taken_whole_or_not_at_all(plan_for):
    body = f"try {{\n{tangled(1)}\n}} catch (Exception e) {{\n{tangled(3)}\n}}\nreturn a;"
    first, last = 20, 3 + body.count("\n") - 2
    outer = plan_for(body).plan.steps[0]
    assert not first <= outer.start_line <= last or outer[:2] == (first, last)


def test_what_cannot_be_finished_says_why(plan_for):
    plan = plan_for(tangled(8).replace('"open"', "getStackTrace()") + "\nreturn a;").plan
    assert not plan.done and "call stack" in plan.obstacle


@pytest.mark.parametrize("body", ["", "return a;"])
def test_a_tiny_method_has_no_steps(plan_for, body):
    assert plan_for(body, threshold=0).plan.steps == ()


def test_a_method_with_more_variables_than_the_features_hold_is_planned(plan_for):
    assert plan_for(repeated("int v# = f(a);\ng(v#, b + #);", 300) + "\nreturn a;").plan.steps


def test_poor_names_throughout_do_not_prolong_the_search(plan_for, monkeypatch):
    asked = []
    monkeypatch.setattr(costs, "of_name", lambda confidence: asked.append(confidence) or 30.0)
    plan = plan_for(tangled(60) + "\nreturn a;").plan
    assert plan.done and len(asked) < 100


def test_a_method_past_the_limit_is_refused_at_once(plan_for):
    plan = plan_for(repeated("a += f(b);", MAX_STATEMENTS + 1) + "\nreturn a;").plan
    assert plan.steps == () and "limit" in plan.obstacle


def cost_of(lines):
    host = f"int f(Object value, List<Object> all) {{\n{lines}\nreturn 0;\n}}"
    return costs.of_signature(marked(in_class(host)))


def test_a_result_that_the_lines_only_come_by_costs_more_than_one_that_they_work_on():
    lines = "[[List<Object> own = all.subList(0, 1);\n%s]]\nown.clear();"
    assert cost_of(lines % ("all.add(value);" * 4)) > cost_of(lines % ("own.add(value);" * 4)) + 5


@pytest.mark.parametrize(
    "lines", ["if (%s instanceof String word) {[[%s]]}", "String word = (String) %s;[[%s]]"]
)
def test_a_step_that_gets_one_object_twice_costs_more(lines):
    uses = "all.add(value);\nall.add(word);"
    assert cost_of(lines % ("value", uses)) > cost_of(lines % ("all.get(0)", uses)) + 3


@pytest.mark.parametrize(("last", "stays"), [("g(a);", True), ("g(on ? 1 : 2);", False)])
def test_a_flag_that_opens_some_lines_is_left_to_the_host_unless_they_need_it(last, stays):
    body = f"boolean on = false;\nif (a > 0) {{\n«on = true;\ng(1);\ng(2);\n{last}»\n}}\nif (on) g(3);"
    graded = marked(in_class(f"void f(int a) {{\n{body}\n}}"))
    options = options_for_a_plan(graded.site.document, graded.site.method)
    (whole,) = (at for at in range(len(options)) if options.selection(at).span == graded.selection.span)
    assert (with_better_edges(options, np.zeros(len(options)))[whole] > 0) == stays
