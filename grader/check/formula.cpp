#include "grader/check/formula.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "grader/base/lists.hpp"
#include "grader/base/pattern.hpp"
#include "grader/base/unicode.hpp"

namespace grader::check {
namespace {

using Sum = Formula::Sum;
using Known = Formula::Known;
using Operations = std::map<std::string, double (*)(double, double)>;

constexpr double not_known = std::numeric_limits<double>::quiet_NaN();
/// Sums in binary are this far from those on paper.
constexpr double binary_noise = 1e-9;

double truth(bool holds) {
    return holds ? 1 : 0;
}

/// From the loosest to the tightest.
const std::vector<Operations>& operations() {
    static const std::vector<Operations> all{
        {{"or", [](double a, double b) { return truth(a != 0 || b != 0); }}},
        {{"and", [](double a, double b) { return truth(a != 0 && b != 0); }}},
        {{"==", [](double a, double b) { return truth(std::abs(a - b) < binary_noise); }},
         {"!=", [](double a, double b) { return truth(std::abs(a - b) >= binary_noise); }},
         {"<", [](double a, double b) { return truth(a < b - binary_noise); }},
         {"<=", [](double a, double b) { return truth(a < b + binary_noise); }},
         {">", [](double a, double b) { return truth(a > b + binary_noise); }},
         {">=", [](double a, double b) { return truth(a > b - binary_noise); }}},
        {{"+", [](double a, double b) { return a + b; }},
         {"-", [](double a, double b) { return a - b; }}},
        {{"*", [](double a, double b) { return a * b; }},
         {"/", [](double a, double b) { return a / b; }},
         {"//", [](double a, double b) { return std::floor(a / b + binary_noise); }},
         {"mod", [](double a, double b) { return a - b * std::floor(a / b + binary_noise); }}},
        {{"**", [](double a, double b) { return std::pow(a, b); }}}};
    return all;
}
constexpr std::size_t comparisons = 2;

/// The second argument is 0 if it is left out.
const Operations& functions() {
    static const Operations all{
        {"min", [](double a, double b) { return std::min(a, b); }},
        {"max", [](double a, double b) { return std::max(a, b); }},
        {"abs", [](double a, double /*b*/) { return std::abs(a); }},
        {"floor", [](double a, double /*b*/) { return std::floor(a + binary_noise); }},
        {"ceil", [](double a, double /*b*/) { return std::ceil(a - binary_noise); }},
        {"round",
         [](double a, double b) { return std::round(a * std::pow(10, b)) / std::pow(10, b); }}};
    return all;
}

Sum constant(double number) {
    return [number](const Known& /*known*/) { return number; };
}

Sum joined(double (*apply)(double, double), Sum left, Sum right) {
    return [apply, first = std::move(left), second = std::move(right)](const Known& known) {
        const double a = first(known);
        const double b = second(known);
        return std::isnan(a) || std::isnan(b) ? not_known : apply(a, b);
    };
}

class FormulaParser {
public:
    struct Mistake {
        std::string message;
        std::string unknown_name;
    };

    FormulaParser(const std::string& text, const Strings& names, Formula::Use use, Formula& formula)
        : names_(names), is_condition_(use == Formula::Use::condition), formula_(formula) {
        static const RE2 word(
            R"re(\s*([\pL_][\pL\d_]*|\d*\.?\d+%?|"[^"]*"|'[^']*'|[=!<>]=|//|\*\*|\S))re");
        re2::StringPiece rest(text);
        for (std::string one; RE2::Consume(&rest, word, &one);) {
            words_.push_back(one);
        }
    }

    Sum whole() {
        if (words_.size() > 200) {
            throw Mistake{"this " + noun() + " is too long; name its parts under " +
                          (is_condition_ ? "`terms`" : "`values`")};
        }
        Sum sum = choice();
        if (next_ < words_.size()) {
            const std::string cure =
                is_condition_ ? "join conditions with `and` or `or`"
                              : "write a formula such as `10% * price if people >= 6 else 0`";
            throw Mistake{ahead(0) == "=" ? "use `==` to compare"
                                          : "`" + ahead(0) + "` is out of place; " + cure};
        }
        return sum;
    }

private:
    std::string noun() const { return is_condition_ ? "condition" : "formula"; }
    std::string ahead(std::size_t count) const {
        return next_ + count < words_.size() ? words_[next_ + count] : "";
    }
    bool take(std::string_view word) {
        const bool there = ahead(0) == word;
        next_ += there ? 1 : 0;
        return there;
    }
    void close() {
        if (!take(")")) {
            throw Mistake{"a `(` in this " + noun() + " is never closed; add `)`"};
        }
    }

    Sum choice() {
        Sum usual = level(0);
        if (!take("if")) {
            return usual;
        }
        const std::set<double> so_far = formula_.constants;
        const Sum condition = level(0);
        formula_.constants = so_far;
        return
            [usual, condition, other = take("else") ? choice() : constant(0)](const Known& known) {
                const double holds = condition(known);
                return std::isnan(holds) ? not_known : holds != 0 ? usual(known) : other(known);
            };
    }

    /// `day == Tuesday`: a word that is no name is compared with what was typed.
    std::optional<Sum> text_comparison() {
        static const RE2 wording(R"re(([\pL_][\pL\d_]*)|["'](.*)["'])re");
        std::string bare;
        std::string quoted;
        if (is_condition_ || !is_among(ahead(0), names_) ||
            (ahead(1) != "==" && ahead(1) != "!=") || is_among(ahead(2), names_) ||
            ahead(3) == "(" || !full_match(ahead(2), wording, &bare, &quoted)) {
            return std::nullopt;
        }
        Sum sum = [name = ahead(0),
                   same = ahead(1) == "==", wanted = fold_case(bare + quoted)](const Known& known) {
            const auto typed = known.texts.find(name);
            return typed == known.texts.end() ? not_known
                                              : truth((typed->second == wanted) == same);
        };
        next_ += 3;
        return sum;
    }

    Sum level(std::size_t depth) {
        if (depth == operations().size()) {
            return operand();
        }
        if (depth == comparisons) {
            if (take("not")) {
                return joined(operations()[comparisons].at("=="), level(depth), constant(0));
            }
            if (const auto comparison = text_comparison()) {
                return *comparison;
            }
        }
        Sum left = level(depth + 1);
        while (operations()[depth].contains(ahead(0))) {
            if (ahead(0) == "-") {
                formula_.subtracted.insert(ahead(1));
            }
            const auto apply = operations()[depth].at(words_[next_++]);
            left = joined(apply, left, level(depth + 1));
            if (depth == comparisons) {
                break;
            }
        }
        return left;
    }

    Sum call(const std::string& name) {
        const auto apply = functions().at(name);
        Sum sum = choice();
        if (ahead(0) != ",") {
            sum = joined(apply, sum, name == "min" || name == "max" ? sum : constant(0));
        }
        while (take(",")) {
            sum = joined(apply, sum, choice());
        }
        close();
        return sum;
    }

    Sum operand() {
        if (take("(")) {
            Sum inner = choice();
            close();
            return inner;
        }
        if (take("-")) {
            return joined([](double a, double b) { return a - b; }, constant(0),
                          level(operations().size() - 1));
        }
        if (next_ == words_.size()) {
            throw Mistake{"this " + noun() + " ends too soon; add a name or a number"};
        }
        const std::string word = words_[next_++];
        const bool is_share = word.ends_with('%');
        if (const auto number = parse_number(word.substr(0, word.size() - (is_share ? 1 : 0)))) {
            const double value = *number / (is_share ? 100 : 1);
            if (value != 0 && value != 1) {
                formula_.constants.insert(value);
            }
            return constant(value);
        }
        if (word == "otherwise") {
            return constant(1);
        }
        if (functions().contains(word) && take("(")) {
            return call(word);
        }
        if (!is_among(word, names_)) {
            throw Mistake{.unknown_name = word};
        }
        formula_.names_used.insert(word);
        return [word](const Known& known) {
            const auto found = known.numbers.find(word);
            return found == known.numbers.end() ? not_known : found->second;
        };
    }

    const Strings& names_;
    bool is_condition_;
    Formula& formula_;
    Strings words_;
    std::size_t next_ = 0;
};

}  // namespace

Formula::Formula(const yaml::Value& value, const Strings& names, Use use) {
    const bool is_condition = use == Use::condition;
    try {
        sum_ = FormulaParser(value.text(is_condition ? "1" : "0"), names, use, *this).whole();
    } catch (const FormulaParser::Mistake& mistake) {
        if (mistake.message.empty()) {
            value.fault_unknown(is_condition ? "name" : "input or earlier value",
                                mistake.unknown_name, names);
        } else {
            value.fault(mistake.message);
        }
    }
}

}  // namespace grader::check
