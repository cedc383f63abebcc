"""Which of the new method's parameters, and whether its result, get the file's `@Nullable`."""

import re
from functools import partial

from tree_sitter import Node

from emr_lint.java.syntax import ancestors, annotations_of, code_in, has_name, parameters_of, part
from emr_lint.refactor.legality import Graded
from emr_lint.refactor.legality.nullness import is_never_null
from emr_lint.refactor.legality.signature import PRIMITIVES, Slot
from emr_lint.refactor.rewrite.null_states import MAY_BE_NULL, NullStates
from emr_lint.semantics.bindings import Variable
from emr_lint.semantics.index.classes import FieldInfo
from emr_lint.semantics.index.source_classes import SourceClass
from emr_lint.semantics.typer.shapes import arguments_of, branches_of, jumps_in

# Each variable that is copied from another nests the analysis once more.
_MOST_VARIABLES = 40


class NullMarks:
    def __init__(self, graded: Graded) -> None:
        self._site, self._exits, _, self._signature = graded
        self._flow, self._typer = graded.site.flow, graded.site.typer
        self._is_wanted = bool(graded.site.document.habits.nullable)
        self._states: dict[int, NullStates] = {}

    def on_parameter(self, slot: Slot) -> bool:
        """Not if the lines use it unchecked: then the host knows more than its code shows."""
        if not self._is_wanted or slot.type in PRIMITIVES:
            return False
        states, first = self._states_of(slot.number), self._site.selection.first
        doubtful = {
            each for each in self._site.uses_inside(slot.number) if states.before.get(each) == MAY_BE_NULL
        }
        may_be_null = states.before.get(first) == MAY_BE_NULL if self._site.selection.run else bool(doubtful)
        return may_be_null and bool(doubtful & states.tested or not doubtful & states.dereferenced)

    def on_result(self) -> bool:
        result, selection = self._signature.result, self._site.selection
        if not self._is_wanted or result.form in ("flag", "record") or result.type in (*PRIMITIVES, "void"):
            return False
        if result.form != "plain":
            return True
        if result.outputs:
            states = self._states_of(result.outputs[0].number)
            ends = [states.before.get(each.node) for each in (*self._exits.skips, *self._exits.leaves)]
            return MAY_BE_NULL in (states.after.get(selection.last), *ends)
        is_returned = (
            self._exits.keyword == "return"
            if selection.run
            else self._site.around[0].type == "return_statement"
        )
        is_suspect = is_returned and self._has_unexplained_mark()
        values = self._exits.values if selection.run else [selection.first]
        return any(self._may_be_null(each, is_suspect=is_suspect) for each in values)

    def _has_unexplained_mark(self) -> bool:
        """If the host's result is marked and none of its values is seen to be null, any of them may be."""
        method = self._site.method
        if self._site.lambdas or not _is_marked(self._site.data, method.node):
            return False
        values = [value for each in jumps_in(method.body, "return_statement") for value in code_in(each)]
        return not any(self._may_be_null(each, is_suspect=False) for each in values)

    def _states_of(self, index: int) -> NullStates:
        if index not in self._states:
            tests = filter(self._expects_null, reversed(self._flow.uses_of(index)))
            judge = partial(self._may_be_given_null, self._flow.variables[index], next(tests, 0))
            self._states[index] = NullStates(self._flow, index, judge)
            if len(self._states) <= _MOST_VARIABLES:
                self._states[index].follow()
        return self._states[index]

    def _may_be_given_null(self, variable: Variable, last_test: int, value: Node) -> bool:
        """The mark of a parameter speaks of what it is passed, and that of a local of all its values."""
        is_local, is_passed = (
            variable.declaration.type == "local_variable_declaration",
            value == variable.declaration,
        )
        is_marked = (is_local or is_passed) and _is_marked(self._site.data, variable.declaration)
        is_suspect = is_marked or last_test > value.start_byte
        if is_passed:
            return is_suspect and not is_local and variable.kind not in ("pattern", "caught")
        return self._may_be_null(value, is_suspect=is_suspect)

    def _expects_null(self, offset: int) -> bool:
        """Whether a name is compared with null, or goes to a method that took such a test with it."""
        name = self._flow.method.body.descendant_for_byte_range(offset, offset + 1)
        holder = name and name.parent
        if not name or not holder or not holder.parent:
            return False
        if holder.type == "binary_expression":
            return any(each.type == "null_literal" for each in holder.children)
        if holder.type != "argument_list" or holder.parent.type != "method_invocation":
            return False
        call = holder.parent
        if has_name(self._site.document.original.data, self._site.text(part(call, "name"))):
            return False
        position = arguments_of(call).index(name)
        return any(_is_marked(data, parameters_of(node)[position]) for data, node in self._declarations(call))

    def _may_be_null(self, value: Node, *, is_suspect: bool) -> bool:
        """`is_suspect` is the answer for a value of which nothing is known."""
        pending = list(branches_of(value))
        for branch in pending:
            index = self._flow.bindings.reads.get(branch.start_byte) if branch.type == "identifier" else None
            if branch.type in ("cast_expression", "assignment_expression"):
                pending += branches_of(code_in(branch)[-1])
            elif (
                branch.type == "null_literal"
                or (index and self._states_of(index).before.get(branch) == MAY_BE_NULL)
                or (
                    not index
                    and (is_suspect or self._is_declared_nullable(branch))
                    and not self._is_sure(branch)
                )
            ):
                return True
        return False

    def _is_sure(self, value: Node) -> bool:
        """That it is not null: by its kind, or because the same call or field is tested just around it."""
        test = re.escape(self._flow.code_of(value)) + rb"\s*[!=]=\s*null"
        conditions = (
            each.child_by_field_name("condition") for each in ancestors(value, self._site.host.node)
        )
        return is_never_null(self._site, value, value) or any(
            each and each.end_byte <= value.start_byte and re.search(test, self._flow.code_of(each))
            for each in conditions
        )

    def _is_declared_nullable(self, value: Node) -> bool:
        if value.type == "method_invocation":
            return any(_is_marked(data, node) for data, node in self._declarations(value))
        if value.type not in ("identifier", "field_access"):
            return False
        name, holder = (
            self._site.text(value.child_by_field_name("field") or value),
            value.child_by_field_name("object"),
        )
        field = (
            self._typer.hierarchy.field(self._typer.receiver(holder, value)[0], name)
            if holder
            else self._site.unit.field_named(name, value.start_byte)
        )
        owner = field.owner if isinstance(field, FieldInfo) else None
        if not isinstance(owner, SourceClass) or name not in owner.field_nodes:
            return False
        return _is_marked(owner.unit.data, owner.field_nodes[name].declaration)

    def _declarations(self, call: Node) -> list[tuple[bytes, Node]]:
        """The file's text and the declaration of what a call may mean, if the project has it."""
        method, count = self._typer.calls.choice(call).method, len(arguments_of(call))
        if not method or not isinstance(method.owner, SourceClass):
            return []
        nodes = method.owner.method_nodes.get(self._site.text(part(call, "name")), [])
        return [(method.owner.unit.data, each) for each in nodes if len(parameters_of(each)) == count]


def _is_marked(data: bytes, declaration: Node) -> bool:
    """After a method's type parameters, an annotation is not among its modifiers."""
    written = declaration.child_by_field_name("type")
    if written is None:
        return declaration.type == "spread_parameter" and "Nullable" in annotations_of(data, declaration)
    start = declaration.start_byte
    on_type = data[written.start_byte : written.end_byte].partition(b"<")[0]
    return bool(re.search(rb"@[\w.]*Nullable\b", data[start : written.start_byte] + on_type))
