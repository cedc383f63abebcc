"""Gives a finding the very plan that its printed command makes in a checkout of the head commit."""

from emr_lint.base.findings import Finding
from emr_lint.engine.plans import Plans
from emr_lint.integrations.review.checking import CheckedRequest
from emr_lint.integrations.review.hosts.base import Host
from emr_lint.integrations.review.snapshot import HeadFiles, HeadSnapshot
from emr_lint.java.declarations import read_java
from emr_lint.java.source import Source
from emr_lint.project.catalog import COGNITIVE_COMPLEXITY
from emr_lint.project.config import Config
from emr_lint.project.contents import Contents
from emr_lint.scoring.scorer import Scorer


class HeadPlans:
    """Only what gets a comment is planned, since a plan costs calls."""

    def __init__(self, host: Host, checked: CheckedRequest) -> None:
        self.files = HeadFiles(host, checked)
        self._config = checked.config
        self._snapshot = HeadSnapshot(checked, self.files)
        self._scorer = Scorer(checked.config.model)
        self._planned: dict[str, Finding] = {}

    def source(self, path: str) -> Source:
        return Contents(self._config).source(path, self.files[path])

    def added_to(self, finding: Finding) -> Finding:
        """Each method is planned alone, as `fix FILE:METHOD` does it: any one comment may be accepted."""
        if finding.identity not in self._planned:
            plans = Plans(_for_the_author(self._config, finding.path), self._snapshot, self._scorer)
            file = read_java(self.source(finding.path))
            [self._planned[finding.identity]] = plans.added_to([finding], finding.path, file)
        return self._planned[finding.identity]


def _for_the_author(config: Config, path: str) -> Config:
    """Whoever runs the command may not have our configuration file, so its limits become flags."""
    if config.file is None:
        return config
    settings = config.settings_for(path)
    rules = {name: options for name, options in settings.rules.items() if name == COGNITIVE_COMPLEXITY}
    return config.with_flags({"threshold": settings.threshold, "rules": rules})._replace(file=None)
