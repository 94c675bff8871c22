#include "grader/kinds/game/rules/condition.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

namespace grader::check::game {
namespace {

using Value = Condition::Value;
using Operators = std::map<std::string, long (*)(long, long)>;

/// Sums wrap round instead of overflowing, as a student's values may be anything.
long wrapped(unsigned long value) {
    return static_cast<long>(value);
}

/// From the loosest to the tightest. `not` binds just inside `and`.
const std::vector<Operators>& levels() {
    static const std::vector<Operators> all{
        {{"or", [](long a, long b) -> long { return a != 0 || b != 0; }}},
        {{"and", [](long a, long b) -> long { return a != 0 && b != 0; }}},
        {{"==", [](long a, long b) -> long { return a == b; }},
         {"!=", [](long a, long b) -> long { return a != b; }},
         {"<", [](long a, long b) -> long { return a < b; }},
         {"<=", [](long a, long b) -> long { return a <= b; }},
         {">", [](long a, long b) -> long { return a > b; }},
         {">=", [](long a, long b) -> long { return a >= b; }}},
        {{"+", [](long a, long b) { return wrapped(0UL + a + b); }},
         {"-", [](long a, long b) { return wrapped(0UL + a - b); }}},
        {{"*", [](long a, long b) { return wrapped(1UL * a * b); }}}};
    return all;
}

constexpr std::size_t level_of_comparisons = 2;

class ConditionParser {
public:
    struct Mistake {
        std::string message;
        std::string unknown_name;
    };

    ConditionParser(const std::string& text, const Condition::Names& names) : names_(names) {
        static const RE2 word(R"(\s*([\pL_][\pL\d_]*|\d+|[=!<>]=|\S))");
        re2::StringPiece rest(text);
        for (std::string one; RE2::Consume(&rest, word, &one);) {
            words_.push_back(one);
        }
    }

    Value whole() {
        if (words_.size() > 200) {
            throw Mistake{"this condition is too long; name its parts under `terms`"};
        }
        Value value = level(0);
        if (next_ < words_.size()) {
            throw Mistake{words_[next_] == "="
                              ? "use `==` to compare"
                              : fmt::format("`{}` is out of place; join conditions "
                                            "with `and` or `or`",
                                            words_[next_])};
        }
        return value;
    }

private:
    bool take(std::string_view word) {
        const bool there = next_ < words_.size() && words_[next_] == word;
        next_ += there ? 1 : 0;
        return there;
    }

    Value level(std::size_t depth) {
        if (depth == levels().size()) {
            return operand();
        }
        if (depth == level_of_comparisons && take("not")) {
            return [inner = level(depth)](const State& state) -> long { return inner(state) == 0; };
        }
        Value left = level(depth + 1);
        while (next_ < words_.size() && levels()[depth].contains(words_[next_])) {
            const auto apply = levels()[depth].at(words_[next_++]);
            left = [apply, left, right = level(depth + 1)](const State& state) {
                return apply(left(state), right(state));
            };
            if (depth == level_of_comparisons) {
                break;
            }
        }
        return left;
    }

    Value operand() {
        if (take("(")) {
            Value inner = level(0);
            if (!take(")")) {
                throw Mistake{"a `(` in this condition is never closed; add `)`"};
            }
            return inner;
        }
        const long sign = take("-") ? -1 : 1;
        if (next_ == words_.size()) {
            throw Mistake{"this condition ends too soon; add a name or a number"};
        }
        const std::string& word = words_[next_++];
        if (const auto number = parse_number(word); number && *number < 1e15) {
            return [value = sign * static_cast<long>(*number)](const State&) { return value; };
        }
        if (!names_.contains(word) || sign < 0) {
            throw Mistake{.unknown_name = word};
        }
        return names_.at(word);
    }

    const Condition::Names& names_;
    Strings words_;
    std::size_t next_ = 0;
};

}  // namespace

Condition::Condition(const yaml::Value& value, const Names& names) {
    try {
        value_ = ConditionParser(value.text("1"), names).whole();
    } catch (const ConditionParser::Mistake& mistake) {
        Strings known;
        for (const auto& [name, meaning] : names) {
            known.push_back(name);
        }
        if (mistake.message.empty()) {
            value.fault_unknown("name", mistake.unknown_name, known);
        } else {
            value.fault(mistake.message);
        }
    }
}

}  // namespace grader::check::game
