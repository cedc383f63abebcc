import pytest

from emr_lint.semantics.index.lookup import Index
from emr_lint.semantics.index.outlines import OUTLINES
from tests.fix.harness import in_class, marked, taken
from tests.semantics.asking import type_of

REACTOR = "import reactor.core.publisher.*; import lib.LostException;"
RXJAVA = "import io.reactivex.rxjava3.core.*;"


@pytest.mark.parametrize(
    ("header", "expression", "type"),
    [
        (REACTOR, 'Mono.just("a").flatMap(a -> Mono.just(a.length())).block()', "Integer"),
        (REACTOR, 'Flux.just("a", "b").filter(a -> a.isEmpty()).collectList().block()', "List<String>"),
        (REACTOR, 'Mono.just("a").switchIfEmpty(Mono.error(new LostException())).block()', "String"),
        (REACTOR, 'Mono.just("a").unlisted().block()', None),
        (REACTOR, 'Mono.just("a").flatMapMany(a -> x, b -> x, () -> x)', None),
        (
            RXJAVA,
            'Maybe.just("a").switchIfEmpty(Single.just("b")).map(String::length).blockingGet()',
            "Integer",
        ),
        (RXJAVA, "Completable.complete().andThen(Flowable.just(1L)).toList().blockingGet()", "List<Long>"),
    ],
)
def test_types_in_a_chain(header, expression, type):
    assert type_of(expression, {}, header) == type


def test_the_projects_own_source_comes_first():
    own = "package reactor.core.publisher; public class Mono { public static int empty() { return 0; } }"
    assert type_of("Mono.empty()", {"reactor/core/publisher/Mono.java": own}, REACTOR) == "int"


def test_a_lambda_in_a_chain_can_be_extracted():
    function = "a -> { [[ x.y(); return Mono.just(a.length()); ]] }"
    graded = marked(
        REACTOR + in_class(f"Mono<Integer> f(Mono<String> m) {{ return m.flatMap({function}); }}")
    )
    assert taken(graded, "m")[1].signature == "private Mono<Integer> m(String a)"


@pytest.mark.parametrize("package", OUTLINES)
def test_each_outline_parses_and_names_only_classes_that_it_can_place(package):
    index = Index()
    index.find(f"{package}.Any", "")
    unit = index._outlines[package]
    methods = [
        each for info in unit.classes.values() for name in info.method_names for each in info.methods(name)
    ]
    assert not unit.file.gaps and methods
    assert "name='?" not in repr([(each.parameters, each.result) for each in methods])
