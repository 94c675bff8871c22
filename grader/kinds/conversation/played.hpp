#pragma once

#include "grader/base/file.hpp"
#include "grader/check/finding.hpp"

namespace grader::check::conversation {

/// One value that was typed for one of the rubric's inputs. Of two on one line, the first has no
/// reply. Names, pauses and confirmations are no exchanges: a reply goes on past them.
struct Exchange {
    std::string input;
    std::string value;           ///< As the rubric gives it: "Tuesday".
    std::string typed;           ///< As the program wanted it: "2".
    std::string prompt;          ///< The question, with its menu.
    std::string reply;           ///< All that was printed until the next exchange, or the end.
    std::string said;            ///< The reply without its questions, menus and pauses.
    std::size_t step = 0;        ///< Of the plan.
    std::size_t line = 0;        ///< How many lines were typed before its own, in passing too.
    bool ends_in_offer = false;  ///< Its reply asked whether to go on.
};

/// A conversation that is over, as plain data. All text is without colour codes.
struct Played {
    enum class Ending {
        exited,
        offered_again,  ///< It asked "Again?" when the plan was done, and was told no.
        asking,         ///< It waits for `asking_for`, and the plan has no more.
        unplaced,       ///< It waits at a question that is none of the inputs. This is a gap.
        mishap,         ///< It cannot be run, crashed or broke a limit.
    };

    std::string opening;  ///< What was printed before the first exchange.
    std::vector<Exchange> exchanges;
    Ending ending = Ending::exited;
    std::string asking_for;
    bool could_go_on = false;  ///< It asked "Any more?" after the last of a list, and was told no.
    bool began_anew = false;   ///< Under `one_game`: it drew again and asked on, with no offer.
    std::optional<Finding> mishap;  ///< It came after all the text above.
    /// Each input and value that `given:` has and that the program never asked for.
    std::vector<std::pair<std::string, std::string>> untyped;
    Strings unnamed;  ///< Inputs that were typed at a question which did not name them.
    Files files;
    std::string channel;  ///< All that was written to descriptor 3.
    /// What the grader had to guess or could not do, each a sentence. With any, a no is a doubt.
    Strings gaps;
    std::vector<Unknown> unknown_prompts;  ///< Those that made gaps.
    std::vector<Utterance> record;         ///< For evidence.

    /// It ended, or offered to start again.
    bool stopped() const { return ending == Ending::exited || ending == Ending::offered_again; }
    /// The opening and every reply.
    std::string text() const;
    /// What was said from this step's first exchange on; the opening if nothing was typed.
    std::string said_from(std::size_t step = 0) const;
    /// What was said to the last value that was typed; the opening if none was.
    const std::string& last_said() const;
    Strings typed() const;
    /// Of a program that ended with values left, after several: the turns that it lacks are one
    /// fault, wherever they are missed. Nameless for any other.
    Fault missing_turns() const;

    /// Findings with the conversation as their evidence. The message of a no follows "After you
    /// typed 2, 3, ". It gives way to the mishap if there was one, and to a doubt if there are
    /// gaps.
    Finding yes(std::string expected = "") const;
    Finding no(Evidence evidence, Fault fault = {}) const;
    Finding cannot_tell(Evidence evidence) const;
    /// The same, or a doubt if there are gaps.
    Finding allowing_for_gaps(Finding finding) const;
};

}  // namespace grader::check::conversation
