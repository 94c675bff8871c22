#include "grader/kinds/conversation/draws.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/check/chance.hpp"
#include "grader/check/code/files.hpp"
#include "grader/check/combine.hpp"
#include "grader/kinds/conversation/play.hpp"
#include "grader/kinds/conversation/pool.hpp"
#include "grader/kinds/conversation/range.hpp"

namespace grader::check::conversation {
namespace {

Finding wrong_draw(const Answer& answer, std::size_t file, const syntax::Node& node,
                   const std::string& message) {
    return Finding::no(Proof::quoted_line(), source_files(answer)[file].evidence(message, node),
                       Fault::wrong("draw"));
}

Finding unseen_draw(const Played& played) {
    return Finding::cannot_tell(
        {.message = "The grader could not see what your program draws at random.",
         .conversation = played.record});
}

/// What the code alone shows to be wrong with the draw.
std::optional<Finding> fault_in_code(Answer& answer, const chance::Steered& drawing) {
    const std::vector<chance::Site>& sites = drawing.secrets.sites;
    if (drawing.secrets.are_literals) {
        const Finding fixed =
            wrong_draw(answer, sites.back().file, sites.back().node,
                       fmt::format("Your program always uses {}. It should draw at random.",
                                   sites.back().value));
        // Chance may choose among values that are written in.
        return chance::uses_chance(outlines_of(answer), *answer.language().chance()) &&
                       sites.size() > 1
                   ? unsteered()
                   : fixed;
    }
    if (sites.empty()) {
        return drawing.failed ? unsteered() : in_every_file(answer, [&](Answer& program) {
            return chance::uses_chance(outlines_of(program), *program.language().chance())
                       ? Finding::yes()
                       : absent({"Your program draws nothing at random."}, "draw");
        });
    }
    if (const auto seed =
            chance::fixed_seed(outlines_of(answer), *answer.language().chance(), sites.front())) {
        return wrong_draw(answer, seed->first, seed->second,
                          "Your program draws the same every time that it is run. Give it a seed "
                          "that changes, such as the time, before it draws.");
    }
    return drawing.failed ? std::optional(unsteered()) : std::nullopt;
}

/// `while (n == 0) n = rand() % 101;` never keeps some of what it draws.
bool may_be_sifted(const Answer& answer, const chance::Site& site) {
    const chance::Flow flow(outlines_of(answer));
    return std::ranges::any_of(flow.tests_of(site.node), [&](const chance::Flow::Side& side) {
        return !flow.is_typed(side.other) &&
               (!side.other.is(syntax::Role::name) ||
                chance::times_set(source_files(answer)[site.file].outline,
                                  syntax::last_name(side.own).text()) > 1);
    });
}

/// Whether the range may depend on a level that the player chooses, and so be right on another.
bool range_may_vary(const Answer& answer, const std::vector<chance::Site>& sites) {
    const syntax::Outline& file = source_files(answer)[sites.front().file].outline;
    const auto may_vary = [&](const syntax::Node& name) {
        const auto variable =
            std::ranges::find(file.variables(), name.text(), &syntax::Variable::name);
        const syntax::Subprogram* inside = file.enclosing(name);
        if (variable == file.variables().end()) {
            return inside != nullptr && std::ranges::count(inside->parameters, name.text(),
                                                           &syntax::Parameter::name) > 0;
        }
        const bool is_generator = name.parent().is({syntax::Role::member, syntax::Role::call}) &&
                                  name.parent().begin() == name.begin();
        return !is_generator &&
               (!syntax::is_integer(variable->value) || chance::times_set(file, name.text()) > 1);
    };
    return std::ranges::any_of(syntax::identifiers(sites.front().node), may_vary) ||
           std::ranges::count(sites, sites.front().value, &chance::Site::value) < std::ssize(sites);
}

/// A shuffle cannot be repeated as a draw, but gives any item of a list that is written out.
Strings items_shuffled(const Answer& answer, const chance::Site& site) {
    const syntax::Outline& file = source_files(answer)[site.file].outline;
    const std::vector<syntax::Node> names = syntax::identifiers(site.node);
    const auto list = std::ranges::find_if(file.variables(), [&](const syntax::Variable& one) {
        return !names.empty() && one.name == names.front().text();
    });
    const auto shuffles_it = [&](const syntax::Call& call) {
        return chance::is_call_of(call, answer.language().chance()->shuffles) &&
               call.node.begin() < site.node.begin() &&
               std::ranges::count(syntax::identifiers(call.node), list->name, &syntax::Node::text) >
                   0;
    };
    Strings items;
    if (list != file.variables().end() && std::ranges::any_of(file.calls(), shuffles_it) &&
        chance::times_set(file, list->name) == 1 &&
        list->value.find({syntax::Role::call}).empty() &&
        syntax::identifiers(list->value).empty()) {
        for (const auto& literal : syntax::string_literals(list->value)) {
            items.push_back(literal.text);
        }
    }
    return items;
}

/// The numbers that were typed for no input of the plan's: in passing, or for an optional one.
std::vector<double> settings_in(const Played& played, const Plan& plan, const Inputs& inputs) {
    std::vector<double> settings;
    std::size_t line = 0;
    for (const Utterance& one : played.record) {
        if (!one.typed) {
            continue;
        }
        const auto exchange = std::ranges::find(played.exchanges, line++, &Exchange::line);
        const bool is_planned = exchange != played.exchanges.end() &&
                                (plan.steps.front().contains(exchange->input) ||
                                 std::ranges::any_of(inputs, [&](const Input& input) {
                                     return input.name == exchange->input && !input.is_optional;
                                 }));
        if (const auto number = parse_number(one.text); number && !is_planned) {
            settings.push_back(*number);
        }
    }
    return settings;
}

/// Whether the draw ends at a number that was typed, and that is too large for a menu's key.
bool ends_at_one_of(const Strings& samples, const std::vector<double>& settings) {
    double most = 0;
    for (const std::string& sample : samples) {
        most = std::max(most, parse_number(sample).value_or(0));
    }
    return std::ranges::any_of(settings,
                               [&](double one) { return one >= 10 && std::abs(one - most) <= 1; });
}

/// `int n = 1 + 100.0 * rand() / RAND_MAX` keeps only the whole part.
Strings as_kept(const Answer& answer, const chance::Site& site, Strings samples) {
    const bool is_whole = std::ranges::any_of(
        source_files(answer)[site.file].outline.variables(), [&](const syntax::Variable& variable) {
            const syntax::Node target = site.node.parent().part(syntax::Part::target);
            return variable.name == target.text() && variable.holds == syntax::ValueType::integer &&
                   !target.table().is_script;
        });
    for (std::string& sample : samples) {
        sample = is_whole ? sample.substr(0, sample.find('.')) : sample;
    }
    return samples;
}

Finding judge_draws(Answer& answer, const Pool& pool, Plan plan) {
    if (auto obstacle = answer.obstacle()) {
        return *obstacle;
    }
    chance::Wish& wish = plan.setup.chance;
    wish.samples = pool.samples_needed();
    wish.surveyed = {pool.range.has_value(), !pool.range};
    if (steered(answer, wish).failed || steered(answer, wish).secrets.sites.empty()) {
        // A draw that cannot be both chosen and sampled is only sampled, as a number if need be.
        wish = {.surveyed = wish.surveyed, .samples = wish.samples};
        if (!pool.range && steered(answer, wish).secrets.sites.empty()) {
            wish.surveyed = {.numbers = true};
        }
    }
    const chance::Steered& drawing = steered(answer, wish);
    if (auto fault = fault_in_code(answer, drawing)) {
        return *fault;
    }
    plan.setup.limits.cpu_seconds *= 3;
    const Played& played = play(answer, plan);
    const std::vector<double> settings = settings_in(played, plan, inputs_of(answer.context()));
    const bool had_a_say =
        !settings.empty() || !played.gaps.empty() || text::entries_in(played.opening).size() > 1;
    Findings each;
    chance::Log log = chance::read_log(played.channel);
    for (const std::size_t index : log.drawn) {
        if (index < drawing.secrets.sites.size() && !log.samples.contains(index)) {
            if (Strings items = items_shuffled(answer, drawing.secrets.sites[index]);
                !items.empty()) {
                log.samples[index] = std::move(items);
            }
        }
    }
    for (const auto& [index, samples] : log.samples) {
        if (index >= drawing.secrets.sites.size()) {
            continue;
        }
        const chance::Site& site = drawing.secrets.sites[index];
        const Pool::Fit fit = pool.fit(as_kept(answer, site, samples));
        if (pool.range && ends_at_one_of(samples, settings) && draw_takes_input(answer, wish)) {
            each.push_back(wrong_draw(
                answer, site.file, site.node,
                fmt::format(
                    "Your program lets the player set the range, but should draw from {} to {}.",
                    pool.range->first, pool.range->second)));
        } else if (fit.is_of_its_kind && fit.fault.empty()) {
            each.push_back(Finding::yes(source_files(answer)[site.file].evidence("", site.node)));
        } else if (fit.is_of_its_kind) {
            const Finding no = wrong_draw(answer, site.file, site.node, fit.fault);
            // A generator that starts afresh from the clock gives one value for a whole second.
            const bool is_safe =
                (fit.is_near || !had_a_say || !range_may_vary(answer, drawing.secrets.sites)) &&
                (fit.varies || site.is_item) && site.draw &&
                (site.is_item || !may_be_sifted(answer, site));
            each.push_back(
                is_safe ? no
                        : no.in_doubt(
                              "But that may not be the whole story, so your teacher will look."));
        }
    }
    if (each.empty()) {
        // Taking samples may itself have gone wrong, so only a plain run can lose the mark.
        wish.samples = 0;
        const Played& plain = play(answer, plan);
        return plain.mishap && chance::read_log(plain.channel).drawn.empty() ? *plain.mishap
                                                                             : unseen_draw(plain);
    }
    const auto wrong = std::ranges::find_if_not(each, &Finding::is_yes);
    if (wrong == each.end()) {
        return each.front();
    }
    return std::ranges::any_of(each, &Finding::is_yes)
               ? wrong->in_doubt("But another of its draws is right.")
               : *wrong;
}

Finding judge_draws_once(Answer& answer, Plan plan) {
    if (auto obstacle = answer.obstacle()) {
        return *obstacle;
    }
    const chance::Steered& drawing = steered(answer, plan.setup.chance);
    if (drawing.secrets.sites.empty()) {
        return *fault_in_code(answer, drawing);
    }
    const Played& whole = play(answer, plan);
    plan.steps.resize(1);
    for (auto& [input, values] : plan.steps.front()) {
        values.resize(1);
    }
    const auto at_first = chance::read_log(play(answer, plan).channel).drawn;
    const auto in_all = chance::read_log(whole.channel).drawn;
    for (std::size_t index = 0; index < drawing.secrets.sites.size(); ++index) {
        const chance::Site& site = drawing.secrets.sites[index];
        if (!site.is_reused &&
            std::ranges::count(in_all, index) > std::max(std::ranges::count(at_first, index), 1L)) {
            Finding no = wrong_draw(answer, site.file, site.node,
                                    "Your program draws again in the middle of a game. This line "
                                    "should run once, before the loop.");
            no.evidence.conversation = whole.record;
            return whole.gaps.empty() ? no : no.in_doubt();
        }
    }
    return Finding::yes();
}

}  // namespace

CheckPointer read_draws(const yaml::Value& value, const Scope& /*scope*/, const Plan& plan) {
    return check_from([pool = Pool::read(value), plan](Answer& answer) {
        return judge_draws(answer, pool, plan);
    });
}

CheckPointer read_draws_once(const yaml::Value& value, const Scope& /*scope*/, const Plan& plan) {
    const bool goes_on =
        plan.steps.size() > 1 || std::ranges::any_of(plan.steps.front(), [](const auto& input) {
            return input.second.size() > 1;
        });
    if (!value.flag(true)) {
        value.fault("`draws_once` can only be `true`; leave it out instead");
    } else if (!goes_on || plan.setup.chance.is_empty()) {
        value.fault(
            "`draws_once` needs `chance`, and two turns of one game under `given`, such as "
            "`given: {guess: [10, 20]}`");
    }
    return check_from([plan](Answer& answer) { return judge_draws_once(answer, plan); });
}

}  // namespace grader::check::conversation
