#include <array>

#include "tests/program/mend/mending.hpp"

namespace grader::test {

TEST_CASE("One faulty line of Python is mended", "[mend]") {
    // The line as written, as mended, and the kind of slip.
    const std::vector<std::array<std::string, 3>> headers = {
        {"elif a == 1", "elif a == 1:", "missing_colon"},
        {"elif a == 1;  # why", "elif a == 1:  # why", "missing_colon"},
        {"elif a = 1 and f(k=2):", "elif a == 1 and f(k=2):", "assignment_in_condition"},
        {"else if a == 1:", "elif a == 1:", "else_if"},
        {"elseif a == 1:", "elif a == 1:", "else_if"},
        {"else a == 1:", "elif a == 1:", "else_if"},
        {"Elif a = 1 then", "elif a == 1:", "wrong_capitals"},
        {"Else:", "else:", "wrong_capitals"},
        {"elif a == 1 && b == '&&':", "elif a == 1 and b == '&&':", "foreign_operator"},
        {"elif a == \"x and b == \"y\":", "elif a == \"x\" and b == \"y\":", "missing_quote"},
        {"elif (a == 1 and b == 2:", "elif (a == 1 and b == 2):", "missing_bracket"},
        {"elif a => 1:", "elif a >= 1:", "comparison_sign"},
        {"  else:", "else:", "wrong_indent"},
        {"def show:", "def show():", "function_header"},
    };
    const std::vector<std::array<std::string, 3>> statements = {
        {"print(\"Tea, please.)", "print(\"Tea, please.\")", "missing_quote"},
        {"print(Tea, please.\")", "print(\"Tea, please.\")", "missing_quote"},
        {"print(\"Tea')", "print(\"Tea\")", "missing_quote"},
        {"print(Tea for two)", "print(\"Tea for two\")", "missing_quote"},
        {"print('it's tea')", "print('it\\'s tea')", "apostrophe"},
        {"print(“Tea”)", "print(\"Tea\")", "curly_quotes"},
        {"print \"Tea\"", "print(\"Tea\")", "missing_bracket"},
        {"a = input(\"Which? \".lower()", "a = input(\"Which? \").lower()", "missing_bracket"},
        {"a = input(\"Which? ).lower()", "a = input(\"Which? \").lower()", "missing_quote"},
        {"print(a))", "print(a)", "spare_bracket"},
        {"print(\"Tea\" a)", "print(\"Tea\", a)", "missing_comma"},
        {"a = [1, 2)", "a = [1, 2]", "wrong_bracket"},
        {"a = 1 and b = 1", "a = 1; b = 1", "joined_assignments"},
        {"a++", "a += 1", "foreign_operator"},
        {"break", "exit()", "nothing_to_leave"},
        {"  a = 2", "a = 2", "wrong_indent"},
    };
    Mending mending("python");
    const auto check = [&](const std::string& above, const std::array<std::string, 3>& slip,
                           const std::string& below) {
        INFO(slip[0]);
        const mend::Mended mended = mending(above + slip[0] + below);
        CHECK(mended.copy.sources().main().content == above + slip[1] + below);
        CHECK(mended.kinds() == Strings{slip[2]});
    };
    for (const auto& slip : headers) {
        check("a = 1\nif a == 0:\n    b = 1\n", slip, "\n    b = 2\nprint(b)\n");
    }
    for (const auto& slip : statements) {
        check("a = 1\nif a == 1:\n    b = 1\n    ", slip, "\n    b = 2\nprint(b)\n");
    }
}

TEST_CASE("A mend says where it was made and why", "[mend]") {
    const mend::Mended mended =
        Mending("python")("x = {\n  'a': 1\n  'b': 2,\n}\ndef show()\n    print(x)\nshow()\n");
    REQUIRE(mended.mends.size() == 2);
    CHECK(mended.mends[0].after == "  'a': 1,");
    const mend::Mend& colon = mended.mends[1];
    CHECK((colon.line == 5 && colon.syntax && colon.header));
    CHECK(colon.before == "def show()");
    CHECK_THAT(colon.explanation, Has("colon"));
}

TEST_CASE("Faulty lines are counted, and prose is past mending", "[mend]") {
    Mending mending("python");
    const std::string three = "if 1\n    print(1)\nif 2\n    print(2)\nprint(3\n";
    CHECK(mending(three).faulty_lines() == 3);
    CHECK(mending(three).kinds() == Strings{"missing_colon", "missing_bracket"});
    const mend::Mended four = mending(three + "print 4\n");
    CHECK(four.faulty_lines() == 4);
    CHECK(mending.output_of(four.copy) == "1 2 3 4");

    const std::string prose = "if 1\n    then we ask them what they want\n";
    const mend::Mended hopeless = mending(prose);
    CHECK(hopeless.copy.sources().main().content == prose);
    CHECK(hopeless.mends.empty());
}

TEST_CASE("A faulty line can be knocked out, or its neighbours", "[mend]") {
    Mending mending("python");
    const mend::Mended mended =
        mending("print(1\nif 1 = 1:\n    print(2)\nn = 3\nwhile n < 5\n    print(n)\n    n += 1\n");
    CHECK(mending.output_of(mended.copy) == "1 2 3 4");
    CHECK(mending.output_of(mended.without("missing_bracket")) == "2 3 4");
    CHECK(mending.output_of(mended.without("assignment_in_condition")) == "1 3 4");
    CHECK(mending.output_of(mended.without("missing_colon")) == "1 2 3");
    const auto neighbours = mended.knock_outs("assignment_in_condition");
    REQUIRE(neighbours.size() == 5);
    CHECK(mending.output_of(neighbours[1]) == "1 3 4");
    CHECK(mending.output_of(neighbours[2]) == "2 3 4");
}

TEST_CASE("Slips in C and C++ are mended", "[mend]") {
    Mending mending(GENERATE("c", "cpp"));
    const mend::Mended mended = mending(in_c(R"(  int n = 0;
  while (n < 2 {
    if (n == 1) {
      puts("one");
    printf("%d\n", n++);
  }
  puts("end")
)"));
    CHECK(mended.kinds() == Strings{"missing_bracket", "missing_brace", "missing_semicolon"});
    CHECK(mending.output_of(mended.copy) == "0 one 1 end");
    CHECK(mending.output_of(mended.without("missing_bracket")) == "0 end");
    CHECK(mending.output_of(mended.without("missing_semicolon")) == "0 one 1");
}

TEST_CASE("A C++ function that is called above its definition is declared", "[mend]") {
    Mending mending("cpp");
    const mend::Mended mended =
        mending(in_c("  show(1);\n") + "void show(int n)\n{ printf(\"%d\", n); }\n");
    CHECK(mended.kinds() == Strings{"used_before_defined"});
    CHECK(mending.output_of(mended.copy) == "1");
}

TEST_CASE("A name that one line misspells is mended, but not one never declared", "[mend]") {
    Mending mending("c");
    const auto showing = [](const std::string& name) {
        return in_c("  int bestScore = 7, num1 = 1;\n  printf(\"%d\", " + name + ");\n");
    };
    for (const std::string name : {"best_score", "bestScor"}) {
        const mend::Mended mended = mending(showing(name));
        CHECK(mended.kinds() == Strings{"misspelt_name"});
        CHECK(mending.output_of(mended.copy) == "7");
    }
    CHECK(mending(showing("num2")).kinds().empty());
}

TEST_CASE("A missing `<<` after text is put in", "[mend]") {
    Mending mending("cpp");
    const mend::Mended mended =
        mending(in_c("  int n = 2;\n  std::cout << \"has \" n;\n", "#include <iostream>\n"));
    CHECK(mended.kinds() == Strings{"stream_arrows"});
    CHECK(mending.output_of(mended.copy) == "has 2");
}

TEST_CASE("A missing `new`, or `+` beside text, is put in", "[mend]") {
    Mending mending("java");
    const mend::Mended mended = mending(in_java(R"(    int n = 2;
    String text = "has " + n " left";
    if (n < 0) throw IllegalStateException(text);
    System.out.println(text);
)"));
    CHECK(mended.kinds() == Strings{"missing_comma", "missing_new"});
    CHECK(mending.output_of(mended.copy) == "has 2 left");
}

TEST_CASE("Slips in Java are mended", "[mend]") {
    Mending mending("java");
    const mend::Mended mended = mending(in_java(R"(    String word;
    word = new Scanner(System.in).nextLine()
    if (stock = 0) system.out.println(word + "!");
)",
                                                "  static int stock;\n"));
    CHECK(mended.kinds() == Strings{"missing_import", "missing_semicolon", "wrong_capitals"});
    CHECK(mending.output_of(mended.copy) == "tea!");
    CHECK(mending.output_of(mended.without("missing_semicolon")) == "!");
}

TEST_CASE("Slips in C# are mended, and a repeated == is one", "[mend]") {
    Mending mending("csharp");
    const mend::Mended mended = mending(in_csharp(R"(    stock == 1;
    stock == stock + 1;
    stock == stock + 1;
    for (int n = 0; n < 2; n++) Console.Writeline(stock + n);
)",
                                                  "  int stock;\n"));
    CHECK(mended.faulty_lines() == 3);
    CHECK(mending.output_of(mended.copy) == "3 4");
    CHECK(mending.output_of(mended.without("comparison_for_assignment")) == "0 1");
    CHECK(mending.output_of(mended.without("wrong_capitals")).empty());
}

}  // namespace grader::test
