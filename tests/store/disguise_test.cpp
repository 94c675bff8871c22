#include "grader/store/disguise.hpp"

#include "tests/support/catch.hpp"

namespace grader::test {

TEST_CASE("one word of a name is hidden, unless it is the program's own word", "[store]") {
    const auto [name, real, shown] = GENERATE(table<std::string, std::string, std::string>({
        {"Zoë Ash", "# by Zoë\nprint('ZOE’s game')", "# by Anonymous\nprint('Anonymous’s game')"},
        {"Zoë Ash", R"(zoe_score = "hi\nash")", R"(Anonymous_score = "hi\nAnonymous")"},
        {"Zoë Ash", "flash ashes éash or Zoëa", "flash ashes éash or Zoëa"},
        {"alice", "Alice wrote this", "Anonymous wrote this"},
        {"Max Li", "max = Math.Max(li) // Max", "max = Math.Max(li) // Anonymous"},
        {"Max Li", "Li wins", "Anonymous wins"},
        {"Ann Swan", "The Swan is here, says Ann", "The Swan is here, says Anonymous"},
        {"李明", "# 李明", "# Anonymous"},
    }));
    const store::Names names({"104", name}, {.title = "Feed the swan"});
    CHECK(names.hidden(real + " = 104") == shown + " = 104");
}

TEST_CASE("a name is hidden when it is joined to other letters", "[store]") {
    const auto [real, shown] = GENERATE(table<std::string, std::string>({
        {"ZoesGame zoegame byzoe zoesgame",
         "AnonymoussGame Anonymousgame byAnonymous Anonymoussgame"},
        {"def priyaturn(): xxPRIYAxx", "def Anonymousturn(): xxAnonymousxx"},
        {"zoeash ash_zoe zash ZoeAsh99", "Anonymous Anonymous Anonymous Anonymous99"},
        {"O'Brien obrien McDonald mcdonalds", "Anonymous Anonymous Anonymous Anonymouss"},
        {"will swan, WillSwan; it will", "Anonymous, Anonymous; it will"},
        {"id=u1234567x mail p.nair@", "id=Anonymousx mail Anonymous@"},
        {R"(C:\Users\tom\a)", R"(C:\Users\Anonymous\a)"},
        {"我是李明的 ИРИНЫ ирина", "我是Anonymous的 ИРИНЫ Anonymous"},
        {"filename numeric custom bottom 1234567", "filename numeric custom bottom 1234567"},
        {"a\xff\xe2 Zoe\u0308", "a\xff\xe2 Anonymous"},
    }));
    const store::Names names({"Zoë Ash", "Priya Nair", "p.nair@school.example", "Lena O'Brien",
                              "Eric McDonald", "Will Swan", "u1234567", "Tom", "李明", "Ирина"},
                             {.title = "Feed the swan"});
    CHECK(names.hidden(real) == shown);
}

TEST_CASE("a file that is named for anyone is renamed, however short the name", "[store]") {
    const Strings paths{"by.priya/main.py", "li2.py", "ligame.py", "notes.txt"};
    const store::Disguise disguise(
        {.id = "104", .name = "Bo Li"}, paths,
        std::make_shared<const store::Names>(Strings{"Bo Li", "Priya Nair"}));
    Strings shown;
    for (const std::string& path : paths) {
        shown.push_back(disguise.path(path));
    }
    CHECK(shown == Strings{"anon1/main.py", "anon2.py", "anon3.py", "notes.txt"});
    CHECK(disguise.text("File \"ligame.py\", line 2") == "File \"anon3.py\", line 2");
}

}  // namespace grader::test
