#include "grader/kinds/game/observe/parts.hpp"

#include <algorithm>

#include "grader/base/lists.hpp"
#include "grader/program/probe/instrument.hpp"
#include "grader/program/probe/members.hpp"
#include "grader/text/word_lists.hpp"

namespace grader::check::game {
namespace {

bool says_one_of(const Job& job, const Facts& facts, const syntax::Subprogram& subprogram) {
    return std::ranges::any_of(string_literals(subprogram.body), [&](const auto& literal) {
        return std::ranges::any_of(job.facts, [&](const Fact* fact) {
            return fact->kind == Fact::Kind::message &&
                   facts.says(*fact, literal.text) == text::Likeness::yes;
        });
    });
}

bool makes_moves(const syntax::Subprogram& one, const syntax::Outline& outline,
                 const probe::Slots& slots) {
    return std::ranges::any_of(syntax::assigned_in(one.body),
                               [&](const std::string& name) {
                                   return std::ranges::count(slots.all, name,
                                                             &probe::Slot::variable) > 0;
                               }) ||
           std::ranges::any_of(outline.calls(), [&](const syntax::Call& call) {
               return call.inside == &one && text::is_listed(lower(call.name), "removing");
           });
}

bool gives_a_value(const syntax::Subprogram& one) {
    return std::ranges::any_of(
               one.body.find({syntax::Role::return_statement}),
               [](const syntax::Node& statement) { return bool(statement.child(0)); }) ||
           (one.body && !one.body.is(syntax::Role::block));
}

/// Whether it could be a job's test: it decides something, and does not run the game.
bool only_tests(const syntax::Subprogram& one, const syntax::Outline& outline,
                const probe::Slots& slots) {
    return !one.is_entry && !one.is_constructor && !one.is_stub &&
           !outline.does(syntax::Effect::reads_input, one) && !makes_moves(one, outline, slots) &&
           (gives_a_value(one) ||
            !one.body.find({syntax::Role::if_statement, syntax::Role::switch_statement}).empty());
}

/// `draw_board`, but not `print_menu`, nor one that prints only fixed text.
bool is_named_for_showing(const syntax::Subprogram& one) {
    const auto has_word = [&](std::string_view list) {
        return std::ranges::any_of(syntax::words_of_name(one.name),
                                   [&](auto& word) { return text::is_listed(word, list); });
    };
    return has_word("showing") && !has_word("beside_showing") &&
           std::ranges::any_of(
               one.body.find(
                   {syntax::Role::arguments, syntax::Role::loop, syntax::Role::if_statement}),
               [](const syntax::Node& part) { return !syntax::identifiers(part).empty(); });
}

/// One that prints, names most of a list's items and says no message; or the one that it serves.
const syntax::Subprogram* subprogram_listing(const Job& job, const Facts& facts,
                                             const syntax::Outline& outline,
                                             const probe::Slots& slots) {
    const auto only_shows = [&](const syntax::Subprogram& one) {
        return !one.is_entry && !one.is_constructor &&
               !outline.does(syntax::Effect::reads_input, one) &&
               outline.does(syntax::Effect::prints, one);
    };
    for (const syntax::Subprogram& subprogram : outline.subprograms()) {
        Strings lines;
        std::ranges::transform(string_literals(subprogram.body), std::back_inserter(lines),
                               &syntax::StringLiteral::text);
        const Strings words = text::words_of(join(lines, " "));
        const auto lists = [&](const Fact* fact) {
            const auto named = std::ranges::count_if(
                fact->items, [&](auto& item) { return std::ranges::count(words, item) > 0; });
            return fact->kind == Fact::Kind::list && named * 2 > std::ssize(fact->items);
        };
        if (only_shows(subprogram) &&
            (std::ranges::any_of(job.facts, lists) ||
             (!job.when && is_named_for_showing(subprogram))) &&
            !makes_moves(subprogram, outline, slots) &&
            subprogram.body.find({syntax::Role::return_statement}).empty() &&
            std::ranges::none_of(lines, [&](auto& line) {
                return facts.says_any_message(line) || contains(line, "?");
            })) {
            const auto served =
                std::ranges::find_if(outline.calls(), [&](const syntax::Call& call) {
                    return call.name == subprogram.name && call.inside != nullptr &&
                           only_shows(*call.inside);
                });
            return served != outline.calls().end() ? served->inside : &subprogram;
        }
    }
    return nullptr;
}

/// By its name, unless that is not the rubric's and it tests nothing; or else by its words.
FoundSubprogram subprogram_for(const Job& job, Answer& answer, const Parts& parts) {
    const Facts& facts = facts_of(answer.context());
    if (const FoundSubprogram named = find_subprogram(answer, job.name)) {
        const syntax::Subprogram& one = *named.subprogram;
        const syntax::Outline& outline = named.file->outline;
        // One that prints nothing may only help the one that lists.
        const auto shows = [&] {
            return outline.does(syntax::Effect::prints, one) ||
                   subprogram_listing(job, facts, outline, parts.slots) == nullptr;
        };
        if (syntax::same_name(one.name, job.name) ||
            (job.when ? only_tests(one, outline, parts.slots) : shows())) {
            return named;
        }
    }
    for (const SourceFile& file : *parts.files) {
        for (const syntax::Subprogram& one : file.outline.subprograms()) {
            if (says_one_of(job, facts, one) && only_tests(one, file.outline, parts.slots)) {
                return {&file, &one};
            }
        }
        if (const auto* listing = subprogram_listing(job, facts, file.outline, parts.slots)) {
            return {&file, listing};
        }
    }
    return {};
}

void find_state(Parts& parts, const Answer& answer) {
    const text::Vocabulary& vocabulary = facts_of(answer.context()).vocabulary;
    Strings names;
    std::ranges::transform(answer.context().part<Rules>()->variables, std::back_inserter(names),
                           lower);
    for (const SourceFile& file : *parts.files) {
        probe::Slots slots = probe::find_slots(file.outline, names, vocabulary);
        const probe::Probe* probe = answer.language().probe();
        if (probe != nullptr && probe->reads_members() &&
            (slots.all.empty() || (!slots.in_order && probe::removes_members(file.outline)))) {
            const probe::Slots members = probe::find_members(file.outline, names, vocabulary);
            slots = members.all.empty() ? slots : members;
        }
        if (parts.file == nullptr ||
            ((parts.slots.all.empty() || parts.has_members()) && !slots.all.empty())) {
            parts.file = &file;
            parts.slots = std::move(slots);
        }
    }
}

}  // namespace

bool Parts::has_members() const {
    return std::ranges::count(slots.all, probe::Slot::Kind::member, &probe::Slot::kind) > 0;
}

Parts parts_of(Answer& answer) {
    constexpr std::size_t most_other_tests = 5;
    Parts parts{&source_files(answer)};
    find_state(parts, answer);
    bool lacks_a_test = false;
    for (const Job& job : answer.context().part<Rules>()->jobs) {
        if (const FoundSubprogram found = subprogram_for(job, answer, parts)) {
            parts.subprograms[&job] = found;
        }
        lacks_a_test = lacks_a_test || (job.when && !parts.subprograms.contains(&job));
    }
    for (const SourceFile& file : *parts.files) {
        for (const syntax::Subprogram& one : file.outline.subprograms()) {
            if (lacks_a_test && parts.other_tests.size() < most_other_tests && gives_a_value(one) &&
                only_tests(one, file.outline, parts.slots) &&
                !file.outline.does(syntax::Effect::prints, one) &&
                std::ranges::none_of(parts.subprograms,
                                     [&](auto& job) { return job.second.subprogram == &one; })) {
                parts.other_tests.push_back({&file, &one});
            }
        }
    }
    return parts;
}

ProbedBuild build_with_probes(const Answer& answer, const Parts& parts) {
    std::vector<FoundSubprogram> watched = parts.other_tests;
    std::ranges::transform(parts.subprograms, std::back_inserter(watched),
                           [](auto& job) { return job.second; });
    probe::Plan full{parts.slots.all};
    for (const FoundSubprogram& found : watched) {
        if (std::ranges::count(full.subprograms, found.subprogram) == 0) {
            full.subprograms.push_back(found.subprogram);
        }
    }
    std::vector<probe::Plan> plans;
    if (!full.slots.empty()) {
        plans = {full, {full.slots, full.subprograms, false}};
    }
    if (!full.subprograms.empty()) {
        plans.push_back({{}, full.subprograms, false});
    }
    const probe::Probe* probe = answer.language().probe();
    for (const probe::Plan& plan : probe != nullptr ? plans : std::vector<probe::Plan>{}) {
        probe::Instrumented copy{answer.sources()};
        Strings callable;
        for (const SourceFile& file : *parts.files) {
            if (&file == parts.file ||
                std::ranges::count(watched, &file, &FoundSubprogram::file) > 0 ||
                !plan.slots.empty()) {
                copy.sources.main_file = file.path;
                copy.sources.helpers = answer.sources().helpers;
                copy = probe->instrument(copy.sources, file.outline, plan);
                append(callable, plan.with_calls ? copy.callable : Strings{});
            }
        }
        copy.sources.main_file = answer.sources().main_file;
        if (const program::Variant probed = answer.variant().with(copy.sources); probed.builds()) {
            return {probed.build().program, true, callable};
        }
    }
    return {answer.build().program};
}

}  // namespace grader::check::game
