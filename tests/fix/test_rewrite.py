from random import Random
from textwrap import dedent

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from emr_lint.base.findings import Edit
from emr_lint.java.source import decode
from emr_lint.refactor.edits import edited
from emr_lint.refactor.legality import grade
from emr_lint.refactor.ranges import Range, select
from emr_lint.refactor.refusals import Refusal
from emr_lint.refactor.selection import at_lines, fills_lines
from tests.fix.harness import document_of, every_selection, extracted, in_class, marked, taken
from tests.fix.layouts import CHANGES
from tests.fix.programs import program


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_layout(change):
    diff = dedent(change).strip("\n").split("\n")
    before = "".join(f"{line[1:]}\n" for line in diff if line[:1] != "+")
    after = "".join(f"{line[1:]}\n" for line in diff if line[:1] != "-" and line not in (" //[", " //]"))
    assert extracted(marked(before, level=17)) == after


@pytest.mark.parametrize(
    "line", ["g(); h(", "/* Starts here\n*/ g();", "g(); /* Goes\non */", "if (on) { g();"]
)
def test_statements_must_fill_their_lines(line):
    closing = {"(": ");", ";": "}" * ("{" in line)}.get(line[-1], "")
    document = document_of(f"class A {{\nvoid f() {{\n{line}\n{closing}\n}}\n}}")
    number = 3 + line[: line.index("g(")].count("\n")
    assert at_lines(document.flow(document.file.methods[0]), number, number, statements_only=True) is None


def disguised(text, random):
    """The same lines of code, with random indentation and comments."""
    comments = ["", "", " // v0 = 1; }", ' /* " v1++ { */', "\t// \udce9\f"]
    indents = ["", "  ", "\t", " \t ", "/* return; */ "]
    return [random.choice(indents) + line + random.choice(comments) for line in text.split("\n")]


@settings(max_examples=30)
@given(st.integers(0, 10**6), st.sampled_from([["\n"], ["\r\n"], ["\r"], ["\n", "\r\n"]]))
def test_layout_changes_no_verdict_and_no_comment_is_lost(seed, line_ends):
    random = Random(seed)
    plain = program(seed)
    text = "".join(line + random.choice(line_ends) for line in disguised(plain, random))
    clean, document = document_of(plain, level=17), document_of(text, level=17)
    runs = [(method, each) for method, each in every_selection(clean) if each.run]
    for method, selection in random.sample(runs, min(len(runs), 5)):
        expected = grade(clean, method, selection)
        lines = Range(selection.run.head.start_line, selection.run.tail.end_line)
        is_alone = fills_lines(clean.flow(method), selection.run, *lines[:2])
        if not is_alone or isinstance(found := select(document, lines), Refusal) or not found[1].run:
            continue
        graded = grade(document, *found)
        assert graded.refusal == expected.refusal
        if graded.safe:
            draft, step = taken(graded, "m", shares=False)
            assert (
                step.signature.partition("(")[0]
                == taken(expected, "m", shares=False)[1].signature.partition("(")[0]
            )
            after = edited(text, draft.edits())
            assert decode(after.encode("utf-8", "surrogateescape")).data == draft.document.data
            assert all(after.count(mark) == text.count(mark) for mark in ("//", "/*", "\udce9"))


def test_a_line_can_go_above_the_only_one_of_a_file_without_a_line_end():
    assert edited("a", [Edit(1, (), ("b",))]) == "b\na"


def test_no_unused_variable_is_left_in_the_new_method():
    graded = marked(in_class("void f() { [[ int a = 0;\n g();\n a = h(); ]] g(a); }"))
    assert extracted(graded).count("return a;") == 1


@pytest.mark.parametrize(
    ("body", "count"),
    [
        ('[[ @SuppressWarnings("rawtypes") List all = g(); all.clear(); ]] g(all);', 3),
        ('@SuppressWarnings("rawtypes") List all = g(); [[ all.clear(); ]]', 2),
        ('@SuppressWarnings("unchecked") List<A> all = g(); [[ all.clear(); ]]', 1),
    ],
)
def test_a_suppression_about_a_type_goes_wherever_the_type_is_written(body, count):
    assert extracted(marked(in_class(f"void f() {{ {body} }}"))).count("@SuppressWarnings") == count


def test_a_record_is_named_without_either_of_two_verbs():
    members = "void f(int a) { «int low = a - 1; int high = a + 1;» g(low + high); }"
    assert "record PriceRange(" in extracted(marked(in_class(members), level=17), "checkAndSetPriceRange")


def test_a_record_takes_over_the_suppression_about_the_types_in_it():
    members = '@SuppressWarnings({"removal", "cast"}) void f() { [[ Old a = g(); int b = 1; ]] g(a, b); }'
    assert '@SuppressWarnings("removal")\nprivate record' in extracted(marked(in_class(members), level=17))
