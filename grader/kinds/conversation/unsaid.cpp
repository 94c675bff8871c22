#include "grader/kinds/conversation/unsaid.hpp"

#include <algorithm>

#include "grader/base/pattern.hpp"
#include "grader/check/code/files.hpp"
#include "grader/kinds/conversation/judge/meanings.hpp"
#include "grader/kinds/conversation/judge/shown.hpp"
#include "grader/text/phrases.hpp"

namespace grader::check::conversation {
namespace {

using syntax::Effect;
using syntax::Role;

constexpr std::size_t longest_noted = 20'000;

Contents& printed_by(const Answer& answer) {
    return answer.shared<Contents>("printed", [] { return Contents{}; });
}

syntax::Node statement_of(const syntax::Node& node) {
    return node.enclosing({Role::expression_statement, Role::declaration, Role::return_statement});
}

void add_wording(Contents& words, const syntax::Node& text) {
    std::string wording(text.text());
    for (const syntax::Node& code : text.find({Role::interpolation})) {
        wording = replace_all(wording, code.text(), " ");
    }
    words.add(wording);
    std::erase_if(words.words, [](const std::string& word) { return word.size() <= 2; });
}

/// The words of the texts that it prints or asks with.
const std::set<std::string>& messages_of(const Answer& answer) {
    return answer.shared<std::set<std::string>>("messages", [&] {
        Contents messages;
        for (const SourceFile& file : source_files(answer)) {
            for (const syntax::Node& text : file.outline.tree().root().find({Role::string})) {
                const syntax::Node user = statement_of(text);
                if (user &&
                    (user.is(Role::return_statement) || file.outline.does(Effect::prints, user) ||
                     file.outline.does(Effect::reads_input, user))) {
                    add_wording(messages, text);
                }
            }
        }
        return messages.words;
    });
}

/// Whether nothing follows it but a line's end, as in an error message.
bool is_whole_message(const syntax::Node& text) {
    const syntax::Node user = statement_of(text);
    static const RE2 ending(R"([\s);]*(<<\s*(std::)?endl\s*;)?)");
    return full_match(user.text().substr(text.end() - user.begin()), ending) &&
           text.find({Role::interpolation}).empty() && user.find({Role::string}).size() == 1 &&
           user.is(Role::expression_statement) && !user.child(0).is(Role::assignment);
}

/// The words of the texts that are printed with a value, or stored.
const std::set<std::string>& results_of(const Answer& answer) {
    return answer.shared<std::set<std::string>>("results", [&] {
        static const RE2 file_name(R"(\w\.[a-z]{3,4}\W*$)");
        Contents results;
        for (const SourceFile& file : source_files(answer)) {
            for (const syntax::Node& text : file.outline.tree().root().find({Role::string})) {
                const syntax::Node user = statement_of(text);
                if (user && !syntax::is_docstring(user) && !is_whole_message(text) &&
                    !partial_match(text.text(), file_name) &&
                    !file.outline.does(Effect::reads_input, user)) {
                    add_wording(results, text);
                }
            }
        }
        return results.words;
    });
}

}  // namespace

void note_printed(const Answer& answer, const Played& played) {
    if (!answer.variant().is_try()) {
        printed_by(answer).add(played.text().substr(0, longest_noted));
    }
}

bool has_more_to_say(const Answer& answer) {
    return source_files(answer).empty() ||
           !std::ranges::includes(printed_by(answer).words, messages_of(answer));
}

bool has_given_every_result(const Answer& answer, const Played& played) {
    Contents heard;
    heard.add(played.text().substr(0, longest_noted));
    return !source_files(answer).empty() && std::ranges::includes(heard.words, results_of(answer));
}

bool has_unasked_question(const Answer& answer, const Strings& phrases) {
    const auto is_unasked = [&](const syntax::Node& text) {
        Contents own;
        add_wording(own, text);
        return contains(text.text(), "?") &&
               !std::ranges::includes(printed_by(answer).words, own.words) &&
               std::ranges::any_of(phrases, [&](const std::string& phrase) {
                   return text::mentions(std::string(text.text()), phrase, {}) > 1;
               });
    };
    return std::ranges::any_of(source_files(answer), [&](const SourceFile& file) {
        return std::ranges::any_of(file.outline.tree().root().find({Role::string}), is_unasked);
    });
}

bool has_words_for(const Answer& answer, const std::string& meaning) {
    return answer.shared<bool>("has words for " + meaning, [&] {
        return std::ranges::any_of(source_files(answer), [&](const SourceFile& file) {
            return std::ranges::any_of(
                file.outline.tree().root().find({Role::string}), [&](const syntax::Node& text) {
                    return strength_of(meaning, replace_all(std::string(text.text()), "\\n",
                                                            " ")) == Strength::sure;
                });
        });
    });
}

bool prints_bare_data(const Answer& answer) {
    return std::ranges::any_of(source_files(answer), [](const SourceFile& file) {
        return std::ranges::any_of(file.outline.places(Effect::prints), [](const auto& place) {
            const syntax::Node statement = statement_of(place);
            Contents own;
            for (const syntax::Node& text : statement.find({Role::string})) {
                add_wording(own, text);
            }
            return own.words.empty() &&
                   (!place.is(Role::call) ||
                    !syntax::identifiers(place.part(syntax::Part::arguments)).empty());
        });
    });
}

bool has_printed_a_number(const Answer& answer) {
    return !printed_by(answer).numbers.empty();
}

double share_unsaid(const Answer& answer, const Findings& findings) {
    Contents heard;
    for (const Finding& finding : findings) {
        for (const Utterance& one : finding.evidence.conversation) {
            heard.add(one.typed ? "" : one.text.substr(0, longest_noted));
        }
    }
    const std::set<std::string>& all = messages_of(answer);
    const auto unsaid =
        std::ranges::count_if(all, [&](auto& word) { return !heard.words.contains(word); });
    return all.empty() ? 0 : static_cast<double>(unsaid) / static_cast<double>(all.size());
}

}  // namespace grader::check::conversation
