#include "grader/program/chance/secrets.hpp"

#include "tests/support/catch.hpp"
#include "tests/support/trees.hpp"

namespace grader::test {
namespace {

std::string in_a_program(const std::string& language, const std::string& code) {
    if (language == "python" || language == "javascript" || contains(code, "main(")) {
        return code;
    }
    if (language == "cpp") {
        return "int main() { " + code + " }";
    }
    return language == "java" ? "class A { public static void main(String[] a) { " + code + " } }"
                              : "class A { static void Main() { " + code + " } }";
}

/// Each site's sample, or its value in angle brackets if it has none.
std::string secrets_in(const std::string& language, const std::string& code,
                       chance::Sought sought = {.numbers = true}) {
    const syntax::Outline outline(tree_in(language, in_a_program(language, code)));
    const chance::Outlines files{&outline};
    const chance::Secrets secrets = chance::find_secrets(
        files, *languages::find_language(language)->chance(), chance::Flow(files), sought);
    Strings found;
    for (const chance::Site& site : secrets.sites) {
        found.push_back(site.sample.empty() ? "<" + site.value + ">" : site.sample);
    }
    return found.empty() && secrets.may_be_hidden ? "?" : join(found, " | ");
}

std::string words_in(const std::string& language, const std::string& code) {
    return secrets_in(language, code, {.words = true});
}

bool has_fixed_seed(const std::string& language, const std::string& code) {
    const syntax::Outline outline(tree_in(language, in_a_program(language, code)));
    const chance::Dialect& dialect = *languages::find_language(language)->chance();
    const auto sites = chance::find_draws({&outline}, dialect, false);
    REQUIRE(sites.size() == 1);
    return chance::fixed_seed({&outline}, dialect, sites.front()).has_value();
}

}  // namespace

TEST_CASE("A drawn number takes in its scaling and its offset, and nothing further", "[chance]") {
    const auto [language, before, draw, after] =
        GENERATE(table<std::string, std::string, std::string, std::string>({
            {"python", "n = ", "random.randint(1, 100)", " * 2"},
            {"python", "n = ", "int(random.random() * 100) + 1", ""},
            {"python", "play(", "secrets.randbelow(100) + 1", ")"},
            {"python", "n = ", "np.random.randint(1, 101)", ""},
            {"python", "n = str(", "choice(range(1, 101))", ")"},
            {"python", "n = ", "random.sample(range(1, 101), 1)[0]", ""},
            {"python", "t = 0\nt = t + ", "randint(1, 6)", ""},
            {"cpp", "int n = ", "1 + (rand() % 100)", ";"},
            {"cpp", "int n = ", "rand() % (high - low + 1) + low", ";"},
            {"cpp", "int t = 0; t = t + ", "rand() % 6 + 1", ";"},
            {"cpp", "int n = (", "rand() % 6 + 1", ") * 2;"},
            {"cpp", "int n = ", "static_cast<int>(100.0 * rand() / RAND_MAX)", ";"},
            {"cpp",
             "std::random_device rd; std::mt19937 gen(rd()); "
             "std::uniform_int_distribution<> pick(1, 100); int n = ",
             "pick(gen)", ";"},
            {"cpp", "random_device rd; mt19937 g{rd()}; int n = ",
             "uniform_int_distribution<int>(1, 9)(g)", ";"},
            {"java", "int n = ", "(int) (Math.random() * 100) + 1", ";"},
            {"java",
             "Random r = new Random(); int g = in.nextInt(); int n = ", "r.nextInt(100) + 1", ";"},
            {"java", "int n = ", "ThreadLocalRandom.current().nextInt(1, 101)", ";"},
            {"java", "System.out.println(\"Roll \" + ", "new Random().nextInt(6)", " + 1);"},
            {"csharp", "int n = ", "new Random().Next(1, 101)", ";"},
            {"csharp", "var n = ", "Convert.ToInt32(r.NextDouble() * 99) + 1", ";"},
            {"javascript", "let n = ", "Math.floor(Math.random() * 100) + 1", ";"},
        }));
    CHECK(secrets_in(language, before + draw + after) == draw);
}

TEST_CASE("A draw is followed through the steps that finish it", "[chance]") {
    CHECK(secrets_in("cpp", "int n = rand(); n = n % 100; n++;") == "((rand()) % 100) + (1)");
    CHECK(secrets_in("java", "double r = Math.random(); int n = (int) (r * 100) + 1;") ==
          "(int) ((Math.random()) * 100) + 1");
    CHECK(secrets_in("python", "n = randint(1, 9)\nhint = n + 1\nprint(n)") == "randint(1, 9)");
    CHECK(secrets_in("python", "a = randint(1, 6) + randint(1, 4)") ==
          "randint(1, 6) | randint(1, 4)");
    CHECK(secrets_in("cpp",
                     "int below(int n) { return rand() % n; }\n"
                     "int main() { int s = below(100) + 1; }") == "below(100) + 1");
    CHECK(secrets_in("python", "def unused():\n    return randint(1, 9)\n").empty());
}

TEST_CASE("Only the draws that are tested against the input are secrets", "[chance]") {
    CHECK(secrets_in("python", R"(
def check(g, s):
    return g == s
i = randint(0, 2)
n = randint(1, 100)
if check(int(input()), n):
    print(praise[i])
)") == "randint(1, 100)");
    CHECK(words_in("python", R"(
topic = choice(list(words))
word = choice(words[topic]).upper()
if input() in word:
    print(choice(["Good", "Fine"]))
)") == "choice(words[topic])");
}

TEST_CASE("A drawn word is the item, however it was picked", "[chance]") {
    CHECK(words_in("python", "w = words[randrange(len(words))]") == "words[randrange(len(words))]");
    CHECK(words_in("python", "i = randint(1, 5)\nw = words[i - 1]") ==
          "words[(randint(1, 5)) - 1]");
    CHECK(words_in("python", "w = words.pop(randrange(5))") == "<words.pop(randrange(5))>");
    CHECK(words_in("python", "shuffle(words)\nw = words[0]\nprint(input() in w)") == "<words[0]>");
    CHECK(words_in("java", "String w = list.get(r.nextInt(list.size()));") ==
          "list.get(r.nextInt(list.size()))");
    CHECK(words_in("csharp", "string w = words[r.Next(words.Length)];") ==
          "words[r.Next(words.Length)]");
    CHECK(words_in("cpp", "int i = rand() % 5; int n = strlen(words[i]); putchar(words[i][0]);") ==
          "words[(rand() % 5)] | words[(rand() % 5)]");
}

TEST_CASE("A secret that is not drawn is known by how it is tested", "[chance]") {
    CHECK(secrets_in("python", R"(
MOST = 7
secret = 42
tries = 0
while tries != MOST:
    guess = int(input())
    tries += 1
    if guess > 100 or guess == secret:
        break
)") == "<42>");
    CHECK(secrets_in("cpp", "int g; cin >> g; if (g == 42) {} else if (g < 42 || g > 100) {}") ==
          "<42> | <42>");
    CHECK(secrets_in("cpp", "int g, s = time(0) % 100; scanf(\"%d\", &g); if (g == s) {}") ==
          "<time(0) % 100>");
    CHECK(words_in("python", R"(
word = "cat"
tried = []
letter = input()
if letter not in tried and letter in word:
    tried.append(letter)
)") == "<\"cat\">");
    CHECK(words_in("python", "def play(w):\n    return input() in list(w)\nplay('cat')") ==
          "<'cat'>");
    CHECK(secrets_in("python", "s = int(input())\nprint(int(input()) == s)") == "?");
    CHECK(secrets_in("python", "print(input())").empty());
}

TEST_CASE("A draw that is the same in every run is told by its seed", "[chance]") {
    CHECK(has_fixed_seed("cpp", "int n = rand() % 9;"));
    CHECK(has_fixed_seed("cpp", "int n = rand() % 9; srand(time(0));"));
    CHECK(has_fixed_seed("cpp", "srand(4); int n = rand() % 9;"));
    CHECK(has_fixed_seed("cpp", "mt19937 gen; int n = gen() % 9;"));
    CHECK(has_fixed_seed("python", "random.seed(1)\nn = random.randint(1, 9)"));
    CHECK(has_fixed_seed("java", "Random r = new Random(4); int n = r.nextInt(9);"));
    CHECK(!has_fixed_seed("cpp", "srand(time(0)); int n = rand() % 9;"));
    CHECK(!has_fixed_seed("cpp", "mt19937 gen(time(0)); int n = gen() % 9;"));
    CHECK(!has_fixed_seed("python", "n = random.randint(1, 9)"));
    CHECK(!has_fixed_seed("csharp", "var r = new Random(); int n = r.Next(9);"));
}

}  // namespace grader::test
