#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "grader/authoring/variants/model.hpp"
#include "grader/base/lists.hpp"
#include "grader/base/pattern.hpp"
#include "grader/text/word_lists.hpp"

namespace grader::authoring::variants {
namespace {

/// What a string that is shown holds between its quotes. In `plain`, each byte of a value that is
/// filled in is \1, and each byte of an escape is \2, so that no edit can touch either.
struct Message {
    syntax::Node node;
    std::size_t begin = 0;
    std::string text;
    std::string plain;
};

struct Match {
    std::size_t begin = 0;
    std::size_t size = 0;
};

/// Each place where the pattern's first group matches.
std::vector<Match> matches_in(const std::string& text, const std::string& pattern) {
    std::vector<Match> all;
    re2::StringPiece rest(text);
    for (re2::StringPiece found;
         RE2::FindAndConsume(&rest, syntax::compiled(pattern), &found) && !found.empty();) {
        all.push_back({static_cast<std::size_t>(found.data() - text.data()), found.size()});
    }
    return all;
}

std::vector<Message> messages_of(const Model& model) {
    static const RE2 opening(R"re(^([fF$]?)("""|'''|["'`]))re");
    std::vector<Message> all;
    for (const syntax::StringLiteral& literal : syntax::string_literals(model.root())) {
        const syntax::Node& node = literal.node;
        std::string prefix;
        std::string quote;
        if (!partial_match(node.text(), opening, &prefix, &quote) ||
            node.text().size() < prefix.size() + 2 * quote.size() ||
            node.enclosing({syntax::Role::interpolation}) || !model.is_shown(node)) {
            continue;
        }
        Message message{node, node.begin() + prefix.size() + quote.size()};
        message.text =
            model.text().substr(message.begin, node.end() - quote.size() - message.begin);
        message.plain = message.text;
        for (const syntax::Node& code : node.find({syntax::Role::interpolation})) {
            message.plain.replace(code.begin() - message.begin, code.text().size(),
                                  code.text().size(), '\1');
        }
        for (const auto& [pattern, sign] :
             {std::pair(R"((\\(?:\d+\[[\d;]*\w|[xu][[:xdigit:]]+(?:\[[\d;]*\w)?|.)|%n))", '\2'),
              std::pair(R"((\{[^{}]*\}|%(?:\(\w+\))?[-+#0-9.,*]*[hlL]*[a-zA-Z]))", '\1')}) {
            for (const Match& match : matches_in(message.plain, pattern)) {
                message.plain.replace(match.begin, match.size, match.size, sign);
            }
        }
        all.push_back(std::move(message));
    }
    return all;
}

void replace_part(Rewrite& rewrite, const Message& message, Match part, const std::string& text) {
    rewrite.edits.push_back(
        {message.begin + part.begin, message.begin + part.begin + part.size, text});
}

void note_change(Rewrite& rewrite, const std::string& change) {
    if (!is_among(change, rewrite.changes)) {
        rewrite.changes.push_back(change);
    }
}

std::string in_case_of(const std::string& original, std::string text) {
    const bool shouts = original.size() > 1 && std::ranges::none_of(original, ::islower);
    const std::size_t capitals = shouts ? text.size() : std::isupper(original.front()) != 0 ? 1 : 0;
    std::transform(text.begin(), text.begin() + static_cast<std::ptrdiff_t>(capitals), text.begin(),
                   ::toupper);
    return text;
}

class Reworder {
public:
    Reworder(const Model& model, int way) : way_(static_cast<std::size_t>(way)) {
        for (const syntax::StringLiteral& literal : syntax::string_literals(model.root())) {
            data_ += model.is_shown(literal.node) ? "" : lower(literal.text) + "\n";
        }
    }

    Rewrite rewrite;

    bool reword_whole(const Message& message) {
        static const RE2 sentence(R"(([\s\x02]*)([A-Z][A-Za-z ]*[A-Za-z])([?:!.]?)[\s\x02]*)");
        std::string before;
        std::string words;
        std::string stop;
        if (!full_match(message.plain, sentence, &before, &words, &stop) ||
            (stop.empty() && message.node.parent().children().size() > 1)) {
            return false;
        }
        for (const std::string& entry : text::word_list("whole_rewordings")) {
            const Strings ways = split(entry, '/');
            std::string word;
            const bool has_gap = contains(ways[0], "*");
            const std::string pattern = "(?i)" + replace_all(ways[0], "*", R"((\w+))") + "()";
            if (!full_match(words, syntax::compiled(pattern), &word) || !is_free(ways) ||
                (has_gap && stop != "?" && stop != ":")) {
                continue;
            }
            const std::string other = in_case_of(words, replace_all(ways.at(1 + way_), "*", word));
            const bool asks = text::is_listed(lower(split(other, ' ').front()), "question_words");
            const std::string ending = has_gap ? (asks ? "?" : ":") : stop;
            replace_part(rewrite, message, {before.size(), words.size() + stop.size()},
                         other + ending);
            note_change(rewrite, fmt::format(R"("{}{}" for "{}{}")", other, ending, words, stop));
            return true;
        }
        return false;
    }

    void reword_phrases(Message message) {
        for (const std::string& entry : text::word_list("rewordings")) {
            const Strings ways = split(entry, '/');
            for (const Match& match : is_free(ways)
                                          ? matches_in(message.plain, "(?i)\\b(" + ways[0] + ")\\b")
                                          : std::vector<Match>()) {
                const std::string words = message.text.substr(match.begin, match.size);
                const std::string other = in_case_of(words, ways.at(1 + way_));
                replace_part(rewrite, message, match, other);
                note_change(rewrite, fmt::format(R"("{}" for "{}")", other, words));
                message.plain.replace(match.begin, match.size, match.size, '\1');
            }
        }
    }

private:
    /// Words that the program also keeps as data may be ones that the user has to type.
    bool is_free(const Strings& ways) const { return !holds_word(data_, ways.front()); }

    std::size_t way_;
    std::string data_;
};

bool is_prompt(const Model& model, const Message& message) {
    static const RE2 asks(R"([^\x01]*\w[?:] ?)");
    if (!full_match(message.plain, asks)) {
        return false;
    }
    const syntax::Node statement = message.node.enclosing({syntax::Role::statement});
    const std::vector<syntax::Node> siblings = statement.parent().children();
    const auto here = std::ranges::find(siblings, statement);
    const auto reads = [&](const syntax::Node& node) {
        return model.outline().does(syntax::Effect::reads_input, node);
    };
    return statement.find({syntax::Role::string}).size() == 1 &&
           (reads(statement) || (message.text.ends_with(' ') && here + 1 < siblings.end() &&
                                 statement.text().size() < message.text.size() + 30 &&
                                 !here[1].is(syntax::Role::loop) && reads(here[1])));
}

}  // namespace

Rewrite reworded(const Model& model, int way) {
    Reworder reworder(model, way);
    for (const Message& message : messages_of(model)) {
        if (!reworder.reword_whole(message)) {
            reworder.reword_phrases(message);
        }
    }
    return std::move(reworder.rewrite);
}

Rewrite laid_out(const Model& model, int way) {
    Rewrite rewrite;
    for (const Message& message : messages_of(model)) {
        const auto change = [&](const std::string& pattern, const std::string& to,
                                const char* what) {
            for (const Match& match : matches_in(message.plain, pattern)) {
                replace_part(rewrite, message, match, to);
                note_change(rewrite, what);
            }
        };
        if (way == 0) {
            change(R"(([-=_*~]{4,}))", "+--------------+", "other rules");
            change(R"([A-Za-z]( {2,})\S{0,4}\x01)", " ... ", "dots between a label and its value");
            change(R"([A-Za-z](: )\S{0,4}\x01)", " = ", "an equals sign for a colon");
            for (const Match& match : matches_in(message.plain, "([a-z]+)")) {
                const std::string word = message.text.substr(match.begin, match.size);
                // What the user has to type must stay as the prompt shows it.
                const auto literals = syntax::string_literals(model.root());
                if (std::ranges::none_of(literals, [&](const syntax::StringLiteral& one) {
                        return trim(one.text) == word;
                    })) {
                    replace_part(rewrite, message, match, in_case_of("AA", word));
                    note_change(rewrite, "capitals");
                }
            }
        } else if (is_prompt(model, message)) {
            const std::size_t spaces = message.text.ends_with(' ') ? 1 : 0;
            replace_part(rewrite, message, {message.text.size() - spaces, spaces}, "\\n> ");
            note_change(rewrite, "answers typed on the line below their question");
        } else {
            change(R"([A-Za-z](:? {2,}|: )\S{0,4}\x01)", ":\\n  ",
                   "values on the line below their label");
        }
    }
    return rewrite;
}

}  // namespace grader::authoring::variants
