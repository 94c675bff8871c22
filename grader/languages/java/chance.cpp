#include "grader/languages/java/java.hpp"
#include "grader/program/chance/dialect.hpp"

namespace grader::languages {

const chance::Dialect& java_chance() {
    static const chance::Dialect dialect{
        .draws = R"((java\.lang\.)?(Math)?\.random|(?s:.+)\.next(Int|Long|Double|Float))",
        .shuffles = R"([\w.]*\.shuffle)",
        .conversions = R"((Math)?\.(floor|ceil|round|rint|abs|floorMod))",
        .lookups = R"(.+\.(get|charAt))",
        .removals = R"(.+\.remove)",
        .seeds = R"([\w.]*\.(Random|setSeed))",
        .helpers = {"java/assets/GraderChance.java"},
        // A lambda could not use a variable that is ever changed.
        .wrappers = {
            "grader.GraderChance.draw({site}, switch (0) {{ default -> {{ for (int "
            "graderLeft = grader.GraderChance.wanted({site}); graderLeft > 0; "
            "graderLeft--) grader.GraderChance.sample({site}, {sample}); yield {value}; }} "
            "}})",
            "grader.GraderChance.draw({site}, {value})"}};
    return dialect;
}

}  // namespace grader::languages
