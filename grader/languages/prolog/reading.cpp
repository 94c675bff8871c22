#include <re2/re2.h>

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

/// The length of the character code, quoted text or single character that `rest` starts with.
std::size_t code_token_length(std::string_view rest, char before) {
    static const RE2 character(R"(0'(?:\\.|''|.))");
    static const RE2 quoted(R"('(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|`[^`]*`)");
    const bool may_be_code = rest.starts_with("0'") && (before < '0' || before > '9');
    if (!may_be_code && rest.find_first_of("'\"`") != 0) {
        return 1;
    }
    re2::StringPiece piece(rest.data(), rest.size());
    return RE2::Consume(&piece, may_be_code ? character : quoted) ? rest.size() - piece.size() : 1;
}

PrologLine take_apart(std::string_view rest, bool& in_block) {
    PrologLine line;
    while (!rest.empty()) {
        if (in_block) {
            const std::size_t end = rest.find("*/");
            line.comment += rest.substr(0, end);
            in_block = end == std::string_view::npos;
            rest.remove_prefix(in_block ? rest.size() : end + 2);
        } else if (rest.starts_with("/*")) {
            in_block = true;
            rest.remove_prefix(2);
        } else if (rest.starts_with('%')) {
            line.comment += rest;
            break;
        } else {
            const std::size_t length =
                code_token_length(rest, line.code.empty() ? ' ' : line.code.back());
            line.code += rest.substr(0, length);
            rest.remove_prefix(length);
        }
    }
    line.comment.erase(0, line.comment.find_first_not_of("%* \t"));
    line.comment = trim(line.comment);
    return line;
}

std::vector<PrologLine> prolog_lines(std::string_view text) {
    std::vector<PrologLine> lines;
    bool in_block = false;
    for (const std::string& line : lines_of(text)) {
        lines.push_back(take_apart(line, in_block));
    }
    return lines;
}

bool is_pasted(const std::string& code, bool after_pasted) {
    static const RE2 prompt(R"(^(?:\d+ |\| )?\?-)");
    static const RE2 clause(R"(:-|^\s)");
    return RE2::PartialMatch(code, prompt) ||
           (RE2::PartialMatch(code, prose()) && code.find_first_of("'\"") == std::string::npos) ||
           (after_pasted && !RE2::PartialMatch(code, clause));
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
    return RE2::PartialMatch(line, code);
}

bool reads_as_prolog(std::string_view text) {
    static const RE2 clause(
        R"(^\s*(?:[a-z]\w*(?:\(.*\))?\s*(?::-|-->)|:-\s*\w|[a-z]\w*\(.*\)\s*\.\s*$))");
    static const RE2 quoted(R"('[^']*'|"[^"]*")");
    int clauses = 0;
    int sentences = 0;
    for (PrologLine& line : prolog_lines(text)) {
        RE2::GlobalReplace(&line.code, quoted, "");
        if (RE2::PartialMatch(line.code, prose())) {
            ++sentences;
        } else if (RE2::PartialMatch(line.code, clause)) {
            ++clauses;
        }
    }
    return clauses >= 2 && clauses > sentences;
}

}  // namespace grader::languages
