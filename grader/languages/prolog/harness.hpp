#pragma once

#include "grader/languages/common/tools.hpp"
#include "grader/languages/queries.hpp"

namespace grader::languages {

const Tool& swipl();

/// Whether the text is mostly clauses: not prose that quotes a few, nor another language.
bool reads_as_prolog(std::string_view text);

/// A program that loads `sources.main_file` and then runs `goal`, such as
/// "grader_ask:ask". `job` holds Prolog terms, without their full stops, for the harness to read.
Program prolog_harness(sandbox::Sandbox& sandbox, const Sources& sources, const std::string& goal,
                       Strings job);

class PrologQueries : public Queries {
public:
    std::vector<syntax::Lexeme> lexemes(std::string_view text) const override;
    Strings program_files(const Sources& sources) const override;
    std::vector<Remark> comments(const File& file) const override;
    bool is_code(const std::string& line) const override;
    std::vector<Example> examples(const std::vector<Remark>& lines,
                                  const IsPathLine& is_path_line) const override;
    std::vector<Mutation> mutations(std::string_view text) const override;
    Program examiner(sandbox::Sandbox& sandbox, const Sources& sources, const Files& given,
                     const Request& request) const override;
    Program top_level(sandbox::Sandbox& sandbox, const Sources& sources) const override {
        return prolog_harness(sandbox, sources, "grader_launch:converse", {});
    }
    QueryReport read_report(std::string_view channel, const Request& request) const override;
};

}  // namespace grader::languages
