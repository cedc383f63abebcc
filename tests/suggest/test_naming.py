import re
from itertools import islice
from pathlib import Path

import pytest

from emr_lint.java.declarations import read_java
from emr_lint.java.parser import walk
from emr_lint.java.source import Source
from emr_lint.java.syntax import code_in
from emr_lint.java.words import words_of
from emr_lint.refactor.clashes import is_method_name
from emr_lint.suggest.naming import Namer
from emr_lint.suggest.naming.comments import sentence_of
from emr_lint.suggest.pieces import Piece

NAMER = Namer()
LOOP = "for (Entry entry : table) {\n  if (entry.age() > a) {\n    table.remove(entry);\n  }\n}"


def piece(
    body, returns="void", results="", role="statements", given="Order order", host="placeOrder", beside=""
):
    """The code between « and »."""
    text = f"class Shop {{ void {host}({given}) {{\n{body}\n}} {beside} }}"
    start, end = text.index("«"), text.index("»") - 1
    file = read_java(Source(text.replace("«", "").replace("»", "").encode()))
    inside = [node for node in walk(file.root) if start <= node.start_byte and node.end_byte <= end]
    last = next(node for node in inside if node.end_byte == end)
    parameters = tuple(tuple(each.split()) for each in given.split(", ") if each)
    return Piece(file, file.methods[0], inside[0], last, role, returns, tuple(results.split()), parameters)


def names(*arguments, count=1, **options):
    return [name.text for name in islice(NAMER.names_for(piece(*arguments, **options)), count)]


def verbs(*arguments, **options):
    return {words_of(name)[0] for name in names(*arguments, count=40, **options)}


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("parseHTTPHeader", "parse http header"),
        ("MAX_SIZE", "max size"),
        ("userIDs", "user ids"),
        ("x2", "x 2"),
    ],
)
def test_words_of_a_name(name, words):
    assert words_of(name) == tuple(words.split())


@pytest.mark.parametrize(
    ("comment", "verb", "rest"),
    [
        ("// Now remove the stale entries from the cache", "remove", "stale entries from cache"),
        ("/* Step 2: copies all headers. */", "copy", "headers"),
        ("// set up the listeners", "setup", "listeners"),
        ("// 3. Request headers", "request", "headers"),
    ],
)
def test_a_comment_gives_a_verb_and_its_object(comment, verb, rest):
    assert sentence_of(comment) == (verb, tuple(rest.split()))


@pytest.mark.parametrize(
    "comment", ["", "// ----", "// TODO remove this", "// cache.clear();", "// if it is new"]
)
def test_notes_and_old_code_say_nothing(comment):
    assert sentence_of(comment) is None


def test_a_leading_comment_names_the_piece():
    assert names(f"// Remove stale entries\n«{LOOP}»") == ["removeStaleEntries"]


def test_a_comment_that_the_code_belies_does_not():
    assert "delete" not in verbs("// Delete the task\n«task.setState(DONE);\ntaskDao.save(task);»")


def test_the_result_names_the_piece():
    body = "«Invoice invoice = new Invoice(order);\ninvoice.setTotal(2);»\nsend(invoice);"
    assert names(body, "Invoice", "invoice")[0] in ("createInvoice", "buildInvoice")
    assert not {"get", "find"} & verbs(body, "Invoice", "invoice")


@pytest.mark.parametrize(
    "change",
    [
        "Transfer made = transferRepository.save(new Transfer(order));",
        "order.setPaid(true);",
        "auditLog.setUser(order);",
        "this.count++;",
        "int number = next++;",
        "if (queue.remove(order)) { log.info(order); }",
        "order.lines().forEach(line -> stock.release(line));",
    ],
)
@pytest.mark.parametrize("returns", ["long", "boolean"])
def test_code_that_changes_things_is_not_named_as_a_query(change, returns):
    found = verbs(f"«{change}\n{returns} transferId = order.getId();»", returns, "transferId")
    assert not found & {"get", "find", "is", "has", "calculate", "compute", "resolve", "determine"}


@pytest.mark.parametrize(
    ("call", "callee", "is_query"),
    [
        ("route(order)", "long route(Order order) { outbox.add(order); return 1; }", False),
        ("this.route(order)", "long route(Order order) { routed++; return routed; }", False),
        ("route(order)", "long route(Order order) { log.info(order); return order.zone(); }", True),
        ("depot.route(order)", "long route(Order order) { outbox.add(order); return 1; }", True),
        ("route(order)", "class Other { long route(Order order) { outbox.add(order); return 1; } }", True),
        ("getRoute(order)", "long getRoute(Order order) { cache.put(order, 1); return 1; }", True),
    ],
)
def test_the_methods_of_its_class_that_it_calls_are_read(call, callee, is_query):
    found = verbs(f"«long zone = {call};\nlong laneId = lanes[zone];»", "long", "laneId", beside=callee)
    assert bool(found & {"get", "find", "calculate", "compute", "resolve"}) == is_query


def test_code_that_creates_something_does_not_get_it():
    body = "«Transfer transfer = createTransfer(order);\nlong transferId = transfer.getId();»"
    assert not {"get", "find"} & verbs(body, "long", "transferId")
    assert names(body, "long", "transferId")[0].startswith("createTransfer")


def test_code_that_mostly_removes_is_not_named_for_what_it_adds():
    body = "«cart.remove(order);\nstock.remove(order);\nqueue.remove(order);\ngone.add(order);»"
    assert not {"add", "set", "save"} & verbs(body)


def test_several_results_get_a_true_verb_too():
    body = "«Receipt receipt = mailer.send(order);\nlong time = receipt.time() + receipt.delay();»"
    assert names(body, "Result", "receipt time") == ["processReceiptAndTime"]


@pytest.mark.parametrize(
    ("flag", "name"), [("containsGift", "containsGift"), ("n1IsLateOrder", "isLateOrder")]
)
def test_a_flag_that_is_a_question_names_the_piece(flag, name):
    assert names(f"«boolean {flag} = order.total() > a;»", "boolean", flag) == [name]


def test_no_name_stutters():
    body = "if (mode == FOR_SALE) {\n«if (order.isPaid()) return true;\nreturn a > b;»\n}"
    assert not any("ForFor" in name for name in names(body, "boolean", host="isReady", count=20))


def test_a_list_of_new_objects_is_not_got():
    loop = "for (int i = 0; i < 3; i++) { Line line = new Line(); line.setSize(i); lines.add(line); }"
    assert not {"get", "find"} & verbs(
        f"«List<Line> lines = new ArrayList<>();\n{loop}»", "List<Line>", "lines"
    )


def test_one_action_among_many_does_not_name_the_piece():
    body = "«order.setName(a);\norder.setTotal(b);\norder.setBuyer(c);\norder.setState(d);»"
    assert not {"setName", "setTotal", "setBuyer", "setState", "setOrder"} & {*names(body, count=40)}


def test_a_leftover_variable_does_not_name_code_that_is_there_to_act():
    writing = "out.writeHeader(order);\nout.writeLines(order);\nout.writeTotal(order);"
    body = f"«Kind kind = order.getKind();\n{writing}»"
    assert names(body, "Kind", "kind") == ["writeOrder"]


def test_guards_that_report_a_failure_are_no_question():
    guards = '«if (order.total() < a) { errors.put("total", INVALID); return; }»\nrun();'
    assert names(guards, "boolean", role="goes on") == ["validateTotal"]
    assert names(guards, "boolean", role="leaves") == ["rejectInvalidTotal"]


def test_siblings_are_told_apart_by_their_case():
    arm = "«audit.note(order);\nqueue.add(order);\nmailer.send(order);»"
    for label in ("REFUND", "EXCHANGE"):
        offered = names(f"switch (kind) {{ case {label}:\n{arm}\nbreak; }}", count=3)
        assert any(label.title() in name for name in offered)


@pytest.mark.parametrize(
    ("code", "name"),
    [
        ("if («order.getCoupon() != null && !order.getCoupon().isEmpty()») run();", "hasCoupon"),
        ("if («order.getCoupon() == null || order.getCoupon().isEmpty()») run();", "isCouponEmpty"),
        ("if («order != null && order.isPaid()») run();", "isOrderPaid"),
        ("if («order == null || !order.isPaid()») run();", "isOrderNotPaid"),
        ("if («!(order.isPaid() || order.isFree())») run();", "isOrderNotPaidAndNotFree"),
        ("if («state == OPEN || state == HELD») run();", "isStateOpenOrHeld"),
        ("if (a > 1 && «order.isPaid() && order.isPacked()» && b > 2) run();", "isOrderPaidAndPacked"),
        ("if («order.total() > a * 2 && b < c») { mailer.sendReceipt(order); }", "shouldSendReceipt"),
        ("if («order.total() > a * 2 || b < c») { throw new Refused(); }", "isTotalInvalid"),
        ("if (!(«order.total() > a * 2 || b < c»)) { throw new Refused(); }", "isTotalValid"),
        ("for (Line line : lines) { if («a > b || c > d») continue; run(); }", "shouldSkipLine"),
    ],
)
def test_a_condition_keeps_its_polarity(code, name):
    assert names(code, "boolean", role="expression") == [name]


def test_a_negated_condition_is_not_named_for_its_branch():
    code = "if (!(«order.total() > a * 2 && b < c»)) { mailer.sendReceipt(order); }"
    assert not any("Send" in name for name in names(code, "boolean", role="expression", count=10))


@pytest.mark.parametrize(
    ("guards", "goes_on", "leaves"),
    [
        ("if (order.isPaid()) return;", "isOrderNotPaid", "isOrderPaid"),
        ("if (order == null) return;\nif (order.total() < a) return;", "canPlaceOrder", "shouldSkipOrder"),
        (
            "if (order.isLate()) { mailer.sendReminder(order); return; }",
            "handleOrder",
            "trySendReminder",
        ),
        ("if (order == null) return;\nmailer.sendReminder(order);", "trySendReminder", "failsToSendReminder"),
    ],
)
def test_guards_read_rightly_at_the_call(guards, goes_on, leaves):
    assert names(f"«{guards}»\nrun();", "boolean", role="goes on") == [goes_on]
    assert names(f"«{guards}»\nrun();", "boolean", role="leaves") == [leaves]


def test_other_roles():
    thrown = '«String text = "Unknown currency: " + order;\nthrow new IllegalStateException(text);»'
    assert names(thrown, "IllegalStateException", role="exception") == ["createUnknownCurrencyException"]
    search = "«for (Coupon coupon : coupons) { if (coupon.fits(order)) return coupon; }»"
    assert names(search, "Coupon", role="or null") == ["findCoupon"]
    both = "«int width = order.a() * 2;\nint height = order.b() * 2;»"
    assert names(both, "Result", "width height")[0].endswith("WidthAndHeight")
    value = "invoice.setDiscount(«order.total() * rate / 100»);"
    assert names(value, "long", role="expression")[0].endswith("Discount")


def test_a_name_with_little_to_go_on_is_unsure():
    assert not next(NAMER.names_for(piece("«a.b();\nc.d(e);\nf();»", given=""))).is_sure
    assert next(NAMER.names_for(piece(f"// Remove stale entries\n«{LOOP}»"))).is_sure


@pytest.mark.parametrize("role", ["statements", "expression", "exception", "goes on", "leaves", "or null"])
def test_any_code_gives_endless_different_legal_names(role):
    odd = (
        "class É { int é(int $) { ; {} x: do ; while (ü.ß() || !(_1 > 2)); int[] a = {}; return (int) -$; } }"
    )
    sources = [
        odd.encode(),
        *(path.read_bytes() for path in Path(__file__).parents[2].glob("examples/**/*.java")),
    ]
    for file in map(read_java, map(Source, sources)):
        for method in file.methods:
            statements = code_in(method.body)
            conditions = [node for node in walk(method.body) if node.type == "binary_expression"]
            for node in (conditions if role == "expression" else statements)[:6]:
                for returns in ("void", "boolean", "List<X>"):
                    offered = list(
                        islice(NAMER.names_for(Piece(file, method, node, node, role, returns, (), ())), 45)
                    )
                    texts = [name.text for name in offered]
                    assert len({*texts}) == 45 and not texts[0][-1].isdigit()
                    assert all(
                        re.fullmatch(r"[a-z]+[A-Z]\w+", text) and is_method_name(text) for text in texts
                    )
                    assert offered == sorted(offered, key=lambda name: -name.confidence)
