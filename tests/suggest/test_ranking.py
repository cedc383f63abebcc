import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from emr_lint.java.declarations import read_java
from emr_lint.java.outline import outline
from emr_lint.java.source import decode
from emr_lint.semantics.flow import analyse
from emr_lint.semantics.flow.runs import run_of
from emr_lint.suggest.candidates import Candidates
from emr_lint.suggest.ranking import covering
from emr_lint.suggest.ranking.features import ranked_features
from tests.support import JAVA_INPUTS
from tests.support.java import java_class, tangled
from tests.support.methods import parsed, repeated

SIMPLE = st.sampled_from(
    ["a++;", "b = f(a);", "g(b);", "// note\nh();", "\nthis.x = a;", "if (a > b) return 1;"]
)
BODIES = st.recursive(
    st.lists(SIMPLE, min_size=1, max_size=4).map("\n".join),
    lambda inner: st.builds(
        str.format,
        st.sampled_from(
            ["{}\n{}", "if (a < 0) {{\n{}\n}} else {{\n{}\n}}", "try {{\n{}\n}} finally {{\n{}\n}}"]
        ),
        inner,
        inner,
    ),
    max_leaves=5,
)


def candidates_of(body):
    return Candidates(analyse(*parsed(body)))


@settings(max_examples=40)
@given(BODIES)
def test_every_run_of_a_block_is_a_candidate_with_the_outputs_that_the_analysis_finds(body):
    candidates = candidates_of(body + "\nreturn a + b;")
    flow, features = candidates.flow, ranked_features(candidates)
    places = [candidates.place(index) for index in range(len(candidates))]
    assert places == [
        (block, first, last)
        for block in flow.blocks
        for first in range(len(block.statements))
        for last in range(first, len(block.statements))
    ]
    assert np.isfinite(features.table).all()
    assert features.table.shape == (len(places), len(features.names))
    runs = [run_of(*place) for place in places]
    outputs = [(run.writes & run.tail.live_after).bit_count() for run in runs]
    assert features.columns["outputs"].tolist() == outputs


def test_a_long_block_keeps_few_runs_but_those_between_comments():
    body = "\n".join(f"// Part {part}\n{repeated('f(#);', 300)}" for part in range(5))
    starts, ends = candidates_of(body).lines
    assert len(starts) < 5000
    assert (305, 604) in zip(starts, ends, strict=True)


def test_near_copies_of_the_best_run_make_way_for_other_ones():
    starts, ends = np.array([10, 11, 50, 10]), np.array([20, 20, 60, 20])
    chances = np.array([0.5, 0.3, 0.15, 0.05], np.float32)
    assert covering(starts, ends, chances, host_lines=100, count=5) == [0, 2, 1]
    assert covering(starts, ends, chances, host_lines=20, count=5) == [0, 1, 2]


def test_the_best_runs_include_a_commented_paragraph(suggester):
    file, method = parsed(
        """Order order = orders.find(a);
        audit.opened(order);

        // Sum the open lines
        int total = 0;
        for (Line line : order.lines()) {
            if (line.isOpen()) {
                total += line.amount();
            }
        }

        mailer.send(order.customer(), total);
        return total + b;"""
    )
    assert (7, 12) in [extraction[:2] for extraction in suggester.best(file, method)]


@pytest.mark.parametrize("path", sorted(JAVA_INPUTS.glob("*.java")), ids=lambda path: path.stem)
def test_odd_java_gets_distinct_ranges_inside_each_method(suggester, path):
    file = read_java(decode(path.read_bytes()))
    for method in file.methods:
        ranges = [extraction[:2] for extraction in suggester.best(file, method)]
        assert len(set(ranges)) == len(ranges) <= 5
        assert all(method.start_line <= first <= last <= method.end_line for first, last in ranges)


def test_suggestions_do_not_depend_on_which_other_methods_were_parsed(suggester):
    source = decode(java_class(tangled("first"), tangled("second", steps=2)).encode())
    whole, partial = read_java(source), read_java(source, outline(source.data).members[1:])
    assert len(partial.methods) == 1
    assert suggester.best(whole, whole.methods[0]) == suggester.best(partial, partial.methods[0]) != ()
