#include "grader/kinds/conversation/judge/messages.hpp"

#include <algorithm>
#include <cstdint>
#include <map>

#include "grader/base/lists.hpp"
#include "grader/base/unicode.hpp"
#include "grader/check/wording.hpp"
#include "grader/kinds/conversation/judge/hints.hpp"
#include "grader/text/prompts.hpp"
#include "grader/text/tokens.hpp"
#include "grader/text/word_lists.hpp"

namespace grader::check::conversation {
namespace {

struct Sentence {
    std::string text;
    std::string typed;  ///< What it answers.
    std::size_t turn = 0;
    bool is_fresh = false;   ///< No earlier reply had it.
    bool is_prompt = false;  ///< It only asks for the next line.
};
using Sentences = std::vector<Sentence>;
using Shapes = std::set<std::string>;

/// A sentence's wording, without the numbers, letters and data that were put into it.
std::string shape_of(const std::string& sentence, const Heard& heard) {
    Strings words = label_words(sentence);
    std::erase_if(words, [&](const std::string& word) {
        const bool is_its_own = heard.code->empty() || heard.code->words.contains(word) ||
                                word == "true" || word == "false";
        return word.size() < 2 || !is_its_own || is_among(word, heard.drawn) ||
               std::ranges::any_of(heard.played->exchanges,
                                   [&](const Exchange& one) { return lower(one.value) == word; });
    });
    for (std::string& word : words) {
        word.resize(word.find_last_not_of("es") + 1);  // "1 guess" is "2 guesses".
    }
    return join(words, " ");
}

void add_shapes(Shapes& shapes, const std::string& text, const Heard& heard) {
    for (const std::string& sentence : sentences_of(text)) {
        shapes.insert(shape_of(sentence, heard));
    }
}

/// All but what stood there from the start, such as a menu, and the questions that follow. A remark
/// may share its line with the next prompt.
Sentences sentences_heard(const Heard& heard) {
    const Played& played = *heard.played;
    Sentences all;
    if (heard.with_opening || played.exchanges.empty()) {
        for (const std::string& sentence : sentences_of(played.opening)) {
            all.push_back({sentence, "", 0, true, sentence.ends_with('?')});
        }
    }
    Shapes standing;
    add_shapes(standing, played.opening, heard);
    standing.erase("");
    Shapes earlier;
    for (std::size_t turn = 0; turn < played.exchanges.size(); ++turn) {
        const Exchange& exchange = played.exchanges[turn];
        const Strings said = sentences_of(exchange.said);
        const Strings last_line = sentences_of(text::last_line_of(exchange.reply));
        for (const std::string& text :
             turn < heard.from ? Strings{} : sentences_of(exchange.reply)) {
            const std::string shape = shape_of(text, heard);
            const bool is_said = is_among(text, said);
            if (!standing.contains(shape) && (is_said || is_among(text, last_line))) {
                all.push_back({text, exchange.value, turn, !earlier.contains(shape),
                               !is_said && text == last_line.back()});
            }
        }
        add_shapes(earlier, exchange.reply, heard);
    }
    return all;
}

/// The sentence that most surely says something.
struct Statement {
    Strength strength = Strength::none;
    const Sentence* sentence = nullptr;
};

bool is_a_hint(const std::string& meaning) {
    return meaning == "too_low" || meaning == "too_high";
}

bool ends_a_game(const std::string& meaning) {
    return meaning == "won" || meaning == "lost";
}

Statement best_statement(const Sentences& sentences, const Message& message) {
    Statement best;
    for (const Sentence& one : sentences) {
        Strength strength = Strength::none;
        if (message.stated_by) {
            strength = message.stated_by(one.text);
        } else if (!message.meaning.empty()) {
            strength = strength_of(message.meaning, one.text, one.typed);
        }
        // "Correct" ends no game if it was said before, and "Please enter" is only a prompt.
        if (strength == Strength::weak &&
            (one.is_prompt || (ends_a_game(message.meaning) && !one.is_fresh))) {
            continue;
        }
        // "Not in the word" may be said of a digit as of any wrong letter.
        if (strength == Strength::weak && message.meaning == "invalid" &&
            strength_of("wrong", one.text) == Strength::sure) {
            continue;
        }
        if (strength > best.strength) {
            best = {strength, &one};
        }
    }
    return best;
}

/// What is said for a message and against it, in the first reply that says either.
struct Weighing {
    Statement given;
    Statement opposite;
};

Weighing first_word_on(const Sentences& sentences, const Message& message, Sentences& reply) {
    for (auto start = sentences.begin(); start != sentences.end();) {
        const auto end = std::find_if(start, sentences.end(), [&](const Sentence& one) {
            return one.turn != start->turn && !ends_a_game(message.meaning);
        });
        reply.assign(start, end);
        Weighing weighing{best_statement(reply, message)};
        for (const std::string& other : opposites_of(message.meaning)) {
            const Statement statement = best_statement(reply, Message::of_meaning(other));
            weighing.opposite =
                statement.strength > weighing.opposite.strength ? statement : weighing.opposite;
        }
        if (weighing.given.sentence != nullptr || weighing.opposite.sentence != nullptr) {
            return weighing;
        }
        start = end;
    }
    return {};
}

/// Whether the message is given, and nothing outweighs it. "Wrong! 2 are correct" is the first.
bool is_given(const Weighing& weighing, const Message& message) {
    const auto& [given, opposite] = weighing;
    if (given.strength == Strength::none ||
        (message.stated_by && given.strength == Strength::weak)) {
        return false;
    }
    if (given.strength != opposite.strength) {
        return given.strength > opposite.strength;
    }
    return ends_a_game(message.meaning)
               ? given.strength == Strength::sure || message.meaning == "won"
               : !is_a_hint(message.meaning) && given.sentence < opposite.sentence;
}

bool has_known_meaning(const Sentence& sentence) {
    return std::ranges::any_of(text::word_list("meanings"), [&](const std::string& meaning) {
        return strength_of(meaning, sentence.text, sentence.typed) == Strength::sure;
    });
}

std::string quote(const Sentences& sentences) {
    Strings texts;
    std::ranges::transform(sentences, std::back_inserter(texts), &Sentence::text);
    return shorten(valid_utf8(join(texts, "\n")), 600);
}

/// The sentences that may be the message, in words that are not known.
Sentences candidates(Sentences sentences, const Heard& heard, const Message& message,
                     const Heard* unlike) {
    std::erase_if(sentences, [&](const Sentence& one) {
        return shape_of(one.text, heard).empty() || (one.is_prompt && unlike == nullptr) ||
               text::read_prompt(one.text).restarts ||
               (!message.meaning.empty() && is_a_tally(one.text)) ||
               ((ends_a_game(message.meaning) || message.meaning == "repeated") && !one.is_fresh) ||
               (has_known_meaning(one) ? is_a_hint(message.meaning) : is_small_talk(one.text));
    });
    return sentences;
}

Finding unknown_wording(const Heard& heard, const Message& message, const std::string& wording) {
    return heard.played->cannot_tell(
        {.message = "your program said something that the grader cannot be sure of. Your teacher "
                    "will judge whether it says " +
                    message.described + ".",
         .seen = without_numbers(wording),
         .unknowns = {{Unknown::Kind::wording, without_numbers(wording)}}});
}

Finding not_reached(const Played& played) {
    if (played.untyped.empty()) {
        return played.no({"your program did not get far enough to be judged."});
    }
    const auto& [input, value] = played.untyped.front();
    return played.no(
        {"your program never asked for the " + replace_all(input, "_", " ") + " `" + value + "`."},
        played.missing_turns());
}

/// Whether the other conversation surely reached the same point. An opening always does.
bool is_comparable(const Heard& heard, const Heard* unlike) {
    return unlike != nullptr && !unlike->is_cut_short &&
           (unlike->played->gaps.empty() || heard.played->exchanges.empty());
}

/// Without what the other conversation is told at the same point, which shows nothing. A verdict on
/// one answer is in the first reply that says anything: later ones are about other answers.
Sentences sentences_on(const Heard& heard, const Message& message, const Heard* unlike = nullptr) {
    Sentences sentences = sentences_heard(heard);
    if (message.meaning == "right" || message.meaning == "wrong" || is_a_hint(message.meaning)) {
        const auto first = std::ranges::find_if(sentences, [](const Sentence& one) {
            return has_known_meaning(one) ||
                   (!one.is_prompt && !label_words(one.text).empty() && !is_small_talk(one.text));
        });
        const std::size_t turn = first == sentences.end() ? SIZE_MAX : first->turn;
        std::erase_if(sentences,
                      [&](const Sentence& one) { return !heard.with_opening && one.turn > turn; });
    }
    if (is_comparable(heard, unlike)) {
        std::set<std::pair<std::size_t, std::string>> shared;
        for (const Sentence& other : sentences_heard(*unlike)) {
            shared.emplace(heard.with_opening ? 0 : other.turn - unlike->from,
                           shape_of(other.text, *unlike));
        }
        std::erase_if(sentences, [&](const Sentence& one) {
            const std::string shape = shape_of(one.text, heard);
            return !shape.empty() &&
                   shared.contains({heard.with_opening ? 0 : one.turn - heard.from, shape});
        });
    }
    return sentences;
}

/// Contrast shows that a remark is made. It does not show which way a hint points, or that a plain
/// "Wrong!" is a complaint.
bool is_proved_by_contrast(const Sentence& sentence, const Message& message) {
    const auto says_plainly = [&](const std::string& meaning) {
        return strength_of(meaning, sentence.text, sentence.typed) == Strength::sure;
    };
    return !sentence.is_prompt && !is_a_hint(message.meaning) &&
           (message.meaning.empty() || message.meaning == "done" ||
            strength_of(message.meaning, sentence.text) != Strength::none ||
            (std::ranges::none_of(Strings{"right", "wrong"}, says_plainly) &&
             hint_in(sentence.text, sentence.typed).strength <
                 (ends_a_game(message.meaning) ? Strength::sure : Strength::weak)));
}

/// As "too loo" does from "too high".
bool differ_in_one_word(const Sentence& one, const Sentence& other) {
    const Strings own = split(text::wording_of(one.text), ' ');
    const Strings others = split(text::wording_of(other.text), ' ');
    const auto [at, other_at] = std::ranges::mismatch(own, others);
    return own.size() > 1 && own.size() == others.size() && at != own.end() &&
           std::equal(at + 1, own.end(), other_at + 1) && !has_known_meaning(one);
}

/// Whether a hint is known by the other conversation's, which points the other way. "The number is
/// lower" may speak of the guess or of the secret, and one reading makes both hints right.
bool is_one_of_a_pair(const Weighing& weighing, const Sentences& sentences, const Heard& heard,
                      const Message& message, const Heard* unlike) {
    if (!is_a_hint(message.meaning) || weighing.given.sentence != nullptr ||
        weighing.opposite.strength == Strength::sure || !is_comparable(heard, unlike)) {
        return false;
    }
    Sentences reply;
    const Weighing other = first_word_on(sentences_on(*unlike, message, &heard), message, reply);
    if (weighing.opposite.strength == Strength::weak) {
        return other.given.strength == Strength::weak && other.opposite.sentence == nullptr;
    }
    return other.opposite.sentence != nullptr && std::ranges::any_of(sentences, [&](auto& one) {
               return differ_in_one_word(one, *other.opposite.sentence);
           });
}

/// A word of winning or losing proves little in a sentence that has the opposite too, or in a reply
/// that gives a hint and goes on with the game.
bool is_belied(const Sentence& sentence, const Statement& opposite, const Played& played) {
    return (opposite.sentence == &sentence && opposite.strength == Strength::sure) ||
           (played.ending == Played::Ending::asking && !played.exchanges.empty() &&
            way_of_hint(played.exchanges.back().reply, sentence.typed) != 0);
}

/// A hint with no sentence of its own: a range that narrows, or a sign that goes with the guess.
std::optional<Finding> wordless_hint(const Heard& heard, const Message& message,
                                     const Heard* unlike) {
    const auto reply_in = [](const Heard& one) {
        const std::vector<Exchange>& all = one.played->exchanges;
        return one.from < all.size() ? all[one.from] : Exchange{};
    };
    const auto signs_of = [](const Exchange& exchange) {
        Strings signs;
        for (const text::Token& token : text::reduce(exchange.reply)) {
            signs.push_back(parse_number(token.text) ? "" : token.text);
        }
        return signs;
    };
    const Exchange own = reply_in(heard);
    const int way = message.meaning == "too_low" ? 1 : -1;
    if (narrowing_in(own.reply, own.value) == way && narrowing_in(own.prompt, own.value) == 0) {
        return heard.played->yes();
    }
    if (is_comparable(heard, unlike) && !heard.played->mishap && !unlike->played->mishap &&
        !trim(own.said).empty() && signs_of(own) != signs_of(reply_in(*unlike)) &&
        hint_in(own.said, own.value).way != -way && !has_known_meaning({own.said, own.value})) {
        return unknown_wording(heard, message, valid_utf8(own.said));
    }
    return std::nullopt;
}

}  // namespace

Message Message::of_meaning(const std::string& meaning) {
    static const std::map<std::string, std::string> descriptions{
        {"too_low", "that this is too low"},
        {"too_high", "that this is too high"},
        {"won", "that the player has won"},
        {"lost", "that the player has lost"},
        {"drawn", "that it is a draw"},
        {"right", "that this is right"},
        {"wrong", "that this is wrong"},
        {"invalid", "that this is not allowed"},
        {"repeated", "that this was given before"},
        {"not_found", "that there is no such thing"},
        {"done", "that it has been done"},
        {"hello", "hello"},
        {"goodbye", "goodbye"}};
    return {meaning, descriptions.at(meaning)};
}

Finding says(const Heard& heard, const Message& message, const Heard* unlike) {
    const Played& played = *heard.played;
    // A game that ends early can still say so.
    if (heard.is_cut_short && !(message.meaning == "lost" && played.exchanges.size() > 1)) {
        return not_reached(played);
    }
    const Sentences sentences = sentences_on(heard, message, unlike);
    Sentences reply;
    const Weighing weighing = first_word_on(sentences, message, reply);
    if (is_given(weighing, message) ||
        is_one_of_a_pair(weighing, sentences, heard, message, unlike)) {
        return played.yes();
    }
    if (weighing.opposite.strength == Strength::sure && weighing.given.strength != Strength::sure) {
        const std::string& text = weighing.opposite.sentence->text;
        return played.no({.message = "your program said " + in_quotes(valid_utf8(text)) +
                                     ". It should say " + message.described + ".",
                          .seen = valid_utf8(text)},
                         Fault::wrong(is_a_hint(message.meaning) ? "hint" : message.meaning));
    }
    if (weighing.given.sentence != nullptr &&
        (unlike == nullptr || weighing.opposite.sentence != nullptr)) {
        return unknown_wording(heard, message, quote(reply));
    }
    if (auto hint =
            is_a_hint(message.meaning) ? wordless_hint(heard, message, unlike) : std::nullopt) {
        return *hint;
    }
    Sentences unknown = candidates(sentences, heard, message, unlike);
    // Where both conversations are plainly told of a loss, no further remark is the message.
    const bool is_shared =
        message.meaning == "lost" && unlike != nullptr && weighing.given.sentence == nullptr &&
        best_statement(sentences_heard(heard), message).strength == Strength::sure;
    if (unknown.empty() || is_shared) {
        return played.no({.message = "your program did not say " + message.described + ".",
                          .seen = quote(sentences_heard(heard))});
    }
    // "Game over" and "The number was 62" may follow a win too.
    const auto only_ends = [](const Sentence& one) {
        return text::is_listed(text::wording_of(one.text), "game_endings");
    };
    if (message.meaning == "won" && !std::ranges::all_of(unknown, only_ends)) {
        std::erase_if(unknown, only_ends);
    }
    const bool is_opposed =
        weighing.opposite.sentence != nullptr &&
        (message.meaning != "won" || weighing.given.sentence != nullptr ||
         !(has_phrase(text::read_words(weighing.opposite.sentence->text), "reveals") ||
           (only_ends(*weighing.opposite.sentence) && !only_ends(unknown.front()))));
    if (is_comparable(heard, unlike) && !unlike->played->mishap && played.gaps.empty() &&
        !is_opposed && std::ranges::any_of(unknown, [&](auto& one) {
            return is_proved_by_contrast(one, message);
        })) {
        return played.yes();
    }
    std::erase_if(unknown, [first = unknown.front().turn](auto& one) { return one.turn != first; });
    return unknown_wording(heard, message, quote(unknown));
}

Finding never_says(const Heard& heard, const Message& message) {
    const Played& played = *heard.played;
    const Sentences sentences = sentences_on(heard, message);
    Sentences reply;
    const auto [given, opposite] = first_word_on(sentences, message, reply);
    const bool is_ending = ends_a_game(message.meaning);
    if (is_ending && given.strength == Strength::sure &&
        is_belied(*given.sentence, opposite, played)) {
        return unknown_wording(heard, message, given.sentence->text);
    }
    if (given.strength == Strength::sure &&
        (is_ending || is_given({given, opposite}, message) || is_a_hint(message.meaning))) {
        const std::string text = valid_utf8(given.sentence->text);
        return played.no(
            {.message = "your program said " + in_quotes(text) + ". It should not say " +
                        message.described + ".",
             .seen = text},
            Fault::wrong(message.meaning.empty() ? message.described : message.meaning));
    }
    // "Correct" is no win while the game goes on.
    if (given.strength == Strength::weak && opposite.strength == Strength::none &&
        (is_ending ? played.stopped() : static_cast<bool>(message.stated_by))) {
        return unknown_wording(heard, message, given.sentence->text);
    }
    if (message.meaning.empty() && !message.stated_by) {
        if (const Sentences unknown = candidates(sentences, heard, message, nullptr);
            !unknown.empty()) {
            return unknown_wording(heard, message, quote(unknown));
        }
    }
    if (heard.is_cut_short && !(is_ending && !played.exchanges.empty())) {
        return not_reached(played);
    }
    // Silence is no proof.
    return played.mishap || !played.gaps.empty() || trim(played.text()).empty()
               ? played.no({"your program did not get far enough to be judged."})
               : played.yes();
}

}  // namespace grader::check::conversation
