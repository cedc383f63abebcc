"""Measures name suggestions in a neighbourhood of each of a split's first ten projects, a file left out.

python benchmarks/naturalness_names.py data/projects.csv REPOS test

REPOS holds each project's repository as owner/name.
"""

import random
import sys
from pathlib import Path

import pandas as pd

from emr_lint.java.source import Source
from emr_lint.lab.naturalness.corpus import sample_of, snapshots
from emr_lint.lab.naturalness.planting import renamed
from emr_lint.lab.naturalness.published import Naturalize
from emr_lint.rules.naturalness.advisor import Advisor
from emr_lint.rules.naturalness.conventions import FileReading, OtherFiles, learn
from emr_lint.rules.naturalness.flaws import Flaws
from emr_lint.rules.naturalness.neighbourhoods import Neighbourhoods

PROJECTS = 10
FILES = 60
FILES_FOR_BASELINE = 20
RATE = 0.01
TOP = 7


def measure(project, advisor):
    chance = random.Random(0)
    paths = project.paths()
    neighbourhoods = Neighbourhoods((path, Source(b"")) for path in paths)
    chosen = neighbourhoods.sources[neighbourhoods.index_of(*sample_of(paths, 1, chance))]
    sources = dict(project.sources(list(chosen)))
    conventions = learn(sources.items())
    baseline = Naturalize(sources)
    real, planted = [], []
    for number, path in enumerate(sample_of(conventions.lessons, FILES, chance)):
        reading, others = FileReading.of(sources[path]), OtherFiles(conventions, path)
        opinions = list(advisor.opinions(reading, others, reading.names.private))
        rows = [describe(project, reading, opinion) for opinion in opinions]
        if number < FILES_FOR_BASELINE:
            for row, (name, confidence) in zip(rows, baseline.guesses(reading, others), strict=True):
                row |= {"baseline right": name == row["name"], "baseline confidence": confidence}
        real += rows
        if opinions:
            planted += plant(reading, others, advisor, chance)
    return real, planted


def describe(project, reading, opinion):
    best, confidence, _ = opinion.suggestions[0] if opinion.suggestions else (None, 0.0, 0)
    return {
        "project": project.name,
        "kind": reading.names.declared[opinion.subject].kind.name.lower(),
        "name": opinion.name,
        "right": best == opinion.name,
        "confidence": confidence,
    }


def plant(reading, others, advisor, chance):
    """One declaration is renamed: to random letters, and to a name from elsewhere in the project."""
    index = chance.choice(reading.names.private)
    elsewhere = [name for name in others.spellings.values() if name not in reading.source.data]
    junk = bytes(chance.choices(b"abcdefghijklmnopqrstuvwxyz", k=5))
    for kind, name in (("junk", junk), ("stray", chance.choice(elsewhere))):
        spoilt = FileReading.of(renamed(reading, index, name))
        gaps = {each.subject: each.gap for each in advisor.opinions(spoilt, others, spoilt.names.private)}
        rank = sum(gap >= gaps[index] for gap in gaps.values()) if gaps.get(index) else float("inf")
        objections = advisor.objections(spoilt, Flaws(spoilt, advisor.dictionary), lambda: others, RATE)
        is_listed = any(each.subject == index for each in objections)
        yield {"plant": kind, "names": len(gaps), "rank": rank, "listed": is_listed}


def accuracy(rows, prefix=""):
    surest = rows.sort_values(f"{prefix}confidence", ascending=False, kind="stable")[f"{prefix}right"]
    shares = {f"at {share:.0%}": surest.head(int(len(rows) * share)).mean() for share in (0.25, 0.4, 0.5, 1)}
    return pd.Series({"names": len(rows), **shares})


def report(real, planted):
    compared = real.dropna(subset="baseline right")
    variables = real[real.kind != "method"]
    overall = {
        "all": accuracy(real),
        "without methods": accuracy(variables),
        "baseline's sample": accuracy(compared),
        "baseline": accuracy(compared, "baseline "),
    }
    tables = pd.DataFrame(overall).T, *(real.groupby(key).apply(accuracy) for key in ("project", "kind"))
    print(*(table.round(3).to_string() for table in tables), sep="\n\n", end="\n\n")
    for kind, rows in planted.groupby("plant"):
        crowded = rows[rows.names > TOP]
        print(
            f"{kind}: {(rows['rank'] <= TOP).mean():.3f} of {len(rows)} in the top {TOP}, "
            f"MRR {(1 / rows['rank']).mean():.3f}; "
            f"{(crowded['rank'] <= TOP).mean():.3f} in the {len(crowded)} files with more names than that"
        )
    print("Listed:", planted.groupby("plant").listed.mean().round(3).to_dict())


def main(projects, repos, split):
    advisor = Advisor()
    real, planted = [], []
    for project in snapshots(Path(projects), Path(repos), split)[:PROJECTS]:
        names, plants = measure(project, advisor)
        real += names
        planted += plants
    report(pd.DataFrame(real), pd.DataFrame(planted))


if __name__ == "__main__":
    main(*sys.argv[1:])
