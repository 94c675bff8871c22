#pragma once

#include <optional>
#include "grader/check/check.hpp"
#include "grader/text/menus.hpp"

namespace grader::check::conversation {

/// Something that a program may ask for: an entry of the rubric's `inputs:`.
struct Input {
    std::string name;
    Strings asked;          ///< Words or phrases, any of which marks a question as asking for it.
    Strings usually;        ///< What is typed, in turn, where a criterion gives no value.
    text::Choices choices;  ///< `one_of`: its values, which a menu may offer under other words.
    bool is_menu = false;   ///< Its choices are the program's actions, and not data.
    bool is_optional = false;  ///< Only a question that names it is taken to ask for it.
    /// It stands for a dialogue's `send`, which may test a spelling. Only a prompt changes that.
    bool is_as_sent = false;

    /// Whether the rubric shows this value to be one that a right program accepts.
    bool is_good(const std::string& value) const;
};
using Inputs = std::vector<Input>;

/// An input's name, for a message.
inline std::string in_prose(const std::string& input) {
    return replace_all(input, "_", " ");
}

/// Empty if the rubric has no `inputs:`.
const Inputs& inputs_of(const Context& context);

/// Null, after noting a fault at `where`, if there is none of that name.
const Input* read_input_name(const std::string& name, const yaml::Value& where,
                             const Context& context);

/// For each input by name, the values to type each time that it is asked for.
using Step = std::map<std::string, Strings>;

/// All that decides one conversation. A check may copy and change it to make a run for contrast.
struct Plan {
    /// `given:`, of which a map is one step and a list is several. There is always one. A step is
    /// over when the program asks for an input whose values it has used up, such as its menu.
    std::vector<Step> steps{Step{}};
    Setup setup;
    Strings collect;  ///< Files to bring back, as `sandbox::Run::collect`.
    /// `after:`, an earlier conversation whose files this one starts with.
    std::vector<Step> after;
    bool is_one_game = false;  ///< It ends when the program draws a new secret.
    /// `last_try:`, typed in place of the last value of its input that the program takes.
    Step last_try;
    /// It is about which values are taken, so a game that takes too few is played as it stands.
    bool tries_the_range = false;
    /// Lines to type whatever is asked, after which comes the input that is to match the draw. The
    /// driver sets them, and they are no part of the key.
    std::optional<Strings> opening;

    /// Equal for plans that give the same conversation.
    std::string key() const;
};

/// `inputs:`
void read_inputs(const yaml::Value& map, Context& context);

/// A value written as `given:` is. An absent one gives one empty step.
std::vector<Step> read_given(const yaml::Value& given, const Context& context);

/// `last_try:`, for an input that the plan's last step gives.
Step read_last_try(const yaml::Value& value, const Plan& plan, const Context& context);

}  // namespace grader::check::conversation
