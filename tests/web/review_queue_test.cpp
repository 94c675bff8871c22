#include "grader/web/review_queue.hpp"

#include "tests/support/catch.hpp"
#include "tests/support/workspace.hpp"

namespace grader::test {
namespace {

const Scheme queue_scheme{
    .id = "queue",
    .total = 2,
    .sections = {{"all", "All", {{"wording", "Says it", 1}, {"style", "Reads well", 1}}}}};

/// Both criteria wait: one on what the program printed, and one on no evidence at all.
store::MarkedWork doubtful_work(const std::string& id, const std::string& printed,
                                const std::string& code) {
    const StudentResult result{
        .id = id,
        .criteria = {{"wording", Verdict::review, 0, {.message = "Is this it?", .seen = printed}},
                     {"style", Verdict::review, 0, {.message = "A person judges this."}}}};
    return {{.result = result, .code = code}, Files{{"main.py", code}}};
}

Strings queue_in_words(web::ReviewQueue& queue, const store::Record& record) {
    Strings words;
    for (const web::Question& question : queue.questions(record, record.summaries())) {
        words.push_back(question.criterion);
        for (const web::Waiting& student : question.students) {
            words.back() += " " + student.id;
        }
    }
    return words;
}

}  // namespace

TEST_CASE("answers are reviewed together only on evidence that is their own", "[desk]") {
    const Workspace work;
    store::Record record(work.path("out"), queue_scheme);
    record.save({doubtful_work("a", "All done", "one"), doubtful_work("b", "Finished", "two"),
                 doubtful_work("c", "all  DONE!", "three"), doubtful_work("d", "Finished", "two")});
    web::ReviewQueue queue;
    CHECK(queue_in_words(queue, record) ==
          Strings{"wording a c", "wording b d", "style a", "style b d", "style c"});

    record.decide({{"a", "wording", 1}, {"c", "style", 0}});
    record.save({doubtful_work("d", "All done", "four")});
    CHECK(queue_in_words(queue, record) ==
          Strings{"wording b", "wording c d", "style a", "style b", "style d"});
}

TEST_CASE("students who are marked by hand are reviewed one at a time", "[desk]") {
    const Workspace work;
    store::Record record(work.path("out"), queue_scheme);
    record.save({{{.result = {.id = "a", .status = Status::missing}}},
                 {{.result = {.id = "b", .status = Status::missing}}}});
    record.decide({{"a", "wording", 1}, {"b", "wording", 1}});
    web::ReviewQueue queue;
    CHECK(queue_in_words(queue, record) == Strings{"style a", "style b"});
}

}  // namespace grader::test
