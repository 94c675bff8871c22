#include "grader/languages/c/c.hpp"
#include "grader/program/chance/dialect.hpp"

namespace grader::languages {
namespace {

chance::Dialect dialect_sampling_by(const Strings& samplers) {
    const std::string engine = R"((mt19937(_64)?|default_random_engine|minstd_rand0?|ranlux\w+))";
    chance::Dialect dialect{
        .draws = R"((std)?\.(rand(om|_r)?|arc4random(_uniform)?|[dl]rand48))",
        .shuffles = R"((std)?\.(random_)?shuffle)",
        .conversions = R"((std)?\.(static_cast|int|long|double|float|floor|ceil|l?round|abs))",
        .lookups = R"(.+\.at)",
        .seeds = R"((std)?\.(srand(om|48)?|)" + engine + R"()|.+\.seed)",
        .needs_seed = R"((std)?\.rand(om)?)",
        .generator = R"((?s)[\w\s:=]*\b(\w+_distribution|random_device|)" + engine + R"()\b.*)",
        .fixed_generator = R"([\w\s:]*\b)" + engine + R"(\s+\w+\s*([({]\s*\d*\s*[)}])?\s*;)",
        .helpers = {"c/assets/grader_chance.h"},
        .first_line = "#include \"grader_chance.h\"\n#line 1\n"};
    for (const std::string& sampler : samplers) {
        dialect.wrappers.push_back("(grader_survey({site}, " + sampler +
                                   "), grader_draw({site}, ({value})))");
    }
    dialect.wrappers.emplace_back("grader_draw({site}, ({value}))");
    return dialect;
}

}  // namespace

const chance::Dialect& c_chance() {
    static const chance::Dialect dialect = dialect_sampling_by({"({sample})"});
    return dialect;
}

const chance::Dialect& cpp_chance() {
    // Outside a function, a lambda may capture nothing.
    static const chance::Dialect dialect =
        dialect_sampling_by({"[&] {{ return {sample}; }}", "[] {{ return {sample}; }}"});
    return dialect;
}

}  // namespace grader::languages
