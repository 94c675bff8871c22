#include "grader/kinds/call/caller.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/base/cache.hpp"
#include "grader/base/lists.hpp"
#include "grader/base/unicode.hpp"
#include "grader/check/mishap.hpp"
#include "grader/check/setup.hpp"
#include "grader/kinds/call/values.hpp"
#include "grader/kinds/source/questions.hpp"
#include "grader/syntax/resolver.hpp"
#include "grader/text/escapes.hpp"

namespace grader::check {
namespace {

bool can_take(const syntax::Subprogram& subprogram, std::size_t arguments) {
    const auto& parameters = subprogram.parameters;
    const auto needed = std::ranges::count(parameters, false, &syntax::Parameter::optional);
    const bool takes_any = std::ranges::any_of(parameters, &syntax::Parameter::takes_any);
    return static_cast<std::size_t>(needed) <= arguments &&
           (takes_any || arguments <= parameters.size());
}

std::vector<const syntax::Variable*> globals_called(const syntax::Outline& outline,
                                                    const Strings& names) {
    return syntax::resolve(
        outline.variables(), names, [&](const syntax::Variable& variable, syntax::Closeness close) {
            const bool is_global = variable.scope == syntax::Variable::Scope::global ||
                                   (variable.scope == syntax::Variable::Scope::field &&
                                    (variable.is_static || !outline.tree().table().is_script));
            return is_global ? syntax::by_spelling(variable, close) : 0;
        });
}

Finding why_absent(Answer& answer, const std::string& name) {
    if (auto loss = answer.ledger.left_out(name)) {
        return *loss;
    }
    const Finding absent = ask_subprogram(answer, name);
    return absent.is_no() ? absent : answer.obstacle().value_or(absent);
}

/// Whether the run ended at a limit. Its calls share that, so the last may not be to blame.
bool ran_out(const sandbox::Turn& turn) {
    return turn.state != sandbox::State::signalled &&
           (turn.state != sandbox::State::exited || turn.code == 0) &&
           !contains(turn.channel, languages::crash_marker);
}

/// False if that changes nothing.
bool make_numbers_whole(languages::CallRequest& request) {
    const std::string before = key_of({request.arguments, request.globals});
    for (Values* values : {&request.arguments, &request.globals}) {
        std::ranges::transform(*values, values->begin(), with_whole_numbers);
    }
    return key_of({request.arguments, request.globals}) != before;
}

Watched watched_in(const Answer& answer, const sandbox::Turn& turn,
                   const std::vector<languages::CallReply>& replies) {
    Watched watched{.printed = text::plain_text(turn.output)};
    const std::size_t marker = turn.channel.find(languages::crash_marker);
    const bool is_told =
        !replies.empty() && replies.front().kind == languages::CallReply::Kind::raised;
    if (is_told || marker != std::string::npos) {
        const languages::Crash crash = answer.language().explain_crash(
            is_told ? replies.front().value.text
                    : turn.channel.substr(marker + languages::crash_marker.size()),
            answer.sources());
        watched.raised = {{crash.error.substr(crash.error.rfind('.') + 1)}, crash};
    } else if (replies.size() > 1) {
        watched.arguments = replies[1].value.items;
    }
    return watched;
}

Finding ended_the_program() {
    return Finding::no(Proof::run(Driven::as_meant),
                       {"It ended the program. Use `return` to give a value back."});
}

}  // namespace

const languages::CallTraits& traits_of(const Answer& answer) {
    static const languages::CallTraits usual;
    const languages::Harness* harness = answer.language().harness();
    return harness != nullptr ? harness->traits() : usual;
}

bool takes_calls(const Answer& answer, const syntax::Subprogram& subprogram,
                 const Signature& function) {
    return can_take(subprogram, function.arguments) ||
           (traits_of(answer).plain_arrays &&
            can_take(subprogram, function.arguments + function.lists));
}

Caller& Caller::of(Answer& answer, const Signature& function, const Strings& globals,
                   const Setup& setup, FoundSubprogram callee) {
    // The function with that name shares one caller, however it was chosen.
    if (callee && callee.subprogram == find_even_stub(answer, function.name).subprogram) {
        callee = {};
    }
    const std::string place =
        callee ? fmt::format("{}:{}", callee.file->path, callee.subprogram->begin) : "";
    const std::string key = fmt::format("{}/{} {} {} {}", function.name, function.arguments,
                                        join(globals, ","), fingerprint_of(setup), place);
    return answer.shared<Caller>(key,
                                 [&] { return Caller(answer, function, globals, setup, callee); });
}

Caller::Caller(Answer& answer, const Signature& function, const Strings& globals, Setup setup,
               FoundSubprogram callee)
    : answer_(answer), setup_(std::move(setup)), callee_(callee) {
    setup_.arguments.clear();
    obstacle_ = callee_ ? std::nullopt : find_callee(function);
    if (!obstacle_) {
        gives_lengths_ = !can_take(*callee_.subprogram, function.arguments);
        obstacle_ = build(function.arguments + (gives_lengths_ ? function.lists : 0), globals);
    }
}

std::optional<Finding> Caller::find_callee(const Signature& function) {
    const std::string& name = function.name;
    const std::size_t arguments = function.arguments;
    if (answer_.language().harness() == nullptr || source_files(answer_).empty()) {
        return Finding::cannot_tell(
                   {"Functions cannot be called in " + answer_.language().title() + "."})
            .named("no calls");
    }
    callee_ = find_even_stub(answer_, name);
    if (!callee_) {
        return why_absent(answer_, name);
    }
    const syntax::Subprogram& found = *callee_.subprogram;
    if (takes_calls(answer_, found, function)) {
        return std::nullopt;
    }
    for (const syntax::Subprogram& overload : callee_.file->outline.subprograms()) {
        if (!callee_.file->outline.tree().table().is_script && overload.name == found.name &&
            can_take(overload, arguments)) {
            callee_.subprogram = &overload;
            return std::nullopt;
        }
    }
    if (found.node.has_error() || !found.body) {
        return answer_.obstacle().value_or(unable("its header is hard to read"));
    }
    const std::string takes = counted(static_cast<double>(found.parameters.size()), "parameter");
    if (!found.owner.empty() && !found.is_static && found.parameters.empty()) {
        return unable("it works on an object of your own class");
    }
    if (found.parameters.size() > arguments && has_writable_parameter()) {
        return unable("it has more parameters than the table, as " + answer_.language().title() +
                      " often needs");
    }
    return Finding::no(
        Proof::quoted_line(),
        evidence(fmt::format("`{}` takes {}, but should take {}.", found.name, takes, arguments)));
}

std::optional<Finding> Caller::build(std::size_t arguments, const Strings& globals) {
    const languages::Language& language = answer_.language();
    // Such a harness builds whatever syntax errors the program has.
    if (auto obstacle = traits_of(answer_).loads_program ? answer_.obstacle() : std::nullopt) {
        return obstacle;
    }
    languages::Callee callee{callee_.file->path, *callee_.subprogram, arguments};
    const auto found = globals_called(callee_.file->outline, globals);
    for (std::size_t index = 0; index < globals.size(); ++index) {
        if (const auto* variable = found[index]) {
            globals_[index] = variable;
            callee.globals.push_back(variable);
        }
    }
    const languages::Harnessed copy = language.harness()->calling(answer_.sources(), callee);
    if (const auto variant = answer_.variant().with(copy.sources, copy.flags); variant.builds()) {
        program_ = variant.build().program;
        append(program_.command, copy.arguments);
        return std::nullopt;
    }
    // Only an error that the program has without our harness is the student's.
    const std::optional<Finding> own = answer_.obstacle();
    const bool lacks_only_main =
        own && !own->evidence.source && !language.has_entry_point(answer_.sources().main().content);
    return own && !lacks_only_main ? *own : unable("it takes or gives more than plain values");
}

const CallOutcome& Caller::outcome(std::span<const Case> cases) {
    const std::string key = key_of(cases.front());
    while (!outcomes_.contains(key)) {
        std::vector<const Case*> unmade;
        for (const Case& one : cases) {
            if (!outcomes_.contains(key_of(one))) {
                unmade.push_back(&one);
            }
        }
        if (!take_made_early(unmade)) {
            make(unmade);
        }
    }
    return outcomes_.at(key);
}

void Caller::foresee(const std::vector<Case>& cases) {
    if (traits_of(answer_).sees_state && shortcuts_allowed() && globals_.empty() &&
        outcomes_.empty()) {
        foreseen_.insert(foreseen_.end(), cases.begin(), cases.end());
    }
}

bool Caller::take_made_early(const std::vector<const Case*>& cases) {
    if (!std::ranges::all_of(cases,
                             [&](const Case* one) { return made_early_.contains(key_of(*one)); })) {
        return false;
    }
    for (const Case* one : cases) {
        outcomes_.emplace(key_of(*one), made_early_.at(key_of(*one)));
    }
    ++answer_.variant().work().runs;  // A search gets as many tries as it would without this.
    return true;
}

void Caller::keep_made_early(std::span<const Case> offered,
                             std::span<const languages::CallReply> replies) {
    using Kind = languages::CallReply::Kind;
    for (std::size_t index = 0; index < std::min(offered.size(), replies.size()); ++index) {
        if (replies[index].kind == Kind::returned || replies[index].kind == Kind::printed) {
            made_early_.emplace(key_of(offered[index]), outcome_of(replies[index]));
        }
    }
}

Watched Caller::watch(const Case& one) {
    Watched watched;
    outcomes_.erase(key_of(one));
    while (!outcomes_.contains(key_of(one))) {
        make({&one}, &watched);
    }
    watched.outcome = outcomes_.at(key_of(one));
    return watched;
}

std::set<languages::Value::Kind> Caller::kinds() const {
    std::set<languages::Value::Kind> kinds;
    for (const auto& [key, outcome] : outcomes_) {
        kinds.insert(outcome.value.kind);
    }
    return kinds;
}

int Caller::costly_calls() const {
    return static_cast<int>(
        std::ranges::count_if(outcomes_, [](const auto& one) { return one.second.was_costly; }));
}

bool Caller::has_writable_parameter() const {
    return traits_of(answer_).plain_arrays &&
           std::ranges::any_of(callee_.subprogram->parameters, [](const syntax::Parameter& one) {
               return one.node.text().find_first_of("*[") != std::string_view::npos &&
                      !one.is_read_only;
           });
}

Values Caller::arguments_of(const Case& one) const {
    Values arguments;
    for (const languages::Value& argument : one.arguments) {
        arguments.push_back(argument);
        if (gives_lengths_ && argument.is_sequence()) {
            arguments.push_back(
                {languages::Value::Kind::integer, std::to_string(argument.items.size())});
        }
    }
    return arguments;
}

languages::CallRequest Caller::request_of(const Case& one) const {
    languages::CallRequest request{arguments_of(one)};
    for (const auto& [index, variable] : globals_) {
        request.globals.push_back(one.globals[index]);
    }
    if (gives_whole_numbers_) {
        make_numbers_whole(request);
    }
    return request;
}

void Caller::make(const std::vector<const Case*>& cases, Watched* watched) {
    const auto offered = watched == nullptr ? std::exchange(foreseen_, {}) : std::vector<Case>();
    std::vector<languages::CallRequest> requests;
    requests.reserve(cases.size() + offered.size());
    for (const Case* one : cases) {
        requests.push_back(request_of(*one));
    }
    for (const Case& one : offered) {
        requests.push_back(request_of(one));
    }
    sandbox::Run run = answer_.run_of(program_, setup_);
    languages::request_calls(run, answer_.language(), requests, setup_.limits.cpu_seconds, wary_);
    if (watched != nullptr) {
        languages::watch_call(run);
    } else if (!offered.empty()) {
        languages::offer_calls(run, cases.size());
    }
    const sandbox::Turn turn = answer_.sandbox().start(run);
    const auto replies = languages::read_replies(turn.channel);
    if (watched != nullptr && replies) {
        *watched = watched_in(answer_, turn, *replies);
    }
    if (!replies && !std::exchange(wary_, true)) {
        return;
    }
    const std::size_t made = replies ? std::min(replies->size(), cases.size()) : 0;
    for (std::size_t index = 0; replies && index < made; ++index) {
        // 2.0 becomes 2 only once it is refused, since an overload may take it as it is.
        if ((*replies)[index].kind == languages::CallReply::Kind::unable &&
            make_numbers_whole(requests[index])) {
            gives_whole_numbers_ = true;
            return;
        }
        outcomes_.emplace(key_of(*cases[index]), outcome_of((*replies)[index]));
    }
    if (replies && turn.succeeded()) {
        keep_made_early(offered, std::span(*replies).subspan(made));
    }
    if (made == cases.size() || (made > 0 && ran_out(turn))) {
        return;
    }
    CallOutcome last{.failure = answer_.mishap(turn, setup_.limits), .was_costly = true};
    if (!replies && (!last.failure || traits_of(answer_).loads_program)) {
        last.failure = unable("the code around it stops it from being loaded");
    } else if (!last.failure) {
        last.failure = languages::is_cut_short(turn.channel)
                           ? Finding::cannot_tell({"It gave a value that is too large to read."})
                           : ended_the_program();
    }
    outcomes_.emplace(key_of(*cases[made]), std::move(last));
}

CallOutcome Caller::outcome_of(const languages::CallReply& reply) const {
    using Kind = languages::CallReply::Kind;
    switch (reply.kind) {
    case Kind::raised:
        return {.failure = describe_crash(
                    answer_.language().explain_crash(reply.value.text, answer_.sources()))};
    case Kind::too_slow:
        return {.failure = describe_ending({sandbox::State::out_of_time}, setup_.limits),
                .was_costly = true};
    case Kind::exited:
        return {.failure = ended_the_program()};
    case Kind::unable:
        return {.failure = unable(shorten(reply.value.text, 200))};
    default:
        return {reply.value, reply.kind == Kind::printed};
    }
}

Finding Caller::unable(const std::string& reason) const {
    return Finding::cannot_tell(
               evidence(
                   fmt::format("The grader could not try `{}` by itself, because {}. That need not "
                               "be a mistake, so a teacher will mark it.",
                               callee_.subprogram->name, reason)))
        .named("cannot be called");
}

std::string Caller::written(const Case& one, std::span<const Case> among) const {
    const languages::CallTraits& traits = traits_of(answer_);
    Strings arguments;
    for (const languages::Value& argument : arguments_of(one)) {
        arguments.push_back(shown(argument, traits));
    }
    Strings settings;
    for (const auto& global : globals_) {
        const std::string value = shown(one.globals[global.first], traits);
        const auto differs = [&](const Case& other) {
            return shown(other.globals[global.first], traits) != value;
        };
        if (value != global.second->value.text() || std::ranges::any_of(among, differs)) {
            settings.push_back(fmt::format("`{} = {}`", global.second->name, shorten(value, 60)));
        }
    }
    return fmt::format("{}`{}({})`", settings.empty() ? "" : "With " + in_words(settings) + ", ",
                       callee_.subprogram->name, shorten(join(arguments, ", "), 200));
}

Evidence Caller::evidence(std::string_view message) const {
    return callee_.file->evidence(message, callee_.subprogram->name_node);
}

}  // namespace grader::check
