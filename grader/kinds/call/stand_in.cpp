#include "grader/kinds/call/stand_in.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "grader/base/unicode.hpp"
#include "grader/kinds/call/identity.hpp"

namespace grader::check {
namespace {

/// Each may need a build of its own.
constexpr std::size_t most_candidates = 8;
/// Without names to go by, every order is tried only for so few parameters.
constexpr std::size_t most_shuffled = 3;
/// A function that keeps crashing or running out of time is tried no further.
constexpr int most_costly_trials = 2;

/// How one reading of a function fares on all the tables that call it.
struct Trial {
    CallReading reading;
    std::vector<const CallJudge*> passed;
    std::vector<const CallJudge*> undecided;
    bool is_conclusive = false;  ///< No trivial function could pass those tables.
    bool is_proven = false;      ///< It is safe to mark the student by it.
};

struct Trials {
    std::vector<Trial> likely;
    Strings wrong;  ///< The names of the other candidates.
    bool has_untried = false;

    const Trial* proven() const {
        const Trial* best = nullptr;
        for (const Trial& trial : likely) {
            if (trial.is_proven && (best == nullptr || trial.passed.size() > best->passed.size())) {
                best = &trial;
            }
        }
        return best;
    }
};

bool includes(const std::vector<const CallJudge*>& tables, const CallJudge* table) {
    return std::ranges::count(tables, table) > 0;
}

std::set<Signature> tabled_functions(const Context& context) {
    std::set<Signature> functions;
    for (const auto& table : context.part<CallJudges>()->all) {
        std::ranges::copy(table->functions(), std::inserter(functions, functions.end()));
    }
    return functions;
}

/// The program's functions that the rubric has no name for, and that could answer these calls.
std::vector<FoundSubprogram> candidates_for(Answer& answer, const Signature& function) {
    Strings wanted = listed_subprograms(answer.context());
    for (const Signature& other : tabled_functions(answer.context())) {
        wanted.push_back(other.name);
    }
    std::vector<FoundSubprogram> candidates;
    for (const SourceFile& file : source_files(answer)) {
        std::set<std::string> claimed;
        for (const std::string& name : wanted) {
            if (const auto* found = find_subprogram(answer.context(), file.outline, name)) {
                claimed.insert(found->name);
            }
        }
        for (const syntax::Subprogram& one : file.outline.subprograms()) {
            if (one.body && !one.is_stub && !one.is_entry && !one.is_constructor && !one.is_void &&
                !one.is_implicit && !claimed.contains(one.name) &&
                takes_calls(answer, one, function) &&
                !file.outline.does(syntax::Effect::reads_input, one)) {
                candidates.push_back({&file, &one});
            }
        }
    }
    return candidates;
}

/// Tries the readings of one function on every table that calls it.
class TrialRunner {
public:
    TrialRunner(Answer& answer, const Signature& function) : answer_(answer), function_(function) {
        for (const auto& table : answer.context().part<CallJudges>()->all) {
            if (!table->rows_of(function).empty()) {
                tables_.push_back(table.get());
            }
        }
    }

    Trials run() {
        if (const FoundSubprogram named = find_even_stub(answer_, function_.name)) {
            if (!named.subprogram->is_stub) {
                try_other_orders({named}, std::nullopt);
            }
        } else if (!answer_.ledger.left_out(function_.name)) {
            try_candidates();
        }
        return std::move(trials_);
    }

private:
    void try_candidates() {
        std::vector<FoundSubprogram> candidates = candidates_for(answer_, function_);
        trials_.has_untried = candidates.size() > most_candidates;
        candidates.resize(std::min(candidates.size(), most_candidates));
        for (const FoundSubprogram& candidate : candidates) {
            Trial straight = trial_of({candidate});
            straight.is_proven = straight.is_conclusive;
            if (straight.is_conclusive || !straight.undecided.empty() ||
                gives_fitting_kind(candidate)) {
                trials_.likely.push_back(straight);
                trials_.wrong.push_back("`" + shorten(candidate.subprogram->name, 80) + "`");
            }
            try_other_orders({candidate}, std::move(straight));
        }
    }

    /// Passing is not enough: a function that only prints passes `falsy`.
    bool gives_fitting_kind(const FoundSubprogram& candidate) const {
        using Kind = languages::Value::Kind;
        return std::ranges::any_of(tables_, [&](const CallJudge* table) {
            const std::set<Kind> kinds = table->caller(answer_, function_, {candidate}).kinds();
            const Row::Wants wants = table->rows_of(function_).front()->wants;
            return wants == Row::Wants::value || wants == Row::Wants::reference
                       ? kinds.size() > kinds.count(Kind::none)
                       : kinds.contains(Kind::boolean) || kinds.contains(Kind::integer);
        });
    }

    /// `b - a` for `a - b` is a mistake, not another order: only names can prove an order.
    void try_other_orders(CallReading reading, std::optional<Trial> straight) {
        if (function_.arguments < 2) {
            return;
        }
        const auto named = order_by_names(answer_, function_, *reading.callee.subprogram);
        if (named ? std::ranges::is_sorted(*named) : function_.arguments > most_shuffled) {
            return;
        }
        const std::vector<const CallJudge*> passed =
            straight ? straight->passed : trial_of(reading).passed;
        reading.order.resize(function_.arguments);
        std::iota(reading.order.begin(), reading.order.end(), std::size_t{0});
        while (std::ranges::next_permutation(reading.order).found) {
            if (named && reading.order != *named) {
                continue;
            }
            Trial trial = trial_of(reading);
            const bool is_better = trial.passed.size() > passed.size() &&
                                   std::ranges::all_of(passed, [&](const CallJudge* table) {
                                       return includes(trial.passed, table);
                                   });
            const bool passes_all = trial.passed.size() == tables_.size();
            if (is_better && (named || trial.is_conclusive || passes_all)) {
                trial.is_proven = named && trial.is_conclusive;
                trials_.likely.push_back(std::move(trial));
            }
        }
    }

    Trial trial_of(const CallReading& reading) const {
        Trial trial{reading};
        int costly = 0;
        for (const CallJudge* table : tables_) {
            if (costly > most_costly_trials) {
                break;
            }
            const Caller& caller = table->caller(answer_, function_, reading);
            const int before = caller.costly_calls();
            const Finding finding = table->judge(answer_, function_, reading).finding;
            costly += caller.costly_calls() - before;
            if (!finding.is_no()) {
                (finding.is_yes() ? trial.passed : trial.undecided).push_back(table);
            }
        }
        trial.is_conclusive = are_conclusive(answer_.context(), trial.passed, function_,
                                             trial.passed.size() == tables_.size());
        return trial;
    }

    Answer& answer_;
    const Signature& function_;
    std::vector<const CallJudge*> tables_;
    Trials trials_;
};

const Trials& trials_of(Answer& answer, const Signature& function) {
    return answer.shared<Trials>(fmt::format("{}/{}", function.name, function.arguments),
                                 [&] { return TrialRunner(answer, function).run(); });
}

/// Whether it has been shown to be another function that the program has under no known name.
bool stands_for_another(Answer& answer, const Signature& function, const Trial& trial) {
    return std::ranges::any_of(tabled_functions(answer.context()), [&](const Signature& other) {
        if (other.name == function.name || find_even_stub(answer, other.name)) {
            return false;
        }
        const Trial* proven = trials_of(answer, other).proven();
        return proven != nullptr &&
               proven->reading.callee.subprogram == trial.reading.callee.subprogram;
    });
}

std::string name_of(const Trial& trial) {
    return shorten(trial.reading.callee.subprogram->name, 80);
}

/// "`f(speed, angle)`", for one that is written `f(angle, speed)`.
std::string reordered_header(const Trial& trial) {
    const auto& [callee, order] = trial.reading;
    Strings names(order.size());
    for (std::size_t index = 0; index < order.size(); ++index) {
        const auto& parameters = callee.subprogram->parameters;
        names[order[index]] = index < parameters.size() ? parameters[index].name : "...";
    }
    return fmt::format("`{}({})`", name_of(trial), shorten(join(names, ", "), 200));
}

void note_reading(Answer& answer, const Signature& function, const Trial& trial) {
    if (!find_even_stub(answer, function.name)) {
        answer.note(fmt::format("Your `{}` was marked as `{}`, because it does that job.",
                                name_of(trial), function.name));
    }
    if (!trial.reading.order.empty()) {
        answer.note(
            fmt::format("Your `{}` takes its parameters in another order. It was marked as {}.",
                        name_of(trial), reordered_header(trial)));
    }
}

Finding doubt_about(Answer& answer, const Signature& function, const Trial& trial, bool passes) {
    const auto& [callee, order] = trial.reading;
    const std::string absence =
        find_even_stub(answer, function.name)
            ? ""
            : fmt::format("Your program has no subprogram called `{}`. ", function.name);
    const std::string sign = passes ? "gives the right answers here" : "could not be fully tried";
    Evidence evidence = callee.file->evidence(
        fmt::format("{}Your `{}` {}{}, so a teacher will decide whether it counts.", absence,
                    name_of(trial), sign,
                    order.empty() ? "" : " if it is read as " + reordered_header(trial)),
        callee.subprogram->name_node);
    if (!absence.empty()) {
        evidence.unknowns = {{Unknown::Kind::member, callee.subprogram->name, function.name}};
    }
    return Finding::cannot_tell(std::move(evidence))
        .named(fmt::format("stands in for {} {}", function.name, passes));
}

}  // namespace

CallVerdict with_stand_ins(Answer& answer, const CallJudge& table, const Signature& function,
                           CallVerdict as_written) {
    const Trials& trials = trials_of(answer, function);
    const Trial* proven = trials.proven();
    if (proven != nullptr && !stands_for_another(answer, function, *proven)) {
        note_reading(answer, function, *proven);
        return table.judge(answer, function, proven->reading);
    }
    if (!as_written.finding.is_no()) {
        return as_written;
    }
    for (const bool passes : {true, false}) {
        for (const Trial& trial : trials.likely) {
            if (includes(passes ? trial.passed : trial.undecided, &table) &&
                (trial.is_conclusive || !stands_for_another(answer, function, trial))) {
                return {doubt_about(answer, function, trial, passes)};
            }
        }
    }
    if (trials.has_untried) {
        return {as_written.finding.in_doubt(
            "It has too many others to try in its place, so a teacher will look.")};
    }
    if (!trials.wrong.empty()) {
        as_written.finding.evidence.message += fmt::format(
            " The right answers did not come from {} either.", in_words(trials.wrong, "or"));
    }
    return as_written;
}

}  // namespace grader::check
