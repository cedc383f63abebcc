"""Finds other copies of some code in its class, and private methods that already have that code."""

from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import filterfalse, islice
from typing import NamedTuple

from tree_sitter import Node

from emr_lint.java.declarations import Method, read_java
from emr_lint.java.lexical import RESERVED, tokens
from emr_lint.java.parser import walk
from emr_lint.java.source import Source
from emr_lint.java.syntax import (
    WORD,
    as_bytes,
    child_of_kind,
    code_in,
    has_modifier,
    modifiers,
    parameters_of,
    part,
)
from emr_lint.refactor.document import Document
from emr_lint.refactor.edits import TextChange
from emr_lint.refactor.legality import Graded
from emr_lint.refactor.legality.throws import is_handled_at
from emr_lint.refactor.rewrite import rewrite
from emr_lint.refactor.rewrite.extraction import rewrite_as_call
from emr_lint.refactor.selection import Selection, of_expression, of_run
from emr_lint.semantics.bindings import Bindings
from emr_lint.semantics.flow.runs import run_of

# Less than this is an idiom, and sharing it would tie unrelated methods together.
_FEWEST_TOKENS = 14
_MOST_HOSTS_SEARCHED = 40
_HARMLESS_ANNOTATIONS = (b"@Nullable", b"@SuppressWarnings", b"@NonNull", b"@Nonnull", b"@NotNull")


class _Shape(NamedTuple):
    """Code apart from layout and the names of its variables. `order` has those names as they first appear."""

    tokens: tuple[bytes, ...]
    order: list[str]


def _shape(data: bytes, bindings: Bindings, start: int, end: int) -> _Shape:
    places = (
        bindings.reads
        | bindings.writes
        | {each.identifier.start_byte: index for index, each in enumerate(bindings.variables) if index}
    )
    numbers: dict[int, int] = {}
    pieces = []
    for offset in sorted(each for each in places if start <= each < end):
        variable = bindings.variables[places[offset]]
        # A field of a class in the code is also named after dots, where the binder does not follow it.
        if variable.kind not in ("field", "type"):
            pieces += [data[start:offset], b" $%d " % numbers.setdefault(places[offset], len(numbers))]
            start = offset + len(as_bytes(variable.name))
    words = [word for word in tokens(b"".join([*pieces, data[start:end]])) if word != b"final"]
    return _Shape(tuple(words), [bindings.variables[index].name for index in numbers])


def _fixed_tokens(graded: Graded) -> list[bytes]:
    """Those that every copy has too, in order. None, for code that is too short to share."""
    flow, selection = graded.site.flow, graded.selection
    free = {b"final", *(as_bytes(each.name) for each in flow.variables)}
    words = tokens(flow.file.source.data[selection.first.start_byte : selection.last.end_byte])
    return [word for word in words if word not in free] if len(words) >= _FEWEST_TOKENS else []


def _marks(fixed: list[bytes]) -> list[bytes]:
    """The words to search for, the longest first."""
    if not fixed:
        return []
    marks = {word for word in fixed if word[:1].isalpha() or word[:1] == b'"'}
    # A declaration that becomes a `return` loses its type, and jumps change.
    return sorted(marks - RESERVED or marks or {b";"}, key=lambda word: (-len(word), word))


def _members_with(graded: Graded, words: list[bytes]) -> Iterator[Method]:
    """The class's members that have these in this order, outside the selection."""
    site, selection = graded.site, graded.selection
    data, body = site.data, site.owner.declared.body
    for method in site.document.file.methods:
        if method.owner.body == body:
            start, end = method.node.byte_range
            if method.node != site.host.node:
                has_them = _has_in_order(data, start, end, words)
            else:
                around = (start, selection.start), (selection.end, end)
                has_them = any(_has_in_order(data, *span, words) for span in around)
            if has_them:
                yield method


def _has_in_order(data: bytes, start: int, end: int, words: list[bytes]) -> bool:
    for word in words:
        if (start := data.find(word, start, end)) < 0:
            return False
        start += len(word)
    return True


def copies_of(graded: Graded) -> list[tuple[int, int]]:
    """The spans of the same code elsewhere in the class, whatever its variables are called."""
    site, selection = graded.site, graded.selection
    marks = _marks(fixed := _fixed_tokens(graded))
    hosts = list(islice(_members_with(graded, fixed), _MOST_HOSTS_SEARCHED)) if fixed else []
    if not hosts:
        return []
    wanted = _shape(site.data, site.flow.bindings, selection.first.start_byte, selection.last.end_byte).tokens
    found: list[tuple[int, int]] = []
    for host in hosts:
        flow = site.document.flow(host)
        for other in _lookalikes(site.document, host, selection):
            span = other.first.start_byte, other.last.end_byte
            is_free = not any(start < span[1] and span[0] < end for start, end in [selection.span, *found])
            if (
                is_free
                and site.data.find(marks[0], *span) >= 0
                and _shape(site.data, flow.bindings, *span).tokens == wanted
            ):
                found.append(other.span)
    return found


def _lookalikes(document: Document, host: Method, selection: Selection) -> Iterator[Selection]:
    if selection.run is None:
        kind, count = selection.first.type, selection.first.descendant_count
        nodes = walk(host.body) if selection.first == selection.last else ()
        yield from (
            of_expression(each) for each in nodes if each.type == kind and each.descendant_count == count
        )
        return
    flow, sizes = document.flow(host), [(each.node.type, each.size) for each in selection.run.statements]
    heading = _heading(document, selection)
    for block in flow.blocks:
        own = [(each.node.type, each.size) for each in block.statements]
        for first in range(len(own) - len(sizes) + 1):
            if own[first] == sizes[0] and own[first : first + len(sizes)] == sizes:
                run = run_of(block, first, first + len(sizes) - 1)
                # A comment above a copy stays there, unless it is the one that has moved.
                with_comment = of_run(flow, run)
                yield (
                    with_comment
                    if _heading(document, with_comment) == heading
                    else of_run(flow, run, takes_comment=False)
                )


def _heading(document: Document, selection: Selection) -> list[bytes]:
    return document.data[selection.start : selection.first.start_byte].split()


def call_of_existing(graded: Graded, only: str | None = None) -> tuple[Method, list[TextChange]] | None:
    """The private method that the selection would become, and the changes that call it instead."""
    site = graded.site
    marks = _marks(_fixed_tokens(graded)) if only is None else []
    if (not only and not marks) or site.inner_classes:
        return None
    rivals = [
        method
        for method in _members_with(graded, marks[:1])
        if method.kind == "method"
        and method.node != site.host.node
        and only in (None, method.name)
        and len(parameters_of(method.node)) == len(graded.signature.parameters)
    ]
    can_stand_in = partial(_can_stand_in, graded)
    if not any(map(can_stand_in, rivals)) or graded.signature.result.form == "record":
        return None
    # Both are compared as methods, so that all that the rewrite does to the lines is compared too.
    code = rewrite(graded, "own", as_written=True).code
    own = Document(read_java(Source(as_bytes(f"class Holder {{\n{code}\n}}"))))
    if not own.file.methods:
        return None
    signs = _signs_and_literals(own.file.text(own.file.methods[0].body))
    rivals = [each for each in rivals if _signs_and_literals(site.document.file.text(each.body)) == signs]
    if not (rivals := list(filter(can_stand_in, rivals))):
        return None
    mine = _as_method(own, own.file.methods[0])
    for method in rivals:
        theirs = _as_method(site.document, method)
        if mine.key == theirs.key and _keeps_comments(graded, method):
            names = dict(
                zip(mine.positions, (slot.name for slot in graded.signature.parameters), strict=True)
            )
            return method, rewrite_as_call(
                graded, method.name, [names[position] for position in theirs.positions]
            )
    return None


@lru_cache(maxsize=256)
def _signs_and_literals(body: bytes) -> list[bytes]:
    """What copies have in common, as far as that can be told without binding their names."""
    return list(filterfalse(WORD.match, tokens(body)))


def _can_stand_in(graded: Graded, method: Method) -> bool:
    site, node = graded.site, method.node
    marks = [site.document.file.text(each) for each in modifiers(node) if each.is_named and not each.is_extra]
    is_plain = (
        has_modifier(node, "private")
        and not has_modifier(node, "synchronized")
        and len(site.owner.method_nodes[method.name]) == 1
    )
    is_callable = has_modifier(node, "static") or "static" not in graded.signature.modifiers
    is_same_kind = has_modifier(node, "static") == ("static" in graded.signature.modifiers) or not (
        graded.signature.needs_type_arguments or site.is_whole_lambda_body
    )
    if not (
        is_plain
        and is_callable
        and is_same_kind
        and all(mark.startswith(_HARMLESS_ANNOTATIONS) for mark in marks)
    ):
        return False
    clause = child_of_kind(node, "throws")
    declared = {site.flow.spell(each) for each in code_in(clause)} if clause else set()
    # A catch around the call must still have something to catch, and nothing new may escape.
    return declared >= {*graded.signature.throws} and is_handled_at(site, site.owner.method_of(node).thrown)


def _keeps_comments(graded: Graded, method: Method) -> bool:
    """Comments within the lines would be lost, unless the method has them too."""
    file, selection = graded.site.document.file, graded.selection
    comments = [node for each in selection.nodes for node in walk(each) if node.is_extra]
    between = [
        node
        for node in (selection.first.parent.children if selection.first.parent else ())
        if node.is_extra and selection.holds(node.start_byte)
    ]
    theirs = b" ".join(file.text(method.node).split())
    return all(b" ".join(file.text(each).split()) in theirs for each in comments + between)


class _MethodShape(NamedTuple):
    """`positions` says of each parameter, in order, how many variables appear in the body before it."""

    key: object
    positions: list[int]


def _as_method(document: Document, method: Method) -> _MethodShape:
    flow = document.flow(method)
    body = _shape(document.data, flow.bindings, *method.body.byte_range)
    parameters = [each for each in flow.variables if each.kind == "parameter"]
    positions = [body.order.index(each.name) if each.name in body.order else -1 for each in parameters]

    def words(node: Node | None) -> list[bytes]:
        return tokens(document.file.text(node)) if node else []

    types = sorted(
        zip(positions, ((each.written or "").replace(" ", "") for each in parameters), strict=True)
    )
    header = words(part(method.node, "type")), words(method.node.child_by_field_name("type_parameters"))
    return _MethodShape((body.tokens, types, header), positions)
