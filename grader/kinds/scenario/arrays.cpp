#include "grader/kinds/scenario/arrays.hpp"

#include <algorithm>

#include "grader/kinds/call/values.hpp"
#include "grader/syntax/members.hpp"
#include "grader/text/word_lists.hpp"

namespace grader::check::scenario {
namespace {

/// What the counter that is named most like an array holds.
std::optional<std::size_t> count_beside(const languages::Value& array, const Values& fields) {
    std::optional<std::pair<syntax::Closeness, std::size_t>> best;
    for (const languages::Value& field : fields) {
        const std::string& name = field.items.front().text;
        const languages::Value& value = field.items.back();
        const double count = value.kind == languages::Value::Kind::integer
                                 ? parse_number(value.text).value_or(-1)
                                 : -1;
        const syntax::Closeness closeness =
            syntax::member_closeness(name, array.items.front().text);
        if (count >= 0 && count < static_cast<double>(array.items.back().items.size()) &&
            (!best || closeness > best->first) &&
            std::ranges::any_of(syntax::words_of_name(name), [](const std::string& word) {
                return text::is_listed(word, "array_counter");
            })) {
            best = {closeness, static_cast<std::size_t>(count)};
        }
    }
    return best ? std::optional(best->second) : std::nullopt;
}

}  // namespace

void trim_arrays(Values& fields, bool are_tuples) {
    for (languages::Value& field : fields) {
        languages::Value& array = field.items.back();
        if (!array.is_sequence()) {
            continue;
        }
        const std::optional<std::size_t> count = count_beside(field, fields);
        const bool is_raw = are_tuples && array.kind == languages::Value::Kind::tuple;
        // A few zeros at the end of a list may well be meant.
        constexpr std::size_t least_room = 3;
        if (count &&
            (is_raw || (*count + least_room <= array.items.size() &&
                        std::none_of(array.items.begin() + static_cast<std::ptrdiff_t>(*count),
                                     array.items.end(), is_truthy)))) {
            array.items.resize(*count);
        } else if (is_raw) {
            // Its length is unknown. Numbers can still be read at their places.
            const bool has_numbers = std::ranges::all_of(array.items, &languages::Value::is_number);
            array = {languages::Value::Kind::object, "an array",
                     has_numbers ? array.items : Values()};
        }
        while (!array.items.empty() && array.items.back() == languages::Value()) {
            array.items.pop_back();
        }
    }
}

}  // namespace grader::check::scenario
