"""The `cognitive-complexity` rule."""

from emr_lint.metrics import cognitive
from emr_lint.project.catalog import COGNITIVE_COMPLEXITY
from emr_lint.rules.protocol import Concern, JudgedMethod, Rule, Verdict

# A guard clause whose condition has two parts.
_ONE_LINE_FIX = 2


class CognitiveComplexity(Rule):
    def review(self, code: JudgedMethod) -> list[Concern]:
        increments = (
            cognitive.count(code.file, code.method).increments
            if cognitive.is_limited(code.file, code.method)
            else []
        )
        total = sum(increment.points for increment in increments)
        if total <= _limit(code):
            return []
        nesting = sum(increment.nesting for increment in increments)
        reasons = [f"branches, loops and conditions add {total - nesting}"]
        if nesting:
            deepest = max(increments, key=lambda increment: increment.nesting)
            line = code.file.source.line_of(deepest.start_byte)
            reasons.append(f"nesting adds {nesting}, and is deepest on line {line}")
        message = f"{code.title} has a cognitive complexity of {total}, over the limit of {_limit(code)}."
        return [Concern("", code.method.name_line, message, tuple(reasons))]

    def is_improvement(self, now: JudgedMethod, before: JudgedMethod) -> bool:
        return cognitive.total(now.file, now.method) < cognitive.total(before.file, before.method)

    def verdict(self, concern: Concern, now: JudgedMethod, before: JudgedMethod | None) -> Verdict:
        if before is None:
            return Verdict("new")
        was, total = cognitive.total(before.file, before.method), cognitive.total(now.file, now.method)
        if total <= was:
            return Verdict("existing")
        message = (
            f"This change took the cognitive complexity of {now.title} from {was} to {total}, "
            f"over the limit of {_limit(now)}."
        )
        if was <= _limit(now):
            return Verdict("new", message)
        if total - was <= _ONE_LINE_FIX:
            return Verdict("existing", message, is_advice=True)
        return Verdict("worse", message, growth=total - was)


def _limit(code: JudgedMethod) -> int:
    return int(code.settings.rules[COGNITIVE_COMPLEXITY]["max"])
