#include "grader/kinds/source/classes/classes.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace grader::check {
namespace {

using ClassQuestion = std::function<Finding(Answer&, const OwnClass&)>;

/// The names under a key, which also join those that the rubric has mentioned.
Strings mention(const yaml::Value& value, Strings& mentioned) {
    Strings names = value.texts();
    if (value && (names.empty() || is_among("", names))) {
        value.fault(fmt::format("`{}` needs a name, or a list of names", value.name()));
    }
    for (const std::string& name : names) {
        if (!is_among(name, mentioned)) {
            mentioned.push_back(name);
        }
    }
    return names;
}

Finding ask_class(Answer& answer, const std::string& name,
                  const std::vector<ClassQuestion>& questions) {
    const FoundClass named = class_named(answer, name);
    if (named.found == nullptr) {
        return named.otherwise;
    }
    const OwnClass& owner = *named.found;
    const auto is_stub = [](const Method& method) { return method.code->is_stub; };
    if (questions.empty() && owner.parents.empty() && !owner.is_record && !owner.is_abstract &&
        owner.members.size() == owner.methods.size() &&
        std::ranges::all_of(owner.methods, is_stub)) {
        return absent(owner.evidence(fmt::format("`{}` does nothing yet.", owner.name)), name);
    }
    Finding result = Finding::yes(owner.evidence(""));
    for (const ClassQuestion& question : questions) {
        result.add(question(answer, owner));
    }
    // The parser may have cut the class short.
    const syntax::Node root = owner.file->outline.tree().root();
    return result.is_no() && root.has_error() && !answer.variant().builds()
               ? result.in_doubt("A syntax error makes this class hard to read.")
               : result;
}

std::vector<ClassQuestion> read_about_class(yaml::Fields& fields, const Mentioned& mentioned) {
    const auto beside_class = [&](const std::string& key) {
        yaml::Value value = fields.optional(key);
        if (value && !fields.whole().at("class")) {
            value.fault(fmt::format("`{}` needs `class` beside it", key));
        }
        return value;
    };
    std::vector<ClassQuestion> questions;
    const auto for_each = [&](const Strings& names, auto ask) {
        for (const std::string& name : names) {
            questions.emplace_back(
                [=](Answer& answer, const OwnClass& owner) { return ask(answer, owner, name); });
        }
    };
    for_each(mention(beside_class("extends"), mentioned.classes), ask_extends);
    const Strings kept = mention(beside_class("constructor"), mentioned.fields);
    const Strings passed_up = mention(beside_class("passes_up"), mentioned.fields);
    if (!kept.empty() || !passed_up.empty()) {
        questions.emplace_back([=](Answer& answer, const OwnClass& owner) {
            return ask_constructor(answer, owner, kept, passed_up);
        });
    }
    if (const yaml::Value hidden = beside_class("private");
        hidden.is_text() && hidden.text() == "all") {
        questions.emplace_back(
            [](Answer& /*answer*/, const OwnClass& owner) { return ask_all_private(owner); });
    } else {
        for_each(mention(hidden, mentioned.fields), ask_private);
    }
    for (const auto& [key, ask] :
         {std::pair("stores", &ask_field), std::pair("static", &ask_static),
          std::pair("methods", &ask_method), std::pair("overrides", &ask_overrides),
          std::pair("calls_parent", &ask_calls_parent)}) {
        for_each(
            mention(beside_class(key),
                    ask == &ask_field || ask == &ask_static ? mentioned.fields : mentioned.methods),
            ask);
    }
    if (beside_class("abstract").flag()) {
        questions.emplace_back([](Answer& /*answer*/, const OwnClass& owner) {
            return owner.is_abstract
                       ? Finding::yes()
                       : absent(owner.evidence(fmt::format("`{}` is not abstract.", owner.name)));
        });
    }
    return questions;
}

/// A list of names, or a map from each to a number of times.
Strings counted_names(const yaml::Value& value, std::map<std::string, long>& times) {
    Strings names;
    if (!value.is_map()) {
        for (const std::string& name : mention(value, names)) {
            ++times[name];
        }
        return names;
    }
    for (const yaml::Value& entry : value.entries()) {
        names.push_back(entry.name());
        if ((times[entry.name()] = entry.whole_number(1)) < 1) {
            entry.fault("the number of times must be 1 or more");
        }
    }
    if (names.empty()) {
        value.fault(fmt::format("`{}` needs a name, or a list of names", value.name()));
    }
    return names;
}

bool is_flag(const yaml::Value& value) {
    return value.is_text() && is_among(lower(value.text()), {"true", "false", "yes", "no"});
}

Demonstration read_demonstration(const yaml::Value& map, const Mentioned& mentioned) {
    yaml::Fields fields(map);
    Demonstration wanted;
    wanted.creates = counted_names(fields.required("creates"), wanted.times);
    const auto note = [&](const Strings& names) {
        for (const std::string& name : names) {
            Strings& known = is_among(name, wanted.creates) ? mentioned.classes : mentioned.methods;
            if (!is_among(name, known)) {
                known.push_back(name);
            }
        }
        return names;
    };
    note(wanted.creates);
    wanted.calls = note(counted_names(fields.optional("calls"), wanted.times));
    if (const yaml::Value printed = fields.optional("prints"); is_flag(printed)) {
        wanted.prints = printed.flag();
    } else {
        wanted.printed = note(counted_names(printed, wanted.times_printed));
    }
    wanted.loops = fields.optional("loop").flag();
    wanted.totals = mention(fields.optional("totals"), mentioned.methods);
    for (const char* key : {"refused", "catches"}) {
        if (const yaml::Value value = fields.optional(key)) {
            Strings names;
            if (mention(value, names).size() > 1 || wanted.refusal ||
                (is_flag(value) && !value.flag())) {
                value.fault(
                    "name one method or class, or write `true`, under either `refused` or "
                    "`catches`");
            }
            wanted.refusal = {is_flag(value) ? "" : join(note(names), ""),
                              value.name() == "catches"};
        }
    }
    if (const yaml::Value above = fields.optional("above"); above && wanted.refusal) {
        wanted.refusal->above = above.number();
    } else if (above) {
        above.fault("`above` needs `refused` or `catches` beside it");
    }
    if (const yaml::Value message = fields.optional("message");
        message && wanted.refusal && wanted.refusal->by_exception) {
        wanted.refusal->with_message = message.flag();
    } else if (message) {
        message.fault("`message` needs `catches` beside it");
    }
    return wanted;
}

}  // namespace

std::vector<SourceQuestion> read_class_questions(yaml::Fields& fields, const Scope& scope) {
    const Mentioned& mentioned = *scope.context.part<Mentioned>();
    std::vector<SourceQuestion> questions;
    const yaml::Value named = fields.optional("class");
    const Strings names = mention(named, mentioned.classes);
    if (fields.whole().at("extends") || fields.whole().at("passes_up") ||
        fields.whole().at("calls_parent")) {
        append(mentioned.subclasses, names);
    }
    for (const std::string& parent :
         names.empty() ? Strings() : fields.whole().at("extends").texts()) {
        mentioned.heirs.emplace_back(names.front(), parent);
    }
    const std::vector<ClassQuestion> about = read_about_class(fields, mentioned);
    for (const std::string& name : names) {
        questions.emplace_back(
            [=](const Region& region) { return ask_class(region.answer, name, about); });
    }
    if (const yaml::Value shown = fields.optional("demonstrates")) {
        questions.emplace_back([wanted = read_demonstration(shown, mentioned),
                                setup = scope.setup](const Region& region) {
            return ask_demonstrates(region.answer, wanted, setup);
        });
    }
    return questions;
}

}  // namespace grader::check
