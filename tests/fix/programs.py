"""Writes random Java methods that compile, end, and log all that they do.

Every local has the name of a field, so a declaration that goes missing changes the log instead of failing
to compile. One call in each run throws, to reach the catch and finally clauses.
"""

from dataclasses import dataclass, field, replace
from random import Random

from tests.fix.program_base import NAMES

CONSTANTS = {"int": ["-1", "Integer.MAX_VALUE"], "String": ["null", '"done"']}


@dataclass
class Target:
    """A statement that can be left, and the places that jump there."""

    label: str | None
    is_loop: bool
    breaks: list = field(default_factory=list)
    continues: list = field(default_factory=list)


@dataclass(frozen=True)
class Place:
    """What code may do at some place. Names outside `declared` mean fields."""

    declared: frozenset
    assigned: frozenset
    mutable: frozenset
    throwers: tuple
    returns: str | None
    targets: tuple = ()
    depth: int = 0
    yields: bool = False

    def declaring(self, name, *, assigned=True, mutable=False):
        return replace(
            self,
            declared=self.declared | {name},
            assigned=self.assigned | {name} if assigned else self.assigned - {name},
            mutable=self.mutable | {name} if mutable else self.mutable - {name},
        )

    def joining(self, ends):
        """None stands for a path that does not finish."""
        finished = [end.assigned for end in ends if end]
        return replace(self, assigned=frozenset.intersection(*finished) & self.declared) if finished else None

    def deferred(self):
        return replace(
            self,
            assigned=self.assigned - self.mutable,
            mutable=frozenset(),
            throwers=("call",),
            returns="int",
            targets=(),
            yields=False,
        )


def program(seed):
    """The source of a class named Subject. Every fifth has its method in an interface."""
    writer, in_interface = _Writer(Random(seed)), seed % 5 == 4
    returns, throwers = writer.pick(["int", "void", "String"]), writer.pick([("call",), ("call", "risky")])
    parameters = frozenset(NAMES if in_interface else NAMES[:2])
    place = Place(parameters, parameters, frozenset(NAMES[:1]), throwers, returns)
    work = f"work(a, b{', a + b' * (len(parameters) - 2)})"
    entry = work if returns == "void" else f"note(String.valueOf({work}).hashCode())"
    writer.lines += [
        f"class Subject extends Base{' implements SubjectWork' * in_interface} {{",
        f"void enter(int a, int b) throws Exception {{ {entry}; supply(later); }}",
        "java.util.function.IntSupplier later = () -> {",
    ]
    writer.closed(Place(frozenset(), frozenset(), frozenset(), ("call",), "int", depth=2))
    writer.lines += ["};", *["}", "interface SubjectWork extends Tools {", "default"] * in_interface]
    listed = ", ".join(f"int {name}" for name in sorted(parameters))
    writer.lines.append(f"{returns} work({listed}){' throws Oops' * ('risky' in throwers)} {{")
    writer.closed(place, length=7)
    return "\n".join([*writer.lines, "}", "}", ""])


class _Writer:
    """Each statement's method writes it and returns the place after it, or None if it cannot finish."""

    def __init__(self, random):
        self.random = random
        self.pick = random.choice
        self.lines = []

    def line(self, text):
        self.lines.append(text)

    def chance(self, share):
        return self.random.random() < share

    def fresh(self, place):
        unused = [name for name in NAMES if name not in place.declared]
        return self.pick(unused) if unused else f"w{len(self.lines)}"

    def readable(self, place):
        return self.pick(
            sorted(place.assigned) * 4 + [name for name in NAMES if name not in place.declared] + ["7"]
        )

    def writable(self, place, *, assigned=False):
        names = sorted(place.mutable & place.assigned if assigned else place.mutable)
        return self.pick(names * 6 + [name for name in NAMES if name not in place.declared] + ["cell()[0]"])

    def value(self, place):
        one, other = self.readable(place), self.readable(place)
        target = self.writable(place, assigned=True)
        plain = [one, f"{one} + {other}", f"{self.pick(place.throwers)}({one})", f"call({one} * 3)"]
        return self.pick([*plain * 3, f"{target}++", f"({one} > 2 ? ({target} = {other}) : 1)"])

    def test(self, place):
        plain = f"({self.value(place)}) % {self.pick('23')} == 0"
        guarded = f"{plain} {self.pick(['&&', '||'])} ({self.writable(place)} = {self.value(place)}) > 3"
        return self.pick([plain, plain, plain, guarded])

    def block(self, place, length=3, exit_share=0.25):
        place = replace(place, depth=place.depth + 1)
        simple = [self.declaration] * 3 + [self.assignment] * 4 + [self.use] * 3
        compound = [self.branch, self.branch, self.loop, self.loop, self.attempt, self.attempt, self.switch]
        rare = [self.labelled, self.pattern, self.deferred, self.switch_value, self.assigned_once]
        rare += [self.guarded_text, self.constant, self.repeated, self.fallback, self.cast, self.chosen]
        for _ in range(self.random.randint(length // 2, length)):
            place = self.pick(simple + (compound + rare) * (place.depth < self.pick([2, 3, 4])))(place)
            if place is None:
                return None
        return self.leave(place) if self.chance(exit_share) else replace(place, depth=place.depth - 1)

    def closed(self, place, length=3):
        """The body of a method or a lambda."""
        if (end := self.block(place, length, exit_share=0)) and place.returns != "void":
            if self.chance(0.6):
                if end := self.pick([self.switch, self.switch, self.branch, self.use])(
                    replace(end, depth=end.depth + 1)
                ):
                    self.line(self.pick([self.returning(end)] * 5 + ["throw new IllegalStateException();"]))
                return
            # A branch that may return, and otherwise goes straight on to return a constant.
            self.lines += [f"if ({self.test(end)}) {{", f"if ({self.test(end)})", self.returning(end)]
            self.block(end, exit_share=0)
            self.lines += ["}", f"return {self.pick(CONSTANTS[place.returns])};"]

    def returning(self, place):
        value = self.value(place)
        results = {"int": [value, value, "3"], "String": [f"text({value})", f'"r" + ({value})', "null"]}
        return f"return {self.pick(results[place.returns])};" if place.returns in results else "return;"

    def leave(self, place):
        ways = [("throw new IllegalStateException();", [])]
        if place.returns:
            ways += [(self.returning(place), [])] * 2
        if place.yields:
            ways += [(f"yield {self.value(place)};", [])] * 2
        if "risky" in place.throwers:
            ways.append(("throw new Oops();", []))
        loops = [target for target in place.targets if target.is_loop]
        unnamed = [target for target in place.targets if target.is_loop or not target.label]
        ways += [("break;", target.breaks) for target in unnamed[-1:]] * 2
        ways += [("continue;", target.continues) for target in loops[-1:]] * 3
        ways += [(f"break {target.label};", target.breaks) for target in place.targets if target.label]
        ways += [(f"continue {target.label};", target.continues) for target in loops if target.label]
        text, arrivals = self.pick(ways)
        self.line(text)
        arrivals.append(place)

    def declaration(self, place):
        name = self.fresh(place)
        if self.chance(0.25):
            self.line(f"int {name};")
            return place.declaring(name, assigned=False, mutable=True)
        written = self.pick(["int"] * 6 + ["var", "final int"])
        self.line(f"{written} {name} = {self.value(place.declaring(name, assigned=False))};")
        return place.declaring(name, mutable=written != "final int" and self.chance(0.7))

    def assignment(self, place):
        operator = self.pick(["=", "=", "+="])
        name = self.writable(place, assigned=operator != "=")
        self.line(f"{name} {operator} {self.value(place)};")
        return replace(place, assigned=place.assigned | ({name} & place.declared))

    def assigned_once(self, place):
        name = self.fresh(place)
        inside = place.declaring(name, assigned=False)
        self.line(f"{self.pick(['', 'final '])}int {name};")
        self.lines += [f"if ({self.test(inside)})", f"{name} = 4;", "else", f"{name} = {self.value(inside)};"]
        return place.declaring(name)

    def chosen(self, place):
        """A local that each branch of a `try` or a `switch` assigns last."""
        name, other = self.fresh(place), f"e{len(self.lines)}"
        inside = place.declaring(name, assigned=False)
        one, two = (f"{name} = {self.value(inside)};" for _ in range(2))
        self.line(f"int {name}{self.pick(['', ' = 0'])};")
        self.lines += self.pick(
            [
                [f"try (Resource {other} = open(1)) {{", one, f"}} catch (RuntimeException {other}) {{", two],
                ["try {", one, "} finally {", "call(2);"],
                ["switch (call(3) % 2) {", "case 0:", "note(1);", one, "break;", "default:", two],
            ]
        )
        self.lines += ["}", f"note({name});"]
        return place.declaring(name, mutable=True)

    def guarded_text(self, place):
        name = f"s{len(self.lines)}"
        self.line(f"{self.pick(['String', 'var'])} {name} = text({self.value(place)});")
        if self.chance(0.7):
            self.line(f"if ({name} == null) {{")
            self.leave(place)
            self.line("}")
        self.line(f"note({name}.length() + {self.value(place)});")
        return place

    def constant(self, place):
        name = f"c{len(self.lines)}"
        self.line(f"final int {name} = {self.pick('678')};")
        self.use(place)
        # With a constant, the conditional is a char.
        self.line(f"""note(String.valueOf({self.test(place)} ? 'x' : {name}).hashCode());""")
        self.line(f"note({name});")
        return place

    def fallback(self, place):
        """A local that only a guard returns. Without its declaration, the name would mean a field."""
        if place.returns != "int":
            return place
        name = self.fresh(place)
        self.line(f"{self.pick(['', 'final '])}int {name} = 5;")
        place = place.declaring(name)
        self.use(place)
        self.lines += [f"if ({self.test(place)})", f"return {name};"]
        return place

    def repeated(self, place):
        """The same two statements twice, as a rule on another variable."""
        target = self.writable(place, assigned=True)
        for name in (self.readable(place), self.readable(place)):
            self.lines += [f"note(call({name} * 5) + 2);", f"{target} += call(note({name}) - 1);", "note(0);"]
        return place

    def use(self, place):
        self.line(f"{self.pick(place.throwers)}({self.value(place)});")
        return place

    def branch(self, place):
        self.line(f"if ({self.test(place)}) {{")
        ends = [self.block(place, exit_share=0.45)]
        while self.chance(0.3):
            self.line(f"}} else if ({self.test(place)}) {{")
            ends.append(self.block(place))
        if has_else := self.chance(0.5):
            self.line("} else {")
        ends.append(self.block(place) if has_else else place)
        self.line("}")
        return place.joining(ends)

    def loop(self, place):
        target = Target(f"l{len(self.lines)}" if self.chance(0.3) else None, is_loop=True)
        inside = replace(place, targets=(*place.targets, target))
        kind, name = self.pick(["while", "for", "each", "forever", "do"]), self.fresh(place)
        if kind in ("for", "each"):
            inside = inside.declaring(name, mutable=True)
        header = {
            "while": f"while (more() && ({self.test(place)}))",
            "for": f"for (int {name} = 0; more() && {name} < 3; {name}++, note({self.value(inside)}))",
            "each": f"for (int {name} : new int[] {{1, {self.value(place)}}})",
            "forever": "while (true)",
            "do": "do",
        }[kind]
        self.line(f"{target.label + ': ' if target.label else ''}{header} {{")
        if kind == "forever":
            self.line("if (!more()) throw new IllegalStateException();")
        end = self.block(inside, length=4, exit_share=0.1)
        self.line(f"}} while (more() && ({self.test(place)}));" if kind == "do" else "}")
        ends = {"forever": [], "do": [end, *target.continues]}.get(kind, [place])
        return place.joining(ends + target.breaks)

    def labelled(self, place):
        target = Target(f"l{len(self.lines)}", is_loop=False)
        self.line(f"{target.label}: {{")
        end = self.block(replace(place, targets=(*place.targets, target)))
        self.line("}")
        return place.joining([end, *target.breaks])

    def attempt(self, place):
        arrivals = [
            (each, len(each)) for target in place.targets for each in (target.breaks, target.continues)
        ]
        caught, thrower, rethrows = self.pick(
            [
                (None, "call", False),
                ("Oops", "risky", False),
                ("RuntimeException", "call", False),
                ("Exception", "io", False),
                ("java.io.IOException | IllegalStateException", "io", False),
                ("Exception", "call", True),
            ]
        )
        error = f"e{len(self.lines)}"
        self.line(f"try (Resource {error} = open({self.value(place)})) {{" if self.chance(0.15) else "try {")
        self.line(f"{thrower}({self.value(place)});")
        ends = [self.block(replace(place, throwers=(*place.throwers, thrower)), length=4)]
        if caught:
            self.line(f"}} catch ({caught} {error}) {{")
            self.line(f"note({error}.getClass().getName().length());")
            end = self.block(place, exit_share=0 if rethrows else 0.25)
            if end and rethrows:
                self.line(f"if ({self.test(end)}) throw {error};")
            ends.append(end)
        after = place.joining(ends)
        if not caught or self.chance(0.3):
            self.line("} finally {")
            before = [len(each) for each, _ in arrivals]
            if self.block(place, exit_share=0.1) is None:
                after = None
                for (each, first), last in zip(arrivals, before, strict=True):
                    del each[first:last]
        self.line("}")
        return after

    def switch(self, place):
        target = Target(None, is_loop=False)
        inside = replace(place, targets=(*place.targets, target))
        labels = ["case 0", "case 1, 2", "default"][: self.pick([2, 3])]
        self.line(f"switch (({self.value(place)}) % 4) {{")
        has_arrows = self.chance(0.3)
        for label in labels:
            self.line(f"{label} -> {{" if has_arrows else f"{label}:")
            # What a group declares stays in scope, unassigned, in the groups after it.
            if not has_arrows and self.chance(0.5):
                name = self.fresh(inside)
                self.line(f"int {name} = 5;")
                start = inside.declaring(name, mutable=True)
                inside = replace(start, assigned=inside.assigned)
            else:
                start = inside
            if not has_arrows:
                start = self.use(self.assignment(start))
                self.line("{")
            if start.returns and self.chance(0.5):
                self.line(f"if ({self.test(start)}) {self.returning(start)}")
            if self.chance(0.2):
                self.line(f"if ({self.test(start)}) break;")
                target.breaks.append(start)
            end = self.block(start)
            self.line("}")
            if end and (has_arrows or label == labels[-1] or self.chance(0.7)):
                self.lines += [] if has_arrows else ["break;"]
                target.breaks.append(end)
        self.line("}")
        return place.joining(target.breaks + [place] * ("default" not in labels))

    def switch_value(self, place):
        self.line(f"note(switch (({self.value(place)}) % 2) {{")
        self.lines += [f"case 0 -> {self.value(place)};", "default -> {"]
        if end := self.block(replace(place, targets=(), returns=None, yields=True), exit_share=0):
            self.line(f"yield {self.value(end)};")
        self.lines += ["}", "});"]
        return place

    def pattern(self, place):
        name = self.fresh(place)
        matches = f"box({self.value(place)}) instanceof Integer {name}"
        self.line(f"if (!({matches})) {{" if (is_guard := self.chance(0.5)) else f"if ({matches}) {{")
        # Only a jump that leaves no loop or switch keeps the scope the same in every version of javac.
        inside = replace(place, targets=()) if is_guard else place.declaring(name)
        self.block(inside, exit_share=1 if is_guard else 0.2)
        self.line("}")
        return place.declaring(name) if is_guard else place

    def cast(self, place):
        name = f"boxed{len(self.lines)}"
        self.line(f"Object {name} = box({self.value(place)});")
        self.line(f"if ({name} instanceof {self.pick(['Integer'] * 9 + ['Object'])}) {{")
        self.line(f"note({self.value(place)});")
        used = f"((Integer) {name})"
        if self.chance(0.5):
            self.line(f"Integer {name}Itself = (Integer) {name};")
            used = f"{name}Itself"
        self.lines += [f"note({used}.intValue());", "}"]
        return place

    def deferred(self, place):
        is_lambda = self.chance(0.6)
        inside = place.deferred()
        if is_lambda:
            self.line("supply(() -> {")
        else:
            name = self.pick(NAMES)
            inside = inside.declaring(name, mutable=False)
            self.lines += ["supply(new java.util.function.IntSupplier() {", f"int {name} = 9;"]
            self.line("public int getAsInt() {")
        self.closed(inside)
        self.lines += ["});"] if is_lambda else ["}", "});"]
        return place
