"""Lines leave an anonymous class only if they do not need it, and a constant return closes a branch."""

import pytest

from emr_lint.refactor.draft import Draft
from emr_lint.refactor.refusals import Refusal
from tests.fix.harness import compile_java, document_of, extracted, marked

LISTENER = """import java.util.*;
class A {
    int total;
    void note(Object o) {}
    List<String> f(int limit, int modCount) {
        return new AbstractList<String>() {
            int own;
            public String get(int i) { return ""; }
            public int size() { return 0; }
            public void add(int at, String item) {
                %s
            }
        };
    }
}
"""


def lifted(lines, name="record"):
    text = LISTENER % lines
    start = text.index(lines)
    return Draft(document_of(text)).extracted((start, start + len(lines)), name, lifts=True)


def test_the_new_method_is_in_the_outer_class_and_takes_what_was_captured(tmp_path):
    draft, step = lifted("if (at > limit) { return; } total++; A.this.note(item.toString());")
    assert step.signature == "private void record(int limit, int at, String item)"
    assert [each.owner.kind for each in draft.document.file.methods if each.name == "record"] == ["class"]
    compile_java(tmp_path, {"A": draft.document.data.decode()})


@pytest.mark.parametrize(
    "lines",
    [
        "note(this);",
        "super.add(at, item);",
        "note(size());",
        "note(toString());",
        "own++;",
        "note(modCount);",
        "Runnable r = this::clear; r.run();",
    ],
)
def test_lines_that_need_the_class_stay_in_it(lines):
    refused = lifted(f"total++; {lines}")
    assert isinstance(refused, Refusal)
    assert refused.code == "anonymous-class"


@pytest.mark.parametrize(
    ("lines", "call"),
    [
        ("T none = null; note(none);", "A.this.<T>record();"),
        ("note(each); total++;", "Optional.of(item).ifPresent(A.this::record);"),
    ],
)
def test_a_call_that_needs_a_receiver_names_the_outer_object(tmp_path, lines, call):
    statement = f"Optional.of(item).ifPresent(each -> {{ {lines} }});" if "each" in lines else lines
    text = (LISTENER % statement).replace("List<String> f", "<T> List<String> f")
    start = text.index(lines)
    draft, _ = Draft(document_of(text)).extracted((start, start + len(lines)), "record", lifts=True)
    assert call in draft.document.data.decode()
    compile_java(tmp_path, {"A": draft.document.data.decode()})


def test_a_name_that_the_anonymous_class_inherits_is_refused():
    assert lifted("total++; note(item);", "clear").code == "name-clash"


@pytest.mark.parametrize(
    ("line", "is_kept"),
    [
        ("all.add(text.trim());", False),
        ("all.toArray(new String[0]);", False),
        ("all.addAll((List<String>) any);", True),
        ("List raw = all; raw.add(any);", True),
        ("unknown.add(text);", True),
    ],
)
def test_an_unchecked_suppression_follows_only_lines_that_may_need_it(line, is_kept):
    graded = marked(
        'import java.util.List;\nclass A {\n@SuppressWarnings("unchecked")\n'
        f"void f(List<String> all, String text, Object any) {{\n//[\n{line}\n//]\n}}\n}}\n"
    )
    assert extracted(graded).count("@SuppressWarnings") == 1 + is_kept


@pytest.mark.parametrize(
    ("line", "is_kept"), [("g(a);", False), ("switch (a) { case 1: g(a); default: }", True)]
)
def test_a_suppression_of_falling_through_follows_only_a_switch(line, is_kept):
    graded = marked(
        f'class A {{\n@SuppressWarnings("fallthrough")\nvoid f(int a) {{\n//[\n{line}\n//]\n}}\n}}\n'
    )
    assert extracted(graded).count("@SuppressWarnings") == 1 + is_kept
