#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "grader/similarity/comparison.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/workspace.hpp"

namespace grader::test {
namespace {

using Json = nlohmann::json;

const std::string fox_class = "fixtures/fox-chicken-grain/class";

void plant(const Workspace& work, const std::string& fixture, const std::string& where) {
    fs::create_directories(work.path(where));
    fs::copy(source_path(fixture), work.path(where), fs::copy_options::recursive);
}

std::string fox_answer(const std::string& file) {
    return read_file(source_path(fox_class + "/" + file));
}

Json similar(const Workspace& work, Strings arguments) {
    arguments.insert(arguments.begin(), {"similar", "--json"});
    const Finished finished = work.grader(arguments);
    INFO(finished.err);
    REQUIRE(finished.status == 0);
    return Json::parse(finished.out);
}

/// "a b" for each pair.
Strings names_in(const Json& listing) {
    Strings names;
    for (const Json& pair : listing.at("pairs")) {
        names.push_back(pair.at("a").get<std::string>() + " " + pair.at("b").get<std::string>());
    }
    return names;
}

void mark_class(const Workspace& work, const std::string& answers, Strings more) {
    work.write("rubric.yaml", R"(format: 1
id: greeting
title: Greeting
total: 1
sections:
  - id: start
    title: Start
    criteria:
      - {id: story, title: Tells the story, marks: 1, dialogue: [{expect: river}]}
)");
    more.insert(more.begin(), {"mark", "rubric.yaml", answers});
    const Finished marked = work.grader(more);
    INFO(marked.err);
    REQUIRE(marked.status == 0);
}

void write_small_class(const Workspace& work, const std::string& folder) {
    for (const std::string id : {"s01", "s03", "s05", "s09"}) {
        plant(work, fox_class + "/" + id, folder + "/" + id);
    }
}

}  // namespace

TEST_CASE("Each planted pair ranks above every independent pair", "[similarity]") {
    const auto [fixture, copies] = GENERATE(table<std::string, std::string>(
        {{fox_class, "fox"}, {"fixtures/farmer-prolog/class", "prolog"}}));
    const Workspace work;
    plant(work, fixture, "class");
    std::set<std::string> planted;
    for (const std::string kind : {"-tuning", "-held-out"}) {
        const std::string folder = "fixtures/similarity/" + copies + kind;
        plant(work, folder, "class");
        for (const auto& entry : fs::directory_iterator(source_path(folder))) {
            const std::string id = entry.path().filename();
            planted.insert(id.substr(0, id.find('-')) + " " + id);
        }
    }
    const Json listing = similar(work, {"class", "--unmarked", "--min-score", "0"});
    const Strings ranked = names_in(listing);
    REQUIRE(ranked.size() > planted.size());
    const Json& pairs = listing["pairs"];
    CHECK(std::set(ranked.begin(), ranked.begin() + std::ssize(planted)) == planted);
    CHECK(pairs[planted.size() - 1]["score"] > pairs[planted.size()]["score"]);
    CHECK(pairs[0]["score"] <= 1);
    CHECK(std::is_sorted(pairs.begin(), pairs.end(),
                         [](const Json& a, const Json& b) { return a["score"] > b["score"]; }));
    CHECK(names_in(similar(work, {"class", "--unmarked"})).size() == planted.size());
}

TEST_CASE("Honest classes list nobody", "[similarity]") {
    const std::string name = GENERATE("fox-chicken-grain", "monsters-munchkins", "farmer-prolog");
    const Json listing =
        similar(Workspace(), {source_path("fixtures/" + name + "/class"), "--unmarked"});
    CHECK(listing["compared"] >= 9);
    CHECK(names_in(listing).empty());
}

TEST_CASE("Nearly empty answers are no evidence", "[similarity]") {
    const Workspace work;
    write_small_class(work, "class");
    for (const std::string id : {"a", "b"}) {
        work.write("class/" + id + "1.py", "n = int(input('Number: '))\nprint('Twice:', n * 2)\n");
        work.write("class/" + id + "2.py", "# I could not do it\n");
    }
    const Json listing = similar(work, {"class", "--unmarked"});
    CHECK(names_in(listing).empty());
    CHECK(listing["left_out"] == Json{"a2", "b2"});
}

TEST_CASE("What most of the class shares is discounted", "[similarity]") {
    const Workspace work;
    const std::string shared = fox_answer("s03/river_puzzle.py");
    for (int number = 0; number < 12; ++number) {
        work.write(fmt::format("class/t{}.py", number), shared);
    }
    work.write("class/x.py", shared + fox_answer("s21/main.py"));
    work.write("class/y.py", fox_answer("s21/main.py") + shared);
    CHECK(names_in(similar(work, {"class", "--unmarked"})) == Strings{"x y"});
}

TEST_CASE("Starter code is discounted, and is not among the matching lines", "[similarity]") {
    const Workspace work;
    write_small_class(work, "class");
    const std::string starter = fox_answer("s21/main.py");
    work.write("given/start.py", starter);
    work.write("class/a.py", starter + "print('mine')\n");
    work.write("class/b.py", starter + "total = 3\n");
    CHECK(names_in(similar(work, {"class", "--unmarked"})) == Strings{"a b"});
    const std::string given = GENERATE("given", "given/start.py");
    CHECK(names_in(similar(work, {"class", "--unmarked", "--starter", given})).empty());
    const similarity::Comparison comparison(work.path("class"),
                                            {.starter = {work.path(given)}, .unmarked = true});
    CHECK(comparison.side_by_side("a", "b").matches.empty());
    CHECK_THROWS_WITH(comparison.side_by_side("a", "nobody"), Has("'nobody'"));
}

TEST_CASE("Matching lines follow a function that moved to another file", "[similarity]") {
    const Workspace work;
    const std::string first =
        "def total(xs):\n  t = 0\n  for x in xs:\n    t += x * x\n  return t\n";
    const std::string second = "while ready():\n  word = input('Next: ').strip()\n  del word[2:]\n";
    work.write("class/a/main.py", first + "assert 1 < 2\n" + second);
    work.write("class/b/main.py", "# mine\n" + second);
    work.write("class/b/sums.py", "\n\n" + replace_all(first, "xs", "values"));
    const Json listing = similar(work, {"class", "--unmarked", "--lines", "--min-score", "0"});
    CHECK(listing["pairs"].at(0)["matches"] == Json::parse(R"([
        {"a": {"file": "main.py", "first": 1, "last": 5},
         "b": {"file": "sums.py", "first": 3, "last": 7}},
        {"a": {"file": "main.py", "first": 7, "last": 9},
         "b": {"file": "main.py", "first": 2, "last": 4}}])"));
    CHECK_THAT(work.grader({"similar", "class", "--unmarked", "--lines", "--min-score", "0"}).out,
               Has("main.py:1-5  matches  sums.py:3-7"));
}

TEST_CASE("A marked class is compared, and no mark changes", "[similarity][marked]") {
    const Workspace work;
    write_small_class(work, "class");
    work.write("class/copy.txt",
               read_file(source_path("fixtures/similarity/fox-tuning/s09-copy/crossing.py")));
    mark_class(work, "class", {"-o", "out"});
    const std::string results = work.read("out/results.json");
    CHECK(names_in(similar(work, {"out"})) == Strings{"copy s09"});
    CHECK_THAT(work.grader({"similar", "out"}).out, Has("%  copy  s09\n"));
    CHECK(work.read("out/results.json") == results);

    mark_class(work, "class", {"-o", "hidden", "--anonymous"});
    const Strings aliases = names_in(similar(work, {"hidden", "--lines"}));
    REQUIRE(aliases.size() == 1);
    CHECK_THAT(aliases[0], Has(" anon-") && !Has("s09"));
}

TEST_CASE("An earlier class is matched with this one, not with itself", "[similarity][marked]") {
    const Workspace work;
    write_small_class(work, "answers");
    plant(work, fox_class + "/s03", "answers/twin");
    plant(work, "fixtures/similarity/fox-tuning", "class");
    mark_class(work, "answers", {"-o", "2029"});
    CHECK(names_in(similar(work, {"class", "--unmarked", "--earlier", "2029/"})) ==
          Strings{"s09-copy 2029/s09"});
    CHECK(names_in(similar(work, {"class", "--unmarked", "--earlier", "answers"})) ==
          Strings{"s09-copy answers/s09"});
}

TEST_CASE("An anonymous class hides an earlier class's names", "[similarity][marked]") {
    const Workspace work;
    write_small_class(work, "class");
    work.write("2029/Quillon Yarrow/quillon.py", fox_answer("s03/river_puzzle.py"));
    mark_class(work, "class", {"-o", "hidden", "--anonymous"});
    const std::string listing = similar(work, {"hidden", "--earlier", "2029", "--lines"}).dump();
    CHECK_THAT(lower(listing), Has("2029/anon-") && !Has("quillon") && !Has("yarrow"));
}

TEST_CASE("A name stays text in the list of pairs", "[similarity]") {
    const Workspace work;
    write_small_class(work, "class");
    work.write("class/\x1b[2J\"x.py", fox_answer("s03/river_puzzle.py"));
    CHECK(names_in(similar(work, {"class", "--unmarked"})).size() == 1);
    CHECK_THAT(work.grader({"similar", "class", "--unmarked"}).out, Has("s03") && !Has("\x1b"));
}

TEST_CASE("Bad arguments to similar are explained", "[similarity]") {
    const Workspace work;
    write_small_class(work, "class");
    work.write("blank.py", "");
    const auto [arguments, message] = GENERATE(table<std::string, std::string>({
        {"class", "class: is not a results folder"},
        {"class --unmarked --min-score 50", "from 0 to 1"},
        {"class --unmarked --per-answer 0", "from 1 to 1000"},
        {"class --unmarked --earlier ./class", "given twice"},
        {"class --unmarked --earlier nowhere", "nowhere"},
        {"class --unmarked --starter nowhere", "nowhere"},
        {"class --unmarked --starter blank.py", "blank.py: holds no starter code"},
    }));
    const Finished finished = work.grader(split("similar " + arguments, ' '));
    CHECK(finished.status == 2);
    CHECK_THAT(finished.err, Has(message));
    CHECK(finished.out.empty());
}

}  // namespace grader::test
