#include <fmt/format.h>

#include <algorithm>

#include "grader/base/pattern.hpp"
#include "grader/base/text.hpp"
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
    return candidates;
}

}  // namespace grader::mend
