"""The names that a new method must not have."""

import re
import unicodedata

from emr_lint.java.lexical import RESERVED
from emr_lint.java.syntax import GAP, as_bytes, as_text
from emr_lint.java.words import words_of
from emr_lint.refactor.legality import Graded
from emr_lint.semantics.index.classes import FINAL, PRIVATE
from emr_lint.semantics.index.source_classes import SourceClass
from emr_lint.semantics.types import ClassType

# `yield` may name a variable, but no unqualified call.
_RESERVED = frozenset({*map(bytes.decode, RESERVED), "yield"})
# The platform looks for these by name.
_SPECIAL = frozenset(["main", "readObject", "readObjectNoData", "readResolve", "writeObject", "writeReplace"])
_ACCESSOR = re.compile(r"(?:get|set|is|with)([A-Z].*)")
# How the methods that frameworks let their subclasses inherit tend to begin.
_OF_FRAMEWORKS = frozenset(["do", "get", "has", "init", "initialize", "is", "on", "set"])
_AFTER_CALLED_NAME = re.compile(GAP + rb"\(")
_BEFORE_NAMED_METHOD = re.compile(rb"(?:::[\s\0]*(?:<[^;]*>)?|\bstatic[\s\0][\w.\s\0]+\.)[\s\0]*\Z")
_UNICODE_ESCAPE = re.compile(r"\\u+([0-9a-fA-F]{4})")
_NAME_PART = re.compile(rb"[\w$\x80-\xff]")
# The Unicode categories that a Java name is made of.
_INITIALS = frozenset({"Ll", "Lm", "Lo", "Lt", "Lu", "Nl", "Pc", "Sc"})
_FOLLOWING = _INITIALS | {"Mc", "Mn", "Nd"}


def is_method_name(name: str) -> bool:
    kinds = [unicodedata.category(character) for character in name] or [""]
    return kinds[0] in _INITIALS and _FOLLOWING.issuperset(kinds) and name not in _RESERVED


def clash(graded: Graded, name: str) -> str | None:
    """Why the new method cannot have this name, if it cannot.

    It must not overload, override or hide another.
    """
    site = graded.site
    owner, unit = site.owner, site.unit
    if not is_method_name(name):
        return "it is not a Java name"
    if name in _SPECIAL:
        return "it has a meaning of its own in Java"
    code = as_bytes(_unescaped(as_text(unit.code))) if b"\\" in unit.code else unit.code
    if name in owner.method_names or _is_used(code, as_bytes(name)):
        return "the file already declares or calls a method of that name"
    ancestries = [unit.hierarchy.ancestry(ClassType(each.name)) for each in (*site.inner_classes, owner)]
    for ancestor in filter(None, (unit.find(name) for each in ancestries for name in each.types)):
        spellings = [
            each
            for each in ancestor.method_names
            if name == each or ("\\" in each and name == _unescaped(each))
        ]
        if any(not each.flags & PRIVATE for spelling in spellings for each in ancestor.methods(spelling)):
            return f"the supertype {re.split('[.$]', ancestor.name)[-1]} has a method of that name"
    if _is_accessor(graded, name):
        return "Lombok or Jackson would take it for the accessor of a property"
    if _may_hide_a_default(owner, name):
        return "a subclass may inherit a default method of that name, which this one would hide"
    return None


def is_risky(graded: Graded, name: str) -> bool:
    """Whether a supertype that cannot be read is likely to have it. Such a name is never chosen unasked."""
    site, words = graded.site, words_of(name)
    unread = site.unit.hierarchy.ancestry(ClassType(site.owner.name)).unread
    # A library's method cannot take the project's own classes.
    types = (
        [site.typer.variables.type_of(slot.variable) for slot in graded.signature.parameters]
        if unread
        else []
    )
    if not unread or any(
        (info := site.unit.find(getattr(each, "name", ""))) and info.is_of_project for each in types
    ):
        return False
    return len(words) == 1 or (
        len(types) <= 1
        and (len(words) == 2 or (words[0] in _OF_FRAMEWORKS and len(words) == 3 and not types))
    )


def _is_accessor(graded: Graded, name: str) -> bool:
    """Jackson uses even a private setter, and Lombok leaves out a getter that seems to be written already."""
    accessor, site = _ACCESSOR.fullmatch(name), graded.site
    count = len(graded.signature.parameters)
    if accessor is None or count > 1 or (count == 1) != name.startswith(("set", "with")):
        return False
    # Any private one-argument `setX` makes Jackson accept a property `x`.
    if name.startswith("set") and "static" not in graded.signature.modifiers:
        return True
    fields = {each.lower() for each in site.owner.field_nodes}
    return not fields.isdisjoint({accessor[1].lower(), f"is{accessor[1].lower()}"})


def _may_hide_a_default(owner: SourceClass, name: str) -> bool:
    """The JVM would find the private method first, and fail. It takes a search of every source to tell."""
    index = owner.unit.index
    if owner.flags & FINAL or owner.declared.kind != "class" or not index.may_search:
        return False
    return index.may_be_default_method(name) and index.may_be_extended(owner.simple_name)


def _unescaped(text: str) -> str:
    """The halves of a surrogate pair stay as they are written."""
    return _UNICODE_ESCAPE.sub(
        lambda escape: escape[0] if 0xD800 <= int(escape[1], 16) < 0xE000 else chr(int(escape[1], 16)), text
    )


def _is_used(code: bytes, name: bytes) -> bool:
    """Declared, imported, or called in a way that a new member could capture: not on another object."""
    end = 0
    while (start := code.find(name, end)) >= 0:
        end = start + len(name)
        if _NAME_PART.match(code, end) or (start and _NAME_PART.match(code, start - 1)):
            continue
        before = code[max(start - 200, 0) : start]
        is_on_another = before.rstrip().endswith(b".") and not before.rstrip(b". \t\n").endswith(
            (b"this", b"super")
        )
        if (_AFTER_CALLED_NAME.match(code, end) and not is_on_another) or _BEFORE_NAMED_METHOD.search(before):
            return True
    return False
