"""Chooses among the methods that a call could mean (JLS 15.12.2)."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from tree_sitter import Node

from emr_lint.java.syntax import without_parentheses
from emr_lint.semantics.index.classes import VARARGS, MethodInfo
from emr_lint.semantics.typer.fitting import Argument, Fitting, parameters_for
from emr_lint.semantics.typer.shapes import FUNCTIONS, results_of
from emr_lint.semantics.types import UNKNOWN, VOID, ArrayType, ClassType, Primitive, Type, erased, is_known

if TYPE_CHECKING:
    from emr_lint.semantics.typer.expressions import Typer

# Whether arguments may be boxed, and whether they may be gathered into an array.
_PHASES = ((False, False), (True, False), (True, True))


class Overloads(NamedTuple):
    """`may_lack` says that a class which cannot be read may have further ones."""

    methods: Sequence[MethodInfo] = ()
    may_lack: bool = True


class Choice(NamedTuple):
    """The methods that a call may mean: one, unless an unknown type leaves it open.

    `is_sure` is false if a method that cannot be seen may fit better.
    """

    methods: Sequence[MethodInfo] = ()
    is_spread: bool = False
    is_sure: bool = False

    @property
    def method(self) -> MethodInfo | None:
        return self.methods[0] if self.is_sure and len(self.methods) == 1 else None


def of_arity(methods: Sequence[MethodInfo], count: int) -> list[MethodInfo]:
    return [each for each in methods if len(each.parameters) == count or _takes_spread(each, count)]


def choose(typer: "Typer", candidates: Overloads, arguments: Sequence[Argument]) -> Choice:
    count = len(arguments)
    methods = of_arity(candidates.methods, count)
    if len(methods) == 1 and not methods[0].flags & VARARGS and not candidates.may_lack:
        return Choice(methods, is_sure=True)
    methods = [
        each for each in methods if not _takes_exception_as_function(typer, each, arguments)
    ] or methods
    doubtful: list[tuple[MethodInfo, bool]] = []
    for may_box, is_spread in _PHASES:
        sure: list[MethodInfo] = []
        unsure: list[MethodInfo] = []
        for method in methods:
            if _takes_spread(method, count) if is_spread else len(method.parameters) == count:
                fitting = Fitting(typer)
                if fitting.applies(
                    fitting.instantiated(method), arguments, is_spread=is_spread, may_box=may_box
                ):
                    (unsure if fitting.is_unsure else sure).append(method)
        if sure:
            best = _most_specific(typer, sure + unsure, arguments, is_spread)
            doubtful += [
                (each, is_spread) for each in (best if len(best) == 1 and best[0] in sure else sure + unsure)
            ]
            break
        doubtful += [(each, is_spread) for each in unsure]
    found = list(dict.fromkeys(method for method, _ in doubtful))
    spreads = {is_spread for _, is_spread in doubtful}
    is_sure = bool(found) and (not candidates.may_lack or _fits_exactly(typer, found[0], arguments))
    if len(spreads) > 1 and len(found) == 1:
        # Whether the last argument is the array or its one element cannot be told.
        is_sure &= not found[0].type_parameters
        return Choice([found[0]._replace(parameters=(*found[0].parameters[:-1], UNKNOWN))], False, is_sure)
    return Choice(found, spreads == {True}, is_sure)


def _takes_exception_as_function(typer: "Typer", method: MethodInfo, arguments: Sequence[Argument]) -> bool:
    """Of `error(Throwable)` and `error(Supplier)`, a new exception means the first, read or not."""
    only = arguments[0] if len(arguments) == 1 else None
    return (
        isinstance(only, Node)
        and only.type == "object_creation_expression"
        and getattr(method.parameters[0], "name", "").endswith(".Supplier")
        and getattr(typer.calls.created_type(only), "name", "").endswith("Exception")
    )


def _takes_spread(method: MethodInfo, count: int) -> bool:
    return bool(method.flags & VARARGS) and count >= len(method.parameters) - 1


def _fits_exactly(typer: "Typer", method: MethodInfo, arguments: Sequence[Argument]) -> bool:
    """Then no overload could fit better."""
    if len(arguments) != len(method.parameters):
        return False
    for argument, parameter in zip(arguments, method.parameters, strict=True):
        # Another overload for a lambda would make the call ambiguous.
        if not isinstance(argument, Node) or argument.type not in FUNCTIONS:
            given = typer.type_before_target(argument) if isinstance(argument, Node) else argument
            if given is UNKNOWN or erased(given) != erased(parameter):
                return False
    return True


def _most_specific(
    typer: "Typer", methods: list[MethodInfo], arguments: Sequence[Argument], is_spread: bool
) -> list[MethodInfo]:
    def beats(one: MethodInfo, other: MethodInfo) -> bool:
        fitting = Fitting(typer)
        count = max(len(arguments), len(one.parameters), len(other.parameters))
        mine, theirs = (parameters_for(each, count, is_spread) for each in (one, fitting.instantiated(other)))
        given = [*arguments, *[UNKNOWN] * (count - len(arguments))]
        return all(map(_is_as_specific, [fitting] * count, mine, theirs, given)) and not fitting.is_unsure

    return [one for one in methods if all(one is other or beats(one, other) for other in methods)]


def _is_as_specific(fitting: Fitting, mine: Type, theirs: Type, argument: Argument) -> bool:
    hierarchy = fitting.hierarchy
    node = without_parentheses(argument) if isinstance(argument, Node) else None
    if mine == theirs and is_known(mine):
        return True
    are_classes = isinstance(mine, ClassType) and isinstance(theirs, ClassType)
    if not node or node.type not in FUNCTIONS or not are_classes or isinstance(mine, ArrayType):
        return fitting.is_subtype(mine, theirs, may_be_raw=True)
    one, other = (hierarchy.function(hierarchy.without_wildcards(each)) for each in (mine, theirs))
    are_related = any(
        hierarchy.as_super(a, getattr(b, "name", "")) for a, b in ((mine, theirs), (theirs, mine))
    )
    if not one or not other or are_related or not fitting.is_explicit(node):
        return fitting.is_subtype(mine, theirs)
    if VOID in (one.result, other.result):
        return other.result is VOID
    if isinstance(one.result, Primitive) == isinstance(other.result, Primitive):
        return fitting.is_subtype(one.result, other.result)
    # Between a primitive result and a boxed one, that which needs no conversion wins.
    exact = node.type == "method_reference" and fitting.typer.references.exact_method(node)
    given = [exact.result] if exact else list(map(fitting.typer.type_before_target, results_of(node)))
    return all(isinstance(each, Primitive) == isinstance(one.result, Primitive) for each in given)
