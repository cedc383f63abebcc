"""A request's project at its head commit, read through the host's API as far as a plan asks."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property

from emr_lint.base.errors import UnreadableError
from emr_lint.integrations.review.api import NotFoundError, TooLongError
from emr_lint.integrations.review.checking import CheckedRequest
from emr_lint.integrations.review.hosts.base import Host
from emr_lint.project.snapshot import Snapshot

# A file takes one call.
MAX_OTHER_FILES = 200
MAX_SEARCHED_FILES = 50


class HeadFiles(Mapping[str, bytes]):
    """`is_partial` becomes true once a plan has had to do without a part of the project."""

    def __init__(self, host: Host, checked: CheckedRequest) -> None:
        self.is_partial = False
        self.at_hand = dict(checked.contents)
        self._most_at_hand = len(self.at_hand) + MAX_OTHER_FILES
        self._host = host
        self._request = checked.request

    def __getitem__(self, path: str) -> bytes:
        if path not in self.at_hand:
            if path not in self:
                raise KeyError(path)
            if len(self.at_hand) < self._most_at_hand:
                with suppress(NotFoundError):
                    self.at_hand[path] = self._host.content(self._request.project, self._request.head, path)
        if path not in self.at_hand:
            self.is_partial = True
            raise UnreadableError("unreadable", "it is not at hand")
        return self.at_hand[path]

    def __contains__(self, path: object) -> bool:
        return path in self._paths

    def __iter__(self) -> Iterator[str]:
        return iter(self._paths)

    def __len__(self) -> int:
        return len(self._paths)

    @cached_property
    def _paths(self) -> dict[str, None]:
        """In git's order, as `fix` will have them."""
        try:
            listed = self._host.paths(self._request)
        except (NotFoundError, TooLongError):
            listed, self.is_partial = [], True
        return dict.fromkeys(sorted({*listed, *self.at_hand}))


class HeadSnapshot(Snapshot):
    def __init__(self, checked: CheckedRequest, files: HeadFiles) -> None:
        super().__init__(checked.config, files)
        self._files = files

    @cached_property
    def is_searchable(self) -> bool:
        return sum(path.endswith(".java") for path in self._files) <= MAX_SEARCHED_FILES

    def containing(self, word: bytes) -> Iterator[bytes]:
        """A search would download every source, so in a larger project it takes those that are at hand."""
        if self.is_searchable:
            return super().containing(word)
        at_hand = list(self._files.at_hand.items())
        return (data for path, data in at_hand if path.endswith(".java") and word in data)
