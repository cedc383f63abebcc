"""Prints all findings of `unconventional-name` and `hard-to-read` in random order, for grading.

python benchmarks/opt_in_sample.py data/projects.csv REPOS test [RULE...]

REPOS holds each project's repository as owner/name. A name is printed once for its file, however often it is
listed there.
"""

import json
import os
import random
import sys
from collections import Counter
from contextlib import suppress
from pathlib import Path

from emr_lint.base.errors import UnreadableError
from emr_lint.java.declarations import read_java
from emr_lint.java.source import Source
from emr_lint.lab.naturalness.corpus import snapshots
from emr_lint.project.config import load_config
from emr_lint.project.file_kinds import is_test
from emr_lint.rules.naturalness.neighbourhoods import Neighbourhoods
from emr_lint.rules.protocol import JudgedMethod, start_rule

RULES = ("unconventional-name", "hard-to-read")
SEED = int(os.environ.get("SEED", "2"))


def findings_in(sources, names, settings, counts):
    rules = {name: start_rule(name, None, lambda: iter(sources.items())) for name in names}
    for path, source in sources.items():
        with suppress(UnreadableError):
            file = read_java(source)
            counts.update(files=1, methods=len(file.methods))
            for method in file.methods:
                for name, rule in rules.items():
                    for concern in rule.review(JudgedMethod(path, settings, file, method)):
                        code = {"first line": method.start_line, "code": source.text(*method.node.byte_range)}
                        yield {"rule": name, "path": path, **concern._asdict(), **code}


def main(projects, repos, split, *names):
    names = names or RULES
    chance, counts, found = random.Random(SEED), Counter(), {}
    settings = load_config(None, {"rules": {name: {} for name in RULES}}).settings_for("A.java")
    for project in snapshots(Path(projects), Path(repos), split):
        runs = Neighbourhoods((path, Source(b"")) for path in project.paths() if not is_test(path)).sources
        for run in runs:
            sources = dict(project.sources(list(run)))
            for each in findings_in(sources, names, settings, counts):
                place = each["first line"] if each["rule"] == "hard-to-read" else each["key"]
                found.setdefault((project.name, each["path"], place), {"repo": project.name, **each})
    for name in names:
        of_rule = [each for each in found.values() if each["rule"] == name]
        counts[name] = len(of_rule)
        for each in chance.sample(of_rule, len(of_rule)):
            print(json.dumps(each))
    print(dict(counts), file=sys.stderr)


if __name__ == "__main__":
    main(*sys.argv[1:])
