"""The rule `cognitive-complexity`, and its count."""

import pytest

from emr_lint.java.declarations import read_java
from emr_lint.java.source import decode
from emr_lint.metrics import cognitive
from emr_lint.project.config import load_config
from tests.support import emr_lint, emr_lint_json
from tests.support.methods import parsed, repeated


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("return run(a - 1, b);", 0),
        ("if (p) { if (q) f(); else if (r) { while (s) f(); } else f(); }", 1 + 2 + 1 + 3 + 1),
        ("if (p) f(); else { if (q) f(); }", 1 + 1 + 2),
        ("if (p ? q : r) f(); else if (p ? q : r) f();", 4),
        ("while (p ? q : r) f();", 3),
        ("x = p ? 1 : q ? 2 : 3;", 3),
        ("x = p && q && r || s || t && u;", 3),
        ("x = p && (q && r);", 1),
        ("x = p && (q || r) && s;", 3),
        ("x = p && !(q && r);", 2),
        ("x = p && f(q && r) && s;", 2),
        ("x = p & q | r;", 0),
        ("try { if (p) f(); } catch (A | B e) { if (p) f(); } finally { if (p) f(); }", 1 + 1 + 2 + 1),
        ("switch (a) { case 1: if (p) f(); break; case 2: default: f(); }", 3),
        ("x = switch (a) { case 1 -> p ? 1 : 2; default -> 0; };", 1),
        ("if (p) switch (a) { case 1 -> f(); }", 3),
        ("out: for (;;) { do { if (p) continue out; break; } while (q); }", 1 + 2 + 3 + 1),
        ("all.forEach(x -> { if (p) f(); });", 2),
        ("new Thread() { public void run() { if (p) f(); } };", 2),
        ("class Local { void f() { if (p) f(); } }", 2),
        ("synchronized (this) { if (p) f(); }", 1),
    ],
)
def test_the_count(body, expected):
    assert cognitive.total(*parsed(body)) == expected


def test_nesting_is_the_number_of_spans_around_an_increment():
    file, method = parsed("for (;;) { if (p && q) { f(x -> p ? 1 : 2); } else { try {} catch (E e) {} } }")
    increments, spans = cognitive.count(file, method)
    assert [(each.points, each.nesting) for each in increments] == [
        (1, 0),
        (2, 1),
        (1, 0),
        (4, 3),
        (1, 0),
        (3, 2),
    ]
    for each in increments:
        assert each.nesting == each.takes_nesting * sum(start < each.start_byte < end for start, end in spans)


@pytest.mark.parametrize(
    ("body", "more"),
    [
        ("return run(a - 1, b);", 1),
        ("return run(a);", 0),
        ("if (p) f(); else if (q) { while (s) f(); }", 0),
        ("if (p) f(); else if (q) f(); else if (r) { while (s) f(); } else { while (s) f(); }", 1 + 2),
    ],
)
def test_the_strict_count_adds_what_pmd_does(body, more):
    file, method = parsed(body)
    increments, spans = cognitive.count(file, method, strictly=True)
    assert cognitive.total(file, method, strictly=True) == cognitive.total(file, method) + more
    for each in increments:
        assert each.nesting == each.takes_nesting * sum(a < each.start_byte < b for a, b in spans)


def test_a_receiver_is_no_parameter():
    text = b"class A { void f(A this, int a) { f(a); } int hashCode(A this) { return 0; } }"
    file = read_java(decode(text))
    recursive, hash_code = file.methods
    assert cognitive.total(file, recursive, strictly=True) == 1
    assert not cognitive.is_limited(file, hash_code)


def test_chains_thousands_long_need_no_recursion():
    body = f"if ({' && '.join(['p'] * 3000)}) f();" + " else if (p) f();" * 3000
    assert cognitive.total(*parsed(body)) == 3002


def test_which_methods_have_a_limit():
    text = b"""class A { A() {} static {} boolean equals(Object o) {} int hashCode() {} boolean equals(A a) {}
        void host() { new B() { void inner() {} }; class L { void local() {} } }
        class N { void nested() {} } }"""
    file = read_java(decode(text))
    limited = [method.name for method in file.methods if cognitive.is_limited(file, method)]
    assert limited == ["A", "equals", "host", "nested"]


def with_complexity(total, extra=""):
    return f"class A {{\n void f() {{\n{repeated('if (p#) g();', total)}\n{extra} }}\n}}\n"


def test_it_is_off_until_a_flag_or_the_file_asks_and_the_limit_itself_passes(repo):
    repo.commit({"A.java": with_complexity(16), "B.java": with_complexity(15)})

    def flagged(*flags):
        return [(f["path"], f["rule"]) for f in emr_lint_json("check", *flags, cwd=repo.path)["findings"]]

    assert flagged() == []
    assert flagged("--max-cognitive", 15) == [("A.java", "cognitive-complexity")]
    repo.write(".emr-lint.yaml", "rules: [cognitive-complexity]\nexclude: [C.java]")
    assert flagged() == [("A.java", "cognitive-complexity")]
    assert flagged("--max-cognitive", 16) == []
    settings = load_config(repo.path / ".emr-lint.yaml", {"rules": {"hard-to-read": {}}}).settings_for(
        "A.java"
    )
    assert settings.rules["cognitive-complexity"] == {"max": 15}
    assert "extract-method" in settings.rules


@pytest.mark.parametrize("value", ["1.5", "-1", "true", "many"])
def test_the_limit_is_a_whole_number(repo, value):
    repo.write(".emr-lint.yaml", f"rules: {{cognitive-complexity: {{max: {value}}}}}")
    result = emr_lint("check", cwd=repo.path)
    assert (result.returncode, "`max` must be a whole number" in result.stderr) == (2, True)


@pytest.mark.parametrize(
    ("was", "now", "status", "hook"),
    [(15, 16, "new", 1), (16, 19, "worse", 1), (16, 17, "existing", 0), (18, 17, "existing", 0)],
)
def test_it_obeys_the_change(repo, was, now, status, hook):
    repo.commit({"A.java": with_complexity(was)})
    repo.stage("A.java", with_complexity(now))
    [finding] = emr_lint_json("check", "--staged", "--max-cognitive", 15, cwd=repo.path)["findings"]
    result = emr_lint("hook", "--max-cognitive", 15, cwd=repo.path)
    assert (finding["status"], result.returncode) == (status, hook)
    assert (f"from {was} to {now}" in result.stdout) == (now > was)


def test_an_expression_that_the_parser_regroups_changes_no_other_method():
    text = b"class A { int f(int c) { return g((char) c++); } boolean equals(Object o) { return true; } }"
    file = read_java(decode(text))
    assert cognitive.total(file, file.methods[0], strictly=True) == 0
    assert not cognitive.is_limited(file, file.methods[1])
