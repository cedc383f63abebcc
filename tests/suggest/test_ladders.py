"""A long `else if` ladder is cut in two where extracting its arms cannot be enough."""

import pytest

from tests.fix.harness import compile_java, extracted, marked, run_java
from tests.support import emr_lint, emr_lint_json


def ladder(rungs, arm='total = "v#".length() * weight;'):
    tests = (
        f'if (unit.equals("u#")) {{\n            {arm}\n        }}'.replace("#", str(n)) for n in range(rungs)
    )
    return f"""class Units {{
    static int convert(String unit, int weight) {{
        int total = -1;
        {" else ".join(tests)}
        return total;
    }}

    public static void main(String[] none) {{
        for (int n = 0; n < 40; n++) System.out.println(convert("u" + n, n));
    }}
}}
"""


def output_of(folder):
    compile_java(folder, {"Units": (folder / "Units.java").read_text()})
    return run_java(folder, "Units")


def fix(folder):
    (planned,) = emr_lint_json("fix", ".", "--max-cognitive", "15", cwd=folder)["fixes"]
    return planned


def test_the_later_cases_become_a_method_that_is_named_for_all_of_them(tmp_path):
    (tmp_path / "Units.java").write_text(ladder(24))
    before = output_of(tmp_path)
    (step,) = fix(tmp_path)["steps"]
    assert step["name"] == "convertOtherUnits"
    call = "        } else {\n            total = convertOtherUnits(unit, weight);\n        }\n"
    assert call in (tmp_path / "Units.java").read_text()
    assert output_of(tmp_path) == before
    assert emr_lint("check", "--max-cognitive", "15", cwd=tmp_path).returncode == 0


def test_its_range_can_be_given_back(tmp_path):
    (tmp_path / "Units.java").write_text(ladder(24))
    plan = emr_lint("fix", ".", "--max-cognitive", "15", "--diff", "--format", "json", cwd=tmp_path).stdout
    (tmp_path / "plan.json").write_text(plan.replace('"name": "convertOtherUnits"', '"name": "rareUnit"'))
    assert emr_lint("fix", "--plan", "plan.json", cwd=tmp_path).returncode == 0
    assert "total = rareUnit(unit, weight);" in (tmp_path / "Units.java").read_text()


def test_a_ladder_stays_whole_if_its_arms_are_enough(tmp_path):
    loop = "for (int n = #; n < weight; n++) {\nif (n % 2 == 0) {\ntotal += n * #;\nlog#(n);\n}\n}"
    (tmp_path / "Units.java").write_text(ladder(4, loop))
    assert fix(tmp_path)["done"]
    assert (tmp_path / "Units.java").read_text().partition("private")[0].count("unit.equals") == 4


def test_one_that_would_take_many_cuts_is_left(tmp_path):
    (tmp_path / "Units.java").write_text(text := ladder(70))
    assert emr_lint("fix", ".", "--max-cognitive", "15", cwd=tmp_path).returncode == 1
    assert (tmp_path / "Units.java").read_text() == text


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            "    if (a > 1) g(1);\n    else «if (a > 0) g(2);\n    else g(3);»\n",
            "    if (a > 1) g(1);\n    else {\n      extracted(a);\n    }\n",
        ),
        (
            "    if (a > 1) {\n      g(1);\n    }\n    else\n    «if (a > 0) {\n      g(2);\n    }»\n",
            "    if (a > 1) {\n      g(1);\n    }\n    else {\n      extracted(a);\n    }\n",
        ),
    ],
)
def test_the_call_gets_braces(before, after):
    assert after in extracted(marked(f"class A {{\n  void f(int a) {{\n{before}  }}\n}}\n"))
