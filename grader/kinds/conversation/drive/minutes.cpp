#include "grader/kinds/conversation/drive/minutes.hpp"

#include "grader/base/lists.hpp"
#include "grader/base/unicode.hpp"
#include "grader/check/wording.hpp"
#include "grader/text/phrases.hpp"

namespace grader::check::conversation {
namespace {

void add_lines(std::string& text, std::string_view more) {
    text += text.empty() || more.empty() || text.ends_with('\n') ? "" : "\n";
    text += more;
}

/// Where the lines start that end `text` and are all among `heading`.
std::size_t start_of_heading(std::string_view text, const Strings& heading) {
    std::size_t start = text.size();
    while (start > 1) {
        const std::size_t above = text.rfind('\n', start - 2) + 1;
        const std::string line(text.substr(above, start - above - 1));
        if (!is_among(line, heading) && !text::words_of(line).empty()) {
            break;
        }
        start = above;
    }
    return start;
}

}  // namespace

void Minutes::add(const std::string& screen, std::size_t question_begin) {
    if (played.exchanges.empty()) {
        add_lines(played.opening, screen);
        return;
    }
    Exchange& last = played.exchanges.back();
    add_lines(last.reply, screen);
    const std::string_view said = std::string_view(screen).substr(0, question_begin);
    add_lines(last.said, trim(said).empty() ? "" : said);
}

void Minutes::add_asking(const std::string& screen, const text::Question& question,
                         const Input& input, bool uses_menu) {
    const auto [first, is_new] = first_asked_.try_emplace(
        input.name,
        FirstAsked{question.request, question.above, screen.substr(question.menu_begin)});
    std::size_t begin = question.request_begin;
    const bool has_heading = question.in_full() != question.request;
    const std::size_t heading =
        has_heading ? screen.rfind(question.above.front(), std::min(begin, question.menu_begin))
                    : std::string::npos;
    if (uses_menu && (is_new || question.menu_begin < screen.size())) {
        begin = std::min(begin, question.menu_begin);
        if (!is_new) {
            // A reply such as "0 found" may look like one more entry.
            const std::string& menu = first->second.menu;
            if (!menu.empty() && screen.ends_with(menu)) {
                begin = std::max(begin, screen.size() - menu.size());
            }
            begin = start_of_heading(screen.substr(0, begin), first->second.heading);
        }
    } else if (!is_new && !played.exchanges.empty() &&
               played.exchanges.back().input == input.name) {
        // A prompt in new words may be the reply too: "Too low, try again:".
        const std::string& usual = first->second.request;
        if (text::wording_of(usual) != text::wording_of(question.request)) {
            const std::size_t at = usual.empty() ? std::string::npos : screen.rfind(usual);
            begin = at != std::string::npos && at >= question.line_begin ? at : screen.size();
        }
    }
    // Above a menu of actions, a new line is a reply whatever its mark: "Eh? Pick a letter".
    if (heading != std::string::npos && contains(question.above.front(), "?") &&
        (!input.is_menu || is_among(question.above.front(), first->second.heading))) {
        begin = std::min(begin, heading);
    }
    add(screen, begin);
}

void Minutes::doubt(const std::string& what_was_unknown, const std::string& question) {
    const std::string gap =
        "But the grader did not know " + what_was_unknown + " " +
        (trim(question).empty() ? "a prompt with no words" : in_quotes(question)) +
        ", so your teacher will look.";
    if (!is_among(gap, played.gaps)) {
        played.gaps.push_back(gap);
        // Later questions may have come only of a wrong reply to this one.
        if (played.gaps.size() == 1 && !text::words_of(question).empty()) {
            played.unknown_prompts.push_back(
                {Unknown::Kind::prompt, shorten(valid_utf8(question), 200)});
        }
    }
}

}  // namespace grader::check::conversation
