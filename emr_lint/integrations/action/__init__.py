"""What the GitHub Action does between installing emr-lint and uploading its report."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from emr_lint.base.findings import Finding, Report
from emr_lint.engine.check import run_check, selection
from emr_lint.integrations.action.bases import PULL_REQUESTS, Event, fetch_ancestry, find_bases
from emr_lint.project.config import Config
from emr_lint.project.git.ancestry import Ancestry
from emr_lint.project.git.changes import between
from emr_lint.project.git.process import Git

# Code scanning keeps no more of an upload.
_MOST_ALERTS = 5000


class EventReports(NamedTuple):
    """`gate` judges the change; `alerts` is what code scanning should hold for this ref."""

    gate: Report
    alerts: Report


def check_event(config: Config, git: Git, event: Event, paths: Sequence[Path]) -> EventReports:
    bases = find_bases(git, event)
    if not bases:
        gate = alerts = run_check(config, selection.scan(config, paths))
    else:
        changed = selection.of_diff(config, between(config.root, bases, "HEAD"), paths, "HEAD")
        gate = run_check(config, changed)
        if gate.failed:
            # Only now is it worth fetching history, which may show that the code was accepted before.
            ancestry = fetch_ancestry(git, event, bases[-1])
            if _may_excuse(git, ancestry, bases[-1], gate.findings):
                gate = run_check(config, changed._replace(ancestry=ancestry))
        gate = alerts = gate._replace(compared=True)
        if event.name not in PULL_REQUESTS and not event.is_in_merge_queue:
            # Code scanning closes as fixed every alert of a branch that an upload leaves out.
            alerts = run_check(config._replace(warn_only=True), selection.scan(config, paths))
    return EventReports(gate, alerts._replace(max_findings=_MOST_ALERTS))


def _may_excuse(git: Git, ancestry: Ancestry, base: str, findings: Sequence[Finding]) -> bool:
    """History adds nothing where its version of each flagged file is the base's, or is missing."""
    flagged = {finding.path for finding in findings}
    listings = (
        git.answer("diff-tree", "-r", "-z", "--name-only", "--diff-filter=d", base, commit) or ""
        for commit in ancestry.accepted_commits()
    )
    return any(not flagged.isdisjoint(listing.split("\0")) for listing in listings)


def why_not_to_upload(git: Git, event: Event) -> str | None:
    if event.name == "pull_request":
        return None
    if event.is_in_merge_queue:
        return "a merge queue's branch can vanish in the middle of an upload"
    if event.name == "pull_request_target" or git.answer("rev-parse", "HEAD") != event.sha:
        return f"it would be filed under {event.ref}, whose code is not what was checked"
    return "Dependabot's token may not upload" if event.actor == "dependabot[bot]" else None
