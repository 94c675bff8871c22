#include "grader/kinds/scenario/judge.hpp"

#include <algorithm>

#include "grader/base/unicode.hpp"

namespace grader::check::scenario {
namespace {

std::string name_in(const std::string& member) {
    return member.substr(member.find('.') + 1);
}

std::string member_in_words(const std::string& member) {
    const std::size_t dot = member.find('.');
    const std::string name = name_in(member);
    return name.empty()    ? "the constructor of `" + member.substr(0, dot) + "`"
           : name == "str" ? "the text form"
                           : "`" + name + "`";
}

}  // namespace

Judge& Judge::of(Answer& answer) {
    return answer.shared<Judge>(
        "", [&] { return Judge(answer, answer.context().part<Scenarios>()->plan()); });
}

/// A zero changes nothing even if it is let through. It was, if the method took it as it takes a
/// good value, and yet shows when it refuses another.
std::optional<Run> Judge::zero_let_through(const std::vector<Run>& runs) {
    for (const Run& run : runs) {
        for (const Run::Manner& zero : run.manners) {
            if (!zero.was_refusal || !zero.had_zero || zero.sign.starts_with('!')) {
                continue;
            }
            search_.survey();
            const auto usual = search_.usual_manners().find(zero.member);
            const bool shows_refusals = std::ranges::any_of(runs, [&](const Run& other) {
                return std::ranges::any_of(other.manners, [&](const Run::Manner& one) {
                    return one.step == zero.step && one.sign != zero.sign;
                });
            });
            if (shows_refusals &&
                zero.sign == (usual == search_.usual_manners().end() ? "" : usual->second)) {
                Run failed = run;
                Evidence evidence = zero.evidence;
                evidence.message =
                    "`" + zero.code + "` was taken like any good value; it should be refused.";
                failed.finding = Finding::no(Proof::run(Driven::as_meant), evidence);
                failed.code.clear();
                return failed;
            }
        }
    }
    return std::nullopt;
}

Run Judge::worst_run(const Scenario& scenario, const Allowances& allowances) {
    std::vector<Run> runs;
    for (const Steps& steps : scenario.forms) {
        runs.push_back(search_.best_run(scenario, steps, allowances));
        if (const Finding& last = runs.back().finding;
            last.is_no() && last.faults.front().kind != Fault::Kind::wrong) {
            break;
        }
    }
    const Run& worst = *std::ranges::min_element(runs, {}, [](const Run& run) {
        return std::tuple(!run.finding.is_no(), run.finding.is_yes(), run.code.size());
    });
    return worst.finding.is_yes() ? zero_let_through(runs).value_or(worst) : worst;
}

Strings Judge::broken_helpers(const Scenario& scenario, const Run& run) {
    Strings broken;
    for (const std::string& member : run.used) {
        const auto home = plan_.homes.find(member);
        const Run* there = home == plan_.homes.end() ? nullptr : verdict_on(*home->second);
        if (there == nullptr || there->finding.is_yes()) {
            continue;
        }
        // A scenario's own subject is excused only if it never ran as far as it is asked about.
        const Fault& fault = run.finding.faults.front();
        const bool is_excused =
            !plan_.subjects.at(&scenario).contains(member) || member.ends_with('.') ||
            ((fault.kind == Fault::Kind::crash || fault.kind == Fault::Kind::build) &&
             fault.is_same_as(there->finding.faults.front()));
        if (is_excused && there->is_at_start == member.ends_with('.') &&
            (there->missing.empty() || there->missing == member)) {
            broken.push_back(member);
        }
    }
    return broken;
}

const Run* Judge::verdict_on(const Scenario& scenario) {
    const auto [entry, is_new] = verdicts_.try_emplace(&scenario);
    std::optional<Run>& verdict = entry->second;
    if (!is_new) {
        return verdict ? &*verdict : nullptr;
    }
    Run run = worst_run(scenario, {});
    Allowances allowances;
    Strings broken;
    // Each allowance may let the run reach another helper.
    for (std::size_t made = 0; !run.finding.is_yes(); made = allowances.size()) {
        broken = broken_helpers(scenario, run);
        for (const std::string& member : broken) {
            if (member.ends_with('.')) {
                allowances.constructors.insert(member.substr(0, member.size() - 1));
            } else if (plan_.getters.contains(member)) {
                allowances.getters.insert(member);
            } else if (name_in(member).starts_with("set") && plan_.arguments.contains(member) &&
                       plan_.arguments.at(member) == 1) {
                allowances.setters.insert(member);
            }
        }
        for (const std::string& member : run.printing ? run.used : std::set<std::string>()) {
            const auto home = plan_.homes.find(member);
            const Run* there = home == plan_.homes.end() ? nullptr : verdict_on(*home->second);
            if (there != nullptr && there->printing && there->printing->member == member &&
                name_in(member) == name_in(run.printing->member)) {
                allowances.printers.emplace(run.printing->member, *there->printing);
            }
        }
        for (const std::string& member : run.used) {
            const auto home = plan_.homes.find(member);
            const Run* there = name_in(member) != "str" || home == plan_.homes.end()
                                   ? nullptr
                                   : verdict_on(*home->second);
            Allowances more = allowances;
            if (there != nullptr && !there->finding.is_yes() &&
                more.text_forms.insert(member).second &&
                worst_run(*home->second, more).finding.is_yes()) {
                allowances = more;
            }
        }
        if (made == allowances.size()) {
            break;
        }
        run = worst_run(scenario, allowances);
    }
    std::erase_if(broken, [&](const std::string& member) {
        const std::string type = member.substr(0, member.size() - 1);
        return allowances.constructors.contains(type) &&
               worst_run(*plan_.homes.at(member), allowances).finding.is_yes();
    });
    const auto& subjects = plan_.subjects.at(&scenario);
    const bool is_written = !subjects.contains(run.missing) &&
                            std::ranges::all_of(subjects, [&](const std::string& member) {
                                return search_.lister().may_have(member);
                            });
    if (run.finding.is_no() && !broken.empty() && is_written) {
        run.finding =
            run.finding.in_doubt("That may come only from the fault in " +
                                 member_in_words(broken.front()) + ", so a teacher will mark it.");
    }
    if (const std::optional<Finding> hollow =
            run.finding.is_yes() ? passed_by_stub(scenario, run) : std::nullopt) {
        run.finding = *hollow;
    }
    return &verdict.emplace(std::move(run));
}

/// `return false` is right for a refusal, but earns nothing if it is all that a method does.
std::optional<Finding> Judge::passed_by_stub(const Scenario& scenario, const Run& run) {
    for (const auto& [member, code] : run.callees) {
        if (!code.subprogram->is_stub || !plan_.subjects.at(&scenario).contains(member)) {
            continue;
        }
        for (const Scenario* other : plan_.scenarios) {
            if (other != &scenario && plan_.subjects.at(other).contains(member) &&
                worst_run(*other, {}).finding.is_no()) {
                return does_nothing_yet(code);
            }
        }
    }
    return std::nullopt;
}

Finding Judge::finding_on(const Scenario& scenario) {
    if (const std::optional<Finding>& obstacle = search_.bench().obstacle()) {
        return obstacle->as_obstacle();
    }
    const Run& run = *verdict_on(scenario);
    for (const std::string& note : search_.notes()) {
        search_.bench().answer().note(note);
    }
    if (run.finding.is_yes()) {
        return run.finding;
    }
    Finding finding = run.finding.named(run.finding.evidence.message);
    if (finding.faults.front().kind != Fault::Kind::absent &&
        finding.faults.front().kind != Fault::Kind::build && run.code.size() > 1) {
        finding.evidence.message += " The grader ran:";
        for (const std::string& line : run.code) {
            finding.evidence.message += "\n    `" + shorten(line, 200) + "`";
        }
    }
    return finding;
}

}  // namespace grader::check::scenario
