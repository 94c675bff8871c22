#include "grader/kinds/scenario/search.hpp"

#include <algorithm>
#include <span>

#include "grader/kinds/scenario/understudy.hpp"
#include "grader/syntax/members.hpp"

namespace grader::check::scenario {
namespace {

bool is_open(const Choice& choice) {
    return choice.options.size() > 1 || !choice.option().is_named();
}

/// Moves to the next option of the last choice that has one and is in doubt.
bool advance(Trail& trail) {
    while (!trail.empty() &&
           (trail.back().is_confirmed || trail.back().taken + 1 == trail.back().options.size())) {
        trail.pop_back();
    }
    if (trail.empty()) {
        return false;
    }
    ++trail.back().taken;
    for (Choice& choice : trail) {
        choice.has_acted = choice.is_confirmed = false;
    }
    return true;
}

/// The choice that nothing bears out, if there is one.
const Choice* guess_in(const Run& run) {
    const auto guess = std::ranges::find_if(
        run.trail, [](const Choice& one) { return one.option().is_guess() && !one.is_confirmed; });
    return guess == run.trail.end() ? nullptr : &*guess;
}

/// It may have passed only by a guess, or by an order that other scenarios would rule out.
bool is_lucky(const Run& run) {
    return guess_in(run) != nullptr || std::ranges::any_of(run.trail, [](const Choice& one) {
               return one.taken > 0 && !one.is_confirmed;
           });
}

/// In some order of the constructor's values, any field holds what is sought.
bool rests_on_an_order(const Run& run, const Question& question) {
    return question.kind == Question::Kind::read &&
           std::ranges::any_of(run.trail, [&](const Choice& one) {
               return one.question.kind == Question::Kind::making &&
                      one.question.type == question.type && one.taken > 0 && !one.is_confirmed;
           });
}

std::string wanted_name(const Question& question) {
    return question.kind == Question::Kind::type ? question.type : question.name;
}

std::string constructor_in_words(const Question& question) {
    return "The constructor of `" + question.type + "`";
}

void allow_for_guesses(Run& run) {
    const Choice* guess = guess_in(run);
    if (guess == nullptr) {
        return;
    }
    const Question& question = guess->question;
    if (question.kind == Question::Kind::call && !run.finding.is_yes() &&
        (run.finding.is_no() || run.is_unfit)) {
        // Every other method was tried in its place.
        const std::string message =
            fmt::format("{} no {} `{}`, and no other does its work.",
                        question.type.empty() ? "There is" : "`" + question.type + "` has",
                        question.type.empty() ? "function" : "method", question.name);
        run.finding = Finding::no(Proof::run(Driven::as_meant), {message},
                                  Fault::absent(question.type + " " + question.name));
        run.code.clear();
    } else {
        run.finding = run.finding.in_doubt(
            fmt::format("The grader tried `{}` in place of `{}`, but cannot be sure that you meant "
                        "it, so a teacher will mark it.",
                        syntax::as_written(guess->option().name), wanted_name(question)));
        const bool is_type = question.kind == Question::Kind::type;
        const std::string owner = is_type || question.type.empty() ? "" : question.type + ".";
        run.finding.evidence.unknowns = {{is_type ? Unknown::Kind::type : Unknown::Kind::member,
                                          std::string(syntax::as_written(guess->option().name)),
                                          owner + wanted_name(question)}};
    }
}

}  // namespace

Search::Search(Answer& answer, const Plan& plan)
    : plan_(plan), bench_(answer, plan.scenarios.front()->setup, plan.has_functions) {}

Run Search::search(const Scenario& scenario, const Steps& steps, const Allowances& allowances) {
    constexpr int most_runs = 40;
    const bool is_plain = allowances.size() == 0;
    if (const auto known = runs_.find(&steps); is_plain && known != runs_.end()) {
        const auto& [run, settled] = known->second;
        if (settled == settled_.size() || (run.finding.is_yes() && !is_lucky(run))) {
            return run;
        }
    }
    const Takes takes = allowances.helpers.empty()
                            ? Takes()
                            : reference_takes(bench_.answer().context(), scenario, steps);
    const Stage stage{bench_, plan_, settled_, allowances, takes};
    const auto merit = [](const Run& run) {
        return std::tuple(run.finding.is_yes(), run.checks_and_steps.first, !run.is_unfit,
                          guess_in(run) == nullptr,
                          run.finding.is_yes() ? 0 : run.checks_and_steps.second);
    };
    Run best = take_steps(stage, scenario, steps, {});
    Trail trail = best.trail;
    // A limit is too costly to meet again for a slight chance.
    const auto is_over = [&] {
        return best.finding.is_yes() || (best.finding.faults.front().kind == Fault::Kind::limit &&
                                         guess_in(best) == nullptr);
    };
    for (int runs = 1; !is_over() && advance(trail); ++runs) {
        if (runs == most_runs) {
            best.finding = best.finding.in_doubt(
                "Your names are too unlike the task's to try every reading, so a teacher will mark "
                "it.");
            best.is_unfit = false;
            break;
        }
        Run run = take_steps(stage, scenario, steps, trail);
        trail = run.trail;
        if (merit(run) > merit(best)) {
            best = std::move(run);
        }
    }
    learn(best);
    if (is_plain) {
        runs_.insert_or_assign(&steps, std::pair(best, settled_.size()));
    }
    return best;
}

void Search::learn(const Run& run) {
    for (const Choice& choice : run.trail) {
        const Question& question = choice.question;
        const Option& option = choice.option();
        if (choice.is_confirmed && is_open(choice) && !rests_on_an_order(run, question)) {
            settled_.emplace(question, option);
            for (const Option& other : std::span(choice.options).subspan(choice.taken + 1)) {
                if (question.kind == Question::Kind::making && !is_surveyed_ &&
                    other.extra.empty()) {
                    rivals_.emplace_back(question, other);
                }
            }
        }
        Strings notes;
        if (!option.is_named() && question.kind != Question::Kind::read &&
            (choice.is_confirmed || !option.is_guess())) {
            notes.push_back(
                fmt::format("Your `{}` was marked as `{}`.", option.name, wanted_name(question)));
        }
        const std::string member =
            option.name.empty() ? constructor_in_words(question) : "`" + option.name + "`";
        if (option.order.size() > question.arguments && run.finding.is_yes()) {
            notes.push_back(
                member + " takes more values than the task asks for, so the grader made some up.");
        } else if (!std::ranges::is_sorted(option.order) && run.finding.is_yes()) {
            notes.push_back(
                member +
                " takes its values in another order than the task's, and was marked in yours.");
        }
        std::ranges::copy_if(notes, std::back_inserter(notes_),
                             [&](const std::string& note) { return !is_among(note, notes_); });
    }
    for (const Run::Manner& manner : run.manners) {
        if (!manner.was_refusal && run.finding.is_yes()) {
            usual_manners_.emplace(manner.member, manner.sign);
        }
    }
}

std::vector<bool> Search::passes() {
    std::vector<bool> passed;
    passed.reserve(plan_.scenarios.size());
    for (const Scenario* scenario : plan_.scenarios) {
        passed.push_back(search(*scenario, scenario->forms.front(), {}).finding.is_yes());
    }
    return passed;
}

/// Two rates that are multiplied work in either order, so only a later scenario may tell.
void Search::try_rival(const Question& question, const Option& rival) {
    const std::vector<bool> passed = passes();
    const auto before = std::tuple(settled_, runs_, notes_);
    settled_.insert_or_assign(question, rival);
    std::erase_if(settled_, [&](const auto& one) {
        return one.first.kind == Question::Kind::read && one.first.type == question.type;
    });
    runs_.clear();
    bool helps = false;
    for (std::size_t index = 0; index < passed.size() && !helps; ++index) {
        const Scenario& scenario = *plan_.scenarios[index];
        const Run& failed = std::get<1>(before).at(&scenario.forms.front()).first;
        helps = !passed[index] && failed.missing.empty() && is_among(question.type, failed.made) &&
                search(scenario, scenario.forms.front(), {}).finding.is_yes();
    }
    if (helps && std::ranges::count(passes(), true) > std::ranges::count(passed, true)) {
        std::erase_if(notes_, [&](const std::string& note) {
            return note.starts_with(constructor_in_words(question));
        });
        learn({.trail = {{question, {rival}}}});
    } else {
        std::tie(settled_, runs_, notes_) = before;
    }
}

void Search::survey() {
    if (is_surveyed_) {
        return;
    }
    passes();
    is_surveyed_ = true;
    for (const auto& [question, rival] : rivals_) {
        try_rival(question, rival);
    }
}

Run Search::best_run(const Scenario& scenario, const Steps& steps, const Allowances& allowances) {
    Run run = search(scenario, steps, allowances);
    if (!is_surveyed_ &&
        (run.finding.is_yes() ? is_lucky(run)
                              : !rivals_.empty() || std::ranges::any_of(run.trail, is_open))) {
        survey();
        run = search(scenario, steps, allowances);
    }
    allow_for_guesses(run);
    if (std::ranges::any_of(run.trail, [](const Choice& one) {
            return one.option().order.size() > one.question.arguments;
        })) {
        run.doubt = "But the grader had to make up a value for the constructor";
    }
    if (run.finding.is_no() && run.finding.faults.front().kind != Fault::Kind::absent &&
        !run.doubt.empty()) {
        run.finding = run.finding.in_doubt(run.doubt + ", so a teacher will mark it.");
    }
    return run;
}

Strings Search::notes() const {
    return notes_;
}

}  // namespace grader::check::scenario
