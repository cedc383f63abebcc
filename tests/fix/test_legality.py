import re

import pytest

from emr_lint.refactor.refusals import REASONS
from tests.fix.harness import compile_java, extracted, in_class, marked, taken
from tests.support import ROOT

HELPERS = """
    static int g(Object... any) { return 0; }
    static void io() throws IOException {}
    static boolean on;
"""
MANY = [f"p{n}" for n in range(128)]

REFUSED = [
    (
        "unknown-result",
        "void f(Optional<Long> a, Optional<? extends Long> b) {"
        " a.flatMap(x -> { [[ g(); return on ? b : b; ]] }); }",
    ),
    ("constructor-call", "A(int a) { [[ this(a, 1); g(); ]] }"),
    ("constructor-call", "A(int a) { [[ g(a); ]] super(); }"),
    ("final-field", "final int x; A() { [[ g(); x = 1; ]] }"),
    ("final-field", "final int x; A(int x) { [[ if (on) this.x = 1; else this.x = x; ]] }"),
    ("final-field", "static final int X; static { [[ X = g(); ]] }"),
    ("final-field", "record R(int x) { R(int x) { [[ this.x = x; ]] } }"),
    ("final-field", "@lombok.Value class B { int x; B() { [[ x = 1; ]] } }"),
    ("local-class", "void f() { class L {} [[ g(new L()); ]] }"),
    ("local-class", "void f() { [[ record L() {} ]] List<L> all; }"),
    ("local-class", "void f() { class L {} List<L> all = null; [[ g(all); ]] }"),
    ("unknown-exceptions", "void f() { class L extends Exception {} try { [[ x.y(); ]] } catch (L e) {} }"),
    ("lone-jump", "int f() { [[ return 1; ]] }"),
    ("escaping-jump", "void f() { while (g() > 0) { [[ if (on) break; if (on) return; ]] g(); } }"),
    ("jump-with-result", "void f(int a) { while (on) { [[ a--; if (on) break; ]] g(a); } }"),
    ("never-finishes", "int f() { while (true) { [[ try { break; } finally { throw new Error(); } ]] } }"),
    ("partial-return", "Object f() { [[ if (on) return x.y(); ]] return 2; }"),
    ("never-finishes", "final int x; A() { [[ g(); while (true) g(); ]] }"),
    ("not-a-value", "void f(int[] a) { «a[g()]» = 1; }"),
    ("constant-expression", "void f() { byte b = «1 + 2»; }"),
    ("assigns-variable", "void f(int a) { g(«g(a++)»); }"),
    ("pattern-scope", "void f(Object o) { if («o instanceof A a» && on) g(a); }"),
    ("unknown-result", "void f() { g(«x.y()»); }"),
    *(
        ("unknown-result", f"<P> void h(List<P> a, {type} b) {{}} void f(List<?> a) {{ h(a, «{value}»); }}")
        for type, value in [("Consumer<P>", "on ? null : b -> g(b)"), ("List<P>", "new ArrayList<>()")]
    ),
    ("lost-write", "void f(int a) { while (a < 9) { [[ try { continue; } finally { a++; } ]] } }"),
    ("safe-varargs", "@SafeVarargs static <T> void f(T... all) { [[ g(all.length); ]] }"),
    ("suppression-comment", "void f() { [[ g();\n// @formatter:off\ng(); ]] g();\n// @formatter:on\n}"),
    (
        "optional-class",
        "static boolean METER_PRESENT; void f() { if (METER_PRESENT) { Meter m = null; [[ m.tag(); ]] } }",
    ),
    ("misread", "void f(Object o) { if (!(o instanceof A a)) { while (B.C) g(); } [[ g(a); ]] }"),
    ("may-never-finish", "int f() { [[ while (B.FOREVER) g(); ]] }"),
    ("may-never-finish", "int f() { [[ while (1 < 2) g(); ]] }"),
    ("many-outputs", "void f() { [[ int a = 1, b = 2; ]] g(a, b); }"),
    ("lost-write", "void f(int a) { try { [[ a = 1; g(); ]] } finally { g(a); } }"),
    ("lost-write", "void f(int a) { try { [[ a = 1; a = g(); ]] } catch (Error e) {} g(a); }"),
    ("lost-write", "void f(int a) { try { [[ if (on) { a = 1; } g(); ]] } finally { g(a); } }"),
    ("lost-write", "void f(int a) { try { [[ while (on) { a = g(); } ]] } finally { g(a); } }"),
    (
        "lost-write",
        "void f(int a) { try { [[ switch (a) { case 0: a = 1; case 1: g(); } ]] } finally { g(a); } }",
    ),
    ("lost-write", "void f(int a) { try { [[ try { a = 1; } finally { g(); } ]] } finally { g(a); } }"),
    ("lost-write", "void f(int a) { try { [[ g(switch (a) { default -> a = 1; }); ]] } finally { g(a); } }"),
    ("lost-write", "int f(int a) { try { [[ a = 1; return 2; ]] } finally { g(a); } }"),
    ("lost-write", "void f(int a) { try {} finally { try { [[ a = 1; g(); ]] } catch (Error e) {} } g(a); }"),
    ("unassigned", "void f() { int a; [[ if (B.ALWAYS) a = 1; ]] g(a); }"),
    ("unassigned", "void f() { int a; [[ if (B.ALWAYS) throw new Error(); ]] g(a); }"),
    ("constant", "void f() { final int a = B.C; [[ switch (g()) { case a: } ]] }"),
    ("unknown-type", "void f() { var a = x.y(); [[ g(a); ]] }"),
    ("unknown-type", "void f() { var a = new Object() { int x; }; [[ g(a.x); ]] }"),
    ("unknown-type", "void f() { try {} catch (Odd | RuntimeException e) { [[ g(e); ]] } }"),
    ("unknown-type", "static void f() { x.y(a -> { [[ g(a); ]] }); }"),
    ("unknown-exceptions", "static void f() { x.z(() -> { [[ x.y(); ]] }); }"),
    ("lambda-capture", "void f() { x.z(() -> { [[ int a = inherited(); ]] return a; }); }"),
    ("unknown-exceptions", "A() throws Oops {} { [[ x.y(); ]] }"),
    ("unknown-exceptions", "void f() { try { [[ x.y(); ]] } catch (Throwable t) {} }"),
    ("unknown-exceptions", "@SneakyThrows void f() { [[ x.y(); ]] }"),
    ("unknown-exceptions", "void f() { try { [[ x.y(); ]] } finally { return; } }"),
    (
        "unknown-exceptions",
        "void f() { try { [[ x.y(); ]] } catch (E e) { throw e; } catch (Exception e) {} }",
    ),
    ("rethrow", "void f() { try { g(); } catch (Exception e) { [[ if (on) throw e; ]] } }"),
    (
        "pattern-scope",
        "void f(A o) { switch (g()) { case 0: [[ if (!(o instanceof B b)) throw x; ]] g(b); } }",
    ),
    ("cleanup", "void f() { [[ @Cleanup Reader in = open(); ]] g(); }"),
    ("stack-inspection", "void f() { [[ g(new Throwable().getStackTrace()[0]); ]] }"),
    ("interface", "interface I { default void f() { [[ g(); ]] } }"),
    ("type-arguments", "A a = new A() { static <T> void f() { [[ T t = null; ]] } };"),
    ("too-many-parameters", f"void f() {{ long {'=0,'.join(MANY)}=0; [[ g({','.join(MANY)}); ]] }}"),
    ("misread", "void f(int a) { [[ g(); // \\u000a a = 1;\n ]] g(a); }"),
    ("misread", "void f(int a) { [[ \\u0061++; ]] g(a); }"),
    ("misread", "void f(int caf\\u00e9) { [[ g(café); ]] }"),
    ("stack-inspection", "A() { [[ g(new Object() {}.getClass().getEnclosingConstructor()); ]] }"),
    ("misread", 'void f(int a) { [[ g(STR."\\{a}"); ]] }'),
    ("syntax-error", "void f() { [[ g(); ]] } int = 3;"),
]


@pytest.mark.parametrize(("code", "members"), REFUSED)
def test_refusals(code, members):
    graded = marked(in_class(members + HELPERS))
    assert graded.refusal.code == code


SAFE = [
    (
        "Object m(String a)",
        "Object f(String a) { [[ if (on) return (Object) Long.valueOf(a); ]] return g(); }",
    ),
    ("int m()", "void f(int a) { try { [[ if (on) { g(); a = g(); } else a = 0; ]] } finally { g(a); } }"),
    (
        "int m(int a)",
        "void f(int a) { try { [[ switch (g()) { case 0: a++; break; default: g(); a = 2; } ]] } "
        "finally { g(a); } }",
    ),
    ("void m(Error e)", "void f() { try { g(); } catch (Error e) { [[ g(e.getStackTrace()[0]); ]] } }"),
    ("void m(Error e)", "String getStackTrace(Error e) { [[ g(getStackTrace(e)); ]] return null; }"),
    (
        "Optional<Integer> m(String a)",
        "void f(Optional<String> o) { o.flatMap(a -> { [[ g(); return Optional.of(g(a)); ]] }).orElse(1); }",
    ),
    (
        "Optional<String> m(String a)",
        "void f(Optional<String> o, String s) { "
        "o.flatMap(a -> «on ? Optional.of(a) : Optional.empty()»).orElse(s); }",
    ),
    (
        "List<String> m(List<String> a, Vector<String> b)",
        "<T> List<T> h(List<? extends T> a) { return null; } "
        'void f(List<String> a, Vector<String> b) { h(«on ? a : b»).add(""); }',
    ),
    ("static int m(int a)", "static int f(int a) { [[ if (on) return a + 1; else throw new Error(); ]] }"),
    ("int[] m(int[][] a, String[] b)", "int f(int[] a[], String... b)[] { [[ g(a, b); return a[0]; ]] }"),
    ("int m(int a)", "void f(final int a) { [[ final int b = a; g(); ]] g((IntSupplier) () -> b); }"),
    ("void m()", "void f() { while (on) { [[ if (on) continue; g(); ]] } }"),
    ("void m()", "void f() { switch (g()) { case 0: [[ if (on) break; g(); ]] break; default: g(); } }"),
    ("void m()", "void f() { if (on) { [[ if (on) return; g(); ]] } }"),
    ("void m()", "void f() { [[ while (on) g(); ]] }"),
    *(
        (signature, f"Object f() {{\n{declaration}\n[[ if (on) return a; g(a); ]] g(); return g(); }}")
        for signature, declaration in [
            ("boolean m(List<A> a)", "List<A> a = new ArrayList<>();"),
            ("boolean m(int a)", "int a = 1;"),
            ("boolean m()", "final int a = 1;"),
        ]
    ),
    ("void m()", "void f() { switch (g()) { case 0: [[ int a = g(); ]] case 1: a = 2; g(a); } }"),
    ("void m(int a)", "void f() { final int a = on ? 1 : 2; [[ g(a); ]] }"),
    ("int m()", "void f() { final int a; [[ if (on) a = 1; else a = 2; ]] g((IntSupplier) () -> a); }"),
    ("int m()", "void f(int a) { try { [[ g(); a = g(); ]] } finally { g(a); } }"),
    ("int m(int a)", "record R(int a) { R { [[ a = Math.abs(a); ]] } }"),
    (
        "String m(Object o)",
        "void f(Object o) { [[ if (!(o instanceof String s)) throw new Error(); ]] g(s); }",
    ),
    ("void m()", "void f() { [[ Consumer<A> onCleanup = a -> g(a); ]] }"),
    ("void m()", "int x; A() { [[ x = 1; ]] }"),
    ("void m()", "Object all = new ArrayList<String>() {{ [[ on = true; ]] }};"),
    ("void m()", "interface I { private void h() {} default void f() { [[ h(); ]] } }"),
    ("static int m()", "static void f() { IntSupplier s = () -> { [[ int a = g(); ]] return a; }; }"),
    ("boolean m()", "void f() { while (on) { [[ if (on) break; g(); ]] } }"),
    ("boolean m()", "void f() { x: while (on) while (on) { [[ if (on) continue x; g(); ]] } }"),
    ("int m(int a)", "void f(int a) { while (a > 0) { [[ if (on) continue; a--; ]] } }"),
    ("int m(int a)", "void f(int a) { while (a > 0) { if (on) { [[ a--; continue; ]] } g(); } }"),
    ("int m()", "int f() { return switch (g()) { default -> { [[ g(); yield g(); ]] } }; }"),
    ("Integer m()", "int f() { [[ if (on) return g(); ]] return 2; }"),
    # The host keeps a value that is the same on every way out.
    ("void m()", "int f(int a) { [[ if (on) return a; g(); return a; ]] }"),
    ("void m()", "long f() { [[ g(); return Long.MAX_VALUE; ]] }"),
    ("boolean m()", "Object f(Object a) { [[ if (on) return a; g(); ]] g(); return g(); }"),
    ("boolean m()", "Object f() { [[ if (on) return Thread.State.NEW; g(); ]] g(); return g(); }"),
    (
        "void m(int a)",
        "@java.lang.annotation.Target(java.lang.annotation.ElementType.TYPE_USE) @interface N {}"
        " void f(@N A this, int a) { [[ g(this); g(a); ]] }",
    ),
    ("int m()", "void f() { [[ g(); int a = g();; ]] g(a); }"),
    ("int m()", "int f() { [[ class Holder { static final int ONE = 1; } return Holder.ONE; ]] }"),
    ("long m()", "long COUNT; long f() { [[ try { return COUNT; } finally { COUNT++; } ]] }"),
    ("Error m()", "int f() { [[ g(); throw new Error(); ]] }"),
    ("int m()", "int f() { [[ while (true) g(); ]] }"),
    ("int m()", "int f() { [[ return g() + 1; ]] }"),
    ("void m()", "void f() { final int a = 1; [[ byte b = a; ]] g(a); }"),
    ("void m(int a)", "void f() { final int a = 1; [[ g(a); ]] g(a); }"),
    ("void m()", 'void f() { [[ final String a = "x"; g(a); ]] g(a + "y" == "xy"); }'),
    ("ArrayList<Object> m()", "void f() { [[ var a = new ArrayList<>(); ]] g(a); }"),
    ("void m(Throwable e)", "void f() { try {} catch (Error | RuntimeException e) { [[ g(e); ]] } }"),
    ("void m(A a)", "void f(List<A> all) { all.forEach(a -> { [[ g(a); ]] g(); }); }"),
    ("void m()", "Runnable r = () -> { [[ g(); ]] g(); };"),
    ("static void m()", "Object r = (Runnable & Serializable) () -> { [[ g(); ]] g(); };"),
    ("static int m(int a)", "A(long b) {} A(int a) { this((long) «g(a)»); }"),
    ("boolean m(int a)", "void f(int a) { if (on && «a > 0 && a < 9» && !on) g(); }"),
    ("void m()", "void f() { if (on) [[ if (on) return; else throw new Error(); ]] g(); }"),
    ("void m(Map<A, A> a)", "void f(HashMap<A, A> a) { [[ a.put(this, this); ]] }"),
    ("void m(HashMap<A, A> a)", "void f(HashMap<A, A> a) { [[ g(a.clone()); ]] }"),
    ("void m(int a)", "void f(int a) { var _x = (a) - 1; [[ g((char) a++); ]] }"),
    ("static strictfp void m()", "static synchronized strictfp void f() { [[ g(); ]] }"),
    (
        "void m(long a, A b, int[][] c)",
        "void f() { var a = -1L; var b = new A(); var c = new int[1][]; [[ g(a, b, c); ]] }",
    ),
    ("void m(String a, boolean b)", 'void f(int n) { var a = "n" + n; var b = n > 1; [[ g(a, b); ]] }'),
    ("void m(List<A> a)", "void f(Set<List<A>> all) { for (var a : all) { [[ g(a); ]] } }"),
    ("<T> void m(List<T> a)", "<T, U> void f(List<T> a, U b) { [[ g(a); ]] }"),
    ("<T, U extends List<T>> void m(U a)", "<T, U extends List<T>> void f(U a) { [[ g(a); ]] }"),
    (
        "static <T> List<T> m()",
        "static <T> void f(T t) { [[ var a = new ArrayList<T>(); List<T> b = a; ]] b.add(t); }",
    ),
    (
        "<X extends Exception> void m(Optional<A> a, Supplier<X> x) throws X",
        "<X extends Exception> void f(Optional<A> a, Supplier<X> x) throws X { [[ a.orElseThrow(x); ]] }",
    ),
    ("void m() throws IOException", "void f() throws IOException, InterruptedException { [[ io(); ]] }"),
    ("void m() throws IOException", "void f() throws Exception { [[ if (on) throw new IOException(); ]] }"),
    (
        "void m(Reader in) throws IOException",
        "void f(Reader in) { try { [[ in.read(); ]] } catch (IOException | NumberFormatException e) {} }",
    ),
    (
        "void m(Reader in) throws IOException",
        "void f(Reader in) throws IOException { try { [[ in.read(); ]] } catch (Throwable e) { throw e; } }",
    ),
    (
        "void m(Reader in) throws IOException",
        "void f(Reader in) throws IOException { [[ try (in) { g(); } ]] }",
    ),
    (
        "void m(IOException e) throws IOException",
        "void f() throws IOException { try { io(); } catch (IOException e) { [[ if (on) throw e; ]] } }",
    ),
    (
        "void m(Reader in)",
        "void f(Reader in) throws IOException { [[ try { in.read(); } catch (IOException e) { g(); } ]] }",
    ),
    (
        "void m(List<A> a)",
        'void f(List<A> a) throws IOException { [[ a.clear(); System.out.println("x".trim().length()); ]] }',
    ),
    (
        "void m(Writer w) throws IOException",
        "void f(Writer w) throws IOException { [[ w.append('x').flush(); ]] }",
    ),
    (
        "void m() throws IOException",
        "void rethrow(Object o) { try { [[ io(); ]] } catch (IOException e) { rethrow(e); } }",
    ),
    (
        "void m(String s) throws UnsupportedEncodingException",
        "void f(String s) throws IOException { [[ s.getBytes(s); ]] }",
    ),
    (
        "void m()",
        "void f() throws IOException { [[ Closeable c = () -> io(); ]] }",
    ),
]


@pytest.mark.parametrize(("signature", "members"), SAFE)
def test_signatures(signature, members):
    graded = marked(in_class(members + HELPERS))
    assert graded.refusal is None
    assert taken(graded, "m")[1].signature == f"private {signature}"


def test_the_safe_ones_compile(tmp_path):
    sources = {}
    for number, (_, members) in enumerate(SAFE):
        graded = marked(in_class(members + HELPERS))
        sources[f"A{number}"] = re.sub(r"\bA\b", f"A{number}", extracted(graded))
    compile_java(tmp_path, sources)
    assert len(list(tmp_path.glob("classes/*.class"))) >= len(SAFE)


def test_a_refusal_names_the_variables_and_says_what_helps():
    text = in_class("void f(int n) { [[ int a = n, b = 2, c = 3; ]] g(a, b, c); }")
    reason = marked(text, level=11).refusal.reason
    assert reason.startswith("later code needs `a`, `b` and `c`") and "`java-version`" in reason
    assert marked(text, level=17).safe


@pytest.mark.parametrize(("level", "is_safe"), [(None, False), (8, False), (9, True)])
def test_a_default_method_needs_private_methods(level, is_safe):
    assert (
        marked(in_class("default void f() { [[ List.of(1); ]] }", "interface A"), level=level).safe == is_safe
    )


def test_the_manual_lists_every_refusal():
    manual = (ROOT / "docs" / "fix.md").read_text("utf-8")
    assert [code for code in REASONS if f"`{code}`" not in manual] == []
