#include <re2/re2.h>

#include <nlohmann/json.hpp>

#include "grader/base/text.hpp"
#include "grader/intake/documents/documents.hpp"
#include "grader/intake/files/names.hpp"

namespace grader::intake {
namespace {

using Json = nlohmann::json;

std::string cell_source(const Json& cell) {
    const Json& source = cell.at("source");
    return source.is_string() ? source.get<std::string>() : join(source.get<Strings>(), "");
}

/// Lines such as `%matplotlib inline` and `!pip install` speak to Jupyter, and are not Python.
std::string without_magics(const std::string& cell) {
    static const RE2 magic(R"(^(%%?|!)[a-z]+(\s|$))");
    std::string code;
    for (const std::string& line : lines_of(cell)) {
        code += (RE2::PartialMatch(line, magic) ? "# " : "") + line + "\n";
    }
    return code;
}

std::string source_extension(const Json& notebook) {
    const std::string extension =
        notebook.value(Json::json_pointer("/metadata/language_info/file_extension"), ".py");
    static const RE2 plain(R"(\.\w{1,8})");
    return RE2::FullMatch(extension, plain) && extension != ".ipynb" ? extension : ".txt";
}

}  // namespace

std::optional<File> notebook_code(const File& notebook) {
    try {
        const Json json = Json::parse(notebook.content);
        const std::string extension = source_extension(json);
        Strings cells;
        for (const Json& cell : json.at("cells")) {
            if (cell.at("cell_type") == "code" && !trim(cell_source(cell)).empty()) {
                const std::string source = cell_source(cell);
                cells.push_back(extension == ".py" ? without_magics(source) : source + "\n");
            }
        }
        if (cells.empty()) {
            return std::nullopt;
        }
        return File{without_extension(notebook.path) + extension, join(cells, "\n")};
    } catch (const Json::exception&) {
        return std::nullopt;
    }
}

}  // namespace grader::intake
