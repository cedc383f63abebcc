import pytest

from tests.fix.harness import in_class, marked

HELPERS = "static void io() throws IOException {} static boolean on;"
THROWS = {
    "an imported namesake of a JDK class": (
        "import x.List; import x.IllegalStateException;",
        "void f(List a) throws IOException { try { [[ a.size(); ]] } catch (IllegalStateException e) {} }",
        ["IOException", "IllegalStateException"],
    ),
    "Exception stands for the others": (
        "import java.security.KeyException;",
        "void f() throws KeyException, Odd { try { [[ x.y(); ]] } catch (Exception e) {} }",
        ["Odd", "Exception"],
    ),
    "the project's own Error": (
        "",
        "class Error extends Exception {} void f() throws Error { [[ if (on) throw new Error(); ]] }",
        ["Error"],
    ),
    "Throwable, where the file has it already": (
        "",
        "void f(Point point) throws Throwable { [[ point.proceed(); ]] }",
        ["Throwable"],
    ),
    "Throwable, where the lambda's interface has it": (
        "import io.reactivex.rxjava3.core.Completable;",
        "void f() { Completable.fromAction(() -> { [[ Lib.run(); ]] }); }",
        ["Throwable"],
    ),
    "a logger": (
        "import org.slf4j.Logger;",
        'Logger log; void f() throws Exception { [[ log.info("a"); ]] }',
        [],
    ),
    "a class of the project": (
        "",
        "void f(Order o) throws Exception { [[ o.setId(1); o.save(); ]] }",
        ["Refused"],
    ),
    "the same call, unhandled elsewhere": (
        "import lib.Client;",
        "void h(Client c) { c.ping(1); } void f(Client d) throws Exception { [[ d.ping(2); ]] }",
        [],
    ),
    "another overload, unhandled elsewhere": (
        "import lib.Client;",
        'void h(Client c) { c.ping(""); } void f(Client d) throws Exception { [[ d.ping(2); ]] }',
        ["Exception"],
    ),
    "the same call, under a narrower clause": (
        "import lib.Client;",
        "void h(Client c) throws IOException { c.ping(1); "
        "} void f(Client d) throws Exception { [[ d.ping(2); ]] }",
        ["IOException"],
    ),
    "a library and the project's exception": (
        "import lib.Client;",
        "void f(Client c) throws Refused { [[ c.ping(); ]] }",
        [],
    ),
    "a chain that stays in libraries": (
        "import lib.Client;",
        'void f(Client c) throws Refused { [[ c.open("a", 1).ping(); Client.MAIN.ping(); ]] }',
        [],
    ),
    "a chain that is handed a class of the project": (
        "import lib.Client;",
        "void f(Client c) throws Refused { [[ c.read(Order.class).save(); ]] }",
        ["Refused"],
    ),
    "a chain from a library's container of the project's objects": (
        "import lib.Box;",
        "void f(Box<Order> box) throws Refused { [[ box.get().save(); ]] }",
        ["Refused"],
    ),
    "a library's class with the exception as a type argument": (
        "import lib.Task;",
        "void f(Task<Refused> task) throws Refused { [[ task.run(); ]] }",
        ["Refused"],
    ),
    "a method that the project's class has from a library": (
        "",
        "class B extends lib.Client {} void f(B b) throws Refused, IOException { [[ b.ping(); ]] }",
        ["IOException"],
    ),
    "the message of a library's exception": (
        "import lib.Odd;",
        "void f() throws Exception { try { io(); } catch (Odd e) { [[ on = e.getMessage() == null; ]] } }",
        [],
    ),
    "one of two overloads": (
        "import lib.Names;",
        "void f(String s) throws Exception { [[ s.getBytes(Names.USUAL); ]] }",
        ["UnsupportedEncodingException"],
    ),
    "a common library's method that declares nothing": (
        "import jakarta.servlet.http.HttpServletResponse;",
        "void f(HttpServletResponse r) throws IOException { [[ r.setStatus(1); ]] }",
        [],
    ),
    "a common library's method that declares something": (
        "import org.apache.commons.lang3.StringUtils;",
        "void f(String s) throws IOException { [[ StringUtils.getBytes(s, s); ]] }",
        ["IOException"],
    ),
    "a common library's unchecked exception": (
        "import javax.ws.rs.NotFoundException;",
        "void f() throws NotFoundException { [[ if (on) throw new NotFoundException(); x.y(); ]] }",
        [],
    ),
    "a subclass of one": (
        "import org.springframework.dao.DataAccessException;",
        "class Gone extends DataAccessException {} void f() throws Gone { [[ x.y(); ]] }",
        [],
    ),
    "a namesake of one": (
        "import lib.NotFoundException;",
        "void f() throws NotFoundException { [[ if (on) throw new NotFoundException(); ]] }",
        ["NotFoundException"],
    ),
}
PROJECT = {
    "Order.java": "class Order { void setId(int id) {} void save() throws Refused {} }",
    "Refused.java": "class Refused extends Exception {}",
}


@pytest.mark.parametrize(("imports", "members", "throws"), THROWS.values(), ids=THROWS)
def test_throws(imports, members, throws):
    assert marked(f"{imports}\n{in_class(members + HELPERS)}", PROJECT).signature.throws == throws


@pytest.mark.parametrize(("method", "throws"), [("closeQuietly", []), ("toByteArray", ["IOException"])])
def test_a_library_class_with_few_quiet_methods(method, throws):
    members = f"void f(java.io.Reader r) throws IOException {{ [[ IOUtils.{method}(r); ]] }}"
    assert marked(f"import org.apache.commons.io.IOUtils;\n{in_class(members)}").signature.throws == throws


def test_a_library_may_throw_the_jdks_exceptions_even_in_the_jdks_own_sources():
    sources = {"java/io/IOException.java": "package java.io; public class IOException extends Exception {}"}
    text = "import x.Lib;\n" + in_class("void f() throws IOException { [[ Lib.read(); ]] }")
    assert marked(text, sources).signature.throws == ["IOException"]
