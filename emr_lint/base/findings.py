"""The records that every report is made from. Lines count from 1, and ranges include both ends."""

from pathlib import Path
from typing import Literal, NamedTuple, get_args

Status = Literal["new", "worse", "existing"]


class Edit(NamedTuple):
    """Puts `new` lines in place of the `old` ones, which begin at `line`. Lines carry no line end."""

    line: int
    old: tuple[str, ...]
    new: tuple[str, ...]


class Extraction(NamedTuple):
    """Code that can become a method. Its lines and `range` are those of the file before any step.

    `range` is what `fix --lines` takes. A safe one has the new method's `code`; any other has the `refusal`
    in plain words. `repeats` are the other places that call the method too. `names` are other candidates,
    `is_existing` says that the class has the method already, and `is_lifted` that the code leaves an
    anonymous class.
    """

    start_line: int
    end_line: int
    name: str
    signature: str
    safe: bool
    refusal: str | None = None
    repeats: tuple[tuple[int, int], ...] = ()
    score_after: float | None = None
    range: str = ""
    code: str = ""
    names: tuple[str, ...] = ()
    is_name_sure: bool = True
    is_expression: bool = False
    is_existing: bool = False
    is_lifted: bool = False


class Plan(NamedTuple):
    """All the steps for one method. `done` says that nothing is flagged afterwards; else `obstacle` says why.

    A file's plans build on each other, the worst method first. `edits` are this one's own, to be shown.
    `patch` can be applied to the file as it is, with or without the other plans' patches: it is the same as
    `edits`, unless a later plan needs this one. Then the first has them all, and the others have none.
    `fix` makes exactly this plan when it is given the `arguments`, the first of them after `FILE:`.
    """

    steps: tuple[Extraction, ...] = ()
    done: bool = False
    obstacle: str | None = None
    edits: tuple[Edit, ...] = ()
    patch: tuple[Edit, ...] = ()
    arguments: tuple[str, ...] = ()


class Finding(NamedTuple):
    """One rule's complaint about one method.

    `line` is where to show it: a changed line when there was a change, else the method's name.
    `identity` is the same for this finding after line shifts and edits to comments or parameters.
    `code` holds the method's lines, unless the finding is only listed. Only one for a method has its `plan`.
    `fails` says that the policy does not allow it. `is_advice` marks an `existing` one that the change added
    to, by too little to be blamed. Paths are from the project's root.
    """

    path: str
    class_name: str
    method: str
    start_line: int
    end_line: int
    score: float
    rule: str
    status: Status
    line: int
    identity: str
    message: str
    reasons: tuple[str, ...]
    code: tuple[str, ...]
    plan: Plan | None = None
    fails: bool = False
    newline: str = "\n"
    is_advice: bool = False

    @property
    def title(self) -> str:
        return f"{self.class_name}.{self.method}"

    @property
    def extractions(self) -> tuple[Extraction, ...]:
        return self.plan.steps if self.plan else ()

    def rank(self) -> tuple[bool, int, tuple[float, str, int]]:
        """A key that sorts the worst first."""
        return not self.fails, get_args(Status).index(self.status), by_score(self.score, self.path, self.line)

    def code_of(self, first: int, last: int) -> tuple[str, ...]:
        return self.code[first - self.start_line : last - self.start_line + 1]


def by_score(score: float, path: str, line: int) -> tuple[float, str, int]:
    """The order among findings of one status."""
    return -score, path, line


class NotAnalysed(NamedTuple):
    """A file, or some lines of one, that could not be read. `code` is the stable form of `reason`."""

    path: str
    reason: str
    code: str
    start_line: int | None = None
    end_line: int | None = None
    method: str | None = None


class Notice(NamedTuple):
    """Something to say about a file that is no finding, such as that it was skipped on a guess."""

    path: str
    message: str


class Report(NamedTuple):
    """All `findings`, worst first; a format shows only `shown`.

    `skipped` counts the files left out, by cause. `compared` is false for a scan, where all is `new`.
    """

    root: Path
    findings: list[Finding]
    not_analysed: list[NotAnalysed]
    files: int
    methods: int
    skipped: dict[str, int]
    threshold: float
    compared: bool
    failed: bool
    max_findings: int | None = None
    notices: tuple[Notice, ...] = ()

    @property
    def shown(self) -> list[Finding]:
        return self.findings[: self.max_findings]
