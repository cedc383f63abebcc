"""Names a condition for what happens when it holds, as in `shouldSendReceipt`."""

from collections.abc import Callable, Iterator

from tree_sitter import Node

from emr_lint.java.syntax import code_in, part
from emr_lint.java.words import Words, words_of
from emr_lint.suggest.naming.conditions import Condition
from emr_lint.suggest.naming.lexicon import QUESTIONS, is_plural, listed
from emr_lint.suggest.naming.ranking import Proposal
from emr_lint.suggest.naming.reading import Reading, is_statement
from emr_lint.suggest.naming.setting import heading_of

# Names for what a piece does, if it is taken to give nothing back.
Commands = Callable[[Reading], list[Proposal]]

JUMPS = listed("break_statement continue_statement return_statement")
FAILURES = listed("error errors fail failed failure invalid warn")
_LONGEST_COMMAND = 5


def by_consequence(
    reading: Reading, node: Node, condition: Condition, commands: Commands
) -> Iterator[Proposal]:
    """`node` holds the condition, and may itself be negated or be an operand."""
    holds, joints = True, set()
    if node.start_byte < reading.piece.first.start_byte:
        joints.add(reading.nouns.field(node, "operator"))
    while (holder := node.parent) and not is_statement(holder):
        operator = reading.nouns.field(holder, "operator")
        if operator == "!":
            holds = not holds
        elif operator in ("&&", "||"):
            joints.add(operator)
        elif holder.type != "parenthesized_expression":
            return
        node = holder
    if not holder or (joints and not holds) or len(joints) > 1:
        return
    # With other operands of `&&` beside it, the condition only allows what follows.
    is_enough = "&&" not in joints
    if holder.type in ("while_statement", "do_statement", "for_statement"):
        yield Proposal(("should" if is_enough else "can", "continue" if holds else "stop"), 0.45)
    elif holder.type == "if_statement":
        for words, confidence in _by_branch(reading, holder, holds, condition, commands):
            if is_enough:
                yield Proposal(words, confidence)
            elif words[0] == "should":
                yield Proposal(("can", *words[1:]), confidence * 0.6)


def _by_branch(
    reading: Reading, choice: Node, holds: bool, condition: Condition, commands: Commands
) -> Iterator[Proposal]:
    branch = part(choice, "consequence")
    if not (statements := code_in(branch) if branch.type == "block" else [branch]):
        return
    last, subject = statements[-1], condition.subject or reading.subject
    piece = reading.piece._replace(first=statements[0], last=last, role="statements", results=())
    then = Reading(piece, gives_nothing=True)
    is_refusal = last.type == "throw_statement" or (
        then.share(listed("check")) > 0.9 and not then.effects.tests
    )
    if is_refusal or (then.changes and then.calls and FAILURES.intersection(words_of(then.calls[0]))):
        if {claim.subject for claim in condition.claims} <= {subject, ()}:
            yield Proposal(
                ("are" if is_plural(subject[-1]) else "is", *subject, "invalid" if holds else "valid"), 0.65
            )
        yield Proposal(("should", "reject" if holds else "accept", *(reading.host_noun or subject)), 0.45)
    elif then.changes:
        for words, confidence in commands(then)[:2] if holds else ():
            if (
                words[0] not in ("do", *QUESTIONS)
                and words[-1] != "needed"
                and len(words) <= _LONGEST_COMMAND
            ):
                yield Proposal(("should", *words), min(0.65, confidence))
    elif last.type in JUMPS:
        if all(reading.nouns.text(value) in ("null", "false") for value in code_in(last)):
            each = _element_around(reading, choice) if last.type == "continue_statement" else ()
            verb = (
                ("process",) if not holds else ("stop", "at") if last.type == "break_statement" else ("skip",)
            )
            yield Proposal(("should", *verb, *(each or subject)), 0.65 if each else 0.4)
    elif holds and len(assigned := [name for name in then.effects.origins if name]) == 1:
        noun = then.nouns.of_variable(assigned[0])
        if noun and then.nouns.types[assigned[0]] != "boolean":
            yield Proposal(("should", "update", *noun), 0.4)


def _element_around(reading: Reading, node: Node) -> Words:
    holder = node.parent
    while holder and holder.type not in ("enhanced_for_statement", "for_statement", "while_statement"):
        holder = holder.parent
    return heading_of(reading.nouns, holder, None).case if holder else ()
