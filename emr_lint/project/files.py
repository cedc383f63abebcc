"""Finds the Java files under some paths."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from emr_lint.base.errors import EmrLintError, UnreadableError
from emr_lint.java.source import Source, decode, read_bytes
from emr_lint.project.config import Config
from emr_lint.project.config.settings import real_place
from emr_lint.project.file_kinds import is_generated
from emr_lint.project.git.process import Git, GitError


def java_files(paths: Sequence[Path]) -> list[str]:
    """Each file once, sorted, spelt so that it opens from the working directory. Folders obey .gitignore."""
    found: dict[str, str] = {}
    for path in paths or [Path()]:
        require_path(path)
        if path.is_dir():
            prefix = "" if path == Path() else f"{path.as_posix().rstrip('/')}/"
            names = [prefix + name for name in _listed(path)]
        else:
            names = [path.as_posix()] if path.suffix == ".java" else []
        found |= {real_place(name): name for name in names}
    if not found and paths and not any(path.is_dir() for path in paths):
        raise EmrLintError(f"{paths[0]} is not a Java file. Name .java files, or folders that hold them.")
    return sorted(found.values())


def require_path(path: Path) -> None:
    if not os.path.lexists(path):
        raise EmrLintError(f"{path} does not exist. Check the spelling and the working directory.")


def read_source(path: str | Path, config: Config) -> Source:
    return decode(read_in_project(path, config.root), config.settings_for(config.relative(path)).encoding)


def project_sources(config: Config) -> Iterator[tuple[str, Source]]:
    """The code that the team wrote, by path from the root, for rules that learn its conventions."""
    for name in java_files([config.root]):
        path = config.relative(name)
        if not config.settings_for(path).excluded:
            with suppress(UnreadableError):
                source = read_source(name, config)
                if not is_generated(path, source.data):
                    yield path, source


def read_in_project(path: str | Path, root: Path) -> bytes:
    """Refuses a link that leaves the project: a pull request could aim one at any file on a CI machine."""
    if os.path.islink(path) and not Path(os.path.realpath(path)).is_relative_to(root):
        raise UnreadableError("link", "it links to a file outside the project; check that file instead")
    return read_bytes(path)


def _listed(folder: Path) -> Iterable[str]:
    git = Git(folder, foreign=True)
    try:
        output = git.run("ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", "*.java")
    except GitError:
        return _walked(folder)
    if not output and git.answer("check-ignore", ".") is not None:
        return _walked(folder)
    # The index still lists files that were deleted, or that a sparse checkout leaves out.
    return [name for name in os.fsdecode(output).split("\0")[:-1] if os.path.lexists(f"{folder}/{name}")]


def _walked(top: Path) -> Iterator[str]:
    """For a folder that git does not know, or that it ignores but the user named."""
    from pathspec import GitIgnoreSpec

    def is_ignored(name: str, ignores: list[tuple[str, GitIgnoreSpec]]) -> bool:
        verdicts = (spec.check_file(name.removeprefix(base)).include for base, spec in reversed(ignores))
        return next((verdict for verdict in verdicts if verdict is not None), False)

    stack: list[tuple[str, list[tuple[str, GitIgnoreSpec]]]] = [("", [])]
    while stack:
        prefix, ignores = stack.pop()
        try:
            entries = list(os.scandir(top / prefix))
        except OSError as error:
            raise EmrLintError(f"cannot list {top / prefix}: {error.strerror}.") from error
        for entry in entries:
            if entry.name == ".gitignore" and entry.is_file(follow_symlinks=False):
                lines = Path(entry).read_text("utf-8-sig", "surrogateescape").splitlines()
                ignores = [*ignores, (prefix, GitIgnoreSpec.from_lines(lines))]
        for entry in entries:
            name = prefix + entry.name
            if entry.is_dir(follow_symlinks=False):
                if entry.name != ".git" and not is_ignored(f"{name}/", ignores):
                    stack.append((f"{name}/", ignores))
            elif name.endswith(".java") and not is_ignored(name, ignores):
                yield name
