"""A shipped model's answers change only when someone means them to, whatever the runtime's version."""

import json

import numpy as np
import pytest

from emr_lint.base.inference import MANIFEST, Model, shipped
from emr_lint.suggest.naming.features import PIECE_WIDTH, START_WIDTH, STARTS

PINNED = {
    "commits": [0.0638, 0.4539, 0.2594],
    "commits/partner": [0.1416, 0.2743, 0.4887],
    "conventions": [164.7064, 175.7782, 100.6492],
    "naming": [7.1269, 4.9667, 5.3926],
    "naming/reader": [0.0505, 0.3546, 0.2274],
    "ranges": [-33.7896, -25.4806, -52.5426],
    "readability": [0.1079, -0.5543, -0.1239],
    "score": [-1.3717, -3.823, -4.8673],
    "steps": [-588.9346, -664.4121, -352.9712],
}
INPUTS = {
    "commits": ((1, 9), np.int64),
    "commits/partner": ((1, 9), np.int64),
    "naming": ((1, STARTS, START_WIDTH), np.int32),
    "naming/reader": ((1, PIECE_WIDTH), np.int32),
}


def answers(folder):
    """What the graph gives for a fixed input."""
    manifest = json.loads((shipped(folder) / MANIFEST).read_bytes())
    shape, kind = INPUTS.get(folder, ((3, len(manifest["features"])), np.float32))
    inputs = (np.arange(np.prod(shape)) ** 2 % 13).reshape(shape).astype(kind)
    read = [answers("naming/reader")] if folder == "naming" else []
    (outputs,) = Model(shipped(folder), manifest["kind"]).run(inputs, *read)
    return outputs


@pytest.mark.parametrize("folder", PINNED)
def test_a_shipped_model_gives_its_pinned_answers(folder):
    assert answers(folder).ravel()[:3].tolist() == pytest.approx(PINNED[folder], abs=2e-3)


def test_every_shipped_model_is_pinned():
    models = shipped("score").parent
    assert {path.parent.relative_to(models).as_posix() for path in models.rglob(MANIFEST)} == PINNED.keys()
