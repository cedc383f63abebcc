"""The pipeline behind `check` and `hook`: a selection of files in, a report out."""

from collections import Counter
from collections.abc import Iterable
from functools import partial

from emr_lint.base.findings import Finding, NotAnalysed, Notice, Report
from emr_lint.base.parallel import map_in_processes
from emr_lint.base.progress import Progress
from emr_lint.engine.check.checker import Checker, FileResult
from emr_lint.engine.check.selection import FileSelection
from emr_lint.engine.check.worst import WorstFindings
from emr_lint.project.config import Config
from emr_lint.scoring.scorer import Scorer


def run_check(
    config: Config, selection: FileSelection, progress: Progress | None = None, *, in_full: int | None = None
) -> Report:
    """With `in_full`, only that many of the worst findings have their code and their plan."""
    # Opened even when nothing needs a score: a damaged model must never pass as a clean run.
    scorer = Scorer(config.model)
    make_checker = partial(Checker, config, selection, scorer, in_full=in_full)
    results: Iterable[FileResult] = map_in_processes(make_checker, selection.changes, config.jobs)
    if progress:
        results = progress(results, len(selection.changes))
    findings: list[Finding] = []
    not_analysed: list[NotAnalysed] = []
    notices: list[Notice] = []
    skipped: Counter[str] = Counter()
    worst, methods, is_incomplete = WorstFindings(in_full or 0), 0, False
    for change, result in zip(selection.changes, results, strict=True):
        if result.source:
            worst.add(result.findings, result.source)
        else:
            findings += result.findings
        if result.notice:
            notices.append(Notice(change.path, result.notice))
        if result.skipped:
            skipped[result.skipped] += 1
        not_analysed += result.not_analysed
        methods += result.methods
        is_incomplete |= result.is_incomplete
    findings += worst.planned(config, selection.revision, progress) + worst.others
    return Report(
        root=config.root,
        findings=sorted(findings, key=Finding.rank),
        not_analysed=not_analysed,
        files=len(selection.changes) - skipped.total(),
        methods=methods,
        skipped=dict(sorted(skipped.items())),
        threshold=config.threshold,
        compared=any(change.before for change in selection.changes),
        failed=is_incomplete or any(finding.fails for finding in findings),
        max_findings=config.max_findings,
        notices=tuple(notices),
    )
