"""The outline is a shortcut: leaving its members out must lose those methods and nothing else."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from emr_lint.base.errors import UnreadableError
from emr_lint.java.declarations import read_java
from emr_lint.java.differences import differences
from emr_lint.java.lexical import mask, mask_again, size, tokens
from emr_lint.java.outline import outline, without_bodies
from emr_lint.java.parser import walk
from emr_lint.java.source import Source, decode
from tests.support import JAVA_INPUTS

MEMBERS = [
    "void a() { }",
    "int b(int x) throws A, b.C { return \"}\".length() + '{'; }",
    "/** A { class B */ @A({1, 2}) @B(x = C.class) <T> T c(T record) { /* } */ return record; }",
    "A() { this(1); }",
    "static { a(); }",
    "int[] d = {1, 2};",
    "Object e = new Object() { public int hashCode() { return 1; } }.toString();",
    "Object f = of(new A() { void g() { } }, new <T>A() { void h() { } });",
    "Runnable i = () -> { a(); };",
    "int j = switch (k) { default -> 1; };",
    """void x() { Object o = new A(";", /* ; */ renewal, ';') { void y() { } }; }""",
    "int z(int c, int d) { return (char) c++ + (a.b) - -d--; }",
    "void l() { class Local { void m() { } } }",
    "void n() { run(new Thread(() -> { a(); }) { void o() { } }); }",
    "enum E { A(1) { void p() { } }, B(2) { void q() { } }; E(int x) { } }",
    "enum F { A(1) { void r() { } } }",
    "record R(int x) { R { a(); } int s() { return x; } }",
    "record S(@A({1}) int x) { void a() { } void b() { } }",
    "interface I { void t(); default void u() { } }",
    f"String long1 = {' + '.join(['a'] * 60)};",
    f"int[] long2 = {{{'1, ' * 80}}}, long3 = {{ }};",
    f"Runnable long4 = () -> a({' + '.join(['a'] * 60)});",
    f"enum G {{ {'A, ' * 80} B; int x; G() {{ }} }}",
    f"enum H {{ A {{ void p() {{ }} }}, {'B, ' * 80} C }} int y;",
    "@interface N { int[] v() default {1}; }",
    'String w() { return """\n  } " \\""" {\n  """; }',
]
classes = st.lists(st.sampled_from(MEMBERS), max_size=8).map(lambda parts: f"class A {{ {' '.join(parts)} }}")
NOISE = [
    *"{}()\"'\\;<>@\n\0é",
    '"""',
    "/*",
    "*/",
    "//",
    "case ",
    "instanceof A.B(",
    "record ",
    "super(",
    "0_",
]


def declared(file):
    heads = [tokens(file.source.data[each.node.start_byte : each.body.start_byte]) for each in file.methods]
    return [each.name for each in file.types], heads, file.gaps


def assert_loses_only_its_members(source):
    members, _, filler = outline(source.data)
    whole, rest = read_java(source), read_java(source, sorted([*members, *filler]))
    left_out = {member.end: member for member in members} if rest.skipped else {}

    def described(methods):
        return [(m.owner.name, m.name, m.start_line, m.end_line, m.node.start_byte) for m in methods]

    assert described(rest.methods) == described(m for m in whole.methods if m.node.end_byte not in left_out)
    assert len(rest.methods) + rest.skipped == len(whole.methods)
    assert rest.gaps == whole.gaps
    assert described(rest.fields) == described(whole.fields)
    assert rest.skipped == len(members) or whole.gaps
    assert declared(read_java(Source(without_bodies(source.data)))) == declared(whole) or whole.gaps
    if outline(source.data).is_complete:
        assert len(members) == len(whole.methods)
    for method in whole.methods:
        if member := left_out.get(method.node.end_byte):
            assert member.size == size(mask(whole.text(method.body)))


@pytest.mark.parametrize("member", MEMBERS)
def test_each_kind_of_member(member):
    assert_loses_only_its_members(Source(f"class A {{ {member} }}".encode()))


@given(classes)
def test_any_mix_of_members(text):
    assert_loses_only_its_members(Source(text.encode()))


@pytest.mark.parametrize("path", sorted(JAVA_INPUTS.glob("*.java")), ids=lambda path: path.stem)
def test_awkward_inputs(path):
    assert_loses_only_its_members(decode(path.read_bytes()))


def test_plain_methods_are_listed():
    assert len(outline(f"class A {{ {' '.join(MEMBERS[:2] + MEMBERS[3:4])} }}".encode()).members) == 3


def test_long_fields_are_filler_unless_they_hold_logic():
    fields = "".join(f"{each} void f() {{ }} " for each in MEMBERS if " long" in each)
    data = f"class A {{ {fields} }}".encode()
    assert [data[start:end].split()[0] for start, end, *_ in outline(data).filler] == [b"String", b"1,"]


@settings(max_examples=300)
@given(classes, st.lists(st.tuples(st.integers(0, 400), st.sampled_from(NOISE)), min_size=1, max_size=4))
def test_damaged_code_is_never_lost_in_silence(text, damage):
    for position, noise in damage:
        text = text[:position] + noise + text[position:]
    source = Source(text.encode())
    assert len(mask(source.data)) == len(source.data)
    try:
        file = read_java(source, outline(source.data).members)
    except UnreadableError as refusal:
        assert refusal.code == "syntax-error"
    else:
        assert bool(file.gaps) == file.root.has_error
        assert all(1 <= gap.start_line <= gap.end_line <= source.line_count for gap in file.gaps)


def described(file):
    nodes = [(node.type, node.byte_range, node.start_point) for node in walk(file.root)]
    return nodes, [(each.owner.name, each.name) for each in file.methods_and_fields], file.gaps


@given(classes, st.integers(0, 300), st.sampled_from([*MEMBERS, *NOISE[:8], ""]), st.booleans())
def test_another_version_of_a_file_only_saves_time(text, position, addition, is_removed):
    position = text.find("}", position) + 1
    old, new = (Source(each.encode()) for each in (text, f"{text[:position]}\n{addition}{text[position:]}"))
    old, new = (new, old) if is_removed else (old, new)
    earlier = read_java(old)
    assert described(read_java(new, like=earlier)) == described(read_java(new))
    assert described(earlier) == described(read_java(old))


@given(st.dictionaries(st.integers(0, 199), st.sampled_from([*MEMBERS[:3], ""]), max_size=6))
def test_changes_far_apart_are_parsed_one_by_one(replaced):
    members = [f"int m{n}(int a) {{\n  return a * {n};\n}}" for n in range(200)]
    old, new = (
        Source(f"class A {{ {' '.join(changes.get(n, each) for n, each in enumerate(members))} }}".encode())
        for changes in ({}, replaced)
    )
    assert described(read_java(new, like=read_java(old))) == described(read_java(new))
    if len(replaced) == 2:
        assert sum(each.length for each in differences(old.data, new.data)) < len(new.data) / 3


def test_a_class_is_found_behind_any_arguments():
    [member] = (each for each in MEMBERS if "renewal" in each)
    assert [each.name for each in read_java(Source(f"class A {{ {member} }}".encode())).methods] == ["x", "y"]


def test_tokens_ignore_layout_and_comments_but_not_strings():
    assert tokens(b"a+=b /* c */ ;// d") == tokens(b"a\n  += b;")
    assert tokens(b'f("a b")') != tokens(b'f("a  b")')


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("int a = (char) b;", "int a = (char) b++;"),
        ("int a = (b.c()) /* ; */\n- 1;", "int a = (b.c) /* ; */\n- 1;"),
        ("/* g(); int a = (char) b++; /* */", "g(); int a = (char) b++; /* */"),
        ("g();", "g(new A() { void h() {} });"),
    ],
)
def test_an_edit_is_read_as_it_would_be_afresh(old, new):
    old, new = (
        Source(f"class A {{ void e() {{ g(); }} void f() {{ g(); {x} }} }}".encode()) for x in (old, new)
    )
    assert described(read_java(new, like=read_java(old))) == described(read_java(new))


pieces = st.lists(st.sampled_from(["a", "\n", "\n", "/*", "*/", "//", '"', '"""', "'", "\\"])).map("".join)


@settings(max_examples=500)
@given(pieces, pieces, pieces, pieces)
def test_masking_a_change_gives_what_masking_afresh_does(head, old, new, tail):
    before, after = ((head + each + tail).encode() for each in (old, new))
    assert mask_again(after, mask(before), len(head), len(head + old)) == mask(after)
