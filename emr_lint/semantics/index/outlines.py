"""Outlines of Reactor and RxJava 3, for projects that give no `classpath`.

Code that uses them is all lambdas, whose parameters have no type without their operators'. A class lists only
its common methods, but with each of them every overload that takes as many arguments; an interface is whole.
`benchmarks/libraries.py` compares them with the libraries.
"""

import re

_OF_REACTOR = """
static <T> Self<T> just(T a);
static <T> Self<T> empty();
static <T> Self<T> from(Publisher<? extends T> a);
static <T> Self<T> error(Throwable a);
static <T> Self<T> error(Supplier<? extends Throwable> a);
final <V> Self<V> map(Function<? super T, ? extends V> a);
final <V> Self<V> mapNotNull(Function<? super T, ? extends V> a);
final <V> Self<V> cast(Class<V> a);
final <V> Self<V> ofType(Class<V> a);
final Self<T> filter(Predicate<? super T> a);
final Self<T> filterWhen(Function<? super T, ? extends Publisher<Boolean>> a);
final Self<T> defaultIfEmpty(T a);
final Self<T> delayUntil(Function<? super T, ? extends Publisher<?>> a);
final Self<T> doOnNext(Consumer<? super T> a);
final Self<T> doOnError(Consumer<? super Throwable> a);
final Self<T> doOnSubscribe(Consumer<? super Subscription> a);
final Self<T> doOnCancel(Runnable a);
final Self<T> doOnTerminate(Runnable a);
final Self<T> doFinally(Consumer<SignalType> a);
final Self<T> onErrorReturn(T a);
final Self<T> onErrorMap(Function<? super Throwable, ? extends Throwable> a);
final <E extends Throwable> Self<T> onErrorMap(Class<E> a, Function<? super E, ? extends Throwable> b);
final Self<T> onErrorMap(Predicate<? super Throwable> a, Function<? super Throwable, ? extends Throwable> b);
final Self<T> onErrorResume(Function<? super Throwable, ? extends Source<? extends T>> a);
final <E extends Throwable> Self<T> onErrorResume(
    Class<E> a, Function<? super E, ? extends Source<? extends T>> b);
final Self<T> onErrorResume(
    Predicate<? super Throwable> a, Function<? super Throwable, ? extends Source<? extends T>> b);
final Self<T> switchIfEmpty(Source<? extends T> a);
final Self<T> publishOn(Scheduler a);
final Self<T> subscribeOn(Scheduler a);
final Self<T> cache();
final Mono<Void> then();
final <V> Mono<V> then(Mono<V> a);
final <V> Flux<V> thenMany(Publisher<V> a);
final Disposable subscribe();
final Disposable subscribe(Consumer<? super T> a, Consumer<? super Throwable> b);
"""
_OF_MONO = """
static <T> Mono<T> defer(Supplier<? extends Mono<? extends T>> a);
static <T> Mono<T> justOrEmpty(T a);
static <T> Mono<T> justOrEmpty(Optional<? extends T> a);
static <T> Mono<T> fromCallable(Callable<? extends T> a);
static <T> Mono<T> fromSupplier(Supplier<? extends T> a);
static <T> Mono<T> fromRunnable(Runnable a);
final <R> Mono<R> flatMap(Function<? super T, ? extends Mono<? extends R>> a);
final <R> Flux<R> flatMapMany(Function<? super T, ? extends Publisher<? extends R>> a);
final <R> Flux<R> flatMapIterable(Function<? super T, ? extends Iterable<? extends R>> a);
final <V> Mono<V> thenReturn(V a);
final Mono<T> doOnSuccess(Consumer<? super T> a);
final Mono<Boolean> hasElement();
final Flux<T> flux();
T block();
Optional<T> blockOptional();
"""
_OF_FLUX = """
static <T> Flux<T> just(T... a);
static <T> Flux<T> defer(Supplier<? extends Publisher<T>> a);
static <T> Flux<T> fromIterable(Iterable<? extends T> a);
static <T> Flux<T> fromArray(T[] a);
final <R> Flux<R> flatMap(Function<? super T, ? extends Publisher<? extends R>> a);
final <R> Flux<R> flatMap(Function<? super T, ? extends Publisher<? extends R>> a, int b);
final <R> Flux<R> concatMap(Function<? super T, ? extends Publisher<? extends R>> a);
final <R> Flux<R> flatMapSequential(Function<? super T, ? extends Publisher<? extends R>> a);
final <R> Flux<R> flatMapIterable(Function<? super T, ? extends Iterable<? extends R>> a);
final <R, A> Mono<R> collect(Collector<? super T, A, ? extends R> a);
final Mono<List<T>> collectList();
final Mono<Boolean> any(Predicate<? super T> a);
final Mono<Boolean> all(Predicate<? super T> a);
final Mono<Boolean> hasElements();
final Mono<Long> count();
final Mono<T> next();
final <K> Mono<Map<K, T>> collectMap(Function<? super T, ? extends K> a);
final Flux<T> distinct();
final Flux<T> sort(Comparator<? super T> a);
final Flux<T> doOnComplete(Runnable a);
"""
_REACTOR_IMPORTS = """
import java.util.*; import java.util.concurrent.Callable; import java.util.function.*;
import java.util.stream.Collector; import org.reactivestreams.Publisher;
import org.reactivestreams.Subscription; import reactor.core.CorePublisher; import reactor.core.Disposable;
import reactor.core.publisher.SignalType; import reactor.core.scheduler.Scheduler;
"""

_OF_RXJAVA = """
static Own error(Throwable a);
static Own error(Supplier<? extends Throwable> a);
final This doOnError(Consumer<? super Throwable> a);
final This doOnTerminate(Action a);
final This doFinally(Action a);
final This observeOn(Scheduler a);
final This subscribeOn(Scheduler a);
final Disposable subscribe();
"""
_WITH_VALUES = """
static <T> Self<T> just(T a);
static <T> Self<T> defer(Supplier<? extends Source<? extends T>> a);
static <T> Self<T> fromCallable(Callable<? extends T> a);
final <R> Self<R> map(Function<? super T, ? extends R> a);
final <R> Self<R> flatMap(Function<? super T, ? extends Source<? extends R>> a);
final <R> Self<R> concatMap(Function<? super T, ? extends Source<? extends R>> a);
final Completable flatMapCompletable(Function<? super T, ? extends CompletableSource> a);
final Self<T> onErrorResumeNext(Function<? super Throwable, ? extends Source<? extends T>> a);
final Self<T> onErrorReturnItem(T a);
final Disposable subscribe(Consumer<? super T> a, Consumer<? super Throwable> b);
"""
_OF_ONE_VALUE = """
final <R> Self<R> cast(Class<? extends R> a);
final Maybe<T> filter(Predicate<? super T> a);
final <R> Flowable<R> flatMapPublisher(Function<? super T, ? extends Publisher<? extends R>> a);
final <R> Observable<R> flatMapObservable(Function<? super T, ? extends ObservableSource<? extends R>> a);
final Self<T> doOnSuccess(Consumer<? super T> a);
final Completable ignoreElement();
final Flowable<T> toFlowable();
final T blockingGet();
"""
_OF_SINGLE = """
final <R> Maybe<R> flatMapMaybe(Function<? super T, ? extends MaybeSource<? extends R>> a);
final Maybe<T> toMaybe();
"""
_OF_MAYBE = """
static <T> Maybe<T> empty();
final <R> Maybe<R> flatMapSingle(Function<? super T, ? extends SingleSource<? extends R>> a);
final Maybe<T> switchIfEmpty(MaybeSource<? extends T> a);
final Single<T> switchIfEmpty(SingleSource<? extends T> a);
final Single<T> defaultIfEmpty(T a);
final Single<Boolean> isEmpty();
final Single<T> toSingle();
"""
_OF_MANY_VALUES = """
final <R> Self<R> cast(Class<R> a);
static <T> Self<T> empty();
static <T> Self<T> fromIterable(Iterable<? extends T> a);
final Self<T> filter(Predicate<? super T> a);
final <R> Self<R> flatMapSingle(Function<? super T, ? extends SingleSource<? extends R>> a);
final <R> Self<R> flatMapMaybe(Function<? super T, ? extends MaybeSource<? extends R>> a);
final <R> Self<R> flatMapIterable(Function<? super T, ? extends Iterable<? extends R>> a);
final Self<T> switchIfEmpty(Source<? extends T> a);
final Self<T> doOnNext(Consumer<? super T> a);
final Self<T> doOnComplete(Action a);
final Single<List<T>> toList();
final Single<Boolean> isEmpty();
final Single<Long> count();
final Maybe<T> firstElement();
final Completable ignoreElements();
"""
_OF_COMPLETABLE = """
static Completable complete();
static Completable fromAction(Action a);
static Completable defer(Supplier<? extends CompletableSource> a);
final Completable andThen(CompletableSource a);
final <T> Single<T> andThen(SingleSource<T> a);
final <T> Maybe<T> andThen(MaybeSource<T> a);
final <T> Observable<T> andThen(ObservableSource<T> a);
final <T> Flowable<T> andThen(Publisher<T> a);
final Completable onErrorResumeNext(Function<? super Throwable, ? extends CompletableSource> a);
final Completable doOnComplete(Action a);
final Disposable subscribe(Action a, Consumer<? super Throwable> b);
"""
_RXJAVA_IMPORTS = """
import io.reactivex.rxjava3.core.Scheduler; import io.reactivex.rxjava3.disposables.Disposable;
import io.reactivex.rxjava3.functions.*; import java.util.List; import java.util.concurrent.Callable;
import org.reactivestreams.Publisher;
"""


def _class(head: str, source: str, members: str) -> str:
    """In `members`, `Self` is the class's name and `Source` that of what its operators take.

    `This` is its own type, and `Own` what a static method makes.
    """
    own = head.split()[0]
    words = {"This": own, "Own": f"<T> {own}" if "<" in own else own, "Self": own.removesuffix("<T>")}
    words["Source"] = source
    body = re.sub(r"\w+", lambda word: words.get(word[0], word[0]), members)
    methods = "".join(f"public {each};" for each in body.split(";")[:-1])
    return f"public abstract class {head} {{ {methods} }}"


def _rxjava_class(name: str, source: str, members: str) -> str:
    return _class(f"{name}<T> implements {source}<T>", source, _OF_RXJAVA + _WITH_VALUES + members)


def _rxjava_source(name: str, observer: str) -> str:
    return f"public interface {name}Source<T> {{ void subscribe({observer}<? super T> a); }}"


# By package, what follows its declaration.
OUTLINES = {
    "org.reactivestreams": "import org.reactivestreams.Subscriber;"
    "public interface Publisher<T> { void subscribe(Subscriber<? super T> a); }",
    "reactor.core": "import reactor.core.CoreSubscriber;"
    "public interface CorePublisher<T> extends org.reactivestreams.Publisher<T> {"
    "void subscribe(CoreSubscriber<? super T> a); }",
    "reactor.core.publisher": _REACTOR_IMPORTS
    + _class("Mono<T> implements CorePublisher<T>", "Mono", _OF_REACTOR + _OF_MONO)
    + _class("Flux<T> implements CorePublisher<T>", "Publisher", _OF_REACTOR + _OF_FLUX),
    "io.reactivex.rxjava3.functions": """
        public interface Action { void run() throws Throwable; }
        public interface Consumer<T> { void accept(T a) throws Throwable; }
        public interface Function<T, R> { R apply(T a) throws Throwable; }
        public interface Predicate<T> { boolean test(T a) throws Throwable; }
        public interface Supplier<T> { T get() throws Throwable; }""",
    "io.reactivex.rxjava3.core": _RXJAVA_IMPORTS
    + "".join(
        f"import io.reactivex.rxjava3.core.{kind}Observer;" for kind in ("Single", "Maybe", "Completable", "")
    )
    + _rxjava_source("Single", "SingleObserver")
    + _rxjava_source("Maybe", "MaybeObserver")
    + _rxjava_source("Observable", "Observer")
    + "public interface CompletableSource { void subscribe(CompletableObserver a); }"
    + _rxjava_class("Single", "SingleSource", _OF_ONE_VALUE + _OF_SINGLE)
    + _rxjava_class("Maybe", "MaybeSource", _OF_ONE_VALUE + _OF_MAYBE)
    + _rxjava_class("Observable", "ObservableSource", _OF_MANY_VALUES)
    + _rxjava_class("Flowable", "Publisher", _OF_MANY_VALUES)
    + _class("Completable implements CompletableSource", "CompletableSource", _OF_RXJAVA + _OF_COMPLETABLE),
}
