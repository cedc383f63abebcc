"""Trains small networks with JAX and Optax.

A network is a function of its parameters and inputs that keeps to the array API standard, so that the
very code that JAX trains is what `export.from_function` turns into ONNX.
"""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from emr_lint.base.arrays import ranges_from

Floats = NDArray[np.float32]
Integers = NDArray[Any]
# An array of numpy, JAX or ndonnx.
Array = Any
Layers = list[tuple[Array, Array]]
Parameters = TypeVar("Parameters")


class Schedule(NamedTuple):
    """The learning `rate` falls to nothing by the last epoch. `decay` is that of the weights."""

    epochs: int
    batch: int
    rate: float
    decay: float


class Groups(NamedTuple):
    """Groups of rows, end to end, in each of which one of the rows that are `taken` should score highest.

    `offsets` are added to the rows' scores while training, and `weights` say how much each group counts.
    """

    table: NDArray[Any]
    sizes: Integers
    taken: NDArray[np.bool_]
    offsets: Floats
    weights: Floats


def new_layers(widths: Sequence[int], random: np.random.Generator) -> Layers:
    return [
        (random.standard_normal((inputs, outputs), np.float32) / inputs**0.5, np.zeros(outputs, np.float32))
        for inputs, outputs in pairwise(widths)
    ]


def standardise(table: Floats) -> tuple[Floats, Floats]:
    """Does so in place, and gives each column's mean and spread."""
    mean = table.mean(axis=0, dtype=np.float64).astype(np.float32)
    spread = (table[::7].std(axis=0, dtype=np.float64) + 0.1).astype(np.float32)
    table -= mean
    table /= spread
    return mean, spread


def taking_raw_values(layers: Layers, mean: Floats, spread: Floats) -> Layers:
    """The first layer takes over what `standardise` did."""
    (weights, biases), *later = layers
    weights = weights / spread[:, None]
    return [(weights, biases - mean @ weights), *later]


def relu(values: Array) -> Array:
    return values.__array_namespace__().maximum(values, 0.0)


def sigmoid(values: Array) -> Array:
    return (values.__array_namespace__().tanh(values / 2) + 1) / 2


def rows_at(table: Array, places: Array) -> Array:
    """The row of the table for each place, as floats."""
    xp = places.__array_namespace__()
    return xp.astype(table[(xp.astype(places, xp.asarray(0).dtype),)], xp.float32)


def through(layers: Layers, values: Array) -> Array:
    """Dense layers with ReLU between them."""
    for depth, (weights, biases) in enumerate(layers):
        values = (relu(values) if depth else values) @ weights + biases
    return values


def descend(
    parameters: Parameters,
    loss: Callable[..., Array],
    batch_of: Callable[[Integers], tuple[Any, ...]],
    count: int,
    schedule: Schedule,
    random: np.random.Generator,
) -> Parameters:
    """Lowers `loss(parameters, *batch_of(indices))` with AdamW, over `count` examples."""
    [trained] = deque(epochs_of_descent(parameters, loss, batch_of, count, schedule, random), 1)
    return trained


def epochs_of_descent(
    parameters: Parameters,
    loss: Callable[..., Array],
    batch_of: Callable[[Integers], tuple[Any, ...]],
    count: int,
    schedule: Schedule,
    random: np.random.Generator,
) -> Iterator[Parameters]:
    """As `descend`, with the parameters after each epoch."""
    # JAX takes a second to import, and starts threads that a command which only mines must not fork with.
    import jax
    import optax  # type: ignore[import-untyped]

    size = min(schedule.batch, count)
    steps = count // size
    rates = np.linspace(schedule.rate, 0, schedule.epochs * steps, endpoint=False, dtype=np.float32)
    # The rate and the decay are arguments, so that one loss is compiled once for every schedule.
    step = jax.jit(_step, static_argnums=0)
    state = optax.adamw(schedule.rate).init(parameters)
    for epoch in rates.reshape(-1, steps):
        batches = random.permutation(count)[: steps * size].reshape(steps, size)
        for rate, indices in zip(epoch, batches, strict=True):
            parameters, state = step(loss, parameters, state, batch_of(indices), rate, schedule.decay)
        yield jax.tree.map(np.array, parameters)


def fit_groups(
    groups: Groups, hidden: Sequence[int], schedule: Schedule, dropout: float = 0.0, seed: int = 0
) -> Layers:
    """Layers that score a row, so that a softmax over a group's rows gives their chances."""
    random = np.random.default_rng(seed)
    starts, columns = np.cumsum(groups.sizes) - groups.sizes, groups.table.shape[1]

    def batch_of(indices: Integers) -> tuple[Any, ...]:
        owners, rows = ranges_from(starts[indices], groups.sizes[indices])
        # JAX compiles for each shape, so batches are padded to one of a few, with a weightless group.
        padding = -len(rows) % (1 << max(len(rows).bit_length() - 3, 0))
        owners, rows = np.pad(owners, (0, padding), constant_values=len(indices)), np.pad(rows, (0, padding))
        # All of a group's rows lose the same features, so that they stay comparable.
        kept = (random.random((len(indices) + 1, columns), np.float32) >= dropout) / np.float32(1 - dropout)
        return (
            groups.table[rows],
            kept,
            owners,
            groups.taken[rows],
            groups.offsets[rows],
            groups.weights[indices],
        )

    layers = new_layers([columns, *hidden, 1], random)
    return descend(layers, _loss_of_groups, batch_of, len(starts), schedule, random)


def _loss_of_groups(
    layers: Layers, table: Array, kept: Array, owners: Array, taken: Array, offsets: Array, weights: Array
) -> Array:
    import jax
    import jax.numpy as jnp

    scores = through(layers, table * kept[owners])[:, 0] + offsets
    highest = jax.lax.stop_gradient(jax.ops.segment_max(scores, owners, len(kept)))
    odds = jnp.exp(jnp.maximum(scores - highest[owners], -50))
    of_all, of_taken = (jax.ops.segment_sum(each, owners, len(weights)) for each in (odds, odds * taken))
    return jnp.mean(weights * (jnp.log(of_all) - jnp.log(of_taken + 1e-18)))


def _step(
    loss: Callable[..., Array], parameters: Any, state: Any, batch: tuple[Any, ...], rate: Array, decay: Array
) -> tuple[Any, Any]:
    import jax
    import optax

    gradients = jax.grad(loss)(parameters, *batch)
    updates, state = optax.adamw(rate, weight_decay=decay).update(gradients, state, parameters)
    return optax.apply_updates(parameters, updates), state
