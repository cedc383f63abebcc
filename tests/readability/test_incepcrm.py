from random import Random

import pandas as pd

from emr_lint.lab.readability.incepcrm import Architecture
from emr_lint.lab.readability.incepcrm_tuning import Recipe, excerpts, predict, pretrain, tune
from emr_lint.lab.readability.protocol import joint_folds

CLEAR, DENSE = b"a = 1;\n\nb = 2; // Two.\n", b"a=f(g(h(1)));b=2;\n"
SNIPPETS = pd.DataFrame({"code": [CLEAR, DENSE] * 80, "label": [1, 0] * 80, "mean": [4.0, 2.0] * 80}).assign(
    id=range(160), group=[n // 4 * 2 + n % 2 for n in range(160)], dataset="study", n_raters=9, sd=1.0
)


def test_a_model_shared_by_tasks_learns_from_nothing_that_any_of_them_tests():
    tested = []
    for training, tests in joint_folds(SNIPPETS, {"all": SNIPPETS, "half": SNIPPETS[:80]}, seed=0):
        assert set(training.group).isdisjoint(pd.concat(tests.values()).group)
        tested += list(tests["all"].id)
    assert sorted(tested) == list(range(160))


def test_the_network_is_pretrained_and_tuned_and_tells_two_layouts_apart():
    small = Architecture(embedded=True, columns=32, filters=4)
    codes = list(excerpts([b"class A {\n" + (CLEAR + DENSE) * 200], 16, Random(0)))
    trunks = {small: pretrain(small, codes, epochs=12, seed=0)}
    stunted, sound = Recipe(small, weight_decay=500), Recipe(small)
    tuning = tune(SNIPPETS, trunks, [stunted, sound], seed=0)
    assert tuning.recipe == sound
    readable = predict(SNIPPETS, SNIPPETS[:2], trunks, tuning, seeds=[0])
    assert (readable > 0.5).to_dict("list") == {False: [True, False], True: [True, False]}
