"""Frees the versions of files that plans are done with.

They are cycles that hold trees, whose size the collector does not see when it sets its pace.
"""

import gc
from functools import cache

# In bytes of source that have been worked on. What is in use during a collection lasts until a full one,
# so within a file they are rare.
_MOST_BETWEEN_FILES, _MOST_WITHIN_A_FILE = 100_000, 4_000_000
_COLLECTIONS_FOR_A_FULL_ONE = 64


class Garbage:
    def __init__(self) -> None:
        _spare_the_imports()
        self._bytes = self._collections = 0
        self._needs_a_full_one = False

    def before_a_file(self, size: int) -> None:
        if self._needs_a_full_one or self._bytes > _MOST_BETWEEN_FILES:
            self._collections += 1
            is_full = self._needs_a_full_one or not self._collections % _COLLECTIONS_FOR_A_FULL_ONE
            gc.collect(2 if is_full else 1)
            self._bytes, self._needs_a_full_one = 0, False
        self._bytes += size

    def within_a_file(self, size: int) -> None:
        self._bytes += size
        if self._bytes > _MOST_WITHIN_A_FILE:
            gc.collect(1)
            # This file was in use, so the next file starts with a full collection.
            self._bytes, self._needs_a_full_one = 0, True


@cache
def _spare_the_imports() -> None:
    """Or going through them would take most of the first collection, and of each full one."""
    gc.freeze()
