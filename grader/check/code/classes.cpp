#include "grader/check/code/classes.hpp"

#include <algorithm>

#include "grader/base/lists.hpp"

namespace grader::check {
namespace {

struct OtherNames {
    std::map<std::string, Strings> classes;
    std::map<std::string, Strings> members;
};

Strings with_other_names(const std::string& name, const std::map<std::string, Strings>& others) {
    Strings names{name};
    if (const auto found = others.find(name); found != others.end()) {
        append(names, found->second);
    }
    return names;
}

}  // namespace

void read_classes(const yaml::Value& value, Context& context) {
    auto names = std::make_shared<OtherNames>();
    for (const yaml::Value& entry : value.entries()) {
        yaml::Fields fields(entry);
        names->classes[entry.name()] = fields.optional("also").texts();
        for (const yaml::Value& member : fields.optional("members").entries()) {
            append(names->members[member.name()], member.texts());
        }
    }
    context.keep<OtherNames>(std::move(names));
}

Strings names_of_class(const Context& context, const std::string& name) {
    const auto* others = context.part<OtherNames>();
    return others == nullptr ? Strings{name} : with_other_names(name, others->classes);
}

Strings names_of_member(const Context& context, const std::string& name) {
    const auto* others = context.part<OtherNames>();
    return others == nullptr ? Strings{name} : with_other_names(name, others->members);
}

std::string by_behaviour(Answer& answer, const std::string& type, const std::string& member) {
    const auto* seen = answer.context().part<SeenInScenarios>();
    return seen == nullptr ? "" : seen->find(answer, type, member).value_or("");
}

bool serves_another(Answer& answer, const std::string& written, const std::string& wanted) {
    const auto* seen = answer.context().part<SeenInScenarios>();
    return seen != nullptr && by_behaviour(answer, "", wanted) != written &&
           std::ranges::any_of(seen->members(answer.context()), [&](const std::string& other) {
               return other != wanted && by_behaviour(answer, "", other) == written;
           });
}

}  // namespace grader::check
