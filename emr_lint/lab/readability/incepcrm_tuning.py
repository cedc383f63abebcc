"""Pretrains IncepCRM on unlabelled Java, and chooses its recipe inside a training fold."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from random import Random
from typing import Any, NamedTuple

import jax
import numpy as np
import optax  # type: ignore[import-untyped]
import pandas as pd
from scipy.special import expit
from sklearn.model_selection import GroupShuffleSplit

from emr_lint.lab.neural import Array, Floats, Integers, Schedule, descend, epochs_of_descent, through
from emr_lint.lab.readability.fit import feature_table
from emr_lint.lab.readability.incepcrm import (
    BATCH,
    FEATURES,
    STRIDE,
    Architecture,
    Pictures,
    Trunk,
    dense,
    features_of,
    new_trunk,
    odds_of,
    picture_of,
    stacked,
    standardised,
)

_LEARNING_RATE = 0.004
_PRETRAINING_RATE = 0.003
_RATERS_RATE = 3.0
_STAGES, _EPOCHS_A_STAGE = 5, 3
_VALIDATION_SHARE = 0.25
_SHORTEST, _LONGEST = 4, 45
_AUXILIARY = ["n_raters", "sd"]
# Turns a rating, in deviations from its study's mean, into the odds of being readable.
_SHARPNESS = 2


class Recipe(NamedTuple):
    """`trunk_rate` is the trunk's share of the learning rate. `augmented` indents each batch at random."""

    architecture: Architecture
    pretrained: bool = True
    trunk_rate: float = 0.3
    dropout: float = 0.5
    weight_decay: float = 0.1
    augmented: bool = True


_WIDE = Architecture(embedded=True, columns=128, filters=16)
RECIPES = (
    Recipe(_WIDE),
    Recipe(_WIDE._replace(embedded=False)),
    Recipe(_WIDE._replace(columns=80, filters=8)),
    Recipe(_WIDE, pretrained=False, trunk_rate=1),
    Recipe(_WIDE, trunk_rate=0),
    Recipe(_WIDE, dropout=0.8, weight_decay=3),
    Recipe(_WIDE, augmented=False),
)
Trunks = Mapping[Architecture, Trunk]
Network = dict[str, Any]


class Tuning(NamedTuple):
    """The best recipe, the best stage of its training, and the least validation loss of each recipe."""

    recipe: Recipe
    stage: int
    losses: list[float]


def excerpts(sources: Iterable[bytes], each: int, random: Random) -> Iterator[bytes]:
    """Runs of lines from inside each file, about as long as the snippets that people rated."""
    for source in sources:
        lines = source[max(source.find(b"{\n"), 0) :].split(b"\n")[1:]
        for _ in range(min(each, len(lines) // _LONGEST)):
            length = random.randint(_SHORTEST, _LONGEST)
            start = random.randrange(len(lines) - length + 1)
            code = b"\n".join(lines[start : start + length])
            # What begins inside a comment would be read as code.
            if code.strip() and not code.lstrip().startswith(b"*"):
                yield code


def pretrain(architecture: Architecture, codes: Sequence[bytes], epochs: int, seed: int) -> Trunk:
    """Teaches a trunk to count what `hard-to-read` counts. No rating goes into it."""
    random = np.random.default_rng(seed)
    counts = np.log1p(feature_table(codes))
    targets = ((counts - counts.mean()) / counts.std()).fillna(0).to_numpy(np.float32)
    pictures = [picture_of(code, architecture.columns) for code in codes]

    def batch_of(rows: Integers) -> tuple[Any, ...]:
        return stacked([pictures[row] for row in rows], int(random.integers(STRIDE))), targets[rows]

    start = new_trunk(architecture, random), dense(FEATURES, targets.shape[1], random)
    schedule = Schedule(epochs, BATCH, _PRETRAINING_RATE, decay=0.01)
    return descend(start, _loss_of_counts, batch_of, len(codes), schedule, random)[0]


def tune(training: pd.DataFrame, trunks: Trunks, recipes: Sequence[Recipe], seed: int) -> Tuning:
    """Tries each recipe on a part of `training` that it sets aside."""
    splitter = GroupShuffleSplit(1, test_size=_VALIDATION_SHARE, random_state=seed)
    inner, aside = (training.iloc[rows] for rows in next(splitter.split(training, groups=training.group)))
    losses = []
    for recipe in recipes:
        learner = Learner(inner, recipe, trunks, seed)
        losses.append([learner.loss(network, aside) for network in learner.stages()])
    best, stage = np.unravel_index(np.argmin(losses), np.shape(losses))
    return Tuning(recipes[int(best)], int(stage), np.min(losses, axis=1).tolist())


def predict(
    training: pd.DataFrame, test: pd.DataFrame, trunks: Trunks, tuning: Tuning, seeds: Iterable[int]
) -> pd.DataFrame:
    """Each test snippet's probability of being readable, without (False) and with the auxiliary input."""
    odds = []
    for seed in seeds:
        learner = Learner(training, tuning.recipe, trunks, seed)
        network = next(islice(learner.stages(), tuning.stage, None))
        odds += learner.odds(network, test, range(STRIDE if tuning.recipe.augmented else 1))
    return pd.DataFrame(expit(np.mean(odds, axis=0)), test.id, [False, True])


class Learner:
    """A network's start and the snippets that it learns from. Means and deviations come from those alone."""

    def __init__(self, snippets: pd.DataFrame, recipe: Recipe, trunks: Trunks, seed: int) -> None:
        self._recipe, self._random = recipe, np.random.default_rng(seed)
        studies = snippets.groupby("dataset")[["mean", *_AUXILIARY]]
        self._centre, self._spread = studies.mean(), studies.std().replace(0, 1)
        self._pictures, *self._tables = self._inputs(snippets)
        architecture = recipe.architecture
        self._start = {
            "trunk": trunks[architecture] if recipe.pretrained else new_trunk(architecture, self._random),
            "plain": dense(FEATURES + len(studies), 1, self._random),
            "raters": dense(1 + len(studies) + len(_AUXILIARY), 1, self._random),
        }
        self._rates = {"trunk": float(recipe.trunk_rate), "plain": 1.0, "raters": _RATERS_RATE}

    def stages(self) -> Iterator[Network]:
        """The network after every few epochs."""
        schedule = Schedule(_STAGES * _EPOCHS_A_STAGE, BATCH, _LEARNING_RATE, self._recipe.weight_decay)
        changes = jax.tree.map(np.zeros_like, self._start)
        count = len(self._pictures)
        epochs = epochs_of_descent(changes, _loss_of_ratings, self._batch_of, count, schedule, self._random)
        for changes in islice(epochs, _EPOCHS_A_STAGE - 1, None, _EPOCHS_A_STAGE):
            yield _changed(self._start, changes, self._rates)

    def odds(self, network: Network, snippets: pd.DataFrame, indents: Iterable[int] = (0,)) -> list[Array]:
        pictures, studies, auxiliary, _ = self._inputs(snippets)
        reference = _all_features(network["trunk"], self._pictures, 0)
        found = (_all_features(network["trunk"], pictures, indent) for indent in indents)
        return [odds_of(network, standardised(each, reference), studies, auxiliary) for each in found]

    def loss(self, network: Network, snippets: pd.DataFrame) -> float:
        [odds] = self.odds(network, snippets)
        return float(optax.sigmoid_binary_cross_entropy(odds, self._inputs(snippets)[-1]).mean())

    def _batch_of(self, rows: Integers) -> tuple[Any, ...]:
        random, recipe = self._random, self._recipe
        shown = stacked(
            [self._pictures[row] for row in rows], int(random.integers(STRIDE)) * recipe.augmented
        )
        kept = (random.random((len(rows), FEATURES)) >= recipe.dropout) / np.float32(1 - recipe.dropout)
        return self._start, self._rates, shown, kept, *(table[rows] for table in self._tables)

    def _inputs(self, snippets: pd.DataFrame) -> tuple[list[Integers], Floats, Floats, Floats]:
        """Pictures, each snippet's study, its auxiliary input, and how readable it was found."""
        centre, spread = (table.loc[snippets.dataset].to_numpy() for table in (self._centre, self._spread))
        standard = ((snippets[self._centre.columns].to_numpy() - centre) / spread).astype(np.float32)
        studies = (snippets.dataset.to_numpy()[:, None] == self._centre.index.to_numpy()).astype(np.float32)
        pictures = [picture_of(code, self._recipe.architecture.columns) for code in snippets.code]
        return pictures, studies, standard[:, 1:], expit(_SHARPNESS * standard[:, :1])


def _all_features(trunk: Trunk, pictures: Sequence[Integers], indent: int) -> Floats:
    batches = (stacked(pictures[start : start + BATCH], indent) for start in range(0, len(pictures), BATCH))
    return np.concatenate([features_of(trunk, batch) for batch in batches])[: len(pictures)]


def _changed(start: Network, changes: Network, rates: Mapping[str, float]) -> Network:
    """Adam's steps do not depend on the gradient's size, so scaling a part's change scales its rate."""
    return {part: optax.tree.add_scale(start[part], rates[part], change) for part, change in changes.items()}


def _loss_of_counts(parts: tuple[Trunk, Any], pictures: Pictures, targets: Array) -> Array:
    trunk, head = parts
    found = features_of(trunk, pictures)[: len(targets)]
    return optax.huber_loss(through(head, standardised(found, found)), targets).mean()


def _loss_of_ratings(changes: Network, start: Network, rates: Mapping[str, float], *batch: Any) -> Array:
    pictures, kept, studies, auxiliary, targets = batch
    network = _changed(start, changes, rates)
    # The characters' vectors stay as they start, which saves a third of the time.
    found = features_of(network["trunk"] | {"vectors": start["trunk"]["vectors"]}, pictures)[: len(targets)]
    odds = odds_of(network, standardised(found, found) * kept, studies, auxiliary)
    return optax.sigmoid_binary_cross_entropy(odds, targets).mean()
