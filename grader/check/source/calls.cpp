#include <fmt/core.h>

#include <algorithm>

#include "grader/check/source/questions.hpp"

namespace grader::check {
namespace {

/// The student's name for a subprogram, or else the name itself, which may be a library's.
std::string callee_name(Answer& answer, const std::string& name) {
    const FoundSubprogram found = find_subprogram(answer, name);
    return found ? found.subprogram->name : name;
}

/// Whether code lies in one of these subprograms, or in a helper that only they use.
bool lies_within(Answer& answer, const SourceFile& file, const source::Subprogram* inside,
                 const Strings& names) {
    return inside != nullptr && std::ranges::any_of(names, [&](const std::string& name) {
               const FoundSubprogram outer = find_subprogram(answer, name);
               const auto belongs = [&](const source::Subprogram* one) {
                   return one != nullptr &&
                          (one == outer.subprogram || file.outline.reaches(outer.subprogram, *one));
               };
               return outer.file == &file && belongs(inside) &&
                      (inside == outer.subprogram ||
                       std::ranges::all_of(file.outline.calls(), [&](const source::Call& call) {
                           return call.name != inside->name || belongs(call.inside);
                       }));
           });
}

std::optional<Evidence> first_call(const Region& region, const std::string& name,
                                   const Strings& outside) {
    for (const SourceFile& file : source_files(region.answer)) {
        for (const source::Call& call : file.outline.calls()) {
            if ((call.name == name || call.receiver + "." + call.name == name) &&
                region.holds(file, call.inside) &&
                !lies_within(region.answer, file, call.inside, outside)) {
                return file.evidence("", call.node);
            }
        }
    }
    return std::nullopt;
}

}  // namespace

Finding ask_calls(const Region& region, const Strings& names, const Strings& outside) {
    Finding result = Finding::yes();
    for (const std::string& name : names) {
        Finding written = ask_subprogram(region.answer, name);
        if (written.is_no() && written.evidence.source) {
            return written;  // A stub.
        }
        const std::string callee = callee_name(region.answer, name);
        const std::optional<Evidence> call = first_call(region, callee, outside);
        if (!call) {
            const std::string where =
                outside.empty() ? "" : " outside `" + join(outside, "` and `") + "`";
            return unless_unreadable(
                region.answer, {callee},
                region.lacks(fmt::format("never calls `{}`{}", callee, where)));
        }
        result.evidence = *call;
    }
    return result;
}

Finding ask_calls_never(const Region& region, const Strings& names) {
    for (const std::string& name : names) {
        if (std::optional<Evidence> call = first_call(region, name, {})) {
            call->message = fmt::format("{} should not call `{}`.", region.title(), name);
            return Finding::no(*call);
        }
    }
    return unless_unreadable(region.answer, names, Finding::yes());
}

}  // namespace grader::check
