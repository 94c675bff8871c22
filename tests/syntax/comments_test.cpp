#include "grader/base/text.hpp"
#include "grader/syntax/outline.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/trees.hpp"

namespace grader::test {
namespace {

/// For each comment, what it describes or why it does not count.
std::string comments_in(const std::string& code, const std::string& language = "python") {
    const syntax::Outline outline(tree_in(language, code));
    const Strings kinds = {"other", "header", "dead", "boilerplate", "unattached"};
    Strings all;
    for (const syntax::Comment& comment : outline.comments()) {
        const bool named =
            comment.describes != nullptr && comment.kind == syntax::Comment::Kind::meaningful;
        all.push_back(comment.in_main ? "main"
                                      : (named ? comment.describes->name
                                               : kinds.at(static_cast<std::size_t>(comment.kind))));
    }
    return join(all, " ");
}

}  // namespace

TEST_CASE("A comment's words say what kind it is", "[source]") {
    const auto kind = [](const std::string& words) {
        return comments_in("a = 0\n# " + words + "\nb = 1\n");
    };
    for (const char* words : {"variables",
                              "main loop",
                              "0 = here, 1 = there",
                              "if the shop is shut, say so",
                              "return trip",
                              "check for a win",
                              "return True if it is lost",
                              "end the game",
                              "end of game check",
                              "for each item",
                              "call show() after the move",
                              "stock (global)",
                              "Step 2: ask the user",
                              "while the game is going:",
                              "print the menu",
                              "go back 1 way",
                              "True = lost, False = still going",
                              "this is where you type in",
                              "player has not won yet",
                              "end game",
                              "you may 2 times",
                              "items go from side A to side B",
                              "if 2 items are left",
                              "import the coins"}) {
        INFO(words);
        CHECK(kind(words) == "main");
    }
    for (const char* words :
         {"print('hi there')", "x = 1", "if x == 1 and y == 2:", "else:", "show()", "return True",
          "while True:", "word = input(\"Pick one: \")", "print (x)", "x += 1",
          "def show():", "if done: break"}) {
        INFO(words);
        CHECK(kind(words) == "dead");
    }
    for (const char* words :
         {"Name: A Pupil", "12/03/2024", "14th March", "-------",
          "==== Main program ====", "Subprograms", "shop.py", "Task 3", "by A Pupil"}) {
        INFO(words);
        CHECK(kind(words) == "header");
    }
    for (const char* words :
         {"TODO: the loop", "didnt finish", "ran out of time", "i dont know how to do this"}) {
        INFO(words);
        CHECK(kind(words) == "unattached");
    }
    CHECK(comments_in("a = 0;\n// let b = c\nb = 1;\n", "javascript") == "dead");
    CHECK(kind("TIP To run code, press the button") == "boilerplate");
    CHECK(kind("tip is a tenth of the bill") == "main");
    CHECK(kind("end if") == "boilerplate");
    CHECK(kind("Press the green button in the gutter to run the script.") == "boilerplate");
}

TEST_CASE("A title is told from a first comment", "[source]") {
    CHECK(comments_in("# Sweet shop\nstock = 0\n") == "header");
    CHECK(comments_in("# A Pupil\n# Sweet shop\n\n# the till\ntill = 0\n") == "header main");
    CHECK(comments_in("# Sweet shop\n# set up the variables\nstock = 0\n") == "main");
    CHECK(comments_in("\"\"\"This program asks for sweets.\"\"\"\nstock = 0\n") == "header");
    CHECK(comments_in("# Sweet shop\n# The player must find what to buy, and say when\n# they have "
                      "had enough.\n\nstock = 0\n") == "header");
    CHECK(comments_in("# for the pauses\nimport time\n") == "header");
    CHECK(comments_in("# Sweet shop\ndef show():\n    print(1)\n") == "header");
    CHECK(comments_in("import time\n# the till\ntill = 0\n") == "main");
}

TEST_CASE("A comment belongs to the code that it describes", "[source]") {
    CHECK(comments_in(R"(x = 0
# one
# and more of one

def one():
    print(1)
def two():  # says two
    print(2)
def three():
    """Says three."""
    # prints it
    print(3)
def four():
    print(4)
    # that said four
def five():
    print(5)
# ask them
x = input()  # their answer
)") == "one two three four main main");
    CHECK(comments_in(R"(#include <iostream>
// shows it
void show();
int main() { // starts here
    /* say hello */
    show();
    // then check for a win
    return 0;
} // main
void show() { std::cout << "// no comment"; }
)",
                      "cpp") == "show main main unattached header");
    CHECK(comments_in(R"(/** The sweet shop, which shows its stock. */
class Shop {
    /**
     * @param args the command line arguments
     */
    public static void main(String[] args) {
        // TODO code application logic here
        show();
    }
    /** Lists the stock. */
    @Deprecated
    static void show() { System.out.println(1); }
})",
                      "java") == "header boilerplate boilerplate show");
}

TEST_CASE("The subprogram that runs the dialogue is the main program", "[source]") {
    CHECK(comments_in(R"(def ask():
    # get a word
    return input()
def show():
    print(1)
def play():
    # keep going
    while ask():
        show()
play()
)") == "ask main");
}

TEST_CASE("Instructions pasted as comments describe nothing", "[source]") {
    CHECK(comments_in("x = 0\n\n# Ask for a coin.\n\n# Show the stock.\n# Then stop.\n") ==
          "unattached unattached");
    CHECK(comments_in("# Shows the stock.\ndef show():\n    # List each sweet.\n    pass\n") ==
          "unattached unattached");
    CHECK(comments_in("x = 0\n# Ask for a coin.\n#coin = input()\n\n# Show the stock.\npass\n") ==
          "unattached unattached");
    CHECK(comments_in(
              "x = 0\n# Define a subprogram called show that takes no parameters.\nprint(1)\n") ==
          "unattached");
}

}  // namespace grader::test
