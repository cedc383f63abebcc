"""Puts a condition into words, both for when it holds and for when it does not."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from tree_sitter import Node

from emr_lint.java.syntax import part, without_parentheses
from emr_lint.java.words import Words, words_of
from emr_lint.semantics.typer.shapes import arguments_of
from emr_lint.suggest.naming.lexicon import QUESTIONS, VERBS, is_plural, is_telling, listed, trimmed
from emr_lint.suggest.naming.nouns import Nouns

_ABSENT = listed("isBlank isEmpty isNull isNullOrEmpty")
_PRESENT = listed("hasLength hasText isNoneBlank isNotBlank isNotEmpty isPresent nonNull")
_EQUAL = listed("contentEquals equals equalsIgnoreCase isEqualTo")
_HOLDS = listed("contains containsKey has")
_DENIALS = {"is": ("is", "not"), "has": ("has", "no"), "can": ("cannot",), "should": ("should", "not")}
_COMPARISONS = {">": ("above", "within"), "<": ("below", "at least")}
_CONSTANT = re.compile(r"(?:^|\.)[A-Z][A-Z\d_]*$|Constants\.\w+$|Param(?:eter)?Name$")
_DEEPEST = 40
_LONGEST_FLAG = 8


class Wording(NamedTuple):
    """`question` can name a method that tells, as in `has coupon`. `case` can follow `handle`.

    `is_kind` says that the case is one of several kinds, such as a type or a constant.
    """

    question: Words = ()
    case: Words = ()
    is_kind: bool = False


class Claim(NamedTuple):
    """A test with no `&&` or `||`. If it only asks whether something is there, that code is `guarded`."""

    subject: Words = ()
    holds: Wording = Wording()
    fails: Wording = Wording()
    guarded: str = ""
    code: str = ""

    def negated(self) -> "Claim":
        return self._replace(holds=self.fails, fails=self.holds)


class Condition(NamedTuple):
    """`joint` is `and` or `or`. A claim that cannot be put into words has no question."""

    joint: str
    claims: list[Claim]

    @property
    def essential(self) -> list[Claim]:
        """Without the null checks that only make the other tests safe."""
        safe = ("has",) if self.joint == "and" else ("is",)
        kept = [
            claim
            for at, claim in enumerate(self.claims)
            if not claim.guarded
            or claim.holds.question[:1] != safe
            or not any(claim.guarded in later.code for later in self.claims[at + 1 :])
        ]
        return list({claim.holds.question or claim.code: claim for claim in kept}.values())

    @property
    def subject(self) -> Words:
        subjects = [claim.subject for claim in self.claims if claim.subject]
        return max(subjects, key=lambda words: is_telling(words) * subjects.count(words), default=())


def condition_of(nouns: Nouns, operands: Sequence[Node], joint: str = "", holds: bool = True) -> Condition:
    """Of one expression, or of several that `joint` joins. Without `holds`, that of its opposite."""
    return _condition(nouns, operands, joint, holds, 0)


def _condition(nouns: Nouns, operands: Sequence[Node], joint: str, holds: bool, depth: int) -> Condition:
    claims: list[Claim] = []
    joint = _joint(joint, holds) if joint else ""
    waiting = [(operand, holds) for operand in reversed(operands)]
    while waiting and len(claims) < _DEEPEST:
        node, holds = waiting.pop()
        node = without_parentheses(node)
        operator = nouns.field(node, "operator")
        if operator == "!":
            waiting.append((part(node, "operand"), not holds))
        elif operator not in ("&&", "||"):
            claim = _claim(nouns, node, operator)._replace(code=nouns.text(node))
            claims.append(claim if holds else claim.negated())
        elif joint in ("", _joint(operator, holds)):
            joint = _joint(operator, holds)
            waiting += [(part(node, "right"), holds), (part(node, "left"), holds)]
        else:
            inner = _condition(nouns, [node], "", holds, depth + 1) if depth < 3 else Condition("", [])
            claim = inner.essential[0] if len(inner.essential) == 1 else Claim(inner.subject)
            claims.append(claim._replace(code=nouns.text(node)))
    return Condition(joint or "and", claims)


def _joint(operator: str, holds: bool) -> str:
    return "and" if (operator == "&&") == holds else "or"


def _claim(nouns: Nouns, node: Node, operator: str) -> Claim:
    if node.type == "method_invocation":
        return _of_call(nouns, node)
    if node.type == "instanceof_expression":
        tested = nouns.field(node, "right") or nouns.field(node, "pattern").partition("(")[0]
        # Not trimmed as other nouns are, since the last word of `CtWhile` is the one that tells.
        words = words_of(tested.partition("<")[0].rpartition(".")[2])
        kind = tuple(word for word in words if len(word) > 1 and word.isalpha())[-4:]
        return _being(nouns.of(part(node, "left")), kind, kind, is_kind=True)
    if node.type == "binary_expression":
        left, right = part(node, "left"), part(node, "right")
        if operator in ("==", "!="):
            claim = _equality(nouns, left, right)
            return claim if operator == "==" else claim.negated()
        return _comparison(nouns, left, operator, right)
    if node.type in ("identifier", "field_access"):
        return asked(words_of(nouns.text(node).rpartition(".")[2]), ())
    return Claim()


def asked(words: Words, subject: Words) -> Claim:
    """What the name of a flag or of a method that returns one says, such as `dirty` or `hasNext`."""
    words = tuple(word for word in words if not word.isdigit())
    words = words[1:] if words[:1] == ("get",) or (words and len(words[0]) == 1) else words
    verb = words[0] if words and words[0] in (*_DENIALS, "needs") else ""
    rest = words[bool(verb) :][:_LONGEST_FLAG]
    if not rest or not is_telling(rest):
        return Claim(subject)
    if not verb and rest[0] in QUESTIONS and rest[1:]:
        return Claim(subject, Wording(rest))
    if not verb and rest[0] in VERBS and rest[1:] and not rest[-1].endswith(("ed", "able")):
        verb = "should"
    if verb in ("", "is"):
        if rest[0] in ("not", "no") and rest[1:]:
            return asked(("is" if rest[0] == "not" else "has", *rest[1:]), subject).negated()
        is_adjective = len(rest) == 1 and rest[0].endswith(
            ("ed", "ble", "ive", "id", "al", "ing", "ic", "ty")
        )
        return _being(
            subject, rest, (*rest, *subject[-1:]) if is_adjective else rest if 1 < len(rest) < 4 else ()
        )
    denial = _DENIALS.get(verb, ("needs", "no"))
    fails = Wording((*denial, *rest), ("missing", *rest) if verb == "has" else ())
    return Claim(subject, Wording((verb, *rest), rest if verb == "has" else ()), fails)


def _being(subject: Words, state: Words, case: Words, is_kind: bool = False) -> Claim:
    if not state:
        return Claim(subject)
    named = subject[-2:] if len(state) == 1 and is_telling(subject) and state[0] not in subject else ()
    return Claim(
        subject, Wording(("is", *named, *state), case, is_kind), Wording(("is", *named, "not", *state))
    )


def _presence(subject: Words, lack: str, guarded: str = "") -> Claim:
    if not subject:
        return Claim(guarded=guarded)
    question = ("has", "no", *subject) if is_plural(subject[-1]) and not guarded else ("is", *subject, lack)
    return Claim(subject, Wording(("has", *subject), subject), Wording(question, (lack, *subject)), guarded)


def _constant(nouns: Nouns, node: Node) -> Words:
    is_named = node.type in ("identifier", "field_access") and _CONSTANT.search(nouns.text(node))
    return nouns.of(node) if is_named or node.type in ("string_literal", "class_literal") else ()


def _equality(nouns: Nouns, left: Node, right: Node) -> Claim:
    for one, other in ((left, right), (right, left)):
        text = nouns.text(other)
        if text in ("null", '""'):
            return _presence(nouns.of(one), "missing", nouns.text(one)).negated()
        if text in ("Boolean.TRUE", "true"):
            return _claim(nouns, one, "")
        if text == "0" and nouns.text(one).endswith(("size()", "length", "length()")):
            return _presence(nouns.of(one), "empty", nouns.text(one).rpartition(".")[0]).negated()
        if constant := _constant(nouns, other):
            return _being(nouns.of(one), constant, constant, is_kind=True)
    subject = nouns.of(left)
    if not subject or right.type.endswith("literal") or "compareTo" in nouns.text(left):
        return Claim(subject)
    same, different = ("same", *subject), ("different", *subject)
    return Claim(subject, Wording(("has", *same)), Wording(("has", *different)))


def _comparison(nouns: Nouns, left: Node, operator: str, right: Node) -> Claim:
    subject, text = nouns.of(left), nouns.text(left)
    if text.endswith(("size()", "length", "length()")):
        if (operator, nouns.text(right)) == (">", "0"):
            return _presence(subject, "empty", text.rpartition(".")[0])
        return Claim(subject)
    limit = _constant(nouns, right)
    if not subject or not limit or operator not in _COMPARISONS or "compareTo" in text:
        return Claim(subject)
    holds, fails = (Wording(("is", *subject, *words.split(), *limit)) for words in _COMPARISONS[operator])
    return Claim(subject, holds, fails)


def _of_call(nouns: Nouns, call: Node) -> Claim:
    name, receiver, arguments = (
        nouns.field(call, "name"),
        call.child_by_field_name("object"),
        arguments_of(call),
    )
    is_static = not receiver or (receiver.type == "identifier" and nouns.text(receiver).istitle())
    is_static = is_static or nouns.field(call, "object").endswith(("Util", "Utils"))
    operands = arguments if is_static or not receiver else [receiver, *arguments]
    subject = nouns.of(operands[0]) if operands else ()
    if name in _ABSENT or name in _PRESENT:
        lack = "missing" if "Null" in name or name == "isPresent" else "empty"
        claim = _presence(subject, lack, nouns.text(operands[0]) if operands else "")
        return claim if name in _PRESENT else claim.negated()
    if name in _EQUAL and len(operands) == 2:
        return _equality(nouns, *operands)
    sought = trimmed(nouns.of(operands[-1])) if len(operands) == 2 else ()
    if name in _HOLDS and sought:
        claim = _presence(sought, "missing")
        if name == "contains" and subject and is_plural(subject[-1]):
            holds, fails = ("is", *sought, "in", *subject), ("is", *sought, "not", "in", *subject)
            return claim._replace(
                holds=Wording(holds, claim.holds.case), fails=Wording(fails, claim.fails.case)
            )
        return claim
    if name in ("startsWith", "endsWith") and sought:
        affix = "prefix" if name == "startsWith" else "suffix"
        return asked(("has", *sought, *([] if affix in sought else [affix])), subject)
    if name == "exists":
        return _presence(subject, "missing")
    if name == "isAssignableFrom" and receiver and receiver.type == "class_literal":
        return _being(sought, subject, subject, is_kind=True)
    is_question = words_of(name)[:1] in (("is",), ("has",), ("can",), ("should",), ("needs",))
    claim = asked(words_of(name), subject) if is_question else Claim(subject)
    constants = [words for each in arguments if (words := _constant(nouns, each))]
    if len(constants) != 1:
        return claim
    # As in `is(command, "approve")` or `hasOption(VERBOSE)`, where the constant says which case this is.
    if name == "is":
        return _being(subject, constants[0], constants[0], is_kind=True)
    if name.startswith("has") and claim.holds.question:
        claim = asked(("has", *constants[0], *claim.holds.question[1:][-1:]), subject)
    return claim._replace(holds=claim.holds._replace(case=constants[0], is_kind=True))
