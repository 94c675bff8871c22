#include "grader/kinds/game/study/rig.hpp"

#include <algorithm>

#include "grader/base/unicode.hpp"
#include "grader/kinds/source/subprograms.hpp"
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
                                             const Anatomy& anatomy) {
    const syntax::Outline& outline = *anatomy.outline;
    const auto changes_slots = [&](const syntax::Subprogram& one) {
        return std::ranges::any_of(probe::assigned_in(one.body), [&](const std::string& name) {
            return std::ranges::count(anatomy.slots.all, name, &probe::Slot::variable) > 0;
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
            !changes_slots(subprogram) && subprogram.body.find({"return_statement"}).empty() &&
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

Anatomy anatomy_of_file(const Context& context, syntax::Grammar grammar, const File& file) {
    const Rules& rules = *context.part<Rules>();
    const Facts& facts = facts_of(context);
    Anatomy anatomy{file.path,
                    std::make_shared<syntax::Outline>(syntax::Tree(grammar, file.content))};
    Strings names;
    std::ranges::transform(rules.variables, std::back_inserter(names), lower);
    anatomy.slots = probe::find_slots(*anatomy.outline, names, facts.vocabulary);
    for (const Job& job : rules.jobs) {
        const syntax::Subprogram* found = find_subprogram(context, *anatomy.outline, job.name);
        found = found != nullptr ? found : subprogram_saying(job, facts, *anatomy.outline);
        anatomy.subprograms[&job] =
            found != nullptr ? found : subprogram_listing(job, facts, anatomy);
    }
    return anatomy;
}

}  // namespace

const syntax::Subprogram* Anatomy::subprogram_for(const Job& job) const {
    return subprograms.contains(&job) ? subprograms.at(&job) : nullptr;
}

std::optional<SourceLine> Anatomy::line(int number) const {
    const Strings lines = outline ? lines_of(outline->tree().text()) : Strings{};
    if (number < 1 || static_cast<std::size_t>(number) > lines.size()) {
        return std::nullopt;
    }
    return SourceLine{file, number, shorten(lines[static_cast<std::size_t>(number) - 1], 300)};
}

Anatomy anatomy_of(const Context& context, const languages::Language& language,
                   const languages::Sources& sources) {
    const auto grammar = syntax::grammar_of(language.name());
    if (!grammar) {
        return {};
    }
    Anatomy main = anatomy_of_file(context, *grammar, sources.main());
    if (!main.slots.all.empty() || *grammar == syntax::Grammar::python) {
        return main;
    }
    const std::string extension = fs::path(sources.main_file).extension();
    for (const File& file : sources.files) {
        if (file.path != sources.main_file && file.path.ends_with(extension)) {
            if (Anatomy other = anatomy_of_file(context, *grammar, file);
                !other.slots.all.empty()) {
                return other;
            }
        }
    }
    return main;
}

std::optional<Rig> build_rig(const Answer& answer, const languages::Sources& sources,
                             const Anatomy& anatomy) {
    probe::Plan full{anatomy.slots.all};
    for (const auto& [job, subprogram] : anatomy.subprograms) {
        if (subprogram != nullptr && std::ranges::count(full.subprograms, subprogram) == 0) {
            full.subprograms.push_back(subprogram);
        }
    }
    std::vector<probe::Plan> plans;
    if (!full.slots.empty()) {
        plans = {full, {full.slots, full.subprograms, false}};
    }
    if (!full.subprograms.empty()) {
        plans.push_back({{}, full.subprograms, false});
    }
    if (answer.language().probe() == nullptr) {
        plans.clear();
    }
    languages::Sources target = sources;
    target.main_file = anatomy.file;
    for (const probe::Plan& plan : plans) {
        probe::Instrumented copy =
            answer.language().probe()->instrument(target, *anatomy.outline, plan);
        if (anatomy.file != sources.main_file) {
            copy.sources.main_file = sources.main_file;
        }
        languages::Build built = answer.build_copy(copy.sources);
        if (built.outcome == languages::Build::Outcome::ready) {
            return Rig{std::move(built.program), true, plan.with_calls ? copy.callable : Strings{}};
        }
    }
    languages::Build plain = answer.build_copy(sources);
    if (plain.outcome != languages::Build::Outcome::ready) {
        return std::nullopt;
    }
    return Rig{std::move(plain.program)};
}

}  // namespace grader::check::game
