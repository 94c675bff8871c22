#include "tests/kinds/suite/suites.hpp"

namespace grader::test {
namespace {

const File jupiter_suite{"SumsTest.java", R"(
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.*;
import org.junit.jupiter.api.*;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SumsTest {
    private Sums sums;
    @BeforeEach void make() { sums = new Sums(); }
    private int quarter(int n) { return sums.half(sums.half(n)); }

    @ParameterizedTest @ValueSource(ints = {1, 2})
    void a(int n) { assertEquals(n + n, sums.twice(n)); }
    @Disabled("later") @Test
    void b() { assertEquals(2, quarter(8)); }
    @Nested class Negatives {
        @Test void c() { assertThat(sums.twice(-3)).isEqualTo(-6); }
    }
    @Test void d() { assertEquals(14, sums.twice(7)); }
}
)"};

std::string java_sums(const std::string& first, const std::string& half = "half") {
    return "public class Sums {\n int twice(int n) { " + first + " return 2 * n; }\n int " + half +
           "(int n) { return n / 2; }\n}\n";
}

}  // namespace

TEST_CASE("A JUnit 5 test that does not compile, or exits, costs only itself", "[suite]") {
    const Workspace workspace;
    const auto marks = mark_by_suite(
        workspace, jupiter_suite,
        {{"absent/src/Sums.java", "package lab;\n" + java_sums("if (n == 2) n++;", "halve")},
         {"exits/Sums.java", java_sums("if (n == 7) System.exit(0);")}});
    CHECK(marks.at("absent").missed == "a b");
    CHECK_THAT(marks.at("absent").messages.at("b"), Has("does not compile") && Has("half(int)"));
    CHECK(marks.at("exits").missed == "d");
}

TEST_CASE("JUnit 5 survives a hang, and a class that cannot be made", "[suite][.slow]") {
    const Workspace workspace;
    const auto marks = mark_by_suite(
        workspace, jupiter_suite,
        {{"hangs/Sums.java", java_sums("while (n == 7) {}")},
         {"crashes/Sums.java", java_sums("if (n < 0) n /= 0;")},
         {"semicolon/Sums.java", java_sums("n++")},
         {"unmade/Sums.java", java_sums("return 2 * n; } Sums(int size) {} int other(int n) {")}});
    CHECK(marks.at("hangs").missed == "d");
    CHECK_THAT(marks.at("crashes").messages.at("c"), Has("line 2 of `Sums.java`"));
    CHECK_THAT(marks.at("semicolon").messages.at("a"), Has("does not compile"));
    CHECK(marks.at("unmade").missed == "a b c d");
}

TEST_CASE("JUnit 4 runs a suite, and a missing framework is our fault", "[suite]") {
    const Workspace workspace;
    const File suite{"SumsTest.java", R"(package lab;
import static org.junit.Assert.*;
import org.junit.*;
public class SumsTest {
    @Ignore @Test public void a() { assertEquals(4, new Sums().twice(2)); }
    @Test(expected = ArithmeticException.class) public void b() { new Sums().half(3); }
}
)"};
    CHECK(mark_by_suite(workspace, suite, {{"one/Sums.java", java_sums("")}}).at("one").missed ==
          "b");
    const Finished tried = script(workspace, "GRADER_JARS=nowhere grader try r class/one");
    CHECK(tried.status == 3);
    CHECK_THAT(tried.out + tried.err, Has("apt install junit5"));
}

}  // namespace grader::test
