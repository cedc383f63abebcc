"""The namer's network. One half reads a piece, and the other scores the words that could continue a name."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from emr_lint.lab.export import from_function, in_bytes
from emr_lint.lab.naming.examples import NameExample
from emr_lint.lab.neural import Array, Integers, Schedule, descend, new_layers, relu, rows_at, through
from emr_lint.suggest.naming.clues import FOLLOWS, MOST_WORDS
from emr_lint.suggest.naming.features import (
    COLUMNS,
    COMMON_WORDS,
    CUE_PLACES,
    FLAG_BITS,
    LINK_BITS,
    PIECE_WIDTH,
    START_COLUMNS,
    START_WIDTH,
    STARTS,
    TOKENS,
    UNKNOWN,
    USED,
)

Parameters = dict[str, Any]

_WIDTH, _STATE, _NARROW = 64, 128, 32
_POOLS = 4
_TABLES = ("cues", "words")


class Weights(NamedTuple):
    """A graph for each half, since a piece is read once and its names take several rounds of writing."""

    reader: bytes
    writer: bytes


def new_network(word_places: int) -> Parameters:
    random = np.random.default_rng(0)
    widths = {
        "context": [_WIDTH, _WIDTH],
        "flags": [3 * FLAG_BITS, _WIDTH],
        "pools": [_WIDTH, _POOLS],
        "piece": [(_POOLS + 1) * _WIDTH, _STATE],
        "piece to clue": [_STATE, _WIDTH],
        "clue": [_WIDTH, _WIDTH],
        "start": [5 * _WIDTH + STARTS + 1, _STATE],
        "state": [_STATE, _STATE, _STATE],
        "queries": [_STATE, 2 * _WIDTH + _NARROW],
        "keys": [_WIDTH, _NARROW],
        "links": [LINK_BITS, _NARROW],
        "clue scores": [_NARROW, 2],
    }
    places = (CUE_PLACES, max(word_places, COMMON_WORDS))
    tables = {
        name: (random.standard_normal((count, _WIDTH), np.float32) * spread, np.ones((), np.float32))
        for name, count, spread in zip(_TABLES, places, (0.05, 0.2), strict=True)
    }
    biases = {"biases": np.zeros((2, COMMON_WORDS), np.float32)}
    return {name: new_layers(each, random) for name, each in widths.items()} | tables | biases


def _flags(values: Array, count: int) -> Array:
    xp = values.__array_namespace__()
    bits = xp.asarray(1 << np.arange(count, dtype=np.int32))
    return xp.astype(values[..., None] & bits == bits, xp.float32)


def _embedded(network: Parameters, table: str, places: Array) -> Array:
    values, step = network[table]
    return rows_at(values, places) * step


def _mean(weights: Array, values: Array) -> Array:
    return weights @ values / (weights.__array_namespace__().sum(weights, axis=-1, keepdims=True) + 1)


def _read_piece(network: Parameters, rows: Array) -> Array:
    """A vector for each clue, which is read again beside the others, and then those for the whole piece."""
    xp = rows.__array_namespace__()
    column = {name: rows[:, place] for name, place in COLUMNS.items()}
    has_cue, has_word = (xp.astype(column[name] > 0, xp.float32)[:, None, :] for name in _TABLES)
    context = _mean(has_cue, _embedded(network, "cues", column["cues"])) * 8
    flags = xp.concat([_flags(column[name], FLAG_BITS) for name in ("places", "edges", "facts")], axis=-1)
    clues = _embedded(network, "words", column["words"]) + through(network["flags"], flags)
    clues = relu(clues + through(network["context"], context))
    attention = xp.matrix_transpose(xp.exp(4 * xp.tanh(through(network["pools"], clues) / 4))) * has_word
    pooled = xp.reshape(_mean(attention, clues), (-1, 1, _POOLS * _WIDTH))
    piece = relu(through(network["piece"], xp.concat([context, pooled], axis=-1)))
    clues = clues + relu(through(network["clue"], clues) + through(network["piece to clue"], piece))
    return xp.concat([clues, xp.reshape(piece, (-1, _STATE // _WIDTH, _WIDTH))], axis=1)


def _scores(network: Parameters, starts: Array, read: Array) -> Array:
    """For each piece and start, the score of every token."""
    xp = starts.__array_namespace__()
    clues, piece = read[:, :MOST_WORDS, :], xp.reshape(read[:, MOST_WORDS:, :], (-1, 1, _STATE))
    column = {name: starts[:, :, place] for name, place in START_COLUMNS.items()}
    is_clue = xp.reshape(column["clues"], (-1, 3 * STARTS, 1)) == xp.asarray(
        np.arange(MOST_WORDS, dtype=np.int32)
    )
    words = _embedded(network, "words", xp.reshape(column["words"], (-1, 3 * STARTS)))
    words = xp.reshape(words + xp.astype(is_clue, xp.float32) @ clues, (-1, STARTS, 3 * _WIDTH))
    links = _flags(column["links"], LINK_BITS)
    used, following = (xp.astype(column["links"] & each > 0, xp.float32) for each in (USED, FOLLOWS))
    seen = [words, _mean(used, clues), _mean(following, clues), _flags(column["shape"][..., 0], STARTS + 1)]
    state = relu(through(network["start"], xp.concat(seen, axis=-1)) + piece)
    state = state + through(network["state"], state)
    queries = through(network["queries"], state)
    by_number = xp.reshape(queries[..., : 2 * _WIDTH], (-1, 2 * STARTS, _WIDTH)) / _WIDTH**0.5

    matches = through(network["keys"], clues)[:, None, :, :] + queries[:, :, None, 2 * _WIDTH :]
    of_links = through(network["clue scores"], relu(matches + through(network["links"], links)))
    of_clues = xp.reshape(by_number @ xp.matrix_transpose(clues), (-1, STARTS, 2, MOST_WORDS)) / 2
    values, step = network["words"]
    common = xp.matrix_transpose(xp.astype(values[:COMMON_WORDS, :], xp.float32)) * (step * 4)
    of_common = xp.reshape(by_number @ common, (-1, STARTS, 2, COMMON_WORDS)) + network["biases"]
    both = [xp.matrix_transpose(of_clues) + of_links, xp.matrix_transpose(of_common)]
    return xp.reshape(xp.concat(both, axis=2), (-1, STARTS, TOKENS))


def fit(
    network: Parameters, examples: Sequence[NameExample], schedule: Schedule, dropout: float
) -> Parameters:
    """`dropout` is the share of cues and words that are hidden, so that no project's own are relied on."""
    random = np.random.default_rng(0)

    def batch_of(indices: Integers) -> tuple[Any, ...]:
        rows, *others = (np.stack(field) for field in zip(*(examples[at] for at in indices), strict=True))
        cues, words = rows[:, COLUMNS["cues"]], rows[:, COLUMNS["words"]]
        cues[random.random(cues.shape) < dropout] = 0
        words[(random.random(words.shape) < dropout) & (words > 0)] = UNKNOWN
        return rows, *others

    return descend(network, loss, batch_of, len(examples), schedule, random)


def serialised(network: Parameters) -> Weights:
    """The tables are nearly all of the file, so they are rounded to 8 bits."""
    rounded = network | {name: in_bytes(network[name][0] * network[name][1]) for name in _TABLES}
    read = (1, MOST_WORDS + _STATE // _WIDTH, _WIDTH)
    return Weights(
        from_function(_read_piece, rounded, (1, PIECE_WIDTH), "int32"),
        from_function(_scores, rounded, (1, STARTS, START_WIDTH), "int32", read=read),
    )


def loss(network: Parameters, rows: Array, starts: Array, tokens: Array, offered: Array) -> Array:
    """How surprising the real names are, word by word."""
    import jax.numpy as jnp
    from jax.nn import logsumexp

    barred = 1e4 * jnp.repeat(~offered, 2, axis=1)[:, None, :]
    found = _scores(network, starts, _read_piece(network, rows)) - barred
    taken = jnp.take_along_axis(found, jnp.maximum(tokens, 0)[..., None], axis=-1)[..., 0]
    return jnp.mean(jnp.sum((logsumexp(found, axis=-1) - taken) * (tokens >= 0), axis=1))
