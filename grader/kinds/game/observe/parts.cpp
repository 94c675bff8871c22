#include "grader/kinds/game/observe/parts.hpp"

#include <algorithm>

#include "grader/program/probe/instrument.hpp"

namespace grader::check::game {
namespace {

/// Under a name that the rubric did not foresee, a subprogram is known by what it says.
const syntax::Subprogram* subprogram_saying(const Job& job, const Facts& facts,
                                            const syntax::Outline& outline) {
    for (const syntax::StringLiteral& literal : string_literals(outline.tree().root())) {
        const syntax::Subprogram* inside = outline.enclosing(literal.node);
        if (inside == nullptr || inside->is_entry ||
            outline.does(syntax::Effect::reads_input, *inside)) {
            continue;
        }
        if (std::ranges::any_of(job.facts, [&](const Fact* fact) {
                return fact->kind == Fact::Kind::message &&
                       facts.says(*fact, literal.text) == text::Likeness::yes;
            })) {
            return inside;
        }
    }
    return nullptr;
}

/// One that prints, names most of a list's items and says no message; or the one that it serves.
const syntax::Subprogram* subprogram_listing(const Job& job, const Facts& facts,
                                             const syntax::Outline& outline,
                                             const probe::Slots& slots) {
    const auto changes_slots = [&](const syntax::Subprogram& one) {
        return std::ranges::any_of(probe::assigned_in(one.body), [&](const std::string& name) {
            return std::ranges::count(slots.all, name, &probe::Slot::variable) > 0;
        });
    };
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
        if (only_shows(subprogram) && std::ranges::any_of(job.facts, lists) &&
            !changes_slots(subprogram) &&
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

FoundSubprogram subprogram_for(const Job& job, Answer& answer, const Parts& parts) {
    const Facts& facts = facts_of(answer.context());
    FoundSubprogram found = find_subprogram(answer, job.name);
    for (const SourceFile& file : *parts.files) {
        found = found ? found : FoundSubprogram{&file, subprogram_saying(job, facts, file.outline)};
        found = found ? found
                      : FoundSubprogram{&file,
                                        subprogram_listing(job, facts, file.outline, parts.slots)};
    }
    return found;
}

}  // namespace

Parts parts_of(Answer& answer) {
    const Rules& rules = *answer.context().part<Rules>();
    Parts parts{&source_files(answer)};
    Strings names;
    std::ranges::transform(rules.variables, std::back_inserter(names), lower);
    for (const SourceFile& file : *parts.files) {
        probe::Slots slots =
            probe::find_slots(file.outline, names, facts_of(answer.context()).vocabulary);
        if (parts.file == nullptr || (parts.slots.all.empty() && !slots.all.empty())) {
            parts.file = &file;
            parts.slots = std::move(slots);
        }
    }
    for (const Job& job : rules.jobs) {
        if (const FoundSubprogram found = subprogram_for(job, answer, parts)) {
            parts.subprograms[&job] = found;
        }
    }
    return parts;
}

ProbedBuild build_with_probes(const Answer& answer, const Parts& parts) {
    probe::Plan full{parts.slots.all};
    for (const auto& [job, found] : parts.subprograms) {
        if (found.file == parts.file &&
            std::ranges::count(full.subprograms, found.subprogram) == 0) {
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
        languages::Sources target = answer.sources();
        target.main_file = parts.file->path;
        probe::Instrumented copy = probe->instrument(target, parts.file->outline, plan);
        copy.sources.main_file = answer.sources().main_file;
        if (const program::Variant probed = answer.variant().with(copy.sources); probed.builds()) {
            return {probed.build().program, true, plan.with_calls ? copy.callable : Strings{}};
        }
    }
    return {answer.build().program};
}

}  // namespace grader::check::game
