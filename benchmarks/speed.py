"""Times every command that users call, beside lizard, big-code-analysis and PMD, and prints Markdown.

    python benchmarks/speed.py JAVA_BASE REPOS [--only PART]...

JAVA_BASE is the `java.base` folder of a JDK's src.zip. REPOS holds clones, as OWNER/NAME, of the projects
named below; the large one is a test project, on which nothing was tuned.
emr-lint, pre-commit, lizard, bca and pmd must be on the PATH, and for wall times the machine otherwise idle.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

import peers
from staging import Stage
from stopwatch import Timing, median, race, show

from emr_lint.base.parallel import cores
from emr_lint.engine.check import run_check, selection
from emr_lint.project.config import Config
from emr_lint.project.git.process import Git

ROOT = Path(__file__).parents[1]
FLOOR = [sys.executable, "-c", "import click, tree_sitter, tree_sitter_java, onnxruntime"]
LARGE, SMALL = "apache/jmeter", "jhy/jsoup"
# Two training, one validation and two test projects make a small data set.
SMALL_DATASET = ["jhy/jsoup", "google/gson", "mybatis/mybatis-3", "google/guice", "TNG/ArchUnit"]
SAMPLES = 5
LOCAL_HOOK = """repos: [{repo: local, hooks: [
  {id: emr-lint, name: emr-lint, entry: emr-lint hook, language: system, require_serial: true}]}]
"""


def ours(*arguments: str | Path) -> list[str | Path]:
    return ["emr-lint", *arguments]


def commits(java_base: Path, repos: Path, scratch: Path) -> None:
    """Real five-file commits: the latest few that pass, and the latest few that are blocked."""
    stage = Stage(repos / LARGE, scratch / "commits")
    (scratch / "hook.yaml").write_text(LOCAL_HOOK)
    config = Config(stage.folder, stage.folder)
    found: dict[bool, list[dict[str, Timing]]] = {False: [], True: []}
    for commit, paths in stage.commits(5000):
        if len(paths) != 5:
            continue
        stage.stage(commit)
        report = run_check(config, selection.for_hook(config, []), in_full=0)
        if len(found[report.failed]) == SAMPLES:
            continue
        stage.write(commit, paths, stage.folder)
        stage.pretend_checked_out()
        under_pre_commit = ["pre-commit", "run", "--config", scratch / "hook.yaml", "--files", *paths]
        contestants = {
            "`hook`": ours("hook", *paths),
            "`hook --no-suggestions`": ours("hook", "--no-suggestions", *paths),
            "`hook` under pre-commit": under_pre_commit,
            "the import floor": FLOOR,
            "lizard": peers.lizard(*paths),
            "big-code-analysis": peers.big_code_analysis(*paths),
        }
        slow = race({"PMD": peers.pmd(*paths)}, stage.folder, 1)
        found[report.failed].append(race(contestants, stage.folder, 3) | slow)
        if all(len(races) == SAMPLES for races in found.values()):
            break
    for blocked, baseline in [(False, "lizard"), (True, "the import floor")]:
        races = found[blocked]
        title = (
            f"A five-file commit with {'a finding' if blocked else 'nothing to say'} (median of {len(races)})"
        )
        show(title, {name: median([each[name] for each in races]) for name in races[0]}, baseline)


def scans(java_base: Path, repos: Path, scratch: Path) -> None:
    quick = {
        "`check --no-suggestions`": ours("check", "--no-suggestions"),
        "`check`": ours("check"),
        "big-code-analysis": peers.big_code_analysis("."),
    }
    show("A scan of java.base", race(quick, java_base, 3), "big-code-analysis")


def plans(java_base: Path, repos: Path, scratch: Path) -> None:
    slow = {
        "`check --format json`": ours("check", "--format", "json"),
        "`fix . --diff`": ours("fix", ".", "--diff"),
        "PMD": peers.pmd("."),
        "big-code-analysis": peers.big_code_analysis("."),
    }
    show("Every plan for java.base", race(slow, java_base, 3), "PMD")


def metrics(java_base: Path, repos: Path, scratch: Path) -> None:
    contestants = {
        "`metrics --format csv`": ours("metrics", "--format", "csv"),
        "lizard": peers.lizard(".", threads=cores()),
    }
    show(f"The metrics of {LARGE}", race(contestants, _checkout(repos / LARGE, scratch), 1), "lizard")


def methods(java_base: Path, repos: Path, scratch: Path) -> None:
    folder = _checkout(repos / LARGE, scratch)
    report = json.loads(
        subprocess.run(ours("check", "--format", "json"), cwd=folder, capture_output=True).stdout
    )
    fixable = [finding for finding in report["findings"] if any(e["safe"] for e in finding["extractions"])]
    fixable.sort(key=lambda finding: finding["end_line"] - finding["start_line"])
    contestants = {"the import floor": FLOOR}
    for finding in (fixable[len(fixable) // 2], fixable[-1]):
        target = f"{finding['path']}:{finding['start_line']}"
        lines = finding["end_line"] - finding["start_line"] + 1
        contestants[f"`explain`, {lines} lines"] = ours("explain", target)
        contestants[f"`fix --diff`, {lines} lines"] = ours("fix", target, "--diff")
    show(f"Single methods in {LARGE}", race(contestants, folder, 3), "the import floor")


def repository_size(java_base: Path, repos: Path, scratch: Path) -> None:
    """Files that the change leaves alone are only in the index, which is all that the hook reads."""
    flagged = (ROOT / "examples/src/main/java/shop/Invoice.java").read_text()
    contestants = {"the import floor": FLOOR}
    for count in (50, 50_000):
        paths = [f"module{n // 1000}/src/main/java/package{n // 25}/C{n}.java" for n in range(count)]
        for outcome, text in {
            "nothing to say": "class C { int f() { return 1; } }",
            "a finding": flagged,
        }.items():
            folder = Path(tempfile.mkdtemp(dir=scratch))
            git = _committed(folder, paths)
            (folder / paths[0]).parent.mkdir(parents=True)
            (folder / paths[0]).write_text(text)
            git.run("add", paths[0])
            contestants[f"{outcome}, {count:,} files"] = ["env", "-C", folder, *ours("hook", paths[0])]
    show("A commit, by the size of the repository", race(contestants, scratch, 9), "the import floor")


def _committed(folder: Path, paths: Sequence[str] = ()) -> Git:
    """A repository with a commit of the folder's files, and of an empty class at each of `paths`."""
    git = Git(folder)
    git.run("init", "--quiet")
    git.run("add", ".")
    blob = git.run("hash-object", "-w", "--stdin", stdin=b"class C { }\n").decode().strip()
    git.run(
        "update-index", "--index-info", stdin="".join(f"100644 {blob}\t{path}\n" for path in paths).encode()
    )
    git.run("-c", "user.name=A", "-c", "user.email=a@example.com", "-c", "gc.auto=0", "commit", "-qm", "All")
    return git


def tenfold(java_base: Path, repos: Path, scratch: Path) -> None:
    original = shutil.copytree(java_base, scratch / "tenfold/0")
    for copy in range(1, 10):
        shutil.copytree(original, scratch / f"tenfold/{copy}", copy_function=os.link)
    contestants = {
        name: ["env", "-C", scratch / folder, *ours("check")]
        for name, folder in {"java.base": "tenfold/0", "ten copies": "tenfold"}.items()
    }
    show("A scan, by its size", race(contestants, scratch, 1), "java.base")


def rename(java_base: Path, repos: Path, scratch: Path) -> None:
    folder = shutil.copytree(java_base, scratch / "rename")
    git = _committed(folder)
    for file in folder.rglob("*.java"):
        file.write_bytes(re.sub(rb"\b(String|java\.util|Oracle)\b", rb"\g<0>2", file.read_bytes()))
    git.run("add", ".")
    show("A rename across java.base", race({"`check --staged`": ours("check", "--staged")}, folder, 1))


def lab(java_base: Path, repos: Path, scratch: Path) -> None:
    """No peer runs these without a JVM and a database server, so each stands alone."""
    dataset = scratch / "dataset"
    dataset.mkdir()
    for name in SMALL_DATASET:
        shutil.copy(ROOT / "data/labels" / f"{name.replace('/', '+')}.parquet", dataset)
    contestants = {}
    for name in (SMALL, LARGE):
        contestants |= {
            f"`lab extractions`, {name}": ours("lab", "extractions", repos / name),
            f"`lab mine`, {name}": ours("lab", "mine", repos / name, "--output", scratch / "mined" / name),
            f"`lab commits`, {name}": ours("lab", "commits", repos / name),
            f"`lab adapt`, {name}": ours("lab", "adapt", repos / name, "--output", scratch / "adapted"),
        }
    data: list[str | Path] = [dataset, "--repos", repos]
    results = ["--study", "models/study", "--evaluation", "evaluation.json"]
    contestants |= {
        f"`lab survey make`, {LARGE}": ours("lab", "survey", "make", _checkout(repos / LARGE, scratch)),
        "`lab train`, five projects": ours("lab", "train", *data),
        "`lab train --only study`, five projects": ours("lab", "train", *data, "--only", "study"),
        "`lab evaluate`, five projects": ours("lab", "evaluate", *data, "--output", "evaluation.json"),
        "`lab report`, five projects": ours("lab", "report", *data, *results),
    }
    show("The lab", race(contestants, scratch, 1))


def _checkout(repository: Path, scratch: Path) -> Path:
    folder = scratch / "head"
    if not folder.exists():
        stage = Stage(repository, folder)
        stage.write("HEAD", stage.java_files("HEAD"), folder)
    return folder


PARTS = {
    part.__name__: part
    for part in (commits, repository_size, scans, plans, tenfold, rename, metrics, methods, lab)
}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("java_base", type=Path)
    parser.add_argument("repos", type=Path)
    parser.add_argument("--only", action="append", choices=PARTS)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for name in arguments.only or PARTS:
            PARTS[name](arguments.java_base.absolute(), arguments.repos.absolute(), Path(scratch))


if __name__ == "__main__":
    main()
