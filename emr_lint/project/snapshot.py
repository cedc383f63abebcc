"""A project's files in one revision, listed and read only when they are asked for."""

import os
import re
import weakref
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from itertools import islice
from pathlib import Path

from emr_lint.base.errors import UnreadableError
from emr_lint.java.source import Source, decode
from emr_lint.project.config import Config
from emr_lint.project.files import read_in_project
from emr_lint.project.git.process import Blobs, Git, GitError
from emr_lint.project.revisions import STAGED, WORKING_TREE, Revision

# Outside git, the project's folder may be a home directory.
MAX_FOLDERS = 50_000
# Searching the listing is quicker than sorting it by name, until it has been searched this often.
_SEARCHES_BEFORE_SORTING = 200


class Snapshot:
    """Paths are from the project's root. `buffers` holds text that takes the place of a file's own."""

    def __init__(self, config: Config, revision: Revision = WORKING_TREE) -> None:
        self.config = config
        self.buffers: Mapping[str, Source] = {}
        self.revision = revision
        self._named: dict[str, list[str]] = {}
        self._is_sorted = False

    @property
    def is_searchable(self) -> bool:
        """False if `containing` has to leave files out."""
        return True

    def files_named(self, name: str) -> list[str]:
        if name not in self._named and not self._is_sorted:
            if len(self._named) < _SEARCHES_BEFORE_SORTING:
                self._named[name] = self._search(f"/{name}\0")
            else:
                self._named, self._is_sorted = {}, True
                for path in self._paths():
                    self._named.setdefault(path.rpartition("/")[2], []).append(path)
        return self._named.get(name, [])

    def files_beside(self, path: str) -> list[str]:
        folder = re.escape(path[: path.rfind("/") + 1])
        found = re.findall(f"\\0/({folder}[^/\\0]*\\.java)(?=\\0)", self._listing)
        return [each for each in found if each != path]

    def source(self, path: str) -> Source:
        if buffer := self.buffers.get(path):
            return buffer
        raw, settings = self.read(path), self.config.settings_for(path)
        return decode(
            raw, settings.encoding if self.revision == WORKING_TREE else settings.encoding_of_blob(raw)
        )

    def read(self, path: str) -> bytes:
        """Raises UnreadableError if there is no such file."""
        if self.revision == WORKING_TREE:
            return read_in_project(f"{self.config.root}/{path}", self.config.root)
        if isinstance(self.revision, str) and "\n" not in path:
            return self._blobs.read(f"{self.revision.removesuffix(':')}:{path}")
        if isinstance(self.revision, str) or path not in self.revision:
            raise UnreadableError("unreadable", "it is not at hand")
        return self.revision[path]

    def containing(self, word: bytes) -> Iterator[bytes]:
        """The Java files that have some text in them."""
        paths = self._paths()
        if isinstance(self.revision, str) and self.revision != WORKING_TREE:
            place = "--cached" if self.revision == STAGED else self.revision
            found = self._git.answer("grep", "--no-color", "-lzFe", os.fsdecode(word), place, "--", "*.java")
            paths = [path.removeprefix(f"{place}:") for path in (found or "").split("\0")[:-1]]
        for path in paths:
            with suppress(UnreadableError):
                if word in (data := self.read(path)):
                    yield data

    def _paths(self) -> list[str]:
        return [path for path in self._listing.split("\0/") if path.endswith(".java")]

    def _search(self, ending: str) -> list[str]:
        listing, paths, end = self._listing, [], 0
        while (found := listing.find(ending, end)) >= 0:
            end = found + len(ending)
            paths.append(listing[listing.rfind("\0", 0, found) + 2 : end - 1])
        return paths

    @cached_property
    def _listing(self) -> str:
        """Each path has a NUL and a slash before it, and after it."""
        return "\0/" + self._listed().replace("\0", "\0/")

    def _listed(self) -> str:
        if not isinstance(self.revision, str):
            return "".join(f"{path}\0" for path in self.revision)
        if self.revision not in (WORKING_TREE, STAGED):
            return os.fsdecode(self._git.run("ls-tree", "-rz", "--name-only", self.revision))
        untracked = ["--others", "--exclude-standard"] if self.revision == WORKING_TREE else []
        with suppress(GitError):
            if listed := self._git.run("ls-files", "-z", "--cached", *untracked, "--", "*.java"):
                return os.fsdecode(listed)
        return "".join(f"{path}\0" for path in _walked(self.config.root))

    @cached_property
    def _git(self) -> Git:
        return Git(self.config.root, foreign=self.revision == WORKING_TREE)

    @cached_property
    def _blobs(self) -> Blobs:
        blobs = Blobs(self._git)
        weakref.finalize(self, blobs.close)
        return blobs


def _walked(root: Path) -> Iterator[str]:
    for folder, inner, names in islice(os.walk(root), MAX_FOLDERS):
        inner[:] = sorted(name for name in inner if not name.startswith("."))
        prefix = Path(folder).relative_to(root)
        yield from ((prefix / name).as_posix() for name in sorted(names) if name.endswith(".java"))
