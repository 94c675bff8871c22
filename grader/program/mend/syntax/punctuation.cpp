#include <algorithm>

#include "grader/base/pattern.hpp"
#include "grader/base/text.hpp"
#include "grader/program/mend/repairs.hpp"

namespace grader::mend {

Drafts Repairs::with_ending(const Draft& draft, const std::string& mask,
                            const std::string& next) const {
    static const RE2 header(R"(^(\}\s*)?(else\s*)?((if|for|foreach|while|switch)\s*\(.*\))?$)");
    static const RE2 label(R"((case\s[^:]*?|default);?)");
    const Slip slip{"missing_semicolon", "A statement must end with a semicolon (`;`)."};
    const std::string& code = draft.code;
    const std::string bare = code.substr(0, code.size() - 1);
    Drafts drafts;
    if (full_match(mask, label)) {
        drafts.push_back(draft.then((mask.ends_with(';') ? bare : code) + ":",
                                    {"missing_colon", "A `case` must end with a colon (`:`)."}));
    } else if (mask.ends_with(");") && next.starts_with('{')) {
        drafts.push_back(draft.then(bare, stray_semicolon()));
    } else if (mask.ends_with(':') || mask.ends_with(',')) {
        drafts.push_back(draft.then(bare + ";", slip));
    } else if (!mask.ends_with(';') && !mask.ends_with('{') && !next.starts_with('{')) {
        // `if (x) f()` needs one; after `if (x)`, one would build and be wrong.
        static const RE2 has_statement(R"(\)\s*\w|^(\}\s*)?while)");
        if (!full_match(mask, header) || partial_match(mask, has_statement)) {
            drafts.push_back(draft.then(code + ";", slip));
        }
    }
    static const RE2 early(R"(\)\s*;(\s*\{))");
    static const RE2 statement_end(R"(^(.*[\w"')+\]])\s+[\w}].*)");
    if (const std::string open = rewritten(code, traits_, early, ")\\1"); open != code) {
        drafts.push_back(draft.then(open, stray_semicolon()));
    }
    // Several statements may share the line.
    std::string head = mask;
    while (mask.find_first_of(";}") != std::string::npos &&
           full_match(std::string(head), statement_end, &head)) {
        drafts.push_back(draft.then(std::string(code).insert(head.size(), ";"), slip));
    }
    return drafts;
}

Draft Repairs::with_comparisons_mended(const Draft& draft, const std::string& mask) const {
    static const RE2 test(R"(^(\}\s*)?(else\s+)?(if|while)\s*\()");
    static const RE2 stores_a_result(R"(^\(\w+\s*=\s*[\w.]+\()");
    if (partial_match(mask, test)) {
        return with_equals_doubled(draft, mask, ')', [&](std::size_t open) {
            return partial_match(mask.substr(open), stores_a_result);
        });
    }
    static const RE2 statement(R"(^((?:\w+ )?[\w.\[\]]+\s*)==([^=&|?]*;)$)");
    const std::string code = rewritten(draft.code, traits_, statement, "\\1=\\2");
    return code == draft.code || mask.starts_with("return ")
               ? draft
               : draft.then(code, comparison_for_assignment());
}

Draft with_equals_doubled(const Draft& draft, const std::string& mask, char end,
                          const std::function<bool(std::size_t)>& may_assign) {
    std::vector<syntax::Edit> edits;
    std::vector<bool> allowed;
    for (std::size_t at = 1; at < mask.size(); ++at) {
        if (mask[at] == '(') {
            allowed.push_back(may_assign(at));
        } else if (mask[at] == ')' && !allowed.empty()) {
            allowed.pop_back();
        }
        if (allowed.empty() && mask[at] == end) {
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

Drafts with_separator(const Draft& draft, const Traits& traits) {
    const RE2 bare_words(R"(\b()" + traits.text_calls + R"()\s*\((\pL+,? [\pL ,.!?:]+)\))");
    static const RE2 operand_end(R"([\w"')\]]$)");
    static const RE2 operand_start(R"(^\s*["'\w])");
    const std::string& code = draft.code;
    Drafts drafts = {draft};
    if (const std::string quoted = rewritten(code, traits, bare_words, "\\1(\"\\2\")");
        quoted != code) {
        drafts.push_back(draft.then(quoted, {"missing_quote", "Text goes in quotation marks."}));
    }
    const std::string mask = masked(code, traits).mask;
    const auto& [context, own_sign] = traits.separator;
    const bool joins_text = contains(mask, "\"") && contains(mask, trim(own_sign));
    const std::string sign =
        !context.empty() && (contains(mask, context) || joins_text) ? own_sign : ",";
    const Slip slip{"missing_comma",
                    "Two values side by side need `" + std::string(trim(sign)) + "` between them."};
    for (std::size_t at = 1; at <= mask.size(); ++at) {
        const bool last = at == mask.size();
        if ((last ? sign == "," : partial_match(mask.substr(at), operand_start)) &&
            partial_match(mask.substr(at - 1, 1), operand_end) &&
            !(is_word_byte(mask[at - 1]) && is_word_byte(mask[at]))) {
            drafts.push_back(draft.then(std::string(code).insert(at, sign), slip));
        }
    }
    return drafts;
}

}  // namespace grader::mend
