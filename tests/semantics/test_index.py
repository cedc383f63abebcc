import pytest

from emr_lint.project.config import Config
from emr_lint.project.revisions import STAGED, WORKING_TREE
from emr_lint.project.snapshot import Snapshot
from emr_lint.semantics.hierarchy import MAX_SUPERTYPES
from emr_lint.semantics.index.lookup import Index
from tests.fix.harness import document_of, in_class, marked
from tests.semantics.asking import type_in, type_of, type_with

PROJECT = {
    "core/src/main/java/shop/Order.java": """package shop;
        import java.util.*;
        public class Order extends Record<Long> {
            public static final Order NONE = null;
            public static List<Line> lines() { return null; }
            public static class Line { public int[] counts; }
        }""",
    "base/src/main/java/shop/Record.java": "package shop; public class Record<K> { public K key() {} }",
    "loose/Stray.java": "package shop.odd; public class Stray { public char mark; }",
    "List.java": "class List { static float of() {} }",
}


@pytest.mark.parametrize(
    ("header", "expression", "type"),
    [
        ("import shop.Order;", "Order.lines()", "List<shop.Order$Line>"),
        ("import shop.*;", "new Order().key()", "Long"),
        ("", "shop.Order.NONE.key()", "Long"),
        ("import static shop.Order.lines;", "lines().get(0).counts", "int[]"),
        ("import static shop.Order.*;", "new Line().counts[0]", "int"),
        ("import java.util.Map.*;", "(Entry<A, A>) null", "Map$Entry<A,A>"),
        ("import java.util.SortedMap.*;", "(Entry<A, A>) null", "? SortedMap.Entry<A,A>"),
        ("import static java.util.SortedMap.*;", "(Entry<A, A>) null", "Map$Entry<A,A>"),
        ("import shop.odd.Stray;", "new Stray().mark", "char"),
        ("import java.util.*;", "List.of()", "float"),
        ("import java.util.List;", 'List.of("a")', "List<String>"),
        ("import lib.Order;", "new Order().key()", None),
        ("", "Order.lines()", None),
    ],
)
def test_names_are_found_as_java_finds_them(header, expression, type):
    assert type_of(expression, PROJECT, header) == type


@pytest.mark.parametrize(("module", "type"), [("one", "int"), ("two", "long")])
def test_of_two_modules_with_one_class_the_nearer_counts(module, type):
    others = {"one/src/B.java": "class B { int id; }", "two/src/B.java": "class B { long id; }"}
    assert type_of("new B().id", others, path=f"{module}/src/A.java") == type


def test_a_raw_argument_never_gives_a_result_with_type_arguments():
    lists = "new HashMap<String, List<String>>()"
    call = f'{lists}.getOrDefault("k", Collections.EMPTY_LIST)'
    assert type_of(call, {}, "import java.util.*;") in ("Object", "List", None)


def test_the_text_being_edited_hides_the_saved_one():
    text = "class A { long id; void f(B b) { var it = b.a.id; } }"
    others = {"A.java": "class A { int id; }", "B.java": "class B { A a; }"}
    assert type_in(document_of(text, others)) == "long"


@pytest.mark.parametrize(("revision", "type"), [("HEAD", "int"), (STAGED, "long"), (WORKING_TREE, "char")])
def test_neighbours_come_from_the_same_revision(repo, revision, type):
    repo.commit({"B.java": "class B { int id; }"})
    repo.stage("B.java", "class B { long id; }")
    repo.write("B.java", "class B { char id; }")
    repo.write("Untracked.java", "class Untracked { byte id; }")
    index = Index(Snapshot(Config(repo.path, repo.path), revision))
    assert type_with(index, "new B().id") == type
    assert type_with(index, "new Untracked().id") == ("byte" if revision == WORKING_TREE else None)


@pytest.mark.parametrize(
    "broken", ["class B { int id(long a) {} long id(int }", "class B { int id(long a) {}", "\0", ""]
)
def test_a_broken_neighbour_makes_only_its_own_types_unknown(broken):
    others = {"B.java": broken, "C.java": "class C { long id(long a) {} }"}
    assert [type_of(f"new {name}().id(1)", others) for name in "BC"] == [None, "long"]


def test_an_overload_behind_a_unicode_escape_is_not_taken_for_another():
    others = {"B.java": r"class B { int id(long a) {} long \u0069d(int a) {} }"}
    assert type_of("new B().id(1)", others) is None


def test_a_mistake_in_the_body_of_a_neighbours_method_does_no_harm():
    assert type_of("new B().id()", {"B.java": "class B { int id() { return + ; } }"}) == "int"


@pytest.mark.parametrize(
    "others",
    [
        {"B.java": "class B extends B {}"},
        {"B.java": "class B extends C {}", "C.java": "class C extends B {}"},
        {"B.java": "class B extends B.C.D {}"},
        {"B.java": "class B<T extends T> extends C<B<B<T>>> {}", "C.java": "class C<T> extends B<C<T>> {}"},
        {"B.java": "import static C.*; class B extends D {}", "C.java": "class C extends B.D {}"},
    ],
)
def test_supertypes_that_go_round_in_a_circle_end_as_unknown(others):
    assert type_of("new B().missing()", others) is None
    graded = marked(in_class("void f(B b) { [[ b.missing(this); ]] }", "class A extends B"), others)
    assert [slot.type for slot in graded.signature.parameters] == ["B"]


@pytest.mark.parametrize(("depth", "type"), [(MAX_SUPERTYPES - 1, "int"), (MAX_SUPERTYPES * 10, None)])
def test_the_limit_on_supertypes(depth, type):
    others = {f"B{n}.java": f"class B{n} extends B{n + 1} {{}}" for n in range(depth)}
    assert type_of("new B0().id", others | {f"B{depth}.java": f"class B{depth} {{ int id; }}"}) == type


@pytest.mark.parametrize(
    ("expression", "types"),
    [
        (" + ".join(["1L"] * 5000), {"long"}),
        ("new StringBuilder()" + ".append(1)" * 3000, {"StringBuilder"}),
        ("Math.abs(" * 490 + "1" + ")" * 490, {"int", None}),
    ],
    ids=["operators", "chain", "nested"],
)
def test_very_deep_expressions_do_not_overflow_the_stack(expression, types):
    assert type_of(expression, {}) in types
