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

/// An override reaches its parent's version through `super`, which the outline does not follow.
bool may_run(const FoundSubprogram& code, const syntax::Subprogram& helper) {
    const syntax::Outline& outline = code.file->outline;
    const auto hands_on = [&](const syntax::Call& call) {
        return call.inside == code.subprogram && call.name == helper.name &&
               code.subprogram->name == helper.name;
    };
    return code.subprogram != &helper && (outline.reaches(code.subprogram, helper) ||
                                          std::ranges::any_of(outline.calls(), hands_on));
}

bool prints_fixed_text(const syntax::Node& statement) {
    const syntax::Node code = statement.child(0);
    const bool is_call = syntax::is_print_call(code);
    const std::vector<syntax::Node> names =
        identifiers(is_call ? code.part(syntax::Part::arguments) : code);
    const auto is_plumbing = [&](const syntax::Node& name) {
        return name == names.front() || syntax::matches(name.text(), name.table().line_end);
    };
    return is_call ? names.empty()
                   : code.is(syntax::Role::operation) && std::ranges::all_of(names, is_plumbing);
}

/// It does the same whatever it is given and whatever its object holds: `print("to do")`.
bool is_idle(const syntax::Subprogram& method) {
    const std::vector<syntax::Node> statements = method.body.children();
    return method.is_stub ||
           (!statements.empty() && std::ranges::all_of(statements, [](const syntax::Node& one) {
               return one.is(syntax::Role::expression_statement) && prints_fixed_text(one);
           }));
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
        const Run* there = verdict_at_home(member);
        // A constructor may have a scenario for each of its fields.
        const auto stored = plan_.stored.find(member.substr(0, member.size() - 1));
        for (const Stored& one :
             stored == plan_.stored.end() ? std::vector<Stored>() : stored->second) {
            if (there != nullptr && there->finding.is_yes() && comes_before(*one.from, scenario)) {
                there = verdict_on(*one.from);
            }
        }
        // So may a method for each of its effects. A missed refusal spoils no good call.
        for (const Scenario* other : plan_.scenarios) {
            if (there != nullptr && there->finding.is_yes() && !member.ends_with('.') &&
                comes_before(*other, scenario) && plan_.subjects.at(other).contains(member) &&
                std::ranges::none_of(other->forms.front(), &Step::may_raise)) {
                there = verdict_on(*other);
            }
        }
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

bool Judge::comes_before(const Scenario& one, const Scenario& other) const {
    return std::ranges::find(plan_.scenarios, &one) < std::ranges::find(plan_.scenarios, &other);
}

const Run* Judge::verdict_at_home(const std::string& member) {
    const auto home = plan_.homes.find(member);
    return home == plan_.homes.end() ? nullptr : verdict_on(*home->second);
}

Strings Judge::broken_within(const Scenario& scenario, const Run& run) {
    Strings broken;
    const auto runs_here = [&](const syntax::Subprogram& helper) {
        const bool is_here = std::ranges::any_of(run.made, [&](const std::string& type) {
            return type == helper.owner ||
                   is_among(helper.owner, search_.bench().class_called(type)->ancestors);
        });
        return is_here && std::ranges::any_of(run.callees, [&](const auto& one) {
                   return may_run(one.second, helper);
               });
    };
    // Only a mark that comes earlier can have paid for the fault.
    for (const Scenario* earlier : plan_.scenarios) {
        if (earlier == &scenario) {
            break;
        }
        for (const std::string& member : plan_.subjects.at(earlier)) {
            const Run* there =
                member.ends_with('.') || plan_.subjects.at(&scenario).contains(member)
                    ? nullptr
                    : verdict_on(*earlier);
            if (there != nullptr && there->finding.is_no() && !there->is_at_start &&
                there->callees.contains(member) &&
                runs_here(*there->callees.at(member).subprogram)) {
                broken.push_back(member);
            }
        }
    }
    return broken;
}

void Judge::allow_for(const Scenario& scenario, const Run& run, const Strings& broken,
                      Allowances& allowances) {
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
    // An override prints because its parent's version does.
    for (const auto& [member, home] : plan_.homes) {
        const Run* there = run.printing && name_in(member) == name_in(run.printing->member) &&
                                   (run.used.contains(member) || comes_before(*home, scenario))
                               ? verdict_on(*home)
                               : nullptr;
        if (there != nullptr && there->printing && there->printing->member == member &&
            there->finding.is_no()) {
            allowances.printers.emplace(run.printing->member, *there->printing);
        }
    }
    for (const std::string& member : run.used) {
        const Run* there = name_in(member) == "str" ? verdict_at_home(member) : nullptr;
        if (there == nullptr || there->finding.is_yes() || allowances.text_forms.contains(member)) {
            continue;
        }
        Allowances trial = allowances;
        trial.text_forms.insert(member);
        if (worst_run(*plan_.homes.at(member), trial).finding.is_yes()) {
            std::ranges::copy_if(run.used,
                                 std::inserter(allowances.text_forms, allowances.text_forms.end()),
                                 [](const std::string& one) { return name_in(one) == "str"; });
        }
    }
}

Strings Judge::work_around(const Scenario& scenario, Run& run, Allowances& allowances) {
    Strings broken;
    // Each allowance may let the run reach another helper.
    while (!run.finding.is_yes()) {
        const std::size_t made = allowances.size();
        broken = broken_helpers(scenario, run);
        allow_for(scenario, run, broken, allowances);
        if (made == allowances.size()) {
            break;
        }
        run = worst_run(scenario, allowances);
    }
    std::erase_if(broken, [&](const std::string& member) {
        const bool is_allowed_for =
            allowances.constructors.contains(member.substr(0, member.size() - 1)) ||
            allowances.getters.contains(member) || allowances.setters.contains(member) ||
            allowances.text_forms.contains(member);
        return run.finding.is_yes() ||
               (is_allowed_for && worst_run(*plan_.homes.at(member), allowances).finding.is_yes());
    });
    return broken;
}

void Judge::stand_in_for(const Scenario& scenario, Run& run, Strings& broken,
                         Allowances allowances) {
    const auto is_helper = [&](const std::string& member) {
        return !member.ends_with('.') && !plan_.subjects.at(&scenario).contains(member);
    };
    while (!broken.empty() && std::ranges::all_of(broken, is_helper)) {
        const std::size_t made = allowances.size();
        // A subclass's method goes by its own name in the steps, and by its parent's at home.
        for (const std::string& member : run.used) {
            if (is_helper(member) && std::ranges::any_of(broken, [&](const std::string& one) {
                    return name_in(one) == name_in(member);
                })) {
                allowances.helpers.insert(member);
            }
        }
        if (made == allowances.size()) {
            return;
        }
        // A faulty method may do just what the reference's does here, and is then no excuse.
        Allowances watching = allowances;
        watching.only_watches = true;
        Run again = worst_run(scenario, watching);
        if (again.finding.is_no()) {
            allowances = watching;
        } else {
            again = worst_run(scenario, allowances);
        }
        Strings others = work_around(scenario, again, allowances);
        if (again.finding.is_unsure() && others.empty()) {
            return;
        }
        run = std::move(again);
        broken = std::move(others);
    }
}

const Run* Judge::verdict_on(const Scenario& scenario) {
    const auto [entry, is_new] = verdicts_.try_emplace(&scenario);
    std::optional<Run>& verdict = entry->second;
    if (!is_new) {
        return verdict ? &*verdict : nullptr;
    }
    Run run = worst_run(scenario, {});
    // One of many tries at a repair is not worth the search for a helper to blame.
    if (!run.finding.is_yes() && search_.bench().answer().variant().is_try()) {
        return &verdict.emplace(std::move(run));
    }
    Allowances allowances{.judged = &scenario};
    Strings broken = work_around(scenario, run, allowances);
    const auto& subjects = plan_.subjects.at(&scenario);
    const auto is_written = [&] {
        const auto ignores_its_values = [&](const auto& callee) {
            const syntax::Subprogram& code = *callee.second.subprogram;
            return subjects.contains(callee.first) && code.is_stub && !code.is_constructor &&
                   plan_.arguments.at(callee.first) > 0;
        };
        return !subjects.contains(run.missing) &&
               std::ranges::none_of(run.callees, ignores_its_values) &&
               std::ranges::all_of(subjects, [&](const std::string& member) {
                   return search_.lister().may_have(member);
               });
    };
    if (!broken.empty() && is_written() && plan_.plainly_about.contains(&scenario) &&
        !search_.bench().answer().context().references.empty()) {
        stand_in_for(scenario, run, broken, allowances);
    }
    if (run.finding.is_no() && is_written()) {
        // No helper makes a method print what it should give.
        if (!run.printing || allowances.printers.contains(run.printing->member)) {
            append(broken, broken_within(scenario, run));
        }
        if (!broken.empty()) {
            run.finding = run.finding.in_doubt("That may come only from the fault in " +
                                               member_in_words(broken.front()) +
                                               ", so a teacher will mark it.");
        }
    } else if (run.finding.is_yes()) {
        run.finding = passed_by_stub(scenario, run).value_or(run.finding);
    }
    return &verdict.emplace(std::move(run));
}

/// `return false` is right for a refusal, but earns nothing if it is all that a method does.
std::optional<Finding> Judge::passed_by_stub(const Scenario& scenario, const Run& run) {
    for (const auto& [member, code] : run.callees) {
        if (!is_idle(*code.subprogram) || member.ends_with('.') ||
            !plan_.subjects.at(&scenario).contains(member)) {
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
