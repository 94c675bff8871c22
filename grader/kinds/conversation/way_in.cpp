#include "grader/kinds/conversation/way_in.hpp"

#include <algorithm>

#include "grader/base/lists.hpp"
#include "grader/check/chance.hpp"
#include "grader/kinds/conversation/drive/spelling.hpp"
#include "grader/kinds/conversation/drive/survey.hpp"
#include "grader/kinds/conversation/judge/hints.hpp"
#include "grader/kinds/conversation/range.hpp"
#include "grader/text/prompts.hpp"
#include "grader/text/word_lists.hpp"

namespace grader::check::conversation {
namespace {

constexpr int most_runs = 48;

/// How well a program was seen to tell the drawn number from its neighbours.
enum class Grip {
    none,
    first_turn,  ///< But not at the next, which may be another question.
    only_turn,
    two_turns,
    in_range,  ///< And its own draw can give that number.
};

class WayFinder {
public:
    WayFinder(const Answer& answer, const Setup& setup, const Input& input, const Drive& drive)
        : answer_(answer), input_(input), drive_(drive), plan_{.setup = setup} {}

    WayIn find() {
        const Played read = play({-1, 1});
        as_read_ = lines_before_input(read);
        is_well_read_ = read.gaps.empty() && hints_both_ways(read);
        if (as_read_.empty() && is_well_read_) {
            return {true, Strings{}};
        }

        explore({}, {});
        if (best_grip_ > Grip::first_turn) {
            return {true, best_};
        }
        // A program that crashes at its first value, or before, is judged for that.
        return {is_well_read_ || best_grip_ != Grip::none || (as_read_.empty() && read.mishap)};
    }

private:
    /// Types the numbers that are so far from the drawn one.
    Played play(const std::vector<int>& offsets) {
        Strings& values = plan_.steps.front()[input_.name] = {};
        for (const int offset : offsets) {
            values.push_back(
                format_number(parse_number(plan_.setup.chance.numbers[0]).value_or(0) + offset));
        }
        Played played = drive_(plan_);
        const bool is_dear =
            played.mishap && played.mishap->faults.front().kind == Fault::Kind::limit;
        runs_left_ -= is_dear ? most_runs / 3 : 1;
        return played;
    }

    /// Each reply is cut off at the next line that is typed, as that is the grader's doing.
    std::vector<Exchange> turns_of(const Played& played) const {
        std::vector<Exchange> turns = played.exchanges;
        std::erase_if(turns, [&](const Exchange& one) { return one.input != input_.name; });
        for (Exchange& turn : turns) {
            turn.reply.clear();
            std::size_t lines = 0;
            for (const Utterance& one : played.record) {
                if (one.typed && lines++ > turn.line && !one.text.empty()) {
                    break;
                }
                turn.reply += !one.typed && lines > turn.line ? one.text : "";
            }
        }
        return turns;
    }

    Strings lines_before_input(const Played& played) const {
        const std::vector<Exchange> turns = turns_of(played);
        Strings lines;
        for (const Utterance& one : played.record) {
            if (one.typed && (turns.empty() || lines.size() < turns.front().line)) {
                lines.push_back(one.text);
            }
        }
        return lines;
    }

    bool hints_both_ways(const Played& played) const {
        const std::vector<Exchange> turns = turns_of(played);
        const auto way_at = [&](std::size_t at) {
            return way_of_hint(turns[at].reply, turns[at].value);
        };
        return turns.size() == 2 && way_at(0) * way_at(1) < 0;
    }

    /// Whether the drawn number, typed at this turn of `hit`, is answered as none of `missed` is.
    bool stands_out(const Played& hit, const Played& missed, std::size_t turn) const {
        const std::vector<Exchange> own = turns_of(hit);
        const std::vector<Exchange> other = turns_of(missed);
        return turn < own.size() && turn < other.size() &&
               (text::wording_of(own[turn].reply) != text::wording_of(other[turn].reply) ||
                ((hit.ending == Played::Ending::exited || hit.mishap) && turn + 1 < other.size()));
    }

    Grip grip_in(const Played& missed) {
        const chance::Log log = chance::read_log(missed.channel);
        const bool has_secret =
            steered(answer_, plan_.setup.chance).secrets.are_literals || !log.drawn.empty();
        const Grip whole = log.samples.empty() || reach_of(missed, plan_.setup.chance).has_number
                               ? Grip::in_range
                               : Grip::two_turns;
        if (has_secret && hints_both_ways(missed)) {
            return whole;
        }
        if (!has_secret || !stands_out(play({0}), missed, 0)) {
            return Grip::none;
        }
        if (turns_of(missed).size() == 1) {
            return Grip::only_turn;
        }
        return stands_out(play({-1, 0}), missed, 1) ? whole : Grip::first_turn;
    }

    /// What a person might type at the end of this screen, the likeliest first.
    Strings replies_to(const std::string& screen, std::size_t depth) const {
        constexpr std::size_t last_bytes = 400;
        const text::Vocabulary plain;
        const Speller speller(answer_.sources(), plain);
        const text::MenuEntries menu = text::read_question(screen).menu;
        Strings replies;
        const auto offer = [&](const std::string& line) {
            if (!is_among(line, replies) && !text::is_listed(lower(line), "stopping")) {
                replies.push_back(line);
            }
        };
        if (depth < as_read_.size()) {
            offer(as_read_[depth]);
        }
        for (const auto& [key, words] : menu) {
            offer(speller.in_each_case(key).front());
        }
        const std::string end = screen.substr(screen.size() - std::min(screen.size(), last_bytes));
        for (const std::string& word : text::words_of(end + " y yes")) {
            if (const std::string form = speller.in_each_case(word).front();
                speller.is_quoted(form)) {
                offer(form);
            }
        }
        for (long number = 1; number <= round_top(plan_.setup.chance); number *= 10) {
            offer(std::to_string(number));
        }
        return replies;
    }

    /// `questions` are the wordings that `lines` answer.
    void explore(Strings lines, Strings questions) {
        constexpr std::size_t most_lines = 8;
        if (runs_left_ <= 0 || best_grip_ == Grip::in_range ||
            (is_well_read_ && best_grip_ == Grip::two_turns && best_ == as_read_)) {
            return;
        }
        plan_.opening = lines;
        const Played missed = play({-1, 1});
        const std::string question = text::wording_of(text::last_line_of(missed.opening));
        // A question that comes again was refused, or was the very one that is sought.
        const bool is_as_read = std::ranges::mismatch(lines, as_read_).in1 == lines.end();
        if (missed.exchanges.empty() ||
            (!is_as_read && !question.empty() && is_among(question, questions))) {
            return;
        }
        lines = lines_before_input(missed);  // With its pauses.
        const Grip grip = grip_in(missed);
        if (grip > best_grip_) {
            best_grip_ = grip;
            best_ = lines;
        }
        if (grip != Grip::none || lines.size() >= most_lines) {
            return;
        }
        questions.push_back(question);
        lines.emplace_back();
        for (const std::string& reply : replies_to(missed.opening, lines.size() - 1)) {
            lines.back() = reply;
            explore(lines, questions);
        }
    }

    const Answer& answer_;
    const Input& input_;
    const Drive& drive_;
    Plan plan_;
    Strings as_read_;  ///< The opening that reading the questions gave.
    bool is_well_read_ = false;
    Strings best_;
    Grip best_grip_ = Grip::none;
    int runs_left_ = most_runs;
};

}  // namespace

const Input* input_to_match(const Answer& answer, const Plan& plan, const Inputs& inputs) {
    const chance::Wish& wish = plan.setup.chance;
    if (wish.numbers.size() != 1 || !wish.words.empty() ||
        std::ranges::count(inputs, false, &Input::is_optional) != 1) {
        return nullptr;
    }
    const Input& input = *std::ranges::find(inputs, false, &Input::is_optional);
    const chance::Steered& drawing = steered(answer, wish);
    const Step& last = plan.steps.back();
    const bool gives_the_number =
        last.contains(input.name) && is_among(wish.numbers.front(), last.at(input.name));
    const bool gives_others = std::ranges::any_of(
        plan.steps, [&](const Step& step) { return step.size() > step.count(input.name); });
    if (plan.opening) {
        return &input;
    }
    return !gives_others && input.choices.empty() && !input.is_as_sent && drawing.copy &&
                   (drawing.secrets.is_matched || (drawing.secrets.meets_input && gives_the_number))
               ? &input
               : nullptr;
}

const WayIn& find_way_in(const Answer& answer, const Setup& setup, const Input& input,
                         const Drive& drive) {
    constexpr long samples = 200;
    Setup sampled = setup;
    sampled.chance = {.numbers = setup.chance.numbers, .samples = samples};
    return answer.shared<WayIn>(sampled.chance.key() + join(setup.arguments, "\n"),
                                [&] { return WayFinder(answer, sampled, input, drive).find(); });
}

}  // namespace grader::check::conversation
