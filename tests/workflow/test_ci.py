"""The GitHub Action and the GitLab template, on real shallow clones."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from tests.support import ROOT, Repo, emr_lint
from tests.support.java import java_class, short, tangled
from tests.workflow.git_server import private_server
from tests.workflow.runner import Runner

BRANCH = "feature/$(touch${IFS}owned);`id`"
NO_COMMIT = "0" * 40


def long(name):
    return {f"src/{name}.java": java_class(tangled(), name=name)}


@pytest.fixture(scope="module")
def runner(published, tmp_path_factory):
    return Runner(published.path, tmp_path_factory.mktemp("runner"))


@pytest.fixture
def origin(repo):
    """`main` has Legacy and later gained Other; the branch adds Mine, followed by a harmless commit."""
    shadow = "raise SystemExit('the checkout was imported')"
    repo.fork = repo.commit(long("Legacy") | dict.fromkeys(["click.py", "emr_lint.py", "venv.py"], shadow))
    repo.main = repo.commit(long("Other"))
    repo.git("switch", "-qc", BRANCH, repo.fork)
    repo.commit(long("Mine"))
    repo.head = repo.commit({"src/Small.java": java_class(short())})
    return repo


@pytest.fixture
def checkout(origin, tmp_path):
    def checkout(commit):
        clone = Repo(tmp_path / "job" / "workspace")
        clone.git("remote", "add", "origin", origin.path.as_uri())
        clone.git("fetch", "-q", "--depth=1", "origin", commit)
        clone.git("checkout", "-q", "--detach", commit)
        return clone.path

    return checkout


def merged(origin):
    origin.git("switch", "-q", "--detach", "main")
    origin.git("merge", "-q", BRANCH)
    return origin.git("rev-parse", "HEAD")


def pull_request(runner, origin, workspace, event="pull_request", **inputs):
    payload = {"pull_request": {"base": {"sha": origin.main}, "head": {"sha": origin.head, "ref": BRANCH}}}
    return runner.run(workspace, event, "refs/pull/1/merge", payload, **inputs)


def annotated(job):
    assert job.exit_code in (0, 1), job.log
    return sorted(re.findall(r"^::\w+ file=src/(\w+)", job.log, re.MULTILINE))


def alerts(sarif):
    return sorted(
        result["message"]["text"].partition(".")[0].split()[-1] for result in sarif["runs"][0]["results"]
    )


def test_a_pull_request_with_no_inputs(runner, origin, checkout):
    job = pull_request(runner, origin, checkout(merged(origin)))
    assert (annotated(job), job.exit_code, job.outputs["findings"], job.uploaded) == (["Mine"], 1, "1", None)
    assert alerts(json.loads(Path(job.outputs["sarif"]).read_bytes())) == ["Mine"]
    assert "```diff" in job.summary
    again = pull_request(runner, origin, job.workspace, warn_only="true")
    assert (annotated(again), again.exit_code) == (["Mine"], 0)
    assert "Install emr-lint" not in again.ran


def test_a_pull_request_checked_out_at_its_head(runner, origin, checkout):
    assert annotated(pull_request(runner, origin, checkout(origin.head))) == ["Mine"]


def test_a_checkout_without_the_pull_request_does_not_pass(runner, origin, checkout):
    job = pull_request(runner, origin, checkout(origin.main), "pull_request_target", upload="true")
    assert (job.exit_code, job.uploaded) == (2, None)


@pytest.mark.parametrize("push", ["ordinary", "new branch", "forced", "forced, old commit gone"])
def test_a_push_to_a_branch(runner, origin, checkout, push):
    before = {"ordinary": origin.fork, "new branch": NO_COMMIT, "forced": origin.head}.get(push, "1" * 40)
    origin.git("rebase", "-q", "main")
    workspace = checkout(origin.git("rev-parse", "HEAD"))
    job = runner.run(
        workspace, "push", f"refs/heads/{BRANCH}", {"before": before, "forced": "forced" in push}
    )
    assert annotated(job) == ["Mine"]
    assert not (workspace / "owned").exists()


def test_the_default_branch_uploads_a_full_scan_and_then_judges_the_change(runner, origin, checkout):
    job = runner.run(checkout(origin.main), "push", "refs/heads/main", {"before": origin.fork}, upload="true")
    assert (annotated(job), alerts(job.uploaded), job.exit_code) == (["Other"], ["Legacy", "Other"], 1)


def test_a_merge_group_is_judged_and_not_uploaded(runner, origin, checkout):
    ref, payload = "refs/heads/gh-readonly-queue/main/pr-1", {"merge_group": {"base_sha": origin.main}}
    job = runner.run(checkout(merged(origin)), "merge_group", ref, payload, upload="true")
    assert (annotated(job), job.uploaded) == (["Mine"], None)


def test_inputs_select_and_never_run(runner, origin, checkout):
    workspace = checkout(merged(origin))
    assert annotated(pull_request(runner, origin, workspace, paths="src/Small.java\n'src/Other.java'")) == []
    assert pull_request(runner, origin, workspace, fail_on="never").exit_code == 0
    for name in ["paths", "config", "fail_on", "threshold", "warn_only", "strict"]:
        assert pull_request(runner, origin, workspace, **{name: '"; $(touch owned) #'}).exit_code == 2
    assert not (workspace / "owned").exists()


def push(runner, origin, workspace, env=None, **inputs):
    return runner.run(workspace, "push", f"refs/heads/{BRANCH}", {"before": NO_COMMIT}, env, **inputs)


def test_a_branch_uploads_a_full_scan_whose_alerts_are_those_of_the_pull_request(runner, origin, checkout):
    def identities(job):
        results = job.uploaded["runs"][0]["results"]
        return {result["partialFingerprints"]["primaryLocationLineHash"] for result in results}

    origin.head = origin.commit({"src/Legacy.java": java_class(tangled(steps=15), name="Legacy")})
    workspace = checkout(origin.head)
    request = pull_request(runner, origin, workspace, upload="true")
    origin.head = origin.commit({"README": ""})
    subprocess.run(["git", "pull", "-q", "origin", origin.head], cwd=workspace, check=True)
    branch = runner.run(
        workspace, "push", "refs/heads/x", {"before": origin.git("rev-parse", "HEAD^")}, upload="true"
    )
    assert (annotated(branch), len(identities(branch))) == ([], 2)
    assert identities(request) == identities(branch)


@pytest.mark.parametrize("cause", ["pull_request_target", "dependabot", "other commit"])
def test_what_would_be_misfiled_or_refused_is_not_uploaded(runner, origin, checkout, cause):
    workspace, inputs = checkout(origin.head), {"upload": "true", "warn_only": "true"}
    if cause == "pull_request_target":
        job = pull_request(runner, origin, workspace, cause, **inputs)
    else:
        env = {"GITHUB_ACTOR": "dependabot[bot]"} if cause == "dependabot" else {"GITHUB_SHA": origin.main}
        job = push(runner, origin, workspace, env, **inputs)
    assert (annotated(job), job.exit_code, job.uploaded) == (["Mine"], 0, None)
    assert "nothing is uploaded" in job.log


@pytest.mark.parametrize("inputs", [{}, {"working_directory": "workspace"}, {"paths": r"workspace\src"}])
def test_a_checkout_with_a_path_that_another_user_owns(runner, origin, checkout, inputs):
    folder = checkout(origin.head)
    env = {"GITHUB_SHA": origin.head, "GIT_TEST_ASSUME_DIFFERENT_OWNER": "1"}
    # git hands no setting to the server's side of a local remote.
    serve = "GIT_TEST_ASSUME_DIFFERENT_OWNER=0 git-upload-pack"
    subprocess.run(["git", "config", "remote.origin.uploadpack", serve], cwd=folder, check=True)
    job = push(runner, origin, folder.parent, env, upload="true", **inputs)
    assert (annotated(job), job.uploaded_from) == (["Mine"], folder)


def test_without_a_checkout_gits_own_error_is_shown(runner, origin, tmp_path):
    (tmp_path / "empty").mkdir()
    job = push(runner, origin, tmp_path / "empty", {"GITHUB_SHA": origin.head})
    assert (job.exit_code, "not a git repository" in job.log) == (2, True)


def test_a_python_that_needs_its_library_path(runner, origin, checkout, tmp_path, monkeypatch):
    python = tmp_path / "tool/bin/python"
    python.parent.mkdir(parents=True)
    python.write_text(
        f'#!/bin/sh\n[ "${{LD_LIBRARY_PATH%%:*}}" = {tmp_path}/tool/lib ] && exec {sys.executable} "$@"'
    )
    python.chmod(0o755)
    monkeypatch.setattr(runner, "python", str(python))
    assert annotated(push(runner, origin, checkout(origin.head))) == ["Mine"]


def test_all_history_needs_no_server(runner, origin, tmp_path):
    origin.git("clone", "-q", origin.path, tmp_path / "job/clone")
    origin.git("-C", tmp_path / "job/clone", "remote", "set-url", "origin", tmp_path / "gone")
    assert annotated(push(runner, origin, tmp_path / "job/clone")) == ["Mine"]


def test_without_stored_credentials_the_jobs_token_fetches_the_base(runner, origin, checkout):
    workspace = checkout(origin.head)
    with private_server(origin.path, "job-token") as url:
        subprocess.run(["git", "remote", "set-url", "origin", f"{url}/repo"], cwd=workspace, check=True)
        refused = push(runner, origin, workspace, {"GITHUB_SERVER_URL": url}, token="")
        job = push(runner, origin, workspace, {"GITHUB_SERVER_URL": url})
    assert (refused.exit_code, "`token`" in refused.log, annotated(job)) == (2, True, ["Mine"])
    assert "extraheader" not in (workspace / ".git/config").read_text()


def test_a_backport_is_not_blamed(runner, origin, checkout):
    origin.git("cherry-pick", origin.main)
    job = push(runner, origin, checkout(origin.git("rev-parse", "HEAD")))
    assert re.findall(r"^::(\w+) file=src/(\w+)", job.log, re.MULTILINE) == [
        ("error", "Mine"),
        ("notice", "Other"),
    ]


def test_a_revert_is_not_blamed(runner, origin, checkout):
    origin.git("rm", "-q", "src/Legacy.java")
    before = origin.commit()
    origin.git("revert", "--no-edit", before)
    workspace = checkout(origin.git("rev-parse", "HEAD"))
    job = runner.run(workspace, "push", "refs/heads/main", {"before": before})
    assert re.findall(r"^::(\w+) file=src/(\w+)", job.log, re.MULTILINE) == [("notice", "Legacy")]


@pytest.mark.parametrize(("warn_only", "exit_code"), [("true", 0), ("false", 1)])
def test_a_change_is_read_no_more_often_than_by_check(runner, origin, checkout, warn_only, exit_code):
    workspace = checkout(origin.head)
    by_action, by_check = (workspace.parent / name for name in ("action.trace", "check.trace"))
    job = pull_request(runner, origin, workspace, env={"GIT_TRACE": str(by_action)}, warn_only=warn_only)
    isolated = {"GIT_TRACE": str(by_check), "PYTHONSAFEPATH": "1"}
    emr_lint("check", "--diff", f"{origin.fork}..HEAD", cwd=workspace, env=isolated)
    assert (annotated(job), job.exit_code) == (["Mine"], exit_code)
    readers = [path.read_text().count("git cat-file --batch") for path in (by_action, by_check)]
    assert readers[0] == readers[1] > 0


def test_a_shallow_checkout_is_deepened_until_the_merge_base_is_sure(runner, origin, checkout):
    origin.git("switch", "-qc", "topic", origin.main)
    topic = origin.commit({"README": ""})
    origin.git("switch", "-q", "main")
    for _ in range(55):
        origin.git("commit", "-q", "--allow-empty", "-m", "More")
    origin.git("merge", "-q", BRANCH)
    job = push(runner, origin, checkout(topic))
    assert (annotated(job), job.exit_code) == ([], 0)


@pytest.mark.skipif(not shutil.which("actionlint"), reason="needs actionlint")
def test_actionlint_accepts_a_workflow_that_uses_the_action_and_its_steps(repo):
    action = yaml.safe_load((ROOT / "action.yml").read_text())
    repo.write("action.yml", (ROOT / "action.yml").read_text())
    inputs = {name: {"type": "string"} for name in action["inputs"]}
    use = {"id": "lint", "uses": "./", "with": {name: f"${{{{ inputs.{name} }}}}" for name in inputs}}
    read = {
        "run": "true",
        "env": {name: f"${{{{ steps.lint.outputs.{name} }}}}" for name in action["outputs"]},
    }
    # actionlint reads only workflows, so the action's steps are also given to it as a job.
    jobs = {"user": [use, read], "steps": action["runs"]["steps"]}
    workflow = {
        "on": {"workflow_call": {"inputs": inputs}},
        "jobs": {name: {"runs-on": "ubuntu-latest", "steps": steps} for name, steps in jobs.items()},
    }
    repo.write(".github/workflows/lint.yml", yaml.safe_dump(workflow))
    result = subprocess.run(["actionlint"], cwd=repo.path, capture_output=True, text=True)
    assert (result.returncode, result.stdout) == (0, "")


GITLAB_JOB = yaml.safe_load((ROOT / "ci/gitlab.yml").read_text())["emr-lint"]


def test_the_gitlab_job_joins_pipelines_and_never_makes_one():
    assert (GITLAB_JOB["stage"], GITLAB_JOB["needs"]) == (".post", [])


@pytest.mark.parametrize(
    "pipeline", ["merge request", "merged results", "default branch", "branch", "protected branch"]
)
def test_the_gitlab_template(origin, checkout, pipeline):
    commit, variables, found, exit_code = {
        "merge request": (origin.head, {"CI_MERGE_REQUEST_DIFF_BASE_SHA": origin.fork}, 2, 1),
        "merged results": (merged(origin), {"CI_MERGE_REQUEST_TARGET_BRANCH_SHA": origin.main}, 3, 1),
        "default branch": (origin.main, {"CI_COMMIT_BRANCH": "main"}, 2, 0),
        "branch": (origin.head, {"CI_COMMIT_BRANCH": BRANCH}, 2, 1),
        "protected branch": (
            origin.head,
            {"CI_COMMIT_BRANCH": "1.x", "CI_COMMIT_REF_PROTECTED": "true"},
            2,
            0,
        ),
    }[pipeline]
    job, variables = GITLAB_JOB, variables | {"CI_DEFAULT_BRANCH": "main"}
    workspace = checkout(commit)
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    script = ["bash", "-e", "-c", "\n".join(job["script"])]
    result = subprocess.run(
        script, cwd=workspace, env=os.environ | variables | {"PATH": path}, capture_output=True
    )
    assert (result.returncode, result.stdout.count(b"This change made")) == (exit_code, exit_code), (
        result.stderr
    )
    assert len(json.loads((workspace / job["artifacts"]["reports"]["codequality"]).read_bytes())) == found
