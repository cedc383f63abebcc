import pytest

from emr_lint.lab.mining.detector import detect
from emr_lint.lab.mining.pairing import compare
from emr_lint.lab.mining.versions import FileVersion

HOST = """\
void report(List<Item> items) {
    open();
    int sum = 0;
    for (Item item : items) {
        sum += item.price();
    }
    print(format(sum, locale.name()));
    close();
}"""
SUM = "int total(List<Item> all) { int t = 0; for (Item i : all) { t += i.price(); } return t; }"
REST = "print(format(sum, locale.name())); close(); }"
SPLIT = "void report(List<Item> items) { open(); int sum = total(items); " + REST


def extractions(before, after):
    """Line 1 is the first of `before`."""
    return detect(compare(*(FileVersion(f"class A {{ {code} }}".encode()) for code in (before, after))))


def places(before, after):
    return [
        (each.host.method.name, each.new.method.name, each.first_line, each.last_line, each.whole)
        for each in extractions(before, after)
    ]


EXTRACTED = {
    "renamed variables and an added return": (HOST, SPLIT + SUM, [("report", "total", 3, 6, True)]),
    "a host that is renamed too": (
        HOST,
        SPLIT.replace("report", "publish") + SUM,
        [("report", "total", 3, 6, True)],
    ),
    "a parameter in place of an expression": (
        "void f() {\n start();\n store.put(user.id(), clock.now());\n store.flush();\n}",
        "void f() { start(); save(user.id()); }"
        "void save(Id id) { store.put(id, clock.now()); store.flush(); }",
        [("f", "save", 3, 4, True)],
    ),
    "a one-liner": (
        "void f() {\n start();\n cache.evict(key);\n}",
        "void f() { start(); forget(); } void forget() { cache.evict(key); }",
        [("f", "forget", 3, 3, True)],
    ),
    "a condition": (
        "void f() {\n if (age > LIMIT && !banned) {\n admit();\n }\n}",
        "void f() { if (allowed()) { admit(); } } boolean allowed() { return age > LIMIT && !banned; }",
        [("f", "allowed", 2, 4, False)],
    ),
    "several hosts": (
        "void f() { a(); lock.release(); }\nvoid g() { b(); lock.release(); }",
        "void f() { a(); done(); } void g() { b(); done(); } void done() { lock.release(); }",
        [("f", "done", 1, 1, True), ("g", "done", 2, 2, True)],
    ),
    "a lambda's body, by method reference": (
        "void f() {\n items.forEach(item -> {\n item.check();\n store.add(item);\n });\n}",
        "void f() { items.forEach(this::keep); } void keep(Item it) { it.check(); store.add(it); }",
        [("f", "keep", 3, 4, True)],
    ),
    "a statement that also stays in the host": (
        "void f() {\n a();\n out.line();\n body();\n out.line();\n}",
        "void f() { a(); section(); out.line(); } void section() { out.line(); body(); }",
        [("f", "section", 3, 4, True)],
    ),
    "code that stood twice": (
        "void f() {\n out.open();\n out.send(x);\n a();\n b();\n out.open();\n out.send(x);\n}",
        "void f() { post(); a(); b(); post(); } void post() { out.open(); out.send(x); }",
        [("f", "post", 2, 3, True)],
    ),
    "an overload that takes the whole body": (
        "void f(int a) {\n queue.add(a);\n notifyAll();\n}",
        "void f(int a) { f(a, true); } void f(int a, boolean wake) { queue.add(a); if (wake) notifyAll(); }",
        [("f", "f", 2, 3, True)],
    ),
    "an overload that takes the body, while the host's parameter is renamed": (
        "void f(int a) {\n queue.add(a);\n wake(a);\n}",
        "void f(final int b) { f(b, 0); } void f(int a, int delay) { queue.add(a); wake(a); }",
        [("f", "f", 2, 3, True)],
    ),
    "a constructor that delegates to a new one": (
        "A(Pool pool) {\n this.pool = pool;\n size = pool.size();\n}",
        "A(Pool pool) { this(pool, 0); } A(Pool pool, int spare) { this.pool = pool; size = pool.size(); }",
        [("A", "A", 2, 3, True)],
    ),
    "a method that only another new one calls": (
        HOST,
        "void report(List<Item> items) { open(); show(items); close(); }"
        "void show(List<Item> items) { print(format(total(items), locale.name())); }" + SUM,
        [("report", "show", 7, 7, True), ("report", "total", 3, 6, True)],
    ),
    "a helper named as the call that it wraps": (
        "void f() {\n a();\n Ssl ssl = bundle.context();\n}",
        "void f() { a(); Ssl ssl = context(); } Ssl context() { return bundle.context(); }",
        [("f", "context", 3, 3, True)],
    ),
    "a setter that stays to call its successor": (
        "void setSize(int size) {\n this.maxSize = size;\n}",
        "void setSize(int size) { setRoom(size); } void setRoom(int room) { this.maxRoom = room; }",
        [("setSize", "setRoom", 2, 2, True)],
    ),
    "any number of arguments": (
        "void f() {\n a();\n check(List.of(x.id(), y.id(), z.id()));\n}",
        "void f() { a(); all(x.id(), y.id(), z.id()); } void all(Id... ids) { check(List.of(ids)); }",
        [("f", "all", 3, 3, True)],
    ),
    "a short helper that was rewritten on the way": (
        "void f() {\n a();\n use(new Archive(fileOf(name)));\n}",
        "void f() { a(); use(open(name)); } Archive open(String s) { return Archive.from(fileOf(s)).get(); }",
        [("f", "open", 3, 3, False)],
    ),
    "the extracted one of two methods, where the other is modelled on it": (
        "void f(Node n) {\n Node all = n.find(MODS);\n Node it = all.find(FINAL);\n warn(it.line(), KEY);\n}",
        "void f(Node n) { if (n.isType()) { type(n); } else { field(n); } }"
        "void type(Node n) { Node all = n.find(MODS); Node it = all.find(FINAL); warn(it.line(), KEY); }"
        "void field(Node n) { Node all = n.find(MODS); Node it = all.first(); warn(it.line(), KEY); }",
        [("f", "type", 2, 4, True)],
    ),
    "two copies of the same code, one of them shorter": (
        "void f() {\n out.open();\n out.send(x);\n out.flush();\n}",
        "void f() { if (urgent) { now(); } else { later(); } }"
        "void now() { out.open(); out.send(x); out.flush(); } void later() { out.open(); out.send(x); }",
        [("f", "later", 2, 3, True), ("f", "now", 2, 4, True)],
    ),
    "an argument of a renamed host's only statement": (
        "Job job() {\n return pool.submit(Task.of(name, clock.now()));\n}",
        "Job start() { return pool.submit(task()); } Task task() { return Task.of(name, clock.now()); }",
        [("job", "task", 2, 2, False)],
    ),
    "a helper that generalises what many tests did": (
        "".join(
            f"void t{n}() {{ run({n}); same(1, all.size()); same(A{n}, all.get(0).id()); }}\n"
            for n in range(3)
        ),
        "".join(f"void t{n}() {{ run({n}); hasIds(A{n}); }}" for n in range(3))
        + "void hasIds(Id... ids) { valid(all); exact(ids.length == all.size());"
        "for (int i : range(ids)) { same(ids[i], all.get(i).id()); } }",
        [(f"t{n}", "hasIds", n + 1, n + 1, True) for n in range(3)],
    ),
}

NOT_EXTRACTED = {
    "a new call to new code": (
        HOST,
        HOST.replace("close();", "close(); audit();") + "void audit() { log.add(1); }",
    ),
    "a copy that leaves the original": (HOST, HOST.replace("close();", "close(); total(items);") + SUM),
    "a method that the host does not call": (HOST, SPLIT.replace("total(items)", "cached") + SUM),
    "a call with other arguments": (HOST, SPLIT.replace("total(items)", "total(items, 2)") + SUM),
    "a method that was there before": (HOST + SUM, SPLIT + SUM),
    "a getter in the place of its field": (
        "void f() { a(); print(size); }",
        "void f() { a(); print(getSize()); } int getSize() { return size; }",
    ),
    "a new caller of a method that was renamed": (
        "void save() { db.write(rows); db.flush(); }",
        "void store() { db.write(rows); db.flush(); } void pause() { halt(); store(); }",
    ),
    "a new caller of a method that was renamed and given a guard": (
        "void save() { db.write(rows, mode.name()); db.flush(); }",
        "void pause() { store(); } void store() { if (isOpen(file) && !isLocked(file, owner.id())) {"
        "audit.note(SAVED, clock.now(), user.name()); db.write(rows, mode.name()); db.flush(); } }",
    ),
    "new logic in the place of one call": (
        "void f() { a(); register(getClass()); }",
        "void f() { a(); register(realClass()); } Class<?> realClass() { Class<?> c = getClass();"
        "return c.getName().contains(PROXY) ? c.getSuperclass() : Types.erase(c); }",
    ),
    "a short method that shares only an operator": (
        "void f() { a(); int end = start + width; draw(end); }",
        "void f() { a(); draw(skip(2)); } int skip(int n) { return cursor + n; }",
    ),
    "a constructor that shares only `super`": (
        "A(Uri uri) { super(partOf(uri)); }",
        "A(Uri uri) { this(uri, null); } A(Uri uri, Key key) { super(key, decrypt(uri, key), LOCKED); }",
    ),
    "a renamed method that always had the words which the host lost": (
        "Box f() { return Os.isMac && flag(SAVE) ? new MacBox() : new Box(); }"
        "boolean onMac() { return Os.isMac && settings.allow(NATIVE); }",
        "Box f() { return isNative() ? new MacBox() : new Box(); }"
        "boolean isNative() { return Os.isMac && settings.allow(NATIVE); }",
    ),
    "a method whose syntax error is mended": (
        HOST + SUM.replace("t = 0", "t = = 0"),
        SPLIT + SUM,
    ),
    "a renamed method": (SPLIT + SUM, (SPLIT + SUM).replace("total", "sumOf")),
    "an inlined method": (SPLIT + SUM, HOST),
    "unrelated code in the place of the old": (
        HOST,
        SPLIT + "int total(List<Item> all) { return db.query(SQL); }",
    ),
}


@pytest.mark.parametrize(("before", "after", "expected"), EXTRACTED.values(), ids=EXTRACTED)
def test_finds(before, after, expected):
    assert places(before, after) == expected


@pytest.mark.parametrize(("before", "after"), NOT_EXTRACTED.values(), ids=NOT_EXTRACTED)
def test_passes_over(before, after):
    assert places(before, after) == []


def test_match_falls_when_code_is_added_on_the_way():
    (clean,) = extractions(HOST, SPLIT + SUM)
    (edited,) = extractions(
        HOST, SPLIT + SUM.replace("return t;", "audit.log(t); cache.put(all, t); return t;")
    )
    assert (clean.match, edited.match) == (1, 0.5)
    assert 0 < clean.share == edited.share < 1


def test_a_deep_else_if_chain_is_one_statement():
    chain = " else ".join(f"if (code == {number}) {{ handle{number}(); }}\n" for number in range(240))
    before, after = f"void f() {{ a();\n{chain}}}", f"void f() {{ a(); pick(); }} void pick() {{ {chain} }}"
    assert places(before, after) == [("f", "pick", 2, 241, True)]
