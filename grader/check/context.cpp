#include "grader/check/context.hpp"

#include "grader/languages/registry.hpp"

namespace grader::check {

languages::BuildOptions Context::build_options(const languages::Language& language) const {
    const auto found = flags.find(language.name());
    return {.flags = found == flags.end() ? Strings{} : found->second, .limits = limits};
}

sandbox::View Context::view(const Strings& also_private) const {
    sandbox::View view{.hidden = private_paths};
    view.hidden.insert(view.hidden.end(), also_private.begin(), also_private.end());
    for (const languages::Language* language : languages::all_languages()) {
        const Strings paths = language->tool_paths();
        view.visible.insert(view.visible.end(), paths.begin(), paths.end());
    }
    return view;
}

}  // namespace grader::check
