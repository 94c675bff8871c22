#include "grader/intake/csv.hpp"

#include <csv.h>

#include <algorithm>
#include <memory>

namespace grader::intake {
namespace {

struct CsvProgress {
    CsvRows found;
    Row row;
    std::size_t at = 0;
    std::size_t line = 1;  ///< Of the byte after `at`.
};

void on_csv_cell(void* bytes, std::size_t size, void* state) {
    auto& progress = *static_cast<CsvProgress*>(state);
    progress.row.cells.emplace_back(size == 0 ? "" : trim({static_cast<char*>(bytes), size}));
    progress.row.ends.push_back(progress.at);
}

void on_csv_row(int /*terminator*/, void* state) {
    auto& progress = *static_cast<CsvProgress*>(state);
    if (!std::ranges::all_of(progress.row.cells, &std::string::empty)) {
        progress.found.rows.push_back(std::move(progress.row));
    }
    progress.row = {.line = progress.line, .start = progress.at + 1};
}

}  // namespace

CsvRows split_csv(std::string_view text, char separator, std::size_t most) {
    csv_parser parser{};
    csv_init(&parser, CSV_REPALL_NL);
    const std::unique_ptr<csv_parser, decltype(&csv_free)> owner(&parser, &csv_free);
    csv_set_delim(&parser, static_cast<unsigned char>(separator));
    const std::size_t start = text.starts_with("\xEF\xBB\xBF") ? 3 : 0;
    CsvProgress progress{.row = {.line = 1, .start = start}, .at = start};
    // A byte at a time, since libcsv does not say where a cell ends.
    for (; progress.at < text.size(); ++progress.at) {
        const std::string_view rest = text.substr(progress.at);
        progress.line += rest[0] == '\n' || (rest[0] == '\r' && !rest.starts_with("\r\n")) ? 1 : 0;
        csv_parse(&parser, rest.data(), 1, on_csv_cell, on_csv_row, &progress);
        if (progress.found.rows.size() == most) {
            return std::move(progress.found);
        }
    }
    csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
    if (csv_fini(&parser, on_csv_cell, on_csv_row, &progress) != 0) {
        progress.found.unclosed_line = progress.row.line;
    }
    return std::move(progress.found);
}

}  // namespace grader::intake
