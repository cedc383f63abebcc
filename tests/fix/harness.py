"""Extracts from Java text, and compiles and runs the results."""

import subprocess
from pathlib import Path

from emr_lint.java.declarations import read_java
from emr_lint.java.parser import walk
from emr_lint.java.source import decode
from emr_lint.project.config import Config, Settings
from emr_lint.project.snapshot import Snapshot
from emr_lint.refactor.document import Document
from emr_lint.refactor.draft import Draft
from emr_lint.refactor.legality import grade
from emr_lint.refactor.ranges import Range, select, select_span
from emr_lint.refactor.refusals import Refusal
from emr_lint.refactor.selection import at_span, host_of, is_expression, of_run
from emr_lint.semantics.flow.runs import run_of
from emr_lint.semantics.index.lookup import Index

# These halve the processor time of a short run.
_QUICK_START = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]


def document_of(text, others=None, level=None, path="A.java"):
    """`others` has the project's other files by their paths."""
    files = {name: each.encode() for name, each in (others or {}).items()}
    config = Config(Path(), Path(), defaults=Settings(java_version=level))
    raw = text.encode("utf-8", "surrogateescape")
    return Document(read_java(decode(raw)), path, Index(Snapshot(config, files)))


def marked(text, others=None, level=None):
    """Grades the lines between `//[` and `//]`, or the text between `«` and `»`. The marks are taken out."""
    if "«" in text:
        before, selected, after = (each.encode() for each in text.replace("»", "«").split("«"))
        document = document_of((before + selected + after).decode(), others, level)
        found = select_span(document, len(before), len(before + selected))
    else:
        lines = text.split("\n")
        first, last = (
            next(n for n, line in enumerate(lines) if line.strip() == mark) for mark in ("//[", "//]")
        )
        del lines[last], lines[first]
        document = document_of("\n".join(lines), others, level)
        found = select(document, Range(first + 1, last - 1))
    assert not isinstance(found, Refusal), found
    return grade(document, *found)


def taken(graded, name="extracted", **options):
    done = Draft(graded.site.document).extracted(graded.selection.span, name, **options)
    assert not isinstance(done, Refusal), done
    return done


def extracted(graded, name="extracted", **options):
    return taken(graded, name, **options)[0].document.data.decode("utf-8", "surrogateescape")


def every_run(flow, block):
    for last in range(len(block.statements)):
        yield from (of_run(flow, run_of(block, first, last)) for first in range(last + 1))


def every_selection(document):
    for method in document.file.methods_and_fields:
        flow = document.flow(method)
        yield from ((method, each) for block in flow.blocks for each in every_run(flow, block))
        rests = [each.rest.node for each in flow.rungs.values()]
        for node in [*rests, *filter(is_expression, walk(method.body))]:
            is_own = host_of(document.unit, *node.byte_range).body == method.body
            if is_own and (selection := at_span(flow, *node.byte_range)):
                yield method, selection


def compile_java(folder, sources):
    """`sources` has the text of each file by its name, without `.java`."""
    for name, text in sources.items():
        (folder / f"{name}.java").write_text(text, "utf-8")
    options = [f"-J{option}" for option in _QUICK_START]
    files = [f"{name}.java" for name in sources]
    _run(folder, "javac", *options, "-nowarn", "-proc:none", "-encoding", "UTF-8", "-d", "classes", *files)


def run_java(folder, *arguments):
    return _run(folder, "java", *_QUICK_START, "-cp", "classes", *arguments)


def _run(folder, *command):
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr[:4000]
    return done.stdout


def in_class(members, kind="class A"):
    """Puts each of `[[` and `]]` on a line of its own, as the marks that `marked` wants."""
    text = f"import java.io.*;\nimport java.util.*;\nimport java.util.function.*;\n{kind} {{\n{members}\n}}\n"
    return text.replace("[[", "\n//[\n").replace("]]", "\n//]\n")
