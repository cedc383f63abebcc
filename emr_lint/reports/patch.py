"""A planned fix as a unified diff."""

from collections.abc import Iterator
from difflib import unified_diff
from io import StringIO

from emr_lint.engine.fix.records import FileFix


def patch_lines(fix: FileFix, path: str, codec: str) -> Iterator[tuple[str, str]]:
    """Each line and its end. A byte order mark and CRLF stay, since `git apply` compares them."""
    texts = (raw.decode(codec, "surrogateescape") for raw in (fix.before, fix.after))
    before, after = (StringIO(text, newline="").readlines() for text in texts)
    # Without the tab, `patch` takes a space for the end of the name.
    name = f"{path}\t" if " " in path else path
    for line in unified_diff(before, after, f"a/{name}", f"b/{name}"):
        text = line.rstrip("\r\n")
        yield text, "\r\n" if line.endswith("\r\n") else "\n"
        if text == line:
            yield "\\ No newline at end of file", "\n"
