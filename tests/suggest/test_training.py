import shutil
from itertools import islice

import numpy as np
import pandas as pd
import pytest

from emr_lint.base.errors import EmrLintError
from emr_lint.base.inference import Model, shipped
from emr_lint.lab import naming, plans, ranges
from emr_lint.lab.dataset import Dataset
from emr_lint.lab.evaluation.measures import judge_names, judge_ranges
from emr_lint.lab.export import from_function, predict
from emr_lint.lab.naming import trial as naming_trial
from emr_lint.lab.naming.examples import extracted_runs
from emr_lint.lab.naming.judge import fit_judge, graded_names
from emr_lint.lab.naming.network import Weights
from emr_lint.lab.neural import Groups, Schedule, fit_groups, through
from emr_lint.lab.plans.examples import labelled_options
from emr_lint.lab.plans.labels import labelled_plans
from emr_lint.lab.ranges import trial as ranges_trial
from emr_lint.lab.ranges.network import fit
from emr_lint.semantics.flow import analyse
from emr_lint.suggest.candidates import Candidates
from emr_lint.suggest.naming import Namer
from emr_lint.suggest.naming.features import Vocabulary
from emr_lint.suggest.naming.ranking import NameRanker
from emr_lint.suggest.options import options_for_a_plan
from emr_lint.suggest.planning.appraisal import Appraiser
from emr_lint.suggest.ranking import Ranker
from emr_lint.suggest.ranking.features import ranked_features
from tests.support import emr_lint
from tests.support.history import build_dataset


@pytest.fixture(scope="module")
def dataset(tmp_path_factory):
    """The developers' extractions stand in for labelled plans."""
    dataset = Dataset(build_dataset(tmp_path_factory.mktemp("mined")))
    rows = dataset.extractions().query("whole")
    rows["step"] = rows.first_line.astype(str) + "-" + rows.last_line.astype(str)
    rows.assign(plan=rows.step + " " + rows.new_method, others="").to_csv(dataset.folder / "plans.csv")
    return dataset


def test_the_graph_scores_groups_as_they_were_learnt():
    random = np.random.default_rng(0)
    sizes = random.integers(2, 9, 400)
    table = random.standard_normal((sizes.sum(), 3), np.float32)
    rows = np.split(table, np.cumsum(sizes)[:-1])
    taken = np.concatenate([group[:, 1] == group[:, 1].max() for group in rows])
    groups = Groups(table, sizes, taken, np.zeros(len(table), np.float32), np.ones(len(sizes), np.float32))
    layers = fit_groups(groups, [8], Schedule(epochs=8, batch=50, rate=0.05, decay=0))
    scores = predict(from_function(through, layers, (None, 3)), table)[:, 0]
    assert np.corrcoef(scores, table[:, 1])[0, 1] > 0.9


def test_trained_models_load_in_the_linter(dataset, tmp_path):
    ranges.train(dataset, tmp_path / "ranges")
    naming.train(dataset, tmp_path / "naming")
    _, piece = next(extracted_runs(dataset, dataset.extractions()))
    candidates = Candidates(analyse(piece.file, piece.method))
    assert Ranker(tmp_path / "ranges").chances(ranked_features(candidates)).sum() == pytest.approx(1)
    assert next(Namer(tmp_path / "naming").names_for(piece)).text.isalpha()


def test_a_saved_namer_keeps_each_word_in_its_place(tmp_path):
    vocabulary = Vocabulary(["add", "", "zone"])
    naming.save(Weights(b"", b""), vocabulary, tmp_path)
    assert NameRanker(tmp_path).vocabulary.places == vocabulary.places


def test_the_model_of_steps_finds_those_of_another_project(dataset, tmp_path):
    result = emr_lint("lab", "train", dataset.folder, "--only", "steps", cwd=tmp_path)
    assert result.returncode == 0, result.stderr
    appraiser, ranks = Appraiser(tmp_path / "models/steps"), []
    for plan in labelled_plans(dataset, "validation"):
        options = options_for_a_plan(plan.document, plan.method)
        doubts = appraiser.appraise(options).doubts
        ranks += [(doubts < doubts[index]).mean() for index, _ in labelled_options(plan, options)]
    assert np.mean(ranks) < 0.2


def test_the_judge_learns_what_the_grades_hold_against_a_name(dataset):
    rows, namer = dataset.extractions().query("whole"), Namer()
    graded = []
    for row, piece in extracted_runs(dataset, rows):
        names = [each.text for each in islice(namer.names_for(piece), 12)]
        grades = {"good": "", "weak": "", "misleading": ""}
        for name in names:
            grades["misleading" if name.startswith(("handle", "process")) else "good"] += f" {name}"
        graded.append(row._asdict() | grades | {"step": f"{row.first_line}-{row.last_line}"})
    pd.DataFrame(graded).to_csv(dataset.folder / "names.csv")
    steps = list(graded_names(dataset, "train", NameRanker(shipped("naming"))))
    (dataset.folder / "names.csv").unlink()
    good, misleading = fit_judge(steps)["verb_is_plain"]
    assert good < 0 < misleading


@pytest.mark.parametrize(
    ("text", "cause"), [(None, "is missing"), ("", "cannot be read"), ("project,plan\na,b\n", "blob")]
)
def test_missing_or_damaged_plans_are_a_plain_error(dataset, tmp_path, text, cause):
    shutil.copytree(dataset.folder, tmp_path / "bare", ignore=shutil.ignore_patterns("*.csv"))
    if text is not None:
        (tmp_path / "bare/plans.csv").write_text(text)
    with pytest.raises(EmrLintError, match=cause):
        plans.train(Dataset(tmp_path / "bare"), tmp_path)


@pytest.mark.parametrize(
    ("module", "judge", "measure"),
    [(ranges_trial, judge_ranges, "Hit in top 5"), (naming_trial, judge_names, "F1")],
)
def test_models_beat_their_baselines_on_another_project(dataset, module, judge, measure):
    trial = module.Trial(dataset, dataset.extractions().query("whole"), None, None)
    train, validation, test = (
        trial.rows[trial.rows.split == name] for name in ("train", "validation", "test")
    )
    model, *baselines = judge(test, trial.predict(train, validation, test)).values.values()
    assert all(model[measure] > baseline[measure] for baseline in baselines)


def test_lab_train_rebuilds_the_conventions(dataset, tmp_path):
    result = emr_lint("lab", "train", dataset.folder, "--only", "conventions", cwd=tmp_path)
    assert result.returncode == 0, result.stderr
    assert Model(tmp_path / "models/conventions", "conventions").manifest["gap_by_rate"]


def test_no_extractions_is_a_plain_error(dataset):
    with pytest.raises(EmrLintError, match="no extractions"):
        fit([], dataset.extractions())
