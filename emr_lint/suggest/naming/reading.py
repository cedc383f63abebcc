"""All that the namer knows of a piece."""

import re
from collections import Counter
from functools import cached_property

from tree_sitter import Node

from emr_lint.java.lexical import mask
from emr_lint.java.words import Words, words_of
from emr_lint.suggest.naming.actions import is_a_change
from emr_lint.suggest.naming.callees import calls_what_changes
from emr_lint.suggest.naming.comments import first_paragraph_is_most, sentence_of
from emr_lint.suggest.naming.effects import Effects, Origin
from emr_lint.suggest.naming.lexicon import LINKS, ONLY_VERBS, noun_of, split_name, trimmed
from emr_lint.suggest.naming.nouns import Nouns, variables_in
from emr_lint.suggest.naming.setting import (
    Heading,
    comment_above,
    destination_of,
    heading_of,
    heading_over,
    helpers_in,
)
from emr_lint.suggest.naming.verbs import CHANGING
from emr_lint.suggest.pieces import Piece

_IDENTIFIER = re.compile(r"[A-Za-z_]\w+")
_CALL = re.compile(r"(\.?)\b([a-z]\w*+)\(")
_STEP = re.compile(r"\b(\w++)(?:\+\+|--)|(?:\+\+|--)(\w+)")
_INNER_COMMENT = re.compile(rb"\s(?://|/\*+) *([A-Za-z][^\n;(=]*+)(?![;(=])")
_MESSAGE = re.compile(rb'"([A-Za-z][\w .\'-]{2,60})')
_NO_THING = re.compile(r"(?i)^boolean$|(?:StringBuilder|StringBuffer|Writer|ValidatorBuilder|Logger)$")
_MOST_BYTES = 6000
_NEARBY_BYTES = 1200
_MUCH_WORK = 2.0


class Reading:
    """`site` is where the piece's call stands, if the piece is the body of a method that exists already.

    `gives_nothing` reads the piece for what it does alone.
    """

    def __init__(
        self, piece: Piece, site: Node | None = None, own_name: str = "", gives_nothing: bool = False
    ) -> None:
        data, first, last = piece.file.source.data, piece.first, piece.last
        self.piece = piece
        of_host = [] if site else variables_in(piece.file.text(piece.method.node))
        of_result = [(piece.returns, name) for name in piece.results]
        self.nouns = nouns = Nouns(data, [*of_result, *of_host, *piece.parameters])
        self.is_expression = is_expression = piece.role == "expression"
        self.nodes = [first] if is_expression else _from_to(first, last)
        self.effects = effects = Effects(nouns, self.nodes, is_expression, split_name(piece.method.name)[0])
        code = nouns.unindented(first.start_byte, last.end_byte)
        self.size = len(code)
        self.returns = "void" if gives_nothing else piece.returns
        if piece.returns in ("?", "void") and effects.returned and not gives_nothing:
            self.returns = nouns.field(piece.method.node, "type") or "?"
        self.has_value = self.returns != "void"
        self.host_verb, self.host_noun = _verb_and_object(piece.method.name)
        if piece.method.kind == "field":
            self.host_noun = noun_of(piece.method.name)
        if piece.method.kind != "method":
            self.host_verb = "init"
        self.owner = noun_of(piece.method.owner.name.rpartition(".")[2])

        text = mask(code[:_MOST_BYTES]).decode("ascii", "replace")
        self.lower_case = text.lower()
        self.statements = text.count(";")
        self.mentions = Counter(_IDENTIFIER.findall(text))
        self.calls = [name for _, name in _CALL.findall(text)]
        self.called_verbs = {split_name(name)[0] for name in self.calls}
        self._stepped = (
            ["".join(found) for found in _STEP.findall(text)] if "++" in text or "--" in text else []
        )
        self.messages = [words_of(each.decode()) for each in _MESSAGE.findall(code, 0, _MOST_BYTES)[:6]]

        start, end = (site or first), (site or last)
        body = piece.method.body
        before, after = (
            nouns.unindented(body.start_byte, start.start_byte),
            nouns.unindented(end.end_byte, body.end_byte),
        )
        rest = before[-_NEARBY_BYTES:] + after[:_NEARBY_BYTES]
        self.statements_left = data.count(b";", *body.byte_range) - data.count(
            b";", start.start_byte, end.end_byte
        )
        self.rest_of_host = rest.decode("ascii", "replace").replace(own_name or "\0", "")
        self.neighbours = [name for dot, name in _CALL.findall(self.rest_of_host) if not dot]
        self.helpers = helpers_in(data) - {own_name}

        above = comment_above(nouns, start) or (comment_above(nouns, first) if site else "")
        self.comment = sentence_of(above) if above and first_paragraph_is_most(code) else None
        inner = _INNER_COMMENT.findall(code, 0, _MOST_BYTES)[:4]
        self.inner_comments = [words_of(each.decode(errors="replace")) for each in inner]
        # From comments that speak for only some of the piece, or for more than it.
        self.far_words = self.inner_comments[2:] + ([] if self.comment else [words_of(above[:100])])
        self.is_in_host = site is None
        self.heading, self.fills_block = heading_over(nouns, start, end)
        self.own_heading = self._own_heading()
        self.destination = destination_of(nouns, first) if is_expression else ()

        self.weight = sum(action.weight for action in effects.actions)
        self.changes = list(filter(is_a_change, effects.actions))
        is_validating = sum(action.verb in ("validate", "check") for action in effects.actions) > 1
        self.is_pure = (
            not self.changes
            and not is_validating
            and not effects.is_cut_short
            and not self._hides_a_change(text)
        )
        self.is_query = self.has_value and self.is_pure
        self.origins: list[Origin] = [
            origin for name in (*piece.results, "") for origin in effects.origins.get(name, ())
        ]
        # What a call such as `createTransfer` makes may outlive the piece.
        self.creations = [
            each for found in effects.origins.values() for each in found if each.verb == "create"
        ]

    def share(self, kinds: frozenset[str]) -> float:
        """How much of what the piece does is of these kinds."""
        return sum(action.weight for action in self.effects.actions if action.kind in kinds) / (
            self.weight or 1
        )

    @property
    def may_give_nothing(self) -> bool:
        return self.piece.role == "or null" or ("null" in self.mentions and bool(self.effects.loops))

    @property
    def is_arm(self) -> bool:
        """Whether it is all that is done for one kind of case."""
        return self.fills_block and self.heading.is_kind

    @property
    def is_mostly_a_loop(self) -> bool:
        return any(each.bytes * 2 > self.size for each in self.effects.loops)

    @property
    def inputs(self) -> list[tuple[str, str]]:
        """The parameters, the most used first, without flags and what merely collects the outcome."""
        things = [
            each
            for each in self.piece.parameters
            if not _NO_THING.search(each[0]) and each[1] not in self.piece.results
        ]
        return sorted(things, key=lambda parameter: -self.mentions[parameter[1]])

    @property
    def subject(self) -> Words:
        """The plainest thing to say that the piece is about."""
        nouns = (self.nouns.of_variable(name) for _, name in self.inputs)
        return next(filter(None, nouns), ()) or self.host_noun or self.owner or ("input",)

    @cached_property
    def series(self) -> list[Words]:
        """The cases of a piece that is mostly a row of `if`s, as when it copies or checks many fields."""
        choices = [node for node in self.nodes if node.type == "if_statement"]
        others = [
            node for node in self.nodes if node.type not in ("if_statement", "local_variable_declaration")
        ]
        is_most = self.nouns.size(*choices) * 2 > self.size > self.nouns.size(*others) * 4
        if len(choices) < 2 or not is_most or self.share(frozenset({"set", "check", "update"})) < 1 / 3:
            return []
        headings = [
            heading_of(self.nouns, node, node.child_by_field_name("consequence")) for node in choices[:3]
        ]
        return list(dict.fromkeys(each.case if each.is_kind else each.subject for each in headings))

    @property
    def is_value_incidental(self) -> bool:
        """Whether the result is merely a variable that later code needs, of a piece that is there to act."""
        results = self.piece.results
        nouns = [self.nouns.of_variable(name) for name in results]
        other_work = sum(action.weight for action in self.changes if action.target not in nouns)
        mentions = sum(self.mentions[name] for name in results)
        return bool(results) and other_work >= _MUCH_WORK and other_work > mentions * 0.6

    def as_command(self) -> "Reading":
        """The same code, read for what it does alone."""
        return Reading(self.piece._replace(role="statements", results=()), gives_nothing=True)

    def _hides_a_change(self, code: str) -> bool:
        """In a condition, an argument or a method that it calls, where `Effects` does not look."""
        filled = {action.verb for action in self.effects.fillings}
        steps_a_field = any(name not in self.nouns.types for name in self._stepped)
        return (
            steps_a_field
            or not (CHANGING - filled).isdisjoint(self.called_verbs)
            or self.effects.tries_a_change(returns_an_answer=self.returns == "boolean")
            or calls_what_changes(self.piece, code)
        )

    def _own_heading(self) -> Heading:
        """Of an `if` without `else`, or a `switch`, that is most of the piece."""
        main = max(self.nodes, key=self.nouns.size)
        if self.nouns.size(main) * 3 < self.size * 2:
            return Heading()
        if main.type == "switch_expression":
            return Heading("switch", (), self.nouns.of(main.child_by_field_name("condition")))
        if main.type != "if_statement":
            return Heading()
        heading = heading_of(self.nouns, main, main.child_by_field_name("consequence"))
        return Heading("choice", (), heading.subject) if main.child_by_field_name("alternative") else heading


def _verb_and_object(name: str) -> tuple[str, Words]:
    """`validateForUpdate` has no object, and the first word of `unheardOf` may be an unlisted verb."""
    words, (verb, noun) = words_of(name), split_name(name)
    if not verb and words[:1] == noun[:1]:
        noun = trimmed(noun[1:])
    is_object = noun and noun[0] not in ONLY_VERBS and not (verb and LINKS.intersection(words[1:2]))
    return verb, noun if is_object else ()


def is_statement(node: Node) -> bool:
    return node.type.endswith(("statement", "declaration", "block"))


def _from_to(first: Node, last: Node) -> list[Node]:
    nodes = [first]
    while nodes[-1].end_byte < last.end_byte and (following := nodes[-1].next_named_sibling):
        nodes.append(following)
    return [node for node in nodes if not node.is_extra] or [first]
