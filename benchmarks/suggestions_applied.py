"""The share of `explain`'s suggestions that `fix --lines` applies, for a seeded sample of long methods.

    python -m benchmarks.suggestions_applied PROJECT... [--methods 100] [--classpath ENTRY]

`explain` passes over most of what would be refused. So the share is also given for the ranker's own first
choices, before any is checked.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random

from benchmarks.javac.errors import is_compiled
from emr_lint.java.declarations import Method, read_java
from emr_lint.java.source import decode
from emr_lint.project.config import Config
from emr_lint.project.snapshot import Snapshot
from emr_lint.refactor.document import Document
from emr_lint.refactor.draft import Draft
from emr_lint.refactor.ranges import parse_range, select
from emr_lint.refactor.refusals import Refusal
from emr_lint.scoring.scorer import Scorer
from emr_lint.semantics.index.lookup import Index
from emr_lint.suggest.alternatives import all_options, weights_of
from emr_lint.suggest.planning.appraisal import Appraiser
from emr_lint.suggest.ranking import Ranker, covering
from emr_lint.suggest.suggester import Suggester

SHORTEST_METHOD = 25
SUGGESTIONS = 5


def sample(project: Path, index: Index, size: int) -> Iterator[tuple[Document, Method]]:
    """Files come in random order. Each long method has the same chance, whatever its file."""
    paths = sorted(each.relative_to(project) for each in project.rglob("*.java"))
    random = Random(0)
    random.shuffle(paths)
    for path in filter(is_compiled, paths):
        file = read_java(decode((project / path).read_bytes()))
        for method in file.methods:
            if method.end_line - method.start_line + 1 >= SHORTEST_METHOD and random.random() < 0.5:
                yield Document(file, path.as_posix(), index), method
                if not (size := size - 1):
                    return


def outcome_of(document: Document, lines: str, name: str) -> str:
    wanted = parse_range(lines)
    assert wanted
    found = select(document, wanted)
    done = found if isinstance(found, Refusal) else Draft(document).extracted(found[1].span, name)
    return done.code if isinstance(done, Refusal) else "applied"


def summary(tally: Counter[str]) -> str:
    refusals = ", ".join(f"{count} {code}" for code, count in tally.most_common(6) if code != "applied")
    return f"{tally['applied'] / max(tally.total(), 1):.1%} of {tally.total()} ({refusals})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("projects", type=Path, nargs="+")
    parser.add_argument("--methods", type=int, default=100)
    parser.add_argument("--classpath", type=Path, action="append", default=[])
    arguments = parser.parse_args()
    suggester, ranker, appraiser = Suggester(Scorer(None)), Ranker(), Appraiser()
    totals = {what: Counter[str]() for what in ("shown", "unchecked", "methods")}
    for project in map(Path.resolve, arguments.projects):
        index = Index(Snapshot(Config(project, project)), arguments.classpath)
        tallies = {what: Counter[str]() for what in totals}
        for document, method in sample(project, index, arguments.methods):
            shown = suggester.best(document.file, method, document, SUGGESTIONS)
            outcomes = [outcome_of(document, each.range, each.name) for each in shown]
            tallies["shown"].update(outcomes)
            tallies["methods"]["applied" if "applied" in outcomes else "none"] += 1
            if len(options := all_options(document, method)):
                length = method.end_line - method.start_line + 1
                for chosen in covering(
                    *options.lines, weights_of(options, ranker, appraiser), length, SUGGESTIONS
                ):
                    refusal = options.graded(chosen).refusal
                    tallies["unchecked"][refusal.code if refusal else "applied"] += 1
        for what, tally in tallies.items():
            totals[what].update(tally)
            print(f"{project.name}, {what}: {summary(tally)}", flush=True)
    print(*(f"All, {what}: {summary(tally)}" for what, tally in totals.items()), sep="\n")


if __name__ == "__main__":
    main()
