#include "grader/program/mend/repairs.hpp"

#include "grader/languages/csharp/csharp.hpp"

namespace grader::languages {

const mend::Repairs& csharp_repairs() {
    static const mend::Repairs repairs(
        csharp_syntax(), {.triple_quotes = true,
                          .verbatim_prefix = '@',
                          .has_fat_arrow = true,
                          .known_words = "int void static public bool Console WriteLine Write "
                                         "ReadLine ReadKey ToLower System using",
                          .text_calls = "WriteLine",
                          .string_prefix = R"(\$)",
                          .directive = R"(^#\s*(define|if|else|endif|pragma|region|endregion))",
                          .separator = {"Write", " + "},
                          .usual_import = {R"(\b(Console|Convert|Environment)\b)", "using System;"},
                          .has_static_methods = true,
                          .rewrites = mend::with_missing_new(mend::words_for_signs()),
                          .exit_statement = "System.Environment.Exit(0);",
                          .never = "\"\".Equals(null)"});
    return repairs;
}

}  // namespace grader::languages
