import pytest

from emr_lint.project.snapshot import Snapshot
from emr_lint.refactor.clashes import clash, is_risky
from tests.fix.harness import in_class, marked

PROJECT = {
    "core/src/main/java/base/Top.java": "package base; public class Top { protected void tally() {} }",
    "app/Odd.java": r"class Odd { void z\u00e4hlen() {} }",
    "app/Mixin.java": "interface Mixin { default void audit() {} }",
    "app/Sub.java": "class Sub extends A implements Mixin {}",
    "app/Person.java": "import lombok.Data; @Data class Person { String fullName; }",
}


def graded_in(header, members="", lines="g(local);"):
    call = 'x.other(called /**/ (A::named, "quoted()"));'
    body = f"{members} void f(int local) {{ {call} [[ {lines} ]] }} // planned()"
    imports = "import static x.Y.imported; import lombok.Getter; import lib.Frame;\n"
    return marked(imports + in_class(body, header), PROJECT)


@pytest.mark.parametrize(
    ("name", "is_free"),
    [
        (name, False)
        for name in ("f", "called", "named", "imported", "toString", "main", "class", "1st", "a·b", "")
    ]
    + [(name, True) for name in ("call2", "local", "other", "größe", "$a", "planned", "quoted")],
)
def test_names_in_the_file(name, is_free):
    assert (clash(graded_in("class A"), name) is None) == is_free


@pytest.mark.parametrize(
    ("header", "name", "cause"),
    [
        ("class A extends Thread", "getPriority", "the supertype Thread"),
        ("class A extends javax.swing.JPanel", "getBorder", "the supertype JComponent"),
        ("class A extends base.Top", "tally", "the supertype Top"),
        ("class A extends Person", "getFullName", "the supertype Person"),
        ("enum A", "ordinal", "the supertype Enum"),
        ("class A", "audit", "a subclass may inherit a default method"),
        ("class A", "setTitle", "Jackson"),
    ],
)
def test_names_from_outside_the_file(header, name, cause):
    assert cause in clash(graded_in(header, ";"), name)


def test_a_class_has_subclasses_unless_a_search_finds_none(monkeypatch):
    assert clash(graded_in("class Unextended", ";"), "forEachRemaining") is None
    monkeypatch.setattr(Snapshot, "is_searchable", False)
    assert "default method" in clash(graded_in("class Unextended", ";"), "forEachRemaining")


@pytest.mark.parametrize("members", [r"void c\u006funt() {}", r"void h() { c\uu006Funt(); }"])
def test_a_name_that_is_spelt_with_a_unicode_escape(members):
    assert clash(graded_in("class A", members), "count")
    assert clash(graded_in("class A extends Odd"), "zählen")
    assert clash(graded_in("class A extends Odd", members), "other") is None


def test_a_final_class_has_no_subclass_to_harm():
    assert clash(graded_in("final class A"), "audit") is None


@pytest.mark.parametrize("name", ["isActive", "getActive"])
def test_lombok_would_leave_out_its_getter(name):
    assert clash(graded_in("@Getter class A", "boolean isActive;", "g();"), name)


def test_a_supertype_that_cannot_be_read_rules_out_the_names_that_it_is_likely_to_have():
    graded = graded_in("class A extends Frame", lines="g();")
    assert [is_risky(graded, name) for name in ("getTitle", "initToolBar", "removeStaleEntries")] == [
        True,
        True,
        False,
    ]
    assert not is_risky(graded_in("class A", lines="g();"), "getTitle")


@pytest.mark.parametrize(("stem", "lines"), [("SetTitle", "g(local);"), ("InitFrame", "g();")])
def test_the_namers_last_resort_is_free_where_its_stem_is_not(stem, lines):
    graded, plain = graded_in("class A extends Frame", "String title;", lines), stem[0].lower() + stem[1:]
    assert clash(graded, plain) or is_risky(graded, plain)
    assert not (clash(graded, f"do{stem}Step1") or is_risky(graded, f"do{stem}Step1"))
