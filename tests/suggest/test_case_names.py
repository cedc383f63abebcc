"""The method for one arm of many says which."""

import pytest

from tests.suggest.test_naming import names

WORK = "«for (Line line : order.lines()) {\n  line.setMode(mode);\n  store.update(line);\n}»"


@pytest.mark.parametrize(
    ("body", "host", "name"),
    [
        (f"switch (kind) {{ case ACTION_SET_MODE: {WORK} break; }}", "handleAction", "SetMode"),
        (f"switch (kind) {{ case Kinds.GIFT_CARD -> {{ {WORK} }} }}", "placeOrder", "GiftCard"),
        (f"switch (kind) {{ case OR: {WORK} }}", "placeOrder", "OrCase"),
        (f'if (on) {{ }} else if ("purgeAll".equals(kind)) {{ {WORK} }}', "run", "PurgeAll"),
        (f"if (kind == REFUND_KIND) {{ {WORK} }} else if (on) {{ }}", "placeOrder", "Refund"),
    ],
)
def test_the_name_has_the_whole_label(body, host, name):
    assert name in names(body, host=host)[0]


@pytest.mark.parametrize(
    "body",
    [
        f"switch (kind) {{ case CASH: case GIFT_CARD: {WORK} }}",
        f"if (kind == GIFT_CARD) {{ {WORK} }}",
        f"if (kind != GIFT_CARD) {{ {WORK} }} else if (on) {{ }}",
    ],
)
def test_but_not_one_that_does_not_set_the_arm_apart(body):
    assert "placeGiftCard" not in names(body, count=5)


def test_an_arm_of_a_query_says_what_it_gets():
    body = "switch (kind) { case GIFT_CARD: «int a = order.size();\nreturn a > 2 ? OPEN : SHUT;» }"
    assert names(body, "State", host="getNextState") == ["getNextStateForGiftCard"]
