"""Whether a lambda can change its form, and still go to the method that it did."""

from tree_sitter import Node

from emr_lint.java.syntax import parameters_of, part, without_parentheses
from emr_lint.refactor.rewrite.writer import Writer
from emr_lint.semantics.typer.overloads import of_arity
from emr_lint.semantics.typer.shapes import CALLS, arguments_of
from emr_lint.semantics.typer.targets import consumer_of


def must_stay_a_value(writer: Writer) -> bool:
    """`x -> name(x)` also fits an overload that takes a `Consumer`, where the lambda's body did not."""
    site = writer.site
    if not site.lambdas or writer.result.type == "void" or not parameters_of(site.lambdas[0]):
        return False
    body = part(site.lambdas[0], "body")
    is_whole = site.is_whole_lambda_body or without_parentheses(body).byte_range == writer.selection.span
    if not is_whole or body.type in CALLS:
        return False
    _, around = consumer_of(site.typer, site.lambdas[0])
    return around[0].type == "argument_list" and _overloads(writer, around[1])[0] > 1


def _overloads(writer: Writer, call: Node) -> tuple[int, bool]:
    """How many methods of that arity are known, and whether there may be more."""
    methods, may_lack = writer.site.typer.calls.candidates(call)
    return len(of_arity(methods, len(arguments_of(call)))), may_lack


def is_only_taker(writer: Writer, function: Node) -> bool:
    typer = writer.site.typer
    _, around = consumer_of(typer, function)
    if not typer.function_of(function):
        return False
    if around[0].type != "argument_list":
        return (around[0].type != "lambda_expression" and around[0].type != "return_statement") or len(
            writer.site.lambdas
        ) == 1
    return _overloads(writer, around[1]) == (1, False)
