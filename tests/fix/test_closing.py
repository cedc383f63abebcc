"""Lines that may return, and otherwise go on to the host's last statement, repeat that statement."""

import pytest

from tests.fix.harness import compile_java, extracted, in_class, marked

MEMBERS = """
    static final Object NONE = null;
    Object size;
    Object other(Object any) { return any; }
    Object risky() throws IOException { return size; }
"""
SEARCH = "for (Object each : all) { if (each != all) return each; }"
BRANCH = f"if (on > 0) {{ [[ {SEARCH} ]] }}"
ARM = f"switch (on) {{ case 1: [[ {SEARCH} break; ]] case 2: on++; }}"


def graded(body):
    host = f"Object f(Object[] all, int on) throws IOException {{ {body}\n}}"
    return marked(in_class(host + MEMBERS), level=8)


@pytest.mark.parametrize(
    ("before", "last", "header"),
    [
        (BRANCH, "return null;", "(Object[] all) {"),
        (BRANCH, "return NONE;", "(Object[] all) {"),
        (BRANCH, "return other(on);", "(Object[] all, int on) {"),
        (ARM, "return risky();", "(Object[] all) throws IOException {"),
        (ARM, 'throw new IllegalStateException("none: " + on);', "(Object[] all, int on) {"),
        (f"Object found = all; if (on > 0) {{ [[ {SEARCH} found = on; ]] }}", "return found;", "int on) {"),
        (
            f"switch (on) {{ case 1: if (on > 0) {{ [[ {SEARCH} ]] }} break; default: }}",
            "return on;",
            "on) {",
        ),
    ],
)
def test_the_new_method_ends_as_the_host_would(tmp_path, before, last, header):
    after = extracted(graded(f"{before}\n{last}"))
    assert "return extracted(" in after and header in after.partition("private")[2]
    assert after.count(last) == 2
    compile_java(tmp_path, {"A": after})


@pytest.mark.parametrize(
    "body",
    [
        # Nothing else would lead to it, or to the `break` on the way.
        f"{BRANCH} else {{ return all; }} return null;",
        f"switch (on) {{ case 1: {BRANCH} else {{ return all; }} break; default: }} return null;",
        # More happens first.
        f"while (on-- > 0) {{ [[ {SEARCH} ]] }} return null;",
        f"switch (on) {{ case 1: [[ {SEARCH} ]] case 2: on++; }} return on;",
        # It would come under a `catch`, or out from under one.
        f"try {{ {BRANCH} }} catch (RuntimeException e) {{ on++; }} return other(on);",
        "switch (on) { case 1: [[ try { if (on > 0) return all[0]; break; } "
        "catch (Error e) { return all; } ]] default: } return other(on);",
        # A local would hide the field.
        f"if (on > 0) {{ [[ int size = on; {SEARCH} ]] }} return size;",
        f"{BRANCH} return other(other(other(on)));",
        f"{BRANCH} return on++;",
    ],
)
def test_otherwise_only_a_record_would_do(body):
    assert graded(body).refusal.code in ("partial-return", "escaping-jump")
