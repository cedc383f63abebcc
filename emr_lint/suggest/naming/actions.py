"""What one call or assignment does, as far as its names tell."""

import re
from typing import NamedTuple

from tree_sitter import Node

from emr_lint.java.words import Words
from emr_lint.semantics.typer.shapes import arguments_of
from emr_lint.suggest.naming.lexicon import QUESTIONS, listed, plural, split_name
from emr_lint.suggest.naming.nouns import Nouns
from emr_lint.suggest.naming.verbs import CHANGING, kind_of

_LOGGER = re.compile(
    r"(?:^|\.|get|_|[a-z](?=L))(?:log|logger|LOG|LOGGER|Log|Logger|Timber)(?:\(.*\))?$|Metrics$"
)
_LOG_LEVELS = listed("debug error fatal fine finer finest info printStackTrace severe trace warn warning")
_STORE = re.compile(r"(?i)repo|dao|mapper|session|entitymanager|store")
_VALIDATOR = re.compile(r"(?i)^\w*(?:validat|assert|precondition|errors)")
_BUILDER = re.compile(r"(?i)builder")
_SLOTS = listed("attribute field header option param parameter property")
_BYSTANDERS = (("connection",), ("context",), ("session",), ("transaction",))
_KEEPERS = (("dao",), ("mapper",), ("repository",), ("service",))
# Logging and guards are seldom what a piece of code is for.
_WEIGHTS = {"log": 0.1, "check": 0.6, "set": 0.6, "text": 0.6, "save": 2.0, "send": 2.0, "close": 0.5}
# An action that weighs less is beside the point, as a log message is.
_NOTABLE = 0.2


class Action(NamedTuple):
    """`headers.addCookie(session)` has the noun `cookie`, the target `headers` and the content `session`."""

    kind: str
    verb: str = ""
    noun: Words = ()
    target: Words = ()
    content: Words = ()
    weight: float = 1.0
    in_loop: bool = False


def weight_of(action: Action, host_verb: str) -> float:
    """How much it counts in a name. A call that shares the host's verb is what the others lead up to."""
    is_aim = action.verb == host_verb != "" and action.kind not in (*_WEIGHTS, "add")
    return _WEIGHTS["save"] if is_aim or action.verb == "delete" else _WEIGHTS.get(action.kind, 1.0)


def is_a_change(action: Action) -> bool:
    return action.kind not in ("check", "log") and action.weight > _NOTABLE


def is_logging(nouns: Nouns, call: Node) -> bool:
    """`auditLog.setUser(user)` is not, though its receiver sounds like a logger."""
    name = nouns.field(call, "name")
    is_logger = _LOGGER.search(nouns.field(call, "object")[-80:]) and not name.startswith(("set", "add"))
    return name in _LOG_LEVELS or bool(is_logger)


def changes_something(verb: str, receiver: str) -> bool:
    """For a call whose result is used. What an `ObjectMapper` creates is not stored."""
    is_stored = verb in ("create", "add") and _STORE.search(receiver) and "apper" not in receiver
    return verb in CHANGING or bool(is_stored)


def root_of(nouns: Nouns, node: Node) -> str:
    """The variable that a chain of calls or fields starts from."""
    while inner := node.child_by_field_name("object") or node.child_by_field_name("array"):
        node = inner
    return nouns.text(node) if node.type == "identifier" else ""


def action_of(nouns: Nouns, call: Node, root: str, tested: Words) -> Action:
    """`tested` is what the latest condition was about."""
    name, arguments = nouns.field(call, "name"), arguments_of(call)
    verb, noun = split_name(name)
    kind, target = kind_of(verb), nouns.of(call.child_by_field_name("object"))
    if verb in ("create", "add", "update", "merge") and _STORE.search(nouns.field(call, "object")[-80:]):
        kind = "save"
    elif _VALIDATOR.match(root) and (not verb or verb in QUESTIONS or kind in ("add", "check")):
        return Action("check", "validate", content=tested if verb else ())
    elif not verb and (name.startswith("with") or _BUILDER.search(root + nouns.types.get(root, ""))):
        kind = "set"
    if target[-1:] in _KEEPERS and target[:-1] and (not noun or "By" in name[: len(verb) + 2]):
        # `orderRepository.deleteById` deletes an order.
        noun = target[:-1]
    if len(arguments) == 2 and kind in ("add", "set") and (not noun or noun[0] in _SLOTS):
        # The key says more than the value, as in `addHeader(ACCEPT, type)`.
        is_key = arguments[0].type == "string_literal" or nouns.text(arguments[0])[-3:].isupper()
        noun = (*nouns.of(arguments[0]), *noun) if is_key else noun
    if not verb:
        return Action(kind, noun=noun if kind == "set" else (), target=target)
    ordered = arguments[::-1] if verb in ("put", "set") else arguments
    content = next((each for each in map(nouns.of, ordered[:3]) if each[-1:] not in _BYSTANDERS), ())
    return Action(kind, verb, noun, target, plural(content) if name.endswith("All") else content)
