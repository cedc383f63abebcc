import static java.util.stream.Collectors.*;

import java.io.*;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.function.*;
import java.util.stream.*;

/** Code for comparing the typer with javac. Every `var` and lambda parameter here must be known. */
class Typed<T extends Comparable<T>> {
    record Point(int x, double y) {}

    record Box<V>(V value, List<V> others) {}

    enum Size { SMALL, LARGE }

    interface Task<R, E extends Exception> { R run(String name) throws E; }

    class Inner { T held; }

    Point origin;
    int count;
    final Function<String, Supplier<Integer>> later = text -> () -> text.length();

    static int pick(int value) { return value; }
    static long pick(long value) { return value; }
    static String pick(Object value) { return ""; }
    static char pick(int... values) { return 'a'; }
    static <A> List<A> twice(A one, A other) { return List.of(one, other); }
    static <E extends Exception> void fail(Supplier<E> maker) throws E { throw maker.get(); }

    void operators(byte small, char letter, Integer boxed, long[][] grid, boolean on) {
        var sum = small + letter;
        var shifted = small << 2L;
        var mixed = boxed * 1.5f;
        var joined = letter + "";
        var row = grid[0];
        var length = grid.length;
        var either = on ? boxed : 2.0;
        var assigned = small += 1;
        var cast = (char) count++;
        var negated = -letter++;
        var less = (origin.x) - 1;
        var more = (count) + small;
        var hex = 0x1p3;
        var token = int[].class;
    }

    void overloads(short small, Long boxed, String text) {
        var widened = pick(small);
        var asObject = pick(boxed);
        var spread = pick(1, 2);
        var none = pick();
        var largest = Math.max(small, 1L);
        var appended = new StringBuilder().append(text).append('c');
    }

    void generics(Map<String, ? extends List<T>> lists, List<? super T> sink, Box<String> box, Inner inner) {
        var found = lists.get("a");
        var first = found.get(0);
        var entries = lists.entrySet();
        var taken = sink.get(0);
        var copy = new ArrayList<>(box.others());
        var empty = new HashMap<>();
        var pair = twice(1, 2);
        var explicit = Collections.<T>emptyList();
        var held = inner.held;
        var kind = box.getClass();
        var sizes = EnumSet.of(Size.valueOf("SMALL"));
        for (var entry : lists.entrySet()) {
            var key = entry.getKey();
        }
        for (var size : Size.values()) {
            var name = size.name();
        }
    }

    @SuppressWarnings({"rawtypes", "unchecked"})
    void raw(List old, Map<String, List<String>> lists) {
        var element = old.get(0);
        var iterator = old.iterator();
        var erased = Collections.unmodifiableList(old);
    }

    void streams(List<Point> points, Map<? extends String, ? extends List<String>> headers) {
        var byX = points.stream().collect(groupingBy(point -> point.x(), mapping(point -> point.y(), toSet())));
        var sorted = points.stream().sorted(Comparator.comparing(point -> point.y())).toList();
        var total = points.stream().mapToDouble(Point::y).map(y -> y * 2).sum();
        var index = points.stream().collect(toMap(Point::x, point -> point, (one, other) -> one, TreeMap::new));
        var names = IntStream.range(0, 3).mapToObj(i -> "n" + i).toArray(String[]::new);
        var nested = Optional.of(points).flatMap(all -> all.stream().findFirst()).map(Point::x);
        var future = CompletableFuture.supplyAsync(() -> "a").thenApply(text -> text.length());
        headers.entrySet().stream()
                .flatMap(header -> header.getValue().stream().map(value -> Map.entry(header.getKey(), value)))
                .forEach(flat -> flat.getKey());
    }

    int patterns(Object any, int count) {
        if (!(any instanceof Point point)) {
            return this.count;
        }
        var y = point.y();
        var label = switch (count) {
            case 0 -> "none";
            default -> {
                var doubled = count * 2;
                yield "" + doubled;
            }
        };
        return new Object() {
            int y = 1;

            int sum() {
                var own = y;
                return own + count;
            }
        }.sum();
    }

    @interface Named { String name(); }

    class Counter<V> {
        V last;
        int count;
        private int step;
    }

    void hidden(Typed<T> outer, String name, @Named(name = "a") String count, int step) {
        @Named(name = "b") int length = name.length();
        var last = outer.new Counter<String>().last;
        outer.new Counter<String>() {
            int next() { return count + step + length; }
        };
    }

    void nested(Optional<String> name, Function<String, Optional<? extends Number>> find) {
        name.flatMap(find).ifPresent(number -> number.intValue());
    }

    void exceptions(Path path, Future<String> future, Task<Long, TimeoutException> task) throws Exception {
        try (var reader = Files.newBufferedReader(path); var stream = new FileInputStream("a")) {
            var line = reader.readLine();
            var result = task.run(future.get());
            fail(IOException::new);
            Optional.of(line).orElseThrow(() -> new ExecutionException(null));
        } catch (FileNotFoundException | EOFException problem) {
            var message = problem.getMessage();
        }
    }
}
