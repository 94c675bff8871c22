#include "grader/program/chance/secrets.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <set>

namespace grader::chance {
namespace {

using syntax::Node;
using syntax::Part;
using syntax::Role;

bool is_literal_secret(const Node& value, Sought sought) {
    constexpr std::size_t longest = 24;  // The alphabet is no secret.
    return (sought.numbers && syntax::is_integer(value)) ||
           (sought.words && value.text().size() <= longest &&
            syntax::matches(value.text(), R"(["']\pL\pL+["'])"));
}

Site whole_of(std::size_t file, const Node& value) {
    return {file, value, value.end(), std::string(value.text())};
}

/// `guess < 42` and `guess == 42`: a menu's numbers are never tested for their order too.
std::vector<Site> bare_literals(const Outlines& files, const Flow& flow) {
    std::map<std::string_view, std::vector<Flow::Side>> by_number;
    for (const Flow::Side& side : flow.sides()) {
        if (syntax::is_integer(side.own) && flow.is_typed(side.other)) {
            by_number[side.own.text()].push_back(side);
        }
    }
    std::erase_if(by_number, [](const auto& entry) {
        const auto equalities =
            std::ranges::count(entry.second, Flow::Test::equality, &Flow::Side::test);
        const auto signs = [&](std::string_view sign) {
            return std::ranges::any_of(entry.second, [&](const Flow::Side& side) {
                return side.own.parent().sign().text() == sign;
            });
        };
        return std::ssize(entry.second) == equalities || entry.first.size() < 2 ||
               (equalities == 0 && !(signs("<") && signs(">")));
    });
    std::vector<Site> sites;
    for (std::size_t file = 0; file < files.size() && by_number.size() == 1; ++file) {
        for (const Node& number : files[file]->tree().root().find({Role::number})) {
            if (number.text() == by_number.begin()->first) {
                sites.push_back(whole_of(file, number));
            }
        }
    }
    return sites;
}

/// Each variable's values, under its name.
std::map<std::string, std::vector<Site>> values_given(const Outlines& files) {
    std::map<std::string, std::vector<Site>> given;
    for (std::size_t file = 0; file < files.size(); ++file) {
        const auto add = [&](std::string_view name, const Node& value) {
            std::vector<Site>& sites = given[std::string(name)];
            if (value && can_run(*files[file], value) &&
                std::ranges::count(sites, value, &Site::node) == 0) {
                sites.push_back(whole_of(file, value));
            }
        };
        for (const syntax::Variable& variable : files[file]->variables()) {
            add(variable.name, variable.value);
        }
        for (const syntax::Call& call : files[file]->calls()) {
            for (std::size_t at = 0; call.targets.size() == 1 && at < call.arguments.size(); ++at) {
                const auto& parameters = call.targets.front()->parameters;
                const Node value = unwrapped(call.arguments[at]);
                if (at < parameters.size() && !value.is({Role::name, Role::member})) {
                    add(parameters[at].name, value);
                }
            }
        }
        for (const Node& node : files[file]->tree().root().find({Role::assignment, Role::macro})) {
            if (node.is(Role::macro)) {
                add(node.part(Part::name).text(), node.part(Part::value));
            } else if (syntax::is_plain_assignment(node)) {
                add(syntax::last_name(node.part(Part::target)).text(), node.part(Part::value));
            }
        }
    }
    return given;
}

/// It is tested for equality with what is typed, or for being both above and below it.
bool is_to_be_matched(const Node& value, const Flow& flow, bool is_drawn = false) {
    std::set<bool> ways;
    for (const Flow::Side& side : flow.tests_of(value, Flow::Extent::any_part)) {
        // The range of a draw may be typed too.
        if (!flow.is_typed(side.other) || (!is_drawn && flow.is_typed(side.own))) {
            continue;
        }
        if (side.test == Flow::Test::equality) {
            return true;
        }
        if (const std::string_view sign = side.own.parent().sign().text(); sign.size() == 1) {
            ways.insert((sign == "<") == (side.own.begin() < side.other.begin()));
        }
    }
    return ways.size() == 2;
}

/// The one variable that is neither typed, copied nor counted, and is to be matched.
std::vector<Site> secret_variable(const Outlines& files, const Flow& flow, Sought sought) {
    auto given = values_given(files);
    std::erase_if(given, [&](const auto& entry) {
        const std::vector<Site>& sites = entry.second;
        const auto is_secret = [&](const Site& site) {
            const Node& value = site.node;
            const bool is_worked_out = value.is({Role::call, Role::subscript, Role::cast}) ||
                                       (sought.numbers && value.is(Role::operation));
            const auto calls_own = [&](const syntax::Call& call) {
                return call.node == value && !call.targets.empty();
            };
            return (is_literal_secret(value, sought) || is_worked_out) && !flow.is_typed(value) &&
                   std::ranges::none_of(files[site.file]->calls(), calls_own) &&
                   is_to_be_matched(value, flow);
        };
        return std::ranges::none_of(sites, is_secret) ||
               times_set(*files[sites.front().file], entry.first) > std::ssize(sites) ||
               std::ranges::any_of(sites, [&](const Site& site) {
                   return contains(site.value, entry.first + " +");
               });
    });
    // `letters = list(word)` only follows from the secret.
    const auto all = given;
    std::erase_if(given, [&](const auto& entry) {
        return std::ranges::any_of(all, [&](const auto& other) {
            return other.first != entry.first &&
                   flow.reaches(other.second.back().node, entry.second.back().node);
        });
    });
    if (given.size() != 1) {
        return {};
    }
    std::vector<Site> sites = given.begin()->second;
    std::erase_if(sites, [](const Site& site) {
        return site.node.is(Role::null) || site.value == "\"\"" || site.value == "''";
    });
    return sites;
}

/// A category that is drawn, and then drawn from, is not the word.
void drop_lesser(std::vector<Site>& sites, const Flow& flow, Sought sought) {
    const std::vector<Site> all = sites;
    std::erase_if(sites, [&](const Site& site) {
        return (!sought.numbers && !site.is_item) ||
               std::ranges::any_of(all, [&](const Site& other) {
                   return other.node != site.node && other.is_item && other.draw != site.draw &&
                          (other.node.contains(site.node) ||
                           (!sought.numbers && flow.reaches(site.node, other.node) &&
                            !flow.reaches(other.node, site.node) &&
                            (flow.is_a_key(site.node) ||
                             flow.tests_of(site.node, Flow::Extent::any_part).empty())));
               });
    });
    const auto meets_input = [&](const Site& site) { return flow.meets_input(site.node); };
    if (std::ranges::any_of(sites, meets_input)) {
        std::erase_if(sites, std::not_fn(meets_input));
    }
}

}  // namespace

Secrets find_secrets(const Outlines& files, const Dialect& dialect, const Flow& flow,
                     Sought sought) {
    Secrets secrets{find_draws(files, dialect, sought.words)};
    drop_lesser(secrets.sites, flow, sought);
    if (!secrets.sites.empty()) {
        secrets.meets_input = std::ranges::any_of(
            secrets.sites, [&](const Site& site) { return flow.meets_input(site.node); });
        secrets.is_matched = std::ranges::any_of(secrets.sites, [&](const Site& site) {
            return is_to_be_matched(site.node, flow, true);
        });
        return secrets;
    }
    const bool draws = uses_chance(files, dialect);
    secrets.sites = secret_variable(files, flow, sought);
    if (secrets.sites.empty() && sought.numbers && !draws) {
        secrets.sites = bare_literals(files, flow);
    }
    secrets.is_matched = !secrets.sites.empty();
    secrets.are_literals =
        !secrets.sites.empty() && std::ranges::all_of(secrets.sites, [&](const Site& site) {
            return is_literal_secret(site.node, sought);
        });
    secrets.may_be_hidden = draws || std::ranges::any_of(flow.sides(), [&](const Flow::Side& side) {
                                return flow.is_typed(side.other);
                            });
    return secrets;
}

std::optional<std::pair<std::size_t, Node>> fixed_seed(const Outlines& files,
                                                       const Dialect& dialect, const Site& site) {
    std::optional<std::pair<std::size_t, Node>> fixed;
    for (std::size_t file = 0; file < files.size(); ++file) {
        for (const syntax::Call& call : files[file]->calls()) {
            if (call.node == site.draw && is_call_of(call, dialect.needs_seed) && !fixed) {
                fixed = {file, call.node};
            }
        }
        for (const syntax::Variable& variable : files[file]->variables()) {
            if (syntax::matches(variable.declaration.text(), dialect.fixed_generator) &&
                contains(site.draw.text(), variable.name)) {
                fixed = {file, variable.declaration};
            }
        }
    }
    const syntax::Subprogram* inside = files[site.file]->enclosing(site.node);
    for (std::size_t file = 0; file < files.size(); ++file) {
        for (const syntax::Call& call : files[file]->calls()) {
            if (!is_call_of(call, dialect.seeds) || !can_run(*files[file], call.node)) {
                continue;
            }
            const bool is_late = file == site.file && !site.node.enclosing({Role::loop}) &&
                                 (inside == nullptr ? !site.node.enclosing({Role::class_definition})
                                                    : inside == call.inside && inside->is_entry &&
                                                          call.node.begin() > site.node.begin());
            if (call.arguments.size() == 1 && syntax::is_integer(call.arguments.front())) {
                fixed = {file, call.node};
            } else if (!(fixed && is_late)) {
                return std::nullopt;
            }
        }
    }
    return fixed;
}

bool uses_chance(const Outlines& files, const Dialect& dialect) {
    return !find_draws(files, dialect, false).empty() ||
           std::ranges::any_of(files, [&](const syntax::Outline* file) {
               return std::ranges::any_of(file->calls(), [&](const syntax::Call& call) {
                   return (is_call_of(call, dialect.shuffles) || is_call_of(call, dialect.draws)) &&
                          can_run(*file, call.node) &&
                          !file->does(syntax::Effect::reads_input, call.node);
               });
           });
}

}  // namespace grader::chance
