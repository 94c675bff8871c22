#include "grader/languages/prolog/harness.hpp"

#include <fmt/core.h>

#include "grader/base/assets.hpp"
#include "grader/base/unicode.hpp"
#include "grader/languages/common/explain.hpp"
#include "grader/languages/common/paths.hpp"
#include "grader/languages/prolog/prolog.hpp"
#include "grader/languages/prolog/reading.hpp"

namespace grader::languages {
namespace {

/// Compiled once, as reading the harness takes several times as long as most answers do.
Files compiled_harness(sandbox::Sandbox& sandbox) {
    constexpr std::string_view folder = "languages/prolog/assets/";
    Files files;
    for (const auto& [path, content] : all_assets()) {
        if (path.starts_with(folder) && path.ends_with(".pl")) {
            files.push_back({file_name_of(path), std::string(content)});
        }
    }
    const Strings command = {swipl().path, "-q",           "-f", "none", "--no-packs",
                             "-g",         "save_harness", "-t", "halt", "compile.pl"};
    return build_support(sandbox, swipl(), tool_run(command, files, {"harness.state"}));
}

std::string unescaped_field(std::string_view field) {
    std::string text;
    for (std::size_t index = 0; index < field.size(); ++index) {
        char letter = field[index];
        if (letter == '\\' && index + 1 < field.size()) {
            letter = field[++index];
            letter = letter == 'n' ? '\n' : letter;
            letter = letter == 't' ? '\t' : letter;
        }
        text += letter;
    }
    return valid_utf8(text);
}

}  // namespace

const Tool& swipl() {
    static const Tool tool = find_tool("swipl");
    return tool;
}

std::string prolog_atom(std::string_view text) {
    std::string atom = "'";
    for (const char letter : valid_utf8(text)) {
        const auto code = static_cast<unsigned char>(letter);
        if (code < ' ' || letter == '\\' || letter == '\'') {
            atom += fmt::format("\\x{:x}\\", code);
        } else {
            atom += letter;
        }
    }
    return atom + "'";
}

std::string prolog_atoms(const Strings& texts) {
    Strings atoms;
    for (const std::string& text : texts) {
        atoms.push_back(prolog_atom(text));
    }
    return "[" + join(atoms, ",") + "]";
}

Strings prolog_files(const Sources& sources) {
    Strings paths{sources.main_file};
    for (const File& file : sources.files) {
        const bool is_unnamed = is_among(extension_of(file.path), {"", ".txt"});
        if (file.path != sources.main_file && is_utf8(file.content) &&
            (is_written_in(file, prolog()) || (is_unnamed && reads_as_prolog(file.content)))) {
            paths.push_back(file.path);
        }
    }
    return paths;
}

Program prolog_harness(sandbox::Sandbox& sandbox, const Sources& sources, const std::string& goal,
                       Strings job) {
    require_tools(prolog());
    job.push_back("main(" + prolog_atom(sources.main_file) + ")");
    for (const std::string& path : prolog_files(sources)) {
        job.push_back("file(" + prolog_atom(path) + ")");
    }
    Program program;
    program.command = {swipl().path, "-x",       support_folder + "harness.state",
                       "-q",         "--no-tty", "--no-signals",
                       "-g",         goal,       "-t",
                       "halt",       "--"};
    program.files = sources.files;
    for (const File& data : data_files(sources, prolog())) {
        if (file_at(program.files, data.path) == nullptr) {
            program.files.push_back(data);
        }
    }
    add_support(program.files, compiled_harness(sandbox));
    add_support(program.files, Files{{"job.pl", join(job, ".\n") + ".\n"}});
    return program;
}

std::vector<Strings> prolog_records(std::string_view channel) {
    std::vector<Strings> records;
    Strings lines = split(channel, '\n');
    lines.pop_back();  // Empty, unless the run was stopped in the middle of a record.
    for (const std::string& line : lines) {
        Strings& record = records.emplace_back();
        for (const std::string& field : split(line, '\t')) {
            record.push_back(unescaped_field(field));
        }
    }
    return records;
}

std::string prolog_advice(std::string_view error) {
    static const Advice advice("prolog/assets/advice.txt");
    return advice.on(error).value_or("");
}

}  // namespace grader::languages
