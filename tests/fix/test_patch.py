"""The patch of `fix --diff`."""

import codecs
from pathlib import Path

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from emr_lint.engine.fix.records import FileFix
from emr_lint.reports.patch import patch_lines
from tests.support import emr_lint

LINES = st.lists(st.sampled_from([b"a\n", b"b\r\n", b"\n", b"-- c\n"]), max_size=2)
# For each line: what is written before it, and whether it stays.
FATES = st.lists(st.tuples(st.just([]) | st.just([]) | LINES, st.sampled_from([1, 1, 1, 1, 0])), max_size=30)


@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(FATES, st.sampled_from([b"", codecs.BOM_UTF8]), st.sampled_from([b"}", b"}\n"]))
def test_git_makes_the_fixed_file_of_the_patch(repo, fates, mark, last):
    lines = [(b"new\n", 0)]
    for number, (written, stays) in enumerate(fates, 1):
        lines += [(each, 0) for each in written] + [(b"%d\n" % number, number)] * stays
    texts, origins = zip(*lines, (last, len(fates) + 1), strict=True)
    before = mark + b"".join(b"%d\n" % (at + 1) for at in range(len(fates))) + last
    fix = FileFix(Path("A.java"), before, mark + b"".join(texts), "utf-8", [], origins)
    path = repo.write("A.java", before)
    patch = "".join(text + end for text, end in patch_lines(fix, "A.java", "utf-8"))
    repo.git("apply", repo.write("change.patch", patch.encode()))
    assert path.read_bytes() == fix.after


def test_the_extracted_lines_are_shown_to_move_though_they_are_the_most(repo):
    steps = "".join(f"        step({number});\n" for number in range(9))
    repo.write("A.java", f"class A {{\n    void f() {{\n{steps}        end();\n    }}\n}}\n")
    patch = emr_lint(
        "fix", "A.java:f", "--lines", "3-11", "--name", "takeSteps", "--diff", cwd=repo.path
    ).stdout
    removed = [line[1:] for line in patch.splitlines(keepends=True)[2:] if line.startswith("-")]
    assert "".join(removed) == steps
