#include <fmt/core.h>

#include <algorithm>

#include "grader/base/pattern.hpp"
#include "grader/kinds/source/questions.hpp"
#include "grader/syntax/resolver.hpp"

namespace grader::check {
namespace {

using syntax::Closeness;
using syntax::Part;
using syntax::Role;
using syntax::ValueType;

/// What a variable holds at first, as far as reading can tell.
struct FirstValue {
    ValueType type = ValueType::unknown;
    std::optional<double> number;
};

/// A variable, or one entry of a dictionary.
struct Holder {
    std::string name;
    const SourceFile* file = nullptr;
    syntax::Node node;
    syntax::Node value;
    FirstValue first;
    bool local = false;
};

/// Empty unless it is a plain type that is no whole number.
std::string other_type_in_words(ValueType type) {
    switch (type) {
    case ValueType::text:
        return "text";
    case ValueType::decimal:
        return "a decimal number";
    case ValueType::truth:
        return "true or false";
    default:
        return "";
    }
}

FirstValue of_expression(const syntax::Outline& outline, syntax::Node value, int depth = 0) {
    value = syntax::unbracketed(value);
    if (syntax::is_integer(value)) {
        return {ValueType::integer, parse_number(value.text())};
    }
    for (const auto& [role, type] :
         {std::pair(Role::string, ValueType::text), std::pair(Role::number, ValueType::decimal),
          std::pair(Role::boolean, ValueType::truth)}) {
        if (value.is(role)) {
            return {type};
        }
    }
    if (value.is(Role::call) && outline.tree().table().is_script) {
        FirstValue converted{value.table().type_named(value.part(Part::callee).text())};
        const syntax::Node argument = value.part(Part::arguments).child(0);
        converted.number = argument
                               ? parse_number(replace_all(
                                     replace_all(std::string(argument.text()), "\"", ""), "'", ""))
                               : 0;
        return converted;
    }
    if (value.is({Role::list, Role::arguments}) && !outline.tree().table().is_script &&
        value.children().size() == 1) {
        return of_expression(outline, value.child(0), depth);
    }
    if (is_plain_assignment(value)) {
        return of_expression(outline, assigned_value(value), depth);
    }
    const auto named =
        std::ranges::find(outline.variables(), value.text(), &syntax::Variable::name);
    return named != outline.variables().end() && depth < 4
               ? of_expression(outline, named->value, depth + 1)
               : FirstValue{};
}

FirstValue of_variable(const syntax::Outline& outline, const syntax::Variable& variable) {
    syntax::Node value = variable.value;
    if (!value) {
        // The first assignment gives it, unless that is under a condition and so comes later.
        for (const syntax::Node& assignment : outline.tree().root().find({Role::assignment})) {
            const std::vector<syntax::Node> names = syntax::identifiers(assignment.child(0));
            if (!value && is_plain_assignment(assignment) && !names.empty() &&
                names.back().text() == variable.name &&
                !assignment.enclosing({Role::if_statement, Role::switch_statement})) {
                value = assignment.part(Part::value);
            }
        }
    }
    FirstValue given = of_expression(outline, value);
    FirstValue declared{outline.tree().table().type_named(variable.type)};
    if (declared.type != ValueType::integer && other_type_in_words(declared.type).empty()) {
        return given;
    }
    declared.number = !value && variable.scope != syntax::Variable::Scope::local ? 0 : given.number;
    return declared;
}

std::vector<Holder> holders_of(Answer& answer) {
    std::vector<Holder> holders;
    for (const SourceFile& file : source_files(answer)) {
        for (const syntax::Variable& variable : file.outline.variables()) {
            const bool local = variable.scope == syntax::Variable::Scope::local &&
                               !file.outline.is_main_program(variable.inside);
            holders.push_back({variable.name, &file, variable.name_node, variable.value,
                               of_variable(file.outline, variable), local});
            for (const syntax::Node& entry :
                 variable.value.find({Role::pair, Role::named_argument, Role::list})) {
                const auto key = syntax::string_literals(entry.child(0));
                if (entry.children().size() == 2 &&
                    (entry.is(Role::list) ? syntax::is_string(entry.child(0)) &&
                                                !file.outline.tree().table().is_script
                                          : entry.child(0).is({Role::string, Role::name}))) {
                    holders.push_back(
                        {key.empty() ? std::string(entry.child(0).text()) : key.front().text, &file,
                         entry, entry.child(1), of_expression(file.outline, entry.child(1)),
                         local});
                }
            }
        }
    }
    return holders;
}

bool starts_right(const FirstValue& first, std::optional<long> start) {
    return first.type == ValueType::integer &&
           (!start || first.number == static_cast<double>(*start));
}

/// A list, array or dictionary that gives all of them their first value at once.
std::optional<Evidence> one_collection(Answer& answer, std::size_t count,
                                       std::optional<long> start) {
    const syntax::SyntaxTable& table = answer.language().syntax()->table();
    Strings ways{fmt::format(R"([=\]][\[({{](VALUE,){{{}}}VALUE,?[\])}}])", count - 1),
                 R"(\(COUNT,VALUE\))", table.filled, start.value_or(0) == 0 ? table.zeroed : ""};
    std::erase(ways, "");
    const RE2 pattern(replace_all(replace_all(join(ways, "|"), "COUNT", std::to_string(count)),
                                  "VALUE", start ? std::to_string(*start) : R"(-?\d+)"));
    for (const SourceFile& file : source_files(answer)) {
        for (const syntax::Variable& variable : file.outline.variables()) {
            std::string code(variable.declaration.text());
            std::erase_if(code,
                          [](char byte) { return byte == ' ' || byte == '\n' || byte == '\t'; });
            if (!syntax::is_string(variable.value) && partial_match(code, pattern)) {
                return file.evidence("", variable.name_node);
            }
        }
    }
    return std::nullopt;
}

Finding judge_holder(const Holder& holder, std::optional<long> start) {
    const auto say = [&](const std::string& what) {
        return holder.file->evidence(fmt::format("`{}` {}.", holder.name, what), holder.node);
    };
    if (starts_right(holder.first, start)) {
        return Finding::yes(holder.file->evidence("", holder.node));
    }
    if (const std::string other = other_type_in_words(holder.first.type); !other.empty()) {
        return wrong_line(say(fmt::format("holds {}, but should hold a whole number", other)));
    }
    // A syntax error may hide an earlier assignment.
    const bool sound = !holder.file->outline.tree().root().has_error();
    if (holder.first.type == ValueType::integer && holder.first.number && start && sound) {
        return wrong_line(say(fmt::format("starts at {}, but should start at {}",
                                          format_number(*holder.first.number), *start)));
    }
    return Finding::cannot_tell(say("gets a first value that reading alone does not show"));
}

}  // namespace

Finding ask_integers(const Region& region, const Strings& names, std::optional<long> start) {
    Answer& answer = region.answer;
    const std::vector<Holder> holders = holders_of(answer);
    const auto found = syntax::resolve(holders, names, [&](const Holder& holder, Closeness close) {
        const int by_name = close >= Closeness::spelling
                                ? 3
                                : 1 + static_cast<int>(starts_right(holder.first, start));
        return by_name + (holder.local ? 0 : 3);
    });
    Finding result = Finding::yes();
    Strings missing;
    bool wrong_type = false;
    for (std::size_t index = 0; index < names.size(); ++index) {
        const Holder* best = found[index];
        if (best == nullptr) {
            missing.push_back(names[index]);
            continue;
        }
        Finding finding = judge_holder(*best, start);
        if (!result.is_no() && (!finding.is_yes() || !result.evidence.source)) {
            result = std::move(finding);
        }
        wrong_type = wrong_type || !other_type_in_words(best->first.type).empty();
    }
    // Beside one collection, the names may be its indexes.
    if (const auto collection = one_collection(answer, names.size(), start);
        collection && names.size() > 1 && !wrong_type) {
        return result.is_yes() && missing.empty() ? result : Finding::yes(*collection);
    }
    if (missing.empty() || result.is_no()) {
        return result;
    }
    const std::string message =
        fmt::format("Your program has no variable called `{}`.", join(missing, "` or `"));
    const auto is_spare = [&](const Holder& holder) {
        return starts_right(holder.first, start) && std::ranges::count(found, &holder) == 0;
    };
    if (std::ranges::count_if(holders, is_spare) >= std::ssize(missing)) {
        const Holder& spare = *std::ranges::find_if(holders, is_spare);
        return Finding::cannot_tell(
            spare.file->evidence(message + " It may use other names.", spare.node));
    }
    return unless_unreadable(answer, missing, absent({message}));
}

}  // namespace grader::check
