#include "grader/languages/javascript/javascript.hpp"
#include "grader/program/chance/dialect.hpp"

namespace grader::languages {

const chance::Dialect& javascript_chance() {
    static const chance::Dialect dialect{
        .draws = R"(Math\.random|.*\.randomInt)",
        .conversions = R"(Math\.(floor|ceil|round|trunc|abs)|(Number)?\.(parseInt|Number))",
        .lookups = R"(.+\.(at|charAt))",
        .helpers = {"javascript/assets/grader_chance.cjs"},
        .wrappers = {"graderDraw({site}, {value}, () => {sample})", "graderDraw({site}, {value})"}};
    return dialect;
}

}  // namespace grader::languages
