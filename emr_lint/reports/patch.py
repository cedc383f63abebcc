"""A planned fix as a unified diff.

It follows what the fix did. The shortest diff would often show untouched lines as the ones that move.
"""

from collections.abc import Iterator, Sequence
from io import StringIO
from itertools import chain, repeat

from emr_lint.engine.fix.records import FileFix
from emr_lint.refactor.edits import Replacement, replacements

_CONTEXT = 3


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


def _hunks(before: list[str], after: list[str], origins: Sequence[int]) -> list[list[Replacement]]:
    # A line that the fix kept can still differ, as when an import takes over its byte order mark.
    kept = [
        origin if 0 < origin <= len(before) and before[origin - 1] == line else 0
        for line, origin in zip(after, chain(origins, repeat(0)), strict=False)
    ]
    hunks: list[list[Replacement]] = []
    for each in replacements(kept, len(before)):
        if not hunks or each.old.start - hunks[-1][-1].old.stop > 2 * _CONTEXT:
            hunks.append([])
        hunks[-1].append(each)
    return hunks


def _shown(hunk: list[Replacement], before: list[str], after: list[str]) -> Iterator[str]:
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
