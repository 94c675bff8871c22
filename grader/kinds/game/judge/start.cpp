#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>

#include "grader/check/wording.hpp"
#include "grader/kinds/game/judge/findings.hpp"
#include "grader/kinds/game/judge/judge.hpp"
#include "grader/text/word_lists.hpp"

namespace grader::check::game {
namespace {

/// The opening text without its questions and displays.
std::string statements_in(const std::string& opening, const Facts& facts) {
    static const RE2 question(R"([^.!\n]*(\?|\bor\b)[^.!\n]*)");
    std::string statements;
    for (const std::string& line : lines_of(opening)) {
        const std::string heading = line.substr(0, line.find(':'));
        const bool is_display = text::words_of(heading).size() <= 7 &&
                                (facts.has_a_label(heading) || facts.is_a_list(line));
        statements += is_display ? "" : line + "\n";
    }
    RE2::GlobalReplace(&statements, question, " ");
    return statements;
}

/// How many of the message's words a line has, in any order.
long words_shared(const std::string& line, const Fact& message, const Facts& facts) {
    const Strings words = text::words_of(line);
    return std::ranges::count_if(message.wordings.front(), [&](const std::string& word) {
        return facts.vocabulary.holds(words, {word}, 0) == text::Likeness::yes;
    });
}

/// A line as long as the message, with half of its words, may say the same.
std::string line_on_the_subject(const std::string& statements, const Fact& message,
                                const Facts& facts) {
    const Strings& wanted = message.wordings.front();
    for (const std::string& line : lines_of(statements)) {
        if (2 * words_shared(line, message, facts) >= std::ssize(wanted) &&
            text::words_of(line).size() >= wanted.size()) {
            return std::string(trim(line));
        }
    }
    return "";
}

/// Whether more than half are in sentences that are no title or welcome.
bool retells(std::string line, const Fact& message, const Facts& facts) {
    static const RE2 title(text::with_word_lists(R"((?i)[^.!]*\b{title_words}\b[^.!]*)"));
    RE2::GlobalReplace(&line, title, "");
    return 2 * words_shared(line, message, facts) > std::ssize(message.wordings.front());
}

}  // namespace

Finding opens_with(const Observations& seen, const Fact& message) {
    const std::string absent =
        fmt::format("At the start, your program should say {}", in_quotes(message.example));
    const std::vector<Code::String> strings = seen.strings_for(message);
    if (seen.obstacle) {
        const bool plainly_written = std::ranges::any_of(strings, [&](const Code::String& string) {
            return seen.facts.says(message, string.text) == text::Likeness::yes;
        });
        // In code too broken to parse, the words may be there with no quotes round them.
        const bool in_the_text =
            seen.facts.says(message, lines_of(seen.code.garbled)) != text::Likeness::no;
        return seen.obstacle->is_no() && plainly_written
                   ? Finding::yes()
                   : by_reading(seen, in_the_text || !strings.empty(), absent);
    }
    Evidence evidence{absent, seen.opening.conversation, message.example};
    evidence.tells_expected = true;
    const std::string statements = statements_in(seen.opening.text, seen.facts);
    const std::string own = line_on_the_subject(statements, message, seen.facts);
    switch (std::max(seen.facts.says(message, statements),
                     own.empty() ? text::Likeness::no : text::Likeness::near)) {
    case text::Likeness::yes:
        return Finding::yes({.conversation = evidence.conversation});
    case text::Likeness::near:
        evidence.seen = own.empty() ? seen.facts.nearest_line(message, statements) : own;
        if (retells(own, message, seen.facts)) {
            return ruled(seen.rules.rulings.own_opening,
                         Finding::no(Proof::run(Driven::as_meant), evidence));
        }
        evidence.message += " Your teacher will decide whether your own words say the same.";
        evidence.unknowns = {{Unknown::Kind::fact, evidence.seen, message.name}};
        return Finding::cannot_tell(evidence);
    default:
        return (seen.opening.mishap || seen.driven == Driven::by_guess) && !strings.empty()
                   ? by_reading(seen, true)
                   : Finding::no(Proof::run(Driven::as_meant), evidence);
    }
}

Finding asks_for_a_choice(const Observations& seen) {
    const Code& code = seen.code;
    if (seen.asks && !code.is_on_topic) {
        return ruled(seen.rules.rulings.another_task,
                     Finding::no(code.absence,
                                 {"Your program asks for something, but it is not this game."}));
    }
    if (seen.asks) {
        // However it reads, a program whose state follows the choice has kept it.
        return code.stores_input ||
                       std::ranges::any_of(seen.played(),
                                           [](const GameTurn* turn) {
                                               return turn->moved() && turn->move->path.size() == 1;
                                           })
                   ? Finding::yes({.conversation = seen.opening.conversation})
                   : Finding::no(code.absence, {"Your program asks for a choice, but does not keep "
                                                "the answer in a variable."});
    }
    if (code.stores_input && code.is_readable && seen.obstacle && seen.obstacle->is_no()) {
        return Finding::yes();
    }
    return by_reading(seen,
                      (code.stores_input || !code.garbled.empty()) &&
                          std::ranges::none_of(seen.opening.conversation, &Utterance::typed),
                      "Your program never asks for a choice.");
}

Finding starts_with_integers(const Observations& seen) {
    const Code& code = seen.code;
    const std::string wanted = seen.rules.describe(seen.model.start);
    if (code.lacks_integers && code.has_logic && code.is_on_topic && seen.asks) {
        return Finding::no(
            code.absence,
            {"Your program does not keep its state in integers. It should start with " + wanted +
             "."});
    }
    const Strings& absent = code.absent_variables;
    if (!absent.empty() && absent.size() < seen.rules.variables.size() &&
        seen.driven == Driven::as_meant && std::ranges::none_of(seen.played(), &GameTurn::moved) &&
        seen.played().size() <= seen.rules.choices.size()) {
        return Finding::no(code.absence, {fmt::format("There is no variable for {}. Start with {}.",
                                                      in_words(absent), wanted)});
    }
    if (code.variables.empty() ||
        std::ranges::any_of(code.variables, [](const auto& one) { return !one.start; })) {
        return by_reading(seen, (code.has_logic && code.is_on_topic) || !code.variables.empty(),
                          "Your program should start with " + wanted + ".");
    }
    for (std::size_t index = 0; index < code.variables.size(); ++index) {
        const Code::Variable& variable = code.variables[index];
        if (const std::string start = std::to_string(seen.model.start[index]);
            spelled(variable.start) != start) {
            return Finding::no(
                Proof::quoted_line(),
                {.message = fmt::format("`{}` starts as {}; it should be the integer {}.",
                                        variable.name, spelled(variable.start), start),
                 .source = variable.line});
        }
    }
    return Finding::yes({.source = code.variables.front().line});
}

}  // namespace grader::check::game
