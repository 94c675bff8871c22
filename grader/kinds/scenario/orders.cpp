#include "grader/kinds/scenario/orders.hpp"

#include <algorithm>
#include <numeric>

#include "grader/syntax/members.hpp"

namespace grader::check::scenario {
namespace {

using Order = std::vector<std::size_t>;

/// Less than this is a hint, which may mislead: `per_hour` is like `hours`.
constexpr int plain_likeness = 2;

int likeness_of(const std::string& written, const std::string& wanted) {
    if (wanted.empty() || written.empty()) {
        return 0;
    }
    const syntax::Closeness closeness = syntax::member_closeness(written, wanted);
    const bool is_initial = written.size() <= 2 && lower(wanted).starts_with(lower(written));
    return closeness >= syntax::Closeness::spelling || is_initial
               ? plain_likeness
               : static_cast<int>(closeness == syntax::Closeness::within);
}

bool are_of_one_kind(const languages::Value& one, const languages::Value& other) {
    return one.kind == other.kind || (one.is_number() && other.is_number());
}

/// Nothing if the order goes against the names, or if only chance could make it right.
std::optional<int> merit_of(const Order& order, const Parameters& known) {
    const std::size_t count = known.arguments.size();
    int merit = 0;
    bool swaps_alike = false;
    bool is_named = false;
    for (std::size_t place = 0; place < order.size(); ++place) {
        const std::string& name = known.written[place];
        const int likeness =
            order[place] < count ? likeness_of(name, known.wanted[order[place]]) : 0;
        // An initial suggests an order, but rules none out: `w` may be `what` or `weight`.
        if (name.size() > 2 && std::ranges::any_of(known.wanted, [&](const std::string& other) {
                return likeness < plain_likeness && likeness_of(name, other) == plain_likeness;
            })) {
            return std::nullopt;
        }
        if (order[place] >= count) {
            continue;
        }
        const languages::Value& argument = known.arguments[order[place]];
        merit += 2 * likeness +
                 (place < known.own.size() && are_of_one_kind(known.own[place], argument) ? 1 : 0);
        is_named = is_named || (likeness > 0 && order[place] != place);
        swaps_alike = swaps_alike ||
                      std::any_of(order.begin(), order.begin() + static_cast<std::ptrdiff_t>(place),
                                  [&](std::size_t earlier) {
                                      return earlier < count && earlier > order[place] &&
                                             are_of_one_kind(known.arguments[earlier], argument);
                                  });
    }
    return swaps_alike && !is_named && !known.is_constructor
               ? std::nullopt
               : std::optional(merit - (swaps_alike ? 1 : 0));
}

}  // namespace

Options in_each_order(const Option& option, Parameters parameters) {
    // In `(a, b, c)`, the `a` is no initial.
    if (std::ranges::any_of(
            parameters.written,
            [&](const std::string& name) {
                return name.size() == 1 &&
                       std::ranges::none_of(parameters.wanted, [&](const std::string& wanted) {
                           return wanted.empty() || likeness_of(name, wanted) > 0;
                       });
            }) &&
        parameters.written.size() <= parameters.wanted.size()) {
        std::ranges::replace_if(
            parameters.written, [](const std::string& name) { return name.size() == 1; }, "");
    }
    using languages::Value;
    constexpr std::size_t most_permuted = 6;
    constexpr std::size_t most_orders = 6;
    const std::size_t count = parameters.arguments.size();
    const std::size_t size = parameters.written.size();
    Order places(std::max(size, count));
    std::iota(places.begin(), places.end(), 0);
    const auto first_of = [&] {
        return Order(places.begin(), places.begin() + static_cast<std::ptrdiff_t>(size));
    };
    const Order as_given = first_of();
    std::vector<std::pair<int, Order>> orders;
    for (bool more = true; more;
         more = places.size() <= most_permuted && std::ranges::next_permutation(places).found) {
        const auto merit = merit_of(first_of(), parameters);
        if (merit && (orders.empty() || orders.back().second != first_of())) {
            orders.emplace_back(-*merit, first_of());
        }
    }
    std::ranges::sort(orders);
    orders.resize(std::clamp<std::size_t>(orders.size(), 1, most_orders), {0, as_given});
    Options options;
    for (const auto& [merit, order] : orders) {
        // A parameter that the rubric knows nothing of gets what the program gives it, or else a
        // guess.
        for (const Value& guess :
             {Value{Value::Kind::integer, "1"}, Value{Value::Kind::string, "a"}}) {
            Option one = option;
            one.order = order;
            one.extra.resize(places.size() - count, guess);
            for (std::size_t place = 0; place < std::min(size, parameters.own.size()); ++place) {
                if (order[place] >= count && parameters.own[place].kind != Value::Kind::none) {
                    one.extra[order[place] - count] = parameters.own[place];
                }
            }
            if (options.empty() || options.back().order != order ||
                options.back().extra != one.extra) {
                options.push_back(std::move(one));
            }
        }
    }
    return options;
}

}  // namespace grader::check::scenario
