#include "tests/faults/one_criterion.hpp"

namespace grader::test {

TEST_CASE("workers, locale and time zone change no result", "[faults][sameness]") {
    const Workspace space;
    space.write("rubric.yaml", replace_all(rubric_of_criteria({"dialogue: [send: '5', number: 2.5]",
                                                               "stdin: '1', stdout: 'É 0.5'"}),
                                           "marks: 1", "marks: 1.0"));
    space.write("class/Zoë.py", "print('é', int(input()) / 2)");
    space.write("class/chance.py", "import random\nprint(random.random(), {'a', 'b', 'c', 'd'})");
    space.write("class/local.py",
                "import locale, time\nlocale.setlocale(locale.LC_ALL, '')\n"
                "print(locale.str(int(input()) / 2), time.ctime(0))");
    // Few machines have a locale with a decimal comma installed.
    fs::create_directory(space.path("locales"));
    space.run({"localedef", "-i", "de_DE", "-f", "ISO-8859-1", space.path("locales/de_DE")});
    const std::string locales = "LOCPATH=" + space.path("locales");
    REQUIRE(space.run({"env", locales, "LC_ALL=de_DE", "locale", "decimal_point"}).out == ",\n");

    const auto results = [&](const std::string& locale, const std::string& zone,
                             const char* workers) {
        const Finished marked =
            space.run({"env", locales, "LC_ALL=" + locale, "TZ=" + zone, program_path(), "mark",
                       ".", "class", "-o", locale, "-j", workers});
        CHECK(marked.status == 0);
        return space.read(locale + "/results.json") + space.read(locale + "/marks.csv");
    };
    const std::string first = results("C", "UTC", "1");
    CHECK_THAT(first, Has(R"("name":"Zoë","status":"marked","total":2,)"));
    CHECK(results("de_DE", "EAST-13", "16") == first);
}

}  // namespace grader::test
