#include "grader/kinds/call/pattern.hpp"

#include <fmt/core.h>

#include "grader/base/error.hpp"
#include "grader/base/pattern.hpp"
#include "grader/check/wording.hpp"

namespace grader::check {
namespace {

using languages::Value;

void require_few(double count) {
    if (count > most_combinations) {
        throw InputError(fmt::format("this stands for more than {} combinations; narrow its ranges",
                                     most_combinations));
    }
}

Values collections_of(Value::Kind kind, const std::vector<Values>& items) {
    Values values;
    for (Values& chosen : combinations(items)) {
        values.push_back({kind, "", std::move(chosen)});
    }
    return values;
}

std::optional<Values> word_values(const std::string& word, const NamedValues& names) {
    if (const auto named = names.find(word); named != names.end()) {
        return named->second;
    }
    if (lower(word) == "true" || lower(word) == "false") {
        return Values{{Value::Kind::boolean, lower(word) == "true" ? "1" : "0"}};
    }
    return word == "None" || word == "null" ? std::optional(Values(1)) : std::nullopt;
}

std::string unescaped(std::string_view quoted) {
    std::string text;
    for (std::size_t at = 1; at + 1 < quoted.size(); ++at) {
        const bool escaped = quoted[at] == '\\';
        const char letter = quoted[escaped ? ++at : at];
        text += escaped && letter == 'n' ? '\n' : escaped && letter == 't' ? '\t' : letter;
    }
    return text;
}

class PatternParser {
public:
    PatternParser(std::string_view text, const NamedValues& names)
        : rest_(text.data(), text.size()), names_(names) {}

    std::vector<Values> arguments() {
        expect('(');
        return finished(combinations(items_until(')')));
    }

    Values whole() { return finished(alternatives()); }

private:
    template <typename Result>
    Result finished(Result result) {
        skip_spaces();
        if (!rest_.empty()) {
            fail("nothing more");
        }
        return result;
    }

    [[noreturn]] void fail(std::string_view wanted) const {
        throw InputError(fmt::format("expected {} at {}", wanted,
                                     rest_.empty() ? "the end" : in_quotes(std::string(rest_))));
    }

    void skip_spaces() {
        static const RE2 spaces(R"(\s+)");
        RE2::Consume(&rest_, spaces);
    }

    bool take(char sign) {
        skip_spaces();
        const bool found = !rest_.empty() && rest_[0] == sign;
        rest_.remove_prefix(found ? 1 : 0);
        return found;
    }

    void expect(char sign) {
        if (!take(sign)) {
            fail(fmt::format("`{}`", sign));
        }
    }

    Values alternatives() {
        if (++depth_ > yaml::deepest_nesting) {
            fail("fewer brackets");
        }
        Values values = one_form();
        while (take('|')) {
            const Values more = one_form();
            values.insert(values.end(), more.begin(), more.end());
            require_few(static_cast<double>(values.size()));
        }
        --depth_;
        return values;
    }

    std::vector<Values> items_until(char closer, std::vector<Values> items = {}) {
        while (!take(closer)) {
            if (!items.empty() && !take(',')) {
                fail(fmt::format("`,` or `{}`", closer));
            }
            if (!items.empty() && take(closer)) {
                break;
            }
            items.push_back(alternatives());
            if (closer == '}' && take(':')) {
                items.back() = collections_of(Value::Kind::tuple, {items.back(), alternatives()});
                is_map_ = true;
            }
        }
        return items;
    }

    Values in_round_brackets() {
        if (take(')')) {
            return {{Value::Kind::tuple}};
        }
        Values first = alternatives();
        return take(')') ? first : collections_of(Value::Kind::tuple, items_until(')', {first}));
    }

    Values in_braces() {
        const bool outer_is_map = std::exchange(is_map_, false);
        const std::vector<Values> items = items_until('}');
        const bool is_map = std::exchange(is_map_, outer_is_map) || items.empty();
        return collections_of(is_map ? Value::Kind::map : Value::Kind::set, items);
    }

    Values one_form() {
        if (take('(')) {
            return in_round_brackets();
        }
        if (take('[')) {
            return collections_of(Value::Kind::list, items_until(']'));
        }
        return take('{') ? in_braces() : scalars();
    }

    Values scalars() {
        static const RE2 range(R"((-?\d{1,15})\s*\.\.\s*(-?\d{1,15}))");
        static const RE2 real(R"(\+?(-?(?:\d*\.\d+(?:[eE][-+]?\d+)?|\d+[eE][-+]?\d+)))");
        static const RE2 integer(R"(\+?(-?)0*(\d+))");
        static const RE2 quoted(R"re((?s)("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'))re");
        static const RE2 word(R"(([\pL_][\pL\w]*))");
        long first = 0;
        long last = 0;
        std::string sign;
        std::string text;
        if (RE2::Consume(&rest_, range, &first, &last)) {
            return whole_numbers(first, last);
        }
        if (RE2::Consume(&rest_, real, &text)) {
            return {{Value::Kind::real, text}};
        }
        if (RE2::Consume(&rest_, integer, &sign, &text)) {
            return {{Value::Kind::integer, text == "0" ? text : sign + text}};
        }
        if (RE2::Consume(&rest_, quoted, &text)) {
            return {{Value::Kind::string, unescaped(text)}};
        }
        if (!RE2::Consume(&rest_, word, &text)) {
            fail("a value");
        }
        if (auto values = word_values(text, names_)) {
            return *values;
        }
        throw InputError(fmt::format(
            "`{}` is not known; give its values under `where`, or put it in quotes", text));
    }

    static Values whole_numbers(long first, long last) {
        if (last < first) {
            throw InputError(fmt::format("{0}..{1} is empty; write {1}..{0}", first, last));
        }
        require_few(static_cast<double>(last - first + 1));
        Values values;
        for (long number = first; number <= last; ++number) {
            values.push_back({Value::Kind::integer, std::to_string(number)});
        }
        return values;
    }

    re2::StringPiece rest_;
    const NamedValues& names_;
    std::size_t depth_ = 0;
    bool is_map_ = false;  ///< Of the innermost braces.
};

Values scalar_values(const std::string& text, const NamedValues& names) {
    static const RE2 first_word(R"(^([\pL_][\pL\w]*))");
    std::string word;
    if (partial_match(text, first_word, &word) && !word_values(word, names)) {
        return {{Value::Kind::string, text}};
    }
    return PatternParser(text, names).whole();
}

Values values_of(const yaml::Value& value, const NamedValues& names) {
    std::vector<Values> items;
    if (value.is_list()) {
        for (const yaml::Value& item : value.items()) {
            items.push_back(values_of(item, names));
        }
        return collections_of(Value::Kind::list, items);
    }
    if (value.is_map()) {
        for (const yaml::Value& entry : value.entries()) {
            items.push_back(collections_of(
                Value::Kind::tuple, {scalar_values(entry.name(), {}), values_of(entry, names)}));
        }
        return collections_of(Value::Kind::map, items);
    }
    return value.is_quoted() ? Values{{Value::Kind::string, value.text()}}
                             : scalar_values(value.text("null"), names);
}

}  // namespace

std::vector<Values> combinations(const std::vector<Values>& sets) {
    double count = 1;
    double longest = 0;
    for (const Values& set : sets) {
        count *= static_cast<double>(set.size());
        longest += set.empty() ? 0 : static_cast<double>(to_wire(set.back()).size());
    }
    require_few(count);
    if (count * longest > static_cast<double>(yaml::Document::largest_file)) {
        throw InputError("written out, these values are over 1 MB; use fewer or shorter ones");
    }
    std::vector<Values> all(static_cast<std::size_t>(count));
    std::size_t run = all.size();
    for (const Values& set : sets) {
        run /= set.size();
        for (std::size_t index = 0; index < all.size(); ++index) {
            all[index].push_back(set[index / run % set.size()]);
        }
    }
    return all;
}

std::vector<Values> parse_arguments(std::string_view text, const NamedValues& names) {
    return PatternParser(text, names).arguments();
}

Values read_values(const yaml::Value& value, const NamedValues& names) {
    try {
        return values_of(value, names);
    } catch (const InputError& error) {
        value.fault(fmt::format("{}; if this is text, put it in quotes", error.what()));
        return Values(1);
    }
}

}  // namespace grader::check
