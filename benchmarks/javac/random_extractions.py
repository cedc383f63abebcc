"""Makes random extractions from the methods of a code base, and looks for new errors from javac.

    python -m benchmarks.javac.random_extractions SOURCES OUT [--shapes SHAPE...] [--jdk] [-- OPTION...]

Each of --rounds takes at most one from each method, and writes the changed sources to OUT/ROUND. --shapes
names the rare ones to look for, and `any` stands for whatever a longer method offers. With --jdk, SOURCES has
a folder for each module of the JDK that --javac belongs to, and a new warning of `-Xlint:all` counts too.
With --changed-only, javac compiles the changed files and finds the others on its source path, which suits
many rounds of a rare shape. With --ledger, the selections of earlier runs are passed over, and this
run's are added with their shapes.
"""

import argparse
import json
import re
import sys
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from pathlib import Path
from random import Random

from benchmarks.javac.errors import errors_in, is_compiled, new_errors
from benchmarks.javac.selections import SIGNS, anywhere, around, places_of
from benchmarks.javac.shapes import shapes_of
from emr_lint.java.declarations import Method, read_java
from emr_lint.java.source import decode
from emr_lint.project.config import load_config
from emr_lint.project.snapshot import Snapshot
from emr_lint.refactor.document import Document
from emr_lint.refactor.draft import Draft
from emr_lint.refactor.duplicates import copies_of
from emr_lint.refactor.edits import TextChange, changed
from emr_lint.refactor.legality import Graded, grade
from emr_lint.refactor.refusals import Refusal
from emr_lint.refactor.rewrite import rewrite
from emr_lint.semantics.index.lookup import Index

ANY, DUPLICATES = "any", "duplicates"
SHORTEST_METHOD = 5
TRIES = 4
DUPLICATES_IN_A_FILE = 3
LONGEST_FILE_FOR_DUPLICATES = 1500
_PACKAGE = re.compile(rb"^package ([\w.]+);", re.MULTILINE)


def name_for(number: int) -> str:
    return "movePart" + "".join("ABCDEFGHIJ"[int(digit)] + "x" for digit in str(number))


def _key(graded: Graded) -> str:
    """Made of text, since offsets differ from run to run once duplicates are shared."""
    site, (start, end) = graded.site, graded.selection.span
    return f"{site.owner.name} {site.host.name} {zlib.crc32(site.data[start:end])}"


class Extractor:
    def __init__(self, seed: int, shapes: Sequence[str], rounds: int, made: dict[str, list[str]]) -> None:
        """`made` has the shapes of each selection so far, by its `_key`."""
        self.tally, self.made = Counter[str](), made
        self._random, self._rounds = Random(seed), rounds
        self._takes_any, self._rare = ANY in shapes, [each for each in shapes if each in SIGNS]
        self._shares = self._takes_any or DUPLICATES in shapes

    def versions(self, document: Document) -> Iterator[bytes]:
        """One for each round. Duplicates come first, one after another; the others are made at once."""
        if self._shares and document.file.source.line_count < LONGEST_FILE_FOR_DUPLICATES:
            document = self._with_duplicates_shared(document)
        methods = sorted(document.file.methods_and_fields, key=lambda each: each.node.start_byte)
        chosen = [self._chosen(document, method) for method in methods]
        for _ in range(self._rounds):
            changes, end = list[TextChange](), 0
            for number, (method, left) in enumerate(zip(methods, chosen, strict=True)):
                while left and _key(left[-1]) in self.made:
                    left.pop()
                if left and method.node.start_byte >= end:
                    own = rewrite(graded := left.pop(), name_for(number)).changes
                    if not _collide(own, changes):
                        changes += [each for each in own if each not in changes]
                        self._count(graded, shapes_of(graded))
                        end = method.node.end_byte
            yield changed(document.data, changes)

    def _count(self, graded: Graded, shapes: list[str]) -> None:
        self.made[_key(graded)] = shapes
        self.tally.update(["all", *shapes])

    def _chosen(self, document: Document, method: Method) -> list[Graded]:
        """All differ, and the rarest so far comes last."""
        found = {}
        if self._takes_any and method.end_line - method.start_line >= SHORTEST_METHOD:
            for selection in anywhere(document, method, self._random, TRIES * self._rounds):
                found[selection.span] = grade(document, method, selection)
        for shape in self._rare:
            places = places_of(shape, document, method)
            count = (2 * self._rounds + 1) * min(len(places), TRIES)
            tried = around(document, method, places, self._random, count, lifts=shape == "lifted")
            for selection in {each.span: each for each in tried}.values() if places else ():
                if (graded := grade(document, method, selection)).safe and shape in shapes_of(graded):
                    found[selection.span] = graded
        return sorted(
            (each for each in found.values() if each.safe),
            key=lambda each: -min(map(self.tally.__getitem__, shapes_of(each)), default=10**9),
        )

    def _with_duplicates_shared(self, document: Document) -> Document:
        draft, shared = Draft(document), 0
        for number, method in enumerate(document.file.methods):
            if shared < DUPLICATES_IN_A_FILE and method.end_line - method.start_line >= SHORTEST_METHOD:
                for selection in anywhere(document, method, self._random, 3):
                    graded = grade(document, method, selection)
                    if graded.safe and _key(graded) not in self.made and (copies := copies_of(graded)):
                        after = self._shared(draft, graded, copies[0], f"{name_for(number)}Shared")
                        draft, shared = after or draft, shared + bool(after)
                        break
        return draft.document

    def _shared(self, draft: Draft, graded: Graded, copy: tuple[int, int], name: str) -> Draft | None:
        """Every other time the copy is extracted by itself afterwards, and so must find the new method."""
        is_apart = self.tally["existing method"] < self.tally["duplicates"]
        done = draft.extracted(graded.selection.span, name, shares=not is_apart)
        if is_apart and not isinstance(done, Refusal):
            done = done[0].extracted(copy, f"{name}Again")
        if isinstance(done, Refusal) or not (done[1].repeats or done[1].is_existing):
            return None
        self._count(graded, ["existing method" if done[1].is_existing else "duplicates"])
        return done[0]


def _collide(own: list[TextChange], others: list[TextChange]) -> bool:
    """Two extractions may need the same semicolon after an enum's constants, or import namesakes."""
    imports = {name for each in (*own, *others) for name in re.findall(r"import ([\w.]+);", each.text)}
    return len({name.rpartition(".")[2] for name in imports}) < len(imports) or all(
        any(each.text.startswith(";") for each in some) for some in (own, others)
    )


def jdk_errors(folder: Path, javac: str) -> dict[tuple[str, ...], str]:
    """The folder has only some files of some modules; the JDK itself has the rest."""
    patches = [f"--patch-module={each.name}={each}" for each in sorted(folder.iterdir())]
    options = ["-Xlint:all", "--module-source-path", str(folder / "none"), *patches]
    return errors_in(folder, options, javac) if any(folder.rglob("*.java")) else {}


def write(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("javac_options", nargs="*")
    parser.add_argument("--shapes", nargs="+", choices=[ANY, DUPLICATES, *SIGNS], default=[ANY])
    parser.add_argument("--rounds", type=int, default=1)
    parser.add_argument("--only", default="", help="a pattern that the path of a changed file must hold")
    parser.add_argument("--ledger", type=Path)
    parser.add_argument("--changed-only", action="store_true")
    parser.add_argument("--jdk", action="store_true")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--javac", default="javac")
    parser.add_argument("--java-version", type=int)
    arguments = parser.parse_intermixed_args()
    sources, out = arguments.sources.resolve(), arguments.out.resolve()
    config = load_config(None, {"java_version": arguments.java_version}, [sources])
    index = Index(Snapshot(config), may_search=False)
    ledger = arguments.ledger
    made = json.loads(ledger.read_text()) if ledger and ledger.exists() else {}
    extractor = Extractor(arguments.seed, arguments.shapes, arguments.rounds, made)
    folders = [out / str(number) for number in range(arguments.rounds + 1)]
    for folder in folders:
        folder.mkdir(parents=True)
    for path in sorted(each.relative_to(sources) for each in sources.rglob("*.java")):
        if not is_compiled(path):
            continue
        raw, versions = (sources / path).read_bytes(), []
        if re.search(arguments.only, path.as_posix()) and (
            any(re.search(SIGNS.get(shape, b""), raw) for shape in arguments.shapes)
        ):
            document = Document(read_java(decode(raw)), config.relative(sources / path), index)
            versions = [each if each != document.data else None for each in extractor.versions(document)]
        for folder, version in zip_longest(folders, [raw * any(versions), *versions]):
            if version or not (arguments.jdk or arguments.changed_only):
                write(folder / path, version or raw)
        if arguments.changed_only and (package := _PACKAGE.search(raw)):
            write(out.joinpath("sources", *package[1].decode().split("."), path.name), raw)
    print(", ".join(f"{count} {shape}" for shape, count in extractor.tally.most_common()), flush=True)
    if arguments.jdk:
        afters = [jdk_errors(each, arguments.javac) for each in folders[1:]]
        # Only the files that javac speaks of need compiling as they were.
        named = {kind[0] for after in afters for kind in after}
        for path in [each for each in folders[0].rglob("*.java") if each.name not in named]:
            path.unlink()
        before = jdk_errors(folders[0], arguments.javac)
    else:
        others = ["-sourcepath", str(out / "sources"), "-implicit:none"] if arguments.changed_only else []
        options, filled = (
            [*arguments.javac_options, *others],
            [each for each in folders if any(each.iterdir())],
        )
        before, *afters = (errors_in(each, options, arguments.javac) for each in filled)
        # How much javac reads of the source path depends on what it compiles.
        names = {each.name for each in folders[0].rglob("*.java")}
        afters = [{kind: text for kind, text in after.items() if kind[0] in names} for after in afters]
    errors = [
        f"{round}/{each}" for round, after in enumerate(afters, 1) for each in new_errors(before, after)
    ]
    print(*errors, f"{len(errors)} new errors; {len(before)} kinds were there before.", sep="\n")
    if ledger:
        ledger.write_text(json.dumps(made))
    return bool(errors)


if __name__ == "__main__":
    sys.exit(main())
