#include "grader/program/repair/idioms.hpp"

#include "grader/languages/common/paths.hpp"
#include "grader/languages/python/python.hpp"

namespace grader::languages {
namespace {

std::vector<repair::Confusion> python_confusions() {
    namespace flaws = repair::flaws;
    std::vector<repair::Confusion> all = repair::confused_names({{"min", "max"},
                                                                 {"upper", "lower"},
                                                                 {"append", "extend"},
                                                                 {"int", "float"},
                                                                 {"int", "round"},
                                                                 {"floor", "ceil"},
                                                                 {"any", "all"},
                                                                 {"pop", "remove"},
                                                                 {"randrange", "randint"},
                                                                 {"keys", "values"}});
    all.insert(all.end(),
               {{R"(([^/])/([^/]))", R"(\1//\2)", flaws::division},
                {"//", "/", flaws::division},
                {R"(\^)", "**", flaws::arithmetic},
                {R"( not in )", " in ", flaws::condition},
                {R"(\b((?:if|while|and|or) [\w\[\]]+) in )", R"(\1 not in )", flaws::condition},
                {R"( is ([^nN]))", R"( == \1)", flaws::comparison},
                {R"(\belif\b)", "if", flaws::logic},
                {R"((?m)= *(input\(.*\))$)", R"(= int(\1))", flaws::type},
                {R"((?m)= *(input\(.*\))$)", R"(= float(\1))", flaws::type},
                {R"(\.(pop|append|remove|index|count)\[([^\[\]\n]*)\])", R"(.\1(\2))", flaws::slip},
                {R"((?m)\.(sort|reverse|lower|upper|strip|copy|pop)$)", R"(.\1())", flaws::slip},
                {R"((?m)(\w+ *\+=) *([\w\[\]]+)$)", R"(\1 [\2])", flaws::part},
                {R"((?m)(\w+) *= *\w+\.(append|extend|sort|reverse|remove|insert)\()", R"(\1.\2()",
                 flaws::slip},
                {R"((?m)\bin (len\(\w+\)|\w+) *:)", R"(in range(\1):)", flaws::loop_range},
                {R"(\bin (\w+) *:)", R"(in \1[:]:)", flaws::loop_range},
                {R"(\bin range\((\w+)\))", R"(in range(len(\1)))", flaws::loop_range},
                {R"(\brange\(([^,\n]+\):))", R"(range(1, \1)", flaws::loop_range},
                {R"((?m)\b(sort|sorted)\((.+)\)$)", R"(\1(\2, reverse=True))", flaws::order},
                {R"(\.sort\(\))", ".sort(reverse=True)", flaws::order},
                {R"((?m)\breturn (\w+)$)", R"(return \1[::-1])", flaws::order},
                {R"((?m)(= *)\(([\w\[\]]+),\)$)", R"(\1\2)", flaws::part},
                {R"((?m)(\w *= *)\(\)$)", R"(\1[])", flaws::type},
                {R"(\blen\((\w+) *([-+]) *(\d+)\))", R"(len(\1) \2 \3)", flaws::slip},
                {R"(\.(?:add|push)\()", ".append(", flaws::call},
                {R"((\w+) *== *(\[\]|\(\)))", R"(len(\1) == 0)", flaws::special_case},
                {R"((\bopen\(.*, *["'])w)", R"(\1a)", flaws::overwriting},
                {R"((?m)^([ \t]+[\w.]+) *= *(\[.+\])$)", R"(\1 += \2)", flaws::overwriting},
                {R"(:\.\df)", ":.2f", flaws::format}});
    return all;
}

}  // namespace

const repair::Idioms& python_idioms() {
    static const repair::Idioms idioms{
        .ending = "",
        .guard = "if TEST: ",
        .negation = "not (TEST)",
        .otherwise = "el",
        .both = "and",
        .own_field = "self.",
        .unknown_name = R"((?:name|variable) '(\w+)' (?:is not defined|where it|referenced))",
        .emptiness = {{".*", "len(NAME) == 0"}},
        .plain_results = {"0", "1", "[]", "\"\"", "False", "True"},
        .long_quotes = {"\"\"\"", "'''"},
        .confusions = python_confusions(),
        .switching = {.opening = "import grader_switch\n",
                      .helpers = {language_asset("python/assets/grader_switch.py")},
                      .owner = "grader_switch",
                      .reads_file = true,
                      .each = "each",
                      .steps_in_call = 500},
        .tries = 1000,
        .build_cost = 5,
        .run_cost = 4,
        .call_cost = 0.06,
        .edit_cost = 0.3,
        .slow_start = R"(\b(?:import|from) (?:random|re|os|datetime|json|csv|string|decimal|)"
                      R"(statistics|collections|typing|dataclasses|enum)\b)",
        .slow_run_cost = 15,
        .runaway = R"(Endless|RecursionError)",
        .runaway_cost = 0.35};
    return idioms;
}

}  // namespace grader::languages
