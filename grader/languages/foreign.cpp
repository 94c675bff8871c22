
#include <memory>

#include "grader/base/lists.hpp"
#include "grader/base/pattern.hpp"
#include "grader/languages/candidates.hpp"
#include "grader/languages/common/paths.hpp"
#include "grader/languages/registry.hpp"

namespace grader::languages {
namespace {

struct Foreign {
    std::string title;
    Strings extensions;
    std::unique_ptr<RE2> sign;  ///< Null if it has none.
};

const std::vector<Foreign>& foreign_languages() {
    static const std::vector<Foreign> languages = [] {
        const RE2 entry(R"(([^#:][^:]*):((?: \.\w+)+) ?(.*))");
        std::vector<Foreign> all;
        for (const std::string& line : lines_of(language_asset("assets/foreign.txt").content)) {
            std::string title;
            std::string extensions;
            std::string sign;
            if (full_match(line, entry, &title, &extensions, &sign) &&
                find_language(title) == nullptr) {
                all.push_back({title, split(trim(extensions), ' '),
                               sign.empty() ? nullptr : std::make_unique<RE2>(sign)});
            }
        }
        return all;
    }();
    return languages;
}

}  // namespace

std::optional<std::string> foreign_by_name(const File& file) {
    for (const Foreign& language : foreign_languages()) {
        if (is_among(extension_of(file.path), language.extensions)) {
            return language.title;
        }
    }
    return std::nullopt;
}

std::optional<std::string> foreign_by_content(const File& file) {
    for (const Foreign& language : foreign_languages()) {
        if (language.sign && partial_match(file.content, *language.sign)) {
            return language.title;
        }
    }
    return std::nullopt;
}

}  // namespace grader::languages
