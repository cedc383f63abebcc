"""A planned fix as a unified diff.

It follows what the fix did. The shortest diff would often show untouched lines as the ones that move.
"""

from collections.abc import Iterator, Sequence
from io import StringIO
from typing import NamedTuple

from emr_lint.engine.fix.records import FileFix

_CONTEXT = 3


class _Change(NamedTuple):
    old: slice
    new: slice


def patch_lines(fix: FileFix, path: str, codec: str) -> Iterator[tuple[str, str]]:
    """Each line and its end. A byte order mark and CRLF stay, since `git apply` compares them."""
    texts = (raw.decode(codec, "surrogateescape") for raw in (fix.before, fix.after))
    before, after = (StringIO(text, newline="").readlines() for text in texts)
    # Without the tab, `patch` takes a space for the end of the name.
    name = f"{path}\t" if " " in path else path
    yield from ((f"--- a/{name}", "\n"), (f"+++ b/{name}", "\n"))
    for hunk in _hunks(before, after, fix.origins):
        for line in _shown(hunk, before, after):
            text = line.rstrip("\r\n")
            yield text, "\r\n" if line.endswith("\r\n") else "\n"
            if text == line:
                yield "\\ No newline at end of file", "\n"


def _hunks(before: list[str], after: list[str], origins: Sequence[int]) -> list[list[_Change]]:
    # A line that the fix kept can still differ, as when an import takes over its byte order mark.
    kept = [
        (origin - 1, at)
        for at, (origin, line) in enumerate(zip(origins, after, strict=False))
        if 0 < origin <= len(before) and before[origin - 1] == line
    ]
    hunks: list[list[_Change]] = []
    old = new = 0
    for next_old, next_new in [*kept, (len(before), len(after))]:
        if next_old > old or next_new > new:
            if not hunks or old - hunks[-1][-1].old.stop > 2 * _CONTEXT:
                hunks.append([])
            hunks[-1].append(_Change(slice(old, next_old), slice(new, next_new)))
        old, new = next_old + 1, next_new + 1
    return hunks


def _shown(hunk: list[_Change], before: list[str], after: list[str]) -> Iterator[str]:
    first, last = hunk[0], hunk[-1]
    above, below = min(_CONTEXT, first.old.start), min(_CONTEXT, len(before) - last.old.stop)
    places = (
        f"{start.start - above + 1},{end.stop - start.start + above + below}"
        for start, end in zip(first, last, strict=True)
    )
    yield "@@ -{} +{} @@\n".format(*places)
    at = first.old.start - above
    for old, new in hunk:
        for sign, lines in ((" ", before[at : old.start]), ("-", before[old]), ("+", after[new])):
            yield from (sign + line for line in lines)
        at = old.stop
    yield from (" " + line for line in before[at : at + below])
