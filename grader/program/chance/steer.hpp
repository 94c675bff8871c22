#pragma once

#include <map>

#include "grader/program/chance/secrets.hpp"
#include "grader/program/variant.hpp"

/// A steered copy hands each drawn value to its language's helper, which gives back the rubric's
/// in its place. The helper reads `../grader-chance`, whose three lines hold, between tabs:
///
///     how many samples to take at a site when it is first reached; 1 if it must steer every draw
///     the numbers to give, round and round
///     the words, each three times: for a drawn word with no capitals, with only capitals, and
///     other
///
/// A word keeps any space that followed the drawn one, and only a letter stands for a letter. In a
/// script, the one single word of a drawn record is replaced too. After
/// 500 draws it lets chance be, as a program may be drawing until two values differ.
/// On descriptor 3 it writes the lines `d SITE` for each draw and `s SITE VALUE` for each sample.
/// If it must steer a value and cannot, it writes `unsteered_marker` and ends the program.
namespace grader::chance {

constexpr std::string_view unsteered_marker =
    "\x1e"
    "unsteered\n";

struct Steered {
    Secrets secrets;
    /// None if the program has no secret, or if `failed`.
    std::optional<program::Variant> copy;
    File order;
    bool failed = false;
};

/// `paths` are those of the `files`, which are outlined from `answer`.
Steered steer(const program::Variant& answer, const Outlines& files, const Strings& paths,
              const Wish& wish);

/// What a helper wrote.
struct Log {
    std::vector<std::size_t> drawn;  ///< The sites, in order.
    std::map<std::size_t, Strings> samples;
};

Log read_log(std::string_view channel);

}  // namespace grader::chance
