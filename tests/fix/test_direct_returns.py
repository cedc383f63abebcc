"""A result that is only stored to be returned is returned where it is worked out."""

import pytest

from tests.fix.harness import compile_java, extracted, marked

CLASS = """import java.io.*;
class A {
    int f(int a) throws IOException {
        %s
        return g(b);
    }

    int g(int a) { %s return a; }
}
"""
EARLY = "if (a < 0) return 0;"


def new_method(folder, body, habit=EARLY):
    after = extracted(marked(CLASS % (body, habit)))
    compile_java(folder, {"A": after})
    return " ".join(after.partition("private ")[2].partition("{")[2].partition("int g(")[0].split()[:-1])


@pytest.mark.parametrize(
    ("body", "returned"),
    [
        (
            "int b; «if (a > 9) b = 1; else if (a > 0) { b = g(a); } else throw new Error();»",
            "if (a > 9) return 1; else if (a > 0) { return g(a); } else throw new Error();",
        ),
        (
            "«int b = 0;\ntry { b = g(a); } catch (Error e) { b = 2; } finally { g(3); }»",
            "try { return g(a); } catch (Error e) { return 2; } finally { g(3); }",
        ),
        (
            "int b; «switch (a) { case 1: case 2: b = 1; break; case 3: { b = 2; break; } default: b = 3; }»",
            "switch (a) { case 1: case 2: return 1; case 3: { return 2; } default: return 3; }",
        ),
        (
            "int b = 0; switch (a) { case 1: «g(1); b = g(a); break;» default: g(2); }",
            "g(1); return g(a);",
        ),
    ],
)
def test_each_branch_returns_its_value(tmp_path, body, returned):
    assert new_method(tmp_path, body) == returned


@pytest.mark.parametrize(
    "body",
    [
        "int b = 0; «if (a > 0) { b = 1; }»",
        "int b = 0; «try { b = g(a); } catch (Error e) { g(1); }»",
        "int b = 0; «try { b = g(a); } finally { g(b); }»",
        "«int b = g(1);\nif (a > 0) b = 1; else b = 2;»",
        "int b; «if (a > 0) { b = 1;; } else { b = 2; }»",
        "int b; «if (a > 0) { b = 1; g(1); } else { b = 2; }»",
        "int b = 0; «switch (a) { case 1: b = 1; break; case 2: b = 2; }»",
        "int b; «switch (a) { case 1: b = 1; default: b = 2; }»",
        "int b = 0; «switch (a) { case 1: if (g(a) > 0) break; b = 1; break; default: b = 2; }»",
        "int b; «switch (a) { case 1: b = 1; /* why */ break; default: b = 2; }»",
        "int b; «switch (a) { case 1 -> b = 1; default -> b = 2; }»",
    ],
)
def test_but_not_where_the_variable_still_does_something(tmp_path, body):
    assert new_method(tmp_path, body).endswith("return b;")


def test_nor_in_a_file_whose_methods_all_return_once(tmp_path):
    assert new_method(tmp_path, "int b; «if (a > 0) b = 1; else b = 2;»", habit="").endswith("return b;")
