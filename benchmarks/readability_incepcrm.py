"""Cross-validates IncepCRM with and without its auxiliary input, tuned in each fold.

    python benchmarks/readability_incepcrm.py RATINGS.csv SNIPPETS SELECTION.csv FOLDER... > networks.jsonl

It pretrains on the Java in the folders, and prints each fold's predictions, which readability.py sets beside
the other models'. What each fold chose goes to stderr. --cache keeps the pretraining and the choices.
"""

import argparse
import json
import sys
from itertools import islice
from pathlib import Path
from random import Random

import pandas as pd
from joblib import Memory

from emr_lint.java.source import decode
from emr_lint.lab.readability.incepcrm_tuning import RECIPES, excerpts, predict, pretrain, tune
from emr_lint.lab.readability.protocol import joint_folds, tasks
from emr_lint.lab.readability.snippets import read_snippets

EXCERPTS = 15_000
EXCERPTS_A_FILE = 4
PRETRAINING_EPOCHS = 10
NETWORKS = 3


def unlabelled(folders: list[Path]) -> list[bytes]:
    random = Random(0)
    paths = sorted(path for folder in folders for path in folder.rglob("*.java"))
    random.shuffle(paths)
    sources = (decode(path.read_bytes()).data for path in paths)
    return list(islice(excerpts(sources, EXCERPTS_A_FILE, random), EXCERPTS))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("ratings", "snippets", "selection"):
        parser.add_argument(name, type=Path)
    parser.add_argument("sources", type=Path, nargs="+")
    parser.add_argument("--repeats", type=int, default=1)
    parser.add_argument("--cache", type=Path)
    arguments = parser.parse_args()
    cached = Memory(arguments.cache, verbose=0).cache
    snippets = read_snippets(arguments.ratings, arguments.snippets)
    by_name = tasks(snippets, pd.read_csv(arguments.selection))
    codes = unlabelled(arguments.sources)
    architectures = dict.fromkeys(recipe.architecture for recipe in RECIPES)
    trunks = {each: cached(pretrain)(each, codes, PRETRAINING_EPOCHS, 0) for each in architectures}
    for seed in range(arguments.repeats):
        for training, tests in joint_folds(snippets, by_name, seed):
            tuning = cached(tune, ignore=["trunks"])(training, trunks, RECIPES, seed)
            print(tuning, file=sys.stderr, flush=True)
            unseen = snippets.drop(training.index)
            readable = predict(training, unseen, trunks, tuning, range(NETWORKS))
            for name, test in tests.items():
                for auxiliary, column in readable.loc[test.id].items():
                    result = {"task": name, "auxiliary": auxiliary, "readable": column.to_dict()}
                    print(json.dumps(result), flush=True)


if __name__ == "__main__":
    main()
