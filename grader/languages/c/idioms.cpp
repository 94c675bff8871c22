#include "grader/program/repair/idioms.hpp"

#include "grader/languages/c/c.hpp"
#include "grader/languages/common/paths.hpp"

namespace grader::languages {
namespace {

repair::Idioms gcc_idioms(double tries, double build_cost) {
    namespace flaws = repair::flaws;
    repair::Idioms idioms{
        .own_field = "this->",
        .emptiness = {{".*(string|vector).*", "NAME.empty()"}},
        .confusions = repair::confused_names(
            {{"min", "max"}, {"toupper", "tolower"}, {"floor", "ceil"}, {"abs", "fabs"}}),
        .switching = {.opening = "#include \"grader_switch.h\"\n#line 1\n",
                      .helpers = {language_asset("c/assets/grader_switch.h")},
                      .flags = {"-w", "-fmax-errors=0"},
                      .chosen = "grader_chosen",
                      .steps = "grader_steps",
                      .step = "grader_step"},
        .tries = tries,
        .build_cost = build_cost,
        .run_cost = 3,
        .edit_cost = 0.8};
    std::ranges::copy(repair::typed_confusions("long long"), std::back_inserter(idioms.confusions));
    idioms.confusions.insert(
        idioms.confusions.end(),
        {{R"((scanf *\("[^"\n]*"(?: *, *&[^,\n]*)* *, *)(\w))", R"(\1&\2)", flaws::format},
         {R"((printf *\("[^"\n]*"[^&\n]*)&(\w))", R"(\1\2)", flaws::format},
         {R"((scanf *\("[^"\n]*)%c)", R"(\1 %c)", flaws::format},
         {R"((%l?[dfcs]) ?, ?(%l?[dfcs])(?: ?, ?(%l?[dfcs]))?(?: ?, ?(%l?[dfcs]))?("))",
          R"(\1 \2\3\4\5)", flaws::format},
         {R"re((scanf *\("[^"\n]*%l?[dfcs])(?:\\n| )")re", R"(\1")", flaws::format},
         {R"re((printf *\("%\w+)")re", R"(\1 ")", flaws::wording},
         {R"re((printf *\("%\w+)")re", R"(\1\\n")", flaws::wording},
         {R"((\bfopen *\(.*, *")w)", R"(\1a)", flaws::overwriting},
         {R"((\bofstream +\w+ *\([^,()\n]+)\))", R"(\1, std::ios::app))", flaws::overwriting},
         {"%d", "%f", flaws::format},
         {"%d", "%c", flaws::format},
         {"%l?[fc]", "%d", flaws::format},
         {"%f", "%lf", flaws::format},
         {"%lf", "%f", flaws::format},
         {R"(%[\d.]*f)", "%.2f", flaws::format},
         {R"(%[\d.]*f)", "%.3f", flaws::format},
         {R"(%[\d.]*f)", "%.4f", flaws::format},
         {R"(\b(\w+) *\^ *2\b)", R"(\1 * \1)", flaws::arithmetic}});
    return idioms;
}

}  // namespace

const repair::Idioms& c_idioms() {
    static const repair::Idioms idioms = gcc_idioms(2000, 70);
    return idioms;
}

const repair::Idioms& cpp_idioms() {
    static const repair::Idioms idioms = gcc_idioms(4000, 400);
    return idioms;
}

}  // namespace grader::languages
