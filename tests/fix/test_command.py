import codecs
import subprocess
import sys

import pytest

from emr_lint.engine.fix.fixer import fix_files
from emr_lint.engine.fix.records import Job, Request
from emr_lint.engine.fix.saving import saved
from emr_lint.project.config import load_config
from emr_lint.refactor.ranges import Range
from tests.fix.harness import compile_java
from tests.support import emr_lint, emr_lint_json
from tests.support.java import java_class, tangled

BEFORE = """\
class A {
    int f(int[] all) {
        // Café.
        int sum = 0;
        for (int each : all) {
            if (each < 0) break;
            sum += each;
        }
        return sum;
    }
}
"""
AFTER = """\
class A {
    int f(int[] all) {
        int sum = add(all);
        return sum;
    }

    private int add(int[] all) {
        // Café.
        int sum = 0;
        for (int each : all) {
            if (each < 0) break;
            sum += each;
        }
        return sum;
    }
}
"""
ADD = ("fix", "A.java:2", "--lines", "3-8", "--name", "add")


@pytest.fixture
def source(tmp_path):
    path = tmp_path / "A.java"
    path.write_bytes(BEFORE.encode())
    return path


def planned(path, name="add", line=2, lines=(3, 8)):
    config = load_config(None, {}, [path])
    (result,) = fix_files(config, [Job(path, [line])], Request(lines and Range(*lines), name))
    return result


def refusal_of(result):
    return result.fixes[0].refusal


def step_of(result):
    return result.fixes[0].plan.steps[0]


def test_it_extracts_the_lines_and_leaves_the_index_alone(repo):
    repo.commit({"A.java": BEFORE})
    result = emr_lint(*ADD, cwd=repo.path)
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout == "A.java: extracted lines 3-8 into private int add(int[] all)\n"
    assert (repo.path / "A.java").read_bytes() == AFTER.encode()
    assert repo.git("diff", "--cached", "--name-only") == ""
    assert repo.git("status", "--short") == "M A.java"


def test_without_lines_it_applies_what_the_finding_showed(tmp_path):
    (tmp_path / "Shop.java").write_text(java_class(tangled()))
    (finding,) = emr_lint_json("check", cwd=tmp_path)["findings"]
    shown = finding["extractions"][0]
    result = emr_lint("fix", f"Shop.java:{finding['start_line']}", cwd=tmp_path)
    assert f"lines {shown['start_line']}-{shown['end_line']} into {shown['signature']}" in result.stdout
    compile_java(tmp_path, {"Shop": (tmp_path / "Shop.java").read_text()})


def test_without_a_name_it_chooses_one(source):
    extraction = step_of(planned(source, name=None))
    assert extraction.signature == f"private int {extraction.name}(int[] all)"
    assert extraction.name[0].islower()


SAVED_AS = {
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "mixed": lambda text: text.replace("\n", "\r\n", 2).encode(),
    "no last line end": lambda text: text.rstrip().encode(),
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16LE": lambda text: codecs.BOM_UTF16_LE + text.replace("\n", "\r\n").encode("utf-16-le"),
    "UTF-16BE": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "form feed": lambda text: text.replace("// ", "//\f").encode(),
    "Latin-1, not configured": lambda text: text.encode("latin-1"),
}


@pytest.mark.parametrize("saving", SAVED_AS.values(), ids=SAVED_AS)
def test_the_file_stays_as_it_was_saved(source, saving):
    source.write_bytes(saving(BEFORE))
    assert refusal_of(saved(planned(source))) is None
    assert source.read_bytes() == saving(AFTER)


def diff_of(path):
    command = [sys.executable, "-m", "emr_lint", "fix", f"{path.name}:2", *ADD[2:], "--diff"]
    return subprocess.check_output(command, cwd=path.parent)


@pytest.mark.parametrize("kind", ["CRLF", "no last line end", "BOM", "form feed", "Latin-1, not configured"])
def test_the_diff_is_a_patch_and_changes_nothing(repo, kind):
    before, after = map(SAVED_AS[kind], (BEFORE, AFTER))
    path = repo.write("A.java", before)
    patch = diff_of(path)
    assert path.read_bytes() == before
    repo.git("apply", repo.write("change.patch", patch))
    assert path.read_bytes() == after


def test_the_diff_of_a_link_names_the_file_itself_as_patch_needs_it(repo):
    link = repo.path / "Link.java"
    link.symlink_to(repo.write("old code/A.java", BEFORE))
    assert diff_of(link).startswith(b"--- a/old code/A.java\t\n")


@pytest.mark.parametrize("kind", ["CR", "UTF-16LE", "BOM"])
def test_the_diff_is_readable_and_cannot_steer_a_terminal(source, kind):
    source.write_bytes(SAVED_AS[kind](BEFORE.replace("// ", "// \x1b[2J\u202e")))
    diff = diff_of(source).decode()
    assert "+    private int add(int[] all) {" in diff.splitlines()
    assert {"\x1b", "\u202e"}.isdisjoint(diff)


def test_a_configured_encoding_is_kept_and_nothing_is_forced_into_it(source):
    (source.parent / ".emr-lint.yaml").write_text("encoding: shift_jis\n")
    before, after = (text.replace("Café", "表示").encode("shift_jis") for text in (BEFORE, AFTER))
    source.write_bytes(before)
    assert planned(source).after == after
    assert refusal_of(planned(source, name="größe")).code == "encoding"


def test_the_mode_and_a_link_are_kept(source):
    source.chmod(0o750)
    link = source.with_name("Link.java")
    link.symlink_to(source.name)
    assert refusal_of(saved(planned(link))) is None
    assert link.is_symlink()
    assert (source.read_bytes(), source.stat().st_mode & 0o777) == (AFTER.encode(), 0o750)
    assert len(list(source.parent.iterdir())) == 2


def test_a_read_only_file_is_refused(source):
    source.chmod(0o444)
    assert refusal_of(saved(planned(source))).code == "read-only"
    assert source.read_bytes() == BEFORE.encode()


def test_an_edit_made_meanwhile_is_not_lost(source):
    stale = planned(source)
    source.write_text("class Newer {}")
    assert refusal_of(saved(stale)).code == "changed"
    assert source.read_text() == "class Newer {}"


def test_a_name_inherited_from_another_file_is_refused(repo):
    repo.write(
        "src/base/Top.java", "package base; public class Top { protected int tally(int[] a) { return 0; } }"
    )
    repo.write("src/shop/Middle.java", "package shop; import base.*; class Middle<T> extends Top {}")
    path = repo.write("src/shop/A.java", BEFORE.replace("class A", "package shop; class A extends Middle<A>"))
    assert "the supertype Top has a method of that name" in refusal_of(planned(path, name="tally")).reason
    assert step_of(planned(path, name="total")).name == "total"


def test_its_own_choice_of_name_gives_way_to_an_inherited_one(source):
    source.write_bytes(BEFORE.replace("class A", "class A extends Top").encode())
    first_choice = step_of(planned(source, name=None)).name
    source.with_name("Top.java").write_text(f"class Top {{ void {first_choice}(int[] all) {{}} }}")
    assert step_of(planned(source, name=None)).name != first_choice


def test_a_class_of_the_package_is_not_taken_for_its_namesake_in_the_jdk(source):
    source.write_text("class A {\n void f(Character hero) throws Oops {\n  hero.save();\n }\n}\n")
    source.with_name("Character.java").write_text("class Character { void save() throws Oops {} }")
    assert step_of(planned(source, lines=(3, 3))).signature.endswith("throws Oops")


def test_lines_in_an_inner_class_are_extracted_there(source):
    source.write_text("class A {\n void f() {\n  g(new B() {\n   void h() {\n    i();\n   }\n  });\n }\n}\n")
    assert b"   }\n\n   private void j() {\n    i();\n   }\n  });" in planned(source, "j", lines=(5, 5)).after


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["A.java:2", "--lines", "6-7"], 1, "if it is 16 or later. [jump-with-result]"),
        (["A.java:2", "--lines", "4-6"], 1, "nor one expression; try --lines 4-8."),
        (["A.java:2", "--lines", "2-10"], 1, "try --lines 3-9."),
        (["A.java:2", "--lines", "3-8", "--name", "f"], 1, "[name-clash]"),
        (["A.java:2", "--lines", "3-8", "--name", "two words"], 2, "not a Java method name"),
        (["A.java:2", "--lines", "8-3"], 2, "expected a first and a last line"),
        (["A.java:2", "--lines", "3-800"], 2, "which has lines 2-10"),
        (["A.java:1"], 2, "not inside a method"),
        (["B.java:2"], 2, "does not exist"),
        (["A.java:g"], 2, "names no method"),
        (["A.java:2", "--lines", "3:9-3:2"], 2, "expected a first and a last line"),
        (["A.java", "--name", "add"], 2, "need one FILE:LINE or FILE:METHOD"),
        (["A.java:2", "--staged"], 2, "either methods, or files"),
        ([], 2, "`fix .` fixes everything"),
        (["A.java:f", "--expect", "00000000"], 1, "[not-as-shown]"),
    ],
)
def test_refusals_and_bad_input_change_nothing(source, arguments, status, message):
    result = emr_lint("fix", *arguments, cwd=source.parent)
    assert (result.returncode, result.stdout) == (status, "")
    assert message in result.stderr
    assert source.read_bytes() == BEFORE.encode()


def test_the_empty_body_of_a_loop_is_not_taken_with_the_lines_after_it(source):
    source.write_text("class A {\n void f() {\n  while (g())\n   ;\n  h();\n }\n}\n")
    assert refusal_of(planned(source, lines=(4, 5))).code == "not-statements"


@pytest.mark.parametrize("body", ["return 1;", "return g(\n   a);"])
def test_a_method_with_no_part_to_extract_is_refused(source, body):
    source.write_text(f"class A {{\n int f() {{\n  {body}\n }}\n}}\n")
    assert refusal_of(planned(source, name=None, lines=None)).code == "nothing-safe"
