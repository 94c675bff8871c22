#pragma once

#include "grader/languages/call/objects.hpp"
#include "grader/languages/call/value.hpp"
#include "grader/languages/language.hpp"
#include "grader/syntax/outline.hpp"

// A harness is built in with a program, and calls one of its functions in place of running it.
namespace grader::languages {

struct Callee {
    std::string file;
    const syntax::Subprogram& subprogram;
    std::size_t arguments = 0;
    std::vector<const syntax::Variable*> globals;  ///< Those that each call sets.

    /// For a harness that finds things by reflection: CLASS FUNCTION (CLASS VARIABLE)...
    Strings names() const;
};

/// A copy of an answer with a harness in it.
struct Harnessed {
    Sources sources;
    Strings flags;      ///< For the compiler.
    Strings arguments;  ///< For each run.
};

struct CallTraits {
    std::string none = "nothing";  ///< How feedback writes these three values.
    std::string yes = "true";
    std::string no = "false";
    /// The harness is built alone, loads the program as it runs, and keeps the time itself.
    bool loads_program = false;
    /// An array comes with its length, a pointer may take a result, and any number is a truth.
    bool plain_arrays = false;
    /// It can tell that a function keeps nothing from call to call; see `offer_calls`.
    bool sees_state = false;
};

class Harness {
public:
    Harness() = default;
    explicit Harness(CallTraits traits) : traits_(std::move(traits)) {}
    virtual ~Harness() = default;

    const CallTraits& traits() const { return traits_; }
    virtual Harnessed calling(Sources sources, const Callee& callee) const = 0;

    /// Null for a language without classes. Otherwise `holding` builds in the harness for objects.
    virtual const ObjectTraits* object_traits() const { return nullptr; }
    virtual Harnessed holding(Sources sources, const Subjects& /*subjects*/) const {
        return {std::move(sources)};
    }

private:
    CallTraits traits_;
};

struct CallRequest {
    std::vector<Value> arguments;
    std::vector<Value> globals;  ///< In the order of `Callee::globals`.
};

struct CallReply {
    enum class Kind : char {
        returned = '=',
        printed = '+',  ///< It returned, and printed too.
        raised = '!',   ///< The value is the runtime's report, for `Language::explain_crash`.
        too_slow = '~',
        exited = '.',
        unable = '?',  ///< The harness could not make the call; the value says why.
    };
    Kind kind = Kind::returned;
    Value value;
};

/// Turns a run of a harness into one that makes these calls. A `wary` one runs as little of the
/// program's top level as it can, for when that has ended an earlier run.
void request_calls(sandbox::Run& run, const Language& language,
                   const std::vector<CallRequest>& calls, double seconds, bool wary);

/// The requests after the first `needed` belong to later runs. The harness goes on to them only
/// while they must give what they would give there.
void offer_calls(sandbox::Run& run, std::size_t needed);

/// For a run of one call: lets what it prints through, and adds a second reply, which lists its
/// arguments as it left them.
void watch_call(sandbox::Run& run);

/// The replies to the first calls, up to where the run ended. Nothing if it ended before it was
/// ready to make one.
std::optional<std::vector<CallReply>> read_replies(std::string_view channel);

/// Whether the last reply was longer than the channel holds.
bool is_cut_short(std::string_view channel);

}  // namespace grader::languages
