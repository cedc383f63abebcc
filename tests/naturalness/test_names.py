import shutil
import subprocess

import pytest
from click.testing import CliRunner

from emr_lint.cli.check import hook
from tests.support import JAVA_INPUTS, emr_lint, emr_lint_json

STOCK = "src/shop/StockReport.java"


def listed(shop, *arguments):
    return {
        entry["name"]: entry["suggestions"] for entry in emr_lint_json("names", *arguments, cwd=shop.path)
    }


def test_a_project_that_keeps_its_habits_has_nothing_listed(shop):
    result = emr_lint("names", cwd=shop.path)
    assert (result.returncode, result.stdout) == (0, "")
    assert "Checked 8 files against 8: 0 unusual names." in result.stderr


def test_a_planted_name_is_found_with_its_place(shop):
    shop.write(builder="zzq")
    [entry] = emr_lint_json("names", cwd=shop.path)
    assert (entry["path"], entry["line"], entry["name"], entry["suggestions"][0]) == (STOCK, 11, "zzq", "sb")
    assert emr_lint("names", cwd=shop.path).stdout.startswith(f"{STOCK}:11: The variable `zzq` does not say")


def test_one_file_is_judged_by_the_others(shop):
    shop.write(builder="foo", caught="qzv", logger="qq")
    best = {name: suggestions[0] for name, suggestions in listed(shop, STOCK).items()}
    assert best == {"foo": "sb", "qzv": "e", "qq": "logger"}


def test_a_clear_name_is_never_traded_for_a_shorter_or_equal_one(shop):
    shop.write(builder="stringBuilder", caught="exception", counter="index", logger="log")
    assert listed(shop, "--false-positive-rate", "1") == {}


def test_two_spellings_are_not_each_told_to_become_the_other(shop):
    for number in range(12):
        field, parameter = ("cardholderName", "cardHolderName")[:: 1 if number % 2 else -1]
        setter = f"void set(String {parameter}) {{ this.{field} = {parameter}; }}"
        shop.repo.write(f"src/shop/Card{number}.java", f"class C {{ private String {field}; {setter} }}")
    assert listed(shop, "--false-positive-rate", "1") == {}


def test_a_setter_s_parameter_may_be_short_but_not_misspelt(shop):
    def bean(field, parameter):
        setter = f"void set{field[0].upper()}{field[1:]}(long {parameter}) {{ this.{field} = {parameter}; }}"
        shop.repo.write(f"src/shop/{field}.java", f"class C {{ private long {field}; {setter} }}")

    for field in ("weight", "height", "width", "depth", "volume", "price"):
        bean(field, field)
    bean("debitAccount", "debitAccout")
    bean("dueDate", "dd")
    found = emr_lint_json("names", cwd=shop.path)
    assert {(each["name"], each["suggestions"][0], each["flaw"]) for each in found} == {
        ("debitAccout", "debitAccount", "misspelt"),
    }


def test_rare_meaningful_names_are_left_alone(shop):
    shop.write(
        figure="amortization", builder="quarterlyRebateSummary", caught="ignored", counter="lineNumber"
    )
    assert listed(shop) == {}


def test_every_suggestion_compiles(shop, tmp_path):
    extra = "\n        int sb = 0;"
    shop.write(builder="zzq", extra=extra)
    suggestions = listed(shop, STOCK, "--false-positive-rate", "1", "--top", "10").get("zzq", [])
    assert "sb" not in suggestions
    files = [shop.write(f"Try{n}", builder=name, extra=extra) for n, name in enumerate(["zzq", *suggestions])]
    subprocess.run(["javac", "-d", tmp_path / "classes", *files], check=True)


def test_the_rate_and_the_number_of_suggestions_are_chosen(shop):
    shop.write(builder="zzq")
    assert listed(shop, "--false-positive-rate", "0") == {}
    assert listed(shop, "--top", "1") == {"zzq": ["sb"]}
    assert emr_lint("names", "--false-positive-rate", "nan", cwd=shop.path).returncode == 2


def test_marks_suppress_locals_and_fields(shop):
    path = shop.write(builder="zzq", logger="qq", caught="xvq", extra=" // emr-lint: ignore")
    path.write_text(path.read_text().replace("private final", '@SuppressWarnings("emr-lint") private final'))
    assert listed(shop).keys() == {"xvq"}


def test_outside_git_the_package_leads_to_the_other_files(shop, tmp_path):
    shutil.rmtree(shop.path / ".git")
    text = shop.write(builder="zzq").read_text().replace("package shop", "package shop.depot")
    (shop.path / STOCK).unlink()
    path = shop.repo.write("src/shop/depot/StockReport.java", text)
    [entry] = emr_lint_json("names", path.name, cwd=path.parent)
    assert entry["suggestions"][0] == "sb"


def test_a_lone_file_gets_an_explanation(repo):
    repo.write("A.java", "class A { private int size; void setSize(int q) { size = q; } }")
    result = emr_lint("names", "--format", "json", cwd=repo.path)
    assert (result.returncode, result.stdout) == (0, "[]\n")
    assert "conventions come from other files" in result.stderr


def test_odd_and_broken_files_are_named_and_hide_nothing(shop):
    shutil.copytree(JAVA_INPUTS, shop.path / "odd")
    path = shop.write(builder="zzq")
    path.write_bytes(path.read_text().replace("\n", "\r\n").encode("utf-16"))
    result = emr_lint("names", "--strict", cwd=shop.path)
    assert result.returncode == 1
    assert f"{STOCK}:11: The variable `zzq`" in result.stdout
    assert "odd/BrokenConflict.java" in result.stderr


def test_the_rule_blames_a_change_only_for_the_names_that_it_adds(shop):
    shop.write(builder="zzq")
    shop.repo.commit({".emr-lint.yaml": "rules: [unconventional-name]\n"})
    shop.write(builder="zzq", caught="qvz", logger="xx", extra=" lines.clear();")
    shop.repo.git("add", "-A")
    findings = emr_lint_json("check", "--staged", cwd=shop.path)["findings"]
    assert {(each["message"].split("`")[1], each["method"], each["status"]) for each in findings} == {
        ("zzq", "render", "existing"),
        ("qvz", "price", "new"),
        ("xx", "price", "new"),
    }


def test_spelling_is_judged_from_the_file_alone(shop, monkeypatch):
    shop.repo.commit({".emr-lint.yaml": "rules: [unconventional-name]\n"})
    shop.write(builder="buidler")
    shop.repo.git("add", "-A")
    monkeypatch.chdir(shop.path)
    monkeypatch.setattr("emr_lint.rules.naturalness.rule.Neighbourhoods", pytest.fail)
    result = CliRunner().invoke(hook, [STOCK], standalone_mode=False)
    assert (result.exception, result.return_value) == (None, 1)
    assert "`buidler` looks misspelt" in result.output


def test_a_commit_that_adds_no_unclear_name_reads_no_other_file(shop, monkeypatch):
    shop.write(builder="zzq")
    shop.repo.commit({".emr-lint.yaml": "rules: [unconventional-name]\n"})
    shop.write(builder="zzq", extra=" int margin = 0; zzq.append(margin);")
    shop.repo.git("add", "-A")
    monkeypatch.chdir(shop.path)
    monkeypatch.setattr("emr_lint.rules.naturalness.rule.Neighbourhoods", pytest.fail)
    result = CliRunner().invoke(hook, [STOCK], standalone_mode=False)
    assert (result.exception, result.return_value) == (None, 0)
