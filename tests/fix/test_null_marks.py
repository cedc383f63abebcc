import re

import pytest

from emr_lint.refactor.draft import Draft
from tests.fix.harness import in_class, marked, taken

MEMBERS = """
    @Nullable String cached;
    boolean on;
    @Nullable String find() { return null; }
    String make() { return ""; }
    void g(Object... any) {}
"""
PARAMETERS = [
    (True, "[[ g(a); ]]"),
    (True, "[[ if (a != null) g(a.length()); ]]"),
    (True, "String b = null; if (on) b = make(); [[ g(b); ]]"),
    (True, "String b = a; [[ g(b); ]]"),
    (True, "String b = find(); [[ g(b); ]]"),
    (True, "String b = this.cached; [[ g(b); ]]"),
    (True, "String b = lib.get(); [[ g(b); ]] if (b == null) g();"),
    (True, "String b = make(); while (on) { [[ g(b); ]] b = null; }"),
    (True, "String b = make(); for (;;) { [[ g(b); ]] if (on) { b = null; continue; } b = make(); }"),
    (True, "String b = null; try { b = make(); } catch (Error e) { [[ g(b); ]] }"),
    (True, "String b = null; switch (1) { case 0: b = make(); } [[ g(b); ]]"),
    (True, "String b = null; out: { if (on) break out; b = make(); } [[ g(b); ]]"),
    (True, "Runnable r = () -> a.length(); [[ g(a); ]]"),
    (True, "g(«find() + a»);"),
    (False, "[[ g(a.length()); ]]"),
    (False, "[[ switch (a) { default: g(); } ]]"),
    (False, "a.length(); [[ g(a); ]]"),
    (False, "if (a == null) a = make(); [[ g(a); ]]"),
    (False, "if (a instanceof Comparable) { [[ g(a); ]] }"),
    (False, "if (isBlank(a) || on) return; [[ g(a); ]]"),
    (False, "assert a != null; [[ g(a); ]]"),
    (False, "checkState(a != null); [[ g(a); ]]"),
    (False, "g(a == null ? 0 : «find() + a»);"),
    (False, "String b = a != null ? a : make(); [[ g(b); ]]"),
    (False, "String b = cached != null ? cached : make(); [[ g(b); ]]"),
    (False, "String b = null; try { b = make(); } finally { g(); } [[ g(b); ]]"),
    (False, "String b = null; switch (1) { case 0 -> b = make(); default -> { return; } } [[ g(b); ]]"),
    (False, "String b; while ((b = find()) != null) { [[ g(b); ]] }"),
    (False, "String b = null; while (true) { b = find(); if (b != null) break; } [[ g(b); ]]"),
    (False, "String b = lib.get(); if (b == null) b = lib.other(); [[ g(b); ]]"),
]
RESULTS = [
    (True, '[[ if (on) return "a"; return null; ]]'),
    (True, "[[ g(); return find(); ]]"),
    (True, "[[ g(); return (String) a; ]]"),
    (True, "[[ g(); return lib.get(); ]]"),
    (True, "[[ if (on) return new String(); ]] return make();"),
    (True, "[[ String b = null; if (on) b = make(); ]] return b;"),
    (True, "[[ String b = lib.get(); g(); ]] if (b == null) g(); return b;"),
    (False, "if (on) return null; [[ g(); return lib.get(); ]]"),
    (False, "[[ String b = null; if (on) b = make(); else b = lib.get(); ]] return b;"),
    (False, "[[ if (a == null) a = make(); g(); ]] return a;"),
]


def header_for(members):
    code = taken(marked(in_class(members + MEMBERS), level=17), "m")[1].code
    return code.partition("{")[0].partition(" m(")


@pytest.mark.parametrize(("is_marked", "body"), PARAMETERS)
def test_a_parameter(is_marked, body):
    parameters = header_for(f"void f(@Nullable String a) {{ {body} }}")[2]
    assert bool(re.fullmatch(r"(@Nullable )?String [ab]\) ", parameters)[1]) == is_marked


@pytest.mark.parametrize(("is_marked", "body"), RESULTS)
def test_the_result(is_marked, body):
    assert ("@Nullable" in header_for(f"@Nullable String f(@Nullable String a) {{ {body} }}")[0]) == is_marked


def test_a_test_for_null_still_counts_once_it_has_moved():
    first, second = "g(b, 1);", "if (b != null) g(2);"
    graded = marked(in_class(f"void f() {{ String b = lib.get();\n{first} [[ {second} ]] }}" + MEMBERS))
    document = graded.site.document
    start = document.data.index(first.encode())
    draft, _ = Draft(document).extracted(graded.selection.span, "later")
    assert "(@Nullable String b)" in draft.extracted((start, start + len(first)), "earlier")[1].code


def test_a_long_chain_of_branches_does_not_overflow_the_stack():
    chain = " else ".join(f"if (on) b = a + {number};" for number in range(600))
    assert "@Nullable" in header_for(f"void f(String a) {{ String b = null; {chain} [[ g(b); ]] }}")[2]
