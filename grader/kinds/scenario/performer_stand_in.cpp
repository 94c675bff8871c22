// The part of Performer that does a faulty method's work for it, as the reference did.
#include <algorithm>

#include "grader/kinds/call/values.hpp"
#include "grader/kinds/scenario/compare.hpp"
#include "grader/kinds/scenario/performer.hpp"
#include "grader/syntax/members.hpp"

namespace grader::check::scenario {
namespace {

const languages::Value* held_in(const Values& fields, const std::string& name) {
    const auto field = std::ranges::find_if(
        fields, [&](const languages::Value& one) { return one.items.front().text == name; });
    return field == fields.end() ? nullptr : &field->items.back();
}

/// The same value with one program's objects in place of another's. Nothing if it has any others.
std::optional<languages::Value> translated(languages::Value value, const Values& from,
                                           const Values& to) {
    if (value.kind == languages::Value::Kind::object) {
        const auto place = static_cast<std::size_t>(std::ranges::find(from, value) - from.begin());
        return place < std::min(from.size(), to.size()) ? std::optional(to[place]) : std::nullopt;
    }
    for (languages::Value& item : value.items) {
        const auto other = translated(item, from, to);
        if (!other) {
            return std::nullopt;
        }
        item = *other;
    }
    return value;
}

}  // namespace

Outcome Performer::use(const Expression& expression, const Test& wanted, const Strings& typed) {
    const std::string member = expression.member();
    if (stage_.allowances.helpers.contains(member)) {
        return stand_in(expression);
    }
    const auto all_fields = [&] {
        std::vector<Values> all;
        for (const languages::Value& object : stage_.allowances.records ? made_ : Values()) {
            all.push_back(fields_of(object));
        }
        return all;
    };
    Take take{.before = all_fields()};
    Outcome outcome = expression.kind == Expression::Kind::sign
                          ? apply_sign(expression, expression.name)
                          : call(expression, wanted, typed);
    if (stage_.allowances.records) {
        take.after = all_fields();
        take.objects = made_;
        for (const languages::Value& object : made_) {
            take.first.push_back(first_fields_[object.text]);
        }
        take.result = outcome.value;
        take.printed = outcome.printed;
        run_.takes[member].push_back(std::move(take));
    }
    return outcome;
}

/// By its name, by what a scenario found, or else as the only one that started with that value.
std::optional<Option> Performer::counterpart(const Target& target, const languages::Value& field,
                                             const Values& fields) const {
    const std::string name(syntax::as_written(field.items.front().text));
    const Options named = lister_.readers(target.type, name, fields, false, true);
    if (!named.empty() && named.front().is_named()) {
        return named.front();
    }
    for (const auto& [question, option] : stage_.settled) {
        if (question.kind == Question::Kind::read && option.is_field &&
            held_in(fields, option.name) != nullptr &&
            lister_.closeness(name, question.name) >= syntax::Closeness::spelling) {
            return option;
        }
    }
    Values alike = first_fields_.at(target.value.text);
    std::erase_if(alike, [&](const languages::Value& one) {
        return compare(one.items.back(), field.items.back()) != Agreement::same;
    });
    return alike.size() == 1
               ? std::optional(Option{.name = alike.front().items.front().text, .is_field = true})
               : std::nullopt;
}

/// Its faults are another scenario's, so the run does not count it as used.
std::optional<Outcome> Performer::call_aside(const Expression& expression) {
    const auto before = std::tuple(run_.used, run_.callees, run_.missing);
    std::optional<Outcome> outcome;
    try {
        outcome = expression.kind == Expression::Kind::sign
                      ? apply_sign(expression, expression.name)
                      : call(expression, {}, {});
    } catch (const Stop&) {
        outcome.reset();
    }
    std::tie(run_.used, run_.callees, run_.missing) = before;
    return outcome;
}

Outcome Performer::stand_in(const Expression& expression) {
    const std::string member = expression.member();
    const bool only_watches = stage_.allowances.only_watches;
    const std::optional<Outcome> watched = only_watches ? call_aside(expression) : std::nullopt;
    Strings codes;
    for (const Expression& part : only_watches ? std::vector<Expression>() : expression.parts) {
        codes.push_back(part.kind == Expression::Kind::type ? class_for(part.name)
                                                            : value_of(part).code);
    }
    const std::string receiver =
        expression.kind == Expression::Kind::call && !only_watches ? codes.front() + "." : "";
    codes.erase(codes.begin(), codes.begin() + (receiver.empty() ? 0 : 1));
    const std::string code = receiver + expression.name + "(" + join(codes, ", ") + ")";
    const auto unlike = [&] {
        return Stop{doubt(code, "your objects are not like the model answer's")};
    };
    const auto takes = stage_.takes.find(member);
    if (takes == stage_.takes.end() || stood_in_[member] == takes->second.size()) {
        throw unlike();
    }
    const Take& take = takes->second[stood_in_[member]++];
    const auto own = [&](const languages::Value& value) {
        const auto same = translated(value, take.objects, made_);
        return same ? *same : throw unlike();
    };
    // Without objects to compare, nothing shows what the steps before it did.
    if (take.before.empty() || take.objects.size() != made_.size()) {
        throw unlike();
    }
    const auto agree = [&](const languages::Value& value, const languages::Value& wanted) {
        return compare(opened(value), opened(own(wanted))) == Agreement::same;
    };
    if (only_watches && (!watched || watched->raised || !agree(watched->value, take.result))) {
        throw unlike();
    }
    run_.is_at_start = false;
    for (std::size_t index = 0; index < take.before.size(); ++index) {
        const Target target{made_[index], languages::class_of(made_[index])};
        const Values fields = fields_of(target.value);
        for (const languages::Value& first : take.first[index]) {
            const std::string& name = first.items.front().text;
            const languages::Value* before = held_in(take.before[index], name);
            const languages::Value* after = held_in(take.after[index], name);
            const std::optional<Option> field = counterpart(target, first, fields);
            if (!field || before == nullptr || after == nullptr ||
                !agree(read_by(target, *field, fields).value, only_watches ? *after : *before)) {
                throw unlike();
            }
            if (only_watches || *after == *before) {
                continue;
            }
            put(target, *field, {own(*after)});
            // A counter beside a list would now be out of step.
            if (fields.size() > take.first[index].size() ||
                std::ranges::any_of(after->items, &languages::Value::has_items)) {
                run_.doubt =
                    "But the grader had to do the work of `" + expression.name + "` itself";
            }
        }
    }
    return watched.value_or(Outcome{own(take.result), code, take.printed});
}

}  // namespace grader::check::scenario
