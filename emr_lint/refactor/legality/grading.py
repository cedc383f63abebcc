"""Grades a selection: safe to extract, with all that the rewrite needs to know, or refused, and why."""

from typing import NamedTuple

from emr_lint.java.declarations import Method
from emr_lint.java.syntax import names_in
from emr_lint.refactor.document import Document
from emr_lint.refactor.legality.crossing import Crossing, crossing_of_expression, crossing_of_run
from emr_lint.refactor.legality.exits import Exits, exits_of
from emr_lint.refactor.legality.hazards import check_lines, check_signature
from emr_lint.refactor.legality.instance_use import check_static_types, must_be_static
from emr_lint.refactor.legality.lifting import check_lifting
from emr_lint.refactor.legality.signature import Signature, signature_of, type_parameters
from emr_lint.refactor.legality.site import Site
from emr_lint.refactor.legality.throws import throws_of
from emr_lint.refactor.legality.values import check_expression
from emr_lint.refactor.refusals import Refusal
from emr_lint.refactor.selection import Selection
from emr_lint.semantics.types import OBJECT, TypeVariable


class Graded(NamedTuple):
    """The `signature` of one that is refused may be incomplete."""

    site: Site
    exits: Exits
    crossing: Crossing
    signature: Signature

    @property
    def selection(self) -> Selection:
        return self.site.selection

    @property
    def refusal(self) -> Refusal | None:
        return self.site.refusal

    @property
    def safe(self) -> bool:
        return self.refusal is None


def grade(document: Document, host: Method, selection: Selection) -> Graded:
    site, run = Site(document, host, selection), selection.run
    check_lines(site)
    exits = exits_of(site, run) if run else Exits()
    site.closing = exits.closing
    is_static = must_be_static(site)
    if run:
        crossing = crossing_of_run(site, run, exits)
    else:
        check_expression(site)
        crossing = crossing_of_expression(site)
    signature = signature_of(site, exits, crossing)
    if not site.refusal:
        signature = _completed(site, exits, signature, is_static)
    return Graded(site, exits, crossing, signature)


def _completed(site: Site, exits: Exits, signature: Signature, is_static: bool) -> Signature:
    nodes = site.nodes
    if exits.ending == "throws":
        # The host throws what the last statement makes.
        nodes[-1:] = nodes[-1].named_children
    signature = signature._replace(throws=throws_of(site, nodes))
    modifiers = [*signature.modifiers[:1], *["static"] * is_static, *signature.modifiers[1:]]
    signature = signature._replace(
        modifiers=modifiers, type_parameters=type_parameters(site, signature.types)
    )
    if is_static and not site.is_static:
        check_static_types(site, signature.types)
    if signature.result.form == "record":
        _check_record(site, signature)
    check_signature(site, signature)
    if site.inner_classes:
        check_lifting(site, signature.types)
    return signature


def record_variables(site: Site, signature: Signature) -> list[str]:
    """The type variables that a record of the result must declare, as it is static."""
    result = signature.result
    named = names_in(" ".join([result.value_type, *(slot.type for slot in result.outputs)]))
    return sorted(
        name for name in named if isinstance(site.unit.named(name, site.host.node.start_byte), TypeVariable)
    )


def _check_record(site: Site, signature: Signature) -> None:
    for name in record_variables(site, signature):
        if list(getattr(site.unit.named(name, site.host.node.start_byte), "bounds", ())) != [OBJECT]:
            site.refuse("type-arguments")
    result = signature.result
    for name in names_in(" ".join([result.value_type, *(slot.type for slot in result.outputs)])):
        # An inner class of a generic class has that class's type arguments without naming them.
        if getattr(site.unit.named(name, site.host.node.start_byte), "outer", None):
            site.refuse("type-arguments")
