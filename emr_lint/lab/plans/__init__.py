"""Trains the model of steps on model-labelled plans."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from emr_lint.base.errors import EmrLintError
from emr_lint.base.inference import save_model
from emr_lint.lab.dataset import Dataset
from emr_lint.lab.export import from_function
from emr_lint.lab.neural import (
    Array,
    Integers,
    Layers,
    Schedule,
    descend,
    new_layers,
    standardise,
    taking_raw_values,
    through,
)
from emr_lint.lab.plans.examples import StepExample, example_of
from emr_lint.lab.plans.labels import PLANS, labelled_plans
from emr_lint.suggest.planning.appraisal import KIND

_HIDDEN = (96, 48)
_SCHEDULE = Schedule(epochs=14, batch=512, rate=0.003, decay=0.3)
_DROPOUT = 0.12
# Of the options that are no step, which are nearly all.
_SHARE_KEPT = 0.4


def train(dataset: Dataset, out_folder: Path) -> str:
    """Writes the model, and says what it learned from."""
    examples = list(filter(None, map(example_of, labelled_plans(dataset, "train"))))
    if not examples:
        raise EmrLintError(f"{dataset.folder / PLANS} is missing, or has no plan for a training project.")
    save_model(out_folder, KIND, fit(examples), examples[0].names, examples=len(examples))
    return f"Trained the model of steps on the plans for {len(examples):,} methods."


def fit(examples: Sequence[StepExample]) -> bytes:
    """The ONNX graph."""
    random = np.random.default_rng(0)
    kept = [each.labels[:, 0] | (random.random(len(each.labels)) < _SHARE_KEPT) for each in examples]
    table = np.concatenate(
        [each.table[at] for each, at in zip(examples, kept, strict=True)], dtype=np.float32
    )
    labels = np.concatenate([each.labels[at] for each, at in zip(examples, kept, strict=True)])
    scale = standardise(table)

    def batch_of(indices: Integers) -> tuple[Any, ...]:
        is_kept = random.random((len(indices), table.shape[1]), np.float32) >= _DROPOUT
        return table[indices] * is_kept / np.float32(1 - _DROPOUT), labels[indices].astype(np.float32)

    layers = new_layers([table.shape[1], *_HIDDEN, labels.shape[1]], random)
    layers = taking_raw_values(descend(layers, _loss, batch_of, len(table), _SCHEDULE, random), *scale)
    # Leaving options out has raised the odds of the rest.
    layers[-1][1][:] += np.log(_SHARE_KEPT)
    return from_function(through, layers, (None, table.shape[1]))


def _loss(layers: Layers, table: Array, labels: Array) -> Array:
    import optax  # type: ignore[import-untyped]

    return optax.sigmoid_binary_cross_entropy(through(layers, table), labels).mean()
