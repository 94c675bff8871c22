#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "grader/base/text.hpp"
#include "grader/program/mend/syntax/candidate.hpp"
#include "grader/syntax/outline.hpp"

namespace grader::mend {
namespace {

Candidate with_prefix(const Listing& listing, int index, const std::string& prefix, Slip slip) {
    return {index, listing[index].with(prefix + " " + listing[index].code), {std::move(slip)}};
}

void add_import(const Listing& listing, int faulty, Candidates& candidates) {
    static const RE2 cpp_names(R"((^|[^:])\b(cout|cin|endl|string|vector)\b)");
    static const RE2 java_names(R"(\b(Scanner|ArrayList|List|HashMap|Map|Random|Arrays)\b)");
    static const RE2 csharp_names(R"(\b(Console|Convert|Environment)\b)");
    static const RE2 heading(R"(^(#|package\b|$))");
    const Grammar grammar = listing.grammar();
    const auto& [names, statement] =
        grammar == Grammar::cpp    ? std::pair(&cpp_names, "using namespace std;")
        : grammar == Grammar::java ? std::pair(&java_names, "import java.util.*;")
                                   : std::pair(&csharp_names, "using System;");
    if (!RE2::PartialMatch(listing[faulty].mask, *names) || contains(listing.mask(), statement)) {
        return;
    }
    int first = 0;
    while (first < faulty && RE2::PartialMatch(listing[first].mask, heading)) {
        ++first;
    }
    candidates.push_back(with_prefix(
        listing, first, statement,
        {"missing_import", fmt::format("The program needs `{}` at its top.", statement)}));
}

void add_prototypes(const Listing& listing, const syntax::Outline& outline, int faulty,
                    Candidates& candidates) {
    for (const syntax::Call& call : outline.calls()) {
        if (call.node.line() != faulty + 1 || call.inside == nullptr) {
            continue;
        }
        for (const syntax::Subprogram* later : outline.targets(call)) {
            if (later->begin > call.node.begin() && later->owner.empty() && !later->is_lambda) {
                const std::string header = replace_all(
                    listing.mask().substr(later->begin, later->body.begin() - later->begin), "\n",
                    " ");
                candidates.push_back(with_prefix(
                    listing, call.inside->node.line() - 1, fmt::format("{};", trim(header)),
                    {"used_before_defined",
                     fmt::format(
                         "`{}` is called above its definition. Move it up, or declare it first.",
                         later->name)}));
            }
        }
    }
}

void add_statics(const Listing& listing, const syntax::Outline& outline, int faulty,
                 Candidates& candidates) {
    const auto offer = [&](const std::string& name, const syntax::Node& declaration) {
        if (RE2::PartialMatch(listing[faulty].mask,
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

/// `break` with no loop, or Python's `return` with no function, is meant to end the program.
void add_exit(const Listing& listing, const syntax::Outline& outline, int faulty,
              Candidates& candidates) {
    static const RE2 leaves(R"(break;?|return\b[^;]*)");
    const Listing::Line& line = listing[faulty];
    const int above = listing.neighbour(faulty, -1) + 1;
    const syntax::Node root = outline.tree().root();
    const auto holders =
        line.code.starts_with("break") ? syntax::loops(root) : root.find({"function_definition"});
    if (RE2::FullMatch(line.mask, leaves) &&
        std::ranges::none_of(holders, [&](const syntax::Node& holder) {
            return holder.line() <= above && above <= holder.last_line();
        })) {
        static const std::map<Grammar, std::string> exits{
            {Grammar::python, "exit()"},
            {Grammar::cpp, "return 0;"},
            {Grammar::java, "System.exit(0);"},
            {Grammar::csharp, "System.Environment.Exit(0);"}};
        candidates.push_back(
            {faulty,
             line.with(exits.at(listing.grammar())),
             {{"nothing_to_leave",
               "`break` works only inside a loop, and `return` only inside a subprogram."}}});
    }
}

}  // namespace

Candidates declaration_candidates(const Listing& listing, int faulty) {
    Candidates candidates;
    const syntax::Outline outline(syntax::Tree(listing.grammar(), listing.text()));
    add_exit(listing, outline, faulty, candidates);
    if (listing.grammar() == Grammar::python) {
        return candidates;
    }
    add_import(listing, faulty, candidates);
    if (listing.grammar() == Grammar::cpp) {
        add_prototypes(listing, outline, faulty, candidates);
    } else {
        add_statics(listing, outline, faulty, candidates);
    }
    return candidates;
}

}  // namespace grader::mend
