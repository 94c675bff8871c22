#include "grader/report/pages/highlight.hpp"

#include "grader/base/text.hpp"
#include "tests/support/catch.hpp"

namespace grader::test {

TEST_CASE("Code is coloured in the language that its file's name gives", "[language]") {
    const auto [path, code, coloured] = GENERATE(table<std::string, std::string, std::string>({
        {"a.py", "if x == 'if': y = 2  # so", "keyword if|string 'if'|number 2|comment # so"},
        {"a.h", "int n = 'c';", "keyword int|string 'c'"},
        {"a.cs", "class A { string s = null; }", "keyword class|keyword string|keyword null"},
        {"a.pl", "p('a', 1) :- !. % so", "string 'a'|number 1|keyword :-|keyword !|comment % so"},
        {"a.txt", "if 1", ""},
    }));
    Strings spans;
    for (const report::Span& span : report::highlight(code, path, "")) {
        spans.push_back(std::string(span.kind) + " " +
                        code.substr(span.begin, span.end - span.begin));
    }
    CHECK(join(spans, "|") == coloured);
}

}  // namespace grader::test
