"""What `fix` is asked to do, and what comes of it."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from emr_lint.base.findings import Plan
from emr_lint.refactor.ranges import Range
from emr_lint.refactor.refusals import Refusal


class Request(NamedTuple):
    """With `lines` or `name`, it is for one step. `expect` is the digest of a plan that was shown."""

    lines: Range | None = None
    name: str | None = None
    most_steps: int | None = None
    expect: str | None = None
    shares: bool = True
    scores_steps: bool = True

    @property
    def is_one_step(self) -> bool:
        return self.lines is not None or self.name is not None


class Found(NamedTuple):
    """A method that a check has flagged."""

    class_name: str
    method: str
    start_line: int
    end_line: int


class Job(NamedTuple):
    """One file: the methods that the user `named`, by line or by name, and those that a check `found`."""

    path: Path
    named: Sequence[int | str] = ()
    found: Sequence[Found] = ()
    is_staged: bool = False


class MethodFix(NamedTuple):
    """`line` is that of the method's name. With a `refusal`, nothing was done to it."""

    class_name: str
    method: str
    line: int
    plan: Plan
    is_named: bool
    refusal: Refusal | None = None

    @property
    def has_failed(self) -> bool:
        return self.refusal is not None or not (self.is_named or self.plan.done)


class FileFix(NamedTuple):
    """`before` and `after` are the file's bytes, and `codec` its encoding.

    `origins` has, for each line of `after`, its number in `before`, or 0 if the fix wrote it.
    """

    path: Path
    before: bytes
    after: bytes
    codec: str
    fixes: list[MethodFix]
    origins: Sequence[int] = ()

    def refused(self, refusal: Refusal) -> "FileFix":
        fixes = [
            each._replace(refusal=each.refusal or refusal, plan=Plan()) if each.plan.steps else each
            for each in self.fixes
        ]
        return self._replace(after=self.before, fixes=fixes)
