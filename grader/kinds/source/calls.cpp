#include <fmt/core.h>

#include <algorithm>

#include "grader/kinds/source/questions.hpp"

namespace grader::check {
namespace {

/// The student's name for a subprogram, or else the name itself, which may be a library's.
std::string callee_name(Answer& answer, const std::string& name) {
    const FoundSubprogram found = find_subprogram(answer, name);
    return found ? found.subprogram->name : name;
}

/// Whether code lies in one of these subprograms, or in a helper that only they use.
bool lies_within(Answer& answer, const SourceFile& file, const syntax::Subprogram* inside,
                 const Strings& names) {
    return inside != nullptr && std::ranges::any_of(names, [&](const std::string& name) {
               const FoundSubprogram outer = find_subprogram(answer, name);
               const auto belongs = [&](const syntax::Subprogram* one) {
                   return one != nullptr &&
                          (one == outer.subprogram || file.outline.reaches(outer.subprogram, *one));
               };
               return outer && belongs(inside) &&
                      (inside == outer.subprogram ||
                       std::ranges::all_of(file.outline.calls(), [&](const syntax::Call& call) {
                           return call.name != inside->name || belongs(call.inside);
                       }));
           });
}

/// `filter(name, items)` and `sorted(items, key=name)` call it for each item.
bool calls_for_each_item(const syntax::Call& call, const std::string& name) {
    const syntax::SyntaxTable& table = call.node.table();
    const bool applies_its_first = syntax::matches(call.name, table.maps) ||
                                   syntax::matches(call.name, table.filters) ||
                                   syntax::matches(call.name, table.visits);
    return std::ranges::any_of(call.arguments, [&](const syntax::Node& argument) {
        return argument.is(syntax::Role::named_argument)
                   ? syntax::matches(argument.child(0).text(), table.visits) &&
                         argument.child(1).text() == name
                   : applies_its_first && argument == call.arguments.front() &&
                         argument.text() == name;
    });
}

struct FoundCall {
    const SourceFile* file = nullptr;
    const syntax::Call* call = nullptr;

    Evidence evidence(std::string_view message) const {
        return file->evidence(message, call->node);
    }
};

std::vector<FoundCall> calls_of(const Region& region, const std::string& name,
                                const Strings& outside) {
    std::vector<FoundCall> found;
    for (const SourceFile& file : source_files(region.answer)) {
        for (const syntax::Call& call : file.outline.calls()) {
            if ((call.name == name || call.receiver + "." + call.name == name ||
                 calls_for_each_item(call, name)) &&
                region.runs(file, call.node) &&
                !lies_within(region.answer, file, call.inside, outside)) {
                found.push_back({&file, &call});
            }
        }
    }
    return found;
}

/// A student who may not use the library's `sum` may well write one of that name.
bool may_be_a_namesake(const Region& region, const FoundCall& found, const std::string& name) {
    return found.call->name == name && !found.call->targets.empty() &&
           std::ranges::count(listed_subprograms(region.answer.context()), name) == 0;
}

}  // namespace

Finding ask_calls(const Region& region, const Strings& names, const Strings& outside) {
    Finding result = Finding::yes();
    for (const std::string& name : names) {
        Finding written = ask_written(region.answer, name);
        if (written.is_no() && written.evidence.source) {
            return written;  // A stub.
        }
        const std::string callee = callee_name(region.answer, name);
        const std::vector<FoundCall> calls = calls_of(region, callee, outside);
        if (calls.empty()) {
            const std::string where =
                outside.empty() ? "" : " outside `" + join(outside, "` and `") + "`";
            return unless_unreadable(
                region.answer, {callee},
                region.lacks(fmt::format("never calls `{}`{}", callee, where)));
        }
        result.evidence = calls.front().evidence("");
    }
    return result;
}

Finding ask_calls_never(const Region& region, const Strings& names) {
    Finding result = Finding::yes();
    for (const std::string& name : names) {
        for (const FoundCall& found : calls_of(region, name, {})) {
            if (!may_be_a_namesake(region, found, name)) {
                return wrong_line(
                    found.evidence(fmt::format("{} should not call `{}`.", region.title(), name)));
            }
            result = Finding::cannot_tell(found.evidence(fmt::format(
                "This calls a `{}` that you wrote. Your teacher will judge whether it may.",
                name)));
        }
    }
    return unless_unreadable(region.answer, names, std::move(result));
}

}  // namespace grader::check
