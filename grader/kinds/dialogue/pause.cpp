#include "grader/kinds/dialogue/pause.hpp"

#include <re2/re2.h>

#include "grader/base/text.hpp"

namespace grader::check {
namespace {

/// The last line that has a letter or a digit, and where it starts.
std::pair<std::string, std::size_t> last_worded_line(const std::string& lowered) {
    const std::size_t last = lowered.find_last_of("abcdefghijklmnopqrstuvwxyz0123456789");
    if (last == std::string::npos) {
        return {"", 0};
    }
    const std::size_t start = lowered.rfind('\n', last) + 1;
    return {lowered.substr(start, lowered.find('\n', last) - start), start};
}

/// "Type a name and", "Name (", "What is your name?"
bool asks_for_data(const std::string& words) {
    static const RE2 request(
        R"(\b(type|enter|choose|select|pick|write|give|guess)\s+[^\s.,!]|\binput (an?|the|your)\b|)"
        R"(\b(what|which|who|how)\b.*\?|\bor\W*$|\w[:?]?\s*[(\[]\s*$)");
    return RE2::PartialMatch(words, request);
}

}  // namespace

std::optional<Pause> pause_at_end(const std::string& text) {
    static const RE2 prompt(
        R"((.*?)(\b(?:press|hit|push|tap)\W+(?:the\W+)?(?:enter|return|any\s*key|a key)\b)"
        R"((?:\W+or\W+(?:enter|return|any key))?|^\W*(?:enter|return)\W+to\b)(.*))");
    static const RE2 offers_more(
        R"(\b(or|after|otherwise|else|default)\b|[.,;]\s*(type|enter|choose|\S+ to)\s)");
    static const RE2 goes_on(R"(\b(continue|proceed|go on|carry on|back|return|menu|again)\b)");
    static const RE2 chooses(
        R"(\b(quit|exit|close|end|stop|finish|finished|done|skip|cancel|keep|accept|use|none)\b)");
    static const RE2 joined(R"(\b(and|then)\W*$)");
    static const RE2 earlier_sentences(R"(^.*[.!]\s)");
    const std::string lowered = lower(text);
    const auto [line, start] = last_worded_line(lowered);
    std::string before;
    std::string key;
    std::string after;
    if (!RE2::FullMatch(line, prompt, &before, &key, &after) ||
        RE2::PartialMatch(after, offers_more)) {
        return std::nullopt;
    }
    const Pause pause{start + before.size(), RE2::PartialMatch(after, chooses)};
    if (RE2::PartialMatch(after, goes_on)) {
        // What came before may be a complaint: "Enter 1 to 5. Press Enter to continue."
        RE2::Replace(&before, earlier_sentences, "");
        static const RE2 bracket(R"([(\[]\s*$)");
        if (!contains(before, ":")) {
            RE2::Replace(&before, bracket, "");
        }
        return asks_for_data(before) ? std::nullopt : std::optional(pause);
    }
    if (asks_for_data(before) || RE2::PartialMatch(before, joined) ||
        asks_for_data(last_worded_line(lowered.substr(0, start)).first)) {
        return std::nullopt;
    }
    return pause;
}

}  // namespace grader::check
