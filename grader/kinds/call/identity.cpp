#include "grader/kinds/call/identity.hpp"

#include <algorithm>
#include <set>

#include "grader/kinds/call/values.hpp"
#include "grader/syntax/resolver.hpp"

namespace grader::check {
namespace {

constexpr std::size_t fewest_results = 3;
constexpr std::size_t fewest_of_each_truth = 4;

/// Whether `name` may stand for `whole`. A parameter often has just its initial: `a` for `angle`.
bool stands_for(const std::string& name, const std::string& whole) {
    return syntax::closeness(name, whole) != syntax::Closeness::none ||
           (name.size() <= 2 && lower(whole).starts_with(lower(name)));
}

/// The place of the only one of the model's parameters that a name resembles.
std::optional<std::size_t> place_among(const std::string& name,
                                       std::span<const syntax::Parameter> model) {
    const auto is_alike = [&](const syntax::Parameter& one) {
        return stands_for(name, one.name) || stands_for(one.name, name);
    };
    auto found = std::ranges::find(model, name, &syntax::Parameter::name);
    if (found == model.end() && std::ranges::count_if(model, is_alike) == 1) {
        found = std::ranges::find_if(model, is_alike);
    }
    return found == model.end() ? std::nullopt
                                : std::optional(static_cast<std::size_t>(found - model.begin()));
}

}  // namespace

bool are_conclusive(const Context& context, const std::vector<const CallJudge*>& tables,
                    const Signature& function, bool all) {
    Values results;
    std::set<std::size_t> not_echoed;
    std::map<bool, std::set<std::string>> by_truth;
    for (const CallJudge* table : tables) {
        for (const Row* row : table->rows_of(function)) {
            for (std::size_t index = 0; index < row->cases.size(); ++index) {
                const auto result = table->result_of(context, *row, index);
                if (!result) {
                    continue;
                }
                if (result->kind == languages::Value::Kind::boolean) {
                    by_truth[is_truthy(*result)].insert(key_of(row->cases[index]));
                    continue;
                }
                const auto is_result = [&](const languages::Value& value) {
                    return same_value(value, *result, table->within());
                };
                if (results.size() < fewest_results && std::ranges::none_of(results, is_result)) {
                    results.push_back(*result);
                }
                for (std::size_t place = 0; place < function.arguments; ++place) {
                    if (!is_result(row->cases[index].arguments[place])) {
                        not_echoed.insert(place);
                    }
                }
            }
        }
    }
    return (results.size() == fewest_results && not_echoed.size() == function.arguments) ||
           (all && std::min(by_truth[true].size(), by_truth[false].size()) >= fewest_of_each_truth);
}

std::optional<ArgumentOrder> order_by_names(Answer& answer, const Signature& function,
                                            const syntax::Subprogram& written) {
    const Context& context = answer.context();
    const std::size_t count = function.arguments;
    if (context.references.empty() || written.parameters.size() < count) {
        return std::nullopt;
    }
    // It is only read, so nothing of it enters the student's sandbox.
    Answer reference = rubric_program(context, answer.sandbox(), context.references.front());
    const FoundSubprogram model = find_subprogram(reference, function.name);
    if (!model || model.subprogram->parameters.size() < count) {
        return std::nullopt;
    }
    const auto named = std::span(model.subprogram->parameters).first(count);
    ArgumentOrder order;
    for (std::size_t index = 0; index < count; ++index) {
        order.push_back(place_among(written.parameters[index].name, named).value_or(count));
    }
    ArgumentOrder spare;
    for (std::size_t place = 0; place < count; ++place) {
        if (std::ranges::count(order, place) == 0) {
            spare.push_back(place);
        }
    }
    // One name that says nothing takes the place that is left.
    const auto unknown = std::ranges::find(order, count);
    if (spare.size() == 1 && unknown != order.end()) {
        *unknown = spare.front();
        return order;
    }
    return spare.empty() ? std::optional(order) : std::nullopt;
}

}  // namespace grader::check
