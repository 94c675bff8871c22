#include "grader/base/encoding.hpp"

#include "tests/support/catch.hpp"

namespace grader::test {

TEST_CASE("text is read the same however it was saved", "[base]") {
    const std::string clean = "print('café')\nprint('£5')\n";
    const std::string encoding = GENERATE("UTF-8", "UTF-16", "UTF-16LE", "UTF-16BE", "CP1252");
    CHECK(decode_text(convert_encoding(clean, "UTF-8", encoding)) == clean);
    CHECK(decode_text("\xEF\xBB\xBFone\r\ntwo\rthree") == "one\ntwo\nthree");
}

TEST_CASE("other scripts are read from their own code pages", "[base]") {
    const auto [clean, encoding] = GENERATE(table<std::string, std::string>({
        {"# Привет, это моя программа\nprint('Введите число')\n", "windows-1251"},
        {"# これは私のプログラムです\nprint('数を入力\\n')\n", "Shift_JIS"},
        {"Όνομα;Βαθμός\nΓιώργος Παπαδόπουλος;\n", "windows-1253"},
    }));
    CHECK(decode_text(convert_encoding(clean, "UTF-8", encoding)) == clean);
}

TEST_CASE("a picture is not text", "[base]") {
    CHECK(detect_encoding(std::string("\x89PNG\r\n\x1a\n\0\0\0\rIHDR", 16)).empty());
}

}  // namespace grader::test
