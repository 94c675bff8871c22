#pragma once

#include "grader/kinds/scenario/options.hpp"

namespace grader::check::scenario {

/// A method printed something where it should have given a value.
struct Printing {
    std::string member;
    languages::Value wanted;
    std::string words;  ///< As in `Run::Manner::sign`.
};

/// One call of the reference's. Each list has the fields of `objects`, as far as they were made.
struct Take {
    Values objects;
    std::vector<Values> first;
    std::vector<Values> before;
    std::vector<Values> after;
    languages::Value result;
    std::string printed;
};

/// Each member's, in order.
using Takes = std::map<std::string, std::vector<Take>>;

/// Faults that another scenario answers for, and that a run should work around.
struct Allowances {
    std::set<std::string> constructors;  ///< The grader fills the fields of these classes itself.
    std::set<std::string> getters;       ///< It reads the field in place of these members.
    std::set<std::string> setters;       ///< It sets the field in place of these.
    std::set<std::string> text_forms;    ///< It takes any method that shows the object for these.
    std::map<std::string, Printing> printers;  ///< It takes what these print for what they give.
    std::set<std::string> helpers;             ///< It does for these what the reference did.
    bool only_watches = false;         ///< Or it calls them, and gives up unless they do that too.
    const Scenario* judged = nullptr;  ///< The fields that it is the first to read are not filled.
    bool records = false;              ///< This is the reference, and its takes are wanted.

    std::size_t size() const {
        return constructors.size() + getters.size() + setters.size() + text_forms.size() +
               printers.size() + helpers.size() + (records ? 1 : 0);
    }
};

/// What one run of a scenario showed.
struct Run {
    /// How far it got; of several runs, the one that got furthest is reported.
    std::pair<int, std::size_t> checks_and_steps;
    Finding finding;
    bool is_unfit = false;             ///< It stopped because some arguments did not fit.
    bool is_at_start = true;           ///< Objects were only made and read.
    std::string missing;               ///< The member that it stopped for want of.
    std::set<std::string> used;        ///< Members, and the parents' that they come from.
    Strings made;                      ///< The program's classes that it made objects of.
    std::optional<Printing> printing;  ///< If it stopped at a method that printed its answer.
    std::map<std::string, FoundSubprogram> callees;  ///< The code that ran for each member.
    std::string doubt;                               ///< Why a failure may be the grader's doing.
    Takes takes;
    Trail trail;
    Values given;  ///< By each step that was taken.
    Strings code;  ///< The steps that matter, in the program's own language and names.

    /// How a call showed what it did, apart from any change: its error, its words, its result.
    struct Manner {
        std::string member;
        std::string sign;
        std::size_t step = 0;
        bool was_refusal = false;  ///< The step wanted one.
        bool had_zero = false;     ///< An argument was 0 or empty.
        std::string code;
        Evidence evidence;
    };
    std::vector<Manner> manners;
};

struct Stage {
    Bench& bench;
    const Plan& plan;
    const Settled& settled;
    const Allowances& allowances;
    const Takes& takes;
};

Finding does_nothing_yet(const FoundSubprogram& code);

/// Takes the steps in a fresh process, with the choices in `trail` and then the likeliest.
Run take_steps(const Stage& stage, const Scenario& scenario, const Steps& steps, Trail trail);

}  // namespace grader::check::scenario
