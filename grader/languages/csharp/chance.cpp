#include "grader/languages/csharp/csharp.hpp"
#include "grader/program/chance/dialect.hpp"

namespace grader::languages {

const chance::Dialect& csharp_chance() {
    static const chance::Dialect dialect{
        .draws = R"((?s:.+)\.Next(Double|Single|Int64)?|[\w.]*RandomNumberGenerator\.GetInt32)",
        .shuffles = R"(.+\.(Shuffle|OrderBy))",
        .conversions = R"((System\.)?(Math\.(Floor|Ceiling|Round|Truncate|Abs)|Convert\.ToInt\d+))",
        .lookups = R"(.+\.ElementAt)",
        .seeds = R"((System)?\.Random)",
        .helpers = {"csharp/assets/GraderChance.cs"},
        .wrappers = {"GraderChance.Draw({site}, {value}, () => {sample})",
                     "GraderChance.Draw({site}, {value}, null)"}};
    return dialect;
}

}  // namespace grader::languages
