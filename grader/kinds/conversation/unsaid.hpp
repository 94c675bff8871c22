#pragma once

#include "grader/check/check.hpp"
#include "grader/kinds/conversation/played.hpp"

// Compares the messages in a program's code with what it has been heard to say.
namespace grader::check::conversation {

/// Keeps the words that a run printed.
void note_printed(const Answer& answer, const Played& played);

/// Whether its code holds a message that no run has printed.
bool has_more_to_say(const Answer& answer);
/// Whether this run printed every text that its code prints beside a value, or keeps to print
/// later.
bool has_given_every_result(const Answer& answer, const Played& played);
/// Whether one of its texts is a question with one of these phrases, which no run has printed.
bool has_unasked_question(const Answer& answer, const Strings& phrases);

/// Whether one of its texts may mean this.
bool has_words_for(const Answer& answer, const std::string& meaning);
/// Whether it prints something with no words of its own, which may or may not have been reached.
bool prints_bare_data(const Answer& answer);
bool has_printed_a_number(const Answer& answer);

/// The share of its messages' words that is in none of these findings' conversations.
double share_unsaid(const Answer& answer, const Findings& findings);

}  // namespace grader::check::conversation
