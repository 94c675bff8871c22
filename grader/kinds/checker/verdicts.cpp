#include "grader/kinds/checker/verdicts.hpp"

#include <fmt/core.h>

#include "grader/base/error.hpp"
#include "grader/base/pattern.hpp"
#include "grader/base/unicode.hpp"
#include "grader/check/wording.hpp"

namespace grader::check {
namespace {

constexpr std::size_t longest_message = 1000;

Finding finding_from(const std::string& verdict, const std::string& message) {
    if (verdict == "yes") {
        return Finding::yes({message});
    }
    if (verdict == "no") {
        return Finding::no(Proof::run(Driven::as_meant),
                           {message.empty() ? "Your output is not a right answer." : message});
    }
    return Finding::cannot_tell(
        {message.empty() ? "Your teacher will look at your output." : message});
}

}  // namespace

Verdicts::Verdicts(std::string checker, std::string_view output) : checker_(std::move(checker)) {
    // The question is optional and lazy, so that "no: yes is wrong" is a verdict and its message.
    static const RE2 form(R"((?i)(?:([\w-]+)\s*:\s*)??(yes|no|cannot tell|note)\s*(?::\s*(.*))?)");
    for (const std::string& line : lines_of(valid_utf8(output))) {
        std::string question;
        std::string verdict;
        std::string message;
        if (trim(line).empty()) {
            continue;
        }
        if (!full_match(trim(line), form, &question, &verdict, &message)) {
            throw GraderFault(fmt::format(
                "the rubric's checker {} printed {}; a line must be `yes`, `no: MESSAGE` or "
                "`cannot tell: MESSAGE`, perhaps after `QUESTION: `",
                checker_, in_quotes(line)));
        }
        message = shorten(message, longest_message);
        if (lower(verdict) == "note") {
            notes_.push_back(message);
            continue;
        }
        // A checker has only its words to say that two verdicts have one cause.
        const Finding finding = finding_from(lower(verdict), message)
                                    .named(checker_ + (message.empty() ? question : message));
        if (!findings_.emplace(question, finding).second) {
            throw GraderFault(fmt::format("the rubric's checker {} gave a second verdict: {}",
                                          checker_, in_quotes(line)));
        }
    }
}

const Finding& Verdicts::on(const std::string& question) const {
    auto found = findings_.find(question);
    if (found == findings_.end()) {
        found = findings_.find("");
    }
    if (found == findings_.end()) {
        throw GraderFault(fmt::format("the rubric's checker {} gave no verdict{}", checker_,
                                      question.empty() ? "" : " on `" + question + "`"));
    }
    return found->second;
}

}  // namespace grader::check
