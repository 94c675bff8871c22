#include "grader/check/context.hpp"

#include "grader/base/lists.hpp"
#include "grader/languages/registry.hpp"

namespace grader::check {

languages::BuildOptions Context::build_options(const languages::Language& language) const {
    const auto found = flags.find(language.name());
    return {.flags = found == flags.end() ? Strings{} : found->second, .limits = limits};
}

sandbox::View Context::view(const Strings& also_private) const {
    sandbox::View view{.hidden = private_paths};
    append(view.hidden, also_private);
    for (const languages::Language* language : languages::all_languages()) {
        append(view.visible, language->tool_paths());
    }
    return view;
}

}  // namespace grader::check
