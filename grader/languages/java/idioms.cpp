#include "grader/program/repair/idioms.hpp"

#include "grader/languages/java/java.hpp"

namespace grader::languages {

const repair::Idioms& java_idioms() {
    static const repair::Idioms idioms = [] {
        repair::Idioms made{
            .emptiness = {{R"(.*\[\])", "NAME.length == 0"}, {"String|.*List.*", "NAME.isEmpty()"}},
            .checks_flow = true,
            .confusions = repair::confused_names({{"min", "max"},
                                                  {"toUpperCase", "toLowerCase"},
                                                  {"floor", "ceil"},
                                                  {"equals", "equalsIgnoreCase"},
                                                  {"next", "nextLine"}}),
            .switching = {.closing = R"(
class GraderSwitch {
    static int chosen = Integer.parseInt(System.getenv().getOrDefault("GRADER_EDIT", "0"));
    static int steps = 1000000;
    static void step() { if (--steps < 0) { steps = 1000000; throw new Error("endless"); } }
}
)",
                          .owner = "GraderSwitch"},
            .tries = 3600,
            .build_cost = 700,
            .run_cost = 60};
        std::ranges::copy(repair::typed_confusions("long"), std::back_inserter(made.confusions));
        made.confusions.push_back(
            {R"((\bFileWriter\([^,()\n]+)\))", R"(\1, true))", repair::flaws::overwriting});
        return made;
    }();
    return idioms;
}

}  // namespace grader::languages
