#include "grader/check/reference_answers.hpp"

namespace grader::check {

ReferenceAnswers::ReferenceAnswers(const yaml::Value& file) {
    for (const std::string& line : lines_of(file.file_content())) {
        const std::size_t gap = line.find(' ');
        const auto value = languages::from_wire(std::string(trim(line.substr(gap + 1))) + " ");
        if (gap == std::string::npos || !value) {
            file.fault("this file is damaged; make the copy again with `grader handout`");
            return;
        }
        stored_[line.substr(0, gap)] = *value;
    }
}

bool ReferenceAnswers::need(const Context& context, const std::string& question, Ask ask) {
    context.part<ReferenceAnswers>()->needed_[question] = std::move(ask);
    return !context.references.empty() || stored(context, question) != nullptr;
}

const languages::Value* ReferenceAnswers::stored(const Context& context,
                                                 const std::string& question) {
    const auto& all = context.part<ReferenceAnswers>()->stored_;
    const auto found = all.find(question);
    return found == all.end() || !context.references.empty() ? nullptr : &found->second;
}

std::string ReferenceAnswers::file_for(const Context& context) {
    std::string text;
    for (const auto& [question, ask] : context.part<ReferenceAnswers>()->needed_) {
        const languages::Value* known = stored(context, question);
        text += question + " ";
        text += trim(languages::to_wire(known != nullptr ? *known : ask()));
        text += '\n';
    }
    return text;
}

}  // namespace grader::check
