"""Puts an objection to a name into words."""

from typing import NamedTuple

from emr_lint.rules.naturalness.advisor import Opinion
from emr_lint.rules.naturalness.conventions import FileReading
from emr_lint.rules.naturalness.declared import Kind
from emr_lint.rules.naturalness.flaws import Flaw, Flaws

TOP = 3

# A runner-up with less than this share of the best name's chance is not worth reading.
_LEAST_RELATIVE_CHANCE = 0.1
_COMPLAINTS = {
    Flaw.CRYPTIC: "is cryptic",
    Flaw.MEANINGLESS: "does not say what it holds",
    Flaw.MISSPELT: "looks misspelt",
}
_NOUNS = {
    Kind.LOCAL: "variable",
    Kind.COUNTER: "loop variable",
    Kind.ELEMENT: "loop variable",
    Kind.CAUGHT: "exception",
    Kind.PATTERN: "pattern variable",
    Kind.LAMBDA_PARAMETER: "parameter",
    Kind.PARAMETER: "parameter",
    Kind.FIELD: "field",
    Kind.CONSTANT: "constant",
    Kind.METHOD: "method",
}


class Remark(NamedTuple):
    """`confidence` is the chance that the project would choose the first suggestion; `gap` is in bits."""

    path: str
    line: int
    name: str
    suggestions: list[str]
    kind: str
    confidence: float
    gap: float
    reason: str
    flaw: str

    @property
    def message(self) -> str:
        best, *others = (f"`{name}`" for name in self.suggestions)
        rest = f" (or {', '.join(others)})" if others else ""
        complaint = _COMPLAINTS[Flaw(self.flaw)]
        return f"The {self.kind} `{self.name}` {complaint}: this project would write {best}{rest}."


def remark_on(path: str, reading: FileReading, flaws: Flaws, opinion: Opinion, top: int = TOP) -> Remark:
    best = opinion.suggestions[0]
    least = best.chance * _LEAST_RELATIVE_CHANCE
    names = [each.name.decode() for each in opinion.suggestions if each.chance >= least][:top]
    if opinion.subject in flaws.corrections:
        reason = f"the rest of this file has the spelling of `{names[0]}`"
    elif best.files:
        reason = (
            f"`{names[0]}` is declared in {best.files:,} other file{'s' * (best.files > 1)} and fits here"
        )
    else:
        reason = f"`{names[0]}` follows from the code around it, as names in other files do"
    return Remark(
        path=path,
        line=reading.source.line_of(reading.offset_of(opinion.subject)),
        name=opinion.name.decode(errors="replace"),
        suggestions=names,
        kind=_NOUNS[reading.names.declared[opinion.subject].kind],
        confidence=round(best.chance, 3),
        gap=round(opinion.gap, 2),
        reason=reason,
        flaw=flaws.found[opinion.subject].value,
    )
