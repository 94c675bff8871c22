#pragma once

#include <memory>

#include "grader/marking/marker.hpp"

namespace grader::marking {

/// One answer, built in a sandbox for a person to play by hand. For one thread at a time.
class Playground {
public:
    struct Turn {
        std::string output;  ///< Plain text.
        bool waiting = false;
        std::string ending;  ///< Unless waiting: why not, in plain words.
    };

    /// The marker must outlive it.
    Playground(const Marker& marker, Submission submission);
    ~Playground();

    /// Starts the program afresh. Both throw GraderFault if the fault is ours.
    Turn start();
    Turn send(const std::string& line);

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace grader::marking
