#pragma once

#include <memory>
#include <string>
#include <vector>

#include "grader/base/disk.hpp"
#include "grader/base/file.hpp"
#include "grader/base/text.hpp"

namespace grader::similarity {

struct Options {
    /// Files, folders or archives of code that every student was given.
    std::vector<fs::path> starter;
    /// Earlier classes: results folders, or folders or archives of answers.
    std::vector<fs::path> earlier;
    double min_score = 0.5;
    /// How many of its closest partners each answer may bring to the list.
    int per_answer = 20;
    /// The class may be a folder or an archive of answers, in place of a results folder.
    bool unmarked = false;
    /// If this class is marked anonymously, earlier ones are shown so too.
    bool disguise_earlier = false;
};

/// Ids are those that reports show: aliases, under anonymous marking.
struct Pair {
    std::string a;     ///< A student of this class.
    std::string b;     ///< Another, or `CLASS/ID` for one of an earlier class.
    double score = 0;  ///< From 0 to 1: how much of what is unusual in the two is in both.
};

struct Lines {
    std::string file;
    int first = 0;  ///< From 1.
    int last = 0;   ///< Included.
};

struct Match {
    Lines a;
    Lines b;
};

struct Answer {
    std::string id;
    std::string name;
    std::string language;
    Files files;  ///< Only the source files that are compared.
};

struct SideBySide {
    Answer a;
    Answer b;
    double score = 0;
    std::vector<Match> matches;  ///< In the order of `a`'s files and lines.
};

/// Which answers in a results folder are alike. It only reads the folder. Making one parses every
/// answer, so keep it for as long as the class is unchanged; threads may share it.
class Comparison {
public:
    /// Throws InputError for a folder or an option that will not do.
    explicit Comparison(const fs::path& results, const Options& options = {});

    /// Highest score first.
    const std::vector<Pair>& pairs() const;

    std::size_t compared() const;  ///< How many of this class's answers.
    /// Students who handed in something, but no code that can be compared.
    const Strings& left_out() const;

    /// For any two compared answers, listed or not, by shown or real id. Throws InputError for
    /// any other id.
    SideBySide side_by_side(const std::string& a, const std::string& b) const;

private:
    struct State;
    std::shared_ptr<const State> state_;
};

}  // namespace grader::similarity
