#include "grader/languages/registry.hpp"

#include "grader/base/lists.hpp"
#include "grader/languages/c/c.hpp"
#include "grader/languages/csharp/csharp.hpp"
#include "grader/languages/executable.hpp"
#include "grader/languages/java/java.hpp"
#include "grader/languages/javascript/javascript.hpp"
#include "grader/languages/prolog/prolog.hpp"
#include "grader/languages/python/python.hpp"

namespace grader::languages {

const std::vector<const Language*>& all_languages() {
    static const std::vector<const Language*> languages{
        &python(), &c(), &cpp(), &java(), &csharp(), &javascript(), &prolog(), &executable(),
    };
    return languages;
}

const Language* find_language(std::string_view name) {
    const std::string wanted = lower(trim(name));
    for (const Language* language : all_languages()) {
        if (wanted == language->name() || wanted == lower(language->title()) ||
            is_among(wanted, language->other_names())) {
            return language;
        }
    }
    return nullptr;
}

const Language& default_language() {
    return python();
}

}  // namespace grader::languages
