#include "grader/kinds/conversation/driver.hpp"

#include <algorithm>

#include "grader/check/wording.hpp"
#include "grader/program/user.hpp"

namespace grader::check::conversation {

Played drive(Answer& answer, const sandbox::Run& run, const Plan& plan) {
    const Inputs& inputs = inputs_of(answer.context());
    program::User user(answer.sandbox(), run);
    Played played;
    std::size_t step = 0;
    std::map<std::string, std::size_t> used;
    while (user.turn().waits() && played.ending == Played::Ending::exited) {
        const std::string question = text::last_line_of(user.screen());
        const auto input = std::ranges::find_if(inputs, [&](const Input& one) {
            return std::ranges::any_of(
                one.asked, [&](auto& word) { return contains(lower(question), lower(word)); });
        });
        if (input == inputs.end()) {
            if (user.prompt().restarts) {
                played.ending = Played::Ending::offered_again;
            } else if (user.may_reply() && user.prompt().kind > text::Prompt::Kind::data) {
                user.reply_in_passing();
            } else {
                played.ending = Played::Ending::unplaced;
                played.gaps.push_back("The grader did not know how to answer " +
                                      in_quotes(question) + ", so your teacher will look.");
            }
            continue;
        }
        const auto given = plan.steps[step].find(input->name);
        const Strings& values = given == plan.steps[step].end() ? input->usually : given->second;
        if (std::size_t& count = used[input->name]; count < values.size()) {
            const std::string& value = values[count++];
            played.exchanges.push_back({input->name, value, value, question, "", "", step});
            user.type({value});
        } else if (step + 1 < plan.steps.size()) {
            ++step;
            used.clear();
        } else {
            played.ending = Played::Ending::asking;
            played.asking_for = input->name;
        }
    }
    played.opening = user.turns().front();
    for (std::size_t index = 0; index < played.exchanges.size(); ++index) {
        Exchange& exchange = played.exchanges[index];
        exchange.reply = user.turns()[index + 1];
        const bool asks = index + 1 < played.exchanges.size() || user.turn().waits();
        exchange.said =
            exchange.reply.substr(0, asks ? exchange.reply.rfind('\n') + 1 : exchange.reply.size());
    }
    played.record = user.record();
    played.channel = user.channel();
    played.mishap = answer.mishap(user.turn(), plan.setup.limits);
    if (played.mishap) {
        played.ending = Played::Ending::mishap;
        played.mishap->evidence.conversation = played.record;
    }
    played.files = user.finish();
    return played;
}

}  // namespace grader::check::conversation
