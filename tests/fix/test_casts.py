"""The casts that an extraction moves or adds."""

import pytest

from tests.fix.harness import compile_java, extracted, in_class, marked

HOST = """String text;
<T> int f(Object value, T other, List<Object> all) {
%s
return 0;
}"""
TESTED = "if (value instanceof String) {[[%s]]}"


def after(folder, body):
    text = extracted(marked(in_class(HOST % body)))
    compile_java(folder, {"A": text})
    return text


@pytest.mark.parametrize(
    ("body", "parts"),
    [
        (
            TESTED % "all.add(((String) value).trim());\nall.add((String) value);",
            ["extracted((String) value, all);", "(String value, List", "add(value.trim())", "add(value)"],
        ),
        (
            TESTED % "all.clear();\nString word = (String) value;\nall.add(word);",
            ["extracted((String) value, all);", "(String word, List", "all.clear();\n    all.add(word);"],
        ),
        (
            TESTED % "String word = ((String) value);\nall.add(word);",
            ["(String word, List<Object> all) { all"],
        ),
        (TESTED % "all.clear();\nall.add(((String) value)instanceof Object);", ["add(value instanceof"]),
        (TESTED % "all.clear();\nswitch ((String) value) { default: }", ["switch (value)"]),
        ("[[String word = (String) value;\nall.add(word);]]", ["extracted((String) value, all);"]),
        (TESTED % "all.clear();\nreturn((String) value).length();", ["return value.length();"]),
        (
            "if (all != null && other instanceof List) {[[all.clear();\nall.addAll((List<?>) other);]]}",
            ["private void extracted(List<?> other, List"],
        ),
    ],
)
def test_the_call_casts(tmp_path, body, parts):
    text = " ".join(after(tmp_path, body).split())
    assert [part for part in parts if " ".join(part.split()) not in text] == []


@pytest.mark.parametrize(
    "body",
    [
        # It could fail, and would then do so before the list is cleared.
        "[[all.clear();\nall.add((String) value);]]",
        "[[all.clear();\nString word = (String) value;\nall.add(word);]]",
        "if (value instanceof String || all == null) {[[all.clear();\nall.add((String) value);]]}",
        "if (value instanceof String) {} else {[[all.clear();\nall.add((String) value);]]}",
        "if (value instanceof String) {\nvalue = 1;[[all.clear();\nall.add((String) value);]]}",
        "if (value instanceof CharSequence) {[[all.clear();\nall.add((String) value);]]}",
        # The lines need it as it is, or as two things.
        TESTED % "all.add(value);\nall.add((String) value);",
        TESTED % "all.add((CharSequence) value);\nall.add((String) value);",
        # The call or the signature would draw a warning.
        "if (value instanceof List) {[[all.clear();\nall.addAll((List<String>) value);]]}",
        "if (value instanceof List) {[[all.clear();\nall.add(((List) value).size());]]}",
        # A parameter would hide the field, or would not be the only value of its variable.
        TESTED % "all.add(text);\nString text = (String) value;\nall.add(text);",
        TESTED % "String word = (String) value;\nword += 1;\nall.add(word);",
        TESTED % "CharSequence word = (String) value;\nall.add(word);",
    ],
)
def test_the_cast_stays_in_the_lines(tmp_path, body):
    assert "extracted(value, all);" in after(tmp_path, body)


def test_an_existing_method_is_never_given_what_has_not_been_cast(tmp_path):
    lines = "all.clear();\nall.add(%s.trim());\nall.add(%s.length());\nall.remove(0);\nall.add(all.size());"
    existing = f"private void put(String value, List<Object> all) {{\n{lines % ('value', 'value')}\n}}\n"
    host = HOST % TESTED % (lines % (("((String) value)",) * 2))
    text = extracted(marked(in_class(existing + host)))
    assert "put(value" not in text
    compile_java(tmp_path, {"A": text})


@pytest.mark.parametrize("type", ["char", "Short"])
@pytest.mark.parametrize("value", ["1", "ONE | 2"])
def test_a_constant_that_a_return_narrows_fits_a_record_too(tmp_path, type, value):
    lines = f"[[if (a > 0) return {value};\nif (a < 0) return own;\na++;]]\nreturn a > 1 ? own : null;"
    members = f"static final int ONE = 1;\n{type} f(int a, {type} own) {{ {lines} }}"
    text = extracted(marked(in_class(members), level=17))
    assert "private record" in text and "(true, own" in text
    compile_java(tmp_path, {"A": text})
