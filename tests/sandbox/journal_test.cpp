#include "grader/sandbox/journal.hpp"

#include "grader/sandbox/sandbox.hpp"
#include "tests/support/catch.hpp"

namespace grader::test {
namespace {

/// Adds up what it is given. Its name, which it says each turn, differs each time that it starts.
sandbox::Run named_adder() {
    return {.command = {"/bin/sh", "-c", R"(name=$(od -An -N8 -tx8 /dev/urandom); sum=0
                                            while echo $sum $name; do read n; sum=$((sum + n)); done)"},
            .repeatable = true};
}

std::string adder_name(const sandbox::Turn& turn) {
    return turn.output.substr(turn.output.find(' '));
}

}  // namespace

TEST_CASE("a repeatable run is made in earnest only for what is new", "[sandbox]") {
    sandbox::Sandbox box;
    const std::string name = adder_name(box.start(named_adder()));
    CHECK(box.reply({"1"}).output == "1" + name);

    CHECK(box.start(named_adder()).output == "0" + name);
    CHECK(box.reply({"1"}).output == "1" + name);
    CHECK(box.reply({"2"}).output == "3" + name);

    box.start(named_adder());
    box.reply({"1"});
    const sandbox::Turn other_way = box.reply({"10"});
    CHECK(other_way.output.starts_with("11 "));
    CHECK(adder_name(other_way) != name);

    sandbox::Run plain = named_adder();
    plain.repeatable = false;
    CHECK(adder_name(box.start(plain)) != name);
    CHECK(box.reply({"7"}).output.starts_with("7 "));

    box.start(named_adder());
    box.reply({"1"});
    box.reply({"10"});
    CHECK(box.reply({"100"}).output.starts_with("111 "));
}

TEST_CASE("a saved journal answers only for the very same run", "[sandbox]") {
    sandbox::Sandbox first;
    const std::string opening = first.start(named_adder()).output;
    sandbox::Sandbox second;
    second.journal().load(first.journal().saved());
    CHECK(second.start(named_adder()).output == opening);
    CHECK_FALSE(second.journal().has_grown());

    sandbox::Run changed = named_adder();
    SECTION("a file") {
        changed.files.push_back({"data.txt", "1"});
    }
    SECTION("a limit") {
        changed.limits.cpu_seconds += 1;
    }
    SECTION("an argument") {
        changed.command.emplace_back("more");
    }
    CHECK(second.start(changed).output != opening);
}

}  // namespace grader::test
