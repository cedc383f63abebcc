"""Looks into the methods of the same class that a piece calls, for changes that their names leave open."""

import re

from emr_lint.java.declarations import JavaFile, Method
from emr_lint.java.syntax import code_in
from emr_lint.suggest.naming.actions import is_a_change
from emr_lint.suggest.naming.effects import Effects
from emr_lint.suggest.naming.lexicon import QUESTIONS, split_name
from emr_lint.suggest.naming.nouns import Nouns, variables_in
from emr_lint.suggest.naming.verbs import ASKING, MAKING
from emr_lint.suggest.pieces import Piece

_OWN_CALL = re.compile(r"(?:(?<![\w.])|(?<=this\.))([a-z]\w*+)\(")
# A project's `getConfig` may fill a cache, and is a query to its readers all the same.
_TAKEN_AT_THEIR_WORD = ASKING | MAKING | QUESTIONS | {"retrieve"}


def calls_what_changes(piece: Piece, code: str) -> bool:
    """`code` is the piece's, without comments and literals."""
    names = {name for name in _OWN_CALL.findall(code) if split_name(name)[0] not in _TAKEN_AT_THEIR_WORD}
    return bool(names) and any(
        _changes(piece.file, each)
        for each in piece.file.methods
        if each.name in names and each.name != piece.method.name and each.owner == piece.method.owner
    )


def _changes(file: JavaFile, method: Method) -> bool:
    nouns = Nouns(file.source.data, variables_in(file.text(method.node)))
    return any(
        is_a_change(each) and each.kind != "other" for each in Effects(nouns, code_in(method.body)).actions
    )
