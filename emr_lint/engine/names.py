"""The pipeline behind `names`: judges the files that were asked about, a neighbourhood at a time."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from emr_lint.base.errors import UnreadableError
from emr_lint.base.findings import NotAnalysed
from emr_lint.base.parallel import map_in_processes
from emr_lint.base.progress import track
from emr_lint.java.declarations import METHOD_KINDS, JavaFile, Method, read_java
from emr_lint.java.source import Source
from emr_lint.project.catalog import RULES
from emr_lint.project.config import Config, project_root
from emr_lint.project.files import project_sources, read_source
from emr_lint.rules.naturalness.advisor import Advisor
from emr_lint.rules.naturalness.conventions import (
    Conventions,
    FileReading,
    OtherFiles,
    lesson_of,
    lessons_in,
)
from emr_lint.rules.naturalness.flaws import Flaws
from emr_lint.rules.naturalness.neighbourhoods import Neighbourhoods
from emr_lint.rules.naturalness.remarks import Remark, remark_on
from emr_lint.rules.naturalness.tokens import Tokens
from emr_lint.rules.suppression import is_suppressed

RULE = "unconventional-name"
_RATE = "false-positive-rate"


class Survey(NamedTuple):
    """`remarks` come with the oddest name first. `teachers` counts the files in the neighbourhoods."""

    remarks: list[Remark]
    not_analysed: list[NotAnalysed]
    files: int
    skipped: int
    teachers: int


class _Task(NamedTuple):
    """The files to judge in one neighbourhood, and all its sources."""

    names: list[str]
    sources: dict[str, Source]


def survey(config: Config, names: Sequence[str], rate: float | None, top: int) -> Survey:
    """`names` open from the working directory. Without a `rate`, each file has that of its rule."""
    neighbourhoods = Neighbourhoods(project_sources(config))
    tasks = [_Task([], sources) for sources in neighbourhoods.sources]
    for name in names:
        tasks[neighbourhoods.index_of(config.relative(name))].names.append(name)
    tasks = [task for task in tasks if task.names]
    surveys = map_in_processes(partial(_Judge, config, rate, top), tasks, config.jobs, items_per_process=1)
    parts = list(track(surveys, len(tasks), "Checking names"))
    return Survey(
        remarks=sorted((each for part in parts for each in part.remarks), key=lambda remark: -remark.gap),
        not_analysed=[entry for part in parts for entry in part.not_analysed],
        files=sum(part.files for part in parts),
        skipped=sum(part.skipped for part in parts),
        teachers=sum(part.teachers for part in parts),
    )


def with_source_root(config: Config, name: str) -> Config:
    """With neither git nor a configuration file to mark the project's top, a file's package tells."""
    if config.file or project_root(config.root):
        return config
    try:
        texts = Tokens(read_source(name, config).data).texts
    except UnreadableError:
        return config
    if texts[:1] != [b"package"] or b";" not in texts:
        return config
    package = tuple(part.decode(errors="replace") for part in texts[1 : texts.index(b";") : 2])
    folder = Path(name).resolve().parent
    top = Path(*folder.parts[: -len(package)])
    is_above = folder.parts[-len(package) :] == package and config.root.is_relative_to(top)
    return config._replace(root=top, folder=top) if is_above else config


class _Judge:
    def __init__(self, config: Config, rate: float | None, top: int) -> None:
        self._config = config
        self._rate = rate
        self._top = top
        self._advisor = Advisor()

    def __call__(self, task: _Task) -> Survey:
        """Parses each file once, and the rest of the neighbourhood only if some name is unclear."""
        not_analysed: list[NotAnalysed] = []
        readings: dict[str, FileReading] = {}
        flawed: list[tuple[str, FileReading, Flaws]] = []
        skipped = 0
        for name in task.names:
            path = self._config.relative(name)
            try:
                file = self._file_to_judge(name, path, task)
            except UnreadableError as error:
                not_analysed.append(NotAnalysed(path, error.reason, error.code))
                continue
            if file is None:
                skipped += 1
                continue
            not_analysed += (gap.in_file(path) for gap in file.gaps)
            reading = FileReading(file)
            if path in task.sources:
                readings[path] = reading
            if (flaws := Flaws(reading, self._advisor.dictionary)).found:
                flawed.append((path, reading, flaws))
        conventions = cache(partial(_learn, readings, task.sources))
        remarks = [remark for each in flawed for remark in self._remarks(*each, conventions)]
        return Survey(remarks, not_analysed, len(task.names) - skipped, skipped, len(task.sources))

    def _file_to_judge(self, name: str, path: str, task: _Task) -> JavaFile | None:
        settings = self._config.settings_for(path)
        if settings.skips(path):
            return None
        source = task.sources.get(path) or read_source(name, self._config)
        return None if settings.skips(path, source.data) else read_java(source)

    def _remarks(
        self, path: str, reading: FileReading, flaws: Flaws, conventions: Callable[[], Conventions]
    ) -> Iterator[Remark]:
        options = {**RULES[RULE].options, **self._config.settings_for(path).rules.get(RULE, {})}
        rate = options[_RATE] if self._rate is None else self._rate
        for opinion in self._advisor.objections(
            reading, flaws, lambda: OtherFiles(conventions(), path), rate
        ):
            if not _is_suppressed_at(reading.file, reading.offset_of(opinion.subject)):
                yield remark_on(path, reading, flaws, opinion, self._top)


def _learn(readings: dict[str, FileReading], sources: dict[str, Source]) -> Conventions:
    unread = (item for item in sources.items() if item[0] not in readings)
    return Conventions([*((path, lesson_of(each)) for path, each in readings.items()), *lessons_in(unread)])


def _is_suppressed_at(file: JavaFile, offset: int) -> bool:
    """A field, or a method without a body, takes the same marks as any method."""
    if b"emr-lint" not in file.source.data:
        return False
    node = file.root.descendant_for_byte_range(offset, offset) or file.root
    while node.parent and node.type not in (*METHOD_KINDS, "field_declaration"):
        node = node.parent
    owners = [each for each in file.types if each.node.start_byte <= offset < each.node.end_byte]
    if not owners:
        return False
    member = Method("", "method", owners[-1], node, node, 0, 0)
    return is_suppressed(file._replace(methods=[*file.methods, member]), member, RULE)
