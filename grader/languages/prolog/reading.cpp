
#include <utility>

#include "grader/base/pattern.hpp"
#include "grader/languages/prolog/harness.hpp"

namespace grader::languages {
namespace {

/// One line of a Prolog file, taken apart.
struct PrologLine {
    std::string code;
    std::string comment;  ///< Without the marks that make it one.
};

const RE2& prose() {
    static const RE2 five_words(R"([A-Za-z]{2,},?(?: [A-Za-z]+,?){4,})");
    return five_words;
}

std::vector<PrologLine> prolog_lines(std::string_view text) {
    std::vector<PrologLine> lines(1);
    const auto add = [&](std::string_view piece, std::string PrologLine::*part) {
        for (const std::string& line : split(piece, '\n')) {
            lines.back().*part += line;
            lines.emplace_back();
        }
        lines.pop_back();
    };
    const char* done = text.data();
    for (const syntax::Lexeme& lexeme : PrologQueries().lexemes(text)) {
        if (lexeme.kind == syntax::Lexeme::Kind::comment) {
            std::string_view body = lexeme.written;
            add({std::exchange(done, body.data() + body.size()), body.data()}, &PrologLine::code);
            body.remove_suffix(body.starts_with('/') && body.substr(2).ends_with("*/") ? 2 : 0);
            add(body.substr(1), &PrologLine::comment);
        }
    }
    add({done, text.data() + text.size()}, &PrologLine::code);
    for (PrologLine& line : lines) {
        line.comment.erase(0, line.comment.find_first_not_of("%* \t"));
    }
    return lines;
}

bool is_pasted(const std::string& code, bool after_pasted) {
    static const RE2 prompt(R"(^(?:\d+ |\| )?\?-)");
    static const RE2 clause(R"(:-|^\s)");
    return partial_match(code, prompt) ||
           (partial_match(code, prose()) && code.find_first_of("'\"") == std::string::npos) ||
           (after_pasted && !partial_match(code, clause));
}

}  // namespace

std::vector<Remark> PrologQueries::comments(const File& file) const {
    std::vector<Remark> remarks;
    int number = 0;
    bool pasted = false;
    for (const PrologLine& line : prolog_lines(file.content)) {
        pasted = !trim(line.code).empty() && is_pasted(line.code, pasted);
        remarks.push_back({file.path, ++number, (pasted ? line.code + " " : "") + line.comment});
    }
    return remarks;
}

bool PrologQueries::is_code(const std::string& line) const {
    static const RE2 code(
        R"(^[a-z]\w*(?:\(.*\))?\s*:-|^(?:\\\+ *)?[a-z]\w*\(.*\)[,.]$|^[A-Z]\w* = )"
        R"(|^(?:\d+ |\| )?\?-|^(?:true|false)\W*$)");
    return partial_match(line, code);
}

bool reads_as_prolog(std::string_view text) {
    static const RE2 clause(
        R"(^\s*(?:[a-z]\w*(?:\(.*\))?\s*(?::-|-->)|:-\s*\w|[a-z]\w*\(.*\)\s*\.\s*$))");
    static const RE2 quoted(R"('[^']*'|"[^"]*")");
    int clauses = 0;
    int sentences = 0;
    for (PrologLine& line : prolog_lines(text)) {
        RE2::GlobalReplace(&line.code, quoted, "");
        if (partial_match(line.code, prose())) {
            ++sentences;
        } else if (partial_match(line.code, clause)) {
            ++clauses;
        }
    }
    return clauses >= 2 && clauses > sentences;
}

}  // namespace grader::languages
