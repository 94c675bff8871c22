#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "grader/base/unicode.hpp"
#include "grader/similarity/listing.hpp"

namespace grader::similarity {
namespace {

/// With fewer answers than this, what is usual for the task cannot be told from what is copied.
constexpr std::size_t fair_sample = 8;

std::string cell(const std::string& text) {
    return replace_all(printable(text), "\n", " ");
}

std::string place(const Lines& lines) {
    return lines.first == lines.last
               ? fmt::format("{}:{}", cell(lines.file), lines.first)
               : fmt::format("{}:{}-{}", cell(lines.file), lines.first, lines.last);
}

void write_pairs(std::FILE* out, const Comparison& comparison, bool with_lines) {
    std::size_t width = 0;
    for (const Pair& pair : comparison.pairs()) {
        width = std::max(width, pair.a.size());
    }
    for (const Pair& pair : comparison.pairs()) {
        fmt::print(out, "{:4.0f}%  {:{}}  {}\n", pair.score * 100, cell(pair.a), width,
                   cell(pair.b));
        if (with_lines) {
            for (const Match& match : comparison.side_by_side(pair.a, pair.b).matches) {
                fmt::print(out, "         {}  matches  {}\n", place(match.a), place(match.b));
            }
        }
    }
}

using Json = nlohmann::ordered_json;

std::string json_line(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json lines_json(const Lines& lines) {
    return {{"file", lines.file}, {"first", lines.first}, {"last", lines.last}};
}

}  // namespace

void write_table(std::FILE* out, const Comparison& comparison, bool with_lines) {
    const std::string answers = counted(static_cast<double>(comparison.compared()), "answer");
    if (comparison.pairs().empty()) {
        fmt::print(out, "Compared {}: no two are unusually alike.\n", answers);
        fmt::print(out,
                   "Copies of very short programs score low: lower --min-score to see more.\n");
    } else {
        fmt::print(out, "Compared {}: {} alike.\n\n", answers,
                   counted(static_cast<double>(comparison.pairs().size()), "pair"));
        write_pairs(out, comparison, with_lines);
        fmt::print(out, "\nA high score is a reason to read both answers, not proof of copying.\n");
        if (comparison.compared() < fair_sample) {
            fmt::print(out, "In so small a class, honest answers can score high too.\n");
        }
    }
    if (!comparison.left_out().empty()) {
        fmt::print(out, "No code to compare from: {}\n", cell(join(comparison.left_out(), ", ")));
    }
}

void write_json(std::FILE* out, const Comparison& comparison, bool with_lines) {
    fmt::print(out, "{{\"pairs\": [");
    std::string_view separator;
    for (const Pair& pair : comparison.pairs()) {
        Json json{{"a", pair.a}, {"b", pair.b}, {"score", pair.score}};
        if (with_lines) {
            json["matches"] = Json::array();
            for (const Match& match : comparison.side_by_side(pair.a, pair.b).matches) {
                json["matches"].push_back({{"a", lines_json(match.a)}, {"b", lines_json(match.b)}});
            }
        }
        fmt::print(out, "{}\n  {}", separator, json_line(json));
        separator = ",";
    }
    fmt::print(out, "],\n \"compared\": {}, \"left_out\": {}}}\n", comparison.compared(),
               json_line(comparison.left_out()));
}

}  // namespace grader::similarity
