#include "grader/authoring/propose/objects/demonstrations.hpp"

#include <cmath>

#include "grader/authoring/propose/objects/class_rules.hpp"

namespace grader::authoring::proposing {
namespace {

/// `[a, b]`, or `{a: 2, b: 1}` if one is there more than once.
std::string counted_names(const Strings& names) {
    Strings once;
    for (const std::string& name : names) {
        add_once(once, name);
    }
    if (once.size() == names.size()) {
        return flow_values(names);
    }
    for (std::string& name : once) {
        name += ": " + std::to_string(std::ranges::count(names, name));
    }
    return flow_map(once);
}

class DemonstrationReader {
public:
    DemonstrationReader(const Code& code, const std::vector<Conduct>& conducts, const Title& title)
        : code_(code), conducts_(conducts), title_(title) {}

    Demonstration read() {
        std::vector<const Conduct*> named;
        for (const Conduct& conduct : conducts_) {
            const bool is_new = std::ranges::none_of(
                named, [&](auto* one) { return one->routine->name == conduct.routine->name; });
            if (is_new && is_shown(conduct) && is_named(conduct)) {
                named.push_back(&conduct);
            }
        }
        const bool tries = title_.is_about("trying");
        names_a_text_ =
            std::ranges::any_of(named, [](auto* one) { return one->trials.front()->gives_text(); });
        for (const Conduct* conduct : named) {
            if (!(tries && can_refuse(*conduct) && named.size() == 1)) {
                read_use(*conduct);
            }
        }
        if (tries) {
            read_refusals(named);
        }
        read_classes(named);
        wanted_.loops = title_.is_about("loops");
        wanted_.prints_something =
            wanted_.prints_something || (title_.is_about("showing") && wanted_.prints.empty() &&
                                         wanted_.totals.empty() && wanted_.refused.empty());
        wanted_.prints_something =
            wanted_.prints_something && std::ranges::none_of(wanted_.prints, [&](auto& name) {
                return code_.type_called(name) != nullptr;
            });
        return wanted_;
    }

private:
    bool is_shown(const Conduct& conduct) const {
        return !conduct.routine->is_constructor &&
               is_among(conduct.routine->name, code_.demonstrated);
    }

    static bool can_refuse(const Conduct& conduct) {
        return !conduct.is_query && !conduct.that(Behaviour::Kind::refuses).empty();
    }

    bool is_named(const Conduct& conduct) const {
        if (title_.is_about("every_method") && !conduct.is_query) {
            return true;
        }
        if (conduct.is_getter && title_.is_about("getters")) {
            return true;
        }
        const Strings words = own_words_of(code_, conduct.routine->name);
        const double share = title_.share_of(join(words, " "));
        // "The total" is not "the total weight" if another method is called just that.
        const bool is_bettered = std::ranges::any_of(conducts_, [&](const Conduct& other) {
            const std::string name = join(own_words_of(code_, other.routine->name), " ");
            return share < 0.9 && is_shown(other) && title_.share_of(name) > share &&
                   Title(name).share_of(join(words, " ")) > 0;
        });
        return share >= 0.5 && !is_bettered && !conduct.is_getter;
    }

    long times_shown(const std::string& name) const {
        return std::ranges::count(code_.demonstrated, name);
    }

    void read_use(const Conduct& conduct) {
        const std::string& name = conduct.routine->name;
        const Trial& plain = *conduct.trials.front();
        const bool gives = plain.result.kind != languages::Value::Kind::none;
        const bool shows = title_.is_about("showing") || title_.is_about("reporting");
        // "Twice", "five adds", or "add 150, add 80".
        const long said =
            title_.quotes("twice") ? 2 : std::lround(title_.count_of(name).value_or(1));
        const auto count = static_cast<std::size_t>(
            std::clamp(std::max(said < 10 ? said : 1, title_.times(name)), 1L,
                       std::max(times_shown(name), said < 10 ? said : 1)));
        if (conduct.is_query && plain.result.is_number() && title_.is_about("totals") &&
            !conduct.type.empty() && !terms_of(name).contains("total")) {
            wanted_.totals.push_back(name);
        } else if (conduct.is_query && plain.gives_text()) {
            // A student may have the text form in its place.
            wanted_.prints_something = true;
        } else if (shows && gives &&
                   (conduct.is_query || (plain.result.is_number() && !names_a_text_) ||
                    title_.is_about("reporting"))) {
            append(wanted_.prints, Strings(count, name));
        } else {
            append(wanted_.calls, Strings(count, name));
            wanted_.prints_something = wanted_.prints_something || (shows && !conduct.is_query);
        }
    }

    void read_refusals(std::vector<const Conduct*> named) {
        std::erase_if(named, [](auto* one) { return !can_refuse(*one); });
        wanted_.catches = title_.is_about("catching");
        wanted_.is_of_too_much = title_.is_about("excess") && !title_.quotes("both");
        wanted_.with_message = wanted_.catches && title_.is_about("own_message");
        std::vector<const Conduct*> able;
        for (const Conduct& conduct : conducts_) {
            const bool raises = std::ranges::any_of(conduct.trials, &Trial::raised);
            if (can_refuse(conduct) && (raises || !wanted_.catches) &&
                (is_shown(conduct) || (conduct.routine->is_constructor && wanted_.catches))) {
                able.push_back(&conduct);
            }
        }
        // "A bad floor" is one that the method which takes a floor turns down.
        for (const Conduct* conduct : named.empty() ? able : std::vector<const Conduct*>{}) {
            if (std::ranges::any_of(conduct->routine->parameters,
                                    [&](auto& one) { return title_.share_of(one.name) > 0.5; })) {
                named.push_back(conduct);
            }
        }
        if (named.empty() && !able.empty()) {
            named = {able.front()};
        }
        for (const Conduct* conduct : title_.quotes("both") ? able : named) {
            add_once(wanted_.refused,
                     conduct->routine->is_constructor ? conduct->type : conduct->routine->name);
        }
    }

    void read_classes(const std::vector<const Conduct*>& named) {
        Strings classes;
        for (const Type& type : code_.types) {
            const bool is_made = times_shown(type.name) > 0;
            const bool is_meant = title_.share_of(own_name_of(type)) > 0.9 ||
                                  is_among(type.name, wanted_.refused) ||
                                  (title_.is_about("every_kind") && !type.parents.empty());
            if (is_made && is_meant) {
                classes.push_back(type.name);
            }
        }
        for (const Conduct& conduct : conducts_) {
            const bool is_used = std::ranges::count(named, &conduct) > 0 ||
                                 is_among(conduct.routine->name, wanted_.refused);
            const auto has_it = [&](const std::string& type) {
                return code_.routine_of(type, conduct.routine->name) != nullptr;
            };
            if (is_used && !conduct.type.empty() && std::ranges::none_of(classes, has_it)) {
                classes.push_back(conduct.routine->owner);
            }
        }
        for (const Conduct& conduct : conducts_) {
            if (conduct.routine->is_constructor && times_shown(conduct.type) > 0 &&
                (classes.empty() || (named.empty() && title_.is_about("every_kind")))) {
                add_once(classes, conduct.type);
            }
        }
        for (const std::string& name : classes) {
            const Type* type = code_.type_called(name);
            // A savings account is an account.
            const bool has_heir = std::ranges::any_of(classes, [&](const std::string& other) {
                return is_among(name, code_.type_called(other)->parents);
            });
            // "A 100 kg van" is one van.
            const double named_count = title_.count_of(own_name_of(*type)).value_or(1);
            const double count = named_count < 10 ? std::max(named_count, 1.0) : 1;
            if (!has_heir || count > 1) {
                append(wanted_.creates, Strings(static_cast<std::size_t>(count), name));
            }
            if (count > 1 && title_.is_about("each_object")) {
                append(wanted_.prints, Strings(2, name));
            }
        }
    }

    const Code& code_;
    const std::vector<Conduct>& conducts_;
    const Title& title_;
    bool names_a_text_ = false;  ///< Then that is what it prints.
    Demonstration wanted_;
};

}  // namespace

Demonstration demonstration_in(const Code& code, const std::vector<Conduct>& conducts,
                               const Title& title) {
    return DemonstrationReader(code, conducts, title).read();
}

Idea idea_of(const Demonstration& wanted) {
    if (wanted.creates.empty()) {
        return {};
    }
    Strings things;
    if (!wanted.calls.empty()) {
        things.push_back("calls: " + counted_names(wanted.calls));
    }
    if (wanted.loops) {
        things.emplace_back("loop: true");
    }
    if (!wanted.prints.empty()) {
        things.push_back("prints: " + counted_names(wanted.prints));
    }
    if (wanted.prints_something) {
        things.emplace_back("prints: true");
    }
    for (const std::string& name : wanted.totals) {
        things.push_back("totals: " + flow_value(name));
    }
    for (const std::string& name : wanted.refused) {
        things.push_back((wanted.catches ? "catches: " : "refused: ") + flow_value(name) +
                         (wanted.with_message ? ", message: true" : "") +
                         (wanted.is_of_too_much ? ", above: 0" : ""));
    }
    // A key can stand only once in a map.
    std::vector<Strings> maps(1);
    for (const std::string& thing : things) {
        if (!maps.back().empty() && maps.back().back().starts_with(thing.substr(0, 6))) {
            maps.emplace_back();
        }
        maps.back().push_back(thing);
    }
    Idea idea;
    for (Strings& keys : maps) {
        keys.insert(keys.begin(), "creates: " + counted_names(wanted.creates));
        idea.parts.push_back(source_part({"demonstrates: " + flow_map(keys)}));
    }
    return idea;
}

}  // namespace grader::authoring::proposing
