#include "grader/kinds/conversation/range.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/check/chance.hpp"
#include "grader/check/code/files.hpp"

namespace grader::check::conversation {
namespace {

using syntax::Node;
using syntax::Role;

/// `top` or the number after it, written out or as a variable; or the name that ends the draw.
bool is_the_top(const Node& node, const syntax::Outline& file, const Node& draw, long top) {
    const auto is_its_number = [&](const Node& value) {
        return value.text() == std::to_string(top) || value.text() == std::to_string(top + 1);
    };
    if (!node.is(Role::name) || node.parent().is(Role::member)) {
        return node.is(Role::number) && is_its_number(node);
    }
    const auto variable = std::ranges::find(file.variables(), node.text(), &syntax::Variable::name);
    if (variable != file.variables().end() && syntax::is_integer(variable->value)) {
        return is_its_number(variable->value);
    }
    const std::vector<Node> names = syntax::identifiers(draw);
    return !names.empty() && names.back().text() == node.text();
}

}  // namespace

long round_top(const chance::Wish& wish) {
    long top = 10;
    for (const std::string& number : wish.numbers) {
        while (static_cast<double>(top) < parse_number(number).value_or(0)) {
            top *= 10;
        }
    }
    return top;
}

bool draw_takes_input(const Answer& answer, const chance::Wish& wish) {
    return answer.shared<bool>("draw takes input", [&] {
        const chance::Flow flow(outlines_of(answer));
        return std::ranges::any_of(
            steered(answer, wish).secrets.sites,
            [&](const chance::Site& site) { return flow.is_typed(site.node); });
    });
}

Answer* widened(const Answer& answer, const chance::Wish& wish, long top) {
    auto& copy = answer.shared<std::optional<Answer>>("widened", [&]() -> std::optional<Answer> {
        const std::vector<chance::Site>& sites = steered(answer, wish).secrets.sites;
        if (sites.empty() || top >= round_top(wish)) {
            return std::nullopt;
        }
        const SourceFile& file = source_files(answer)[sites.front().file];
        const chance::Flow flow({&file.outline});
        std::map<std::size_t, syntax::Edit> edits;
        for (const chance::Flow::Side& side : flow.sides()) {
            for (const Node& node : side.own.descendants()) {
                if (flow.is_typed(side.other) && !flow.is_typed(side.own) &&
                    is_the_top(node, file.outline, sites.front().node, top)) {
                    edits[node.begin()] = {
                        node.begin(), node.end(),
                        fmt::format("({} + {})", node.text(), round_top(wish) - top)};
                }
            }
        }
        std::vector<syntax::Edit> all;
        std::ranges::transform(edits, std::back_inserter(all),
                               [](auto& one) { return one.second; });
        languages::Sources sources = answer.sources();
        for (File& one : sources.files) {
            one.content =
                one.path == file.path ? syntax::apply_edits(one.content, all) : one.content;
        }
        const program::Variant wide = answer.variant().with(std::move(sources));
        return all.empty() || !wide.builds()
                   ? std::nullopt
                   : std::optional<Answer>(std::in_place, answer.context(), wide);
    });
    return copy ? &*copy : nullptr;
}

}  // namespace grader::check::conversation
