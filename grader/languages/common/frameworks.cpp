#include "grader/languages/common/frameworks.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "grader/base/error.hpp"
#include "grader/languages/common/rewrite.hpp"
#include "grader/languages/common/tools.hpp"
#include "grader/syntax/outline.hpp"

namespace grader::languages {
namespace {

using syntax::Role;

struct Span {
    std::size_t begin = 0;
    std::size_t end = 0;
};

/// With the comments that stand directly above it or after it on its last line.
Span with_comments(const syntax::Tree& tree, Span span) {
    const std::string_view text = tree.text();
    const std::vector<syntax::Node> comments = tree.root().find({Role::comment});
    for (auto one = comments.rbegin(); one != comments.rend(); ++one) {
        if (one->begin() >= span.end &&
            text.substr(span.end, one->begin() - span.end).find_first_not_of(" \t") ==
                std::string_view::npos) {
            span.end = one->end();
        } else if (one->end() <= span.begin &&
                   trim(text.substr(one->end(), span.begin - one->end())).empty()) {
            span.begin = one->begin();
        }
    }
    return span;
}

std::string without_spans(const syntax::Tree& tree, const std::vector<Span>& spans) {
    std::vector<syntax::Edit> edits;
    for (const Span& span : spans) {
        const Span whole = with_comments(tree, span);
        edits.push_back(blanking(tree.text(), whole.begin, whole.end));
        // An indented block cannot be empty.
        if (tree.table().blocks_are_indented) {
            const std::string_view before = std::string_view(tree.text()).substr(0, span.begin);
            const std::size_t line_start = before.find_last_of('\n') + 1;
            edits.back() = blanking(tree.text(), span.begin, whole.end);
            edits.back().text.insert(0, line_start == span.begin ? "" : "...");
            if (whole.begin < line_start) {
                edits.push_back(blanking(tree.text(), whole.begin, line_start));
            }
        }
    }
    return syntax::apply_edits(tree.text(), edits);
}

std::size_t count_of_word(std::string_view text, const std::string& word) {
    return all_matches(text, RE2(R"(\b()" + RE2::QuoteMeta(word) + R"()\b)")).size();
}

/// The definitions that the whole file used, and that what is left of it does not.
std::vector<Span> orphans_in(const syntax::Outline& rest, const std::string& whole,
                             const std::vector<SuiteTest>& tests) {
    const std::string_view text = rest.tree().text();
    std::vector<Span> orphans;
    const auto consider = [&](const std::string& name, Span span) {
        const std::size_t own = count_of_word(text.substr(span.begin, span.end - span.begin), name);
        const bool is_a_test = std::ranges::any_of(
            tests, [&](const SuiteTest& test) { return ("." + test.name).ends_with("." + name); });
        if (!is_a_test && count_of_word(text, name) == own && count_of_word(whole, name) > own) {
            orphans.push_back(span);
        }
    };
    for (const syntax::Subprogram& one : rest.subprograms()) {
        if (one.parent == nullptr && !one.is_constructor && !one.is_implicit) {
            consider(one.name, {one.begin, one.end});
        }
    }
    for (const syntax::Variable& one : rest.variables()) {
        const auto shares_it = std::ranges::count(rest.variables(), one.declaration,
                                                  &syntax::Variable::declaration) > 1;
        if (one.inside == nullptr && one.value && !shares_it) {
            consider(one.name, {one.declaration.begin(), one.declaration.end()});
        }
    }
    return orphans;
}

}  // namespace

std::string Extra::cure() const {
    return how_to_install(title, package);
}

void Extra::require() const {
    if (!is_installed) {
        throw GraderFault(cure());
    }
}

syntax::Edit blanking(std::string_view text, std::size_t begin, std::size_t end) {
    const auto lines = std::ranges::count(text.substr(begin, end - begin), '\n');
    return {begin, end, std::string(static_cast<std::size_t>(lines), '\n')};
}

std::string with_only(const Language& language, const File& file, const Strings& tests) {
    const Frameworks& frameworks = *language.frameworks();
    std::vector<syntax::Edit> enabling;
    for (const SuiteTest& test : frameworks.tests_in(file)) {
        std::ranges::copy(test.disablers, std::back_inserter(enabling));
    }
    const File enabled{file.path, syntax::apply_edits(file.content, enabling)};
    const std::vector<SuiteTest> all = frameworks.tests_in(enabled);
    std::vector<Span> unwanted;
    for (const SuiteTest& test : all) {
        if (std::ranges::none_of(all, [&](const SuiteTest& other) {
                return other.begin == test.begin && is_among(other.name, tests);
            })) {
            unwanted.push_back({test.begin, test.end});
        }
    }
    std::string text = enabled.content;
    while (!unwanted.empty()) {
        const std::string before = text;
        text = without_spans({*language.syntax(), before}, unwanted);
        unwanted = text == before
                       ? std::vector<Span>()
                       : orphans_in(syntax::Outline({*language.syntax(), text}), before, all);
    }
    return text;
}

}  // namespace grader::languages
