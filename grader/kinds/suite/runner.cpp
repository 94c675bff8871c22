#include "grader/kinds/suite/runner.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <random>

#include "grader/base/error.hpp"
#include "grader/base/pattern.hpp"
#include "grader/base/unicode.hpp"
#include "grader/check/mishap.hpp"
#include "grader/languages/common/paths.hpp"

namespace grader::check {
namespace {

/// For the framework to start, and to find the tests.
constexpr double starting_seconds = 20;

std::string text_in(const nlohmann::json& report, const char* key) {
    const auto found = report.find(key);
    return found != report.end() && found->is_string() ? found->get<std::string>() : "";
}

std::string test_title(const std::string& name) {
    return "The test `" + name.substr(name.find_last_of('.') + 1) + "`";
}

/// The seconds that a test was allowed, if these words say that it took longer.
std::optional<double> timeout_in(const std::string& words) {
    static const RE2 late(
        R"((?:timed out after|exceeded timeout of) ([\d.]+) (m(?:illi)?s|second))");
    double amount = 0;
    std::string unit;
    return partial_match(words, late, &amount, &unit)
               ? std::optional(amount / (unit == "second" ? 1 : 1000))
               : std::nullopt;
}

/// An unforgivable fault, since a suite does not show which of the answer's code was wrong.
Finding failed_test(Evidence evidence, std::string name) {
    return Finding::no(Proof::run(Driven::as_meant), std::move(evidence),
                       {Fault::Kind::wrong, std::move(name)});
}

class SuiteRunner {
public:
    SuiteRunner(Answer& answer, const languages::Suite& suite, const Setup& setup)
        : answer_(answer),
          suite_(suite),
          setup_(setup),
          frameworks_(*answer.language().frameworks()),
          prepared_(frameworks_.prepare(answer.sandbox(), answer.sources(), suite,
                                        answer.variant().options())) {}

    std::map<std::string, Finding> run() {
        std::ranges::for_each(prepared_.notes,
                              [&](const std::string& note) { answer_.note(note); });
        if (const auto obstacle = obstacle_in(prepared_.build)) {
            settle_all(*obstacle);
        }
        for (auto [name, evidence] : prepared_.unfit) {
            const Fault fault{Fault::Kind::build, evidence.message};
            evidence.message = fmt::format("{} does not compile with your code: `{}`.",
                                           test_title(name), evidence.message);
            findings_.emplace(name, Finding::no(Proof::build(), evidence, fault));
        }
        while (!unsettled().empty()) {
            run_once();
        }
        return std::move(findings_);
    }

private:
    Strings unsettled() const {
        Strings names = suite_.tests;
        std::erase_if(names, [&](const std::string& name) { return findings_.contains(name); });
        return names;
    }

    void settle_all(const Finding& finding) {
        for (const std::string& name : unsettled()) {
            findings_.emplace(name, finding);
        }
    }

    sandbox::Run run_of(const Strings& tests) const {
        sandbox::Run run = answer_.run_of(prepared_.build.program, {setup_.limits, {}, tests});
        sandbox::Limits& limits = run.limits;
        // The first test also pays for loading the library of assertions.
        limits.cpu_seconds_in_turn = limits.cpu_seconds + 1;
        limits.cpu_seconds = starting_seconds + 10 * limits.cpu_seconds_in_turn;
        limits.output_in_turn = limits.output;
        limits.output *= 4;
        limits.skip_pauses = limits.skip_pauses &&
                             !partial_match(suite_.file.content, R"(\b(time|sleep|timeout)\b)");
        limits.memory += 64 * sandbox::megabyte;
        return run;
    }

    /// Settles at least one test.
    void run_once() {
        const Strings tests = unsettled();
        state_ = {};
        constexpr long plain_runs = 25;  // What a framework's start counts for, in a search.
        answer_.variant().work().runs += plain_runs;
        sandbox::Turn turn = answer_.sandbox().start(run_of(tests));
        for (read(turn); turn.waits() && state_.asks; read(turn)) {
            state_.token = std::to_string(std::random_device()());
            turn = answer_.sandbox().reply({state_.token, {}});
        }
        answer_.sandbox().stop();
        if (!state_.is_ready) {
            throw GraderFault("the test framework did not start; run `grader doctor`. " +
                              shorten(valid_utf8(turn.output + turn.channel), 600));
        }
        if (!state_.plan) {
            settle_all(ending_of(turn, "while the tests were loading it").named("load"));
            return;
        }
        const bool has_progress = unsettled().size() < tests.size();
        // An earlier test may have left a thread running, or memory full.
        const bool is_own_doing = turn.state == sandbox::State::exited || !has_progress;
        const std::string blamed = !state_.running.empty() || has_progress || state_.plan->empty()
                                       ? state_.running
                                       : state_.plan->front();
        if (!blamed.empty() && is_own_doing) {
            findings_.emplace(blamed, ending_of(turn, "in the test `" + blamed + "`"));
        } else if (!has_progress) {
            throw GraderFault(fmt::format("the framework does not find the test `{}` in {}",
                                          tests.front(), suite_.file.path));
        }
    }

    void read(const sandbox::Turn& turn) {
        state_.asks = false;
        state_.cpu_seconds = turn.cpu_seconds;
        for (const std::string& line : lines_of(turn.channel)) {
            const auto report = nlohmann::json::parse(line, nullptr, false);
            const std::string kind = text_in(report, "kind");
            const std::string name = text_in(report, "name");
            if (kind == "ready" && !state_.is_ready) {
                state_.is_ready = state_.asks = true;
            } else if (kind == "renamed" && !state_.is_ready) {
                answer_.note(fmt::format("Your `{}` was tested as `{}`.", shorten(name, 80),
                                         shorten(text_in(report, "message"), 80)));
            } else if (kind == "unloaded") {
                settle_all(unloaded(report).named("load"));
            } else if (kind == "plan" && !state_.plan) {
                read_plan(report);
            } else if (state_.plan && is_among(name, *state_.plan)) {
                read_test(kind, name, report);
            }
        }
    }

    void read_plan(const nlohmann::json& report) {
        Strings& plan = state_.plan.emplace();
        for (const nlohmann::json& name : report.value("names", nlohmann::json::array())) {
            if (name.is_string() && is_among(name.get<std::string>(), unsettled())) {
                plan.push_back(name.get<std::string>());
            }
        }
    }

    void read_test(const std::string& kind, const std::string& name, const nlohmann::json& report) {
        const bool passed = text_in(report, "outcome") == "passed";
        if (kind == "start" && state_.running.empty()) {
            state_.running = name;
            state_.asks = true;
        } else if (kind == "end" && state_.plan &&
                   (!passed ||
                    (name == state_.running && text_in(report, "token") == state_.token))) {
            state_.running.clear();
            state_.plan->erase(std::ranges::find(*state_.plan, name));
            Finding& so_far = state_.cases[name];
            if (!so_far.is_no()) {
                so_far.add(passed ? Finding::yes() : not_passed(report, test_title(name)));
            }
            if (so_far.is_no() || !is_among(name, *state_.plan)) {
                findings_.emplace(name, so_far);
            }
        }
    }

    Finding ending_of(const sandbox::Turn& turn, const std::string& when) const {
        if (auto ending = describe_ending(turn, setup_.limits)) {
            ending->evidence.message += " This was " + when + ".";
            return *ending;
        }
        return failed_test(
            {turn.waits() ? "Your program waited for input " + when + "."
                          : "Your program ended " + when + ". Look for a call that exits."},
            "");
    }

    /// The line of the suite that a report names.
    std::string quoted_line(const nlohmann::json& report) const {
        const Strings lines = lines_of(suite_.file.content);
        const auto line = report.find("line");
        const std::size_t number =
            line != report.end() && line->is_number_unsigned() ? line->get<std::size_t>() : 0;
        return number < 1 || number > lines.size()
                   ? ""
                   : fmt::format("{}:{}: {}\n", suite_.file.path, number,
                                 shorten(trim(lines[number - 1]), 300));
    }

    Finding not_passed(const nlohmann::json& report, const std::string& title) const {
        const std::string outcome = text_in(report, "outcome");
        const std::string words = shorten(trim(text_in(report, "message")), 1500);
        if (outcome == "absent") {
            return Finding::no(
                Proof::run(Driven::as_meant),
                {fmt::format("{} needs `{}`, which your program does not define.", title, words)},
                {Fault::Kind::build, words});
        }
        if (outcome == "skipped" || outcome == "part") {
            return Finding::cannot_tell(
                {fmt::format("{} {}. {}", title,
                             outcome == "part" ? "was partly passed" : "was skipped", words)});
        }
        if (const std::optional<double> allowed = timeout_in(words)) {
            const Finding late =
                failed_test({.message = title + " ran out of the time that it allows.",
                             .report = quoted_line(report) + words},
                            "");
            // The framework counts real time, which a busy machine also uses up.
            return state_.cpu_seconds >= 0.8 * *allowed
                       ? late
                       : late.in_doubt("The machine may have been busy.");
        }
        if (outcome == "failed") {
            return failed_test(
                {.message = title + " failed.", .report = quoted_line(report) + words}, "");
        }
        languages::Crash crash = frameworks_.explain(text_in(report, "trace"), prepared_);
        crash.evidence.report.insert(0, quoted_line(report));
        if (crash.evidence.source || crash.unsupported) {
            return describe_crash(std::move(crash));
        }
        return failed_test({.message = fmt::format("{} stopped with `{}`.", title, crash.error),
                            .report = crash.evidence.report},
                           "");
    }

    Finding unloaded(const nlohmann::json& report) const {
        const std::string module = text_in(report, "module");
        if (module.empty()) {
            Finding finding = not_passed(report, "Loading the tests");
            finding.evidence.message += " No test could run.";
            return finding.as_obstacle();
        }
        Evidence evidence{fmt::format(
            "The tests import `{}`, and none of your files is that module.", shorten(module, 80))};
        // It may be a library that is not installed, unless the reference is such a module.
        for (const Submission& reference : answer_.context().references) {
            if (std::ranges::any_of(reference.files, [&](const File& file) {
                    return ("." + module).ends_with("." + languages::stem_of(file.path));
                })) {
                return failed_test(evidence, module).as_obstacle();
            }
        }
        evidence.doubt = Unsure::lack;
        return Finding::cannot_tell(evidence);
    }

    struct RunState {
        bool is_ready = false;
        bool asks = false;            ///< The runner waits for a line, and not the answer.
        std::optional<Strings> plan;  ///< What has not yet ended.
        std::string running;
        std::string token;
        double cpu_seconds = 0;                ///< Of the latest turn.
        std::map<std::string, Finding> cases;  ///< On those of each test's cases that have ended.
    };

    Answer& answer_;
    const languages::Suite& suite_;
    const Setup& setup_;
    const languages::Frameworks& frameworks_;
    languages::PreparedSuite prepared_;
    RunState state_;
    std::map<std::string, Finding> findings_;
};

}  // namespace

std::map<std::string, Finding> run_suite(Answer& answer, const languages::Suite& suite,
                                         const Setup& setup) {
    for (const languages::Extra& extra : suite.needs) {
        extra.require();
    }
    return SuiteRunner(answer, suite, setup).run();
}

}  // namespace grader::check
