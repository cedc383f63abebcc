"""A file's text as the parser sees it, and positions in it."""

import os
from bisect import bisect_right
from functools import cached_property
from io import BytesIO
from itertools import accumulate
from pathlib import Path
from stat import S_ISREG

import webencodings

from emr_lint.base.errors import UnreadableError

MAX_FILE_BYTES = 5_000_000


class Source:
    """UTF-8 with LF line ends and no BOM. `newline` is the line end of the file itself.

    Offsets count bytes from 0; lines count from 1.
    """

    def __init__(self, data: bytes, newline: str = "\n") -> None:
        self.data = data
        self.newline = newline

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *accumulate(map(len, BytesIO(self.data + b"\n")))]

    @property
    def line_count(self) -> int:
        return len(self._line_starts) - 1

    def line_of(self, offset: int) -> int:
        return bisect_right(self._line_starts, offset)

    def start_of(self, line: int) -> int:
        """The offset of a line's first byte; one line past the last gives the end of the data."""
        return min(self._line_starts[line - 1], len(self.data))

    def text(self, start: int, end: int) -> str:
        """Text to show. Bytes that did not decode become U+FFFD, so never write it back to a source."""
        return self.data[start:end].decode("utf-8", "replace")

    def line_bytes(self, first: int, last: int) -> bytes:
        """Whole lines, without the last one's line end."""
        return self.data[self.start_of(first) : self._line_starts[last] - 1]

    def lines(self, first: int, last: int) -> list[str]:
        return self.line_bytes(first, last).decode("utf-8", "replace").split("\n")


def decode_text(raw: bytes, encoding: str) -> tuple[str, str]:
    """The text without its BOM, and the codec that read it. Stray bytes survive as surrogates."""
    try:
        text, used = webencodings.decode(raw, encoding, "surrogateescape")
    except UnicodeDecodeError as error:
        reason = f"it is not valid {error.encoding}; save it again, or correct the `encoding` setting"
        raise UnreadableError("encoding", reason) from error
    return text, used.codec_info.name


def decode(raw: bytes, encoding: str = "utf-8") -> Source:
    if len(raw) > MAX_FILE_BYTES:
        raise UnreadableError("too-large", f"it is larger than the limit of {MAX_FILE_BYTES // 10**6} MB")
    data = decode_text(raw, encoding)[0].encode("utf-8", "surrogateescape")
    if b"\r" not in data:
        return Source(data)
    return Source(data.replace(b"\r\n", b"\n").replace(b"\r", b"\n"), "\r\n" if b"\r\n" in data else "\r")


def read_bytes(path: str | Path) -> bytes:
    """A file's bytes, cut just past the size limit so that `decode` refuses a huge one quickly."""
    try:
        status = os.stat(path)
        if not S_ISREG(status.st_mode):
            raise UnreadableError("unreadable", "it is not a regular file")
        with open(path, "rb") as stream:
            return stream.read(min(status.st_size, MAX_FILE_BYTES) + 1)
    except OSError as error:
        raise UnreadableError("unreadable", f"it cannot be read: {error.strerror}") from error
