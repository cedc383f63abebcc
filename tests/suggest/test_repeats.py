import pytest

from emr_lint.java.declarations import read_java
from emr_lint.java.source import decode
from emr_lint.semantics.flow import analyse
from emr_lint.suggest.candidates import Candidates
from emr_lint.suggest.ranking.features import ranked_features

CODE = 'open("a");\nif (ready) {\n  send(x);\n}'


def copies_of(other):
    """How many places have CODE's text, and how many its shape, when another method holds `other`."""
    text = f"class A {{\nvoid f() {{\n{CODE}\n}}\nvoid g() {{\nbegin();\n{other}\n}}\n}}\n"
    file = read_java(decode(text.encode()))
    columns = ranked_features(Candidates(analyse(file, file.methods[0]))).columns
    whole = columns["is_whole_body"].argmax()
    return columns["whole_text_copies"][whole], columns["whole_shape_copies"][whole]


@pytest.mark.parametrize(
    ("other", "copies"),
    [
        (CODE, (1, 1)),
        (f"{CODE}\nclose();\n{CODE}", (2, 2)),
        ('// First\nopen( "b" ); /* ; */ if (ready) { send(x); }', (1, 1)),
        (CODE.replace("ready", "done").replace("x", "y"), (0, 1)),
        (f"/*\n{CODE}\n*/", (0, 0)),
        (f'String s = """\n{CODE}""";', (0, 0)),
    ],
)
def test_copies_are_counted_whatever_their_layout(other, copies):
    assert copies_of(other) == copies
