"""An extraction leaves nothing behind that a linter or a reviewer would mark."""

from textwrap import dedent, indent

import pytest

from tests.fix.harness import compile_java, extracted, in_class, marked

CLASS = """import java.util.*;
class A {
    Object f(int a, List<String> all) {
%s
        return all;
    }

    void g(int a, List<String> all) {
%s
    }
}
"""


def host_and_new_method(folder, body, *, is_void=False):
    body = indent(dedent(body).strip("\n"), " " * 8)
    after = extracted(marked(CLASS % (("", body) if is_void else (body, ""))))
    compile_java(folder, {"A": after})
    host, _, new = after.partition("    private ")
    return host, new


def test_a_variable_that_the_host_no_longer_names_leaves_it(tmp_path):
    body = """
        int offset = 0;
        try {
        //[
            while (offset < a) all.remove(offset++);
        //]
        } finally {
            all.clear();
        }
    """
    host, new = host_and_new_method(tmp_path, body)
    assert "offset" not in host and "int offset = 0;" in new


@pytest.mark.parametrize("declaration", ["int count = 0;", "int count;", 'final String count = "a://b";'])
@pytest.mark.parametrize(("below", "moves"), [("", True), ("a++;", False)])
def test_a_comment_follows_its_declaration_unless_it_heads_more(tmp_path, declaration, below, moves):
    setting = "count = a;" if declaration == "int count;" else "all.clear();"
    body = f"""
        // How many.
        {declaration}
        {below}

        all.add("first");
        //[
        {setting}
        all.add("" + count);
        //]
    """
    host, new = host_and_new_method(tmp_path, body)
    assert "count" not in host
    assert (f"        // How many.\n        {declaration}" in new, "How many" in host) == (moves, not moves)


def test_a_value_below_its_declaration_is_returned_at_once(tmp_path):
    body = """
        //[
        all.clear();
        String joined =
                String.join(
                        ",", all);
        //]
        all.add(joined);
    """
    _, new = host_and_new_method(tmp_path, body)
    assert '        return String.join(\n                ",", all);\n    }' in new


@pytest.mark.parametrize(
    ("lines", "stays"),
    [
        ("if (a > 0) {\n    all.clear();\n    return;\n}", False),
        ("try {\n    all.clear();\n} catch (Error e) {\n    a++;\n    return;\n}", False),
        ("if (a > 0) {\n    return;\n} else {\n    all.clear();\n}", True),
        ("try {\n    all.clear();\n} finally {\n    all.add(null);\n    return;\n}", True),
        ("while (a > 0) {\n    all.clear();\n    return;\n}", True),
    ],
)
def test_a_return_at_the_very_end_is_dropped(tmp_path, lines, stays):
    _, new = host_and_new_method(tmp_path, f"all.add(null);\n//[\n{lines}\n//]", is_void=True)
    assert ("return;" in new) == stays


@pytest.mark.parametrize("value", ["«(a + 1)»", "«-a * 2»", '«"" + a»'])
def test_a_call_stands_apart_from_a_keyword(tmp_path, value):
    host, _ = host_and_new_method(tmp_path, f"if (a > 0) return{value};")
    assert "return extracted(a);" in host or "return(extracted(a));" in host


@pytest.mark.parametrize(
    ("function", "after"),
    [
        ("x -> { [[ g(); return x.length(); ]] }", "return extracted(x);"),
        ("x -> «x.length() + 1»", "x -> (extracted(x))"),
        ("x -> («x.length() + 1»)", "x -> (extracted(x))"),
    ],
)
def test_a_lambda_comes_to_fit_no_second_overload(tmp_path, function, after):
    overloads = "void s(Consumer<String> c) {} <T> void s(Function<String, T> f) {} void g() {}"
    text = extracted(marked(in_class(f"{overloads}\nvoid f() {{ s({function}); }}")))
    assert after in text
    compile_java(tmp_path, {"A": text})


@pytest.mark.parametrize(
    ("declaration", "setting", "expected"),
    [
        ("final Object one;", "one = all.get(0);", "all.clear(); final Object one = all.get(0);"),
        ("final int one;", "one = all.size();", "all.clear(); final int one = all.size();"),
        # With its value it would be a constant, and `"" + one` another string.
        ("final int one;", "one = 1;", "all.clear(); final int one; one = 1;"),
        ("int one;", "if (a > 0) one = 1; else one = 2;", "all.clear(); int one; if (a > 0)"),
    ],
)
def test_a_variable_is_declared_where_it_is_first_needed(tmp_path, declaration, setting, expected):
    body = f"""
        {declaration}
        //[
        all.clear();
        {setting}
        all.add("" + one);
        //]
    """
    assert expected in " ".join(host_and_new_method(tmp_path, body)[1].split())


@pytest.mark.parametrize("gap", [" ", "\n        "])
@pytest.mark.parametrize(("other", "stays"), [("a++;", False), ("if (a > 5) continue rows;", True)])
def test_a_label_goes_with_the_last_jump_to_it(tmp_path, gap, other, stays):
    body = f"""
        rows:{gap}for (String row : all) {{
            {other}
            //[
            for (char each : row.toCharArray()) {{
                if (each == 'x') continue rows;
                all.add(row);
            }}
            //]
        }}
    """
    host, _ = host_and_new_method(tmp_path, body)
    assert ("rows:" in host) == stays
    assert stays or "{\n        for (String row : all) {\n" in host
