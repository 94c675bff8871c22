#include <numeric>

#include "grader/kinds/logic/logic.hpp"
#include "grader/kinds/logic/remarks.hpp"
#include "grader/kinds/logic/session.hpp"
#include "grader/languages/prolog/harness.hpp"

namespace grader::check::logic {
namespace {

class Commentary : public Check {
public:
    explicit Commentary(const yaml::Value& value)
        : wanted_(value.one_of({"explanation", "example"})) {}

    Finding judge(Answer& answer) const override {
        if (auto obstacle = not_prolog(answer)) {
            return *obstacle;
        }
        const Remarks remarks(answer.sources(), [](const std::string&) { return false; });
        if (wanted_ == "explanation") {
            return remarks.explanation(languages::prolog_files(answer.sources()), {});
        }
        std::vector<std::size_t> all(remarks.examples.size());
        std::iota(all.begin(), all.end(), 0);
        return remarks.example(all, "your program");
    }

private:
    std::string wanted_;
};

}  // namespace
}  // namespace grader::check::logic

namespace grader::check {

CheckPointer read_commentary(yaml::Fields& fields, const Scope& /*scope*/) {
    return std::make_shared<logic::Commentary>(fields.required("commentary"));
}

}  // namespace grader::check
