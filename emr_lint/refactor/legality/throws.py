"""The new method's `throws` clause.

It names what the resolved calls throw. For a call that cannot be resolved the code still tells something: it
compiles, so whatever the call throws is handled around it, here and wherever else the same call stands.
"""

import re
from collections.abc import Hashable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from tree_sitter import Node

from emr_lint.java.lexical import tokens
from emr_lint.java.syntax import (
    ancestors,
    annotations_of,
    child_of_kind,
    code_in,
    part,
    without_parentheses,
)
from emr_lint.refactor.document import Document
from emr_lint.refactor.legality.library_calls import may_throw
from emr_lint.refactor.legality.site import Site
from emr_lint.semantics.typer.exceptions import (
    TRIES,
    Thrown,
    caught_by,
    covers,
    is_catch_all,
    is_checked,
    rethrown_clause,
    thrown_in,
)
from emr_lint.semantics.typer.shapes import CALLS, FUNCTIONS, arguments_of, jumps_in
from emr_lint.semantics.types import THROWABLE, UNKNOWN, ClassType, Type, is_known

_MOST_OTHER_CALLS = 12
_THROWS_THROWABLE = re.compile(rb"throws\s[\w\s.,]*\bThrowable\b")
_THROW_OF_NAME = re.compile(rb"(?<![\w$\x80-\xff])throw[\s\0(]+([\w$\x80-\xff]+)[\s\0)]*;")


class _Handled(NamedTuple):
    """The checked exceptions that may be thrown at some place, and whether those are known to be all."""

    types: list[Type]
    is_complete: bool


def throws_of(site: Site, nodes: list[Node]) -> list[str]:
    typer, handled = site.typer, _handled_at(site.document, site.selection.last)
    needed = list(_rethrown_types(site, handled))
    if handled.is_complete and not handled.types:
        return []
    for thrown in thrown_in(typer, nodes):
        if not covers(typer, needed, thrown.type):
            needed += _to_declare(site, thrown, handled, needed)
            if handled.is_complete and all(each in needed for each in handled.types):
                break
    order = list(dict.fromkeys(type for type in [*handled.types, *needed] if type in needed))
    widest = [type for type in order if not covers(typer, [other for other in order if other != type], type)]
    return list(dict.fromkeys(_spelt(site, type, handled) for type in widest))


def is_handled_at(site: Site, types: Sequence[Type]) -> bool:
    """Whether a call in the selection's place may throw these."""
    handled = _handled_at(site.document, site.selection.last).types
    return all(is_checked(site.typer, each) is False or covers(site.typer, handled, each) for each in types)


def _to_declare(site: Site, thrown: Thrown, handled: _Handled, needed: list[Type]) -> list[Type]:
    typer, type = site.typer, thrown.type
    if is_known(type) and is_checked(typer, type):
        if covers(typer, handled.types, type) or not handled.is_complete:
            return [type]
        # It would not compile, so an override that cannot be read must throw less.
        narrower = (
            each
            for each in handled.types
            if isinstance(type, ClassType) and typer.hierarchy.is_subclass(each, type) is not False
        )
        return [each for each in narrower if not covers(typer, thrown.caught, each)]
    if is_catch_all(thrown.caught) and not any(
        getattr(each, "name", "") == "java.lang.Throwable" for each in handled.types
    ):
        return []
    is_exact = is_known(type) and not thrown.caught
    if is_exact and type in handled.types:
        return [type]
    possible = [
        each
        for each in handled.types
        if not covers(typer, thrown.caught, each) and may_throw(site.typer, thrown.site, each)
    ]
    if handled.is_complete and all(covers(typer, needed, each) for each in possible):
        return []
    limits = _Handled(possible, handled.is_complete)
    for other in chain(_declared_by_overloads(site, thrown), _handled_elsewhere(site, thrown.site)):
        limits = _within_both(site, limits, other)
        if limits == ([], True):
            return []
    if is_exact:
        return [type]
    if not limits.is_complete:
        site.refuse("unknown-exceptions")
    guessed = [each for each in limits.types if not covers(typer, thrown.caught, each)]
    if THROWABLE in guessed and not _is_throwable_usual(site):
        site.refuse("unknown-exceptions")
    site.may_throw_less |= bool(guessed)
    return guessed


def _is_throwable_usual(site: Site) -> bool:
    """Few calls need it and checkers forbid it, so the file or the lambda's interface must have it."""
    method = site.typer.function_of(site.lambdas[0]) if site.lambdas else None
    return bool((method and THROWABLE in method.thrown) or _THROWS_THROWABLE.search(site.unit.code))


def _declared_by_overloads(site: Site, thrown: Thrown) -> Iterator[_Handled]:
    """For a call that must mean one of some known methods."""
    call = thrown.site
    choice = site.typer.calls.choice(call) if call.type == "method_invocation" else None
    if choice and choice.is_sure:
        types = [type for method in choice.methods for type in method.thrown]
        if all(isinstance(each, ClassType) for each in types):
            yield _Handled([each for each in types if is_checked(site.typer, each) is not False], True)


def _within_both(site: Site, one: _Handled, other: _Handled) -> _Handled:
    """An exception that both handle is one of these."""
    if not one.is_complete:
        return one if not other.is_complete or other.types else other
    hierarchy, types = site.typer.hierarchy, []
    for mine in one.types:
        related = [
            theirs
            for theirs in other.types
            if not isinstance(mine, ClassType)
            or not isinstance(theirs, ClassType)
            or hierarchy.is_subclass(mine, theirs) is not False
            or hierarchy.is_subclass(theirs, mine) is not False
        ]
        are_narrower = all(
            covers(site.typer, [mine], each) and isinstance(each, ClassType) for each in related
        )
        types += related if are_narrower else [mine]
    return _Handled(types, True)


def _handled_elsewhere(site: Site, node: Node) -> Iterator[_Handled]:
    """Wherever the file has the same call or `throw`."""
    made = without_parentheses(code_in(node)[0]) if node.type == "throw_statement" else node
    name = made.child_by_field_name("name") or made.child_by_field_name("type")
    if made.type not in CALLS or name is None or child_of_kind(made, "class_body"):
        return
    document, key = site.document, _identity(site.document, node)
    word, places = document.file.text(name), list[Node]()
    offset = -1
    while len(places) < _MOST_OTHER_CALLS and (offset := site.unit.code.find(word, offset + 1)) >= 0:
        found = document.file.root.descendant_for_byte_range(offset, offset + len(word))
        other = found and found.parent
        if (
            other
            and other.type == made.type
            and other != made
            and found
            and found.end_byte - offset == len(word)
            and found.start_byte == offset
        ):
            places.append(other if made == node else other.parent or other)
    for other in places:
        handled = _handled_at(document, other) if other.type == node.type else _Handled([], False)
        if handled.is_complete and _identity(document, other) == key:
            yield handled


def _identity(document: Document, node: Node) -> Hashable:
    """Equal for two calls only if they mean the same method, as far as can be told without it."""
    typer = document.typer
    if node.type == "throw_statement":
        return typer.type_of(code_in(node)[0])
    qualifier = node.child_by_field_name("object")
    if qualifier is not None:
        holder: Hashable = _type_or_text(document, qualifier, typer.receiver(qualifier, node)[0])
    else:
        holder = (
            next(document.unit.classes_around(node.start_byte)).name
            if node.type == "method_invocation"
            else None
        )
    return holder, *(
        _type_or_text(document, each, typer.type_before_target(each)) for each in arguments_of(node)
    )


def _type_or_text(document: Document, node: Node, type: Type) -> Hashable:
    if is_known(type) and not document.typer.depends_on_target(node):
        return type
    if node.type in CALLS:
        name = node.child_by_field_name("name") or part(node, "type")
        return document.file.text(name), _identity(document, node)
    # A variable of unknown type may be another one elsewhere, and what a lambda throws may be passed on.
    is_local = node.type in FUNCTIONS or (
        node.type == "identifier" and document.typer.variables.meant_by(node)
    )
    return node.id if is_local else tuple(tokens(document.file.text(node)))


def _handled_at(document: Document, node: Node) -> _Handled:
    around = ancestors(node, document.file.root)
    end = next(
        (
            at
            for at, each in enumerate(around)
            if each.type
            in (
                "lambda_expression",
                "class_body",
                "enum_body_declarations",
                "enum_body",
                "interface_body",
                "program",
            )
        ),
    )
    is_lambda = around[end].type == "lambda_expression"
    handled = _declared_by(document, around[end] if is_lambda else ([node, *around])[end])
    for inner, holder in reversed(list(zip([node, *around], around[:end], strict=False))):
        if holder.type in TRIES and inner.type != "finally_clause":
            handled = _inside_try(document, holder, handled, has_catches=inner.type != "catch_clause")
    checked = [type for type in dict.fromkeys(handled.types) if is_checked(document.typer, type) is not False]
    return _Handled(checked, handled.is_complete)


def _declared_by(document: Document, function: Node) -> _Handled:
    typer = document.typer
    if function.type == "lambda_expression":
        method = typer.function_of(function)
        declared = method and typer.hierarchy.function(typer.hierarchy.own_type(method.owner))
        # An interface may leave what it throws to be inferred from the lambda.
        is_fixed = bool(declared and all(isinstance(each, ClassType) for each in declared.thrown))
        return _Handled(list(method.thrown) if method and is_fixed else [], is_fixed)
    clause = child_of_kind(function, "throws")
    types = list(map(document.unit.type_of, code_in(clause))) if clause else []
    # An instance initializer may throw whatever all the constructors declare.
    is_instance_code = function.type == "block" or (
        function.type == "field_declaration" and b"static" not in document.file.text(function.children[0])
    )
    if is_instance_code:
        owner = next(document.unit.classes_around(function.start_byte))
        return _Handled(
            [], bool(owner.simple_name) and any(not each.thrown for each in owner.methods("<init>"))
        )
    return _Handled(
        types, "SneakyThrows" not in annotations_of(document.data, function) and UNKNOWN not in types
    )


def _inside_try(document: Document, statement: Node, outer: _Handled, *, has_catches: bool) -> _Handled:
    typer, added, is_complete = document.typer, list[Type](), outer.is_complete
    for clause in reversed(code_in(statement)):
        if clause.type == "finally_clause":
            # One that never finishes swallows every exception.
            is_complete &= not _may_not_finish(code_in(clause)[0])
        elif clause.type == "catch_clause" and has_catches:
            new = [
                type
                for type in caught_by(typer, clause)
                if is_checked(typer, type) is not False and not covers(typer, outer.types, type)
            ]
            rethrows = _rethrows(document, clause) if new else []
            if not rethrows:
                added = new + added
                is_complete |= is_catch_all(new)
            # What such a clause catches it throws again, so the outer types cover it, and its own would be
            # too wide. So would those of a later clause, as this one would get them first.
            elif added or any(_is_guarded(each, clause) for each in rethrows):
                return _Handled(outer.types, False)
    return _Handled(outer.types + added, is_complete)


def _may_not_finish(block: Node) -> bool:
    last = code_in(block)[-1:]
    if not last or last[0].type in ("expression_statement", "local_variable_declaration"):
        return False
    if last[0].type == "if_statement" and not last[0].child_by_field_name("alternative"):
        return False
    kinds = ("return_statement", "break_statement", "continue_statement", "yield_statement")
    return any(next(jumps_in(block, kind), None) for kind in kinds) or _has_throw(last[0])


def _has_throw(node: Node) -> bool:
    return next(jumps_in(node, "throw_statement"), None) is not None or node.type in (
        "while_statement",
        "do_statement",
    )


def _rethrown_names(document: Document, start: int, end: int) -> Iterator[tuple[Node, Node]]:
    """Each catch parameter that is thrown in a span, with its clause."""
    for throw in _THROW_OF_NAME.finditer(document.unit.code, start, end):
        name = document.file.root.descendant_for_byte_range(*throw.span(1))
        if name and (clause := rethrown_clause(document.typer, name)):
            yield name, clause


def _rethrows(document: Document, clause: Node) -> list[Node]:
    return [name for name, own in _rethrown_names(document, *clause.byte_range) if own == clause]


def _is_guarded(throw: Node, clause: Node) -> bool:
    """Whether something within the catch clause may stop what it throws from leaving."""
    return any(node.type in (*TRIES, "lambda_expression", "class_body") for node in ancestors(throw, clause))


def _rethrown_types(site: Site, handled: _Handled) -> Iterator[Type]:
    """As a parameter, a caught exception is no longer known to be only what its try block throws."""
    for name, clause in _rethrown_names(site.document, *site.selection.span):
        if not site.selection.holds(clause.start_byte):
            variable = site.typer.variables.meant_by(name)
            assert variable
            type = site.typer.variables.type_of(variable)
            is_handled = is_checked(site.typer, type) is False or covers(site.typer, handled.types, type)
            if not is_handled or any(
                each.type in (*TRIES, "lambda_expression") for each in ancestors(name, clause)
            ):
                site.refuse("rethrow", 1 << site.index_of(variable))
            elif is_checked(site.typer, type) is not False:
                yield type


def _spelt(site: Site, type: Type, handled: _Handled) -> str:
    wider = [each for each in handled.types if covers(site.typer, [each], type)]
    text = next(filter(None, map(site.speller.spell, [type, *wider])), None)
    if text is None:
        site.refuse("unknown-exceptions")
    return text or ""
