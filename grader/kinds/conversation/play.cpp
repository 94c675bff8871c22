#include "grader/kinds/conversation/play.hpp"

#include <algorithm>
#include <utility>

#include "grader/base/lists.hpp"
#include "grader/kinds/conversation/driver.hpp"
#include "grader/kinds/conversation/unsaid.hpp"
#include "grader/text/tokens.hpp"

namespace grader::check::conversation {
namespace {

/// Starts the program a second time, with the files that `plan.after` left.
Played drive_again(Answer& answer, sandbox::Run run, const Plan& plan) {
    const Plan earlier{.steps = plan.after, .setup = plan.setup, .collect = {"*"}};
    const Played& first = play(answer, earlier);
    for (const File& left : first.files) {
        const auto old = std::ranges::find(run.files, left.path, &File::path);
        (old == run.files.end() ? run.files.emplace_back(left) : *old).content = left.content;
    }
    Played played = drive(answer, run, plan);
    append(played.gaps, first.gaps);
    if (!first.stopped() && !first.mishap) {
        played.gaps.emplace_back(
            "But its first run had not ended and may save later, so your teacher will look.");
    }
    return played;
}

/// The number that has gone down by one in each of the last replies; 0 if there is none.
std::size_t tries_left(const Played& played) {
    constexpr double most = 200;
    const std::vector<Exchange>& all = played.exchanges;
    const auto shows = [&](std::size_t back, double number) {
        return all.size() > back &&
               std::ranges::count(text::numbers_in(all[all.size() - 1 - back].reply), number) > 0;
    };
    for (const double left : text::numbers_in(all.empty() ? "" : all.back().reply)) {
        if (left >= 1 && left <= most && shows(1, left + 1) && shows(2, left + 2)) {
            return static_cast<std::size_t>(left);
        }
    }
    return 0;
}

/// A game that is still counting its tries down, or whose code tells of a loss, gets the last value
/// again, until it is over.
Played to_its_end(Answer& answer, const sandbox::Run& run, Plan plan, Played played) {
    constexpr std::size_t most_hidden = 100;
    Step& step = plan.steps.back();
    if (!step.contains(played.asking_for) || played.exchanges.empty() ||
        is_among(played.exchanges.back().value, plan.setup.chance.numbers)) {
        return played;
    }
    std::size_t left = tries_left(played);
    if (left == 0 && !answer.variant().is_try() && has_words_for(answer, "lost")) {
        left = most_hidden;
    }
    if (left == 0) {
        return played;
    }
    Strings& values = step[played.asking_for];
    values.resize(values.size() + left, played.exchanges.back().value);
    Played longer = drive(answer, run, plan);
    return longer.stopped() ? longer : played;
}

Plan with_last_try(Answer& answer, Plan plan) {
    const Step last = std::exchange(plan.last_try, {});
    const std::string& input = last.begin()->first;
    const Played& whole = play(answer, plan);
    Strings& values = plan.steps.back()[input];
    values.clear();
    for (const Exchange& one : whole.exchanges) {
        if (one.input == input && one.step + 1 == plan.steps.size()) {
            values.push_back(one.value);
        }
    }
    values.resize(std::max<std::size_t>(values.size(), 1));
    values.back() = last.begin()->second.front();
    return plan;
}

/// A rubric may give an empty file to mean "no records yet". A program that saves in a format of
/// its own, such as JSON, never meets one.
void doubt_crash_on_empty_file(Answer& answer, sandbox::Run run, const Plan& plan, Played& played) {
    const auto is_empty = [&](const File& file) {
        return file.content.empty() &&
               std::ranges::count(plan.setup.files, file.path, &File::path) > 0;
    };
    if (played.mishap && played.exchanges.empty() && !played.untyped.empty() &&
        std::erase_if(run.files, is_empty) > 0) {
        if (Played without = drive(answer, run, plan);
            !without.mishap && !without.exchanges.empty()) {
            played.gaps.emplace_back(
                "But it works if the empty file is not there at all, so your teacher will look.");
        }
    }
}

/// A refusal throws doubt on a guess at what was asked. The guess stands if the same question takes
/// the input's usual value with no such doubt.
void confirm_guess(Answer& answer, const sandbox::Run& run, Plan plan, Played& played) {
    if (played.gaps.size() != 1 || played.exchanges.size() != 1 || plan.steps.size() != 1 ||
        !contains(played.gaps.front(), "what is asked for at")) {
        return;
    }
    const Exchange& guessed = played.exchanges.front();
    const Inputs& inputs = inputs_of(answer.context());
    const auto input = std::ranges::find(inputs, guessed.input, &Input::name);
    if (input == inputs.end() || input->usually.empty()) {
        return;
    }
    plan.steps.front()[input->name] = input->usually;
    const Played usual = drive(answer, run, plan);
    if (usual.gaps.empty() && !usual.mishap && !usual.exchanges.empty() &&
        usual.exchanges.front().input == guessed.input &&
        usual.exchanges.front().prompt == guessed.prompt) {
        played.gaps.clear();
        played.unknown_prompts.clear();
    }
}

const Played& play_once(Answer& answer, const Plan& plan) {
    return answer.shared<Played>(plan.key(), [&] {
        if (auto obstacle = answer.obstacle()) {
            return Played{.ending = Played::Ending::mishap, .mishap = std::move(obstacle)};
        }
        sandbox::Run run = answer.run_of(answer.build().program, plan.setup);
        run.collect = plan.collect;
        Played played =
            plan.after.empty() ? drive(answer, run, plan) : drive_again(answer, run, plan);
        confirm_guess(answer, run, plan, played);
        doubt_crash_on_empty_file(answer, run, plan, played);
        if (plan.is_one_game && plan.after.empty()) {
            played = to_its_end(answer, run, plan, std::move(played));
        }
        return played;
    });
}

/// The conversation, and then another for what is left of the plan, and so on.
Played with_restarts(Answer& answer, Plan plan, int runs_left) {
    Played played = play_once(answer, plan);
    if (!played.stopped() || played.untyped.empty() || played.exchanges.empty() || runs_left == 0) {
        return played;
    }
    std::size_t first = played.exchanges.back().step;
    bool has_more = false;
    for (auto& [input, values] : plan.steps[first]) {
        const auto used = std::ranges::count_if(played.exchanges, [&, name = input](auto& one) {
            return one.step == first && one.input == name;
        });
        if (used > 0 && used < std::ssize(values)) {
            values.erase(values.begin(), values.begin() + used);
            has_more = true;
        }
    }
    first += has_more ? 0 : 1;
    if (first == plan.steps.size()) {
        return played;
    }
    plan.steps.erase(plan.steps.begin(), plan.steps.begin() + static_cast<long>(first));
    Played rest = with_restarts(answer, std::move(plan), runs_left - 1);
    for (Exchange& one : rest.exchanges) {
        one.step += first;
    }
    rest.opening = played.opening;
    rest.exchanges.insert(rest.exchanges.begin(), played.exchanges.begin(), played.exchanges.end());
    rest.record.insert(rest.record.begin(), played.record.begin(), played.record.end());
    append(rest.gaps, played.gaps);
    return rest;
}

bool& restarts(const Answer& answer) {
    return answer.shared<bool>("restarts", [] { return false; });
}

}  // namespace

const Played& play(Answer& answer, const Plan& plan) {
    constexpr int most_restarts = 6;
    if (!plan.last_try.empty()) {
        return play(answer, with_last_try(answer, plan));
    }
    const std::string key = plan.key();
    if (restarts(answer)) {
        return answer.shared<Played>("restarted " + key,
                                     [&] { return with_restarts(answer, plan, most_restarts); });
    }
    // What only a restart makes it print may still be hidden in the rubric's own runs.
    return *answer.shared<const Played*>(key, [&] {
        const Played& played = play_once(answer, plan);
        note_printed(answer, played);
        return &played;
    });
}

Finding judge_with_restarts(const Check& check, Answer& answer) {
    restarts(answer) = true;
    Finding finding = check.judge(answer);
    restarts(answer) = false;
    return finding;
}

}  // namespace grader::check::conversation
