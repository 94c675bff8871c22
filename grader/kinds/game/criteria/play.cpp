#include <fmt/core.h>

#include <algorithm>

#include "grader/base/error.hpp"
#include "grader/check/wording.hpp"
#include "grader/kinds/game/criteria/game_checks.hpp"
#include "grader/kinds/game/criteria/reading.hpp"
#include "grader/kinds/game/criteria/tally.hpp"
#include "grader/kinds/game/criteria/telling.hpp"
#include "grader/kinds/game/criteria/views.hpp"

namespace grader::check::game {
namespace {

bool is_undone(const Sighting& sighting) {
    return sighting.move->to != sighting.move->from && sighting.after == sighting.move->from &&
           sighting.passed_through(sighting.move->to);
}

std::string wrong_values(const Study& study, const Sighting& sighting) {
    const Move& move = *sighting.move;
    if (is_undone(sighting)) {
        return "Your program makes that move, and then at once undoes it.";
    }
    Strings parts;
    for (std::size_t variable = 0; variable < move.to.size(); ++variable) {
        const long seen = (*sighting.after)[variable];
        if (seen == move.to[variable]) {
            continue;
        }
        const char* should =
            move.to[variable] == move.from[variable] ? "should still be" : "should now be";
        const auto& codec = study.codec();
        parts.push_back(
            codec
                ? fmt::format("`{}` {} {}, but it is {}",
                              study.anatomy().slots.all[codec->slot_of(variable)].spelled(), should,
                              codec->spelled(move.to[variable]), codec->spelled(seen))
                : fmt::format("`{}` {} {}, but your program shows it as {}",
                              study.rules().variables[variable], should, move.to[variable], seen));
    }
    return (move.to == move.from ? "That last choice should change nothing: " : "After that, ") +
           join(parts, "; ") + ".";
}

/// Names what is wrong with a move, so that the same slip in another move has the same name.
std::string slip_in(const Study& study, const Sighting& sighting) {
    const Move& move = *sighting.move;
    if (move.to == move.from) {
        return "moves when it should not";
    }
    if (is_undone(sighting)) {
        return "undone";
    }
    if (!sighting.moved()) {
        if (has_idle_statement(study, move)) {
            return "idle statement";
        }
        if (!may_make(study, move)) {
            return Finding::unforgivable;
        }
        const bool none_work = std::ranges::none_of(study.played(), &Sighting::moved);
        return none_work ? "no effect" : "no effect of " + move.choice;
    }
    std::string slip = "wrong";
    for (std::size_t variable = 0; variable < move.to.size(); ++variable) {
        const std::string& name = study.rules().variables[variable];
        if ((*sighting.after)[variable] != move.to[variable]) {
            slip += name == move.choice ? " the chosen one" : " " + name;
        }
    }
    return slip;
}

class Play : public Check {
public:
    Play(const yaml::Value& value, const Scope& scope)
        : setup_(scope.setup), place_(value.document().place(value.position())) {
        const Rules& rules = rules_for(value, scope.context);
        yaml::Fields fields(value);
        from_ = Condition(fields.optional("from"), rules.names);
        const yaml::Value choose = fields.optional("choose");
        choices_ = choose ? choose.texts() : rules.choices;
        for (const yaml::Value& item : choose.items()) {
            if (std::ranges::count(rules.choices, item.text()) == 0) {
                item.fault_unknown("choice", item.text(), rules.choices);
            }
        }
        only_ = fields.optional("only").one_of({"all", "possible", "impossible"});
        for (auto [key, fact] :
             {std::pair{"says", &says_}, std::pair{"never_says", &never_says_}}) {
            if (const yaml::Value name = fields.optional(key)) {
                *fact = read_fact_name(name.text(), name, scope.context, true);
            }
        }
        if (const yaml::Value stops = fields.optional("stops")) {
            stops_ = stops.flag();
        }
        const yaml::Value result = fields.optional("result");
        if (result || (says_ == nullptr && never_says_ == nullptr && !stops_)) {
            result_ = result.one_of({"right", "reached", "not undone"});
        }
    }

    Finding judge(Answer& answer) const override {
        Study& study = Study::of(answer, setup_);
        Tally tally;
        bool any = false;
        for (const Move& move : study.table().moves) {
            if (is_asked_about(move) && !tally.is_settled()) {
                any = true;
                judge_move(study, move, tally);
            }
        }
        if (!any) {
            throw GraderFault(place_ +
                              ": the reference has no such move; change `from` or `choose`");
        }
        return tally.finding();
    }

private:
    bool is_asked_about(const Move& move) const {
        const bool possible = move.to != move.from || move.ends;
        return from_(move.from) && std::ranges::count(choices_, move.choice) > 0 &&
               (only_ == "all" || possible == (only_ == "possible"));
    }

    void judge_move(Study& study, const Move& move, Tally& tally) const {
        const bool worth_running =
            !study.obstacle() && (study.codec() || has_logic(study.anatomy()));
        const Sighting* sighting = worth_running ? study.move(move) : nullptr;
        if (sighting == nullptr || (!result_.empty() && !sighting->after)) {
            tally.add(
                by_reading(study, may_make(study, move),
                           "Your program has no code for the choice `" + move.choice + "` here."));
            return;
        }
        if (sighting->step.mishap && sighting->step.mishap->is_unsure() &&
            sighting->after != move.to) {
            tally.add(*sighting->step.mishap);
        } else if (!result_.empty() && !has_result(*sighting)) {
            tally.wrong(slip_in(study, *sighting),
                        [&] { return tell(study, *sighting, wrong_values(study, *sighting)); });
        }
        judge_words(study, *sighting, tally);
        if (stops_ && sighting->step.ending != (*stops_ ? Ending::stops : Ending::asks)) {
            tally.wrong(*stops_ ? "goes on" : "stops", [&] {
                return tell(study, *sighting,
                            *stops_ ? "Your program should then end."
                                    : "Your program should then ask again.");
            });
        }
    }

    bool has_result(const Sighting& sighting) const {
        if (result_ == "not undone") {
            return !is_undone(sighting);
        }
        return sighting.after == sighting.move->to || (result_ == "reached" && is_undone(sighting));
    }

    void judge_words(Study& study, const Sighting& sighting, Tally& tally) const {
        const auto said = says_ != nullptr ? states(study, sighting, *says_) : text::Likeness::yes;
        if (said != text::Likeness::yes) {
            const Evidence evidence =
                tell(study, sighting, "Your program should then say " + in_quotes(says_->example));
            tally.add(said == text::Likeness::near ? Finding::cannot_tell(evidence)
                                                   : fault_of_its_own(evidence));
        }
        if (never_says_ != nullptr &&
            states(study, sighting, *never_says_) == text::Likeness::yes) {
            tally.wrong("false alarm", [&] {
                return tell(study, sighting,
                            "Your program should not then say " + in_quotes(never_says_->example));
            });
        }
    }

    Setup setup_;
    std::string place_;
    Condition from_;
    Strings choices_;
    std::string only_;
    std::string result_;  ///< Empty if the variables are not judged.
    const Fact* says_ = nullptr;
    const Fact* never_says_ = nullptr;
    std::optional<bool> stops_;
};

}  // namespace

CheckPointer read_play(yaml::Fields& fields, const Scope& scope) {
    return std::make_shared<Play>(fields.required("play"), scope);
}

}  // namespace grader::check::game
