#include "grader/kinds/scenario/performer.hpp"

#include <algorithm>
#include <span>

#include "grader/base/unicode.hpp"
#include "grader/check/mishap.hpp"
#include "grader/check/wording.hpp"
#include "grader/kinds/call/values.hpp"
#include "grader/kinds/scenario/arrays.hpp"
#include "grader/kinds/scenario/compare.hpp"
#include "grader/syntax/members.hpp"

namespace grader::check::scenario {

Performer::Performer(const Stage& stage, Run& run)
    : bench_(stage.bench),
      stage_(stage),
      known_(stage.settled),
      lister_(stage.bench, stage.plan, known_),
      run_(run) {}

std::optional<Option> Performer::choose(const Question& question,
                                        const std::function<Options()>& list) {
    // What a parent's member stands for holds in its subclasses.
    Strings types{question.type};
    if (const auto* loaded = bench_.class_called(question.type);
        loaded != nullptr &&
        (question.kind == Question::Kind::call || question.kind == Question::Kind::read)) {
        append(types, loaded->ancestors);
    }
    for (const std::string& type : types) {
        const Question asked{question.kind, type, question.name, question.arguments};
        if (const auto settled = stage_.settled.find(asked); settled != stage_.settled.end()) {
            return settled->second;
        }
        if (const auto made = std::ranges::find(run_.trail, asked, &Choice::question);
            made != run_.trail.end()) {
            return made->option();
        }
    }
    Options options = list();
    std::erase_if(options, [&](const Option& one) {
        return !one.is_named() && std::ranges::any_of(run_.trail, [&](const Choice& other) {
            return other.question.kind == question.kind && other.option().name == one.name &&
                   (question.kind == Question::Kind::type || other.question.type == question.type);
        });
    });
    if (options.empty()) {
        return std::nullopt;
    }
    return run_.trail.emplace_back(Choice{question, std::move(options)}).option();
}

void Performer::note_action(const Question& question) {
    if (const auto made = std::ranges::find(run_.trail, question, &Choice::question);
        made != run_.trail.end()) {
        made->has_acted = true;
    }
}

void Performer::confirm() {
    const bool has_worked = std::ranges::any_of(run_.trail, [](const Choice& one) {
        return one.question.kind == Question::Kind::call && one.has_acted;
    });
    const bool has_told = std::ranges::any_of(run_.trail, &Choice::has_acted);
    for (Choice& one : run_.trail) {
        using enum Question::Kind;
        const Question::Kind kind = one.question.kind;
        // Any class may store what it is given, and so may any field hold a rate in either unit.
        one.is_confirmed = one.is_confirmed || one.has_acted ||
                           (kind == type && (has_worked || !one.option().is_guess())) ||
                           (kind == making && has_told && has_worked) ||
                           (kind == either && has_worked);
    }
}

const std::string& Performer::class_for(const std::string& name) {
    const auto option = choose({Question::Kind::type, name}, [&] { return lister_.classes(name); });
    if (!option) {
        run_.missing = name + ".";
        throw Stop{bench_.without_class(name).as_obstacle()};
    }
    return known_.emplace(Question{Question::Kind::type, name}, *option).first->second.name;
}

Outcome Performer::perform(const Expression& expression, const Test& wanted, const Strings& typed) {
    using Kind = Expression::Kind;
    switch (expression.kind) {
    case Kind::variable:
        return {variables_.at(expression.name), expression.name};
    case Kind::list: {
        Outcome list{{languages::Value::Kind::list}};
        Strings codes;
        for (Outcome& item : arguments_of(expression, 0, "")) {
            list.value.items.push_back(std::move(item.value));
            codes.push_back(item.code);
        }
        list.code = fmt::format(fmt::runtime(bench_.traits().list), join(codes, ", "));
        return list;
    }
    case Kind::making:
        return make(expression, typed);
    case Kind::function:
    case Kind::call:
    case Kind::sign:
        return use(expression, wanted, typed);
    case Kind::read:
        return read(target_of(expression.parts.front()), expression.name, wanted);
    case Kind::either:
        return arguments_of({.parts = {expression}}, 0, "").front();
    default:
        return {expression.value, shown(expression.value)};
    }
}

Outcome Performer::value_of(const Expression& expression) {
    Outcome outcome = perform(expression);
    if (outcome.raised) {
        throw Stop{failure_of(outcome)};
    }
    if (outcome.source) {
        note_action(*outcome.source);
    }
    return outcome;
}

std::vector<Outcome> Performer::arguments_of(const Expression& call, std::size_t first,
                                             const std::string& callee) {
    std::vector<Outcome> arguments;
    for (const Expression& part : std::span(call.parts).subspan(first)) {
        if (part.kind != Expression::Kind::either) {
            arguments.push_back(value_of(part));
            continue;
        }
        std::string values;
        for (const Expression& one : part.parts) {
            values += languages::to_wire(one.value);
        }
        const auto option = choose({Question::Kind::either, callee, values},
                                   [&] { return lister_.values(callee, arguments.size(), part); });
        arguments.push_back(
            value_of({.value = option.value_or(Option{.extra = Values(1)}).extra.front()}));
    }
    return arguments;
}

Performer::Target Performer::target_of(const Expression& expression) {
    if (expression.kind == Expression::Kind::type) {
        const std::string& type = class_for(expression.name);
        return {{languages::Value::Kind::string, type}, type, type + bench_.traits().static_dot};
    }
    const Outcome object = value_of(expression);
    const std::string type = languages::class_of(object.value);
    // A field may keep an object in another form, but a method must give the object itself.
    if (object.value.kind == languages::Value::Kind::none ||
        (!object.is_from_field &&
         (object.value.is_number() || object.value.kind == languages::Value::Kind::string ||
          object.value.kind == languages::Value::Kind::boolean) &&
         expression.kind != Expression::Kind::value)) {
        throw Stop{Finding::no(Proof::run(Driven::as_meant),
                               evidence(fmt::format("`{}` is {}; it should be an object.",
                                                    object.code, shown(object.value))))};
    }
    if (bench_.class_called(type) == nullptr || type.empty()) {
        throw Stop{doubt(object.code, "it is no object of one of your classes")};
    }
    for (Copy& copy : copies_) {
        copy.is_used = copy.is_used || copy.original == object.value;
    }
    return {object.value, type, object.code + "."};
}

Outcome Performer::invoke(const std::string& verb, const Target& target, const Option& option,
                          const std::vector<Outcome>& arguments, const Strings& typed) {
    Values values;
    Strings codes;
    for (const std::size_t place : option.order) {
        const bool is_given = place < arguments.size();
        values.push_back(is_given ? arguments[place].value
                                  : option.extra[place - arguments.size()]);
        codes.push_back(is_given ? arguments[place].code : shown(values.back()));
    }
    Outcome outcome;
    outcome.code = verb == "make" ? fmt::format(fmt::runtime(bench_.traits().making), target.type,
                                                join(codes, ", "))
                                  : target.code + std::string(syntax::as_written(option.name)) +
                                        (verb == "set"        ? " = " + codes.front()
                                         : option.is_property ? ""
                                                              : "(" + join(codes, ", ") + ")");
    const languages::Value asked =
        option.owner ? languages::Value{languages::Value::Kind::string, *option.owner}
                     : target.value;
    if (const FoundSubprogram code =
            bench_.definition(option.owner.value_or(target.type), option.name)) {
        last_callee_ = code;
    }
    last_arguments_ = values;
    Response response = bench_.ask(verb, asked, option.name, values, typed);
    if (response.unable) {
        // 2.0 becomes 2 only once it is refused, since an overload may take it as it is.
        std::ranges::transform(values, values.begin(), with_whole_numbers);
        response = values == last_arguments_ ? response
                                             : bench_.ask(verb, asked, option.name, values, typed);
    }
    if (response.unable) {
        run_.is_unfit = true;
        throw Stop{doubt(outcome.code, *response.unable)};
    }
    if (response.ending) {
        const bool is_unbuilt = response.ending->faults.front().kind == Fault::Kind::build;
        response.ending->evidence.message.insert(
            0, is_unbuilt ? "" : "`" + outcome.code + "` did not finish. ");
        throw Stop{*response.ending};
    }
    for (std::size_t index = 0; index < option.order.size() && index + 1 < response.values.size();
         ++index) {
        const auto variable = variables_.find(codes[index]);
        if (variable != variables_.end() && variable->second.has_items()) {
            variable->second = response.values[index + 1];
        }
    }
    return {response.values.front(), outcome.code, response.printed, response.raised};
}

Values Performer::fields_of(const languages::Value& target) {
    const Response response = bench_.ask("fields", target);
    if (!response.is_plain() || response.values.front().kind != languages::Value::Kind::map) {
        throw Stop{Finding::cannot_tell(
            {"The grader could not read an object's fields, so a teacher will mark it."})};
    }
    Values fields = response.values.front().items;
    trim_arrays(fields, bench_.traits().copies_objects);
    return fields;
}

languages::Value Performer::opened(const languages::Value& value, int depth) {
    languages::Value copy = value;
    if (const std::string type = languages::class_of(value); !type.empty()) {
        copy.text = type;
        for (const languages::Value& field : depth > 0 ? fields_of(value) : Values()) {
            copy.items.push_back(field.items.back());
        }
        --depth;
    }
    for (languages::Value& item : copy.items) {
        item = opened(item, depth);
    }
    return copy;
}

languages::Value Performer::state() {
    languages::Value all{languages::Value::Kind::list};
    for (const auto& [name, value] : variables_) {
        all.items.push_back(opened(value, 2));
    }
    return all;
}

bool Performer::may_be_stale() {
    return std::ranges::any_of(copies_, [&](const Copy& copy) {
        return copy.is_used && !has_within(opened(copy.holder), opened(copy.original));
    });
}

std::string Performer::shown(const languages::Value& value) const {
    const std::function<languages::Value(languages::Value)> named = [&](languages::Value one) {
        if (const std::string type = languages::class_of(one); !type.empty()) {
            const auto variable = std::ranges::find_if(
                variables_, [&](const auto& entry) { return entry.second == one; });
            one.text = variable != variables_.end() ? variable->first : "a " + type;
        }
        std::ranges::transform(one.items, one.items.begin(), named);
        return one;
    };
    return shorten(check::shown(named(value), bench_.answer().language().harness()->traits()), 200);
}

Evidence Performer::evidence(const std::string& message) const {
    return last_callee_ ? last_callee_.file->evidence(message, last_callee_.subprogram->name_node)
                        : Evidence{message};
}

Finding Performer::doubt(const std::string& code, const std::string& reason) const {
    return Finding::cannot_tell(
        evidence(fmt::format("The grader could not try `{}`, because {}. That need not be a "
                             "mistake, so a teacher will mark it.",
                             code, reason)));
}

Finding Performer::failure_of(const Outcome& outcome) const {
    const Raised& raised = outcome.raised.value();
    Finding failure = describe_crash(raised.crash);
    std::string& message = failure.evidence.message;
    const std::string said = message_of(raised);
    message =
        is_deliberate(bench_.answer(), raised)
            ? fmt::format("`{}` ended with `{}`{}; it should have worked.", outcome.code,
                          raised.crash.error, said.empty() ? "" : " (" + in_quotes(said) + ")")
            : "`" + outcome.code + "` did not finish. " + message;
    return failure;
}

}  // namespace grader::check::scenario
