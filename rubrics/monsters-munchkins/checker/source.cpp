#include "rubrics/monsters-munchkins/checker/source.hpp"

#include <re2/re2.h>

#include <sstream>

#include "rubrics/monsters-munchkins/checker/verdict.hpp"

namespace paths {
namespace {

std::vector<std::string> between_commas(const std::string& text) {
    std::vector<std::string> pieces;
    std::istringstream stream(text);
    for (std::string piece; std::getline(stream, piece, ',');) {
        pieces.push_back(piece);
    }
    return pieces;
}

}  // namespace

int capacity_in(const std::string& source) {
    // `capacity = 3`, `capacity: int = 3`, `f(capacity=3)` and `count, capacity = 3, 3`.
    static const RE2 assignment(
        R"(((?:[\w.]+ *, *)*[\w.]+)(?: *: *int)? *= *(\d+(?: *, *\d+)*)\b)");
    static const RE2 capacity_name(
        R"((?i)capacity|\bcap\b|boat_?(cap|size|max|limit|seats)|max_?(boat|load|passengers))");
    int capacity = 2;
    re2::StringPiece rest(source);
    std::string targets;
    std::string values;
    while (RE2::FindAndConsume(&rest, assignment, &targets, &values)) {
        const std::vector<std::string> names = between_commas(targets);
        const std::vector<std::string> numbers = between_commas(values);
        for (std::size_t back = 1; back <= std::min(names.size(), numbers.size()); ++back) {
            if (RE2::PartialMatch(names[names.size() - back], capacity_name)) {
                capacity = RE2::FullMatch(numbers[numbers.size() - back], " *3 *") ? 3 : 2;
            }
        }
    }
    return capacity;
}

std::string was_searched_for(std::string source) {
    // A solution that is typed in to test the search is not the one shown.
    static const RE2 known_answer(
        R"((?im)^\s*(?:assert\b[^\n]*?==|\w*expected\w*\s*=)\s*\[(?:[^\[\]]|\[[^\]]*\])*\])");
    static const RE2 avoids_repeats(
        R"((?i)\b(?:visited|seen|explored)|\bif\b.*\bin +\w+ *(?::|and\b|or\b))");
    RE2::GlobalReplace(&source, known_answer, "");
    RE2::GlobalReplace(&source, R"(\\n)", "\n");
    RE2::GlobalReplace(&source, R"(\\t)", " ");
    const Verdict typed = judge(read_page(source), 3);
    if (typed.path.size() < (typed.real.starts_with("no") ? 10U : 6U)) {
        return "yes";
    }
    return RE2::PartialMatch(source, avoids_repeats)
               ? "cannot tell: Your program has a whole path typed into it, as well as a search."
               : "no: The path is typed into your program. The program must search for it.";
}

}  // namespace paths
