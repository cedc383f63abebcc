"""Frees the versions of files that plans are done with.

They are cycles that hold trees, whose size the collector does not see when it sets its pace.
"""

import gc
from functools import cache

# In bytes of source that have been worked on. What is in use during a collection lasts until a full one,
# so within a file they are rare.
_MOST_BETWEEN_FILES, _MOST_WITHIN_A_FILE = 100_000, 4_000_000
# One within a file leaves far more behind, and counts for as many others.
_COLLECTIONS_FOR_A_FULL_ONE, _WEIGHT_WITHIN_A_FILE = 96, 32


class Garbage:
    def __init__(self) -> None:
        _spare_the_imports()
        self._bytes = self._collections = 0

    def before_a_file(self, size: int) -> None:
        is_full = self._collections >= _COLLECTIONS_FOR_A_FULL_ONE
        if is_full or self._bytes > _MOST_BETWEEN_FILES:
            gc.collect(2 if is_full else 1)
            self._bytes, self._collections = 0, 0 if is_full else self._collections + 1
        self._bytes += size

    def within_a_file(self, size: int) -> None:
        self._bytes += size
        if self._bytes > _MOST_WITHIN_A_FILE:
            gc.collect(1)
            self._bytes, self._collections = 0, self._collections + _WEIGHT_WITHIN_A_FILE


@cache
def _spare_the_imports() -> None:
    """Or going through them would take most of the first collection, and of each full one."""
    gc.freeze()
