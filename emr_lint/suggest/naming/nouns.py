"""What an expression or a type would be called in a method's name."""

import re
from collections.abc import Iterable
from functools import lru_cache

from tree_sitter import Node

from emr_lint.java.lexical import mask
from emr_lint.java.syntax import code_in, part
from emr_lint.java.words import Words, words_of
from emr_lint.semantics.typer.shapes import arguments_of
from emr_lint.suggest.naming.lexicon import before_link, is_telling, listed, noun_of, plural, split_name

_INDENT = re.compile(rb"\n[ \t]+")
_TYPE_NAME = re.compile(r"[A-Za-z_]\w*(?![\w.])")
_MANY = re.compile(r"(?:List|Set|Map|Collection|Iterable|Iterator|Stream|Queue|Deque|Enumeration)\b|\[\]")
# Such a call gives the same thing in another form.
_VIEWS = listed(
    """
    build clone entrySet get getKey getValue intValue iterator keySet length longValue name next orElse
    ordinal size stream toArray toList toLowerCase toString toUpperCase trim values charAt getClass collect
    filter map sorted distinct orElseThrow findFirst findAny
    """
)
_WRAPPERS = listed(
    "asList copyOf format of ofNullable parseInt parseLong requireNonNull singletonList valueOf"
)
_INSIDE = {"cast_expression": "value", "array_access": "array", "unary_expression": "operand"}
_LONGEST_ABBREVIATION = 3
_VARIABLE = re.compile(
    r"\b([A-Z]\w*+(?:<[^;(){}=]{0,120}>)?(?:\[\])*+|(?:int|long|boolean|double|float|char|byte|short|var)(?:\[\])*+)"
    r"\s+([a-z]\w*+)\s*[=;:,)]"
)


@lru_cache(maxsize=1)
def variables_in(method: bytes) -> list[tuple[str, str]]:
    """The type and name of each parameter and local, as far as a glance tells."""
    return _VARIABLE.findall(mask(method).decode("ascii", "replace"))


def holds_many(type_name: str) -> bool:
    return bool(_MANY.search(type_name)) and not type_name.endswith(("putStream", "ResultSet"))


@lru_cache(maxsize=1 << 12)
def noun_of_type(type_name: str) -> Words:
    """`List<OrderLine>` gives `order lines`."""
    names = _TYPE_NAME.findall(type_name)
    words = noun_of(names[-1]) if names else ()
    if len(names) > 1 and not holds_many(type_name) and not type_name.startswith("Optional"):
        return noun_of(names[0])
    return plural(words) if holds_many(type_name) and (len(names) > 1 or "[" in type_name) else words


class Nouns:
    """`types` has the declared types of the variables met so far."""

    def __init__(self, data: bytes, variables: Iterable[tuple[str, str]]) -> None:
        self.data = data
        self.types = {name: type_name for type_name, name in variables}

    def unindented(self, start: int, end: int) -> bytes:
        """Sizes are taken from this, so that a name does not depend on tabs, spaces or depth."""
        return _INDENT.sub(b"\n", self.data[start:end])

    def size(self, *nodes: Node) -> int:
        return sum(len(self.unindented(*node.byte_range)) for node in nodes)

    def text(self, node: Node) -> str:
        return self.data[node.start_byte : node.end_byte].decode("ascii", "replace")

    def field(self, node: Node, name: str) -> str:
        child = node.child_by_field_name(name)
        return self.text(child) if child else ""

    def of_variable(self, name: str) -> Words:
        """Its type speaks for a variable such as `e` or `result`."""
        words = noun_of(name)
        if len(name) > _LONGEST_ABBREVIATION and is_telling(words):
            return words
        of_type = noun_of_type(self.types.get(name, ""))
        is_word = words and words[0] in words_of(self.types.get(name, ""))
        return of_type if is_telling(of_type) and not (is_word and is_telling(words)) else words

    def of(self, node: Node | None) -> Words:
        while node:
            kind = node.type
            if kind == "identifier":
                return self.of_variable(self.text(node))
            if kind == "field_access":
                name = self.field(node, "field")
                if name != "length":
                    return noun_of(name)
                node = part(node, "object")
            elif kind == "method_invocation":
                name = self.field(node, "name")
                if name in _WRAPPERS:
                    node = next(iter(arguments_of(node)), None)
                elif name not in _VIEWS and (noun := split_name(name)[1]):
                    return before_link(noun)
                else:
                    node = node.child_by_field_name("object")
            elif kind in ("object_creation_expression", "array_creation_expression"):
                return noun_of_type(self.field(node, "type"))
            elif kind == "class_literal":
                return noun_of(self.text(node).removesuffix(".class"))
            elif kind == "string_literal":
                return noun_of(text) if len(words_of(text := self.text(node)[:80])) <= 3 else ()
            elif kind == "parenthesized_expression":
                node = code_in(node)[0]
            else:
                node = node.child_by_field_name(_INSIDE[kind]) if kind in _INSIDE else None
        return ()
