#include "grader/kinds/conversation/drive/script.hpp"

#include <algorithm>

namespace grader::check::conversation {
namespace {

bool chooses_in(const Step& step, const Inputs& inputs) {
    return std::ranges::any_of(
        inputs, [&](const Input& input) { return input.is_menu && step.contains(input.name); });
}

}  // namespace

bool Script::next_step_chooses() const {
    return has_next_step() && chooses_in(steps_[step_ + 1], inputs_);
}

void Script::advance() {
    std::ranges::copy(untyped_in_step(), std::back_inserter(passed_over_));
    used_.clear();
    ++step_;
}

const Strings& Script::values(const Input& input) const {
    const auto given = steps_[step_].find(input.name);
    return given == steps_[step_].end() ? input.usually : given->second;
}

std::size_t Script::used(const Input& input) const {
    const auto count = used_.find(input.name);
    return count == used_.end() ? 0 : count->second;
}

const std::string& Script::take(const Input& input) {
    if (left(input) > 0) {
        ++used_[input.name];
    }
    return values(input).at(used(input) - 1);
}

Asked Script::pending() const {
    // Under a menu's action, the usual values are mostly for other actions.
    const Step& step = steps_[step_];
    const bool only_given = chooses_in(step, inputs_);
    Asked found;
    for (const Input& input : inputs_) {
        if (left(input) > 0 && (step.contains(input.name) || !(only_given || input.is_optional))) {
            found.push_back(&input);
        }
    }
    std::ranges::stable_sort(found, {}, [&](const Input* input) {
        return std::pair(used(*input) > 0, !input->is_menu);
    });
    return found;
}

std::vector<std::pair<std::string, std::string>> Script::untyped_in_step() const {
    std::vector<std::pair<std::string, std::string>> found;
    for (const Input& input : inputs_) {
        for (std::size_t at = used(input);
             steps_[step_].contains(input.name) && at < values(input).size(); ++at) {
            found.emplace_back(input.name, values(input)[at]);
        }
    }
    return found;
}

std::vector<std::pair<std::string, std::string>> Script::untyped() const {
    Script rest = *this;
    while (rest.has_next_step()) {
        rest.advance();
    }
    std::ranges::copy(rest.untyped_in_step(), std::back_inserter(rest.passed_over_));
    return rest.passed_over_;
}

}  // namespace grader::check::conversation
