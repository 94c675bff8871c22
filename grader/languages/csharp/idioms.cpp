#include "grader/program/repair/idioms.hpp"

#include "grader/languages/csharp/csharp.hpp"

namespace grader::languages {

const repair::Idioms& csharp_idioms() {
    static const repair::Idioms idioms = [] {
        repair::Idioms made{.emptiness = {{R"(.*\[\]|[sS]tring)", "NAME.Length == 0"},
                                          {".*List.*", "NAME.Count == 0"}},
                            .checks_flow = true,
                            .confusions = repair::confused_names({{"Min", "Max"},
                                                                  {"ToUpper", "ToLower"},
                                                                  {"Floor", "Ceiling"},
                                                                  {"Write", "WriteLine"}}),
                            .switching = {.closing = R"(
static class GraderSwitch {
    public static int chosen =
        int.Parse(System.Environment.GetEnvironmentVariable("GRADER_EDIT") ?? "0");
    public static int steps = 1000000;
    public static void step() {
        if (--steps < 0) { steps = 1000000; throw new System.TimeoutException(); }
    }
}
)",
                                          .owner = "GraderSwitch"},
                            .tries = 3600,
                            .build_cost = 600,
                            .run_cost = 60};
        std::ranges::copy(repair::typed_confusions("long"), std::back_inserter(made.confusions));
        made.confusions.insert(
            made.confusions.end(),
            {{R"((\bStreamWriter\([^,()\n]+)\))", R"(\1, true))", repair::flaws::overwriting},
             {R"(\bFile\.WriteAll)", "File.AppendAll", repair::flaws::overwriting}});
        return made;
    }();
    return idioms;
}

}  // namespace grader::languages
