#include "grader/program/repair/idioms.hpp"

#include "grader/languages/javascript/javascript.hpp"

namespace grader::languages {

const repair::Idioms& javascript_idioms() {
    static const repair::Idioms idioms = [] {
        namespace flaws = repair::flaws;
        repair::Idioms made{
            .unknown_name = R"(: ([\w$]+) is not defined)",
            .emptiness = {{".*", "NAME.length === 0"}},
            .plain_results = {"0", "1", "[]", "\"\"", "false", "true"},
            .confusions = repair::confused_names({{"min", "max"},
                                                  {"toUpperCase", "toLowerCase"},
                                                  {"floor", "ceil"},
                                                  {"floor", "round"},
                                                  {"parseInt", "parseFloat"},
                                                  {"some", "every"},
                                                  {"push", "unshift"}}),
            .switching = {.opening = "var graderChosen = Number(process.env.GRADER_EDIT ?? 0), "
                                     "graderSteps = 1e6; function graderStep() { "
                                     "if (--graderSteps < 0) { graderSteps = 1e6; "
                                     "throw new RangeError('endless'); } }\n",
                          .chosen = "graderChosen",
                          .steps = "graderSteps",
                          .step = "graderStep",
                          .steps_in_call = 20'000},
            .tries = 3000,
            .build_cost = 50,
            .run_cost = 50,
            .call_cost = 0.1};
        made.confusions.insert(
            made.confusions.end(),
            {{R"((for \((?:let|const|var) \w+) in )", R"(\1 of )", flaws::loop_range},
             {R"(\.sort\(\))", ".sort((a, b) => a - b)", flaws::order},
             {R"((?m)= (\w+\(["'`].*\));$)", R"(= Number(\1);)", flaws::type},
             {R"(= (\w+ / \w+);)", R"(= Math.floor(\1);)", flaws::division},
             {R"(\bwriteFileSync\b)", "appendFileSync", flaws::overwriting},
             {R"(\belse if\b)", "if", flaws::logic}});
        return made;
    }();
    return idioms;
}

}  // namespace grader::languages
