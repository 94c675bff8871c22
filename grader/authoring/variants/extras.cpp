
#include <algorithm>

#include "grader/authoring/variants/model.hpp"
#include "grader/base/pattern.hpp"
#include "grader/text/word_lists.hpp"

// Questions that pupils add of their own accord.

namespace grader::authoring::variants {
namespace {

/// Whether the program talks to a user, and only in its main part; and says nothing like
/// `own_words`, as one that already has such a question would.
bool has_room_for_question(const Model& model, const std::string& own_words) {
    const auto reads = [&](const syntax::Node& node) {
        return model.outline().does(syntax::Effect::reads_input, node);
    };
    const auto says = [&](const syntax::StringLiteral& literal) {
        return partial_match(
            literal.text, syntax::compiled(text::with_word_lists("(?i)\\b(" + own_words + ")\\b")));
    };
    const auto& main = model.main_part();
    return std::ranges::any_of(main, reads) &&
           std::ranges::none_of(syntax::string_literals(model.root()), says) &&
           std::ranges::none_of(model.root().children(), [&](const syntax::Node& above) {
               return model.table().is_script && above.end() <= main.front().begin() &&
                      reads(above);
           });
}

Rewrite with_prelude(const Model& model, syntax::Edit edit) {
    return {{{0, 0, model.phrase("prelude").value_or("")}, std::move(edit)}};
}

Rewrite asking_first(const Model& model, const std::string& phrase, const std::string& own_words) {
    const auto code = model.phrase(phrase);
    if (!code || !has_room_for_question(model, own_words)) {
        return {};
    }
    const syntax::Node& first = model.main_part().front();
    const std::size_t start = model.start_of(first);
    return with_prelude(model, {start, start, model.beside(first, *code) + "\n"});
}

/// Whether a second go would find a variable as the first one left it.
bool keeps_state(const Model& model) {
    const Strings assigned = syntax::assigned_in(model.root());
    const auto& main = model.main_part();
    return std::ranges::any_of(model.outline().variables(), [&](const syntax::Variable& one) {
        const bool lasts = one.scope == syntax::Variable::Scope::global || one.is_static ||
                           (one.scope == syntax::Variable::Scope::field && one.inside == nullptr &&
                            model.table().is_script);
        const bool is_set_anew = one.name_node.begin() >= main.front().begin() &&
                                 one.name_node.end() <= main.back().end() && !one.is_static;
        const bool is_plain = one.holds != syntax::ValueType::collection &&
                              one.holds != syntax::ValueType::dictionary && one.value &&
                              one.value.find({syntax::Role::call}).empty();
        return lasts && !is_set_anew && !is_constant_name(one.name) &&
               (!is_plain ||
                std::ranges::count(assigned, one.name) > (model.table().is_script ? 1 : 0));
    });
}

}  // namespace

Rewrite with_name_prompt(const Model& model) {
    return asking_first(model, "name", "name|{name_question}");
}

Rewrite with_menu(const Model& model) {
    return asking_first(model, "menu", "menu|{ways_out}");
}

Rewrite with_again(const Model& model) {
    const auto& main = model.main_part();
    const auto code = model.around("again", main);
    if (!code || !has_room_for_question(model, R"({replay}|{ways_out}|{wish}.*again|y/n)") ||
        keeps_state(model) || model.holds(model.text(), "ends_input")) {
        return {};
    }
    return with_prelude(model, {model.start_of(main.front()), model.end_of(main.back()),
                                model.beside(main.front(), *code)});
}

}  // namespace grader::authoring::variants
