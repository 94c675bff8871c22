#include <algorithm>

#include "grader/base/text.hpp"
#include "grader/program/mend/syntax/candidate.hpp"

namespace grader::mend {
namespace {

Drafts with_python_ending(const Draft& draft, const std::string& mask) {
    static const RE2 header(
        R"(^(if|elif|else|while|for|def|class|try|except|finally|with|match|case)\b)");
    const std::string& code = draft.code;
    const std::string bare = code.substr(0, code.size() - 1);
    if (!RE2::PartialMatch(mask, header)) {
        return mask.ends_with(':') || mask.ends_with('.')
                   ? Drafts{draft.then(
                         bare, {"stray_mark", "The last mark on this line does not belong there."})}
                   : Drafts{};
    }
    const Slip slip{"missing_colon", "A line that starts a block must end with a colon (`:`)."};
    if (mask.ends_with(':')) {
        return {};
    }
    Drafts drafts = {draft.then((mask.ends_with(';') ? bare : code) + ":", slip)};
    for (std::size_t at = mask.find(' '); at != std::string::npos; at = mask.find(' ', at + 1)) {
        drafts.push_back(draft.then(std::string(code).insert(at, ":"), slip));
    }
    return drafts;
}

Drafts with_braces_ending(const Draft& draft, const std::string& mask, const std::string& next) {
    static const RE2 header(R"(^(\}\s*)?(else\s*)?((if|for|foreach|while|switch)\s*\(.*\))?$)");
    static const RE2 label(R"((case\s[^:]*?|default);?)");
    const Slip slip{"missing_semicolon", "A statement must end with a semicolon (`;`)."};
    const std::string& code = draft.code;
    const std::string bare = code.substr(0, code.size() - 1);
    Drafts drafts;
    if (RE2::FullMatch(mask, label)) {
        drafts.push_back(draft.then((mask.ends_with(';') ? bare : code) + ":",
                                    {"missing_colon", "A `case` must end with a colon (`:`)."}));
    } else if (mask.ends_with(");") && next.starts_with('{')) {
        drafts.push_back(draft.then(bare, stray_semicolon()));
    } else if (mask.ends_with(':') || mask.ends_with(',')) {
        drafts.push_back(draft.then(bare + ";", slip));
    } else if (!mask.ends_with(';') && !mask.ends_with('{') && !next.starts_with('{')) {
        // `if (x) f()` needs one; after `if (x)`, one would build and be wrong.
        static const RE2 has_statement(R"(\)\s*\w|^(\}\s*)?while)");
        if (!RE2::FullMatch(mask, header) || RE2::PartialMatch(mask, has_statement)) {
            drafts.push_back(draft.then(code + ";", slip));
        }
    }
    static const RE2 early(R"(\)\s*;(\s*\{))");
    static const RE2 statement_end(R"(^(.*[\w"')+\]])\s+[\w}].*)");
    if (const std::string open = rewritten(code, Grammar::cpp, early, ")\\1"); open != code) {
        drafts.push_back(draft.then(open, stray_semicolon()));
    }
    // Several statements may share the line.
    std::string head = mask;
    while (mask.find_first_of(";}") != std::string::npos &&
           RE2::FullMatch(std::string(head), statement_end, &head)) {
        drafts.push_back(draft.then(std::string(code).insert(head.size(), ";"), slip));
    }
    return drafts;
}

/// Whether the bracket at `open` starts a call's arguments, or an assignment that is meant.
bool allows_assignment(const std::string& mask, std::size_t open, Grammar grammar) {
    static const RE2 callee(R"(\w$)");
    static const RE2 keyword(R"(\b(if|elif|while|and|or|not|return)$)");
    static const RE2 stores_a_result(R"(^\(\w+\s*=\s*[\w.]+\()");
    const std::string before = mask.substr(0, open);
    return grammar == Grammar::python
               ? RE2::PartialMatch(before, callee) && !RE2::PartialMatch(before, keyword)
               : RE2::PartialMatch(mask.substr(open), stores_a_result);
}

}  // namespace

Draft with_comparisons_mended(const Draft& draft, Grammar grammar) {
    static const RE2 python_test(R"(^(if|elif|while|return|assert)\b)");
    static const RE2 braces_test(R"(^(\}\s*)?(else\s+)?(if|while)\s*\()");
    const bool python = grammar == Grammar::python;
    const std::string mask = masked(draft.code, grammar).mask;
    if (!RE2::PartialMatch(mask, python ? python_test : braces_test)) {
        static const RE2 statement(
            R"(^((?:(?:int|bool|boolean|[sS]tring) )?[\w.\[\]]+\s*)==([^=&|?]*;)$)");
        const std::string code =
            python ? draft.code : rewritten(draft.code, grammar, statement, "\\1=\\2");
        return code == draft.code ? draft : draft.then(code, comparison_for_assignment());
    }
    std::vector<syntax::Edit> edits;
    std::vector<bool> allowed;
    for (std::size_t at = 1; at < mask.size(); ++at) {
        if (mask[at] == '(') {
            allowed.push_back(allows_assignment(mask, at, grammar));
        } else if (mask[at] == ')' && !allowed.empty()) {
            allowed.pop_back();
        }
        if (allowed.empty() && mask[at] == (python ? ':' : ')')) {
            break;
        }
        if (mask[at] == '=' && mask[at + 1] != '=' && mask[at + 1] != '>' &&
            std::string_view("=!<>:+-*/%").find(mask[at - 1]) == std::string_view::npos &&
            (allowed.empty() || !allowed.back())) {
            edits.push_back({at, at, "="});
        }
    }
    return edits.empty()
               ? draft
               : draft.then(syntax::apply_edits(draft.code, edits), assignment_in_condition());
}

Drafts with_ending(const Draft& draft, const Listing& listing, int index) {
    const std::string mask = masked(draft.code, listing.grammar()).mask;
    Drafts drafts;
    if (!trim(mask).empty()) {
        drafts = listing.grammar() == Grammar::python
                     ? with_python_ending(draft, mask)
                     : with_braces_ending(draft, mask, listing[listing.neighbour(index, 1)].mask);
    }
    drafts.insert(drafts.begin(), draft);
    return drafts;
}

Drafts with_separator(const Draft& draft, Grammar grammar) {
    static const RE2 bare_words(R"(\b(print|input|println|WriteLine)\s*\((\pL+,? [\pL ,.!?:]+)\))");
    static const RE2 operand_end(R"([\w"')\]]$)");
    static const RE2 operand_start(R"(^\s*["'\w])");
    const std::string& code = draft.code;
    Drafts drafts = {draft};
    if (const std::string quoted = rewritten(code, grammar, bare_words, "\\1(\"\\2\")");
        quoted != code) {
        drafts.push_back(draft.then(quoted, {"missing_quote", "Text goes in quotation marks."}));
    }
    const std::string mask = masked(code, grammar).mask;
    const bool joins = grammar != Grammar::python && grammar != Grammar::cpp &&
                       (contains(mask, "print") || contains(mask, "Write"));
    const std::string sign = contains(mask, "<<") ? " << " : (joins ? " + " : ",");
    const Slip slip{"missing_comma",
                    "Two values side by side need `" + std::string(trim(sign)) + "` between them."};
    for (std::size_t at = 1; at <= mask.size(); ++at) {
        const bool last = at == mask.size();
        if ((last ? sign == "," : RE2::PartialMatch(mask.substr(at), operand_start)) &&
            RE2::PartialMatch(mask.substr(at - 1, 1), operand_end) &&
            !(is_word_byte(mask[at - 1]) && is_word_byte(mask[at]))) {
            drafts.push_back(draft.then(std::string(code).insert(at, sign), slip));
        }
    }
    return drafts;
}

}  // namespace grader::mend
