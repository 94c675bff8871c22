#pragma once

#include <ctime>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "grader/web/classes.hpp"

/// The library: the versions of each rubric, among the desk's copies. A copy never changes and
/// never goes, since a class may be marked by it. Threads may share it; all throw InputError.
namespace grader::web {

struct Version {
    fs::path file;
    std::string name;  ///< Its `copy_name`.
    std::string title;
    double total = 0;
    std::time_t time = 0;
    std::string note;  ///< How it came about.
    /// The `name` of the version from which it differs only by what it has learnt in Review.
    std::string root;
};

struct Shelf {
    std::string id;
    std::vector<Version> versions;  ///< Oldest first, and never none.

    std::string url() const;
    /// From 1: the latest version that is the one which marked this class.
    std::optional<std::size_t> number_for(const store::Record& record) const;
};

/// The most recently changed first. A copy that marks a class is taken in, if it is not there yet.
std::vector<Shelf> shelves(Classes& classes);
std::optional<Shelf> shelf_of(Classes& classes, const std::string& id);

/// A rubric as a version, copied unless it is a copy. It is on no shelf yet. `loaded` saves
/// reading it again.
Version version_of(const Classes& classes, const fs::path& file, const std::string& note,
                   const Scheme* loaded = nullptr);
/// The same for a version with other text.
Version rewritten(const Classes& classes, const Version& version, const std::string& text,
                  const std::string& note);

/// Changes a rubric's list of versions. One with none leaves the library.
void change_shelf(Classes& classes, const std::string& id,
                  const std::function<void(std::vector<Version>&)>& change);
/// Makes the rubric its shelf's newest version, unless it is.
Shelf shelve(Classes& classes, const fs::path& file, const std::string& note,
             const Scheme* loaded = nullptr);

}  // namespace grader::web
