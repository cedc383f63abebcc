"""Plans the worst findings of a run, once all are known. Planning costs far more than checking."""

from collections.abc import Iterable
from functools import partial
from heapq import merge
from itertools import islice
from typing import NamedTuple

from emr_lint.base.findings import Finding
from emr_lint.base.parallel import map_in_processes
from emr_lint.base.progress import Progress
from emr_lint.java.declarations import read_java
from emr_lint.java.source import Source
from emr_lint.project.config import Config
from emr_lint.project.revisions import Revision
from emr_lint.scoring.scorer import Scorer

# A process has to load the planner first, which costs as much as a few plans.
_FILES_PER_PROCESS = 4


class _FileToPlan(NamedTuple):
    source: Source
    findings: list[Finding]


class WorstFindings:
    """Keeps the text that the worst `count` were found in. The `others` lose their code as they drop out."""

    def __init__(self, count: int) -> None:
        self.others: list[Finding] = []
        self._count = count
        self._kept: list[tuple[Finding, Source]] = []

    def add(self, findings: Iterable[Finding], source: Source) -> None:
        more = [(finding, source) for finding in sorted(findings, key=Finding.rank)]
        ranked = merge(self._kept, more, key=lambda pair: pair[0].rank())
        self._kept = list(islice(ranked, self._count))
        self.others += (finding._replace(code=()) for finding, _ in ranked)

    def planned(self, config: Config, revision: Revision, progress: Progress | None) -> list[Finding]:
        """A file's plans build on each other worst first, so those that are left out change none of these."""
        if not config.suggestions or not self._kept:
            return [finding for finding, _ in self._kept]
        files: dict[str, _FileToPlan] = {}
        for finding, source in self._kept:
            files.setdefault(finding.path, _FileToPlan(source, [])).findings.append(finding)
        make_planner = partial(_FilePlanner, config, revision)
        planned = map_in_processes(make_planner, [*files.values()], config.jobs, _FILES_PER_PROCESS)
        return [
            finding
            for findings in (progress(planned, len(files)) if progress else planned)
            for finding in findings
        ]


class _FilePlanner:
    def __init__(self, config: Config, revision: Revision) -> None:
        from emr_lint.engine.plans import Plans
        from emr_lint.project.snapshot import Snapshot

        self._plans = Plans(config, Snapshot(config, revision), Scorer(config.model))

    def __call__(self, file: _FileToPlan) -> list[Finding]:
        return self._plans.added_to(file.findings, file.findings[0].path, read_java(file.source))
