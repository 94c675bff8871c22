#include "grader/languages/prolog/harness.hpp"

#include <fmt/core.h>

#include "grader/base/assets.hpp"
#include "grader/base/unicode.hpp"
#include "grader/languages/common/explain.hpp"
#include "grader/languages/common/paths.hpp"
#include "grader/languages/prolog/prolog.hpp"
#include "grader/syntax/names.hpp"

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

Strings survey_job(const Queries::Survey& survey) {
    const SpaceTerms& space = survey.terms;
    Strings job{"parts(" + prolog_atoms(space.parts) + ")",
                "values(" + prolog_atoms(space.spellings.front()) + ")",
                "start(" + prolog_atoms(space.values_of(space.start)) + ")",
                "goal(" + prolog_atoms(space.values_of(survey.goal)) + ")",
                fmt::format("inferences({})", space.inferences)};
    for (const Strings& spelling : space.spellings) {
        job.push_back("spelling(" + prolog_atoms(spelling) + ")");
    }
    if (!space.relation.empty()) {
        job.push_back("relation(" + space.relation + ")");
    }
    for (const Named& action : space.actions) {
        for (const std::string& word : action.words) {
            job.push_back("action(" + prolog_atom(word) + ")");
        }
    }
    for (const Named& search : space.searches) {
        Strings phrases;
        for (const std::string& phrase : search.words) {
            phrases.push_back(prolog_atoms(syntax::words_of_name(phrase)));
        }
        job.push_back(fmt::format("search({},[{}])", prolog_atom(search.name), join(phrases, ",")));
    }
    for (const Example& example : survey.examples) {
        job.push_back(fmt::format(
            "example({},{},{})", &example - survey.examples.data(), prolog_atom(example.query),
            example.place.in_program ? prolog_atom(example.place.file) : "_"));
    }
    return job;
}

}  // namespace

const Tool& swipl() {
    static const Tool tool = find_tool("swipl");
    return tool;
}

Strings PrologQueries::program_files(const Sources& sources) const {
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
    for (const std::string& path : PrologQueries().program_files(sources)) {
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

Program PrologQueries::examiner(sandbox::Sandbox& sandbox, const Sources& sources,
                                const Files& given, const Request& request) const {
    if (std::holds_alternative<ListPredicates>(request)) {
        return prolog_harness(sandbox, sources, "grader_ask:list_predicates", {});
    }
    const auto* ask = std::get_if<Ask>(&request);
    Strings job = ask == nullptr ? survey_job(std::get<Survey>(request))
                                 : Strings{"query(" + prolog_atom(ask->query) + ")",
                                           fmt::format("inferences({})", ask->inferences),
                                           fmt::format("answers({})", ask->most_answers)};
    for (const File& file : given) {
        if (is_written_in(file, prolog()) && file_at(sources.files, file.path) == nullptr) {
            job.push_back("file(" + prolog_atom(file.path) + ")");
        }
    }
    return prolog_harness(sandbox, sources,
                          ask == nullptr ? "grader_survey:survey" : "grader_ask:ask", job);
}

}  // namespace grader::languages
