#pragma once

#include "grader/check/check.hpp"
#include "grader/text/menus.hpp"

namespace grader::check::conversation {

/// Something that a program may ask for: an entry of the rubric's `inputs:`.
struct Input {
    std::string name;
    Strings asked;          ///< Words or phrases, any of which marks a question as asking for it.
    Strings usually;        ///< What is typed, in turn, where a criterion gives no value.
    text::Choices choices;  ///< `one_of`: its values, which a menu may offer under other words.
};
using Inputs = std::vector<Input>;

/// Empty if the rubric has no `inputs:`.
const Inputs& inputs_of(const Context& context);

/// For each input by name, the values to type each time that it is asked for.
using Step = std::map<std::string, Strings>;

/// All that decides one conversation. A check may copy and change it to make a run for contrast.
struct Plan {
    /// `given:`, of which a map is one step and a list is several. There is always one. A step is
    /// over when the program asks for an input whose values it has used up, such as its menu.
    std::vector<Step> steps{Step{}};
    Setup setup;
    Strings collect;  ///< Files to bring back, as `sandbox::Run::collect`.

    /// Equal for plans that give the same conversation.
    std::string key() const;
};

/// `inputs:`
void read_inputs(const yaml::Value& map, Context& context);

/// A value written as `given:` is. An absent one gives one empty step.
std::vector<Step> read_given(const yaml::Value& given, const Context& context);

}  // namespace grader::check::conversation
