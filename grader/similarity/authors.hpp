#pragma once

#include <functional>

#include "grader/similarity/comparison.hpp"
#include "grader/similarity/fingerprints.hpp"

namespace grader::similarity {

/// A student who handed something in. Their code stays on disk until it is wanted.
struct Author {
    std::string id;  ///< As shown: an alias under anonymous marking.
    std::string real_id;
    /// Gives no files when there is no code to compare.
    std::function<Answer()> load;
};

/// Both are sorted by id.
std::vector<Author> marked_authors(const fs::path& results);
std::vector<Author> unmarked_authors(const fs::path& answers);

/// The prints of a file, folder or archive of starter code, in all its languages.
Prints starter_prints(const fs::path& path);

}  // namespace grader::similarity
