#include "grader/store/lineage.hpp"

#include "grader/base/text.hpp"
#include "tests/support/catch.hpp"

namespace grader::test {
namespace {

/// "a=Adds b=Loops" is one section of two criteria.
Scheme scheme_listing(const std::string& criteria) {
    Scheme scheme{.id = "sheet", .version = criteria, .sections = {{"all", "All"}}};
    for (const std::string& one : split(criteria, ' ')) {
        scheme.sections[0].criteria.push_back({split(one, '=')[0], split(one, '=')[1], 1});
    }
    return scheme;
}

std::string fate_of(const store::Descent& descent) {
    return join(descent.heirs, ",") + (descent.plain ? "" : "?");
}

}  // namespace

TEST_CASE("a criterion is known by its title, then by its id, and is never guessed", "[store]") {
    const auto [today, fate] = GENERATE(table<std::string, std::string>({
        {"a=Adds b=Loops c=Ends", "b"},
        {"a=Adds x=LOOPS c=Ends", "x"},
        {"a=Adds b=Repeats c=Ends", "b"},
        {"a=New b=Adds c=Loops d=Ends", "c"},
        {"a=Loops b=Adds c=Ends", "a"},
        {"a=Adds b=Ends", "?"},
        {"x=Sums y=Repeats c=Ends", "y?"},
        {"a=Adds x=Starts y=Repeats c=Ends", "x,y?"},
    }));
    CHECK(fate_of(store::descents(scheme_listing("a=Adds b=Loops c=Ends"), scheme_listing(today))
                      .at("b")) == fate);
}

TEST_CASE("a criterion is followed through each edit", "[store]") {
    std::vector versions{scheme_listing("a=Adds"), scheme_listing("x=Adds"),
                         scheme_listing("x=Sums")};
    store::Lineage lineage(versions.back(), [&] { return versions; });
    CHECK(fate_of(lineage.descent_of("a=Adds", "a")) == "x");
    CHECK(lineage.descent_of("a=Adds", "a").title == "Adds");
}

}  // namespace grader::test
