#include "grader/kinds/checker/question.hpp"

#include "grader/kinds/checker/checker.hpp"

namespace grader::check {
namespace {

struct NamedCheckers {
    std::map<std::string, std::shared_ptr<const Checker>> by_name;
};

std::shared_ptr<const Checker> checker_called(const yaml::Value& use, const Context& context) {
    const auto* named = context.part<NamedCheckers>();
    if (named != nullptr && use.is_text()) {
        Strings names;
        for (const auto& [name, checker] : named->by_name) {
            if (name == use.text()) {
                return checker;
            }
            names.push_back(name);
        }
        std::error_code ignored;
        if (!fs::exists(use.document().file().parent_path() / use.text(), ignored)) {
            use.fault_unknown("checker", use.text(), names);
            return nullptr;
        }
    }
    return std::make_shared<Checker>(use);
}

}  // namespace

Question::Question(yaml::Fields& fields, const Context& context)
    : checker_(checker_called(fields.required("use"), context)),
      name_(fields.optional("ask").text()) {}

Question::Question(const yaml::Value& value, const Context& context) {
    if (value.is_map()) {
        yaml::Fields fields(value);
        *this = Question(fields, context);
    } else {
        checker_ = checker_called(value, context);
    }
}

Finding Question::ask(Answer& answer, const std::string& text, const Files& files) const {
    const Verdicts& verdicts = checker_->consult(answer, text, files);
    for (const std::string& remark : verdicts.notes()) {
        answer.note(remark);
    }
    return verdicts.on(name_);
}

void read_checkers(const yaml::Value& value, Context& context) {
    auto named = std::make_shared<NamedCheckers>();
    for (const yaml::Value& entry : value.entries()) {
        named->by_name[entry.name()] = std::make_shared<Checker>(entry);
    }
    context.keep<NamedCheckers>(std::move(named));
}

}  // namespace grader::check
