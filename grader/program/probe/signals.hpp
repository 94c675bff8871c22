#pragma once

#include "grader/base/file.hpp"
#include "grader/base/text.hpp"
#include "grader/languages/call/value.hpp"

/// What the grader and a probe say to each other: the letter of a mode or a kind, and then a list
/// in the wire form. That holds the subprogram's name, unless it only reports values, and then the
/// values. Each is an integer, a boolean, none, or else a string.
namespace grader::probe {

/// What a probe does with the variables. It reads this afresh each time that it looks at them.
struct Order {
    enum class Mode : char {
        watch = 'w',       ///< Report changes. With values: set them, if this is the first look.
        set = 's',         ///< Set them to `values` once, and then watch.
        hold = 'h',        ///< Keep them at `values`, whatever the program does.
        hold_after = 'a',  ///< Watch until they change, and then hold.
        call = 'c',        ///< For each line typed: hold, and call `subprogram`.
    };
    Mode mode = Mode::watch;
    std::vector<languages::Value> values;
    std::string subprogram;

    File as_file() const;
};

struct Event {
    enum class Kind : char { values = 'v', entered = 'e', returned = 'r' };
    Kind kind = Kind::values;
    std::string subprogram;
    std::vector<languages::Value> values;  ///< Of the slots, or the one that was returned.
};

/// The events in what a run wrote to descriptor 3.
std::vector<Event> read_events(std::string_view channel);

}  // namespace grader::probe
