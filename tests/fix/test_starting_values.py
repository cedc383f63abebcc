"""A variable that can only hold its initial value is declared in the new method, and is not passed."""

import pytest

from tests.fix.harness import compile_java, extracted, in_class, marked, run_java, taken

HELPERS = """
    static boolean on = true;
    static final int[] LIMITS = {7};
    static void g(Object any) { System.out.println(any); }
    public static void main(String[] arguments) { f(2); }
"""
CASES = {
    "a literal that is read above": ("int n = 0; g(n); [[ if (on) n += a; ]] g(n);", "a"),
    "one of two in a declaration": ("int n = -1, m = 3; [[ if (on) n += a; ]] g(n + m);", "a"),
    "written on one path": (
        'String s = null; if (a > 5) { s = "x"; } else { g(a); } [[ if (on) s += a; ]] g(s);',
        "a s",
    ),
    "declared afresh in each round": (
        "while (a-- > 0) { int n = 1; g(n); [[ if (on) n += a; ]] g(n); }",
        "a",
    ),
    "written by the other arm": (
        "int n = 0; if (a > 5) { n = 3; } else { [[ if (on) n += a; ]] } g(n);",
        "a",
    ),
    "written by the other arm of a round before": (
        "int n = 0; while (a-- > 0) { if (a > 0) { n = 3; } else { [[ if (on) n += a; ]] } } g(n);",
        "a n",
    ),
    "written above": ("int n = 0; n++; [[ if (on) n += a; ]] g(n);", "a n"),
    "written by the round before": ("int n = 0; while (a-- > 0) { [[ if (on) n += a; ]] g(n); }", "a n"),
    "written later in the loop": ("int n = 0; while (a-- > 0) { [[ n += a; g(n); ]] n = 5; }", "a n"),
    "a loop's own counter": ("for (int n = 0; n < 9; n++) { [[ if (on) n += a; ]] g(n); }", "a n"),
    "only read": ("int n = 0; g(n); [[ g(n + a); ]]", "a n"),
    "a constant of the JDK": ("\nlong n = Long.MAX_VALUE;\n[[ if (on) n = Math.min(n, a); ]] g(n);", "a"),
    "a constant that is an object": (
        "\njava.math.BigDecimal n = java.math.BigDecimal.ONE;\n[[ if (on) n = n.negate(); ]] g(n);",
        "",
    ),
    "a final field that changes": (
        "\nPrintStream n = System.out;\nSystem.setOut(System.err); [[ if (!on) n = null; ]] n.print(a);",
        "n",
    ),
    "a field of the project": ("\nint[] n = A.LIMITS;\n[[ if (!on) n = null; ]] g(n[0]);", "n"),
}


def graded(body, name="A"):
    return marked(
        in_class(f"static void f(int a) {{ {body}\n}} {HELPERS}".replace("A.", f"{name}."), f"class {name}")
    )


@pytest.mark.parametrize(("body", "parameters"), CASES.values(), ids=CASES)
def test_what_is_passed(body, parameters):
    assert [each.name for each in graded(body).signature.parameters] == parameters.split()


def test_a_constant_moves_with_its_declaration():
    _, step = taken(found := graded(CASES["a constant of the JDK"][0]))
    assert "Long.MAX_VALUE" in step.code
    assert extracted(found).count("Long.MAX_VALUE") == 1


def test_all_print_what_they_did(tmp_path):
    sources = {}
    for number, (body, _) in enumerate(CASES.values()):
        sources[f"Old{number}"] = graded(body, f"Old{number}").site.data.decode()
        sources[f"New{number}"] = extracted(graded(body, f"New{number}"))
    for side in ("Old", "New"):
        calls = "".join(f"{side}{n}.main(a); System.setOut(out);" for n in range(len(CASES)))
        sources[side] = (
            f"class {side} {{ public static void main(String[] a) {{ var out = System.out; {calls} }} }}"
        )
    compile_java(tmp_path, sources)
    assert run_java(tmp_path, "New") == run_java(tmp_path, "Old") != ""
