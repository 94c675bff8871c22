#pragma once

#include <optional>
#include <set>
#include <string>
#include <utility>

#include "grader/result/evidence.hpp"

namespace grader {

/// One thing that is wrong with an answer, however many criteria it shows in.
struct Fault {
    enum class Kind {
        unmet,   ///< What was asked for was not found, in the code or in what it did.
        wrong,   ///< Code runs and does the wrong thing.
        absent,  ///< Code was not written.
        build,   ///< The program does not compile.
        crash,
        limit,  ///< It used too much time, memory, output or disk.
        slip,   ///< A one-line mistake that mending put right.
    };

    Kind kind = Kind::unmet;
    /// Tells it from others of its kind, and is never shown. A fault with no name is like no other.
    std::string name;
    std::optional<SourceLine> line;  ///< Where it was traced to, if it was.
    /// Whether `once` may forgive it when it has already cost a mark. Unwritten work never is.
    bool forgivable = false;
    /// Of a wrong result: the files and lines that took part in working it out, if they are known.
    std::set<std::pair<std::string, int>> origins;
    /// It kept the criterion's own question from being asked, so that the hint does not fit it.
    bool is_obstacle = false;
    std::set<std::string> once;  ///< The rubric's `once` names under which it was found.
    /// Of a wrong result: tells apart the runs or calls that show it. It is never shown.
    std::string example;
    std::string lesson;  ///< If a repair was found: the kind of mistake, for what to reteach.

    /// Code that was written for the job, and goes wrong in the way that `name` stands for.
    static Fault wrong(std::string name) { return {Kind::wrong, std::move(name), {}, true}; }
    static Fault absent(std::string what) { return {Kind::absent, std::move(what)}; }

    bool is_same_as(const Fault& other) const {
        return !name.empty() && kind == other.kind && name == other.name && line == other.line;
    }
    bool operator==(const Fault&) const = default;
};

}  // namespace grader
