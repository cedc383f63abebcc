"""How well the model of steps finds the model-labelled steps of long methods, beside the ranker.

python benchmarks/steps.py DATASET [--split validation] [--repos DIR]
"""

from pathlib import Path

import click
import numpy as np
from sklearn.metrics import average_precision_score

from emr_lint.lab.dataset import Dataset
from emr_lint.lab.plans.examples import labelled_options
from emr_lint.lab.plans.labels import labelled_plans
from emr_lint.suggest.options import options_for_a_plan
from emr_lint.suggest.planning.appraisal import Appraiser
from emr_lint.suggest.ranking import Ranker
from emr_lint.suggest.ranking.features import ranked_features
from emr_lint.suggest.usefulness import split_weight


@click.command(help=__doc__)
@click.argument("folder", metavar="DATASET", type=click.Path(exists=True, path_type=Path))
@click.option("--split", default="validation")
@click.option("--repos", type=click.Path(path_type=Path))
def main(folder: Path, split: str, repos: Path | None) -> None:
    appraiser, ranker = Appraiser(), Ranker()
    labels, answers = [], {"model of steps": [], "ranker": []}
    for plan in labelled_plans(Dataset(folder, repos), split):
        options = options_for_a_plan(plan.document, plan.method)
        # The ranker knows no expressions, so both are judged on runs of statements.
        runs, features = np.arange(options.run_count), ranked_features(options.candidates)
        labels.append(np.isin(runs, [index for index, _ in labelled_options(plan, options)]))
        chances = ranker.chances(features) * split_weight(features.columns)
        answers["model of steps"].append(-appraiser.appraise(options).doubts[runs])
        answers["ranker"].append(chances / chances.max())
    for name, scores in answers.items():
        first = np.mean([each[found.argmax()] for each, found in zip(labels, scores, strict=True)])
        precision = average_precision_score(np.concatenate(labels), np.concatenate(scores))
        print(
            f"{name}: first choice accepted in {first:.1%} of {len(labels)}, average precision "
            f"{precision:.3f}"
        )


if __name__ == "__main__":
    main()
