#include "grader/similarity/fingerprints.hpp"

#include <algorithm>
#include <unordered_map>

namespace grader::similarity {
namespace {

enum class Trait { run, statement, literal, wording, nesting, block, shared_name };

constexpr std::size_t run_length = 4;
constexpr Print repeat_mask = 3;

Print print_from(Hash hash, Print repeat) {
    return (static_cast<Print>(hash) & ~repeat_mask) | repeat;
}

void add_trait(StatementPrints& statement, Trait trait, Hash hash) {
    statement.prints.push_back(print_from(mix(static_cast<Hash>(trait), hash), 0));
}

StatementPrints own_traits(const Tokens& tokens) {
    StatementPrints own;
    std::unordered_map<Hash, Hash> uses;
    for (const Token& token : tokens) {
        ++uses[token.name];
    }
    // A sum, since swapped operands may put the names that recur in another order.
    Hash recurrence = 0;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        const Token& token = tokens[at];
        own.shape = mix(own.shape, token.shape);
        own.exact = mix(own.exact, token.literal);
        recurrence += token.name != 0 ? mix(token.shape, uses[token.name]) : 0;
        if (token.literal != 0) {
            add_trait(own, Trait::literal, token.literal);
        }
        if (at + 1 >= run_length) {
            Hash run = 0;
            for (std::size_t back = 0; back < run_length; ++back) {
                run = mix(run, tokens[at - back].shape);
            }
            add_trait(own, Trait::run, run);
        }
    }
    own.shape = mix(own.shape, recurrence);
    own.exact = mix(own.exact, own.shape);
    add_trait(own, Trait::statement, own.shape);
    add_trait(own, Trait::wording, own.exact);
    return own;
}

/// Each statement with the one that holds it, and each compound statement with all that it holds.
void add_nesting(const NormalForm& form, std::vector<StatementPrints>& all) {
    std::vector<Hash> contents(form.size());
    for (std::size_t at = form.size(); at-- > 0;) {
        const Hash whole = mix(all[at].shape, contents[at]);
        if (contents[at] != 0) {
            add_trait(all[at], Trait::block, whole);
        }
        if (form[at].parent != Statement::no_parent) {
            const auto parent = static_cast<std::size_t>(form[at].parent);
            contents[parent] += whole;
            add_trait(all[at], Trait::nesting, mix(all[parent].shape, all[at].shape));
        }
    }
}

/// Chains the statements that use one name. The chain runs in the order of their hashes, so moving
/// a statement changes no link, and adding one breaks only one.
void add_shared_names(const NormalForm& form, std::vector<StatementPrints>& all) {
    struct Use {
        Hash name;
        Hash shape;
        std::size_t statement;
    };
    std::vector<Use> uses;
    for (std::size_t at = 0; at < form.size(); ++at) {
        for (const Token& token : form[at].tokens) {
            if (token.name != 0) {
                uses.push_back({token.name, all[at].shape, at});
            }
        }
    }
    std::ranges::sort(uses, {}, [](const Use& use) { return std::pair(use.name, use.shape); });
    for (std::size_t at = 1; at < uses.size(); ++at) {
        const Use& before = uses[at - 1];
        if (before.name == uses[at].name && before.shape != uses[at].shape) {
            add_trait(all[uses[at].statement], Trait::shared_name,
                      mix(before.shape, uses[at].shape));
        }
    }
}

void make_set(Prints& prints) {
    std::ranges::sort(prints);
    prints.erase(std::unique(prints.begin(), prints.end()), prints.end());
}

}  // namespace

float strength_of(Print print) {
    return 1.0F / static_cast<float>(1 + (print & repeat_mask));
}

std::vector<StatementPrints> prints_by_statement(const NormalForm& form) {
    std::vector<StatementPrints> all;
    all.reserve(form.size());
    for (const Statement& statement : form) {
        all.push_back(own_traits(statement.tokens));
    }
    add_nesting(form, all);
    add_shared_names(form, all);
    return all;
}

Prints prints_of(const NormalForm& form) {
    Prints every;
    for (const StatementPrints& statement : prints_by_statement(form)) {
        every.insert(every.end(), statement.prints.begin(), statement.prints.end());
    }
    std::ranges::sort(every);
    Prints prints;
    Print repeat = 0;
    for (std::size_t at = 0; at < every.size(); ++at) {
        repeat = at > 0 && every[at] == every[at - 1] ? repeat + 1 : 0;
        if (repeat <= repeat_mask) {
            prints.push_back(print_from(every[at], repeat));
        }
    }
    make_set(prints);
    prints.shrink_to_fit();
    return prints;
}

}  // namespace grader::similarity
