#include "grader/languages/python/python.hpp"
#include "grader/program/chance/dialect.hpp"

namespace grader::languages {

const chance::Dialect& python_chance() {
    static const chance::Dialect dialect{
        .draws = R"((?s:.*)\.(randint|randrange|randbelow|getrandbits|random|uniform|integers|)"
                 R"(random_integers|rand))",
        .picks = R"((?s:.*)\.(choices?|sample))",
        .shuffles = R"((?s:.*)\.(shuffle|permutation))",
        .conversions = R"((math|np|numpy)?\.(int|round|floor|ceil|trunc|abs))",
        .removals = R"(.+\.pop)",
        .seeds = R"([\w.]*\.(seed|Random|default_rng))",
        .helpers = {"python/assets/grader_chance.py"},
        .wrappers = {"grader_draw({site}, {value}, lambda: {sample})",
                     "grader_draw({site}, {value})"}};
    return dialect;
}

}  // namespace grader::languages
