"""What the parts of a rewrite share: the names that it makes up, and how it writes declarations."""

from functools import cached_property
from itertools import chain, count

from emr_lint.java.lexical import RESERVED
from emr_lint.java.syntax import as_text, has_name, names_in
from emr_lint.java.words import camel_case, words_of
from emr_lint.refactor.legality.grading import Graded, record_variables
from emr_lint.refactor.legality.signature import PRIMITIVES, Slot
from emr_lint.refactor.rewrite.comments import moved_comments
from emr_lint.refactor.rewrite.null_marks import NullMarks
from emr_lint.refactor.style import style_of

# Merely writing a type can draw these, so their suppression goes wherever the type is written again.
WARNINGS_ABOUT_TYPES = '"(?:rawtypes|deprecation|removal)"'
# A record cannot have a component with the name of one of Object's methods.
_NO_COMPONENTS = frozenset(
    ["clone", "finalize", "getClass", "hashCode", "notify", "notifyAll", "toString", "wait"]
)
_LEAVING_FLAGS = {
    "return": "shouldReturn",
    "break": "shouldBreak",
    "continue": "shouldContinue",
    "yield": "shouldYield",
}


class Writer:
    def __init__(self, graded: Graded, name: str) -> None:
        self.site, self.exits, self.crossing, self.signature = graded
        self.name, self.result, self.selection = name, graded.signature.result, graded.selection
        self.flow, self.data, self.habits = self.site.flow, self.site.data, self.site.document.habits
        self.style = style_of(self.flow, self.habits)
        self.null_marks = NullMarks(graded)
        self.moved_comments = moved_comments(graded)
        self._made: set[str] = set()

    @cached_property
    def _names_in_use(self) -> set[str]:
        """In the outermost member, whose locals a class inside it can see."""
        *_, outermost = self.site.unit.classes_around(self.selection.start)
        member = self.site.unit.member_at(outermost, self.selection.start) or self.site.host.node
        return names_in(as_text(self.site.unit.code[member.start_byte : member.end_byte]))

    def free_variable(self, *wishes: str) -> str:
        names = [*wishes, *(f"{wishes[-1]}{number}" for number in range(2, len(self._names_in_use) + 9))]
        taken = self._names_in_use | self._made
        name = next(each for each in names if each not in taken and each.encode() not in RESERVED)
        self._made.add(name)
        return name

    @property
    def subject(self) -> str:
        """What the method's name says after its verb, or after both in `checkAndSaveOrder`."""
        words = words_of(self.name)
        words = words[2:] if words[1:2] == ("and",) else words
        return camel_case(words[1:]) if len(words) > 1 and not words[1].isdigit() else "outcome"

    @cached_property
    def record_name(self) -> str:
        unit, subject = self.site.unit, capitalised(self.subject)
        is_noun = not self.exits.leaves and len(words_of(subject)) > 1
        wishes = [*[subject] * is_noun, f"{subject}Result", f"{capitalised(self.name)}Result"]
        names = chain(wishes, (f"{wishes[-1]}{number}" for number in count(2)))
        unused = (each for each in names if not has_name(unit.code, each))
        return next(each for each in unused if not unit.named(each, self.selection.start))

    @cached_property
    def record_arguments(self) -> str:
        variables = record_variables(self.site, self.signature)
        return f"<{', '.join(variables)}>" if variables else ""

    @cached_property
    def components(self) -> list[tuple[str, str]]:
        """Types and names: whether the host leaves, with what value, and then the outputs."""
        outputs = [
            (slot.type, slot.name + "Value" * (slot.name in _NO_COMPONENTS)) for slot in self.result.outputs
        ]
        own = [("boolean", _LEAVING_FLAGS[self.exits.keyword])] * (self.exits.ending == "may leave")
        own += [(self.result.value_type, "value")] * bool(self.result.value_type)
        taken = {name for _, name in outputs}
        return [(type, f"{name}Itself" if name in taken else name) for type, name in own] + outputs

    @property
    def return_type(self) -> str:
        return self.record_name + self.record_arguments if self.result.form == "record" else self.result.type

    def nullable(self, type: str) -> str:
        mark = self.habits.nullable
        if "Nullable" in type.partition("<")[0]:
            return type
        if self.habits.marks_types_as_nullable and type.endswith("]"):
            element, bracket, rest = type.rpartition(">")[2].partition("[")
            return f"{type[: len(type) - len(element + bracket + rest)]}{element} {mark} [{rest}"
        holder, dot, simple = type.partition("<")[0].rpartition(".")
        if self.habits.marks_types_as_nullable and dot:
            return f"{holder}.{mark} {simple}{type[len(holder + dot + simple) :]}"
        return f"{mark} {type}"

    def declaration(self, slot: Slot) -> str:
        return f"{'final ' * slot.variable.is_final}{slot.type} {slot.name}"


def capitalised(name: str) -> str:
    return name[:1].upper() + name[1:]


def default_of(type: str) -> str:
    casts = {"boolean": "false", "byte": "(byte) 0", "short": "(short) 0", "char": "'\\0'"}
    return casts.get(type, "0") if type in PRIMITIVES else "null"
