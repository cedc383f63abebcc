"""Follows one variable through a method, as a checker of nullness would: where may it be null?

Names such as `isBlank` count as checks, so this serves annotations and nothing that must be right.
"""

import re
from bisect import bisect_left
from collections.abc import Callable

from tree_sitter import Node

from emr_lint.java.syntax import code_in, part, without_parentheses
from emr_lint.semantics.flow.model import Flow
from emr_lint.semantics.flow.walk import Visit, complete
from emr_lint.semantics.typer.shapes import RUN_APART, arguments_of

# Where paths meet, the greater one holds.
UNREACHED, NOT_NULL, MAY_BE_NULL = 0, 1, 2

_TRUE_FOR_NULL = re.compile(rb"is(?:Null\w*|Empty|Blank)")
_FALSE_FOR_NULL = re.compile(rb"nonNull|isNot(?:Null\w*|Empty|Blank)|has(?:Text|Length)")
_REJECTS_NULL = re.compile(rb"requireNonNull|(?:check|verify|assert)NotNull|not(?:Null|Empty|Blank)|hasText")
_REJECTS_FALSE = re.compile(rb"check(?:Argument|State)|verify|isTrue|state")
_LOOPS = ("while_statement", "for_statement", "enhanced_for_statement", "do_statement")
_MAY_JUMP = frozenset(
    [
        *_LOOPS,
        *(f"{word}_statement" for word in ["if", "try", "try_with_resources", "labeled", "synchronized"]),
        *(f"{word}_statement" for word in ["return", "throw", "break", "continue", "yield"]),
        *("block", "switch_expression", "switch_block"),
    ]
)
_NEED_AN_OBJECT = ("switch_expression", "synchronized_statement", "throw_statement", "enhanced_for_statement")


class NullStates:
    """`before` and `after` have the state at each name of the variable, and at the statements around those.

    `tested` and `dereferenced` have the names that are so used. `may_be_null` is asked about each value that
    the variable is given; its declaration stands for one that comes from outside.
    """

    def __init__(self, flow: Flow, index: int, may_be_null: Callable[[Node], bool]) -> None:
        self.before: dict[Node, int] = {}
        self.after: dict[Node, int] = {}
        self.tested: set[Node] = set()
        self.dereferenced: set[Node] = set()
        self._flow, self._variable, self._may_be_null = flow, flow.variables[index], may_be_null
        self._names = sorted([self._variable.identifier.start_byte, *flow.uses_of(index)])
        # The greatest state since the innermost `try` began, and those that jumps carry to a statement.
        self._state = self._peak = NOT_NULL
        self._carried: dict[tuple[Node, str], int] = {}
        self._targets: list[Node] = []

    def follow(self) -> None:
        if self._variable.identifier.start_byte < self._flow.method.body.start_byte:
            self._assign(self._variable.declaration)
        complete(self._visit(self._flow.method.body))

    def _assign(self, value: Node) -> None:
        self._state = self._state and (MAY_BE_NULL if self._may_be_null(value) else NOT_NULL)
        self._peak = max(self._peak, self._state)

    def _is_named_in(self, node: Node) -> bool:
        at = bisect_left(self._names, node.start_byte)
        return at < len(self._names) and self._names[at] < node.end_byte

    def _name_of(self, node: Node) -> Node | None:
        """The variable's name, if the expression has its value."""
        node = without_parentheses(node)
        if node.type == "assignment_expression":
            node = part(node, "left")
        return node if node.type == "identifier" and self._is_named_in(node) else None

    def _visit(self, node: Node) -> Visit:
        self.before[node], kind = self._state, node.type
        if kind in RUN_APART:
            before = self._state
            yield self._each(node.named_children)
            self._state = before
        elif kind in ("if_statement", "ternary_expression"):
            yield self._branches(node)
        elif kind in _LOOPS:
            yield self._loop(node)
        elif kind in ("switch_block", "labeled_statement"):
            yield self._arms(node)
        elif kind.startswith("try_"):
            yield self._try(node)
        elif kind == "assert_statement":
            self._state, _ = yield self._condition(code_in(node)[0])
        elif kind == "identifier":
            self._use(node)
        else:
            yield self._parts(node)
        self.after[node] = self._state

    def _each(self, nodes: list[Node]) -> Visit:
        for node in nodes:
            if self._is_named_in(node) or (node.type in _MAY_JUMP and node.end_byte > self._names[0]):
                yield self._visit(node)
            else:
                self.before[node] = self.after[node] = self._state

    def _parts(self, node: Node) -> Visit:
        kind, operator = node.type, node.child_by_field_name("operator")
        if operator and operator.type in ("&&", "||", "==", "!="):
            self._state = max((yield self._condition(node)))
        elif operator and operator.type == "=" and self._name_of(node):
            yield self._visit(part(node, "right"))
            self._assign(part(node, "right"))
        elif kind == "method_invocation":
            yield self._call(node)
        elif node.child_by_field_name("name") == self._variable.identifier and node.child_by_field_name(
            "value"
        ):
            yield self._visit(part(node, "value"))
            self._assign(part(node, "value"))
        else:
            yield self._each(node.named_children)
        if kind in ("break_statement", "continue_statement", "yield_statement"):
            self._jump(node)
        elif kind in ("return_statement", "throw_statement"):
            self._state = UNREACHED

    def _use(self, name: Node) -> None:
        if name == self._variable.identifier:
            self._assign(self._variable.declaration)
        elif self._is_named_in(name) and _is_dereferenced(name):
            self.dereferenced.add(name)
            self._state = min(self._state, NOT_NULL)

    def _call(self, call: Node) -> Visit:
        called, arguments = self._flow.code_of(part(call, "name")), arguments_of(call)
        if arguments and _REJECTS_FALSE.fullmatch(called):
            self._state, _ = yield self._condition(arguments[0])
            return
        yield self._each(call.named_children)
        if arguments and _REJECTS_NULL.fullmatch(called) and self._name_of(arguments[0]):
            self._state = min(self._state, NOT_NULL)

    def _condition(self, node: Node) -> Visit:
        """Answers with the states when true and when false."""
        node = without_parentheses(node)
        operator = node.child_by_field_name("operator")
        sign = operator.type if operator else ""
        if not self._is_named_in(node):
            return self._state, UNREACHED if node.type == "true" else self._state
        if sign == "!":
            return (yield self._condition(part(node, "operand")))[::-1]
        if sign in ("&&", "||"):
            order = 1 if sign == "&&" else -1
            self._state, decided = (yield self._condition(part(node, "left")))[::order]
            both, only_first = (yield self._condition(part(node, "right")))[::order]
            return (both, max(decided, only_first))[::order]
        yield self._each(code_in(node)) if sign in ("==", "!=") else self._visit(node)
        tested, is_true_for_null = self._test(node, sign)
        if not (name := tested and self._name_of(tested)):
            return self._state, self._state
        self.tested.add(name)
        self.before[name] = self._state
        return (self._state, min(self._state, NOT_NULL))[:: 1 if is_true_for_null else -1]

    def _test(self, node: Node, sign: str) -> tuple[Node | None, bool]:
        """What a condition tests for null, and whether it is true for null."""
        if sign in ("==", "!="):
            others = [each for each in code_in(node) if each.type != "null_literal"]
            return others[0] if len(others) == 1 else None, sign == "=="
        if node.type == "instanceof_expression":
            return part(node, "left"), False
        if node.type == "method_invocation" and len(arguments := arguments_of(node)) == 1:
            called = self._flow.code_of(part(node, "name"))
            if _TRUE_FOR_NULL.fullmatch(called) or _FALSE_FOR_NULL.fullmatch(called):
                return arguments[0], not _FALSE_FOR_NULL.fullmatch(called)
        return None, False

    def _branches(self, node: Node) -> Visit:
        self._state, otherwise = yield self._condition(part(node, "condition"))
        yield self._visit(part(node, "consequence"))
        first, self._state = self._state, otherwise
        yield self._each(node.children_by_field_name("alternative"))
        self._state = max(self._state, first)

    def _loop(self, node: Node) -> Visit:
        field, body = node.children_by_field_name, part(node, "body")
        yield self._each(field("init") + field("value"))
        self._targets.append(node)
        head = left = UNREACHED
        while head < self._state:
            head = self._carried[node, "head"] = max(
                self._state, self._carried.get((node, "head"), UNREACHED)
            )
            self._state, left = head, head if field("value") else UNREACHED
            for each in [body, *field("condition")][:: 1 if node.type == "do_statement" else -1]:
                if each != body:
                    self._state, left = yield self._condition(each)
                    continue
                yield self._each([*field("name"), body])
                self._state = max(self._state, self._carried.get((node, "continue"), UNREACHED))
                yield self._each(field("update"))
        self._targets.pop()
        self._state = max(left, self._carried.get((node, "break"), UNREACHED))

    def _arms(self, node: Node) -> Visit:
        """A labelled statement is like a switch that always has a match."""
        entry, ends = self._state, UNREACHED
        is_switch, labels = node.type == "switch_block", list[Node]()
        self._targets.append(node)
        for arm in code_in(node) if is_switch else code_in(node)[1:]:
            labels += [each for each in arm.named_children if each.type == "switch_label"]
            self._state = max(self._state, entry)
            yield self._visit(arm)
            if arm.type == "switch_rule":
                ends, self._state = max(ends, self._state), UNREACHED
        self._targets.pop()
        may_miss = is_switch and not any(b"default" in self._flow.code_of(each) for each in labels)
        self._state = max(self._state, ends, entry * may_miss, self._carried.get((node, "break"), UNREACHED))

    def _jump(self, node: Node) -> None:
        """A jump with a label, or a `yield`, is taken to reach every statement that it might."""
        way = "continue" if node.type == "continue_statement" else "break"
        targets = [each for each in self._targets if way == "break" or each.type in _LOOPS]
        if not code_in(node):
            targets = [each for each in targets if each.type != "labeled_statement"][-1:]
        for target in targets:
            self._carried[target, way] = max(self._state, self._carried.get((target, way), UNREACHED))
        self._state = UNREACHED

    def _try(self, node: Node) -> Visit:
        outer, self._peak = self._peak, self._state
        yield self._each([each for each in code_in(node) if not each.type.endswith("_clause")])
        ends, caught = self._state, self._peak
        for clause in code_in(node):
            if clause.type == "catch_clause":
                self._state = caught
                yield self._visit(clause)
                ends = max(ends, self._state)
            elif clause.type == "finally_clause":
                self._state, self._peak = self._peak, UNREACHED
                yield self._visit(clause)
                # Only what the clause assigns counts on the way that goes on.
                ends = ends and min(self._state, max(ends, self._peak))
        self._state, self._peak = ends, max(outer, caught, self._peak)


def _is_dereferenced(name: Node) -> bool:
    if name.next_sibling and name.next_sibling.type in (".", "[", "::"):
        return True
    holder = name.parent
    if holder and holder.type == "parenthesized_expression":
        holder = holder.parent
    return holder is not None and holder.type in _NEED_AN_OBJECT
