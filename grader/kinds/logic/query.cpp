#include <fmt/core.h>

#include <algorithm>

#include "grader/base/error.hpp"
#include "grader/base/pattern.hpp"
#include "grader/base/unicode.hpp"
#include "grader/kinds/logic/logic.hpp"
#include "grader/kinds/logic/session.hpp"

namespace grader::check::logic {
namespace {

constexpr std::size_t most_answers = 2000;

/// An answer without the spaces, and the quotes, that do not change its meaning.
std::string plain_answer(const std::string& text) {
    static const RE2 token(R"(\s*(?:'([a-z]\w*)'|('(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|\S)))");
    std::string plain;
    re2::StringPiece rest(text);
    for (std::string atom, other; RE2::Consume(&rest, token, &atom, &other);) {
        plain += atom + other;
    }
    return plain;
}

Strings plain_answers(const Strings& answers, const std::string& compare) {
    Strings plain;
    std::ranges::transform(answers, std::back_inserter(plain), plain_answer);
    if (compare == "set" || compare == "any order") {
        std::ranges::sort(plain);
    }
    if (compare == "set") {
        plain.erase(std::unique(plain.begin(), plain.end()), plain.end());
    }
    return plain;
}

std::string as_replies(const Strings& answers) {
    return answers.empty() ? "false." : shorten(join(answers, " ;\n"), 1500) + ".";
}

class Query : public LogicCheck {
public:
    Query(yaml::Fields& fields, const Scope& scope)
        : setup_(scope.setup),
          inferences_(read_inferences(fields)),
          compare_(fields.optional("compare").one_of({"set", "any order", "in order", "first"})) {
        static const RE2 prompt_and_stop(R"(^\s*(?:\?-)?\s*|\s*\.?\s*$)");
        const yaml::Value query = fields.required("query");
        query_ = query.text();
        RE2::GlobalReplace(&query_, prompt_and_stop, "");
        if (query.is_text() && query_.empty()) {
            query.fault("`query` is empty; give a goal, such as `parent(tom, X)`");
        }
        read_answers(fields.required("answers"));
    }

private:
    Finding judge_program(Answer& answer) const override {
        const std::size_t wanted =
            compare_ == "first" ? std::max<std::size_t>(expected_.size(), 1) : most_answers + 1;
        const Session session = run_session(answer, answer.sources().main_file,
                                            Queries::Ask{query_, inferences_, wanted}, setup_);
        if (session.stopped) {
            return *session.stopped;
        }
        if (!session.query_is_readable) {
            throw GraderFault(fmt::format("the rubric's query `{}` is not {}", query_,
                                          answer.language().title()));
        }
        const std::string fault = fault_in(session.answers, session.query);
        if (fault.empty()) {
            return Finding::yes();
        }
        Evidence evidence =
            evidence_at_first(answer, session.faulty, fmt::format("`?- {}.` {}", query_, fault));
        evidence.expected = as_replies(expected_);
        if (!session.answers.empty() || session.query.ending == GoalRun::Ending::ended) {
            evidence.seen = as_replies(session.answers);
        }
        return refuted(evidence);
    }

    void read_answers(const yaml::Value& value) {
        static const RE2 form(R"((?s)true|[A-Z]\w*\s*=.+)");
        if (value.is_text() && lower(value.text()) == "false") {
            return;
        }
        for (const yaml::Value& item : value.items()) {
            expected_.emplace_back(trim(item.text()));
            if (item.is_text() && !full_match(expected_.back(), form)) {
                item.fault(
                    "an answer is `true`, `false` or bindings such as \"X = a, Y = [b]\"; "
                    "put quotes round one that holds a comma");
            }
        }
        if (expected_.size() > most_answers) {
            value.fault(fmt::format("list at most {} answers", most_answers));
        }
    }

    std::string fault_in(const Strings& answers, const GoalRun& run) const {
        if (!run.error.empty()) {
            return "stopped with an error: " + run.error;
        }
        if (run.ending == GoalRun::Ending::limit || answers.size() > most_answers) {
            return "never ends when it is asked for every answer. Look for a predicate that calls "
                   "itself without getting nearer to its base case.";
        }
        if (plain_answers(answers, compare_) == plain_answers(expected_, compare_)) {
            return "";
        }
        if (answers.empty() || expected_.empty()) {
            return answers.empty() ? "fails, but it should succeed."
                                   : "succeeds, but it should fail.";
        }
        if (plain_answers(answers, "any order") == plain_answers(expected_, "any order")) {
            return "gives the right answers in the wrong order.";
        }
        return plain_answers(answers, "set") == plain_answers(expected_, "set")
                   ? "gives an answer the wrong number of times."
                   : "does not give the right answers.";
    }

    Setup setup_;
    long inferences_;
    std::string compare_;
    std::string query_;
    Strings expected_;
};

}  // namespace

CheckPointer read_query(yaml::Fields& fields, const Scope& scope) {
    return std::make_shared<Query>(fields, scope);
}

}  // namespace grader::check::logic
