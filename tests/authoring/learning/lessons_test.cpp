#include "grader/authoring/learning/lessons.hpp"

#include "grader/authoring/whole_rubric.hpp"
#include "grader/marking/class/rehearsal.hpp"
#include "tests/authoring/authors.hpp"

namespace grader::test {
namespace {

/// A rubric with one criterion, `c`, and an answer that it is taught about.
struct Pupil : Workspace {
    Pupil(const std::string& top, const std::string& check, std::string program)
        : rubric("format: 1\nid: r\ntotal: 2  # A comment\n" + top +
                 "\nsections:\n  - id: s\n    criteria:\n      - {id: c, marks: 2, " + check +
                 "}\n"),
          code(std::move(program)) {}

    CriterionResult mark(const std::string& other = "", const std::string& name = "a.py") const {
        const marking::Marker marker(write("rubric.yaml", rubric.text()));
        return marker.mark({"a", "a", {{name, other.empty() ? code : other}}}).criteria.at(0);
    }

    /// The one unknown that keeps the answer in review, as the desk would offer it.
    Unknown doubt() const {
        const CriterionResult result = mark();
        INFO(result.evidence.message);
        REQUIRE(result.verdict == Verdict::review);
        REQUIRE(result.evidence.unknowns.size() == 1);
        Unknown unknown = result.evidence.unknowns.front();
        unknown.words = authoring::words_to_keep(unknown);
        return unknown;
    }

    authoring::RubricText rubric;
    std::string code;
};

std::string saying(const std::string& words) {
    return "n = int(input('Guess: '))\nprint(" + words + ")\n";
}

constexpr const char* guesses = "inputs: {guess: {usually: 5}}";

}  // namespace

TEST_CASE("An accepted wording settles whole sentences, whatever their numbers", "[learning]") {
    Pupil pupil(guesses, "given: {guess: 30}, says: too_low", saying("n, 'smells of cheese!'"));
    const Unknown unknown = pupil.doubt();
    CHECK(unknown == Unknown{Unknown::Kind::wording, "# smells of cheese!", "too_low"});
    authoring::learn_words(pupil.rubric, unknown);
    CHECK(contains(pupil.rubric.text(), "# A comment"));
    CHECK(pupil.mark().verdict == Verdict::earned);
    CHECK(pupil.mark(saying("'Phew. 7 SMELLS of cheese'")).verdict == Verdict::earned);
    CHECK(pupil.mark(saying("n, 'smells of cheese sauce'")).verdict == Verdict::review);
}

TEST_CASE("An accepted wording that is not due is asked about, and never costs", "[learning]") {
    const Pupil pupil(std::string(guesses) + "\nwordings: {won: Cheese}",
                      "given: {guess: 30}, never_says: won", saying("'Cheese!'"));
    CHECK(pupil.mark().verdict == Verdict::review);
    CHECK(pupil.mark(saying("'Chalk!'")).verdict == Verdict::earned);
    pupil.write("rubric.yaml", replace_all(pupil.rubric.text(), "{won:", "{too_lo:"));
    CHECK(contains(pupil.grader({"verify", "."}).err, "did you mean `too_low`?"));
}

TEST_CASE("A fact learns a wording, and a value a label", "[learning]") {
    Pupil pupil = GENERATE(0, 1) == 0
                      ? Pupil("facts: {served: {say: Enjoy, maybe: thanks}}",
                              "dialogue: [send: '1', says: served]", saying("'Many thanks'"))
                      : Pupil(guesses, "shows: {wheels: any}", saying("'Rollers: 4\\nDoors: 3'"));
    authoring::learn_words(pupil.rubric, pupil.doubt());
    CHECK(pupil.mark().verdict == Verdict::earned);
}

TEST_CASE("A prompt is taught as one of the inputs, or as an extra with its reply", "[learning]") {
    const std::string inputs = "inputs: {width: {usually: 20}, height: {usually: 30}}";
    const std::string area = "w = int(input('Width? '))\nprint('Area', w * h)\n";
    SECTION("an input") {
        Pupil pupil(inputs, "asks: height", "h = int(input('Wall 1, how lofty (m)? '))\n" + area);
        const Unknown unknown = pupil.doubt();
        CHECK(unknown == Unknown{Unknown::Kind::prompt, "how lofty", "height"});
        authoring::learn_words(pupil.rubric, unknown);
        CHECK(pupil.mark().verdict == Verdict::earned);
        CHECK(pupil.mark("h = int(input('Height? '))\n" + area).verdict == Verdict::earned);
    }
    SECTION("an extra") {
        Pupil pupil(inputs, "shows: {area: 600}",
                    "h = int(input('Height? '))\nw = int(input('Width? '))\n"
                    "if input('The magic phrase: ') == 'a: b':\n    print('Area', w * h)\n");
        const Unknown unknown = pupil.doubt();
        CHECK_THROWS_WITH(authoring::learn_words(pupil.rubric, unknown),
                          "choose what this question asks for, or give a reply to type at it");
        authoring::learn_words(pupil.rubric, unknown, "a: b");
        CHECK(pupil.mark().verdict == Verdict::earned);
    }
}

TEST_CASE("A class and a method learn other names", "[learning]") {
    Pupil pupil =
        GENERATE(0, 1) == 0
            ? Pupil("", "source: {class: Tank, methods: fill}",
                    "class Vat:\n    def fill(s): s.x = 1\nclass Pipe:\n    def fill(s): s.y = 1\n")
            : Pupil("", "scenario: [t = Tank(), t.drain(9): refused]",
                    "class Tank:\n    def spill(self, n):\n        raise ValueError(n)\n");
    authoring::learn_words(pupil.rubric, pupil.doubt());
    CHECK(pupil.mark().verdict == Verdict::earned);
}

TEST_CASE("So does a subprogram", "[learning]") {
    Pupil pupil("", "call: {'legal(1)': true}", "def okay(n):\n    return n > 0\n");
    authoring::learn_words(pupil.rubric, pupil.doubt());
    CHECK(pupil.mark().verdict == Verdict::earned);
}

TEST_CASE("A kept decision holds for the same words or program, and only in doubt", "[learning]") {
    const auto keep = [](Pupil& pupil, double share) {
        auto precedent = rubric::Precedent::about(pupil.mark().evidence.unknowns,
                                                  {{"a.py", pupil.code}}, "a.py");
        precedent.share = share;
        authoring::keep_precedent(pupil.rubric, "c", precedent);
    };
    Pupil words(guesses, "given: {guess: 30}, says: too_low", saying("'Cheese!'"));
    keep(words, 0);
    CHECK(contains(words.rubric.text(), "gets: 0%"));
    CHECK(words.mark("# Another\n" + saying("'cheese'")).verdict == Verdict::lost);
    CHECK(words.mark(saying("'Chalk!'")).verdict == Verdict::review);
    CHECK(words.mark(saying("'Cheese! Too low'")).verdict == Verdict::earned);

    Pupil program("", "review: Judge it", saying("n"));
    keep(program, 1);
    keep(program, 0.25);
    CHECK(!contains(program.rubric.text(), "100%"));
    CHECK(program.mark("", "bob.py").earned == 0.5);
    CHECK(program.mark(saying("n + 1")).verdict == Verdict::review);

    program.rubric.set(program.rubric.path_of("c", {"decided"}), "[{gets: 2}]");
    program.write("rubric.yaml", program.rubric.text());
    const std::string faults = program.grader({"verify", "."}).err;
    CHECK(contains(faults, "either what was `said` or a `program`"));
    CHECK(contains(faults, "`gets` must be a share"));
}

TEST_CASE("A rehearsal says who gains and loses, and leaves the class alone", "[learning]") {
    Pupil pupil("", "dialogue: [send: '1', expect: yes]", "");
    for (const std::string word : {"yes", "aye", "aye aye", "no"}) {
        pupil.write("class/" + word + ".py", saying("'" + word + "'"));
    }
    pupil.write("rubric.yaml", pupil.rubric.text());
    output_of(pupil.grader({"mark", "rubric.yaml", "class", "-o", "out"}));
    output_of(pupil.grader({"decide", "out", "aye aye", "c", "1"}));
    const std::string before = everything_in(pupil.path("out"));
    const auto rehearse = [&](const std::string& text) {
        return marking::rehearse(pupil.write("new.yaml", text), pupil.path("out"),
                                 [](const marking::Rehearsal&) { return true; });
    };
    CHECK(rehearse(pupil.rubric.text()).is_same_rubric);

    const marking::Rehearsal found = rehearse(replace_all(pupil.rubric.text(), "yes", "aye"));
    CHECK(found.progress.done == 4);
    REQUIRE(found.shifts.size() == 2);
    CHECK(found.shifts[0].before.id == "yes");
    CHECK(found.shifts[0].lost == Strings{"c"});
    CHECK(contains(found.shifts[0].why, "aye"));
    CHECK(found.shifts[1].before.id == "aye");
    CHECK(found.shifts[1].gain() == 2);
    CHECK(everything_in(pupil.path("out")) == before);
}

TEST_CASE("A whole rubric holds what lay outside its folder, and nothing unnamed", "[learning]") {
    Pupil pupil("reference: ../model/a.py\nfiles: [data/in.txt, ../other/a.py]",
                "dialogue: [send: secret.txt, expect: hello]", "");
    pupil.write("model/a.py", "input()\nprint(open('in.txt').read())\n");
    pupil.write("other/a.py", "# Data\n");
    pupil.write("own/data/in.txt", "hello");
    pupil.write("own/secret.txt", "no");
    const Files files = authoring::whole_rubric(pupil.write("own/week.yaml", pupil.rubric.text()));
    Strings paths;
    for (const File& file : files) {
        paths.push_back(file.path);
    }
    CHECK(paths == Strings{"rubric.yaml", "data/in.txt", "outside/a.py", "outside-2/a.py"});
    CHECK(contains(files.front().content, "# A comment\nreference: "));
    CHECK(!contains(files.front().content, "../"));
}

}  // namespace grader::test
