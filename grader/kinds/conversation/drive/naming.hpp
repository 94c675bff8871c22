#pragma once

#include "grader/kinds/conversation/drive/script.hpp"
#include "grader/text/questions.hpp"

namespace grader::check::conversation {

/// What a question says that it asks for.
struct Named {
    Asked inputs;             ///< Several if it asks for them on one line, in its own order.
    bool by_choices = false;  ///< It offers the input's values, as a menu does.
    bool by_remark = false;   ///< Only a line that asks nothing names it.
    bool by_memory = false;   ///< It was answered so before.
    bool is_telling =
        false;  ///< The request itself names it, by more than a word such as "number".
};

/// Of inputs that fit as well, `refused` comes first if it is given, and then those still to come.
Named inputs_named(const text::Question& question, const Script& script, const Input* refused,
                   const text::Vocabulary& vocabulary);

/// Whether its values are yes and no, or true and false.
bool takes_yes_or_no(const Input& input, const Strings& values);
/// Whether such an input is still to come.
bool awaits_yes_or_no(const Script& script);

}  // namespace grader::check::conversation
