#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "grader/base/pattern.hpp"
#include "grader/base/text.hpp"
#include "grader/intake/documents/documents.hpp"
#include "grader/intake/files/names.hpp"
#include "grader/text/word_lists.hpp"

namespace grader::intake {
namespace {

using Json = nlohmann::json;

std::string cell_source(const Json& cell) {
    const Json& source = cell.at("source");
    return source.is_string() ? source.get<std::string>() : join(source.get<Strings>(), "");
}

/// A line of Python for one that may speak to Jupyter: `%matplotlib inline`, `pip list`, `len?`.
std::string without_magic(const std::string& line) {
    static const RE2 timed(R"((\s*)%(?:time|timeit|prun)\s+(?:-[a-z]\s*\d*\s+)*(\S.*))");
    static const RE2 captured(R"((\s*\w+\s*=\s*)([!%][a-z].*))");
    static const RE2 magic(
        R"((\s*)((?:%%?[a-z]|![\w.]).*|\?{1,2}[\w.]+\s*|[\w.]+\?{1,2}\s*|)"
        R"((?:pip3?|conda)\s+(?:install|uninstall|list|show|freeze)\b.*|ls|pwd|cd\s+[\w./~]+))");
    std::string before;
    std::string rest;
    if (full_match(line, timed, &before, &rest)) {
        return before + rest;
    }
    if (full_match(line, captured, &before, &rest)) {
        return before + "[]  # " + rest;
    }
    if (full_match(line, magic, &before, &rest)) {
        return before + (before.empty() ? "# " : "pass  # ") + rest;
    }
    return line;
}

/// Whether a line that follows this code is outside every bracket and string.
bool is_complete(std::string code) {
    static const RE2 text(
        R"((?s:""".*?"""|'{3}.*?'{3})|#.*|"(?:[^"\\\n]|\\.)+"|'(?:[^'\\\n]|\\.)+')");
    RE2::GlobalReplace(&code, text, "");
    const auto count = [&](std::string_view marks) {
        return std::ranges::count_if(code, [&](char one) { return contains(marks, {&one, 1}); });
    };
    return count("([{") <= count(")]}") && !contains(code, R"(""")") && !contains(code, "'''") &&
           !code.ends_with("\\\n");
}

std::string code_of_cell(const std::string& cell) {
    static const RE2 writes(R"(\s*%%(?:write)?file\s+(-a\s+)?([^\n]*\S)[^\n]*\n?((?s:.*)))");
    static const RE2 other_language(R"(^\s*(%%[^\n]*))");
    static const RE2 still_code(text::with_word_lists(R"(^\s*%%{code_cell_magic}\b)"));
    std::string appends;
    std::string name;
    std::string body;
    if (full_match(cell, writes, &appends, &name, &body)) {
        return fmt::format("with open({}, \"{}\") as written:\n    written.write({})\n",
                           Json(name).dump(), appends.empty() ? "w" : "a", Json(body).dump());
    }
    if (!partial_match(cell, still_code) && partial_match(cell, other_language, &name)) {
        return "# " + name + "\n";
    }
    std::string code;
    for (const std::string& line : lines_of(cell)) {
        const std::string plain = without_magic(line);
        code += (plain == line || is_complete(code) ? plain : line) + "\n";
    }
    return code;
}

std::string source_extension(const Json& notebook) {
    const std::string extension =
        notebook.value(Json::json_pointer("/metadata/language_info/file_extension"), ".py");
    static const RE2 plain(R"(\.\w{1,8})");
    return full_match(extension, plain) && extension != ".ipynb" ? extension : ".txt";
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
                cells.push_back(extension == ".py" ? fmt::format("# In[{}]:\n{}", cells.size() + 1,
                                                                 code_of_cell(source))
                                                   : source + "\n");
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
