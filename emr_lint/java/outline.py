"""Finds methods by their braces, so that a caller can spare the parser those it does not need.

The outline only ever saves time. It lists a method only when the parser would lose nothing else by
skipping it, and lists none in a file that shows a sign of damage.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from emr_lint.java.lexical import mask, size

_DEEPEST_BLOCK = 24
BLOCK = re.compile(rb"\{[^{}]*+(?>(?:" * _DEEPEST_BLOCK + rb"\{[^{}]*+\}" + rb"[^{}]*+)*)\}" * _DEEPEST_BLOCK)
_TYPE_HEAD = re.compile(rb"\b(class|interface|enum|record)[\s\0]+[\w$]")
_METHOD_HEAD = re.compile(rb"\)[\s\0]*+(?:throws[\s\0][\w$.,\s\0]++)?\Z")
_OTHER_HEAD = re.compile(rb"\b(?:new\b|switch\b|record[\s\0]+[\w$])")
_ANONYMOUS_CLASS = re.compile(rb"new[\s\0][^;{]*+\{")
_ARRAY_HEAD = re.compile(rb"=[\s\0]*+(?:new [\w$.]++[\s\[\]]++)?\Z")
_BLANK = re.compile(rb"\s*+\0*+[\s\0]*+")
# Without these, sound code leaves only its brackets.
_PLAIN_CODE = bytes(range(32, 127)).translate(None, b"#\\`'\"(){}") + b"\0\t\n\f"
# Leaving out less than this costs the parser more than it saves.
_LEAST_FILLER = 200


class MethodSpan(NamedTuple):
    """A method, constructor or static block. With a `size` of 0, a stretch that holds none.

    `start` is where the member before it ends, so its comments are inside. `head` is its code up to the body.
    """

    start: int
    end: int
    size: int
    head: tuple[int, int] = (0, 0)


class Outline(NamedTuple):
    """`members` are the methods of named types that hold no type of their own.

    `is_complete` says that the file declares a type, and has no logic outside them.
    `filler` has the longer stretches of imports, fields and array elements that hold no logic.
    """

    members: list[MethodSpan]
    is_complete: bool = False
    filler: Sequence[MethodSpan] = ()


def outline(data: bytes) -> Outline:
    code = mask(data)
    brackets = code.translate(None, _PLAIN_CODE)
    if b"\0" in data or brackets.strip(b"(){}") or b"=======" in code or not _is_balanced(brackets):
        return Outline([])
    members, filler = [], []
    position = other_blocks = types = 0
    at_boundary, in_enum_constants = True, False
    while (brace := code.find(b"{", position)) >= 0:
        start = max(code.rfind(b";", position, brace), code.rfind(b"}", position, brace)) + 1
        if start:
            if start - position >= _LEAST_FILLER:
                filler += _whole_statements(code, position, start, at_boundary and not in_enum_constants)
            at_boundary, in_enum_constants = True, False
        else:
            start = position
        head = code[_BLANK.match(code, start).end() : brace]  # type: ignore[union-attr]
        is_method = _is_method_head(head)
        if not is_method and (kind := _declared_type(head)) and _is_balanced(head):
            position, types = brace + 1, types + 1
            at_boundary, in_enum_constants = True, kind[1] == b"enum"
            continue
        block = BLOCK.match(code, brace)
        if block is None:
            return Outline([])
        body, position = block[0], block.end()
        is_method = (is_method or head.rstrip() == b"static") and not in_enum_constants
        if is_method and at_boundary and not _holds_a_type(body):
            members.append(MethodSpan(start, position, size(body), (brace - len(head), brace)))
        elif not _is_plain_array(head, body):
            other_blocks += 1
        elif len(body) >= _LEAST_FILLER:
            filler.append(MethodSpan(brace + 1, position - 1, 0))
        at_boundary = is_method or not head
    # A lambda needs no block, and one in a field is checked too.
    edges = [0, *(offset for member in members for offset in member[:2]), len(code)]
    between = zip(edges[::2], edges[1::2], strict=True)
    has_logic = other_blocks > 0 or any(code.find(b"->", a, b) >= 0 for a, b in between if a < b)
    filler = [each for each in filler if code.find(b"->", each.start, each.end) < 0]
    return Outline(members, types > 0 and not has_logic, filler)


def without_bodies(data: bytes) -> bytes:
    """A text that declares the same. The outline's members lose their statements and their Javadoc."""
    pieces: list[bytes] = []
    position = 0
    for start, end, _, (head, body) in outline(data).members:
        pieces += (data[position:start], b"\n", data[head:body], b"{}")
        position = end
    return b"".join([*pieces, data[position:]])


def _holds_a_type(body: bytes) -> bool:
    return body.find(b"{", 1) > 0 and bool(_ANONYMOUS_CLASS.search(body) or _declared_type(body))


def _whole_statements(code: bytes, start: int, end: int, at_boundary: bool) -> list[MethodSpan]:
    """Those in a stretch that opens no block, after the last type that closes there."""
    first = code.rfind(b"}", start, end) + 1 or (start if at_boundary else code.find(b";", start) + 1)
    return [MethodSpan(first, end, 0)] if first < end else []


def _is_plain_array(head: bytes, body: bytes) -> bool:
    return bool(_ARRAY_HEAD.search(head)) and b"(" not in body


def _is_balanced(code: bytes) -> bool:
    return code.count(b"{") == code.count(b"}") and code.count(b"(") == code.count(b")")


def _declared_type(code: bytes) -> re.Match[bytes] | None:
    # Substring tests are many times faster than the pattern, and nearly always settle it.
    if b"class" in code or b"interface" in code or b"enum" in code or b"record" in code:
        return _TYPE_HEAD.search(code)
    return None


def _is_method_head(head: bytes) -> bool:
    may_be_other = b"new" in head or b"switch" in head or b"record" in head
    return bool(_METHOD_HEAD.search(head)) and not (may_be_other and _OTHER_HEAD.search(head))
