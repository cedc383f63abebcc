"""The rule `unconventional-name`."""

from functools import cached_property, lru_cache, partial
from typing import NamedTuple

from emr_lint.java.declarations import JavaFile, Method
from emr_lint.java.lexical import tokens
from emr_lint.rules.naturalness.advisor import Advisor, Opinion
from emr_lint.rules.naturalness.conventions import Conventions, FileReading, OtherFiles, learn
from emr_lint.rules.naturalness.declared import FIELDS
from emr_lint.rules.naturalness.flaws import Flaws
from emr_lint.rules.naturalness.neighbourhoods import Neighbourhoods
from emr_lint.rules.naturalness.remarks import remark_on
from emr_lint.rules.protocol import Concern, JudgedMethod, ProjectSources, Rule
from emr_lint.scoring.scorer import Scorer

_MOST_VERSIONS = 4


class _Suspect(NamedTuple):
    """A declaration with a flaw, and the line to report it on."""

    subject: int
    name: bytes
    line: int


class _Version:
    """One version of a file. `suspects` go by where their method starts."""

    def __init__(self, file: JavaFile, advisor: Advisor) -> None:
        self.reading = FileReading(file)
        self.flaws = Flaws(self.reading, advisor.dictionary)
        self.objections: dict[int, Opinion] | None = None
        self.suspects: dict[int, list[_Suspect]] = {}
        names = self.reading.names
        for index in self.flaws.found:
            declared = names.declared[index]
            # A finding needs a method, so a field goes to the first that uses it.
            for at in names.uses[index] if declared.kind in FIELDS else [declared.at]:
                offset = names.tokens.starts[at]
                if method := _method_around(file, offset):
                    suspect = _Suspect(index, declared.name, file.source.line_of(offset))
                    self.suspects.setdefault(method.node.start_byte, []).append(suspect)
                    break


class UnconventionalName(Rule):
    """Reads no other file until a method has an unclear name."""

    def __init__(self, scorer: Scorer, project: ProjectSources) -> None:
        super().__init__(scorer, project)
        self._path = ""
        self._versions: dict[bytes, _Version] = {}
        # Files come in the order of their paths.
        self._conventions = lru_cache(1)(self._learn)

    @cached_property
    def _advisor(self) -> Advisor:
        return Advisor()

    @cached_property
    def _neighbourhoods(self) -> Neighbourhoods:
        return Neighbourhoods(self.project())

    def is_plainly_blameless(self, now: JudgedMethod, before: JudgedMethod) -> bool:
        suspects = self._version(now).suspects.get(now.method.node.start_byte, [])
        return {each.name for each in suspects} <= {*tokens(before.file.text(before.method.node))}

    def review(self, code: JudgedMethod) -> list[Concern]:
        path, settings, _, method = code
        version = self._version(code)
        if not (suspects := version.suspects.get(method.node.start_byte)):
            return []
        if version.objections is None:
            others = partial(self._other_files, path)
            rate = settings.rules["unconventional-name"]["false-positive-rate"]
            objections = self._advisor.objections(version.reading, version.flaws, others, rate)
            version.objections = {each.subject: each for each in objections}
        remarks = (
            (remark_on(path, version.reading, version.flaws, version.objections[subject]), line)
            for subject, _, line in suspects
            if subject in version.objections
        )
        return [Concern(remark.name, line, remark.message, (remark.reason,)) for remark, line in remarks]

    def _version(self, code: JudgedMethod) -> _Version:
        # The methods of one file come in a row, in its new version and its old ones by turns.
        # In an editor, there may be no end to one file's versions.
        if code.path != self._path or len(self._versions) > _MOST_VERSIONS:
            self._path, self._versions = code.path, {}
        if code.file.source.data not in self._versions:
            self._versions[code.file.source.data] = _Version(code.file, self._advisor)
        return self._versions[code.file.source.data]

    def _other_files(self, path: str) -> OtherFiles:
        return OtherFiles(self._conventions(self._neighbourhoods.index_of(path)), path)

    def _learn(self, neighbourhood: int) -> Conventions:
        return learn(self._neighbourhoods.sources[neighbourhood].items())


def _method_around(file: JavaFile, offset: int) -> Method | None:
    return next((m for m in reversed(file.methods) if m.node.start_byte <= offset < m.node.end_byte), None)
