#include "grader/authoring/propose/objects/class_rules.hpp"

#include <fmt/core.h>

#include "grader/authoring/propose/objects/shares.hpp"
#include "grader/kinds/call/values.hpp"
#include "grader/text/word_lists.hpp"

namespace grader::authoring::proposing {
namespace {

Strings parameter_names(const Routine* routine) {
    Strings names;
    for (const auto& parameter :
         routine == nullptr ? std::vector<Routine::Parameter>{} : routine->parameters) {
        names.push_back(parameter.name);
    }
    return names;
}

Title words_of_all(const std::vector<Title>& lines) {
    Strings texts;
    for (const Title& line : lines) {
        texts.push_back(line.section_is_about("main_program") ? "" : line.text());
    }
    return Title(join(texts, ". "));
}

bool has_heirs(const Code& code, const std::string& type) {
    return std::ranges::any_of(code.types,
                               [&](const Type& other) { return is_among(type, other.parents); });
}

/// It does nothing until it is overridden.
bool is_only_a_base(const Code& code, const Conduct& conduct) {
    return has_heirs(code, conduct.type) && conduct.is_query &&
           std::ranges::all_of(conduct.trials, [](const Trial* one) {
               return one->printed.empty() && !check::is_truthy(one->result);
           });
}

/// Whether a field starts as what the constructor was given.
bool is_given(const Trial& making, const std::string& field) {
    return std::ranges::any_of(making.arguments, [&](const languages::Value& one) {
        return check::same_value(one, making.after.at(field), {});
    });
}

/// The line speaks of how a class is written, and of nothing that it does.
bool is_only_of_structure(const Title& title) {
    const bool acts = title.is_about("storing") || title.is_about("starting") ||
                      title.is_about("results") || title.is_about("getters") ||
                      title.is_about("effects") || title.is_about("overriding") ||
                      is_of_declining(title);
    return !acts ||
           (title.is_about("privacy") && !title.is_about("constructing") &&
            !title.is_about("getters")) ||
           title.is_about("abstract") || title.is_about("static");
}

}  // namespace

Part source_part(const Strings& keys) {
    return {{"source: " + flow_map(keys)}};
}

std::string own_name_of(const Type& type) {
    Strings words = telling_words(type.name);
    const Strings inherited = telling_words(join(type.parents, " "));
    std::erase_if(words, [&](const std::string& word) { return is_among(word, inherited); });
    return words.empty() ? type.name : words.back();
}

Strings own_words_of(const Code& code, const std::string& name) {
    Strings words = telling_words(name);
    const auto is_idle = [&](const std::string& word) {
        return text::is_listed(word, "idle_verbs") ||
               std::ranges::any_of(code.types, [&](const Type& type) {
                   return stem(own_name_of(type)) == stem(word);
               });
    };
    if (!std::ranges::all_of(words, is_idle)) {
        std::erase_if(words, is_idle);
    }
    return words;
}

ClassRules::ClassRules(const Code& code, const std::vector<Trial>& trials,
                       const std::vector<Title>& lines)
    : code_(code),
      trials_(trials),
      lines_(lines),
      scheme_(words_of_all(lines)),
      conducts_(conducts_in(code, trials, scheme_)) {
    while (subjects_.size() < lines.size()) {
        subjects_.push_back(subject_of(subjects_.size()));
    }
}

double ClassRules::fit_of(const Type& type, const Title& title) const {
    const std::string name = own_name_of(type);
    double fit = 1.5 * title.section_share_of(name) + title.share_of(name) +
                 (title.place_of(name) < 4 && title.share_of(name) > 0.9 ? 0.5 : 0);
    if (title.is_about("inheriting") || title.is_about("passing_up") ||
        title.is_about("overriding")) {
        fit += type.parents.empty() ? -3 : 0;
    } else if (has_heirs(code_, type.name) &&
               (title.is_about("base") || title.section_is_about("base"))) {
        fit += 1.2;
    }
    return fit;
}

double ClassRules::fit_of(const Conduct& conduct, std::size_t line) const {
    const Title& title = lines_[line];
    const Routine& routine = *conduct.routine;
    const Trial& plain = *conduct.trials.front();
    const Type* type = code_.type_called(conduct.type);
    double fit = type == nullptr ? (title.is_about("subprograms") ? 0.8 : 0)
                                 : 0.6 * std::clamp(fit_of(*type, title), -2.0, 2.0);
    Terms terms = routine.terms;
    terms.merge(terms_of(join(parameter_names(&routine), " ")));
    for (const std::string& field :
         routine.is_constructor ? std::set<std::string>{} : routine.names) {
        terms.merge(terms_of(field));
    }
    for (const double number : routine.numbers) {
        terms.insert(format_number(number));
    }
    fit += 0.15 * std::min(title.fit(terms), 4.0);
    if (routine.is_constructor) {
        fit += title.is_about("constructing") ? 1.7
               : title.is_about("storing") || title.is_about("privacy") ||
                       title.is_about("inheriting") || title.is_about("static") ||
                       title.is_about("abstract") || title.is_about("own_fields")
                   ? 0.8
                   : -0.6;
    } else if (conduct.is_text_form()) {
        fit += title.is_about("text_form") ? 1.6 : 0;
    } else if (const Strings words = own_words_of(code_, routine.name); !words.empty()) {
        // A line starts with what it is about; later, "leaves" may be only a word.
        const bool is_spelt = contains(routine.name, "_") && contains(title.text(), routine.name);
        fit += is_spelt ? 1.8
                        : title.share_of(join(words, " ")) *
                              (title.place_of(words.front()) < 4 ? 1.4 : 0.55);
        fit += plain.sign == "==" && title.is_about("equality") ? 1.5 : 0;
    }
    const bool can_refuse = conduct.behaviours.size() > conduct.that(Behaviour::Kind::works).size();
    const bool gives = std::ranges::any_of(conduct.trials, [](const Trial* one) {
        return one->result.kind != languages::Value::Kind::none;
    });
    const bool is_a_test = conduct.is_query && plain.result.kind == languages::Value::Kind::boolean;
    fit +=
        (is_of_declining(title) && !is_a_test
             ? (!conduct.that(Behaviour::Kind::refuses).empty() ? 0.3
                : can_refuse                                    ? 0
                                                                : -0.7)
             : 0) +
        (title.is_about("objects") && !plain.result_fields.empty() && conduct.is_query ? 0.4 : 0) +
        (title.is_about("results") && !routine.is_constructor ? (gives ? 0.2 : -0.5) : 0) +
        (title.is_about("text_results") ? (plain.gives_text() ? 0.7 : -0.3) : 0) +
        (title.is_about("printing") && conduct.is_query && !plain.printed.empty() ? 0.7 : 0) +
        (title.is_about("truth") && plain.result.kind == languages::Value::Kind::boolean ? 0.3
                                                                                         : 0) +
        (conduct.is_getter ? (title.is_about("getters") ? 1.2 : -0.7) : 0) +
        (routine.owner == conduct.type ? 0 : -0.4) - (is_only_a_base(code_, conduct) ? 1 : 0);
    // A scheme goes through a class in order, and may stay on one method for several lines.
    const auto& before = line == 0 ? std::vector<const Conduct*>{} : subjects_[line - 1].chosen;
    const bool is_checked = std::ranges::any_of(subjects_, [&](const Subject& earlier) {
        return std::ranges::count(earlier.chosen, &conduct) > 0;
    });
    if (!before.empty() && before.back() == &conduct) {
        fit += title.is_about("methods")                     ? -0.6
               : can_refuse || conduct.behaviours.size() > 1 ? 0.6
                                                             : 0.2;
    } else if (!before.empty()) {
        fit += (is_checked                      ? -0.6
                : before.back() + 1 == &conduct ? 0.3
                                                : 0) +
               (before.back()->type == conduct.type ? 0.15 : 0);
    }
    return fit;
}

ClassRules::Subject ClassRules::subject_of(std::size_t line) const {
    const Title& title = lines_[line];
    Subject subject;
    subject.is_main =
        !code_.types.empty() &&
        (title.is_about("demonstration") || title.section_is_about("main_program") ||
         (line > 0 && subjects_.back().is_main && title.is_beside(lines_[line - 1])) ||
         (2 * line > lines_.size() && title.is_about("demonstrating")));
    std::map<const Conduct*, double> fits;
    for (const Conduct& conduct : conducts_) {
        subject.ranked.push_back(&conduct);
        fits[&conduct] = fit_of(conduct, line);
    }
    std::ranges::stable_sort(subject.ranked, std::greater{}, [&](auto* one) { return fits[one]; });
    if (subject.is_main || subject.ranked.empty() || title.text().empty()) {
        return subject;
    }
    const Conduct& best = *subject.ranked.front();
    for (const Conduct& other : conducts_) {
        const std::string name = join(own_words_of(code_, other.routine->name), " ");
        const bool is_beside = other.type == best.type && !other.routine->is_constructor;
        // "Feeding stops at 0, and sleeping at 10"; "all three kinds derive from it".
        const bool is_too =
            best.is_getter ? is_beside && other.is_getter &&
                                 (title.share_of(name) > 0.5 || title.is_about("each"))
            : best.routine->is_constructor
                ? (other.routine->is_constructor && title.is_about("every_kind") &&
                   !code_.type_called(other.type)->parents.empty()) ||
                      (is_beside && !other.is_query &&
                       contains(title.text(), "and " + other.routine->name + " "))
                : is_beside && !best.is_query && !other.is_query && title.share_of(name) > 0.9 &&
                      !best.routine->names.contains(other.routine->name) &&
                      title.is_about("limits") && !other.that(Behaviour::Kind::stops).empty() &&
                      !text::is_listed(name, "idle_verbs");
        if (&other == &best || is_too) {
            subject.chosen.push_back(&other);
        }
    }
    // A function of a program that talks need not be there under any name.
    const std::string& name = best.routine->name;
    subject.is_sure = fits[&best] > 0.4 &&
                      (!best.type.empty() || code_.readings.empty() || !code_.types.empty() ||
                       contains(title.text(), name + "(") || contains(title.text(), "`" + name) ||
                       (contains(name, "_") && contains(title.text(), name)));
    return subject;
}

/// With `is_shared`, another line is about this constructor too.
Idea ClassRules::making(const Conduct& maker, const Title& title, bool is_shared) const {
    const Type& type = *code_.type_called(maker.type);
    const auto works = maker.that(Behaviour::Kind::works);
    if (works.empty()) {
        return {};
    }
    const Trial& trial = *works.front()->trials.front();
    const Type* parent = type.parents.empty() ? nullptr : code_.type_called(type.parents.front());
    const bool stores = title.is_about("storing") || !title.is_about("starting");
    const bool starts = title.is_about("starting") ||
                        (title.is_about("own_fields") && (!is_shared || title.is_about("blank")));
    Strings given;
    Strings started;
    for (const auto& [name, value] : trial.after) {
        if (parent == nullptr ||
            std::ranges::count(parent->fields, name, &Type::Field::name) == 0) {
            const bool is_stored =
                is_given(trial, name) &&
                (std::ranges::count_if(
                     trial.after, [&own = value](auto& other) { return other.second == own; }) ==
                     1 ||
                 std::ranges::none_of(conducts_, [&own = name](auto& other) {
                     return !other.routine->is_constructor && other.changed.contains(own);
                 }));
            (is_stored ? given : started).push_back(name);
        }
    }
    std::erase_if(started, [&](const std::string& name) {
        return starts ? scheme_.share_of(name) == 0 && !trial.after.at(name).has_items()
                      : is_shared || title.share_of(name) < 0.9;
    });
    Strings fields = stores || started.empty() ? given : Strings{};
    append(fields, started);
    ScenarioWriter writer(code_, maker, title, scheme_);
    writer.add_making(trial, fields);
    for (const Conduct& other : title.is_about("own_fields") ? conducts_ : std::vector<Conduct>{}) {
        const auto change = std::ranges::find_if(other.trials, [&](const Trial* one) {
            return one->setup == Strings{trial.call} && one->changes();
        });
        if (change != other.trials.end() && writer.parts().size() < 2) {
            writer.add_separateness(**change, trial);
        }
    }
    return {writer.parts()};
}

Idea ClassRules::behaviour_of(const Conduct& conduct, std::size_t line) const {
    std::vector<const Title*> lines;
    std::size_t place = 0;
    for (std::size_t other = 0; other < lines_.size(); ++other) {
        const Type* type = code_.type_called(conduct.type);
        const bool is_of_it = std::ranges::count(subjects_[other].chosen, &conduct) > 0 &&
                              !(type != nullptr && is_only_of_structure(lines_[other]) &&
                                !structure_of(*type, conduct.routine, lines_[other]).parts.empty());
        place = other == line ? lines.size() : place;
        if (other == line || is_of_it) {
            lines.push_back(&lines_[other]);
        }
    }
    const Title& title = lines_[line];
    Idea idea = share_of_conduct(code_, conduct, lines, place, scheme_);
    if (conduct.routine->is_constructor &&
        (idea.parts.empty() || (title.is_about("storing") && place == 0))) {
        Idea made = making(conduct, title, lines.size() > 1);
        made.add(idea);
        return made;
    }
    return idea;
}

Idea ClassRules::structure_of(const Type& type, const Routine* method, const Title& title) const {
    Strings hidden;
    Strings shared;
    for (const bool must_be_named : {true, false}) {
        for (const Type::Field& field :
             hidden.empty() && shared.empty() ? type.fields : std::vector<Type::Field>{}) {
            if ((!must_be_named || title.share_of(field.name) >= 0.5) &&
                (field.is_static
                     ? title.is_about("static") &&
                           (field.name == in_capitals(field.name)) == title.is_about("constants")
                     : field.is_private && title.is_about("privacy"))) {
                add_once(field.is_static ? shared : hidden, field.name);
            }
        }
    }
    Strings keys;
    const auto add = [&](bool is_wanted, const std::string& key, const Strings& values) {
        if (is_wanted && !values.empty()) {
            keys.push_back(key + ": " + flow_values(values));
        }
    };
    const std::string parent = type.parents.empty() ? "" : type.parents.front();
    const bool overrides = method != nullptr && !method->is_constructor && !parent.empty() &&
                           code_.routine_of(parent, method->name) != nullptr;
    const Strings name{method == nullptr || contains(method->name, "__") ? "text_form"
                                                                         : method->name};
    add(true, "private", hidden);
    add(true, "static", shared);
    if (title.is_about("abstract") && has_heirs(code_, type.name)) {
        keys.emplace_back("abstract: true");
    }
    add(title.is_about("inheriting") && !parent.empty(), "extends", {parent});
    Strings passed = parameter_names(code_.routine_of(parent, ""));
    std::erase_if(passed, [&](const std::string& one) {
        return !is_among(one, parameter_names(code_.routine_of(type.name, "")));
    });
    const bool passes_up = title.is_about("passing_up") && !overrides && !parent.empty();
    add(passes_up, "passes_up", passed);
    add(overrides && title.is_about("overriding"), "overrides", name);
    add(overrides && method->hands_up && title.is_about("passing_up"), "calls_parent", name);
    if (keys.empty()) {
        return {};
    }
    keys.insert(keys.begin(), "class: " + type.name);
    Idea idea{{source_part(keys)}};
    if (passes_up &&
        std::ranges::count_if(code_.types, [](auto& one) { return !one.parents.empty(); }) > 1) {
        idea.parts.front().keys.emplace_back("once: parent");
    }
    // A count of the objects that have been made.
    const auto maker = std::ranges::find(conducts_, type.name, &Conduct::type);
    if (shared.size() == 1 && title.is_about("counts") && maker != conducts_.end()) {
        const Trial& made = *maker->trials.front();
        const std::string making = made.call.substr(made.object.size());
        idea.parts.push_back({.steps = {"first" + making, "second" + making,
                                        type.name + "." + shared.front() + ": 2"}});
    }
    return idea;
}

Demonstration ClassRules::demonstration(std::size_t line) const {
    return demonstration_in(code_, conducts_, lines_[line]);
}

const Trial* ClassRules::likeliest_call(std::size_t line) const {
    const auto& ranked = subjects_[line].ranked;
    const auto best = std::ranges::find_if(ranked, [](auto* one) { return !one->type.empty(); });
    return best == ranked.end() ? nullptr : (*best)->trials.front();
}

Ideas ClassRules::ideas_for(std::size_t line) const {
    const Title& title = lines_[line];
    const Subject& subject = subjects_[line];
    if (subject.is_main) {
        Demonstration wanted = demonstration(line);
        Ideas ideas{idea_of(wanted)};
        // The model may print or count otherwise than the line seems to say.
        append(wanted.calls, std::exchange(wanted.totals, {}));
        wanted.prints_something = wanted.prints_something || !wanted.prints.empty();
        std::ranges::copy_if(std::exchange(wanted.prints, {}), std::back_inserter(wanted.calls),
                             [&](auto& name) { return code_.type_called(name) == nullptr; });
        wanted.loops = wanted.with_message = false;
        ideas.push_back(idea_of(wanted));
        return ideas;
    }
    Idea whole;
    for (const Conduct* conduct : subject.chosen) {
        const Type* type = code_.type_called(conduct->type);
        const Idea structure =
            type == nullptr ? Idea{} : structure_of(*type, conduct->routine, title);
        whole.add(structure);
        if (structure.parts.empty() || !is_only_of_structure(title)) {
            whole.add(behaviour_of(*conduct, line));
        }
    }
    whole.is_sure = subject.is_sure;
    Ideas ideas{whole};
    // A class that cannot be made has no trials.
    for (const Type& type : code_.types) {
        if (std::ranges::count(conducts_, type.name, &Conduct::type) == 0 &&
            fit_of(type, title) + (title.is_about("raising") && !type.parents.empty() ? 1 : 0) >=
                1) {
            Idea own = structure_of(type, nullptr, title);
            const Strings parameters = parameter_names(code_.routine_of(type.name, ""));
            if (title.is_about("constructing") && !parameters.empty()) {
                own.parts.push_back(source_part(
                    {"class: " + type.name, "constructor: " + flow_values(parameters)}));
            }
            ideas.insert(ideas.begin(), own);
        }
    }
    for (std::size_t at = 0; at < std::min<std::size_t>(subject.ranked.size(), 3); ++at) {
        const Conduct& conduct = *subject.ranked[at];
        Ideas others = at == 0 ? each_behaviour(code_, conduct, title, scheme_)
                               : Ideas{behaviour_of(conduct, line)};
        for (Idea& other : others) {
            other.is_sure = false;
            ideas.push_back(std::move(other));
        }
    }
    return ideas;
}

Ideas ClassRules::ideas_of(const Routine& routine, std::size_t line) const {
    const Type* type = code_.type_called(routine.owner);
    if (routine.is_constructor && type != nullptr) {
        return ideas_of(*type, line);
    }
    Ideas ideas;
    // A method of an abstract class is tried on a subclass, and a static one on nothing.
    const auto conduct = std::ranges::find(conducts_, &routine, &Conduct::routine);
    if (conduct != conducts_.end()) {
        ideas = each_behaviour(code_, *conduct, lines_[line], scheme_);
        ideas.insert(ideas.begin(), behaviour_of(*conduct, line));
    }
    if (type == nullptr || (conduct != conducts_.end() && conduct->type.empty())) {
        ideas.push_back({{source_part({"subprogram: " + routine.name,
                                       fmt::format("parameters: {}", routine.parameters.size()),
                                       "called: true"})}});
    } else {
        const std::string name =
            conduct != conducts_.end() && conduct->is_text_form() ? "text_form" : routine.name;
        for (const char* key : {"overrides: ", "calls_parent: "}) {
            ideas.push_back({{source_part({"class: " + type->name, key + name})}});
        }
    }
    return ideas;
}

Ideas ClassRules::ideas_of(const Type& type, std::size_t line) const {
    Ideas ideas{structure_of(type, nullptr, lines_[line])};
    const auto maker = std::ranges::find(conducts_, type.name, &Conduct::type);
    if (maker != conducts_.end()) {
        ideas.push_back(behaviour_of(*maker, line));
        for (const char* words : {"stores", "starts"}) {
            ideas.push_back(making(*maker, Title(words), true));
        }
        std::ranges::copy(each_behaviour(code_, *maker, lines_[line], scheme_),
                          std::back_inserter(ideas));
    }
    for (const char* words : {"private", "inherits", "calls the parent", "static", "abstract"}) {
        ideas.push_back(structure_of(type, nullptr, Title(words)));
    }
    return ideas;
}

Idea ClassRules::check_of_calls(std::vector<Trial> calls, const std::string& looks,
                                std::size_t line) const {
    const Routine* routine = calls.back().routine;
    const std::string type = calls.back().type;
    const auto is_of_another = [&](const Trial& one) {
        return one.routine != routine || one.type != type;
    };
    std::erase_if(calls, is_of_another);
    const std::size_t count = calls.size();
    // The others show whether the method ever changes anything, and which fields.
    std::ranges::remove_copy_if(trials_, std::back_inserter(calls), is_of_another);
    const Conduct conduct = conducts_in(code_, calls, scheme_).front();
    const Title& title = lines_[line];
    ScenarioWriter writer(code_, conduct, title, scheme_);
    const bool gives = looks == "gives" || conduct.is_query;
    for (std::size_t at = 0; at < count; ++at) {
        writer.add(calls[at],
                   {.result = gives || (looks == "both" && title.is_about("results")),
                    .printed = gives || (looks == "both" && (title.is_about("showing") ||
                                                             title.is_about("complaint"))),
                    .fields = !gives,
                    .only_named = !conduct.is_query});
    }
    return {writer.parts()};
}

}  // namespace grader::authoring::proposing
