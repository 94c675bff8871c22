#include "grader/authoring/propose/reading.hpp"

#include "grader/authoring/propose/ready_made.hpp"
#include "grader/authoring/propose/talk/rules.hpp"
#include "grader/authoring/propose/talk/sum_rules.hpp"

namespace grader::authoring::proposing {
namespace {

Strings ids_in(const MarkScheme& scheme) {
    Strings ids;
    for (const MarkScheme::Section& section : scheme.sections) {
        std::ranges::transform(section.lines, std::back_inserter(ids), &MarkScheme::Line::id);
    }
    return ids;
}

std::vector<Title> titles_in(const MarkScheme& scheme) {
    std::vector<Title> titles;
    for (const MarkScheme::Section& section : scheme.sections) {
        for (const MarkScheme::Line& line : section.lines) {
            titles.emplace_back(line.title, section.id + " " + section.title);
        }
    }
    titles.emplace_back("");
    return titles;
}

}  // namespace

SchemeReading::SchemeReading(const Code& code, const std::vector<Trial>& trials, const Cases& cases,
                             const SchemeLine& line)
    : code_(code),
      cases_(cases),
      has_classes_(std::ranges::any_of(trials, [](const Trial& one) { return !one.type.empty(); })),
      ids_(ids_in(line.scheme)),
      titles_(titles_in(line.scheme)),
      place_(static_cast<std::size_t>(std::ranges::find(ids_, line.id) - ids_.begin())),
      classes_(code, trials, titles_) {
    std::vector<Title> of_sums;
    for (const Title& title : titles_) {
        of_sums.push_back(may_be_of_sums(title) ? title : Title(""));
    }
    sums_ = sum_ideas(cases.talk(), of_sums);
    while (sure_.size() < place_) {
        sure_.push_back(sure_ideas(sure_.size()));
    }
}

Ideas SchemeReading::ideas_for(std::size_t line, const Title& title) const {
    const Talk& talk = cases_.talk();
    Idea earlier;
    for (std::size_t at = 0; at < line; ++at) {
        earlier.add(sure_[at].empty() ? Idea{} : sure_[at].front());
    }
    Ideas of_objects = classes_.ideas_for(line);
    Ideas of_talk = talk_ideas(cases_, title, sums_[line], earlier);
    const Idea of_source = source_idea(code_, title);
    Ideas ideas;
    // A line that asks for a function of the student's own names none that can be called.
    if (has_classes_ || (title.is_about("subprograms") && !title.is_about("comments"))) {
        // A question is known by its variable, and one that has none could be any.
        const bool has_plain_inputs = std::ranges::all_of(talk.inputs, [](const Input& input) {
            return terms_of(input.variable) == terms_of(input.name);
        });
        for (Idea& idea : of_objects) {
            idea.add(classes_.is_of_main_program(line) && !idea.parts.empty() && has_plain_inputs
                         ? check_of_asking(talk, title)
                         : Idea{});
        }
        for (Idea& idea : of_talk) {
            idea.is_sure = idea.is_sure && !talk.inputs.empty() && has_classes_;
        }
        add_ideas(ideas, title.is_about("comments") ? Ideas{of_source} : Ideas{});
        add_ideas(ideas, of_objects);
        ideas.push_back(of_source);
        add_ideas(ideas, of_talk);
    } else {
        ideas.push_back(of_source);
        add_ideas(ideas, talk.inputs.empty() ? of_objects : of_talk);
        add_ideas(ideas, talk.inputs.empty() ? of_talk : of_objects);
    }
    std::erase_if(ideas, [](const Idea& idea) { return idea.parts.empty(); });
    return ideas;
}

Ideas SchemeReading::sure_ideas(std::size_t line) const {
    const Title& title = titles_[line];
    Ideas ideas = title.is_about("judgement") ? Ideas{} : ideas_for(line, title);
    std::erase_if(ideas, [](const Idea& idea) { return !idea.is_sure; });
    // "The total is shown" means the right one, unless another line asks for that.
    const auto sees_to_it = [&](const Idea& other) {
        return std::ranges::any_of(ideas.front().unchecked,
                                   [&](auto& value) { return other.rests_on.contains(value); });
    };
    if (!ideas.empty() && !ideas.front().unchecked.empty() && !title.is_about("labels") &&
        std::ranges::none_of(sums_, sees_to_it) && std::ranges::none_of(sure_, [&](auto& others) {
            return !others.empty() && sees_to_it(others.front());
        })) {
        ideas = ideas_for(line, Title(title.text() + ", correctly"));
        std::erase_if(ideas, [](const Idea& idea) { return !idea.is_sure; });
    }
    // Two lines with one check would cost one fault twice, and one of them is unproved.
    for (Idea& idea : ideas) {
        for (const Ideas& others : sure_) {
            if (!others.empty() && (others.front().parts == idea.parts ||
                                    (idea.once == "asking" && others.front().once == idea.once))) {
                std::erase_if(idea.parts, [&](const Part& part) {
                    return std::ranges::count(others.front().parts, part) > 0;
                });
            }
        }
    }
    ideas.erase(std::ranges::find_if(ideas, [](auto& idea) { return idea.parts.empty(); }),
                ideas.end());
    return ideas;
}

/// The earlier lines whose faults would spoil this one's check.
Strings SchemeReading::needs_of(const Idea& idea, std::size_t line) const {
    constexpr std::size_t most_needs = 4;
    Strings needs;
    std::set<std::string> founded;
    for (std::size_t at = 0; at < line; ++at) {
        if (sure_[at].empty() || sure_[at].front().about.empty() ||
            (!idea.once.empty() && idea.once == sure_[at].front().once)) {
            continue;
        }
        const Idea& other = sure_[at].front();
        const auto is_a_sums = [](const std::string& thing) { return thing.starts_with("sum "); };
        bool is_needed = std::ranges::includes(idea.rests_on, other.about) ||
                         std::ranges::any_of(other.about, [&](const std::string& thing) {
                             return is_a_sums(thing) && idea.rests_on.contains(thing);
                         });
        // The first line about a value is taken to be about the sums that all its cases share.
        for (const std::string& thing : std::ranges::any_of(idea.rests_on, is_a_sums)
                                            ? std::set<std::string>{}
                                            : other.rests_on) {
            is_needed = (thing.starts_with("value ") && idea.rests_on.contains(thing) &&
                         founded.insert(thing).second) ||
                        is_needed;
        }
        if (is_needed && needs.size() < most_needs) {
            needs.push_back(ids_[at]);
        }
    }
    return needs;
}

Proposal SchemeReading::tried(Session& session, const Idea& idea, std::size_t line) const {
    Proposal proposal = session.tried(idea);
    if (proposal.keys.empty()) {
        return proposal;
    }
    if (const Strings needs = needs_of(idea, line); !needs.empty()) {
        proposal.keys += "needs: " + flow_values(needs) + "\n";
    }
    if (!idea.once.empty() && !contains(proposal.keys, "once: " + idea.once)) {
        proposal.keys += "once: " + idea.once + "\n";
    }
    return proposal;
}

std::map<std::string, Proposal> SchemeReading::proposals(Session& session) const {
    std::map<std::string, Proposal> all;
    for (std::size_t line = 0; line < sure_.size(); ++line) {
        for (const Idea& idea : sure_[line]) {
            if (Proposal proposal = tried(session, idea, line); !proposal.keys.empty()) {
                all[ids_[line]] = std::move(proposal);
                break;
            }
        }
    }
    return all;
}

Ideas SchemeReading::suggestions() const {
    Ideas ideas = ideas_for(place_, title());
    std::stable_partition(ideas.begin(), ideas.end(),
                          [](const Idea& idea) { return idea.is_sure; });
    std::multimap<double, Idea, std::greater<>> others;
    for (Idea& idea : all_talk_ideas(cases_, title())) {
        if (!idea.parts.empty()) {
            const double fit = title().fit(terms_of(check_in_words(keys_of(idea.parts))));
            others.emplace(fit, std::move(idea));
        }
    }
    for (const auto& [fit, idea] : others) {
        if (fit > 0 || !has_classes_) {
            ideas.push_back(idea);
        }
    }
    return ideas;
}

}  // namespace grader::authoring::proposing
