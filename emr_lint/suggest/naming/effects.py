"""Reads what some code does: what it changes, makes, throws and logs, and what it loops over."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from tree_sitter import Node

from emr_lint.java.syntax import code_in, part, without_parentheses
from emr_lint.java.words import Words
from emr_lint.semantics.typer.shapes import arguments_of
from emr_lint.suggest.naming.actions import (
    Action,
    action_of,
    changes_something,
    is_logging,
    root_of,
    weight_of,
)
from emr_lint.suggest.naming.lexicon import listed, noun_of, plural, singular, split_name
from emr_lint.suggest.naming.nouns import Nouns
from emr_lint.suggest.naming.verbs import CHANGING, MAKING, TRYING, kind_of

_FACTORY = re.compile(r"(?:of|from)(?:[A-Z]|$)")
_CHANGE_IN_TEST = re.compile(rf"\.(?:{'|'.join(sorted(CHANGING))})(?:[A-Z]\w*)?\(")
_LOOP_CALLS = listed("forEach forEachOrdered forEachRemaining")
_LOOPS = listed("enhanced_for_statement for_statement while_statement do_statement")
_HOLDERS = listed(
    """
    block constructor_body switch_block switch_block_statement_group switch_rule labeled_statement
    synchronized_statement try_statement try_with_resources_statement resource_specification
    """
)
_LOOP_SOURCE = re.compile(r"(\w+)(?:\(\))?\.(?:size|length|iterator|hasNext|hasMore|isEmpty)")
# The handling of a failure is seldom what a piece of code is for.
_WEIGHT_IN_HANDLER = 0.15
# The rest of a longer piece adds time, and no better name.
_MOST_STATEMENTS = 150


class Origin(NamedTuple):
    """Where a value comes from. `verb` is a call's, or `new`, `literal`, `arithmetic` or `other`."""

    verb: str
    noun: Words = ()


class Loop(NamedTuple):
    each: Words
    over: Words
    bytes: int


class Effects:
    """`actions` can be seen from outside the code; `fillings` only complete an object that it made.

    `origins` are those of each local's values, with the returned values under the empty name.
    """

    def __init__(
        self, nouns: Nouns, nodes: Sequence[Node], is_expression: bool = False, host_verb: str = ""
    ) -> None:
        self.actions: list[Action] = []
        self.fillings: list[Action] = []
        self.origins: dict[str, list[Origin]] = {}
        self.loops: list[Loop] = []
        self.returned: list[Node] = []
        self.tests: list[Node] = []
        self.thrown: list[Node] = []
        self._nouns = nouns
        self._host_verb = host_verb
        self._made: set[str] = set()
        self._flag_values: list[Node] = []
        self._weight, self._in_loop = 1.0, False
        self._waiting = [] if is_expression else [(node, 1.0, False) for node in reversed(nodes)]
        if is_expression:
            self._read_return(nodes[0])
        for _ in range(_MOST_STATEMENTS):
            if not self._waiting:
                break
            node, self._weight, self._in_loop = self._waiting.pop()
            self._read(node)
        self.is_cut_short = bool(self._waiting)

    def tries_a_change(self, *, returns_an_answer: bool) -> bool:
        """`total.add(fee)` changes nothing, but an `add` that answers yes or no tells how it went."""
        answers = [*self.tests, *self._flag_values, *(self.returned if returns_an_answer else ())]
        return any(
            call.type == "method_invocation"
            and split_name(self._nouns.field(call, "name"))[0] in TRYING
            and root_of(self._nouns, call) not in self._made
            for call in map(_first_answer, answers)
        )

    def _then(self, nodes: Sequence[Node | None], weight: float = 1.0, loops: bool = False) -> None:
        place = (self._weight * weight, self._in_loop or loops)
        self._waiting += [(node, *place) for node in reversed(nodes) if node]

    def _read(self, node: Node) -> None:
        kind, field = node.type, node.child_by_field_name
        if kind == "expression_statement":
            self._read(node.named_children[0])
        elif kind == "method_invocation":
            self._read_call(node)
        elif kind == "local_variable_declaration":
            for declarator in node.children_by_field_name("declarator"):
                self._declare(self._nouns.field(node, "type"), declarator)
        elif kind == "if_statement":
            self._read_choice(node)
        elif kind in _HOLDERS:
            self._then(code_in(node))
        elif kind == "assignment_expression":
            self._assign(part(node, "left"), part(node, "right"), self._nouns.field(node, "operator"))
        elif kind == "update_expression":
            self._assign(code_in(node)[0], None, "++")
        elif kind in ("return_statement", "yield_statement"):
            for value in code_in(node):
                self._read_return(value)
        elif kind in _LOOPS:
            self._read_loop(node)
        elif kind in ("throw_statement", "assert_statement"):
            self.thrown.append(node)
            self._act(Action("check", content=self._tested()))
        elif kind in ("catch_clause", "finally_clause"):
            self._then(node.named_children[-1:], _WEIGHT_IN_HANDLER)
        elif kind == "switch_expression":
            self._then([field("body")])
        elif kind == "resource":
            self._declare(self._nouns.field(node, "type"), node)

    def _read_choice(self, choice: Node) -> None:
        self.tests.append(test := part(choice, "condition"))
        if _CHANGE_IN_TEST.search(self._nouns.text(test)):
            self._origins(_first_operand(test))
        for branch in filter(None, (choice.child_by_field_name("alternative"), part(choice, "consequence"))):
            *before, last = (code_in(branch) if branch.type == "block" else []) or [branch]
            if last.type == "throw_statement":
                # What is done only to give up is part of the check.
                self._then([last])
                self._then(before, _WEIGHT_IN_HANDLER)
            else:
                self._then([branch])

    def _tested(self) -> Words:
        """What the latest condition is about."""
        return self._nouns.of(_first_operand(self.tests[-1])) if self.tests else ()

    def _read_loop(self, node: Node) -> None:
        nouns, body = self._nouns, part(node, "body")
        if node.type == "enhanced_for_statement":
            nouns.types[name := nouns.field(node, "name")] = nouns.field(node, "type")
            each, over = nouns.of_variable(name), nouns.of(part(node, "value"))
            if "Entry" in nouns.types[name].partition("<")[0]:
                each = (*over[:-1], singular(over[-1])) if over else ()
        else:
            source = _LOOP_SOURCE.search(nouns.text(node)[: body.start_byte - node.start_byte])
            over = (nouns.of_variable(source[1].removeprefix("get"))) if source else ()
            each = ()
            self._then(node.children_by_field_name("init"))
        self.loops.append(Loop(each, over, nouns.size(node)))
        self._then([body], loops=True)

    def _declare(self, type_name: str, declarator: Node) -> None:
        name, value = self._nouns.field(declarator, "name"), declarator.child_by_field_name("value")
        if type_name == "var" and value and value.type == "object_creation_expression":
            type_name = self._nouns.field(value, "type")
        self._nouns.types[name] = type_name
        origins = self.origins.setdefault(name, [])
        if value:
            origins += self._origins(value)
            self._flag_values += [value] if type_name == "boolean" else []
        if any(origin.verb in MAKING for origin in origins):
            self._made.add(name)

    def _assign(self, left: Node, right: Node | None, operator: str) -> None:
        nouns = self._nouns
        origins = self._origins(right) if right else []
        if (name := nouns.text(left)) in nouns.types:
            self.origins.setdefault(name, []).extend(origins if operator == "=" else [Origin(operator)])
            self._flag_values += [right] if right and nouns.types[name] == "boolean" else []
            if any(origin.verb in MAKING for origin in origins):
                self._made.add(name)
        elif left.type == "array_access":
            self._act(Action("set", target=nouns.of(left), content=nouns.of(right)), root_of(nouns, left))
        elif any(origin.verb == "new" for origin in origins) and root_of(nouns, left) in ("", name):
            self._act(Action("init", noun=nouns.of(left), target=nouns.of(left)))
        else:
            owner = left.child_by_field_name("object")
            self._act(Action("set", noun=nouns.of(left), target=nouns.of(owner)), root_of(nouns, left))

    def _read_return(self, value: Node) -> None:
        self.returned.append(value)
        self.origins.setdefault("", []).extend(self._origins(value))

    def _origins(self, value: Node) -> list[Origin]:
        """A call that gives a value may change something too, and then it is noted as an action."""
        nouns, found, waiting = self._nouns, [], [value]
        while waiting:
            node = without_parentheses(waiting.pop())
            kind = node.type
            if kind == "method_invocation":
                found.append(self._origin_of_call(node))
            elif kind.endswith("creation_expression") or kind in ("array_initializer", "lambda_expression"):
                found.append(Origin("new", nouns.of(node)))
            elif kind == "identifier":
                name = nouns.text(node)
                found += self.origins.get(name, [])[:4] or [Origin("other", nouns.of_variable(name))]
            elif kind == "ternary_expression":
                waiting += [part(node, "alternative"), part(node, "consequence")]
            elif kind == "cast_expression":
                waiting.append(part(node, "value"))
            elif kind == "binary_expression":
                found.append(Origin("arithmetic"))
            else:
                self._then([node] if kind == "switch_expression" else [])
                found.append(Origin("literal" if kind.endswith(("literal", "true", "false")) else "other"))
        return found

    def _origin_of_call(self, call: Node) -> Origin:
        nouns, origin = self._nouns, None
        link: Node | None = call
        while link and link.type == "method_invocation":
            name, receiver = nouns.field(link, "name"), link.child_by_field_name("object")
            verb = split_name(name)[0]
            if name.startswith("new") or name.endswith(("builder", "Builder")):
                return Origin("new", nouns.of(receiver))
            holder = nouns.text(receiver)[:60] if receiver else ""
            if _FACTORY.match(name) and holder[:1].isupper() and holder not in ("List", "Optional", "Stream"):
                return Origin("new", noun_of(holder))
            if changes_something(verb, holder):
                self._read_call(link)
            elif name == "toString" and receiver and nouns.text(receiver) in self._made:
                return Origin("build")
            else:
                self._read_lambdas(link, blocks_only=True)
            if name == "filter" and origin and origin.verb == "collect":
                origin = Origin(name)
            if not origin or (not origin.verb and verb):
                # What `fieldFactory.create()` gives is a field.
                noun = tuple(word for word in nouns.of(link) if word != "factory" or "Factory" in name)
                origin = Origin("" if name.startswith(("to", "or")) else verb, noun)
            link = receiver
        if link and link.type == "object_creation_expression" and not (origin and origin.verb):
            return Origin("new", nouns.of(link))
        return origin or Origin("other")

    def _read_lambdas(self, call: Node, blocks_only: bool = False, loops: bool = False) -> bool:
        if self._nouns.data.find(b"->", part(call, "name").end_byte, call.end_byte) < 0:
            return False
        bodies = [part(each, "body") for each in arguments_of(call) if each.type == "lambda_expression"]
        for body in bodies:
            if body.type == "block":
                # What a lambda returns is not what the code around it returns.
                self._then([each for each in code_in(body) if each.type != "return_statement"], loops=loops)
            elif not blocks_only:
                self._then([body], loops=loops)
        return bool(bodies)

    def _read_call(self, call: Node) -> None:
        nouns = self._nouns
        if is_logging(nouns, call):
            self._act(Action("log", "log"))
        elif not self._read_callback(call):
            root = root_of(nouns, call)
            self._act(action_of(nouns, call, root, self._tested()), root)

    def _read_callback(self, call: Node) -> bool:
        """A call such as `forEach` does what its lambda or method reference does. False for other calls."""
        nouns = self._nouns
        name = nouns.field(call, "name")
        loops = name in _LOOP_CALLS
        if not (loops or name.startswith("ifPresent") or split_name(name)[0] in ("", "run", "execute")):
            return False
        given = nouns.of(call.child_by_field_name("object"))
        if loops:
            self.loops.append(Loop((), plural(given), self._nouns.size(call)))
        if self._read_lambdas(call, loops=loops):
            return True
        for reference in arguments_of(call)[:1]:
            if reference.type == "method_reference":
                owner, _, name = nouns.text(reference).rpartition("::")
                verb, noun = split_name(name)
                self._in_loop |= loops
                self._act(Action(kind_of(verb), verb, noun, noun_of(owner), given), owner)
                return True
        return False

    def _act(self, action: Action, root: str = "") -> None:
        weight = self._weight * weight_of(action, self._host_verb)
        is_filling = root in self._made and action.kind in ("add", "set", "text", "other", "sort")
        (self.fillings if is_filling else self.actions).append(
            action._replace(weight=weight, in_loop=self._in_loop)
        )


def _first_operand(test: Node) -> Node:
    test = without_parentheses(test)
    while inner := test.child_by_field_name("left") or test.child_by_field_name("operand"):
        test = without_parentheses(inner)
    return test


def _first_answer(test: Node) -> Node:
    """The first operand that is a boolean itself."""
    test = without_parentheses(test)
    while (sign := test.child_by_field_name("operator")) and sign.type in ("!", "&&", "||"):
        test = without_parentheses(code_in(test)[0])
    return test
