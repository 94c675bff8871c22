#include "grader/authoring/propose/propose.hpp"

#include <fmt/core.h>

#include "grader/authoring/propose/objects/class_rules.hpp"
#include "grader/authoring/propose/objects/scenarios.hpp"
#include "grader/authoring/propose/ready_made.hpp"
#include "grader/authoring/propose/talk/clicks.hpp"
#include "grader/authoring/propose/talk/parts.hpp"
#include "grader/authoring/propose/talk/results.hpp"
#include "grader/authoring/propose/talk/rules.hpp"
#include "grader/authoring/propose/talk/survey.hpp"
#include "grader/base/error.hpp"

namespace grader::authoring {
namespace {

using namespace proposing;

constexpr std::size_t most_offered = 5;
constexpr const char* own_calls = "calls-";  // With a class's name, the id of a ready-made check.

void add_ideas(Ideas& ideas, const Ideas& more) {
    ideas.insert(ideas.end(), more.begin(), more.end());
}

/// The first few that hold, each once.
std::vector<Proposal> offered(Session& session, const Ideas& ideas, std::size_t most) {
    std::vector<Proposal> proposals;
    for (const Idea& idea : ideas) {
        if (proposals.size() < most && !idea.parts.empty()) {
            Proposal proposal = session.tried(idea);
            if (!proposal.keys.empty() &&
                std::ranges::count(proposals, proposal.keys, &Proposal::keys) == 0) {
                proposals.push_back(std::move(proposal));
            }
        }
    }
    return proposals;
}

using Earlier = std::vector<std::pair<std::string, Idea>>;

/// The earlier lines whose faults would spoil this one's check.
Strings needs_of(const Idea& idea, const Earlier& earlier) {
    constexpr std::size_t most_needs = 4;
    Strings needs;
    std::set<std::string> founded;
    for (const auto& [id, other] : earlier) {
        bool is_needed = !other.about.empty() && std::ranges::includes(idea.rests_on, other.about);
        // The first line about a value is taken to be about the sums that all its cases share.
        for (const std::string& thing :
             other.about.empty() ? std::set<std::string>{} : other.rests_on) {
            is_needed = (thing.starts_with("value ") && idea.rests_on.contains(thing) &&
                         founded.insert(thing).second) ||
                        is_needed;
        }
        if (is_needed && needs.size() < most_needs) {
            needs.push_back(id);
        }
    }
    return needs;
}

Strings draws_in(const std::string& text) {
    Strings draws;
    for (const std::string& draw : split(text, ',')) {
        if (!trim(draw).empty()) {
            draws.emplace_back(trim(draw));
        }
    }
    return draws;
}

std::string finding_on(const Input& input) {
    Strings choices;
    std::ranges::transform(input.choices, std::back_inserter(choices), &Input::Choice::name);
    const std::string takes = !choices.empty()                    ? in_words(choices, "or")
                              : input.kind != Input::Kind::number ? ""
                              : input.edges.size() == 2           ? join(input.edges, " to ")
                              : input.edges.size() > 2            ? in_words(input.edges, "or")
                                                                  : "a number";
    Strings refused = input.bad;
    if (!input.bad_text.empty()) {
        refused.emplace_back("text");
    }
    return fmt::format("It asks for {}{}{}{}.", replace_all(input.name, "_", " "),
                       input.repeats ? " again and again" : "",
                       takes.empty() ? "" : ", and takes " + takes,
                       refused.empty() ? "" : "; it refuses " + in_words(refused));
}

}  // namespace

struct Proposer::Parts {
    Submission model;
    Files data;
    Code code;
    Talk talk;
    std::vector<Trial> trials;
    std::optional<Cases> cases;

    Ideas ideas_for(const Title& title) const {
        Ideas ideas;
        const Ideas of_objects = object_ideas(code, trials, title);
        const Ideas of_talk = talk_ideas(*cases, title);
        const bool has_classes =
            std::ranges::any_of(trials, [](const Trial& trial) { return !trial.type.empty(); });
        // A line that asks for a function of the student's own names none that can be called.
        const Idea of_source = source_idea(code, title);
        if (has_classes || (title.is_about("subprograms") && !title.is_about("comments"))) {
            add_ideas(ideas, title.is_about("comments") ? Ideas{of_source} : Ideas{});
            add_ideas(ideas, of_objects);
            ideas.push_back(of_source);
            const std::size_t first = ideas.size();
            add_ideas(ideas, of_talk);
            for (std::size_t at = first; at < ideas.size(); ++at) {
                ideas[at].is_sure = ideas[at].is_sure && !talk.inputs.empty() && has_classes;
            }
        } else {
            ideas.push_back(of_source);
            add_ideas(ideas, talk.inputs.empty() ? of_objects : of_talk);
            add_ideas(ideas, talk.inputs.empty() ? of_talk : of_objects);
        }
        std::erase_if(ideas, [](const Idea& idea) { return idea.parts.empty(); });
        return ideas;
    }

    std::optional<std::pair<Idea, Proposal>> sure_idea(Session& session, const std::string& words,
                                                       const std::string& section,
                                                       const Earlier& earlier) const {
        const Title title(words, section);
        for (Idea idea : title.is_about("judgement") ? Ideas{} : ideas_for(title)) {
            if (!idea.is_sure) {
                continue;
            }
            // "The total is shown" means the right one, unless another line has asked for that.
            const bool is_checked = std::ranges::any_of(earlier, [&](const auto& other) {
                return std::ranges::any_of(idea.unchecked, [&](auto& value) {
                    return other.second.rests_on.contains(value);
                });
            });
            if (!idea.unchecked.empty() && !is_checked && !title.is_about("rightness") &&
                !title.is_about("labels")) {
                return sure_idea(session, words + ", correctly", section, earlier);
            }
            // Two lines with one check would cost one fault twice, and one of them is unproved.
            for (const auto& [id, other] : earlier) {
                if (other.parts == idea.parts || (!idea.once.empty() && idea.once == other.once)) {
                    std::erase_if(idea.parts, [&taken = other.parts](const Part& part) {
                        return std::ranges::count(taken, part) > 0;
                    });
                }
            }
            if (idea.parts.empty()) {
                return std::nullopt;
            }
            if (Proposal proposal = session.tried(idea); !proposal.keys.empty()) {
                return std::pair(idea, std::move(proposal));
            }
        }
        return std::nullopt;
    }

    Run run_of(Runner& runner, const Showing& showing) const {
        const Strings draws = draws_in(showing.chance);
        return runner.run(draws.empty() || talk.pools.empty() ? talk.chance : draws, showing.typed);
    }
};

Proposer::Proposer(Submission model, Files data)
    : parts_(new Parts{std::move(model), std::move(data)}) {
    Session session(parts_->model, parts_->data);
    parts_->code = read_code(session.model());
    parts_->trials = try_routines(session, parts_->code);
    // A file of functions or classes need not be a whole program.
    if (const auto obstacle = session.model().obstacle(); obstacle && parts_->trials.empty()) {
        throw InputError(std::string(
            trim(fmt::format("{}: it must run without a fault; mend it and try again. {}\n{}",
                             session.model().sources().main_file, obstacle->evidence.message,
                             obstacle->evidence.report))));
    }
    if (session.model().language().queries() == nullptr) {
        Runner runner(session, parts_->code);
        parts_->talk = survey_talk(runner);
    }
    parts_->cases.emplace(parts_->talk, parts_->code);
}

Proposer::~Proposer() = default;

Strings Proposer::findings() const {
    Strings found;
    for (const Pool& pool : parts_->talk.pools) {
        add_once(found, pool.items.empty()
                            ? fmt::format("It draws a number from {} to {}.", pool.low, pool.high)
                        : pool.items.size() > 6
                            ? fmt::format("It draws one of {} words.", pool.items.size())
                            : "It draws " + in_words(pool.items, "or") + ".");
    }
    for (const Input& input : parts_->talk.inputs) {
        found.push_back(input.is_aside ? "It asks whether to go on." : finding_on(input));
    }
    Strings results;
    for (const Value& value : parts_->talk.values) {
        if (value.is_result && parts_->code.types.empty()) {
            results.push_back(replace_all(value.name, "_", " "));
        }
    }
    if (!results.empty()) {
        found.push_back("It works out " + in_words(results) + ".");
    }
    for (const char* kind : {"class", "function"}) {
        Strings names;
        for (const Pickable& one : pickables()) {
            if (one.kind == kind) {
                names.push_back(one.name);
            }
        }
        if (!names.empty()) {
            found.push_back(fmt::format("It has the {}{} {}.", kind,
                                        names.size() == 1              ? ""
                                        : kind == std::string("class") ? "es"
                                                                       : "s",
                                        in_words(names)));
        }
    }
    return found;
}

std::string Proposer::usual_chance() const {
    return join(parts_->talk.chance, ", ");
}

std::map<std::string, Proposal> Proposer::propose(const MarkScheme& scheme) const {
    Session session(parts_->model, parts_->data);
    std::map<std::string, Proposal> proposals;
    Earlier earlier;
    for (const MarkScheme::Section& section : scheme.sections) {
        for (const MarkScheme::Line& line : section.lines) {
            auto found =
                parts_->sure_idea(session, line.title, section.id + " " + section.title, earlier);
            if (found) {
                const Strings needs = needs_of(found->first, earlier);
                found->second.keys += needs.empty() ? "" : "needs: " + flow_values(needs) + "\n";
                proposals[line.id] = std::move(found->second);
                earlier.emplace_back(line.id, std::move(found->first));
            }
        }
    }
    for (const auto& [id, idea] : earlier) {
        const auto shares = [&own = idea](const auto& other) {
            return other.second.once == own.once;
        };
        if (!idea.once.empty() && std::ranges::count_if(earlier, shares) > 1) {
            proposals[id].keys += "once: " + idea.once + "\n";
        }
    }
    return proposals;
}

std::vector<Proposal> Proposer::suggest(const std::string& title) const {
    const Title line(title);
    Ideas ideas = parts_->ideas_for(line);
    std::stable_partition(ideas.begin(), ideas.end(),
                          [](const Idea& idea) { return idea.is_sure; });
    Ideas others = all_talk_ideas(*parts_->cases, line);
    const auto fit = [&](const Idea& idea) {
        return idea.parts.empty() ? 0 : line.fit(terms_of(check_in_words(keys_of(idea.parts))));
    };
    std::erase_if(others, [&](const Idea& idea) { return fit(idea) == 0; });
    std::ranges::stable_sort(others, std::greater{}, fit);
    add_ideas(ideas, others);
    Session session(parts_->model, parts_->data);
    return offered(session, ideas, 3);
}

Play Proposer::play(const Showing& showing) const {
    Session session(parts_->model, parts_->data);
    Runner runner(session, parts_->code);
    return play_of(parts_->talk, parts_->code, parts_->run_of(runner, showing));
}

Proposal Proposer::from_play(const Showing& showing, const std::string& title) const {
    Session session(parts_->model, parts_->data);
    Runner runner(session, parts_->code);
    const Run run = parts_->run_of(runner, showing);
    Proposal first{
        .sentence =
            "Type something, and then click the numbers, words or lines that earn the mark."};
    bool is_first = true;
    for (const Idea& idea :
         clicked_ideas(runner, parts_->talk, run, showing.clicked, Title(title))) {
        if (idea.parts.empty()) {
            continue;
        }
        Proposal proposal = session.tried(idea);
        if (!proposal.keys.empty()) {
            return proposal;
        }
        first = std::exchange(is_first, false) ? proposal : first;
    }
    return first;
}

std::vector<Pickable> Proposer::pickables() const {
    const Code& code = parts_->code;
    std::vector<Pickable> all;
    // A class of static methods only holds the program.
    const auto is_class = [&](const std::string& name) {
        return std::ranges::count(parts_->trials, name, &Trial::type) > 0 ||
               std::ranges::any_of(code.types,
                                   [&](const Type& type) { return is_among(name, type.parents); });
    };
    for (const Type& type : code.types) {
        if (is_class(type.name)) {
            all.push_back({type.name, "class", type.file, type.line});
        }
    }
    for (const Routine& routine : code.routines) {
        const bool is_method = !routine.owner.empty() && is_class(routine.owner);
        if (!routine.is_entry && !routine.is_constructor) {
            all.push_back({(is_method ? routine.owner + "." : "") + routine.name,
                           is_method ? "method" : "function", routine.file, routine.line});
        }
    }
    std::ranges::stable_sort(all, {},
                             [](const Pickable& one) { return std::pair(one.file, one.line); });
    return all;
}

std::vector<Proposal> Proposer::from_line(const std::string& file, long line,
                                          const std::string& title) const {
    const Code& code = parts_->code;
    const Cases& cases = *parts_->cases;
    const Title words(title);
    Ideas ideas;
    // The innermost branch comes last.
    for (std::size_t index = code.branches.size(); index-- > 0;) {
        const Branch& branch = code.branches[index];
        if (branch.file != file || line < branch.line || line > branch.last_line || branch.skips) {
            continue;
        }
        for (const Case& one : cases.all()) {
            if (one.branches.contains(index)) {
                ideas.push_back(check_of_cases(cases, {&one}, words));
            }
        }
        std::vector<Trial> through;
        std::ranges::copy_if(parts_->trials, std::back_inserter(through), [&](const Trial& trial) {
            return trial.taken.contains(index) && trial.routine->name == branch.subprogram;
        });
        if (!through.empty()) {
            const Ideas own = routine_ideas(code, through, *through.front().routine, words);
            std::copy_if(own.begin(), own.end(), std::back_inserter(ideas), [](const Idea& idea) {
                return !idea.parts.empty() &&
                       !(idea.parts.front().steps.empty() && idea.parts.front().calls.empty());
            });
        }
    }
    for (const Routine& routine : code.routines) {
        if (routine.file == file && routine.line <= line && line <= routine.last_line &&
            !routine.is_entry) {
            add_ideas(ideas, routine_ideas(code, parts_->trials, routine, words));
        }
    }
    for (const Type& type : code.types) {
        if (type.file == file && type.line == line) {
            add_ideas(ideas, type_ideas(code, parts_->trials, type, words));
        }
    }
    // Any other line is read as a line of a scheme would be.
    const auto source = std::ranges::find(parts_->model.files, file, &File::path);
    const Strings lines =
        source == parts_->model.files.end() ? Strings{} : lines_of(source->content);
    if (line > 0 && line <= std::ssize(lines)) {
        const Title text(lines[static_cast<std::size_t>(line - 1)] + " " + title);
        add_ideas(ideas, parts_->ideas_for(text));
    }
    Session session(parts_->model, parts_->data);
    return offered(session, ideas, most_offered);
}

std::vector<ReadyMade> Proposer::ready_made() const {
    std::vector<ReadyMade> all = ready_made_for(parts_->code, parts_->talk);
    Strings offered_for;
    for (const Trial& trial : parts_->trials) {
        if (trial.routine->is_constructor && !trial.raised && !is_among(trial.type, offered_for)) {
            all.insert(
                all.begin() + std::ssize(offered_for),
                {own_calls + trial.type,
                 "Calls of your choice on a " + trial.type + " do what they do in your answer",
                 {{"making", "Start with", trial.call.substr(trial.call.find("= ") + 2)},
                  {"calls",
                   "Then call, with commas between. The last method is the one checked"}}});
            offered_for.push_back(trial.type);
        }
    }
    return all;
}

Proposal Proposer::from_ready_made(const std::string& id,
                                   const std::map<std::string, std::string>& fields,
                                   const std::string& title) const {
    try {
        Session session(parts_->model, parts_->data);
        const auto box = [&](const std::string& name) {
            return fields.contains(name) && !trim(fields.at(name)).empty()
                       ? fields.at(name)
                       : throw InputError("Fill in both boxes, as in Box(2) and grow(3), grow(4).");
        };
        const Idea idea =
            id.starts_with(own_calls)
                ? check_of_calls(parts_->code, parts_->trials,
                                 try_calls(session, parts_->code, box("making"), box("calls")),
                                 Title(title))
                : ready_made_idea(parts_->code, *parts_->cases, id, fields);
        if (idea.parts.empty()) {
            return {.sentence = "Your model answer was not seen to do this, so try another check."};
        }
        return session.tried(idea);
    } catch (const InputError& error) {
        return {.sentence = error.what()};
    }
}

}  // namespace grader::authoring
