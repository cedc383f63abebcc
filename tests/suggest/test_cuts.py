"""Where a plan cuts: whole jobs, like arms alike, and no leftovers."""

import pytest

from emr_lint.java.words import words_of
from emr_lint.refactor.document import Document
from emr_lint.semantics.flow import analyse
from emr_lint.suggest.candidates import Candidates
from emr_lint.suggest.options import options_for_a_plan
from emr_lint.suggest.planning import costs
from emr_lint.suggest.planning.appraisal import Appraiser
from emr_lint.suggest.planning.cohesion import cohesion_of
from tests.support import emr_lint, emr_lint_json
from tests.support.java import java_class, step
from tests.support.methods import parsed


def cohesion_of_all_but_the_last(body):
    candidates = Candidates(analyse(*parsed(body)))
    end = len(candidates.flow.blocks[0].statements) - 2
    (run,) = ((candidates.first == 0) & (candidates.last == end)).nonzero()[0]
    return [int(column[run]) for column in cohesion_of(candidates)]


@pytest.mark.parametrize(
    ("body", "jobs"),
    [
        ("Order o = new Order(); o.setA(a); o.setB(b); store.save(o);", 1),
        ("out.print(a); out.print(b); log.info(a);", 1),
        ("if (a < 0) throw x(); if (b < 0) throw y();", 1),
        ("Order o = find(a); if (o == null) throw x(); store.save(o);", 1),
        ("store.save(a); mailer.send(b);", 2),
        ("Order o = find(a); Cart c = cart(b); store.save(o); mailer.send(c); cache.clear();", 3),
    ],
)
def test_jobs(body, jobs):
    assert cohesion_of_all_but_the_last(f"{body}\nreturn 0;")[0] == jobs


@pytest.mark.parametrize(("end", "is_about_result"), [("d.setHour(a);", 1), ("order.setDate(d);", 0)])
def test_a_result_can_be_a_by_product(end, is_about_result):
    assert cohesion_of_all_but_the_last(f"Date d = now(); {end}\nreturn d.hash();")[2] == is_about_result


@pytest.mark.parametrize(("following", "cuts"), [("o.setB(b);", 1), ("return o.hash();", 0)])
def test_filling_an_object_is_not_cut_short_unnoticed(following, cuts):
    assert cohesion_of_all_but_the_last(f"Order o = new Order(); o.setA(a);\n{following}")[3] == cuts


def fixed(folder, body, *options, returns="void"):
    head = f"    {returns} run(List<String> input, List<String> output, int limit) {{\n"
    (folder / "Shop.java").write_text(java_class(f"{head}{body}    }}\n"))
    (fix,) = emr_lint_json("fix", ".", *options, cwd=folder)["fixes"]
    assert fix["done"]
    return fix["steps"], (folder / "Shop.java").read_text()


def test_all_like_arms_are_extracted(tmp_path):
    arms = "".join(f"        case {n}:\n{step(n)}        break;\n" for n in range(7))
    steps, text = fixed(tmp_path, f"        switch (input.size()) {{\n{arms}        }}\n")
    assert len(steps) == 7
    assert len({words_of(each["name"])[0] for each in steps}) == 1
    assert "for (" not in text[: text.index("private")]


def test_twin_blocks_are_extracted_alike(tmp_path):
    steps, text = fixed(tmp_path, "\n".join(map(step, range(5))))
    assert "for (" not in text[: text.index("private")]
    assert len({each["end_line"] - each["start_line"] for each in steps}) == 1


def test_a_listener_is_simplified_by_a_method_of_the_outer_class(tmp_path):
    listener = f"new Runnable() {{\npublic void run() {{\n{step(0)}{step(1)}{step(2)}}}\n}}"
    steps, text = fixed(
        tmp_path, f"if (limit > 0) {{\nnew Thread({listener}).start();\n}}\n", "--max-cognitive", "15"
    )
    assert any(each["is_lifted"] for each in steps)
    assert emr_lint("check", "--max-cognitive", "15", cwd=tmp_path).returncode == 0
    assert "\n    private" in text


@pytest.mark.parametrize(
    ("opening", "narrows"),
    [
        ("Order order = (Order) any;", True),
        ("Order order = orders.getOrder(a);", True),
        ("Order order = orders[a];", True),
        ("Order order = load(any);", False),
        ("Order order = (Order) audit;", False),
    ],
)
def test_a_step_is_better_begun_after_a_cast_or_an_element(opening, narrows):
    work = "for (Line line : order.lines()) {\naudit.add(line);\ncount(line);\n}\norder.close();\n"
    file, method = parsed(
        f"Object audit = null; if (any instanceof Order) {{\n{opening}\n{work}}}\nreturn a;"
    )
    options = options_for_a_plan(Document(file), method)
    with_it, without = (
        next(at for at, lines in enumerate(zip(*options.lines, strict=True)) if lines == (first, 9))
        for first in (4, 5)
    )
    of_place, _ = costs.priors(options, Appraiser().appraise(options))
    assert (of_place[without] < of_place[with_it]) == narrows
