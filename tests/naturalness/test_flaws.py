import pytest
from hypothesis import given
from hypothesis import strategies as st

from emr_lint.java.source import Source
from emr_lint.rules.naturalness.advisor import Advisor
from emr_lint.rules.naturalness.conventions import FileReading
from emr_lint.rules.naturalness.flaws import Flaws
from emr_lint.rules.naturalness.neighbourhoods import MOST_FILES, Neighbourhoods

SCREEN = "\n" * 20


@pytest.fixture(scope="module")
def dictionary():
    return Advisor().dictionary


@pytest.mark.parametrize(
    ("members", "flaws"),
    [
        ("void f(HttpClient c) { g(c); g(c); " + SCREEN + "g(c); }", ["cryptic"]),
        ("void f(@Nullable HttpClient c) { g(c); g(c); " + SCREEN + "g(c); }", ["cryptic"]),
        ("private HttpClient c; void f() { g(c); }", ["cryptic"]),
        ("void f(int zzq) { g(zzq); }", ["meaningless"]),
        ("void f(HttpClient c) { g(c); g(c); g(c); }", []),
        ("void f(HttpClient c) { " + SCREEN + "g(c); }", []),
        ("void setDueDate(Date ddt) { this.dueDate = ddt; }", []),
        ("void f() { try { g(); } catch (IOException uoe) { g(uoe); } }", []),
        ("private static final Logger log = g(); void f() { log.info(); }", []),
        ("void f(@PathVariable int zzq) { g(zzq); }", []),
        ("@Column private HttpClient c; void f() { g(c); }", []),
        ("@lombok.Getter class B { private HttpClient c; void f() { g(c); } }", []),
        ("private HttpClient c, l; void f() { g(c, l); }", []),
        ("private Key k1; private Throwable t; private Identity id; void f() { g(k1, t, id); }", []),
        ("void f(InkAnnotation ink, long txId) { for (int dnum = 0; ; ) g(ink, txId, dnum); }", []),
        ("private Promise p; void f(Network... ts) { g(p, ts, ts); " + SCREEN + "g(ts); }", []),
        ("abstract void f(int zzq);", []),
    ],
)
def test_flaws(dictionary, members, flaws):
    reading = FileReading.of(Source(f"class A {{ {members} }}".encode()))
    assert [flaw.value for flaw in Flaws(reading, dictionary).found.values()] == flaws


@pytest.mark.parametrize(
    ("members", "corrected"),
    [
        ("void f(Listener listenner) { g(listenner); }", [b"listener"]),
        ("void f(Request r) { int requstCount = 0; g(requstCount); }", [b"requestCount"]),
        ("private static final int MAX_LENGHT = 1; int length() { return MAX_LENGHT; }", [b"MAX_LENGTH"]),
        ("private Request parseRequst() { return parseRequst(); }", [b"parseRequest"]),
        ("void f(Request r, int length, int requstLenght) { g(requstLenght); }", [b"requestLength"]),
        ("/** @param listenner it */ void f(Listener listenner) { g(listenner); }", [b"listener"]),
        ("/** Halves the dividend. */ int divided(int dividend) { return dividend / 2; }", []),
        ("void f(Object listenner) { g(listenner); }", []),
        ("void f(Listener listenner, Listener listener) { g(listenner, listener); }", []),
        ("void setListenner(Listener listenner) { g(listenner); }", []),
        ('void f(Listener listenner) { g("listenner", listenner); }', []),
        ("@FXML private Request parseRequst() { return parseRequst(); }", []),
        ("void f(Listener listeners, Callers callees) { g(listeners, callees); }", []),
        ("void f(Flavor flavour, Center centre, Sanitized sanitised) { g(flavour, centre, sanitised); }", []),
        ("void f(Reindex rindex, Timeout timedout, Store stone) { g(rindex, timedout, stone); }", []),
    ],
)
def test_corrections(dictionary, members, corrected):
    reading = FileReading.of(Source(f"class A {{ {members} }}".encode()))
    assert [each.name for each in Flaws(reading, dictionary).corrections.values()] == corrected


def project_of(sizes):
    return [(f"m{module}/A{n}.java", Source(b"")) for module, size in enumerate(sizes) for n in range(size)]


@given(st.lists(st.integers(0, 400), max_size=4))
def test_each_file_has_one_neighbourhood_of_bounded_size(sizes):
    found = Neighbourhoods(project_of(sizes))
    assert sum(map(len, found.sources)) == sum(sizes)
    assert all(min(sum(sizes), MOST_FILES // 3) <= len(each) <= MOST_FILES for each in found.sources)
    assert all(path in found.sources[found.index_of(path)] for path, _ in project_of(sizes))


def test_borders_follow_modules():
    assert list(map(len, Neighbourhoods(project_of([130, 200])).sources)) == [130, 200]
