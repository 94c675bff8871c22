#include "grader/kinds/scenario/expression.hpp"

#include <fmt/core.h>

#include "grader/base/error.hpp"
#include "grader/base/pattern.hpp"
#include "grader/check/wording.hpp"
#include "grader/kinds/scenario/steps.hpp"

namespace grader::check::scenario {
namespace {

class ExpressionParser {
public:
    ExpressionParser(std::string_view text, const Variables& variables)
        : rest_(text.data(), text.size()), variables_(variables) {}

    Expression whole() {
        Expression expression = comparison();
        if (take(":")) {
            throw InputError(
                "what a step should do follows a colon and a space, outside any quotes: `box.size: "
                "2`");
        }
        if (!take(R"(;?\s*$)")) {
            fail("nothing more");
        }
        return expression;
    }

private:
    using Kind = Expression::Kind;

    [[noreturn]] void fail(std::string_view wanted) const {
        throw InputError(fmt::format("expected {} at {}", wanted,
                                     rest_.empty() ? "the end" : in_quotes(std::string(rest_))));
    }

    /// Leaves what it took in `taken_`.
    bool take(const std::string& pattern) {
        return RE2::Consume(&rest_, RE2("(?s)\\s*(" + pattern + ")"), &taken_);
    }

    Expression joined(const std::string& signs, Expression (ExpressionParser::*operand)()) {
        Expression left = (this->*operand)();
        while (take(signs)) {
            const std::string sign = taken_;
            go_deeper();
            left = {Kind::sign, sign, {left, (this->*operand)()}};
        }
        return left;
    }

    Expression comparison() { return joined("[=!<>]=|[<>]", &ExpressionParser::sum); }
    Expression sum() { return joined("[-+]", &ExpressionParser::product); }
    Expression product() { return joined("[*/]", &ExpressionParser::alternatives); }

    void go_deeper() {
        constexpr int most_parts = 500;
        if (++parts_ > most_parts) {
            fail("a shorter step");
        }
    }

    Expression alternatives() {
        Expression all{Kind::each, "", {chain()}};
        while (take(R"(\|)")) {
            all.parts.push_back(chain());
        }
        return all.parts.size() == 1 ? all.parts.front() : all;
    }

    std::vector<Expression> items_until(char closer, std::vector<Expression> items = {}) {
        const std::string closing = fmt::format("\\{}", closer);
        for (bool is_first = true; !take(closing); is_first = false) {
            if (!is_first && !take(",")) {
                fail(fmt::format("`,` or `{}`", closer));
            }
            items.push_back(comparison());
        }
        return items;
    }

    Expression chain() {
        Expression left = first_link();
        for (go_deeper(); take(R"([.\[])"); go_deeper()) {
            if (taken_ == "[") {
                left = {Kind::sign, "[]", items_until(']', {left})};
                if (left.parts.size() != 2) {
                    fail("one index in the brackets");
                }
            } else if (!take(word)) {
                fail("a member's name");
            } else if (const std::string name = taken_; take(R"(\()")) {
                left = {Kind::call, name, items_until(')', {left})};
            } else {
                left = {Kind::read, name, {left}};
            }
        }
        return left;
    }

    Expression first_link() {
        go_deeper();
        if (take(R"(\[)")) {
            return {Kind::list, "", items_until(']')};
        }
        if (take(R"(\()")) {
            std::vector<Expression> items = items_until(')');
            return items.size() == 1 ? items.front() : Expression{Kind::list, "", items};
        }
        if (take(R"(-?\d+\s*\.\.\s*-?\d+|-?\d*\.?\d+(?:[eE][-+]?\d+)?|"(?:[^"\\]|\\.)*"|)"
                 R"('(?:[^'\\]|\\.)*'|\{[^{}]*\}|(?:[tT]rue|[fF]alse|None|null)\b)")) {
            Expression all{Kind::each};
            for (const Values& one : parse_arguments("(" + taken_ + ")", {})) {
                all.parts.push_back({.value = one.front()});
            }
            return all.parts.size() == 1 ? all.parts.front() : all;
        }
        take(R"(new\s)");
        if (!take(word)) {
            fail("a value");
        }
        return named(std::string(taken_));
    }

    Expression named(const std::string& name) {
        const bool is_class = partial_match(name, R"(^\p{Lu})");
        if (take(R"(\()")) {
            return applied(name, is_class, items_until(')'));
        }
        if (const auto variable = variables_.find(name); variable != variables_.end()) {
            return {.kind = Kind::variable, .name = name, .type = variable->second};
        }
        if (is_class && rest_.starts_with(".")) {
            return {.kind = Kind::type, .name = name, .type = name};
        }
        throw InputError(fmt::format(
            "`{0}` is not known; make it in an earlier step, as in `{0} = Thing()`, or put it in "
            "quotes",
            name));
    }

    static Expression applied(const std::string& name, bool is_class,
                              std::vector<Expression> parts) {
        if (name == "str" || name == "len") {
            if (parts.size() != 1) {
                throw InputError(fmt::format("`{0}` takes one value, as in `{0}(thing)`", name));
            }
            return {Kind::sign, name, std::move(parts)};
        }
        if (name == "either") {
            if (parts.size() < 2 ||
                std::ranges::count(parts, Kind::value, &Expression::kind) != std::ssize(parts)) {
                throw InputError(
                    "`either` takes two or more plain values, as in `either(5, 0.05)`");
            }
            return {Kind::either, name, std::move(parts)};
        }
        return {is_class ? Kind::making : Kind::function,
                name,
                std::move(parts),
                {},
                is_class ? name : ""};
    }

    static constexpr const char* word = R"([\pL_][\pL\w]*)";
    re2::StringPiece rest_;
    const Variables& variables_;
    std::string taken_;
    int parts_ = 0;
};

}  // namespace

std::string Expression::member() const {
    switch (kind) {
    case Kind::making:
        return name + ".";
    case Kind::function:
        return "." + name;
    case Kind::call:
        return parts.front().type + "." + name;
    case Kind::sign:
        return parts.front().type.empty() ? ""
                                          : parts.front().type + "." + (name == "!=" ? "==" : name);
    default:
        return "";
    }
}

Expression parse_expression(std::string_view text, const Variables& variables) {
    return ExpressionParser(text, variables).whole();
}

std::vector<const Expression*> parts_in_order(const Expression& expression) {
    std::vector<const Expression*> all;
    for (const Expression& part : expression.parts) {
        std::ranges::copy(parts_in_order(part), std::back_inserter(all));
    }
    all.push_back(&expression);
    return all;
}

std::vector<Expression> each_form(const Expression& expression) {
    const bool is_choice = expression.kind == Expression::Kind::each;
    std::vector<Expression> forms(is_choice ? 0 : 1, expression);
    for (std::size_t place = 0; place < expression.parts.size(); ++place) {
        std::vector<Expression> choices = each_form(expression.parts[place]);
        if (is_choice) {
            std::ranges::move(choices, std::back_inserter(forms));
        } else {
            forms = with_each(forms, choices, [place](Expression& form, const Expression& choice) {
                form.parts[place] = choice;
            });
        }
    }
    return forms;
}

}  // namespace grader::check::scenario
