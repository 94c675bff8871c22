#include <nlohmann/json.hpp>

#include "tests/kinds/call/tables.hpp"
#include "tests/languages/workbench.hpp"
#include "tests/program/mend/mending.hpp"
#include "tests/support/marks.hpp"

namespace grader::test {
namespace {

/// The first turn's output, and then each later one's, with `|` between.
std::string javascript_turns(const std::string& code, const Strings& lines) {
    Workbench bench;
    sandbox::Turn turn = bench.sandbox().start(bench.built({{"a.js", code}}));
    std::string said = turn.output;
    for (const std::string& line : lines) {
        REQUIRE(turn.state == sandbox::State::waiting);
        turn = bench.sandbox().reply({line, {}});
        said += "|" + turn.output;
    }
    INFO(turn.channel);
    CHECK(turn.succeeded());
    return said;
}

}  // namespace

TEST_CASE("A JavaScript game gets its mark, however it reads input", "[javascript][fox]") {
    const auto [path, bank_test, no_test] = GENERATE(table<std::string, std::string, std::string>({
        {"reference/fox-chicken-grain/game.js", " && fox === farmer", ""},
        {"fixtures/languages/games/callbacks.js", "if (fox === farmer) ", ""},
        {"fixtures/languages/games/sync.js", "side[choice] === side.farmer", "choice in side"},
    }));
    INFO(path);
    const Workspace workspace;
    const std::string right = read_file(source_path(path));
    std::string unclosed = right;
    unclosed.erase(unclosed.find(')', unclosed.find("The chicken ate the grain.")), 1);
    workspace.write("class/right.js", right);
    workspace.write("class/no-bank-test.js", replace_all(right, bank_test, no_test));
    workspace.write("class/missing-bracket.js", unclosed);
    const auto marks = mark_folder(workspace, "fox-chicken-grain", "class");
    CHECK(marks.at("right").missed.empty());
    CHECK(marks.at("no-bank-test").missed == "R2");
    CHECK(marks.at("missing-bracket").missed == "L3");
}

TEST_CASE("A JavaScript game may lie in two files, or keep its banks in arrays",
          "[javascript][fox]") {
    const std::string game = GENERATE("modules", "arrays.js");
    const Finished tried = Workspace().grader(
        {"try", "fox-chicken-grain", source_path("fixtures/languages/games/" + game), "--json"});
    INFO(tried.out);
    const auto student = nlohmann::json::parse(tried.out);
    CHECK(student["total"] == (game == "modules" ? 25 : 24));
    CHECK(student["pending"] == 0);
}

TEST_CASE("JavaScript's timers fire in order, and not while it asks", "[javascript]") {
    CHECK(javascript_turns(
              R"(const rl = require("readline").createInterface(process.stdin, process.stdout);
const ask = require("util").promisify(rl.question).bind(rl);
let left = 3;
const ticker = setInterval(() => --left || (console.log("late"), clearInterval(ticker)), 1000);
ask("A? ").then(() => ask("B? ")).then(() => {
  setTimeout(console.log, 2500, "second");
  setTimeout(() => console.log("first", left), 10);
});)",
              {"a", "b"}) == "A? |B? |first 3\nsecond\nlate\n");
}

TEST_CASE("readline-sync asks again as the package does", "[javascript]") {
    CHECK(javascript_turns(R"(const ask = require("readline-sync");
console.log(ask.questionInt("N? ") + 1, ask.keyInYN("Sure?"), ask.keyInSelect(["a", "b"], "Which?"));)",
                           {"x", "4", "y", "2"}) ==
          "N? |Input valid number, please.\nN? |Sure? [y/n]: |\n[1] a\n[2] b\n[0] CANCEL\n\n"
          "Which? [1, 2 / 0]: |5 true 1\n");
}

TEST_CASE("JavaScript reads a batch run's input in any way", "[javascript]") {
    const std::string code = GENERATE(
        R"(const n = require("fs").readFileSync(0, "utf8").split("\n"); console.log(n[0] * n[1]);)",
        R"(process.stdin.on("data", (all) => console.log(eval(String(all).trim().replace("\n", "*"))));)",
        R"(const rl = require("readline").createInterface({input: process.stdin}); let product = 1;
rl.on("line", (n) => { product *= n; }).on("close", () => console.log(product));)",
        R"(import { createInterface } from "readline/promises";
async function ask() { const rl = createInterface({input: process.stdin});
  const n = await rl.question(""); rl.close(); return n; }
console.log(await ask() * await ask());)");
    INFO(code);
    Workbench bench;
    sandbox::Run run = bench.built({{"a.js", code}});
    run.input = "6\n7\n";
    CHECK(bench.sandbox().start(run).output == "42\n");
}

TEST_CASE("JavaScript's functions are called, whatever its top level does", "[javascript][call]") {
    const ShortRubric rubric(
        calls({"add(2, -3): -1\nadd(0.5, 1): 1.5", "is_even(2): true\nis_even(7): false",
               "tally([\"a\", \"é\", \"a\"]): {a: 2, é: 1}", "globals: {rate: 5}\nscaled(2): 10",
               "later(3): [3]", "area(2): 4", "inner(1): 2", "add(2, 2): 5", "fails(0): 0"}));
    const Strings verdicts = rubric.verdicts("sums.js", R"(const ask = require("prompt-sync")()
const rate = Number(ask("Rate? "))
while (true) console.log("for ever")
function add(a, b) { return a + b }
const isEven = n => n % 2 === 0
let tally = function (words) { const n = {}; for (const w of words) n[w] = (n[w] ?? 0) + 1; return n }
function scaled(n) { return rate * n }
async function later(n) { await new Promise((done) => setTimeout(done, 9000)); return [n] }
class Square { area(side) { return side * side } }
function main() { function inner(n) { return add(n, 1) } }
function fails(n) { return n.size.length }
)");
    CHECK(Strings(verdicts.begin(), verdicts.begin() + 7) == Strings(7, "earned"));
    CHECK_THAT(verdicts.at(7), Has("lost: `add(2, 2)` gave 4"));
    CHECK_THAT(verdicts.at(8), Has("crashed on line 11"));
}

TEST_CASE("JavaScript's slips are mended", "[javascript][mend]") {
    const std::string code =
        GENERATE("if (prompt() === 'tea' {\n  console.log(1)\n}\n",
                 "if (prompt() === 'tea') {\n  console.log('1)\n}\n",
                 "function show() {\n  console.log(`${1}`)\nshow()\n",
                 "let w = prompt()\nif (w === 'tea' and w) console.log(1)\n",
                 "let w = prompt()\nif (w === 'milk') {\n} elif (w) {\n  console.log(1)\n}\n",
                 "let w = prompt()\nif (w = 'milk') console.log(0)\nelse console.log(1)\n",
                 "let w = prompt()\nconsole.log(0 + Boolean(w))\nif (w === 'milk' || 'soup') "
                 "console.log(0)\n",
                 "let stock = 0\nstock === 1\nconsole.log(stock)\n",
                 "let stock = 0\nfunction buy() {\n  let stock = 1\n}\nbuy()\nconsole.log(stock)\n",

                 "const stock = 0\nstock++\nconsole.log(stock)\n",
                 "while (True) { console.log(1); break }\n");
    INFO(code);
    Mending mending("javascript");
    CHECK(mending.output_of(mending(code).copy) == "1");
}

TEST_CASE("Source checks read JavaScript", "[javascript][source]") {
    const Marks marks = mark_by_criteria(
        Workspace(), {"a.js", R"(// Works out n factorial by calling itself
const factorial = (n) => (n < 2 ? 1 : n * factorial(n - 1));
function unused(a, b = 1) { return a + b; }
// while (true) {}
let total = 0;
console.log(`for ${[3].map(factorial)}`, total);
)"},
        {"id: defined, source: {subprogram: factorial, parameters: 1, called: true, recursion: "
         "true}",
         "id: commented, source: {commented: factorial}",
         "id: starts, source: {integers: total, start: 0}", "id: loop, source: {loop: true}",
         "id: called, source: {subprogram: unused, called: true}"});
    CAPTURE(marks.messages);
    CHECK(marks.missed == "loop called");
}

TEST_CASE("A renamed copy of a JavaScript answer is found", "[javascript][similarity]") {
    const Workspace workspace;
    const std::string own = read_file(source_path("fixtures/languages/games/callbacks.js"));
    workspace.write("class/author.js", own);
    workspace.write("class/copier.js",
                    replace_all(replace_all(own, "farmer", "man"), "output", "show"));
    workspace.write("class/other.js", read_file(source_path("fixtures/languages/games/sync.js")));
    mark_folder(workspace, source_path("fixtures/languages/rubric.yaml"), "class");
    const auto pairs =
        nlohmann::json::parse(workspace.grader({"similar", "out", "--json"}).out)["pairs"];
    REQUIRE(pairs.size() == 1);
    CHECK(pairs[0]["a"] == "author");
    CHECK(pairs[0]["b"] == "copier");
}

}  // namespace grader::test
