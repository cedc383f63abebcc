"""Index arithmetic that numpy lacks."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def ranges_from(starts: NDArray[Any], lengths: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    """The numbers of many ranges end to end, and before them the index of the range that each is from."""
    owner = np.repeat(np.arange(len(starts)), lengths)
    return owner, np.arange(len(owner)) + (starts - np.cumsum(lengths) + lengths)[owner]


def apart_from(starts: NDArray[Any], ends: NDArray[Any], others: list[int]) -> NDArray[np.bool_]:
    """For each range, whether it overlaps none of those with these indices."""
    return np.asarray(((ends <= starts[others, None]) | (starts >= ends[others, None])).all(axis=0))
