#include "grader/kinds/game/checks.hpp"

#include <algorithm>

#include "grader/base/error.hpp"
#include "grader/base/lists.hpp"
#include "grader/check/combine.hpp"
#include "grader/kinds/game/judge/judge.hpp"
#include "grader/kinds/game/observe/observer.hpp"

namespace grader::check::game {
namespace {

/// `judge` asks the observer for what it needs beyond plain play, and judges that.
CheckPointer game_check(const Scope& scope, std::function<Finding(Observer&)> judge) {
    return check_from([setup = scope.setup, judge = std::move(judge)](Answer& answer) {
        Observer& observer = Observer::of(answer, setup);
        Finding finding = judge(observer);
        const bool shortened = !finding.is_yes() && observer.shorten(finding.evidence.conversation);
        return shortened ? judge(observer) : finding;
    });
}

const Fact* read_message(const yaml::Value& name, const Scope& scope) {
    return name ? read_fact_name(name.text(), name, scope.context, true) : nullptr;
}

MoveTest read_move_test(yaml::Fields& fields, const Scope& scope) {
    MoveTest test{MoveTest::Result::any, read_message(fields.optional("says"), scope),
                  read_message(fields.optional("never_says"), scope)};
    if (const yaml::Value stops = fields.optional("stops")) {
        test.stops = stops.flag();
    }
    const yaml::Value result = fields.optional("result");
    if (result || (test.says == nullptr && test.never_says == nullptr && !test.stops)) {
        const std::string name = result.one_of({"right", "reached", "not undone"});
        test.result = name == "right"     ? MoveTest::Result::right
                      : name == "reached" ? MoveTest::Result::reached
                                          : MoveTest::Result::not_undone;
    }
    return test;
}

}  // namespace

CheckPointer read_start(yaml::Fields& outer, const Scope& scope) {
    const yaml::Value value = outer.required("start");
    rules_for(value, scope.context);
    yaml::Fields fields(value);
    const Fact* says = read_message(fields.optional("says"), scope);
    const bool asks = fields.optional("asks").flag();
    const yaml::Value variables = fields.optional("variables");
    variables.one_of({"integers"});
    if (!value.at("says") && !asks && !variables) {
        fields.missing({"says", "asks", "variables"},
                       "add `says: FACT`, `asks: true` or `variables: integers`");
    }
    return game_check(scope, [=, integers = static_cast<bool>(variables)](Observer& observer) {
        const Observations& seen = observer.seen();
        Finding finding = says != nullptr ? opens_with(seen, *says) : Finding::yes();
        if (finding.is_yes() && integers) {
            finding = starts_with_integers(seen);
        }
        return finding.is_yes() && asks ? asks_for_a_choice(seen) : finding;
    });
}

CheckPointer read_play(yaml::Fields& outer, const Scope& scope) {
    const yaml::Value value = outer.required("play");
    const Rules& rules = rules_for(value, scope.context);
    yaml::Fields fields(value);
    const Condition from(fields.optional("from"), rules.names);
    const yaml::Value choose = fields.optional("choose");
    for (const yaml::Value& item : choose.items()) {
        if (!is_among(item.text(), rules.choices)) {
            item.fault_unknown("choice", item.text(), rules.choices);
        }
    }
    const std::string only = fields.optional("only").one_of({"all", "possible", "impossible"});
    const MoveTest test = read_move_test(fields, scope);
    // Each move may cost a run, so the first fault that cannot be forgiven ends the search.
    return game_check(
        scope, [=, choices = choose ? choose.texts() : rules.choices,
                place = value.document().place(value.position())](Observer& observer) {
            const Observations& seen = observer.seen();
            std::optional<Finding> finding;
            for (const Move& move : seen.model.moves) {
                const bool possible = move.changes() || move.ends;
                if (from(move.from) && is_among(move.choice, choices) &&
                    (only == "all" || possible == (only == "possible")) &&
                    (!finding || !finding->is_no() || finding->is_forgivable())) {
                    observer.make(move);
                    (finding ? *finding : finding.emplace()).add(makes_move(seen, move, test));
                }
            }
            if (!finding) {
                throw GraderFault(place +
                                  ": the reference has no such move; change `from` or `choose`");
            }
            return *finding;
        });
}

CheckPointer read_probe(yaml::Fields& outer, const Scope& scope) {
    const yaml::Value value = outer.required("probe");
    const Rules& rules = rules_for(value, scope.context);
    yaml::Fields fields(value);
    const yaml::Value shows = fields.optional("shows");
    const yaml::Value says = fields.optional("says");
    const yaml::Value notices = fields.optional("notices");
    if (std::ranges::count(std::array{bool(shows), bool(says), bool(notices)}, true) != 1) {
        fields.missing({"shows", "says", "notices"}, "give one of `shows`, `says` and `notices`");
    }
    const Fact* list = shows ? read_fact_name(shows.text(), shows, scope.context, false) : nullptr;
    MessageTest test{read_message(says, scope), notices ? read_job_name(notices, rules) : nullptr,
                     Condition(fields.optional("when"), rules.names)};
    if (const yaml::Value never = shows ? value.at("") : fields.optional("not_when")) {
        test.not_when.emplace(never, rules.names);
    }
    return game_check(scope, [list, test, place = value.document().place(value.position())](
                                 Observer& observer) {
        const Observations& seen = observer.visit_states();
        if (std::ranges::none_of(seen.model.arrivals, std::cref(test.when), &Move::to)) {
            throw GraderFault(place + ": the reference is never in such a state; change `when`");
        }
        return list != nullptr ? shows_listing(seen, *list, test.when).finding
                               : gives_message(seen, test);
    });
}

CheckPointer read_job_check(yaml::Fields& outer, const Scope& scope) {
    const yaml::Value value = outer.required("job");
    const Rules& rules = rules_for(value, scope.context);
    yaml::Fields fields(value);
    const Strings questions{"written", "runs", "returns"};
    std::string question;
    const Job* job = nullptr;
    for (const std::string& key : questions) {
        if (const yaml::Value name = fields.optional(key)) {
            if (!question.empty()) {
                name.fault("ask one thing of a job at a time; list them under `all`");
            }
            question = key;
            job = read_job_name(name, rules);
        }
    }
    if (question.empty()) {
        fields.missing(questions, "give one of `written`, `runs` and `returns`");
    }
    if (question == "returns" && job != nullptr && !job->when) {
        value.fault("this job has no `when`, so there is nothing that it should return; add one");
    }
    const yaml::Value count = fields.optional("parameters");
    const auto parameters = count ? std::optional(count.whole_number()) : std::nullopt;
    return game_check(scope, [=](Observer& observer) {
        const Observations& seen = observer.visit_states();
        if (question == "written") {
            return is_written(seen, *job, parameters);
        }
        return question == "runs" ? runs_after_move(seen, *job) : gives_its_result(seen, *job);
    });
}

CheckPointer read_repeats(yaml::Fields& outer, const Scope& scope) {
    const yaml::Value value = outer.required("repeats");
    const Rules& rules = rules_for(value, scope.context);
    yaml::Fields fields(value);
    std::vector<const Job*> endings;
    for (const yaml::Value& item : fields.optional("until").items()) {
        endings.push_back(read_job_name(item, rules));
        if (endings.back() != nullptr && !endings.back()->when) {
            item.fault("this job has no `when`, so it cannot end the game; add one");
        }
    }
    return game_check(scope, [endings](Observer& observer) {
        observer.play_long_game();
        return repeats_until(observer.visit_states(), endings);
    });
}

}  // namespace grader::check::game
