"""Names for code that answers yes or no. Each must read rightly in the `if` that calls it."""

from collections.abc import Iterator

from tree_sitter import Node

from emr_lint.java.syntax import code_in, part, without_parentheses
from emr_lint.java.words import Words, words_of
from emr_lint.suggest.naming.conditions import Condition, asked, condition_of
from emr_lint.suggest.naming.consequences import FAILURES, JUMPS, Commands, by_consequence
from emr_lint.suggest.naming.effects import Effects
from emr_lint.suggest.naming.lexicon import QUESTIONS, VERBS, before_link, is_telling, listed, noun_of, plural
from emr_lint.suggest.naming.ranking import Proposal
from emr_lint.suggest.naming.reading import Reading
from emr_lint.suggest.naming.verbs import ASKING

_MOST_WORDS = 7
# As the name of a flag, each of the others can be a state.
_COMMANDS = VERBS - QUESTIONS - listed("clean clear complete correct duplicate free open read set split")
_MERE_OUTCOMES = ((), ("done",), ("success",))


def for_condition(reading: Reading, commands: Commands) -> Iterator[Proposal]:
    """For an expression, or some operands of `&&` or `||`."""
    piece, nouns = reading.piece, reading.nouns
    holder, operands = _operands(piece.first, piece.last)
    condition = condition_of(nouns, operands, nouns.field(holder, "operator") if operands[1:] else "")
    yield from _stored(reading)
    yield from _worded(condition)
    yield from _summed_up(condition)
    subject = condition.subject or reading.subject
    yield from by_consequence(reading, holder, condition, commands)
    yield from _plain(subject)


def for_guards(reading: Reading, commands: Commands) -> Iterator[Proposal]:
    """For statements whose result says whether the caller goes on, or whether it leaves."""
    goes_on, tests = reading.piece.role == "goes on", reading.effects.tests
    each = reading.heading.case if reading.heading.kind in ("loop", "lambda") else ()
    to_fail, to_leave = _work_on_the_ways_out(reading)
    if not reading.is_pure and to_fail <= reading.weight * 0.9:
        yield from _attempts(commands(reading.as_command()), goes_on, to_leave * 2 > reading.weight)
        yield Proposal(("handle", *(each or reading.subject)), 0.2)
        return
    conditions = [condition_of(reading.nouns, [test], holds=not goes_on) for test in tests]
    if reading.is_pure and len(tests) == 1 and not reading.effects.loops and _is_guard(tests[0]):
        yield from _worded(conditions[0])
    subjects = [condition.subject for condition in conditions if is_telling(condition.subject)]
    subject = each or max(subjects, key=subjects.count, default=()) or reading.subject
    if not reading.is_pure:
        # It reports what it finds, which no question may do.
        yield Proposal(("validate", *subject) if goes_on else ("reject", "invalid", *subject), 0.55)
        yield Proposal(("check", *subject) if goes_on else ("fails", *subject, "check"), 0.4)
        return
    host = (reading.host_verb, *before_link(reading.host_noun))
    if reading.host_noun and reading.host_verb not in ("", *QUESTIONS) and not each and goes_on:
        yield Proposal(("can", *host), 0.65)
    if goes_on:
        yield Proposal(("should", "process", *subject), 0.65 if each else 0.5)
        yield Proposal(("can", "proceed", "with", *subject), 0.45)
    else:
        yield Proposal(("should", "skip", *subject), 0.65 if each else 0.45)
        yield Proposal(("should", "stop", "at", *subject), 0.3)


def for_statements(reading: Reading, commands: Commands) -> Iterator[Proposal]:
    """For statements that work out a boolean, which is a variable's or what the host returns."""
    if not reading.is_pure:
        # Like `Set.add`, it is named for what it does, unless that is mostly to test.
        is_check = len(reading.effects.returned) > 1 and len(reading.effects.tests) > 2 * len(reading.changes)
        if is_check:
            yield Proposal(("check", *(reading.own_heading.subject or reading.subject)), 0.45)
        for words, confidence in commands(reading.as_command()):
            yield Proposal(words, confidence * (0.4 if is_check else 1))
        return
    yield from _stored(reading)
    effects, nouns = reading.effects, reading.nouns
    answers = [nouns.text(value) for value in effects.returned]
    if len(answers) == 1 and not effects.tests and answers[0] not in ("true", "false"):
        yield from _worded(condition_of(nouns, effects.returned))
    each = next((loop.each or loop.over for loop in effects.loops), ())
    if each and answers == ["true", "false"]:
        yield Proposal(("has", "matching", *each), 0.6)
    elif each and answers == ["false", "true"]:
        yield Proposal(("are", "all", *plural(each), "accepted"), 0.45)
    case = reading.heading.case or reading.subject
    if answers and not reading.piece.results:
        # The answer is the host's own, for a narrower case.
        yield Proposal((*words_of(reading.piece.method.name), "for", *case[-2:]), 0.5)
    yield from _plain(each or case)


def _stored(reading: Reading) -> Iterator[Proposal]:
    """The variable that takes the answer has been named already."""
    for name in reading.piece.results[:1]:
        words = words_of(name)
        if words in (("found",), ("exists",), ("match",), ("matches",), ("matched",)):
            each = next((loop.each or loop.over for loop in reading.effects.loops), reading.subject)
            yield Proposal(("has", "matching", *each), 0.7)
        elif words[1:] and words[0] in QUESTIONS and not is_telling(words[1:]):
            yield Proposal(words, 0.6)
        elif len(words) == 1 and words[0] in _COMMANDS:
            yield Proposal(("should", *words, *reading.subject), 0.6)
        elif noun_of(name) not in _MERE_OUTCOMES and (
            question := asked(words, reading.subject if len(words) == 1 else ()).holds.question
        ):
            yield Proposal(question, 0.85 if len(words) > 1 else 0.6)


def _worded(condition: Condition) -> Iterator[Proposal]:
    claims = condition.essential
    questions = [claim.holds.question for claim in claims]
    if not questions or not all(questions):
        return
    if len(questions) == 1:
        yield Proposal(questions[0], 0.8)
        return
    joined = _joined(questions, condition.joint)
    if len(joined) <= _MOST_WORDS and len(questions) <= 3:
        yield Proposal(joined, 0.75 if len(joined) < _MOST_WORDS - 1 else 0.55)


def _summed_up(condition: Condition) -> Iterator[Proposal]:
    """For many tests of one sort."""
    claims, is_any = condition.essential, condition.joint == "or"
    subjects = {claim.subject for claim in claims}
    if len(claims) < 2 or not all(subjects) or not all(claim.holds.question for claim in claims):
        return
    if all(claim.guarded for claim in claims) and len({claim.holds.question[0] for claim in claims}) == 1:
        shared = [word for word in claims[0].subject if all(word in subject for subject in subjects)]
        one, trust = (tuple(shared), 0.7) if shared else (("value",), 0.4)
        if claims[0].holds.question[0] == "has":
            yield Proposal(("has", "any", *one) if is_any else ("has", "required", *plural(one)), trust)
        else:
            yield Proposal(("has", "missing", *one) if is_any else ("has", "no", *plural(one)), trust)
    elif len(subjects) == 1 and all((claim.holds if is_any else claim.fails).is_kind for claim in claims):
        yield Proposal(("is", "relevant" if is_any else "other", *claims[0].subject), 0.5)


def _joined(questions: list[Words], joint: str) -> Words:
    """`is file open` and `is file new` give `is file open or new`."""
    shortest = min(map(len, questions))
    start = next(
        (at for at in range(shortest - 1) if len({each[at] for each in questions}) > 1), shortest - 1
    )
    # A denial must not seem to reach over the joint.
    start = next((at for at, word in enumerate(questions[0][:start]) if word in ("no", "not")), start)
    shares_end = all(each[-1] == questions[0][-1] and len(each) > start + 1 for each in questions)
    middles = [each[start : len(each) - shares_end] for each in questions]
    ending = questions[0][-1:] if shares_end else ()
    return (
        *questions[0][:start],
        *middles[0],
        *(word for each in middles[1:] for word in (joint, *each)),
        *ending,
    )


def _plain(subject: Words) -> Iterator[Proposal]:
    yield Proposal(("is", *subject, "condition", "met"), 0.2)
    yield Proposal(("has", "matching", *subject), 0.2)
    yield Proposal(("matches", *subject, "condition"), 0.2)


def _attempts(commands: list[Proposal], goes_on: bool, acts_to_leave: bool) -> Iterator[Proposal]:
    """`if (tryHandleRedirect()) return;` leaves on success, and `if (!tryLoad()) return;` on failure."""
    for words, confidence in commands:
        if words[0] in ("do", *ASKING) or words[-1] == "needed":
            continue
        if goes_on != acts_to_leave:
            yield Proposal(("try", *words), confidence * 0.9)
        elif not goes_on:
            yield Proposal(("fails", "to", *words), confidence * 0.6)


def _work_on_the_ways_out(reading: Reading) -> tuple[float, float]:
    """The weight of what the guards do to report a failure, and of what else they do before they leave."""
    to_fail = to_leave = 0.0
    for test in reading.effects.tests:
        if test.parent and _is_guard(test):
            branch = part(test.parent, "consequence")
            weight = sum(action.weight for action in Effects(reading.nouns, [branch]).actions)
            if FAILURES.isdisjoint(words_of(reading.nouns.text(branch))):
                to_leave += weight
            else:
                to_fail += weight
    return to_fail, to_leave


def _is_guard(test: Node) -> bool:
    """Whether its `if` leaves exactly when it holds."""
    choice = test.parent
    if not choice or choice.child_by_field_name("alternative"):
        return False
    branch = part(choice, "consequence")
    return any(last.type in JUMPS for last in (code_in(branch)[-1:] if branch.type == "block" else [branch]))


def _operands(first: Node, last: Node) -> tuple[Node, list[Node]]:
    """The smallest expression that holds both, and its operands from the one to the other."""
    holder = first
    while holder.end_byte < last.end_byte and holder.parent:
        holder = holder.parent
    if holder == first:
        return holder, [without_parentheses(first)]
    operands, node = [], holder
    while node.type == "binary_expression" and node.end_byte > first.end_byte:
        operands.append(part(node, "right"))
        node = part(node, "left")
    return holder, [first, *reversed(operands)]
