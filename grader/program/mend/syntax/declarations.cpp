#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <set>

#include "grader/base/pattern.hpp"
#include "grader/base/text.hpp"
#include "grader/languages/common/rewrite.hpp"
#include "grader/program/mend/repairs.hpp"

namespace grader::mend {
namespace {

void add_import(const CodeLines& listing, int faulty, Candidates& candidates) {
    static const RE2 heading(R"(^(#|package\b|$))");
    const auto& [names, statement] = listing.traits().usual_import;
    if (contains(listing.mask(), statement) || !partial_match(listing[faulty].mask, RE2(names))) {
        return;
    }
    int first = 0;
    while (first < faulty && partial_match(listing[first].mask, heading)) {
        ++first;
    }
    candidates.push_back(with_prefix(
        listing, first, statement,
        {"missing_import", fmt::format("The program needs `{}` at its top.", statement)}));
}

void add_statics(const CodeLines& listing, const syntax::Outline& outline, int faulty,
                 Candidates& candidates) {
    const auto offer = [&](const std::string& name, const syntax::Node& declaration) {
        if (partial_match(listing[faulty].mask,
                          RE2("(^|[^.])\\b" + RE2::QuoteMeta(name) + "\\b"))) {
            candidates.push_back(with_prefix(
                listing, declaration.line() - 1, "static",
                {"missing_static",
                 fmt::format("`{}` must be `static` for a static method to use it.", name)}));
        }
    };
    for (const syntax::Subprogram& subprogram : outline.subprograms()) {
        if (!subprogram.is_static && subprogram.parent == nullptr &&
            subprogram.node.line() != faulty + 1) {
            offer(subprogram.name, subprogram.node);
        }
    }
    for (const syntax::Variable& variable : outline.variables()) {
        if (!variable.is_static && variable.scope == syntax::Variable::Scope::field) {
            offer(variable.name, variable.declaration);
        }
    }
}

/// `best_name` for `bestName`, or `totl` for `total`; but `num2` is not `num1`.
bool is_misspelling_of(const std::string& word, const std::string& name) {
    const std::string written = lower(replace_all(word, "_", ""));
    const std::string meant = lower(replace_all(name, "_", ""));
    const std::size_t allowed = std::min(written.size(), meant.size()) / 4;
    return word != name && edit_distance(written, meant) <= std::min<std::size_t>(allowed, 2) &&
           std::isdigit(static_cast<unsigned char>(word.back())) == 0 &&
           std::isdigit(static_cast<unsigned char>(name.back())) == 0;
}

/// A word that other lines use too may be a variable that was never declared.
void add_spellings(const CodeLines& listing, const syntax::Outline& outline, int faulty,
                   Candidates& candidates) {
    std::set<std::string> names;
    for (const syntax::Variable& variable : outline.variables()) {
        names.insert(variable.name);
    }
    for (const syntax::Subprogram& subprogram : outline.subprograms()) {
        names.insert(subprogram.name);
    }
    static const RE2 any_word(R"(\b([A-Za-z_]\w*))");
    const CodeLines::Line& line = listing[faulty];
    const Strings words = languages::all_matches(line.mask, any_word);
    const Strings everywhere = languages::all_matches(listing.mask(), any_word);
    for (const std::string& word : words) {
        const auto fits = [&](const std::string& name) { return is_misspelling_of(word, name); };
        if (names.contains(word) || std::ranges::count_if(names, fits) != 1 ||
            std::ranges::count(everywhere, word) != std::ranges::count(words, word)) {
            continue;
        }
        const std::string& name = *std::ranges::find_if(names, fits);
        candidates.push_back(
            {faulty,
             line.with(rewritten(line.code, listing.traits(), RE2("\\b" + word + "\\b"), name)),
             {{"misspelt_name", fmt::format("Elsewhere you spell `{}` as `{}`.", word, name)}}});
    }
}

}  // namespace

Candidate with_prefix(const CodeLines& listing, int index, const std::string& prefix, Slip slip) {
    return {index, listing[index].with(prefix + " " + listing[index].code), {std::move(slip)}};
}

Candidates joined(std::initializer_list<Candidates> lists) {
    Candidates all;
    for (const Candidates& list : lists) {
        all.insert(all.end(), list.begin(), list.end());
    }
    return all;
}

Candidates exit_candidates(const CodeLines& listing, const syntax::Outline& outline, int faulty) {
    using syntax::Role;
    static const RE2 leaves(R"(break;?|return\b[^;]*)");
    const CodeLines::Line& line = listing[faulty];
    const int above = listing.neighbour(faulty, -1) + 1;
    const syntax::Node root = outline.tree().root();
    const auto holders = line.code.starts_with("break")
                             ? root.find({Role::loop})
                             : root.find({Role::subprogram, Role::lambda});
    if (!full_match(line.mask, leaves) ||
        std::ranges::any_of(holders, [&](const syntax::Node& holder) {
            return holder.line() <= above && above <= holder.last_line();
        })) {
        return {};
    }
    return {{faulty,
             line.with(listing.traits().exit_statement),
             {{"nothing_to_leave",
               "`break` works only inside a loop, and `return` only inside a subprogram."}}}};
}

Candidates declaration_candidates(const CodeLines& listing, const syntax::Outline& outline,
                                  int faulty) {
    Candidates candidates;
    add_import(listing, faulty, candidates);
    if (listing.traits().has_static_methods) {
        add_statics(listing, outline, faulty, candidates);
    }
    // A script's own names are not checked until it runs.
    if (!outline.tree().table().is_script) {
        add_spellings(listing, outline, faulty, candidates);
    }
    return candidates;
}

}  // namespace grader::mend
