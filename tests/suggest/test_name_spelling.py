"""A name says what the code gives, in the code's own words."""

import pytest

from emr_lint.java.words import camel_case, words_of
from emr_lint.suggest.naming.corrections import corrected
from emr_lint.suggest.naming.lexicon import singular
from emr_lint.suggest.naming.reading import Reading
from emr_lint.suggest.naming.spelling import as_in_the_code
from emr_lint.suggest.naming.truth import Truth
from tests.suggest.test_naming import NAMER, names, piece


def respelt(name, *arguments):
    return camel_case(as_in_the_code(words_of(name), Reading(piece(*arguments))))


@pytest.mark.parametrize(
    ("result", "written", "name"),
    [
        ("reInvestAmount", "resolveInvestAmount", "resolveReInvestAmount"),
        ("numberOfRepayments", "computeNumberOfRepayment", "computeNumberOfRepayments"),
        ("nonPostingLines", "collectPostingLines", "collectNonPostingLines"),
        ("taskLogList", "createLogs", "createTaskLogs"),
        ("tmpTotalStr", "buildTotal", "buildTotal"),
        ("itemCount", "processItems", "processItems"),
        ("netTotal", "computeOrderTotal", "computeOrderTotal"),
    ],
)
def test_a_name_does_not_stop_at_part_of_its_result(result, written, name):
    assert respelt(written, f"«int {result} = order.size();»", "int", result) == name


def test_a_word_before_another_has_the_number_that_the_code_gives_it():
    body = "«savingsAccount.close();\ntaskLogs.clear();»"
    assert respelt("closeSavingAccount", body) == "closeSavingsAccount"
    assert respelt("clearTasksLogs", body) == "clearTaskLogs"


def test_no_name_says_a_word_twice():
    body = "«Environment env = new Environment(order);\nenv.setName(order.name());\nenv.setOwner(owner);»"
    assert not [name for name in names(body, "Environment", "env", count=20) if "EnvEnv" in name]


@pytest.mark.parametrize(
    ("results", "comment", "name"),
    [
        ("width height depth", "", "resolveWidthHeightAndDepth"),
        ("minNetRate maxNetRate", "", "resolveMinAndMaxNetRate"),
        ("numberOfLines submittedOnDate", "", "resolveNumberOfLinesAndSubmittedOnDate"),
        ("rest feePortion taxPortion netPortion", "", "resolvePortions"),
        ("graceOnFee graceOnTax graceOnNet total", "", "resolveGraceDetails"),
        ("width height depth weight", "// parcel measures\n", "resolveParcelMeasures"),
        ("userId shopId cartId saleId", "", "resolveOrderDetails"),
    ],
)
def test_several_results_are_named_together(results, comment, name):
    lines = "\n".join(f"int {each} = order.size();" for each in results.split())
    assert names(f"{comment}«{lines}»", "Result", results) == [name]


def test_a_word_that_only_looks_plural_keeps_its_spelling():
    body = "«series.load(order);\nseries.setTitle(order.title());\nstore.update(series);»"
    assert not [name for name in names(body, count=20) if "Sery" in name]


@pytest.mark.parametrize(
    ("word", "stem"),
    [("branches", "branch"), ("caches", "cache"), ("cookies", "cookie"), ("aliases", "alias"), ("s", "s")],
)
def test_a_stem_is_a_word(word, stem):
    assert singular(word) == stem


@pytest.mark.parametrize(
    ("body", "written", "name"),
    [
        ("order.addLine(first);\norder.addNote(note);", "addOrder", "populateOrder"),
        ("orders.add(first);\norders.add(last);", "addOrders", "addOrders"),
        ("order.setGift(false);\norder.setGiftNote(null);", "setGift", "clearGift"),
        ("order.setGift(false);\norder.setGiftNote(note);", "setGift", "setGift"),
        ("order.setGift(false);\nnotes.add(note);", "setGift", "setGift"),
        ("mail.sendTo(owner, receipt);", "handleSendReceipt", "sendReceipt"),
        ("mail.drop(receipt);", "handleSendReceipt", "handleSendReceipt"),
        ("if (code.isBlank()) throw new Error();", "validateBlank", "validateNotBlank"),
    ],
)
def test_a_name_that_says_something_else_is_corrected(body, written, name):
    assert camel_case(corrected(words_of(written), Reading(piece(f"«{body}»")))) == name


@pytest.mark.parametrize(
    ("body", "is_pure"),
    [
        ("boolean done = Stock.add(order, amount);", False),
        ("boolean done = false;\nif (!seen.add(order)) done = true;", False),
        ("boolean done = total.add(fee).equals(limit);", True),
        ("boolean done = Sums.add(total, fee) > limit;", True),
        (
            "Set<Order> seen = new HashSet<>();\nboolean done = false;\nif (!seen.add(order)) done = true;",
            True,
        ),
    ],
)
def test_what_answers_how_a_change_went_is_no_question(body, is_pure):
    assert Reading(piece(f"«{body}»", "boolean", "done")).is_pure == is_pure


def test_an_arm_is_not_named_after_a_boxed_true():
    body = "if (Boolean.TRUE.equals(gift.get())) {\n«order.wrap();\nnotes.add(note);»\n} else if (a) {}"
    assert not [name for name in names(body, count=5) if "True" in name]


def test_what_a_builder_makes_is_not_called_a_builder():
    body = "«Builder builder = Zip.builder();\nbuilder.level(order.size());\nreturn builder.get();»"
    truth = Truth(Reading(piece(body, "Stream")))
    assert not truth.allows_name(("get", "zip", "builder")) and truth.allows_name(("get", "zip", "stream"))


@pytest.mark.parametrize(
    ("flag", "name"),
    [
        ("skip", "shouldSkipOrder"),
        ("isJson", "isJson"),
        ("areCardTypeAndPrefixTypeValid", "areCardTypeAndPrefixTypeValid"),
    ],
)
def test_a_flag_is_asked_for_in_its_own_words(flag, name):
    body = f"«boolean {flag} = false;\nif (order.size() > 2) {flag} = order.isLate();»"
    assert names(body, "boolean", flag) == [name]


def test_several_results_are_named_where_a_parameter_has_no_known_type():
    body = "«int aa = order.a();\nint bb = order.b();\nint cc = order.c();\nint dd = order.d();»"
    untyped = piece(body, "Result", "aa bb cc dd")._replace(parameters=(("", "order"),))
    assert next(NAMER.names_for(untyped)).text == "resolveOrderDetails"
