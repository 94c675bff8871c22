#include "grader/program/repair/idioms.hpp"

namespace grader::repair {

std::vector<Confusion> confused_names(
    const std::vector<std::pair<std::string, std::string>>& pairs) {
    std::vector<Confusion> all;
    for (const auto& [one, other] : pairs) {
        all.push_back({"\\b" + one + "\\(", other + "(", flaws::call});
        all.push_back({"\\b" + other + "\\(", one + "(", flaws::call});
    }
    return all;
}

std::vector<Confusion> typed_confusions(const std::string& wide) {
    return {{R"(([\w)\]]) */ *([\w(]))", R"(\1 / (double)\2)", flaws::division},
            {R"((?m)^([ \t]+)int( \w+ *[=,;]))", R"(\1double\2)", flaws::type},
            {R"((?m)^([ \t]+)int( \w+ *[=,;]))", "\\1" + wide + "\\2", flaws::type},
            {R"(\belse if\b)", "if", flaws::logic}};
}

}  // namespace grader::repair
