#pragma once

#include <map>
#include <memory>
#include <optional>

#include "grader/authoring/scheme/mark_scheme.hpp"
#include "grader/result/submission.hpp"

namespace grader::authoring {

/// A check for one criterion, as YAML. The model answer passes it and an empty program does not.
struct Proposal {
    /// An entry of a top-level map, which the check rests on: `inputs`, `age`, `{usually: 15}`.
    struct Entry {
        std::string key;
        std::string name;
        std::string value;  ///< On one line.
    };

    /// The criterion's keys in place of `review`: whole lines, not indented. Empty if there is no
    /// check, and `sentence` then says why, with the cure.
    std::string keys;
    std::string sentence;  ///< What it checks, in plain words.
    /// To be added, in this order, unless the rubric has an entry of that name.
    std::vector<Entry> entries;
};

/// A line that a check is wanted for. What the other lines are about is left to them.
struct SchemeLine {
    MarkScheme scheme;
    std::string id;  ///< One that the scheme lacks is a line with no words.
};

/// One run of the model answer, as a teacher sees it.
struct Play {
    /// A part of a line. One with an `id` can be clicked; the others are what stands between.
    struct Piece {
        std::string text;
        std::string id;
    };
    struct Line {
        std::string id;  ///< For clicking the whole line; empty for a blank one.
        std::vector<Piece> pieces;
    };
    struct Turn {
        std::vector<Line> lines;
        std::optional<std::string> typed;  ///< After these lines.
    };

    std::vector<Turn> turns;
    bool waiting = false;
    std::string suggestion;  ///< If waiting: the usual value for this question.
    std::string ending;      ///< Unless waiting: why not, in plain words.
};

/// What the teacher did in a play.
struct Showing {
    std::string chance;  ///< The draws, with commas between; empty for the usual ones.
    Strings typed;
    /// Ids of pieces and lines, and `end` for what it then does. With none, the check is of what
    /// happened last.
    Strings clicked;
    /// How those must be shown: `right`, `any` for right or wrong, or `only` here and in no
    /// earlier round. Otherwise the line
    /// of the scheme settles it.
    std::string how;
};

/// A kind of check in plain words, with the few things that it needs to know.
struct ReadyMade {
    struct Field {
        std::string name;
        std::string label;
        std::string value;  ///< A likely one.
        Strings choices;    ///< If any, the value is one of these.
        bool may_be_empty = false;
    };

    std::string id;
    std::string title;
    std::vector<Field> fields;
};

/// A function, class or method of the model answer.
struct Pickable {
    std::string name;  ///< "average", "Tank", "Tank.drain"
    std::string kind;  ///< "function", "class" or "method"
    std::string file;
    long line = 0;
};

/// Works out checks from a model answer, which runs only in the sandbox. Any thread may call it.
/// Each call throws GraderFault if the fault is ours or the machine's.
class Proposer {
public:
    /// Studies it, which takes seconds. `data` files are given to every run. Throws InputError if
    /// it is no program or does not build.
    Proposer(Submission model, Files data);
    ~Proposer();

    /// What the study found, a sentence each: "It asks for age, and takes 11 to 18."
    Strings findings() const;
    /// The draws that a play gets unless others are chosen; empty if it draws nothing.
    std::string usual_chance() const;

    /// By line id, for each line of the scheme that has a confident proposal.
    std::map<std::string, Proposal> propose(const MarkScheme& scheme) const;
    /// Checks that might suit a line, the likeliest first, for a teacher to choose.
    std::vector<Proposal> suggest(const SchemeLine& line) const;

    /// Runs it afresh, and types these lines. `clicked` is not read.
    Play play(const Showing& showing) const;
    /// The line's words settle what a click leaves open.
    Proposal from_play(const Showing& showing, const SchemeLine& line) const;

    std::vector<Pickable> pickables() const;
    /// Checks of what stands on a line of its source, such as a Pickable's, the likeliest first.
    std::vector<Proposal> from_source(const std::string& file, long number,
                                      const SchemeLine& line) const;

    /// Those that suit this model answer, with their fields filled in for the line.
    std::vector<ReadyMade> ready_made(const SchemeLine& line) const;
    Proposal from_ready_made(const std::string& id,
                             const std::map<std::string, std::string>& fields,
                             const SchemeLine& line = {}) const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

/// What a criterion's check asks, in plain words, with a line for each of its parts. `keys` is its
/// YAML, as in a Proposal; keys that are no check, such as `title`, may be among them. `top` is the
/// rubric's, for its formulas. Empty if it cannot be read.
std::string check_in_words(const std::string& keys, const std::string& top = "");

/// What a line speaks of that no part of its check looks at, as in "that it stops".
Strings left_unproved(const std::string& title, const std::string& keys);

}  // namespace grader::authoring
