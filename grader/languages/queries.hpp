#pragma once

#include <functional>
#include <variant>

#include "grader/languages/common/mutation.hpp"
#include "grader/languages/common/query_report.hpp"
#include "grader/languages/language.hpp"
#include "grader/syntax/lexer.hpp"

namespace grader::languages {

/// One line of a comment, or of a text file that came with the program.
struct Remark {
    std::string file;
    int line = 0;
    std::string text;
    bool in_program = true;
};

/// A query that the student quotes, and what follows it.
struct Example {
    enum class Output { none, unclear, shown };

    Remark place;
    std::string query;      ///< Empty for a listing of output that no query introduces.
    bool prompted = false;  ///< It follows the system's prompt; else it only looks like a goal.
    bool loads = false;     ///< It loads the program, which then runs by itself.
    Output output = Output::none;
    Strings following;
};

/// Whether a line reads as part of a path that the program printed.
using IsPathLine = std::function<bool(const std::string&)>;

/// Something that students call by various words.
struct Named {
    std::string name;
    Strings words;
};

/// What a sheet tells its students about a state space: never which moves are legal.
struct SpaceTerms {
    Strings parts;
    std::vector<Strings> spellings;  ///< Each has a word for each value; the first is the rubric's.
    State start;
    std::string relation;
    std::vector<Named> actions;  ///< The last is also that of a move that names no other.
    std::vector<Named> searches;
    long inferences = 0;

    Strings values_of(const State& state) const;
    /// From the rubric's own words, with spaces between them.
    State state_from(std::string_view values) const;
    /// Such as "`(a,b,a)`".
    std::string shown(const State& state) const;
};

/// The part of a logic language that reads a program, and puts questions to it.
class Queries : public syntax::Lexer {
public:
    struct Ask {
        std::string query;
        long inferences = 0;
        std::size_t most_answers = 0;
    };
    struct ListPredicates {};
    /// Finds each state-space search, and experiments on it.
    struct Survey {
        const SpaceTerms& terms;
        State goal;
        const std::vector<Example>& examples;
    };
    using Request = std::variant<Ask, ListPredicates, Survey>;

    /// The answer's files of code, whatever their names; the main file first.
    virtual Strings program_files(const Sources& sources) const = 0;
    /// With any session or prose that was pasted in without being made a comment.
    virtual std::vector<Remark> comments(const File& file) const = 0;
    /// Whether a line of a comment is a clause, a query or the system's reply.
    virtual bool is_code(const std::string& line) const = 0;
    /// The queries quoted in these lines, and the listings of output that have no query.
    virtual std::vector<Example> examples(const std::vector<Remark>& lines,
                                          const IsPathLine& is_path_line) const = 0;
    virtual std::vector<Mutation> mutations(std::string_view text) const = 0;

    /// A program that loads the main file, and answers the request on the channel. The main file
    /// may load the rubric's `given` files, which the run must supply.
    virtual Program examiner(sandbox::Sandbox& sandbox, const Sources& sources, const Files& given,
                             const Request& request) const = 0;
    virtual QueryReport read_report(std::string_view channel, const Request& request) const = 0;
    /// A program that loads the main file, and then takes a person's queries.
    virtual Program top_level(sandbox::Sandbox& sandbox, const Sources& sources) const = 0;
};

}  // namespace grader::languages
