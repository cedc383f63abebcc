import numpy as np
import pytest

from emr_lint.java.source import Source
from emr_lint.lab.naturalness import train
from emr_lint.lab.naturalness.corpus import ProjectAtHead
from emr_lint.lab.naturalness.planting import renamed
from emr_lint.rules.naturalness.advisor import Advisor
from emr_lint.rules.naturalness.conventions import FileReading, OtherFiles, learn
from emr_lint.rules.naturalness.evidence import FEATURES, gather
from emr_lint.rules.naturalness.flaws import Flaws
from emr_lint.rules.naturalness.meaning import Dictionary, Meanings


def sources_of(shop):
    return {path.name: Source(path.read_bytes()) for path in sorted(shop.path.rglob("*.java"))}


def assert_same_evidence(indexes, *cases):
    (choices, features), (other_choices, other_features) = (
        gather(reading, Meanings(reading.names, Dictionary([])), others, indexes) for reading, others in cases
    )
    assert choices == other_choices
    assert features.shape == (len(choices), len(FEATURES))
    np.testing.assert_array_equal(features, other_features)


def test_leaving_a_file_out_is_never_having_learned_it(shop):
    shop.write(builder="text", figure="fare")
    sources = sources_of(shop)
    for path, source in sources.items():
        reading = FileReading.of(source)
        without = learn(item for item in sources.items() if item[0] != path)
        cases = [(reading, OtherFiles(learned, path)) for learned in (learn(sources.items()), without)]
        assert_same_evidence(reading.names.private, *cases)


def test_the_evidence_knows_nothing_of_the_present_name(shop):
    sources = sources_of(shop)
    reading = FileReading.of(sources["OrderReport.java"])
    others = OtherFiles(learn(sources.items()), "OrderReport.java")
    for index in reading.names.private:
        assert_same_evidence(
            [index], (reading, others), (FileReading.of(renamed(reading, index, b"zzq")), others)
        )


@pytest.mark.parametrize(
    ("members", "name"),
    [
        ("void f(HttpClient it) {}", b"httpClient"),
        ("void f(List<Entry> it) {}", b"entries"),
        ("void f() { int it = order.getDueDate(now); }", b"dueDate"),
        ("void f() { for (var it : getBoxes()) {} }", b"box"),
        ("void f() { orders.stream().map(it -> 1); }", b"order"),
        ("void findByNameAndCity(int name, int it) {}", b"city"),
        ("A(int it) { this.mLimit = requireNonNull(it); }", b"limit"),
        ('void f(@Param("user-id") int it) {}', b"userId"),
        ('private static final String it = "max.size";', b"MAX_SIZE"),
    ],
)
def test_the_code_around_a_name_hints_at_it(members, name):
    assert name in FileReading.of(Source(b"class A { %b }" % members.encode())).hints[-1]


def test_a_projects_prefix_is_learned():
    def holder(kind, name):
        return Source(f"class A {{ private {kind} {name}; void use() {{ {name}.run(); }} }}".encode())

    kinds = ("Clock", "Engine", "Parser", "Window", "Socket", "Buffer", "Camera", "Router")
    conventions = learn((kind, holder(kind, f"m{kind}")) for kind in kinds)
    [opinion] = Advisor().opinions(
        FileReading.of(holder("Printer", "zzq")), OtherFiles(conventions, "new"), [0]
    )
    assert opinion.suggestions[0].name == b"mPrinter"


def test_training_gives_a_model_that_the_advisor_can_use(shop, tmp_path):
    project = ProjectAtHead("shop", shop.repo.commit(), shop.path)
    train([project] * 3, [project], tmp_path / "model")
    reading = FileReading.of(Source(shop.write(builder="zzq").read_bytes()))
    others = OtherFiles(learn(project.sources()), "new")
    advisor = Advisor(tmp_path / "model")
    objections = advisor.objections(reading, Flaws(reading, advisor.dictionary), lambda: others, 0.01)
    assert (b"zzq", b"sb") in [(each.name, each.suggestions[0].name) for each in objections]
