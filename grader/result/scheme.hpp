#pragma once

#include <optional>
#include <string>
#include <vector>

namespace grader {

/// What reports need to know of a rubric: everything but its checks.
struct Scheme {
    struct Criterion {
        std::string id;
        std::string title;
        double marks = 0;
        std::string hint;
        bool hidden = false;  ///< Students see its title and mark, and none of its evidence.
    };
    struct Section {
        std::string id;
        std::string title;
        std::vector<Criterion> criteria;
    };
    /// What to tell a student whose total is under `below`.
    struct Advice {
        double below = 0;
        std::string text;
    };

    std::string id;
    std::string title;
    double total = 0;
    std::string version;  ///< Changes when the rubric, or a file that it names, does.
    std::vector<Section> sections;
    std::optional<Advice> advice;
};

}  // namespace grader
