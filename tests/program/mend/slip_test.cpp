#include "grader/program/mend/slip.hpp"

#include "tests/support/short_rubric.hpp"

namespace grader::test {

TEST_CASE("A rubric can charge only a kind of slip that there is", "[mend]") {
    const Workspace space;
    space.write("r.yaml", R"(format: 1
id: shop
total: 1
mend: {charge: {missing_colon: a, local_cpy: a}}
sections: [{id: all, criteria: [{id: a, marks: 1, stdout: tea}]}]
)");
    const Finished run = space.grader({"verify", "r.yaml"});
    CHECK(run.status == 2);
    CHECK_THAT(run.err, Has("r.yaml:4:"));
    CHECK_THAT(run.err, Has("unknown kind of slip `local_cpy`; did you mean `local_copy`?"));
    CHECK_THAT(run.err, !Has("missing_colon"));
}

TEST_CASE("A rubric says how many faulty lines are still slips", "[mend]") {
    const Strings checks{"dialogue: [number: 1]", "dialogue: [number: 2]"};
    const std::string code = "print(1\nprint(2\n";
    CHECK_THAT(ShortRubric(checks, "mend: {at_most: 2}").verdicts("a.py", code).at(0),
               Has("lost") && Has("The slip costs this mark only"));
    CHECK_THAT(ShortRubric(checks, "mend: {at_most: 1}").attempt("a.py", code).out,
               Has("marked for what it plainly means"));
    CHECK_THAT(ShortRubric(checks, "mend: {at_most: 21}").attempt("a.py", code).err,
               Has("`at_most` must be from 0 to 20"));
}

TEST_CASE("The schema and the manual list every kind of slip", "[mend]") {
    for (const char* path : {"rubrics/schema/rubric.schema.json", "docs/rubric/source.md"}) {
        const std::string text = read_file(source_path(path));
        for (const std::string_view kind : mend::slip_kinds) {
            INFO(path << " lacks " << kind);
            CHECK(contains(text, kind));
        }
    }
}

}  // namespace grader::test
