#include "grader/kinds/scenario/run.hpp"

#include <algorithm>
#include <span>

#include "grader/base/pattern.hpp"
#include "grader/kinds/call/values.hpp"
#include "grader/kinds/scenario/compare.hpp"
#include "grader/kinds/scenario/performer.hpp"
#include "grader/text/tokens.hpp"

namespace grader::check::scenario {
namespace {

/// None for a value that is neither a number nor words.
Strings ways_to_show(const languages::Value& value) {
    if (value.kind == languages::Value::Kind::real) {
        const double number = parse_number(value.text).value_or(0);
        return {fmt::format("{:.2f}", number), fmt::format("{:.1f}", number)};
    }
    const std::string words(trim(words_in(value)));
    return text::reduce(words).empty() ? Strings() : Strings{words};
}

/// Takes a scenario's steps, and judges each.
class Runner {
public:
    Runner(const Stage& stage, const Scenario& scenario, Run& run)
        : bench_(stage.bench),
          allowances_(stage.allowances),
          scenario_(scenario),
          run_(run),
          performer_(stage, run) {}

    void take(const Steps& steps) {
        bench_.start(scenario_.setup);
        for (std::size_t index = 0; index < steps.size(); ++index) {
            const bool is_checked_later = std::ranges::any_of(
                std::span(steps).subspan(index + 1),
                [](const Step& later) { return later.checks() && !later.may_raise(); });
            take(with_own_pieces(steps[index]), is_checked_later);
            ++run_.checks_and_steps.second;
        }
    }

private:
    using Value = languages::Value;
    using Wants = Step::Wants;

    Step with_own_pieces(Step step) {
        for (auto* pieces : {&step.effects.prints, &step.effects.holds, &step.effects.shows}) {
            for (Strings& piece : *pieces) {
                if (const auto own = step.own_pieces.find(piece.front());
                    own != step.own_pieces.end()) {
                    const Outcome outcome = performer_.value_of(own->second);
                    piece = ways_to_show(outcome.value);
                    if (piece.empty()) {
                        fail(outcome, "gave " + performer_.shown(outcome.value) +
                                          "; it should give a number or some text.");
                    }
                }
            }
        }
        return step;
    }

    void take(const Step& step, bool is_checked_later) {
        Values wanted;
        if (step.wants == Wants::value || step.wants == Wants::any_order) {
            for (const Expression& form : each_form(step.value)) {
                wanted.push_back(performer_.value_of(form).value);
            }
        }
        const Value before = step.wants == Wants::refused ? performer_.state() : Value();
        const Performer::Test test = [&](const Value& value) {
            return agreement(step, value, wanted) == Agreement::same;
        };
        Outcome outcome =
            performer_.perform(step.expression, step.checks() ? test : nullptr, step.typed);
        std::string code = outcome.code;
        if (step.place && !outcome.raised) {
            const Outcome assigned = performer_.assign(*step.place, outcome, step.checks());
            code = assigned.code;
            outcome = step.place->kind == Expression::Kind::variable ? outcome : assigned;
        }
        run_.code.push_back(code + bench_.traits().ending);
        if (outcome.raised &&
            !(step.may_raise() && step.effects.may_be_met_by(bench_.answer(), *outcome.raised))) {
            throw Stop{performer_.failure_of(outcome)};
        }
        run_.given.push_back(outcome.value);
        note_manner(step, outcome);
        if (!step.checks()) {
            return;
        }
        if (outcome.value.kind == Value::Kind::none && !outcome.printed.empty() &&
            !outcome.raised && !step.effects.raises &&
            step.expression.kind == Expression::Kind::call) {
            allow_for_printing(step, outcome, wanted);
        }
        check_effects(step, outcome);
        if (step.wants == Wants::refused) {
            check_refusal(step, outcome, before, is_checked_later);
        } else if (!outcome.raised) {
            check_value(step, outcome, wanted);
        }
        run_.printing.reset();
        ++run_.checks_and_steps.first;
        if (!step.may_raise()) {
            performer_.confirm();
        }
        if (!step.place && (step.expression.kind == Expression::Kind::read ||
                            step.expression.kind == Expression::Kind::sign)) {
            run_.code.pop_back();  // It changed nothing, so a later failure does not need it.
        }
    }

    /// If printing has already cost this method a mark, gives the outcome the value that it
    /// printed.
    void allow_for_printing(const Step& step, Outcome& outcome, const Values& wanted) {
        const bool wants_truth = step.wants == Wants::truthy || step.wants == Wants::falsy;
        const Value right =
            wants_truth      ? Value{Value::Kind::boolean, step.wants == Wants::truthy ? "1" : "0"}
            : wanted.empty() ? Value()
                             : wanted.front();
        if (right.kind == Value::Kind::none && step.effects.holds.empty()) {
            return;
        }
        run_.printing = {step.expression.member(), right, run_.manners.back().sign};
        const auto known = allowances_.printers.find(run_.printing->member);
        if (known == allowances_.printers.end()) {
            return;
        }
        const Printing& before = known->second;
        const bool is_plain = right.is_number() || right.kind == Value::Kind::string;
        if (right.kind == Value::Kind::boolean
                ? (right == before.wanted) == (run_.printing->words == before.words)
                : is_plain && !Effects{.prints = {{right.text}}}.fault_in("", outcome.printed,
                                                                          step.within)) {
            outcome.value = right;
        } else if (is_plain || right.kind == Value::Kind::none) {
            outcome.value = {Value::Kind::string, std::string(trim(outcome.printed))};
        } else if (right.kind == Value::Kind::boolean && run_.printing->words == before.words) {
            fail(outcome, "prints the same for true as for false.");
        } else {
            throw Stop{performer_.doubt(outcome.code, "it prints its answer")};
        }
    }

    [[noreturn]] void fail(const Outcome& outcome, const std::string& how) {
        Evidence evidence = performer_.evidence("`" + outcome.code + "` " + how);
        Fault fault = Fault::wrong("scenario");
        if (evidence.source) {
            fault.origins.emplace(evidence.source->file, evidence.source->number);
        }
        const Finding loss =
            Finding::no(Proof::run(Driven::as_meant), std::move(evidence), std::move(fault));
        throw Stop{performer_.may_be_stale()
                       ? loss.in_doubt("But your program keeps a copy of an object that it is "
                                       "given, so a teacher will mark it.")
                       : loss};
    }

    Agreement agreement(const Step& step, const Value& given, const Values& wanted) {
        if (step.wants == Wants::truthy || step.wants == Wants::falsy) {
            return is_truthy(given) == (step.wants == Wants::truthy) ? Agreement::same
                                                                     : Agreement::different;
        }
        Agreement best = wanted.empty() ? Agreement::same : Agreement::different;
        for (const Value& one : wanted) {
            best = std::max(best, given == one
                                      ? Agreement::same
                                      : compare(performer_.opened(given), performer_.opened(one),
                                                {step.within, scenario_.is_exact,
                                                 step.wants == Wants::any_order}));
        }
        return best;
    }

    void check_value(const Step& step, const Outcome& outcome, const Values& wanted) {
        const std::string told =
            (step.expression.kind == Expression::Kind::read ? "is " : "gave ") +
            performer_.shown(outcome.value);
        if (!step.is_a.empty()) {
            const std::string type = performer_.class_for(step.is_a);
            const languages::LoadedClass* loaded =
                bench_.class_called(languages::class_of(outcome.value));
            if (loaded == nullptr || (loaded->name != type && !is_among(type, loaded->ancestors))) {
                fail(outcome, fmt::format("{}; it should be a `{}`.", told, type));
            }
        }
        const Agreement agreed = agreement(step, outcome.value, wanted);
        if (agreed == Agreement::same) {
            return;
        }
        Strings right;
        for (const Value& one : wanted.empty() ? Values{{Value::Kind::boolean,
                                                         step.wants == Wants::truthy ? "1" : "0"}}
                                               : wanted) {
            right.push_back(performer_.shown(one));
        }
        // How an object keeps what it knows is its author's affair.
        const bool is_other_form =
            outcome.is_from_field && !wanted.empty() && outcome.value.kind != Value::Kind::none &&
            wanted.front().kind != Value::Kind::none && outcome.value.kind != wanted.front().kind &&
            !(outcome.value.is_number() && wanted.front().is_number()) && !run_.is_at_start;
        if (agreed == Agreement::unclear || is_other_form) {
            throw Stop{Finding::cannot_tell(performer_.evidence(
                fmt::format("`{}` {}, which may be {} in another form, so a teacher will mark it.",
                            outcome.code, told, right.front())))};
        }
        fail(outcome,
             fmt::format("{}; it should be {}.{}", told, in_words(right, "or"), printing_hint()));
    }

    std::string printing_hint() const {
        return run_.printing && !allowances_.printers.contains(run_.printing->member)
                   ? " It prints, but it must `return` its answer."
                   : "";
    }

    void check_effects(const Step& step, const Outcome& outcome) {
        const Effects& effects = step.effects;
        if (const auto fault =
                effects.fault_in(bench_.answer(), outcome.raised ? &*outcome.raised : nullptr)) {
            fail(outcome, *fault);
        }
        if (effects.reads_text()) {
            const std::string given = outcome.raised
                                          ? message_of(*outcome.raised)
                                          : words_in(performer_.opened(outcome.value, 1));
            if (const auto fault = effects.fault_in(given, outcome.printed, step.within)) {
                fail(outcome, *fault + printing_hint());
            }
        }
    }

    /// Later checks say what should be as it was. Without them, everything should.
    void check_refusal(const Step& step, const Outcome& outcome, const Value& before,
                       bool is_checked_later) {
        const FoundSubprogram& callee = performer_.last_callee();
        if (step.expression.kind == Expression::Kind::making) {
            const Value made = performer_.opened(outcome.value, 1);
            if (!outcome.raised && outcome.printed.empty() &&
                std::ranges::all_of(performer_.last_arguments(), [&](const Value& one) {
                    return has_within(made, performer_.opened(one, 0));
                })) {
                fail(outcome, "kept those values; it should refuse them.");
            }
        } else if (callee && callee.subprogram->is_stub &&
                   step.expression.kind == Expression::Kind::call) {
            fail(outcome, "refuses everything, as it does nothing yet.");
        } else if (!is_checked_later && performer_.state() != before) {
            if (outcome.raised) {
                throw Stop{performer_.doubt(outcome.code,
                                            "it both raised an error and changed something")};
            }
            fail(outcome, "went ahead; it should refuse, and change nothing.");
        }
    }

    void note_manner(const Step& step, const Outcome& outcome) {
        if (step.expression.kind != Expression::Kind::call || step.effects.raises) {
            return;
        }
        const Value& value = outcome.value;
        std::string sign = outcome.raised                       ? "!"
                           : value.kind == Value::Kind::boolean ? value.text
                                                                : "";
        for (const text::Token& token : text::reduce(
                 outcome.printed + (value.kind == Value::Kind::string ? value.text : ""))) {
            sign += token.kind == text::Token::Kind::word ? " " + token.text : "";
        }
        run_.manners.push_back({step.expression.member(), sign, run_.checks_and_steps.second,
                                step.wants == Wants::refused,
                                !std::ranges::all_of(performer_.last_arguments(), is_truthy),
                                outcome.code, performer_.evidence("")});
    }

    Bench& bench_;
    const Allowances& allowances_;
    const Scenario& scenario_;
    Run& run_;
    Performer performer_;
};

/// Leaves out the objects that no later line names. A class's own fields may depend on them all.
void drop_idle_objects(Strings& code, const Steps& steps) {
    static const RE2 making(R"(^(?:\w+ )?(\w+) = (?:new )?\w+\([^()]*\);?$)");
    for (const Step& step : steps) {
        if (std::ranges::count(parts_in_order(step.expression), Expression::Kind::type,
                               &Expression::kind) > 0) {
            return;
        }
    }
    for (std::size_t index = code.size(); index-- > 1;) {
        std::string name;
        const Strings later(code.begin() + static_cast<std::ptrdiff_t>(index), code.end());
        if (full_match(code[index - 1], making, &name) &&
            !partial_match(join(later, " "), "\\b" + name + "\\b") &&
            std::ranges::any_of(
                later, [](const std::string& line) { return !full_match(line, making); })) {
            code.erase(code.begin() + static_cast<std::ptrdiff_t>(index) - 1);
        }
    }
}

}  // namespace

Run take_steps(const Stage& stage, const Scenario& scenario, const Steps& steps, Trail trail) {
    Run run{.trail = std::move(trail)};
    try {
        Runner(stage, scenario, run).take(steps);
    } catch (const Stop& stop) {
        run.finding = stop.finding;
        if (run.finding.is_no() && run.finding.faults.front().kind != Fault::Kind::wrong) {
            return run;
        }
        drop_idle_objects(run.code, steps);
    }
    return run;
}

}  // namespace grader::check::scenario
