#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "grader/base/lists.hpp"
#include "grader/kinds/call/values.hpp"
#include "grader/marking/repair/further.hpp"
#include "grader/marking/repair/goal.hpp"
#include "grader/program/repair/steps.hpp"

namespace grader::marking {
namespace {

using check::Row;
using languages::Value;

/// The fixed choices that make code look like a list of answers.
constexpr std::size_t least_listed = 3;

/// One call, and what it may give.
struct CallTest {
    const check::CallJudge* table = nullptr;
    check::Case call;
    check::Values results;
    bool is_by_truth = false;
};

/// What code that does nothing at all would give: an empty list, or the list that it was given.
bool takes_no_work(const CallTest& test, const Value& result) {
    return result.is_sequence() &&
           (result.items.empty() ||
            std::ranges::count(test.call.arguments, result.items, &Value::items) > 0);
}

/// 1 for a right result, and more than 0 for one that is on the way there.
double nearness(const CallTest& test, const Value& given, const languages::CallTraits& traits) {
    const Value& wanted = test.results.front();
    const bool by_truth = test.is_by_truth || (traits.plain_arrays && given.kind != wanted.kind &&
                                               wanted.kind == Value::Kind::boolean);
    if (by_truth ? check::is_truthy(given) == check::is_truthy(wanted)
                 : std::ranges::any_of(test.results, [&](const Value& one) {
                       return check::same_value(given, one, test.table->within());
                   })) {
        return 1;
    }
    if (takes_no_work(test, given)) {
        return 0.02;
    }
    if (!given.is_sequence() || !wanted.is_sequence()) {
        return given.kind == wanted.kind ? 0.2 : (given.kind == Value::Kind::none ? 0.05 : 0.1);
    }
    if (std::equal(given.items.rbegin(), given.items.rend(), wanted.items.begin(),
                   wanted.items.end())) {
        return 0.7;
    }
    const auto found = std::ranges::count_if(spread(wanted.items, 8), [&](const Value& item) {
        return std::ranges::count(given.items, item) > 0;
    });
    const double most = std::clamp(static_cast<double>(wanted.items.size()), 1.0, 8.0);
    return 0.2 + 0.2 * static_cast<double>(found) / most +
           (given.items.size() == wanted.items.size() ? 0.1 : 0);
}

/// The tests of one function, from all of the rubric's tables.
class TableGoal : public Goal {
public:
    TableGoal(Bench& bench, check::Signature function)
        : bench_(bench), function_(std::move(function)), traits_(check::traits_of(bench.answer)) {
        for (std::size_t place = 0; place < bench.rubric.criteria.size(); ++place) {
            for (const auto& table : bench.rubric.criteria[place].tables) {
                if (asks_for_results(bench.rubric.criteria[place])) {
                    add_tests(*table, place);
                }
            }
        }
        functions = {function_.name};
        if (const auto callee = first_caller().callee()) {
            functions.push_back(callee.subprogram->name);
        }
    }

    /// Whether a criterion was lost through this function.
    bool has_failed() {
        return std::ranges::any_of(tables_, [&](const auto& one) {
            return bench_.findings[one.second].is_no() &&
                   one.first->judge(bench_.answer, function_).finding.is_no();
        });
    }

    /// Why the tests that it passes prove nothing, if that is so.
    std::optional<Evidence> doubt() {
        tally();
        return unlisted_;
    }

    std::optional<Merit> merit_of(check::Answer& copy) override {
        if (first_caller().obstacle() || tests_.empty() || tally()->is_idle) {
            return std::nullopt;
        }
        if (&copy == &bench_.answer) {
            return with_clue(first_merit_);
        }
        return with_clue(merit_on(sample_, copy));
    }

    std::size_t batch_size() const override { return 250; }

    void screen(const program::Variant& base, repair::Switchboard& board, const Merit& now,
                const Listener& listener) override {
        Places held;
        Places apart;
        const std::optional<Harnessed> shared = harnessed(base, board);
        for (std::size_t index = 0; index < board.changes().size(); ++index) {
            if (!board.was_refused(index)) {
                (shared && board.holds(index) ? held : apart).push_back(index);
            }
        }
        if (shared && !screen_together(*shared, board, held, now, listener)) {
            return;
        }
        const double floor = bench_.effort.left() * 0.75;
        for (const std::size_t index : apart) {
            if (bench_.effort.left() <= std::max(floor, 0.0)) {
                break;
            }
            check::Answer copy = bench_.copy(board.copy_with(index));
            if (!listener(index, with_clue(merit_on(sample_, copy)))) {
                return;
            }
        }
    }

    bool is_met_by(check::Answer& copy) override {
        return std::ranges::all_of(tables_,
                                   [&](const auto& one) {
                                       return !bench_.findings[one.second].is_no() ||
                                              one.first->judge(copy, function_).finding.is_yes();
                                   }) &&
               (further_.empty() || merit_on(further_, copy).is_full());
    }

    std::optional<Tally> tally() override {
        if (!tally_) {
            take_stock();
        }
        return tally_;
    }

private:
    struct Harnessed {
        languages::Program program;
        long steps = 0;
    };

    void add_tests(const check::CallJudge& table, std::size_t place) {
        const std::vector<const Row*> rows = table.rows_of(function_);
        if (rows.empty()) {
            return;
        }
        tables_.emplace_back(&table, place);
        if (std::ranges::count(criteria, place) == 0) {
            criteria.push_back(place);
        }
        for (const Row* row : rows) {
            const bool by_truth =
                row->wants == Row::Wants::truthy || row->wants == Row::Wants::falsy;
            has_one_result_ = has_one_result_ && row->values.size() < 2;
            for (std::size_t index = 0; index < row->cases.size(); ++index) {
                const auto result = table.result_of(bench_.rubric.context, *row, index);
                if (result || !row->values.empty()) {
                    tests_.push_back({&table, row->cases[index],
                                      result ? check::Values{*result} : row->values, by_truth});
                }
            }
        }
    }

    check::Caller& first_caller() {
        return tables_.front().first->caller(bench_.answer, function_, {});
    }

    /// Through the real harness. `results` is given what each call returned.
    Merit merit_on(const std::vector<CallTest>& tests, check::Answer& copy,
                   std::set<std::string>* results = nullptr) {
        Merit merit{.clues = {.functions = functions}};
        std::vector<check::Case> calls;
        std::ranges::transform(tests, std::back_inserter(calls), &CallTest::call);
        int costly = 0;
        for (std::size_t index = 0; index < tests.size(); ++index) {
            check::Caller& caller = tests[index].table->caller(copy, function_, {});
            if (caller.obstacle() || costly == 2) {
                merit.parts.push_back(0);
                continue;
            }
            // Tables may set different globals, and then share no caller.
            const bool is_alone = !calls[index].globals.empty() && tables_.size() > 1;
            const check::CallOutcome& outcome =
                caller.outcome(std::span(calls).subspan(index, is_alone ? 1 : std::dynamic_extent));
            merit.parts.push_back(outcome.failure ? 0
                                                  : nearness(tests[index], outcome.value, traits_));
            if (outcome.failure && outcome.failure->faults[0].kind == Fault::Kind::limit) {
                bench_.effort.spend(Effort::endless(copy.variant()));
                ++costly;
            } else if (outcome.failure && outcome.failure->evidence.source &&
                       merit.clues.crash_line == 0) {
                merit.clues.crash_line = outcome.failure->evidence.source->number;
                merit.clues.crash = outcome.failure->evidence.report;
            } else if (!outcome.failure && results != nullptr) {
                results->insert(languages::to_wire(outcome.value));
            }
        }
        return merit;
    }

    /// Adds the weights, and the result that the smallest failing call should have.
    Merit with_clue(Merit merit) const {
        const check::Case* smallest = nullptr;
        for (std::size_t index = 0; index < sample_.size(); ++index) {
            const CallTest& test = sample_[index];
            merit.weights.push_back(takes_no_work(test, test.results.front()) ? 0.05 : 1);
            if (merit.parts[index] < 1 &&
                (smallest == nullptr || check::size_of(test.call) < check::size_of(*smallest))) {
                smallest = &test.call;
                merit.clues.expected = check::shown(test.results.front(), traits_);
            }
        }
        return merit;
    }

    static std::size_t passed_by_chance(const std::vector<CallTest>& tests) {
        std::map<std::string, std::size_t> counts;
        std::size_t most = 0;
        for (const CallTest& test : tests) {
            most = std::max(most, ++counts[languages::to_wire(test.results.front())]);
            for (std::size_t at = 0; at < test.call.arguments.size(); ++at) {
                if (check::same_value(test.call.arguments[at], test.results.front(),
                                      std::nullopt)) {
                    most = std::max(most, ++counts[std::to_string(at)]);
                }
            }
        }
        return most;
    }

    void add_further_tests() {
        std::vector<check::Case> known;
        std::ranges::transform(tests_, std::back_inserter(known), &CallTest::call);
        const bool has_globals =
            std::ranges::any_of(known, [](const check::Case& one) { return !one.globals.empty(); });
        can_share_ = !has_globals;
        if (!has_one_result_ || (has_globals && tables_.size() > 1)) {
            return;
        }
        const bool by_truth = std::ranges::any_of(tests_, &CallTest::is_by_truth);
        const check::CallJudge& table = *tests_.front().table;
        for (KnownCall& one : further_calls(bench_.rubric.context, table, function_, known)) {
            further_.push_back({&table, std::move(one.call), {std::move(one.result)}, by_truth});
        }
    }

    /// From the nearness of each further call, and the results of all calls.
    bool knows_only_the_tests(std::size_t choices, std::span<const double> further,
                              std::set<std::string> results) const {
        const auto passed = static_cast<std::size_t>(std::ranges::count(further, 1));
        const std::size_t lucky = passed_by_chance(further_);
        if (choices >= least_listed && further.size() >= 4 && 2 * lucky <= further.size() + 1 &&
            passed <= lucky) {
            return true;
        }
        // Many further calls may have a test's result, so those with a new one tell more.
        std::set<std::string> listed;
        for (const CallTest& test : tests_) {
            listed.insert(languages::to_wire(test.results.front()));
        }
        std::set<std::string> unlisted;
        for (std::size_t index = 0; index < further.size(); ++index) {
            const std::string result = languages::to_wire(further_[index].results.front());
            if (!listed.contains(result)) {
                if (further[index] == 1) {
                    return false;
                }
                unlisted.insert(result);
            }
        }
        std::erase_if(results, [&](const std::string& one) { return listed.contains(one); });
        return choices >= 2 && unlisted.size() >= 3 && results.size() <= 1;
    }

    /// Counts what the answer passes, and chooses the tests that each try is put to.
    void take_stock() {
        tally_ = {.tests = tests_.size(), .by_chance = passed_by_chance(tests_)};
        const check::Caller& caller = first_caller();
        if (caller.obstacle() || tests_.empty()) {
            tally_->is_idle = !caller.callee() || caller.callee().subprogram->is_stub;
            return;
        }
        add_further_tests();
        std::vector<CallTest> all = tests_;
        std::ranges::copy(further_, std::back_inserter(all));
        // Each call that never ends would take all its time again.
        std::optional<check::Answer> counted;
        if (caller.costly_calls() > 0 && bench_.answer.language().idioms() != nullptr) {
            counted.emplace(bench_.copy(
                repair::counting_steps(bench_.answer.variant(), caller.callee().file->path)));
        }
        std::set<std::string> results;
        const Merit merit = merit_on(all, counted ? *counted : bench_.answer, &results);
        const auto beyond = merit.parts.begin() + std::ssize(tests_);
        tally_->passed = static_cast<std::size_t>(std::count(merit.parts.begin(), beyond, 1));
        const bool is_listing =
            tally_->passed > tally_->by_chance &&
            knows_only_the_tests(repair::fixed_choices(caller.callee().subprogram->node),
                                 {beyond, merit.parts.end()}, results);
        if (is_listing) {
            const auto missed =
                std::find_if(beyond, merit.parts.end(), [](double part) { return part < 1; });
            const CallTest& test = further_[static_cast<std::size_t>(missed - beyond)];
            // A further call differs from one of the rubric's in a single argument.
            const bool is_hidden = std::ranges::any_of(criteria, [&](std::size_t place) {
                return bench_.rubric.criteria[place].about.hidden;
            });
            unlisted_ = caller.evidence(fmt::format(
                "`{}` seems to hold a list of answers: {}. Your teacher will look at it.",
                function_.name,
                is_hidden
                    ? "it fails calls that are much like the tests"
                    : fmt::format("{} should give {}, and does not", caller.written(test.call, {}),
                                  check::shown(test.results[0], traits_))));
        }
        tally_->is_idle = caller.callee().subprogram->is_stub || is_listing ||
                          (!results.empty() && tally_->by_chance < tests_.size() &&
                           repair::gives_a_constant(*caller.callee().subprogram));
        Places failing;
        Places passing;
        for (std::size_t index = 0; index < all.size(); ++index) {
            (merit.parts[index] == 1 ? passing : failing).push_back(index);
        }
        first_merit_.clues = merit.clues;
        for (const Places& some : {spread(failing, 10), spread(passing, 10)}) {
            for (const std::size_t index : some) {
                sample_.push_back(all[index]);
                first_merit_.parts.push_back(merit.parts[index]);
            }
        }
    }

    /// The switchboard with a harness, whose calls each choose a change.
    std::optional<Harnessed> harnessed(const program::Variant& base, repair::Switchboard& board) {
        check::Answer plain = bench_.copy(base);
        const check::FoundSubprogram found = check::find_even_stub(plain, function_.name);
        if (!can_share_ || !found) {
            return std::nullopt;
        }
        const repair::SwitchCode& code = bench_.effort.costs().switching;
        const syntax::Variable chosen{.name = code.chosen, .owner = code.owner};
        const syntax::Variable steps{.name = code.steps, .owner = code.owner};
        while (board.size() > 0 && !bench_.effort.is_spent()) {
            syntax::Subprogram subprogram = *found.subprogram;
            if (found.file->path == board.changes().front().file) {
                subprogram.name_node = board.moved(subprogram.name_node);
            }
            const languages::Harnessed copy = base.language().harness()->calling(
                board.program().sources(), {found.file->path,
                                            subprogram,
                                            first_caller().arguments_of(sample_[0].call).size(),
                                            {&chosen, &steps}});
            const program::Variant variant = board.program().with(copy.sources, copy.flags);
            const program::Variant& checked = traits_.loads_program ? board.program() : variant;
            bench_.effort.spend(bench_.effort.costs().edit_cost *
                                static_cast<double>(board.size()));
            if (checked.builds() && variant.builds()) {
                Harnessed made{variant.build().program, code.steps_in_call};
                append(made.program.command, copy.arguments);
                return made;
            }
            board.leave_out(checked.build());
        }
        return std::nullopt;
    }

    void note(Merit& merit, std::size_t part, const CallTest& test,
              const languages::CallReply& reply) const {
        using Kind = languages::CallReply::Kind;
        if (reply.kind == Kind::returned || reply.kind == Kind::printed) {
            merit.parts[part] = nearness(test, reply.value, traits_);
        } else if (reply.kind == Kind::raised && merit.clues.crash.empty()) {
            merit.clues.crash = reply.value.text;
        }
        const repair::Idioms& costs = bench_.effort.costs();
        if (reply.kind == Kind::raised && !costs.runaway.empty() &&
            partial_match(reply.value.text, syntax::compiled(costs.runaway))) {
            bench_.effort.spend(costs.runaway_cost);
        }
    }

    /// For each of these changes, its merit on these tests. Number 0 is no change.
    std::vector<Merit> call_each(const Harnessed& harness, const Places& numbers,
                                 const Places& tests) {
        const check::Answer runner = bench_.copy(bench_.answer.variant());
        const check::Setup& setup = sample_.front().table->setup();
        std::vector<languages::CallRequest> requests;
        for (const std::size_t number : numbers) {
            for (const std::size_t test : tests) {
                requests.push_back({first_caller().arguments_of(sample_[test].call),
                                    {{Value::Kind::integer, std::to_string(number)},
                                     {Value::Kind::integer, std::to_string(harness.steps)}}});
            }
        }
        std::vector<Merit> merits(numbers.size(),
                                  {std::vector<double>(tests.size()), {.functions = functions}});
        for (std::size_t done = 0;
             done < requests.size() && (done == 0 || !bench_.effort.is_spent());) {
            sandbox::Run run = runner.run_of(harness.program, {setup.limits, setup.files});
            const auto rest = requests.begin() + static_cast<std::ptrdiff_t>(done);
            languages::request_calls(run, runner.language(), {rest, requests.end()}, 0.25, true);
            const sandbox::Turn turn = runner.sandbox().start(run);
            const auto replies = languages::read_replies(turn.channel);
            if (!replies) {
                break;
            }
            const std::size_t start = done;
            using Kind = languages::CallReply::Kind;
            for (const languages::CallReply& reply : *replies) {
                if (done < requests.size()) {
                    note(merits[done / tests.size()], done % tests.size(),
                         sample_[tests[done % tests.size()]], reply);
                }
                ++done;
            }
            const bool was_slow = !replies->empty() && replies->back().kind == Kind::too_slow;
            const bool was_stopped =
                turn.state != sandbox::State::exited && turn.state != sandbox::State::signalled;
            bench_.effort.spend(bench_.effort.costs().call_cost *
                                    static_cast<double>(done - start) +
                                (was_slow || was_stopped ? Effort::endless_try : 0));
            // A change that ends the run is tried no further.
            done = ((was_slow ? done - 1 : done) / tests.size() + 1) * tests.size();
        }
        return merits;
    }

    /// First on two failing tests, and then on the whole sample for those that did better.
    bool screen_together(Harnessed harness, const repair::Switchboard& board, const Places& held,
                         const Merit& now, const Listener& listener) {
        Places all;
        Places failing;
        for (std::size_t test = 0; test < sample_.size(); ++test) {
            all.push_back(test);
            if (now.parts[test] < 1) {
                failing.push_back(test);
            }
        }
        failing = spread(failing, 2);
        harness.steps *= static_cast<long>(
            std::clamp(check::size_of(sample_[failing.back()].call) / 100, 1.0, 50.0));
        Places numbers;
        std::ranges::transform(held, std::back_inserter(numbers),
                               [](std::size_t index) { return index + 1; });
        const auto first = call_each(harness, numbers, failing);
        std::vector<std::pair<double, std::size_t>> better;
        for (std::size_t at = 0; at < held.size(); ++at) {
            const repair::Change& tried = board.changes()[held[at]];
            double gain = (tried.is_evident ? 0.01 : 0) + (tried.is_blamed ? 1 : 0);
            double loss = 0;
            for (std::size_t test = 0; test < failing.size(); ++test) {
                const double change = first[at].parts[test] - now.parts[failing[test]];
                (change > 0 ? gain : loss) += change;
            }
            if (gain > 0) {
                better.emplace_back(-gain - loss / 2, numbers[at]);
            }
        }
        std::ranges::sort(better);
        better.resize(std::min<std::size_t>(better.size(), 30));
        numbers.clear();
        std::ranges::transform(better, std::back_inserter(numbers),
                               [](auto& one) { return one.second; });
        std::ranges::sort(numbers);
        const auto second = call_each(harness, numbers, all);
        for (std::size_t at = 0; at < numbers.size(); ++at) {
            if (!listener(numbers[at] - 1, with_clue(second[at]))) {
                return false;
            }
        }
        return true;
    }

    Bench& bench_;
    check::Signature function_;
    const languages::CallTraits& traits_;
    std::vector<std::pair<const check::CallJudge*, std::size_t>> tables_;  ///< With their criteria.
    std::vector<CallTest> tests_;
    std::vector<CallTest> further_;
    std::vector<CallTest> sample_;
    Merit first_merit_;
    std::optional<Tally> tally_;
    std::optional<Evidence> unlisted_;
    bool has_one_result_ = true;  ///< No call may give any of several.
    bool can_share_ = true;
};

/// Each that the chosen criteria call, once, in the rubric's order.
std::vector<check::Signature> functions_of(const Bench& bench,
                                           const std::function<bool(std::size_t)>& is_chosen) {
    std::vector<check::Signature> all;
    for (std::size_t place = 0; place < bench.findings.size(); ++place) {
        const rubric::Criterion& criterion = bench.rubric.criteria[place];
        if (!is_chosen(place) || !asks_for_results(criterion)) {
            continue;
        }
        for (const auto& table : criterion.tables) {
            std::ranges::copy_if(table->functions(), std::back_inserter(all), [&](const auto& one) {
                return std::ranges::count(all, one) == 0;
            });
        }
    }
    return all;
}

}  // namespace

bool asks_for_results(const rubric::Criterion& criterion) {
    for (const auto& table : criterion.tables) {
        for (const check::Signature& function : table->functions()) {
            if (std::ranges::any_of(table->rows_of(function), &Row::is_watched)) {
                return false;
            }
        }
    }
    return !criterion.tables.empty();
}

void doubt_listed_answers(Bench& bench, Findings& findings) {
    for (const check::Signature& function : functions_of(bench, [&](std::size_t place) {
             return findings[place].is_yes() && bench.rubric.criteria[place].partial;
         })) {
        const check::FoundSubprogram found = check::find_even_stub(bench.answer, function.name);
        if (!found || repair::fixed_choices(found.subprogram->node) < least_listed) {
            continue;
        }
        TableGoal goal(bench, function);
        const std::optional<Evidence> doubt = goal.doubt();
        for (const std::size_t place : doubt ? goal.criteria : Places()) {
            if (findings[place].is_yes() && bench.rubric.criteria[place].partial) {
                findings[place] = check::Finding::cannot_tell(*doubt).named("listed");
            }
        }
    }
}

Goals table_goals(Bench& bench) {
    Goals goals;
    for (const check::Signature& function :
         functions_of(bench, [&](std::size_t place) { return bench.findings[place].is_no(); })) {
        if (auto goal = std::make_unique<TableGoal>(bench, function); goal->has_failed()) {
            goals.push_back(std::move(goal));
        }
    }
    return goals;
}

}  // namespace grader::marking
