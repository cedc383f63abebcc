"""Small readings of syntax nodes. Importing them does not load the parser."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from emr_lint.java.lexical import tokens

if TYPE_CHECKING:
    from tree_sitter import Node

# Patterns for masked code, where comments and literals are NUL bytes.
GAP = rb"[\s\0]*+"
NAME = rb"(?<![\w$\x80-\xff])[A-Za-z_$\x80-\xff][\w$\x80-\xff]*+"
WORD = re.compile(NAME)


def as_text(data: bytes) -> str:
    """Text that can be written back: bytes that are not UTF-8 survive as surrogates."""
    return data.decode("utf-8", "surrogateescape")


def as_bytes(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def names_in(text: str) -> set[str]:
    return set(map(as_text, WORD.findall(as_bytes(text))))


def has_name(code: bytes, name: str) -> bool:
    """Far quicker than `names_in`, for one name."""
    word, start = as_bytes(name), -1
    while (start := code.find(word, start + 1)) >= 0:
        if (found := WORD.match(code, start)) and found[0] == word:
            return True
    return False


def spelling(data: bytes, node: Node) -> str:
    """A name or a type on one line, without comments."""
    text = data[node.start_byte : node.end_byte]
    return as_text(b" ".join(tokens(text) if b"/" in text else text.split()))


def starts_line(data: bytes, offset: int) -> bool:
    return not data[data.rfind(b"\n", 0, offset) + 1 : offset].strip()


def code_in(node: Node) -> list[Node]:
    """The named children, without comments."""
    return [child for child in node.named_children if not child.is_extra]


def part(node: Node, field: str) -> Node:
    """A child that the grammar requires."""
    child = node.child_by_field_name(field)
    assert child is not None, f"{node.type} has no {field}"
    return child


def child_of_kind(node: Node, kind: str) -> Node | None:
    return next((child for child in node.children if child.type == kind), None)


def without_parentheses(node: Node) -> Node:
    while node.type == "parenthesized_expression":
        node = code_in(node)[0]
    return node


def modifiers(declaration: Node) -> list[Node]:
    """Its keywords and annotations."""
    first = declaration.child(0) if declaration.child_count else None
    return first.children if first is not None and first.type == "modifiers" else []


def has_modifier(declaration: Node, keyword: str) -> bool:
    return any(modifier.type == keyword for modifier in modifiers(declaration))


def annotations_of(data: bytes, declaration: Node) -> dict[str, Node]:
    """By their simple names."""
    return {
        spelling(data, part(modifier, "name")).rpartition(".")[2]: modifier
        for modifier in modifiers(declaration)
        if modifier.type.endswith("annotation")
    }


def members(body: Node) -> list[Node]:
    """What a type's body declares. An enum keeps all but its constants one level down."""
    found = code_in(body)
    if found and found[-1].type == "enum_body_declarations":
        return found[:-1] + code_in(found[-1])
    return found


def dimensions_of(declarator: Node) -> int:
    """Counts the `[]` that may follow a name or a type, as in `int rows[]`."""
    pairs = declarator.children_by_field_name("dimensions")
    return sum(child.type == "[" for pair in pairs for child in pair.children)


def parameters_of(declaration: Node) -> list[Node]:
    """The formal parameters of a method or a lambda, or the components of a record."""
    listed = declaration.child_by_field_name("parameters")
    if listed is None or listed.type == "identifier":
        return [listed] if listed else []
    return [child for child in code_in(listed) if child.type != "receiver_parameter"]


def is_receiver(data: bytes, parameter: Node) -> bool:
    """With an annotation, the grammar takes `Order this` for a plain parameter."""
    return parameter.type == "receiver_parameter" or (
        parameter.type == "formal_parameter" and spelling(data, part(parameter, "name")) == "this"
    )


def name_and_type(parameter: Node) -> tuple[Node, Node, int]:
    """A formal parameter's name, its type, and the array dimensions to add to that. Varargs add one."""
    if parameter.type == "spread_parameter":
        written, *_, declarator = (child for child in code_in(parameter) if child.type != "modifiers")
        return part(declarator, "name"), written, 1
    return part(parameter, "name"), part(parameter, "type"), dimensions_of(parameter)


def ancestors(node: Node, top: Node) -> list[Node]:
    """Innermost first, up to `top`. Asking each node for its parent would cost the square of the depth."""
    path = []
    holder: Node | None = top
    while holder is not None and holder != node:
        path.append(holder)
        holder = holder.child_with_descendant(node)
    return path[::-1]
