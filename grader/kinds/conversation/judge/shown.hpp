#pragma once

#include <cstdint>
#include <set>

#include "grader/base/file.hpp"
#include "grader/check/tolerance.hpp"
#include "grader/kinds/conversation/judge/figures.hpp"
#include "grader/kinds/conversation/played.hpp"

namespace grader::check::conversation {

/// The words and numbers that stand in some files, such as a program's code or its data.
struct Contents {
    std::set<std::string> words;
    std::set<double> numbers;        ///< Without their signs.
    std::set<std::string> headings;  ///< The words of a table's first line.
    bool multiplies = false;         ///< It has a sign for that, or for dividing.

    void add(std::string_view text);
    bool empty() const { return words.empty() && numbers.empty(); }
};

/// The part of a conversation, or the file, that a criterion reads.
struct Shown {
    struct Line {
        std::string text;
        Strings words;
        std::size_t turn = 0;
        bool is_standing = false;  ///< It was there before anything was typed, or is a question.
        bool is_question = false;  ///< Or one of its options.
    };

    /// Turn 0 is the opening, and turn N the reply to the Nth value.
    static Shown on_screen(const Played& played, const Files& data, std::size_t first_turn = 0,
                           std::size_t last_turn = SIZE_MAX);
    static Shown in_file(const Played& played, const Files& data, const File& file);

    /// It was typed, and may only be repeated here.
    bool is_echo(const Figure& figure) const;
    /// It is neither an echo nor part of the scenery, so that it may be the program's answer.
    bool is_news(const Figure& figure) const;
    /// It would hardly be shown by chance, so that it needs no label to be known.
    bool is_telling(const Figure& figure) const;
    /// Whether a word of this text is in neither the program's code nor its data.
    bool cannot_write(const std::string& text) const;
    /// The lines that are not standing, for evidence.
    std::string excerpt() const;
    /// A line without its numbers, so that the desk asks once about one wording.
    std::string wording_of(std::size_t line) const;

    /// The message goes on from "After you typed 2, 3, ".
    Finding no(const std::string& message, std::string expected, std::string seen,
               Fault fault = {}) const;
    /// The desk groups doubts by `question`, `expected` and `seen`.
    Finding ask(const std::string& message, const std::string& question, std::string expected,
                std::string seen) const;

    const Played* played = nullptr;
    std::string subject = "your program";  ///< Or the file.
    std::vector<Line> lines;
    std::vector<Figure> figures;
    Contents data;               ///< What the program was given: its files, and all that was typed.
    std::size_t data_lines = 0;  ///< Of its longest file.
    const Contents* code = nullptr;  ///< The program's own, if it can be read.
    bool is_file = false;
    bool is_cut_short = false;  ///< The program never asked for the value that this should answer.
    bool is_cut = false;        ///< There was more than anyone would read.
};

/// Each number becomes `#`.
std::string without_numbers(std::string text);

/// `nearly` is right but for its sign, for being rounded to a whole number, or for its unit.
enum class Match { no, nearly, yes };

/// A number that is looked for. With no tolerance, either it or the figure may be the other
/// rounded, to one decimal place or more.
struct Amount {
    double value = 0;
    std::optional<Tolerance> within;
    int decimals = 0;  ///< As it was stated; 0 if it was worked out.

    Match match(const Figure& figure) const;
};

}  // namespace grader::check::conversation
