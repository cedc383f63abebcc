"""IncepCRM (Mi et al., 2018): inception modules over a snippet's characters."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np

from emr_lint.java.lexical import COMMENT
from emr_lint.lab.neural import Array, Integers, Layers, new_layers, relu, through

# The lowest filters step over this many columns, and each module above pools as many.
STRIDE = 4
BATCH = 32
_TAB = 4
_LAST_CODE = 127
_CODE_SCALE = 32
_EMBEDDING = 6
_TOP_FILTERS = 32
_HIDDEN = 64
FEATURES = 3 * 2 * _TOP_FILTERS
# JAX compiles for each shape, so a batch is padded to a multiple of this many rows.
_ROWS = 128
_COMMENT = re.compile(COMMENT)

Trunk = dict[str, Any]


class Architecture(NamedTuple):
    """With `embedded`, each character has a learnt vector, and another in comments; without, its code.

    Lines are cut or padded to `columns`. `filters` is the width of each branch of an inception module.
    """

    embedded: bool
    columns: int
    filters: int


class Pictures(NamedTuple):
    """Up to BATCH snippets, one below the other. `owners` says whose each row is, or BATCH for nobody's."""

    characters: Array
    owners: Array


def picture_of(code: bytes, columns: int) -> Integers:
    """A row for each line and a column for each character, with a blank row to end it. Padding is 0."""
    text = b"\n".join(line.expandtabs(_TAB).rstrip() for line in code.strip(b"\n").split(b"\n"))
    cells = np.frombuffer(text, np.uint8).clip(1, _LAST_CODE)
    for comment in _COMMENT.finditer(text):
        cells[slice(*comment.span())] += _LAST_CODE + 1
    lines = text.split(b"\n")
    picture, start = np.zeros((len(lines) + 1, columns), np.uint8), 0
    for row, line in zip(picture, lines, strict=False):
        row[: len(line)] = cells[start : start + min(len(line), columns)]
        start += len(line) + 1
    return picture


def stacked(pictures: Sequence[Integers], indent: int = 0) -> Pictures:
    """`indent` moves all the code to the right, which changes no rating."""
    rows = np.concatenate(pictures)
    margin = np.repeat((rows[:, :1] > 0) * np.uint8(ord(" ")), indent, 1)
    characters = np.hstack([margin, rows[:, : rows.shape[1] - indent]])
    heights = [len(picture) for picture in pictures]
    owners = np.repeat(np.arange(len(pictures)), heights)
    owners[np.cumsum(heights) - 1] = BATCH
    padding = (0, -len(rows) % _ROWS)
    return Pictures(np.pad(characters, (padding, (0, 0))), np.pad(owners, padding, constant_values=BATCH))


def new_trunk(architecture: Architecture, random: np.random.Generator) -> Trunk:
    """Two inception modules, then a top one whose 2x2 filter stands beside one that spans two whole lines."""
    embedded, columns, filters = architecture
    channels = 3 * filters

    def inception(inputs: int) -> Layers:
        return [_gentle_layers([cells * inputs, filters], random)[0] for cells in (1, 4, 1)]

    return {
        "vectors": random.standard_normal((256, _EMBEDDING), np.float32) if embedded else None,
        "lower": inception(STRIDE * (_EMBEDDING if embedded else 1)),
        "upper": inception(channels),
        "square": _gentle_layers([4 * channels, _TOP_FILTERS], random),
        "two lines": _gentle_layers([2 * channels * (columns // STRIDE**2), _TOP_FILTERS], random),
    }


def dense(inputs: int, outputs: int, random: np.random.Generator) -> Layers:
    return _gentle_layers([inputs, _HIDDEN, outputs], random)


@jax.jit
def features_of(trunk: Trunk, pictures: Pictures) -> Array:
    """The greatest, the mean and the logarithm of the sum of each top filter, down each of BATCH snippets."""
    characters, owners = pictures
    height, width = len(characters), characters.shape[1] // STRIDE
    if trunk["vectors"] is None:
        cells = characters % (_LAST_CODE + 1) / _CODE_SCALE
    else:
        cells = trunk["vectors"].at[0].set(0)[characters]
    # Neighbouring characters become channels: nothing is lost, and the picture is far narrower.
    picture = _inception(trunk["lower"], cells.reshape(height, width, -1))
    picture = _inception(trunk["upper"], picture.reshape(height, width // STRIDE, STRIDE, -1).mean(2))
    squares = _filtered(picture, *trunk["square"][0])[:, :-1].max(1)
    rows = picture.reshape(height, -1)
    two_lines = through(trunk["two lines"], jnp.hstack([rows, jnp.roll(rows, -1, 0)]))
    lines = relu(jnp.hstack([squares, two_lines]))
    greatest = relu(jax.ops.segment_max(lines, owners, BATCH))
    total = jax.ops.segment_sum(lines, owners, BATCH)
    mean = total / jnp.maximum(jnp.bincount(owners, length=BATCH), 1)[:, None]
    return jnp.hstack([jnp.log1p(greatest), jnp.log1p(mean), jnp.log1p(total) / 2])


def standardised(features: Array, reference: Array) -> Array:
    return (features - reference.mean(0)) / (reference.var(0) + 1e-5) ** 0.5


def odds_of(network: dict[str, Any], features: Array, studies: Array, auxiliary: Array) -> Array:
    """The odds that each snippet is readable, twice: from its code, and with the auxiliary input too."""
    plain = through(network["plain"], jnp.hstack([features, studies]))
    # No gradient, so that the first answer owes nothing to the auxiliary input.
    known = jax.lax.stop_gradient(plain)
    return jnp.hstack([plain, known + through(network["raters"], jnp.hstack([known, studies, auxiliary]))])


def _gentle_layers(widths: Sequence[int], random: np.random.Generator) -> Layers:
    """Smaller first weights than usual, which a few hundred steps can overrule."""
    return [(weights / 3**0.5, biases) for weights, biases in new_layers(widths, random)]


def _inception(branches: Layers, picture: Array) -> Array:
    """A 1x1 filter, a 2x2 filter and pooling, side by side. As one 2x2 filter, they train twice as fast."""
    (point, square, pooled), biases = zip(*branches, strict=True)
    weights = jnp.hstack(
        [jnp.pad(point, ((0, 3 * len(point)), (0, 0))), square, jnp.tile(pooled, (4, 1)) / 4]
    )
    return relu(_filtered(picture, weights, jnp.hstack(biases)))


def _filtered(picture: Array, weights: Array, biases: Array) -> Array:
    """By 2x2 filters. The picture keeps its size."""
    filters = weights.reshape(2, 2, picture.shape[2], -1)
    layout = ("NHWC", "HWIO", "NHWC")
    return (
        jax.lax.conv_general_dilated(picture[None], filters, (1, 1), "SAME", None, None, layout)[0] + biases
    )
