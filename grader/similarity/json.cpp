#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "grader/similarity/listing.hpp"

namespace grader::similarity {
namespace {

using Json = nlohmann::ordered_json;

std::string json_line(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json lines_json(const Lines& lines) {
    return {{"file", lines.file}, {"first", lines.first}, {"last", lines.last}};
}

}  // namespace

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
