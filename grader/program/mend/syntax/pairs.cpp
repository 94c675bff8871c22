#include <algorithm>

#include "grader/base/pattern.hpp"
#include "grader/base/text.hpp"
#include "grader/program/mend/repairs.hpp"

namespace grader::mend {
namespace {

constexpr std::string_view opening_brackets = "([{";
constexpr std::string_view closing_brackets = ")]}";

std::string inserted(std::string code, std::size_t at, std::string_view text) {
    return code.insert(at, text);
}

std::string replaced(std::string code, std::size_t at, std::string_view text) {
    return code.replace(at, 1, text);
}

Draft with_plain_quotes(const Draft& draft, const Traits& traits) {
    static const RE2 curly("[“”‘’\u00a0]");
    if (!partial_match(masked(draft.code, traits).mask, curly) &&
        masked(draft.code, traits).unclosed == 0) {
        return draft;
    }
    std::string code = replace_all(replace_all(draft.code, "“", "\""), "”", "\"");
    for (const std::string_view mark : {"‘", "’"}) {
        code = rewritten(code, traits, RE2(piece_of(mark)), "'");
    }
    code = replace_all(code, "\u00a0", " ");
    if (contains(draft.code, "‘") && masked(code, traits).unclosed > 0) {
        code = replace_all(code, "’", "'");
    }
    return code == draft.code
               ? draft
               : draft.then(code, {"curly_quotes",
                                   "A word processor's curly quotes and spaces are not code: type "
                                   "plain ones in their place."});
}

/// Whether this starts with a comma and then a value: a call, an item, or a name that other lines
/// use, standing alone.
bool goes_on_with_a_value(const std::string& rest, const CodeLines& listing) {
    static const RE2 value(R"(^, ?([A-Za-z_]\w*)(?:([\[(]|\.\w)|\s*[,)]|\s*[-+*/%] ))");
    std::string name;
    std::string opener;
    if (!partial_match(rest, value, &name, &opener)) {
        return false;
    }
    const RE2 use("\\b" + name + "\\b");
    for (int index = 0; opener.empty() && index < listing.size(); ++index) {
        if (partial_match(listing[index].mask, use)) {
            return true;
        }
    }
    return !opener.empty();
}

/// Where the string that opens at `open` may have been meant to close.
std::vector<std::size_t> closing_places(const std::string& code, std::size_t open,
                                        const CodeLines& listing) {
    static const RE2 compared(R"(([=!]=|case|\[|equals\w*\()\s*$)");
    static const RE2 after_text(R"(^(\)|\]|\}|; *\}| : | ?<<| ?\+| ?\* ?\d))");
    static const RE2 after_word(R"(^( and | or | ?&&| ?\|\||[:,)\]]))");
    const bool short_one = partial_match(code.substr(0, open), compared);
    std::vector<std::size_t> places;
    // Prose has no comma after a space or a colon, so one there starts the next argument.
    for (std::size_t at = open + 2; at < code.size(); ++at) {
        if (code[at] == ',' && (code[at - 1] == ' ' || code[at - 1] == ':' ||
                                goes_on_with_a_value(code.substr(at), listing))) {
            places.push_back(at);
        }
    }
    for (const RE2* follower : {short_one ? &after_word : &after_text, &after_word}) {
        for (std::size_t at = open + 1; at < code.size(); ++at) {
            if (partial_match(std::string_view(code).substr(at), *follower) &&
                balance(code.substr(open, at - open), "(", ")") == 0) {
                places.push_back(at);
            }
        }
        places.push_back(code.size() - (code.ends_with(';') && open + 1 < code.size() ? 1 : 0));
    }
    return places;
}

/// Where a string that closes at `close` may have been meant to open.
std::vector<std::size_t> opening_places(const std::string& code, std::size_t close) {
    static const RE2 before_text(R"((\(|== ?|= |<< ?|\+ ?|, |\[|\{| [?:] |case )$)");
    std::vector<std::size_t> places;
    for (std::size_t at = 1; at < close; ++at) {
        if (code[at] != ' ' && partial_match(code.substr(0, at), before_text)) {
            places.push_back(at);
        }
    }
    // What is compared is short, and what is printed is long.
    if (contains(code.substr(0, close), "==") || contains(code.substr(0, close), "equals")) {
        std::ranges::reverse(places);
    }
    return places;
}

/// Where a word or a sign ends, from the right.
std::vector<std::size_t> token_ends(const std::string& mask) {
    std::vector<std::size_t> ends;
    for (std::size_t at = mask.size(); at > 0; --at) {
        const bool within =
            at < mask.size() && (mask[at] == filler || mask[at - 1] == filler ||
                                 (is_word_byte(mask[at]) && is_word_byte(mask[at - 1])));
        if (!within && mask[at - 1] != ' ') {
            ends.push_back(at);
        }
    }
    return ends;
}

Drafts with_closers(const Draft& draft, const std::string& mask, const std::string& closers) {
    const Slip slip{"missing_bracket", "A bracket is opened on this line and never closed."};
    std::vector<std::size_t> places = token_ends(mask);
    // In `input("?".lower()` and `equals("a" && b)`, the call ends with its text.
    static const RE2 call_with_text(
        R"(^(.*\w\(["']\x01*["'])(?:\.(?i:lower|upper|strip|to)|\s*(?:&&|\|\||and\b|or\b)))");
    std::string head;
    if (partial_match(mask, call_with_text, &head)) {
        places.insert(places.begin(), head.size());
    }
    Drafts drafts;
    for (const std::size_t at : places) {
        if (std::string_view(":;{").find(mask[at - 1]) == std::string_view::npos) {
            drafts.push_back(draft.then(inserted(draft.code, at, closers), slip));
        }
    }
    return drafts;
}

Drafts with_spare_closer_mended(const Draft& draft, const std::string& mask, std::size_t spare,
                                const Traits& traits) {
    const char opener = opening_brackets[closing_brackets.find(mask[spare])];
    Drafts removals;
    for (std::size_t at = spare + 1; at-- > 0;) {
        if (mask[at] == mask[spare]) {
            removals.push_back(draft.then(replaced(draft.code, at, ""),
                                          {"spare_bracket", "This line has a bracket too many."}));
        }
    }
    Drafts openings;
    for (std::size_t at = 1; at <= spare; ++at) {
        if (is_word_byte(mask[at - 1]) && !is_word_byte(mask[at])) {
            openings.push_back(draft.then(
                inserted(draft.code, at, std::string(1, opener)),
                {"missing_bracket", "A bracket is closed on this line but never opened."}));
        }
    }
    // `void show)` and `show);` have lost the first half of an empty pair.
    const RE2 empty_pair("^((" + traits.declaring_words + R"(|static|public|private) )*[\w.]+\))");
    if (partial_match(mask, empty_pair)) {
        std::ranges::reverse(openings);
    }
    if (mask.find(opener) == std::string::npos) {
        std::swap(removals, openings);
    }
    std::ranges::move(openings, std::back_inserter(removals));
    return removals;
}

}  // namespace

Drafts with_quotes_closed(const Draft& given, const CodeLines& listing) {
    const Traits& traits = listing.traits();
    const Draft draft = with_plain_quotes(given, traits);
    const std::string& code = draft.code;
    const Masked lexed = masked(code, traits);
    if (lexed.unclosed == 0 || contains(code, R"(""")") || contains(code, "'''")) {
        return {draft};
    }
    const Slip slip{"missing_quote",
                    "Text needs the same quotation mark at its start and its end."};
    Drafts drafts;
    const auto offer = [&](std::string mended, const Slip& why) {
        if (masked(mended, traits).unclosed == 0) {
            drafts.push_back(draft.then(std::move(mended), why));
        }
    };
    const std::size_t first = lexed.quotes.front();
    if (code[first] == '\'') {
        static const RE2 apostrophe(R"((\pL)'(s|t|re|ve|ll|m|d)\b)");
        std::string escaped = code.substr(first);
        RE2::GlobalReplace(&escaped, apostrophe, R"(\1\\'\2)");
        offer(code.substr(0, first) + escaped,
              {"apostrophe", "An apostrophe ends text in single quotes. Use double quotes here."});
    }
    for (const std::size_t open : lexed.quotes) {
        const std::string quote(1, code[open]);
        const std::size_t other = code.find_first_of("\"'", open + 1);
        if (other != std::string::npos && code[other] != code[open] &&
            !is_word_byte(code[other + 1])) {
            offer(replaced(code, other, quote), slip);
        }
        // A quotation mark straight after a word or a full stop was meant to close.
        const RE2 opens(R"((^|[(\[{=,+<]\s*| [?:] |\b(in|case|return|or|and)\s*|": )" +
                        (traits.string_prefix.empty() ? "" : "|" + traits.string_prefix) + ")$");
        if (partial_match(code.substr(0, open), opens)) {
            for (const std::size_t at : closing_places(code, open, listing)) {
                offer(inserted(code, at, quote), slip);
            }
            continue;
        }
        for (const std::size_t at : opening_places(code, open)) {
            offer(inserted(code, at, quote), slip);
        }
    }
    return drafts;
}

Drafts with_brackets_paired(const Draft& draft, const Traits& traits, std::size_t kinds) {
    const std::string mask = masked(draft.code, traits).mask;
    std::string closers;
    Drafts drafts;
    for (std::size_t at = 0; at < mask.size() && drafts.empty(); ++at) {
        if (const std::size_t kind = opening_brackets.find(mask[at]); kind < kinds) {
            closers.insert(0, 1, closing_brackets[kind]);
        } else if (closing_brackets.find(mask[at]) >= kinds) {
            continue;
        } else if (closers.empty()) {
            drafts = with_spare_closer_mended(draft, mask, at, traits);
        } else if (closers.front() == mask[at]) {
            closers.erase(0, 1);
        } else {
            const std::string wanted = closers.substr(0, 1);
            drafts = with_closers(draft, mask, wanted);
            drafts.push_back(draft.then(replaced(draft.code, at, wanted),
                                        {"wrong_bracket", "These brackets are not a pair."}));
            std::ranges::move(with_spare_closer_mended(draft, mask, at, traits),
                              std::back_inserter(drafts));
        }
    }
    if (drafts.empty() && !closers.empty()) {
        drafts = with_closers(draft, mask, closers);
    }
    // The statement may rightly go on over several lines.
    drafts.insert(drafts.begin(), draft);
    return drafts;
}

}  // namespace grader::mend
