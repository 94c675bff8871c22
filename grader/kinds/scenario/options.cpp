#include "grader/kinds/scenario/options.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "grader/check/code/classes.hpp"
#include "grader/syntax/members.hpp"
#include "grader/text/signs.hpp"

namespace grader::check::scenario {
namespace {

using languages::LoadedClass;
using languages::Member;
using syntax::Closeness;

Options likeliest(Options options) {
    const auto rank = [](const Option& one) {
        return std::min(one.closeness, Closeness::spelling);
    };
    std::ranges::stable_sort(options, std::greater(), [&](const Option& one) {
        return std::tuple(rank(one), one.is_field, one.closeness);
    });
    if (!options.empty() && options.front().is_named()) {
        std::erase_if(options, [](const Option& one) { return !one.is_named(); });
    }
    return options;
}

std::optional<double> number_at(const syntax::Node& argument) {
    std::string digits(argument.text().substr(argument.text().find_first_of("=:") + 1));
    while (!digits.empty() && contains("fFdDmML", digits.substr(digits.size() - 1))) {
        digits.pop_back();
    }
    return parse_number(trim(digits));
}

languages::Value plain_value_at(const syntax::Node& argument) {
    using languages::Value;
    const std::string_view text = argument.text();
    if (text.starts_with('"') || text.starts_with('\'')) {
        return {Value::Kind::string, std::string(text.substr(1, text.size() - 2))};
    }
    const auto number = number_at(argument);
    return number ? Value{*number == std::floor(*number) ? Value::Kind::integer : Value::Kind::real,
                          format_number(*number)}
                  : Value();
}

bool is_error_class(const LoadedClass& type) {
    return std::ranges::any_of(type.ancestors, [](const std::string& name) {
        return name.ends_with("Exception") || name.ends_with("Error");
    });
}

std::string name_as_method(const Member& member) {
    return member.kind == Member::Kind::setter ? "set_" + member.name : member.name;
}

/// It only gives a value or prints, and so can change nothing.
bool only_tells(const syntax::Subprogram& method) {
    using syntax::Role;
    return method.body &&
           std::ranges::all_of(method.body.children(), [](const syntax::Node& statement) {
               const std::vector<syntax::Node> acts = statement.find(
                   {Role::assignment, Role::unary, Role::call, Role::throw_statement});
               return std::ranges::all_of(acts, syntax::is_print_call);
           });
}

bool is_sign(const languages::ObjectTraits& traits, const std::string& name) {
    return std::ranges::any_of(traits.signs,
                               [&](const auto& sign) { return is_among(name, sign.second); });
}

}  // namespace

Closeness Lister::closeness(const std::string& written, const std::string& name) const {
    return syntax::member_closeness(written, names_of_member(bench_.answer().context(), name));
}

Strings Lister::rubric_classes_of(const std::string& type) const {
    const LoadedClass* loaded = bench_.class_called(type);
    Strings lineage = loaded != nullptr ? loaded->ancestors : Strings();
    lineage.push_back(type);
    Strings names;
    std::ranges::copy_if(plan_.classes, std::back_inserter(names), [&](const std::string& name) {
        const auto settled = settled_.find({Question::Kind::type, name});
        return std::ranges::any_of(lineage, [&](const std::string& written) {
            return settled != settled_.end()
                       ? settled->second.name == written
                       : syntax::member_closeness(
                             written, names_of_class(bench_.answer().context(), name)) >=
                             Closeness::spelling;
        });
    });
    return names;
}

bool Lister::is_taken(const std::string& type, const std::string& written, const std::string& name,
                      bool takes_values) const {
    const auto is_another = [&](const std::string& other) {
        return closeness(other, name) < Closeness::spelling;
    };
    const Closeness own = closeness(written, name);
    const Strings owners = rubric_classes_of(type);
    for (const auto& [owner, names] : plan_.members) {
        for (const std::string& other : owner.empty() || owners.empty() || is_among(owner, owners)
                                            ? names
                                            : std::set<std::string>()) {
            // `getRoom(4)` is no way to read `rooms`.
            if (takes_values && !plan_.arguments.contains(fmt::format("{}.{}", owner, other)) &&
                !lower(written).starts_with("set")) {
                continue;
            }
            const bool is_better = other != name && written == other;
            if (is_better ? is_another(other) || syntax::words_of_name(other).size() ==
                                                     syntax::words_of_name(name).size()
                          : own < Closeness::spelling && is_another(other) &&
                                closeness(written, other) >= Closeness::spelling) {
                return true;
            }
        }
    }
    const LoadedClass* loaded = bench_.class_called(type);
    return own < Closeness::spelling && std::ranges::any_of(settled_, [&](const auto& one) {
               const Question& asked = one.first;
               return one.second.name == written && is_another(asked.name) &&
                      (asked.type == type ||
                       (loaded != nullptr && is_among(asked.type, loaded->ancestors)));
           });
}

Options Lister::classes(const std::string& name) const {
    const auto closeness_to = [&](const LoadedClass& type, const std::string& wanted) {
        return syntax::member_closeness(type.name,
                                        names_of_class(bench_.answer().context(), wanted));
    };
    const auto given = plan_.arguments.find(name + ".");
    const auto wanted = plan_.members.find(name);
    std::vector<std::pair<std::ptrdiff_t, Option>> ranked;
    for (const LoadedClass& type : bench_.classes()) {
        const Option option{type.name, closeness_to(type, name)};
        const bool is_anothers =
            std::ranges::any_of(plan_.classes,
                                [&](const std::string& other) {
                                    return closeness_to(type, other) >
                                           std::max(option.closeness, Closeness::within);
                                }) ||
            std::ranges::any_of(settled_, [&](const auto& one) {
                return one.first.kind == Question::Kind::type && one.second.name == type.name;
            });
        const bool can_be_made =
            given != plan_.arguments.end() &&
            std::ranges::any_of(type.members, [&](const Member& one) {
                return one.kind == Member::Kind::constructor && one.takes(given->second);
            });
        const auto shared =
            wanted == plan_.members.end()
                ? 0
                : std::ranges::count_if(wanted->second, [&](const std::string& member) {
                      return named(type.name, member) != nullptr;
                  });
        const bool has_methods = std::ranges::any_of(type.members, [](const Member& one) {
            return one.kind != Member::Kind::constructor && !one.is_static;
        });
        const bool fits =
            option.is_guess()
                ? can_be_made && !bench_.is_abstract(type.name) &&
                      (has_methods || given->second > 0)
                : can_be_made ||
                      (shared > 0 &&
                       std::ranges::none_of(bench_.classes(), [&](const LoadedClass& other) {
                           return is_among(type.name, other.ancestors);
                       }));
        if (!type.name.empty() && !is_anothers &&
            (option.is_named() || (fits && !is_error_class(type)))) {
            ranked.emplace_back(shared, option);
        }
    }
    std::ranges::stable_sort(ranked, std::greater(), [](const auto& one) { return one.first; });
    Options options;
    std::ranges::transform(ranked, std::back_inserter(options),
                           [](const auto& one) { return one.second; });
    return likeliest(options);
}

std::vector<const syntax::Call*> Lister::own_calls(const std::string& callee) const {
    std::vector<const syntax::Call*> calls;
    for (const SourceFile* file : bench_.files()) {
        for (const syntax::Call& call : file->outline.calls()) {
            if (call.name == callee) {
                calls.push_back(&call);
            }
        }
    }
    return calls;
}

/// From the fields that a constructor should fill, or else from the reference.
Strings Lister::parameter_names(const Expression& call, std::size_t count) const {
    Strings names(count);
    const bool makes = call.kind == Expression::Kind::making;
    Answer& answer = bench_.answer();
    if (count > 1 && !answer.context().references.empty()) {
        // It is only read, so nothing of it enters the student's sandbox.
        auto& reference = answer.shared<Answer>("\nreference", [&] {
            return rubric_program(answer.context(), answer.sandbox(),
                                  answer.context().references.front());
        });
        for (const SourceFile& file : source_files(reference)) {
            for (const syntax::Subprogram& one : file.outline.subprograms()) {
                if (one.parameters.size() >= count &&
                    (makes ? one.is_constructor && one.owner == call.name
                           : syntax::same_name(one.name, call.name))) {
                    std::ranges::transform(std::span(one.parameters).first(count), names.begin(),
                                           &syntax::Parameter::name);
                }
            }
        }
    }
    if (const auto stored = plan_.stored.find(call.name); makes && stored != plan_.stored.end()) {
        for (const Stored& one : stored->second) {
            if (one.argument && *one.argument < count &&
                plan_.arguments.at(call.member()) == count) {
                names[*one.argument] = one.field;
            }
        }
    }
    return names;
}

/// In `Dog(n, a, b)`, the `n` and the `a` mean what they were found to mean in `Pet(n, a)`.
void Lister::name_as_parent_does(const std::string& type, Parameters& parameters) const {
    for (const auto& [question, option] : settled_) {
        if (question.kind != Question::Kind::making ||
            !is_among(question.type, bench_.class_called(type)->ancestors)) {
            continue;
        }
        const FoundSubprogram above = bench_.definition(question.type, "");
        const Strings parents = rubric_classes_of(question.type);
        if (!above || parents.size() != 1) {
            continue;
        }
        const auto& written = above.subprogram->parameters;
        const Strings meant =
            parameter_names({Expression::Kind::making, parents.front()}, question.arguments);
        for (std::size_t place = 0; place < std::min(written.size(), option.order.size());
             ++place) {
            if (option.order[place] < meant.size() && !meant[option.order[place]].empty()) {
                std::ranges::replace(parameters.written, written[place].name,
                                     meant[option.order[place]]);
            }
        }
    }
}

Options Lister::constructors(const std::string& type, const Expression& making,
                             const Values& arguments, bool any_size) const {
    constexpr std::size_t most_extra = 2;
    const std::size_t count = arguments.size();
    const auto size_for = [&](const Member& one) {
        return std::clamp(count, one.fewest, std::max(one.fewest, one.most));
    };
    const auto misfit = [&](const Member& one) {
        return size_for(one) >= count ? size_for(one) - count : most_extra + count - size_for(one);
    };
    std::vector<Member> all = bench_.class_called(type)->members;
    std::erase_if(all, [&](const Member& one) {
        return one.kind != Member::Kind::constructor || size_for(one) > count + most_extra ||
               (size_for(one) < count && !any_size);
    });
    if (all.empty()) {
        return {};
    }
    const Member& best = *std::ranges::min_element(all, {}, misfit);
    Parameters parameters{best.parameters, parameter_names(making, count), arguments, {}, true};
    parameters.written.resize(size_for(best));
    name_as_parent_does(type, parameters);
    for (const syntax::Call* call : own_calls(type)) {
        if (parameters.own.empty() && call->arguments.size() == parameters.written.size()) {
            std::ranges::transform(call->arguments, std::back_inserter(parameters.own),
                                   plain_value_at);
        }
    }
    return in_each_order({}, parameters);
}

Options Lister::methods(const std::string& type, const Expression& call, const Values& arguments,
                        bool only_static) const {
    Options options;
    Strings seen;
    const bool is_action = plan_.actions.contains(call.member());
    for (const LoadedClass& owner : bench_.classes()) {
        for (const Member& one : owner.members) {
            Option option{one.name, closeness(name_as_method(one), call.name), false,
                          one.kind == Member::Kind::property};
            option.is_setter = one.kind == Member::Kind::setter;
            const FoundSubprogram code = bench_.definition(owner.name, one.name);
            const bool may_serve =
                option.is_named()
                    ? !(one.is_private && option.is_property)
                    : !one.is_private && !is_sign(bench_.traits(), one.name) &&
                          !(code && (code.subprogram->is_entry || code.subprogram->is_implicit)) &&
                          !(is_action &&
                            (option.is_property || (code && only_tells(*code.subprogram))));
            if ((!type.empty() && owner.name != type) || one.kind == Member::Kind::constructor ||
                (only_static && !one.is_static) || !one.takes(arguments.size()) || !may_serve ||
                is_among(one.name, seen) ||
                is_taken(type, name_as_method(one), call.name, !arguments.empty())) {
                continue;
            }
            seen.push_back(one.name);
            option.owner = one.is_static ? std::optional(owner.name) : std::nullopt;
            Parameters parameters{one.parameters, parameter_names(call, arguments.size()),
                                  arguments};
            parameters.written.resize(arguments.size());
            std::ranges::move(in_each_order(option, parameters), std::back_inserter(options));
        }
    }
    const auto is_text_form = [](const auto& one) { return one.first.ends_with(".str"); };
    if (arguments.empty() && !only_static && plan_.describers.contains(call.member()) &&
        std::ranges::none_of(plan_.arguments, is_text_form)) {
        for (Option& form : signs(type, "str", 1)) {
            form.closeness = Closeness::akin;
            form.is_text_form = true;
            options.push_back(form);
        }
    }
    options = likeliest(options);
    // A method of that name with other parameters is the one meant, and no other is.
    return !options.empty() && !options.front().is_named() && named(type, call.name) != nullptr
               ? Options()
               : options;
}

Options Lister::describers(const std::string& type) const {
    return methods(type, {Expression::Kind::call, "show", {{}}}, {}, false);
}

Options Lister::readers(const std::string& type, const std::string& name, const Values& fields,
                        bool only_static, bool only_fields) const {
    Options options;
    for (const languages::Value& field : fields) {
        options.push_back(
            {field.items.front().text, closeness(field.items.front().text, name), true});
    }
    for (const Member& one : bench_.class_called(type)->members) {
        Option option{one.name, closeness(one.name, name), false,
                      one.kind == Member::Kind::property};
        option.owner = one.is_static ? std::optional(type) : std::nullopt;
        // A method with an unlike name may well change the object.
        if (!only_fields && one.kind != Member::Kind::constructor && one.takes(0) &&
            (one.is_static || !only_static) && (option.is_property || !option.is_guess())) {
            options.push_back(option);
        }
    }
    // An object's one collection may be what is meant, even if it is named like another member.
    Strings collections;
    for (const languages::Value& field : fields) {
        if (field.items.back().has_items()) {
            collections.push_back(field.items.front().text);
        }
    }
    std::erase_if(options, [&](const Option& one) {
        return is_taken(type, one.name, name, false) &&
               !(one.is_field && one.is_guess() && collections == Strings{one.name});
    });
    return likeliest(options);
}

Options Lister::signs(const std::string& type, const std::string& sign,
                      std::size_t operands) const {
    const auto own = bench_.traits().signs.find(sign);
    const Strings names = own == bench_.traits().signs.end() ? Strings() : own->second;
    const Strings words = text::methods_for(sign);
    std::vector<std::pair<std::ptrdiff_t, Option>> ranked;
    for (const std::string& owner : {type, std::string()}) {
        const LoadedClass* loaded = bench_.class_called(owner);
        for (const Member& one : loaded == nullptr ? std::vector<Member>() : loaded->members) {
            const auto place = std::ranges::find(names, one.name) - names.begin();
            const bool is_in_words =
                !one.is_static && !one.is_private &&
                std::ranges::any_of(words, [&](const std::string& word) {
                    return syntax::member_closeness(one.name, word) >= Closeness::spelling;
                });
            if ((place < std::ssize(names) || is_in_words) &&
                one.takes(operands - (one.is_static ? 0 : 1))) {
                ranked.emplace_back(
                    place,
                    Option{one.name, Closeness::exact, false, one.kind == Member::Kind::property,
                           one.is_static ? std::optional(owner) : std::nullopt});
            }
        }
    }
    std::ranges::stable_sort(ranked, {}, [](const auto& one) { return one.first; });
    Options options;
    std::ranges::transform(ranked, std::back_inserter(options),
                           [](const auto& one) { return one.second; });
    return options;
}

Options Lister::values(const std::string& callee, std::size_t place,
                       const Expression& either) const {
    // Nearer than this, as a ratio, two numbers are in the same unit.
    constexpr double same_size = 6;
    Options all;
    Options meant;
    for (const Expression& part : either.parts) {
        all.push_back({.extra = {part.value}});
        const double value = part.value.is_number() ? parse_number(part.value.text).value_or(0) : 0;
        if (std::ranges::any_of(own_calls(callee), [&](const syntax::Call* call) {
                const double own = place < call->arguments.size()
                                       ? number_at(call->arguments[place]).value_or(0)
                                       : 0;
                return own * value > 0 && std::max(own / value, value / own) < same_size;
            })) {
            meant.push_back(all.back());
        }
    }
    return meant.empty() ? all : meant;
}

const Member* Lister::named(const std::string& type, const std::string& name) const {
    for (const LoadedClass& owner : bench_.classes()) {
        for (const Member& one : owner.members) {
            if ((type.empty() || owner.name == type) &&
                (one.kind == Member::Kind::method || one.kind == Member::Kind::setter) &&
                closeness(name_as_method(one), name) >= Closeness::spelling) {
                return &one;
            }
        }
    }
    return nullptr;
}

bool Lister::may_have(const std::string& member) const {
    const std::string type = member.substr(0, member.find('.'));
    const Expression call{Expression::Kind::call, member.substr(type.size() + 1), {{.type = type}}};
    const auto settled = settled_.find({Question::Kind::type, type});
    Options types = settled != settled_.end() ? Options{settled->second} : classes(type);
    if (type.empty()) {
        types.clear();
        std::ranges::transform(bench_.classes(), std::back_inserter(types),
                               [](const LoadedClass& one) { return Option{one.name}; });
    }
    const std::size_t count = plan_.arguments.at(member);
    return std::ranges::any_of(types, [&](const Option& owner) {
        if (call.name.empty() || !signs(owner.name, call.name, count + 1).empty()) {
            return true;
        }
        if (const Member* same = named(owner.name, call.name)) {
            const FoundSubprogram code = bench_.definition(owner.name, same->name);
            return !code || !code.subprogram->is_stub ||
                   !code.subprogram->body.find({syntax::Role::return_statement}).empty();
        }
        return call.name != "str" && !syntax::words_of_name(call.name).empty() &&
               !methods(owner.name, call, Values(count), false).empty();
    });
}

}  // namespace grader::check::scenario
