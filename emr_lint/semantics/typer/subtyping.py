"""Subtyping between types that may hold inference variables, which gather bounds from it (JLS 18.2, 18.3)."""

from emr_lint.semantics.hierarchy import Hierarchy
from emr_lint.semantics.types import (
    ANY,
    NULL,
    OBJECT,
    UNKNOWN,
    VOID,
    ArrayType,
    ClassType,
    Intersection,
    Primitive,
    Type,
    TypeVariable,
    Wildcard,
    boxed,
    has_wildcards,
    mapped,
    parts_of,
    unboxed,
    widens,
)
from emr_lint.semantics.unit import is_unresolved

# Bounds that name each other can go on producing new ones.
_MOST_STEPS = 20_000


class TooHardError(Exception):
    """Inference took more steps than any real code needs."""


class InferenceVariable(TypeVariable):
    """`is_doubtful` says that it may have bounds which come from an unknown type."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.equal: list[Type] = []
        self.below: list[Type] = []
        self.above: list[Type] = []
        self.value: Type | None = None
        self.is_doubtful = self.is_thrown = False


def filled_in(type: Type) -> Type:
    """With the value of each inference variable that has one."""
    return mapped(type, lambda each: getattr(each, "value", None) or each)


def open_variables(type: Type) -> list[InferenceVariable]:
    return [each for each in parts_of(type) if isinstance(each, InferenceVariable) and each.value is None]


class Subtyping:
    """A question that cannot be settled is answered yes, and sets `is_unsure`."""

    def __init__(self, hierarchy: Hierarchy) -> None:
        self.hierarchy = hierarchy
        self.is_unsure = False
        self.unchecked_conversions = 0
        self._steps = 0

    def doubt(self, *types: Type) -> bool:
        self.is_unsure = True
        for type in types:
            for variable in open_variables(type):
                variable.is_doubtful = True
        return True

    def is_assignable(self, value: Type, target: Type, *, may_box: bool = True) -> bool:
        value, target = filled_in(value), filled_in(target)
        if value is VOID:
            return False
        if (
            value is not UNKNOWN
            and target is not UNKNOWN
            and isinstance(value, Primitive) != isinstance(target, Primitive)
        ):
            if not may_box:
                return False
            if isinstance(value, InferenceVariable):
                return self.is_subtype(value, boxed(target))
            value = boxed(value) if isinstance(value, Primitive) else unboxed(value)
            if isinstance(value, Primitive) != isinstance(target, Primitive):
                return False
        return self.is_subtype(value, target, may_be_raw=True)

    def is_subtype(self, sub: Type, sup: Type, *, may_be_raw: bool = False) -> bool:
        self._steps += 1
        if self._steps > _MOST_STEPS:
            raise TooHardError
        sub, sup = getattr(sub, "value", None) or sub, getattr(sup, "value", None) or sup
        if sub is UNKNOWN or sup is UNKNOWN:
            return self.doubt(sub, sup)
        if isinstance(sub, Primitive) or isinstance(sup, Primitive):
            return isinstance(sub, Primitive) and isinstance(sup, Primitive) and widens(sub, sup)
        if sub is sup or sub is NULL or (sup == OBJECT and not isinstance(sub, InferenceVariable)):
            return True
        if isinstance(sub, InferenceVariable) or isinstance(sup, InferenceVariable):
            if isinstance(sup, TypeVariable) and sup.lower:
                return self.is_subtype(sub, sup.lower)
            return self._bound(sub, "above", sup) and self._bound(sup, "below", sub)
        if isinstance(sup, ClassType):
            return self._is_subclass(sub, sup, may_be_raw)
        if isinstance(sup, Intersection):
            return all(self.is_subtype(sub, each, may_be_raw=may_be_raw) for each in sup.parts)
        if isinstance(sub, ArrayType) and isinstance(sup, ArrayType):
            if isinstance(sub.element, Primitive) or isinstance(sup.element, Primitive):
                return sub == sup
            return self.is_subtype(sub.element, sup.element, may_be_raw=may_be_raw)
        wider = (
            sub.bounds
            if isinstance(sub, TypeVariable)
            else sub.parts
            if isinstance(sub, Intersection)
            else ()
        )
        if any(self.is_subtype(each, sup) for each in wider if not isinstance(each, ClassType)):
            return True
        return isinstance(sup, TypeVariable) and sup.lower is not None and self.is_subtype(sub, sup.lower)

    def _is_subclass(self, sub: Type, sup: ClassType, may_be_raw: bool) -> bool:
        if sup.arguments and has_wildcards(sub) and not open_variables(sub):
            sub = self.hierarchy.captured(filled_in(sub))
        found = self.hierarchy.as_super(sub, sup.name)
        if found is None:
            may_be = self.hierarchy.is_subclass(sub, sup) is None
            return may_be and self.doubt(sub, sup)
        if sup.arguments and not found.arguments:
            self.unchecked_conversions += any(each != ANY for each in sup.arguments)
            return may_be_raw or all(each == ANY for each in sup.arguments)
        if sup.outer and found.outer and not self.is_subtype(found.outer, sup.outer):
            return False
        return all(map(self._contains, found.arguments, sup.arguments))

    def _contains(self, argument: Type, pattern: Type) -> bool:
        if not isinstance(pattern, Wildcard):
            return self.is_same(argument, pattern)
        if pattern == ANY:
            return True
        if not isinstance(argument, Wildcard):
            sub, sup = (pattern.bound, argument) if pattern.is_super else (argument, pattern.bound)
            # javac captures no wildcard that is nested in a type argument.
            if isinstance(sub, ClassType) and has_wildcards(sub) and sub.name == getattr(sup, "name", ""):
                return all(map(self._contains, sub.arguments, getattr(sup, "arguments", ())))
            return self.is_subtype(sub, sup)
        if pattern.is_super:
            return argument.is_super and self.is_subtype(pattern.bound, argument.bound)
        return self.is_subtype(OBJECT if argument.is_super else argument.bound, pattern.bound)

    def is_same(self, one: Type, other: Type) -> bool:
        one, other = getattr(one, "value", None) or one, getattr(other, "value", None) or other
        if one is UNKNOWN or other is UNKNOWN:
            return self.doubt(one, other)
        if one is other:
            return True
        if isinstance(one, Wildcard) or isinstance(other, Wildcard):
            are_alike = (
                isinstance(one, Wildcard) and isinstance(other, Wildcard) and one.is_super == other.is_super
            )
            return are_alike and self.is_same(one[0], other[0])  # type: ignore[index, arg-type]
        if isinstance(one, InferenceVariable) or isinstance(other, InferenceVariable):
            return self._bound(one, "equal", other) and self._bound(other, "equal", one)
        if isinstance(one, ClassType) and isinstance(other, ClassType):
            if one.name != other.name:
                return (is_unresolved(one) or is_unresolved(other)) and self.doubt(one, other)
            return len(one.arguments) == len(other.arguments) and all(
                map(self.is_same, one.arguments, other.arguments)
            )
        if isinstance(one, ArrayType) and isinstance(other, ArrayType):
            return self.is_same(one.element, other.element)
        return one == other

    def _bound(self, variable: Type, side: str, bound: Type) -> bool:
        """Adds a bound to an inference variable, and works out what follows from it and the others."""
        if not isinstance(variable, InferenceVariable) or variable.value or bound in getattr(variable, side):
            return True
        if isinstance(bound, Primitive):
            return False
        equal, below, above = list(variable.equal), list(variable.below), list(variable.above)
        getattr(variable, side).append(bound)
        counted = self.unchecked_conversions
        if side == "equal":
            holds = all(self.is_same(each, bound) for each in equal) and self._are_within(below, [bound])
            holds = holds and self._are_within([bound], above)
        elif side == "below":
            holds = self._are_within([bound], equal + above)
        else:
            holds = self._are_within(equal + below, [bound]) and all(
                self._agree(bound, each) for each in above
            )
        self.unchecked_conversions = counted
        return holds

    def _are_within(self, lower: list[Type], upper: list[Type]) -> bool:
        return all(self.is_subtype(sub, sup, may_be_raw=True) for sub in lower for sup in upper)

    def _agree(self, one: Type, other: Type) -> bool:
        """Two upper bounds must give a generic supertype that they share the same type arguments."""
        if (
            not isinstance(one, ClassType)
            or not isinstance(other, ClassType)
            or not (one.arguments or other.arguments)
        ):
            return True
        theirs = self.hierarchy.ancestry(other).types
        return all(
            self.is_same(first, second)
            for name, mine in self.hierarchy.ancestry(one).types.items()
            if name in theirs
            for first, second in zip(mine.arguments, theirs[name].arguments, strict=False)
            if not isinstance(first, Wildcard) and not isinstance(second, Wildcard)
        )
