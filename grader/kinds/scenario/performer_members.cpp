// The half of Performer that makes objects and uses their members.
#include <algorithm>
#include <numeric>
#include <span>

#include "grader/kinds/call/values.hpp"
#include "grader/kinds/scenario/compare.hpp"
#include "grader/kinds/scenario/performer.hpp"
#include "grader/syntax/members.hpp"
#include "grader/text/signs.hpp"

namespace grader::check::scenario {
namespace {

Values values_in(const std::vector<Outcome>& arguments) {
    Values values;
    std::ranges::transform(arguments, std::back_inserter(values), &Outcome::value);
    return values;
}

Option taking(Option option, std::size_t arguments) {
    option.order.resize(arguments);
    std::iota(option.order.begin(), option.order.end(), 0);
    return option;
}

bool is_word(const std::string& name) {
    return !name.starts_with("__") && !name.starts_with("op") && !contains(name, "_I");
}

Finding lacking(const Bench& bench, const std::string& type, const std::string& what) {
    Evidence evidence{type.empty() ? "There is no " + what + "."
                                   : fmt::format("`{}` has no {}.", type, what)};
    for (const SourceFile* file : bench.files()) {
        for (const syntax::Node& node :
             file->outline.tree().root().find({syntax::Role::class_definition})) {
            if (!evidence.source && node.part(syntax::Part::name).text() == type && !type.empty()) {
                evidence = file->evidence(evidence.message, node.part(syntax::Part::name));
            }
        }
    }
    // The running program itself listed its members.
    return Finding::no(Proof::run(Driven::as_meant), evidence, Fault::absent(type + " " + what));
}

/// An empty method may be meant to turn off a parent's.
bool is_unwritten(const Bench& bench, const FoundSubprogram& code) {
    if (!code || !code.subprogram->is_stub) {
        return false;
    }
    const languages::LoadedClass* owner = bench.class_called(code.subprogram->owner);
    const FoundSubprogram replaced =
        owner == nullptr || owner->ancestors.empty()
            ? FoundSubprogram()
            : bench.definition(owner->ancestors.front(), code.subprogram->name);
    return !replaced || replaced.subprogram->is_stub;
}

bool has_object_within(const languages::Value& value) {
    return value.kind == languages::Value::Kind::object ||
           std::ranges::any_of(value.items, has_object_within);
}

/// The items of short lists, as if each were a field: an object may keep x and y as `place[0]` and
/// `place[1]`.
Values items_as_fields(const Values& fields) {
    constexpr std::size_t longest = 6;
    Values items;
    for (const languages::Value& field : fields) {
        const languages::Value& held = field.items.back();
        const bool is_short =
            held.kind != languages::Value::Kind::map && held.items.size() <= longest;
        for (std::size_t at = 0; is_short && at < held.items.size(); ++at) {
            items.push_back(field);
            items.back().items = {{languages::Value::Kind::string,
                                   fmt::format("{}[{}]", field.items.front().text, at)},
                                  held.items[at]};
        }
    }
    return items;
}

bool is_an_item(const Option& field) {
    return field.name.ends_with(']');
}

/// The name under which code that is not in the constructor uses a field.
Option field_in_code(const Bench& bench, const Lister& lister, const std::string& name) {
    Option best{.closeness = syntax::Closeness::none};
    for (const SourceFile* file : bench.files()) {
        for (const syntax::Node& node : file->outline.tree().root().find({syntax::Role::member})) {
            const std::string written(node.part(syntax::Part::name).text());
            if (const auto closeness = lister.closeness(written, name);
                closeness > best.closeness && file->outline.subprogram(written) == nullptr) {
                best = {written, closeness, true};
            }
        }
    }
    return best;
}

}  // namespace

Finding does_nothing_yet(const FoundSubprogram& code) {
    const syntax::Subprogram& one = *code.subprogram;
    return Finding::no(Proof::quoted_line(),
                       code.file->evidence("`" + one.name + "` does nothing yet.", one.name_node),
                       Fault::absent(one.owner + " " + one.name));
}

void Performer::note_use(const Expression& expression, const Target& target,
                         const std::string& written) {
    const std::string member = expression.member();
    run_.used.insert(member);
    const FoundSubprogram code = bench_.definition(target.type, written);
    if (!member.empty() && (written.empty() || !code || code.subprogram->owner != target.type)) {
        for (const std::string& parent : lister_.rubric_classes_of(target.type)) {
            run_.used.insert(parent + member.substr(member.find('.')));
        }
    }
}

void Performer::note_copies(const Target& target, const std::vector<Outcome>& arguments) {
    if (!bench_.traits().copies_objects || target.is_class()) {
        return;
    }
    for (const languages::Value& argument : values_in(arguments)) {
        for (const languages::Value& one :
             argument.has_items() ? argument.items : Values{argument}) {
            const languages::Value fields{languages::Value::Kind::list, "",
                                          fields_of(target.value)};
            if (one.kind == languages::Value::Kind::object && !has_within(fields, one) &&
                has_object_within(fields)) {
                copies_.push_back({one, target.value});
            }
        }
    }
}

Outcome Performer::make(const Expression& making, const Strings& typed) {
    const std::string type = class_for(making.name);
    const std::vector<Outcome> arguments = arguments_of(making, 0, type);
    try {
        return make_as(type, making, arguments, typed);
    } catch (const Stop&) {
        const auto heir =
            std::ranges::find_if(bench_.classes(), [&](const languages::LoadedClass& one) {
                return is_among(type, one.ancestors) && !bench_.is_abstract(one.name) &&
                       !lister_.constructors(one.name, making, values_in(arguments), false).empty();
            });
        if (!bench_.is_abstract(type) || heir == bench_.classes().end()) {
            throw;
        }
        run_.is_unfit = false;
        run_.doubt = fmt::format("But `{}` is abstract, and the grader had to make a `{}`", type,
                                 heir->name);
        return make_as(heir->name, making, arguments, typed);
    }
}

Outcome Performer::make_as(const std::string& type, const Expression& making,
                           const std::vector<Outcome>& arguments, const Strings& typed) {
    const Target target{{languages::Value::Kind::string, type}, type};
    const bool is_allowed = stage_.allowances.constructors.contains(making.name);
    note_use(making, target, "");
    run_.made.push_back(type);
    const auto option = choose(
        {Question::Kind::making, type, is_allowed ? "any" : "", arguments.size()},
        [&] { return lister_.constructors(type, making, values_in(arguments), is_allowed); });
    if (!option) {
        const bool takes_more = std::ranges::any_of(
            bench_.class_called(type)->members, [&](const languages::Member& one) {
                return one.kind == languages::Member::Kind::constructor &&
                       one.fewest > arguments.size();
            });
        throw Stop{takes_more && !arguments.empty() && !stage_.plan.stored.contains(making.name)
                       ? doubt(type, "its constructor takes other parameters")
                       : lacking(bench_, type,
                                 "constructor that takes " +
                                     counted(static_cast<double>(arguments.size()), "value"))};
    }
    Outcome made = invoke("make", target, *option, arguments, typed);
    if (made.raised && bench_.is_abstract(type) &&
        contains(lower(message_of(*made.raised)), "abstract")) {
        throw Stop{doubt(made.code, "its class is abstract")};
    }
    if (const FoundSubprogram code = bench_.definition(type, "")) {
        run_.callees.emplace(making.member(), code);
    }
    if (!made.raised) {
        made_.push_back(made.value);
        std::ranges::copy(values_in(arguments), std::back_inserter(made_with_));
        std::ranges::copy_if(option->extra, std::back_inserter(made_up_), is_telling);
        fill_fields(making, made.value, arguments);
        first_fields_[made.value.text] = fields_of(made.value);
        note_copies({made.value, type}, arguments);
    }
    return made;
}

void Performer::fill_fields(const Expression& making, const languages::Value& object,
                            const std::vector<Outcome>& arguments) {
    const std::string type = languages::class_of(object);
    Strings lineage = lister_.rubric_classes_of(type);
    lineage.push_back(making.name);
    if (std::ranges::none_of(lineage, [&](const std::string& name) {
            return stage_.allowances.constructors.contains(name);
        })) {
        return;
    }
    for (const auto& [name, all] : stage_.plan.stored) {
        const std::vector<Stored>& fields_wanted = all;
        for (const Stored& stored : is_among(name, lineage) ? all : std::vector<Stored>()) {
            // A subclass's own scenario knows better where its values come from.
            const auto own = stage_.plan.stored.find(making.name);
            const bool is_overruled =
                name != making.name && own != stage_.plan.stored.end() &&
                std::ranges::count(own->second, stored.field, &Stored::field) > 0;
            // A scenario answers for the fields that it is the first to read, but not for a
            // parent's.
            const bool is_judged =
                stored.from == stage_.allowances.judged &&
                std::ranges::none_of(stage_.plan.stored, [&](const auto& other) {
                    return &other.second != &fields_wanted && is_among(other.first, lineage) &&
                           std::ranges::count(other.second, stored.field, &Stored::field) > 0;
                });
            if (is_overruled || is_judged ||
                (stored.argument && *stored.argument >= arguments.size())) {
                continue;
            }
            const Values fields = fields_of(object);
            const Options named = lister_.readers(type, stored.field, fields, false);
            const auto settled =
                stage_.settled.find({Question::Kind::read, class_for(name), stored.field});
            const Option field =
                settled != stage_.settled.end() ? settled->second
                : !named.empty() && named.front().is_field && !named.front().is_guess()
                    ? named.front()
                    : field_in_code(bench_, lister_, stored.field);
            languages::Value value =
                stored.argument ? arguments[*stored.argument].value : stored.value;
            value.text = field.is_negated ? (is_truthy(value) ? "0" : "1") : value.text;
            if (field.is_field && !is_an_item(field) &&
                (!field.is_guess() || settled != stage_.settled.end())) {
                bench_.ask("set", object, field.name, {value});
            }
        }
    }
}

Outcome Performer::call(const Expression& expression, const Test& wanted, const Strings& typed) {
    const bool is_plain = expression.kind == Expression::Kind::function;
    const Target target = is_plain ? Target() : target_of(expression.parts.front());
    if (!is_plain && stage_.allowances.getters.contains(expression.member())) {
        const Options fields = lister_.readers(target.type, expression.name, all_fields_of(target),
                                               target.is_class(), true);
        if (!fields.empty() && fields.front().is_named()) {
            return read(target, expression.name, wanted);
        }
    }
    if (!is_plain && stage_.allowances.setters.contains(expression.member())) {
        const Strings words = syntax::words_of_name(expression.name);
        const std::string field = join(Strings(words.begin() + 1, words.end()), "_");
        if (auto set = set_field(target, field, value_of(expression.parts.back()))) {
            return *set;
        }
    }
    const languages::Member* same = lister_.named(target.type, expression.name);
    if (const std::string sign = text::sign_for(expression.name);
        same == nullptr && !sign.empty() && !target.is_class() &&
        expression.parts.front().kind == Expression::Kind::variable &&
        !lister_.signs(target.type, sign, expression.parts.size()).empty()) {
        return apply_sign(expression, sign);
    }
    const std::vector<Outcome> arguments =
        arguments_of(expression, is_plain ? 0 : 1, same != nullptr ? same->name : "");
    const Question question{Question::Kind::call, target.type, expression.name, arguments.size()};
    const auto option = choose(question, [&] {
        return lister_.methods(target.type, expression, values_in(arguments), target.is_class());
    });
    run_.is_at_start = false;
    note_use(expression, target, option ? option->name : expression.name);
    if (!option) {
        stop_without_method(target, expression, arguments.size());
    }
    const languages::Value before = option->is_named() ? languages::Value() : state();
    Outcome outcome = option->is_text_form ? text_by(target, *option)
                                           : invoke(option->is_setter ? "set" : "call", target,
                                                    *option, arguments, typed);
    note_callee(expression, target, *option, outcome);
    const bool is_checked = static_cast<bool>(wanted);
    if (!outcome.raised &&
        (option->is_named() || state() != before ||
         (is_checked && (is_telling(outcome.value) || !outcome.printed.empty())))) {
        note_action(question);
    }
    if (is_telling(outcome.value)) {
        outcome.source = question;
    }
    note_copies(target, arguments);
    return outcome;
}

void Performer::note_callee(const Expression& expression, const Target& target,
                            const Option& option, const Outcome& outcome) {
    const FoundSubprogram code = bench_.definition(option.owner.value_or(target.type), option.name);
    if (!code || option.is_setter) {
        return;
    }
    run_.callees.emplace(expression.member(), code);
    if (is_unwritten(bench_, code) && !outcome.raised &&
        outcome.value.kind == languages::Value::Kind::none) {
        run_.missing = expression.member();
        throw Stop{does_nothing_yet(code)};
    }
}

Outcome Performer::text_by(const Target& target, const Option& option) {
    Outcome outcome = option.owner
                          ? invoke("call", target, taking(option, 1),
                                   {{target.value, target.code.substr(0, target.code.size() - 1)}})
                          : invoke("call", target, option, {});
    if (!trim(outcome.printed).empty() && trim(outcome.value.text).empty()) {
        outcome.value = {languages::Value::Kind::string, std::string(trim(outcome.printed))};
    }
    return outcome;
}

void Performer::stop_without_method(const Target& target, const Expression& call,
                                    std::size_t count) {
    run_.missing = call.member();
    if (const languages::Member* same = lister_.named(target.type, call.name);
        same != nullptr && !same->takes(count)) {
        last_callee_ = bench_.definition(target.type, same->name);
        if (!last_callee_ || !last_callee_.subprogram->is_stub) {
            throw Stop{
                doubt(same->name,
                      fmt::format("it takes {}, and not {}",
                                  counted(static_cast<double>(same->fewest), "value"), count))};
        }
    } else if (same != nullptr && target.is_class()) {
        throw Stop{lacking(bench_, target.type, "static method `" + same->name + "`")};
    }
    for (const SourceFile* file : bench_.files()) {
        for (const syntax::Subprogram& one : file->outline.subprograms()) {
            if (one.owner == target.type && one.parent == nullptr && !one.is_stub &&
                lister_.closeness(one.name, call.name) >= syntax::Closeness::spelling) {
                last_callee_ = {file, &one};
                throw Stop{bench_.why_left_out(last_callee_)
                               .value_or(doubt(one.name, "it cannot be called from outside"))};
            }
        }
    }
    throw Stop{lacking(bench_, target.type,
                       (target.type.empty() ? "function `" : "method `") + call.name + "`")};
}

Outcome Performer::read_by(const Target& target, const Option& option, const Values& fields) {
    if (!option.is_field) {
        const FoundSubprogram acting = last_callee_;
        Outcome outcome = invoke("call", target, option, {});
        last_callee_ = acting && !run_.is_at_start ? acting : last_callee_;
        return outcome;
    }
    const Values all = is_an_item(option) ? items_as_fields(fields) : fields;
    const auto field = std::ranges::find_if(
        all, [&](const languages::Value& one) { return one.items.front().text == option.name; });
    Outcome outcome{.value = field == all.end() ? languages::Value() : field->items.back(),
                    .code = target.code + std::string(syntax::as_written(option.name)),
                    .is_from_field = true};
    if (option.is_negated && outcome.value.kind == languages::Value::Kind::boolean) {
        outcome.value.text = is_truthy(outcome.value) ? "0" : "1";
        outcome.code = "not " + outcome.code;
    }
    return outcome;
}

Outcome Performer::read(const Target& target, const std::string& name, const Test& wanted) {
    const Values fields = all_fields_of(target);
    Options options = lister_.readers(target.type, name, fields, target.is_class());
    const Question question{Question::Kind::read, target.type, name};
    const auto has_changed = [&](const Option& one) {
        const auto first = first_fields_.find(target.value.text);
        return one.is_field && first != first_fields_.end() &&
               read_by(target, one, first->second).value != read_by(target, one, fields).value;
    };
    const auto serves = [&](const Outcome& one) {
        return !one.raised && (wanted ? wanted(one.value)
                                      : !languages::class_of(one.value).empty() ||
                                            one.value.has_items() || !one.is_from_field ||
                                            one.value.kind != languages::Value::Kind::object);
    };
    if (options.empty() || !options.front().is_named()) {
        if (target.is_class() && bench_.has_field(target.type, name)) {
            throw Stop{
                lacking(bench_, target.type, "static `" + name + "`: each object has its own")};
        }
        const bool is_given = run_.is_at_start && wanted && std::ranges::any_of(made_with_, wanted);
        const auto chosen = choose(question, [&] {
            Options likely = options;
            for (const languages::Value& item : is_given ? items_as_fields(fields) : Values()) {
                likely.push_back({item.items.front().text, syntax::Closeness::none, true});
            }
            for (Option one : options) {
                if (one.is_field && one.is_guess() &&
                    read_by(target, one, fields).value.kind == languages::Value::Kind::boolean) {
                    one.is_negated = true;
                    likely.push_back(one);
                }
            }
            std::ranges::stable_sort(likely, std::greater(), [&](const Option& one) {
                return !one.is_guess() || has_changed(one);
            });
            std::erase_if(likely, [&](const Option& one) {
                return one.is_field && one.is_guess() && !serves(read_by(target, one, fields));
            });
            return likely;
        });
        if (!chosen) {
            const bool is_held =
                is_given && std::ranges::any_of(fields, [&](const languages::Value& field) {
                    const languages::Value& held = field.items.back();
                    return wanted(held) || held.kind == languages::Value::Kind::object ||
                           !held.items.empty();
                });
            throw Stop{(options.empty() || is_given) && !is_held
                           ? lacking(bench_, target.type, "field that holds its `" + name + "`")
                           : Finding::cannot_tell(
                                 evidence(fmt::format("The grader could not find where `{}` keeps "
                                                      "its `{}`, so a teacher will mark it.",
                                                      target.type, name)))};
        }
        options = {*chosen};
    }
    std::optional<Outcome> first;
    for (const Option& option : options) {
        Outcome outcome = read_by(target, option, fields);
        if (serves(outcome)) {
            if (run_.is_at_start && wanted && std::ranges::any_of(made_up_, wanted) &&
                std::ranges::none_of(made_with_, wanted)) {
                throw Stop{doubt(outcome.code, "your constructor must be given that value")};
            }
            if (is_telling(outcome.value) || has_changed(option)) {
                note_action(question);
            }
            return outcome;
        }
        first = first && first->value.kind != languages::Value::Kind::object ? first : outcome;
    }
    return first.value();
}

Outcome Performer::assign(const Expression& place, const Outcome& given, bool is_checked) {
    if (given.source) {
        note_action(*given.source);
    }
    if (place.kind == Expression::Kind::variable) {
        const bool is_new = variables_.insert_or_assign(place.name, given.value).second;
        return {.code = fmt::format(fmt::runtime(is_new ? bench_.traits().naming : "{0} = {1}"),
                                    place.name, given.code)};
    }
    const Target target = target_of(place.parts.front());
    const Expression setter{
        Expression::Kind::call, "set_" + place.name, {place.parts.front(), {.value = given.value}}};
    const languages::Member* same = lister_.named(target.type, setter.name);
    const bool uses_setter =
        same != nullptr && same->takes(1) && !stage_.allowances.setters.contains(setter.member()) &&
        (is_checked || !is_unwritten(bench_, bench_.definition(target.type, same->name)));
    if (auto set = uses_setter ? std::nullopt : set_field(target, place.name, given)) {
        return *set;
    }
    if (same == nullptr && !is_checked) {
        throw Stop{doubt(target.code + place.name + " = " + given.code, "it found no such field")};
    }
    return call(setter, {}, {});
}

std::optional<Outcome> Performer::set_field(const Target& target, const std::string& name,
                                            const Outcome& given) {
    const Values own = target.is_class() ? Values() : fields_of(target.value);
    const Values fields = all_fields_of(target);
    const Options named = lister_.readers(target.type, name, fields, target.is_class());
    const Question question{Question::Kind::read, target.type, name};
    std::optional<Option> field =
        !named.empty() && named.front().is_named() && named.front().is_field
            ? named.front()
            : choose(question, [&] {
                  Options alike =
                      lister_.readers(target.type, name, fields, target.is_class(), true);
                  std::erase_if(alike, [&](const Option& one) {
                      const languages::Value held = read_by(target, one, fields).value;
                      return held.kind != given.value.kind &&
                             held.kind != languages::Value::Kind::none &&
                             !(held.is_number() && given.value.is_number());
                  });
                  return alike;
              });
    if (!field || !field->is_field || is_an_item(*field)) {
        return std::nullopt;
    }
    // No other field could take the value.
    if (const auto made = std::ranges::find(run_.trail, question, &Choice::question);
        made != run_.trail.end() && made->options.size() == 1) {
        made->has_acted = true;
    }
    if (std::ranges::none_of(own, [&](const languages::Value& one) {
            return one.items.front().text == field->name;
        })) {
        field->owner = target.type;
    }
    run_.is_at_start = false;
    return put(target, *field, given);
}

Outcome Performer::put(const Target& target, const Option& field, Outcome given) {
    if (field.is_negated) {
        given.value.text = is_truthy(given.value) ? "0" : "1";
    }
    return invoke("set", target, taking(field, 1), {given});
}

Values Performer::all_fields_of(const Target& target) {
    Values fields = target.is_class() ? Values() : fields_of(target.value);
    std::ranges::move(fields_of({languages::Value::Kind::string, target.type}),
                      std::back_inserter(fields));
    return fields;
}

Outcome Performer::apply_sign(const Expression& expression, const std::string& written) {
    std::vector<Outcome> operands = arguments_of(expression, 0, "");
    const std::string& left = operands.front().code;
    std::string code = operands.size() == 1 ? fmt::format("{}({})", written, left)
                       : written == "[]"
                           ? fmt::format("{}[{}]", left, operands.back().code)
                           : fmt::format("{} {} {}", left, written, operands.back().code);
    const auto answered = [&](languages::Value value) {
        value.text = written == "!=" ? (is_truthy(value) ? "0" : "1") : value.text;
        return value;
    };
    std::string sign = written == "!=" ? "==" : written;
    const Target target{operands.front().value, languages::class_of(operands.front().value),
                        left + "."};
    if (target.type.empty()) {
        if (const auto value = work_out(sign, values_in(operands))) {
            return {.value = answered(*value),
                    .code = code,
                    .is_from_field = operands.front().is_from_field};
        }
        throw Stop{operands.front().value.kind == languages::Value::Kind::none
                       ? Finding::no(Proof::run(Driven::as_meant),
                                     evidence(fmt::format("`{}` is {}, so `{}` has no value.", left,
                                                          shown({}), code)))
                       : doubt(code, "`" + left + "` is kept in another form")};
    }
    run_.is_at_start = false;
    Options options = lister_.signs(target.type, sign, operands.size());
    if (options.empty() && sign == ">" &&
        languages::class_of(operands.back().value) == target.type) {
        options = lister_.signs(target.type, sign = "<", 2);
        std::ranges::reverse(operands);
    }
    note_use(expression, target, options.empty() ? sign : options.front().name);
    if (stage_.allowances.text_forms.contains(expression.member())) {
        const Question question{Question::Kind::call, target.type, "text form"};
        if (const auto option = choose(question, [&] {
                return options.empty() ? lister_.describers(target.type) : options;
            })) {
            note_action(question);
            return text_by(target, *option);
        }
    }
    if (sign == "str" && !options.empty() && bench_.only_hides(target.type, options.front().name)) {
        last_callee_ = bench_.definition(target.type, options.front().name);
        throw Stop{
            Finding::no(Proof::quoted_line(),
                        evidence("`" + options.front().name +
                                 "` overrides nothing, so printing the object does not use it."))};
    }
    const bool is_mixed = languages::class_of(operands.back().value) != target.type;
    for (const Option& option : options) {
        const std::span<const Outcome> given = std::span(operands).subspan(option.owner ? 0 : 1);
        try {
            Outcome outcome =
                invoke("call", {operands.front().value, target.type, operands.front().code + "."},
                       taking(option, given.size()), {given.begin(), given.end()});
            note_callee(expression, target, option, outcome);
            // `compareTo` gives a number, which stands in the same way to 0.
            if (outcome.value.is_number() && (sign.starts_with('<') || sign.starts_with('>'))) {
                outcome.value =
                    work_out(sign, {outcome.value, {languages::Value::Kind::integer, "0"}})
                        .value_or(outcome.value);
                outcome.code += " " + sign + " 0";
            }
            outcome.value = answered(outcome.value);
            outcome.code = is_word(option.name) ? (written == "!=" ? "!" : "") + outcome.code
                           : sign == "str"
                               ? fmt::format(fmt::runtime(bench_.traits().text_form), left)
                               : code;
            return outcome;
        } catch (const Stop&) {
            // A plain function may be another class's.
            if (!std::exchange(run_.is_unfit, false)) {
                throw;
            }
        }
    }
    if (operands.front().is_from_field && (sign == "len" || sign == "[]")) {
        throw Stop{doubt(code, "`" + left + "` is kept in another form")};
    }
    if (!options.empty() && is_mixed) {
        return sign == "==" ? Outcome{answered({languages::Value::Kind::boolean, "0"}), code}
                            : throw Stop{doubt(code, "its parameters have other types")};
    }
    run_.missing = expression.member();
    const auto names = bench_.traits().signs.find(sign);
    throw Stop{lacking(bench_, target.type,
                       names != bench_.traits().signs.end() ? "`" + names->second.front() + "`"
                                                            : "method for `" + code + "`")};
}

}  // namespace grader::check::scenario
