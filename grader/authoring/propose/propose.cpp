#include "grader/authoring/propose/propose.hpp"

#include <fmt/core.h>

#include "grader/authoring/propose/objects/class_rules.hpp"
#include "grader/authoring/propose/reading.hpp"
#include "grader/authoring/propose/ready_made.hpp"
#include "grader/authoring/propose/talk/clicks.hpp"
#include "grader/authoring/propose/talk/games.hpp"
#include "grader/authoring/propose/talk/parts.hpp"
#include "grader/authoring/propose/talk/results.hpp"
#include "grader/authoring/propose/talk/sums.hpp"
#include "grader/authoring/propose/talk/survey.hpp"
#include "grader/base/error.hpp"

namespace grader::authoring {
namespace {

using namespace proposing;

/// The first few that hold, each once. Those that prove the whole line come first.
std::vector<Proposal> offered(Session& session, const SchemeReading& reading, const Ideas& ideas) {
    constexpr std::size_t most_offered = 6;
    std::vector<Proposal> proposals;
    for (const Idea& idea : ideas) {
        if (proposals.size() < most_offered && !idea.parts.empty()) {
            Proposal proposal = reading.tried(session, idea, reading.place());
            if (!proposal.keys.empty() &&
                std::ranges::count(proposals, proposal.sentence, &Proposal::sentence) == 0) {
                proposals.push_back(std::move(proposal));
            }
        }
    }
    std::ranges::stable_sort(proposals, {}, [&](const Proposal& one) {
        return left_unproved(reading.title().text(), one.keys).size();
    });
    return proposals;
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

    SchemeReading read(const SchemeLine& line) const { return {code, trials, *cases, line}; }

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
        if (parts_->code.types.size() < 2) {
            fit_sums(parts_->talk, read_formulas(session.model()));
        }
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
    return parts_->read({scheme}).proposals(session);
}

std::vector<Proposal> Proposer::suggest(const SchemeLine& line) const {
    const SchemeReading reading = parts_->read(line);
    Session session(parts_->model, parts_->data);
    return offered(session, reading, reading.suggestions());
}

Play Proposer::play(const Showing& showing) const {
    Session session(parts_->model, parts_->data);
    Runner runner(session, parts_->code);
    return play_of(parts_->talk, parts_->code, parts_->run_of(runner, showing));
}

Proposal Proposer::from_play(const Showing& showing, const SchemeLine& line) const {
    const SchemeReading reading = parts_->read(line);
    Session session(parts_->model, parts_->data);
    Runner runner(session, parts_->code);
    const Run run = parts_->run_of(runner, showing);
    Proposal first{
        .sentence =
            "Type something, and then click the numbers, words or lines that earn the mark."};
    bool is_first = true;
    for (const Idea& idea : clicked_ideas(runner, parts_->talk, run, showing, reading.title())) {
        if (idea.parts.empty()) {
            continue;
        }
        Proposal proposal = reading.tried(session, idea, reading.place());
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

std::vector<Proposal> Proposer::from_source(const std::string& file, long number,
                                            const SchemeLine& line) const {
    const Code& code = parts_->code;
    const Cases& cases = *parts_->cases;
    const SchemeReading reading = parts_->read(line);
    Ideas ideas;
    const auto source = std::ranges::find(parts_->model.files, file, &File::path);
    const Strings lines =
        source == parts_->model.files.end() ? Strings{} : lines_of(source->content);
    const std::string text = number > 0 && number <= std::ssize(lines)
                                 ? lines[static_cast<std::size_t>(number - 1)]
                                 : "";
    if (Title(text).is_about("drawing_code")) {
        ideas.push_back(drawing(parts_->talk, Title(text)));
    }
    // The innermost branch comes last.
    for (std::size_t index = code.branches.size(); index-- > 0;) {
        const Branch& branch = code.branches[index];
        const bool holds_it = branch.file == file && branch.line <= number &&
                              number <= branch.last_line && !branch.skips;
        for (const Case& one : cases.all()) {
            if (holds_it && one.branches.contains(index)) {
                ideas.push_back(check_of_outcome(cases, one, reading.title()));
                ideas.push_back(check_of_cases(cases, {&one}, reading.title()));
            }
        }
    }
    for (const Routine& routine : code.routines) {
        if (routine.file == file && routine.line <= number && number <= routine.last_line &&
            !routine.is_entry) {
            add_ideas(ideas, reading.classes().ideas_of(routine, reading.place()));
        }
    }
    for (const Type& type : code.types) {
        if (type.file == file && type.line == number) {
            add_ideas(ideas, reading.classes().ideas_of(type, reading.place()));
        }
    }
    // Any other line is read as a line of a scheme would be.
    if (ideas.empty() && !text.empty()) {
        const MarkScheme::Line own{"line", text, 1};
        ideas = parts_->read({{.sections = {{.lines = {own}}}}, own.id}).suggestions();
    }
    Session session(parts_->model, parts_->data);
    return offered(session, reading, ideas);
}

std::vector<ReadyMade> Proposer::ready_made(const SchemeLine& line) const {
    return ready_made_for(parts_->read(line));
}

Proposal Proposer::from_ready_made(const std::string& id,
                                   const std::map<std::string, std::string>& fields,
                                   const SchemeLine& line) const {
    try {
        const SchemeReading reading = parts_->read(line);
        Session session(parts_->model, parts_->data);
        Idea idea = ready_made_idea(session, reading, id, fields);
        idea.is_whole = true;
        if (idea.parts.empty()) {
            return {.sentence = "Your model answer was not seen to do this, so try another check."};
        }
        return reading.tried(session, idea, reading.place());
    } catch (const InputError& error) {
        return {.sentence = error.what()};
    }
}

}  // namespace grader::authoring
