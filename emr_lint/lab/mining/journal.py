"""Keeps what each mined commit did, so that a killed or repeated run reads no commit twice."""

import gzip
import json
import zlib
from collections.abc import Iterable
from pathlib import Path

from emr_lint.base.atomic import write_atomically
from emr_lint.lab.mining.events import FileEvent

# Raise it whenever the miner would answer differently: older journals and parts are then made again.
MINER_VERSION = 3


class Journal:
    """A folder of atomic segments, each holding a batch of the worker's answers."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder / f"journal-{MINER_VERSION}"
        self.lines: dict[str, bytes] = {}
        for segment in self._folder.glob("*.jsonl.gz"):
            try:
                self.lines |= by_commit(gzip.decompress(segment.read_bytes()).splitlines(keepends=True))
            except (gzip.BadGzipFile, EOFError, zlib.error):
                segment.unlink()

    def add(self, lines: list[bytes]) -> None:
        if added := by_commit(lines):
            self._folder.mkdir(parents=True, exist_ok=True)
            segment = self._folder / f"{next(iter(added))}.jsonl.gz"
            write_atomically(segment, gzip.compress(b"".join(lines), compresslevel=3))
            self.lines |= added


def by_commit(lines: Iterable[bytes]) -> dict[str, bytes]:
    return {line[2 : line.index(b'"', 2)].decode(): line for line in lines}


def events_in(line: bytes) -> list[FileEvent]:
    return [FileEvent.from_json(fields) for fields in json.loads(line)[1]]
