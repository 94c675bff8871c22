#include "grader/report/text/feedback.hpp"

#include "grader/report/pages/difference.hpp"
#include "grader/report/pages/listing.hpp"
#include "grader/report/pages/pages.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/workspace.hpp"

namespace grader::test {
namespace {

Scheme adding_scheme() {
    return {.id = "adding",
            .title = "Adding",
            .total = 4,
            .sections = {{"sums",
                          "Sums",
                          {{"small", "Adds small numbers", 1, "Use `int`."},
                           {"large", "Adds large numbers", 1, "Mind the carry."},
                           {"secret", "Adds negatives", 1, "Mind the sign.", true},
                           {"tidy", "Is tidy", 1, "Name things well."}}}},
            .advice = Scheme::Advice{2, "Practise more."}};
}

/// Loses all but the last criterion, which waits for review.
StudentResult adding_result() {
    const Evidence joined{.message = "It joins the numbers.",
                          .conversation = {{false, "First: "}, {true, "2"}, {false, "Sum is 23\n"}},
                          .expected = "Sum is 5",
                          .seen = "Sum is 23",
                          .source = SourceLine{"add.py", 2, "print(a + b)"}};
    const Evidence secret{.message = "SECRET",
                          .conversation = {{true, "SECRET"}},
                          .expected = "SECRET",
                          .seen = "SECRET",
                          .source = SourceLine{"add.py", 1, "SECRET"},
                          .report = "SECRET"};
    return {.id = "s1",
            .language = "python",
            .main_file = "add.py",
            .criteria = {{"small", Verdict::lost, 0, joined},
                         {"large", Verdict::lost, 0, {.message = "The echo."}, "small"},
                         {"secret", Verdict::lost, 0, secret},
                         {"tidy", Verdict::review, 0, {.message = "A person reads this."}}}};
}

store::StudentView adding_view(const StudentResult& result,
                               const std::vector<store::Ruling>& rulings = {}) {
    store::Circumstances circumstances;
    for (const store::Ruling& ruling : rulings) {
        circumstances.decisions.push_back({ruling});
        circumstances.decisions.back().descent = {
            .out_of = 1, .heirs = {ruling.criterion}, .plain = true};
    }
    return store::view_of(adding_scheme(), result, circumstances);
}

/// The same feedback for the terminal and as a page.
Strings both_forms(const store::StudentView& view) {
    return {report::feedback_text(adding_scheme(), view, false),
            report::feedback_page(adding_scheme(), view, {{"add.py", "a = 1\nprint(a + b)\n"}})};
}

}  // namespace

TEST_CASE("terminal feedback says what was typed, what happened and what to try", "[feedback]") {
    CHECK(report::feedback_text(adding_scheme(), adding_view(adding_result()), false) ==
          R"(Adding: add.py

Sums (0/4)
  ✗ Adds small numbers (0/1)
    It joins the numbers.
    Typed: 2
    │ First: 2
    │ Sum is 23
    Expected: Sum is 5
    Seen: Sum is 23
    add.py, line 2:
    │ print(a + b)
    Hint: Use `int`.
  ✗ Adds large numbers (0/1)
    Same cause as: Adds small numbers
  ✗ Adds negatives (0/1)
  ? Is tidy (?/1)
    A person reads this.

Total: 0/4
This total is provisional: a teacher has yet to decide 1 mark.
Practise more.
Start with: Adds small numbers
)");
}

TEST_CASE("feedback leaves out hidden evidence, echoes, and hints on pending marks", "[feedback]") {
    for (const std::string& feedback : both_forms(adding_view(adding_result()))) {
        CHECK_THAT(feedback, Has("Adds negatives") && Has("provisional"));
        for (const char* withheld :
             {"SECRET", "Mind the sign", "The echo", "Mind the carry", "Name things well"}) {
            CHECK_THAT(feedback, !Has(withheld));
        }
    }
}

TEST_CASE("an echo is explained when its cause is hidden or overruled", "[feedback]") {
    StudentResult result = adding_result();
    for (const std::string& feedback :
         both_forms(adding_view(result, {{"s1", "small", 1, "Fine."}}))) {
        CHECK_THAT(feedback, Has("The echo.") && Has("Fine.") && !Has("It joins"));
    }
    result.criteria[1].same_fault_as = "secret";
    for (const std::string& feedback : both_forms(adding_view(result))) {
        CHECK_THAT(feedback, Has("The echo."));
    }
}

TEST_CASE("a missing part is said once, and is where to start", "[feedback]") {
    Scheme scheme = adding_scheme();
    scheme.sections.front().criteria[2].hidden = false;
    StudentResult result = adding_result();
    result.criteria[1] = {.id = "large",
                          .verdict = Verdict::lost,
                          .evidence = {"There is no `a. b` yet. Write it."},
                          .faults = {Fault::absent("carry")}};
    result.criteria[2] = {.id = "secret", .verdict = Verdict::lost, .same_fault_as = "large"};
    result.criteria[3] = {.id = "tidy", .verdict = Verdict::lost, .same_fault_as = "large"};
    CHECK_THAT(report::feedback_text(scheme, store::view_of(scheme, result), false),
               !Has("Same cause") && Has("Write it. This also costs 2 more marks under “Sums”.") &&
                   Has("Start with: There is no `a. b` yet.\n") && Has("Mind the carry"));
}

TEST_CASE("a hint is left out when the program stopped short of its criterion", "[feedback]") {
    StudentResult result = adding_result();
    result.criteria[0].faults = {GENERATE(Fault{Fault::Kind::build}, Fault{Fault::Kind::slip},
                                          Fault{Fault::Kind::crash}, Fault{.is_obstacle = true})};
    for (const std::string& feedback : both_forms(adding_view(result))) {
        CHECK_THAT(feedback, Has("It joins") && !Has("Use "));
    }
}

TEST_CASE("a question for the teacher stays off the student's feedback", "[feedback]") {
    StudentResult result = adding_result();
    result.criteria[3].evidence = {.message = "Did they copy?", .doubt = Unsure::question};
    for (const std::string& feedback : both_forms(adding_view(result))) {
        CHECK_THAT(feedback, Has("provisional") && !Has("Did they copy?"));
    }
}

TEST_CASE("advice waits for the marks that could overturn it", "[feedback]") {
    const store::Ruling one{"s1", "small", 1};
    for (const std::string& feedback : both_forms(adding_view(adding_result(), {one}))) {
        CHECK_THAT(feedback, Has("provisional") && !Has("Practise more."));
    }
    for (const std::string& feedback :
         both_forms(adding_view(adding_result(), {one, {"s1", "tidy", 0}}))) {
        CHECK_THAT(feedback, !Has("provisional") && Has("Practise more."));
        CHECK_THAT(feedback, Has("Name things well") && !Has("A person reads this."));
    }
}

TEST_CASE("a student who has no mark is not shown a zero", "[feedback]") {
    const Status status = GENERATE(Status::missing, Status::error);
    for (const std::string& feedback : both_forms(adding_view({.id = "s1", .status = status}))) {
        CHECK_THAT(feedback, Has(status == Status::missing ? "no mark" : "not yours"));
        CHECK_THAT(feedback, !Has("Total") && !Has("<b>0</b>"));
    }
}

TEST_CASE("students' text stays text in the terminal and on the page", "[feedback]") {
    const std::string nasty = "\x1b[2J\"><script>{{title}}\xff";
    StudentResult result = adding_result();
    result.name = result.main_file = nasty;
    result.notes = {nasty};
    result.criteria[0].evidence = {
        "`" + nasty + "`", {{false, nasty}, {true, nasty}}, nasty + " one",
        nasty + " two",    SourceLine{nasty, 1, nasty},     nasty};
    const store::StudentView view = adding_view(result, {{"s1", "large", 0, nasty}});
    CHECK_THAT(report::feedback_text(adding_scheme(), view, false), !Has("\x1b") && !Has("\xff"));
    CHECK_THAT(report::feedback_text(adding_scheme(), view, true),
               Has("\x1b[31m") && !Has("\x1b[2J"));
    CHECK_THAT(report::feedback_page(adding_scheme(), view, {{nasty, "print('<script>')"}}),
               Has("&lt;script&gt;{{title}}") && !Has("<script") && !Has("\x1b") && !Has("\xff"));
}

TEST_CASE("a difference marks the words that differ, unless nearly all do", "[feedback]") {
    const report::Difference near = report::draw_difference("The sum is 5", "The sum is <23");
    CHECK(near.expected == "The sum is <mark>5</mark>");
    CHECK(near.seen == "The sum is <mark>&lt;23</mark>");
    CHECK(report::draw_difference("1 2\n", "1 2").expected == "1 2<mark>↵\n</mark>");
    CHECK(report::draw_difference("The sum is 5", "Goodbye").seen == "Goodbye");
}

TEST_CASE("source is highlighted in every language", "[feedback]") {
    const auto [path, text, keyword] = GENERATE(table<std::string, std::string, std::string>({
        {"a.py", "if x: print(\"if\", 12) # note\n", "if"},
        {"a.c", "int f() { return g(\"if\", 12); } // note\n", "return"},
        {"A.java", "class A { int x = f(\"if\", 12); } // note\n", "class"},
        {"A.CS", "class A { string x = f(\"if\", 12); } // note\n", "string"},
        {"a.pl", "a :- b(\"if\", 12). % note\n", ":-"},
    }));
    CHECK_THAT(report::draw_listing({path, text}, {}),
               Has(R"(<span class="keyword">)" + keyword + "<") &&
                   Has(R"(<span class="string">&quot;if&quot;<)") &&
                   Has(R"(<span class="number">12<)") && Has(R"(<span class="comment">)"));
}

TEST_CASE("a comment of several lines keeps its lines, and a picture is not listed", "[feedback]") {
    CHECK_THAT(
        report::draw_listing({"a.c", "/* a\nb */\n"}, {.flagged = {{2, ""}}, .anchor = "at"}),
        Has(R"(<div><span class="comment">/* a</span></div>)"
            R"(<div class="flagged" id="at-2" data-label=""><span class="comment">b */</span></div></div>)"));
    CHECK_THAT(report::draw_listing({"a.png", "\x89PNG"}, {}), Has("not text") && !Has("PNG"));
}

}  // namespace grader::test
