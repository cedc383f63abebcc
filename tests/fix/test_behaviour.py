"""Extraction keeps what generated methods do. EMR_LINT_SEEDS=1000-1500 tries other seeds, or more."""

import os
from collections import Counter
from random import Random

from benchmarks.javac.shapes import SHAPES, shapes_of
from emr_lint.refactor.duplicates import copies_of
from emr_lint.refactor.legality import grade
from emr_lint.semantics.flow.model import RETURN
from tests.fix.harness import compile_java, document_of, every_run, every_selection, run_java, taken
from tests.fix.program_base import BASE
from tests.fix.programs import program

SEEDS = range(*map(int, os.environ.get("EMR_LINT_SEEDS", "0-60").split("-")))
EXTRACTIONS_PER_METHOD = 14
GRADED_PER_METHOD = 150


def every_lifted_run(document):
    for method in document.file.methods:
        flow = document.flow(method)
        yield from ((method, each) for block in flow.blocks_in_classes for each in every_run(flow, block))


def is_rare(flow, selection):
    run = selection.run
    is_arm = run and run.block.kind == "case" and run.jumps > RETURN and run.jumps & RETURN
    return selection.start in flow.rungs or bool(is_arm and run.first == 0)


def extractions_from(text, seed, seen):
    """The shapes that are rarest so far come first. With odd seeds, the superclass cannot be read."""
    document = document_of(
        text, None if seed % 2 else {"Base.java": BASE, "Tools.java": BASE, "Oops.java": BASE}, 17
    )
    selections = [*every_selection(document), *every_lifted_run(document)]
    Random(seed).shuffle(selections)
    # By chance alone, too few of these would be tried.
    selections.sort(key=lambda pair: not is_rare(document.flow(pair[0]), pair[1]))
    graded = (grade(document, *each) for each in selections[:GRADED_PER_METHOD])
    left = [(each, shapes_of(each) + ["duplicates"] * bool(copies_of(each))) for each in graded if each.safe]
    for _ in range(min(len(left), EXTRACTIONS_PER_METHOD)):
        left.sort(key=lambda pair: -min(seen[shape] for shape in pair[1] or ["all"]))
        graded, shapes = left.pop()
        draft, step = taken(graded, lifts="lifted" in shapes)
        seen.update(shape for shape in ["all", *shapes] if shape != "duplicates" or step.repeats)
        yield draft.document.data.decode()


def test_extracted_versions_do_what_the_originals_do(tmp_path):
    classes, seen = {}, Counter()
    for seed in SEEDS:
        original = classes[f"S{seed}"] = program(seed)
        classes |= {f"S{seed}_{n}": text for n, text in enumerate(extractions_from(original, seed, seen))}
    # Suppressing a warning changes nothing that a program does.
    assert [shape for shape in (*SHAPES, "duplicates") if seen[shape] < 10] == ["suppression left out"]

    sources = {name: text.replace("Subject", name) for name, text in classes.items()}
    compile_java(tmp_path, sources | {"Base": BASE})
    outcomes = dict(line.split() for line in run_java(tmp_path, "Base", *classes).splitlines())

    assert len(set(outcomes.values())) > len(SEEDS) * 0.9
    pairs = [(name, name.partition("_")[0]) for name in outcomes if name.partition("_")[0] in outcomes]
    assert len(pairs) > len(classes) * 0.95
    assert [name for name, original in pairs if outcomes[name] != outcomes[original]] == []
