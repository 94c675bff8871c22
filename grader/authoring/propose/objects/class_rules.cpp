#include "grader/authoring/propose/objects/class_rules.hpp"

#include <fmt/core.h>

#include "grader/authoring/propose/objects/scenarios.hpp"
#include "grader/kinds/call/values.hpp"

namespace grader::authoring::proposing {
namespace {

Trials trials_of(const std::vector<Trial>& all, const std::string& type, const Routine* routine) {
    Trials own;
    for (const Trial& trial : all) {
        if (trial.routine == routine && trial.type == type) {
            own.push_back(&trial);
        }
    }
    std::ranges::stable_sort(own, {}, &Trial::cost);
    return own;
}

/// The words of a class's name that its parents' do not have.
std::string own_name_of(const Type& type) {
    Strings words = telling_words(type.name);
    const Strings inherited = telling_words(join(type.parents, " "));
    std::erase_if(words, [&](const std::string& word) { return is_among(word, inherited); });
    return words.empty() ? type.name : words.back();
}

Strings parameter_names(const Routine* routine) {
    Strings names;
    for (const auto& parameter :
         routine == nullptr ? std::vector<Routine::Parameter>{} : routine->parameters) {
        names.push_back(parameter.name);
    }
    return names;
}

class ClassRules {
public:
    ClassRules(const Code& code, const std::vector<Trial>& trials, const Title& title)
        : code_(code), trials_(trials), title_(title) {}

    Ideas ideas() const {
        const bool is_demonstration =
            title_.is_about("demonstration") || title_.section_is_about("demonstration");
        if (!code_.types.empty() && is_demonstration) {
            return {demonstration(true), demonstration(false)};
        }
        const Type* type = likeliest_type();
        Idea whole = type == nullptr ? Idea{} : structure_of(*type);
        Ideas ideas;
        const Idea methods = of_methods();
        const bool constructs =
            type != nullptr && (title_.is_about("constructing") || title_.is_about("storing"));
        const bool names_method = std::ranges::any_of(
            candidates(), [](const Candidate& one) { return one.share > 0.9 && !one.gets; });
        if (constructs && (title_.is_about("constructing") || !names_method)) {
            whole.add(making(*type));
            if (title_.is_about("methods") && methods.is_sure) {
                whole.add(methods);
            }
        } else if (whole.parts.empty() ||
                   (methods.is_sure && (title_.is_about("getters") || title_.is_about("results") ||
                                        title_.is_about("effects")))) {
            whole.add(methods);
            whole.is_sure = methods.is_sure;
        }
        // "Written only in the base class"
        const std::vector<Candidate> all = title_.is_about("base") && title_.quotes("only")
                                               ? candidates()
                                               : std::vector<Candidate>{};
        if (!all.empty() && !all.front().trials.front()->is_text_form) {
            const Routine& routine = *all.front().trials.front()->routine;
            whole.parts.push_back(
                {.any = {source_part({"class: " + routine.owner, "methods: " + routine.name}),
                         source_part({"class: " + routine.owner, "methods: text_form"})}});
        }
        ideas.push_back(whole);
        for (const Candidate& one : candidates()) {
            if (one.score > 0.3) {
                ideas.push_back(check_of_routine(code_, one.trials, title_));
                ideas.back().is_sure = false;
            }
        }
        return ideas;
    }

    Idea making(const Type& type) const {
        const Trials trials = trials_of(trials_, type.name, code_.routine_of(type.name, ""));
        const bool declines = title_.is_about("raising") || title_.is_about("declining");
        Strings inherited;
        if (const Type* parent =
                type.parents.empty() ? nullptr : code_.type_called(type.parents.front())) {
            std::ranges::transform(parent->fields, std::back_inserter(inherited),
                                   &Type::Field::name);
        }
        Idea idea = declines && !title_.is_about("storing")
                        ? Idea{}
                        : check_of_making(trials, inherited, title_);
        if (declines) {
            idea.add(check_of_routine(code_, trials, title_));
        }
        // An abstract class cannot be made.
        const Strings parameters = parameter_names(code_.routine_of(type.name, ""));
        const bool is_base = std::ranges::any_of(
            code_.types, [&](const Type& other) { return is_among(type.name, other.parents); });
        if (!declines && !parameters.empty() && type.parents.empty() &&
            (idea.parts.empty() || (is_base && title_.is_about("base")))) {
            idea.parts = {
                source_part({"class: " + type.name, "constructor: " + flow_values(parameters)})};
        }
        return idea;
    }

    Idea structure_of(const Type& type) const {
        Strings keys;
        Strings hidden;
        Strings shared;
        for (const bool must_be_named : {true, false}) {
            for (const Type::Field& field :
                 hidden.empty() && shared.empty() ? type.fields : std::vector<Type::Field>{}) {
                if (!must_be_named || title_.share_of(field.name) >= 0.5) {
                    if (field.is_private && !field.is_static) {
                        add_once(hidden, field.name);
                    } else if (field.is_static) {
                        add_once(shared, field.name);
                    }
                }
            }
        }
        if (title_.is_about("privacy") && !hidden.empty()) {
            keys.push_back("private: " + flow_values(hidden));
        }
        if (title_.is_about("static") && !shared.empty()) {
            keys.push_back("static: " + flow_values(shared));
        }
        if (title_.is_about("abstract")) {
            keys.emplace_back("abstract: true");
        }
        const std::string parent = type.parents.empty() ? "" : type.parents.front();
        if (title_.is_about("inheriting") && !parent.empty()) {
            keys.push_back("extends: " + flow_value(parent));
        }
        const Strings passed = parameter_names(code_.routine_of(parent, ""));
        if (title_.is_about("passing_up") && !title_.is_about("overriding") && !parent.empty() &&
            !passed.empty()) {
            keys.push_back("passes_up: " + flow_values(passed));
        }
        const bool passes_up = !keys.empty() && keys.back().starts_with("passes_up");
        Idea idea{.once = passes_up ? "parent" : ""};
        if (!keys.empty()) {
            keys.insert(keys.begin(), "class: " + type.name);
            idea.parts.push_back(source_part(keys));
        }
        for (const Routine& routine :
             title_.is_about("overriding") ? code_.routines : std::vector<Routine>{}) {
            const Type* owner = code_.type_called(routine.owner);
            if (owner != nullptr && !routine.is_constructor && !owner->parents.empty() &&
                (owner == &type || parent.empty()) && title_.share_of(routine.name) > 0 &&
                code_.routine_of(owner->parents.front(), routine.name) != nullptr) {
                Strings own{"class: " + owner->name, "overrides: " + routine.name};
                if (routine.hands_up && title_.is_about("passing_up")) {
                    own.push_back("calls_parent: " + routine.name);
                }
                idea.parts.push_back(source_part(own));
            }
        }
        return idea;
    }

private:
    struct Candidate {
        Trials trials;
        double share = 0;
        double score = 0;
        bool gets = false;
    };

    double fit_of(const Type& type) const {
        const bool has_heirs = std::ranges::any_of(
            code_.types, [&](const Type& other) { return is_among(type.name, other.parents); });
        const bool of_heir = title_.is_about("inheriting") || title_.is_about("passing_up");
        double fit =
            1.5 * title_.section_share_of(own_name_of(type)) + title_.share_of(own_name_of(type));
        fit += of_heir                                ? (type.parents.empty() ? -3 : 0)
               : has_heirs && title_.is_about("base") ? 1.2
                                                      : 0;
        for (const Type::Field& field : type.fields) {
            fit += 0.2 * title_.share_of(field.name);
        }
        return fit;
    }

    /// It has a method that does nothing until it is overridden.
    bool is_only_a_base(const std::string& type) const {
        return std::ranges::any_of(code_.routines, [&](const Routine& routine) {
            const Trials own = routine.owner == type && !routine.is_constructor
                                   ? trials_of(trials_, type, &routine)
                                   : Trials{};
            return std::ranges::count(code_.routines, routine.name, &Routine::name) > 1 &&
                   !own.empty() && std::ranges::all_of(own, [](auto* one) {
                       return !one->changes() && one->printed.empty() &&
                              !check::is_truthy(one->result);
                   });
        });
    }

    const Type* likeliest_type() const {
        const auto best = std::ranges::max_element(code_.types, {},
                                                   [&](const Type& type) { return fit_of(type); });
        return best == code_.types.end() ? nullptr : &*best;
    }

    /// Each method on each class that has it, and each function, the likeliest first.
    std::vector<Candidate> candidates() const {
        std::vector<Candidate> all;
        std::set<std::pair<std::string, const Routine*>> seen;
        for (const Trial& trial : trials_) {
            if ((trial.routine->is_constructor && !title_.is_about("raising") &&
                 !title_.is_about("declining")) ||
                !seen.emplace(trial.type, trial.routine).second) {
                continue;
            }
            Candidate one{trials_of(trials_, trial.type, trial.routine)};
            one.gets = is_getter(one.trials);
            const std::string name = trial.routine->is_constructor ? "" : trial.routine->name;
            // "Book" in `add_book` says less than "add".
            const Strings words = telling_words(name);
            one.share = trial.is_text_form ? (title_.is_about("text_form") ? 1.5 : 0)
                        : words.empty()
                            ? 0
                            : (title_.share_of(name) + title_.share_of(words.front())) / 2;
            const Type* type = code_.type_called(trial.type);
            const double terms = title_.fit(trial.routine->terms) +
                                 title_.fit(terms_of(join(parameter_names(trial.routine), " ")));
            one.score = one.share + 0.12 * std::min(terms, 4.0) +
                        (type == nullptr ? 0 : 0.4 * std::clamp(fit_of(*type), 0.0, 2.0)) +
                        (trial.routine->owner == trial.type ? 0.05 : 0);
            if (one.gets) {
                one.score += title_.is_about("getters")   ? 0.8
                             : title_.is_about("results") ? -0.2
                                                          : -0.9;
            }
            one.score += (type == nullptr ? 0 : 0.7 * title_.section_share_of(own_name_of(*type))) -
                         (is_only_a_base(trial.type) ? 1 : 0) +
                         (!words.empty() && title_.place_of(words.front()) < 3 ? 0.3 : 0);
            all.push_back(std::move(one));
        }
        std::ranges::stable_sort(all, std::greater{}, &Candidate::score);
        return all;
    }

    Idea of_methods() const {
        std::vector<Candidate> all = candidates();
        // "A negative amount raises an exception" can only be of one that does.
        const bool names_any = std::ranges::any_of(
            all, [](const Candidate& one) { return one.share > 0.9 && !one.gets; });
        std::erase_if(all, [&](const Candidate& one) {
            return !names_any && check_of_routine(code_, one.trials, title_).parts.empty();
        });
        if (all.empty()) {
            return {};
        }
        const Candidate& best = all.front();
        const Routine* routine = best.trials.front()->routine;
        const auto rival = std::ranges::find_if(all, [&](const Candidate& one) {
            return one.trials.front()->routine->name != routine->name;
        });
        const bool of_several =
            best.share < 0.5 &&
            (title_.quotes("both") || title_.quotes("each") || title_.is_about("getters"));
        Idea idea;
        Strings done;
        for (const Candidate& one : all) {
            const Trial& first = *one.trials.front();
            const bool is_wanted =
                of_several
                    ? one.gets == title_.is_about("getters")
                    : &one == &best ||
                          (one.share > 0.9 && one.gets == best.gets &&
                           !best.trials.front()->is_text_form && one.score > best.score - 0.6 &&
                           !std::ranges::includes(routine->terms, terms_of(first.routine->name)));
            if (is_wanted && first.type == best.trials.front()->type &&
                !is_among(first.routine->name, done)) {
                done.push_back(first.routine->name);
                idea.add(check_of_routine(code_, one.trials, title_));
            }
        }
        idea.is_sure =
            !idea.parts.empty() &&
            (of_several || best.share >= 0.5 ||
             (rival == all.end() ? best.score > 0.1
                                 : best.score > 0.3 && best.score - rival->score > 0.15));
        // A function of a program that talks need not be there under any name.
        if (best.trials.front()->type.empty() && !code_.readings.empty() &&
            !contains(title_.text(), routine->name + "(") &&
            !contains(title_.text(), "`" + routine->name) &&
            !(contains(routine->name, "_") && contains(title_.text(), routine->name))) {
            idea.is_sure = false;
        }
        return idea;
    }

    /// With `in_full`, it also asks how many things are printed, and how.
    Idea demonstration(bool in_full) const {
        Strings creates;
        Strings calls;
        std::string declining;
        for (const Candidate& one : candidates()) {
            const Routine& routine = *one.trials.front()->routine;
            const bool is_named =
                one.share >= 0.5 || (one.share > 0.2 && title_.is_about("totals"));
            if (is_named && !one.gets && one.trials.front()->sign.empty() &&
                !routine.owner.empty() && is_among(routine.name, code_.demonstrated)) {
                add_once(calls, routine.name);
                const bool declines = std::ranges::any_of(
                    one.trials, [](auto* trial) { return trial->raised || !trial->changes(); });
                declining = declining.empty() && declines ? routine.name : declining;
            }
        }
        for (const Type& type : code_.types) {
            const bool has_call = std::ranges::any_of(calls, [&](const std::string& name) {
                return code_.routine_of(type.name, name) != nullptr &&
                       (type.parents.empty() ||
                        code_.routine_of(type.parents.front(), name) == nullptr);
            });
            if (has_call || title_.share_of(own_name_of(type)) > 0.9) {
                creates.push_back(type.name);
            }
        }
        // A savings account is an account.
        for (const std::string& name : Strings(creates)) {
            std::erase_if(creates, [&](const std::string& other) {
                return is_among(other, code_.type_called(name)->parents);
            });
        }
        const bool names_any = !creates.empty() || code_.types.size() == 1;
        if (creates.empty()) {
            creates = {code_.types.front().name};
        }
        for (const Type& type :
             in_full&& title_.quotes("both kinds") ? code_.types : std::vector<Type>{}) {
            if (!type.parents.empty() && is_among(type.name, code_.demonstrated)) {
                add_once(creates, type.name);
            }
        }
        Strings keys{"creates: " + flow_values(creates)};
        const auto count_of = [&](const std::string& name) {
            return title_.count_of(own_name_of(*code_.type_called(name))).value_or(1);
        };
        if (std::ranges::any_of(creates,
                                [&](const std::string& name) { return count_of(name) > 1; })) {
            for (std::string& name : creates) {
                name += ": " + format_number(std::max(count_of(name), 1.0));
            }
            keys = {"creates: " + flow_map(creates)};
        }
        const std::string first = creates.front().substr(0, creates.front().find(':'));
        const bool tries = title_.is_about("trying");
        const bool twice = in_full && title_.quotes("twice") && calls.size() == 1;
        const bool totals = in_full && title_.is_about("totals") && calls.size() == 1 &&
                            !title_.quotes(calls.front());
        bool is_sure = names_any;
        if (twice) {
            keys.push_back((title_.is_about("showing") ? "prints: " : "calls: ") +
                           flow_map({calls.front() + ": 2"}));
        } else if (totals) {
            keys.push_back("totals: " + calls.front());
        } else if (tries && !declining.empty()) {
            keys.push_back("refused: " + declining);
            if (title_.is_about("excess")) {
                keys.emplace_back("above: 0");
            }
        } else if (tries) {
            keys.push_back(in_full ? "refused: " + first : "catches: true");
            is_sure = title_.is_about("catching");
        } else {
            if (!calls.empty()) {
                keys.push_back("calls: " + flow_values(calls));
            }
            if (title_.is_about("showing")) {
                const bool of_each = in_full && title_.is_about("each_object") &&
                                     creates.size() == 1 && count_of(first) > 1;
                keys.push_back("prints: " + (of_each ? flow_map(creates) : "true"));
            }
            if (in_full && title_.is_about("loops")) {
                keys.emplace_back("loop: true");
            }
        }
        return {{source_part({"demonstrates: " + flow_map(keys)})}, is_sure};
    }

    const Code& code_;
    const std::vector<Trial>& trials_;
    const Title& title_;
};

}  // namespace

Part source_part(const Strings& keys) {
    return {{"source: " + flow_map(keys)}};
}

Ideas object_ideas(const Code& code, const std::vector<Trial>& trials, const Title& title) {
    return ClassRules(code, trials, title).ideas();
}

Ideas routine_ideas(const Code& code, const std::vector<Trial>& trials, const Routine& routine,
                    const Title& title) {
    const Type* type = code.type_called(routine.owner);
    if (routine.is_constructor && type != nullptr) {
        return type_ideas(code, trials, *type, title);
    }
    Ideas ideas;
    // A method of an abstract class is tried on a subclass, and a static one on nothing.
    auto first = std::ranges::find(trials, &routine, &Trial::routine);
    const Trials own = first == trials.end() ? Trials{} : trials_of(trials, first->type, &routine);
    for (const Title& one : {title, Title("works"), Title("refuses, changes nothing"),
                             Title("raises"), Title("stops at the limit")}) {
        ideas.push_back(check_of_routine(code, own, one));
    }
    if (type == nullptr || (first != trials.end() && first->type.empty())) {
        ideas.push_back({{source_part({"subprogram: " + routine.name,
                                       fmt::format("parameters: {}", routine.parameters.size()),
                                       "called: true"})}});
    } else {
        const std::string name =
            first != trials.end() && first->is_text_form ? "text_form" : routine.name;
        for (const char* key : {"overrides: ", "calls_parent: ", "methods: "}) {
            ideas.push_back({{source_part({"class: " + type->name, key + name})}});
        }
    }
    return ideas;
}

Ideas type_ideas(const Code& code, const std::vector<Trial>& trials, const Type& type,
                 const Title& title) {
    Idea meant = ClassRules(code, trials, title).structure_of(type);
    if (meant.parts.empty() || title.is_about("storing")) {
        meant.add(ClassRules(code, trials, title).making(type));
    }
    Ideas ideas{meant};
    for (const char* words : {"stores, and starts", "raises"}) {
        const Title other(words);
        ideas.push_back(ClassRules(code, trials, other).making(type));
    }
    for (const char* words : {"private", "inherits", "calls the parent", "static", "abstract"}) {
        const Title other(words);
        ideas.push_back(ClassRules(code, trials, other).structure_of(type));
    }
    ideas.push_back({{source_part({"demonstrates: {creates: " + type.name + ", prints: true}"})}});
    return ideas;
}

}  // namespace grader::authoring::proposing
