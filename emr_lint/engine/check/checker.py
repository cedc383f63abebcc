"""Checks one file at a time."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from emr_lint.base.errors import UnreadableError
from emr_lint.base.findings import Finding, NotAnalysed
from emr_lint.engine.check.rule_runner import MARK, RuleRunner
from emr_lint.engine.check.selection import FileSelection
from emr_lint.engine.check.subjects import source_or_kind, subject_of
from emr_lint.java.source import Source
from emr_lint.project.config import Config, Settings
from emr_lint.project.contents import Contents
from emr_lint.project.file_kinds import FileKind
from emr_lint.project.git.changes import Change
from emr_lint.rules.blame import Blame
from emr_lint.rules.subject import Subject
from emr_lint.scoring.scorer import Scorer

if TYPE_CHECKING:
    from emr_lint.engine.plans import Plans
    from emr_lint.java.outline import MethodSpan

# A scan parses all of a smaller file, which costs little more than finding its short methods.
LARGE_FILE = 2000
_OTHER_MODEL = (
    "Its module names another `model`, but a run has only one. Check that module from its own folder."
)


class FileResult(NamedTuple):
    """`source` comes with findings that are left to be planned later."""

    findings: Sequence[Finding] = ()
    not_analysed: Sequence[NotAnalysed] = ()
    methods: int = 0
    skipped: str | None = None
    notice: str | None = None
    is_incomplete: bool = False
    source: Source | None = None


class Checker:
    def __init__(
        self, config: Config, selection: FileSelection, scorer: Scorer, *, in_full: int | None
    ) -> None:
        self._in_full = in_full
        self._config = config
        self._scorer = scorer
        self._revision = selection.revision
        self._contents = Contents(config)
        self._rules = RuleRunner(config, scorer, Blame(selection.diff, self._contents, selection.ancestry))

    def __call__(self, change: Change) -> FileResult:
        module = self._config.for_source(change.path)
        result = self._result(change, module)
        if module.model not in (None, self._config.model) and not result.skipped:
            result = result._replace(notice=_OTHER_MODEL)
        return result._replace(
            is_incomplete=bool(result.not_analysed) and module.strict and not module.warn_only
        )

    def _result(self, change: Change, module: Config) -> FileResult:
        settings = self._config.settings_for(change.path)
        try:
            if isinstance(source := source_or_kind(self._contents, change, settings), FileKind):
                return FileResult(skipped=source.name, notice=_guessed(source) if change.before else None)
            is_whole = change.before or module.strict or self._scorer.needs_whole_file
            short, is_all = ([], False) if is_whole else self._too_short_to_flag(source, settings)
            if is_all:
                return FileResult(methods=len(short))
            subject = subject_of(self._contents, change, settings, source, short)
        except UnreadableError as error:
            return FileResult(not_analysed=[NotAnalysed(change.path, error.reason, error.code)])
        return self._check(subject)

    @cached_property
    def _plans(self) -> "Plans":
        from emr_lint.engine.plans import Plans
        from emr_lint.project.snapshot import Snapshot

        return Plans(self._config, Snapshot(self._config, self._revision), self._scorer)

    def _too_short_to_flag(self, source: Source, settings: Settings) -> tuple[list["MethodSpan"], bool]:
        """What a scan need not parse, and whether that is all of the file's methods."""
        if len(source.data) < LARGE_FILE or not (smallest := self._rules.smallest_size(settings)):
            return [], False
        from emr_lint.java.outline import outline

        members, is_complete, filler = outline(source.data)
        short = [member for member in members if member.size < smallest]
        if is_complete and len(short) == len(members):
            return short, True
        # A comment that suppresses a finding may stand in the span of the member after it.
        return sorted([*short, *filler]) if short and MARK not in source.data else [], False

    def _check(self, subject: Subject) -> FileResult:
        path, file, parents, _ = subject
        methods = subject.changed_methods()
        findings = self._rules.findings(subject, methods)
        not_analysed = [
            gap.in_file(path) for gap in file.gaps if not any(parent.had(gap) for parent in parents)
        ]
        result = FileResult(findings, not_analysed, len(methods) + file.skipped)
        if findings and self._in_full == 0:
            return result._replace(findings=[each._replace(code=()) for each in findings])
        if findings and self._in_full:
            # A fresh one, without the table of lines that this one has built.
            return result._replace(source=Source(file.source.data, file.source.newline))
        if findings and self._config.suggestions:
            return result._replace(findings=self._plans.added_to(findings, path, file))
        return result


def _guessed(kind: FileKind) -> str | None:
    if kind.guess is None:
        return None
    setting = "include-tests" if kind.name == "test" else "include-generated"
    return f"Skipped as {kind.name} code, since {kind.guess}. Settle it with `{setting}` or `exclude`."
