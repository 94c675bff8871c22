#pragma once

#include <deque>
#include <set>

#include "grader/kinds/conversation/drive/minutes.hpp"
#include "grader/kinds/conversation/drive/naming.hpp"
#include "grader/kinds/conversation/drive/readings.hpp"
#include "grader/kinds/conversation/drive/spelling.hpp"
#include "grader/program/user.hpp"

namespace grader::check::conversation {

/// One of an input's choices as it was spelt, and how the program took it.
struct Spelt {
    Fork fork;
    std::string input;
    std::string line;
    std::size_t exchange = 0;
    bool is_shown = false;  ///< The program offers this very line, or has it in its code.
    Strings reply;          ///< Its words, without those of the line.
};

/// One run of a program. It types what has been decided, keeps the minutes, and knows how the run
/// ended. What each question means is for its callers to decide.
class Typist {
public:
    Typist(Answer& answer, const sandbox::Run& run, const Inputs& inputs, const Plan& plan,
           const Habits& habits);

    bool is_asked() const { return user_.turn().waits() && !is_over_; }
    const program::User& user() const { return user_; }
    const text::Question& question() const { return question_; }
    const Speller& speller() const { return speller_; }
    bool draws_a_number() const { return !setup_.chance.numbers.empty(); }
    /// Whether the number is still to be drawn, from a range that something typed goes into.
    bool awaits_its_range() const;
    long round_top() const;
    const Files& files() const { return setup_.files; }
    bool has_chance() const { return !setup_.chance.is_empty(); }
    /// The question, to quote; and its wording, to know it by.
    std::string asked() const;
    std::string wording() const { return text::wording_of(question_.in_full()); }
    /// The inputs that it names.
    Named named() const;
    /// Whether it reads as asking for the last value again.
    bool seems_refused() const;
    /// Whether the last line was a reply in passing to this same question.
    bool is_asked_twice() const;

    /// The input that was last typed; null if none was.
    const Input* last() const { return last_; }
    /// The input that was given at a question in these words, if one was.
    const Input* given_here() const;
    /// What a program asks for when it has had all of a step: its menu, or else the last input.
    const Input* first_of_round() const;
    /// Whether values that were asked for together are being typed a line each.
    bool owes_a_value() const { return !owed_.empty(); }
    bool has_declined() const { return has_declined_; }

    /// Whether the plan's opening, or the first value after it, is due.
    bool is_opening() const { return opening_ && (!opening_->empty() || !is_paused()); }
    /// Whether it asks again what the opening answered.
    bool is_back_at_the_start() const {
        return opening_questions_.contains(text::wording_of(asked()));
    }
    bool is_paused() const;
    /// Whether an input that is to match the draw has been tested against it, and did not.
    bool is_mid_game() const { return is_tested_ && last_ == matched_ && !is_game_over(); }
    /// Whether it did, or the reply has given the draw away or said that the player has lost.
    bool is_game_over() const { return is_game_over_; }

    /// Types their values, or stops if the plan has none.
    void give(const Asked& inputs);
    void give_owed();
    void follow_opening(const Named& named);
    /// Once a game is over, a question in new words is for its input only if the reply shows it.
    void try_after_the_game();
    /// Replies in passing. The screen says something up to `question_begin`.
    void pass(const std::string& line, std::size_t question_begin);
    /// The same for a reply that may take several forms, at a question that says nothing.
    void pass(const std::string& reply);
    /// Turns down another round, if there is a way. No value is typed after that.
    void decline(const std::string& refusal);
    /// Notes that the question was not understood.
    void doubt() { minutes.doubt("how to answer", asked()); }
    void stop_unplaced();

    /// With the plan done, these end the run by trying what the program waits for, off the record.
    /// A wait with no prompt may only keep the window open; a new prompt may be the last one again.
    void stop_at_silence();
    void stop_at_new_words();

    Played finish();

    Script script;
    Readings readings;
    Minutes minutes;
    std::vector<Spelt> spellings;

private:
    const std::string& screen() const { return user_.screen(); }
    std::size_t question_begin() const;
    void read_screen();
    void remember(const Asked& inputs);
    void find_menu_of(const Input& input);
    Sequel sequel(const Input& next) const;
    bool reach(const Asked& inputs);
    std::optional<std::string> spelt(const Input& input, const std::string& value);
    void type(Asked inputs);
    void type_line(std::vector<Exchange> exchanges, const std::string& line);
    void note_reply(const std::string& line);
    void try_off_record(const std::string& line);
    void stop(Played::Ending ending, const Input* asking_for = nullptr);
    void stop_asking(const Input& input);
    void note_own_ending();
    bool has_won() const;
    bool shows_the_secret(const std::string& text) const;
    bool shows_the_end() const;
    bool replies_as_in_the_game(std::size_t earlier) const;
    void doubt_mishap(const Finding& mishap);

    Answer& answer_;
    const Setup& setup_;
    bool is_one_game_;
    bool collects_nothing_;
    std::optional<Strings> opening_;  ///< What is left of it.
    const Input* matched_;            ///< The input that is to match the draw, if there is one.
    const text::Vocabulary& vocabulary_;
    Speller speller_;
    program::User user_;
    text::Question question_;

    const Input* last_ = nullptr;
    bool is_reply_ = false;      ///< Only pauses lie between the last value and this screen.
    bool was_unspoken_ = false;  ///< The last value was typed at no prompt.
    bool has_declined_ = false;
    bool is_tested_ = false;
    bool is_game_over_ = false;
    bool is_over_ = false;
    int turns_since_draw_ = 0;
    bool is_new_game_ = false;  ///< It drew again, after some turns in which it did not.
    std::optional<std::string> last_passed_;
    std::size_t kept_of_record_ = std::string::npos;
    std::deque<const Input*> owed_;

    std::map<std::string, Asked> by_text_;
    std::map<std::string, const Input*> by_wording_;
    std::map<std::string, const Input*> menu_prompts_;
    std::set<std::string> retries_;  ///< Wordings that ask for the last input again.
    std::set<std::string> opening_questions_;
    std::map<const Input*, text::MenuEntries> menus_;  ///< A menu may be shown only once.
    std::map<const Input*, std::string> first_screens_;
};

}  // namespace grader::check::conversation
