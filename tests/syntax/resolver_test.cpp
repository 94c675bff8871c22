#include "grader/syntax/resolver.hpp"

#include "tests/support/catch.hpp"
#include "tests/support/trees.hpp"

namespace grader::test {
namespace {

using syntax::Closeness;

std::string variables_for(const Strings& wanted, const std::string& code) {
    const syntax::Outline outline(tree_in("python", code));
    const auto merit = [](const syntax::Variable& /*one*/, Closeness close) {
        return static_cast<int>(close);
    };
    Strings names;
    for (const syntax::Variable* found : syntax::resolve(outline.variables(), wanted, merit)) {
        names.push_back(found == nullptr ? "-" : found->name);
    }
    return join(names, " ");
}

std::string subprogram_for(const std::string& name, const std::string& code) {
    const std::vector<syntax::WantedSubprogram> listed{
        {"report_win", {"won"}, {text::reduce("you win")}},
        {"report_loss", {"lost"}, {text::reduce("you lose")}}};
    const syntax::Outline outline(tree_in("python", code));
    const syntax::Subprogram* found = syntax::resolve_subprogram({&outline}, name, listed);
    return found == nullptr ? "-" : found->name;
}

}  // namespace

TEST_CASE("A name is known through its spellings and typos", "[source]") {
    const auto [written, wanted] =
        GENERATE(table<std::string, std::string>({{"Legal", "legal"},
                                                  {"is_legal", "legal"},
                                                  {"isLegal", "legal"},
                                                  {"islegal", "legal"},
                                                  {"check_if_legal", "legal"},
                                                  {"legal_check", "legal"},
                                                  {"leagl", "legal"},
                                                  {"LEGAL", "legal"},
                                                  {"decript_message", "decrypt_message"},
                                                  {"decryptMesage", "decrypt_message"},
                                                  {"decryptmesage", "decrypt_message"},
                                                  {"minimun", "minimum"},
                                                  {"gte_name", "get_name"},
                                                  {"wrong_moves", "wrong_move"},
                                                  {"calculte_avrage", "calculate_average"}}));
    INFO(written);
    CHECK(syntax::same_name(written, wanted));
}

TEST_CASE("Another word is no typo", "[source]") {
    const auto [one, other] =
        GENERATE(table<std::string, std::string>({{"encrypt_message", "decrypt_message"},
                                                  {"encryptmessage", "decrypt_message"},
                                                  {"encodeMessage", "decode_message"},
                                                  {"get_name", "set_name"},
                                                  {"getbalance", "set_balance"},
                                                  {"minimum", "maximum"},
                                                  {"find_minimum_value", "find_maximum_value"},
                                                  {"min_score", "max_score"},
                                                  {"increase_volume", "decrease_volume"},
                                                  {"import_records", "export_records"},
                                                  {"point_x", "point_y"},
                                                  {"player_a_score", "player_b_score"},
                                                  {"first_row", "first_low"},
                                                  {"total_price", "total_prize"},
                                                  {"read_date", "read_data"},
                                                  {"last_item", "list_item"},
                                                  {"illegal", "legal"},
                                                  {"legal2", "legal"},
                                                  {"not_legal", "legal"},
                                                  {"legal_moves", "legal"},
                                                  {"is", "legal"},
                                                  {"goat", "goal"},
                                                  {"riddle_unsolved", "riddle_solved"}}));
    INFO(one << " and " << other);
    CHECK_FALSE(syntax::same_name(one, other));
    CHECK_FALSE(syntax::same_name(other, one));
}

TEST_CASE("Each wanted name gets its closest variable, and no variable serves two", "[source]") {
    CHECK(variables_for({"stock", "till"}, "sto = stock_left = Stock = 0\ntillSum = 0") ==
          "Stock tillSum");
    CHECK(variables_for({"stock", "till"}, "stock_in_till = 0") == "stock_in_till -");
    CHECK(variables_for({"count", "counts"}, "counts = 0") == "- counts");
    CHECK(variables_for({"price"}, "top_prize = 0") == "-");
    CHECK(variables_for({"x"}, "maximum = 0") == "-");
}

TEST_CASE("A flag is not taken for the counter of its plural", "[source]") {
    CHECK(variables_for({"wins"}, "win = 0") == "win");
    CHECK(variables_for({"wins"}, "win = False") == "-");
    CHECK(variables_for({"losses"}, "loss = False\nlosses_so_far = 0") == "losses_so_far");
}

TEST_CASE("A subprogram's words outweigh another name for it, but not its own", "[source]") {
    const std::string loses = "():\n    print('You lose!')\n";
    CHECK(subprogram_for("report_win", "def check_won" + loses) == "-");
    CHECK(subprogram_for("report_loss", "def check_won" + loses) == "check_won");
    CHECK(subprogram_for("report_win", "def report_win" + loses) == "report_win");
    CHECK(subprogram_for("report_win", "def check_won():\n    print('Well done')\n") ==
          "check_won");
    CHECK(subprogram_for("report_win", "def won" + loses + "    print('You win')\n") == "won");
}

}  // namespace grader::test
