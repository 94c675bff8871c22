#include "grader/languages/registry.hpp"

#include <map>

#include "grader/languages/c/c.hpp"
#include "grader/languages/csharp/csharp.hpp"
#include "grader/languages/executable/executable.hpp"
#include "grader/languages/java/java.hpp"
#include "grader/languages/prolog/prolog.hpp"
#include "grader/languages/python/python.hpp"

namespace grader::languages {

const std::vector<const Language*>& all_languages() {
    static const std::vector<const Language*> languages{
        &python(), &c(), &cpp(), &java(), &csharp(), &prolog(), &executable(),
    };
    return languages;
}

const Language* find_language(std::string_view name) {
    static const std::map<std::string, std::string> spellings{
        {"py", "python"}, {"python3", "python"}, {"python 3", "python"}, {"cxx", "cpp"},
        {"cs", "csharp"}, {"c-sharp", "csharp"}, {"swipl", "prolog"},    {"swi-prolog", "prolog"}};
    std::string wanted = lower(trim(name));
    if (const auto known = spellings.find(wanted); known != spellings.end()) {
        wanted = known->second;
    }
    for (const Language* language : all_languages()) {
        if (wanted == language->name() || wanted == lower(language->title())) {
            return language;
        }
    }
    return nullptr;
}

}  // namespace grader::languages
