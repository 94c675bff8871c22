#include "tests/kinds/call/tables.hpp"

namespace grader::test {

TEST_CASE("One table of plain values marks C, under any flags", "[call]") {
    const std::string flags =
        GENERATE("",
                 "flags: {c: -std=c89 -O2 -Wall -Wextra -Wconversion -Wshadow -Wcast-qual "
                 "-pedantic-errors -Werror}");
    const ShortRubric rubric(
        calls({"add(2, -3): -1\nadd(2.0, 1): 3", "half(3): 1.5",
               "is_odd(-1|3): true\nis_odd(2): false",
               "shout(\"a \\\"é\\\"\"): 'a \"é\"!'\nshout(''): '!'", "initial('tea'): 't'",
               "count('banana', 'a'): 3", "total([1.5, 2]): 3.5\ntotal([]): 0",
               "total([1, 2, 4], 2): 3", "globals: {rate: 5}\nscaled(4000000000): 20000000000",
               "add(1..3, 2): 3", "share(0): 0", "share(4): 3"}),
        flags);
    const Strings verdicts = rubric.verdicts("sums.c", R"(#include <string.h>
#define size 10
typedef const char *text;
unsigned long rate = 1;
static int add(int a, const int b) { return a + b; }
float half(double n) { return (float)(n / 2); }
int isOdd(long n) { return (int)(n % 2); }
char *shout(char words[size]) { return strcat(words, "!"); }
char initial(text word) { return word[0]; }
int count(const char *s, char c) { return *s ? (*s == c) + count(s + 1, c) : 0; }
double total(const double a[], size_t n) { return n ? a[0] + total(a + 1, n - 1) : 0; }
unsigned long scaled(unsigned long n) { return rate * n; }
int share(int n) { return n ? 12 / n : *(volatile int *)0; }
int main(void) { for (;;) { add(1, 2); } }
)");
    CHECK(Strings(verdicts.begin(), verdicts.begin() + 9) == Strings(9, "earned"));
    CHECK(verdicts.at(9) == "lost: `add(2, 2)` gave 4; it should be 3.");
    CHECK(verdicts.at(10).starts_with("lost: `share(0)` gave no answer."));
    CHECK(verdicts.at(11) == "earned");
}

TEST_CASE("A C function that a table cannot reach goes to review, without blame", "[call]") {
    const ShortRubric rubric(
        calls({"both(true, false): false", "doubled([1]): [2]", "upper('a'): 'A'", "norm(1): 1",
               "first([1]): 1", "says(1): 1", "both(true): true"}));
    const Strings verdicts = rubric.verdicts("a.c", R"(#include <stdbool.h>
#include <stdio.h>
struct point { int x; };
bool both(bool a, bool b) { return a && b; }
void doubled(int *a, int n) { while (n--) a[n] *= 2; }
void upper(const char *from, char *to) { *to = *from - 32; }
int norm(struct point p) { return p.x; }
int *first(int *a) { return a; }
void says(int n) { printf("%d", n); }
)");
    CHECK(without_messages(verdicts) == "earned review review review review lost lost");
    CHECK(contains(verdicts.at(1), "through a pointer. That need not be a mistake"));
    CHECK(without_messages(rubric.verdicts("b.c", "int both(int a, int b) { return c; }\n")) ==
          "lost lost lost lost lost lost lost");
}

}  // namespace grader::test
