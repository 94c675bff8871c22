#include "grader/languages/registry.hpp"

#include "grader/base/lists.hpp"
#include "grader/languages/c/c.hpp"
#include "grader/languages/csharp/csharp.hpp"
#include "grader/languages/executable.hpp"
#include "grader/languages/java/java.hpp"
#include "grader/languages/prolog/prolog.hpp"
#include "grader/languages/python/python.hpp"
#include "grader/syntax/tree.hpp"

namespace grader::languages {

const std::vector<const Language*>& all_languages() {
    static const std::vector<const Language*> languages{
        &python(), &c(), &cpp(), &java(), &csharp(), &prolog(), &executable(),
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

namespace grader::syntax {

const Syntax& syntax_of(Grammar grammar) {
    const Strings names{"python", "cpp", "java", "csharp"};
    return *languages::find_language(names.at(static_cast<std::size_t>(grammar)))->syntax();
}

std::optional<Grammar> grammar_of(std::string_view name) {
    const languages::Language* language = languages::find_language(name);
    for (const Grammar grammar : {Grammar::python, Grammar::cpp, Grammar::java, Grammar::csharp}) {
        if (language != nullptr && language->syntax() == &syntax_of(grammar)) {
            return grammar;
        }
    }
    return std::nullopt;
}

Grammar Tree::grammar() const {
    if (&syntax() == &languages::python_syntax()) {
        return Grammar::python;
    }
    if (&syntax() == &languages::java_syntax()) {
        return Grammar::java;
    }
    return &syntax() == &languages::csharp_syntax() ? Grammar::csharp : Grammar::cpp;
}

}  // namespace grader::syntax
