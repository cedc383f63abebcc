"""`fix` for methods, files and changes, and the plans that it shares with reports."""

import json
import re
import shlex
import subprocess
import sys

import pytest

from emr_lint.base.findings import Extraction
from emr_lint.engine.plans import digest_of
from tests.fix.harness import compile_java
from tests.support import emr_lint, emr_lint_json
from tests.support.java import java_class, short, step, tangled

SHOP = java_class(tangled("process"), short(), tangled("settle", 7, first=20))
NESTED = """\
class Grid {
    int sum(int[][] rows, boolean all) {
        int sum = 0;
        for (int[] row : rows) {
            if (row != null) {
                for (int cell : row) {
                    if (cell > 0 && all) {
                        if (cell % 2 == 0) {
                            System.out.println(cell);
                        } else if (cell > 9) {
                            System.out.println(-cell);
                        }
                    }
                }
                sum += row.length;
            }
        }
        return sum;
    }
}
"""


@pytest.fixture
def shop(tmp_path):
    (tmp_path / "Shop.java").write_text(SHOP)
    return tmp_path


def text_in(folder):
    return (folder / "Shop.java").read_text()


def findings(folder, *options):
    return emr_lint_json("check", "--no-suggestions", *options, cwd=folder)["findings"]


def test_one_command_clears_a_folder_and_a_second_changes_nothing(shop):
    result = emr_lint("fix", ".", cwd=shop)
    assert result.returncode == 0, result.stderr
    assert "Fixed 2 of 2 methods" in result.stdout and "git add" in result.stdout
    fixed = text_in(shop)
    assert findings(shop) == []
    assert (emr_lint("fix", ".", cwd=shop).stdout, text_in(shop)) == ("There is nothing to fix.\n", fixed)
    compile_java(shop, {"Shop": fixed})


def test_a_method_by_name_and_only_some_steps(shop):
    assert emr_lint("fix", "Shop.java:Shop.settle", cwd=shop).returncode == 0
    assert [each["method"] for each in findings(shop)] == ["process"]
    before = text_in(shop).count("private ")
    assert emr_lint("fix", "Shop.java:process", "--steps", "1", cwd=shop).returncode == 0
    assert text_in(shop).count("private ") == before + 1


def with_sarif_fixes(text, log):
    starts = [0, *(found.end() for found in re.finditer("\n", text))]
    replacements = [
        (
            *(
                starts[each["deletedRegion"][f"{side}Line"] - 1] + each["deletedRegion"][f"{side}Column"] - 1
                for side in ("start", "end")
            ),
            each["insertedContent"]["text"],
        )
        for result in log["runs"][0]["results"]
        for fix in result.get("fixes", [])
        for each in fix["artifactChanges"][0]["replacements"]
    ]
    for start, end, new in sorted(replacements, reverse=True):
        text = text[:start] + new + text[end:]
    return text


@pytest.mark.parametrize(
    "text", [SHOP, java_class(tangled("one", 6), tangled("two", 6))], ids=["apart", "copies"]
)
def test_all_sarif_fixes_together_are_what_fix_writes(shop, text):
    (shop / "Shop.java").write_text(text)
    log = json.loads(emr_lint("check", "--format", "sarif", cwd=shop).stdout)
    assert emr_lint("fix", ".", cwd=shop).returncode == 0
    assert with_sarif_fixes(text, log) == text_in(shop) != text
    compile_java(shop, {"Shop": text_in(shop)})


def test_a_sarif_fix_takes_no_name_that_another_file_hands_down(shop):
    first = emr_lint_json("fix", "Shop.java:process", "--diff", cwd=shop)["fixes"][0]["steps"][0]
    header = first["signature"].replace("private", "protected")
    base = f"import java.util.*; class Base {{ {header} {{ throw new Error(); }} }}"
    text = SHOP.replace("class Shop", "class Shop extends Base")
    (shop / "Base.java").write_text(base)
    (shop / "Shop.java").write_text(text)
    log = json.loads(emr_lint("check", "Shop.java", "--format", "sarif", cwd=shop).stdout)
    fixed = with_sarif_fixes(text, log)
    assert "private " in fixed and f" {first['name']}(" not in fixed
    compile_java(shop, {"Shop": fixed, "Base": base})


def test_sarif_has_no_fix_that_would_lose_a_letter(shop):
    (shop / "Shop.java").write_bytes(SHOP.replace("s: ", "é: ").encode("latin-1"))
    results = json.loads(emr_lint("check", "--format", "sarif", cwd=shop).stdout)["runs"][0]["results"]
    assert [result.get("fixes") for result in results] == [None, None]


def printed_commands(folder, **options):
    return re.findall("To do it, run: (.*)", emr_lint("check", cwd=folder, **options).stdout)


def test_the_printed_commands_work_in_turn_without_the_program_on_the_path(shop, tmp_path_factory):
    twin = tmp_path_factory.mktemp("twin")
    (twin / "Shop.java").write_text(SHOP)
    emr_lint("fix", ".", cwd=twin)
    for command in printed_commands(shop, env={"PRE_COMMIT": "1"}):
        assert shlex.split(command)[0] != "emr-lint"
        subprocess.run(command, shell=True, cwd=shop, check=True, capture_output=True)
    assert text_in(shop) == text_in(twin)


def test_the_command_for_a_later_plan_works_first_too(tmp_path):
    text = java_class(tangled("process"), tangled("settle", 9, first=32))
    (tmp_path / "Shop.java").write_text(text)
    later = emr_lint_json("check", cwd=tmp_path)["findings"][-1]
    command = re.findall(r"run: \S+(?: -m emr_lint)? (fix .*)", emr_lint("check", cwd=tmp_path).stdout)[-1]
    assert emr_lint(*shlex.split(command), cwd=tmp_path).returncode == 0
    assert all(step["signature"] in text_in(tmp_path) for step in later["extractions"])


def test_a_command_keeps_the_name_that_was_shown_when_another_has_come_first(tmp_path):
    (tmp_path / "Shop.java").write_text(java_class(tangled(steps=7)))
    [fix] = emr_lint_json("fix", "Shop.java:process", "--diff", cwd=tmp_path)["fixes"]
    taken = [step["name"] for step in fix["steps"]]
    shown = next(name for name in fix["steps"][0]["names"] if name not in taken)
    codes = [step["code"].replace(f" {taken[0]}(", f" {shown}(") for step in fix["steps"]]
    digest = digest_of([Extraction(0, 0, "", "", True, code=code) for code in codes])
    assert emr_lint("fix", "Shop.java:process", "--expect", digest, cwd=tmp_path).returncode == 0
    assert all(code in text_in(tmp_path) for code in codes)


def test_a_flagged_method_of_an_anonymous_class_is_fixed_with_the_one_around_it(tmp_path):
    inner = f'Object job = new Object() {{\n{tangled("run", 6, first=20)}}};\noutput.add(job + "");\n'
    (tmp_path / "Shop.java").write_text(java_class(tangled().removesuffix("    }\n") + inner + "    }\n"))
    assert emr_lint("fix", ".", cwd=tmp_path).returncode == 0
    assert findings(tmp_path) == []


def test_a_private_method_of_an_anonymous_class_stays_whole(tmp_path):
    step = tangled("step", 6, first=20).replace("void step", "private void step")
    inner = f'Object job = new Object() {{\n{step}}};\noutput.add(job + "");\n'
    (tmp_path / "Shop.java").write_text(
        java_class(f"    void outer(List<String> output) {{\n{inner}    }}\n")
    )
    emr_lint("fix", ".", "--max-cognitive", "15", cwd=tmp_path)
    once = text_in(tmp_path)
    emr_lint("fix", ".", "--max-cognitive", "15", cwd=tmp_path)
    assert text_in(tmp_path) == once


def test_a_printed_command_refuses_once_its_method_has_changed(shop):
    command = printed_commands(shop)[0]
    (shop / "Shop.java").write_text(edited := SHOP.replace("skipped++", "skipped--"))
    result = emr_lint(*shlex.split(command)[-4:], cwd=shop)
    assert (result.returncode, text_in(shop)) == (1, edited)
    assert "[not-as-shown]" in result.stderr


def test_two_fixes_at_once_lose_nothing(shop):
    commands = [
        [sys.executable, "-m", "emr_lint", "fix", f"Shop.java:{each}", "--name", f"partOf{each}"]
        for each in ("process", "settle")
    ]
    running = [
        subprocess.Popen(each, cwd=shop, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        for each in commands
    ]
    assert [process.wait() == 0 for process in running] == [each[-1] in text_in(shop) for each in commands]


def test_staged_fixes_what_the_commit_is_blamed_for_and_leaves_the_index(repo):
    old = tangled("old", first=40)
    repo.commit({"Shop.java": java_class(old)})
    repo.stage("Shop.java", staged := java_class(old, tangled("fresh", 7)))
    repo.write("Shop.java", "// Not staged.\n" + staged)
    assert emr_lint("fix", "--staged", cwd=repo.path).returncode == 0
    assert old in text_in(repo.path)
    assert repo.git("show", ":Shop.java") == staged.strip()
    repo.git("add", "-A")
    assert emr_lint("hook", cwd=repo.path).returncode == 0


def test_a_commit_gets_through_though_its_old_method_cannot_be_finished(repo):
    old = tangled().replace("skipped++;", "skipped += new Error().getStackTrace().length;")
    old = old.replace("output.add(trimmed", "output.add(new Error().getStackTrace()[0] + trimmed")
    repo.commit({"Shop.java": java_class(old)})
    repo.stage("Shop.java", java_class(old.removesuffix("    }\n") + f"\n{step(50)}\n{step(51)}    }}\n"))
    assert emr_lint("hook", cwd=repo.path).returncode == 1
    assert "still flagged" in emr_lint("fix", "--staged", cwd=repo.path).stderr
    fixed = text_in(repo.path)
    emr_lint("fix", "--staged", cwd=repo.path)
    assert text_in(repo.path) == fixed
    repo.git("add", "-A")
    assert emr_lint("hook", cwd=repo.path).returncode == 0


def test_since_fixes_a_branch(repo):
    base = repo.commit({"Shop.java": java_class(short())})
    repo.commit({"Shop.java": SHOP})
    assert emr_lint("fix", "--since", base, cwd=repo.path).returncode == 0
    assert findings(repo.path) == []


def test_one_refusal_does_not_stop_the_rest(shop):
    stuck = java_class(tangled().replace("skipped++", "Thread.currentThread().getStackTrace()"), name="Stuck")
    (shop / "Stuck.java").write_text(stuck)
    (shop / "Locked.java").write_text(java_class(tangled(), name="Locked"))
    (shop / "Locked.java").chmod(0o444)
    result = emr_lint("fix", ".", cwd=shop)
    assert result.returncode == 1
    assert "[read-only]" in result.stderr
    assert re.search("Stuck.process was left as it is: .*call stack", result.stderr)
    assert {each["path"] for each in findings(shop)} == {"Stuck.java", "Locked.java"}
    assert (shop / "Stuck.java").read_text() == stuck


def test_cognitive_complexity_is_cleared_by_the_same_planner(tmp_path):
    (tmp_path / "Grid.java").write_text(NESTED)
    assert len(findings(tmp_path, "--max-cognitive", "6")) == 1
    assert emr_lint("fix", ".", "--max-cognitive", "6", cwd=tmp_path).returncode == 0
    assert findings(tmp_path, "--max-cognitive", "6") == []
    compile_java(tmp_path, {"Grid": (tmp_path / "Grid.java").read_text()})


def test_an_expression_by_columns_that_count_characters(tmp_path):
    (tmp_path / "A.java").write_text(
        'class A {\n    boolean f(int a) {\n        return "é".isEmpty() || a > 1 && a < 9;\n    }\n}\n'
    )
    result = emr_lint("fix", "A.java:f", "--lines", "3:33-3:46", "--name", "isSmall", cwd=tmp_path)
    assert result.stdout == "A.java: extracted the expression on line 3 into private boolean isSmall(int a)\n"
    assert 'return "é".isEmpty() || isSmall(a);' in (tmp_path / "A.java").read_text()


def applied(folder, plan):
    return emr_lint("fix", "--plan", "-", cwd=folder, input=json.dumps(plan))


@pytest.fixture
def plan(shop):
    return emr_lint_json("fix", ".", "--diff", cwd=shop)


def test_a_plan_as_it_is_does_what_fix_does(shop, plan):
    assert (plan["version"], text_in(shop)) == (1, SHOP)
    assert applied(shop, plan).returncode == 0
    replayed = text_in(shop)
    (shop / "Shop.java").write_text(SHOP)
    emr_lint("fix", ".", cwd=shop)
    assert replayed == text_in(shop)
    assert all(fix["done"] and fix["steps"][0]["code"] in replayed for fix in plan["fixes"])


def test_a_plan_can_have_other_names_and_fewer_steps(shop, plan):
    del plan["fixes"][1:], plan["fixes"][0]["steps"][:-1]
    plan["fixes"][0]["steps"][0]["name"] = "myOwnName"
    assert applied(shop, plan).returncode == 0
    assert re.findall(r"private \S+ (\w+)\(", text_in(shop)) == ["myOwnName"]
    compile_java(shop, {"Shop": text_in(shop)})


@pytest.mark.parametrize("name", ["orders", "two words", "", "toString"])
def test_a_bad_name_in_a_plan_changes_nothing(shop, plan, name):
    plan["fixes"][-1]["steps"][0]["name"] = name
    result = applied(shop, plan)
    assert (result.returncode, text_in(shop)) == (1, SHOP)
    assert "[name-clash]" in result.stderr


def test_a_plan_for_a_changed_source_is_refused(shop, plan):
    (shop / "Shop.java").write_text("\n" + SHOP)
    assert "[changed-since-plan]" in applied(shop, plan).stderr
    assert text_in(shop) == "\n" + SHOP


@pytest.mark.parametrize(
    "text", ["", "[]", '{"version": 2, "fixes": []}', '{"version": 1, "fixes": [{"steps": [1]}]}']
)
def test_what_is_no_plan_gets_a_clear_error(shop, text):
    result = emr_lint("fix", "--plan", "-", cwd=shop, input=text)
    assert result.returncode == 2 and "is not a plan" in result.stderr


def test_interactive_takes_names_ranges_and_skips(shop):
    answers = ["what", "n", "toString", "n", "countOrders", "r", "7-18", "a", *["s"] * 20]
    result = emr_lint("fix", "Shop.java:process", "--interactive", cwd=shop, input="\n".join(answers))
    assert "answer a, n, r or s" in result.stderr and "That cannot be done" in result.stderr
    assert "extracted lines 7-17 into private void countOrders(" in result.stdout
    assert text_in(shop).count("private ") == 1
