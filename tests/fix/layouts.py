"""How extractions must be laid out."""

# Each is a diff. The lines between the marks are extracted.
CHANGES = {
    "comments move, and the last value is returned at once": """
         class A {
             @Override
             @SuppressWarnings("deprecation")
             int f(int a) { // Stays.
                 if (a > 0) {
         //[
        -            // Doubles.
        -            int b = a * 2; // Twice.
        -
        -// In the margin.
        -            int c = b + 1;
         //]
        +            int c = extracted(a);
                     g(c);
                 }
             } // End of f.
        +
        +    @SuppressWarnings("deprecation")
        +    private int extracted(int a) {
        +        // Doubles.
        +        int b = a * 2; // Twice.
        +
        +// In the margin.
        +        return b + 1;
        +    }
         }
    """,
    "tabs, braces on their own lines and padded parentheses": """
         class A
         {
         \tvoid f( int a )
         \t{
         \t\twhile ( more() )
         \t\t{
         //[
        -\t\t\tif ( a > 0 )
        -\t\t\t\tcontinue;
        -\t\t\tg();
         //]
        +\t\t\textracted( a );
         \t\t}
         \t}
        +
        +\tprivate void extracted( int a )
        +\t{
        +\t\tif ( a > 0 )
        +\t\t\treturn;
        +\t\tg();
        +\t}
         }
    """,
    "declarations go where they are needed": """
         class A {
           void f() {
        -    int i, t, u;
         //[
        -    int later;
        -    t = 1;
        -    for (i = 0; i < t; i++) g(u = i);
         //]
        +    int later;
        +    extracted();
             later = 2;
           }
        +
        +  private void extracted() {
        +    int t = 1;
        +    int u;
        +    for (int i = 0; i < t; i++) g(u = i);
        +  }
         }
    """,
    "a closing return stays in the host": """
         class A {
           void f() {
             if (on) {
         //[
        -      g();
        -      return;
         //]
        +      extracted();
        +      return;
             }
             h();
           }
        +
        +  private void extracted() {
        +    g();
        +  }
         }
    """,
    "a text block moves whole or not at all": '''
         class A {
           void f() {
             {
         //[
        -      g("""
        -          moves
        -        """, """
        -  stays
        -        """);
         //]
        +      extracted();
             }
           }
        +
        +  private void extracted() {
        +    g("""
        +        moves
        +      """, """
        +  stays
        +        """);
        +  }
         }
    ''',
    "a long signature wraps": """
         class A {
             void f(Map<String, List<Invoice>> invoicesByCustomer,
                    Map<String, List<Payment>> paymentsByCustomer) throws IOException {
         //[
        -        x.g(invoicesByCustomer, paymentsByCustomer);
         //]
        +        extracted(invoicesByCustomer, paymentsByCustomer);
             }
        +
        +    private void extracted(Map<String, List<Invoice>> invoicesByCustomer,
        +                           Map<String, List<Payment>> paymentsByCustomer) throws IOException {
        +        x.g(invoicesByCustomer, paymentsByCustomer);
        +    }
         }
    """,
    "a declaration that is only filled moves along, and its class gives way to the interface": """
         import java.util.ArrayList;
        +import java.util.List;
         import java.util.Set;

         class A {
             void f(Set<String> all) {
        -        ArrayList<String> kept = new ArrayList<>();
                 g();
         //[
        -        for (String each : all) kept.add(each);
         //]
        +        List<String> kept = extracted(all);
                 kept.clear();
             }
        +
        +    private List<String> extracted(Set<String> all) {
        +        ArrayList<String> kept = new ArrayList<>();
        +        for (String each : all) kept.add(each);
        +        return kept;
        +    }
         }
    """,
    "no declaration is left above its assignment": """
         class A {
             void f() {
        -        String id;
         //[
        -        if (on) id = "a";
        -        else id = "b";
         //]
        +        String id = extracted();
                 g(id);
             }
        +
        +    private String extracted() {
        +        String id;
        +        if (on) id = "a";
        +        else id = "b";
        +        return id;
        +    }
         }
    """,
    "guard clauses become a test": """
         class A {
             boolean f(int a) {
         //[
        -        if (a < 0) return false;
        -        if (a > 9) return false;
         //]
        +        if (!extracted(a)) {
        +            return false;
        +        }
                 return g(a);
             }
        +
        +    private boolean extracted(int a) {
        +        if (a < 0) return false;
        +        if (a > 9) return false;
        +        return true;
        +    }
         }
    """,
    "several results come back in a record": """
         class A {
             int f(int a) {
         //[
        -        int low = a - 1;
        -        int high = a + 1;
         //]
        +        OutcomeResult outcomeResult = extracted(a);
        +        int low = outcomeResult.low();
        +        int high = outcomeResult.high();
                 return low * high;
             }
        +
        +    private OutcomeResult extracted(int a) {
        +        int low = a - 1;
        +        int high = a + 1;
        +        return new OutcomeResult(low, high);
        +    }
        +
        +    private record OutcomeResult(int low, int high) {
        +    }
         }
    """,
    "a whole lambda becomes a reference": """
         class A {
             void f(java.util.List<String> all) {
        -        all.forEach(each -> {
         //[
        -            g(each);
        -            g(each.trim());
         //]
        -        });
        +        all.forEach(this::extracted);
             }
        +
        +    private void extracted(String each) {
        +        g(each);
        +        g(each.trim());
        +    }
             void g(String text) {}
         }
    """,
    "final parameters stay final, and overloads stay together": """
         class A {
             int f(final int a) {
                 int sum = g(a);
         //[
        -        sum += a;
        -        g(sum);
         //]
        +        sum = extracted(a, sum);
                 return sum;
             }

             int f() { return 0; }
        +
        +    private int extracted(final int a, final int initialSum) {
        +        int sum = initialSum;
        +        sum += a;
        +        g(sum);
        +        return sum;
        +    }
         }
    """,
    "null is marked where it can come, and a lock where it is held": """
         class A {
             @GuardedBy("this") int count;

             @Deprecated
             synchronized @Nullable String f(@Nullable String a, @Nullable String b) {
                 if (a == null) return null;
         //[
        -        if (b == null) return null;
        -        return a + b + count;
         //]
        +        return extracted(a, b);
             }
        +
        +    @Deprecated
        +    @GuardedBy("this")
        +    private @Nullable String extracted(String a, @Nullable String b) {
        +        if (b == null) return null;
        +        return a + b + count;
        +    }
         }
    """,
    "what was switched off stays off": """
         class A {
             void f() {
                 // CHECKSTYLE:OFF
                 g(1);
         //[
        -        g(42);
         //]
        +        extracted();
                 // CHECKSTYLE:ON
             }
        +
        +    // CHECKSTYLE:OFF
        +    private void extracted() {
        +        g(42);
        +    }
        +    // CHECKSTYLE:ON
         }
    """,
    "code follows the host on its line": """
         class A {
           void f() {
         //[
        -    var a = 1;
        -    g();
         //]
        +    var a = extracted();
             g(a);
        -  } }
        +  }
        +
        +  private int extracted() {
        +    var a = 1;
        +    g();
        +    return a;
        +  } }
    """,
}
