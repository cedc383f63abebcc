"""What can be told about Java without parsing it: comments, literals and tokens."""

import re

# So that damaged input is not scanned over and over, a comment or text block may lack its end, and an
# escaped quote never opens a literal.
COMMENT = rb"//[^\n]*+|/\*[^*]*+(?>(?:\*(?!/)[^*]*+)*)(?:\*/)?"
LITERAL = (
    rb'"""[^"\\]*+(?>(?:(?:\\.|"(?!""))[^"\\]*+)*)(?:""")?'
    rb'|"[^"\\\n]*+(?>(?:\\[^\n][^"\\\n]*+)*)"'
    rb"|'[^'\\\n]*+(?>(?:\\[^\n][^'\\\n]*+)*)'"
    rb"""|\\["']"""
)
_RESERVED = b"""_ abstract assert boolean break byte case catch char class const continue default do double
else enum extends false final finally float for goto if implements import instanceof int interface long native
new null package private protected public return short static strictfp super switch synchronized this throw
throws transient true try void volatile while"""
RESERVED = frozenset(_RESERVED.split())
_NOT_CODE = re.compile(b"(" + COMMENT + b"|" + LITERAL + b")", re.DOTALL)
_TOKEN = re.compile(
    rb"(?:([\w$\x80-\xff]++|%b|[-+*%%&|^!=<:]=?+|/(?![/*])|[^\s/])|%b)\s*+" % (LITERAL, COMMENT), re.DOTALL
)


def mask(data: bytes) -> bytes:
    """The same length of code, with NUL bytes in place of comments and of string and char literals."""
    parts = _NOT_CODE.split(data)
    parts[1::2] = map(bytes, map(len, parts[1::2]))
    return b"".join(parts)


def mask_again(data: bytes, old_code: bytes, start: int, end: int) -> bytes:
    """What `mask` gives, for a text that differs from that of `old_code` only in that span of the old one."""
    # A line end that is not masked lies outside any comment or text block.
    first, last = old_code.rfind(b"\n", 0, start) + 1, old_code.find(b"\n", end) + 1
    middle = mask(data[first : last + len(data) - len(old_code)]) if last else b""
    return old_code[:first] + middle + old_code[last:] if middle.endswith(b"\n") else mask(data)


def tokens(data: bytes) -> list[bytes]:
    """Words, literals and signs, for comparing code whatever its layout and comments."""
    return list(filter(None, _TOKEN.findall(data)))


def size(masked: bytes) -> int:
    """A length that ignores layout and is nearly free to take: statements, calls and blocks."""
    return len(masked) - len(masked.translate(None, b";({"))
